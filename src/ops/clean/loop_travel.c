#include "ops/clean/loop_travel.h"

#include "ops/clean/seam_search.h"

/* A drift is what a clip adds up to without meaning to. It may grow with the loop's length, between a least
 * and a most. */
typedef struct drift_limit {
    float least, per_second, most;
} drift_limit;

static const drift_limit DISTANCE_DRIFT = {0.1F, 0.04F, 0.35F}; /* sizes of the character */
static const drift_limit TURN_DRIFT = {12, 8, 45};              /* degrees */

/* How fast a drift is removed, in those units a second: slowly enough for the feet to take it in their steps.
 */
static const float DISTANCE_REMOVAL = 0.02F;
static const float TURN_REMOVAL = 5;

/* In sizes of the character: the least height that counts as climbing, and the arm at which two orientations
 * are compared. */
static const float LEAST_CLIMB = 0.1F;
static const float COMPARED_ARM = 0.3F;

static bool is_drift(float amount, const drift_limit *limit, pt_time_range loop)
{
    return fabsf(amount) <=
           pt_clampf(limit->per_second * (loop.last - loop.first), limit->least, limit->most);
}

/* Of the body and what it carries. */
static float lowest_joint(const pt_clip *clip, const pt_affine *world)
{
    const pt_armature *armature = clip->object->armature;
    const int body = pt_armature_body(armature);
    float lowest = world[pt_clip_body(clip)].origin.y;
    for (int bone = 0; body != PT_NO_BONE && bone < pt_count(armature->bones); bone++) {
        if (armature->bones[bone].is_joint && pt_armature_is_above(armature, body, bone)) {
            lowest = pt_minf(world[pt_clip_node_of(bone)].origin.y, lowest);
        }
    }
    return lowest;
}

/* Climbing lifts the feet as much as the body. Standing up does not. */
static float climb_between(const pt_clip *clip, const pt_affine *start, const pt_affine *end)
{
    const float body = end[pt_clip_body(clip)].origin.y - start[pt_clip_body(clip)].origin.y;
    const float feet = lowest_joint(clip, end) - lowest_joint(clip, start);
    return fabsf(feet) > LEAST_CLIMB * clip->size && fabsf(body - feet) < 0.25F * fabsf(feet) ? feet : 0;
}

/* A body with a joint that is planted from end to end climbs nowhere. */
static bool is_held_throughout(const pt_clip *clip, pt_time_range loop)
{
    bool is_held = false;
    for (int i = 0; i < pt_count(clip->contacts); i++) {
        is_held |= pt_time_range_contains(clip->contacts[i].range, loop.first) &&
                   pt_time_range_contains(clip->contacts[i].range, loop.last);
    }
    return is_held;
}

static void measure_body(const pt_clip *clip, pt_time_range loop, const pt_affine *start,
                         const pt_affine *end, pt_loop_travel *travel)
{
    const pt_affine *from = &start[pt_clip_body(clip)];
    const pt_affine *to = &end[pt_clip_body(clip)];
    const pt_vec3 level = pt_vec3_reject(pt_vec3_sub(to->origin, from->origin), pt_vec3_axis(1));
    const pt_quat heading = pt_quat_heading(
        pt_quat_mul(pt_affine_decompose(to).rotation, pt_quat_inverse(pt_affine_decompose(from).rotation)));
    const float turn = pt_quat_to_rotation_vector(heading).y;
    *travel = (pt_loop_travel){.start = from->origin};
    const bool turns = !is_drift((float)pt_degrees((double)turn), &TURN_DRIFT, loop);
    const bool moves = turns || !is_drift(pt_vec3_length(level) / clip->size, &DISTANCE_DRIFT, loop);
    (turns ? &travel->kept : &travel->drift)->turn = turn;
    (moves ? &travel->kept : &travel->drift)->distance = level;
    travel->kept.distance.y = is_held_throughout(clip, loop) ? 0 : climb_between(clip, start, end);
    travel->drift_window = pt_maxf(pt_vec3_length(travel->drift.distance) / clip->size / DISTANCE_REMOVAL,
                                   fabsf((float)pt_degrees((double)travel->drift.turn)) / TURN_REMOVAL) /
                           2;
}

pt_affine pt_displacement_motion(pt_displacement displacement, pt_travel_kind kind, pt_vec3 pivot)
{
    pt_affine motion = PT_AFFINE_IDENTITY;
    if (kind == PT_TRAVEL_TURNING && displacement.turn != 0) {
        motion =
            pt_affine_rotated(&motion, pt_quat_from_axis_angle(pt_vec3_axis(1), (double)displacement.turn));
        motion.origin = pt_vec3_sub(pivot, pt_affine_direction(&motion, pivot));
    }
    motion.origin =
        kind == PT_TRAVEL_NONE ? motion.origin : pt_vec3_add(motion.origin, displacement.distance);
    return motion;
}

static float mismatch(const pt_clip *clip, const pt_affine *motion, const pt_affine *start,
                      const pt_affine *end)
{
    const pt_affine moved = pt_affine_mul(motion, start);
    const float turned = pt_vec3_distance(pt_vec3_normalize(moved.x), pt_vec3_normalize(end->x)) +
                         pt_vec3_distance(pt_vec3_normalize(moved.z), pt_vec3_normalize(end->z));
    return pt_vec3_distance(moved.origin, end->origin) + COMPARED_ARM * clip->size * turned;
}

static pt_travel_kind parent_kind(const pt_clip *clip, const pt_loop_travel *travel, int node)
{
    return node == PT_PLACEMENT_NODE ? PT_TRAVEL_NONE : travel->kinds[clip->nodes[node].parent];
}

static pt_travel_kind choose_kind(const pt_clip *clip, const pt_loop_travel *travel, int node,
                                  const pt_affine *start, const pt_affine *end)
{
    const int *curves = clip->nodes[node].curves;
    pt_travel_kind best = parent_kind(clip, travel, node);
    if (curves[PT_TRANSLATION] == PT_NO_CURVE && curves[PT_ROTATION] == PT_NO_CURVE) {
        return best;
    }
    if (node == pt_clip_body(clip)) {
        return PT_TRAVEL_TURNING;
    }
    const pt_displacement whole = pt_loop_whole_displacement(travel);
    float lowest = INFINITY;
    for (pt_travel_kind kind = best; kind <= PT_TRAVEL_TURNING; kind++) {
        const pt_affine motion = pt_displacement_motion(whole, kind, travel->start);
        const float miss = mismatch(clip, &motion, start, end);
        best = miss < lowest ? kind : best;
        lowest = pt_minf(miss, lowest);
    }
    return best;
}

bool pt_loop_measure_travel(pt_clip *clip, pt_time_range loop, pt_loop_travel *travel)
{
    pt_affine *start = pt_arena_allocate(&clip->arena, 2 * clip->node_count, sizeof *start);
    pt_travel_kind *kinds = pt_arena_allocate(&clip->arena, clip->node_count, sizeof *kinds);
    if (!start || !kinds) {
        return false;
    }
    pt_affine *end = start + clip->node_count;
    pt_clip_pose(clip, clip->curves, loop.first, start);
    pt_clip_pose(clip, clip->curves, loop.last, end);
    measure_body(clip, loop, start, end, travel);
    travel->kinds = kinds;
    for (int node = 0; node < clip->node_count; node++) {
        travel->kinds[node] = choose_kind(clip, travel, node, &start[node], &end[node]);
    }
    return true;
}

bool pt_loop_node_travels(const pt_clip *clip, const pt_loop_travel *travel, int node)
{
    return travel->kinds[node] != parent_kind(clip, travel, node);
}
