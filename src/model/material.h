/* glTF's metallic-roughness material, as a document stores it. Colours are linear. */
#ifndef PT_MODEL_MATERIAL_H
#define PT_MODEL_MATERIAL_H

#include "base/block.h"
#include "model/image.h"
#include "model/schema.h"
#include "raster/draw_list.h"

/* An image, and how it is mapped onto a surface. */
typedef struct pt_texture_map {
    const pt_image *image; /* link; NULL samples as white */
    int uv_set;
    float transform[2][3]; /* rows that take (u, v, 1) to the image, whose top left is (0, 0) */
    pt_wrap wrap_u, wrap_v;
    bool nearest; /* magnify to blocks; shrinking is always trilinear */
} pt_texture_map;

/* A block. PT_MAPS_OF lists its maps. */
typedef struct pt_material {
    pt_vec3 colour;
    float alpha;
    pt_texture_map colour_map;
    pt_vec3 emission;
    pt_texture_map emission_map;
    float metallic, roughness;

    /* The next three maps hold numbers, not colours. */
    pt_texture_map metallic_roughness_map; /* scales roughness by green, and metalness by blue */
    pt_texture_map normal_map;    /* along rising u, falling v and the normal, each from 0..1 to -1..1 */
    pt_texture_map occlusion_map; /* red is the fraction of the ambient light that arrives */
    float normal_scale, occlusion_strength;

    pt_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    bool unlit;
    const char *name; /* link, or NULL */
} pt_material;

extern const pt_block_type pt_material_type;
extern const pt_schema pt_material_schema;

/* Matte, pale and opaque, with no images. NULL if memory runs out. */
pt_material *pt_material_create(void);

#endif
