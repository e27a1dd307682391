/* Autodesk's FBX, versions 6 and 7, binary or ASCII. */
#ifndef PT_IO_FBX_FBX_H
#define PT_IO_FBX_FBX_H

#include "io/common/source.h"

bool pt_fbx_recognise(const pt_source *source);
pt_status pt_fbx_read(const pt_source *source, pt_model *model, pt_error *error);

#endif
