/* Materials for the formats that say less than glTF does: FBX, MTL, Collada and MD5. */
#ifndef PT_IO_COMMON_CLASSIC_MATERIAL_H
#define PT_IO_COMMON_CLASSIC_MATERIAL_H

#include "image/opacity_merge.h"
#include "io/common/image_loader.h"
#include "io/common/tokenizer.h"

/* A texture and its UV transform, in these formats' own convention: v runs up, and a mesh's (u, v) is scaled,
 * then rotated counter-clockwise about the origin, then offset. The mesh must store (u, 1 - v). */
typedef struct pt_classic_map {
    const pt_image *image; /* borrowed, or NULL */
    float scale[2], offset[2];
    float rotation; /* radians */
    pt_wrap wrap_u, wrap_v;
    int uv_set;
    float transparency; /* for an opacity map: see pt_merge_layer */
} pt_classic_map;

/* A colour map replaces `diffuse`, and an emission map replaces `emission`. The normal map's image is
 * PT_TEXTURE_DATA, and the other images are PT_TEXTURE_COLOUR. */
typedef struct pt_classic_material {
    pt_token name;             /* may be empty */
    pt_vec3 diffuse, emission; /* linear */
    float emission_factor;     /* scales the emission's colour or map */
    float opacity;             /* scales the opacity map; with such a map, 0 counts as 1 */
    float metallic, roughness, normal_scale;
    pt_classic_map colour_map, opacity_map, emission_map, normal_map;
    pt_pixel_channel opacity_channel;
} pt_classic_material;

/* Pale grey, matte and opaque, with no maps. */
pt_classic_material pt_classic_material_default(void);

/* The colour maps that have been combined with opacity for one model. A zeroed cache is empty. */
typedef struct pt_opacity_cache {
    struct pt_cached_opacity *entries; /* a block */
    int64_t pixel_count;
} pt_opacity_cache;

void pt_opacity_cache_release(pt_opacity_cache *cache);

/* Makes a two-sided material, which the caller owns. The colour map's alpha counts only if that picture is
 * the opacity map too. Any other opacity map is merged into a copy of the colour map. */
pt_status pt_material_from_classic(const pt_classic_material *classic, pt_opacity_cache *cache,
                                   const pt_material **material, pt_error *error);

/* With a colour map, or if they are all black, vertex colours are masks for a game's shaders and not paint. A
 * surface gets vertex colours only if both functions return true. A colour is four floats, and `count` counts
 * floats. */
bool pt_classic_takes_vertex_colours(const pt_material *material);
bool pt_classic_has_visible_colours(const float *colours, int count);

/* Converts vertex colours from sRGB to linear, and makes them opaque. */
void pt_classic_decode_colours(float *colours, int count);

/* A new grey, double-sided material, for a format that does not say which side of a face is the front. NULL
 * if memory runs out. */
pt_material *pt_two_sided_material(void);

#endif
