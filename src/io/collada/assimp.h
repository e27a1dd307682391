/* FBX and Collada, which Assimp reads in a process of its own. */
#ifndef PT_ASSIMP_H
#define PT_ASSIMP_H

#include "io/load.h"

bool pt_collada_recognise(const pt_source *source);

pt_status pt_collada_read(const pt_source *source, const pt_document **document, pt_error *error);

#endif
