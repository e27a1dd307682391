/* Baking a face. An action keeps its morphs, expressions and gaze as curves, and an export has only the morph
 * weights and eye rotations that result. A false result means that memory ran out. */
#ifndef PT_EVAL_BAKE_FACE_H
#define PT_EVAL_BAKE_FACE_H

#include "model/document.h"

/* Whether the object's action or edits have a gaze that turns eye bones. */
bool pt_gaze_turns_bones(const pt_document *document, int object);

/* Makes the object's gaze move nothing, so that a bake leaves the gaze to its own curve. */
bool pt_document_mute_gaze(const pt_document **document, int object);

/* Appends the face curves of the object's current action. Those of a mix are sampled at the block of times.
 */
bool pt_bake_face_curves(const pt_document *document, int object, const float *times,
                         const pt_curve **curves);

/* If the object's face is animated or edited, replaces the face and morph curves of a block by a linear curve
 * for each mesh, with the weights that it is drawn with. With a `moment`, that time alone becomes a key at 0.
 */
bool pt_bake_morph_weights(const pt_document *document, int object, const float *moment,
                           const pt_curve **curves);

#endif
