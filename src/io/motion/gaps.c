#include "io/motion/gaps.h"

#include <stdio.h>

enum { MAX_LISTED_RANGES = 6 };

/* A coordinate beyond this is an overflow in all but name, and sums of a few would be infinite. */
static const float LARGEST_COORDINATE = 1e15F;

pt_frame_list pt_frame_list_of(const int *frames, int count)
{
    pt_frame_list list;
    size_t length = (size_t)snprintf(list.text, sizeof list.text, "frame%s", count == 1 ? "" : "s");
    int next = 0;
    for (int range = 0; next < count && range < MAX_LISTED_RANGES; range++) {
        const int first = frames[next++];
        while (next < count && frames[next] == frames[next - 1] + 1) {
            next++;
        }
        length +=
            (size_t)snprintf(list.text + length, sizeof list.text - length, "%s %d", range ? "," : "", first);
        if (frames[next - 1] > first) {
            length +=
                (size_t)snprintf(list.text + length, sizeof list.text - length, "-%d", frames[next - 1]);
        }
    }
    if (next < count) {
        snprintf(list.text + length, sizeof list.text - length, " and %d more", count - next);
    }
    return list;
}

static bool is_usable(pt_vec3 point)
{
    return pt_vec3_length(point) < LARGEST_COORDINATE;
}

static bool list_gaps(pt_position_clip *clip, pt_arena *arena)
{
    const pt_body_track *track = &clip->track;
    int *gaps = pt_arena_allocate(arena, track->frames, sizeof *gaps);
    clip->gaps = gaps;
    for (int frame = 0; gaps && frame < track->frames; frame++) {
        bool is_whole = true;
        for (int joint = 0; joint < track->layout->count; joint++) {
            is_whole &= is_usable(pt_body_track_frame(track, frame)[joint]);
        }
        if (!is_whole) {
            gaps[clip->gap_count++] = frame;
        }
    }
    return gaps != NULL;
}

/* False if the joint has no usable frame. */
static bool bridge_joint(const pt_body_track *track, int joint)
{
    int before = -1;
    for (int after = 0; after <= track->frames; after++) {
        const bool is_end = after == track->frames;
        if (!is_end && !is_usable(pt_body_track_frame(track, after)[joint])) {
            continue;
        }
        if (is_end && before < 0) {
            return false;
        }
        const pt_vec3 from = pt_body_track_frame(track, before < 0 ? after : before)[joint];
        const pt_vec3 to = is_end ? from : pt_body_track_frame(track, after)[joint];
        for (int frame = before + 1; frame < after; frame++) {
            pt_body_track_frame(track, frame)[joint] =
                pt_vec3_lerp(from, to, (float)(frame - before) / (float)(after - before));
        }
        before = after;
    }
    return true;
}

static pt_status bridge_clip(const pt_position_clip *clip, pt_error *error)
{
    const pt_joint_layout *layout = clip->track.layout;
    for (int joint = 0; clip->gap_count > 0 && joint < layout->count; joint++) {
        if (!bridge_joint(&clip->track, joint)) {
            return pt_fail(error, PT_BAD_INPUT, "joint %d (%s) is NaN or infinite throughout, in %s", joint,
                           layout->joints[joint].name, pt_frame_list_of(clip->gaps, clip->gap_count).text);
        }
    }
    return PT_OK;
}

pt_status pt_position_clips_bridge_gaps(pt_position_clips *clips, const pt_source *source, pt_error *error)
{
    clips->lost.items = pt_arena_allocate(&clips->arena, clips->count, sizeof *clips->lost.items);
    if (!clips->lost.items) {
        return pt_fail_memory(error);
    }
    int kept = 0;
    for (int i = 0; i < clips->count; i++) {
        pt_position_clip *clip = &clips->items[i];
        if (!list_gaps(clip, &clips->arena)) {
            return pt_fail_memory(error);
        }
        const char *name = clips->count > 1 && clip->name ? clip->name : "the motion";
        if (bridge_clip(clip, error) != PT_OK) {
            if (kept > 0 || i < clips->count - 1) {
                pt_lost_clips_add(&clips->lost, (pt_lost_clip){i, clip->name, clip->caption}, source,
                                  error->message);
            }
            continue;
        }
        if (clip->gap_count > 0) {
            pt_report(&source->options->warnings,
                      "%s: %s has only zeros, NaN or infinity in %s, counting from 0; interpolating",
                      source->path, name, pt_frame_list_of(clip->gaps, clip->gap_count).text);
        }
        clips->items[kept++] = *clip;
    }
    clips->count = kept;
    return kept > 0 ? PT_OK : error->status;
}
