/* The writer of an OBJ's materials, in the dialect of MTL that Blender reads and writes. */
#ifndef PT_IO_OBJ_MTL_WRITE_H
#define PT_IO_OBJ_MTL_WRITE_H

#include "base/hash_table.h"
#include "io/common/export_request.h"

/* The materials that an OBJ uses, with their names in the MTL. A zeroed library is empty. */
typedef struct pt_mtl_output {
    const char *name;             /* of the MTL, with no folder; borrowed from the request's sidecars */
    struct pt_mtl_entry *entries; /* a block */
    pt_hash_table by_material, by_name;
} pt_mtl_output;

/* Adds to the request's sidecars an MTL of the document's materials, and its textures. The MTL has the OBJ's
 * name, with a number if an input has that. The caller releases `mtl`, also on failure. */
pt_status pt_mtl_write(const pt_document *document, const pt_export_request *request, pt_mtl_output *mtl,
                       pt_error *error);

/* For a material of the document. */
const char *pt_mtl_material_name(const pt_mtl_output *mtl, const pt_material *material);

/* An OBJ has one set of UVs. This is the map whose UV set and transform they take; NULL if there is no map.
 */
const pt_texture_map *pt_mtl_main_map(const pt_material *material);

void pt_mtl_output_release(pt_mtl_output *mtl);

#endif
