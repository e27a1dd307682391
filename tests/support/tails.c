#include "support/tails.h"

#include "support/shots.h"

void open_tailed(fixture *at, pt_vec3 end, int bone_count)
{
    fixture_open(at);
    fixture_run(at, "mode edit");
    for (int i = 1; i <= bone_count; i++) {
        const pt_vec3 tail = pt_vec3_lerp(TAIL_ROOT, end, (float)i / (float)bone_count);
        if (i == 1) {
            fixture_run(at, "bone add Tail 0 1 -0.3 %.9g %.9g %.9g parent=Hips", (double)tail.x,
                        (double)tail.y, (double)tail.z);
        } else {
            fixture_run(at, "bone extrude Tail%d %.9g %.9g %.9g", i - 1, (double)tail.x, (double)tail.y,
                        (double)tail.z);
        }
    }
    const pt_vec3 beyond = pt_vec3_lerp(TAIL_ROOT, end, 1.01F);
    fixture_run(at, "bone extrude Tip %.9g %.9g %.9g\nmode pose", (double)beyond.x, (double)beyond.y,
                (double)beyond.z);
}

void open_sidestep(fixture *at)
{
    open_tailed(at, (pt_vec3){0, 1, -0.9F}, 4);
    fixture_run(at, "spring add Tail\naction new step\nkey 0\nik Hips 0.4 0.95 0\nkey 0.4\nkey 1\ntime 0");
}

pt_vec3 swung_head_in_mode(const pt_document *document, const char *bone, float time, pt_spring_mode mode)
{
    pt_evaluation posed = {0};
    pt_error error;
    assert_ok(pt_evaluate_with_springs(&posed, document, time, mode, &error));
    pt_vec3 head = {NAN, NAN, NAN};
    for (int object = 0; object < pt_count(document->objects); object++) {
        const int index = pt_armature_find(document->objects[object].armature, bone);
        head = index == PT_NO_BONE ? head : posed.skeletons[object].world[index].origin;
    }
    pt_evaluation_release(&posed);
    return head;
}

pt_vec3 swung_head(const pt_document *document, const char *bone, float time)
{
    return swung_head_in_mode(document, bone, time, PT_SPRINGS_EXACT);
}

pt_vec3 tip_swing(const fixture *at, float time)
{
    return pt_vec3_sub(tip_at(at, time), shot_bone_at(at, "Tip", time));
}
