/* What the overlay shows of the editor's state. All pointers are borrowed. */
#ifndef PT_RENDER_OVERLAY_STATE_H
#define PT_RENDER_OVERLAY_STATE_H

#include "ik/ik.h"
#include "model/document.h"
#include "render/overlay/handle_gizmo.h"

typedef struct pt_overlay {
    const pt_document *document;
    const pt_skeleton *skeletons;   /* one for each of the document's objects */
    int object;                     /* the active object */
    const pt_joint_target *targets; /* a block, or NULL: the active object's, from pt_evaluation_ik_rig */
    const int *marked_joints;       /* a block: the joints that are selected besides the active joint */
    bool at_rest;                   /* bones are drawn from head to tail, as they are edited */
    bool all_bones;                 /* otherwise only the selection and its chain */
    pt_ik_goal goal;                /* the active joint or PT_NO_BONE, with the handle as its target */
    bool has_handle;                /* there is a handle: the point that the keys move */
    bool uses_ik;                   /* the joint is to reach the handle by IK */
    float brush_radius;             /* if the handle is the brush; else 0 */
    pt_quat axes;                   /* of the handle's arrows */
    int latched_axis;               /* the axis that the handle slides along, or -1 */
    bool has_rings;                 /* around the arrows */
    pt_gizmo_part grabbed;          /* what the mouse is dragging */
    bool swivels;                   /* the active joint is an elbow or knee that moves on a circle */
    pt_vec3 swivel_ends[2];         /* the limb's top and end, on the circle's axis */
    bool is_inset;                  /* the small side view, which has no arrows */
    float floor;                    /* the height to which a line drops from the handle */
} pt_overlay;

static inline const pt_skeleton *pt_overlay_skeleton(const pt_overlay *overlay)
{
    return &overlay->skeletons[overlay->object];
}

#endif
