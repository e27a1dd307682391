/* The texture files of an MTL that is being written. An MTL's map replaces the colour or number that glTF's
 * map multiplies, so such factors are baked into a copy of the picture. */
#ifndef PT_IO_OBJ_MTL_TEXTURES_H
#define PT_IO_OBJ_MTL_TEXTURES_H

#include "io/common/export_request.h"

/* How each pixel of a texture comes from a picture's pixel: red, green, blue and alpha each look up one of
 * the picture's channels in a table. */
typedef struct pt_pixel_mapping {
    uint8_t channels[4];
    uint8_t tables[4][256];
} pt_pixel_mapping;

pt_pixel_mapping pt_pixel_mapping_identity(void);

/* Multiplies sRGB colours by a linear colour. */
pt_pixel_mapping pt_pixel_mapping_tint(pt_vec3 colour);

/* Makes an opaque grey of one channel's numbers, times a factor. */
pt_pixel_mapping pt_pixel_mapping_grey(int channel, float factor);

/* Makes alpha 0 where it is below the cutoff, and 1 elsewhere. */
void pt_pixel_mapping_cut_alpha(pt_pixel_mapping *mapping, float cutoff);

typedef struct pt_mtl_textures {
    const char *stem; /* the path that each file's name starts with */
    pt_export_sidecars *sidecars;
    struct pt_mtl_texture *known; /* a block */
} pt_mtl_textures;

/* Adds a PNG or JPEG to the sidecars, unless they have it. A file is named by a hash of its bytes, so that no
 * other texture has its name. `*name` has no folder, and is borrowed from the sidecars. */
pt_status pt_mtl_textures_add(pt_mtl_textures *textures, const pt_image *image,
                              const pt_pixel_mapping *mapping, const char **name, pt_error *error);

void pt_mtl_textures_release(pt_mtl_textures *textures);

#endif
