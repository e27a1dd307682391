#include "humanoid/shape/segments.h"

#include "humanoid/shape/fit_steps.h"

pt_role pt_segment_of_role(pt_role role)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    if (left < PT_ROLE_NECK || left == PT_ROLE_SHOULDER) {
        return PT_ROLE_HIPS;
    }
    if (left < PT_ROLE_SHOULDER) {
        return PT_ROLE_HEAD;
    }
    if (pt_role_is_finger(role)) {
        return pt_role_on(PT_ROLE_HAND, pt_role_side(role));
    }
    return left == PT_ROLE_TOES ? pt_role_on(PT_ROLE_FOOT, pt_role_side(role)) : role;
}

/* Dempster's fractions of the body's mass. */
static float segment_mass(pt_role segment)
{
    switch (pt_role_on(segment, PT_LEFT)) {
    case PT_ROLE_HIPS:
        return 0.497F;
    case PT_ROLE_HEAD:
        return 0.081F;
    case PT_ROLE_UPPER_ARM:
        return 0.028F;
    case PT_ROLE_LOWER_ARM:
        return 0.016F;
    case PT_ROLE_HAND:
        return 0.006F;
    case PT_ROLE_UPPER_LEG:
        return 0.1F;
    case PT_ROLE_LOWER_LEG:
        return 0.0465F;
    default:
        return 0.0145F;
    }
}

/* Capsules that stand side by side on one bone share their volume. */
static float bulk_of(const pt_body_shape *shape, const pt_skeleton *rest, int index)
{
    const pt_bone_capsule *own = &shape->capsules[index];
    const pt_tapered_capsule capsule = pt_body_shape_capsule(shape, rest, index);
    int count = 0;
    for (int i = 0; i < shape->capsule_count; i++) {
        count += shape->capsules[i].role == own->role && shape->capsules[i].is_socket == own->is_socket;
    }
    const float radius = pt_capsule_radius(&capsule, 0.5F) / shape->size;
    const float length = pt_vec3_distance(capsule.ends[0], capsule.ends[1]) / shape->size;
    return (length + radius) * radius * radius / (float)count;
}

void pt_segments_add_masses(pt_body_shape *shape, const pt_skeleton *rest)
{
    float totals[PT_ROLE_COUNT] = {0};
    for (int i = 0; i < shape->capsule_count; i++) {
        totals[pt_segment_of_role(shape->capsules[i].role)] += bulk_of(shape, rest, i);
    }
    for (int i = 0; i < shape->capsule_count; i++) {
        const pt_role segment = pt_segment_of_role(shape->capsules[i].role);
        const pt_tapered_capsule capsule = pt_body_shape_capsule(shape, rest, i);
        const pt_vec3 centre =
            pt_capsule_point(&capsule, capsule.radii[1] / (capsule.radii[0] + capsule.radii[1]));
        pt_body_shape_add_mass(shape, rest, shape->capsules[i].bones[0], centre,
                               segment_mass(segment) * bulk_of(shape, rest, i) / totals[segment]);
    }
    pt_body_shape_normalize_masses(shape);
}

/* Crossed thighs flatten each other. */
float pt_segments_softness(pt_role a, pt_role b)
{
    return pt_role_on(a, PT_LEFT) == PT_ROLE_UPPER_LEG && pt_role_on(b, PT_LEFT) == PT_ROLE_UPPER_LEG ? 0.8F
                                                                                                      : 0.4F;
}

static bool is_upper_limb(pt_role segment)
{
    return pt_role_on(segment, PT_LEFT) == PT_ROLE_UPPER_ARM ||
           pt_role_on(segment, PT_LEFT) == PT_ROLE_UPPER_LEG;
}

static bool is_same_limb(pt_role a, pt_role b)
{
    const bool is_leg = pt_role_on(a, PT_LEFT) >= PT_ROLE_UPPER_LEG;
    return pt_role_has_side(a) && pt_role_has_side(b) && pt_role_side(a) == pt_role_side(b) &&
           is_leg == (pt_role_on(b, PT_LEFT) >= PT_ROLE_UPPER_LEG);
}

/* Whether a socket is sunk in another segment, or a thigh folds against the belly. */
static bool is_sunk_in(const pt_bone_capsule *capsule, pt_role other)
{
    const bool is_thigh = pt_role_on(capsule->role, PT_LEFT) == PT_ROLE_UPPER_LEG;
    if (is_thigh && other == PT_ROLE_HIPS) {
        return true;
    }
    return capsule->is_socket && (!pt_role_has_side(other) || is_upper_limb(other));
}

bool pt_segments_stay_apart(const pt_armature *armature, const pt_bone_capsule *a, const pt_bone_capsule *b)
{
    (void)armature;
    const pt_role first = pt_segment_of_role(a->role);
    const pt_role second = pt_segment_of_role(b->role);
    const bool are_central = !pt_role_has_side(first) && !pt_role_has_side(second);
    return !are_central && !is_same_limb(first, second) && !is_sunk_in(a, second) && !is_sunk_in(b, first);
}
