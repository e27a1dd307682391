/* The text files that fbx-extract makes of an FBX: `input.txt`, which ties them together, or one `_skel.txt`.
 */
#ifndef PT_IO_FBX_EXTRACT_FBX_EXTRACT_H
#define PT_IO_FBX_EXTRACT_FBX_EXTRACT_H

#include "io/common/source.h"

bool pt_fbx_extract_recognise(const pt_source *source);
pt_status pt_fbx_extract_read(const pt_source *source, pt_model *model, pt_error *error);

#endif
