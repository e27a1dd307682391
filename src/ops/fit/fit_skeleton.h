/* Giving a bare mesh a skeleton that lies inside it. */
#ifndef PT_OPS_FIT_FIT_SKELETON_H
#define PT_OPS_FIT_FIT_SKELETON_H

#include "autorig/body_landmarks.h"
#include "ops/rerig/rerig.h"

typedef struct pt_fit_report {
    const char *rejection; /* why the skeleton is only scaled to the mesh's box, or NULL */
    int quarter_turns;     /* the mesh faced that far from +Z, and has been turned back */
    bool has_fingers;
    pt_rerig_report rerig; /* the caller releases its names */
} pt_fit_report;

/* `mannequin` gives the bones their names and rolls. Joints that the object has are deleted, and each hands
 * its weights and props to the nearest new one. A failure may leave the document half changed. */
pt_status pt_document_fit_skeleton(const pt_document **document, int object, const pt_armature *mannequin,
                                   bool with_fingers, pt_fit_report *report, pt_error *error);

/* The points of the mannequin itself, stretched to a box. */
pt_body_landmarks pt_fit_in_box(const pt_armature *mannequin, const pt_box *box);

/* Adds the joints for an anatomy, whose points `offset` takes to model space. Nodes that have their names get
 * others. */
pt_status pt_fit_bones(pt_rig_edit *edit, const pt_armature *mannequin, const pt_body_landmarks *anatomy,
                       pt_vec3 offset, pt_error *error);

#endif
