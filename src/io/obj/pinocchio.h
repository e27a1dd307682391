/* Pinocchio's rig, which is `skeleton.out` and `attachment.out` beside an OBJ. */
#ifndef PT_IO_OBJ_PINOCCHIO_H
#define PT_IO_OBJ_PINOCCHIO_H

#include "io/common/model_builder.h"
#include "io/common/source.h"
#include "io/common/weight_rows.h"

/* Whether either of Pinocchio's two files is beside the OBJ. */
bool pt_pinocchio_has_sidecar(const pt_source *obj);

/* Adds the joints to an empty model builder, and fills the rows. Errors name the file. */
pt_status pt_pinocchio_read(const pt_source *obj, pt_model_builder *model_builder, pt_weight_rows *rows,
                            pt_error *error);

#endif
