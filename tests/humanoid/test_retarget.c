/* One humanoid's motion on another, and the examples that run on any. */
#include <stdio.h>

#include "ops/rerig/set_rest_pose.h"
#include "os/file.h"
#include "support/folder.h"
#include "support/humanoid_fixture.h"

static const mannequin_variant NONE = {1, {0, 0, 0, 1}};

/* Short legs with a long foot, wide hips, one joint of spine, and no neck, collarbones, toes or fingers. */
static const char DWARF[] =
    "pelvis 0 45 0\n thigh.~ 14 48 0\n  shin.~ 15 33 1\n   foot.~ 16 10 -1\n"
    " spine 0 60 0\n  head 0 100 2\n  upperarm.~ 20 90 0\n   forearm.~ 36 74 -1\n    hand.~ 48 62 3\n";

static void run_asset(fixture *at, const char *path)
{
    pt_error error;
    pt_buffer script = {0};
    assert_ok(pt_file_read(path, &script, &error));
    fixture_run(at, "%s", pt_buffer_text(&script));
    pt_buffer_release(&script);
}

/* Leaves the mannequin cheering, and saved. */
static folder_path save_cheer(fixture *at, const folder_path *work)
{
    const folder_path file = folder_file(work, "cheer.posetty");
    fixture_open(at);
    run_asset(at, "assets/cheer.txt");
    fixture_run(at, "save %s", file.text);
    return file;
}

static pt_vec3 way(fixture *at, const mannequin_variant *worn, pt_role role)
{
    return pt_vec3_normalize(pt_vec3_sub(variant_head(at, worn, role + 1), variant_head(at, worn, role)));
}

static void check_limbs(fixture *at, const mannequin_variant *worn, fixture *source, double tolerance)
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
    fixture source;
    fixture plain;
    const folder_path file = save_cheer(&source, &work);
    variant_open(&plain, 0);
    fixture_run(&plain, "retarget %s", file.text);
    for (uint64_t seed = 1; seed <= 8; seed++) {
        fixture at;
        fixture next;
        const mannequin_variant worn = variant_open(&at, seed);
        const mannequin_variant next_worn = variant_open(&next, seed + 100);
        fixture_run(&at, "retarget %s\nsave %s", file.text, relay.text);
        fixture_run(&next, "retarget %s", relay.text);
        for (int step = 0; step <= 5; step++) {
            fixture *const desks[] = {&source, &plain, &at, &next};
            for (int i = 0; i < PT_COUNT_OF(desks); i++) {
                fixture_run(desks[i], "time %g", 0.4 * step);
            }
            check_limbs(&at, &worn, &source, 1e-3);
            check_limbs(&next, &next_worn, &source, 1e-3);
            for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
                assert_vec3_near(variant_head(&at, &worn, role), 4e-3, variant_head(&plain, &NONE, role));
            }
        }
        fixture_close(&at);
        fixture_close(&next);
    }
    fixture_close(&plain);
    fixture_close(&source);
    folder_remove(&work);
}

TEST(a_dwarf_jumps_by_its_own_legs_and_lands_on_the_ground)
{
    const folder_path work = folder_create();
    fixture source;
    fixture at;
    const folder_path file = save_cheer(&source, &work);
    const float ankle = fixture_head(&source, "LeftFoot").y;
    const float ratio =
        38.13F / pt_vec3_distance(fixture_head(&source, "LeftUpperLeg"), fixture_head(&source, "LeftFoot"));
    const pt_vec3 seat = fixture_head(&source, "LeftUpperLeg");
    skeleton_open(&at, DWARF, "L", "R");
    fixture_run(&at, "bone add cloak 0 90 -5 0 50 -9 parent=spine\nretarget %s cheer\ntime 0.45", file.text);
    fixture_run(&source, "time 0.45");
    assert_near(pt_curves_end(pt_editor_action(&at.editor)->curves), 2, 0);
    assert_null(pt_curves_find(pt_editor_action(&at.editor)->curves, pt_bone_path("cloak", PT_ROTATION)));
    check_limbs(&at, &NONE, &source, 1e-3);
    assert_near(fixture_head(&source, "LeftFoot").y, ankle, 1e-3);
    assert_near(fixture_head(&at, "LeftFoot").y, 10, 0.05);
    assert_near(fixture_head(&at, "LeftUpperLeg").z,
                ratio * (fixture_head(&source, "LeftUpperLeg").z - seat.z), 0.1);
    fixture_run(&at, "time 0.88");
    fixture_run(&source, "time 0.88");
    assert_near(fixture_head(&at, "LeftUpperLeg").y - 48,
                ratio * (fixture_head(&source, "LeftUpperLeg").y - seat.y), 1);
    fixture_close(&at);
    fixture_close(&source);
    folder_remove(&work);
}

/* While the source's hips sway over pinned feet. */
static float slide_of(const char *file, const char *feet)
{
    fixture at;
    skeleton_open(&at, DWARF, "L", "R");
    fixture_run(&at, "retarget %s feet=%s", file, feet);
    const pt_vec3 start = fixture_head(&at, "LeftFoot");
    float farthest = 0;
    for (int step = 1; step <= 20; step++) {
        fixture_run(&at, "time %g", 0.1 * step);
        farthest = pt_maxf(farthest, pt_vec3_distance(fixture_head(&at, "LeftFoot"), start));
    }
    fixture_close(&at);
    return farthest;
}

TEST(locked_feet_stay_where_other_proportions_would_slide_them)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "sway.posetty");
    fixture source;
    fixture_open(&source);
    fixture_run(&source,
                "pin LeftFoot\npin RightFoot\nik Hips 0 0.9 0\nkey 0\nik Hips 0.1 0.7 -0.1\nrotate Hips y "
                "35\nkey 2\nsave %s",
                file.text);
    assert_true(slide_of(file.text, "free") > 3);
    assert_true(slide_of(file.text, "lock") < 0.15F);
    fixture_close(&source);
    folder_remove(&work);
}

PROPERTY_TEST(a_later_motion_file_is_retargeted_unless_it_has_the_same_build)
{
    const folder_path work = folder_create();
    const folder_path motion = folder_file(&work, "motion.posetty");
    fixture source;
    fixture at;
    variant_open(&source, 0);
    fixture_run(&source, "key 0\nrotate LeftUpperArm z -50\nkey 1\nsave %s", motion.text);
    const mannequin_variant worn = variant_open(&at, 5);
    fixture_run(&at, "import %s\ntime 1", motion.text);
    check_limbs(&at, &worn, &source, 1e-3);
    fixture_close(&at);
    fixture_open(&at);
    fixture_run(&at, "import %s", motion.text);
    assert_int_equal(pt_count(pt_editor_action(&at.editor)->curves[0].times), 2);
    fixture_close(&at);
    fixture_close(&source);
    folder_remove(&work);
}

TEST(the_same_names_with_another_roll_do_not_twist_a_limb)
{
    const folder_path work = folder_create();
    const folder_path motion = folder_file(&work, "rolled.glb");
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "bone roll LeftLowerArm 90\naction new still\nkey 0\nkey 1\nexport %s", motion.text);
    fixture_close(&at);
    fixture_open(&at);
    const pt_quat rest = fixture_rotation(&at, "LeftLowerArm");
    fixture_run(&at, "import %s\naction still", motion.text);
    assert_near(pt_quat_angle_between(fixture_rotation(&at, "LeftLowerArm"), rest), 0, 1e-2);
    char line[1100];
    snprintf(line, sizeof line, "retarget %s all name=one", motion.text);
    assert_contains(fixture_run_failing(&at, line), "name= is for one action");
    fixture_close(&at);
    folder_remove(&work);
}

TEST(a_motion_that_rests_in_one_of_its_frames_keeps_its_keys)
{
    const folder_path work = folder_create();
    const folder_path motion = folder_file(&work, "frame.glb");
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action delete wave\nrotate RightUpperArm x 150\nrotate RightUpperArm z 70\n"
                     "rotate RightLowerArm y 80\nrotate Hips y 45");
    const pt_vec3 hand = fixture_head(&at, "RightHand");
    pt_arena memory = {0};
    const pt_skeleton *posed = fixture_skeleton(&at);
    pt_transform *locals = pt_skeleton_copy_locals(posed, &memory);
    int baked = 0;
    pt_error error;
    fixture_run(&at, "action new held\nkey 0\nkey 1");
    assert_ok(pt_document_set_rest_pose(&at.editor.document, 0, locals, NULL, &baked, &error));
    pt_arena_release(&memory);
    fixture_run(&at, "export %s", motion.text);
    fixture_close(&at);
    fixture_open(&at);
    fixture_run(&at, "import %s", motion.text);
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-4, hand);
    fixture_close(&at);
    folder_remove(&work);
}

PROPERTY_TEST(the_teapot_has_a_handle_and_a_spout_on_anyone)
{
    for (uint64_t seed = 0; seed <= 4; seed++) {
        fixture at;
        const mannequin_variant worn = variant_open(&at, seed);
        run_asset(&at, "assets/teapot.txt");
        const pt_vec3 hand = variant_head(&at, &worn, PT_ROLE_HAND);
        const pt_vec3 spout = variant_head(&at, &worn, pt_role_mirrored(PT_ROLE_HAND));
        assert_true(pt_vec3_distance(hand, variant_head(&at, &worn, PT_ROLE_UPPER_LEG)) < 0.25F);
        assert_true(variant_head(&at, &worn, PT_ROLE_LOWER_ARM).x > hand.x + 0.08F);
        assert_true(spout.x < -0.5F &&
                    spout.y > variant_head(&at, &worn, pt_role_mirrored(PT_ROLE_LOWER_ARM)).y + 0.12F);
        fixture_close(&at);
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
