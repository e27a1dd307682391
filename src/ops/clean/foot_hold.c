#include "ops/clean/foot_hold.h"

/* Sizes of the character a second: a foot stands below the first speed, and swings above the second. */
static const float STANDING_SPEED = 0.08F;
static const float SWINGING_SPEED = 0.6F;

/* Seconds: on each side of a frame, to measure a speed; and in which a swinging foot loses its correction. */
static const float SPEED_SPAN = 0.03F;
static const double RELEASE = 0.1;

/* Seconds in which a standing foot gets back to its height and tilt in the clip. */
static const double SETTLING = 0.15;

/* The base-2 logarithm of how much more a standing foot resists moving than a swinging foot. */
static const double LOG_STIFFNESS = 14;

typedef struct foot_frame {
    pt_vec3 ankle, toe;  /* in the clip */
    pt_foot_offset edit; /* from the clip to the edited curves */

    double stiffness; /* of the step to the next frame */
    double carry;     /* the share of the next frame's correction in this one */
} foot_frame;

static void measure_edit(const pt_clip *clip, const pt_curve *curves, int foot, float time, foot_frame *frame)
{
    const pt_affine before = pt_clip_world(clip, clip->curves, foot, time);
    const pt_affine after = pt_clip_world(clip, curves, foot, time);
    const pt_transform from = pt_affine_decompose(&before);
    const pt_transform to = pt_affine_decompose(&after);
    *frame = (foot_frame){
        .ankle = before.origin,
        .toe = pt_affine_point(&before, pt_clip_bone(clip, foot)->tail),
        .edit = pt_foot_offset_between(&from, &to),
    };
}

/* A foot that rolls onto its toes still stands, so the slower of its two ends counts. */
static void measure_stiffness(const pt_clip *clip, const pt_clip_frames *frames, foot_frame *track)
{
    const float *times = frames->times;
    for (int i = 0, from = 0, to = 1; i < frames->count - 1; i++) {
        while (from < i && times[from + 1] <= times[i] - SPEED_SPAN) {
            from++;
        }
        while (to < frames->count - 1 && times[to] < times[i + 1] + SPEED_SPAN) {
            to++;
        }
        const float distance = pt_minf(pt_vec3_distance(track[from].ankle, track[to].ankle),
                                       pt_vec3_distance(track[from].toe, track[to].toe));
        const float speed = distance / clip->size / (times[to] - times[from]);
        const float stands = pt_smooth_step((SWINGING_SPEED - speed) / (SWINGING_SPEED - STANDING_SPEED));
        track[i].stiffness = pt_exp2(LOG_STIFFNESS * (double)stands) - 1;
    }
}

static pt_foot_offset add_scaled(pt_foot_offset sum, pt_foot_offset added, double factor)
{
    return (pt_foot_offset){pt_vec3_mul_add(sum.position, added.position, (float)factor),
                            pt_vec3_mul_add(sum.rotation, added.rotation, (float)factor)};
}

/* Least squares, by the Thomas algorithm: a standing foot's total offset stays constant, the correction
 * changes slowly and stays small, and it is zero at both ends. With `settles`, the total offset also goes to
 * zero. */
static void solve_corrections(const pt_clip_frames *frames, foot_frame *track, bool settles,
                              pt_foot_offset *corrections)
{
    const float *times = frames->times;
    for (int i = 1; i < frames->count - 1; i++) {
        const double before = fmax((double)(times[i] - times[i - 1]), 1e-5);
        const double after = fmax((double)(times[i + 1] - times[i]), 1e-5);
        const double to_previous = (1 + track[i - 1].stiffness) / before;
        const double to_next = (1 + track[i].stiffness) / after;
        const double pull = settles ? track[i].stiffness * after / (SETTLING * SETTLING) : 0;
        const double pivot = pull + to_previous * (1 - track[i - 1].carry) + to_next +
                             (before + after) / (2 * RELEASE * RELEASE);
        pt_foot_offset sum = add_scaled((pt_foot_offset){0}, corrections[i - 1], to_previous / pivot);
        sum = add_scaled(sum, add_scaled(track[i - 1].edit, track[i].edit, -1),
                         track[i - 1].stiffness / before / pivot);
        sum = add_scaled(sum, add_scaled(track[i + 1].edit, track[i].edit, -1),
                         track[i].stiffness / after / pivot);
        corrections[i] = add_scaled(sum, track[i].edit, -pull / pivot);
        track[i].carry = to_next / pivot;
    }
    for (int i = frames->count - 2; i > 0; i--) {
        corrections[i] = add_scaled(corrections[i], corrections[i + 1], track[i].carry);
    }
}

bool pt_clip_hold_foot(pt_clip *clip, pt_curve *curves, pt_clip_leg leg, const pt_clip_frames *frames,
                       bool *has_changed)
{
    foot_frame *track = pt_arena_allocate(&clip->arena, frames->count, sizeof *track);
    pt_foot_offset *corrections = pt_arena_allocate_zeroed(&clip->arena, frames->count, sizeof *corrections);
    pt_foot_offset *settled = pt_arena_allocate_zeroed(&clip->arena, frames->count, sizeof *settled);
    if (!track || !corrections || !settled) {
        return false;
    }
    for (int i = 0; i < frames->count; i++) {
        measure_edit(clip, curves, leg.foot, frames->times[i], &track[i]);
    }
    measure_stiffness(clip, frames, track);
    solve_corrections(frames, track, false, corrections);
    solve_corrections(frames, track, true, settled);

    /* A foot may stand somewhere else and face another way, but must still be flat on the floor. */
    for (int i = 0; i < frames->count; i++) {
        corrections[i].position.y = settled[i].position.y;
        corrections[i].rotation.x = settled[i].rotation.x;
        corrections[i].rotation.z = settled[i].rotation.z;
    }
    return pt_clip_move_foot(clip, curves, leg,
                             &(pt_foot_move){frames->times, corrections, frames->count, true}, has_changed);
}
