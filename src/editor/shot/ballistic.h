/* Free flight for the active object. */
#ifndef PT_EDITOR_SHOT_BALLISTIC_H
#define PT_EDITOR_SHOT_BALLISTIC_H

#include "editor/editor.h"

/* Metres a second squared. */
#define PT_GRAVITY 9.81F
#define PT_MAX_GRAVITY 1000.0F

/* Whether the object goes on spinning as it does just before the flight. By default it does so when it is
 * let go there, unless its keys spin it already. */
typedef enum pt_spin_choice { PT_SPIN_AUTO, PT_SPIN_ON, PT_SPIN_OFF } pt_spin_choice;

#define PT_SPIN_CHOICE_NAMES "auto|on|off"

typedef struct pt_ballistic_request {
    pt_time_range range;
    float gravity; /* metres a second squared */
    pt_spin_choice spin;
} pt_ballistic_request;

/* The range for a flight that is given none: that of the selected keys, or else the play range, or else from
 * the active object's key at or before the playhead to its next. */
pt_status pt_editor_flight_range(const pt_editor *editor, pt_time_range *range, pt_error *error);

/* Keys the flight, and tells the user. Unkeyed edits within the range are keyed first, and the contacts that
 * would hold the object back are cleared from the range. */
pt_status pt_editor_ballistic(pt_editor *editor, const pt_ballistic_request *request, pt_error *error);

#endif
