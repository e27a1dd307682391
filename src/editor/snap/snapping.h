/* Snapping a joint of the active object to a surface or another joint. */
#ifndef PT_EDITOR_SNAP_SNAPPING_H
#define PT_EDITOR_SNAP_SNAPPING_H

#include "editor/snap/landmarks.h"

typedef enum pt_snap_kind {
    PT_SNAP_FLOOR,
    PT_SNAP_DOWN, /* to the first surface below */
    PT_SNAP_NEAR, /* to the nearest surface */
    PT_SNAP_LANDMARK,
    PT_SNAP_SURFACE, /* of a joint or an object */
    PT_SNAP_CENTRE,  /* joint to joint */
} pt_snap_kind;

/* The first three kinds. */
#define PT_SNAP_KIND_NAMES "floor|down|near"

typedef struct pt_snap_request {
    int joint;
    pt_snap_kind kind;
    pt_bone_handle target; /* a landmark uses only its object */
    pt_skin_landmark landmark;
    pt_side side; /* of the landmark; PT_SIDES chooses */
} pt_snap_request;

/* Whether snapping means dropping the active object: in object mode, and for a prop. */
bool pt_editor_snaps_object(const pt_editor *editor);

/* A joint that cannot get there goes as near as it can, with a warning. */
pt_status pt_editor_snap(pt_editor *editor, const pt_snap_request *request, pt_error *error);

#endif
