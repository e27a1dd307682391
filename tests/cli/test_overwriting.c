/* What happens to an existing file at an output's path. */
#include <stdlib.h>
#include <string.h>

#include "support/shell.h"
#include "support/textured_models.h"

#define TINY " --size 16x16 --threads 1 "

static void start_empty(void)
{
    shell_ok("rm -rf ./*");
}

static void check_refused(const char *line, const char *message, const char *file)
{
    shell_ok("cp '%s' .before", file);
    const shell_result *ran = shell("%s", line);
    assert_int_equal(ran->status, 1);
    assert_contains(ran->err, message);
    shell_ok("cmp .before '%s'", file);
}

TEST(an_input_is_kept_when_it_is_exported_over_and_so_is_every_backup)
{
    start_empty();
    shell_ok("posetty export --action 0 --fps 120 -o w.bvh && cp w.bvh first");
    assert_contains(shell("posetty export w.bvh --action 0 --fps 25 -o w.bvh")->err,
                    "the old one is now w.bvh~");
    shell_ok("cp w.bvh second && posetty export w.bvh --action 0 --fps 5 -o ./w.bvh");
    shell_ok("cmp first w.bvh~ && cmp second w.bvh.~2~ && ! cmp second w.bvh");

    shell_ok("posetty export -o hero.glb && cp hero.glb first && posetty run hero.glb -e 'rotate Head y 9' "
             "-e 'export hero.glb' -e 'rotate Head y 9' -e 'export hero.glb' && cmp first hero.glb~");
    assert_string_equal(shell_ok("ls -d hero*"), "hero.glb\nhero.glb~\n");
}

TEST(an_earlier_output_of_each_kind_is_replaced_without_a_word)
{
    static const char *const LINES[] = {
        "export -o a.glb",
        "export -o a.bvh",
        "export -o a.obj",
        "render" TINY "-o a.png",
        "render" TINY "--fps 2 -o a.gif",
        "render" TINY "--fps 2 -o a.mp4",
        "render" TINY "--fps 1 -o %d.png",
        "render" TINY "--sheet 1 --fps 1 -o s.png",
        "render" TINY "--action all -o '{name}.png'",
    };
    start_empty();
    for (int i = 0; i < PT_COUNT_OF(LINES); i++) {
        const shell_result *ran =
            shell("posetty --action 0 %s -e key && posetty --action 0 %s -e 'rotate Head y 40' -e key",
                  LINES[i], LINES[i]);
        assert_int_equal(ran->status, 0);
        assert_string_equal(ran->err, "");
    }
    shell_ok(
        "posetty run -e 'humanoid save map' -e 'humanoid clear' -e 'humanoid save map' -e 'humanoid find' "
        "-e 'humanoid save map' -e 'compare targets=1 plot=p.png' -e 'compare targets=2 plot=p.png'");
    assert_string_equal(shell_ok("find . -name '*~'"), "");
}

/* The edit of one byte keeps the file's size and all that names posetty. */
TEST(an_output_that_was_edited_is_kept_and_a_copy_of_an_output_is_replaced)
{
    static const char *const CASES[][2] = {
        {"a.glb", "export -o a.glb"},
        {"a.bvh", "export -o a.bvh"},
        {"a.obj", "export -o a.obj"},
        {"a.png", "render" TINY "-o a.png"},
        {"a.gif", "render" TINY "--fps 2 -o a.gif"},
        {"a.mp4", "render" TINY "--fps 2 -o a.mp4"},
        {"1.png", "render" TINY "--fps 1 -o %d.png"},
        {"s.json", "render" TINY "--sheet 1 --fps 2 -o s.png"},
        {"map", "run -e 'humanoid save map'"},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        start_empty();
        setenv("F", CASES[i][0], 1);
        shell_ok("posetty --action 0 %s && cp $F copy && rm $F && cp copy $F", CASES[i][1]);
        shell_ok("posetty --action 0 -e 'rotate Head y 40' -e key -e 'rename Head Skull' %s && test ! -e $F~",
                 CASES[i][1]);
        shell_ok("printf @ | dd of=$F bs=1 seek=$(($(wc -c <$F) / 2)) conv=notrunc && cp $F edited");
        shell_ok("posetty --action 0 %s && cmp edited $F~ && cmp copy $F", CASES[i][1]);
    }
    shell_ok("posetty export -o a.obj && echo 'v 0 0 0' >>a.obj && cp a.obj edited && posetty export -o "
             "a.obj && cmp edited a.obj~");
    shell_ok("posetty render" TINY "--fps 2 -o f/%%d.png && echo >>f/3.png && posetty render" TINY
             "--fps 1 -o f/%%d.png");
    assert_string_equal(shell_ok("ls f | xargs"), "0.png 1.png 3.png\n");
}

TEST(a_file_from_elsewhere_is_kept_once)
{
    static const char *const ENDINGS[] = {"png", "gif", "mp4", "glb", "bvh", "obj", "posetty"};
    start_empty();
    for (int i = 0; i < PT_COUNT_OF(ENDINGS); i++) {
        shell_ok(
            "F=a.%s; echo mine >$F; for n in 1 2; do posetty %s --action 0 -o $F; done; grep -qx mine $F~",
            ENDINGS[i], i < 3 ? "render" TINY : "export");
    }
    assert_string_equal(shell_ok("rm a.mtl && ls | wc -l"), "14\n");
    shell_ok("ln -s b.png b.png~; echo mine >b.png; posetty render" TINY "-o b.png; grep -qx mine b.png.~2~");
}

TEST(no_output_replaces_a_texture_even_of_a_model_whose_turn_comes_later)
{
    start_empty();
    shell_ok("mkdir m; posetty export @box -o m/a.glb");
    write_texture("m/crate.png", "#ff0000");
    write_texture("m/a.png", "#00ff00");
    write_texture("m/1.png", "#0000ff");
    write_textured_gltf("m/crate", "crate.png");
    write_textured_obj("m/z", "a.png");
    write_textured_obj("m/y", "1.png");
    check_refused("posetty render --each m" TINY "-o 'm/{name}.png'", "m/crate.png: it is one of the inputs",
                  "m/crate.png");
    check_refused("posetty render --each m" TINY "-o 'm/{name}.png'", "2 of 4 failed", "m/a.png");
    check_refused("posetty render --each m" TINY "-e 'render m/1.png' -o 'out/{name}.png'", "4 of 4 failed",
                  "m/1.png");
    check_refused("echo 'render m/1.png' | posetty export --each m -s - -o 'out/{name}.obj'", "4 of 4 failed",
                  "m/1.png");
    check_refused("posetty run m/crate.gltf -e 'render m/../m/crate.png'", "one of the inputs",
                  "m/crate.png");
    check_refused("ln -s m/a.png link.png; posetty render m/z.obj -o link.png", "one of the inputs",
                  "m/a.png");
    check_refused("posetty render m/y.obj" TINY "-o m/%d.png", "one of the inputs", "m/1.png");
    shell_ok("test ! -e m/0.png");
    shell_ok("echo key >s.obj");
    check_refused("posetty export -s s.obj -o s.obj", "one of the inputs", "s.obj");
}

TEST(a_sheet_and_a_map_replace_only_their_own_kind)
{
    start_empty();
    shell_ok("echo '{\"hp\":10}' >hero.json; echo notes >notes.txt; posetty run -e 'humanoid save map.json'");
    check_refused("posetty render --sheet 1" TINY "-o hero.png", "is not a sprite sheet's JSON", "hero.json");
    check_refused("posetty render --sheet 1" TINY "-o map.png", "is not a sprite sheet's JSON", "map.json");
    check_refused("posetty run -e 'humanoid save notes.txt'", "is not a humanoid map", "notes.txt");
    check_refused("posetty run -e 'humanoid save hero.json'", "is not a humanoid map", "hero.json");
    shell_ok("test ! -e hero.png");
    shell_ok(
        "posetty run -e 'print humanoid' >typed.json; cp typed.json first; "
        "posetty run -e 'humanoid load typed.json' -e 'humanoid save typed.json' && cmp first typed.json~");
}

TEST(a_document_is_saved_over_itself_with_no_backup_and_over_another_with_one)
{
    start_empty();
    shell_ok(
        "posetty export -o a.posetty; posetty run a.posetty -e key -e save -e 'key 1' -e 'save a.posetty'");
    assert_string_equal(shell_ok("ls"), "a.posetty\n");
    shell_ok("cp a.posetty first; posetty run a.posetty -e 'open @box' -e 'save a' && cmp first a.posetty~");
    shell_ok("posetty run a.posetty -e 'object add ball' -e 'export a.posetty' -e 'object add rod' -e save");
}

TEST(a_replaced_file_keeps_its_mode_and_owner_and_a_link_stays)
{
    start_empty();
    shell_ok("mkdir real; ln -s real/a.png link.png; posetty render" TINY
             "-o link.png; test -L link.png -a -s real/a.png");
    shell_ok("chmod 604 real/a.png; chown 12:34 real/a.png || true; stat -c '%%a %%u %%g' real/a.png "
             ">before; cp link.png first");
    shell_ok("posetty render" TINY "--style clay -o link.png; test -L link.png && ! cmp first real/a.png && "
             "stat -c '%%a %%u %%g' real/a.png | cmp - before");
    assert_contains(shell("ln -s loop.png loop.png; posetty render" TINY "-o loop.png")->err,
                    "symbolic links");
}

TEST(a_signal_leaves_the_old_file_and_no_other)
{
    static const char *const SIGNALS[] = {"TERM", "HUP"};
    static const char *const NAMES[] = {"a.gif", "a.mp4"};
    for (int i = 0; i < PT_COUNT_OF(SIGNALS); i++) {
        start_empty();
        const shell_result *ran = shell(
            "mkdir out; echo old >out/%s; \"$POSETTY\" render --size 99x99 --frames 0:999999 -o out/%s & "
            "until ls -l /proc/$!/fd | grep -q \"$PWD/out/\"; do kill -0 $! || exit; sleep 0.02; done; kill "
            "-%s $!; wait $!",
            NAMES[i], NAMES[i], SIGNALS[i]);
        assert_true(ran->status > 128);
        assert_string_equal(shell_ok("ls -A out | wc -l; cat out/*"), "1\nold\n");
    }
}

/* The seeded runs. Each line reads the files that it lists, and has a place for where it writes. */
typedef struct job {
    const char *line;
    const char *inputs;
    const char *targets[4];
} job;

static const job JOBS[] = {
    {"export w.bvh --action 0 --fps $N -o \"$T\"", "w.bvh", {"w.bvh", "to-clip.bvh"}},
    {"export h.glb w.bvh -e \"rotate Head y $N\" -e key -o \"$T\"",
     "h.glb w.bvh",
     {"h.glb", "w.bvh", "to-clip.bvh"}},
    {"run h.glb -e 'retarget w.bvh' -e \"export $T\" -e \"key $N\" -e \"export $T\"",
     "h.glb w.bvh",
     {"h.glb", "w.bvh"}},
    {"run -e 'object add m/o.obj' -e 'import m/c.gltf' -e \"export $T\"",
     "m/o.obj m/o.mtl m/c.png m/0.png",
     {"m/o.obj"}},
    {"render m/c.gltf m/o.obj --size ${N}x9 -o \"$T\"",
     "m/c.png m/c.bin m/0.png",
     {"m/c.png", "m/0.png", "to-texture.png"}},
    {"render m/o.obj --size ${N}x9 --fps 1 -o \"$T\"", "m/0.png", {"m/%d.png"}},
    {"render m/c.gltf --size ${N}x9 --sheet 1 -o \"$T\"", "m/c.png", {"m/c.png"}},
    {"render --each m --size ${N}x9 -o \"$T\"", "m/c.png m/0.png m/o.obj m/c.gltf", {"m/{name}.png"}},
    {"export --each m -o \"$T\"", "m/o.obj m/c.gltf", {"m/{name}.obj"}},
    {"export d.posetty -e \"key $N\" -o \"$T\"", "d.posetty", {"d.posetty"}},
    {"run h.glb -e 'import d.posetty' -e \"key $N\" -e \"save $T\"", "d.posetty", {"d.posetty"}},
    {"run m/c.gltf m/o.obj -e \"humanoid save $T\"",
     "m/c.gltf m/c.bin m/o.mtl",
     {"m/c.gltf", "m/c.bin", "m/o.mtl"}},
    {"run h.glb m/c.gltf -e \"compare targets=$N plot=$T\"", "m/c.png", {"m/c.png", "to-texture.png"}},
    {"run h.glb -e 'humanoid load map.json' -e 'humanoid clear Jaw Neck' -e \"humanoid save $T\"",
     "map.json",
     {"map.json"}},
};

PROPERTY_TEST(seeded_commands_aimed_at_their_own_inputs_lose_no_input)
{
    static const char *const SPELLINGS[] = {"", "./", "m/../", "$PWD/", "here/", "~/"};
    start_empty();
    shell_ok("mkdir m; posetty run -e 'action 0' -e 'export h.glb' -e 'export w.bvh' -e 'save d' -e "
             "'humanoid save map.json'; "
             "ln -s . here; ln -s w.bvh to-clip.bvh; ln -s m/c.png to-texture.png; : >.read");
    write_texture("m/c.png", "#ff0000");
    write_texture("m/0.png", "#00ff00");
    write_textured_gltf("m/c", "c.png");
    rng rng = {15};
    for (int run = 0; run < 6 * PT_COUNT_OF(JOBS); run++) {
        const job *chosen = &JOBS[run < PT_COUNT_OF(JOBS) ? run : rng_below(&rng, PT_COUNT_OF(JOBS))];
        write_textured_obj("m/o", "0.png"); /* an export over it has no texture */
        const char *target = NULL;
        while (!target) {
            target = chosen->targets[rng_below(&rng, PT_COUNT_OF(chosen->targets))];
        }
        const char *spelling = SPELLINGS[rng_below(&rng, PT_COUNT_OF(SPELLINGS))];
        const shell_result *ran =
            shell("md5sum %s | cut -c-32 >>.read; N=%d T=\"%s%s\"; posetty %s", chosen->inputs,
                  2 + rng_below(&rng, 30), spelling, target, chosen->line);
        if (ran->status != 0 && !strstr(ran->err, "one of the inputs") &&
            !strstr(ran->err, "the file there is not")) {
            fail_msg("%s: %s", chosen->line, ran->err);
        }
        if (*shell_ok("find . -type f -exec md5sum {} + | cut -c-32 | sort -u >.there; sort -u .read | comm "
                      "-23 - .there")) {
            fail_msg("run %d lost an input: %s with %s%s", run, chosen->line, spelling, target);
        }
    }
}

TEST(a_full_disk_or_a_closed_pipe_leaves_no_half_file)
{
    shell_ok("mkdir tight");
    static const char *const NAMES[] = {"a.gif", "a.png", "%d.png", "a.mp4"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        assert_int_equal(
            shell("ulimit -f 2; posetty render --size 128x128 --fps 4 -o tight/%s", NAMES[i])->status, 1);
        assert_string_equal(shell_ok("ls -A tight"), "");
    }
    assert_contains(shell("posetty render --size 200x200 -o - | true")->err, "Broken pipe");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_is_kept_when_it_is_exported_over_and_so_is_every_backup),
        cmocka_unit_test(an_earlier_output_of_each_kind_is_replaced_without_a_word),
        cmocka_unit_test(an_output_that_was_edited_is_kept_and_a_copy_of_an_output_is_replaced),
        cmocka_unit_test(a_file_from_elsewhere_is_kept_once),
        cmocka_unit_test(no_output_replaces_a_texture_even_of_a_model_whose_turn_comes_later),
        cmocka_unit_test(a_sheet_and_a_map_replace_only_their_own_kind),
        cmocka_unit_test(a_document_is_saved_over_itself_with_no_backup_and_over_another_with_one),
        cmocka_unit_test(a_replaced_file_keeps_its_mode_and_owner_and_a_link_stays),
        cmocka_unit_test(a_signal_leaves_the_old_file_and_no_other),
        cmocka_unit_test(seeded_commands_aimed_at_their_own_inputs_lose_no_input),
        cmocka_unit_test(a_full_disk_or_a_closed_pipe_leaves_no_half_file),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
