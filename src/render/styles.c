#include "render/styles.h"

#include <string.h>

#include "base/hash.h"
#include "base/hash_table.h"

static const pt_vec3 CLAY = {0.56F, 0.45F, 0.37F};
static const pt_vec3 INK = {0.004F, 0.004F, 0.006F};

/* An outline's width: a fraction of the picture's height, and the minimum in pixels. */
static const float LINE_FRACTION = 1.0F / 300;
static const float MIN_LINE_PIXELS = 1.2F;

void pt_paint_item(pt_render_item *item, pt_vec3 colour)
{
    pt_material *material = &item->material;
    item->draw.colours = NULL;
    item->colour_map_is_alpha_only = true;
    material->colour = colour;
    material->colour_map.image = material->alpha_mode == PT_ALPHA_OPAQUE ? NULL : material->colour_map.image;
    material->emission = (pt_vec3){0, 0, 0};
    material->metallic_roughness_map.image = NULL;
    material->metallic = 0;
    material->roughness = 0.6F;
}

static pt_vec3 position_of(const pt_draw *draw, int vertex)
{
    return (pt_vec3){draw->positions[0][vertex], draw->positions[1][vertex], draw->positions[2][vertex]};
}

/* The first vertex in the table that is at the same position, or else this vertex, which is then added. */
static int first_at_position(const pt_draw *draw, int vertex, pt_hash_table *table)
{
    const pt_vec3 position = pt_vec3_add(position_of(draw, vertex), (pt_vec3){0, 0, 0}); /* with no -0 */
    if (!pt_vec3_is_finite(position)) {
        return vertex;
    }
    const uint64_t hash = pt_hash_words(&position, sizeof position);
    pt_hash_search search = pt_hash_table_search(table, hash);
    while (pt_hash_search_next(&search)) {
        if (pt_vec3_equal(position_of(draw, search.index), position)) {
            return search.index;
        }
    }
    (void)pt_hash_table_add(table, hash, vertex); /* room is reserved */
    return vertex;
}

/* For each vertex, the first vertex that is at the same position. A mesh is split along seams and hard edges.
 */
static int *weld(const pt_draw *draw, pt_arena *arena)
{
    pt_hash_table table = {0};
    int *firsts = pt_arena_allocate(arena, draw->vertex_count, sizeof *firsts);
    if (!firsts || !pt_hash_table_reserve(&table, draw->vertex_count)) {
        return NULL;
    }
    for (int vertex = 0; vertex < draw->vertex_count; vertex++) {
        firsts[vertex] = first_at_position(draw, vertex, &table);
    }
    pt_hash_table_release(&table);
    return firsts;
}

/* The sums of the face normals, stored at the first vertex of each position. */
static pt_vec3 *sum_normals(const pt_draw *draw, const int *firsts, pt_arena *arena)
{
    pt_vec3 *sums = pt_arena_allocate_zeroed(arena, draw->vertex_count, sizeof *sums);
    for (const int *corners = draw->indices; sums && corners < draw->indices + 3 * draw->triangle_count;
         corners += 3) {
        const pt_vec3 first = position_of(draw, corners[0]);
        const pt_vec3 normal =
            pt_vec3_normalize(pt_vec3_cross(pt_vec3_sub(position_of(draw, corners[1]), first),
                                            pt_vec3_sub(position_of(draw, corners[2]), first)));
        for (int i = 0; i < 3; i++) {
            sums[firsts[corners[i]]] =
                pt_vec3_mul_add(sums[firsts[corners[i]]], normal, draw->clockwise ? -1 : 1);
        }
    }
    return sums;
}

/* Moves a point outward across the view by the line's width, and as far back, so that shallow folds get no
 * line. */
static pt_vec3 inflate(pt_vec3 position, pt_vec3 outward, const pt_camera *camera, float width)
{
    const pt_vec3 offset = pt_vec3_sub(position, camera->eye);
    const pt_vec3 away = camera->orthographic ? camera->forward : pt_vec3_normalize(offset);
    const float length = width * (camera->orthographic ? 1 : pt_vec3_dot(offset, camera->forward));
    const pt_vec3 across = pt_vec3_normalize(pt_vec3_reject(outward, away));
    return pt_vec3_mul_add(pt_vec3_mul_add(position, across, length), away, 2 * length);
}

/* An inverted hull: the back faces of an inflated copy show around the mesh, anti-aliased as any triangle is.
 */
static bool make_outline(const pt_render_item *item, const pt_camera *camera, float width,
                         pt_render_item *outline, pt_arena *arena)
{
    const pt_draw *draw = &item->draw;
    const int padded = pt_divide_up(draw->vertex_count, PT_VERTEX_PADDING) * PT_VERTEX_PADDING;
    const int *firsts = weld(draw, arena);
    const pt_vec3 *outward = firsts ? sum_normals(draw, firsts, arena) : NULL;
    float *rows = pt_arena_allocate_zeroed(arena, padded, 3 * sizeof *rows);
    if (!outward || !rows) {
        return false;
    }
    for (int i = 0; i < draw->vertex_count; i++) {
        const pt_vec3 inflated = inflate(position_of(draw, i), outward[firsts[i]], camera, width);
        rows[i] = inflated.x;
        rows[padded + i] = inflated.y;
        rows[2 * padded + i] = inflated.z;
    }
    outline->draw = (pt_draw){
        .vertex_count = draw->vertex_count,
        .positions = {rows, rows + padded, rows + 2 * padded},
        .uvs = {draw->uvs[0], draw->uvs[1]},
        .triangle_count = draw->triangle_count,
        .indices = draw->indices,
        .clockwise = !draw->clockwise,
        .casts_no_shadow = true,
    };
    outline->material = item->material;
    pt_paint_item(outline, INK);
    outline->material.unlit = true;
    outline->material.double_sided = false;
    return true;
}

/* Glass gets no outline, which would show through it. */
static bool add_outlines(pt_render_queue *queue, const pt_camera *camera, int height, pt_arena *arena)
{
    const float width = 2 * camera->half_height * pt_maxf(LINE_FRACTION, MIN_LINE_PIXELS / (float)height);
    bool good = true;
    for (int i = queue->count - 1; good && i >= 0; i--) {
        const pt_render_item *item = &queue->items[i];
        const bool is_glass = item->material.alpha_mode == PT_ALPHA_BLEND && item->material.alpha < 1;
        if (item->draw.triangle_count > 0 && !is_glass) {
            good = make_outline(item, camera, width, &queue->items[queue->count++], arena);
        }
    }
    return good;
}

bool pt_restyle_queue(pt_drawing_style style, pt_render_queue *queue, const pt_camera *camera, int height,
                      pt_arena *arena)
{
    if (style == PT_STYLE_TOON) {
        return add_outlines(queue, camera, height, arena);
    }
    for (int i = 0; (style == PT_STYLE_CLAY || style == PT_STYLE_FLAT) && i < queue->count; i++) {
        queue->items[i].material.unlit = style == PT_STYLE_FLAT;
        if (style == PT_STYLE_CLAY) {
            pt_paint_item(&queue->items[i], CLAY);
        }
    }
    return true;
}
