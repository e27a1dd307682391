#include "model/humanoid_role.h"

#include "base/scalar.h"

pt_choice_name pt_role_name(pt_role role)
{
    return pt_text_choice_name(PT_ROLE_NAMES, (int)role);
}

pt_role pt_role_named(const char *name)
{
    const int index = pt_text_choice(name, PT_ROLE_NAMES);
    return index > 0 ? (pt_role)index : PT_ROLE_NONE;
}

/* What people call the joints that the profile names after bones. */
static pt_role role_by_everyday_name(const char *name)
{
    static const struct {
        const char *ending;
        pt_role left;
    } NAMES[] = {
        {"Elbow", PT_ROLE_LOWER_ARM}, {"Forearm", PT_ROLE_LOWER_ARM}, {"Wrist", PT_ROLE_HAND},
        {"Thigh", PT_ROLE_UPPER_LEG}, {"Knee", PT_ROLE_LOWER_LEG},    {"Ankle", PT_ROLE_FOOT},
    };
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        if (pt_text_ends_with(name, NAMES[i].ending)) {
            return pt_role_on(NAMES[i].left, *name == 'R' || *name == 'r' ? PT_RIGHT : PT_LEFT);
        }
    }
    return PT_ROLE_NONE;
}

pt_status pt_role_find(const char *name, pt_role *role, pt_error *error)
{
    *role = pt_role_named(name);
    if (*role != PT_ROLE_NONE) {
        return PT_OK;
    }
    const pt_role meant = role_by_everyday_name(name);
    if (meant != PT_ROLE_NONE) {
        return pt_fail(error, PT_BAD_INPUT, "the humanoid profile has no \"%s\"; it calls that %s", name,
                       pt_role_name(meant).text);
    }
    pt_choice_name names[PT_ROLE_COUNT];
    pt_suggestion suggestion = {.typed = name};
    for (pt_role each = PT_ROLE_ROOT; each < PT_ROLE_COUNT; each++) {
        names[each] = pt_role_name(each);
        pt_suggestion_offer(&suggestion, names[each].text);
    }
    return pt_fail(error, PT_BAD_INPUT, "the humanoid profile has no \"%s\"%s", name,
                   pt_suggestion_phrase(&suggestion, "; its names are like Hips and LeftUpperArm"));
}

pt_role pt_role_parent(pt_role role)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    if (pt_role_is_finger(role) && (left - PT_ROLE_FINGERS) % PT_KNUCKLES == 0) {
        return pt_role_on(PT_ROLE_HAND, pt_role_side(role));
    }
    switch (left) {
    case PT_ROLE_NONE:
        return PT_ROLE_NONE;
    case PT_ROLE_EYE:
        return PT_ROLE_HEAD;
    case PT_ROLE_SHOULDER:
        return PT_ROLE_UPPER_CHEST;
    case PT_ROLE_UPPER_LEG:
        return PT_ROLE_HIPS;
    default:
        return role - 1;
    }
}

bool pt_role_is_required(pt_role role)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    return left == PT_ROLE_HIPS || left == PT_ROLE_SPINE || left == PT_ROLE_HEAD ||
           (left >= PT_ROLE_UPPER_ARM && left <= PT_ROLE_HAND) ||
           (left >= PT_ROLE_UPPER_LEG && left <= PT_ROLE_FOOT);
}
