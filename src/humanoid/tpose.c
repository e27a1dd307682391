/* How each bone turns from rest to the T-pose. The limbs and the fingers are straightened. The trunk, the
 * collarbones, the thumbs and the feet stay as they were modelled, since that is what they look best as. */
#include "base/axis.h"
#include "humanoid/humanoid.h"

typedef struct directions {
    pt_vec3 along, inward; /* the left side's Y and Z */
} directions;

static directions profile_directions(pt_role left)
{
    if (left >= PT_ROLE_FINGERS && left < pt_finger_role(PT_LEFT, PT_INDEX, 0)) {
        return (directions){{0.816F, 0, 0.577F}, {0.577F, 0, -0.816F}};
    }
    switch (pt_role_is_finger(left) ? PT_ROLE_HAND : left) {
    case PT_ROLE_SHOULDER:
        return (directions){{1, 0, 0}, {0, 1, 0}};
    case PT_ROLE_UPPER_ARM:
    case PT_ROLE_HAND:
        return (directions){{1, 0, 0}, {0, -1, 0}};
    case PT_ROLE_LOWER_ARM:
        return (directions){{1, 0, 0}, {0, 0, 1}};
    case PT_ROLE_UPPER_LEG:
        return (directions){{0, -1, 0}, {0, 0, 1}};
    case PT_ROLE_LOWER_LEG:
        return (directions){{0, -1, 0}, {0, 0, -1}};
    case PT_ROLE_FOOT:
    case PT_ROLE_JAW:
        return (directions){{0, 0, 1}, {0, 1, 0}};
    case PT_ROLE_TOES:
    case PT_ROLE_EYE:
        return (directions){{0, 0, 1}, {0, -1, 0}};
    default:
        return (directions){{0, 1, 0}, {0, 0, 1}};
    }
}

pt_quat pt_profile_axes(pt_role role)
{
    directions own = profile_directions(pt_role_on(role, PT_LEFT));
    own.along.x *= pt_side_sign(pt_role_side(role));
    own.inward.x *= pt_side_sign(pt_role_side(role));
    const pt_vec3 y = pt_vec3_normalize(own.along);
    const pt_vec3 z = pt_vec3_normalize(own.inward);
    return pt_quat_from_axes(pt_vec3_cross(y, z), y, z);
}

static pt_vec3 profile_axis(pt_role role, int axis)
{
    return pt_quat_rotate(pt_profile_axes(role), pt_vec3_axis(axis));
}

static pt_vec3 span(const pt_humanoid *figure, pt_role from, pt_role to)
{
    return pt_vec3_sub(pt_humanoid_rest_head(figure, to), pt_humanoid_rest_head(figure, from));
}

static float degrees_between(pt_vec3 a, pt_vec3 b)
{
    return (float)pt_degrees(
        pt_atan2((double)pt_vec3_length(pt_vec3_cross(a, b)), (double)pt_vec3_dot(a, b)));
}

/* From 0 at the first to 1 at the second. No rule here starts at once, so like rigs get like results. */
static float fade(float value, float from, float to)
{
    return pt_smooth_step((value - from) / (to - from));
}

/* Radians about a unit axis, from one direction to another as seen along it. */
static double angle_about(pt_vec3 axis, pt_vec3 from, pt_vec3 to)
{
    from = pt_vec3_reject(from, axis);
    to = pt_vec3_reject(to, axis);
    return pt_atan2((double)pt_vec3_dot(pt_vec3_cross(from, to), axis), (double)pt_vec3_dot(from, to));
}

static pt_quat then_about(pt_quat turn, pt_vec3 axis, double angle)
{
    return pt_quat_normalize(pt_quat_mul(pt_quat_from_axis_angle(axis, angle), turn));
}

/* Goes on from a turn by the shortest swing that lays a direction of the rest along another. */
static pt_quat then_aim(pt_quat turn, pt_vec3 direction, pt_vec3 wanted)
{
    return pt_quat_normalize(pt_quat_mul(pt_quat_from_to(pt_quat_rotate(turn, direction), wanted), turn));
}

/* The identity, unless the whole rig lies at rest, as in some motion files. */
static pt_quat find_stand(const pt_humanoid *figure)
{
    const pt_vec3 trunk =
        pt_vec3_add(span(figure, PT_ROLE_UPPER_LEG, PT_ROLE_UPPER_ARM),
                    span(figure, pt_role_mirrored(PT_ROLE_UPPER_LEG), pt_role_mirrored(PT_ROLE_UPPER_ARM)));
    if (pt_vec3_normalize(trunk).y > 0.6F) {
        return PT_QUAT_IDENTITY;
    }
    const pt_quat raised = pt_quat_from_to(pt_nearest_axis(trunk), pt_vec3_axis(1));
    const pt_vec3 left =
        pt_quat_rotate(raised, span(figure, pt_role_mirrored(PT_ROLE_UPPER_ARM), PT_ROLE_UPPER_ARM));
    return then_about(raised, pt_vec3_axis(1), angle_about(pt_vec3_axis(1), left, pt_vec3_axis(0)));
}

/* A limb that is clearly bent at rest shows how it is twisted. Otherwise it is lifted the shortest way. */
static void straighten_limb(pt_humanoid *figure, pt_role top)
{
    const pt_role middle = top + 1;
    const pt_vec3 along = profile_axis(top, 1);
    const pt_vec3 lower = span(figure, middle, top + 2);
    pt_quat turn = then_aim(figure->bones[PT_ROLE_HIPS].to_tpose, span(figure, top, middle), along);
    const pt_vec3 bent = pt_quat_rotate(turn, lower);
    const double twist = angle_about(along, bent, profile_axis(middle, 2));
    const float trust =
        fade(degrees_between(bent, along), 12, 28) * fade((float)fabs(pt_degrees(twist)), 150, 120);
    turn = then_about(turn, along, (double)trust * twist);
    figure->bones[top].to_tpose = turn;
    figure->bones[middle].to_tpose = then_aim(turn, lower, along);
}

/* The way from a wrist to its knuckles, and across them toward the thumb. Either is zero if too few show it.
 */
static directions read_palm(const pt_humanoid *figure, pt_side side)
{
    directions palm = {{0, 0, 0}, {0, 0, 0}};
    pt_role first = PT_ROLE_NONE;
    for (pt_finger finger = PT_INDEX; finger < PT_FINGER_COUNT; finger++) {
        const pt_role knuckle = pt_finger_role(side, finger, 0);
        if (pt_humanoid_has(figure, knuckle)) {
            first = first == PT_ROLE_NONE ? knuckle : first;
            palm.along = pt_vec3_add(palm.along, span(figure, pt_role_on(PT_ROLE_HAND, side), knuckle));
            palm.inward = span(figure, knuckle, first);
        }
    }
    return pt_vec3_length(palm.inward) > 0 ? palm : (directions){{0, 0, 0}, {0, 0, 0}};
}

/* A wrist keeps a slight bend or twist. A large twist is shared with the forearm, to spare the mesh. */
static void turn_palm_down(pt_humanoid *figure, pt_side side)
{
    const pt_role hand = pt_role_on(PT_ROLE_HAND, side);
    const pt_vec3 along = profile_axis(hand, 1);
    const directions palm = read_palm(figure, side);
    pt_quat *forearm = &figure->bones[hand - 1].to_tpose;
    const float bend = degrees_between(pt_quat_rotate(*forearm, palm.along), along);
    const pt_quat turn = pt_quat_slerp(*forearm, then_aim(*forearm, palm.along, along), fade(bend, 12, 25));
    double twist = angle_about(along, pt_quat_rotate(turn, palm.inward), pt_vec3_axis(2));
    twist *= (double)fade((float)fabs(pt_degrees(twist)), 20, 35);
    figure->bones[hand].to_tpose = then_about(turn, along, twist);
    *forearm = then_about(*forearm, along, twist / 2);
}

/* To the next joint of its limb, finger or spine; zero if there is none. */
static pt_vec3 way_on(const pt_humanoid *figure, pt_role role)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    if (left == PT_ROLE_HAND) {
        const pt_role middle = pt_finger_role(pt_role_side(role), PT_MIDDLE, 0);
        return pt_humanoid_has(figure, middle) ? span(figure, role, middle)
                                               : read_palm(figure, pt_role_side(role)).along;
    }
    for (pt_role next = role + 1; left != PT_ROLE_ROOT && next < PT_ROLE_COUNT && next != PT_ROLE_JAW &&
                                  pt_role_parent(next) == next - 1;
         next++) {
        if (pt_humanoid_has(figure, next)) {
            return span(figure, role, next);
        }
    }
    return (pt_vec3){0, 0, 0};
}

/* It loses its curl and keeps its spread. */
static void straighten_finger(pt_humanoid *figure, pt_role role)
{
    pt_quat *turn = &figure->bones[role].to_tpose;
    const pt_vec3 way = pt_quat_rotate(*turn, way_on(figure, role));
    if (pt_vec3_length(way) > 0) {
        *turn = then_about(*turn, pt_vec3_axis(2), angle_about(pt_vec3_axis(2), way, profile_axis(role, 1)));
    }
}

/* A foot stays as it stands, unless it is clearly off the ground or out of line with it. */
static void level_foot(pt_humanoid *figure, pt_side side, bool has_mesh)
{
    const pt_role foot = pt_role_on(PT_ROLE_FOOT, side);
    const pt_quat stand = figure->bones[PT_ROLE_HIPS].to_tpose;
    const pt_vec3 shin = pt_quat_rotate(stand, span(figure, foot - 1, foot));
    const pt_vec3 down = {0, -1, 0};
    const float lift = pt_quat_rotate(stand, span(figure, pt_role_mirrored(foot), foot)).y / figure->leg;
    const float splay = has_mesh ? 0 : fade(degrees_between((pt_vec3){shin.x, shin.y, 0}, down), 8, 14);
    const float carried =
        pt_maxf(pt_maxf(fade(degrees_between(shin, down), 40, 55), fade(lift, 0.05F, 0.12F)), splay);
    figure->bones[foot].to_tpose = pt_quat_slerp(stand, figure->bones[foot - 1].to_tpose, carried);
}

static void find_turn(pt_humanoid *figure, pt_role role, bool has_mesh)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    if (left == PT_ROLE_LOWER_ARM || left == PT_ROLE_LOWER_LEG) {
        return;
    }
    figure->bones[role].to_tpose = figure->bones[pt_role_parent(role)].to_tpose;
    if (left == PT_ROLE_UPPER_ARM || left == PT_ROLE_UPPER_LEG) {
        straighten_limb(figure, role);
    } else if (left == PT_ROLE_HAND) {
        turn_palm_down(figure, pt_role_side(role));
    } else if (left == PT_ROLE_FOOT) {
        level_foot(figure, pt_role_side(role), has_mesh);
    } else if (pt_role_is_finger(role) && left >= pt_finger_role(PT_LEFT, PT_INDEX, 0) &&
               pt_humanoid_has(figure, role)) {
        straighten_finger(figure, role);
    }
}

static void find_turns(pt_humanoid *figure, bool has_mesh)
{
    figure->bones[PT_ROLE_ROOT].to_tpose = PT_QUAT_IDENTITY;
    figure->bones[PT_ROLE_HIPS].to_tpose = find_stand(figure);
    for (pt_role role = PT_ROLE_SPINE; role < PT_ROLE_COUNT; role++) {
        find_turn(figure, role, has_mesh);
    }
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        pt_humanoid_bone *bone = &figure->bones[role];
        bone->axes = pt_quat_mul(pt_quat_inverse(bone->to_tpose), pt_profile_axes(role));
        if (bone->joint != PT_NO_BONE) {
            bone->axes = then_aim(bone->axes, pt_vec3_axis(1), way_on(figure, role));
        }
    }
}

/* Joints with no role, such as a hock, keep their rest, so a limb's bones must be aimed as they are at rest.
 */
static void aim_limbs(pt_humanoid *figure)
{
    static const pt_role BONES[] = {PT_ROLE_UPPER_ARM, PT_ROLE_LOWER_ARM, PT_ROLE_UPPER_LEG,
                                    PT_ROLE_LOWER_LEG};
    for (int i = 0; i < PT_SIDES * PT_COUNT_OF(BONES); i++) {
        const pt_role role = pt_role_on(BONES[i / PT_SIDES], (pt_side)(i % PT_SIDES));
        pt_quat *turn = &figure->bones[role].to_tpose;
        *turn = then_aim(*turn, span(figure, role, role + 1), profile_axis(role, 1));
    }
}

/* They are found in the bind pose, and then made to start from the rest. */
void pt_humanoid_find_tpose(pt_humanoid *figure, bool has_mesh)
{
    const bool rests_posed = pt_skeleton_take_bind_pose(&figure->scratch);
    find_turns(figure, has_mesh);
    figure->stands = figure->bones[PT_ROLE_HIPS].to_tpose.w == 1;
    for (pt_role role = PT_ROLE_ROOT; rests_posed && role < PT_ROLE_COUNT; role++) {
        pt_humanoid_bone *bone = &figure->bones[role];
        if (bone->joint != PT_NO_BONE) {
            const pt_quat bound = pt_affine_decompose(&figure->scratch.world[bone->joint]).rotation;
            const pt_quat to_bind = pt_quat_mul(bound, pt_quat_inverse(bone->rest));
            bone->to_tpose = pt_quat_normalize(pt_quat_mul(bone->to_tpose, to_bind));
            bone->axes = pt_quat_normalize(pt_quat_mul(pt_quat_inverse(to_bind), bone->axes));
        }
    }
    if (rests_posed) {
        pt_skeleton_reset_locals(&figure->scratch);
        pt_skeleton_update(&figure->scratch);
        aim_limbs(figure);
    }
}
