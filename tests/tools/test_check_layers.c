/* tools/check-layers.sh passes a sound source tree, and each of its checks can fail. */
#include <limits.h>
#include <stdlib.h>

#include "support/shell.h"

/* `uses FILE HEADER` adds an include to a file. */
#define SOUND_TREE                                                                                     \
    "rm -rf src; mkdir -p src/base src/tui src/io/a src/io/b src/io/c; cd src; "                       \
    "uses() { echo \"#include \\\"$2\\\"\" >>$1; }; "                                                  \
    "uses base/x.c base/x.h; uses base/x.h base/y.h; uses base/y.c base/z.h; uses io/a/a.c base/x.h; " \
    "uses io/a/a.c io/b/b.h; uses io/b/b.c io/c/c.h; uses io/all.c io/a/a.h; uses io/a/a.h io/all.h; " \
    "echo '#include <curses.h>' >tui/screen.c; for i in $(seq 29); do : >tui/$i.c; done; "             \
    "printf 'typedef struct thing {\\n    int a;\\n} thing;\\ntypedef struct hidden hidden;\\n' "      \
    ">>base/x.h; "                                                                                     \
    "printf 'struct hidden {\\n    int a;\\n};\\nstatic const struct {\\n    int a;\\n} TABLE;\\n' "   \
    ">>base/x.c; "                                                                                     \
    "printf 'static const struct {\\n    int a;\\n} TABLE;\\n' >>base/y.c; "

static const shell_result *check_after(const char *change)
{
    return shell("%s %s; cd ..; \"$CHECK\"", SOUND_TREE, change);
}

static void assert_refused(const char *change, const char *message)
{
    const shell_result *ran = check_after(change);
    assert_int_equal(ran->status, 1);
    assert_contains(ran->out, message);
}

TEST(a_sound_tree_passes)
{
    const shell_result *ran = check_after("true");
    assert_string_equal(ran->out, "");
    assert_int_equal(ran->status, 0);
}

TEST(an_include_from_a_higher_layer_fails)
{
    assert_refused("uses base/z.c tui/screen.h", "src/base/z.c:1: base may not include tui");
    assert_refused("echo '#include <curses.h>' >base/z.c", "only tui may use ncurses");
    assert_refused("mkdir odd; echo >odd/a.c", "odd is not a layer");
}

TEST(a_ring_of_modules_fails)
{
    assert_refused("uses base/z.c base/x.h", "    src/base/y\n");
    assert_refused("uses io/c/c.c io/c/d.h; uses io/c/d.h io/c/c.h", "    src/io/c/d\n");
}

TEST(a_ring_of_sibling_folders_fails)
{
    assert_refused("uses io/c/other.c io/a/a.h", "    src/io/b/\n");
}

TEST(a_folder_of_more_than_30_sources_fails)
{
    assert_refused(": >tui/30.c", "src/tui: 31 .c files");
}

TEST(a_type_name_that_is_defined_twice_fails)
{
    static const char *const DEFINITIONS[] = {
        "typedef struct {\\n    int a;\\n} thing; /* a remark */",
        "struct thing {\\n    int a;\\n};",
        "typedef enum other { ONE, TWO } thing;",
        "typedef float thing[3];",
        "typedef int thing __attribute__((vector_size(16)));",
        "typedef void thing(int a);",
        "typedef const char *(*thing)(int a);",
    };
    for (int i = 0; i < PT_COUNT_OF(DEFINITIONS); i++) {
        setenv("DEFINITION", DEFINITIONS[i], 1);
        assert_refused("printf \"$DEFINITION\\n\" >>io/all.c",
                       "src/io/all.c: the type thing is also defined in src/base/x.h");
    }
}

static int find_script(void **state)
{
    char path[PATH_MAX];
    const bool is_found = realpath("tools/check-layers.sh", path) && setenv("CHECK", path, 1) == 0;
    return is_found ? enter_scratch_folder(state) : -1;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_tree_passes),
        cmocka_unit_test(an_include_from_a_higher_layer_fails),
        cmocka_unit_test(a_ring_of_modules_fails),
        cmocka_unit_test(a_ring_of_sibling_folders_fails),
        cmocka_unit_test(a_folder_of_more_than_30_sources_fails),
        cmocka_unit_test(a_type_name_that_is_defined_twice_fails),
    };
    return cmocka_run_group_tests(tests, find_script, leave_scratch_folder);
}
