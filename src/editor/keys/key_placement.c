#include "editor/keys/key_placement.h"

#include <stdio.h>

#include "base/limits.h"
#include "editor/seeking.h"

void pt_key_placement_release(pt_key_placement *job)
{
    pt_arena_release(&job->scratch);
    pt_block_release(job->last_times);
}

/* A time that all but lands on a frame is put there, so that rounding errors do not add up over many moves.
 */
float pt_key_placement_time(const pt_key_placement *job, float time)
{
    const pt_time_map *map = &job->map;
    const double exact = map->pivot + ((double)time - map->pivot) * map->scale + map->offset;
    const double frame = pt_frame_time(job->grid, floor((exact - job->grid.offset) * job->grid.rate + 0.5));
    const bool is_near = fabs(frame - exact) < (double)PT_KEY_TOLERANCE;
    return (float)(is_near || (map->snaps && frame >= 0) ? frame : exact);
}

static pt_time_range new_range(const pt_key_placement *job, pt_time_range range)
{
    return (pt_time_range){pt_key_placement_time(job, range.first), pt_key_placement_time(job, range.last)};
}

pt_status pt_key_placement_check_span(const pt_key_placement *job, pt_time_range span, pt_error *error)
{
    const pt_time_range reached = new_range(job, span);
    if (reached.first < pt_minf(span.first, 0)) {
        return pt_fail(error, PT_BAD_INPUT, "the key at %s would go before the start",
                       pt_frames_name_of(job->grid, (pt_time_range){span.first, span.first}).text);
    }
    if (reached.last >= PT_MAX_SECONDS) {
        return pt_fail(error, PT_BAD_INPUT, "that would take the action past %d seconds", PT_MAX_SECONDS);
    }
    return PT_OK;
}

static const char *name_of(const pt_track *track)
{
    const pt_property_path path = track->curve->path;
    if (track->kind == PT_TRACK_UNPLAYED) {
        return "another channel";
    }
    if (path.name) {
        return path.name;
    }
    return path.bone ? path.bone : pt_properties[path.property].name;
}

pt_status pt_key_placement_collide(pt_key_placement *job, const pt_track *track, float time, pt_error *error)
{
    const bool is_contact = track->kind == PT_TRACK_CONTACTS;
    if (!job->replaces) {
        return pt_fail(error, PT_BAD_INPUT, "a %s of %s is in the way at %s; replace=on overwrites it",
                       is_contact ? "contact" : "key", name_of(track),
                       pt_frames_name_of(job->grid, (pt_time_range){time, time}).text);
    }
    const bool is_first = job->replaced_keys + job->replaced_contacts == 0;
    job->replaced_span.first = is_first ? time : pt_minf(job->replaced_span.first, time);
    job->replaced_span.last = is_first ? time : pt_maxf(job->replaced_span.last, time);
    job->replaced_keys += !is_contact;
    job->replaced_contacts += is_contact;
    return PT_OK;
}

/* The new keys of one curve, in order. */
typedef struct key_merge {
    pt_key_placement *job;
    const pt_track *track;
    const pt_curve *curve;
    bool moves;
    int next_old; /* the curve's first key that has not been dealt with */
    pt_placed_key *keys;
    int count;
} key_merge;

/* Deals with the curve's keys up to a time: they are either kept or in the way. */
static pt_status pass_old_keys(key_merge *merge, float time, bool keeps, pt_error *error)
{
    const pt_curve *curve = merge->curve;
    for (; merge->next_old < pt_count(curve->times) && curve->times[merge->next_old] <= time;
         merge->next_old++) {
        const int key = merge->next_old;
        if (merge->moves && pt_track_is_selected(merge->track, key)) {
            continue;
        }
        if (keeps) {
            merge->keys[merge->count++] = (pt_placed_key){curve, key, curve->times[key], {1, 1}};
        } else if (pt_key_placement_collide(merge->job, merge->track, curve->times[key], error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

/* Of keys that are squeezed onto one time, the last stays. */
static pt_status place_run(key_merge *merge, pt_index_run run, pt_error *error)
{
    const pt_curve *source = merge->track->curve;
    const float scale = (float)merge->job->map.scale;
    for (int key = run.first; key < run.end; key++) {
        const float time = pt_key_placement_time(merge->job, source->times[key]);
        const bool was_apart =
            key == run.first || source->times[key] - source->times[key - 1] > PT_KEY_TOLERANCE;
        if (was_apart && merge->count > 0 && time - merge->keys[merge->count - 1].time <= PT_KEY_TOLERANCE) {
            if (pt_key_placement_collide(merge->job, merge->track, time, error) != PT_OK) {
                return error->status;
            }
            merge->count--;
        }
        merge->keys[merge->count++] =
            (pt_placed_key){source, key, time, {key > run.first ? scale : 1, key < run.end - 1 ? scale : 1}};
    }
    return PT_OK;
}

/* Files round their times, so a key that arrives on a frame meets any key on that frame. */
static float margin_at(const key_merge *merge, float old_time, float new_time)
{
    const bool stays = merge->moves && fabsf(new_time - old_time) <= PT_KEY_TOLERANCE;
    return stays ? 0 : pt_maxf((float)(PT_FRAME_TOLERANCE / merge->job->grid.rate), 2 * PT_KEY_TOLERANCE);
}

static pt_status merge_keys(key_merge *merge, pt_error *error)
{
    const pt_track *track = merge->track;
    for (int i = 0; i < track->selected_count; i++) {
        const pt_time_range old = pt_track_times_of(track, track->selected[i]);
        const pt_time_range range = new_range(merge->job, old);
        if (pass_old_keys(merge, range.first - margin_at(merge, old.first, range.first), true, error) !=
                PT_OK ||
            pass_old_keys(merge, range.last + margin_at(merge, old.last, range.last), false, error) !=
                PT_OK ||
            place_run(merge, track->selected[i], error) != PT_OK) {
            return error->status;
        }
    }
    return pass_old_keys(merge, INFINITY, true, error);
}

static bool keeps_order(const key_merge *merge)
{
    bool keeps = merge->moves && merge->count == pt_count(merge->curve->times);
    for (int i = 0; keeps && i < merge->count; i++) {
        keeps = merge->keys[i].key == i;
    }
    return keeps;
}

static void assign_times(const float **link, const float *times)
{
    pt_block_retain(times);
    pt_block_release(*link);
    *link = times;
}

static bool store_times(pt_curve *curve, const key_merge *merge)
{
    float *times = pt_block_create(&pt_floats_type, merge->count);
    if (!times) {
        return false;
    }
    for (int i = 0; i < merge->count; i++) {
        times[i] = merge->keys[i].time;
    }
    pt_block_release(curve->times);
    curve->times = times;
    return true;
}

/* The curves of a capture share one block of times, and go on sharing it. */
static void share_times(pt_key_placement *job, pt_curve *curve)
{
    const int count = pt_count(curve->times);
    if (pt_count(job->last_times) == count &&
        memcmp(job->last_times, curve->times, (size_t)count * sizeof(float)) == 0) {
        assign_times(&curve->times, job->last_times);
    } else {
        assign_times(&job->last_times, curve->times);
    }
}

pt_status pt_key_placement_apply(pt_key_placement *job, const pt_track *track, pt_curve *curve, bool moves,
                                 pt_error *error)
{
    const bool keeps_tangents = !curve->tangents || job->map.scale == 1;
    if (keeps_tangents && job->retimed_track && pt_tracks_are_alike(track, job->retimed_track)) {
        assign_times(&curve->times, job->last_times);
        return PT_OK;
    }
    pt_arena_reset(&job->scratch);
    const int capacity = pt_count(curve->times) + (moves ? 0 : pt_count(track->curve->times));
    key_merge merge = {job, track, curve, moves,
                       .keys = pt_arena_allocate(&job->scratch, capacity, sizeof *merge.keys)};
    if (!merge.keys) {
        return pt_fail_memory(error);
    }
    if (merge_keys(&merge, error) != PT_OK) {
        return error->status;
    }
    job->retimed_track = keeps_tangents && keeps_order(&merge) ? track : NULL;
    if (!(job->retimed_track ? store_times(curve, &merge)
                             : pt_curve_assemble(curve, merge.keys, merge.count))) {
        return pt_fail_memory(error);
    }
    share_times(job, curve);
    return PT_OK;
}

bool pt_key_placement_select(const pt_key_placement *job, const pt_track *track, const char *action,
                             const pt_key_set **set)
{
    pt_key_set identity = pt_track_identity(track);
    identity.action = action;
    pt_time_range *ranges = pt_key_set_append(set, &identity, track->selected_count);
    for (int i = 0; ranges && i < track->selected_count; i++) {
        ranges[i] = new_range(job, pt_track_times_of(track, track->selected[i]));
    }
    return ranges != NULL;
}

void pt_key_placement_report(const pt_key_placement *job, const pt_editor *editor, const char *verb,
                             pt_time_range span)
{
    const pt_frames_name reached = pt_frames_name_of(job->grid, new_range(job, span));
    if (job->replaced_keys + job->replaced_contacts == 0) {
        pt_report(&editor->hooks.notices, "%s to %s", verb, reached.text);
        return;
    }
    char contacts[48] = "";
    if (job->replaced_contacts > 0) {
        snprintf(contacts, sizeof contacts, " and cut %d contact%s", job->replaced_contacts,
                 job->replaced_contacts == 1 ? "" : "s");
    }
    pt_report(&editor->hooks.notices, "%s to %s; replaced %d key%s%s at %s", verb, reached.text,
              job->replaced_keys, job->replaced_keys == 1 ? "" : "s", contacts,
              pt_frames_name_of(job->grid, job->replaced_span).text);
}

pt_status pt_editor_keep_frame_rate(pt_editor *editor, double rate, pt_error *error)
{
    int action = pt_editor_object(editor)->action;
    for (int object = 0; action == PT_NO_ACTION && object < pt_count(editor->document->objects); object++) {
        action = editor->document->objects[object].action;
    }
    if (action == PT_NO_ACTION || fabs(pt_editor_frame_grid(editor).rate - rate) <= 1e-5 * rate) {
        return PT_OK;
    }
    pt_action *own = pt_document_edit_action(&editor->document, action);
    if (!own) {
        return pt_fail_memory(error);
    }
    own->fps = (float)rate;
    return PT_OK;
}
