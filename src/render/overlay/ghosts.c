#include "render/overlay/ghosts.h"

#include "render/overlay/gizmos.h"
#include "render/overlay/wireframe.h"

const pt_rgba pt_past_and_future_colours[2] = {{90, 150, 255, 190}, {90, 220, 130, 190}};
static const uint8_t TINT = 46;

/* A ghost shows only where it is clearly in front, so that parts which do not move keep their colour. */
static void draw_ghost(const pt_motion_view *view, const pt_framebuffer *ghost, pt_rgba colour)
{
    const pt_pen tint = {view->picture, {colour.r, colour.g, colour.b, TINT}, 1, false};
    const pt_pen outline = {
        view->picture, {colour.r, colour.g, colour.b, view->dots ? 120 : colour.a}, 1, view->dots};
    const int width = ghost->picture.width;
    for (int i = 0; i < width * ghost->picture.height; i++) {
        if (ghost->depths[i] >= 0.985F * view->depths[i]) {
            continue;
        }
        const bool is_outline = pt_silhouette_contains(ghost, i % width, i / width);
        if (is_outline || !view->dots) {
            pt_pen_pixel(is_outline ? &outline : &tint, i % width, i / width);
        }
    }
}

pt_status pt_motion_draw_ghosts(const pt_motion_view *view, pt_renderer *renderer, pt_error *error)
{
    const pt_action *action = pt_document_action_of(view->document, view->object);
    const pt_document *unedited = pt_document_without_edits(view->document, view->object);

    /* Past the end, and unedited, the character is the last key's own ghost. */
    const bool edited = pt_object_has_edits(&view->document->objects[view->object]);
    const float now =
        action && !edited ? pt_minf(view->time, pt_action_end(view->document->actions, action)) : view->time;
    pt_draw_list studio = *view->studio;
    studio.ground.visible = false;
    const pt_framebuffer_format format = {view->picture->width, view->picture->height, view->samples, true};
    pt_status status = unedited ? PT_OK : pt_fail_memory(error);
    for (int after = 0; action && status == PT_OK && after < 2; after++) {
        float time = 0;
        if (!(after ? pt_action_key_after : pt_action_key_before)(action, now, &time)) {
            continue;
        }
        status = pt_renderer_draw(renderer, unedited, time, &studio, format, error);
        if (status == PT_OK) {
            draw_ghost(view, &renderer->frame, pt_past_and_future_colours[after]);
        }
    }
    pt_block_release(unedited);
    return status;
}
