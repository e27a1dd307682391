#include "render/overlay/motion.h"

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
    const bool edited = pt_pose_has_edits(view->document->objects[view->object].pose);
    const float now = action && !edited ? pt_minf(view->time, pt_action_end(action)) : view->time;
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

typedef struct tracer {
    const pt_motion_view *view;
    const pt_document *document;
    int joint;
    pt_evaluation posed;
    pt_status status;
} tracer;

static bool project_joint_at(tracer *job, float time, pt_point *pixel, pt_error *error)
{
    const pt_motion_view *view = job->view;
    if (job->status == PT_OK) {
        job->status = pt_evaluate_bones(&job->posed, job->document, time, error);
    }
    if (job->status != PT_OK) {
        return false;
    }
    const pt_gizmo_canvas canvas = pt_gizmo_canvas_make(&view->studio->camera, view->picture, view->dots);
    return pt_gizmo_project(&canvas, job->posed.skeletons[view->object].world[job->joint].origin, pixel);
}

static void draw_stroke(const pt_motion_view *view, float time, pt_point from, pt_point to, float width)
{
    pt_rgba colour = COLOURS[time > view->time];
    colour.a = view->dots ? 200 : 255;
    const float unit = pt_maxf((float)view->picture->height / 520, 0.8F);
    pt_pen_line(&(pt_pen){view->picture, colour, view->dots ? width * 0.6F : width * unit, view->dots}, from,
                to);
}

pt_status pt_motion_draw_path(const pt_motion_view *view, int joint, pt_error *error)
{
    const pt_action *action = pt_document_action_of(view->document, view->object);
    tracer job = {view, pt_document_without_edits(view->document, view->object), joint, .status = PT_OK};
    if (!job.document) {
        return pt_fail_memory(error);
    }
    const float end = action ? pt_action_end(action) : 0;
    pt_point last = {0, 0};
    bool has_last = false;
    for (int step = 0; end > 0 && step <= PATH_STEPS; step++) {
        const float time = end * (float)step / PATH_STEPS;
        pt_point pixel = {0, 0};
        const bool seen = project_joint_at(&job, time, &pixel, error);
        if (seen && has_last) {
            draw_stroke(view, time, last, pixel, 1.7F);
        }
        last = pixel;
        has_last = seen;
    }
    pt_arena scratch = {0};
    int count = 0;
    const float *keys = action ? pt_action_key_times(action, &scratch, &count) : NULL;
    for (int key = 0; keys && count <= MAX_KEY_MARKS && key < count; key++) {
        if (project_joint_at(&job, keys[key], &last, error)) {
            draw_stroke(view, keys[key], last, last, 5);
        }
    }
    pt_arena_release(&scratch);
    pt_evaluation_release(&job.posed);
    pt_block_release(job.document);
    return job.status;
}
