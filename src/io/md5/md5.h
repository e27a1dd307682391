/* Doom 3's md5mesh, and md5anim, which is a skeleton with one action. */
#ifndef PT_IO_MD5_MD5_H
#define PT_IO_MD5_MD5_H

#include "io/common/source.h"

bool pt_md5_recognise(const pt_source *source);
pt_status pt_md5_read(const pt_source *source, pt_model *model, pt_error *error);

#endif
