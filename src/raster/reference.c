/* The reference rasterizer: whole-frame buffers, one triangle and one sample at a time. */
#include "raster/reference.h"

#include <stdlib.h>

#include "raster/shadow_map.h"

typedef struct reference_sample {
    float nearness;
    int triangle;
    pt_float4 colour; /* premultiplied */
} reference_sample;

typedef struct sample_buffer {
    const pt_frame_setup *setup;
    reference_sample *samples; /* by row, then pixel */
} sample_buffer;

/* What a screen triangle does to one pixel. */
typedef void pixel_action(const sample_buffer *target, const pt_screen_triangle *piece, int triangle, int x,
                          int y);

static reference_sample *samples_at(const sample_buffer *target, int x, int y)
{
    return target->samples + (y * target->setup->format.width + x) * target->setup->pattern.count;
}

/* Twice the area between an edge and a point. The triangle on the edge's other side forms the same two
 * products and so finds exactly the opposite: no sample falls between the two. */
static float edge_value(pt_screen_vertex from, pt_screen_vertex to, float x, float y)
{
    return (from.x - x) * (to.y - y) - (from.y - y) * (to.x - x);
}

/* A sample exactly on an edge belongs to the triangle whose top or left edge it is. */
static bool edge_holds(pt_screen_vertex from, pt_screen_vertex to, float value)
{
    const bool top_left = to.y < from.y || (to.y == from.y && to.x > from.x);
    return value > 0 || (value == 0 && top_left);
}

/* -INFINITY outside the piece. */
static float nearness_at(const pt_screen_triangle *piece, float x, float y)
{
    const pt_screen_vertex a = piece->corners[0];
    const pt_screen_vertex b = piece->corners[1];
    const pt_screen_vertex c = piece->corners[2];
    const float of_b = edge_value(c, a, x, y);
    const float of_c = edge_value(a, b, x, y);
    if (!edge_holds(b, c, edge_value(b, c, x, y)) || !edge_holds(c, a, of_b) || !edge_holds(a, b, of_c)) {
        return -INFINITY;
    }
    const float inverse_area = 1 / edge_value(b, c, a.x, a.y);
    return a.nearness + (of_b * ((b.nearness - a.nearness) * inverse_area) +
                         of_c * ((c.nearness - a.nearness) * inverse_area));
}

static void draw_triangle(const sample_buffer *target, const pt_prepared_draw *prepared, int triangle,
                          pixel_action *action)
{
    pt_screen_triangle pieces[PT_MAX_CLIPPED_TRIANGLES];
    const int count = pt_triangle_clip(target->setup, prepared, triangle, pieces);
    for (const pt_screen_triangle *piece = pieces; piece < pieces + count; piece++) {
        for (int y = piece->box.top; y <= piece->box.bottom; y++) {
            for (int x = piece->box.left; x <= piece->box.right; x++) {
                action(target, piece, triangle, x, y);
            }
        }
    }
}

static void claim_samples(const sample_buffer *target, const pt_screen_triangle *piece, int triangle, int x,
                          int y)
{
    const pt_frame_setup *setup = target->setup;
    const pt_prepared_draw *prepared = pt_prepared_draw_of_triangle(setup, triangle);
    for (int i = 0; i < setup->pattern.count; i++) {
        reference_sample *stored = samples_at(target, x, y) + i;
        const float sample_x = (float)x + setup->pattern.x[i];
        const float sample_y = (float)y + setup->pattern.y[i];
        const float nearness = nearness_at(piece, sample_x, sample_y);
        const bool wins =
            nearness > stored->nearness || (nearness == stored->nearness && triangle < stored->triangle);
        if (wins && (prepared->alpha_mode == PT_ALPHA_OPAQUE ||
                     pt_reference_alpha(setup, triangle, sample_x, sample_y) >= prepared->alpha_cutoff)) {
            stored->nearness = nearness;
            stored->triangle = triangle;
        }
    }
}

/* Finds each sample's nearest triangle among the blended draws, or among the other draws. */
static void find_nearest(const sample_buffer *target, bool blended)
{
    for (int i = 0; i < target->setup->draw_count; i++) {
        const pt_prepared_draw *prepared = &target->setup->draws[i];
        if ((prepared->alpha_mode == PT_ALPHA_BLEND) == blended) {
            for (int triangle = 0; triangle < prepared->draw.triangle_count; triangle++) {
                draw_triangle(target, prepared, prepared->first_triangle + triangle, claim_samples);
            }
        }
    }
}

static bool start_sample_buffer(sample_buffer *target, const pt_frame_setup *setup, pt_arena *arena)
{
    const int count = setup->format.width * setup->format.height * setup->pattern.count;
    *target = (sample_buffer){setup, pt_arena_allocate(arena, count, sizeof(reference_sample))};
    if (!target->samples) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        target->samples[i] = (reference_sample){.nearness = -INFINITY, .triangle = PT_NO_TRIANGLE};
    }
    find_nearest(target, false);
    return true;
}

static bool cast_shadow(const pt_frame_setup *view, pt_texel_sink *sink, const void *target, pt_arena *arena)
{
    sample_buffer seen;
    if (!start_sample_buffer(&seen, view, arena)) {
        return false;
    }
    for (int y = 0; y < view->format.height; y += 2) {
        for (int x = 0; x < view->format.width; x += 2) {
            const reference_sample *upper = samples_at(&seen, x, y);
            const reference_sample *lower = samples_at(&seen, x, y + 1);
            sink(target, x / 2, y / 2,
                 (const float[]){upper[0].nearness, upper[1].nearness, lower[0].nearness, lower[1].nearness});
        }
    }
    return true;
}

static bool cast_shadows(pt_frame_setup *setup, pt_ground_setup *ground, const pt_draw_list *list,
                         pt_arena *arena)
{
    pt_frame_setup view;
    for (pt_shadow_map_kind kind = PT_SHADOW_MAP_KEY; kind <= PT_SHADOW_MAP_AMBIENT; kind++) {
        pt_shadow_map *map = &setup->shadow_maps[kind];
        if (pt_is_shadowed(&list->lighting, (int)kind) &&
            !(pt_shadow_map_begin(map, kind, list, arena, &view) &&
              cast_shadow(&view, pt_shadow_map_set, map, arena) && pt_shadow_map_blur(map, arena))) {
            return false;
        }
    }
    if (ground->shadow_strength > 0) {
        if (!pt_ground_shadow_begin(&ground->shadow, list, arena, &view) ||
            !cast_shadow(&view, pt_ground_shadow_set, &ground->shadow, arena)) {
            return false;
        }
        pt_ground_shadow_blur(&ground->shadow);
    }
    return true;
}

static pt_float4 colour_for(const pt_frame_setup *setup, int triangle, int x, int y, int sample_bits)
{
    return pt_reference_colour(setup, triangle, (float)x + setup->pattern.centroid_x[sample_bits],
                               (float)y + setup->pattern.centroid_y[sample_bits]);
}

static void shade_pixel(const sample_buffer *target, const pt_ground_setup *ground, int x, int y)
{
    const pt_frame_setup *setup = target->setup;
    const pt_float4 backdrop = pt_reference_backdrop(setup, ground, (float)x + 0.5F, (float)y + 0.5F);
    reference_sample *samples = samples_at(target, x, y);
    for (int i = 0; i < setup->pattern.count; i++) {
        int shared = 0;
        for (int other = 0; other < setup->pattern.count; other++) {
            shared |= (samples[other].triangle == samples[i].triangle) << other;
        }
        const bool empty = samples[i].triangle == PT_NO_TRIANGLE;
        samples[i].colour = empty ? backdrop : colour_for(setup, samples[i].triangle, x, y, shared);
    }
}

static void blend_pixel(const sample_buffer *target, const pt_screen_triangle *piece, int triangle, int x,
                        int y)
{
    const pt_sample_pattern *pattern = &target->setup->pattern;
    reference_sample *samples = samples_at(target, x, y);
    int seen = 0;
    for (int i = 0; i < pattern->count; i++) {
        const float nearness = nearness_at(piece, (float)x + pattern->x[i], (float)y + pattern->y[i]);
        seen |= (nearness > -INFINITY && nearness >= samples[i].nearness) << i;
    }
    if (seen == 0) {
        return;
    }
    const pt_float4 colour = colour_for(target->setup, triangle, x, y, seen);
    for (int i = 0; i < pattern->count; i++) {
        if (seen >> i & 1) {
            samples[i].colour = colour + samples[i].colour * (1 - colour[3]);
        }
    }
}

static bool blend_far_to_near(const sample_buffer *target, pt_arena *arena)
{
    const pt_frame_setup *setup = target->setup;
    int max_keys = 1;
    for (int i = 0; i < setup->draw_count; i++) {
        max_keys += setup->draws[i].draw.triangle_count;
    }
    pt_sort_key *keys = pt_arena_allocate(arena, max_keys, sizeof *keys);
    if (!keys) {
        return false;
    }
    size_t count = 0;
    for (const pt_prepared_draw *prepared = setup->draws; prepared < setup->draws + setup->draw_count;
         prepared++) {
        for (int i = 0; prepared->alpha_mode == PT_ALPHA_BLEND && i < prepared->draw.triangle_count; i++) {
            keys[count] = pt_triangle_sort_key(setup, prepared, prepared->first_triangle + i);
            count += isnan(keys[count].depth) ? 0 : 1;
        }
    }
    qsort(keys, count, sizeof *keys, pt_sort_key_compare);
    for (size_t i = 0; i < count; i++) {
        draw_triangle(target, pt_prepared_draw_of_triangle(setup, keys[i].triangle), keys[i].triangle,
                      blend_pixel);
    }
    return true;
}

static void resolve(const sample_buffer *target, pt_picture *picture)
{
    const pt_frame_setup *setup = target->setup;
    pt_picture_clear(picture, setup->background);
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            const reference_sample *s = samples_at(target, x, y);
            const pt_float4 mean = setup->pattern.count == 1
                                       ? s[0].colour
                                       : ((s[0].colour + s[1].colour) + (s[2].colour + s[3].colour)) * 0.25F;
            const pt_rgba pixel = pt_reference_encode(setup, mean);
            if (!pt_rgba_equal(pixel, setup->background)) {
                picture->pixels[y * picture->width + x] = pixel;
                pt_picture_mark_used(picture, x, y, x, y);
            }
        }
    }
}

static void keep_depths_and_normals(const sample_buffer *target, pt_framebuffer *frame)
{
    const pt_frame_setup *setup = target->setup;
    find_nearest(target, true);
    for (int y = 0; y < setup->format.height; y++) {
        for (int x = 0; x < setup->format.width; x++) {
            const reference_sample *first = samples_at(target, x, y);
            const int pixel = y * setup->format.width + x;
            frame->depths[pixel] = pt_depth_of(&setup->projection, first->nearness);
            frame->normals[pixel] = (pt_vec3){0};
            if (first->triangle != PT_NO_TRIANGLE) {
                frame->normals[pixel] = pt_reference_normal(
                    setup, first->triangle, (float)x + setup->pattern.x[0], (float)y + setup->pattern.y[0]);
            }
        }
    }
}

static bool draw(const pt_draw_list *list, pt_framebuffer_format format, pt_framebuffer *frame,
                 pt_arena *arena)
{
    pt_frame_setup setup;
    sample_buffer target;
    if (!pt_frame_setup_init(&setup, list, format, arena) || !start_sample_buffer(&target, &setup, arena)) {
        return false;
    }
    pt_ground_setup ground = pt_ground_setup_of(&list->ground, &setup);
    if (!cast_shadows(&setup, &ground, list, arena)) {
        return false;
    }
    for (int y = 0; y < format.height; y++) {
        for (int x = 0; x < format.width; x++) {
            shade_pixel(&target, &ground, x, y);
        }
    }
    if (!blend_far_to_near(&target, arena)) {
        return false;
    }
    resolve(&target, &frame->picture);
    if (format.keep_depths_and_normals) {
        keep_depths_and_normals(&target, frame);
    }
    return true;
}

pt_status pt_raster_reference_draw(const pt_draw_list *list, pt_framebuffer_format format,
                                   pt_framebuffer *frame, pt_error *error)
{
    const pt_status status = pt_framebuffer_prepare(frame, format, error);
    if (status != PT_OK) {
        return status;
    }
    pt_arena arena = {0};
    const bool drawn = draw(list, format, frame, &arena);
    pt_arena_release(&arena);
    return drawn ? PT_OK : pt_fail_memory(error);
}
