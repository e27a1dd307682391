/* The materials of an OBJ file. A fault in them is a warning, and the mesh is then grey. */
#ifndef PT_MTL_H
#define PT_MTL_H

#include "formats/load.h"
#include "formats/tokens.h"

typedef struct pt_named_material {
    const char *name;            /* link */
    const pt_material *material; /* link */
} pt_named_material;

/* Adds those of the files that an `mtllib` names to a block, which it keeps sorted by name. */
void pt_mtl_read(const pt_source *obj, pt_token names, pt_named_material **library);

/* NULL if the block has none of that name. */
const pt_material *pt_mtl_find(const pt_named_material *library, pt_token name);

/* Grey, and shown from both sides: these formats do not say which is a face's front. NULL if memory runs out.
 */
pt_material *pt_two_sided_material(void);

#endif
