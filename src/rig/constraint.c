#include "rig/constraint.h"

#include <string.h>

const pt_block_type pt_constraints_type =
    PT_BLOCK_TYPE(pt_constraint, offsetof(pt_constraint, name), offsetof(pt_constraint, target.object),
                  offsetof(pt_constraint, target.bone), offsetof(pt_constraint, pole.object),
                  offsetof(pt_constraint, pole.bone), offsetof(pt_constraint, actions));

void pt_address_assign(pt_address *to, const pt_address *from)
{
    pt_text_link_assign(&to->object, from->object);
    pt_text_link_assign(&to->bone, from->bone);
}

void pt_address_release(pt_address *address)
{
    pt_block_release(address->object);
    pt_block_release(address->bone);
    *address = (pt_address){0};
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

bool pt_constraint_decides_place(const pt_constraint *constraint)
{
    const bool copies = constraint->kind == PT_COPY_LOCATION || constraint->kind == PT_COPY_TRANSFORMS;
    return constraint->kind == PT_IK ||
           (copies && constraint->space != PT_SPACE_LOCAL && constraint->mix == PT_MIX_REPLACE &&
            constraint->axes == PT_ALL_AXES);
}

bool pt_constraint_is_for(const pt_constraint *constraint, int action)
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

bool pt_constraint_is_sound(const pt_constraint *constraint)
{
    const pt_vec3 low = constraint->low;
    const pt_vec3 high = constraint->high;
    return is_share(constraint->along) && is_share(constraint->influence) &&
           is_share(constraint->unkeyed_influence) && (constraint->axes & ~PT_ALL_AXES) == 0 &&
           (constraint->inverted & ~PT_ALL_AXES) == 0 && low.x <= high.x && low.y <= high.y &&
           low.z <= high.z && constraint->chain >= 0;
}
