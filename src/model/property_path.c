#include "model/property_path.h"

bool pt_path_is_valid(pt_property_path path)
{
    return (path.bone != NULL) == pt_property_is_on_bone(path.property) &&
           (path.constraint != NULL) == (pt_properties[path.property].owner == PT_OWNER_CONSTRAINT) &&
           (path.name != NULL) == pt_property_is_named(path.property);
}

void pt_property_read(const pt_transform *transform, pt_property property, float *value)
{
    if (property == PT_ROTATION) {
        memcpy(value, &transform->rotation, sizeof transform->rotation);
    } else {
        memcpy(value, property == PT_SCALE ? &transform->scale : &transform->translation, sizeof(pt_vec3));
    }
}

void pt_property_write(pt_transform *transform, pt_property property, const float *value)
{
    if (property == PT_ROTATION) {
        transform->rotation = pt_quat_normalize(pt_quat_from_floats(value));
    } else {
        memcpy(property == PT_SCALE ? &transform->scale : &transform->translation, value, sizeof(pt_vec3));
    }
}

bool pt_property_equal(const pt_transform *a, const pt_transform *b, pt_property property)
{
    if (property == PT_ROTATION) {
        return memcmp(&a->rotation, &b->rotation, sizeof a->rotation) == 0;
    }
    return property == PT_SCALE ? pt_vec3_equal(a->scale, b->scale)
                                : pt_vec3_equal(a->translation, b->translation);
}
