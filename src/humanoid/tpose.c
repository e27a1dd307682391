/* Finds each bone's rotation from rest to the T-pose. The limbs and the fingers are straightened. The trunk,
 * unless it is deeply hunched, and the collarbones, the thumbs and the feet stay as they were modelled, since
 * they look best so. */
#include "base/axis.h"
#include "humanoid/humanoid.h"

/* Degrees: how far a trunk may lean forward or back in the T-pose, and how far the spine may rotate to that
 * end. */
static const double MAX_LEAN = 18;
static const double MAX_SPINE_ROTATION = 45;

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

static pt_vec3 span(const pt_humanoid *humanoid, pt_role from, pt_role to)
{
    return pt_vec3_sub(pt_humanoid_rest_head(humanoid, to), pt_humanoid_rest_head(humanoid, from));
}

static float degrees_between(pt_vec3 a, pt_vec3 b)
{
    return (float)pt_degrees(
        pt_atan2((double)pt_vec3_length(pt_vec3_cross(a, b)), (double)pt_vec3_dot(a, b)));
}

/* A smooth step from 0 at `from` to 1 at `to`. Every rule here fades in, so similar rigs get similar
 * results. */
static float fade(float value, float from, float to)
{
    return pt_smooth_step((value - from) / (to - from));
}

/* The angle in radians about a unit axis, between two directions projected along the axis. */
static double angle_about(pt_vec3 axis, pt_vec3 from, pt_vec3 to)
{
    from = pt_vec3_reject(from, axis);
    to = pt_vec3_reject(to, axis);
    return pt_atan2((double)pt_vec3_dot(pt_vec3_cross(from, to), axis), (double)pt_vec3_dot(from, to));
}

static pt_quat rotate_about(pt_quat rotation, pt_vec3 axis, double angle)
{
    return pt_quat_normalize(pt_quat_mul(pt_quat_from_axis_angle(axis, angle), rotation));
}

/* Follows a rotation by the shortest swing that takes a rest direction to `wanted`. */
static pt_quat swing_to(pt_quat rotation, pt_vec3 direction, pt_vec3 wanted)
{
    return pt_quat_normalize(
        pt_quat_mul(pt_quat_from_to(pt_quat_rotate(rotation, direction), wanted), rotation));
}

/* The identity, unless the whole rig lies at rest, as in some motion files. */
static pt_quat find_upright_rotation(const pt_humanoid *humanoid)
{
    const pt_vec3 trunk =
        pt_vec3_add(span(humanoid, PT_ROLE_UPPER_LEG, PT_ROLE_UPPER_ARM),
                    span(humanoid, pt_role_mirrored(PT_ROLE_UPPER_LEG), pt_role_mirrored(PT_ROLE_UPPER_ARM)));
    if (pt_vec3_normalize(trunk).y > 0.6F) {
        return PT_QUAT_IDENTITY;
    }
    const pt_quat raised = pt_quat_from_to(pt_nearest_axis(trunk), pt_vec3_axis(1));
    const pt_vec3 left =
        pt_quat_rotate(raised, span(humanoid, pt_role_mirrored(PT_ROLE_UPPER_ARM), PT_ROLE_UPPER_ARM));
    return rotate_about(raised, pt_vec3_axis(1), angle_about(pt_vec3_axis(1), left, pt_vec3_axis(0)));
}

/* The offset from a joint to the middle of a pair of joints, in the upright body. */
static pt_vec3 span_to_pair(const pt_humanoid *humanoid, pt_role from, pt_role left)
{
    return pt_quat_rotate(
        humanoid->bones[PT_ROLE_HIPS].to_tpose,
        pt_vec3_lerp(span(humanoid, from, left), span(humanoid, from, pt_role_mirrored(left)), 0.5F));
}

/* A hunch would add to every bow of a clip, and hold the shoulders off the floor when the body lies. So the
 * spine rotates until the line from the hip centre to the shoulders leans by MAX_LEAN. The pelvis and a tail
 * stay. */
static void limit_lean(pt_humanoid *humanoid)
{
    const pt_vec3 left = pt_vec3_axis(0);
    const pt_vec3 up = pt_vec3_axis(1);
    const pt_vec3 hip_centre = span_to_pair(humanoid, PT_ROLE_SPINE, PT_ROLE_UPPER_LEG);
    const pt_vec3 shoulders = span_to_pair(humanoid, PT_ROLE_SPINE, PT_ROLE_UPPER_ARM);
    const double lean = angle_about(left, up, pt_vec3_sub(shoulders, hip_centre));
    if (fabs(lean) <= pt_radians(MAX_LEAN)) {
        return;
    }
    const double sign = lean > 0 ? 1 : -1;
    double too_little = 0;
    double enough = pt_radians(MAX_SPINE_ROTATION);
    for (int halving = 0; halving < 16; halving++) {
        const double angle = (too_little + enough) / 2;
        const pt_vec3 raised = pt_quat_rotate(pt_quat_from_axis_angle(left, -sign * angle), shoulders);
        if (sign * angle_about(left, up, pt_vec3_sub(raised, hip_centre)) > pt_radians(MAX_LEAN)) {
            too_little = angle;
        } else {
            enough = angle;
        }
    }
    pt_quat *spine = &humanoid->bones[PT_ROLE_SPINE].to_tpose;
    *spine = rotate_about(*spine, left, -sign * enough);
}

/* A limb that is clearly bent at rest shows its twist. A straight limb is lifted by the shortest swing. */
static void straighten_limb(pt_humanoid *humanoid, pt_role top)
{
    const pt_role middle = top + 1;
    const pt_vec3 along = profile_axis(top, 1);
    const pt_vec3 lower = span(humanoid, middle, top + 2);
    pt_quat rotation = swing_to(humanoid->bones[PT_ROLE_HIPS].to_tpose, span(humanoid, top, middle), along);
    const pt_vec3 bent = pt_quat_rotate(rotation, lower);
    const double twist = angle_about(along, bent, profile_axis(middle, 2));
    const float confidence =
        fade(degrees_between(bent, along), 12, 28) * fade((float)fabs(pt_degrees(twist)), 150, 120);
    rotation = rotate_about(rotation, along, (double)confidence * twist);
    humanoid->bones[top].to_tpose = rotation;
    humanoid->bones[middle].to_tpose = swing_to(rotation, lower, along);
}

/* The directions from a wrist to its knuckles, and across the knuckles toward the thumb. Both are zero if the
 * hand has too few fingers. */
static directions read_palm(const pt_humanoid *humanoid, pt_side side)
{
    directions palm = {{0, 0, 0}, {0, 0, 0}};
    pt_role first = PT_ROLE_NONE;
    for (pt_finger finger = PT_INDEX; finger < PT_FINGER_COUNT; finger++) {
        const pt_role knuckle = pt_finger_role(side, finger, 0);
        if (pt_humanoid_has(humanoid, knuckle)) {
            first = first == PT_ROLE_NONE ? knuckle : first;
            palm.along = pt_vec3_add(palm.along, span(humanoid, pt_role_on(PT_ROLE_HAND, side), knuckle));
            palm.inward = span(humanoid, knuckle, first);
        }
    }
    return pt_vec3_length(palm.inward) > 0 ? palm : (directions){{0, 0, 0}, {0, 0, 0}};
}

/* A wrist keeps a slight bend or twist. A large twist is split with the forearm, to limit the mesh's
 * distortion. */
static void rotate_palm_down(pt_humanoid *humanoid, pt_side side)
{
    const pt_role hand = pt_role_on(PT_ROLE_HAND, side);
    const pt_vec3 along = profile_axis(hand, 1);
    const directions palm = read_palm(humanoid, side);
    pt_quat *forearm = &humanoid->bones[hand - 1].to_tpose;
    const float bend = degrees_between(pt_quat_rotate(*forearm, palm.along), along);
    const pt_quat rotation =
        pt_quat_slerp(*forearm, swing_to(*forearm, palm.along, along), fade(bend, 12, 25));
    double twist = angle_about(along, pt_quat_rotate(rotation, palm.inward), pt_vec3_axis(2));
    twist *= (double)fade((float)fabs(pt_degrees(twist)), 20, 35);
    humanoid->bones[hand].to_tpose = rotate_about(rotation, along, twist);
    *forearm = rotate_about(*forearm, along, twist / 2);
}

/* The offset to the next joint of the role's limb, finger or spine; zero if there is none. */
static pt_vec3 direction_to_next(const pt_humanoid *humanoid, pt_role role)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    if (left == PT_ROLE_HAND) {
        const pt_role middle = pt_finger_role(pt_role_side(role), PT_MIDDLE, 0);
        return pt_humanoid_has(humanoid, middle) ? span(humanoid, role, middle)
                                                 : read_palm(humanoid, pt_role_side(role)).along;
    }
    for (pt_role next = role + 1; left != PT_ROLE_ROOT && next < PT_ROLE_COUNT && next != PT_ROLE_JAW &&
                                  pt_role_parent(next) == next - 1;
         next++) {
        if (pt_humanoid_has(humanoid, next)) {
            return span(humanoid, role, next);
        }
    }
    return (pt_vec3){0, 0, 0};
}

/* Removes a finger's curl and keeps its spread. */
static void straighten_finger(pt_humanoid *humanoid, pt_role role)
{
    pt_quat *rotation = &humanoid->bones[role].to_tpose;
    const pt_vec3 offset = pt_quat_rotate(*rotation, direction_to_next(humanoid, role));
    if (pt_vec3_length(offset) > 0) {
        *rotation = rotate_about(*rotation, pt_vec3_axis(2),
                                 angle_about(pt_vec3_axis(2), offset, profile_axis(role, 1)));
    }
}

/* A foot stays as it stands, unless it is clearly off the ground or out of line with it. */
static void level_foot(pt_humanoid *humanoid, pt_side side, bool has_mesh)
{
    const pt_role foot = pt_role_on(PT_ROLE_FOOT, side);
    const pt_quat upright = humanoid->bones[PT_ROLE_HIPS].to_tpose;
    const pt_vec3 shin = pt_quat_rotate(upright, span(humanoid, foot - 1, foot));
    const pt_vec3 down = {0, -1, 0};
    const float lift =
        pt_quat_rotate(upright, span(humanoid, pt_role_mirrored(foot), foot)).y / humanoid->leg_length;
    const float splay = has_mesh ? 0 : fade(degrees_between((pt_vec3){shin.x, shin.y, 0}, down), 8, 14);
    const float follow_factor =
        pt_maxf(pt_maxf(fade(degrees_between(shin, down), 40, 55), fade(lift, 0.05F, 0.12F)), splay);
    humanoid->bones[foot].to_tpose =
        pt_quat_slerp(upright, humanoid->bones[foot - 1].to_tpose, follow_factor);
}

static void find_rotation(pt_humanoid *humanoid, pt_role role, bool has_mesh)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    if (left == PT_ROLE_LOWER_ARM || left == PT_ROLE_LOWER_LEG) {
        return;
    }
    humanoid->bones[role].to_tpose = humanoid->bones[pt_role_parent(role)].to_tpose;
    if (role == PT_ROLE_SPINE) {
        limit_lean(humanoid);
    } else if (role == PT_ROLE_NECK) { /* a hunched creature was modelled looking ahead */
        humanoid->bones[role].to_tpose = humanoid->bones[PT_ROLE_HIPS].to_tpose;
    } else if (left == PT_ROLE_UPPER_ARM || left == PT_ROLE_UPPER_LEG) {
        straighten_limb(humanoid, role);
    } else if (left == PT_ROLE_HAND) {
        rotate_palm_down(humanoid, pt_role_side(role));
    } else if (left == PT_ROLE_FOOT) {
        level_foot(humanoid, pt_role_side(role), has_mesh);
    } else if (pt_role_is_finger(role) && left >= pt_finger_role(PT_LEFT, PT_INDEX, 0) &&
               pt_humanoid_has(humanoid, role)) {
        straighten_finger(humanoid, role);
    }
}

static void find_rotations(pt_humanoid *humanoid, bool has_mesh)
{
    humanoid->bones[PT_ROLE_ROOT].to_tpose = PT_QUAT_IDENTITY;
    humanoid->bones[PT_ROLE_HIPS].to_tpose = find_upright_rotation(humanoid);
    for (pt_role role = PT_ROLE_SPINE; role < PT_ROLE_COUNT; role++) {
        find_rotation(humanoid, role, has_mesh);
    }
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        pt_humanoid_bone *bone = &humanoid->bones[role];
        bone->axes = pt_quat_mul(pt_quat_inverse(bone->to_tpose), pt_profile_axes(role));
        if (bone->joint != PT_NO_BONE) {
            bone->axes = swing_to(bone->axes, pt_vec3_axis(1), direction_to_next(humanoid, role));
        }
    }
}

/* Joints with no role, such as a hock, keep their rest, so a limb's bones must be aimed as they are at rest.
 */
static void aim_limbs(pt_humanoid *humanoid)
{
    static const pt_role BONES[] = {PT_ROLE_UPPER_ARM, PT_ROLE_LOWER_ARM, PT_ROLE_UPPER_LEG,
                                    PT_ROLE_LOWER_LEG};
    for (int i = 0; i < PT_SIDES * PT_COUNT_OF(BONES); i++) {
        const pt_role role = pt_role_on(BONES[i / PT_SIDES], (pt_side)(i % PT_SIDES));
        pt_quat *rotation = &humanoid->bones[role].to_tpose;
        *rotation = swing_to(*rotation, span(humanoid, role, role + 1), profile_axis(role, 1));
    }
}

/* The rotations are found in the bind pose, and then converted to start from the rest pose. */
void pt_humanoid_find_tpose(pt_humanoid *humanoid, bool has_mesh)
{
    const bool rests_posed = pt_skeleton_take_bind_pose(&humanoid->skeleton);
    find_rotations(humanoid, has_mesh);
    humanoid->stands = humanoid->bones[PT_ROLE_HIPS].to_tpose.w == 1;
    for (pt_role role = PT_ROLE_ROOT; rests_posed && role < PT_ROLE_COUNT; role++) {
        pt_humanoid_bone *bone = &humanoid->bones[role];
        if (bone->joint != PT_NO_BONE) {
            const pt_quat bound = pt_affine_decompose(&humanoid->skeleton.world[bone->joint]).rotation;
            const pt_quat to_bind = pt_quat_mul(bound, pt_quat_inverse(bone->rest));
            bone->to_tpose = pt_quat_normalize(pt_quat_mul(bone->to_tpose, to_bind));
            bone->axes = pt_quat_normalize(pt_quat_mul(pt_quat_inverse(to_bind), bone->axes));
        }
    }
    if (rests_posed) {
        pt_skeleton_reset_locals(&humanoid->skeleton);
        pt_skeleton_update(&humanoid->skeleton);
        aim_limbs(humanoid);
    }
}
