/* The C API, held to the program's own output. */
#include <cjson/cJSON.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "posetty.h"
#include "support/shell.h"

enum { WIDTH = 48, HEIGHT = 40, STRIDE = 4 * WIDTH + 12, MOST_JOINTS = 128 };

#define POSE "ik LeftHand 0.3 1.5 0.25"

static posetty_scene *open_posed(const char *options)
{
    posetty_scene *scene = NULL;
    assert_int_equal(posetty_open("@mannequin", options, &scene, NULL), POSETTY_OK);
    assert_int_equal(posetty_run(scene, POSE, NULL), POSETTY_OK);
    return scene;
}

static void assert_numbers(const cJSON *wanted, const float *got)
{
    for (const cJSON *number = wanted->child; number; number = number->next) {
        assert_true((float)number->valuedouble == *got++);
    }
}

TEST(joints_are_those_that_the_program_prints)
{
    posetty_scene *scene = open_posed("threads=1");
    const char *printed = shell_ok("posetty run -e '" POSE "' -e 'print joints'");
    assert_int_equal(posetty_run(scene, "print joints", NULL), POSETTY_OK);
    assert_string_equal(posetty_output(scene), printed);

    posetty_joint joints[MOST_JOINTS];
    assert_int_equal(posetty_read_joints(scene, joints, MOST_JOINTS, NULL), POSETTY_OK);
    cJSON *json = cJSON_Parse(printed);
    int count = 0;
    for (const cJSON *joint = json->child->child; joint; joint = joint->next, count++) {
        const posetty_joint *own = &joints[count];
        const char *parent = cJSON_GetObjectItem(joint, "parent")->valuestring;
        assert_string_equal(own->name, cJSON_GetObjectItem(joint, "name")->valuestring);
        assert_string_equal(own->parent < 0 ? "" : joints[own->parent].name, parent ? parent : "");
        assert_numbers(cJSON_GetObjectItem(joint, "position"), own->position);
        assert_numbers(cJSON_GetObjectItem(joint, "rotation"), own->rotation);
    }
    assert_int_equal(posetty_joint_count(scene), count);
    int hand = -1;
    assert_int_equal(posetty_find_joint(scene, "@LeftHand", &hand, NULL), POSETTY_OK);
    assert_float_equal(joints[hand].position[1], 1.5, 1e-3);
    assert_float_equal(joints[hand].scale[2], 1, 1e-4);

    posetty_joint few[3] = {[2].parent = 77};
    assert_int_equal(posetty_read_joints(scene, few, 2, NULL), POSETTY_OK);
    assert_string_equal(few[1].name, joints[1].name);
    assert_int_equal(few[2].parent, 77);
    cJSON_Delete(json);
    posetty_close(scene);
}

static void *draw_alone(void *pixels)
{
    posetty_scene *scene = NULL;
    const bool good = posetty_open("@mannequin", NULL, &scene, NULL) == POSETTY_OK &&
                      posetty_run(scene, POSE "\nset style toon", NULL) == POSETTY_OK &&
                      posetty_render(scene, WIDTH, HEIGHT, pixels, STRIDE, NULL) == POSETTY_OK;
    posetty_close(scene);
    return good ? pixels : NULL;
}

TEST(scenes_on_two_threads_draw_the_programs_picture_and_keep_within_their_rows)
{
    static uint8_t pixels[2][HEIGHT][STRIDE];
    memset(pixels, 0x5a, sizeof pixels);
    pthread_t other;
    void *result = NULL;
    assert_int_equal(pthread_create(&other, NULL, draw_alone, pixels[1]), 0);
    assert_non_null(draw_alone(pixels[0]));
    pthread_join(other, &result);
    assert_non_null(result);
    shell_ok("posetty render -e '" POSE "' --style toon --size %dx%d -o a.png", WIDTH, HEIGHT);
    pt_picture wanted = read_png("a.png");
    for (int row = 0; row < 2 * HEIGHT; row++) {
        const uint8_t *got = pixels[row / HEIGHT][row % HEIGHT];
        assert_memory_equal(got, wanted.pixels + row % HEIGHT * WIDTH, 4 * WIDTH);
        assert_int_equal(got[4 * WIDTH], 0x5a);
    }
    pt_picture_release(&wanted);
}

TEST(what_is_saved_opens_in_the_program)
{
    posetty_scene *scene = open_posed(NULL);
    assert_int_equal(posetty_save(scene, "a.posetty", NULL), POSETTY_OK);
    assert_int_equal(posetty_save(scene, "a.glb", NULL), POSETTY_OK);
    assert_int_equal(posetty_run(scene, "save", NULL), POSETTY_OK);
    assert_int_equal(posetty_run(scene, "quit", NULL), POSETTY_OK);
    assert_int_equal(posetty_run(scene, "select Head\nprint joints", NULL), POSETTY_OK);
    assert_string_equal(posetty_output(scene), shell_ok("posetty run a.posetty -e 'print joints'"));
    assert_contains(shell_ok("posetty info a.glb"), "LeftHand");
    posetty_close(scene);
}

TEST(failures_are_values_and_leave_the_scene_usable)
{
    posetty_error error;
    posetty_scene *scene = open_posed("threads=1");
    posetty_scene *other = scene;
    assert_int_equal(posetty_open("missing.glb", NULL, &other, &error), POSETTY_IO);
    assert_contains(error.message, "missing.glb");
    assert_null(other);
    assert_int_equal(posetty_run(scene, "select Head\nselect LeftHnad", &error), POSETTY_BAD_INPUT);
    assert_contains(error.message, ":2:");
    assert_contains(error.message, "LeftHand");
    assert_int_equal(posetty_save(scene, "a.txt", &error), POSETTY_BAD_INPUT);
    assert_int_equal(posetty_save(scene, "nowhere/a.glb", &error), POSETTY_IO);

    uint8_t pixel[4];
    int index = 0;
    const posetty_status refusals[] = {
        posetty_open(NULL, NULL, &other, NULL),
        posetty_open("@mannequin", "threads=0", &other, NULL),
        posetty_open("@mannequin", NULL, NULL, NULL),
        posetty_open("@mannequin", "up", &other, NULL),
        posetty_open("@mannequin", "down=on", &other, NULL),
        posetty_run(scene, "render -", NULL),
        posetty_run(scene, "humanoid save -", NULL),
        posetty_run(NULL, "undo", NULL),
        posetty_run(scene, NULL, NULL),
        posetty_read_joints(scene, NULL, 1, NULL),
        posetty_find_joint(scene, "Tail", &index, NULL),
        posetty_render(scene, 0, 1, pixel, 4, NULL),
        posetty_render(scene, 1, 99999, pixel, 4, NULL),
        posetty_render(scene, 1, 1, pixel, 3, NULL),
        posetty_render(scene, 1, 1, NULL, 4, NULL),
    };
    for (int i = 0; i < PT_COUNT_OF(refusals); i++) {
        assert_int_equal(refusals[i], POSETTY_BAD_INPUT);
    }
    assert_int_equal(posetty_run(scene, "undo", NULL), POSETTY_OK);
    assert_int_equal(posetty_render(scene, 1, 1, pixel, 4, NULL), POSETTY_OK);
    posetty_close(scene);
    posetty_close(NULL);
}

TEST(the_up_axis_is_an_option)
{
    shell_ok("posetty export -o up.glb");
    posetty_scene *scene = NULL;
    assert_int_equal(posetty_open("up.glb", " up=z  outside-buffers=on", &scene, NULL), POSETTY_OK);
    assert_int_equal(posetty_run(scene, "print joints", NULL), POSETTY_OK);
    assert_string_equal(posetty_output(scene), shell_ok("posetty run up.glb --up z -e 'print joints'"));
    assert_string_not_equal(posetty_output(scene), shell_ok("posetty run -e 'print joints'"));
    posetty_close(scene);
}

TEST(an_ffmpeg_that_is_missing_or_dies_is_an_error_and_no_signal)
{
    shell_ok("mkdir bin && printf '#!/bin/sh\\nexit 1\\n' >bin/ffmpeg && chmod +x bin/ffmpeg");
    signal(SIGPIPE, SIG_DFL);
    posetty_scene *scene = open_posed("threads=1");
    char path[4096];
    snprintf(path, sizeof path, "%s", getenv("PATH"));
    setenv("PATH", "nowhere", 1);
    const posetty_status missing = posetty_run(scene, "set size 160x120\nrender a.mp4", NULL);
    setenv("PATH", "bin", 1);
    const posetty_status dead = posetty_run(scene, "render a.mp4", NULL);
    setenv("PATH", path, 1);
    assert_int_equal(missing, POSETTY_UNSUPPORTED);
    assert_int_equal(dead, POSETTY_IO);
    posetty_close(scene);
}

TEST(warnings_last_until_the_next_call)
{
    shell_ok("printf 'mtllib gone.mtl\\nv 0 0 0\\nv 1 0 0\\nv 0 1 0\\nf 1 2 3\\n' >a.obj");
    posetty_scene *scene = NULL;
    assert_int_equal(posetty_open("a.obj", NULL, &scene, NULL), POSETTY_OK);
    assert_contains(posetty_warnings(scene), "gone.mtl");
    assert_int_equal(posetty_run(scene, "camera 0 0", NULL), POSETTY_OK);
    assert_string_equal(posetty_warnings(scene), "");
    posetty_close(scene);
}

TEST(numbers_have_a_point_in_a_program_whose_locale_has_a_comma)
{
    shell("printf 'LC_NUMERIC\\ndecimal_point \",\"\\nthousands_sep \"\"\\ngrouping -1\\nEND LC_NUMERIC\\n' "
          ">source && localedef -c -i source ./comma");
    setenv("LOCPATH", ".", 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    unsetenv("LOCPATH");
    posetty_scene *scene = open_posed("threads=2");
    assert_int_equal(posetty_run(scene, "print joints", NULL), POSETTY_OK);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(posetty_output(scene), shell_ok("posetty run -e '" POSE "' -e 'print joints'"));
    posetty_close(scene);
}

TEST(saving_keeps_what_the_scene_has_read_or_has_not_seen)
{
    shell_ok("posetty export -o own.glb; cp own.glb first; posetty export -o both.posetty");
    posetty_scene *scenes[2] = {NULL, NULL};
    for (int i = 0; i < 2; i++) {
        assert_int_equal(posetty_open("both.posetty", NULL, &scenes[i], NULL), POSETTY_OK);
        assert_int_equal(posetty_run(scenes[i], "import own.glb", NULL), POSETTY_OK);
    }
    assert_int_equal(posetty_save(scenes[0], "own.glb", NULL), POSETTY_OK);
    assert_contains(posetty_warnings(scenes[0]), "own.glb~");
    assert_int_equal(posetty_save(scenes[0], "both.posetty", NULL), POSETTY_OK);
    assert_int_equal(posetty_save(scenes[1], "both.posetty", NULL), POSETTY_BAD_INPUT);
    shell_ok("cmp first own.glb~");
    posetty_close(scenes[0]);
    posetty_close(scenes[1]);
}

TEST(an_animation_from_memory_keeps_within_its_rows_and_frames_and_outlives_its_scene)
{
    shell_ok("posetty export -o bytes.glb; posetty render bytes.glb --size 48x40 --frames 3:3 -o third.png");
    pt_buffer bytes = read_file("bytes.glb");
    posetty_scene *scene = NULL;
    assert_int_equal(posetty_open_memory("hero", NULL, 9, NULL, &scene, NULL), POSETTY_BAD_INPUT);
    assert_int_equal(posetty_open_memory("@box", bytes.bytes, bytes.size, NULL, &scene, NULL),
                     POSETTY_BAD_INPUT);
    assert_int_equal(posetty_open_memory("hero", bytes.bytes, bytes.size, NULL, &scene, NULL), POSETTY_OK);
    pt_buffer_release(&bytes);

    posetty_animation *animation = NULL;
    assert_int_equal(posetty_plan_animation(scene, 0, HEIGHT, &animation, NULL), POSETTY_BAD_INPUT);
    assert_null(animation);
    assert_int_equal(posetty_plan_animation(scene, WIDTH, HEIGHT, &animation, NULL), POSETTY_OK);
    uint8_t pixels[HEIGHT][STRIDE] = {0};
    const int count = posetty_animation_frame_count(animation);
    assert_int_equal(posetty_render_frame(scene, animation, count, *pixels, STRIDE, NULL), POSETTY_BAD_INPUT);
    assert_int_equal(posetty_render_frame(scene, animation, 3, *pixels, WIDTH, NULL), POSETTY_BAD_INPUT);
    assert_int_equal(posetty_render_frame(scene, animation, 3, *pixels, STRIDE, NULL), POSETTY_OK);
    posetty_close(scene);
    posetty_free_animation(animation);

    pt_picture wanted = read_png("third.png");
    for (int y = 0; y < HEIGHT; y++) {
        assert_memory_equal(pixels[y], wanted.pixels + y * WIDTH, WIDTH * sizeof *wanted.pixels);
        assert_int_equal(pixels[y][STRIDE - 1], 0);
    }
    pt_picture_release(&wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joints_are_those_that_the_program_prints),
        cmocka_unit_test(scenes_on_two_threads_draw_the_programs_picture_and_keep_within_their_rows),
        cmocka_unit_test(what_is_saved_opens_in_the_program),
        cmocka_unit_test(failures_are_values_and_leave_the_scene_usable),
        cmocka_unit_test(the_up_axis_is_an_option),
        cmocka_unit_test(an_ffmpeg_that_is_missing_or_dies_is_an_error_and_no_signal),
        cmocka_unit_test(warnings_last_until_the_next_call),
        cmocka_unit_test(numbers_have_a_point_in_a_program_whose_locale_has_a_comma),
        cmocka_unit_test(saving_keeps_what_the_scene_has_read_or_has_not_seen),
        cmocka_unit_test(an_animation_from_memory_keeps_within_its_rows_and_frames_and_outlives_its_scene),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
