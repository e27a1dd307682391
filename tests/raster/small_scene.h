/* Small scenes for the rasterizer's tests. */
#ifndef SMALL_SCENE_H
#define SMALL_SCENE_H

#include "support/test.h"

#include <assert.h>
#include <string.h>

#include "base/block.h"
#include "raster/raster.h"

enum { SIDE = 64, MAX_SHAPES = 8, MAX_VERTICES = 128 };

typedef struct shape {
    float positions[3][MAX_VERTICES], normals[3][MAX_VERTICES];
    float uvs[MAX_VERTICES][2], colours[MAX_VERTICES][4];
    int indices[3 * MAX_VERTICES];
    pt_draw_material material;
    pt_draw *draw;
} shape;

typedef struct small_scene {
    shape shapes[MAX_SHAPES];
    pt_draw draws[MAX_SHAPES];
    pt_draw_list list;
    pt_framebuffer_format format;
    pt_framebuffer frame;
} small_scene;

static const pt_rgba black = {0, 0, 0, 255};

/* The eye is at the origin and looks along -Z. At a depth of 1, the picture spans -1..1. */
static inline void scene_init(small_scene *s, bool orthographic, int samples)
{
    memset(s, 0, sizeof *s);
    s->list.draws = s->draws;
    s->list.camera = (pt_camera){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1, orthographic, 0.01F};
    s->list.background = black;
    s->format = (pt_framebuffer_format){SIDE, SIDE, samples, true};
}

static inline void scene_release(small_scene *s)
{
    for (int i = 0; i < s->list.draw_count; i++) {
        const pt_sampler *maps[] = {PT_MAPS_OF(&s->shapes[i].material)};
        for (int map = 0; map < PT_COUNT_OF(maps); map++) {
            pt_block_release(maps[map]->texture);
        }
    }
    pt_framebuffer_release(&s->frame);
}

/* Unlit, and with no triangles yet. */
static inline shape *add_shape(small_scene *s, pt_vec3 colour)
{
    shape *added = &s->shapes[s->list.draw_count];
    const pt_sampler plain = {.transform = {{1, 0, 0}, {0, 1, 0}}};
    added->material = (pt_draw_material){.colour = colour,
                                         .alpha = 1,
                                         .roughness = 1,
                                         .unlit = true,
                                         .colour_map = plain,
                                         .emission_map = plain};
    added->draw = &s->draws[s->list.draw_count++];
    *added->draw = (pt_draw){.positions = {added->positions[0], added->positions[1], added->positions[2]},
                             .uvs = {added->uvs[0]},
                             .indices = added->indices,
                             .material = &added->material};
    return added;
}

static inline int add_vertex(shape *to, pt_vec3 position)
{
    const int vertex = to->draw->vertex_count++;
    to->positions[0][vertex] = position.x;
    to->positions[1][vertex] = position.y;
    to->positions[2][vertex] = position.z;
    return vertex;
}

static inline void add_triangle(shape *to, int a, int b, int c)
{
    memcpy(to->indices + 3 * to->draw->triangle_count++, (int[]){a, b, c}, 3 * sizeof(int));
}

/* A parallelogram that the texture fits once, from its top left corner. */
static inline shape *add_sheet(small_scene *s, pt_vec3 colour, pt_vec3 corner, pt_vec3 across, pt_vec3 down)
{
    shape *sheet = add_shape(s, colour);
    for (int i = 0; i < 4; i++) {
        sheet->uvs[i][0] = (float)(i & 1);
        sheet->uvs[i][1] = (float)(i >> 1);
        add_vertex(sheet, pt_vec3_mul_add(pt_vec3_mul_add(corner, across, sheet->uvs[i][0]), down,
                                          sheet->uvs[i][1]));
    }
    add_triangle(sheet, 0, 2, 1);
    add_triangle(sheet, 1, 2, 3);
    return sheet;
}

/* Faces the eye and spans -1..1. */
static inline shape *add_wall(small_scene *s, pt_vec3 colour, float depth)
{
    return add_sheet(s, colour, (pt_vec3){-1, 1, -depth}, (pt_vec3){2, 0, 0}, (pt_vec3){0, -2, 0});
}

static inline const pt_rgba *take_first_row(void *context)
{
    pt_picture *rest = context;
    rest->pixels += rest->width;
    return rest->pixels - rest->width;
}

static inline const pt_texture *texture_of_picture(const pt_picture *picture, pt_texture_content content,
                                                   int finest_level)
{
    pt_picture rest = *picture;
    const pt_row_stream rows = {picture->width, picture->height, take_first_row, &rest};
    return pt_texture_create(&rows, content, content == PT_TEXTURE_COLOUR && !pt_picture_is_opaque(picture),
                             finest_level);
}

static inline const pt_texture *texture_of(int width, int height, pt_rgba *pixels)
{
    const pt_texture *texture = texture_of_picture(
        &(pt_picture){.width = width, .height = height, .pixels = pixels}, PT_TEXTURE_COLOUR, 0);
    assert_non_null(texture);
    return texture;
}

static inline void scene_draw(small_scene *s)
{
    pt_error error;
    pt_rasterizer *rasterizer = pt_rasterizer_create(NULL, pt_isa_best());
    assert_ok(pt_rasterizer_draw(rasterizer, &s->list, s->format, &s->frame, &error));
    pt_rasterizer_destroy(rasterizer);
}

static inline pt_rgba pixel_at(const small_scene *s, int x, int y)
{
    assert(s->frame.picture.pixels);
    return s->frame.picture.pixels[y * s->format.width + x];
}

/* By the standard's own formula, unrounded. */
static inline double srgb_byte(double linear)
{
    return 255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

#define assert_shows(channel, linear) assert_near(channel, srgb_byte(linear), 0.7)

#endif
