#include "os/folder_walk.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"

static const char DIGITS[] = "0123456789";

bool pt_path_is_folder(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* By bytes, so that no locale changes the order, except that a shorter run of digits comes first. */
static int compare_entries(const struct dirent **first, const struct dirent **second)
{
    const char *a = (*first)->d_name;
    const char *b = (*second)->d_name;
    for (; *a && *b; a++, b++) {
        const int a_digits = (int)strspn(a, DIGITS);
        const int b_digits = (int)strspn(b, DIGITS);
        if (a_digits > 0 && b_digits > 0 && a_digits != b_digits) {
            return a_digits - b_digits;
        }
        if (*a != *b) {
            break;
        }
    }
    return strcmp(a, b);
}

/* NOLINTNEXTLINE(misc-no-recursion): the system's limit on a path's length bounds the depth. */
pt_status pt_folder_walk(const char *folder, bool (*wanted)(const char *path), pt_buffer *paths,
                         const pt_reporter *warnings, pt_error *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_visible, compare_entries);
    if (count < 0) {
        return pt_fail(error, PT_IO, "%s: cannot list it: %s", folder, strerror(errno));
    }
    pt_buffer joined = {0};
    for (int i = 0; i < count; i++) {
        pt_buffer_clear(&joined);
        pt_buffer_printf(&joined, "%s%s%s", folder, pt_text_ends_with(folder, "/") ? "" : "/",
                         entries[i]->d_name);
        const char *path = pt_buffer_text(&joined);
        paths->failed |= joined.failed;
        struct stat facts;
        if (lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode)) {
            if (pt_folder_walk(path, wanted, paths, warnings, error) == PT_IO) {
                pt_report(warnings, "%s", error->message);
            }
        } else if (wanted(path) && !pt_path_is_folder(path)) {
            pt_buffer_append(paths, path, strlen(path) + 1);
        }
        free(entries[i]);
    }
    free((void *)entries);
    pt_buffer_release(&joined);
    return pt_buffer_check(paths, error);
}
