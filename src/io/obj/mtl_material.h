/* The statements that describe one material in an MTL file. */
#ifndef PT_IO_OBJ_MTL_MATERIAL_H
#define PT_IO_OBJ_MTL_MATERIAL_H

#include "io/common/classic_material.h"
#include "io/common/tokenizer.h"

/* What reading a statement needs. The pointers are borrowed. */
typedef struct pt_mtl_context {
    const pt_source *obj, *mtl;
    pt_image_cache *images;
    bool zero_is_opaque; /* see pt_mtl_zero_is_opaque */
} pt_mtl_context;

/* The flags tell which statements have been read that outrank others, in whatever order those come. */
typedef struct pt_mtl_material {
    pt_classic_material classic; /* borrows its images from the context's cache */
    bool has_dissolve, has_roughness, names_opacity_map;
} pt_mtl_material;

/* Whether most of the file's materials have "d 0", by which some exporters mean that nothing is dissolved. */
bool pt_mtl_zero_is_opaque(const pt_source *mtl);

/* Reads the rest of the line. An unknown keyword is ignored, and a bad line changes nothing. */
void pt_mtl_read_statement(const pt_mtl_context *context, pt_token keyword, pt_tokenizer *line,
                           pt_mtl_material *material);

#endif
