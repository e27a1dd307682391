/* What is saved of each kind of block, and under which names. Both the writer and the reader follow these
 * tables. A name, once released, keeps its meaning for good; a field that a file leaves out takes its blank's
 * value. */
#ifndef PT_IO_DOCUMENT_SCHEMA_H
#define PT_IO_DOCUMENT_SCHEMA_H

#include "model/document.h"

/* A block links only to kinds before its own. */
typedef enum pt_record_kind {
    PT_KIND_BYTES,
    PT_KIND_INTS,
    PT_KIND_FLOATS,
    PT_KIND_INFLUENCES,
    PT_KIND_IMAGE,
    PT_KIND_MATERIAL,
    PT_KIND_MORPHS,
    PT_KIND_SURFACES,
    PT_KIND_NAMES,
    PT_KIND_MESH,
    PT_KIND_GROUPS,
    PT_KIND_BINDINGS,
    PT_KIND_BONES,
    PT_KIND_VIEWS,
    PT_KIND_CURVES,
    PT_KIND_MASK,
    PT_KIND_STRIPS,
    PT_KIND_ACTIONS,
    PT_KIND_PASSTHROUGH,
    PT_KIND_ARMATURE,
    PT_KIND_CONSTRAINTS,
    PT_KIND_HOLDS,
    PT_KIND_POSE,
    PT_KIND_OBJECTS,
    PT_KIND_DOCUMENT,
    PT_KIND_COUNT,
} pt_record_kind;

typedef enum pt_field_type {
    PT_FIELD_INT,
    PT_FIELD_FLAG,
    PT_FIELD_FLOATS, /* `count` of them */
    PT_FIELD_CHOICE, /* an enumeration, saved as one of `choices` */
    PT_FIELD_TEXT,   /* a link to a text */
    PT_FIELD_LINK,   /* to a block of the kind `linked` */
} pt_field_type;

typedef struct pt_field {
    const char *name;
    size_t offset;
    pt_field_type type;
    int count;
    const char *choices; /* as in "a|b|c" */
    pt_record_kind linked;
    bool required; /* of a link or a text */
} pt_field;

enum { PT_TAG_SIZE = 4 };

typedef struct pt_schema {
    const char *tag;
    const pt_block_type *type;
    const pt_field *fields; /* ends with a zeroed one; NULL for plain little-endian numbers */
    const void *blank;      /* an element; NULL for zeros */
    bool single;            /* it has exactly one element */

    /* Checks a block that has been read, and works out what is not saved. It may put another in its place. */
    pt_status (*finish)(void **block, pt_error *error);
} pt_schema;

extern const pt_schema pt_schemas[PT_KIND_COUNT];

/* In memory. */
size_t pt_field_size(const pt_field *field);

#endif
