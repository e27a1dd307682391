#include "ops/contacts/foot_tracks.h"

#include "anim/frame_rate.h"
#include "base/sort.h"

enum { KEYED_FPS = 60, LOWEST_FPS = 23, HIGHEST_FPS = 125 };

/* In leg lengths and seconds. */
static const float MIN_STANCE_SECONDS = 0.05F;
static const float FLOOR_PERCENTILE = 0.1F;
static const float HIGHEST_FLOOR = 0.25F; /* a foot that never comes this near the lowest one does not land */
static const float RESTING_SPEED = 0.07F; /* a foot that is this still for RESTING_SECONDS stands on a step */
static const float RESTING_SECONDS = 0.2F;
static const float SLOWEST_TREADMILL = 0.15F;

/* A foot that stands may move at these fractions of the body's speed, and of the clip's usual slide. */
static const float BODY_SPEED_SLACK = 0.06F;
static const float SLIDE_SLACK = 1.5F;

static const float *list_frames(const pt_document *document, int object)
{
    const pt_action *action = pt_document_action_of(document, object);
    const double end = (double)pt_action_end(document->actions, action);
    double rate = pt_action_frame_rate(document->actions, action);
    rate = rate > 0 ? rate : KEYED_FPS;
    rate *= rate < LOWEST_FPS ? ceil(LOWEST_FPS / rate) : 1 / ceil(rate / HIGHEST_FPS);
    rate = fmin(rate, PT_MAX_FRAMES / (end + 1));
    float *times = pt_block_create(&pt_floats_type, (int)ceil(end * rate - 0.1) + 1);
    for (int frame = 0; frame < pt_count(times); frame++) {
        times[frame] = (float)(frame == pt_count(times) - 1 ? end : frame / rate);
    }
    return times;
}

static bool is_foot(const pt_bone *bone, bool is_humanoid)
{
    return is_humanoid ? pt_role_on(bone->role, PT_LEFT) == PT_ROLE_FOOT : bone->limb_part == PT_LIMB_FOOT;
}

static bool is_named_alone(const pt_bone_mask *mask, const pt_bone *bone)
{
    bool found = false;
    for (int i = 0; i < pt_count(mask); i++) {
        found |= mask[i].alone && strcmp(mask[i].bone, bone->name) == 0;
    }
    return found;
}

/* With no mask the feet are chosen. A mask chooses its feet and hands, and any tip that it names alone. */
static bool is_chosen(const pt_armature *armature, const pt_bone_mask *mask, int joint, bool is_humanoid)
{
    const pt_bone *bone = &armature->bones[joint];
    if (!mask || !pt_bone_mask_contains(mask, armature, joint)) {
        return !mask && is_foot(bone, is_humanoid);
    }
    return is_foot(bone, is_humanoid) || bone->limb_part == PT_LIMB_HAND ||
           (bone->is_tip && is_named_alone(mask, bone) && pt_limb_joints_of(armature, joint).end == joint);
}

static pt_status track_foot(pt_foot_tracks *tracks, pt_tracked_foot *foot, pt_error *error)
{
    const int frames = pt_count(tracks->times);
    pt_arena *arena = &tracks->arena;
    pt_foot_track *track = &foot->track;
    *track = (pt_foot_track){.times = tracks->times,
                             .back = pt_arena_allocate(arena, frames, sizeof(pt_vec3)),
                             .ball = pt_arena_allocate(arena, frames, sizeof(pt_vec3)),
                             .clearance = pt_arena_allocate(arena, frames, sizeof(float)),
                             .slack = pt_arena_allocate_zeroed(arena, frames, sizeof(float)),
                             .min_seconds = MIN_STANCE_SECONDS};
    foot->top = pt_arena_allocate(arena, frames, sizeof(pt_vec3));
    foot->rotations = pt_arena_allocate(arena, frames, sizeof(pt_quat));
    if (!track->back || !track->ball || !track->clearance || !track->slack || !foot->top ||
        !foot->rotations) {
        return pt_fail_memory(error);
    }
    for (int frame = 0; frame < frames; frame++) {
        pt_joint_sample sample;
        if (pt_joint_probe_sample(&foot->probe, tracks->times[frame], &sample, error) != PT_OK) {
            return error->status;
        }
        track->back[frame] = sample.position;
        track->ball[frame] = pt_vec3_add(sample.position, pt_quat_rotate(sample.rotation, sample.ball));
        track->leg_length = pt_maxf(track->leg_length, sample.limb_length);
        foot->top[frame] = sample.top;
        foot->rotations[frame] = sample.rotation;
    }
    return PT_OK;
}

/* Sorts the values. 0 if there are none. */
static float percentile(float *values, int count, float fraction)
{
    pt_sort_floats(values, (size_t)count);
    return count > 0 ? values[(int)(fraction * (float)(count - 1))] : 0;
}

static float floor_of(const pt_foot_tracks *tracks, const pt_vec3 *points, float *scratch)
{
    for (int frame = 0; frame < pt_count(tracks->times); frame++) {
        scratch[frame] = points[frame].y;
    }
    return percentile(scratch, pt_count(tracks->times), FLOOR_PERCENTILE);
}

/* Each point of a foot has its own floor, since its height above the sole is unknown. */
static void measure_clearances(const pt_foot_tracks *tracks, float *scratch)
{
    float lowest = INFINITY;
    for (int i = 0; i < tracks->count; i++) {
        lowest = pt_minf(lowest, floor_of(tracks, tracks->feet[i].track.ball, scratch));
    }
    for (int i = 0; i < tracks->count; i++) {
        const pt_foot_track *track = &tracks->feet[i].track;
        const float back_floor = floor_of(tracks, track->back, scratch);
        const float ball_floor = floor_of(tracks, track->ball, scratch);
        const float never_lands =
            pt_minf(ball_floor, back_floor) - lowest > HIGHEST_FLOOR * track->leg_length ? 1 : 0;
        for (int frame = 0; frame < pt_count(tracks->times); frame++) {
            const float height =
                pt_minf(track->back[frame].y - back_floor, track->ball[frame].y - ball_floor);
            track->clearance[frame] = height / track->leg_length + never_lands;
        }
    }
}

static const pt_foot_track *lowest_foot(const pt_foot_tracks *tracks, int frame)
{
    const pt_foot_track *lowest = &tracks->feet[0].track;
    for (int i = 1; i < tracks->count; i++) {
        const pt_foot_track *track = &tracks->feet[i].track;
        lowest = track->clearance[frame] < lowest->clearance[frame] ? track : lowest;
    }
    return lowest;
}

/* The velocity of a low foot is that of the ground if the body stays where it is. `across` and `along` are
 * scratch. */
static pt_vec3 find_ground_velocity(const pt_foot_tracks *tracks, float *across, float *along)
{
    const int frames = pt_count(tracks->times);
    int count = 0;
    for (int frame = 0; frame < frames; frame++) {
        const pt_foot_track *foot = lowest_foot(tracks, frame);
        if (foot->clearance[frame] < PT_STANCE_HEIGHT / 3) {
            const pt_vec3 velocity = pt_track_velocity(tracks->times, foot->ball, frame);
            across[count] = velocity.x;
            along[count++] = velocity.z;
        }
    }
    const pt_vec3 velocity = {percentile(across, count, 0.5F), 0, percentile(along, count, 0.5F)};
    const pt_tracked_foot *first = &tracks->feet[0];
    const pt_vec3 travel = pt_vec3_sub(first->top[frames - 1], first->top[0]);
    const float speed = pt_vec3_length(velocity);
    const bool is_in_place =
        speed > SLOWEST_TREADMILL * first->track.leg_length &&
        pt_vec3_length((pt_vec3){travel.x, 0, travel.z}) < 0.25F * speed * tracks->times[frames - 1];
    return is_in_place ? velocity : (pt_vec3){0, 0, 0};
}

static void move_into_ground_space(const pt_foot_tracks *tracks, const pt_tracked_foot *foot)
{
    for (int frame = 0; frame < pt_count(tracks->times); frame++) {
        const pt_vec3 passed = pt_vec3_scale(tracks->ground_velocity, tracks->times[frame]);
        foot->track.back[frame] = pt_vec3_sub(foot->track.back[frame], passed);
        foot->track.ball[frame] = pt_vec3_sub(foot->track.ball[frame], passed);
        foot->top[frame] = pt_vec3_sub(foot->top[frame], passed);
    }
}

/* Where a foot rests above the floor, that height is its floor, for as long as it stays near. */
static void lower_onto_steps(const pt_foot_track *track)
{
    const int frames = pt_count(track->times);
    for (int first = 0, frame = 0; frame <= frames; frame++) {
        if (frame < frames && pt_foot_track_speed(track, frame) < RESTING_SPEED) {
            continue;
        }
        const int middle = (first + frame - 1) / 2;
        const float step = frame > first ? track->clearance[middle] : 0;
        if (step > PT_STANCE_HEIGHT / 2 && track->times[frame - 1] - track->times[first] >= RESTING_SECONDS) {
            for (int i = middle; i >= 0 && fabsf(track->clearance[i] - step) < PT_STANCE_HEIGHT / 2; i--) {
                track->clearance[i] = 0;
            }
            for (int i = middle + 1; i < frames && fabsf(track->clearance[i] - step) < PT_STANCE_HEIGHT / 2;
                 i++) {
                track->clearance[i] = 0;
            }
        }
        first = frame + 1;
    }
}

static void measure_slack(const pt_foot_tracks *tracks, float *speeds)
{
    int count = 0;
    for (int frame = 0; frame < pt_count(tracks->times); frame++) {
        float slowest = INFINITY;
        for (int i = 0; i < tracks->count; i++) {
            const pt_foot_track *track = &tracks->feet[i].track;
            if (track->clearance[frame] < PT_STANCE_HEIGHT / 3) {
                slowest = pt_minf(slowest, pt_foot_track_speed(track, frame));
            }
        }
        speeds[count] = slowest;
        count += slowest < INFINITY;
    }
    const float usual_slide = percentile(speeds, count, 0.5F);
    for (int i = 0; i < tracks->count; i++) {
        const pt_tracked_foot *foot = &tracks->feet[i];
        for (int frame = 0; frame < pt_count(tracks->times); frame++) {
            const pt_vec3 velocity = pt_track_velocity(tracks->times, foot->top, frame);
            const float speed = pt_vec3_length((pt_vec3){velocity.x, 0, velocity.z}) / foot->track.leg_length;
            foot->track.slack[frame] = BODY_SPEED_SLACK * speed + SLIDE_SLACK * usual_slide;
        }
    }
}

/* False if memory runs out. */
static bool find_ground(pt_foot_tracks *tracks)
{
    const int frames = pt_count(tracks->times);
    float *scratch = pt_arena_allocate(&tracks->arena, frames, 2 * sizeof *scratch);
    if (!scratch) {
        return false;
    }
    measure_clearances(tracks, scratch);
    tracks->ground_velocity = find_ground_velocity(tracks, scratch, scratch + frames);
    for (int i = 0; i < tracks->count; i++) {
        move_into_ground_space(tracks, &tracks->feet[i]);
        lower_onto_steps(&tracks->feet[i].track);
    }
    measure_slack(tracks, scratch);
    return true;
}

pt_status pt_foot_tracks_open(pt_foot_tracks *tracks, const pt_document *document, int object,
                              const pt_bone_mask *mask, pt_error *error)
{
    const pt_armature *armature = document->objects[object].armature;
    const bool is_humanoid = pt_armature_find_role(armature, PT_ROLE_FOOT) != PT_NO_BONE;
    *tracks = (pt_foot_tracks){.times = list_frames(document, object)};
    tracks->feet = pt_arena_allocate(&tracks->arena, pt_count(armature->bones), sizeof *tracks->feet);
    if (!tracks->times || !tracks->feet) {
        return pt_fail_memory(error);
    }
    bool has_chosen = false;
    for (int joint = 0; joint < pt_count(armature->bones); joint++) {
        const bool chosen = armature->bones[joint].is_joint && is_chosen(armature, mask, joint, is_humanoid);
        if (!chosen && !is_foot(&armature->bones[joint], is_humanoid)) {
            continue;
        }
        pt_tracked_foot *foot = &tracks->feet[tracks->count++];
        foot->is_chosen = chosen;
        has_chosen |= chosen;
        if (pt_joint_probe_open(&foot->probe, document, (pt_bone_handle){object, joint}, NULL, error) !=
                PT_OK ||
            track_foot(tracks, foot, error) != PT_OK) {
            return error->status;
        }
    }
    if (!has_chosen) {
        return pt_fail(error, PT_BAD_INPUT, "%s; name the tips of the legs with only=JOINT,...",
                       mask ? "none of those joints is a foot or a hand"
                            : "no joint was recognised as a foot");
    }
    return find_ground(tracks) ? PT_OK : pt_fail_memory(error);
}

void pt_foot_tracks_release(pt_foot_tracks *tracks)
{
    for (int i = 0; i < tracks->count; i++) {
        pt_joint_probe_release(&tracks->feet[i].probe);
    }
    pt_block_release(tracks->times);
    pt_arena_release(&tracks->arena);
    *tracks = (pt_foot_tracks){0};
}
