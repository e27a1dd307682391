#include "io/motion/smpl/rotation_clips.h"

#include "io/motion/gaps.h"

/* Metres. A translation beyond this is an overflow in all but name. */
static const float LARGEST_TRANSLATION = 1e9F;

static const float JUMP_ANGLE = 0.7F; /* radians; no joint turns so far from rest in one frame */

const pt_joint_layout *pt_rotation_layout(int joints)
{
    for (int i = 0; pt_joint_layout_at(i); i++) {
        const pt_joint_layout *layout = pt_joint_layout_at(i);
        if (layout->stored == joints && layout->count == joints && joints <= PT_MAX_ROTATION_JOINTS &&
            pt_joint_layout_find(layout, PT_ROLE_UPPER_CHEST) != PT_NO_BONE) {
            return layout;
        }
    }
    return NULL;
}

bool pt_rotation_clip_allocate(pt_rotation_clip *clip, pt_rotation_clips *clips)
{
    const size_t joints = (size_t)clips->layout->count;
    clip->root = pt_arena_allocate_zeroed(&clips->arena, clip->frames, sizeof *clip->root);
    clip->rotations = pt_arena_allocate(&clips->arena, clip->frames, joints * sizeof *clip->rotations);
    for (size_t i = 0; clip->rotations && i < joints * (size_t)clip->frames; i++) {
        clip->rotations[i] = PT_QUAT_IDENTITY;
    }
    return clip->root && clip->rotations;
}

void pt_rotation_clip_pose(const pt_rotation_clips *clips, const pt_rotation_clip *clip, int frame,
                           pt_vec3 *positions)
{
    const pt_quat *locals = pt_rotation_clip_frame(clips, clip, frame);
    pt_quat world[PT_MAX_ROTATION_JOINTS] = {locals[0]};
    positions[0] = clip->root[frame];
    for (int joint = 1; joint < clips->layout->count; joint++) {
        const int parent = clips->layout->joints[joint].parent;
        const pt_vec3 offset = pt_vec3_sub(clips->heads[joint], clips->heads[parent]);
        positions[joint] = pt_vec3_add(positions[parent], pt_quat_rotate(world[parent], offset));
        world[joint] = pt_quat_mul(world[parent], locals[joint]);
    }
}

/* A joint's rotation over a clip, or the root's translation. */
typedef struct channel {
    const pt_rotation_clips *clips;
    const pt_rotation_clip *clip;
    int joint; /* or TRANSLATION */
} channel;

enum { TRANSLATION = -1 };

static pt_quat *rotation_at(const channel *values, int frame)
{
    return &pt_rotation_clip_frame(values->clips, values->clip, frame)[values->joint];
}

static bool is_usable(const channel *values, int frame)
{
    if (values->joint == TRANSLATION) {
        return pt_vec3_length(values->clip->root[frame]) < LARGEST_TRANSLATION;
    }
    return isfinite(rotation_at(values, frame)->w);
}

static void interpolate(const channel *values, int frame, int from, int to)
{
    const float factor = from == to ? 0 : (float)(frame - from) / (float)(to - from);
    if (values->joint == TRANSLATION) {
        pt_vec3 *root = values->clip->root;
        root[frame] = pt_vec3_lerp(root[from], root[to], factor);
    } else {
        *rotation_at(values, frame) =
            pt_quat_slerp(*rotation_at(values, from), *rotation_at(values, to), factor);
    }
}

/* Sets `is_gap` for the frames that it fills in. False if the channel has no usable frame. */
static bool bridge_channel(const channel *values, int *is_gap)
{
    int before = -1;
    for (int after = 0; after <= values->clip->frames; after++) {
        const bool is_end = after == values->clip->frames;
        if (!is_end && !is_usable(values, after)) {
            continue;
        }
        if (is_end && before < 0) {
            return false;
        }
        for (int frame = before + 1; frame < after; frame++) {
            interpolate(values, frame, before < 0 ? after : before, is_end ? before : after);
            is_gap[frame] = true;
        }
        before = after;
    }
    return true;
}

/* The largest rotation of a frame, in radians. */
static float largest_angle(const pt_rotation_clips *clips, const pt_rotation_clip *clip, int frame)
{
    float largest = 0;
    for (int joint = 0; joint < clips->layout->count; joint++) {
        const pt_quat rotation = pt_rotation_clip_frame(clips, clip, frame)[joint];
        largest = pt_maxf(largest, pt_quat_angle_between(rotation, PT_QUAT_IDENTITY));
    }
    return largest;
}

static bool is_zero_frame(const pt_rotation_clips *clips, const pt_rotation_clip *clip, int frame)
{
    bool is_zero = pt_vec3_equal(clip->root[frame], (pt_vec3){0, 0, 0});
    for (int joint = 0; is_zero && joint < clips->layout->count; joint++) {
        is_zero = pt_rotation_clip_frame(clips, clip, frame)[joint].w == 1;
    }
    return is_zero;
}

/* Trackers write zeros for a lost frame. Zeros are also the rest pose, so they become NaN only if the motion
 * jumps to them or from them. */
static void mark_lost_frames(const pt_rotation_clips *clips, const pt_rotation_clip *clip)
{
    int start = 0;
    for (int end = 0; end <= clip->frames; end++) {
        if (end < clip->frames && is_zero_frame(clips, clip, end)) {
            continue;
        }
        const bool is_lost =
            end > start && ((start > 0 && largest_angle(clips, clip, start - 1) > JUMP_ANGLE) ||
                            (end < clip->frames && largest_angle(clips, clip, end) > JUMP_ANGLE));
        for (int frame = start; is_lost && frame < end; frame++) {
            clip->root[frame].x = NAN;
            for (int joint = 0; joint < clips->layout->count; joint++) {
                pt_rotation_clip_frame(clips, clip, frame)[joint].w = NAN;
            }
        }
        start = end + 1;
    }
}

static pt_status bridge_clip(pt_rotation_clips *clips, pt_rotation_clip *clip, pt_error *error)
{
    int *gaps = pt_arena_allocate_zeroed(&clips->arena, clip->frames, sizeof *gaps);
    if (!gaps) {
        return pt_fail_memory(error);
    }
    mark_lost_frames(clips, clip);
    for (int joint = TRANSLATION; joint < clips->layout->count; joint++) {
        if (!bridge_channel(&(channel){clips, clip, joint}, gaps)) {
            return pt_fail(error, PT_BAD_INPUT, "%s is NaN or infinite throughout, in frames 0-%d",
                           joint == TRANSLATION ? "the translation" : clips->layout->joints[joint].name,
                           clip->frames - 1);
        }
    }
    /* The flags become a list in place. */
    for (int frame = 0; frame < clip->frames; frame++) {
        if (gaps[frame]) {
            gaps[clip->gap_count++] = frame;
        }
    }
    clip->gaps = gaps;
    return PT_OK;
}

pt_status pt_rotation_clips_bridge_gaps(pt_rotation_clips *clips, const pt_source *source, pt_error *error)
{
    const pt_reporter *warnings = &source->options->warnings;
    clips->lost.items = pt_arena_allocate(&clips->arena, clips->count, sizeof *clips->lost.items);
    if (!clips->lost.items) {
        return pt_fail_memory(error);
    }
    int kept = 0;
    for (int i = 0; i < clips->count; i++) {
        pt_rotation_clip *clip = &clips->items[i];
        const char *name = clips->count > 1 && clip->name ? clip->name : "the motion";
        const pt_status status = bridge_clip(clips, clip, error);
        if (status == PT_BAD_INPUT && (kept > 0 || i < clips->count - 1)) {
            pt_lost_clips_add(&clips->lost, (pt_lost_clip){i, clip->name, clip->caption}, source,
                              error->message);
            continue;
        }
        if (status != PT_OK) {
            return status;
        }
        if (clip->gap_count > 0) {
            pt_report(warnings,
                      "%s: %s has only zeros, NaN or infinity in %s, counting from 0; interpolating",
                      source->path, name, pt_frame_list_of(clip->gaps, clip->gap_count).text);
        }
        clips->items[kept++] = *clip;
    }
    clips->count = kept;
    return PT_OK;
}
