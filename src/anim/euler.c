#include "anim/euler.h"

/* Degrees from 90, on the middle axis: within LOCK the other two angles cannot be told apart. */
static const float LOCK = 0.01F;

/* With less clearance, a small motion swings the angles widely. */
static const float MIN_CLEARANCE = 0.5F;

static const float RADIANS_PER_STEP = 0.4F;

/* Enough steps to cross a lock. A motion that stays near it for longer must still be followed. */
enum { MAX_LEAPS = 4 };

/* Renames the axes in a cycle, which takes any of the orders to Z-Y-X and back. */
static pt_vec3 shift_axes(pt_vec3 v, int shift)
{
    const float parts[] = {v.x, v.y, v.z};
    return (pt_vec3){parts[shift % 3], parts[(shift + 1) % 3], parts[(shift + 2) % 3]};
}

static pt_vec3 to_zyx(const pt_euler_frame *frame, pt_vec3 v)
{
    return shift_axes(v, (int)frame->order);
}

static pt_vec3 from_zyx(const pt_euler_frame *frame, pt_vec3 v)
{
    return shift_axes(v, 3 - (int)frame->order);
}

static pt_quat zyx_rotation(const pt_euler_frame *frame, pt_quat rotation)
{
    const pt_quat own = pt_quat_mul(pt_quat_inverse(frame->outer),
                                    pt_quat_mul(pt_quat_normalize(rotation), pt_quat_inverse(frame->inner)));
    const pt_vec3 axis = to_zyx(frame, (pt_vec3){own.x, own.y, own.z});
    return (pt_quat){axis.x, axis.y, axis.z, own.w};
}

static float unwrap(float degrees, float near)
{
    return degrees + 360 * floorf((near - degrees) / 360 + 0.5F);
}

static pt_vec3 unwrap_each(pt_vec3 degrees, pt_vec3 near)
{
    return (pt_vec3){unwrap(degrees.x, near.x), unwrap(degrees.y, near.y), unwrap(degrees.z, near.z)};
}

static pt_vec3 wrapped_radians(pt_vec3 degrees)
{
    return pt_vec3_scale(unwrap_each(degrees, (pt_vec3){0, 0, 0}), (float)pt_radians(1));
}

pt_quat pt_euler_rotation(const pt_euler_frame *frame, pt_vec3 degrees)
{
    const pt_quat zyx = pt_quat_from_euler(wrapped_radians(to_zyx(frame, degrees)));
    const pt_vec3 axis = from_zyx(frame, (pt_vec3){zyx.x, zyx.y, zyx.z});
    return pt_quat_mul(frame->outer, pt_quat_mul((pt_quat){axis.x, axis.y, axis.z, zyx.w}, frame->inner));
}

pt_quat pt_euler_rotation_to_key(const pt_euler_frame *frame, pt_vec3 degrees)
{
    pt_vec3 zyx = to_zyx(frame, degrees);
    const float middle = unwrap(zyx.y, 0);
    if (fabsf(fabsf(middle) - 90) < 2 * LOCK && fabsf(unwrap(zyx.z, 0)) > LOCK) {
        zyx.y = middle > 0 ? 90 - 2 * LOCK : 2 * LOCK - 90;
    }
    return pt_euler_rotation(frame, from_zyx(frame, zyx));
}

pt_vec3 pt_euler_nearest(const pt_euler_frame *frame, pt_quat rotation, pt_vec3 near)
{
    const pt_vec3 wanted = to_zyx(frame, near);
    const pt_vec3 angles =
        pt_vec3_scale(pt_quat_to_euler(zyx_rotation(frame, rotation)), (float)pt_degrees(1));
    if (fabsf(angles.y) > 90 - LOCK) {
        const pt_vec3 locked = {angles.y > 0 ? angles.x - angles.z : angles.x + angles.z, angles.y, 0};
        return from_zyx(frame, unwrap_each(locked, wanted));
    }
    const pt_vec3 first = unwrap_each(angles, wanted);
    const pt_vec3 second = unwrap_each((pt_vec3){angles.x + 180, 180 - angles.y, angles.z + 180}, wanted);
    return from_zyx(frame,
                    pt_vec3_distance(first, wanted) <= pt_vec3_distance(second, wanted) ? first : second);
}

float pt_euler_clearance(const pt_euler_frame *frame, pt_quat rotation)
{
    const pt_vec3 inner_axis = pt_quat_rotate(zyx_rotation(frame, rotation), pt_vec3_axis(0));
    return sqrtf(inner_axis.x * inner_axis.x + inner_axis.y * inner_axis.y);
}

/* It goes in small steps, and leaps over those near a gimbal lock. */
pt_vec3 pt_euler_follow(const pt_euler_frame *frame, pt_vec3 degrees, const pt_turns *turns, pt_quat to)
{
    const pt_vec3 direct = pt_euler_nearest(frame, to, degrees);
    if (pt_turns_are_empty(turns) && pt_euler_distance(direct, degrees) < 45) {
        return direct;
    }
    const pt_arc arc = pt_arc_between(pt_euler_rotation(frame, degrees), turns, to);
    const int steps = 1 + (int)(pt_arc_length(&arc) / RADIANS_PER_STEP);
    pt_vec3 reached = degrees;
    int leaps = 0;
    for (int step = 1; step < steps; step++) {
        const pt_quat rotation = pt_arc_rotation(&arc, (float)step / (float)steps);
        leaps = pt_euler_clearance(frame, rotation) < MIN_CLEARANCE && leaps < MAX_LEAPS ? leaps + 1 : 0;
        reached = leaps > 0 ? reached : pt_euler_nearest(frame, rotation, reached);
    }
    return pt_euler_nearest(frame, to, reached);
}

/* The axes that the three angles turn about, in the parent's space, from the outermost in. */
static pt_turns gimbal_axes(const pt_euler_frame *frame, pt_vec3 degrees)
{
    const pt_vec3 radians = wrapped_radians(to_zyx(frame, degrees));
    const pt_quat carrier = pt_quat_from_euler((pt_vec3){0, radians.y, radians.z});
    pt_turns axes = {{pt_vec3_axis(2), pt_quat_rotate(carrier, pt_vec3_axis(1)),
                      pt_quat_rotate(carrier, pt_vec3_axis(0))}};
    for (int i = 0; i < PT_TURN_AXES; i++) {
        axes.vectors[i] = pt_quat_rotate(frame->outer, from_zyx(frame, axes.vectors[i]));
    }
    return axes;
}

static pt_turns scaled_axes(const pt_euler_frame *frame, pt_vec3 degrees, pt_vec3 amounts)
{
    const pt_turns axes = gimbal_axes(frame, degrees);
    const pt_vec3 radians = pt_vec3_scale(to_zyx(frame, amounts), (float)pt_radians(1));
    return (pt_turns){{pt_vec3_scale(axes.vectors[0], radians.z), pt_vec3_scale(axes.vectors[1], radians.y),
                       pt_vec3_scale(axes.vectors[2], radians.x)}};
}

pt_turns pt_euler_turns(const pt_euler_frame *frame, pt_vec3 from, pt_vec3 to)
{
    return scaled_axes(frame, from, pt_vec3_sub(to, from));
}

pt_vec3 pt_euler_velocity(const pt_euler_frame *frame, pt_vec3 degrees, pt_vec3 rates)
{
    const pt_turns parts = scaled_axes(frame, degrees, rates);
    return pt_vec3_add(parts.vectors[0], pt_vec3_add(parts.vectors[1], parts.vectors[2]));
}

/* The middle axis is at right angles to the other two. In a lock, the inner axis takes the whole rate. */
pt_vec3 pt_euler_rates(const pt_euler_frame *frame, pt_vec3 degrees, pt_vec3 velocity)
{
    const pt_turns axes = gimbal_axes(frame, degrees);
    const float on_outer = pt_vec3_dot(velocity, axes.vectors[0]);
    const float on_inner = pt_vec3_dot(velocity, axes.vectors[2]);
    const float cosine = pt_vec3_dot(axes.vectors[0], axes.vectors[2]);
    const float square_sine = 1 - cosine * cosine;
    const float outer = square_sine > 1e-4F ? (on_outer - cosine * on_inner) / square_sine : 0;
    const pt_vec3 radians = {on_inner - cosine * outer, pt_vec3_dot(velocity, axes.vectors[1]), outer};
    return from_zyx(frame, pt_vec3_scale(radians, (float)pt_degrees(1)));
}

float pt_euler_distance(pt_vec3 a, pt_vec3 b)
{
    return pt_maxf(fabsf(a.x - b.x), pt_maxf(fabsf(a.y - b.y), fabsf(a.z - b.z)));
}
