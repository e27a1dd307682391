/* A morph key is a row of weights in its mesh's order. Another file's mesh may have another order. */
#ifndef PT_OPS_RETARGET_MORPH_MATCH_H
#define PT_OPS_RETARGET_MORPH_MATCH_H

#include "model/curve.h"
#include "model/mesh.h"
#include "ops/retarget/bone_match.h"

/* For curves that already name the character's bones: gives each of the character's morphs the keys of the
 * source morph with its name, or else its saved weight. Meshes with unnamed morphs keep the order. False if
 * memory runs out. */
bool pt_match_morphs(const pt_curve **curves, const pt_bone_match *match, const pt_binding *ours,
                     const pt_binding *theirs);

#endif
