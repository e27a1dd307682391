/* Biovision motion files: a skeleton with no mesh, and one action. */
#ifndef PT_IO_BVH_BVH_READ_H
#define PT_IO_BVH_BVH_READ_H

#include "io/common/source.h"

bool pt_bvh_recognise(const pt_source *source);
pt_status pt_bvh_read(const pt_source *source, pt_model *model, pt_error *error);

#endif
