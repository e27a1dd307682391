/* The manual as lines of Markdown, and a report of what is wrong in it. */
#ifndef PAGES_H
#define PAGES_H

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/shell.h"

/* A page, read one line at a time. */
typedef struct page {
    const char *name;
    pt_buffer text;
    char *rest;
    int line_number; /* of the line last read, from 1 */
} page;

/* README.md and the pages in docs, from the top of the repository. The caller frees them with globfree. */
static inline glob_t find_pages(void)
{
    glob_t pages;
    assert_int_equal(glob("README.md", 0, NULL, &pages), 0);
    assert_int_equal(glob("docs/*.md", GLOB_APPEND, NULL, &pages), 0);
    return pages;
}

/* The caller releases its text. */
static inline page open_page(const char *name)
{
    page opened = {.name = name, .text = read_file(name)};
    pt_buffer_append(&opened.text, "", 1);
    opened.rest = (char *)opened.text.bytes;
    return opened;
}

/* NULL at the end. A line lasts as long as its page. */
static inline const char *next_line(page *page)
{
    page->line_number++;
    return strsep(&page->rest, "\n");
}

static inline bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* What follows the marks of a fence, or NULL if the line is none. */
static inline const char *fence_tag(const char *line)
{
    line += strspn(line, " >");
    return starts_with(line, "```") || starts_with(line, "~~~") ? line + strspn(line, "`~") : NULL;
}

/* Prints the faults, which are a line or more each, and fails if there are any. Releases them. */
static inline void assert_no_faults(pt_buffer *faults)
{
    const size_t size = faults->size;
    fputs(pt_buffer_text(faults), stderr);
    pt_buffer_release(faults);
    assert_int_equal(size, 0);
}

#endif
