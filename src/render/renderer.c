#include "render/renderer.h"

#include "eval/springs/apply.h"
#include "render/skeleton_mesh.h"
#include "render/styles.h"

void pt_renderer_release(pt_renderer *renderer)
{
    if (renderer->rasterizer) {
        pt_rasterizer_destroy(renderer->rasterizer);
    }
    pt_evaluation_release(&renderer->posed);
    pt_arena_release(&renderer->arena);
    pt_textures_release(&renderer->textures);
    pt_typesetter_release(&renderer->typesetter);
    pt_framebuffer_release(&renderer->frame);
    pt_framebuffer_release(&renderer->scene);
    *renderer = (pt_renderer){0};
}

pt_status pt_renderer_draw(pt_renderer *renderer, const pt_document *document, float time,
                           const pt_draw_list *studio, pt_framebuffer_format format, pt_error *error)
{
    if (pt_evaluate_with_springs(&renderer->posed, document, time, PT_SPRINGS_WHILE_POSING, error) != PT_OK ||
        pt_evaluate_surfaces(&renderer->posed, document, renderer->pool, pt_isa_best(), error) != PT_OK) {
        return error->status;
    }
    return pt_renderer_draw_posed(renderer, &renderer->posed, studio, format, error);
}

static bool is_left_out(pt_backdrop backdrop, const pt_draw_list *studio)
{
    return backdrop == PT_BACKDROP_SKY || (backdrop == PT_BACKDROP_GROUND && !studio->ground.visible);
}

/* Adds the evaluation's surfaces, and then a stand-in for each object with no mesh. False if memory runs out.
 */
static bool fill_queue(pt_renderer *renderer, const pt_evaluation *posed, const pt_draw_list *studio,
                       pt_render_queue *queue)
{
    for (int i = 0; i < posed->surface_count; i++) {
        pt_render_item *item = &queue->items[queue->count++];
        *item = pt_render_item_from_surface(&posed->surfaces[i]);
        if (posed->surfaces[i].hidden) {
            *item = (pt_render_item){0};
        } else if (is_left_out(posed->surfaces[i].backdrop, studio)) {
            item->draw.triangle_count = 0;
        }
    }
    for (int i = 0; i < posed->meshless_count; i++) {
        pt_skeleton_mesh mesh;
        if (!pt_skeleton_mesh_build(&posed->skeletons[posed->meshless[i]], &mesh, &renderer->arena)) {
            return false;
        }
        queue->items[queue->count++] = mesh.item;
    }
    return true;
}

/* Applies the override material and the heat map, or else the style. False if memory runs out. */
static bool choose_materials(pt_renderer *renderer, const pt_evaluation *posed, const pt_camera *camera,
                             int height, pt_render_queue *queue)
{
    for (int i = 0; renderer->override_material && i < queue->count; i++) {
        queue->items[i].material = *renderer->override_material;
        queue->items[i].draw.colours = NULL;
    }
    if (renderer->heat.document) {
        return pt_heat_map_paint(&renderer->heat, posed, queue->items, &renderer->arena);
    }
    return renderer->override_material ||
           pt_restyle_queue(renderer->style, queue, camera, height, &renderer->arena);
}

static pt_vec3 tint_of(const pt_renderer *renderer, int object)
{
    const float *tint = renderer->tints + 3 * object;
    return (pt_vec3){tint[0], tint[1], tint[2]};
}

/* The items are in the order of fill_queue. */
static void tint_objects(const pt_renderer *renderer, const pt_evaluation *posed, pt_render_item *items)
{
    for (int object = 0; object < pt_count(posed->document->objects); object++) {
        const int end = pt_first_surface_of(posed->document, object + 1);
        for (int i = pt_first_surface_of(posed->document, object); i < end; i++) {
            pt_paint_item(&items[i], tint_of(renderer, object));
        }
    }
    for (int i = 0; i < posed->meshless_count; i++) {
        pt_paint_item(&items[posed->surface_count + i], tint_of(renderer, posed->meshless[i]));
    }
}

/* A body is often blended only for the lashes or hair in its texture. Blended triangles are merely sorted, so
 * the body's layers would show through each other. Its opaque texels are therefore also drawn as a mask,
 * which hides what lies behind them exactly. Looks at the first `count` items. */
static void add_opaque_parts(pt_render_queue *queue, int count)
{
    for (int i = 0; i < count; i++) {
        const pt_material *blended = &queue->items[i].material;
        if (blended->alpha_mode != PT_ALPHA_BLEND || blended->alpha < 1 || !blended->colour_map.image) {
            continue;
        }
        pt_render_item *opaque = &queue->items[queue->count++];
        *opaque = queue->items[i];
        opaque->material.alpha_mode = PT_ALPHA_MASK;
        opaque->material.alpha_cutoff = 0.99F;
        opaque->draw.casts_no_shadow = true;
    }
}

static pt_status rasterize(pt_renderer *renderer, const pt_render_queue *queue, pt_draw_list list,
                           pt_framebuffer_format format, pt_error *error)
{
    pt_status status =
        pt_textures_bind(&renderer->textures, queue, &list, format, renderer->pool, &renderer->arena, error);
    if (status == PT_OK) {
        status = pt_rasterizer_draw(renderer->rasterizer, &list, format, &renderer->frame, error);
    }
    pt_textures_unbind(&renderer->textures);
    return status;
}

pt_status pt_renderer_draw_posed(pt_renderer *renderer, const pt_evaluation *posed,
                                 const pt_draw_list *studio, pt_framebuffer_format format, pt_error *error)
{
    if (!renderer->rasterizer) {
        renderer->rasterizer = pt_rasterizer_create(renderer->pool, pt_isa_best());
    }
    pt_arena_reset(&renderer->arena);

    /* Each item may get an outline and an opaque part. */
    const int count = posed->surface_count + posed->meshless_count;
    pt_render_queue queue = {.items = pt_arena_allocate(&renderer->arena, 3 * count, sizeof *queue.items)};
    if (!queue.items || !renderer->rasterizer || !fill_queue(renderer, posed, studio, &queue) ||
        !choose_materials(renderer, posed, &studio->camera, format.height, &queue)) {
        return pt_fail_memory(error);
    }
    if (renderer->tints) {
        tint_objects(renderer, posed, queue.items);
    }
    add_opaque_parts(&queue, count);
    return rasterize(renderer, &queue, *studio, format, error);
}
