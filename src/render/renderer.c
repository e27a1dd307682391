#include "render/renderer.h"

#include "eval/springs/apply.h"
#include "render/skeleton_mesh.h"
#include "render/stick_figure.h"
#include "render/styles.h"

/* What a colour fades toward. It is shaded, so it stands out from a white page too. */
static const float PALE = 0.85F;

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

static bool is_left_out(pt_backdrop backdrop, const pt_render_layer *layer, const pt_draw_list *studio)
{
    return backdrop == PT_BACKDROP_SKY || (backdrop == PT_BACKDROP_GROUND && !studio->ground.visible) ||
           (backdrop && layer->omits_backdrops);
}

/* Adds the evaluation's surfaces, and then a stand-in for each object with no mesh. False if memory runs out.
 */
static bool fill_queue(pt_renderer *renderer, const pt_render_layer *layer, const pt_draw_list *studio,
                       pt_render_queue *queue)
{
    const pt_evaluation *posed = layer->posed;
    for (int i = 0; i < posed->surface_count; i++) {
        pt_render_item *item = &queue->items[queue->count++];
        *item = pt_render_item_from_surface(&posed->surfaces[i]);
        if (posed->surfaces[i].hidden) {
            *item = (pt_render_item){0};
        } else if (is_left_out(posed->surfaces[i].backdrop, layer, studio)) {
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

/* Whether the object is a prop or a bystander that nothing moves. */
static bool is_fixed(const pt_document *document, int object)
{
    const pt_object *own = &document->objects[object];
    bool is_moved = object == 0 || pt_document_action_of(document, object) || own->parent.object;
    for (int bone = 0; bone < pt_count(own->joints); bone++) {
        is_moved |= pt_count(own->joints[bone].constraints) > 0;
    }
    return !is_moved;
}

/* Mixes the square roots, which are close to how light the colours look. */
static float pale_channel(float channel, float paleness)
{
    const float root = sqrtf(channel) + paleness * (sqrtf(PALE) - sqrtf(channel));
    return paleness > 0 ? root * root : channel;
}

static pt_vec3 make_pale(pt_vec3 colour, float paleness)
{
    return (pt_vec3){pale_channel(colour.x, paleness), pale_channel(colour.y, paleness),
                     pale_channel(colour.z, paleness)};
}

static bool draws_sticks(const pt_renderer *renderer, const pt_evaluation *posed, int object)
{
    return renderer->style == PT_STYLE_SKELETON && !renderer->override_material && !renderer->heat.document &&
           pt_is_stick_figure(posed->skeletons[object].armature);
}

/* Leaves out or paints one item of an object. */
static void adapt_item(const pt_renderer *renderer, const pt_render_layer *layer, int object,
                       bool is_backdrop, pt_render_item *item)
{
    const bool stands_still = layer->is_painted && (is_backdrop || is_fixed(layer->posed->document, object));
    if ((stands_still && layer->omits_fixed_objects) ||
        (!is_backdrop && draws_sticks(renderer, layer->posed, object))) {
        *item = (pt_render_item){0};
    } else if (renderer->tints) {
        pt_paint_item(item,
                      make_pale(pt_renderer_tint(renderer, object), stands_still ? 0 : layer->paleness));
    } else if (layer->is_painted && !stands_still && !renderer->heat.document) {
        pt_paint_item(item, layer->colour);
    }
}

/* The items are in the order of fill_queue. */
static void adapt_items(const pt_renderer *renderer, const pt_render_layer *layer, pt_render_item *items)
{
    const pt_evaluation *posed = layer->posed;
    if (!renderer->tints && !layer->is_painted && renderer->style != PT_STYLE_SKELETON) {
        return;
    }
    for (int object = 0; object < pt_count(posed->document->objects); object++) {
        const int end = pt_first_surface_of(posed->document, object + 1);
        for (int i = pt_first_surface_of(posed->document, object); i < end; i++) {
            adapt_item(renderer, layer, object, posed->surfaces[i].backdrop, &items[i]);
        }
    }
    for (int i = 0; i < posed->meshless_count; i++) {
        adapt_item(renderer, layer, posed->meshless[i], false, &items[posed->surface_count + i]);
    }
}

static pt_side_colours stick_colours(const pt_renderer *renderer, const pt_render_layer *layer, int object)
{
    pt_side_colours colours = pt_default_side_colours;
    for (int side = 0; side <= PT_SIDES; side++) {
        const pt_vec3 own = renderer->tints ? pt_renderer_tint(renderer, object) : colours.of[side];
        colours.of[side] =
            layer->paints_sticks && !renderer->tints ? layer->colour : make_pale(own, layer->paleness);
    }
    return colours;
}

/* False if memory runs out. */
static bool add_stick_figures(pt_renderer *renderer, const pt_render_layer *layer, pt_render_queue *queue)
{
    const pt_document *document = layer->posed->document;
    bool good = true;
    for (int object = 0; good && object < pt_count(document->objects); object++) {
        if (draws_sticks(renderer, layer->posed, object) &&
            !(layer->omits_fixed_objects && is_fixed(document, object))) {
            const pt_shown_joints joints =
                pt_shown_joints_of(layer->posed, object, layer->time, layer->shows_raw);
            const pt_side_colours colours = stick_colours(renderer, layer, object);
            good = pt_stick_figure_build(&joints, &colours, &queue->items[queue->count++], &renderer->arena);
        }
    }
    return good;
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

/* Each item may get an outline and an opaque part, and each object a stick figure. */
static int most_items_of(const pt_evaluation *posed)
{
    return 3 * (posed->surface_count + posed->meshless_count) + pt_count(posed->document->objects);
}

/* False if memory runs out. */
static bool add_layer(pt_renderer *renderer, const pt_render_layer *layer, const pt_draw_list *studio,
                      int height, pt_render_queue *queue)
{
    pt_render_queue own = {.items = queue->items + queue->count};
    if (!fill_queue(renderer, layer, studio, &own) ||
        !choose_materials(renderer, layer->posed, &studio->camera, height, &own)) {
        return false;
    }
    adapt_items(renderer, layer, own.items);
    add_opaque_parts(&own, layer->posed->surface_count + layer->posed->meshless_count);
    const bool good = add_stick_figures(renderer, layer, &own);
    queue->count += own.count;
    return good;
}

pt_status pt_renderer_draw_scene(pt_renderer *renderer, const pt_render_scene *scene,
                                 const pt_draw_list *studio, pt_framebuffer_format format, pt_error *error)
{
    if (!renderer->rasterizer) {
        renderer->rasterizer = pt_rasterizer_create(renderer->pool, pt_isa_best());
    }
    pt_arena_reset(&renderer->arena);
    int capacity = 1;
    for (int i = 0; i < scene->layer_count; i++) {
        capacity += most_items_of(scene->layers[i].posed);
    }
    pt_render_queue queue = {.items = pt_arena_allocate(&renderer->arena, capacity, sizeof *queue.items)};
    bool good = queue.items && renderer->rasterizer;
    for (int i = 0; good && i < scene->layer_count; i++) {
        good = add_layer(renderer, &scene->layers[i], studio, format.height, &queue);
    }
    if (!good) {
        return pt_fail_memory(error);
    }
    if (scene->lines) {
        queue.items[queue.count++] = *scene->lines;
    }
    return rasterize(renderer, &queue, *studio, format, error);
}

pt_status pt_renderer_draw_posed(pt_renderer *renderer, const pt_evaluation *posed,
                                 const pt_draw_list *studio, pt_framebuffer_format format, pt_error *error)
{
    const pt_render_layer layer = {.posed = posed};
    return pt_renderer_draw_scene(renderer, &(pt_render_scene){&layer, 1, NULL}, studio, format, error);
}
