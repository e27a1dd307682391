/* Skeletons for bare meshes, held against the mannequin's own and against figures of known measures. */
#include <string.h>

#include "io/obj/obj_write.h"
#include "os/file.h"
#include "support/rigs.h"

#define HEIGHT 1.75F

static const char *const MAIN_JOINTS[] = {
    "Hips",         "Spine",        "Chest",         "UpperChest", "Neck",         "Head",
    "LeftShoulder", "LeftUpperArm", "LeftLowerArm",  "LeftHand",   "LeftUpperLeg", "LeftLowerLeg",
    "LeftFoot",     "LeftToes",     "RightUpperArm", "RightHand",  "RightLowerLeg"};

static void keep_warning(void *context, const char *line)
{
    pt_buffer_append_text(context, line);
}

/* Releases the text. Warnings go to the fixture's printed text. */
static void open_obj(fixture *at, pt_buffer *text, pt_up_axis up)
{
    *at = (fixture){0};
    pt_error error;
    const pt_document *document = NULL;
    assert_ok(pt_load_source(&(pt_source){"bare.obj", text->bytes, text->size, &(pt_load_options){.up = up}},
                             &document, &error));
    assert_ok(pt_editor_init(&at->editor, document, NULL, NULL, &error));
    at->editor.load.warnings = (pt_reporter){keep_warning, &at->printed};
    pt_block_release(document);
    pt_buffer_release(text);
}

static pt_evaluation evaluated(const fixture *at)
{
    pt_error error;
    pt_evaluation posed = {0};
    assert_ok(pt_evaluate(&posed, at->editor.document, at->editor.time, NULL, pt_isa_best(), &error));
    return posed;
}

static void open_bare_copy(fixture *bare, const fixture *rigged)
{
    pt_evaluation posed = evaluated(rigged);
    pt_buffer text = {0};
    pt_obj_write(rigged->editor.document, &posed, &(pt_mtl_output){0}, &text);
    pt_evaluation_release(&posed);
    open_obj(bare, &text, PT_UP_AUTO);
}

static const pt_bone *bone_named(const fixture *at, const char *name)
{
    const pt_armature *armature = pt_editor_object(&at->editor)->armature;
    const int bone = pt_armature_find(armature, name);
    return bone == PT_NO_BONE ? NULL : &armature->bones[bone];
}

static void assert_main_joints_agree(fixture *fitted, fixture *original)
{
    for (int i = 0; i < PT_COUNT_OF(MAIN_JOINTS); i++) {
        assert_vec3_near(fixture_head(fitted, MAIN_JOINTS[i]), 0.025 * HEIGHT,
                         fixture_head(original, MAIN_JOINTS[i]));
    }
}

static float bend_along_z(fixture *at, const char *top, const char *middle, const char *end)
{
    return fixture_head(at, middle).z - (fixture_head(at, top).z + fixture_head(at, end).z) / 2;
}

TEST(the_bare_mannequin_gets_its_own_skeleton_back)
{
    static const char *const others[] = {"LeftThumbProximal",
                                         "LeftIndexProximal",
                                         "LeftMiddleDistal",
                                         "RightRingIntermediate",
                                         "RightLittleProximal",
                                         "RightUpperArm",
                                         "LeftLowerArm",
                                         "LeftHand",
                                         "LeftLowerLeg",
                                         "RightToes",
                                         "Chest"};
    fixture original;
    fixture bare;
    fixture_open(&original);
    open_bare_copy(&bare, &original);
    fixture_run(&bare, "fit");
    assert_main_joints_agree(&bare, &original);
    for (int i = 0; i < PT_COUNT_OF(others); i++) {
        assert_vec3_near(fixture_head(&bare, others[i]), i < 5 ? 0.015 : 0.04,
                         fixture_head(&original, others[i]));
        assert_near(
            pt_quat_angle_between(fixture_rotation(&bare, others[i]), fixture_rotation(&original, others[i])),
            0, pt_radians(12));
    }
    assert_vec3_near(fixture_head(&bare, "LeftHand"), 1e-5,
                     pt_vec3_mul(fixture_head(&bare, "RightHand"), (pt_vec3){-1, 1, 1}));
    assert_true(bend_along_z(&bare, "LeftUpperLeg", "LeftLowerLeg", "LeftFoot") > 0.005F);
    assert_true(bend_along_z(&bare, "LeftUpperArm", "LeftLowerArm", "LeftHand") < -0.005F);
    assert_int_equal(bone_named(&bare, "LeftLowerLeg")->limb_part, PT_LIMB_KNEE);
    assert_int_equal(bone_named(&bare, "RightHand")->limb_part, PT_LIMB_HAND);

    assert_contains(fixture_run_failing(&bare, "fit"), "replace=on");
    fixture_run(&bare, "undo");
    assert_null(bone_named(&bare, "Hips"));
    fixture_close(&bare);
    fixture_close(&original);
}

TEST(an_a_pose_is_followed)
{
    fixture original;
    fixture bare;
    fixture_open(&original);
    fixture_run(&original, "rotate LeftUpperArm z -55 axes=world\nrotate RightUpperArm z 35 axes=world\n"
                           "rotate LeftUpperLeg z 8 axes=world\nrotate RightUpperLeg z -8 axes=world");
    open_bare_copy(&bare, &original);
    fixture_run(&bare, "fit fingers=off");
    assert_main_joints_agree(&bare, &original);
    assert_null(bone_named(&bare, "LeftIndexProximal"));
    fixture_close(&bare);
    fixture_close(&original);
}

TEST(replacing_a_skeleton_leaves_the_mesh_where_it_is)
{
    fixture original;
    fixture at;
    fixture_open(&original);
    fixture_open(&at);
    fixture_run(&at, "fit replace=on fingers=off");
    assert_int_equal(pt_armature_joint_count(pt_editor_object(&at.editor)->armature), 23);
    pt_evaluation before = evaluated(&original);
    pt_evaluation after = evaluated(&at);
    for (int vertex = 0; vertex < pt_surface_vertex_count(before.surfaces->surface); vertex++) {
        assert_vec3_near(pt_skinned_position(after.surfaces, after.surfaces->packed->slots[vertex]), 1e-5,
                         pt_skinned_position(before.surfaces, before.surfaces->packed->slots[vertex]));
    }
    pt_evaluation_release(&before);
    pt_evaluation_release(&after);
    fixture_close(&at);
    fixture_close(&original);
}

/* A posed vertex of the first surface, which is the whole body. */
static pt_vec3 vertex_at(fixture *at, float time, int vertex)
{
    at->editor.time = time;
    pt_evaluation posed = evaluated(at);
    const pt_vec3 point = pt_skinned_position(posed.surfaces, posed.surfaces->packed->slots[vertex]);
    pt_evaluation_release(&posed);
    return point;
}

static int vertex_near(const fixture *at, pt_vec3 point)
{
    const pt_surface *surface = pt_editor_object(&at->editor)->bindings->mesh->surfaces;
    int nearest = 0;
    float least = INFINITY;
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        const float *p = surface->positions + 3 * vertex;
        const float distance = pt_vec3_distance((pt_vec3){p[0], p[1], p[2]}, point);
        nearest = distance < least ? vertex : nearest;
        least = pt_minf(distance, least);
    }
    return nearest;
}

TEST(the_manuals_script_makes_a_bare_mesh_crouch_and_wave)
{
    fixture original;
    fixture bare;
    fixture_open(&original);
    open_bare_copy(&bare, &original);
    const int toe = vertex_near(&bare, (pt_vec3){0.09F, 0, 0.15F});
    const int fingertip = vertex_near(&bare, (pt_vec3){-1, 1.4F, 0});
    const int crown = vertex_near(&bare, (pt_vec3){0, 2, 0});
    const pt_vec3 toe_at_rest = vertex_at(&bare, 0, toe);

    pt_error error;
    pt_buffer script = {0};
    assert_ok(pt_file_read("assets/rig-bare-mesh.txt", &script, &error));
    assert_ok(pt_command_run_script(&pt_builtin_commands, &bare.editor, "script", (const char *)script.bytes,
                                    script.size, &error));
    assert_near(pt_document_end(bare.editor.document), 2.4, 1e-5);
    for (int step = 0; step <= 8; step++) {
        assert_vec3_near(vertex_at(&bare, 0.3F * step, toe), 0.005, toe_at_rest);
    }
    assert_true(vertex_at(&bare, 0, fingertip).y < 0.5F * HEIGHT);
    assert_true(vertex_at(&bare, 0.5F, crown).y < 0.93F * HEIGHT);
    assert_true(vertex_at(&bare, 1.1F, fingertip).y > 0.97F * HEIGHT);
    assert_true(vertex_at(&bare, 1.4F, fingertip).x < vertex_at(&bare, 1.1F, fingertip).x - 0.1F);
    assert_vec3_near(vertex_at(&bare, 2.4F, fingertip), 1e-4, vertex_at(&bare, 0, fingertip));
    pt_buffer_release(&script);
    fixture_close(&bare);
    fixture_close(&original);
}

/* Adds a box with no bottom, so that its surface is open. */
static void add_box(pt_buffer *text, const pt_affine *transform, const char *name, pt_vec3 low, pt_vec3 high)
{
    pt_buffer_printf(text, "o %s\n", name);
    for (int i = 0; i < 8; i++) {
        const pt_vec3 corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        const pt_vec3 point = pt_affine_point(transform, corner);
        pt_buffer_printf(text, "v %.9g %.9g %.9g\n", point.x, point.y, point.z);
    }
    pt_buffer_append_text(text,
                          "f -8 -7 -5 -6\nf -4 -3 -1 -2\nf -8 -6 -2 -4\nf -7 -5 -1 -3\nf -6 -5 -1 -2\n");
}

/* Adds a doll that is 100 tall, with a head of a third of that, arms at 58 that end at 45, and legs that part
 * at 30. */
static void add_doll(pt_buffer *text, const pt_affine *transform)
{
    add_box(text, transform, "Head", (pt_vec3){-14, 68, -10}, (pt_vec3){14, 100, 10});
    add_box(text, transform, "Neck", (pt_vec3){-3, 62, -3}, (pt_vec3){3, 68, 3});
    add_box(text, transform, "trunk", (pt_vec3){-11, 30, -6}, (pt_vec3){11, 62, 6});
    for (int sign = -1; sign <= 1; sign += 2) {
        add_box(text, transform, "arm", (pt_vec3){11.5F * sign, 55, -3}, (pt_vec3){45 * sign, 61, 3});
        add_box(text, transform, "leg", (pt_vec3){3 * sign, 0, -4}, (pt_vec3){11 * sign, 29.5F, 4});
        add_box(text, transform, "foot", (pt_vec3){3 * sign, 0, 4}, (pt_vec3){11 * sign, 5, 13});
    }
}

/* `origin` and `unit` say where the doll stands now, facing +Z. */
static void assert_fits_doll(fixture *at, pt_vec3 origin, float unit)
{
    static const struct {
        const char *name;
        pt_vec3 point;
    } joints[] = {{"LeftUpperArm", {11, 58, 0}}, {"RightHand", {-36, 58, 0}}, {"LeftUpperLeg", {7, 33, 0}},
                  {"RightFoot", {-7, 5, 0}},     {"LeftToes", {7, 2, 8}},     {"Head", {0, 68, 0}}};
    for (int i = 0; i < PT_COUNT_OF(joints); i++) {
        assert_vec3_near(fixture_head(at, joints[i].name), 2.5 * unit,
                         pt_vec3_mul_add(origin, joints[i].point, unit));
    }
}

TEST(a_doll_of_open_parts_is_fitted_whatever_it_holds)
{
    const pt_affine transform = {{0.001F, 0, 0}, {0, 0.001F, 0}, {0, 0, 0.001F}, {3, -1, 2}};
    pt_buffer text = {0};
    add_doll(&text, &transform);
    add_box(&text, &transform, "shield", (pt_vec3){25, 60, -20}, (pt_vec3){62, 65, 20});
    fixture at;
    open_obj(&at, &text, PT_UP_AUTO);
    fixture_run(&at, "fit");
    assert_fits_doll(&at, transform.origin, 0.001F);
    assert_false(bone_named(&at, "Head.mesh")->is_joint);
    assert_null(bone_named(&at, "LeftThumbDistal"));
    fixture_close(&at);
}

TEST(a_doll_with_z_up_that_faces_sideways_is_turned_where_it_stands)
{
    const pt_affine transform = {{0, -10, 0}, {0, 0, 10}, {-10, 0, 0}, {700, 0, 50}};
    pt_buffer text = {0};
    add_doll(&text, &transform);
    fixture at;
    open_obj(&at, &text, PT_UP_Z);
    fixture_run(&at, "fit fingers=off");
    assert_fits_doll(&at, (pt_vec3){700, 50, 0}, 10);
    pt_evaluation posed = evaluated(&at);
    const pt_skinned_surface *left_foot = &posed.surfaces[posed.surface_count - 1];
    assert_vec3_near(pt_skinned_position(left_foot, left_foot->packed->slots[7]), 10,
                     (pt_vec3){810, 100, 130});
    pt_evaluation_release(&posed);
    fixture_close(&at);
}

TEST(another_shape_gets_the_skeleton_in_its_box_and_a_point_gets_none)
{
    pt_buffer text = {0};
    add_box(&text, &PT_AFFINE_IDENTITY, "door", (pt_vec3){2, 1, 0}, (pt_vec3){3, 4, 0.1F});
    fixture at;
    open_obj(&at, &text, PT_UP_AUTO);
    fixture_run(&at, "fit");
    assert_contains(pt_buffer_text(&at.printed), "no humanoid");
    for (int i = 0; i < PT_COUNT_OF(MAIN_JOINTS); i++) {
        const pt_vec3 head = fixture_head(&at, MAIN_JOINTS[i]);
        assert_true(head.x > 2 && head.x < 3 && head.y > 1 && head.y < 4 && head.z > 0 && head.z < 0.1F);
    }
    assert_near(fixture_head(&at, "Head").y, 1 + 3 * 1.57 / HEIGHT, 0.02);
    fixture_close(&at);

    pt_buffer_append_text(&text, "v 1 1 1\nf 1 1 1\n");
    open_obj(&at, &text, PT_UP_AUTO);
    assert_contains(fixture_run_failing(&at, "fit"), "no mesh");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bare_mannequin_gets_its_own_skeleton_back),
        cmocka_unit_test(an_a_pose_is_followed),
        cmocka_unit_test(replacing_a_skeleton_leaves_the_mesh_where_it_is),
        cmocka_unit_test(the_manuals_script_makes_a_bare_mesh_crouch_and_wave),
        cmocka_unit_test(a_doll_of_open_parts_is_fitted_whatever_it_holds),
        cmocka_unit_test(a_doll_with_z_up_that_faces_sideways_is_turned_where_it_stands),
        cmocka_unit_test(another_shape_gets_the_skeleton_in_its_box_and_a_point_gets_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
