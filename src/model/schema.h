/* A schema: the fields of one kind of block. From one list of rows come the block's links, its defaults,
 * validation, equality and saving, so none of those can miss a member. */
#ifndef PT_MODEL_SCHEMA_H
#define PT_MODEL_SCHEMA_H

#include "base/block.h"
#include "model/property.h"

typedef struct pt_schema {
    const pt_block_type *type;
    const pt_field *fields; /* ends with a zeroed row; NULL for an array of plain numbers */
    pt_owner owner;         /* the properties of this owner are fields too */
} pt_schema;

extern const pt_schema pt_bytes_schema, pt_ints_schema, pt_floats_schema;

/* Blocks of pt_links_type, whose elements are texts, or blocks of bytes. */
extern const pt_schema pt_texts_schema, pt_byte_arrays_schema;

/* Defines a block type and its schema. FIELDS(ROW, STRUCT) lists a ROW(STRUCT, ...) for each member, with
 * the arguments of PT_FIELD. */
#define PT_DEFINE_SCHEMA(block_type, schema, STRUCT, FIELDS, owner)                       \
    const pt_block_type block_type = {                                                    \
        sizeof(STRUCT),                                                                   \
        (int)(sizeof((size_t[]){FIELDS(PT_LINK_OFFSET, STRUCT) 0}) / sizeof(size_t)) - 1, \
        {FIELDS(PT_LINK_OFFSET, STRUCT) 0}};                                              \
    const pt_schema schema = {&(block_type), (const pt_field[]){FIELDS(PT_FIELD_ROW, STRUCT){0}}, owner}

#define PT_FIELD_ROW(...) PT_FIELD(__VA_ARGS__),
#define PT_LINK_OFFSET(STRUCT, TYPE, member, ...) PT_IF_LINK_##TYPE(offsetof(STRUCT, member))
#define PT_IF_LINK_INT(offset)
#define PT_IF_LINK_FLAG(offset)
#define PT_IF_LINK_FLOATS(offset)
#define PT_IF_LINK_DOUBLE(offset)
#define PT_IF_LINK_COLOUR(offset)
#define PT_IF_LINK_CHARS(offset)
#define PT_IF_LINK_CHOICE(offset)
#define PT_IF_LINK_TEXT(offset) offset,
#define PT_IF_LINK_LINK(offset) offset,
#define PT_IF_LINK_UNSAVED(offset) offset,

enum { PT_MAX_FIELDS = 128 };

typedef struct pt_field_list {
    int count;
    const pt_field *fields[PT_MAX_FIELDS];
} pt_field_list;

/* The saved fields: the schema's own rows, and then its owner's properties. */
pt_field_list pt_schema_fields(const pt_schema *schema);

/* Gives one member of an element its default. */
void pt_field_reset(const pt_field *field, void *element);

bool pt_field_is_default(const pt_field *field, const void *element);

/* The block that a link or a text of an element points to. */
const void *pt_field_link(const pt_field *field, const void *element);

/* Overwrites an element that holds no references with the defaults. */
void pt_schema_init(const pt_schema *schema, void *element);

/* The first field that is out of its range in any of `count` elements, or NULL. */
const pt_field *pt_schema_find_invalid(const pt_schema *schema, const void *elements, int count);

typedef enum pt_comparison { PT_IGNORE_VIEWS, PT_COMPARE_VIEWS } pt_comparison;

/* Whether two structs, which need not be in blocks, have equal fields. */
bool pt_schema_elements_equal(const pt_schema *schema, const void *a, const void *b,
                              pt_comparison comparison);

bool pt_schema_blocks_equal(const pt_schema *schema, const void *a, const void *b, pt_comparison comparison);

#endif
