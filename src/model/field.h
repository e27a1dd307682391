/* A field: one member of a struct that documents are made of. Its row says how the member is saved, what it
 * starts as and which values are valid. docs/architecture.md shows how to add one. */
#ifndef PT_MODEL_FIELD_H
#define PT_MODEL_FIELD_H

#include <float.h>
#include <stdbool.h>
#include <stddef.h>

typedef enum pt_field_type {
    PT_FIELD_INT,
    PT_FIELD_FLAG,
    PT_FIELD_FLOATS, /* one float, or a struct or an array of floats */
    PT_FIELD_DOUBLE,
    PT_FIELD_COLOUR,  /* a pt_rgba, saved as four whole numbers */
    PT_FIELD_CHOICE,  /* an enumeration, saved as one of `choices` */
    PT_FIELD_CHARS,   /* an array of char that is padded with zeros, saved as a text */
    PT_FIELD_TEXT,    /* a link to a text */
    PT_FIELD_LINK,    /* a link to a block of the schema `linked` */
    PT_FIELD_UNSAVED, /* a link that is neither saved nor compared */
} pt_field_type;

enum { PT_MAX_FIELD_FLOATS = 12 };

typedef struct pt_field {
    size_t offset, size;
    const char *name;    /* in files. A name that has been released keeps its meaning for good */
    const char *choices; /* as in "a|b|c" */
    const struct pt_schema *linked;
    pt_field_type type;

    float initial[PT_MAX_FIELD_FLOATS]; /* the default, which files leave out */
    float minimum, maximum;             /* for every number; both are 0 if there is no range */

    bool required; /* a link or a text that must not be NULL */
    bool is_view;  /* a change makes no undo step and does not count as an unsaved edit */
    bool by_value; /* linked blocks with equal contents are equal; otherwise only identical pointers are */
} pt_field;

/* NOLINTNEXTLINE(bugprone-sizeof-expression): a member may be a pointer. */
#define PT_MEMBER_SIZE(STRUCT, member) sizeof(((STRUCT *)0)->member)

/* A row's initialisers: the struct, the type without its prefix, the member, the name, and any others. */
#define PT_FIELD(STRUCT, TYPE, member, ...)                                                                  \
    {                                                                                                        \
        .type = PT_FIELD_##TYPE, .offset = offsetof(STRUCT, member), .size = PT_MEMBER_SIZE(STRUCT, member), \
        .name = __VA_ARGS__                                                                                  \
    }

#define PT_RANGE(low, high) .minimum = (low), .maximum = (high)
#define PT_AT_LEAST(low) PT_RANGE(low, FLT_MAX)

static inline int pt_field_float_count(const pt_field *field)
{
    return (int)(field->size / sizeof(float));
}

static inline bool pt_field_has_range(const pt_field *field)
{
    return field->minimum < field->maximum;
}

static inline bool pt_field_accepts(const pt_field *field, double number)
{
    return !pt_field_has_range(field) ||
           (number >= (double)field->minimum && number <= (double)field->maximum);
}

#endif
