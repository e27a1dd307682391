#include "editor/snap/fingers.h"

enum { CURL_STEP = 3 }; /* degrees */

static const int MAX_CURL[PT_KNUCKLES] = {30, 42, 21};
static const float FINGER_RADIUS = 0.055F; /* of the hand's length */

/* The cosine between a hand and a fingertip that has closed further than draping takes it. */
static const float CLOSED = -0.25F;

/* T-pose directions for the left hand. */
static const pt_vec3 THUMB[PT_KNUCKLES] = {{0.78F, -0.06F, 0.62F}, {0.92F, 0, 0.39F}, {0.92F, 0.05F, 0.39F}};
static const float SPREAD = 0.07F; /* between neighbouring fingers */

/* The roles of a finger that the rig has, from the hand outward. */
typedef struct finger_chain {
    pt_role roles[PT_KNUCKLES];
    int count;
} finger_chain;

static finger_chain chain_of(pt_figure figure, pt_side side, pt_finger finger)
{
    finger_chain chain = {.count = 0};
    for (int knuckle = 0; knuckle < PT_KNUCKLES; knuckle++) {
        const pt_role role = pt_finger_role(side, finger, knuckle);
        if (pt_humanoid_has(figure.humanoid, role)) {
            chain.roles[chain.count++] = role;
        }
    }
    return chain;
}

/* A finger bone from end to end. The last continues the one before it in the T-pose, and a lone one the line
 * from the wrist. */
static pt_vec3 bone_of(pt_figure figure, const finger_chain *chain, int index)
{
    const pt_role role = chain->roles[index];
    if (index + 1 < chain->count) {
        return pt_vec3_sub(pt_figure_head(figure, chain->roles[index + 1]), pt_figure_head(figure, role));
    }
    const pt_humanoid_bone *bones = figure.humanoid->bones;
    const pt_vec3 before = pt_vec3_sub(bones[role].head, bones[bones[role].above].head);
    return pt_figure_vector(figure, role, pt_vec3_scale(before, 0.8F));
}

bool pt_figure_has_loose_fingers(pt_figure figure, pt_side side)
{
    const pt_vec3 along =
        pt_figure_side_direction(figure, pt_role_on(PT_ROLE_HAND, side), side, (pt_vec3){1, 0, 0});
    bool has_fingers = false;
    for (pt_finger finger = PT_INDEX; finger < PT_FINGER_COUNT; finger++) {
        const finger_chain chain = chain_of(figure, side, finger);
        has_fingers |= chain.count > 0;
        if (chain.count > 0 &&
            pt_vec3_dot(pt_vec3_normalize(bone_of(figure, &chain, chain.count - 1)), along) < CLOSED) {
            return false;
        }
    }
    return has_fingers;
}

void pt_figure_flatten_fingers(pt_figure figure, pt_side side)
{
    const pt_role hand = pt_role_on(PT_ROLE_HAND, side);
    for (pt_finger finger = PT_THUMB; finger < PT_FINGER_COUNT; finger++) {
        const finger_chain chain = chain_of(figure, side, finger);
        for (int i = 0; i < chain.count; i++) {
            const pt_vec3 straight = {1, 0, SPREAD * ((float)PT_MIDDLE - (float)finger)};
            const pt_vec3 wanted =
                pt_figure_side_direction(figure, hand, side, finger == PT_THUMB ? THUMB[i] : straight);
            pt_figure_orient(figure, chain.roles[i], pt_figure_direction(figure, hand, PT_UPWARD),
                             pt_figure_direction(figure, hand, PT_FORWARD));
            pt_figure_rotate(figure, chain.roles[i], pt_quat_from_to(bone_of(figure, &chain, i), wanted));
        }
    }
}

/* Whether the finger from one bone on would be in the surface after that bone's rotation. */
static bool would_touch(pt_figure figure, const finger_chain *chain, int first, pt_quat rotation,
                        pt_patch surface, float radius)
{
    const pt_vec3 pivot = pt_figure_head(figure, chain->roles[first]);
    for (int i = first; i < chain->count; i++) {
        const pt_vec3 end = pt_vec3_add(pt_figure_head(figure, chain->roles[i]), bone_of(figure, chain, i));
        const pt_vec3 moved = pt_vec3_add(pivot, pt_quat_rotate(rotation, pt_vec3_sub(end, pivot)));
        if (pt_patch_is_within(surface, moved, radius)) {
            return true;
        }
    }
    return false;
}

void pt_figure_drape_fingers(pt_figure figure, pt_side side, const pt_snap_pad *hand, pt_patch surface)
{
    const pt_vec3 axis = pt_vec3_normalize(pt_vec3_cross(hand->along, hand->facing));
    for (pt_finger finger = PT_INDEX; finger < PT_FINGER_COUNT; finger++) {
        const finger_chain chain = chain_of(figure, side, finger);
        for (int i = 0; i < chain.count; i++) {
            pt_quat curl = PT_QUAT_IDENTITY;
            for (int degrees = CURL_STEP; degrees <= MAX_CURL[i]; degrees += CURL_STEP) {
                const pt_quat further = pt_quat_from_axis_angle(axis, pt_radians(degrees));
                if (would_touch(figure, &chain, i, further, surface, FINGER_RADIUS * hand->size)) {
                    break;
                }
                curl = further;
            }
            pt_figure_rotate(figure, chain.roles[i], curl);
        }
    }
}
