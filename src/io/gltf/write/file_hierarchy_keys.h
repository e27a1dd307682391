/* The keys of the bones that an export puts back under their file's parents. */
#ifndef PT_IO_GLTF_WRITE_FILE_HIERARCHY_KEYS_H
#define PT_IO_GLTF_WRITE_FILE_HIERARCHY_KEYS_H

#include "io/gltf/write/file_hierarchy.h"

/* One object's part in one animation. */
typedef struct pt_posed_motion {
    const pt_curve *curves;  /* for the posed armature, with glTF's interpolations only */
    const pt_action *action; /* that the curves were baked from, or NULL */
    const float *times;      /* a block: the moments to sample, where the file's own keys do not serve */
} pt_posed_motion;

/* Gives a new block of curves with the same motion on the written armature. A moved bone gets its file's own
 * keys if no key or rest that it depends on has been edited, and is sampled otherwise. *curves becomes NULL,
 * and *is_expressible false, if a bone would be sheared under its file's parent or the samples would be too
 * many. */
pt_status pt_file_hierarchy_convert(const pt_file_hierarchy *hierarchy, const pt_posed_motion *motion,
                                    const pt_curve **curves, bool *is_expressible, pt_error *error);

#endif
