/* A set of keys, such as the dope sheet's selection. It holds names and times, so it outlasts edits. */
#ifndef PT_EDITOR_KEYS_KEY_SET_H
#define PT_EDITOR_KEYS_KEY_SET_H

#include "model/document.h"

typedef enum pt_track_kind {
    PT_TRACK_CURVE,
    PT_TRACK_UNPLAYED, /* one of an action's `unplayed_curves` */
    PT_TRACK_CONTACTS, /* a joint's contacts, whose starts and ends count as keys */
} pt_track_kind;

/* A key set is a block of these, one for each track with keys in the set. */
typedef struct pt_key_set {
    const char *action; /* link */
    pt_track_kind kind;
    pt_property_path path;       /* its names are links */
    const pt_time_range *ranges; /* link: ascending and apart */
} pt_key_set;

/* Appends a track, retains its names, and returns its `range_count` ranges to fill. NULL if memory runs out.
 */
pt_time_range *pt_key_set_append(const pt_key_set **set, const pt_key_set *track, int range_count);

/* The ranges of the entry with the same action, kind and path as `track`, or NULL. The search starts at
 * *hint, and leaves it after the entry, which makes searches in the set's own order quick. */
const pt_time_range *pt_key_set_find(const pt_key_set *set, const pt_key_set *track, int *hint);

/* A zeroed state has nothing selected and nothing copied. All members are owned. */
typedef struct pt_sheet_state {
    const pt_key_set *selected;
    const pt_key_set *copied;
    const pt_document *copied_from;
} pt_sheet_state;

void pt_sheet_state_release(pt_sheet_state *state);

#endif
