/* Runs the examples of README.md and of every page in docs with the real program.
 *
 * Each fenced block has a tag, and one with none or another fails:
 *
 *   sh              Each command that starts with `posetty` or `build/posetty` must succeed in bash, with its
 *                   pipe, continued lines and here-document. Those that start as in SKIPPED are listed in the
 *                   log and not run. Any other fails. NAME=VALUE may stand before either kind.
 *   posetty         A script for `posetty run`, on the mannequin. To start from something else, put more
 *                   arguments on the line above the fence: <!-- from: hero.glb --action Walk -->
 *   posetty-config  The poser runs it, in a terminal.
 *   text, json, c   No example to run.
 *
 * Each page starts in a fresh copy of the files that make-files.sh makes, and what an example writes is there
 * for those below it. quick-posetty.sh stands for the program: it keeps pictures small, and opens no poser.
 */
#include <limits.h>

#include "pages.h"
#include "support/terminal.h"

/* These need the source tree, a compiler, root or other hosts. */
static const char *const SKIPPED[] = {"make ", "tools/", "cc ", "sudo ", "git ", "ssh ", NULL};
static const char *const RUN[] = {"posetty ", "build/posetty ", NULL};

typedef struct report {
    int ran, skipped;
    pt_buffer faults;
} report;

static void add_fault(report *report, const page *page, int line_number, const char *what)
{
    pt_buffer_printf(&report->faults, "%s:%d: %s\n", page->name, line_number, what);
}

static void write_text(const char *path, const pt_buffer *text)
{
    pt_error error;
    assert_ok(pt_file_write(path, text, &error));
}

/* NULL at the closing fence. */
static const char *next_in_block(page *page)
{
    const char *line = next_line(page);
    return line && !fence_tag(line) ? line : NULL;
}

static void run_in_bash(report *report, const page *page, int line_number, const pt_buffer *command)
{
    write_text("command", command);
    const shell_result *ran =
        shell("cd work && PATH=$PWD/build:$PATH bash -e -o pipefail ../command >/dev/null");
    report->ran++;
    if (ran->status != 0) {
        pt_buffer_printf(&report->faults, "%s:%d: exit %d\n%s", page->name, line_number, ran->status,
                         ran->err);
    }
}

/* Appends the command that begins with `line`: its continued lines and its here-document too. */
static void read_command(page *page, const char *line, pt_buffer *command)
{
    char last[32] = "";
    while (line) {
        pt_buffer_printf(command, "%s\n", line);
        const char *here = strstr(line, "<<");
        if (here && !last[0]) {
            sscanf(here + strspn(here, "<'\" "), "%31[A-Za-z_]", last);
        }
        const bool goes_on = last[0] ? strcmp(line, last) != 0 : line[0] && line[strlen(line) - 1] == '\\';
        line = goes_on ? next_line(page) : NULL;
    }
}

static bool starts_as_one_of(const char *command, const char *const *starts)
{
    while (command[strcspn(command, "= ")] == '=') {
        command += strcspn(command, " ");
        command += strspn(command, " ");
    }
    char spaced[64];
    snprintf(spaced, sizeof spaced, "%.*s ", (int)strcspn(command, "\n"), command);
    while (*starts && !starts_with(spaced, *starts)) {
        starts++;
    }
    return *starts != NULL;
}

static void check_shell_block(report *report, page *page)
{
    for (const char *line; (line = next_in_block(page));) {
        line += strspn(line, " ");
        if (line[0] == '\0' || line[0] == '#') {
            continue;
        }
        const int line_number = page->line_number;
        pt_buffer command = {0};
        read_command(page, line, &command);
        if (starts_as_one_of(line, RUN)) {
            run_in_bash(report, page, line_number, &command);
        } else if (starts_as_one_of(line, SKIPPED)) {
            print_message("%s:%d: skipped: %s\n", page->name, line_number, line);
            report->skipped++;
        } else {
            add_fault(report, page, line_number, "this command is in neither RUN nor SKIPPED");
        }
        pt_buffer_release(&command);
    }
}

/* Empty lines come first, so that the program's errors have the page's line numbers. */
static void write_script(page *page)
{
    pt_buffer script = {0};
    for (int i = 0; i < page->line_number; i++) {
        pt_buffer_append_text(&script, "\n");
    }
    for (const char *line; (line = next_in_block(page));) {
        pt_buffer_printf(&script, "%s\n", line);
    }
    write_text("work/line", &script);
    pt_buffer_release(&script);
}

static void check_script_block(report *report, page *page, const char *line_above)
{
    static const char FROM[] = "<!-- from:";
    const int line_number = page->line_number;
    const char *arguments = starts_with(line_above, FROM) ? line_above + strlen(FROM) : "";
    const char *end = strstr(arguments, "-->");
    write_script(page);
    pt_buffer command = {0};
    pt_buffer_printf(&command, "posetty run %.*s -s line\n", end ? (int)(end - arguments) : 0, arguments);
    run_in_bash(report, page, line_number, &command);
    pt_buffer_release(&command);
}

/* It goes in by -s, since a fault in the config file itself does not stop the poser. */
static void check_config_block(report *report, page *page)
{
    const int line_number = page->line_number;
    write_script(page);
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "cd work; posetty -s line -e q! 2>../poser.err");
    report->ran++;
    if (terminal_finish(&term) != 0) {
        add_fault(report, page, line_number, shell_ok("cat poser.err"));
    }
    terminal_close(&term);
}

static void check_block(report *report, page *page, const char *tag, const char *line_above)
{
    if (strcmp(tag, "sh") == 0) {
        check_shell_block(report, page);
    } else if (strcmp(tag, "posetty") == 0) {
        check_script_block(report, page, line_above);
    } else if (strcmp(tag, "posetty-config") == 0) {
        check_config_block(report, page);
    } else {
        if (strcmp(tag, "text") != 0 && strcmp(tag, "json") != 0 && strcmp(tag, "c") != 0) {
            add_fault(report, page, page->line_number,
                      "tag this block sh, posetty, posetty-config, text, json or c");
        }
        while (next_in_block(page)) {
        }
    }
}

static void check_page(report *report, const char *name)
{
    shell_ok("rm -rf work && cp -a files work");
    page page = open_page(name);
    const char *line_above = "";
    for (const char *line; (line = next_line(&page)); line_above = line) {
        if (fence_tag(line)) {
            check_block(report, &page, fence_tag(line), line_above);
        }
    }
    pt_buffer_release(&page.text);
}

/* For the examples of --recover. A journal belongs to a path, so this one is made where they run. */
static void leave_unsaved_edits(void)
{
    shell_ok("cp -a files work");
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "cd work; posetty hero.glb");
    terminal_wait_for(&term, "RightHand");
    terminal_type(&term, ":rotate Head y 20\r:quit keep\r");
    assert_int_equal(terminal_finish(&term), 0);
    terminal_close(&term);
}

static int prepare(void **state)
{
    char top[PATH_MAX];
    if (!realpath(".", top) || setenv("TOP", top, 1) != 0 || enter_scratch_folder(state) != 0) {
        return -1;
    }
    shell_ok("ln -s \"$TOP/README.md\" \"$TOP/docs\" . && mkdir files && cd files && "
             "\"$TOP/tests/docs/make-files.sh\"");
    return 0;
}

TEST(every_example_runs)
{
    leave_unsaved_edits();
    glob_t pages = find_pages();
    report report = {0};
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        check_page(&report, pages.gl_pathv[i]);
    }
    globfree(&pages);
    print_message("%d examples ran, and %d were skipped\n", report.ran, report.skipped);
    assert_no_faults(&report.faults);
    assert_true(report.ran > 0);
}

TEST(broken_examples_are_told_by_page_and_line)
{
    shell_ok("printf '%%s\\n' '```' '```' "
             "'```sh' 'posetty info \\' '  none.glb | cat' 'posety info' 'A=b make' 'posetty run -s - <<END' "
             "'key 1' 'END' '```' "
             "'<!-- from: @box -->' '```posetty' 'key 0' 'pin LeftFoot' '```' "
             "'```posetty-config' 'shading glass' '```' >bad.md");
    report report = {0};
    check_page(&report, "bad.md");
    const char *faults = pt_buffer_text(&report.faults);
    assert_contains(faults, "bad.md:1: tag this block");
    assert_contains(faults, "bad.md:4: exit 1\nposetty: none.glb");
    assert_contains(faults, "bad.md:6: this command is in neither");
    assert_null(strstr(faults, "bad.md:8:"));
    assert_contains(faults, "bad.md:13: exit 1\nposetty: line:15:");
    assert_contains(faults, "bad.md:17: posetty: line:18:");
    assert_int_equal(report.ran, 4);
    assert_int_equal(report.skipped, 1);
    pt_buffer_release(&report.faults);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_runs),
        cmocka_unit_test(broken_examples_are_told_by_page_and_line),
    };
    return cmocka_run_group_tests(tests, prepare, leave_scratch_folder);
}
