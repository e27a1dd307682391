/* Named properties. Each is a record: its name, two or three words about its type, and its values. */
#include <stdlib.h>

#include "io/fbx/scene.h"

typedef struct pt_fbx_property {
    pt_token name;
    pt_fbx_values values;
} property_entry;

static int compare_names(const void *a, const void *b)
{
    return pt_fbx_compare(((const property_entry *)a)->name, ((const property_entry *)b)->name);
}

/* Of properties that share a name, the file's last comes first. */
static int compare_properties(const void *a, const void *b)
{
    const uint8_t *first = ((const property_entry *)a)->values.end;
    const uint8_t *second = ((const property_entry *)b)->values.end;
    const int order = compare_names(a, b);
    return order ? order : (first < second) - (first > second);
}

static int drop_repeats(property_entry *sorted, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (kept == 0 || compare_names(&sorted[kept - 1], &sorted[i]) != 0) {
            sorted[kept++] = sorted[i];
        }
    }
    return kept;
}

/* An exporter that followed the locale has written "0,5" for 0.5, which gives three numbers five values or
 * six. */
static void check_decimal_points(pt_fbx_file *file, const property_entry *own, pt_token type)
{
    if (file->is_binary ||
        !(pt_fbx_token_equals(type, "Vector3D") || pt_fbx_token_equals(type, "ColorRGB") ||
          pt_fbx_token_equals(type, "Color") || pt_fbx_token_equals(type, "Lcl Translation") ||
          pt_fbx_token_equals(type, "Lcl Rotation"))) {
        return;
    }
    pt_fbx_values values = own->values;
    int count = 0;
    while (pt_fbx_next_value(file, &values).kind == PT_FBX_INTEGER) {
        count++;
    }
    if (count > 4) {
        pt_fbx_fail(file, "its numbers have decimal commas, as those of %.*s do; export it as binary FBX",
                    PT_TOKEN_QUOTED(own->name));
    }
}

pt_fbx_properties pt_fbx_read_properties(pt_fbx_file *file, const pt_fbx_record *record)
{
    const pt_fbx_record *modern = pt_fbx_child(record, "Properties70");
    const pt_fbx_record *first = pt_fbx_children(modern ? modern : pt_fbx_child(record, "Properties60"));
    int count = 0;
    for (const pt_fbx_record *entry = first; entry; entry = entry->next) {
        count++;
    }
    property_entry *sorted = count > 0 ? pt_fbx_allocate(file, &file->arena, count, sizeof *sorted) : NULL;
    if (!sorted) {
        return (pt_fbx_properties){0};
    }
    property_entry *next = sorted;
    for (const pt_fbx_record *entry = first; entry; entry = entry->next, next++) {
        next->values = entry->values;
        next->name = pt_fbx_next_value(file, &next->values).text;
        const pt_token type = pt_fbx_next_value(file, &next->values).text;
        for (int word = 0; word < (modern ? 2 : 1); word++) {
            pt_fbx_next_value(file, &next->values);
        }
        check_decimal_points(file, next, type);
    }
    qsort(sorted, (size_t)count, sizeof *sorted, compare_properties);
    return (pt_fbx_properties){.sorted = sorted, .count = drop_repeats(sorted, count)};
}

pt_fbx_values pt_fbx_property_values(const pt_fbx_properties *properties, pt_token name)
{
    const property_entry key = {.name = name};
    for (; properties; properties = properties->defaults) {
        const size_t count = (size_t)properties->count;
        const property_entry *found =
            count ? bsearch(&key, properties->sorted, count, sizeof key, compare_names) : NULL;
        if (found) {
            return found->values;
        }
    }
    return (pt_fbx_values){0};
}

pt_fbx_value pt_fbx_property(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name)
{
    pt_fbx_values values = pt_fbx_property_values(properties, pt_fbx_token(name));
    return pt_fbx_next_value(file, &values);
}

float pt_fbx_number_or(pt_fbx_value value, float fallback)
{
    return pt_fbx_is_number(value) && isfinite(value.real) ? value.real : fallback;
}

float pt_fbx_number(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name, float fallback)
{
    return pt_fbx_number_or(pt_fbx_property(file, properties, name), fallback);
}

pt_vec3 pt_fbx_vector(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name,
                      pt_vec3 fallback)
{
    pt_fbx_values values = pt_fbx_property_values(properties, pt_fbx_token(name));
    const float x = pt_fbx_number_or(pt_fbx_next_value(file, &values), fallback.x);
    const float y = pt_fbx_number_or(pt_fbx_next_value(file, &values), fallback.y);
    const float z = pt_fbx_number_or(pt_fbx_next_value(file, &values), fallback.z);
    return (pt_vec3){x, y, z};
}

int pt_fbx_enum(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name, int count,
                int fallback)
{
    const pt_fbx_value value = pt_fbx_property(file, properties, name);
    return pt_fbx_is_number(value) && value.integer >= 0 && value.integer < count ? (int)value.integer
                                                                                  : fallback;
}
