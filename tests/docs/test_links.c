/* Every relative link and picture in the manual leads to a file, and every anchor to a heading. */
#include <ctype.h>
#include <limits.h>
#include <unistd.h>

#include "pages.h"

/* The next line that is outside the fenced blocks. */
static const char *next_prose(page *page)
{
    bool fenced = false;
    for (const char *line; (line = next_line(page));) {
        if (fence_tag(line)) {
            fenced = !fenced;
        } else if (!fenced) {
            return line;
        }
    }
    return NULL;
}

/* GitHub's rule: lower case, hyphens for spaces, and no other punctuation. */
static bool is_anchor_of(const char *anchor, const char *heading)
{
    for (const char *at = heading + strspn(heading, "# "); *at; at++) {
        const int letter = *at == ' ' ? '-' : tolower((unsigned char)*at);
        if ((isalnum(letter) || letter == '-' || letter == '_') && *anchor++ != letter) {
            return false;
        }
    }
    return *anchor == '\0';
}

static bool has_anchor(const char *path, const char *anchor)
{
    page target = open_page(path);
    bool found = false;
    for (const char *line; !found && (line = next_prose(&target));) {
        found = line[0] == '#' && is_anchor_of(anchor, line);
    }
    pt_buffer_release(&target.text);
    return found;
}

static bool resolves(const char *from, const char *link)
{
    const int folder_length = (int)(pt_path_base_name(from) - from);
    const int file_length = (int)strcspn(link, "#");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%.*s", folder_length, from, file_length, link);
    const char *file = file_length > 0 ? path : from;
    return access(file, F_OK) == 0 && (!link[file_length] || has_anchor(file, link + file_length + 1));
}

/* Returns the number of relative links. */
static int check_links(const char *name, pt_buffer *faults)
{
    page page = open_page(name);
    int count = 0;
    for (const char *line; (line = next_prose(&page));) {
        for (const char *at = line; (at = strstr(at, "]("));) {
            at += 2;
            char link[512];
            snprintf(link, sizeof link, "%.*s", (int)strcspn(at, " )"), at);
            if (strstr(link, "://")) {
                continue;
            }
            count++;
            if (!resolves(name, link)) {
                pt_buffer_printf(faults, "%s:%d: %s leads nowhere\n", name, page.line_number, link);
            }
        }
    }
    pt_buffer_release(&page.text);
    return count;
}

TEST(every_link_resolves)
{
    glob_t pages = find_pages();
    pt_buffer faults = {0};
    int count = 0;
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        count += check_links(pages.gl_pathv[i], &faults);
    }
    globfree(&pages);
    print_message("%d links\n", count);
    assert_no_faults(&faults);
    assert_true(count > 0);
}

TEST(broken_links_are_reported_by_page_and_line)
{
    shell_ok(
        "mkdir d; printf '%%s\\n' '# The T-pose, `now`' '[a](#the-t-pose-now) [b](../d/p.md#the-t-pose)' "
        "'```text' '# Fenced [c](no.md)' '```' '![d](no.png) [e](p.md) [f](#fenced-cnomd)' >d/p.md");
    pt_buffer faults = {0};
    assert_int_equal(check_links("d/p.md", &faults), 5);
    assert_string_equal(pt_buffer_text(&faults), "d/p.md:2: ../d/p.md#the-t-pose leads nowhere\n"
                                                 "d/p.md:6: no.png leads nowhere\n"
                                                 "d/p.md:6: #fenced-cnomd leads nowhere\n");
    pt_buffer_release(&faults);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_link_resolves),
        cmocka_unit_test_setup_teardown(broken_links_are_reported_by_page_and_line, enter_scratch_folder,
                                        leave_scratch_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
