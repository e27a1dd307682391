#include "rig/bbone.h"

enum { LENGTH_SAMPLES = 64 };

/* The direction and twist that a neighbouring bone gives one end of the curve. */
typedef struct handle {
    pt_vec3 direction; /* unit, and pointing from head to tail */
    float twist;       /* radians about `direction`, after the shortest rotation of the bone onto it */
} handle;

/* A bone and its armature. Everything computed from this context is in that bone's space. */
typedef struct bone_context {
    const pt_armature *armature;
    const pt_transform *locals; /* NULL at rest */
    int bone;
    pt_vec3 along; /* unit, from head to tail */
} bone_context;

int pt_bbone_joint_count(const pt_bone *bone)
{
    const bool is_bbone = bone->is_joint && bone->bbone.segments > 1 && pt_vec3_length(bone->tail) > 0;
    return is_bbone ? bone->bbone.segments + 1 : 0;
}

int pt_bbone_joint_total(const pt_armature *armature)
{
    int total = 0;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        total += pt_bbone_joint_count(&armature->bones[bone]);
    }
    return total;
}

/* From the space of the parent or a child to the bone's. False if the bone's matrix to its parent is
 * singular. */
static bool neighbour_matrix(const bone_context *context, const pt_transform *locals, int neighbour,
                             pt_affine *matrix)
{
    if (neighbour > context->bone) {
        *matrix = pt_armature_between(context->armature, locals, neighbour, context->bone);
        return true;
    }
    const pt_affine upward = pt_armature_between(context->armature, locals, context->bone, neighbour);
    return pt_affine_invert(&upward, matrix);
}

/* Of several connected children, returns the one that continues straightest at rest. */
static int connected_child(const bone_context *context)
{
    int chosen = PT_NO_BONE;
    float straightest = -2;
    for (int child = context->bone + 1; child < pt_count(context->armature->bones); child++) {
        const pt_bone *own = &context->armature->bones[child];
        if (own->is_joint && own->connected && own->parent_joint == context->bone) {
            const pt_affine rest = pt_armature_between(context->armature, NULL, child, context->bone);
            const pt_vec3 direction = pt_vec3_normalize(pt_affine_direction(&rest, own->tail));
            const float straightness = pt_vec3_dot(direction, context->along);
            chosen = straightness > straightest ? child : chosen;
            straightest = pt_maxf(straightness, straightest);
        }
    }
    return chosen;
}

/* The twist of a rotation about an axis, within -pi..pi. */
static float twist_about(pt_quat q, pt_vec3 axis)
{
    const float sine = pt_vec3_dot((pt_vec3){q.x, q.y, q.z}, axis);
    return (float)(2 * pt_atan2((double)(q.w < 0 ? -sine : sine), (double)fabsf(q.w)));
}

/* Measured from the neighbour's rest, so that it matters neither how its axes lie nor how it is rolled. */
static float twist_of(const bone_context *context, int neighbour, const pt_affine *posed, pt_vec3 direction)
{
    pt_affine rest;
    pt_affine from_rest;
    if (!neighbour_matrix(context, NULL, neighbour, &rest) || !pt_affine_invert(&rest, &from_rest)) {
        return 0;
    }
    const pt_affine change = pt_affine_mul(posed, &from_rest);
    const pt_quat aligned =
        pt_quat_from_to(context->along, pt_affine_direction(&rest, context->armature->bones[neighbour].tail));
    const pt_quat rotated = pt_quat_mul(pt_affine_decompose(&change).rotation, aligned);
    const float twist = twist_about(
        pt_quat_mul(pt_quat_inverse(pt_quat_from_to(context->along, direction)), rotated), context->along);
    return isfinite(twist) ? twist : 0;
}

static pt_vec3 direction_or(pt_vec3 from, pt_vec3 to, pt_vec3 fallback)
{
    const pt_vec3 unit = pt_vec3_normalize(pt_vec3_sub(to, from));
    return pt_vec3_length(unit) > 0.5F ? unit : fallback;
}

/* A plain neighbour gives its own direction. Two B-Bones meet along the line between their far ends, and
 * there the parent takes up the child's twist. */
static handle head_handle(const bone_context *context)
{
    const pt_bone *own = &context->armature->bones[context->bone];
    pt_affine parent;
    if (!own->connected || own->parent_joint == PT_NO_BONE ||
        !neighbour_matrix(context, context->locals, own->parent_joint, &parent)) {
        return (handle){context->along, 0};
    }
    if (pt_bbone_joint_count(&context->armature->bones[own->parent_joint]) > 0) {
        return (handle){direction_or(parent.origin, own->tail, context->along), 0};
    }
    const pt_vec3 direction = direction_or(parent.origin, (pt_vec3){0, 0, 0}, context->along);
    return (handle){direction, twist_of(context, own->parent_joint, &parent, direction)};
}

static handle tail_handle(const bone_context *context)
{
    const int child = connected_child(context);
    pt_affine matrix;
    if (child == PT_NO_BONE || !neighbour_matrix(context, context->locals, child, &matrix)) {
        return (handle){context->along, 0};
    }
    const pt_bone *next = &context->armature->bones[child];
    const pt_vec3 from = pt_bbone_joint_count(next) > 0 ? (pt_vec3){0, 0, 0} : matrix.origin;
    const pt_vec3 direction = direction_or(from, pt_affine_point(&matrix, next->tail), context->along);
    return (handle){direction, twist_of(context, child, &matrix, direction)};
}

/* From a bend's X and Z to the bone's space. */
static pt_vec3 handle_offset(const pt_bone *bone, const float curve[PT_BEND_WIDTH])
{
    const pt_vec3 offset = pt_quat_rotate(bone->axes, (pt_vec3){curve[0], 0, curve[1]});
    return pt_vec3_scale(offset, pt_vec3_length(bone->tail));
}

/* At an ease of 1 the handles are as long as those of a circular arc with the same end tangents. */
static void compute_control_points(const pt_bone *bone, const pt_bend *bend, pt_vec3 start, pt_vec3 end,
                                   pt_vec3 controls[4])
{
    const float half_cosine = sqrtf(pt_clampf((1 + pt_vec3_dot(start, end)) / 2, 0, 1));
    const float handle_length = pt_vec3_length(bone->tail) * 2 / (3 * (1 + half_cosine));
    const float length_in = handle_length * pt_maxf(bone->bbone.ease_in + bend->ease[0], 0);
    const float length_out = handle_length * pt_maxf(bone->bbone.ease_out + bend->ease[1], 0);
    controls[0] = (pt_vec3){0, 0, 0};
    controls[1] = pt_vec3_add(pt_vec3_scale(start, length_in), handle_offset(bone, bend->curve_in));
    controls[2] =
        pt_vec3_add(pt_vec3_mul_add(bone->tail, end, -length_out), handle_offset(bone, bend->curve_out));
    controls[3] = bone->tail;
}

/* By de Casteljau's steps, the last of which runs along the tangent. */
static pt_vec3 point_at(const pt_vec3 controls[4], float t, pt_vec3 *tangent)
{
    const pt_vec3 middle = pt_vec3_lerp(controls[1], controls[2], t);
    const pt_vec3 behind = pt_vec3_lerp(pt_vec3_lerp(controls[0], controls[1], t), middle, t);
    const pt_vec3 ahead = pt_vec3_lerp(middle, pt_vec3_lerp(controls[2], controls[3], t), t);
    *tangent = pt_vec3_sub(ahead, behind);
    return pt_vec3_lerp(behind, ahead, t);
}

/* Fills the points and tangents at the ends of segments of equal length. */
static void subdivide_by_arc_length(const pt_vec3 controls[4], int segments, pt_vec3 *points,
                                    pt_vec3 *tangents)
{
    float lengths[LENGTH_SAMPLES + 1] = {0};
    pt_vec3 last = controls[0];
    for (int i = 1; i <= LENGTH_SAMPLES; i++) {
        pt_vec3 tangent;
        const pt_vec3 next = point_at(controls, (float)i / LENGTH_SAMPLES, &tangent);
        lengths[i] = lengths[i - 1] + pt_vec3_distance(last, next);
        last = next;
    }
    int sample = 0;
    for (int i = 1; i < segments; i++) {
        const float wanted = lengths[LENGTH_SAMPLES] * (float)i / (float)segments;
        while (sample < LENGTH_SAMPLES - 1 && lengths[sample + 1] < wanted) {
            sample++;
        }
        const float fraction =
            pt_clampf((wanted - lengths[sample]) / (lengths[sample + 1] - lengths[sample]), 0, 1);
        points[i] = point_at(controls, ((float)sample + fraction) / LENGTH_SAMPLES, &tangents[i]);
    }

    /* Where a handle has no length, the curve starts toward the other handle. */
    points[0] = controls[0];
    points[segments] = controls[3];
    tangents[0] = pt_vec3_sub(controls[pt_vec3_equal(controls[1], controls[0]) ? 2 : 1], controls[0]);
    tangents[segments] = pt_vec3_sub(controls[3], controls[pt_vec3_equal(controls[2], controls[3]) ? 1 : 2]);
}

int pt_bbone_joints(const pt_skeleton *skeleton, int bone, pt_transform joints[PT_MAX_SEGMENT_JOINTS])
{
    const pt_armature *armature = skeleton->armature;
    const pt_bend bend = skeleton->bends ? skeleton->bends[bone] : (pt_bend){0};
    const pt_bone *own = &armature->bones[bone];
    const int segments = pt_bbone_joint_count(own) - 1;
    if (segments < 1) {
        return 0;
    }
    const bone_context context = {armature, skeleton->locals, bone, pt_vec3_normalize(own->tail)};
    const handle head = head_handle(&context);
    const handle tail = tail_handle(&context);
    pt_vec3 controls[4];
    pt_vec3 points[PT_MAX_SEGMENT_JOINTS];
    pt_vec3 tangents[PT_MAX_SEGMENT_JOINTS];
    compute_control_points(own, &bend, head.direction, tail.direction, controls);
    subdivide_by_arc_length(controls, segments, points, tangents);

    /* Parallel transport: each frame is the previous frame under the shortest rotation, which twists
     * least. */
    pt_quat frame = PT_QUAT_IDENTITY;
    for (int i = 0; i <= segments; i++) {
        const pt_quat step = pt_quat_from_to(pt_quat_rotate(frame, context.along), tangents[i]);
        frame = pt_quat_normalize(pt_quat_mul(step, frame));
        const float thickness =
            1 + bend.bulge[0] + (bend.bulge[1] - bend.bulge[0]) * (float)i / (float)segments;
        joints[i] = (pt_transform){points[i], frame, {thickness, 1, thickness}};
    }

    /* A frame that is transported along a non-planar curve arrives twisted, so the roll also cancels that
     * drift. */
    const pt_quat direct = pt_quat_from_to(context.along, tangents[segments]);
    const float drift = twist_about(pt_quat_mul(pt_quat_inverse(frame), direct), context.along);
    const float first = head.twist + own->bbone.roll_in + (float)pt_radians((double)bend.roll[0]);
    const float last = tail.twist + own->bbone.roll_out + drift + (float)pt_radians((double)bend.roll[1]);
    const pt_quat axes = pt_quat_from_to(pt_vec3_axis(1), context.along);
    for (int i = 0; i <= segments; i++) {
        const float roll = first + (last - first) * (float)i / (float)segments;
        const pt_quat rolled = pt_quat_mul(pt_quat_from_axis_angle(context.along, (double)roll), axes);
        joints[i].rotation = pt_quat_normalize(pt_quat_mul(joints[i].rotation, rolled));
    }
    return segments + 1;
}

int pt_bbone_rest_joints(const pt_armature *armature, int bone, pt_transform joints[PT_MAX_SEGMENT_JOINTS])
{
    return pt_bbone_joints(&(pt_skeleton){.armature = armature}, bone, joints);
}

int pt_bbone_points(const pt_skeleton *skeleton, int bone, pt_vec3 points[PT_MAX_SEGMENT_JOINTS])
{
    pt_transform joints[PT_MAX_SEGMENT_JOINTS];
    const int count = pt_bbone_joints(skeleton, bone, joints);
    if (count == 0) {
        points[0] = skeleton->world[bone].origin;
        points[1] = pt_skeleton_tail(skeleton, bone);
        return 2;
    }
    for (int i = 0; i < count; i++) {
        points[i] = pt_affine_point(&skeleton->world[bone], joints[i].translation);
    }
    return count;
}
