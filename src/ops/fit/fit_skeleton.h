/* Fitting a humanoid skeleton inside an unrigged mesh. */
#ifndef PT_OPS_FIT_FIT_SKELETON_H
#define PT_OPS_FIT_FIT_SKELETON_H

#include "autorig/body_landmarks.h"
#include "ops/rerig/rerig.h"

typedef struct pt_fit_report {
    const char *rejection; /* why the skeleton is only scaled to the mesh's box, or NULL */
    int quarter_turns;     /* the mesh faced this far from +Z, and has been rotated back */
    bool has_fingers;
    pt_rerig_report rerig; /* the caller releases `rerig.names` */
} pt_fit_report;

/* `mannequin` gives the bones their names and rolls. The object's joints are deleted, and each passes its
 * weights and props to the nearest new joint. A failure may leave the document half changed. */
pt_status pt_document_fit_skeleton(const pt_document **document, int object, const pt_armature *mannequin,
                                   bool with_fingers, pt_fit_report *report, pt_error *error);

/* The mannequin's own anatomy, stretched to a box. */
pt_body_landmarks pt_fit_in_box(const pt_armature *mannequin, const pt_box *box);

/* Adds the joints for an anatomy, whose points `offset` takes to model space. Nodes that have the joints'
 * names are renamed. */
pt_status pt_fit_bones(pt_rig_edit *edit, const pt_armature *mannequin, const pt_body_landmarks *anatomy,
                       pt_vec3 offset, pt_error *error);

#endif
