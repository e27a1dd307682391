/* Runs the examples of README.md and of every page in docs with the real program, and checks their results.
 *
 * Each fenced block has one of these tags:
 *
 *   sh              Each command that starts with `posetty` or `build/posetty` must succeed in bash, with its
 *                   pipe, continued lines and here-document. Commands that start as in SKIPPED are listed in
 *                   the log and not run. Any other command fails. NAME=VALUE may come before a command.
 *   posetty         A script for `posetty run`, on the mannequin. To start from something else, put more
 *                   arguments on the line above the fence: <!-- from: hero.glb --action Walk -->
 *   posetty-config  A script that the poser runs in a terminal.
 *   output          What the example above prints, as a pattern of pattern.h.
 *   text, c         Not run here. tests/api compiles and runs the C program.
 *   python          Not run here. tests/python runs it.
 *
 * An example that runs must be followed by an `output` block, by checks (see checks.h), or by both in that
 * order. The checks must name every file that the example writes with -o.
 *
 * Each page starts in a fresh copy of the files that make-files.sh makes, and later examples see what earlier
 * examples wrote. headless-posetty.sh stands for the program, so that no example opens the poser.
 */
#include "checks.h"

/* These commands need the source tree, a compiler, root or other hosts. */
static const char *const SKIPPED[] = {"make ", "tools/", "cc ", "sudo ", "git ", "ssh ", "pip ", NULL};
static const char *const RUN[] = {"posetty ", "build/posetty ", NULL};

typedef struct report {
    int ran, skipped, checked;
    pt_buffer faults;
} report;

/* A fenced block, and what is known about it while its checks are read. */
typedef struct example {
    int line_number;
    int ran, checked;
    pt_buffer commands; /* the text of the shell commands that ran */
    pt_buffer printed;
    pt_buffer checks; /* the text of the checks */
    checker checker;
} example;

static void add_fault(report *report, const page *page, int line_number, const char *what)
{
    pt_buffer_printf(&report->faults, "%s:%d: %.2000s\n", page->name, line_number, what);
}

/* NULL at the closing fence. */
static const char *next_in_block(page *page)
{
    const char *line = next_line(page);
    return line && !fence_tag(line) ? line : NULL;
}

static void run_command(report *report, const page *page, int line_number, const char *command,
                        example *example)
{
    pt_buffer printed = {0};
    if (!run_in_bash(command, &printed)) {
        add_fault(report, page, line_number, pt_buffer_text(&printed));
    }
    example->ran++;
    pt_buffer_append_text(&example->commands, command);
    pt_buffer_append_text(&example->printed, pt_buffer_text(&printed));
    pt_buffer_release(&printed);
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

static void run_shell_block(report *report, page *page, example *example)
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
            run_command(report, page, line_number, pt_buffer_text(&command), example);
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
    write_text("work/line", pt_buffer_text(&script));
    pt_buffer_release(&script);
}

static void run_script_block(report *report, page *page, const char *line_above, example *example)
{
    static const char FROM[] = "<!-- from:";
    const char *arguments = starts_with(line_above, FROM) ? line_above + strlen(FROM) : "";
    const char *end = strstr(arguments, "-->");
    write_script(page);
    char command[512];
    snprintf(command, sizeof command,
             "rm -f result.posetty; posetty run %.*s -s line -e 'save result.posetty'\n",
             end ? (int)(end - arguments) : 0, arguments);
    run_command(report, page, example->line_number, command, example);
    pt_buffer_append_text(&example->checker.scene_script, "open result.posetty\n");
}

/* The script goes in by -s, because an error in the config file itself does not stop the poser. */
static void run_config_block(report *report, page *page, example *example)
{
    write_script(page);
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "cd work; posetty -s line -e q! 2>../poser.err");
    example->ran++;
    if (terminal_finish(&term) != 0) {
        add_fault(report, page, example->line_number, shell_ok("cat poser.err"));
    }
    terminal_close(&term);
}

static void run_block(report *report, page *page, const char *tag, const char *line_above, example *example)
{
    if (strcmp(tag, "sh") == 0) {
        run_shell_block(report, page, example);
    } else if (strcmp(tag, "posetty") == 0) {
        run_script_block(report, page, line_above, example);
    } else if (strcmp(tag, "posetty-config") == 0) {
        run_config_block(report, page, example);
    } else {
        if (strcmp(tag, "text") != 0 && strcmp(tag, "c") != 0 && strcmp(tag, "python") != 0) {
            add_fault(
                report, page, page->line_number,
                "tag this block sh, posetty, posetty-config, text, c or python, or output after an example");
        }
        while (next_in_block(page)) {
        }
    }
}

/* Moves past the next line that is not empty, if that line is `opening`. */
static bool enter_section(page *page, const char *opening)
{
    if (!page->rest || !starts_with(page->rest + strspn(page->rest, "\n"), opening)) {
        return false;
    }
    while (*next_line(page) == '\0') {
    }
    return true;
}

static void check_output_block(report *report, page *page, example *example)
{
    const int line_number = page->line_number;
    pt_buffer pattern = {0};
    for (const char *line; (line = next_in_block(page));) {
        pt_buffer_printf(&pattern, "%s\n", line);
    }
    example->checked++;
    if (!matches_pattern(pt_buffer_text(&pattern), pt_buffer_text(&example->printed))) {
        pt_buffer_printf(&report->faults, "%s:%d: the example printed %.2000s\n", page->name, line_number,
                         pt_buffer_text(&example->printed));
    }
    pt_buffer_release(&pattern);
}

static void run_checks(report *report, page *page, example *example)
{
    for (const char *line; (line = next_line(page)) && strcmp(line, "-->") != 0;) {
        const check_kind *kind = find_check_kind(line);
        if (!kind) {
            add_fault(report, page, page->line_number, "there is no such check");
            continue;
        }
        example->checked += !kind->is_preparation;
        pt_buffer_printf(&example->checks, "%s\n", line);
        if (!check_passes(&example->checker, kind, line)) {
            pt_buffer_printf(&report->faults, "%s:%d: the check found %.2000s\n", page->name,
                             page->line_number, pt_buffer_text(&example->checker.found));
        }
    }
}

/* For a numbered or batch output, a check must name the part before the first `%` or `{`. */
static void require_checks_of_outputs(report *report, const page *page, example *example)
{
    for (const char *at = pt_buffer_text(&example->commands); (at = strstr(at, " -o "));) {
        at += strlen(" -o ");
        at += *at == '\'';
        char name[128];
        snprintf(name, sizeof name, " %.*s", (int)strcspn(at, " \n'%{"), at);
        if (strcmp(name, " -") != 0 && !strstr(pt_buffer_text(&example->checks), name)) {
            pt_buffer_printf(&report->faults, "%s:%d: no check names%s\n", page->name, example->line_number,
                             name);
        }
    }
}

static void check_example(report *report, page *page, const char *tag, const char *line_above)
{
    example example = {.line_number = page->line_number};
    run_block(report, page, tag, line_above, &example);
    if (enter_section(page, "```output\n")) {
        check_output_block(report, page, &example);
    }
    if (enter_section(page, "<!-- check\n")) {
        run_checks(report, page, &example);
    }
    if (example.ran > 0 && example.checked == 0) {
        add_fault(report, page, example.line_number, "this example has no check");
    }
    require_checks_of_outputs(report, page, &example);
    report->ran += example.ran;
    report->checked += example.checked;
    pt_buffer_release(&example.commands);
    pt_buffer_release(&example.printed);
    pt_buffer_release(&example.checks);
    pt_buffer_release(&example.checker.scene_script);
    pt_buffer_release(&example.checker.found);
}

static void check_page(report *report, const char *name)
{
    shell_ok("rm -rf work && cp -a files work");
    page page = open_page(name);
    const char *line_above = "";
    for (const char *line; (line = next_line(&page)); line_above = line) {
        if (fence_tag(line)) {
            check_example(report, &page, fence_tag(line), line_above);
        } else if (starts_with(line, "<!-- check")) {
            add_fault(report, &page, page.line_number, "these checks follow no example");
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

TEST(every_example_does_what_the_manual_says)
{
    leave_unsaved_edits();
    glob_t pages = find_pages();
    report report = {0};
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        check_page(&report, pages.gl_pathv[i]);
    }
    globfree(&pages);
    print_message("%d commands ran with %d checks, and %d were skipped\n", report.ran, report.checked,
                  report.skipped);
    assert_no_faults(&report.faults);
    assert_true(report.ran > 0);
}

/* The caller releases the faults. */
static report check_text(const char *markdown)
{
    write_text("bad.md", markdown);
    report report = {0};
    check_page(&report, "bad.md");
    return report;
}

TEST(broken_examples_are_reported_by_page_and_line)
{
    report report = check_text("```\n```\n"
                               "```sh\nposetty info \\\n  none.glb | cat\nposety info\nA=b make\n"
                               "posetty run -s - <<END\nkey 1\nEND\n```\n"
                               "<!-- from: @box -->\n```posetty\nkey 0\npin LeftFoot\n```\n"
                               "```posetty-config\nshading glass\n```\n");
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

TEST(an_example_or_an_output_with_no_check_fails)
{
    report report = check_text("```posetty\nkey 0\n```\n"
                               "<!-- check\nthen time 1\njiont Hips 0 0 0\n-->\n"
                               "```sh\nposetty export -o a.glb\nposetty export -o b.glb\n```\n"
                               "<!-- check\nglb a.glb wave\n-->\n"
                               "Text.\n<!-- check\n-->\n");
    assert_string_equal(pt_buffer_text(&report.faults), "bad.md:6: there is no such check\n"
                                                        "bad.md:1: this example has no check\n"
                                                        "bad.md:8: no check names b.glb\n"
                                                        "bad.md:16: these checks follow no example\n");
    pt_buffer_release(&report.faults);
}

TEST(every_kind_of_check_can_fail)
{
    static const char *const WRONG[] = {
        "png none.png 16x12", "png a.png 16x13",       "png blank.png 4x4",   "sixel a.sixel 16x13",
        "gif a.gif 16x12 5",  "gif still.gif 16x12 2", "video a.gif 16x12 5", "glb hero.glb Wave Walk",
        "sh false",           "sh echo 2 => 3",        "print frames => {}",  "joint Hips 0 0.9 0",
        "joint Tail 0 0 0",   "faces Head 1 1.57 1",   "offset Hips 0 0 0",   "away Hips 1",
    };
    pt_buffer markdown = {0};
    pt_buffer_append_text(
        &markdown,
        "```sh\nposetty render --size 16x12 --fps 2 -o a.gif; posetty render --size 16x12 -o a.png; "
        "posetty show --gfx sixel --size 16x12 >a.sixel; posetty gif a.png a.png -o still.gif; "
        "convert -size 4x4 xc:red blank.png\n```\n```output\nsomething\n```\n<!-- check\n");
    for (int i = 0; i < PT_COUNT_OF(WRONG); i++) {
        pt_buffer_printf(&markdown, "%s\n", WRONG[i]);
    }
    report report = check_text(pt_buffer_text(&markdown));
    assert_true(starts_with(pt_buffer_text(&report.faults), "bad.md:4: the example printed"));
    for (int i = 0; i < PT_COUNT_OF(WRONG); i++) {
        char fault[64];
        snprintf(fault, sizeof fault, "bad.md:%d: the check found", 8 + i);
        assert_contains(pt_buffer_text(&report.faults), fault);
    }
    pt_buffer_release(&report.faults);
    pt_buffer_release(&markdown);
}

TEST(patterns_allow_only_rounding_spacing_and_wildcards)
{
    assert_true(matches_pattern("{\"a\": 97.51,\n \"b\":0}", "{\"a\":97.5057,\"b\":-6e-08}\n"));
    assert_true(matches_pattern("...[2, ...]...", "[1,2] [2,3,4] 5"));
    assert_true(matches_pattern("8...", "8 and more"));
    assert_false(matches_pattern("97.51", "97.6"));
    assert_false(matches_pattern("29226", "29227"));
    assert_false(matches_pattern("...5", "15"));
    assert_false(matches_pattern("a", "a b"));
    assert_false(matches_pattern("a ... c", "a b"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_example_does_what_the_manual_says),
        cmocka_unit_test(broken_examples_are_reported_by_page_and_line),
        cmocka_unit_test(an_example_or_an_output_with_no_check_fails),
        cmocka_unit_test(every_kind_of_check_can_fail),
        cmocka_unit_test(patterns_allow_only_rounding_spacing_and_wildcards),
    };
    return cmocka_run_group_tests(tests, prepare, leave_scratch_folder);
}
