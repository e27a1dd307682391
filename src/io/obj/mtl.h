/* The materials of an OBJ file. An error in them is a warning, and the mesh is then grey. */
#ifndef PT_IO_OBJ_MTL_H
#define PT_IO_OBJ_MTL_H

#include "io/common/classic_material.h"
#include "io/common/tokenizer.h"

/* A zeroed library is empty. */
typedef struct pt_mtl_library {
    struct pt_named_material *materials; /* a block; after pt_mtl_finish, sorted by name */
    pt_image_cache images;
    pt_opacity_cache opacities;
    int file_count;
    bool has_read_a_file, has_tried_own_name, out_of_memory;
} pt_mtl_library;

void pt_mtl_release(pt_mtl_library *library);

/* Adds the materials of the files that the rest of an `mtllib` line names. */
void pt_mtl_read(const pt_source *obj, pt_tokenizer *line, pt_mtl_library *library);

/* Call it after the OBJ's last line. An OBJ that uses materials and names no file gets the MTL of its own
 * name, if there is one. Fails if memory has run out. */
pt_status pt_mtl_finish(const pt_source *obj, bool uses_materials, pt_mtl_library *library, pt_error *error);

/* The last material of that name, or NULL. */
const pt_material *pt_mtl_find(const pt_mtl_library *library, pt_token name);

#endif
