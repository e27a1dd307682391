/* The reference rasterizer: whole-frame buffers, one triangle and one sample at a time. */
#include "raster/reference.h"

#include <stdlib.h>

#include "raster/shadow_map.h"

typedef struct sample {
    float nearness;
    int triangle;
    pt_float4 colour; /* premultiplied */
} sample;

typedef struct canvas {
    const pt_frame_setup *plan;
    sample *samples; /* by row, then pixel */
} canvas;

/* What a piece does to one pixel. */
typedef void pixel_action(const canvas *target, const pt_screen_triangle *piece, int triangle, int x, int y);

static sample *samples_at(const canvas *target, int x, int y)
{
    return target->samples + (y * target->plan->format.width + x) * target->plan->pattern.count;
}

/* Twice the area between an edge and a point. The triangle on the edge's other side forms the same two
 * products and so finds exactly the opposite: no sample falls between them. */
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

static void draw_triangle(const canvas *target, const pt_prepared_draw *part, int triangle,
                          pixel_action *action)
{
    pt_screen_triangle pieces[PT_MAX_CLIPPED_TRIANGLES];
    const int count = pt_triangle_clip(target->plan, part, triangle, pieces);
    for (const pt_screen_triangle *piece = pieces; piece < pieces + count; piece++) {
        for (int y = piece->box.top; y <= piece->box.bottom; y++) {
            for (int x = piece->box.left; x <= piece->box.right; x++) {
                action(target, piece, triangle, x, y);
            }
        }
    }
}

static void claim_samples(const canvas *target, const pt_screen_triangle *piece, int triangle, int x, int y)
{
    const pt_frame_setup *plan = target->plan;
    const pt_prepared_draw *part = pt_prepared_draw_of_triangle(plan, triangle);
    for (int i = 0; i < plan->pattern.count; i++) {
        sample *held = samples_at(target, x, y) + i;
        const float sample_x = (float)x + plan->pattern.x[i];
        const float sample_y = (float)y + plan->pattern.y[i];
        const float nearness = nearness_at(piece, sample_x, sample_y);
        const bool wins =
            nearness > held->nearness || (nearness == held->nearness && triangle < held->triangle);
        if (wins && (part->alpha_mode == PT_ALPHA_OPAQUE ||
                     pt_reference_alpha(plan, triangle, sample_x, sample_y) >= part->alpha_cutoff)) {
            held->nearness = nearness;
            held->triangle = triangle;
        }
    }
}

/* Finds each sample's nearest triangle among the parts that are blended, or among those that are not. */
static void find_nearest(const canvas *target, bool blended)
{
    for (int i = 0; i < target->plan->part_count; i++) {
        const pt_prepared_draw *part = &target->plan->parts[i];
        if ((part->alpha_mode == PT_ALPHA_BLEND) == blended) {
            for (int triangle = 0; triangle < part->draw.triangle_count; triangle++) {
                draw_triangle(target, part, part->first_triangle + triangle, claim_samples);
            }
        }
    }
}

static bool start_canvas(canvas *target, const pt_frame_setup *plan, pt_arena *arena)
{
    const int count = plan->format.width * plan->format.height * plan->pattern.count;
    *target = (canvas){plan, pt_arena_allocate(arena, count, sizeof(sample))};
    if (!target->samples) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        target->samples[i] = (sample){.nearness = -INFINITY, .triangle = PT_NO_TRIANGLE};
    }
    find_nearest(target, false);
    return true;
}

static bool cast_shadow(const pt_frame_setup *view, pt_texel_sink *sink, const void *target, pt_arena *arena)
{
    canvas seen;
    if (!start_canvas(&seen, view, arena)) {
        return false;
    }
    for (int y = 0; y < view->format.height; y += 2) {
        for (int x = 0; x < view->format.width; x += 2) {
            const sample *upper = samples_at(&seen, x, y);
            const sample *lower = samples_at(&seen, x, y + 1);
            sink(target, x / 2, y / 2,
                 (const float[]){upper[0].nearness, upper[1].nearness, lower[0].nearness, lower[1].nearness});
        }
    }
    return true;
}

static bool cast_shadows(pt_frame_setup *plan, pt_ground_setup *ground, const pt_draw_list *list,
                         pt_arena *arena)
{
    pt_frame_setup view;
    for (pt_shadow_map_kind reach = PT_SHADOW_MAP_KEY; reach <= PT_SHADOW_MAP_AMBIENT; reach++) {
        pt_shadow_map *map = &plan->occluders[reach];
        if (pt_is_shadowed(&list->lighting, (int)reach) &&
            !(pt_shadow_map_begin(map, reach, list, arena, &view) &&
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

static pt_float4 colour_for(const pt_frame_setup *plan, int triangle, int x, int y, int sample_bits)
{
    return pt_reference_colour(plan, triangle, (float)x + plan->pattern.middle_x[sample_bits],
                               (float)y + plan->pattern.middle_y[sample_bits]);
}

static void shade_pixel(const canvas *target, const pt_ground_setup *ground, int x, int y)
{
    const pt_frame_setup *plan = target->plan;
    const pt_float4 backdrop = pt_reference_backdrop(plan, ground, (float)x + 0.5F, (float)y + 0.5F);
    sample *samples = samples_at(target, x, y);
    for (int i = 0; i < plan->pattern.count; i++) {
        int shared = 0;
        for (int other = 0; other < plan->pattern.count; other++) {
            shared |= (samples[other].triangle == samples[i].triangle) << other;
        }
        const bool empty = samples[i].triangle == PT_NO_TRIANGLE;
        samples[i].colour = empty ? backdrop : colour_for(plan, samples[i].triangle, x, y, shared);
    }
}

static void blend_pixel(const canvas *target, const pt_screen_triangle *piece, int triangle, int x, int y)
{
    const pt_sample_pattern *pattern = &target->plan->pattern;
    sample *samples = samples_at(target, x, y);
    int seen = 0;
    for (int i = 0; i < pattern->count; i++) {
        const float nearness = nearness_at(piece, (float)x + pattern->x[i], (float)y + pattern->y[i]);
        seen |= (nearness > -INFINITY && nearness >= samples[i].nearness) << i;
    }
    if (seen == 0) {
        return;
    }
    const pt_float4 colour = colour_for(target->plan, triangle, x, y, seen);
    for (int i = 0; i < pattern->count; i++) {
        if (seen >> i & 1) {
            samples[i].colour = colour + samples[i].colour * (1 - colour[3]);
        }
    }
}

static bool blend_far_to_near(const canvas *target, pt_arena *arena)
{
    const pt_frame_setup *plan = target->plan;
    int most = 1;
    for (int i = 0; i < plan->part_count; i++) {
        most += plan->parts[i].draw.triangle_count;
    }
    pt_sort_key *layers = pt_arena_allocate(arena, most, sizeof *layers);
    if (!layers) {
        return false;
    }
    size_t count = 0;
    for (const pt_prepared_draw *part = plan->parts; part < plan->parts + plan->part_count; part++) {
        for (int i = 0; part->alpha_mode == PT_ALPHA_BLEND && i < part->draw.triangle_count; i++) {
            layers[count] = pt_triangle_sort_key(plan, part, part->first_triangle + i);
            count += isnan(layers[count].depth) ? 0 : 1;
        }
    }
    qsort(layers, count, sizeof *layers, pt_sort_key_compare);
    for (size_t i = 0; i < count; i++) {
        draw_triangle(target, pt_prepared_draw_of_triangle(plan, layers[i].triangle), layers[i].triangle,
                      blend_pixel);
    }
    return true;
}

static void resolve(const canvas *target, pt_picture *picture)
{
    const pt_frame_setup *plan = target->plan;
    pt_picture_clear(picture, plan->background);
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            const sample *s = samples_at(target, x, y);
            const pt_float4 mean = plan->pattern.count == 1
                                       ? s[0].colour
                                       : ((s[0].colour + s[1].colour) + (s[2].colour + s[3].colour)) * 0.25F;
            const pt_rgba pixel = pt_reference_encode(plan, mean);
            if (!pt_rgba_equal(pixel, plan->background)) {
                picture->pixels[y * picture->width + x] = pixel;
                pt_picture_mark_used(picture, x, y, x, y);
            }
        }
    }
}

static void keep_depths_and_normals(const canvas *target, pt_framebuffer *frame)
{
    const pt_frame_setup *plan = target->plan;
    find_nearest(target, true);
    for (int y = 0; y < plan->format.height; y++) {
        for (int x = 0; x < plan->format.width; x++) {
            const sample *first = samples_at(target, x, y);
            const int pixel = y * plan->format.width + x;
            frame->depths[pixel] = pt_depth_of(&plan->projection, first->nearness);
            frame->normals[pixel] = (pt_vec3){0};
            if (first->triangle != PT_NO_TRIANGLE) {
                frame->normals[pixel] = pt_reference_normal(
                    plan, first->triangle, (float)x + plan->pattern.x[0], (float)y + plan->pattern.y[0]);
            }
        }
    }
}

static bool draw(const pt_draw_list *list, pt_framebuffer_format format, pt_framebuffer *frame,
                 pt_arena *arena)
{
    pt_frame_setup plan;
    canvas target;
    if (!pt_frame_setup_init(&plan, list, format, arena) || !start_canvas(&target, &plan, arena)) {
        return false;
    }
    pt_ground_setup ground = pt_ground_setup_of(&list->ground, &plan);
    if (!cast_shadows(&plan, &ground, list, arena)) {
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
