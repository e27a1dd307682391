#include "os/cpu_quota.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "os/file.h"

/* Reads up to two numbers. A missing number, or "max", gives 0. */
static void read_numbers(const char *folder, const char *name, double numbers[2])
{
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    pt_buffer text = {0};
    pt_error ignored;
    char *rest = NULL;
    (void)pt_file_read_any(path, &text, &ignored);
    numbers[0] = strtod(pt_buffer_text(&text), &rest);
    numbers[1] = strtod(rest, NULL);
    pt_buffer_release(&text);
}

static double cores_of(const char *folder, bool is_version1)
{
    double quota[2];
    double period[2] = {0, 0};
    read_numbers(folder, is_version1 ? "cpu.cfs_quota_us" : "cpu.max", quota);
    if (is_version1) {
        read_numbers(folder, "cpu.cfs_period_us", period);
    }
    const double length = is_version1 ? period[0] : quota[1];
    return quota[0] > 0 && length > 0 ? quota[0] / length : (double)INFINITY;
}

/* Inside a container the group's own folder is often mounted as the top, so the walk goes all the way up. */
static double tightest_quota(const char *root, const char *group, bool is_version1)
{
    char folder[PATH_MAX];
    const int top = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup%s", root, is_version1 ? "/cpu" : "");
    snprintf(folder + top, sizeof folder - (size_t)top, "%.*s", (int)strcspn(group, "\n"), group);
    double cores = cores_of(folder, is_version1);
    for (char *slash = strrchr(folder + top, '/'); slash; slash = strrchr(folder + top, '/')) {
        *slash = 0;
        cores = fmin(cores, cores_of(folder, is_version1));
    }
    return cores;
}

/* A line is "ID:CONTROLLERS:PATH", and names no controllers in version 2. */
int pt_cpu_quota_cores(const char *root)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/proc/self/cgroup", root);
    pt_buffer text = {0};
    pt_error ignored;
    double cores = (double)INFINITY;
    (void)pt_file_read_any(path, &text, &ignored);
    for (const char *line = pt_buffer_text(&text); line && *line; line = strchr(line + 1, '\n')) {
        const char *names = strchr(line, ':');
        const char *group = names ? strchr(names + 1, ':') : NULL;
        char list[128];
        snprintf(list, sizeof list, ",%.*s,", group ? (int)(group - names) - 1 : 0, names ? names + 1 : "");
        if (group && (group == names + 1 || strstr(list, ",cpu,"))) {
            cores = fmin(cores, tightest_quota(root, group + 1, group != names + 1));
        }
    }
    pt_buffer_release(&text);
    return cores < INT_MAX ? (int)ceil(cores) : 0;
}
