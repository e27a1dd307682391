/* The materials of an OBJ file. A fault in them is a warning, and the mesh is then grey. */
#ifndef PT_MTL_H
#define PT_MTL_H

#include "io/image.h"
#include "io/tokens.h"

/* A zeroed one is empty. */
typedef struct pt_mtl_library {
    struct pt_named_material *materials; /* a block, sorted by name */
    pt_image_cache images;
    int file_count;
} pt_mtl_library;

void pt_mtl_release(pt_mtl_library *library);

/* Adds those of the files that the rest of an `mtllib` line names. */
void pt_mtl_read(const pt_source *obj, pt_tokens *line, pt_mtl_library *library);

/* NULL if it has none of that name. */
const pt_material *pt_mtl_find(const pt_mtl_library *library, pt_token name);

#endif
