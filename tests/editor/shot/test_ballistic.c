/* Free flight obeys the law of falling bodies, and leaves the rest of the motion alone. */
#include "editor/keys/play_range.h"
#include "ops/shape/object_shape.h"
#include "support/contacts.h"
#include "support/folder.h"
#include "support/humanoid_fixture.h"
#include "support/posed_vertices.h"
#include "support/shots.h"

#define G 9.81F
#define MILLIMETRE 1e-3

static const char TOSS[] = "action new toss\nobject add ball\nobject move 0 1 0\nkey object 0.5\n"
                           "object move 1 0.5 2\nkey object 1.5\n";

/* A crouch, a take-off at 0.5 s, a tuck with the arms up, a landing at 1.3 s, and a crouch. */
static const char JUMP[] = "action new jump\nik Hips 0 0.7 0\nkey 0\nik Hips 0 1 0.1\nkey 0.5\n"
                           "rotate LeftUpperLeg x -110\nrotate RightUpperLeg x -110\nrotate Spine x 40\n"
                           "rotate LeftUpperArm z 80\nkey 0.9\nreset\nik Hips 0 0.95 1.2\nkey 1.3\n"
                           "ik Hips 0 0.7 1.3\nkey 1.8\n";

static pt_vec3 centre_at(fixture *at, float time)
{
    pt_arena arena = {0};
    pt_body_shape shape;
    pt_error error;
    at->editor.time = time;
    assert_ok(pt_object_shape(at->editor.document, at->editor.selection.object, &shape, &arena, &error));
    const pt_vec3 centre = pt_body_shape_centre_of_mass(&shape, fixture_skeleton(at));
    pt_arena_release(&arena);
    return centre;
}

/* Where a body is that is thrown from one point at `first` to arrive at another at `last`. */
static pt_vec3 thrown(pt_vec3 from, pt_vec3 to, pt_time_range range, float gravity, float time)
{
    const float seconds = range.last - range.first;
    const float elapsed = time - range.first;
    pt_vec3 velocity = pt_vec3_scale(pt_vec3_sub(to, from), 1 / seconds);
    velocity.y += gravity * seconds / 2;
    pt_vec3 point = pt_vec3_mul_add(from, velocity, elapsed);
    point.y -= gravity * elapsed * elapsed / 2;
    return point;
}

/* `metre` is in world units. */
static void assert_falls_freely(fixture *at, pt_time_range range, float metre)
{
    const pt_vec3 from = centre_at(at, range.first);
    const pt_vec3 to = centre_at(at, range.last);
    for (int i = 1; i < 37; i++) {
        const float time = range.first + (range.last - range.first) * (float)i / 37;
        assert_vec3_near(centre_at(at, time), MILLIMETRE * (double)metre,
                         thrown(from, to, range, G * metre, time));
    }
}

static int key_count(const fixture *at, pt_property_path path)
{
    const pt_curve *curve = pt_curves_find(pt_editor_action(&at->editor)->curves, path);
    return curve ? pt_count(curve->times) : 0;
}

static const pt_property_path PLACEMENT = {.property = PT_OBJECT_TRANSLATION};

TEST(a_prop_flies_on_a_parabola_with_no_new_keys)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "%sballistic 0.5:1.5", TOSS);
    assert_at(shot_bone_at(&at, "ball", 1), (pt_vec3){0.5F, 0.75F + G / 8, 1});
    assert_at(shot_bone_at(&at, "ball", 0.75F), (pt_vec3){0.25F, 0.875F + 3 * G / 32, 0.5F});
    assert_int_equal(key_count(&at, PLACEMENT), 2);

    fixture_run(&at, "key ease 0.5:1.5\nballistic 0.5:1.5 gravity=1.62");
    assert_at(shot_bone_at(&at, "ball", 0.75F), (pt_vec3){0.25F, 0.875F + 3 * 1.62F / 32, 0.5F});
    fixture_run(&at, "undo\nundo\nundo");
    assert_at(shot_bone_at(&at, "ball", 1), (pt_vec3){0.5F, 0.75F, 1});
    fixture_close(&at);
}

TEST(the_default_range_is_the_selection_the_play_range_or_the_keys_around)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "%stime 2.5\nobject move 1 0.5 4\nballistic", TOSS);
    assert_at(shot_bone_at(&at, "ball", 2), (pt_vec3){1, 0.5F + G / 8, 3});
    assert_at(shot_bone_at(&at, "ball", 1), (pt_vec3){0.5F, 0.75F, 1});
    fixture_run(&at, "time 0.7\nballistic");
    assert_at(shot_bone_at(&at, "ball", 1), (pt_vec3){0.5F, 0.75F + G / 8, 1});

    pt_editor_set_play_range(&at.editor, (pt_time_range){0.5F, 2.5F});
    fixture_run(&at, "sheet select all 1.5:2.5\nballistic gravity=0");
    assert_at(shot_bone_at(&at, "ball", 2), (pt_vec3){1, 0.5F, 3});
    fixture_run(&at, "sheet deselect\nballistic");
    assert_at(shot_bone_at(&at, "ball", 1.5F), (pt_vec3){0.5F, 0.75F + G / 2, 2});
    fixture_close(&at);
}

TEST(a_jump_keeps_the_poses_and_the_motion_around_it)
{
    static const char *const SHAPES[] = {"", "interpolate smooth 0:2", "interpolate ease 0:2"};
    static const float OUTSIDE[] = {0.2F, 0.45F, 0.5F, 1.3F, 1.35F, 1.6F};
    for (int i = 0; i < PT_COUNT_OF(SHAPES); i++) {
        fixture at;
        fixture before;
        fixture_open(&at);
        fixture_run(&at, "%s%s", JUMP, SHAPES[i]);
        fixture_open_on(&before, at.editor.document);
        fixture_run(&at, "ballistic 0.5:1.3");
        assert_falls_freely(&at, (pt_time_range){0.5F, 1.3F}, 1);
        assert_true(key_count(&at, pt_bone_path("Hips", PT_TRANSLATION)) <= 9);
        for (int k = 0; k < PT_COUNT_OF(OUTSIDE); k++) {
            assert_at(head_at(&at, "LeftHand", OUTSIDE[k]), head_at(&before, "LeftHand", OUTSIDE[k]));
        }
        assert_at(pt_vec3_sub(head_at(&at, "LeftFoot", 0.8F), head_at(&at, "Head", 0.8F)),
                  pt_vec3_sub(head_at(&before, "LeftFoot", 0.8F), head_at(&before, "Head", 0.8F)));

        /* Drawing up the legs raises the centre of mass in the body, so the hips stay below the parabola. */
        const pt_vec3 rigid = thrown(head_at(&at, "Hips", 0.5F), head_at(&at, "Hips", 1.3F),
                                     (pt_time_range){0.5F, 1.3F}, G, 0.9F);
        assert_near(rigid.y - head_at(&at, "Hips", 0.9F).y, 0.12, 0.07);
        fixture_close(&before);
        fixture_close(&at);
    }
}

TEST(stepped_poses_ride_on_an_unbroken_arc)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "%sinterpolate step 0:2\nballistic 0.5:1.3", JUMP);
    assert_falls_freely(&at, (pt_time_range){0.5F, 1.3F}, 1);
    fixture_close(&at);
}

TEST(feet_leave_their_contacts_and_land_on_them)
{
    static const char *const HOLDS[] = {
        "key 0\nkey 0.5\nkey 1.1\nkey 1.6\nplant LeftFoot 0:1.6\nplant RightFoot 0:1.6",
        "pin LeftFoot\npin RightFoot\nkey 0\nkey 0.5\nkey 1.1\nkey 1.6\nunpin",
    };
    for (int i = 0; i < PT_COUNT_OF(HOLDS); i++) {
        fixture at;
        fixture_open(&at);
        const pt_vec3 foot = fixture_head(&at, "LeftFoot");
        fixture_run(&at, "action new hop\n%s\nballistic 0.5:1.1\ntime 0\nnudge y 0.1\nkey", HOLDS[i]);
        assert_falls_freely(&at, (pt_time_range){0.5F, 1.1F}, 1);
        assert_near(head_at(&at, "LeftFoot", 0.8F).y, foot.y + G * 0.36F / 8, 0.002);
        assert_at(head_at(&at, "LeftFoot", 0.3F), foot);
        assert_at(head_at(&at, "LeftFoot", 1.4F), foot);
        assert_int_equal(contact_count(&at), 4);
        fixture_close(&at);
    }
}

TEST(controls_and_keyed_placements_fly_along)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new hop\nconstrain LeftFoot ik pole=new\nkey 0\nkey 1");
    const pt_vec3 foot = fixture_head(&at, "LeftFoot");
    fixture_run(&at, "ballistic 0:1");
    assert_at(head_at(&at, "LeftFoot", 0.5F), (pt_vec3){foot.x, foot.y + G / 8, foot.z});
    fixture_close(&at);

    fixture_open(&at);
    fixture_run(&at, "key object 0\nobject move 0 0 2\nobject turn x=360\nkey object 1\nballistic 0:1");
    assert_falls_freely(&at, (pt_time_range){0, 1}, 1);
    assert_true(head_at(&at, "Head", 0.5F).y < head_at(&at, "LeftFoot", 0.5F).y);
    fixture_close(&at);
}

TEST(a_body_flies_whole_when_only_its_head_has_a_skin)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/gltf/avatar0.gltf\nweights assign head 1\nkey 0\nkey 1\nballistic 0:1");
    assert_at(head_at(&at, "hips", 0.5F), (pt_vec3){0, 1 + G / 8, 0});
    fixture_close(&at);
}

PROPERTY_TEST(any_placement_and_any_poses_fall_freely)
{
    rng rng = {1};
    for (int i = 0; i < 4; i++) {
        fixture at;
        fixture_open(&at);
        const pt_vec3 turn = rng_point(&rng, 180);
        fixture_run(&at, "object turn %f %f %f\nobject scale %f\naction new tumble", (double)turn.x,
                    (double)turn.y, (double)turn.z, (double)rng_between(&rng, 0.3F, 3));
        for (int key = 0; key < 5; key++) {
            const pt_vec3 angles = rng_point(&rng, 60);
            fixture_run(&at, "rotate Hips x %f\nrotate LeftUpperLeg z %f\nrotate Spine x %f\nkey %f",
                        (double)angles.x, (double)angles.y, (double)angles.z, 0.4 * key);
        }
        const pt_time_range range = {0.02F + 0.04F * (float)rng_below(&rng, 15),
                                     0.9F + 0.04F * (float)rng_below(&rng, 15)};
        const pt_vec3 landing = centre_at(&at, range.last);
        fixture_run(&at, "ballistic %f:%f", (double)range.first, (double)range.last);
        assert_falls_freely(&at, range, 1);
        assert_at(centre_at(&at, range.last), landing);
        fixture_close(&at);
    }
}

/* A BVH states no unit. */
TEST(gravity_is_in_the_units_of_the_file)
{
    static const float METRES[] = {100, 1000};
    for (int i = 0; i < PT_COUNT_OF(METRES); i++) {
        fixture original;
        fixture at;
        fixture_open(&original);
        fixture_run(&original, "object scale %f\naction wave", (double)METRES[i]);
        fixture_open_copy(&at, &original, "large.bvh");
        fixture_run(&at, "action 0\nballistic 0.4:1.2");
        assert_falls_freely(&at, (pt_time_range){0.4F, 1.2F}, METRES[i]);
        fixture_close(&at);
        fixture_close(&original);
    }
}

/* Radians a second, in the world. */
static pt_vec3 spin_of(fixture *at, const char *joint, float first, float last)
{
    const pt_quat change =
        pt_quat_mul(rotation_at(at, joint, last), pt_quat_inverse(rotation_at(at, joint, first)));
    return pt_vec3_scale(pt_quat_to_rotation_vector(change), 1 / (last - first));
}

/* The arm turns by 120 degrees about X in the 0.2 s before the release. */
static void open_swing(fixture *at)
{
    fixture_open(at);
    fixture_run(at, "action new swing\nkey 0\nobject add rod on=RightHand\nobject mannequin\n"
                    "rotate RightUpperArm x 120\nkey 0.2\npass rod world\nobject rod\n"
                    "time 1.2\nobject move 0 0.1 3\nkey object\nkey object 2");
}

TEST(a_thrown_prop_keeps_its_spin)
{
    const pt_vec3 wanted = {(float)pt_radians(600), 0, 0};
    fixture at;
    open_swing(&at);
    for (int run = 0; run < 2; run++) {
        fixture_run(&at, "ballistic 0.2:1.2");
        assert_vec3_near(spin_of(&at, "rod", 0.2F, 0.3F), 0.01, wanted);
        assert_vec3_near(spin_of(&at, "rod", 1.1F, 1.2F), 0.01, wanted);
        assert_vec3_near(spin_of(&at, "rod", 1.2F, 2), 1e-3, (pt_vec3){0, 0, 0});
        assert_falls_freely(&at, (pt_time_range){0.2F, 1.2F}, 1);
        assert_never_jumps(&at, "rod");
    }
    fixture_run(&at, "ballistic 1.2:1.6 spin=on");
    assert_vec3_near(spin_of(&at, "rod", 1.4F, 1.5F), 0.02, wanted);
    fixture_close(&at);

    open_swing(&at);
    fixture_run(&at, "ballistic 0.2:1.2 spin=off");
    assert_vec3_near(spin_of(&at, "rod", 0.2F, 0.3F), 1e-3, (pt_vec3){0, 0, 0});
    fixture_close(&at);
}

TEST(a_spin_arrives_at_the_rotation_that_was_keyed)
{
    fixture at;
    open_swing(&at);
    fixture_run(&at, "time 1.2\nmode object\nturn x -90\nkey object");
    const pt_quat landing = rotation_at(&at, "rod", 1.2F);
    fixture_run(&at, "ballistic 0.2:1.2");
    assert_near(pt_quat_angle_between(rotation_at(&at, "rod", 1.2F), landing), 0, 1e-3);
    assert_vec3_near(spin_of(&at, "rod", 0.6F, 0.7F), 0.01, (pt_vec3){(float)pt_radians(630), 0, 0});
    fixture_close(&at);
}

static pt_vec3 mean_vertex(fixture *at, float time)
{
    const float *vertices = vertices_at(at, time);
    pt_vec3 sum = {0, 0, 0};
    for (int i = 0; i < pt_count(vertices); i += 3) {
        sum = pt_vec3_add(sum, (pt_vec3){vertices[i], vertices[i + 1], vertices[i + 2]});
    }
    const float count = (float)pt_count(vertices) / 3;
    pt_block_release(vertices);
    return pt_vec3_scale(sum, 1 / count);
}

TEST(a_prop_spins_about_its_middle_wherever_its_origin_is)
{
    static const char BRICK[] =
        "v 1 0 0\nv 1.4 0 0\nv 1.4 0.1 0\nv 1 0.1 0\nv 1 0 0.2\nv 1.4 0 0.2\nv 1.4 0.1 0.2\n"
        "v 1 0.1 0.2\nf 4 3 2 1\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n";
    const folder_path work = folder_create();
    folder_write(&work, "brick.obj", BRICK, sizeof BRICK - 1);
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open %s\nkey 0\nobject move 0 0 2\nobject turn z=360\nkey 1\nballistic 0:1",
                folder_file(&work, "brick.obj").text);
    for (int i = 1; i < 7; i++) {
        const float time = (float)i / 7;
        assert_vec3_near(mean_vertex(&at, time), 2 * MILLIMETRE,
                         thrown((pt_vec3){1.2F, 0.05F, 0.1F}, (pt_vec3){1.2F, 0.05F, 2.1F},
                                (pt_time_range){0, 1}, G, time));
    }
    fixture_close(&at);
    folder_remove(&work);
}

TEST(a_prop_is_tossed_from_a_moving_hand_and_caught)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nobject add ball on=RightHand\nballistic 0.6:1.2");
    assert_falls_freely(&at, (pt_time_range){0.6F, 1.2F}, 1);
    assert_at(shot_bone_at(&at, "ball", 1.5F), shot_bone_at(&at, "RightHand", 1.5F));
    fixture_close(&at);

    open_throw(&at);
    fixture_run(&at, "time 2.8\npass ball LeftHand\nobject ball\nballistic 2:2.8");
    assert_falls_freely(&at, (pt_time_range){2, 2.8F}, 1);
    assert_never_jumps(&at, "ball");
    assert_contains(fixture_run_failing(&at, "ballistic 2:3"), "caught at 2.8 s");
    assert_contains(fixture_run_failing(&at, "ballistic 1.5:2.5"), "held until 2 s");
    assert_contains(fixture_run_failing(&at, "ballistic 2.9:3"), "`pass ball world`");
    fixture_close(&at);
}

TEST(what_cannot_fly_is_refused_with_the_reason)
{
    fixture at;
    fixture_open(&at);
    assert_contains(fixture_run_failing(&at, "ballistic 0:1"), "nothing is animated");
    assert_contains(fixture_run_failing(&at, "ballistic"), "key the take-off");
    fixture_run(&at, "%s", JUMP);
    assert_contains(fixture_run_failing(&at, "ballistic 1"), "needs FROM:TO");
    assert_contains(fixture_run_failing(&at, "ballistic 1:0"), "FROM:TO");
    assert_contains(fixture_run_failing(&at, "ballistic 1:5"), "after the last key, at 1.8 s");
    assert_contains(fixture_run_failing(&at, "ballistic 0:1 gravity=-1"), "gravity= must be");
    assert_contains(fixture_run_failing(&at, "ballistic 0:1 spin=on"), "for a prop");
    fixture_run(&at, "pin LeftFoot");
    assert_contains(fixture_run_failing(&at, "ballistic 0:1"), "\"LeftFoot\" is pinned");
    fixture_run(&at, "unpin\nobject add box\nobject mannequin\nconstrain Hips copy-location box");
    assert_contains(fixture_run_failing(&at, "ballistic 0:1"), "a constraint keeps");
    fixture_run(&at, "strip add jump");
    assert_contains(fixture_run_failing(&at, "ballistic 0:1"), "made of strips");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prop_flies_on_a_parabola_with_no_new_keys),
        cmocka_unit_test(the_default_range_is_the_selection_the_play_range_or_the_keys_around),
        cmocka_unit_test(a_jump_keeps_the_poses_and_the_motion_around_it),
        cmocka_unit_test(stepped_poses_ride_on_an_unbroken_arc),
        cmocka_unit_test(feet_leave_their_contacts_and_land_on_them),
        cmocka_unit_test(controls_and_keyed_placements_fly_along),
        cmocka_unit_test(a_body_flies_whole_when_only_its_head_has_a_skin),
        cmocka_unit_test(any_placement_and_any_poses_fall_freely),
        cmocka_unit_test(gravity_is_in_the_units_of_the_file),
        cmocka_unit_test(a_thrown_prop_keeps_its_spin),
        cmocka_unit_test(a_spin_arrives_at_the_rotation_that_was_keyed),
        cmocka_unit_test(a_prop_spins_about_its_middle_wherever_its_origin_is),
        cmocka_unit_test(a_prop_is_tossed_from_a_moving_hand_and_caught),
        cmocka_unit_test(what_cannot_fly_is_refused_with_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
