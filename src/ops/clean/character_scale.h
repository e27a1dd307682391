/* How large a document's lengths are, judged by its character, since a prop may be of any size. */
#ifndef PT_OPS_CLEAN_CHARACTER_SCALE_H
#define PT_OPS_CLEAN_CHARACTER_SCALE_H

#include "model/document.h"

/* In world units. */
typedef struct pt_character_scale {
    float size; /* at rest: the height of what stands upright, and otherwise the longest side */
    float centimetre;
} pt_character_scale;

pt_status pt_character_scale_measure(const pt_document *document, pt_character_scale *scale, pt_error *error);

#endif
