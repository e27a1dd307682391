/* Mirroring a face. Channels are paired by name, as "eyeBlinkLeft" and "eyeBlinkRight" are. */
#ifndef PT_ANIM_FACE_MIRROR_H
#define PT_ANIM_FACE_MIRROR_H

#include "model/document.h"

/* Replaces the face curves of a block by their mirror image. A channel with no twin keeps its curve. False if
 * memory runs out. */
bool pt_mirror_face_curves(const pt_document *document, int object, const pt_curve **curves);

#endif
