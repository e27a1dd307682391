/* The mannequin with a tail of springs, and where springs put its bones. Lengths are metres. */
#ifndef TAILS_H
#define TAILS_H

#include "eval/springs/apply.h"
#include "support/rigs.h"

#define TAIL_ROOT ((pt_vec3){0, 1, -0.3F})

/* A straight chain on the hips from TAIL_ROOT to `end`, with no springs yet. Its bones are "Tail", "Tail1"
 * and so on, and the last has the child "Tip" at `end`. */
void open_tailed(fixture *at, pt_vec3 end, int bone_count);

/* open_tailed with four bones of springs that point backward, in an action that steps sideways for 0.4 s and
 * then stands until 1 s. */
void open_sidestep(fixture *at);

/* The head of a bone, in the last object that has one of this name. */
pt_vec3 swung_head(const pt_document *document, const char *bone, float time);
pt_vec3 swung_head_in_mode(const pt_document *document, const char *bone, float time, pt_spring_mode mode);

static inline pt_vec3 tip_at(const fixture *at, float time)
{
    return swung_head(at->editor.document, "Tip", time);
}

/* How far springs move the tip from its posed place. */
pt_vec3 tip_swing(const fixture *at, float time);

#endif
