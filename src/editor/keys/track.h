/* A track is one line of keys in the dope sheet: a curve, or the starts and ends of one joint's contacts. */
#ifndef PT_EDITOR_KEYS_TRACK_H
#define PT_EDITOR_KEYS_TRACK_H

#include "editor/keys/key_set.h"

/* Consecutive keys, or tracks, from `first` up to but not including `end`. */
typedef struct pt_index_run {
    int first, end;
} pt_index_run;

typedef struct pt_track {
    pt_track_kind kind;
    int object;
    const pt_action *action;
    int index; /* of the curve in its block, or of the joint's first contact */

    /* For contacts, a curve with the joint's path and only times: a start and an end for each contact. An
     * open contact has no end. */
    const pt_curve *curve;

    const pt_index_run *selected; /* ascending and apart */
    int selected_count;
} pt_track;

/* The track's keys in a range of time. */
pt_index_run pt_track_keys_in(const pt_track *track, pt_time_range range);

/* How many of these keys are selected. */
int pt_track_count_selected(const pt_track *track, pt_index_run keys);

static inline bool pt_track_is_selected(const pt_track *track, int key)
{
    return pt_track_count_selected(track, (pt_index_run){key, key + 1}) > 0;
}

static inline pt_time_range pt_track_times_of(const pt_track *track, pt_index_run keys)
{
    return (pt_time_range){track->curve->times[keys.first], track->curve->times[keys.end - 1]};
}

/* Whether two tracks share their block of times, as a capture's do, and have the same keys selected. */
bool pt_tracks_are_alike(const pt_track *a, const pt_track *b);

/* What a key set knows the track by. It borrows the names. */
static inline pt_key_set pt_track_identity(const pt_track *track)
{
    return (pt_key_set){track->action->name, track->kind, track->curve->path, NULL};
}

/* How many contacts a track of contacts has, and one of those contacts. */
static inline int pt_track_contact_count(const pt_track *track)
{
    return (pt_count(track->curve->times) + 1) / 2;
}

static inline const pt_contact *pt_track_contact(const pt_track *track, int contact)
{
    return &track->action->contacts[track->index + contact];
}

/* Whether the start and the end of one of the track's contacts are both selected. */
bool pt_track_contact_is_selected(const pt_track *track, int contact);

/* Selects the keys in a block of ranges, with memory from the arena. False if memory runs out. */
bool pt_track_select_ranges(pt_track *track, const pt_time_range *ranges, pt_arena *arena);

/* Adds keys to the track's selection, or takes them out, with memory from the arena. False if memory runs
 * out. */
bool pt_track_select(pt_track *track, pt_index_run keys, bool selects, pt_arena *arena);

#endif
