/* The rest of an MTL line that names a picture, as in `map_Kd -s 2 2 -clamp on "my skin.png"`. */
#ifndef PT_IO_OBJ_MTL_MAP_H
#define PT_IO_OBJ_MTL_MAP_H

#include "io/common/classic_material.h"
#include "io/common/tokenizer.h"

typedef struct pt_mtl_map {
    pt_token name;            /* empty if the line has none */
    pt_classic_map placement; /* with no image */
    float bump_scale;
    pt_pixel_channel channel;
} pt_mtl_map;

/* Options may stand before or after the name. Where a name could be read in two ways, as with "skin #2.png",
 * the files beside `mtl_path` decide. */
pt_mtl_map pt_mtl_read_map(pt_tokenizer *line, const char *mtl_path);

#endif
