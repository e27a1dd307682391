#include "render/renderer.h"

#include "render/skeleton_mesh.h"
#include "render/styles.h"

void pt_renderer_release(pt_renderer *renderer)
{
    if (renderer->rasterizer) {
        pt_rasterizer_destroy(renderer->rasterizer);
    }
    pt_evaluation_release(&renderer->posed);
    pt_arena_release(&renderer->draws);
    pt_textures_release(&renderer->textures);
    pt_framebuffer_release(&renderer->frame);
    *renderer = (pt_renderer){0};
}

pt_draw pt_draw_from_surface(const pt_skinned_surface *skinned)
{
    const pt_packed_surface *packed = skinned->surface->packed;
    return (pt_draw){
        .vertex_count = packed->vertex_count,
        .positions = {skinned->positions[0], skinned->positions[1], skinned->positions[2]},
        .normals = {skinned->normals[0], skinned->normals[1], skinned->normals[2]},
        .uvs = {packed->uvs[0], packed->uvs[1]},
        .colours = packed->colours,
        .triangle_count = pt_surface_triangle_count(skinned->surface),
        .indices = packed->indices,
        .clockwise = skinned->mirrored,
        .casts_no_shadow = skinned->backdrop == PT_BACKDROP_GROUND,
        .material = skinned->surface->material,
    };
}

pt_status pt_renderer_draw(pt_renderer *renderer, const pt_document *document, float time,
                           const pt_draw_list *studio, pt_framebuffer_format format, pt_error *error)
{
    if (pt_evaluate(&renderer->posed, document, time, renderer->pool, pt_isa_best(), error) != PT_OK) {
        return error->status;
    }
    return pt_renderer_draw_posed(renderer, &renderer->posed, studio, format, error);
}

static bool is_hidden(pt_backdrop backdrop, const pt_draw_list *studio)
{
    return backdrop == PT_BACKDROP_SKY || (backdrop == PT_BACKDROP_GROUND && !studio->ground.visible);
}

/* A body is often blended only for the lashes or hair in its texture. Blended triangles are merely sorted, so
 * its layers would show through each other. Its opaque texels are therefore also drawn as a mask, which hides
 * what lies behind them exactly. */
static bool add_solid_parts(pt_draw_list *list, pt_draw *draws, int count, pt_arena *arena)
{
    for (int i = 0; i < count; i++) {
        const pt_material *blended = draws[i].material;
        if (blended->alpha_mode != PT_ALPHA_BLEND || blended->alpha < 1 || !blended->colour_map.image) {
            continue;
        }
        pt_material *masked = pt_arena_allocate(arena, 1, sizeof *masked);
        if (!masked) {
            return false;
        }
        *masked = *blended;
        masked->alpha_mode = PT_ALPHA_MASK;
        masked->alpha_cutoff = 0.99F;
        pt_draw *solid = &draws[list->draw_count++];
        *solid = draws[i];
        solid->material = masked;
        solid->casts_no_shadow = true;
    }
    return true;
}

static pt_status rasterize(pt_renderer *renderer, const pt_draw_list *list, pt_draw *draws,
                           pt_framebuffer_format format, pt_error *error)
{
    pt_status status =
        pt_textures_bind(&renderer->textures, list, draws, format, renderer->pool, &renderer->draws, error);
    if (status == PT_OK) {
        status = pt_rasterizer_draw(renderer->rasterizer, list, format, &renderer->frame, error);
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
    pt_arena_reset(&renderer->draws);
    const int count = posed->surface_count + posed->bare_count;
    pt_draw *draws =
        pt_arena_allocate(&renderer->draws, 3 * count, sizeof *draws); /* with outlines and solid parts */
    if (!draws || !renderer->rasterizer) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < count; i++) {
        if (i < posed->surface_count) {
            draws[i] = pt_draw_from_surface(&posed->surfaces[i]);
        } else if (!pt_skeleton_mesh_build(&posed->skeletons[posed->bare[i - posed->surface_count]],
                                           &draws[i], &renderer->draws)) {
            return pt_fail_memory(error);
        }
        if (i < posed->surface_count && is_hidden(posed->surfaces[i].backdrop, studio)) {
            draws[i].triangle_count = 0;
        }
        if (renderer->paint) {
            draws[i].material = renderer->paint;
            draws[i].colours = NULL;
        }
    }
    if (renderer->heat.document && !pt_heat_map_paint(&renderer->heat, posed, draws, &renderer->draws)) {
        return pt_fail_memory(error);
    }
    pt_draw_list list = *studio;
    list.draws = draws;
    list.draw_count = count;
    if (!renderer->paint && !renderer->heat.document &&
        !pt_restyle_draws(renderer->style, &list, draws, format.height, &renderer->draws)) {
        return pt_fail_memory(error);
    }
    if (!add_solid_parts(&list, draws, count, &renderer->draws)) {
        return pt_fail_memory(error);
    }
    return rasterize(renderer, &list, draws, format, error);
}
