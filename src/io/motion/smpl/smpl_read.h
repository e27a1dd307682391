/* Motion that is stored as joint rotations: the parameters of SMPL, SMPL-H and SMPL-X, and Kimodo's matrices.
 * Each action's raw positions are the joints of the skeleton that the rotations are played on. */
#ifndef PT_IO_MOTION_SMPL_SMPL_READ_H
#define PT_IO_MOTION_SMPL_SMPL_READ_H

#include "io/arrays/data.h"
#include "io/common/source.h"

/* Positions and axis-angles have the same shapes, so a search says what it accepts as rotations. */
typedef enum pt_smpl_evidence {
    PT_SMPL_BY_KEYS,   /* only what the keys beside an array show to be rotations */
    PT_SMPL_BY_VALUES, /* also any array whose shape fits and whose angles a body could have */
    PT_SMPL_BY_SHAPE,  /* also any array whose shape fits */
} pt_smpl_evidence;

/* Gives an empty model a skeleton and actions. Succeeds and leaves the model empty if the tree has no
 * rotations. `stem` starts the names of a bare batch's clips. */
pt_status pt_smpl_read(const pt_data *root, const pt_source *source, const char *stem,
                       pt_smpl_evidence evidence, pt_model *model, pt_error *error);

#endif
