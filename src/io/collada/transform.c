/* The elements whose product, in the file's order, is a node's matrix. */
#include <string.h>

#include "io/collada/reader.h"

pt_affine pt_collada_matrix(const float *rows)
{
    return (pt_affine){{rows[0], rows[4], rows[8]},
                       {rows[1], rows[5], rows[9]},
                       {rows[2], rows[6], rows[10]},
                       {rows[3], rows[7], rows[11]}};
}

static pt_vec3 vector_at(const float *values)
{
    return (pt_vec3){values[0], values[1], values[2]};
}

static pt_vec3 unit_or_zero(pt_vec3 vector)
{
    const float length = pt_vec3_length(vector);
    return length > 0 ? pt_vec3_scale(vector, 1 / length) : vector;
}

static pt_affine translation(const float *values)
{
    return (pt_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, vector_at(values)};
}

static pt_affine scaling(const float *values)
{
    return (pt_affine){{values[0], 0, 0}, {0, values[1], 0}, {0, 0, values[2]}, {0, 0, 0}};
}

/* The values are an axis and an angle in degrees. */
static pt_affine rotation(const float *values)
{
    const pt_vec3 axis = unit_or_zero(vector_at(values));
    pt_transform transform = PT_TRANSFORM_IDENTITY;
    if (pt_vec3_length(axis) > 0) {
        transform.rotation = pt_quat_from_axis_angle(axis, pt_radians((double)values[3]));
    }
    return pt_affine_from_transform(&transform);
}

/* The values are the eye, the point that its -Z faces, and the up direction. */
static pt_affine look_at(const float *values)
{
    const pt_vec3 back = unit_or_zero(pt_vec3_sub(vector_at(values), vector_at(values + 3)));
    const pt_vec3 right = unit_or_zero(pt_vec3_cross(vector_at(values + 6), back));
    return (pt_affine){right, pt_vec3_cross(back, right), back, vector_at(values)};
}

/* RenderMan's skew. The values are an angle in degrees, an axis that rotates by that angle, and the axis
 * along which points move. */
static pt_affine skew(const float *values)
{
    const pt_vec3 rotated = vector_at(values + 1);
    const pt_vec3 along = unit_or_zero(vector_at(values + 4));
    const pt_vec3 across = pt_vec3_mul_add(rotated, along, -pt_vec3_dot(rotated, along));
    if (!(pt_vec3_length(across) > 1e-6F * pt_vec3_length(rotated))) {
        return PT_AFFINE_IDENTITY;
    }
    const double before = pt_atan2((double)pt_vec3_dot(rotated, along), (double)pt_vec3_length(across));
    const double after = before + pt_radians((double)values[0]);
    const double slope = pt_sin(after) / pt_cos(after) - pt_sin(before) / pt_cos(before);
    const pt_vec3 shifts = pt_vec3_scale(unit_or_zero(across), (float)slope);
    return (pt_affine){pt_vec3_mul_add(pt_vec3_axis(0), along, shifts.x),
                       pt_vec3_mul_add(pt_vec3_axis(1), along, shifts.y),
                       pt_vec3_mul_add(pt_vec3_axis(2), along, shifts.z),
                       {0, 0, 0}};
}

typedef struct transform_kind {
    const char *name;
    int width;
    pt_affine (*matrix)(const float *values);
} transform_kind;

static const transform_kind *kind_of(const pt_xml_element *element)
{
    static const transform_kind KINDS[] = {{"matrix", 16, pt_collada_matrix},
                                           {"translate", 3, translation},
                                           {"rotate", 4, rotation},
                                           {"scale", 3, scaling},
                                           {"lookat", 9, look_at},
                                           {"skew", 7, skew}};
    for (int i = 0; i < PT_COUNT_OF(KINDS); i++) {
        if (pt_xml_is(element, KINDS[i].name)) {
            return &KINDS[i];
        }
    }
    return NULL;
}

bool pt_collada_is_transform(const pt_xml_element *element)
{
    return kind_of(element) != NULL;
}

static pt_affine read_step(pt_xml *xml, const pt_xml_element *step, const pt_collada_override *override)
{
    const transform_kind *kind = kind_of(step);
    const pt_xml_numbers numbers = pt_xml_floats(xml, step);
    if (numbers.count < kind->width) {
        pt_xml_fail(xml, step, "<%s> needs %d numbers, not %d", step->name, kind->width, numbers.count);
        return PT_AFFINE_IDENTITY;
    }
    float values[16];
    memcpy(values, numbers.values, (size_t)kind->width * sizeof *values);
    if (override) {
        override->apply(override->context, step, values, kind->width);
    }
    return kind->matrix(values);
}

/* Since 2.80, Blender lists a decomposed transform's scale first and its location last, but means the usual
 * order. */
static bool is_listed_backwards(const pt_xml *xml, const pt_xml_element *node)
{
    const pt_xml_element *scale = pt_xml_child(node, "scale");
    const pt_xml_element *location = pt_xml_child(node, "translate");
    const pt_xml_element *asset = pt_xml_child(xml->root, "asset");
    return scale && location && scale < location &&
           strcmp(pt_xml_get_attribute(location, "sid"), "location") == 0 &&
           strstr(pt_xml_text(pt_xml_descendant(asset, "authoring_tool")), "Blender");
}

pt_affine pt_collada_node_matrix(pt_xml *xml, const pt_xml_element *node, const pt_collada_override *override)
{
    const bool is_backwards = is_listed_backwards(xml, node);
    pt_affine whole = PT_AFFINE_IDENTITY;
    pt_affine innermost = PT_AFFINE_IDENTITY;
    PT_XML_EACH (step, node, NULL) {
        if (!kind_of(step)) {
            continue;
        }
        const pt_affine matrix = read_step(xml, step, override);
        if (is_backwards && pt_xml_is(step, "scale")) {
            innermost = matrix;
        } else if (is_backwards && pt_xml_is(step, "translate")) {
            whole = pt_affine_mul(&matrix, &whole);
        } else {
            whole = pt_affine_mul(&whole, &matrix);
        }
    }
    return pt_affine_mul(&whole, &innermost);
}
