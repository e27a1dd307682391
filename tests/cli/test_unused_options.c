/* Options that have no effect, and values that are clamped, get a warning. */
#include <string.h>

#include "base/hash.h"
#include "support/shell.h"

#define TINY " --size 16x16 --threads 1 "

TEST(an_option_with_no_effect_and_a_clamped_value_are_told)
{
    static const char *const CASES[][2] = {
        {"render" TINY "--time 1 --fps 2 -o a.gif", "--time has no effect"},
        {"export --action 0 --time 1 -o a.bvh", "--time has no effect"},
        {"render @box" TINY "--time 1 -o a.png", "nothing moves"},
        {"render" TINY "--time 9 -o a.png", "past the end at 2 s"},
        {"render" TINY "--fps 2 -o a.png", "--fps has no effect"},
        {"render" TINY "--turntable -o a.png", "--turntable has no effect"},
        {"render" TINY "--gfx sixel -o a.png", "--gfx has no effect"},
        {"render" TINY "--up z -o a.png", "--up has no effect"},
        {"export -e key --style toon -o a.glb", "--style has no effect"},
        {"run --style toon -e 'print joints'", "--style has no effect"},
        {"show --play", "--play has no effect"},
        {"show --gfx blocks --background none", "cannot be transparent"},
        {"render" TINY "-o 0.png && posetty gif 0.png --background '#ff0000' -o a.gif",
         "--background has no effect"},
        {"export -o one.glb && posetty export --each . --recover -o 'r/{name}.obj'",
         "--recover has no effect"},
        {"export --projection orthographic -o o.posetty && posetty render o.posetty" TINY
         "--lens 20 -o a.png",
         "--lens has no effect"},
        {"export -e 'key property zoom' -o z.posetty && posetty render z.posetty" TINY "--zoom 5 -o a.png",
         "--zoom has no effect"},
        {"info --skinning dqs", "--skinning has no effect"},
        {"render" TINY "--fps 60 --frames 0:3 -o a.gif", "at most 50"},
        {"render" TINY "--fps 1 --background none -o a.mp4", "cannot be transparent"},
        {"render" TINY "--camera 0,100 -o a.png", "from -90 to 90"},
        {"run -e 'camera 0 100'", "the elevation stops at 90"},
        {"run -e 'zoom 1000'", "the zoom stops at 200"},
        {"run -e 'pan -500 0'", "a pan stops at -100"},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        assert_contains(shell("posetty %s", CASES[i][0])->err, CASES[i][1]);
    }
    assert_string_equal(
        shell("posetty run" TINY "--fps 2 --turntable -e 'render a.gif'; posetty render" TINY
              "--time 2 -o a.png; "
              "posetty export --style toon -o style.posetty; posetty export --action 0 --fps 2 -o a.bvh")
            ->err,
        "");
}

/* A hash of all that a command line writes. Sets *is_warned if it says that an option has no effect. */
static uint64_t run_and_hash(const char *line, const char *option, bool *is_warned)
{
    const shell_result *ran =
        shell("rm -f o/*; posetty %s walker.posetty %s >o/stdout && cat o/* | cksum", line, option);
    assert_int_equal(ran->status, 0);
    *is_warned = strstr(ran->err, "has no effect") != NULL;
    return pt_hash_bytes(PT_HASH_START, ran->out, strlen(ran->out));
}

/* A T-pose of six boxes, which hundreds of runs draw much sooner than the mannequin. */
static void write_box_figure(const char *path)
{
    static const float BOXES[][2][3] = {
        {{-0.17F, 0.85F, -0.1F}, {0.17F, 1.5F, 0.1F}},   {{-0.09F, 1.49F, -0.1F}, {0.09F, 1.75F, 0.1F}},
        {{0.16F, 1.36F, -0.06F}, {0.85F, 1.48F, 0.06F}}, {{-0.85F, 1.36F, -0.06F}, {-0.16F, 1.48F, 0.06F}},
        {{0.03F, 0, -0.08F}, {0.17F, 0.86F, 0.08F}},     {{-0.17F, 0, -0.08F}, {-0.03F, 0.86F, 0.08F}},
    };
    pt_buffer obj = {0};
    for (int box = 0; box < PT_COUNT_OF(BOXES); box++) {
        for (int corner = 0; corner < 8; corner++) {
            pt_buffer_printf(&obj, "v %g %g %g\n", (double)BOXES[box][corner & 1][0],
                             (double)BOXES[box][corner >> 1 & 1][1], (double)BOXES[box][corner >> 2][2]);
        }
        pt_buffer_append_text(
            &obj,
            "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n");
    }
    pt_error error;
    assert_ok(pt_file_write(path, &obj, &error));
    pt_buffer_release(&obj);
}

/* Each value differs from what the document has and from every default. */
TEST(each_option_either_changes_the_output_or_gets_a_warning)
{
    static const char *const LINES[] = {
        "render" TINY "-o o/a.png",
        "render" TINY "--fps 1 -o o/a.gif",
        "render" TINY "--fps 1 --sheet 1 -o o/a.png",
        "render" TINY "--fps 1 --aim 0,1,0 --projection orthographic --style toon -o -",
        "render" TINY "--projection orthographic --distance 4 --style flat --ground off -o o/a.png",
        "show --size 8x8 --threads 1 --gfx ascii",
        "show --size 8x8 --threads 1 --gfx blocks",
        "export -o o/a.glb",
        "export -o o/a.bvh",
        "export -o o/a.obj",
        "export -o o/a.posetty",
        "info --json",
        "run",
    };
    static const char *const OPTIONS[] = {
        "--action 0",
        "--time 0.7",
        "--turntable",
        "--cell-size 5x20",
        "--size 20x12",
        "--aa 1",
        "--background '#ff0000'",
        "--fps 0.7",
        "--bones on",
        "--camera 70,30",
        "--distance 9",
        "--lens 20",
        "--zoom 2",
        "--roll 30",
        "--follow off",
        "--style clay",
        "--key-light 80,10",
        "--fill-light 80,10,3",
        "--rim-light 80,10,3",
        "--ambient 3",
        "--shadows off",
    };
    int wrong_count = 0;
    write_box_figure("figure.obj");
    shell_ok("mkdir -p o; posetty run figure.obj -e fit -e autoweight -e 'rotate LeftUpperArm z 70' -e 'key "
             "0' -e 'walk 0 3' -e 'save walker'");
    for (int line = 0; line < PT_COUNT_OF(LINES); line++) {
        bool is_warned = false;
        const uint64_t plain = run_and_hash(LINES[line], "", &is_warned);
        assert_false(is_warned);
        for (int i = 0; i < PT_COUNT_OF(OPTIONS); i++) {
            const bool is_changed = run_and_hash(LINES[line], OPTIONS[i], &is_warned) != plain;
            if (is_changed == is_warned) {
                print_error("%s %s: %s\n", LINES[line], OPTIONS[i],
                            is_changed ? "a false warning" : "no effect and no warning");
                wrong_count++;
            }
        }
    }
    assert_int_equal(wrong_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_option_with_no_effect_and_a_clamped_value_are_told),
        cmocka_unit_test(each_option_either_changes_the_output_or_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
