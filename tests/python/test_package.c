/* Runs the Python package's own tests, on the copy that make has put into the folder `python` beside the
 * program.
 */
#include <limits.h>
#include <stdlib.h>

#include "support/shell.h"

/* A library that is built with ASan needs its runtime loaded first, and Python leaks by design. */
#define PYTHON                                                                       \
    "package=${POSETTY%%/*}/python; "                                                \
    "LD_PRELOAD=$(ldd $package/posetty/libposetty.so | awk '/libasan/ {print $3}') " \
    "ASAN_OPTIONS=detect_leaks=0 "                                                   \
    "PYTHONPATH=$package:'%s/tests/python' OPENBLAS_NUM_THREADS=1 /usr/bin/python3 -B "

static char source_folder[PATH_MAX];

static int set_up(void **state)
{
    return realpath(".", source_folder) ? enter_scratch_folder(state) : -1;
}

static void run_module(const char *name)
{
    const shell_result *ran = shell(PYTHON "-m unittest %s 2>&1", source_folder, name);
    if (ran->status != 0) {
        fail_msg("%s", ran->out);
    }
}

TEST(the_functions_do_as_the_program_does)
{
    run_module("test_functions");
}

TEST(scenes_and_animations_do_as_the_program_does)
{
    run_module("test_scene");
}

TEST(the_manuals_examples_run)
{
    shell_ok("sed -n '/^```python$/,/^```$/{/```/!p}' '%s/docs/research.md' >page.py && test -s page.py",
             source_folder);
    shell_ok(PYTHON "-c 'import motions; motions.write_manuals_files()'", source_folder);
    shell_ok(PYTHON "-W error page.py", source_folder);
    shell_ok("test -s walk.gif && test -s figure.png && test -s compare.gif && test -s walk.glb");
}

TEST(a_missing_compiler_is_named_with_its_package)
{
    const shell_result *ran = shell(
        "build=$PWD/build; cd '%s' && MAKEFLAGS= CC=no-compiler POSETTY_BUILD=$build PYTHONPATH=tools/python "
        "/usr/bin/python3 -B -c 'import build_backend; build_backend.build_wheel(\".\")' 2>&1 | tail -n 5",
        source_folder);
    assert_contains(ran->out, "sudo apt-get install ");
    assert_contains(ran->out, " gcc ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_functions_do_as_the_program_does),
        cmocka_unit_test(scenes_and_animations_do_as_the_program_does),
        cmocka_unit_test(the_manuals_examples_run),
        cmocka_unit_test(a_missing_compiler_is_named_with_its_package),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
