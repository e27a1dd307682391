#include "anim/placement_keys.h"

#include "anim/curve_edit.h"

static pt_vec3 scale_ratio(pt_vec3 from, pt_vec3 to)
{
    return (pt_vec3){from.x != 0 ? to.x / from.x : 1, from.y != 0 ? to.y / from.y : 1,
                     from.z != 0 ? to.z / from.z : 1};
}

pt_placement_change pt_placement_change_of_space(const pt_affine *space, const pt_transform *before,
                                                 const pt_transform *after)
{
    return (pt_placement_change){*space, pt_quat_mul(after->rotation, pt_quat_inverse(before->rotation)),
                                 PT_QUAT_IDENTITY, scale_ratio(before->scale, after->scale), 1};
}

pt_placement_change pt_placement_change_of_object(const pt_transform *from, const pt_transform *to,
                                                  float unit)
{
    const pt_affine space = {
        {unit, 0, 0}, {0, unit, 0}, {0, 0, unit}, pt_vec3_mul_add(to->translation, from->translation, -unit)};
    return (pt_placement_change){space, PT_QUAT_IDENTITY,
                                 pt_quat_mul(pt_quat_inverse(from->rotation), to->rotation),
                                 scale_ratio(from->scale, to->scale), unit};
}

static pt_vec3 reflect(pt_vec3 vector, pt_vec3 normal)
{
    return pt_vec3_mul_add(vector, normal, -2 * pt_vec3_dot(vector, normal));
}

/* A reflection acts on rotations as a half revolution about the plane's normal does. */
pt_placement_change pt_placement_change_mirror(const pt_transform *rest, pt_vec3 normal)
{
    const pt_vec3 across = pt_quat_rotate(rest->rotation, normal);
    const pt_affine space = {reflect(pt_vec3_axis(0), across), reflect(pt_vec3_axis(1), across),
                             reflect(pt_vec3_axis(2), across),
                             pt_vec3_sub(rest->translation, reflect(rest->translation, across))};
    return (pt_placement_change){
        space, {across.x, across.y, across.z, 0}, {-normal.x, -normal.y, -normal.z, 0}, {1, 1, 1}, 1};
}

static void change_value(const pt_placement_change *change, pt_property property, bool is_slope, float *value)
{
    if (property == PT_CAMERA_DISTANCE) {
        *value *= change->unit;
        return;
    }
    if (property == PT_OBJECT_ROTATION) {
        const pt_quat rotation =
            pt_quat_mul(change->outer, pt_quat_mul(pt_quat_from_floats(value), change->inner));
        memcpy(value, &rotation, sizeof rotation);
        return;
    }
    pt_vec3 vector = {value[0], value[1], value[2]};
    if (property == PT_OBJECT_TRANSLATION) {
        vector =
            is_slope ? pt_affine_direction(&change->space, vector) : pt_affine_point(&change->space, vector);
    } else {
        vector = property == PT_OBJECT_SCALE ? pt_vec3_mul(vector, change->scale)
                                             : pt_vec3_scale(vector, change->unit);
    }
    memcpy(value, &vector, sizeof vector);
}

/* `link` is a curve's values or its tangents. */
static bool change_values(const pt_placement_change *change, pt_property property, bool are_slopes,
                          const float **link)
{
    float *values = pt_block_edit(*link);
    *link = values ? values : *link;
    for (int i = 0; i < pt_count(values); i += pt_property_width(property)) {
        change_value(change, property, are_slopes, values + i);
    }
    return values != NULL;
}

static bool is_changed(const pt_placement_change *change, pt_property property)
{
    return pt_properties[property].owner == PT_OWNER_OBJECT ||
           (change->unit != 1 && (property == PT_CAMERA_AIM || property == PT_CAMERA_DISTANCE));
}

bool pt_curves_change_placement(const pt_curve **curves, const pt_placement_change *change)
{
    for (int i = 0; i < pt_count(*curves); i++) {
        const pt_property property = (*curves)[i].path.property;
        if (!is_changed(change, property)) {
            continue;
        }
        pt_curve *own = pt_curves_edit(curves);
        if (!own || !change_values(change, property, false, &own[i].values) ||
            (own[i].tangents && !change_values(change, property, true, &own[i].tangents)) ||
            !pt_curve_rotate_turns(&own[i], change->outer)) {
            return false;
        }
    }
    return true;
}

/* `link` is the actions or the stored poses of the writable document. */
static bool change_owned(const pt_document *document, const pt_action **link, int object,
                         const pt_placement_change *change)
{
    for (int i = 0; i < pt_count(*link); i++) {
        const pt_action *action = &(*link)[i];
        if (action->strips || pt_document_owner_of(document, action) != object ||
            !pt_action_needs_no_bones(NULL, action)) {
            continue;
        }
        pt_action *actions = pt_block_edit(*link);
        *link = actions ? actions : *link;
        if (!actions || !pt_curves_change_placement(&actions[i].curves, change)) {
            return false;
        }
    }
    return true;
}

bool pt_document_change_placement_keys(const pt_document **document, int object,
                                       const pt_placement_change *change)
{
    pt_object *own = pt_document_edit_object(document, object);
    pt_document *edited = own ? pt_document_edit(document) : NULL;
    return edited && pt_curves_change_placement(&own->edits, change) &&
           change_owned(edited, &edited->actions, object, change) &&
           change_owned(edited, &edited->poses, object, change);
}
