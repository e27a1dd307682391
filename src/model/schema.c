#include "model/schema.h"

#include <assert.h>
#include <string.h>

const pt_schema pt_bytes_schema = {.type = &pt_bytes_type};
const pt_schema pt_ints_schema = {.type = &pt_ints_type};
const pt_schema pt_floats_schema = {.type = &pt_floats_type};

static const pt_field TEXT_FIELDS[] = {{.type = PT_FIELD_TEXT, .size = sizeof(void *), .name = "name"}, {0}};
const pt_schema pt_texts_schema = {&pt_links_type, TEXT_FIELDS, PT_OWNER_NONE};

static const pt_field BYTE_ARRAY_FIELDS[] = {
    {.type = PT_FIELD_LINK, .size = sizeof(void *), .name = "bytes", .linked = &pt_bytes_schema}, {0}};
const pt_schema pt_byte_arrays_schema = {&pt_links_type, BYTE_ARRAY_FIELDS, PT_OWNER_NONE};

pt_field_list pt_schema_fields(const pt_schema *schema)
{
    pt_field_list list;
    list.count = 0;
    for (const pt_field *field = schema->fields; field && field->name; field++) {
        if (field->type != PT_FIELD_UNSAVED) {
            list.fields[list.count++] = field;
        }
    }
    for (int property = 0; property < PT_PROPERTY_COUNT; property++) {
        if (pt_properties[property].owner == schema->owner) {
            assert(list.count < PT_MAX_FIELDS);
            list.fields[list.count++] = &pt_properties[property].field;
        }
    }
    return list;
}

typedef union field_value {
    float floats[PT_MAX_FIELD_FLOATS];
    double real;
    unsigned char channels[4];
    int integer;
    bool flag;
    const void *link;
} field_value;

static field_value default_of(const pt_field *field)
{
    field_value value = {{0}};
    if (field->type == PT_FIELD_FLOATS) {
        memcpy(value.floats, field->initial, field->size);
    } else if (field->type == PT_FIELD_DOUBLE) {
        value.real = (double)field->initial[0];
    } else if (field->type == PT_FIELD_COLOUR) {
        for (int i = 0; i < 4; i++) {
            value.channels[i] = (unsigned char)field->initial[i];
        }
    } else if (field->type == PT_FIELD_FLAG) {
        value.flag = field->initial[0] != 0;
    } else if (field->type == PT_FIELD_INT || field->type == PT_FIELD_CHOICE) {
        value.integer = (int)field->initial[0];
    }
    return value;
}

static field_value value_of(const pt_field *field, const void *element)
{
    field_value value = {{0}};
    memcpy(&value, (const char *)element + field->offset, field->size);
    return value;
}

void pt_field_reset(const pt_field *field, void *element)
{
    if (field->type == PT_FIELD_CHARS) {
        memset((char *)element + field->offset, 0, field->size);
        return;
    }
    const field_value value = default_of(field);
    memcpy((char *)element + field->offset, &value, field->size);
}

bool pt_field_is_default(const pt_field *field, const void *element)
{
    if (field->type == PT_FIELD_CHARS) {
        return ((const char *)element)[field->offset] == '\0';
    }
    const field_value value = default_of(field);
    return memcmp((const char *)element + field->offset, &value, field->size) == 0;
}

const void *pt_field_link(const pt_field *field, const void *element)
{
    const void *link = NULL;
    memcpy(&link, (const char *)element + field->offset, sizeof link);
    return link;
}

void pt_schema_init(const pt_schema *schema, void *element)
{
    const pt_field_list list = pt_schema_fields(schema);
    memset(element, 0, schema->type->element_size);
    for (int i = 0; i < list.count; i++) {
        pt_field_reset(list.fields[i], element);
    }
}

static const void *element_at(const pt_schema *schema, const void *elements, int index)
{
    return (const char *)elements + (size_t)index * schema->type->element_size;
}

/* A default is always valid, so it can stand for "not given" outside the range. */
static bool is_in_range(const pt_field *field, const void *element)
{
    const field_value value = value_of(field, element);
    bool good = true;
    if (field->type == PT_FIELD_INT || field->type == PT_FIELD_DOUBLE) {
        good = pt_field_accepts(field, field->type == PT_FIELD_INT ? value.integer : value.real);
    }
    for (int i = 0; field->type == PT_FIELD_FLOATS && i < pt_field_float_count(field); i++) {
        good &= pt_field_accepts(field, (double)value.floats[i]);
    }
    return good || pt_field_is_default(field, element);
}

const pt_field *pt_schema_find_invalid(const pt_schema *schema, const void *elements, int count)
{
    const pt_field_list list = pt_schema_fields(schema);
    for (int i = 0; i < list.count; i++) {
        for (int index = 0; pt_field_has_range(list.fields[i]) && index < count; index++) {
            if (!is_in_range(list.fields[i], element_at(schema, elements, index))) {
                return list.fields[i];
            }
        }
    }
    return NULL;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than the schemas link, and they have no cycle */
static bool fields_equal(const pt_field *field, const void *a, const void *b, pt_comparison comparison)
{
    if ((field->is_view && comparison == PT_IGNORE_VIEWS) ||
        memcmp((const char *)a + field->offset, (const char *)b + field->offset, field->size) == 0) {
        return true;
    }
    return field->by_value && pt_schema_blocks_equal(field->linked, pt_field_link(field, a),
                                                     pt_field_link(field, b), comparison);
}

static bool all_fields_equal(const pt_field_list *list, const void *a, const void *b,
                             pt_comparison comparison)
{
    bool equal = true;
    for (int i = 0; equal && i < list->count; i++) {
        equal = fields_equal(list->fields[i], a, b, comparison);
    }
    return equal;
}

bool pt_schema_elements_equal(const pt_schema *schema, const void *a, const void *b, pt_comparison comparison)
{
    const pt_field_list list = pt_schema_fields(schema);
    return all_fields_equal(&list, a, b, comparison);
}

bool pt_schema_blocks_equal(const pt_schema *schema, const void *a, const void *b, pt_comparison comparison)
{
    const int count = pt_count(a);
    if (a == b || count == 0 || count != pt_count(b)) {
        return count == pt_count(b);
    }
    if (!schema->fields) {
        return memcmp(a, b, (size_t)count * schema->type->element_size) == 0;
    }
    const pt_field_list list = pt_schema_fields(schema);
    bool equal = true;
    for (int i = 0; equal && i < count; i++) {
        equal = all_fields_equal(&list, element_at(schema, a, i), element_at(schema, b, i), comparison);
    }
    return equal;
}
/* NOLINTEND(misc-no-recursion) */
