/* One humanoid's motion on another, and the examples that run on any. */
#include <stdio.h>

#include "base/file.h"
#include "scene/set_rest.h"
#include "support/folder.h"
#include "support/people.h"

static const disguise NONE = {1, {0, 0, 0, 1}};

/* Short legs with a long foot, wide hips, one joint of spine, and no neck, collarbones, toes or fingers. */
static const char DWARF[] =
    "pelvis 0 45 0\n thigh.~ 14 48 0\n  shin.~ 15 33 1\n   foot.~ 16 10 -1\n"
    " spine 0 60 0\n  head 0 100 2\n  upperarm.~ 20 90 0\n   forearm.~ 36 74 -1\n    hand.~ 48 62 3\n";

static void run_asset(desk *at, const char *path)
{
    pt_error error;
    pt_buffer script = {0};
    assert_ok(pt_file_read(path, &script, &error));
    desk_run(at, "%s", pt_buffer_text(&script));
    pt_buffer_release(&script);
}

/* Leaves the mannequin cheering, and saved. */
static folder_path save_cheer(desk *at, const folder_path *work)
{
    const folder_path file = folder_file(work, "cheer.posetty");
    desk_open(at);
    run_asset(at, "assets/cheer.txt");
    desk_run(at, "save %s", file.text);
    return file;
}

static pt_vec3 way(desk *at, const disguise *worn, pt_role role)
{
    return pt_vec3_normalize(pt_vec3_sub(person_head(at, worn, role + 1), person_head(at, worn, role)));
}

static void check_limbs(desk *at, const disguise *worn, desk *source, double tolerance)
{
    static const pt_role BONES[] = {PT_ROLE_UPPER_ARM, PT_ROLE_LOWER_ARM, PT_ROLE_UPPER_LEG,
                                    PT_ROLE_LOWER_LEG};
    for (int i = 0; i < 2 * PT_COUNT_OF(BONES); i++) {
        const pt_role role = pt_role_on(BONES[i / 2], (pt_side)(i % 2));
        assert_vec3_near(way(at, worn, role), tolerance, way(source, &NONE, role));
    }
}

PROPERTY_TEST(disguises_on_either_side_change_nothing)
{
    const folder_path work = folder_create();
    const folder_path relay = folder_file(&work, "relay.posetty");
    desk source;
    desk plain;
    const folder_path file = save_cheer(&source, &work);
    person_open(&plain, 0);
    desk_run(&plain, "retarget %s", file.text);
    for (uint64_t seed = 1; seed <= 8; seed++) {
        desk at;
        desk next;
        const disguise worn = person_open(&at, seed);
        const disguise next_worn = person_open(&next, seed + 100);
        desk_run(&at, "retarget %s\nsave %s", file.text, relay.text);
        desk_run(&next, "retarget %s", relay.text);
        for (int step = 0; step <= 5; step++) {
            desk *const desks[] = {&source, &plain, &at, &next};
            for (int i = 0; i < PT_COUNT_OF(desks); i++) {
                desk_run(desks[i], "time %g", 0.4 * step);
            }
            check_limbs(&at, &worn, &source, 1e-3);
            check_limbs(&next, &next_worn, &source, 1e-3);
            for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
                assert_vec3_near(person_head(&at, &worn, role), 4e-3, person_head(&plain, &NONE, role));
            }
        }
        desk_close(&at);
        desk_close(&next);
    }
    desk_close(&plain);
    desk_close(&source);
    folder_remove(&work);
}

TEST(a_dwarf_jumps_by_its_own_legs_and_lands_on_the_ground)
{
    const folder_path work = folder_create();
    desk source;
    desk at;
    const folder_path file = save_cheer(&source, &work);
    const float ankle = desk_head(&source, "LeftFoot").y;
    const float ratio =
        38.13F / pt_vec3_distance(desk_head(&source, "LeftUpperLeg"), desk_head(&source, "LeftFoot"));
    const pt_vec3 seat = desk_head(&source, "LeftUpperLeg");
    skeleton_open(&at, DWARF, "L", "R");
    desk_run(&at, "bone add cloak 0 90 -5 0 50 -9 parent=spine\nretarget %s cheer\ntime 0.45", file.text);
    desk_run(&source, "time 0.45");
    assert_near(pt_action_end(pt_editor_action(&at.editor)), 2, 0);
    assert_null(pt_curves_find(pt_editor_action(&at.editor)->curves, "cloak", PT_ROTATION));
    check_limbs(&at, &NONE, &source, 1e-3);
    assert_near(desk_head(&source, "LeftFoot").y, ankle, 1e-3);
    assert_near(desk_head(&at, "LeftFoot").y, 10, 0.05);
    assert_near(desk_head(&at, "LeftUpperLeg").z, ratio * (desk_head(&source, "LeftUpperLeg").z - seat.z),
                0.1);
    desk_run(&at, "time 0.88");
    desk_run(&source, "time 0.88");
    assert_near(desk_head(&at, "LeftUpperLeg").y - 48,
                ratio * (desk_head(&source, "LeftUpperLeg").y - seat.y), 1);
    desk_close(&at);
    desk_close(&source);
    folder_remove(&work);
}

/* While the source's hips sway over pinned feet. */
static float slide_of(const char *file, const char *feet)
{
    desk at;
    skeleton_open(&at, DWARF, "L", "R");
    desk_run(&at, "retarget %s feet=%s", file, feet);
    const pt_vec3 start = desk_head(&at, "LeftFoot");
    float farthest = 0;
    for (int step = 1; step <= 20; step++) {
        desk_run(&at, "time %g", 0.1 * step);
        farthest = pt_maxf(farthest, pt_vec3_distance(desk_head(&at, "LeftFoot"), start));
    }
    desk_close(&at);
    return farthest;
}

TEST(locked_feet_stay_where_other_proportions_would_slide_them)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "sway.posetty");
    desk source;
    desk_open(&source);
    desk_run(&source,
             "pin LeftFoot\npin RightFoot\nik Hips 0 0.9 0\nkey 0\nik Hips 0.1 0.7 -0.1\nrotate Hips y "
             "35\nkey 2\nsave %s",
             file.text);
    assert_true(slide_of(file.text, "free") > 3);
    assert_true(slide_of(file.text, "lock") < 0.15F);
    desk_close(&source);
    folder_remove(&work);
}

PROPERTY_TEST(a_later_motion_file_is_retargeted_unless_it_has_the_same_build)
{
    const folder_path work = folder_create();
    const folder_path motion = folder_file(&work, "motion.posetty");
    desk source;
    desk at;
    person_open(&source, 0);
    desk_run(&source, "key 0\nrotate LeftUpperArm z -50\nkey 1\nsave %s", motion.text);
    const disguise worn = person_open(&at, 5);
    desk_run(&at, "import %s\ntime 1", motion.text);
    check_limbs(&at, &worn, &source, 1e-3);
    desk_close(&at);
    desk_open(&at);
    desk_run(&at, "import %s", motion.text);
    assert_int_equal(pt_count(pt_editor_action(&at.editor)->curves[0].times), 2);
    desk_close(&at);
    desk_close(&source);
    folder_remove(&work);
}

TEST(the_same_names_with_another_roll_do_not_twist_a_limb)
{
    const folder_path work = folder_create();
    const folder_path motion = folder_file(&work, "rolled.glb");
    desk at;
    desk_open(&at);
    desk_run(&at, "bone roll LeftLowerArm 90\naction new still\nkey 0\nkey 1\nexport %s", motion.text);
    desk_close(&at);
    desk_open(&at);
    const pt_quat rest = desk_rotation(&at, "LeftLowerArm");
    desk_run(&at, "import %s\naction still", motion.text);
    assert_near(pt_quat_angle_between(desk_rotation(&at, "LeftLowerArm"), rest), 0, 1e-2);
    char line[1100];
    snprintf(line, sizeof line, "retarget %s all name=one", motion.text);
    assert_contains(desk_refuse(&at, line), "name= is for one action");
    desk_close(&at);
    folder_remove(&work);
}

TEST(a_motion_that_rests_in_one_of_its_frames_keeps_its_keys)
{
    const folder_path work = folder_create();
    const folder_path motion = folder_file(&work, "frame.glb");
    desk at;
    desk_open(&at);
    desk_run(&at, "action delete wave\nrotate RightUpperArm x 150\nrotate RightUpperArm z 70\n"
                  "rotate RightLowerArm y 80\nrotate Hips y 45");
    const pt_vec3 hand = desk_head(&at, "RightHand");
    pt_arena memory = {0};
    const pt_skeleton *posed = pt_editor_skeleton(&at.editor, &at.error);
    pt_transform *locals = pt_skeleton_copy_locals(posed, &memory);
    int baked = 0;
    pt_error error;
    desk_run(&at, "action new held\nkey 0\nkey 1");
    assert_ok(pt_document_set_rest(&at.editor.document, 0, locals, &baked, &error));
    pt_arena_release(&memory);
    desk_run(&at, "export %s", motion.text);
    desk_close(&at);
    desk_open(&at);
    desk_run(&at, "import %s", motion.text);
    assert_vec3_near(desk_head(&at, "RightHand"), 1e-4, hand);
    desk_close(&at);
    folder_remove(&work);
}

PROPERTY_TEST(the_teapot_has_a_handle_and_a_spout_on_anyone)
{
    for (uint64_t seed = 0; seed <= 4; seed++) {
        desk at;
        const disguise worn = person_open(&at, seed);
        run_asset(&at, "assets/teapot.txt");
        const pt_vec3 hand = person_head(&at, &worn, PT_ROLE_HAND);
        const pt_vec3 spout = person_head(&at, &worn, pt_role_twin(PT_ROLE_HAND));
        assert_true(pt_vec3_distance(hand, person_head(&at, &worn, PT_ROLE_UPPER_LEG)) < 0.25F);
        assert_true(person_head(&at, &worn, PT_ROLE_LOWER_ARM).x > hand.x + 0.08F);
        assert_true(spout.x < -0.5F &&
                    spout.y > person_head(&at, &worn, pt_role_twin(PT_ROLE_LOWER_ARM)).y + 0.12F);
        desk_close(&at);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(disguises_on_either_side_change_nothing),
        cmocka_unit_test(a_dwarf_jumps_by_its_own_legs_and_lands_on_the_ground),
        cmocka_unit_test(locked_feet_stay_where_other_proportions_would_slide_them),
        cmocka_unit_test(a_later_motion_file_is_retargeted_unless_it_has_the_same_build),
        cmocka_unit_test(the_same_names_with_another_roll_do_not_twist_a_limb),
        cmocka_unit_test(a_motion_that_rests_in_one_of_its_frames_keeps_its_keys),
        cmocka_unit_test(the_teapot_has_a_handle_and_a_spout_on_anyone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
