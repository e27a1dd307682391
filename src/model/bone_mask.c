#include "model/bone_mask.h"

#define MASK_FIELDS(ROW, T)                      \
    ROW(T, TEXT, bone, "bone", .required = true) \
    ROW(T, FLAG, alone, "alone")

PT_DEFINE_SCHEMA(pt_bone_mask_type, pt_bone_mask_schema, pt_bone_mask, MASK_FIELDS, PT_OWNER_NONE);

bool pt_bone_mask_contains(const pt_bone_mask *mask, const pt_armature *armature, int bone)
{
    bool contains = pt_count(mask) == 0;
    for (int i = 0; !contains && i < pt_count(mask); i++) {
        const int top = pt_armature_find(armature, mask[i].bone);
        contains =
            top != PT_NO_BONE && (mask[i].alone ? top == bone : pt_armature_is_above(armature, top, bone));
    }
    return contains && bone != PT_NO_BONE;
}

bool pt_bone_mask_has_face(const pt_bone_mask *mask, const pt_armature *armature)
{
    bool has_face = pt_count(mask) == 0;
    const int head = has_face ? PT_NO_BONE : pt_armature_find_role(armature, PT_ROLE_HEAD);
    for (int i = 0; head != PT_NO_BONE && !has_face && i < pt_count(mask); i++) {
        const int top = pt_armature_find(armature, mask[i].bone);
        has_face = top != PT_NO_BONE && !mask[i].alone && pt_armature_is_above(armature, top, head);
    }
    return has_face;
}

bool pt_bone_mask_selects(const pt_bone_mask *mask, const pt_armature *armature, pt_property_path path)
{
    if (pt_property_is_face(path.property)) {
        return pt_bone_mask_has_face(mask, armature);
    }
    return path.bone ? pt_bone_mask_contains(mask, armature, pt_armature_find(armature, path.bone))
                     : pt_count(mask) == 0;
}
