/* A document's action moves another character as its author saw it, with its pins and constraints. */
#include <stdio.h>

#include "support/file_fixture.h"

/* The last time lies between the frames of a bake. */
static const float TIMES[] = {0, 0.25F, 0.5F, 0.8F, 1, 0.61F};

#define CROUCH \
    "action new crouch\nkey 0\ntime 1\nselect Hips\nnudge y -0.25\nrotate Spine y 40\nkey 1\ntime 0\n"
#define TAIL "bone add Tail 0 1 -0.1 0 1 -0.4 parent=Hips\n"
#define TRACKING "constrain Head track RightHand actions=all\n"
#define PINNED CROUCH "pin LeftFoot\nfreeze Spine\nconstrain Head track RightHand\n"

typedef struct scene {
    folder_path folder;
    fixture source, character;
} scene;

/* Saves the source, and brings its motion to the character by `command`. */
static void bring(scene *at, const char *authoring, const char *preparation, const char *command)
{
    at->folder = folder_create();
    const folder_path path = folder_file(&at->folder, "source.posetty");
    fixture_open(&at->source);
    fixture_run(&at->source, "%ssave %s", authoring, path.text);
    fixture_open(&at->character);
    fixture_run(&at->character, "%s%s %s", preparation, command, path.text);
}

static void close_scene(scene *at)
{
    fixture_close(&at->source);
    fixture_close(&at->character);
    folder_remove(&at->folder);
}

static void assert_same_motion(scene *at, pt_vec3 offset, double tolerance)
{
    const pt_bone *bones = at->source.editor.document->objects[0].armature->bones;
    for (int i = 0; i < PT_COUNT_OF(TIMES); i++) {
        fixture_run(&at->source, "time %f", (double)TIMES[i]);
        fixture_run(&at->character, "time %f", (double)TIMES[i]);
        for (int bone = 0; bone < pt_count(bones); bone++) {
            const char *name = bones[bone].name;
            if (bones[bone].is_joint) {
                assert_vec3_near(fixture_head(&at->character, name), tolerance,
                                 pt_vec3_add(fixture_head(&at->source, name), offset));
                assert_near(pt_quat_angle_between(fixture_rotation(&at->character, name),
                                                  fixture_rotation(&at->source, name)),
                            0, 10 * tolerance);
            }
        }
    }
}

static int pin_count(const fixture *at)
{
    return pt_ik_rig_pin_count(pt_object_ik_rig(pt_editor_object(&at->editor)));
}

TEST(the_same_rig_gets_copies_for_the_imported_action_alone)
{
    scene at;
    bring(&at, PINNED, "action new own\nkey 0\n", "import");
    assert_same_motion(&at, (pt_vec3){0, 0, 0}, 1e-6);
    assert_int_equal(pin_count(&at.character), 1);
    const pt_object *character = pt_editor_object(&at.character.editor);
    assert_int_equal(pt_joints_constraint_count(character->joints), 1);
    for (int action = PT_NO_ACTION; action < character->action; action++) {
        assert_false(pt_object_has_scope_for(character, action));
    }
    close_scene(&at);
}

TEST(another_rig_or_position_gets_baked_keys)
{
    static const struct {
        const char *preparation;
        float x;
    } CASES[] = {
        {"bone add Extra parent=Head\n", 0},
        {"limits human\n", 0},
        {"object move 2 0 0\n", 2},
        {"action new own\nconstrain Head track LeftHand\n", 0},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        scene at;
        bring(&at, PINNED, CASES[i].preparation, "import");
        assert_same_motion(&at, (pt_vec3){CASES[i].x, 0, 0}, 1e-3);
        assert_int_equal(pin_count(&at.character), 0);
        close_scene(&at);
    }
}

TEST(a_mix_keeps_the_pins_of_its_strips)
{
    static const char *const PREPARATIONS[] = {"", "bone add Extra parent=Head\n"};
    for (int i = 0; i < PT_COUNT_OF(PREPARATIONS); i++) {
        scene at;
        bring(&at, PINNED "action new mix\nstrip add crouch\n", PREPARATIONS[i], "import");
        assert_same_motion(&at, (pt_vec3){0, 0, 0}, 1e-3);
        close_scene(&at);
    }
}

TEST(constraints_of_the_rig_and_to_other_objects_are_baked)
{
    static const char *const SOURCES[] = {
        TRACKING CROUCH,
        CROUCH "object add ball\nobject move 0.3 0.3 0.3\nobject mannequin\nconstrain LeftHand ik ball\n",
    };
    for (int i = 0; i < PT_COUNT_OF(SOURCES); i++) {
        scene at;
        bring(&at, SOURCES[i], "", "import");
        assert_same_motion(&at, (pt_vec3){0, 0, 0}, 1e-3);
        assert_int_equal(pt_joints_constraint_count(pt_editor_object(&at.character.editor)->joints), 0);
        close_scene(&at);
    }
}

TEST(a_rig_with_the_same_constraints_keeps_the_keys)
{
    scene at;
    bring(&at, TRACKING CROUCH, TRACKING, "import");
    assert_same_motion(&at, (pt_vec3){0, 0, 0}, 1e-6);
    assert_int_equal(pt_joints_constraint_count(pt_editor_object(&at.character.editor)->joints), 1);
    assert_int_equal(pt_count(pt_editor_action(&at.character.editor)->curves[0].times), 2);
    close_scene(&at);
}

TEST(retarget_bakes_for_a_rig_that_is_no_humanoid)
{
    static const char UNMAP[] = "humanoid clear Hips\n";
    scene at;
    char authoring[512];
    snprintf(authoring, sizeof authoring, "%s%s", UNMAP, PINNED);
    bring(&at, authoring, UNMAP, "retarget");
    assert_same_motion(&at, (pt_vec3){0, 0, 0}, 1e-3);
    close_scene(&at);
}

TEST(retarget_by_role_bakes_the_constraints_of_extra_joints)
{
    scene at;
    bring(&at, TAIL CROUCH "constrain Tail track LeftHand\n", TAIL, "retarget");
    fixture_run(&at.source, "time 0.5");
    fixture_run(&at.character, "time 0.5");
    assert_near(
        pt_quat_angle_between(fixture_local(&at.character, "Tail"), fixture_local(&at.source, "Tail")), 0,
        1e-2);
    close_scene(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_rig_gets_copies_for_the_imported_action_alone),
        cmocka_unit_test(another_rig_or_position_gets_baked_keys),
        cmocka_unit_test(a_mix_keeps_the_pins_of_its_strips),
        cmocka_unit_test(constraints_of_the_rig_and_to_other_objects_are_baked),
        cmocka_unit_test(a_rig_with_the_same_constraints_keeps_the_keys),
        cmocka_unit_test(retarget_bakes_for_a_rig_that_is_no_humanoid),
        cmocka_unit_test(retarget_by_role_bakes_the_constraints_of_extra_joints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
