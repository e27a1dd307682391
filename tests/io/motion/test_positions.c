/* Arrays of joint positions, against the mannequin's motion that write_positions.py made them from. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "anim/blend.h"
#include "io/import.h"
#include "posetty.h"
#include "rig/skeleton.h"
#include "support/shell.h"

enum { FPS = 20, FRAMES = 40 };

/* A turning walk, with the head turned and the right wrist bent. */
static int write_files(void **state)
{
    char script[PATH_MAX];
    if (!realpath("tests/io/motion/write_positions.py", script) || enter_scratch_folder(state) != 0) {
        return -1;
    }
    shell_ok("posetty export -e 'walk 0 0.6 1.5 1.2' -e 'rotate Head y 35' -e 'rotate RightHand z 25' "
             "-e 'hand right fist' -o walk.bvh && posetty export @mannequin walk.bvh -o truth.posetty && "
             "/usr/bin/python3 '%s'",
             script);
    return 0;
}

typedef struct opened {
    const pt_document *document;
    pt_buffer warnings;
    pt_arena arena;
    pt_skeleton skeleton;
} opened;

static void note_warning(void *warnings, const char *line)
{
    pt_buffer_printf(warnings, "%s\n", line);
}

static void open_with(opened *file, const char *path, pt_load_options options)
{
    pt_error error;
    *file = (opened){0};
    options.warnings = (pt_reporter){note_warning, &file->warnings};
    assert_ok(pt_load(path, &options, &file->document, &error));
    const pt_object *object = &file->document->objects[0];
    assert_true(pt_skeleton_init(&file->skeleton, object->armature, &object->placement, &file->arena));
}

static void open_file(opened *file, const char *path)
{
    open_with(file, path, (pt_load_options){0});
}

static void close_file(opened *file)
{
    pt_block_release(file->document);
    pt_buffer_release(&file->warnings);
    pt_arena_release(&file->arena);
}

static const pt_action *last_action(const opened *file)
{
    return &file->document->actions[pt_count(file->document->actions) - 1];
}

static void go_to_frame(opened *file, int frame)
{
    const pt_action *action = last_action(file);
    pt_skeleton_apply_curves(&file->skeleton, action->curves,
                             (float)frame / (action->raw ? action->fps : FPS));
    pt_skeleton_update(&file->skeleton);
}

static const pt_affine *world_of(const opened *file, pt_role role)
{
    return &file->skeleton.world[pt_armature_find_role(file->skeleton.armature, role)];
}

static pt_vec3 span_of(const opened *file, pt_role from, pt_role to)
{
    return pt_vec3_sub(world_of(file, to)->origin, world_of(file, from)->origin);
}

static pt_quat rotation_of(const opened *file, pt_role role)
{
    return pt_affine_decompose(world_of(file, role)).rotation;
}

static double degrees_between(pt_vec3 a, pt_vec3 b)
{
    return pt_degrees(pt_atan2((double)pt_vec3_length(pt_vec3_cross(a, b)), (double)pt_vec3_dot(a, b)));
}

static double degrees_apart(pt_quat a, pt_quat b)
{
    return pt_degrees((double)pt_quat_angle_between(a, b));
}

static const pt_role LIMB_BONES[] = {PT_ROLE_UPPER_ARM, PT_ROLE_LOWER_ARM, PT_ROLE_UPPER_LEG,
                                     PT_ROLE_LOWER_LEG};

static pt_role limb_bone(int index)
{
    return pt_role_on(LIMB_BONES[index / PT_SIDES], (pt_side)(index % PT_SIDES));
}

/* The last action's limbs point as the truth's, and its hips are at the truth's height. */
static void assert_moves_as_truth(opened *file)
{
    opened truth;
    open_file(&truth, "truth.posetty");
    const pt_raw_motion *raw = last_action(file)->raw;
    assert_int_equal(pt_count(raw->positions), 3 * FRAMES * pt_count(raw->joints));
    for (int frame = 0; frame < FRAMES; frame++) {
        go_to_frame(file, frame);
        go_to_frame(&truth, frame);
        for (int i = 0; i < PT_SIDES * PT_COUNT_OF(LIMB_BONES); i++) {
            const pt_role bone = limb_bone(i);
            assert_near(degrees_between(span_of(file, bone, bone + 1), span_of(&truth, bone, bone + 1)), 0,
                        0.5);
        }
        assert_near((double)world_of(file, PT_ROLE_HIPS)->origin.y,
                    (double)world_of(&truth, PT_ROLE_HIPS)->origin.y, 0.04);
    }
    close_file(&truth);
}

static void assert_file_moves_as_truth(const char *path, pt_load_options options, int actions)
{
    opened file;
    print_message("%s\n", path);
    open_with(&file, path, options);
    assert_int_equal(pt_count(file.document->actions), actions);
    assert_moves_as_truth(&file);
    assert_string_equal(pt_buffer_text(&file.warnings), "");
    close_file(&file);
}

/* The largest angle between a role's rotation in a file and in the truth. */
static double worst_rotation(const char *path, const char *layout, pt_role role)
{
    opened file;
    opened truth;
    open_with(&file, path, (pt_load_options){.arrays.layout = layout});
    open_file(&truth, "truth.posetty");
    double worst = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        go_to_frame(&file, frame);
        go_to_frame(&truth, frame);
        worst = fmax(worst, degrees_apart(rotation_of(&file, role), rotation_of(&truth, role)));
    }
    close_file(&file);
    close_file(&truth);
    return worst;
}

static void assert_refused(const char *path, pt_array_options arrays, const char *message)
{
    pt_error error;
    const pt_document *document = NULL;
    assert_int_equal(pt_load(path, &(pt_load_options){.arrays = arrays}, &document, &error), PT_BAD_INPUT);
    assert_contains(error.message, message);
}

TEST(every_layout_moves_the_mannequin_as_the_data_moves)
{
    static const struct {
        const char *path, *layout;
        double fps;
    } FILES[] = {{"humanml3d.npy", NULL, 20}, {"smpl.npy", NULL, 30},          {"smplh.npy", NULL, 30},
                 {"smplx.npy", NULL, 30},     {"kit.npy", NULL, 12.5},         {"h36m.npy", "h36m", 50},
                 {"coco.npy", "coco", 30},    {"soma.npy", NULL, 30},          {"soma77.npy", NULL, 30},
                 {"features.npy", NULL, 20},  {"kit_features.npy", NULL, 12.5}};
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        opened file;
        print_message("%s\n", FILES[i].path);
        open_with(&file, FILES[i].path, (pt_load_options){.arrays.layout = FILES[i].layout});
        assert_int_equal(pt_count(file.document->objects[0].bindings), 1);
        assert_near((double)last_action(&file)->fps, FILES[i].fps, 0);
        assert_moves_as_truth(&file);
        assert_string_equal(pt_buffer_text(&file.warnings), "");
        close_file(&file);
    }
}

TEST(twist_comes_from_the_plane_of_the_bend)
{
    for (int i = 0; i < PT_SIDES * PT_COUNT_OF(LIMB_BONES); i++) {
        assert_near(worst_rotation("humanml3d.npy", NULL, limb_bone(i)), 0, 15);
    }
    assert_near(worst_rotation("humanml3d.npy", NULL, PT_ROLE_HIPS), 0, 8);
    assert_near(worst_rotation("humanml3d.npy", NULL, PT_ROLE_UPPER_CHEST), 0, 8);
    assert_near(worst_rotation("humanml3d.npy", NULL, PT_ROLE_FOOT), 0, 10);
}

TEST(points_of_the_face_and_the_hand_turn_them)
{
    const pt_role hand = pt_role_mirrored(PT_ROLE_HAND);
    assert_true(worst_rotation("humanml3d.npy", NULL, PT_ROLE_HEAD) > 25);
    assert_near(worst_rotation("smplx.npy", NULL, PT_ROLE_HEAD), 0, 8);
    assert_near(worst_rotation("coco.npy", "coco", PT_ROLE_HEAD), 0, 8);
    assert_near(worst_rotation("h36m.npy", "h36m", PT_ROLE_HEAD), 0, 10);
    assert_near(worst_rotation("smplh.npy", NULL, hand), 0, 10);
    assert_near(worst_rotation("soma77.npy", NULL, hand), 0, 10);
    assert_near(worst_rotation("smplh.npy", NULL, pt_finger_role(PT_RIGHT, PT_RING, 1)), 0, 15);
}

/* A straight arm circles the shoulder through every direction, while noise bends its elbow a little each way.
 */
PROPERTY_TEST(a_straight_limb_never_flips)
{
    rng random = {1};
    shell_ok(
        "/usr/bin/python3 -c \"import numpy as np; a = np.repeat(np.load('humanml3d.npy')[:1], 200, axis=0); "
        "t = np.linspace(0, 4 * np.pi, 200); d = np.stack([np.cos(t), np.sin(t), 0 * t], axis=1); "
        "a[:, 20] = a[:, 16] + 0.54 * d; "
        "a[:, 18] = a[:, 16] + 0.28 * d + np.random.default_rng(%u).uniform(-0.012, 0.012, (200, 3)); "
        "np.save('circling.npy', a)\"",
        rng_bits(&random));
    opened file;
    open_file(&file, "circling.npy");
    for (int frame = 1; frame < 200; frame++) {
        go_to_frame(&file, frame - 1);
        const pt_quat arm = rotation_of(&file, PT_ROLE_UPPER_ARM);
        const pt_quat hand = rotation_of(&file, PT_ROLE_HAND);
        go_to_frame(&file, frame);
        assert_near(degrees_apart(arm, rotation_of(&file, PT_ROLE_UPPER_ARM)), 0, 35);
        assert_near(degrees_apart(hand, rotation_of(&file, PT_ROLE_HAND)), 0, 35);
    }
    close_file(&file);
}

TEST(features_decode_to_the_positions_that_they_were_made_from)
{
    opened rows;
    opened joints;
    open_file(&rows, "features.npy");
    open_file(&joints, "humanml3d.npy");
    const pt_raw_motion *wanted = last_action(&joints)->raw;
    const pt_vec3 start = pt_vec3_mul(pt_raw_motion_position(wanted, 0, 0), (pt_vec3){1, 0, 1});
    for (int i = 0; i < FRAMES * 22; i++) {
        assert_vec3_near(pt_raw_motion_position(last_action(&rows)->raw, i / 22, i % 22), 1e-5,
                         pt_vec3_sub(pt_raw_motion_position(wanted, i / 22, i % 22), start));
    }
    close_file(&rows);
    close_file(&joints);
}

TEST(the_unit_the_up_axis_and_the_floor_come_from_the_data)
{
    static const char *const FILES[] = {"z_up_mm.npy", "y_down_cm.npy", "raised.npy", "root_relative.npy"};
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        assert_file_moves_as_truth(FILES[i], (pt_load_options){0}, 1);
    }
    assert_file_moves_as_truth("z_up_mm.npy", (pt_load_options){.up = PT_UP_Z}, 1);
}

TEST(bones_that_change_length_leave_the_feet_on_the_floor)
{
    assert_file_moves_as_truth("stretching.npy", (pt_load_options){0}, 1);
}

static double trunk_rise(const char *path, pt_up_axis up)
{
    opened file;
    open_with(&file, path, (pt_load_options){.up = up});
    go_to_frame(&file, 0);
    const float rise = pt_vec3_normalize(span_of(&file, PT_ROLE_HIPS, PT_ROLE_NECK)).y;
    close_file(&file);
    return (double)rise;
}

TEST(a_body_that_lies_on_the_floor_is_not_stood_up)
{
    assert_near(trunk_rise("lying.npy", PT_UP_AUTO), 0, 0.2);
    assert_near(trunk_rise("lying_z_up.npy", PT_UP_AUTO), 0, 0.2);
    assert_near(trunk_rise("lying_in_batch.npy", PT_UP_AUTO), 0, 0.2);
    assert_near(trunk_rise("lying.npy", PT_UP_Z), 1, 0.05);
    assert_near(trunk_rise("z_up_mm.npy", PT_UP_Y), 0, 0.2);
}

TEST(raw_positions_keep_their_faults_and_are_saved)
{
    opened truth;
    opened saved;
    opened raised;
    shell_ok("posetty export floating.npy -e 'key camera 1' -e 'rename Head Skull' -o floating.posetty");
    open_file(&truth, "truth.posetty");
    open_file(&saved, "floating.posetty");
    open_file(&raised, "raised.npy");
    const pt_raw_motion *raw = last_action(&saved)->raw;
    assert_non_null(raw);
    go_to_frame(&truth, 9);
    assert_vec3_near(pt_raw_motion_position(raw, 9, pt_raw_motion_find_role(raw, PT_ROLE_HAND)), 1e-5,
                     pt_vec3_add(world_of(&truth, PT_ROLE_HAND)->origin, (pt_vec3){0, 0.1F, 0}));
    assert_near((double)raw->floor, 0, 0);
    assert_near((double)last_action(&raised)->raw->floor, 0.7, 0.03);
    close_file(&truth);
    close_file(&saved);
    close_file(&raised);
}

static bool has_raw_after(const char *commands)
{
    opened file;
    shell_ok("rm -f edited.posetty; posetty export humanml3d.npy %s -o edited.posetty", commands);
    open_file(&file, "edited.posetty");
    const bool has_raw = last_action(&file)->raw != NULL;
    close_file(&file);
    return has_raw;
}

TEST(an_edit_of_the_motion_drops_the_raw_positions)
{
    assert_false(has_raw_after("-e 'clean smooth'"));
    assert_false(has_raw_after("-e 'clean feet'"));
    assert_true(has_raw_after("-e 'clean smooth' -e undo"));
}

TEST(a_mirror_image_is_shown_as_it_is)
{
    opened file;
    opened truth;
    open_file(&file, "mirrored.npy");
    open_file(&truth, "truth.posetty");
    assert_contains(pt_buffer_text(&file.warnings), "mirror image");
    go_to_frame(&file, 12);
    go_to_frame(&truth, 12);
    for (int i = 0; i < PT_SIDES * PT_COUNT_OF(LIMB_BONES); i++) {
        const pt_role twin = pt_role_mirrored(limb_bone(i));
        const pt_vec3 wanted = pt_vec3_mul(span_of(&truth, twin, twin + 1), (pt_vec3){-1, 1, 1});
        assert_near(degrees_between(span_of(&file, limb_bone(i), limb_bone(i) + 1), wanted), 0, 0.5);
    }
    close_file(&file);
    close_file(&truth);
}

TEST(axes_and_batches_are_found)
{
    static const char *const SINGLE[] = {"time_last.npy", "coordinates_first.npy", "flat.npy", "padded.npy",
                                         "frames.pkl"};
    static const char *const PAIRS[] = {"batch.npy",          "batch_time_last.npy", "batch_time_first.npy",
                                        "batch_features.npy", "named.npz",           "ragged.pkl"};
    for (int i = 0; i < PT_COUNT_OF(SINGLE); i++) {
        assert_file_moves_as_truth(SINGLE[i], (pt_load_options){0}, 1);
    }
    for (int i = 0; i < PT_COUNT_OF(PAIRS); i++) {
        assert_file_moves_as_truth(PAIRS[i], (pt_load_options){0}, 2);
    }
    assert_near(trunk_rise("one_pose.npy", PT_UP_AUTO), 1, 0.05);
}

TEST(results_give_an_action_for_each_sample_with_its_length_and_text)
{
    static const char *const NAMES[] = {"sample00_rep00", "sample01_rep00", "sample00_rep01",
                                        "sample01_rep01"};
    static const int LENGTHS[] = {40, 21, 40, 11};
    opened file;
    open_file(&file, "results.npy");
    assert_int_equal(pt_count(file.document->actions), 4);
    assert_int_equal(file.document->objects[0].action, 0);
    for (int i = 0; i < 4; i++) {
        const pt_action *action = &file.document->actions[i];
        assert_string_equal(action->name, NAMES[i]);
        assert_string_equal(action->caption, i % 2 ? "turns left; caf\xc3\xa9" : "a person walks");
        assert_near((double)pt_curves_end(action->curves), (LENGTHS[i] - 1.0) / FPS, 1e-5);
    }
    close_file(&file);
}

TEST(the_rate_is_the_users_or_else_the_files)
{
    assert_contains(shell_ok("posetty info named.npz"), "prediction: 0.65 s");
    assert_contains(shell_ok("posetty info named.npz --rate 10"), "prediction: 3.90 s");
    assert_int_equal(shell("posetty info named.npz --rate 0")->status, 2);
}

TEST(an_array_plays_on_a_character_that_is_named_first_and_exports)
{
    assert_contains(shell_ok("posetty info @mannequin humanml3d.npy"), "1  humanml3d: 1.95 s");
    assert_contains(shell_ok("posetty run -e 'retarget results.npy 1' -e 'print joints'"), "LeftHand");
    assert_contains(shell_ok("posetty export results.npy -o all.glb && posetty info all.glb"), "Actions: 4");
    assert_contains(shell_ok("posetty export humanml3d.npy -o one.bvh && grep Frames: one.bvh"),
                    "Frames: 40");
}

TEST(a_skeleton_of_the_users_own_is_mapped_to_the_humanoid)
{
    assert_file_moves_as_truth("humanml3d.npy", (pt_load_options){.arrays.skeleton = "numbered.txt"}, 1);
    assert_file_moves_as_truth("reversed.npy", (pt_load_options){.arrays.skeleton = "reversed order.json"},
                               1);
    assert_file_moves_as_truth("keypoints.pkl", (pt_load_options){0}, 1);
}

TEST(the_library_takes_the_same_options)
{
    posetty_scene *scene = NULL;
    assert_int_equal(posetty_open("reversed.npy", "rate=10 skeleton=\"reversed order.json\"", &scene, NULL),
                     POSETTY_OK);
    assert_int_equal(posetty_run(scene, "time 1", NULL), POSETTY_OK);
    assert_int_equal(posetty_run(scene, "print joints", NULL), POSETTY_OK);
    assert_string_equal(posetty_output(scene),
                        shell_ok("posetty run reversed.npy --rate 10 --skeleton 'reversed order.json' "
                                 "-e 'time 1' -e 'print joints'"));
    posetty_close(scene);
    assert_int_equal(posetty_open("coco.npy", "layout=coco", &scene, NULL), POSETTY_OK);
    posetty_close(scene);
    assert_int_not_equal(posetty_open("coco.npy", "layout=\"coco", &scene, NULL), POSETTY_OK);
}

TEST(any_other_tree_keeps_its_own_bones)
{
    opened file;
    open_with(&file, "arm.npy", (pt_load_options){.arrays.skeleton = "arm.txt"});
    assert_null(file.document->objects[0].bindings);
    const int tool = pt_armature_find(file.skeleton.armature, "tool");
    for (int frame = 0; frame < FRAMES; frame++) {
        go_to_frame(&file, frame);
        assert_vec3_near(file.skeleton.world[tool].origin, 1e-4,
                         pt_raw_motion_position(last_action(&file)->raw, frame, 0));
    }
    close_file(&file);
}

TEST(a_wrong_skeleton_file_is_refused_with_the_cause)
{
    static const char *const CASES[][2] = {
        {"a -\\nb c", "joint 1 (\"b\"): the parent \"c\" is not"},
        {"a -\\nb c\\nc b", "is its own ancestor"},
        {"a -\\nb -", "\"a\" and \"b\" both have no parent"},
        {"a -\\na a", "same name"},
        {"a - Hips\\nb a Hed", "did you mean \"Head\""},
        {"a -\\nb", "line 2"},
        {"{\"names\": [\"a\", \"b\"], \"parents\": [-1]}", "lists of one length"},
        {"a -\\nb a", "the skeleton has 2 joints"},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        shell_ok("printf '%s' >wrong.txt", CASES[i][0]);
        assert_refused("humanml3d.npy", (pt_array_options){.skeleton = "wrong.txt"}, CASES[i][1]);
    }
}

TEST(an_unknown_or_ambiguous_array_says_what_settles_it)
{
    const pt_array_options none = {0};
    assert_refused("unknown.npy", none, "(40, 19, 3)");
    assert_refused("unknown.npy", none, "(T, 263)");
    assert_refused("h36m.npy", none, "add --layout h36m, which");
    assert_refused("coco.npy", none, "add --layout coco, which");
    assert_refused("humanml3d.npy", (pt_array_options){.layout = "kit"}, "(T, 21, 3)");
    assert_refused("normalised.npy", none, "rows * Std + Mean");
    assert_refused("all_nan.npy", none, "frames 0-39");
    assert_refused("pixels.npy", none, "2D keypoints");
    assert_refused("zeros.npy", none, "no length");
}

TEST(frames_that_are_not_finite_are_reported_and_bridged)
{
    opened file;
    open_file(&file, "holes.npy");
    assert_contains(pt_buffer_text(&file.warnings), "frames 0, 7-9, 20,");
    const pt_raw_motion *raw = last_action(&file)->raw;
    assert_int_equal(pt_count(raw->gaps), 5);
    assert_vec3_near(
        pt_raw_motion_position(raw, 8, 3), 1e-6,
        pt_vec3_lerp(pt_raw_motion_position(raw, 6, 3), pt_raw_motion_position(raw, 10, 3), 0.5F));
    close_file(&file);
}

TEST(an_untrained_models_noise_opens_with_a_warning)
{
    static const char *const FILES[] = {"noise.npy", "noisy_features.npy"};
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        opened file;
        open_file(&file, FILES[i]);
        assert_contains(pt_buffer_text(&file.warnings), "do not have a person's lengths");
        close_file(&file);
    }
}

TEST(a_sample_is_measured_as_if_it_were_alone)
{
    static const char *const FILES[] = {"noise.npy",  "zeros.npy", "z_up.npy", "noise.npz",
                                        "double.npz", "mm.npz",    "z_up.npz", "rate.pkl"};
    shell_ok(
        "posetty run humanml3d.npy -e 'print motion' | cut -d, -f2- >alone.txt && grep jitter alone.txt");
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        shell_ok("posetty run beside_%s -e 'print motion all' | tail -n 1 | cut -d, -f2- | cmp - alone.txt",
                 FILES[i]);
    }
    assert_contains(shell("posetty info beside_noise.npy")->err, "limbs in beside_noise_0 do not");
    assert_contains(shell("posetty info beside_double.npz")->err, "scaling prediction to");
}

TEST(every_motion_of_a_dictionary_is_opened_or_named)
{
    const shell_result *result = shell("posetty info beside_noise.npz");
    assert_contains(result->out, "prediction: 1.95 s");
    assert_contains(result->err, "limbs in prediction do not");
    result = shell("posetty info beside_motion.npz");
    assert_contains(result->out, "0  motion: 1.95 s");
    assert_contains(result->out, "1  gt: 1.95 s");
    assert_contains(result->err, "leaving out velocities;");
}

TEST(a_guessed_unit_is_reported_saved_and_overruled)
{
    shell_ok("posetty export inches.npy -o inches.posetty");
    assert_contains(shell_ok("posetty run inches.posetty -e 'print motion'"), "\"unit_is_guessed\":true");
    assert_contains(shell_ok("posetty run z_up_mm.npy -e 'print motion'"),
                    "\"unit_m\":0.001,\"unit_is_guessed\":false");
    static const char FIELD[] = "\"acceleration_m_s2\":";
    const char *json = shell_ok("posetty run humanml3d.npy -e 'print motion'");
    const double wanted = strtod(strstr(json, FIELD) + strlen(FIELD), NULL);
    json = shell_ok("posetty run inches.posetty -e 'print motion unit=0.0254'");
    assert_near(strtod(strstr(json, FIELD) + strlen(FIELD), NULL), wanted, 1e-3 * wanted);
}

TEST(frames_of_zeros_are_gaps)
{
    const shell_result *result = shell("posetty run lost.npy -e 'print motion'");
    assert_contains(result->err, "frames 10-12,");
    assert_contains(result->out, "\"skipped_frames\":3,");
}

TEST(a_body_that_floats_keeps_its_height)
{
    opened level;
    opened floating;
    open_file(&level, "humanml3d.npy");
    open_file(&floating, "floating.npy");
    go_to_frame(&level, 9);
    go_to_frame(&floating, 9);
    assert_near(
        (double)(world_of(&floating, PT_ROLE_HIPS)->origin.y - world_of(&level, PT_ROLE_HIPS)->origin.y), 0.1,
        0.03);
    close_file(&level);
    close_file(&floating);
}

TEST(an_overlay_warns_of_rates_and_tells_repetitions_apart)
{
    static const char PAIR[] = "posetty render humanml3d.npy smpl.npy --overlay --size 96x96 -o pair.png";
    assert_contains(shell("%s", PAIR)->err, "at 20 frames a second and smpl at 30");
    assert_null(strstr(shell("%s --rate 20", PAIR)->err, "frames a second"));
    assert_contains(shell_ok("posetty show results.npy --overlay --gfx ascii --time 0"),
                    "sample00_rep01: a person walks");
}

TEST(the_counter_of_a_still_stops_at_the_last_frame)
{
    assert_contains(shell_ok("posetty show humanml3d.npy --gfx ascii --time 99 --counter on"),
                    "1.95 s   frame 39");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_moves_the_mannequin_as_the_data_moves),
        cmocka_unit_test(twist_comes_from_the_plane_of_the_bend),
        cmocka_unit_test(points_of_the_face_and_the_hand_turn_them),
        cmocka_unit_test(a_straight_limb_never_flips),
        cmocka_unit_test(features_decode_to_the_positions_that_they_were_made_from),
        cmocka_unit_test(the_unit_the_up_axis_and_the_floor_come_from_the_data),
        cmocka_unit_test(bones_that_change_length_leave_the_feet_on_the_floor),
        cmocka_unit_test(a_body_that_lies_on_the_floor_is_not_stood_up),
        cmocka_unit_test(raw_positions_keep_their_faults_and_are_saved),
        cmocka_unit_test(an_edit_of_the_motion_drops_the_raw_positions),
        cmocka_unit_test(a_mirror_image_is_shown_as_it_is),
        cmocka_unit_test(axes_and_batches_are_found),
        cmocka_unit_test(results_give_an_action_for_each_sample_with_its_length_and_text),
        cmocka_unit_test(the_rate_is_the_users_or_else_the_files),
        cmocka_unit_test(an_array_plays_on_a_character_that_is_named_first_and_exports),
        cmocka_unit_test(a_skeleton_of_the_users_own_is_mapped_to_the_humanoid),
        cmocka_unit_test(the_library_takes_the_same_options),
        cmocka_unit_test(any_other_tree_keeps_its_own_bones),
        cmocka_unit_test(a_wrong_skeleton_file_is_refused_with_the_cause),
        cmocka_unit_test(an_unknown_or_ambiguous_array_says_what_settles_it),
        cmocka_unit_test(frames_that_are_not_finite_are_reported_and_bridged),
        cmocka_unit_test(an_untrained_models_noise_opens_with_a_warning),
        cmocka_unit_test(a_sample_is_measured_as_if_it_were_alone),
        cmocka_unit_test(every_motion_of_a_dictionary_is_opened_or_named),
        cmocka_unit_test(a_guessed_unit_is_reported_saved_and_overruled),
        cmocka_unit_test(frames_of_zeros_are_gaps),
        cmocka_unit_test(a_body_that_floats_keeps_its_height),
        cmocka_unit_test(an_overlay_warns_of_rates_and_tells_repetitions_apart),
        cmocka_unit_test(the_counter_of_a_still_stops_at_the_last_frame),
    };
    return cmocka_run_group_tests(tests, write_files, leave_scratch_folder);
}
