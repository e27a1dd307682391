#include "support/shots.h"

static const char THROW[] =
    "action new throw\nkey 0\nobject add ball\nobject move -0.3 0.9 0.4\nobject mannequin\n"
    "ik RightHand -0.3 0.95 0.4 chain=limb\nkey 1\npass ball RightHand\n"
    "ik RightHand -0.3 1.7 0.3 chain=limb\nkey 2\npass ball world\n"
    "object ball\ntime 3\nobject move 0 0.1 3\nkey object\nobject mannequin\n";

void open_throw(fixture *at)
{
    fixture_open(at);
    fixture_run(at, "%s", THROW);
}

pt_vec3 shot_bone_at(const fixture *at, const char *name, float time)
{
    const pt_document *document = at->editor.document;
    pt_evaluation posed = {0};
    pt_error error;
    assert_int_equal(pt_evaluate_bones(&posed, document, time, &error), PT_OK);
    pt_vec3 position = {NAN, NAN, NAN};
    for (int object = 0; object < pt_count(document->objects); object++) {
        const int bone = pt_armature_find(document->objects[object].armature, name);
        position = bone == PT_NO_BONE ? position : posed.skeletons[object].world[bone].origin;
    }
    pt_evaluation_release(&posed);
    return position;
}

void assert_never_jumps(const fixture *at, const char *name)
{
    for (int step = 1; step <= 100; step++) {
        const float time = 0.05F * (float)step;
        assert_true(pt_vec3_distance(shot_bone_at(at, name, time - 0.0005F),
                                     shot_bone_at(at, name, time + 0.0005F)) < 0.02F);
    }
}

const char *shot_printed(fixture *at, const char *line)
{
    pt_buffer_clear(&at->printed);
    fixture_run(at, "%s", line);
    return pt_buffer_text(&at->printed);
}
