/* Capsules, boxes and masses against the meshes that they stand for; balance and overlaps in known poses. */
#include <string.h>

#include "humanoid/shape/balance.h"
#include "humanoid/shape/fit.h"
#include "humanoid/shape/overlaps.h"
#include "ops/rest_measurements.h"
#include "ops/shape/fit_prop.h"
#include "ops/shape/object_scene.h"
#include "ops/shape/object_shape.h"
#include "support/humanoid_fixture.h"

static pt_body_scene scene_of(fixture *made)
{
    pt_error error;
    pt_editor *editor = &made->editor;
    pt_body_scene scene;
    fixture_skeleton(made);
    assert_ok(pt_object_scene(editor->document, &editor->posed, editor->selection.object, &scene,
                              &editor->posed.arena, &error));
    return scene;
}

static pt_balance balance_of(fixture *made)
{
    const pt_body_scene scene = scene_of(made);
    pt_balance balance;
    assert_true(pt_balance_find(&balance, &scene, &made->editor.posed.arena));
    return balance;
}

static const char *overlaps_of(fixture *made)
{
    fixture_run(made, "print overlaps");
    return pt_buffer_text(&made->printed);
}

static float gap_to_capsules(const pt_body_shape *shape, const pt_skeleton *skeleton, pt_vec3 point)
{
    float gap = INFINITY;
    for (int i = 0; i < shape->capsule_count; i++) {
        const pt_tapered_capsule capsule = pt_body_shape_capsule(shape, skeleton, i);
        gap = fminf(gap, pt_capsule_from_point(&capsule, point).gap);
    }
    return gap;
}

static pt_rest_skin skin_of(fixture *made, pt_arena *arena)
{
    pt_error error;
    pt_rest_skin skin;
    assert_ok(pt_object_rest_skin(made->editor.document, 0, &PT_TRANSFORM_IDENTITY, &skin, arena, &error));
    return skin;
}

TEST(the_capsules_follow_the_mannequins_skin)
{
    fixture made;
    pt_arena arena = {0};
    fixture_open(&made);
    const pt_body_scene scene = scene_of(&made);
    const pt_rest_skin skin = skin_of(&made, &arena);
    double sum = 0;
    double area = 0;
    for (int i = 0; i < pt_rest_skin_triangle_count(&skin); i += 3) {
        const pt_vec3 *corners = skin.corners + 3 * (size_t)i;
        const double weight = pt_vec3_length(
            pt_vec3_cross(pt_vec3_sub(corners[1], corners[0]), pt_vec3_sub(corners[2], corners[0])));
        sum += weight * fabsf(gap_to_capsules(&scene.shape, scene.skeleton, corners[0]));
        area += weight;
    }
    assert_near(sum / area, 0, 0.01);
    pt_arena_release(&arena);
    fixture_close(&made);
}

/* The skin with one more rectangle on a bone. */
static pt_rest_skin with_sheet(pt_rest_skin skin, int bone, pt_vec3 corner, pt_vec3 u, pt_vec3 v,
                               pt_arena *arena)
{
    const pt_vec3 opposite = pt_vec3_add(corner, pt_vec3_add(u, v));
    const pt_vec3 sheet[6] = {corner,   pt_vec3_add(corner, u), opposite, corner,
                              opposite, pt_vec3_add(corner, v)};
    const int before = 3 * skin.starts[bone];
    const int total = 3 * pt_rest_skin_triangle_count(&skin);
    pt_vec3 *corners = pt_arena_allocate(arena, total + 6, sizeof *corners);
    int *starts = pt_arena_allocate(arena, skin.bone_count + 1, sizeof *starts);
    for (int i = 0; i < total + 6; i++) {
        const bool is_sheet = i >= before && i < before + 6;
        corners[i] = is_sheet ? sheet[i - before] : skin.corners[i < before ? i : i - 6];
    }
    for (int i = 0; i <= skin.bone_count; i++) {
        starts[i] = skin.starts[i] + (i > bone ? 2 : 0);
    }
    return (pt_rest_skin){skin.bone_count, starts, corners};
}

TEST(a_cape_hair_a_skirt_and_a_sword_leave_the_capsules_alone)
{
    fixture made;
    pt_error error;
    pt_arena arena = {0};
    pt_humanoid humanoid;
    fixture_open(&made);
    assert_ok(pt_object_humanoid(made.editor.document, 0, &humanoid, &arena, &error));
    const pt_rest_skin bare = skin_of(&made, &arena);
    const struct {
        pt_role role;
        pt_vec3 corner, u, v;
    } sheets[] = {
        {PT_ROLE_CHEST, {-0.4F, 0.3F, -0.2F}, {0.8F, 0, 0}, {0, 1.15F, 0}},
        {PT_ROLE_HEAD, {-0.1F, 1.2F, -0.15F}, {0.2F, 0, 0}, {0, 0.5F, 0}},
        {PT_ROLE_UPPER_LEG, {0.25F, 0.3F, -0.25F}, {0, 0, 0.5F}, {0, 0.6F, 0}},
        {PT_ROLE_HAND, {0.76F, 1.36F, -0.15F}, {0.05F, 0, 0}, {0, 0, 1}},
    };
    pt_rest_skin dressed = bare;
    for (int i = 0; i < PT_COUNT_OF(sheets); i++) {
        dressed = with_sheet(dressed, humanoid.bones[sheets[i].role].joint, sheets[i].corner, sheets[i].u,
                             sheets[i].v, &arena);
    }
    pt_body_shape plain;
    pt_body_shape shape;
    assert_true(pt_fit_humanoid_shape(&plain, &humanoid, &bare, &arena));
    assert_true(pt_fit_humanoid_shape(&shape, &humanoid, &dressed, &arena));
    for (int i = 0; i < 2 * shape.capsule_count; i++) {
        const pt_tapered_capsule capsule = pt_body_shape_capsule(&shape, &humanoid.skeleton, i / 2);
        assert_true(gap_to_capsules(&plain, &humanoid.skeleton, capsule.ends[i % 2]) + capsule.radii[i % 2] <
                    0.01F);
    }
    pt_arena_release(&arena);
    fixture_close(&made);
}

/* A standing person's centre of mass is at 55 to 57% of the height, and a little higher with the arms out. */
TEST(the_centre_of_mass_is_where_a_persons_is)
{
    fixture made;
    pt_error error;
    float height = 0;
    fixture_open(&made);
    assert_ok(pt_object_height(made.editor.document, 0, &height, &error));
    const pt_vec3 arms_out = balance_of(&made).centre;
    fixture_run(&made, "rotate LeftUpperArm z -85\nrotate RightUpperArm z 85");
    const pt_balance balance = balance_of(&made);
    assert_near(balance.centre.y / height, 0.56, 0.015);
    assert_near(balance.centre.x, 0, 1e-3);
    assert_true(balance.is_supported);

    /* The arms are 10% of the mass, with their centre about 0.28 m from the shoulder. */
    assert_near(arms_out.y - balance.centre.y, 0.028, 0.005);
    fixture_close(&made);
}

PROPERTY_TEST(a_bare_skeleton_of_any_size_and_facing_stands_in_balance)
{
    rng random = {1};
    for (int trial = 0; trial < 5; trial++) {
        fixture made;
        variant_open(&made, 1 + rng_bits(&random));
        assert_true(balance_of(&made).is_supported);
        assert_string_equal(overlaps_of(&made), "{\"overlaps\":[]}\n");
        fixture_close(&made);
    }
}

TEST(feet_and_a_seat_support_the_body)
{
    fixture made;
    fixture_open(&made);
    fixture_run(&made, "ik LeftFoot 0.3 0.4 0");
    assert_false(balance_of(&made).is_supported);
    assert_true(balance_of(&made).margin < 0);

    fixture_run(&made, "reset\nselect Hips\nnudge y 0.2\nprint balance");
    assert_contains(pt_buffer_text(&made.printed), "\"supported\":false,\"margin\":null,\"support\":[]}");

    fixture_run(&made, "reset\npin LeftFoot\npin RightFoot\nik Hips 0 0.58 -0.42");
    assert_false(balance_of(&made).is_supported);
    fixture_run(&made, "object add box\nobject scale 0.46\nobject move 0 0.23 -0.5\nobject mannequin");
    assert_true(balance_of(&made).is_supported);
    fixture_close(&made);
}

TEST(the_floor_and_the_body_move_with_the_object)
{
    fixture made;
    fixture_open(&made);
    const pt_balance before = balance_of(&made);
    fixture_run(&made, "object move 3 2 1\nobject scale 100\nobject turn 0 90 0");
    const pt_balance after = balance_of(&made);
    assert_near(scene_of(&made).floor, 2, 0.01);
    assert_near(after.centre.y, 2 + 100 * before.centre.y, 0.01);
    assert_near(after.margin, 100 * before.margin, 0.5);
    fixture_run(&made, "object turn 30 0 0");
    assert_false(scene_of(&made).has_floor);
    fixture_close(&made);
}

TEST(a_rest_that_hangs_below_the_origin_stands_where_its_action_does)
{
    fixture made;
    skeleton_open(&made,
                  "Hips 0 0 0\n Spine 0 0.15 0\n  Chest 0 0.3 0\n   Neck 0 0.5 0\n    Head 0 0.6 0\n"
                  "   ~UpperArm 0.18 0.45 0\n    ~LowerArm 0.45 0.45 0\n     ~Hand 0.7 0.45 0\n"
                  " ~UpperLeg 0.09 -0.05 0\n  ~LowerLeg 0.09 -0.48 0\n   ~Foot 0.09 -0.9 0\n",
                  "Left", "Right");
    const float sunken = scene_of(&made).floor;
    assert_near(sunken, -0.97, 0.02);
    fixture_run(&made, "ik Hips 0 1 0\nkey 0");
    assert_near(scene_of(&made).floor, sunken + 1, 0.002);
    assert_true(balance_of(&made).is_supported);
    fixture_close(&made);
}

TEST(overlaps_name_what_a_joint_is_inside)
{
    fixture made;
    fixture_open(&made);
    assert_string_equal(overlaps_of(&made), "{\"overlaps\":[]}\n");
    fixture_run(&made, "ik LeftHand 0.03 1.1 0");
    assert_contains(overlaps_of(&made), "{\"joint\":\"LeftHand\",\"other\":\"");
    fixture_run(&made, "reset\nselect Hips\nnudge y -0.1");
    assert_contains(overlaps_of(&made), "\"floor\":true,\"depth\":0.");
    fixture_run(&made, "reset\nobject add ball\nobject scale 0.2\nobject move 0.76 1.4 0\nobject mannequin");
    assert_contains(overlaps_of(&made), "{\"joint\":\"LeftHand\",\"object\":\"ball\"");

    /* What a hand holds is no obstacle, and neither is a room. */
    fixture_run(&made, "object ball\nobject hang LeftHand\nobject add box\nobject scale 8\n"
                       "object move 0 2 0\nobject mannequin");
    assert_string_equal(overlaps_of(&made), "{\"overlaps\":[]}\n");
    fixture_close(&made);
}

static pt_rest_skin with_block(pt_rest_skin skin, pt_vec3 low, pt_vec3 high, pt_arena *arena)
{
    const pt_vec3 sides = pt_vec3_sub(high, low);
    for (int face = 0; face < 6; face++) {
        const float sign = face < 3 ? 1 : -1;
        skin = with_sheet(skin, 0, face < 3 ? low : high,
                          pt_vec3_scale(pt_vec3_mul(sides, pt_vec3_axis(face % 3)), sign),
                          pt_vec3_scale(pt_vec3_mul(sides, pt_vec3_axis((face + 1) % 3)), sign), arena);
    }
    return skin;
}

static float gap_to_boxes(const pt_body_shape *shape, const pt_skeleton *skeleton, pt_vec3 point)
{
    float gap = INFINITY;
    for (int i = 0; i < shape->box_count; i++) {
        const pt_rounded_box box = pt_body_shape_box(shape, skeleton, i);
        pt_vec3 normal;
        gap = fminf(gap, pt_rounded_box_distance(&box, point, &normal));
    }
    return gap;
}

TEST(a_table_has_its_true_height_and_room_beneath)
{
    rig made;
    pt_arena arena = {0};
    rig_open(&made, &PT_TRANSFORM_IDENTITY, NULL, 1);
    pt_rest_skin skin = {1, (const int[]){0, 0}, NULL};
    skin = with_block(skin, (pt_vec3){-0.6F, 0.71F, -0.4F}, (pt_vec3){0.6F, 0.74F, 0.4F}, &arena);
    for (int leg = 0; leg < 4; leg++) {
        const pt_vec3 foot = {leg & 1 ? 0.5F : -0.55F, 0, leg & 2 ? 0.3F : -0.35F};
        skin = with_block(skin, foot, pt_vec3_add(foot, (pt_vec3){0.05F, 0.71F, 0.05F}), &arena);
    }
    pt_body_shape shape;
    assert_true(pt_skin_is_prop(made.armature, &skin));
    assert_true(pt_fit_prop_shape(&shape, &made.skeleton, &skin, &arena));
    assert_int_equal(shape.box_count, 5);
    assert_near(gap_to_boxes(&shape, &made.skeleton, (pt_vec3){0.1F, 0.84F, 0}), 0.1, 0.003);
    assert_near(gap_to_boxes(&shape, &made.skeleton, (pt_vec3){0.1F, 0.61F, 0}), 0.1, 0.003);
    assert_near(gap_to_boxes(&shape, &made.skeleton, (pt_vec3){0.4F, 0.2F, 0.325F}), 0.1, 0.003);
    pt_arena_release(&arena);
    rig_close(&made);
}

TEST(a_ball_is_round_and_a_box_tips_over_an_edge)
{
    fixture made;
    fixture_open(&made);
    fixture_run(&made, "object add ball\nobject scale 2\nobject move 5 1 0");
    const pt_body_scene scene = scene_of(&made);
    assert_near(gap_to_boxes(&scene.shape, scene.skeleton, (pt_vec3){6, 2, 1}), sqrt(3) - 1, 0.01);
    assert_vec3_near(balance_of(&made).centre, 0.005, (pt_vec3){5, 1, 0});

    fixture_run(&made,
                "object add box\nobject scale 1\nobject move -3 0.5 0\nobject copy upper\nobject upper\n"
                "object move -2.7 1.5 0");
    assert_true(balance_of(&made).is_supported);
    fixture_run(&made, "object move -2.35 1.5 0");
    assert_false(balance_of(&made).is_supported);
    assert_true(balance_of(&made).corner_count > 0);
    fixture_close(&made);
}

TEST(the_shape_follows_an_edit_of_the_skeleton_and_its_undo)
{
    fixture made;
    fixture_open(&made);
    const pt_vec3 before = balance_of(&made).centre;
    fixture_run(&made, "humanoid clear");
    assert_int_equal(scene_of(&made).shape.capsules[0].role, PT_ROLE_NONE);

    /* With no roles the masses go by volume, which gives much the same centre. */
    assert_vec3_near(balance_of(&made).centre, 0.06, before);
    assert_true(balance_of(&made).is_supported);
    fixture_run(&made, "undo");
    assert_int_equal(scene_of(&made).shape.capsules[0].role, PT_ROLE_HIPS);
    assert_vec3_near(balance_of(&made).centre, 0, before);
    fixture_close(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_capsules_follow_the_mannequins_skin),
        cmocka_unit_test(a_cape_hair_a_skirt_and_a_sword_leave_the_capsules_alone),
        cmocka_unit_test(the_centre_of_mass_is_where_a_persons_is),
        cmocka_unit_test(a_bare_skeleton_of_any_size_and_facing_stands_in_balance),
        cmocka_unit_test(feet_and_a_seat_support_the_body),
        cmocka_unit_test(the_floor_and_the_body_move_with_the_object),
        cmocka_unit_test(a_rest_that_hangs_below_the_origin_stands_where_its_action_does),
        cmocka_unit_test(overlaps_name_what_a_joint_is_inside),
        cmocka_unit_test(a_table_has_its_true_height_and_room_beneath),
        cmocka_unit_test(a_ball_is_round_and_a_box_tips_over_an_edge),
        cmocka_unit_test(the_shape_follows_an_edit_of_the_skeleton_and_its_undo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
