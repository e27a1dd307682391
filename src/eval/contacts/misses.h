/* Finding the frames in which a limb does not reach its contact. */
#ifndef PT_EVAL_CONTACTS_MISSES_H
#define PT_EVAL_CONTACTS_MISSES_H

#include "anim/frame_grid.h"
#include "base/arena.h"

typedef struct pt_contact_miss {
    const pt_contact *contact; /* of the document */
    int first_frame, last_frame;
    float distance; /* the largest, in world units */
} pt_contact_miss;

/* In the arena, in order of time. */
typedef struct pt_contact_misses {
    pt_contact_miss *list;
    int count;
    pt_frame_grid grid; /* of the frames' numbers */
} pt_contact_misses;

/* For an object's current action and its strips, within a range and without unkeyed edits. A long range is
 * not searched at every frame. */
pt_status pt_contact_misses_find(pt_contact_misses *misses, const pt_document *document, int object,
                                 pt_time_range range, pt_arena *arena, pt_error *error);

/* Names the joint and frames of the first few misses, and counts the others. `bone` may be NULL for all. */
pt_status pt_warn_of_missed_contacts(const pt_document *document, int object, const char *bone,
                                     pt_time_range range, const pt_reporter *warnings, pt_error *error);

#endif
