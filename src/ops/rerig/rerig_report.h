/* What a rig edit did besides changing bones. */
#ifndef PT_OPS_RERIG_RERIG_REPORT_H
#define PT_OPS_RERIG_RERIG_REPORT_H

#include "base/buffer.h"

/* What was deleted along with bones, and other side effects to tell the user. */
typedef struct pt_rerig_report {
    const char
        *weight_receiver;    /* borrowed from the edit: a joint that got a deleted joint's weights, or NULL */
    bool has_orphan_weights; /* some weights had no joint to go to */
    int lost_constraints, lost_poles;
    int lost_curves, changed_actions; /* stored poses count as actions */
    int copied_actions; /* copies made for objects with another armature that played the same action */
    pt_buffer names;    /* of the lost constraints and the changed actions */
} pt_rerig_report;

#endif
