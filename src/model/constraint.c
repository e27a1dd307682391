#include "model/constraint.h"

#include <string.h>

const pt_block_type pt_constraints_type =
    PT_BLOCK_TYPE(pt_constraint, offsetof(pt_constraint, name), offsetof(pt_constraint, target.object),
                  offsetof(pt_constraint, target.bone), offsetof(pt_constraint, pole.object),
                  offsetof(pt_constraint, pole.bone), offsetof(pt_constraint, actions));

void pt_bone_reference_assign(pt_bone_reference *to, const pt_bone_reference *from)
{
    pt_text_link_assign(&to->object, from->object);
    pt_text_link_assign(&to->bone, from->bone);
}

void pt_bone_reference_release(pt_bone_reference *address)
{
    pt_block_release(address->object);
    pt_block_release(address->bone);
    *address = (pt_bone_reference){0};
}

int pt_constraints_find(const pt_constraint *constraints, const char *name)
{
    for (int i = 0; i < pt_count(constraints); i++) {
        if (strcmp(constraints[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

bool pt_constraint_overrides_position(const pt_constraint *constraint)
{
    const bool copies = constraint->kind == PT_COPY_LOCATION || constraint->kind == PT_COPY_TRANSFORMS;
    return constraint->kind == PT_IK ||
           (copies && constraint->space != PT_SPACE_LOCAL && constraint->mix == PT_MIX_REPLACE &&
            constraint->axes == PT_ALL_AXES);
}

bool pt_constraint_applies_to(const pt_constraint *constraint, int action)
{
    bool listed = pt_count(constraint->actions) == 0;
    for (int i = 0; i < pt_count(constraint->actions); i++) {
        listed |= constraint->actions[i] == action;
    }
    return listed;
}

static bool is_share(float value)
{
    return value >= 0 && value <= 1;
}

bool pt_constraint_is_valid(const pt_constraint *constraint)
{
    const pt_vec3 low = constraint->low;
    const pt_vec3 high = constraint->high;
    return is_share(constraint->along) && is_share(constraint->influence) &&
           is_share(constraint->unkeyed_influence) && (constraint->axes & ~PT_ALL_AXES) == 0 &&
           (constraint->inverted & ~PT_ALL_AXES) == 0 && low.x <= high.x && low.y <= high.y &&
           low.z <= high.z && constraint->chain >= 0;
}
