/* The frames of clips that are keyed from frame 1. */
#include "support/test.h"

#include "render/shot.h"
#include "support/gltf_file.h"

enum { FPS = 24, MOST_KEYS = 32 };

/* A triangle that is at `degrees` times (frame - 1) about Z, keyed at these frames. Before frame 1 it holds.
 */
static gltf_file turning(int first, int last, double degrees)
{
    float times[MOST_KEYS];
    pt_quat rotations[MOST_KEYS];
    const int count = last - first + 1;
    for (int key = 0; key < count; key++) {
        times[key] = (float)(first + key) / FPS;
        rotations[key] =
            pt_quat_from_axis_angle(pt_vec3_axis(2), degrees * pt_max(first + key - 1, 0) * PT_PI / 180);
    }
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add(&file, GLTF_FLOAT, 1, false, times, count * sizeof *times);
    gltf_add(&file, GLTF_FLOAT, 4, false, rotations, count * sizeof *rotations);
    gltf_load(&file, GLTF_MESH "," GLTF_NODE ",'animations':[{'samplers':[{'input':1,'output':2}],"
                               "'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}}]}]");
    return file;
}

/* Releases the file. Frame 0 must show `first_degrees`, and each from frame 1 on its own time. */
static void check_frames(gltf_file file, int fps, int length, double first_degrees)
{
    pt_error error;
    pt_render_settings settings = pt_render_settings_default();
    settings.width = settings.height = 16;
    settings.fps = fps;
    pt_shot shot;
    pt_renderer renderer = {0};
    assert_ok(pt_shot_plan_animation(&shot, file.document, &settings, NULL, &error));
    assert_int_equal(shot.length, length);
    for (int frame = 0; frame < length; frame += frame == 0 ? pt_divide_up(fps, FPS) : 1) {
        const double angle = first_degrees * PT_PI / 180;
        gltf_pose(&file, 0, (float)frame / (float)fps);
        const pt_vec3 wanted = frame == 0 ? (pt_vec3){cos(angle), sin(angle), 0} : gltf_position(&file, 0, 0);
        assert_ok(pt_shot_draw(&shot, frame, &renderer, &error));
        assert_vec3_near(renderer.posed.skeletons->world->x, 1e-4, wanted);
    }
    pt_renderer_release(&renderer);
    pt_shot_release(&shot);
    gltf_release(&file);
}

TEST(a_cycle_whose_last_key_repeats_its_first_shows_each_pose_once)
{
    check_frames(turning(1, 25, 15), FPS, 24, -15);
    check_frames(turning(1, 25, 15), 50, 50, -15);
}

TEST(so_does_one_whose_last_key_leads_into_its_first)
{
    check_frames(turning(1, 24, 15), FPS, 24, -15);
}

TEST(and_one_that_was_baked_from_time_0)
{
    check_frames(turning(0, 25, 15), FPS, 24, -15);
}

TEST(a_clip_that_does_not_loop_starts_with_its_first_pose)
{
    check_frames(turning(1, 24, 5), FPS, 25, 0);
}

TEST(a_longer_wait_is_part_of_the_cycle)
{
    check_frames(turning(13, 25, 30), FPS, 25, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cycle_whose_last_key_repeats_its_first_shows_each_pose_once),
        cmocka_unit_test(so_does_one_whose_last_key_leads_into_its_first),
        cmocka_unit_test(and_one_that_was_baked_from_time_0),
        cmocka_unit_test(a_clip_that_does_not_loop_starts_with_its_first_pose),
        cmocka_unit_test(a_longer_wait_is_part_of_the_cycle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
