#include "model/bone_mask.h"

const pt_block_type pt_bone_mask_type = PT_BLOCK_TYPE(pt_bone_mask, offsetof(pt_bone_mask, bone));

bool pt_bone_mask_contains(const pt_bone_mask *mask, const pt_armature *armature, int bone)
{
    bool holds = pt_count(mask) == 0;
    for (int i = 0; !holds && i < pt_count(mask); i++) {
        const int top = pt_armature_find(armature, mask[i].bone);
        holds =
            top != PT_NO_BONE && (mask[i].alone ? top == bone : pt_armature_is_above(armature, top, bone));
    }
    return holds && bone != PT_NO_BONE;
}
