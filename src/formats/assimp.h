/* FBX, Collada and Draco, which Assimp reads in a process of its own. */
#ifndef PT_ASSIMP_H
#define PT_ASSIMP_H

#include "formats/load.h"

/* The extension by which Assimp knows the format: from the content, or else NULL. */
const char *pt_assimp_recognise(const pt_source *source);

pt_status pt_assimp_read(const pt_source *source, const char *extension, const pt_document **document,
                         pt_error *error);

#endif
