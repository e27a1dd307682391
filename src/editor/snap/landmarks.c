#include "editor/snap/landmarks.h"

#include "ops/snap/crossed_legs.h"

#define TRUNK_ROLES PT_ROLE_RANGE(PT_ROLE_HIPS, PT_ROLE_UPPER_CHEST)

/* A landmark is where a ray out of the body leaves the skin. The vectors are T-pose vectors, for the left
 * side and the left hand. */
typedef struct landmark_rule {
    pt_role from, to; /* the ray starts between these two joints */
    float factor;
    pt_role frame; /* whose bone the vectors rotate with; the nearest ancestor stands in for a missing one */
    pt_role_set skin;
    pt_vec3 outward, fingers;
    pt_vec3 elbow; /* in the chest's axes */
} landmark_rule;

static const landmark_rule RULES[] = {
    [PT_SKIN_CHIN] = {PT_ROLE_HEAD,
                      PT_ROLE_HEAD,
                      0,
                      PT_ROLE_HEAD,
                      PT_HEAD_ROLES,
                      {0.48F, -0.66F, 0.58F},
                      {0.7F, 0.7F, 0},
                      {0.45F, -1, 0.4F}},
    [PT_SKIN_CHEST] = {PT_ROLE_SPINE,
                       PT_ROLE_NECK,
                       0.68F,
                       PT_ROLE_UPPER_CHEST,
                       TRUNK_ROLES,
                       {0, 0.1F, 1},
                       {-0.85F, 0.5F, 0},
                       {0.6F, -1, 0.1F}},
    [PT_SKIN_SHOULDER] = {PT_ROLE_UPPER_ARM,
                          PT_ROLE_NECK,
                          0.15F,
                          PT_ROLE_UPPER_CHEST,
                          TRUNK_ROLES | PT_BOTH_ROLE_BITS(PT_ROLE_SHOULDER) |
                              PT_BOTH_ROLE_BITS(PT_ROLE_UPPER_ARM),
                          {0.1F, 0.7F, 0.7F},
                          {-0.6F, 0.6F, -0.5F},
                          {0, -0.7F, 1}},
    [PT_SKIN_HIP] = {PT_ROLE_UPPER_LEG,
                     PT_ROLE_UPPER_ARM,
                     0.2F,
                     PT_ROLE_HIPS,
                     TRUNK_ROLES | PT_BOTH_ROLE_BITS(PT_ROLE_UPPER_LEG),
                     {1, 0.1F, 0.25F},
                     {-0.3F, -0.65F, 0.7F},
                     {1, 0, -0.45F}},
    [PT_SKIN_THIGH] = {PT_ROLE_UPPER_LEG,
                       PT_ROLE_LOWER_LEG,
                       0.6F,
                       PT_ROLE_UPPER_LEG,
                       PT_LEG_ROLES,
                       {0.15F, 0, 1},
                       {-0.3F, -1, 0},
                       {0.5F, -0.2F, -1}},
    [PT_SKIN_KNEE] = {PT_ROLE_UPPER_LEG,
                      PT_ROLE_LOWER_LEG,
                      0.92F,
                      PT_ROLE_UPPER_LEG,
                      PT_LEG_ROLES,
                      {0, -0.1F, 1},
                      {-0.15F, -1, 0},
                      {0.7F, -0.6F, -0.6F}},
};

static const pt_vec3 ACROSS_KNEE = {-0.75F, -0.65F, 0}; /* the fingers, on the other side's knee */

/* From the head's joint, the chin is the point of the face that is farthest this way. */
static const pt_vec3 CHIN_DIRECTION = {0, -0.8F, 0.6F};

static pt_role present_role(pt_figure figure, pt_role role)
{
    if (pt_humanoid_has(figure.humanoid, role)) {
        return role;
    }
    return role == PT_ROLE_NECK ? PT_ROLE_HEAD : figure.humanoid->bones[role].above;
}

pt_side pt_skin_landmark_side(pt_figure figure, pt_skin_landmark landmark, pt_side limb)
{
    const pt_side other = limb == PT_LEFT ? PT_RIGHT : PT_LEFT;
    if (landmark == PT_SKIN_KNEE) {
        return pt_figure_crosses_leg(figure, other) ? other : limb;
    }
    return landmark == PT_SKIN_SHOULDER ? other : limb;
}

/* Searches the outline in which the head's plane of symmetry cuts the skin. */
static pt_vec3 find_chin(pt_figure figure, pt_patch head)
{
    const pt_vec3 origin = pt_figure_head(figure, PT_ROLE_HEAD);
    const pt_vec3 left = pt_figure_direction(figure, PT_ROLE_HEAD, (pt_vec3){1, 0, 0});
    const pt_vec3 direction = pt_figure_direction(figure, PT_ROLE_HEAD, CHIN_DIRECTION);
    pt_vec3 chin = {0, 0, 0};
    float farthest = -INFINITY;
    for (int i = 0; i < 3 * head.count; i++) {
        const pt_vec3 a = pt_vec3_sub(head.triangles[i / 3].corners[i % 3], origin);
        const pt_vec3 b = pt_vec3_sub(head.triangles[i / 3].corners[(i + 1) % 3], origin);
        const float a_side = pt_vec3_dot(a, left);
        const float b_side = pt_vec3_dot(b, left);
        if ((a_side < 0) != (b_side < 0)) {
            const pt_vec3 cut = pt_vec3_lerp(a, b, a_side / (a_side - b_side));
            chin = pt_vec3_dot(cut, direction) > farthest ? cut : chin;
            farthest = pt_vec3_dot(chin, direction);
        }
    }
    return pt_vec3_add(origin, chin);
}

static pt_vec3 leave_skin(pt_patch skin, pt_vec3 inside, pt_vec3 outward)
{
    const float beyond = 1.5F * pt_maxf(pt_patch_extent(skin, inside, outward), 0);
    const pt_patch_hit hit =
        pt_patch_raycast(skin, pt_vec3_mul_add(inside, outward, beyond), pt_vec3_scale(outward, -1));
    const pt_patch_hit found = hit.found ? hit : pt_patch_nearest(skin, inside);
    return found.found ? found.point : inside;
}

pt_snap_site pt_skin_landmark_site(pt_snap_scene *scene, int object, pt_figure figure,
                                   pt_skin_landmark landmark, pt_side side, pt_side hand)
{
    const landmark_rule *rule = &RULES[landmark];
    const pt_role frame = present_role(figure, pt_role_on(rule->frame, side));
    const pt_patch skin = pt_snap_scene_skin_of_roles(scene, object, rule->skin);
    pt_vec3 outward = pt_figure_side_direction(figure, frame, side, rule->outward);
    if (landmark == PT_SKIN_KNEE && pt_figure_has_lap(figure, side)) {
        /* A raised knee is touched from above. */
        outward = pt_vec3_normalize(pt_vec3_mul_add(outward, PT_UPWARD, 2));
    }
    const pt_vec3 inside =
        pt_vec3_lerp(pt_figure_head(figure, pt_role_on(rule->from, side)),
                     pt_figure_head(figure, present_role(figure, pt_role_on(rule->to, side))), rule->factor);
    const pt_vec3 point =
        landmark == PT_SKIN_CHIN ? find_chin(figure, skin) : leave_skin(skin, inside, outward);
    pt_snap_site site =
        pt_snap_site_at(scene, (pt_bone_handle){object, pt_figure_joint(figure, frame)}, point, outward);
    /* A thumb that brushes the throat must not keep the palm from the chin, nor a hand on the other cheek. */
    site.ignored = landmark == PT_SKIN_CHIN ? PT_ALL_ROLES & ~PT_HEAD_ROLES : 0;
    if (hand != PT_SIDES && pt_skin_landmark_side(figure, landmark, hand) == side) {
        const bool is_far_knee = landmark == PT_SKIN_KNEE && side != hand;
        site.fingers =
            pt_figure_side_direction(figure, frame, hand, is_far_knee ? ACROSS_KNEE : rule->fingers);
        site.elbow =
            pt_figure_side_direction(figure, present_role(figure, PT_ROLE_UPPER_CHEST), hand, rule->elbow);
    }
    return site;
}
