/* A humanoid's capsules come from cross-sections of its skin. Every length here is a fraction of the leg's
 * length, and every point is in the T-pose, unless a comment says otherwise. */
#include "humanoid/shape/fit.h"
#include "humanoid/shape/fit_steps.h"
#include "humanoid/shape/segments.h"
#include "rig/body_regions.h"

static const pt_vec3 LEFT = {1, 0, 0};
static const pt_vec3 UP = {0, 1, 0};
static const pt_vec3 FORWARD = {0, 0, 1};

typedef struct humanoid_fit {
    pt_body_shape *shape;
    const pt_humanoid *humanoid;
    const pt_rest_skin *skin;
    const pt_body_region *regions;
    bool *uses_bone; /* the bones whose skin is being measured */
    float leg;
} humanoid_fit;

/* A cross-section as a rectangle: its centre, and the offsets to two sides. */
typedef struct skin_section {
    pt_vec3 centre, u, v;
} skin_section;

static pt_vec3 head_of(const humanoid_fit *fit, pt_role role)
{
    return fit->humanoid->bones[role].head;
}

static pt_vec3 middle_of_pair(const humanoid_fit *fit, pt_role left)
{
    return pt_vec3_lerp(head_of(fit, left), head_of(fit, pt_role_mirrored(left)), 0.5F);
}

static pt_vec3 direction_at_rest(const humanoid_fit *fit, pt_role role, pt_vec3 direction)
{
    return pt_quat_rotate(pt_quat_inverse(fit->humanoid->bones[role].to_tpose), direction);
}

static pt_vec3 point_at_rest(const humanoid_fit *fit, pt_role role, pt_vec3 point)
{
    return pt_vec3_add(pt_humanoid_rest_head(fit->humanoid, role),
                       direction_at_rest(fit, role, pt_vec3_sub(point, head_of(fit, role))));
}

/* `kinds` has a bit for each pt_body_region_kind. PT_SIDES takes the limbs of both sides. Collarbones count
 * as trunk. */
static void use_regions(const humanoid_fit *fit, unsigned kinds, pt_side side)
{
    const pt_bone *bones = fit->humanoid->skeleton.armature->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const bool is_collarbone = pt_role_on(bones[bone].role, PT_LEFT) == PT_ROLE_SHOULDER;
        const pt_body_region_kind kind = is_collarbone ? PT_REGION_TRUNK : fit->regions[bone].kind;
        fit->uses_bone[bone] = (kinds >> kind & 1U) && (side == PT_SIDES || fit->regions[bone].side == side);
    }
}

/* Replaces a typical section by the skin's own. An open skin, such as one side of a robe, may make the
 * section only a little larger. */
static skin_section measure(const humanoid_fit *fit, pt_role role, skin_section typical)
{
    const pt_vec3 u = pt_vec3_normalize(typical.u);
    const pt_vec3 v = pt_vec3_normalize(typical.v);
    const pt_slice_plane plane = {point_at_rest(fit, role, typical.centre), direction_at_rest(fit, role, u),
                                  direction_at_rest(fit, role, v)};
    pt_girth girth;
    if (!pt_rest_skin_girth(fit->skin, fit->uses_bone, &plane, &girth)) {
        return typical;
    }
    const bool holds_bone = fabsf(girth.centre_u) < girth.half_u && fabsf(girth.centre_v) < girth.half_v;
    const bool is_larger =
        girth.half_u + girth.half_v > 1.3F * (pt_vec3_length(typical.u) + pt_vec3_length(typical.v));
    if (!girth.is_closed && (is_larger || !holds_bone)) {
        return typical;
    }
    return (skin_section){
        pt_vec3_mul_add(pt_vec3_mul_add(typical.centre, u, girth.centre_u), v, girth.centre_v),
        pt_vec3_scale(u, girth.half_u), pt_vec3_scale(v, girth.half_v)};
}

static skin_section section_at(pt_vec3 centre, pt_vec3 u, float half_u, pt_vec3 v, float half_v)
{
    return (skin_section){centre, pt_vec3_scale(u, half_u), pt_vec3_scale(v, half_v)};
}

static float thin_half(const skin_section *cut)
{
    return pt_minf(pt_vec3_length(cut->u), pt_vec3_length(cut->v));
}

static float wide_half(const skin_section *cut)
{
    return pt_maxf(pt_vec3_length(cut->u), pt_vec3_length(cut->v));
}

static void add_capsule(const humanoid_fit *fit, pt_role role, pt_role end_role, pt_tapered_capsule solid,
                        bool is_socket)
{
    const pt_humanoid_bone *bones = fit->humanoid->bones;
    solid.ends[0] = point_at_rest(fit, role, solid.ends[0]);
    solid.ends[1] = point_at_rest(fit, end_role, solid.ends[1]);
    pt_body_shape_add_capsule(
        fit->shape, &fit->humanoid->skeleton,
        (pt_bone_capsule){solid, {bones[role].joint, bones[end_role].joint}, role, .is_socket = is_socket});
}

/* Fills the space between two sections with up to `most` capsules side by side. */
static void add_row(const humanoid_fit *fit, pt_role role, const skin_section cuts[2], int most)
{
    const float aspect =
        (wide_half(&cuts[0]) + wide_half(&cuts[1])) / (thin_half(&cuts[0]) + thin_half(&cuts[1]));
    const int count = aspect < 1.08F ? 1 : pt_min(aspect < 1.65F ? 2 : 3, most);
    for (int column = 0; column < count; column++) {
        const float across = count == 1 ? 0 : 2 * (float)column / (float)(count - 1) - 1;
        pt_tapered_capsule solid;
        for (int end = 0; end < 2; end++) {
            const skin_section *cut = &cuts[end];
            const pt_vec3 wide = pt_vec3_length(cut->u) > pt_vec3_length(cut->v) ? cut->u : cut->v;
            solid.ends[end] =
                pt_vec3_mul_add(cut->centre, wide, across * (1 - thin_half(cut) / wide_half(cut)));
            solid.radii[end] = thin_half(cut);
        }
        add_capsule(fit, role, role, solid, false);
    }
}

/* The trunk's joints from the hips up. Returns their count. */
static int list_trunk(const humanoid_fit *fit, pt_role roles[4])
{
    int count = 0;
    for (pt_role role = PT_ROLE_HIPS; role <= PT_ROLE_UPPER_CHEST; role++) {
        if (pt_humanoid_has(fit->humanoid, role)) {
            roles[count++] = role;
        }
    }
    return count;
}

static skin_section measure_trunk(const humanoid_fit *fit, pt_role role, float height)
{
    const pt_vec3 hips = middle_of_pair(fit, PT_ROLE_UPPER_LEG);
    const pt_vec3 shoulders = middle_of_pair(fit, PT_ROLE_UPPER_ARM);
    pt_vec3 centre =
        pt_vec3_lerp(hips, shoulders, pt_clampf((height - hips.y) / (shoulders.y - hips.y), 0, 1));
    centre.y = height;
    const float half_width = pt_clampf(0.8F * pt_vec3_distance(shoulders, head_of(fit, PT_ROLE_UPPER_ARM)),
                                       0.1F * fit->leg, 0.17F * fit->leg);
    return measure(fit, role, section_at(centre, LEFT, half_width, FORWARD, 0.68F * half_width));
}

/* The capsules' round ends make the seat and the top of the chest, so the axes stop short of both. */
static void fit_trunk(const humanoid_fit *fit)
{
    pt_role roles[4];
    const int count = list_trunk(fit, roles);
    const float hips = middle_of_pair(fit, PT_ROLE_UPPER_LEG).y;
    const float length = pt_maxf(middle_of_pair(fit, PT_ROLE_UPPER_ARM).y - hips, 0.05F * fit->leg);
    use_regions(fit, 1U << PT_REGION_TRUNK | 1U << PT_REGION_LEG, PT_SIDES);
    skin_section cuts[2] = {measure_trunk(fit, PT_ROLE_HIPS, hips + 0.1F * length)};
    skin_section chest = measure_trunk(fit, roles[count - 1], hips + 0.75F * length);
    const float low = hips + pt_clampf(thin_half(&cuts[0]) - 0.09F * fit->leg, 0, 0.4F * length);
    const float high = pt_maxf(hips + 1.1F * length - thin_half(&chest), low + 0.1F * length);
    cuts[0].centre.y = low;
    chest.centre.y = high;
    for (int i = 0; i < count && cuts[0].centre.y < high; i++) {
        const float next = i + 1 < count ? head_of(fit, roles[i + 1]).y : high;
        if (next > cuts[0].centre.y + 0.05F * length) {
            cuts[1] = next < high - 0.1F * length ? measure_trunk(fit, roles[i + 1], next) : chest;
            add_row(fit, roles[i], cuts, 3);
            cuts[0] = cuts[1];
        }
    }
}

/* The middle of the skin above the head's joint, by area; else a typical head's. */
static pt_vec3 find_skull(const humanoid_fit *fit)
{
    const pt_humanoid_bone *head = &fit->humanoid->bones[PT_ROLE_HEAD];
    const pt_vec3 joint = pt_humanoid_rest_head(fit->humanoid, PT_ROLE_HEAD);
    const pt_rest_skin *skin = fit->skin;
    pt_vec3 sum = {0, 0, 0};
    float total = 0;
    for (int bone = 0; bone < skin->bone_count; bone++) {
        for (int i = skin->starts[bone]; fit->uses_bone[bone] && i < skin->starts[bone + 1]; i++) {
            const pt_vec3 *corners = skin->corners + 3 * (size_t)i;
            const pt_vec3 centre =
                pt_vec3_lerp(pt_vec3_lerp(corners[0], corners[1], 0.5F), corners[2], 1 / 3.0F);
            const pt_vec3 offset = pt_quat_rotate(head->to_tpose, pt_vec3_sub(centre, joint));
            const float area = pt_vec3_length(
                pt_vec3_cross(pt_vec3_sub(corners[1], corners[0]), pt_vec3_sub(corners[2], corners[0])));
            sum = pt_vec3_mul_add(sum, offset, offset.y > 0 ? area : 0);
            total += offset.y > 0 ? area : 0;
        }
    }
    return pt_vec3_add(head->head, total > 0 ? pt_vec3_scale((pt_vec3){0, sum.y, sum.z}, 1 / total)
                                             : pt_vec3_scale((pt_vec3){0, 0.08F, 0.02F}, fit->leg));
}

static void fit_neck(const humanoid_fit *fit, float widest)
{
    if (!pt_humanoid_has(fit->humanoid, PT_ROLE_NECK)) {
        return;
    }
    const pt_vec3 base = head_of(fit, PT_ROLE_NECK);
    const pt_vec3 top = head_of(fit, PT_ROLE_HEAD);
    const pt_vec3 middle = pt_vec3_lerp(base, top, 0.6F);
    const float typical = 0.06F * fit->leg;
    const skin_section cut = measure(fit, PT_ROLE_NECK, section_at(middle, LEFT, typical, FORWARD, typical));
    const float radius = pt_minf(pt_minf(thin_half(&cut), widest), 2.5F * typical);
    const pt_vec3 shift = pt_vec3_scale(pt_vec3_sub(cut.centre, middle), radius / wide_half(&cut));
    add_capsule(fit, PT_ROLE_NECK, PT_ROLE_NECK,
                (pt_tapered_capsule){{pt_vec3_add(base, shift), pt_vec3_add(top, shift)}, {radius, radius}},
                true);
}

/* Fills the head's box, which has this section through its middle and this offset to a third side. */
static void add_block(const humanoid_fit *fit, skin_section middle, pt_vec3 half_axis)
{
    const float reach = pt_maxf(1 - thin_half(&middle) / pt_vec3_length(half_axis), 0);
    skin_section cuts[2] = {middle, middle};
    cuts[0].centre = pt_vec3_mul_add(middle.centre, half_axis, -reach);
    cuts[1].centre = pt_vec3_mul_add(middle.centre, half_axis, reach);
    add_row(fit, PT_ROLE_HEAD, cuts, 2);
}

/* Rays run down the neck and along the hair, so the chin is held to a little below the joint. */
static void fit_head(const humanoid_fit *fit)
{
    use_regions(fit, 1U << PT_REGION_HEAD, PT_SIDES);
    const float leg = fit->leg;
    const skin_section profile =
        measure(fit, PT_ROLE_HEAD, section_at(find_skull(fit), FORWARD, 0.11F * leg, UP, 0.13F * leg));
    const float joint = head_of(fit, PT_ROLE_HEAD).y;
    const float crown = profile.centre.y + profile.v.y;
    const float chin = pt_maxf(profile.centre.y - profile.v.y, joint - 0.35F * fabsf(crown - joint));
    const pt_vec3 brow = {profile.centre.x, chin + 0.6F * (crown - chin), profile.centre.z};
    const skin_section plan =
        measure(fit, PT_ROLE_HEAD, section_at(brow, LEFT, 0.085F * leg, FORWARD, 0.11F * leg));
    fit->shape->size = pt_maxf(crown - fit->humanoid->floor, 2 * leg);
    const float half_height = (crown - chin) / 2;
    skin_section upright = plan;
    upright.centre.y = chin + half_height;
    if (half_height >= thin_half(&plan)) {
        add_block(fit, upright, pt_vec3_scale(UP, half_height));
    } else {
        add_block(fit, (skin_section){upright.centre, plan.v, pt_vec3_scale(UP, half_height)}, plan.u);
    }
    fit_neck(fit, 0.8F * pt_minf(thin_half(&plan), half_height));
}

/* One end of a limb's bone: the sphere that fits the skin at a place along the bone. */
typedef struct limb_sphere {
    pt_vec3 centre;
    float radius;
} limb_sphere;

typedef struct limb_station {
    float measured_at, placed_at; /* 0..1 along the bone */
    float typical_radius;
} limb_station;

/* The elbow's or knee's skin gives a poor section if the limb is bent at rest, so the stations stand off it.
 */
static const limb_station UPPER_ARM[] = {{0.45F, 0.05F, 0.055F}, {0.6F, 0.6F, 0.05F}, {0.85F, 1, 0.044F}};
static const limb_station LOWER_ARM[] = {{0.25F, 0.1F, 0.046F}, {0.85F, 0.92F, 0.031F}};
static const limb_station UPPER_LEG[] = {{0.35F, 0.08F, 0.095F}, {0.55F, 0.55F, 0.08F}, {0.88F, 1, 0.062F}};
static const limb_station LOWER_LEG[] = {{0.3F, 0.15F, 0.064F}, {0.8F, 0.95F, 0.04F}};

static limb_sphere measure_limb(const humanoid_fit *fit, pt_role role, const limb_station *station,
                                float widest)
{
    const pt_vec3 from = head_of(fit, role);
    const pt_vec3 to = head_of(fit, (pt_role)(role + 1));
    const pt_quat axes = pt_profile_axes(role);
    const pt_vec3 at = pt_vec3_lerp(from, to, station->measured_at);
    const float typical = station->typical_radius * fit->leg;
    const skin_section cut =
        measure(fit, role,
                section_at(at, pt_quat_rotate(axes, LEFT), typical, pt_quat_rotate(axes, FORWARD), typical));
    const float mean = pt_minf((thin_half(&cut) + wide_half(&cut)) / 2, 1.2F * thin_half(&cut));
    const float radius = pt_minf(mean, widest);
    const pt_vec3 shift = pt_vec3_scale(pt_vec3_sub(cut.centre, at), radius / mean);
    return (limb_sphere){pt_vec3_add(pt_vec3_lerp(from, to, station->placed_at), shift), radius};
}

static void add_limb_capsule(const humanoid_fit *fit, pt_role role, limb_sphere from, limb_sphere to,
                             bool is_socket)
{
    add_capsule(fit, role, role, (pt_tapered_capsule){{from.centre, to.centre}, {from.radius, to.radius}},
                is_socket);
}

/* Returns the radius at the wrist or the ankle. */
static float fit_limb(const humanoid_fit *fit, pt_role upper, const limb_station upper_stations[3],
                      const limb_station lower_stations[2], float widest)
{
    const pt_role lower = (pt_role)(upper + 1);
    const limb_sphere middle = measure_limb(fit, upper, &upper_stations[1], widest);
    const limb_sphere end = measure_limb(fit, lower, &lower_stations[1], widest);
    const limb_sphere top =
        measure_limb(fit, upper, &upper_stations[0], pt_minf(widest, 1.3F * middle.radius));
    add_limb_capsule(fit, upper, top, middle, true);
    add_limb_capsule(fit, upper, middle, measure_limb(fit, upper, &upper_stations[2], widest), false);
    add_limb_capsule(fit, lower, measure_limb(fit, lower, &lower_stations[0], widest), end, false);
    return end.radius;
}

/* Leaves out what the hand holds: the skin of bones with no role, unless the hand's own joint has none. */
static void use_hand(const humanoid_fit *fit, pt_role hand)
{
    const pt_bone *bones = fit->humanoid->skeleton.armature->bones;
    const int joint = fit->humanoid->bones[hand].joint;
    use_regions(fit, 1U << PT_REGION_HAND, pt_role_side(hand));
    for (int bone = 0; fit->skin->starts[joint + 1] > fit->skin->starts[joint] && bone < pt_count(bones);
         bone++) {
        fit->uses_bone[bone] &= bones[bone].role != PT_ROLE_NONE;
    }
}

/* From the wrist to the knuckles or, on a hand without fingers, to the tip. */
static pt_vec3 palm_span(const humanoid_fit *fit, pt_role hand, pt_role finger)
{
    const pt_vec3 wrist = head_of(fit, hand);
    if (finger != PT_ROLE_NONE) {
        return pt_vec3_sub(head_of(fit, finger), wrist);
    }
    const pt_vec3 outward = pt_vec3_scale(LEFT, pt_side_sign(pt_role_side(hand)));
    const float forearm = pt_vec3_distance(wrist, head_of(fit, (pt_role)(hand - 1)));
    const pt_vec3 centre = pt_vec3_mul_add(wrist, outward, 0.3F * forearm);
    const skin_section cut =
        measure(fit, hand, section_at(centre, outward, 0.3F * forearm, FORWARD, 0.05F * fit->leg));
    const float length = pt_vec3_dot(pt_vec3_sub(pt_vec3_add(cut.centre, cut.u), wrist), outward);
    return pt_vec3_scale(outward, pt_clampf(length, 0.3F * forearm, forearm));
}

/* The first joint of the middle finger, or of the index finger; else PT_ROLE_NONE. */
static pt_role main_finger(const humanoid_fit *fit, pt_side side)
{
    const pt_role middle = pt_finger_role(side, PT_MIDDLE, 0);
    const pt_role index = pt_finger_role(side, PT_INDEX, 0);
    if (pt_humanoid_has(fit->humanoid, middle)) {
        return middle;
    }
    return pt_humanoid_has(fit->humanoid, index) ? index : PT_ROLE_NONE;
}

static void fit_fingers(const humanoid_fit *fit, pt_role first, float radius)
{
    pt_role last = first;
    while (last < first + PT_KNUCKLES - 1 && pt_humanoid_has(fit->humanoid, (pt_role)(last + 1))) {
        last++;
    }
    const pt_vec3 knuckle = head_of(fit, first);
    const pt_vec3 bone = pt_vec3_sub(head_of(fit, last), head_of(fit, fit->humanoid->bones[last].above));
    const pt_vec3 tip = pt_vec3_mul_add(head_of(fit, last), bone, 0.5F);
    add_capsule(fit, first, last, (pt_tapered_capsule){{knuckle, tip}, {0.8F * radius, 0.55F * radius}},
                false);
}

static void fit_hand(const humanoid_fit *fit, pt_side side, float wrist_radius)
{
    const pt_role hand = pt_role_on(PT_ROLE_HAND, side);
    const pt_role finger = main_finger(fit, side);
    use_hand(fit, hand);
    const pt_vec3 span = palm_span(fit, hand, finger);
    const pt_vec3 centre = pt_vec3_mul_add(head_of(fit, hand), span, finger == PT_ROLE_NONE ? 0.5F : 0.8F);
    const skin_section typical = section_at(centre, FORWARD, 1.5F * wrist_radius, UP, 0.6F * wrist_radius);
    skin_section palm = measure(fit, hand, typical);
    palm = wide_half(&palm) < pt_maxf(3 * wrist_radius, pt_vec3_length(span)) ? palm : typical;
    const float inset = pt_minf(thin_half(&palm) / pt_maxf(pt_vec3_length(span), thin_half(&palm)), 0.4F);
    skin_section cuts[2] = {palm, palm};
    cuts[0].centre.x = head_of(fit, hand).x + span.x * pt_maxf(inset, 0.25F);
    cuts[1].centre.x = head_of(fit, hand).x + span.x * (finger == PT_ROLE_NONE ? 1 - inset : 1);
    add_row(fit, hand, cuts, 2);
    if (finger != PT_ROLE_NONE) {
        fit_fingers(fit, finger, thin_half(&palm));
    }
}

/* The capsules rest on the sole, from the heel to the ball and from there to the tip. */
static void fit_foot(const humanoid_fit *fit, pt_side side)
{
    const pt_role foot = pt_role_on(PT_ROLE_FOOT, side);
    const pt_role toes = pt_role_on(PT_ROLE_TOES, side);
    const pt_sole *sole = &fit->humanoid->sole;
    const pt_vec3 ankle = head_of(fit, foot);
    const float length = sole->tip - sole->heel;
    const float ground = ankle.y - sole->depth;
    const pt_vec3 instep = {ankle.x, ground + 0.1F * length, ankle.z + sole->heel + 0.6F * length};
    const skin_section cut = measure(fit, foot, section_at(instep, LEFT, 0.17F * length, UP, 0.1F * length));
    const float wide = pt_clampf(0.85F * cut.u.x, 0.08F * length, 0.3F * length);
    const float low = pt_clampf(cut.v.y, 0.5F * wide, wide);
    const float ball_ahead = pt_clampf(sole->ball, sole->heel + wide, sole->tip - low);
    const limb_sphere heel = {{ankle.x, ground + wide, ankle.z + sole->heel + wide}, wide};
    const limb_sphere ball = {{cut.centre.x, ground + low, ankle.z + ball_ahead}, low};
    add_limb_capsule(fit, foot, heel, ball, false);
    if (ball_ahead < sole->tip - low) {
        const limb_sphere tip = {{cut.centre.x, ground + 0.7F * low, ankle.z + sole->tip - 0.7F * low},
                                 0.7F * low};
        add_limb_capsule(fit, pt_humanoid_has(fit->humanoid, toes) ? toes : foot, ball, tip, false);
    }
}

/* A leg is never much wider than the stance leaves room for, which keeps a skirt out. */
static void fit_side(const humanoid_fit *fit, pt_side side)
{
    const float stance =
        pt_vec3_distance(head_of(fit, PT_ROLE_UPPER_LEG), head_of(fit, pt_role_mirrored(PT_ROLE_UPPER_LEG)));
    use_regions(fit, 1U << PT_REGION_ARM | 1U << PT_REGION_HAND, side);
    fit_hand(fit, side, fit_limb(fit, pt_role_on(PT_ROLE_UPPER_ARM, side), UPPER_ARM, LOWER_ARM, INFINITY));
    use_regions(fit, 1U << PT_REGION_LEG, side);
    fit_limb(fit, pt_role_on(PT_ROLE_UPPER_LEG, side), UPPER_LEG, LOWER_LEG,
             pt_maxf(0.6F * stance, 0.1F * fit->leg));
    fit_foot(fit, side);
}

/* An arm's capsule at rest, swung about the shoulder until the upper arm hangs a little away from the side.
 */
static pt_tapered_capsule hanging_arm(const humanoid_fit *fit, int index)
{
    const pt_role arm = pt_role_on(PT_ROLE_UPPER_ARM, pt_role_side(fit->shape->capsules[index].role));
    const pt_vec3 shoulder = pt_humanoid_rest_head(fit->humanoid, arm);
    const pt_vec3 down = {0.3F * pt_side_sign(pt_role_side(arm)), -1, 0};
    const pt_quat swing =
        pt_quat_from_to(pt_vec3_sub(pt_humanoid_rest_head(fit->humanoid, (pt_role)(arm + 1)), shoulder),
                        direction_at_rest(fit, PT_ROLE_HIPS, down));
    pt_tapered_capsule capsule = pt_body_shape_capsule(fit->shape, &fit->humanoid->skeleton, index);
    for (int end = 0; end < 2; end++) {
        capsule.ends[end] =
            pt_vec3_add(shoulder, pt_quat_rotate(swing, pt_vec3_sub(capsule.ends[end], shoulder)));
    }
    return capsule;
}

/* A stout cartoon cannot lower its arms without sinking them in its trunk, so that counts as overlap at rest.
 */
static void let_arms_hang(const humanoid_fit *fit)
{
    const pt_body_shape *shape = fit->shape;
    for (int i = 0; i < shape->pair_count; i++) {
        pt_capsule_pair *pair = &shape->pairs[i];
        const int trunk = pt_min(pair->first, pair->second);
        const int arm = pt_max(pair->first, pair->second);
        const pt_role role = pt_role_on(shape->capsules[arm].role, PT_LEFT);
        if (shape->capsules[trunk].role < PT_ROLE_NECK &&
            (role == PT_ROLE_UPPER_ARM || role == PT_ROLE_LOWER_ARM)) {
            const pt_tapered_capsule hanging = hanging_arm(fit, arm);
            const pt_tapered_capsule side = pt_body_shape_capsule(shape, &fit->humanoid->skeleton, trunk);
            pair->rest_depth = pt_maxf(-pt_capsule_from_capsule(&hanging, &side).gap, pair->rest_depth);
        }
    }
}

bool pt_fit_humanoid_shape(pt_body_shape *shape, const pt_humanoid *humanoid, const pt_rest_skin *skin,
                           pt_arena *arena)
{
    const pt_armature *armature = humanoid->skeleton.armature;
    humanoid_fit fit = {shape, humanoid, skin, .leg = humanoid->leg_length};
    fit.regions = pt_body_regions(armature, arena);
    fit.uses_bone = pt_arena_allocate(arena, pt_count(armature->bones), sizeof *fit.uses_bone);
    if (!fit.regions || !fit.uses_bone || !pt_body_shape_init(shape, armature, arena)) {
        return false;
    }
    shape->stands = humanoid->stands;
    shape->floor = humanoid->floor;
    fit_trunk(&fit);
    fit_head(&fit);
    fit_side(&fit, PT_LEFT);
    fit_side(&fit, PT_RIGHT);
    pt_segments_add_masses(shape, &humanoid->skeleton);
    if (!pt_body_shape_find_pairs(shape, &humanoid->skeleton, pt_segments_stay_apart, arena)) {
        return false;
    }
    let_arms_hang(&fit);
    return true;
}
