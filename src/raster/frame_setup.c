#include "raster/frame_setup.h"

#include "raster/texture_layout.h"

static pt_sample_pattern pattern_of(int samples)
{
    static const pt_sample_pattern centre = {.count = 1, .x = {0.5F}, .y = {0.5F}, .margin = 0.5F};
    static const pt_sample_pattern rotated_grid = {.count = 4,
                                                   .x = {0.375F, 0.875F, 0.125F, 0.625F},
                                                   .y = {0.125F, 0.375F, 0.625F, 0.875F},
                                                   .margin = 0.125F};
    pt_sample_pattern pattern = samples == 1 ? centre : rotated_grid;
    for (int set = 1; set < 1 << pattern.count; set++) {
        float count = 0;
        for (int sample = 0; sample < pattern.count; sample++) {
            if (set >> sample & 1) {
                pattern.centroid_x[set] += pattern.x[sample];
                pattern.centroid_y[set] += pattern.y[sample];
                count++;
            }
        }
        pattern.centroid_x[set] /= count;
        pattern.centroid_y[set] /= count;
    }
    return pattern;
}

static pt_projection projection_of(const pt_camera *camera, pt_framebuffer_format format)
{
    const float centre_x = (float)format.width / 2;
    const float centre_y = (float)format.height / 2;
    const float zoom = centre_y / camera->half_height;
    const float slant = camera->orthographic ? 0 : 1 / zoom;
    const pt_vec3 per_x = pt_vec3_scale(camera->right, -slant);
    const pt_vec3 per_y = pt_vec3_scale(camera->up, slant);
    const pt_vec3 back = pt_vec3_scale(camera->forward, -1);
    const float step = camera->orthographic ? 1 / zoom : 0;
    const pt_vec3 start_per_x = pt_vec3_scale(camera->right, step);
    const pt_vec3 start_per_y = pt_vec3_scale(camera->up, -step);
    return (pt_projection){
        .eye = camera->eye,
        .forward = camera->forward,
        .across = pt_vec3_scale(camera->right, zoom),
        .down = pt_vec3_scale(camera->up, -zoom),
        .centre_x = centre_x,
        .centre_y = centre_y,
        .near = camera->near,
        .orthographic = camera->orthographic,
        .back = pt_vec3_mul_add(pt_vec3_mul_add(back, per_x, -centre_x), per_y, -centre_y),
        .back_per_x = per_x,
        .back_per_y = per_y,
        .start =
            pt_vec3_mul_add(pt_vec3_mul_add(camera->eye, start_per_x, -centre_x), start_per_y, -centre_y),
        .start_per_x = start_per_x,
        .start_per_y = start_per_y,
    };
}

static bool has_uniform_alpha_of(const pt_draw *draw, float min_alpha)
{
    const pt_texture *texture = draw->material->colour_map.texture;
    return !draw->colours && !(texture && texture->has_alpha) && draw->material->alpha >= min_alpha;
}

static pt_prepared_draw prepare_draw(const pt_draw *draw)
{
    const pt_draw_material *material = draw->material;
    const bool masked = material->alpha_mode == PT_ALPHA_MASK;
    const float cutoff = masked ? material->alpha_cutoff : 0.5F;
    return (pt_prepared_draw){
        .draw = *draw,
        .alpha_mode =
            has_uniform_alpha_of(draw, masked ? cutoff : 1) ? PT_ALPHA_OPAQUE : material->alpha_mode,
        .alpha_cutoff = cutoff,
        .always_passes = has_uniform_alpha_of(draw, cutoff),
        .double_sided = material->double_sided,
        .emissive = !pt_vec3_equal(material->emission, (pt_vec3){0}),
    };
}

static pt_float4 linear_background(pt_rgba background)
{
    if (background.a == 0) {
        return (pt_float4){0};
    }
    return (pt_float4){pt_srgb_to_linear((float)background.r / 255),
                       pt_srgb_to_linear((float)background.g / 255),
                       pt_srgb_to_linear((float)background.b / 255), 1};
}

bool pt_frame_setup_init(pt_frame_setup *setup, const pt_draw_list *list, pt_framebuffer_format format,
                         pt_arena *arena)
{
    *setup = (pt_frame_setup){
        .format = format,
        .pattern = pattern_of(format.samples),
        .projection = projection_of(&list->camera, format),
        .camera = list->camera,
        .lighting = list->lighting,
        .background = list->background,
        .linear_background = linear_background(list->background),
        .draws = pt_arena_allocate(arena, list->draw_count + 1, sizeof(pt_prepared_draw)),
    };
    if (!setup->draws) {
        return false;
    }
    for (int i = 0; i < list->lighting.light_count; i++) {
        setup->light_reflection =
            pt_vec3_mul_add(setup->light_reflection, list->lighting.lights[i].colour, 0.4F);
    }
    int triangle_count = 0;
    for (int i = 0; i < list->draw_count; i++) {
        const pt_draw *draw = &list->draws[i];
        if (draw->triangle_count > 0) {
            pt_prepared_draw *prepared = &setup->draws[setup->draw_count++];
            *prepared = prepare_draw(draw);
            prepared->first_triangle = triangle_count;
            prepared->first_vertex = setup->vertex_count;
            triangle_count += draw->triangle_count;
            setup->vertex_count += pt_divide_up(draw->vertex_count, PT_VERTEX_PADDING) * PT_VERTEX_PADDING;
        }
    }
    return true;
}

bool pt_frame_setup_init_shadow(pt_frame_setup *setup, const pt_draw_list *list, const pt_camera *camera,
                                int side, pt_arena *arena)
{
    pt_draw *casters = pt_arena_allocate(arena, list->draw_count + 1, sizeof *casters);
    pt_draw_list view = {.draws = casters, .camera = *camera};
    for (int i = 0; casters && i < list->draw_count; i++) {
        casters[view.draw_count] = list->draws[i];
        view.draw_count += !list->draws[i].casts_no_shadow;
    }
    if (!casters ||
        !pt_frame_setup_init(setup, &view, (pt_framebuffer_format){2 * side, 2 * side, 1, false}, arena)) {
        return false;
    }
    for (pt_prepared_draw *prepared = setup->draws; prepared < setup->draws + setup->draw_count; prepared++) {
        if (prepared->alpha_mode == PT_ALPHA_BLEND) {
            prepared->alpha_mode = prepared->always_passes ? PT_ALPHA_OPAQUE : PT_ALPHA_MASK;
        }
    }
    return true;
}

const pt_prepared_draw *pt_prepared_draw_of_triangle(const pt_frame_setup *setup, int triangle)
{
    int low = 0;
    int high = setup->draw_count - 1;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (setup->draws[middle].first_triangle <= triangle) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return &setup->draws[low];
}
