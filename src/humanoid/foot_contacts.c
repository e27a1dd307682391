#include "humanoid/foot_contacts.h"

#include "anim/stance.h"
#include "base/sort.h"

/* Seconds. */
static const float MIN_CONTACT_SECONDS = 0.08F;
static const float EASING = 0.15F;

static const float STEEPEST_SOLE = 0.8F; /* a cosine: a foot that stands steeper is on its toes */
static const float FLAT_SOLE = 0.95F;

/* The floor is found from the frames that come within STEP_HEIGHT of the lowest, leaving out outliers such as
 * an opening T-pose. FLOOR_PERCENTILE of those frames are taken to be at or below the floor. */
static const float OUTLIER_FRACTION = 0.1F;
static const float STEP_HEIGHT = 0.15F;
static const float FLOOR_PERCENTILE = 0.2F;

static const float FLYING_HEIGHT = 0.25F;

enum { HEEL, BALL, TIP, SOLE_POINTS };

static pt_vec3 sole_point(const pt_humanoid_clip *clip, int frame, pt_side side, int point)
{
    pt_vec3 points[SOLE_POINTS];
    pt_humanoid_pose_sole(clip->humanoid, &clip->poses[frame], side, points);
    return points[point];
}

static float clearance_of(const pt_humanoid_clip *clip, int frame, pt_side side)
{
    return pt_humanoid_pose_clearance(clip->humanoid, &clip->poses[frame], side) / clip->humanoid->leg_length;
}

/* The arrays are in the arena. False if memory runs out. */
static bool track_foot(pt_foot_track *foot, const pt_humanoid_clip *clip, pt_side side, pt_arena *scratch)
{
    const int frames = pt_count(clip->times);
    *foot = (pt_foot_track){.times = clip->times,
                            .back = pt_arena_allocate(scratch, frames, sizeof(pt_vec3)),
                            .ball = pt_arena_allocate(scratch, frames, sizeof(pt_vec3)),
                            .clearance = pt_arena_allocate(scratch, frames, sizeof(float)),
                            .leg_length = clip->humanoid->leg_length,
                            .min_seconds = MIN_CONTACT_SECONDS};
    const bool good = foot->back && foot->ball && foot->clearance;
    for (int frame = 0; good && frame < frames; frame++) {
        foot->back[frame] = sole_point(clip, frame, side, HEEL);
        foot->ball[frame] = sole_point(clip, frame, side, BALL);
        foot->clearance[frame] = clearance_of(clip, frame, side);
    }
    return good;
}

static bool is_wholly_still(const pt_foot_track *foot, int frame)
{
    return pt_maxf(pt_vec3_length(pt_track_velocity(foot->times, foot->back, frame)),
                   pt_vec3_length(pt_track_velocity(foot->times, foot->ball, frame))) <
           PT_STANCE_SPEED * foot->leg_length;
}

/* Sorts the values, and returns the value that has this fraction of them below it. */
static float percentile(float *values, int count, float factor)
{
    pt_sort_floats(values, (size_t)count);
    return values[(int)(factor * (float)(count - 1))];
}

/* Tilts a foot so that the median up direction, in its own space while it is still, becomes its up. `across`
 * and `along` are scratch. */
static void flatten_foot(const pt_humanoid_clip *clip, pt_side side, const pt_foot_track *track,
                         float *across, float *along)
{
    const pt_role foot = pt_role_on(PT_ROLE_FOOT, side);
    const int frames = pt_count(clip->times);
    int count = 0;
    for (int frame = 0; frame < frames; frame++) {
        const pt_vec3 up =
            pt_quat_rotate(pt_quat_inverse(clip->poses[frame].rotations[foot]), pt_vec3_axis(1));
        if (up.y > STEEPEST_SOLE &&
            clearance_of(clip, frame, side) < clearance_of(clip, frame, !side) + PT_STANCE_HEIGHT &&
            is_wholly_still(track, frame)) {
            across[count] = up.x / up.y;
            along[count++] = up.z / up.y;
        }
    }
    if (count <= frames / 20) {
        return;
    }
    const pt_quat tilt = pt_quat_from_to(
        pt_vec3_axis(1), (pt_vec3){percentile(across, count, 0.5F), 1, percentile(along, count, 0.5F)});
    for (int frame = 0; frame < frames; frame++) {
        pt_quat *rotations = clip->poses[frame].rotations;
        rotations[foot] = pt_quat_mul(rotations[foot], tilt);
        rotations[foot + 1] = pt_quat_mul(rotations[foot + 1], tilt);
    }
}

/* The height of the body's lowest point: a heel, the ball of a foot, or the flesh around a joint that a
 * person can lean or lie on. */
static float lowest_of(const pt_humanoid_clip *clip, int frame)
{
    static const struct {
        pt_role role;
        float radius;
    } PARTS[] = {{PT_ROLE_HAND, 0.04F},      {PT_ROLE_LOWER_ARM, 0.05F}, {PT_ROLE_UPPER_ARM, 0.07F},
                 {PT_ROLE_LOWER_LEG, 0.06F}, {PT_ROLE_UPPER_LEG, 0.1F},  {PT_ROLE_HEAD, 0.1F}};
    const pt_humanoid *humanoid = clip->humanoid;
    float lowest = INFINITY;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const float sole =
            pt_minf(sole_point(clip, frame, side, HEEL).y, sole_point(clip, frame, side, BALL).y);
        lowest = pt_minf(lowest, (sole - humanoid->floor) / humanoid->leg_length);
    }
    for (int i = 0; i < PT_SIDES * PT_COUNT_OF(PARTS); i++) {
        const pt_role role = pt_role_on(PARTS[i / PT_SIDES].role, (pt_side)(i % PT_SIDES));
        const float height = pt_humanoid_pose_head(humanoid, &clip->poses[frame], role).y - humanoid->floor;
        lowest = pt_minf(lowest, height / humanoid->leg_length - PARTS[i / PT_SIDES].radius);
    }
    return lowest;
}

/* `heights` is scratch. */
static float find_floor(const pt_humanoid_clip *clip, float *heights)
{
    const int frames = pt_count(clip->times);
    for (int frame = 0; frame < frames; frame++) {
        heights[frame] = lowest_of(clip, frame);
    }
    pt_sort_floats(heights, (size_t)frames);
    const int outliers = frames < 8 ? 0 : pt_max(1, (int)(OUTLIER_FRACTION * (float)frames));
    int near = outliers + 1;
    while (near < frames && heights[near] < heights[outliers] + STEP_HEIGHT) {
        near++;
    }
    return heights[pt_max(outliers, (int)(FLOOR_PERCENTILE * (float)(near - 1)))];
}

/* Whether a foot is flat at this height for much of the clip. */
static bool has_contact_at(const pt_humanoid_clip *clip, float height)
{
    int count = 0;
    for (int frame = 0; frame < pt_count(clip->times); frame++) {
        bool stands = false;
        for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
            const pt_quat rotation = clip->poses[frame].rotations[pt_role_on(PT_ROLE_FOOT, side)];
            stands |= fabsf(clearance_of(clip, frame, side) - height) < PT_STANCE_HEIGHT &&
                      pt_quat_rotate(rotation, pt_vec3_axis(1)).y > FLAT_SOLE;
        }
        count += stands;
    }
    return 3 * count > pt_count(clip->times);
}

/* Many captures do not bend the toes, which then go through the floor as the heel lifts. */
static void lift_toes(const pt_humanoid_clip *clip, int frame, pt_side side)
{
    const pt_role toes = pt_role_on(PT_ROLE_TOES, side);
    const pt_vec3 ball = sole_point(clip, frame, side, BALL);
    const pt_vec3 offset = pt_vec3_sub(sole_point(clip, frame, side, TIP), ball);
    const float least_rise = pt_minf(clip->humanoid->floor - ball.y, 0);
    if (pt_humanoid_has(clip->humanoid, toes) && offset.y < least_rise) {
        const float level = sqrtf(pt_maxf(pt_vec3_dot(offset, offset) - least_rise * least_rise, 0));
        const pt_vec3 wanted = pt_vec3_mul_add((pt_vec3){0, least_rise, 0},
                                               pt_vec3_normalize((pt_vec3){offset.x, 0, offset.z}), level);
        pt_quat *rotation = &clip->poses[frame].rotations[toes];
        *rotation = pt_quat_normalize(pt_quat_mul(pt_quat_from_to(offset, wanted), *rotation));
    }
}

bool pt_humanoid_clip_align_to_floor(const pt_humanoid_clip *clip, bool has_no_mesh, pt_arena *scratch)
{
    const int frames = pt_count(clip->times);
    float *values = pt_arena_allocate(scratch, frames, 2 * sizeof *values);
    if (!values) {
        return false;
    }
    for (pt_side side = PT_LEFT; has_no_mesh && side < PT_SIDES; side++) {
        pt_foot_track track;
        if (!track_foot(&track, clip, side, scratch)) {
            return false;
        }
        flatten_foot(clip, side, &track, values, values + frames);
    }
    const float height = find_floor(clip, values);

    /* A rig that rests on the ground, and moves far from it without standing, is flying or swimming. */
    const bool rests_on_ground = fabsf(clip->humanoid->floor) < PT_STANCE_HEIGHT * clip->humanoid->leg_length;
    const bool is_floor = fabsf(height) < FLYING_HEIGHT
                              ? has_no_mesh
                              : (has_no_mesh && !rests_on_ground) || has_contact_at(clip, height);
    for (int frame = 0; is_floor && frame < frames; frame++) {
        clip->poses[frame].hips.y -= height * clip->humanoid->leg_length;
        for (pt_side side = PT_LEFT; has_no_mesh && side < PT_SIDES; side++) {
            lift_toes(clip, frame, side);
        }
    }
    return true;
}

/* Cancels the slide of the end of the foot that bears the weight, then subtracts the mean of that
 * correction. */
static void lock_contact(const pt_humanoid_clip *clip, pt_side side, int first, int last, pt_vec3 *shifts)
{
    pt_vec3 sum = {0, 0, 0};
    shifts[first] = sum;
    for (int frame = first + 1; frame <= last; frame++) {
        const float toes_up = sole_point(clip, frame, side, BALL).y - sole_point(clip, frame, side, HEEL).y;
        const int point = toes_up > 0.01F * clip->humanoid->leg_length ? HEEL : BALL;
        const pt_vec3 slide =
            pt_vec3_sub(sole_point(clip, frame, side, point), sole_point(clip, frame - 1, side, point));
        shifts[frame] = pt_vec3_sub(shifts[frame - 1], slide);
        sum = pt_vec3_add(sum, shifts[frame]);
    }
    for (int frame = first; frame <= last; frame++) {
        shifts[frame] = pt_vec3_mul_add(shifts[frame], sum, -1 / (float)(last - first + 1));
        shifts[frame].y = -clearance_of(clip, frame, side) * clip->humanoid->leg_length;
    }
}

/* Fades the shifts out after one contact and in before the next. Either contact may lie outside the clip. */
static void ease_between(const float *times, int before, int after, pt_vec3 *shifts)
{
    const bool has_before = before >= 0;
    const bool has_after = after < pt_count(times);
    const float span = has_before && has_after ? pt_minf(EASING, times[after] - times[before]) : EASING;
    for (int frame = before + 1; frame < after; frame++) {
        shifts[frame] = (pt_vec3){0, 0, 0};
        if (has_before) {
            shifts[frame] =
                pt_vec3_scale(shifts[before], pt_smooth_step(1 - (times[frame] - times[before]) / span));
        }
        if (has_after) {
            shifts[frame] = pt_vec3_mul_add(shifts[frame], shifts[after],
                                            pt_smooth_step(1 - (times[after] - times[frame]) / span));
        }
    }
}

/* Where the ankle is wanted in each frame. */
static void find_ankle_targets(const pt_humanoid_clip *clip, const pt_foot_track *source, pt_side side,
                               pt_vec3 *ankles)
{
    const int frames = pt_count(clip->times);
    int last_locked = -1;
    for (pt_track_span stance; pt_foot_track_next_stance(source, last_locked + 1, &stance);) {
        lock_contact(clip, side, stance.first, stance.last, ankles);
        ease_between(clip->times, last_locked, stance.first, ankles);
        last_locked = stance.last;
    }
    ease_between(clip->times, last_locked, frames, ankles);
    for (int frame = 0; frame < frames; frame++) {
        ankles[frame].y =
            pt_maxf(ankles[frame].y, -clearance_of(clip, frame, side) * clip->humanoid->leg_length);
        ankles[frame] = pt_vec3_add(ankles[frame], pt_humanoid_pose_head(clip->humanoid, &clip->poses[frame],
                                                                         pt_role_on(PT_ROLE_FOOT, side)));
    }
}

/* How far the hips must sink for a leg to reach. */
static float shortfall(const pt_humanoid_clip *clip, int frame, pt_side side, pt_vec3 ankle)
{
    const pt_humanoid_bone *leg = &clip->humanoid->bones[pt_role_on(PT_ROLE_UPPER_LEG, side)];
    const float length = pt_vec3_distance(leg[0].head, leg[2].head);
    const pt_vec3 offset = pt_vec3_sub(
        pt_humanoid_pose_head(clip->humanoid, &clip->poses[frame], pt_role_on(PT_ROLE_UPPER_LEG, side)),
        ankle);
    const float most_height = sqrtf(pt_maxf(length * length - offset.x * offset.x - offset.z * offset.z, 0));
    return pt_clampf(offset.y - most_height, 0, 0.2F * length);
}

/* How far the hips sink in a frame, with each frame's drop eased in and out. */
static float drop_at(const float *times, const float *drops, int frame)
{
    float drop = drops[frame];
    for (int step = -1; step <= 1; step += 2) {
        for (int other = frame + step;
             other >= 0 && other < pt_count(times) && fabsf(times[other] - times[frame]) < EASING;
             other += step) {
            drop =
                pt_maxf(drop, drops[other] * pt_smooth_step(1 - fabsf(times[other] - times[frame]) / EASING));
        }
    }
    return drop;
}

bool pt_humanoid_clip_lock_feet(const pt_humanoid_clip *clip, const pt_humanoid_clip *source,
                                pt_arena *scratch)
{
    const int frames = pt_count(clip->times);
    pt_vec3 *ankles[PT_SIDES] = {pt_arena_allocate(scratch, frames, sizeof(pt_vec3)),
                                 pt_arena_allocate(scratch, frames, sizeof(pt_vec3))};
    float *drops = pt_arena_allocate_zeroed(scratch, frames, sizeof *drops);
    if (!ankles[PT_LEFT] || !ankles[PT_RIGHT] || !drops) {
        return false;
    }
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        pt_foot_track track;
        if (!track_foot(&track, source, side, scratch)) {
            return false;
        }
        find_ankle_targets(clip, &track, side, ankles[side]);
        for (int frame = 0; frame < frames; frame++) {
            drops[frame] = pt_maxf(drops[frame], shortfall(clip, frame, side, ankles[side][frame]));
        }
    }
    for (int frame = 0; frame < frames; frame++) {
        clip->poses[frame].hips.y -= drop_at(clip->times, drops, frame);
        for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
            pt_humanoid_pose_reach(clip->humanoid, &clip->poses[frame], pt_role_on(PT_ROLE_UPPER_LEG, side),
                                   ankles[side][frame]);
        }
    }
    return true;
}
