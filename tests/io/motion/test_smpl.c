/* SMPL parameters, against the world rotations that write_smpl.py computes with numpy. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "anim/blend.h"
#include "io/import.h"
#include "io/motion/smpl/rotation_clips.h"
#include "rig/skeleton.h"
#include "support/shell.h"

enum { FRAMES = 40, JOINTS = 55, BODY_JOINTS = 22, TRUTH_WIDTH = 3 + 9 * JOINTS };

static int write_files(void **state)
{
    char script[PATH_MAX];
    if (!realpath("tests/io/motion/write_smpl.py", script) || enter_scratch_folder(state) != 0) {
        return -1;
    }
    shell_ok("/usr/bin/python3 '%s'", script);
    return 0;
}

/* A file's last action, on the first object. */
typedef struct opened {
    const pt_document *document;
    const pt_action *action;
    pt_arena arena;
    pt_skeleton skeleton;
    pt_buffer truth;
} opened;

static void open_file(opened *file, const char *path, pt_load_options options)
{
    pt_error error;
    *file = (opened){.truth = read_file("truth.f32")};
    assert_ok(pt_load(path, &options, &file->document, &error));
    const pt_object *object = &file->document->objects[0];
    file->action = &file->document->actions[pt_count(file->document->actions) - 1];
    assert_true(pt_skeleton_init(&file->skeleton, object->armature, &object->placement, &file->arena));
}

static void open_bare(opened *file, const char *path)
{
    open_file(file, path, (pt_load_options){.arrays.stays_bare = true});
}

static void close_file(opened *file)
{
    pt_block_release(file->document);
    pt_arena_release(&file->arena);
    pt_buffer_release(&file->truth);
}

static void go_to_frame(opened *file, int frame)
{
    pt_skeleton_apply_curves(&file->skeleton, file->action->curves, (float)frame / file->action->fps);
    pt_skeleton_update(&file->skeleton);
}

static pt_vec3 vector_at(const pt_buffer *floats, int index)
{
    pt_vec3 vector;
    memcpy(&vector, floats->bytes + (size_t)index * sizeof(float), sizeof vector);
    return vector;
}

static pt_vec3 truly_rotated(const opened *file, int frame, int joint, pt_vec3 vector)
{
    const int first = frame * TRUTH_WIDTH + 3 + 9 * joint;
    return (pt_vec3){pt_vec3_dot(vector_at(&file->truth, first), vector),
                     pt_vec3_dot(vector_at(&file->truth, first + 3), vector),
                     pt_vec3_dot(vector_at(&file->truth, first + 6), vector)};
}

/* The file's bone for a joint of SMPL-X, or NULL. */
static const pt_affine *world_of(const opened *file, int joint)
{
    const pt_role role = (pt_role)pt_rotation_layout(JOINTS)->joints[joint].landmark;
    const int bone = pt_armature_find_role(file->skeleton.armature, role);
    return bone == PT_NO_BONE ? NULL : &file->skeleton.world[bone];
}

static void check_rotations(opened *file, int expected_joints)
{
    int compared = 0;
    for (int i = 0; i < FRAMES * JOINTS; i++) {
        go_to_frame(file, i / JOINTS);
        const pt_affine *world = world_of(file, i % JOINTS);
        for (int axis = 0; world && axis < 3; axis++) {
            const pt_vec3 ours = pt_quat_rotate(pt_affine_decompose(world).rotation, pt_vec3_axis(axis));
            assert_true(pt_vec3_distance(
                            ours, truly_rotated(file, i / JOINTS, i % JOINTS, pt_vec3_axis(axis))) < 1e-4F);
        }
        compared += world != NULL;
    }
    assert_int_equal(compared, FRAMES * expected_joints);
}

static float lowest_joint(const pt_raw_motion *raw, int frame)
{
    float lowest = INFINITY;
    for (int joint = 0; joint < pt_count(raw->joints); joint++) {
        lowest = pt_minf(lowest, pt_raw_motion_position(raw, frame, joint).y);
    }
    return lowest;
}

/* The path is the file's but for one shift in height, which puts the feet on the floor. */
static void check_path(opened *file)
{
    const float shift = pt_raw_motion_position(file->action->raw, 0, 0).y - vector_at(&file->truth, 0).y;
    float lowest = INFINITY;
    for (int frame = 0; frame < FRAMES; frame++) {
        go_to_frame(file, frame);
        const pt_vec3 wanted =
            pt_vec3_add(vector_at(&file->truth, frame * TRUTH_WIDTH), (pt_vec3){0, shift, 0});
        assert_true(pt_vec3_distance(world_of(file, 0)->origin, wanted) < 1e-4F);
        lowest = pt_minf(lowest, lowest_joint(file->action->raw, frame));
    }
    assert_true(fabsf(lowest) < 0.03F);
}

static void every_source_gives_the_same_upright_motion(void **state)
{
    (void)state;
    static const struct {
        const char *path;
        int joints, actions;
        float fps;
    } FILES[] = {
        {"amass.npz", 52, 1, 120},     {"amass-x.npz", 55, 1, 100},  {"smplx.npz", 55, 1, 30},
        {"y-up-amass.npz", 22, 1, 30}, {"aist.pkl", 22, 1, 60},      {"camera.pkl", 22, 1, 30},
        {"wham.pkl", 22, 2, 30},       {"gvhmr.pkl", 22, 1, 30},     {"batch.npz", 22, 2, 30},
        {"people.npz", 22, 2, 30},     {"time-last.npz", 22, 1, 30},
    };
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        opened file;
        open_bare(&file, FILES[i].path);
        assert_int_equal(pt_count(file.document->actions), FILES[i].actions);
        assert_true(file.action->fps == FILES[i].fps);
        check_rotations(&file, FILES[i].joints);
        check_path(&file);
        close_file(&file);
    }
}

static void a_bare_array_stands_on_the_floor_in_every_frame(void **state)
{
    (void)state;
    static const char *const PATHS[] = {"bare-165.npy", "bare-72.npy", "bare-24x3.npy", "bare-3x3.npy"};
    for (int i = 0; i < PT_COUNT_OF(PATHS); i++) {
        opened file;
        open_bare(&file, PATHS[i]);
        check_rotations(&file, i == 0 ? JOINTS : BODY_JOINTS);
        for (int frame = 0; frame < FRAMES; frame++) {
            assert_true(fabsf(lowest_joint(file.action->raw, frame)) < 0.03F);
        }
        close_file(&file);
    }
}

static void options_overrule_what_is_found(void **state)
{
    (void)state;
    opened file;
    open_file(&file, "bare-66.npy",
              (pt_load_options){.arrays = {12, PT_LAYOUT_SMPL_POSE, .stays_bare = true}});
    assert_true(file.action->fps == 12);
    check_rotations(&file, BODY_JOINTS);
    close_file(&file);

    open_file(&file, "amass.npz", (pt_load_options){PT_UP_Y, .arrays.stays_bare = true});
    assert_true(pt_raw_motion_position(file.action->raw, 0, 15).z >
                pt_raw_motion_position(file.action->raw, 0, 7).z + 1);
    close_file(&file);
}

static void a_person_who_lies_on_amass_floor_is_not_stood_up(void **state)
{
    (void)state;
    opened file;
    open_bare(&file, "lying.npz");
    assert_true(pt_raw_motion_position(file.action->raw, 0, 15).y < 0.2F);
    close_file(&file);
}

static void the_mannequins_limbs_point_as_the_rotations_say(void **state)
{
    (void)state;
    static const struct {
        int from, to;
        pt_vec3 rest;
    } LIMBS[] = {{1, 4, {0, -1, 0}},  {4, 7, {0, -1, 0}},  {2, 5, {0, -1, 0}},   {5, 8, {0, -1, 0}},
                 {16, 18, {1, 0, 0}}, {18, 20, {1, 0, 0}}, {17, 19, {-1, 0, 0}}, {19, 21, {-1, 0, 0}},
                 {25, 26, {1, 0, 0}}, {47, 48, {-1, 0, 0}}};
    opened file;
    open_file(&file, "amass.npz", (pt_load_options){0});
    for (int frame = 0; frame < FRAMES; frame++) {
        go_to_frame(&file, frame);
        for (int i = 0; i < PT_COUNT_OF(LIMBS); i++) {
            const pt_vec3 limb =
                pt_vec3_sub(world_of(&file, LIMBS[i].to)->origin, world_of(&file, LIMBS[i].from)->origin);
            const float cosine = pt_vec3_dot(pt_vec3_normalize(limb),
                                             truly_rotated(&file, frame, LIMBS[i].from, LIMBS[i].rest));
            assert_in_range((int)pt_degrees(pt_acos((double)cosine)), 0, 4);
        }
    }
    close_file(&file);
}

static void kimodo_keeps_its_skeleton_and_its_twists(void **state)
{
    (void)state;
    opened file;
    pt_buffer positions = read_file("kimodo.f32");
    open_bare(&file, "kimodo.npz");
    check_rotations(&file, BODY_JOINTS);
    for (int i = 0; i < FRAMES * BODY_JOINTS; i++) {
        const pt_vec3 ours = pt_raw_motion_position(file.action->raw, i / BODY_JOINTS, i % BODY_JOINTS);
        assert_true(pt_vec3_distance(ours, vector_at(&positions, 3 * i)) < 1e-5F);
    }
    close_file(&file);

    /* Rotations would hide a fault that only the positions have. */
    open_bare(&file, "kimodo-stretched.npz");
    const pt_vec3 sound = vector_at(&positions, 3 * (5 * BODY_JOINTS + 20));
    assert_true(pt_vec3_distance(pt_raw_motion_position(file.action->raw, 5, 20), sound) > 0.3F);
    close_file(&file);
    pt_buffer_release(&positions);
}

static void info_says_how_an_array_was_read(void **state)
{
    (void)state;
    assert_contains(shell_ok("posetty info batch.npz"),
                    "batch_0: 0.27 s  (current)\n     array: smpl-pose, "
                    "22 joints, 9 frames at 30 fps\n     caption: back\n");
    assert_contains(shell_ok("posetty info wham.pkl"), "person_4: ");
    assert_contains(shell_ok("posetty info nan.npz --json"),
                    "\"array\":{\"layout\":\"smpl-pose\",\"frames\":40,\"joints\":22,\"fps\":30,\"floor\":0,"
                    "\"nan_frames\":[3,10,11]}");
}

static void a_translation_is_read_in_its_own_unit(void **state)
{
    (void)state;
    static const char *const FILES[] = {"rocking-m.npz", "rocking-cm.npz", "rocking-mm.npz",
                                        "rocking-orig.npz", "rocking-far.npz"};
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        opened file;
        open_bare(&file, FILES[i]);
        assert_near((double)pt_raw_motion_position(file.action->raw, 8, 0).z, 0.9 * sin(0.3 * sin(1.6)),
                    1e-4);
        close_file(&file);
    }
}

static void faults_are_named(void **state)
{
    (void)state;
    static const struct {
        const char *words, *message;
        bool opens;
    } CASES[] = {
        {"nan.npz", "NaN or infinity in frames 3, 10-11", true},
        {"lost.npz", "only zeros, NaN or infinity in frames 5-6,", true},
        {"unread.npz", "if \"offsets\" is one", true},
        {"rocking-cm.npz", "for centimetres", true},
        {"pca.npz", "\"left_hand_pose\" holds PCA coefficients", true},
        {"all-nan.npz", "the translation is NaN or infinite throughout", false},
        {"short.npz", "(39, 3), which does not match \"poses\" (40, 72)", false},
        {"degrees.npz", "in radians", false},
        {"scaled.npz", "the matrix of pelvis in frame 0 is not a rotation", false},
        {"no-scale.pkl", "\"smpl_scaling\" is 0", false},
        {"kimodo-stretched.npz --layout smpl-pose", "(T, J, 3, 3)", false},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        const shell_result *result = shell("posetty info %s", CASES[i].words);
        assert_contains(result->err, CASES[i].message);
        assert_int_equal(result->status == 0, CASES[i].opens);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_source_gives_the_same_upright_motion),
        cmocka_unit_test(a_bare_array_stands_on_the_floor_in_every_frame),
        cmocka_unit_test(options_overrule_what_is_found),
        cmocka_unit_test(a_person_who_lies_on_amass_floor_is_not_stood_up),
        cmocka_unit_test(the_mannequins_limbs_point_as_the_rotations_say),
        cmocka_unit_test(kimodo_keeps_its_skeleton_and_its_twists),
        cmocka_unit_test(info_says_how_an_array_was_read),
        cmocka_unit_test(a_translation_is_read_in_its_own_unit),
        cmocka_unit_test(faults_are_named),
    };
    return cmocka_run_group_tests(tests, write_files, leave_scratch_folder);
}
