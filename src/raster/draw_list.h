/* What the rasterizer draws: plain arrays in world space, a camera and lights. Everything is borrowed.
 * Colours are linear unless they are pt_rgba. */
#ifndef PT_RASTER_DRAW_LIST_H
#define PT_RASTER_DRAW_LIST_H

#include "base/vec3.h"
#include "raster/texture.h"

enum {
    /* Position and normal arrays can be read up to a multiple of this many vertices. */
    PT_VERTEX_PADDING = 16,
    PT_UV_SETS = 2,
    PT_MAX_LIGHTS = 3,
    PT_SHADOWED_LIGHTS = 2, /* the first light, and all the rest as one */
};

typedef enum pt_wrap { PT_WRAP_REPEAT, PT_WRAP_CLAMP, PT_WRAP_MIRROR } pt_wrap;
typedef enum pt_alpha_mode { PT_ALPHA_OPAQUE, PT_ALPHA_MASK, PT_ALPHA_BLEND } pt_alpha_mode;

typedef struct pt_sampler {
    const pt_texture *texture; /* NULL samples as white */
    int uv_set;
    float transform[2][3]; /* rows that take (u, v, 1) to the texture, whose top left is (0, 0) */
    pt_wrap wrap_u, wrap_v;
    bool nearest;     /* magnify to blocks; shrinking is always trilinear */
    bool alpha_only;  /* its colours count as white */
    int finest_level; /* of the mipmaps that are sampled; the texture must have it */
} pt_sampler;

/* glTF's metallic-roughness material. */
typedef struct pt_draw_material {
    pt_vec3 colour;
    float alpha;
    pt_sampler colour_map;
    pt_vec3 emission;
    pt_sampler emission_map;
    float metallic, roughness;

    /* These three maps hold data, and not colours. */
    pt_sampler metallic_roughness_map; /* scales roughness by green, and metalness by blue */
    pt_sampler normal_map;             /* along rising u, falling v and the normal, each from 0..1 to -1..1 */
    pt_sampler occlusion_map;          /* red is the fraction of the ambient light that arrives */
    float normal_scale, occlusion_strength;

    pt_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool double_sided;
    bool unlit;
} pt_draw_material;

/* Lists the addresses of all of a material's samplers. */
#define PT_MAPS_OF(material)                                                                 \
    &(material)->colour_map, &(material)->emission_map, &(material)->metallic_roughness_map, \
        &(material)->normal_map, &(material)->occlusion_map

typedef struct pt_draw {
    int vertex_count;
    /* All x, all y, all z. A triangle with a corner that is not finite is dropped. */
    const float *positions[3];
    const float *normals[3];      /* laid out as `positions`; unit or zero; NULL shades flat */
    const float *uvs[PT_UV_SETS]; /* u, v a vertex; NULL is (0, 0) */
    const float *colours;         /* r, g, b, a a vertex; NULL is white */
    int triangle_count;
    const int *indices; /* three a triangle, each below vertex_count */
    bool clockwise;     /* front faces wind clockwise, as under a mirroring transform */
    bool casts_no_shadow;
    const pt_draw_material *material;
} pt_draw;

/* Looks from `eye` along `forward`. The three directions are orthonormal, with right x up = -forward. */
typedef struct pt_camera {
    pt_vec3 eye, right, up, forward;
    float half_height; /* of the picture: the tangent of half the angle, or world units if orthographic */
    bool orthographic;
    float near; /* positive; nothing nearer is drawn. There is no far limit */
} pt_camera;

typedef struct pt_light {
    pt_vec3 direction; /* unit, toward the light */
    pt_vec3 colour;    /* what a white matte surface shows when it faces the light */
} pt_light;

/* How the draws shade each other, within a sphere. A zeroed value gives no shadows. */
typedef struct pt_self_shadows {
    pt_vec3 centre;
    float radius;
    pt_vec3 toward_ambient; /* unit: the middle of the side from which all but the first light come */
    float strengths[PT_SHADOWED_LIGHTS]; /* 0..1: the fraction of the light that full shadow takes */
} pt_self_shadows;

typedef struct pt_lighting {
    int light_count;
    pt_light lights[PT_MAX_LIGHTS];
    pt_vec3 sky, ground_ambient; /* ambient light on surfaces that face +Y and -Y */
    pt_self_shadows self_shadows;
    bool toon; /* cel shading: the sky is everywhere, and the first light is on or off */
} pt_lighting;

/* A level disc behind everything else, whose rim fades out. It hides nothing, is not seen from below, and is
 * not lit: it shows its colour, darkened by the draws' soft shadow. */
typedef struct pt_ground {
    bool visible;
    pt_vec3 centre;
    float radius;
    float fade; /* the outer fraction of the radius over which it fades */
    pt_vec3 colour;
    float opacity;          /* 0 leaves only the shadow, over any background */
    pt_vec3 toward_light;   /* unit, pointing upward: where the shadow is cast from */
    float shadow_strength;  /* 0..1: the fraction of the light that full shadow takes */
    float checker_contrast; /* how much lighter and darker the squares of a chessboard are; 0 for none */
    float checker_side;     /* the squares start from the world's origin */

    /* The shadow's blur grows with the disc's radius, but only up to this radius, unless it is 0. Small
     * figures on a wide floor need such a limit. */
    float max_blur_scale;
} pt_ground;

typedef struct pt_draw_list {
    int draw_count;
    const pt_draw *draws;
    pt_camera camera;
    pt_lighting lighting;
    pt_ground ground;
    pt_rgba background; /* opaque, or with alpha 0 */
} pt_draw_list;

#endif
