/* Files keep all the morph weights of a mesh in one curve, a *mesh curve*. These functions give each morph a
 * curve of its own instead. `bindings` is an object's block. A false result means that memory ran out. */
#ifndef PT_ANIM_FACE_SPLIT_H
#define PT_ANIM_FACE_SPLIT_H

#include "model/object.h"

/* Replaces the mesh curves by a curve for each morph that leaves its rest. Nothing changes if that would
 * alter the motion, as when two meshes key one name differently. */
bool pt_curves_split_morphs(const pt_curve **curves, const pt_binding *bindings);

/* For a morph whose keys are about to change: splits the mesh curves or, failing that, copies its keys from
 * them. Does nothing for another property. */
bool pt_curves_isolate_morph(const pt_curve **curves, const pt_binding *bindings, pt_property_path path);

/* Appends to `named` a curve for each morph that the mesh curves move and that has none there yet. Of several
 * meshes that move one name, the first counts. */
bool pt_curves_extract_morphs(const pt_curve *curves, const pt_binding *bindings, const pt_curve **named);

/* The mesh curve that plays on a binding, or NULL. */
const pt_curve *pt_curves_find_for_mesh(const pt_curve *curves, const pt_binding *binding);

#endif
