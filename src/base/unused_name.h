/* Numbering a name so that it differs from others. */
#ifndef PT_BASE_UNUSED_NAME_H
#define PT_BASE_UNUSED_NAME_H

#include <stdbool.h>

/* The names that are in use. */
typedef struct pt_name_list {
    int count;
    const char *(*name_at)(const void *context, int index); /* may give NULL */
    const void *context;
} pt_name_list;

/* A new block: the name, or if that is in use its stem with the lowest free number, as in "box.001". NULL if
 * memory runs out. */
const char *pt_unused_name(const char *name, const pt_name_list *used);

/* Tells whether a name is in use. */
typedef struct pt_name_test {
    bool (*is_used)(const void *context, const char *name);
    const void *context;
} pt_name_test;

/* A new block: the name, or if that is in use the whole name with the first free number above *number, which
 * becomes that number. A caller that keeps *number between calls numbers many repeats in linear time. NULL if
 * memory runs out. */
const char *pt_unused_name_after(const char *name, int *number, pt_name_test test);

#endif
