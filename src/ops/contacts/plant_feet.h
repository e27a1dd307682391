/* Finding the contacts of an action's feet, and planting them. The keys do not change. */
#ifndef PT_OPS_CONTACTS_PLANT_FEET_H
#define PT_OPS_CONTACTS_PLANT_FEET_H

#include "anim/key_edit.h"
#include "model/document.h"

/* Lengths are in world units. */
typedef struct pt_planting_report {
    int contact_count, joint_count;
    float slide_before, slide_after; /* along the ground, summed over the contacts */
    float body_drop;                 /* the most that the body sinks for a leg to reach */
    bool is_in_place;                /* the ground moves under the character, and the contacts move with it */
} pt_planting_report;

/* For an object's current action. Replaces the contacts that were found before for the selected feet in the
 * selection's range, and keeps those that the user made. Outside the range the motion stays as it is. A mask
 * may also select hands. Fails if it selects neither. */
pt_status pt_plant_feet(const pt_document **document, int object, const pt_key_selection *selection,
                        pt_planting_report *report, pt_error *error);

#endif
