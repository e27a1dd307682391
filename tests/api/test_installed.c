/* The copy that make has installed into the folder `stage` beside the program. */
#include "support/shell.h"

#define IN_STAGE "P=${POSETTY%%/*}/stage; export PKG_CONFIG_PATH=$P/lib/pkgconfig; "
#define COMPILE IN_STAGE "$CC -std=c99 -Wall -Wextra -pedantic -Werror $P/share/doc/posetty/assets/example.c "

TEST(the_example_builds_against_either_library_and_gives_the_same_picture)
{
    assert_contains(shell_ok(COMPILE "$(pkg-config --cflags --libs posetty) -o shared && "
                                     "LD_LIBRARY_PATH=$P/lib ./shared && mv hand.pam shared.pam"),
                    "The head is at");
    shell_ok(COMPILE
             "$(pkg-config --cflags --static --libs posetty | sed s/-lposetty/-l:libposetty.a/) -o own && "
             "./own && cmp hand.pam shared.pam");
    shell_ok(IN_STAGE "$P/bin/posetty render hand.posetty --size 320x400 -o a.png && compare -metric AE "
                      "a.png hand.pam null:");
}

TEST(the_manuals_program_builds_and_draws)
{
    shell_ok(IN_STAGE "sed -n '/^```c$/,/^```$/{/```/!p}' $P/share/doc/posetty/docs/scripting.md >page.c && "
                      "$CC -Wall -Werror page.c $(pkg-config --cflags --libs posetty) -o page && "
                      "LD_LIBRARY_PATH=$P/lib ./page >pixels");
    assert_string_equal(shell_ok("wc -c <pixels"), "76800\n");
}

TEST(the_libraries_export_the_header_and_nothing_else_and_know_no_ncurses)
{
    shell_ok(IN_STAGE
             "grep -o 'posetty_[a-z_]*(' $P/include/posetty.h | tr -d '(' | sort -u >declared && test -s "
             "declared && "
             "nm -D --defined-only $P/lib/libposetty.so | awk '{print $3}' | sort | diff declared - && "
             "nm -g --defined-only $P/lib/libposetty.a | awk 'NF == 3 {print $3}' | sort | diff declared -");
    assert_int_equal(shell(IN_STAGE "readelf -d $P/lib/libposetty.so | grep -E 'curses|tinfo'")->status, 1);
}

TEST(the_man_page_is_valid_and_has_every_option)
{
    const shell_result *ran =
        shell(IN_STAGE "groff -man -ww -Tascii -P-cbou $P/share/man/man1/posetty.1 >page");
    assert_int_equal(ran->status, 0);
    assert_string_equal(ran->err, "");
    shell_ok("for word in $(posetty --help | grep -oE -- '--[a-z-]+') 'ik JOINT X Y Z'; do grep -q -e "
             "\"$word\" page || exit; done");
}

static const char *complete_in_bash(const char *words)
{
    return shell_ok(IN_STAGE
                    "bash -c '. $0/share/bash-completion/completions/posetty; COMP_WORDS=(posetty %s); "
                    "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _posetty; echo ${COMPREPLY[@]}' $P",
                    words);
}

TEST(bash_completes_subcommands_options_choices_and_commands)
{
    assert_string_equal(complete_in_bash("ren"), "render\n");
    assert_string_equal(complete_in_bash("render --sk"), "--skip-existing --skinning --skeleton\n");
    assert_string_equal(complete_in_bash("render --style t"), "toon\n");
    assert_string_equal(complete_in_bash("render --gfx = b"), "braille blocks\n");
    assert_string_equal(complete_in_bash("run -e tp"), "tpose\n");
}

TEST(fish_completes)
{
    const char *offered =
        shell_ok(IN_STAGE "fish -N -c \"source $P/share/fish/vendor_completions.d/posetty.fish; "
                          "complete -C 'posetty doc'; complete -C 'posetty render --style to'\"");
    assert_contains(offered, "doctor\tReport");
    assert_contains(offered, "\ntoon");
}

TEST(zsh_completes)
{
    shell_ok(IN_STAGE "echo \"fpath+=($P/share/zsh/site-functions); autoload -U compinit; compinit -u -D; "
                      "PS1=ready:\" >.zshrc");
    shell_ok("t='tmux -f /dev/null -S socket'; trap '$t kill-server' EXIT; $t new -d zsh; "
             "see() { for i in $(seq 200); do $t capture-pane -p | grep -q -e \"$1\" && return; sleep 0.1; "
             "done; exit 1; }; "
             "see ready:; $t send 'posetty rend' Tab --styl Tab to Tab -e ' tp' Tab; see 'render "
             "--style=toon -e tpose'");
}

TEST(the_version_names_the_instruction_set_and_the_optional_formats)
{
    const char *version = shell_ok("POSETTY_ISA=baseline posetty --version");
    assert_contains(version, " (baseline)\n");
    assert_contains(version, "Collada: ");
    assert_contains(version, "\nDraco compression: ");
    assert_contains(version, "\nmeshopt compression: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_builds_against_either_library_and_gives_the_same_picture),
        cmocka_unit_test(the_manuals_program_builds_and_draws),
        cmocka_unit_test(the_libraries_export_the_header_and_nothing_else_and_know_no_ncurses),
        cmocka_unit_test(the_man_page_is_valid_and_has_every_option),
        cmocka_unit_test(bash_completes_subcommands_options_choices_and_commands),
        cmocka_unit_test(fish_completes),
        cmocka_unit_test(zsh_completes),
        cmocka_unit_test(the_version_names_the_instruction_set_and_the_optional_formats),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
