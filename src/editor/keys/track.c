#include "editor/keys/track.h"

pt_index_run pt_track_keys_in(const pt_track *track, pt_time_range range)
{
    return (pt_index_run){pt_curve_keys_up_to(track->curve, range.first - PT_KEY_TOLERANCE),
                          pt_curve_keys_up_to(track->curve, range.last + PT_KEY_TOLERANCE)};
}

int pt_track_count_selected(const pt_track *track, pt_index_run keys)
{
    int count = 0;
    for (int i = 0; i < track->selected_count && track->selected[i].first < keys.end; i++) {
        const pt_index_run run = track->selected[i];
        count += pt_max(pt_min(run.end, keys.end) - pt_max(run.first, keys.first), 0);
    }
    return count;
}

bool pt_tracks_are_alike(const pt_track *a, const pt_track *b)
{
    return a->curve->times == b->curve->times && a->selected_count == b->selected_count &&
           (a->selected_count == 0 ||
            memcmp(a->selected, b->selected, (size_t)a->selected_count * sizeof *a->selected) == 0);
}

bool pt_track_contact_is_selected(const pt_track *track, int contact)
{
    const pt_index_run ends = {2 * contact, pt_min(2 * contact + 2, pt_count(track->curve->times))};
    return pt_track_count_selected(track, ends) == ends.end - ends.first;
}

/* Appends keys that start no earlier than the last run does, and returns the new count of runs. */
static int append_run(pt_index_run *runs, int count, pt_index_run keys)
{
    if (keys.end <= keys.first) {
        return count;
    }
    if (count > 0 && keys.first <= runs[count - 1].end) {
        runs[count - 1].end = pt_max(runs[count - 1].end, keys.end);
        return count;
    }
    runs[count] = keys;
    return count + 1;
}

bool pt_track_select_ranges(pt_track *track, const pt_time_range *ranges, pt_arena *arena)
{
    pt_index_run *runs = pt_arena_allocate(arena, pt_count(ranges), sizeof *runs);
    track->selected = runs;
    track->selected_count = 0;
    for (int i = 0; runs && i < pt_count(ranges); i++) {
        track->selected_count = append_run(runs, track->selected_count, pt_track_keys_in(track, ranges[i]));
    }
    return runs != NULL;
}

bool pt_track_select(pt_track *track, pt_index_run keys, bool selects, pt_arena *arena)
{
    const pt_index_run *old = track->selected;
    pt_index_run *runs = pt_arena_allocate(arena, track->selected_count + 2, sizeof *runs);
    if (!runs) {
        return false;
    }
    int count = 0;
    for (int i = 0; i < track->selected_count; i++) {
        count = append_run(runs, count, (pt_index_run){old[i].first, pt_min(old[i].end, keys.first)});
    }
    count = selects ? append_run(runs, count, keys) : count;
    for (int i = 0; i < track->selected_count; i++) {
        count = append_run(runs, count, (pt_index_run){pt_max(old[i].first, keys.end), old[i].end});
    }
    track->selected = runs;
    track->selected_count = count;
    return true;
}
