/* Collada, which is read in a process of its own because Assimp may crash on it. */
#ifndef PT_IO_COLLADA_COLLADA_H
#define PT_IO_COLLADA_COLLADA_H

#include "io/common/source.h"

bool pt_collada_recognise(const pt_source *source);

pt_status pt_collada_read(const pt_source *source, const pt_document **document, pt_error *error);

#endif
