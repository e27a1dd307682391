#include "anim/turns.h"

/* The cosine of 15 degrees. Axes that are nearer than that count as one. */
static const float SAME_AXIS = 0.966F;

/* Radians on either side of half a turn, within which rounding decides the way of the short arc. */
static const float HALF_TURN_MARGIN = 1e-3F;

pt_quat pt_turn_rotation(pt_vec3 vector)
{
    const float angle = pt_vec3_length(vector);
    return angle > 0 ? pt_quat_from_axis_angle(pt_vec3_normalize(vector), (double)angle) : PT_QUAT_IDENTITY;
}

static pt_vec3 short_arc(pt_quat from, pt_quat to)
{
    return pt_quat_to_rotation_vector(pt_quat_mul(to, pt_quat_inverse(from)));
}

pt_arc pt_arc_between(pt_quat from, const pt_turns *turns, pt_quat to)
{
    pt_arc arc = {.start = pt_quat_normalize(from)};
    pt_quat unturned = pt_quat_normalize(to);
    for (int i = 0; i < PT_TURN_AXES; i++) {
        arc.vectors[i] = turns->vectors[i];
        unturned = pt_quat_mul(pt_quat_inverse(pt_turn_rotation(turns->vectors[i])), unturned);
    }
    arc.vectors[PT_TURN_AXES] = short_arc(arc.start, unturned);
    return arc;
}

/* The same path, starting from a later point. */
static pt_arc advance(const pt_arc *arc, float progress)
{
    pt_arc later;
    pt_quat outer = PT_QUAT_IDENTITY;
    for (int i = 0; i <= PT_TURN_AXES; i++) {
        later.vectors[i] = pt_quat_rotate(outer, arc->vectors[i]);
        outer = pt_quat_mul(outer, pt_turn_rotation(pt_vec3_scale(arc->vectors[i], progress)));
    }
    later.start = pt_quat_normalize(pt_quat_mul(outer, arc->start));
    return later;
}

pt_quat pt_arc_rotation(const pt_arc *arc, float progress)
{
    return advance(arc, progress).start;
}

pt_vec3 pt_arc_velocity(const pt_arc *arc, float progress)
{
    const pt_arc later = advance(arc, progress);
    pt_vec3 sum = {0, 0, 0};
    for (int i = 0; i <= PT_TURN_AXES; i++) {
        sum = pt_vec3_add(sum, later.vectors[i]);
    }
    return sum;
}

float pt_arc_length(const pt_arc *arc)
{
    float length = 0;
    for (int i = 0; i <= PT_TURN_AXES; i++) {
        length += pt_vec3_length(arc->vectors[i]);
    }
    return length;
}

pt_arc pt_arc_part(const pt_arc *arc, float from, float to)
{
    pt_arc part = advance(arc, from);
    for (int i = 0; i <= PT_TURN_AXES; i++) {
        part.vectors[i] = pt_vec3_scale(part.vectors[i], to - from);
    }
    return part;
}

pt_turns pt_arc_turns(const pt_arc *arc)
{
    pt_turns turns = {0};
    int count = 0;
    for (int i = 0; i <= PT_TURN_AXES && count < PT_TURN_AXES; i++) {
        if (pt_vec3_length(arc->vectors[i]) > HALF_TURN_MARGIN) {
            turns.vectors[count++] = arc->vectors[i];
        }
    }
    return turns;
}

static int largest_turn(const pt_turns *turns)
{
    int largest = 0;
    for (int i = 1; i < PT_TURN_AXES; i++) {
        largest = pt_vec3_length(turns->vectors[i]) > pt_vec3_length(turns->vectors[largest]) ? i : largest;
    }
    return largest;
}

void pt_turns_add(pt_turns *turns, pt_vec3 vector)
{
    pt_vec3 *vectors = turns->vectors;
    int smallest = 0;
    for (int i = 0; i < PT_TURN_AXES; i++) {
        if (fabsf(pt_vec3_dot(pt_vec3_normalize(vectors[i]), pt_vec3_normalize(vector))) > SAME_AXIS) {
            vectors[i] = pt_vec3_add(vectors[i], vector);
            return;
        }
        smallest = pt_vec3_length(vectors[i]) < pt_vec3_length(vectors[smallest]) ? i : smallest;
    }
    if (pt_vec3_length(vector) > pt_vec3_length(vectors[smallest])) {
        memmove(vectors + 1, vectors, (size_t)smallest * sizeof *vectors);
        vectors[0] = vector;
    }
}

void pt_turns_absorb(pt_turns *turns, pt_vec3 vector)
{
    pt_vec3 *largest = &turns->vectors[largest_turn(turns)];
    const pt_vec3 axis = pt_vec3_normalize(*largest);
    *largest = pt_vec3_mul_add(*largest, axis, pt_vec3_dot(axis, vector));
}

pt_turns pt_turns_fit(pt_quat from, const pt_turns *turns, pt_quat to)
{
    const pt_arc arc = pt_arc_between(from, turns, to);
    pt_arc outer = arc;
    outer.vectors[PT_TURN_AXES] = (pt_vec3){0, 0, 0};
    pt_turns fitted = *turns;
    pt_turns_absorb(&fitted, short_arc(pt_arc_rotation(&outer, 1), pt_arc_rotation(&arc, 1)));

    const pt_vec3 largest = fitted.vectors[largest_turn(&fitted)];
    const float excess = pt_vec3_length(largest) - (float)PT_PI;
    const bool is_long = fabsf(excess) < HALF_TURN_MARGIN
                             ? pt_vec3_dot(largest, short_arc(arc.start, pt_quat_normalize(to))) < 0
                             : excess > 0;
    return is_long ? fitted : (pt_turns){0};
}

bool pt_turns_are_empty(const pt_turns *turns)
{
    return pt_vec3_length(turns->vectors[largest_turn(turns)]) == 0;
}

pt_vec3 pt_angular_velocity(pt_quat rotation, pt_quat slope)
{
    const pt_quat half = pt_quat_mul(slope, pt_quat_inverse(rotation));
    const float square = pt_quat_dot(rotation, rotation);
    return pt_vec3_scale((pt_vec3){half.x, half.y, half.z}, square > 0 ? 2 / square : 0);
}

pt_quat pt_rotation_slope(pt_quat rotation, pt_vec3 velocity)
{
    return pt_quat_mul((pt_quat){velocity.x / 2, velocity.y / 2, velocity.z / 2, 0}, rotation);
}
