#include "render/overlay/ghosts_and_path.h"

#include "render/overlay/gizmos.h"
#include "render/overlay/wireframe.h"

enum { PATH_STEPS = 120, MAX_KEY_MARKS = 60 };

/* For times before the current time, and after. */
static const pt_rgba COLOURS[2] = {{90, 150, 255, 190}, {90, 220, 130, 190}};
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
            draw_ghost(view, &renderer->frame, COLOURS[after]);
        }
    }
    pt_block_release(unedited);
    return status;
}

typedef struct path_tracer {
    const pt_motion_view *view;
    const pt_document *document; /* without the unkeyed edits */
    int joint;
    pt_evaluation posed;
} path_tracer;

typedef struct path_point {
    pt_point pixel;
    bool is_visible;
} path_point;

static pt_status trace(path_tracer *tracer, float time, path_point *point, pt_error *error)
{
    const pt_motion_view *view = tracer->view;
    if (pt_evaluate_bones(&tracer->posed, tracer->document, time, error) != PT_OK) {
        return error->status;
    }
    const pt_gizmo_canvas canvas = pt_gizmo_canvas_make(&view->studio->camera, view->picture, view->dots);
    const pt_vec3 position = tracer->posed.skeletons[view->object].world[tracer->joint].origin;
    point->is_visible = pt_gizmo_project(&canvas, position, &point->pixel);
    return PT_OK;
}

static void draw_stroke(const pt_motion_view *view, float time, pt_point from, pt_point to, float width)
{
    pt_rgba colour = COLOURS[time > view->time];
    colour.a = view->dots ? 200 : 255;
    const float unit = pt_maxf((float)view->picture->height / 520, 0.8F);
    pt_pen_line(&(pt_pen){view->picture, colour, view->dots ? width * 0.6F : width * unit, view->dots}, from,
                to);
}

static pt_status draw_path_line(path_tracer *tracer, float end, pt_error *error)
{
    path_point previous = {0};
    for (int step = 0; end > 0 && step <= PATH_STEPS; step++) {
        const float time = end * (float)step / PATH_STEPS;
        path_point point = {0};
        if (trace(tracer, time, &point, error) != PT_OK) {
            return error->status;
        }
        if (point.is_visible && previous.is_visible) {
            draw_stroke(tracer->view, time, previous.pixel, point.pixel, 1.7F);
        }
        previous = point;
    }
    return PT_OK;
}

static pt_status draw_key_marks(path_tracer *tracer, const pt_action *action, pt_error *error)
{
    pt_arena scratch = {0};
    int count = 0;
    const float *times = pt_action_key_times(action, &scratch, &count);
    pt_status status = PT_OK;
    for (int key = 0; times && status == PT_OK && count <= MAX_KEY_MARKS && key < count; key++) {
        path_point point = {0};
        status = trace(tracer, times[key], &point, error);
        if (point.is_visible) {
            draw_stroke(tracer->view, times[key], point.pixel, point.pixel, 5);
        }
    }
    pt_arena_release(&scratch);
    return status;
}

pt_status pt_motion_draw_path(const pt_motion_view *view, int joint, pt_error *error)
{
    const pt_action *action = pt_document_action_of(view->document, view->object);
    if (!action) {
        return PT_OK;
    }
    path_tracer tracer = {
        .view = view, .document = pt_document_without_edits(view->document, view->object), .joint = joint};
    pt_status status = tracer.document
                           ? draw_path_line(&tracer, pt_action_end(view->document->actions, action), error)
                           : pt_fail_memory(error);
    if (status == PT_OK) {
        status = draw_key_marks(&tracer, action, error);
    }
    pt_evaluation_release(&tracer.posed);
    pt_block_release(tracer.document);
    return status;
}
