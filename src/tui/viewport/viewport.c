#include "tui/viewport/viewport.h"

#include <string.h>

#include "editor/handles/middle_joint.h"
#include "editor/mode.h"
#include "editor/properties.h"
#include "editor/view/free_view.h"
#include "render/camera.h"
#include "render/overlay/balance.h"
#include "render/overlay/camera_frame.h"
#include "render/overlay/floor_grid.h"
#include "render/overlay/ghosts.h"
#include "render/overlay/handle.h"
#include "render/overlay/overlay.h"
#include "render/overlay/wireframe.h"
#include "render/studio_lighting.h"
#include "term/braille.h"
#include "term/probe.h"

/* Braille has few dots, so the character gets a smaller margin. */
static const float FILL_OF_DOTS = 0.92F;

enum { MIN_HEIGHT_FOR_RINGS = 200 }; /* pixels */

/* The mesh's materials in wireframe and X-ray shading. */
static const pt_material UNDER_WIRE = {
    .colour = {0.012F, 0.014F, 0.018F}, .alpha = 1, .double_sided = true, .unlit = true};
static const pt_material GLASS = {.colour = {0.5F, 0.6F, 0.75F},
                                  .alpha = 0.16F,
                                  .roughness = 1,
                                  .alpha_mode = PT_ALPHA_BLEND,
                                  .double_sided = true};

static const pt_rgba WIRE = {170, 190, 215, 70};
static const pt_rgba OUTLINE = {150, 150, 150, 100};

/* The state of drawing one picture. */
typedef struct drawing {
    pt_viewport *viewport;
    const pt_editor *editor;
    const pt_document *document;
    pt_render_settings settings;
    const pt_framing *framing;
    bool dots;
    pt_view_offset offset;
    pt_overlay overlay;
    pt_body_marks body_marks;
} drawing;

void pt_viewport_release(pt_viewport *viewport)
{
    pt_renderer_release(&viewport->renderer);
    pt_renderer_release(&viewport->side_renderer);
    pt_renderer_release(&viewport->ghost_renderer);
    pt_picture_release(&viewport->main.overlay_dots);
    pt_picture_release(&viewport->side.overlay_dots);
    pt_viewport_camera_release(&viewport->camera);
    pt_motion_path_release(&viewport->path);
}

static void describe_swivel(const pt_editor *editor, pt_overlay *overlay)
{
    const pt_skeleton *skeleton = pt_overlay_skeleton(overlay);
    pt_limb_handle limb;
    overlay->swivels = overlay->uses_ik && pt_editor_is_middle_handle(editor, overlay->goal.joint) &&
                       pt_limb_handle_find(skeleton->armature, overlay->goal.joint, &limb);
    if (overlay->swivels) {
        overlay->swivel_ends[0] = skeleton->world[limb.top].origin;
        overlay->swivel_ends[1] = skeleton->world[limb.end].origin;
    }
}

static pt_overlay describe_overlay(const pt_viewport *viewport, const pt_editor *editor)
{
    const pt_skeleton *skeletons = viewport->renderer.posed.skeletons;
    pt_overlay overlay = {
        .document = editor->document,
        .skeletons = skeletons,
        .object = editor->selection.object,
        .marked_joints = editor->selection.marks,
        .at_rest = editor->tools.mode == PT_MODE_EDIT,
        .all_bones = !viewport->hides_bones && editor->tools.mode != PT_MODE_WEIGHTS,
        .goal.joint = PT_NO_BONE,
        .has_handle = pt_editor_has_handle(editor),
        .uses_ik = editor->tools.mode == PT_MODE_POSE,
        .brush_radius = editor->tools.mode == PT_MODE_WEIGHTS ? editor->tools.brush.radius : 0,
        .latched_axis = pt_selection_latched_axis(&editor->selection),
        .grabbed = viewport->grabbed,
        .floor = viewport->camera.framing.ground_centre.y,
    };
    if (overlay.has_handle) {
        overlay.goal = pt_editor_handle(editor, &skeletons[editor->selection.object]);
        overlay.axes = pt_editor_axes_rotation(editor, &skeletons[editor->selection.object],
                                               editor->selection.joint, editor->tools.axes);
        describe_swivel(editor, &overlay);
    }
    return overlay;
}

/* In braille, the lines replace the mesh. */
static void draw_lines(const drawing *job, pt_framebuffer *frame, pt_pane *pane, pt_viewport_shading shading)
{
    const pt_pen pen = {job->dots ? &pane->overlay_dots : &frame->picture, job->dots ? OUTLINE : WIRE, 1,
                        job->dots};
    if (shading == PT_SHADING_WIREFRAME) {
        pt_wireframe_draw(&job->viewport->renderer.posed, &pane->camera, frame, &pen);
    } else if (job->dots) {
        pt_silhouette_draw(frame, &pen);
    }
    if (job->dots) {
        pt_picture_clear(&frame->picture, (pt_rgba){0});
        for (int i = 0; i < frame->picture.width * frame->picture.height; i++) {
            frame->depths[i] = INFINITY;
        }
    }
}

static pt_status draw_motion(const drawing *job, const pt_motion_view *view, pt_error *error)
{
    pt_viewport *viewport = job->viewport;
    const pt_editor *editor = job->editor;
    viewport->ghost_renderer.pool = viewport->renderer.pool;
    if (viewport->shows_ghosts && !job->overlay.is_inset &&
        pt_motion_draw_ghosts(view, &viewport->ghost_renderer, error) != PT_OK) {
        return error->status;
    }
    const pt_motion_path *path = &viewport->path;
    const pt_gizmo_canvas canvas = pt_gizmo_canvas_make(&view->studio->camera, view->picture, job->dots);
    pt_path_line_draw(
        &canvas, path->points, path->count, editor->time,
        viewport->has_selected_key ? pt_motion_path_nearest_key(path, viewport->selected_key_time) : -1);
    return PT_OK;
}

/* A walk that is being steered always has a grid, since nothing else shows its speed. */
static bool has_grid(const drawing *job)
{
    return !job->overlay.is_inset && (!job->viewport->hides_grid || job->editor->preview);
}

/* The spacing goes by the framing and not by the zoom, so that a square keeps its size while the user works.
 */
static void draw_grid(const drawing *job, const pt_framing *framing, const pt_gizmo_canvas *canvas)
{
    pt_viewport *viewport = job->viewport;
    const float seen = 2 * framing->half_height * viewport->camera.base_distance;
    const float squares = pt_clampf((float)canvas->picture->height / 24, 3, 5); /* in the picture's height */
    viewport->grid_spacing = pt_round_length(pt_minf(seen, 1.5F * framing->size) / squares);
    const pt_floor_grid grid = {framing->ground_centre, 0.95F * framing->ground_radius,
                                viewport->grid_spacing};
    pt_floor_grid_draw(&grid, canvas, viewport->renderer.frame.covered);
}

static pt_draw_list studio_of(const drawing *job, const pt_render_settings *settings,
                              const pt_framing *framing)
{
    pt_draw_list studio = pt_studio_draw_list(settings, framing, 0);
    pt_camera *camera = &studio.camera;
    const float depth = camera->orthographic ? 1 : framing->distance;
    camera->half_height *= job->offset.scale;
    camera->eye =
        pt_vec3_mul_add(camera->eye, camera->right, 2 * job->offset.shift * camera->half_height * depth);
    studio.ground.checker_contrast = has_grid(job) ? 0 : studio.ground.checker_contrast;
    return studio;
}

static pt_status draw_overlays(const drawing *job, const pt_draw_list *studio, pt_framebuffer *frame,
                               pt_picture *top, pt_error *error)
{
    const pt_editor *editor = job->editor;
    const pt_gizmo_canvas canvas = pt_gizmo_canvas_make(&studio->camera, top, job->dots);
    if (has_grid(job)) {
        const pt_framing framing = pt_framing_at(job->framing, editor->time);
        draw_grid(job, &framing, &canvas);
    }
    const pt_framed_scene *scene = &job->viewport->camera.scene;
    if (scene->is_render && !job->overlay.is_inset) {
        (scene->is_free ? pt_camera_frame_draw_corners
                        : pt_camera_frame_draw)(&canvas, pt_render_aspect(&job->settings));
    }
    if (editor->preview) {
        return PT_OK;
    }
    const pt_motion_view motion = {job->document, editor->selection.object,
                                   editor->time,  studio,
                                   job->dots,     top,
                                   frame->depths, job->dots ? 4 : job->settings.samples};
    const pt_status status = draw_motion(job, &motion, error);
    pt_overlay_draw(&job->overlay, &studio->camera, job->dots, top);
    if (job->body_marks.is_checked && job->viewport->body_marks.shows_balance) {
        pt_overlay_draw_balance(&canvas, &job->body_marks.balance, job->overlay.floor);
    }
    if (!job->overlay.is_inset) {
        pt_overlay_draw_overlaps(&canvas, &job->body_marks.overlaps);
    }
    return status;
}

static pt_status draw_pane(const drawing *job, pt_renderer *renderer, pt_pane *pane, pt_extent size,
                           pt_viewport_shading shading, pt_error *error)
{
    const pt_material *const materials[PT_SHADING_COUNT] = {NULL, &UNDER_WIRE, job->dots ? NULL : &GLASS};
    const pt_framing framing = pt_framing_at(job->framing, job->editor->time);
    pt_render_settings settings = job->settings;
    settings.look.shadows &=
        shading == PT_SHADING_SOLID && !job->dots && !job->overlay.is_inset && job->overlay.brush_radius == 0;
    renderer->style =
        job->dots && settings.look.style != PT_STYLE_SKELETON ? PT_STYLE_STUDIO : settings.look.style;
    settings.look.style = shading == PT_SHADING_SOLID ? renderer->style : PT_STYLE_STUDIO;
    const pt_draw_list studio = studio_of(job, &settings, &framing);
    const bool needs_depths = job->dots || shading == PT_SHADING_WIREFRAME || job->viewport->shows_ghosts;
    const pt_framebuffer_format format = {size.width, size.height, job->dots ? 4 : job->settings.samples,
                                          needs_depths};
    pane->camera = studio.camera;
    pane->size = size;
    pane->is_dotted = job->dots;
    pane->has_gizmo = job->overlay.has_handle && job->overlay.brush_radius == 0 && !job->overlay.is_inset &&
                      !job->editor->preview;
    pane->has_rings = pane->has_gizmo && job->overlay.has_rings;
    renderer->frame.keeps_coverage = !job->overlay.is_inset;
    renderer->override_material = materials[shading];
    renderer->heat =
        (pt_heat_map){job->overlay.brush_radius > 0 && job->overlay.has_handle ? job->document : NULL,
                      job->editor->selection.object, job->editor->selection.joint};
    if (pt_renderer_draw_posed(renderer, &job->viewport->renderer.posed, &studio, format, error) != PT_OK ||
        (job->dots && pt_picture_resize(&pane->overlay_dots, size.width, size.height, error) != PT_OK)) {
        return error->status;
    }
    if (job->dots) {
        pt_picture_clear(&pane->overlay_dots, (pt_rgba){0});
    }
    if (shading != PT_SHADING_SOLID) {
        draw_lines(job, &renderer->frame, pane, shading);
    }
    pt_picture *top = job->dots ? &pane->overlay_dots : &renderer->frame.picture;
    return job->viewport->close_up.is_on ? PT_OK : draw_overlays(job, &studio, &renderer->frame, top, error);
}

/* Copies a part into the top of an array that has one element per pixel, from a column on. */
static void paste(void *whole, int whole_width, int left, const void *part, pt_extent size,
                  size_t element_size)
{
    for (int row = 0; row < size.height; row++) {
        memcpy((char *)whole + (size_t)(row * whole_width + left) * element_size,
               (const char *)part + (size_t)(row * size.width) * element_size,
               (size_t)size.width * element_size);
    }
}

static void paste_side_view(const drawing *job, pt_extent size)
{
    pt_viewport *viewport = job->viewport;
    pt_framebuffer *frame = &viewport->renderer.frame;
    const pt_framebuffer *side = &viewport->side_renderer.frame;
    const int width = frame->picture.width;
    const int left = viewport->side_place == PT_INSET_LEFT ? 0 : width - size.width;
    viewport->side.left = left;
    paste(frame->picture.pixels, width, left, side->picture.pixels, size, sizeof(pt_rgba));
    pt_picture_mark_used(&frame->picture, left, 0, left + size.width - 1, size.height - 1);
    if (job->dots) {
        paste(frame->depths, width, left, side->depths, size, sizeof(float));
        paste(frame->normals, width, left, side->normals, size, sizeof(pt_vec3));
        paste(viewport->main.overlay_dots.pixels, width, left, viewport->side.overlay_dots.pixels, size,
              sizeof(pt_rgba));
        pt_picture_mark_used(&viewport->main.overlay_dots, left, 0, left + size.width - 1, size.height - 1);
    }
    const pt_pen pen = {job->dots ? &viewport->main.overlay_dots : &frame->picture, OUTLINE, 1, job->dots};
    const pt_point corner = {left == 0 ? (float)size.width - 0.5F : (float)left + 0.5F,
                             (float)size.height - 0.5F};
    pt_pen_line(&pen, (pt_point){corner.x, 0}, corner);
    pt_pen_line(&pen, corner, (pt_point){left == 0 ? 0 : (float)width, corner.y});
}

/* The camera's picture has no side view. */
static pt_extent side_view_size(const drawing *job, pt_extent whole)
{
    const bool is_wanted =
        !job->viewport->hides_side && !job->editor->preview && !job->viewport->camera.scene.is_render;
    return is_wanted ? pt_side_view_size(whole, job->dots) : (pt_extent){0, 0};
}

static bool find_place_for_side_view(const drawing *job, pt_extent size)
{
    pt_viewport *viewport = job->viewport;
    const pt_framebuffer *frame = &viewport->renderer.frame;
    if (viewport->holds_side_view && size.width > 0 && viewport->side_place != PT_INSET_NOWHERE) {
        return true;
    }
    pt_vec3 handle;
    if (!job->overlay.has_handle ||
        !pt_camera_project(&viewport->main.camera, frame->picture.width, frame->picture.height,
                           job->overlay.goal.target.position, &handle)) {
        handle = (pt_vec3){-1, -1, 0};
    }
    viewport->side_place =
        size.width > 0 ? pt_side_view_place(frame, handle, size, viewport->side_place) : PT_INSET_NOWHERE;
    return viewport->side_place != PT_INSET_NOWHERE;
}

/* The side view looks along the horizontal axis that is nearest to the main view's right, so what is nearer
 * to the viewer is further right. */
static pt_status draw_side_view(drawing *job, pt_extent size, pt_error *error)
{
    pt_viewport *viewport = job->viewport;
    job->settings.ground = false;
    job->settings.orbit = (pt_orbit){
        .azimuth = 90 * (roundf(job->settings.orbit.azimuth / 90) - 1), .zoom = 1, .orthographic = true};
    const pt_framing_request request = {job->settings.orbit, (float)size.width / (float)size.height, 0.8F,
                                        .whole_action = true,
                                        .follows = viewport->camera.framing.dolly.steps > 0};
    if (viewport->camera.side_azimuth != request.orbit.azimuth &&
        pt_framing_fit(job->document, &request, job->editor->pool, &viewport->camera.side_framing, error) !=
            PT_OK) {
        return error->status;
    }
    viewport->camera.side_azimuth = request.orbit.azimuth;
    job->framing = &viewport->camera.side_framing;
    job->offset = (pt_view_offset){0, 1};
    job->overlay.all_bones = false;
    job->overlay.is_inset = true;
    viewport->side_renderer.pool = viewport->renderer.pool;
    if (draw_pane(job, &viewport->side_renderer, &viewport->side, size, PT_SHADING_SOLID, error) != PT_OK) {
        return error->status;
    }
    paste_side_view(job, size);
    return PT_OK;
}

/* Fits the render's frame into the picture, or else the scene beside the side view. */
static pt_view_offset fit_view(const drawing *job, pt_extent size, pt_extent side, float fill)
{
    pt_viewport *viewport = job->viewport;
    const float aspect = (float)size.width / (float)size.height;
    if (viewport->camera.scene.is_render) {
        return (pt_view_offset){0, pt_maxf(pt_render_aspect(&job->settings) / aspect, 1)};
    }
    const pt_scene_reach reach =
        pt_viewport_camera_reach(&viewport->camera, job->editor, &viewport->renderer.posed, fill);
    const pt_view_offset offset = pt_side_view_offset(reach, size, side);
    pt_viewport_camera_fit_angles(&viewport->camera, job->editor, &viewport->renderer.posed,
                                  (aspect - 2 * offset.shift) * offset.scale);
    return offset;
}

static pt_status update_path(pt_viewport *viewport, const pt_editor *editor, pt_error *error)
{
    if ((viewport->shows_path || viewport->has_selected_key) && !editor->preview) {
        return pt_motion_path_update(&viewport->path, editor, error);
    }
    pt_motion_path_release(&viewport->path);
    return PT_OK;
}

/* The face alone, with no overlays. */
static pt_status draw_close_up(drawing job, pt_extent size, pt_error *error)
{
    pt_viewport *viewport = job.viewport;
    job.settings.orbit = pt_close_up_orbit(&viewport->close_up, job.editor, &viewport->renderer.posed,
                                           (float)size.width / (float)size.height);
    job.framing = &viewport->camera.framing;
    job.offset = (pt_view_offset){0, 1};
    viewport->side_place = PT_INSET_NOWHERE;
    return draw_pane(&job, &viewport->renderer, &viewport->main, size, viewport->shading, error);
}

static pt_status evaluate_and_draw(drawing job, pt_extent size, pt_error *error)
{
    pt_viewport *viewport = job.viewport;
    const pt_editor *editor = job.editor;
    const float fill = job.dots ? FILL_OF_DOTS : PT_DEFAULT_FILL;
    const pt_picture *last = &viewport->renderer.frame.picture;
    if (pt_viewport_camera_update(&viewport->camera, editor, size, fill, &viewport->renderer.posed, error) !=
            PT_OK ||
        pt_editor_evaluate_shown(editor, job.document, &viewport->renderer.posed, error) != PT_OK ||
        update_path(viewport, editor, error) != PT_OK) {
        return error->status;
    }
    if (viewport->close_up.is_on) {
        return draw_close_up(job, size, error);
    }
    viewport->side_place =
        last->width == size.width && last->height == size.height ? viewport->side_place : PT_INSET_RIGHT;
    const pt_extent side = side_view_size(&job, size);
    job.settings.orbit = pt_editor_view(editor);
    job.framing = &viewport->camera.framing;
    job.offset = fit_view(&job, size, side, fill);
    viewport->camera.scale = job.offset.scale;
    job.overlay = describe_overlay(viewport, editor);
    job.overlay.has_rings = viewport->rings == PT_RINGS_AUTO
                                ? !job.dots && size.height >= MIN_HEIGHT_FOR_RINGS
                                : viewport->rings == PT_RINGS_ON;
    job.overlay.targets = pt_evaluation_ik_rig(&viewport->renderer.posed, editor->selection.object).targets;
    if (pt_body_marks_find(&job.body_marks, viewport->body_marks, editor, &viewport->renderer.posed,
                           &viewport->renderer.posed.arena, error) != PT_OK ||
        draw_pane(&job, &viewport->renderer, &viewport->main, size, viewport->shading, error) != PT_OK) {
        return error->status;
    }
    return find_place_for_side_view(&job, side) ? draw_side_view(&job, side, error) : PT_OK;
}

static pt_status draw_displayed_document(drawing job, pt_extent size, pt_error *error)
{
    job.document = pt_editor_displayed_document(job.editor);
    const pt_status status = job.document ? evaluate_and_draw(job, size, error) : pt_fail_memory(error);
    pt_block_release(job.document);
    return status;
}

pt_status pt_viewport_draw_pixels(pt_viewport *viewport, const pt_editor *editor, int width, int height,
                                  pt_error *error)
{
    drawing job = {.viewport = viewport, .editor = editor, .settings = pt_editor_settings(editor)};
    job.settings.background = pt_render_settings_opaque_background(&job.settings);
    job.settings.samples = viewport->skips_antialiasing ? 1 : job.settings.samples;
    return draw_displayed_document(job, (pt_extent){width, height}, error);
}

static bool cell_is_covered(const pt_framebuffer *frame, int column, int row)
{
    bool is_covered = false;
    for (int dot = 0; dot < PT_BRAILLE_WIDTH * PT_BRAILLE_HEIGHT; dot++) {
        const int y = row * PT_BRAILLE_HEIGHT + dot / PT_BRAILLE_WIDTH;
        is_covered |=
            frame->covered[y * frame->picture.width + column * PT_BRAILLE_WIDTH + dot % PT_BRAILLE_WIDTH];
    }
    return is_covered;
}

/* A letter takes a whole cell, so it is left out where it would hide a part of the character. */
static void label_axes(pt_viewport *viewport, const pt_editor *editor, bool light_background, pt_cells *cells)
{
    const pt_overlay overlay = describe_overlay(viewport, editor);
    if (!overlay.has_handle || viewport->close_up.is_on || editor->preview || overlay.brush_radius != 0) {
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        pt_point pixel;
        pt_rgba colour = pt_axis_colours[axis];
        colour.g = (uint8_t)(colour.g * (light_background ? 2 : 3) / 3);
        if (pt_overlay_label_position(&overlay, &viewport->main.camera, &viewport->main.overlay_dots, axis,
                                      &pixel)) {
            const int row = (int)pixel.y / PT_BRAILLE_HEIGHT;
            const int column = (int)pixel.x / PT_BRAILLE_WIDTH;
            if (!cell_is_covered(&viewport->renderer.frame, column, row)) {
                cells->cells[row * cells->columns + column] =
                    (pt_cell){.character = (uint32_t) "xyz"[axis], .colour = colour, .bold = true};
            }
        }
    }
}

pt_status pt_viewport_draw_dots(pt_viewport *viewport, const pt_editor *editor, bool ascii,
                                bool light_background, pt_cells *cells, pt_error *error)
{
    drawing job = {
        .viewport = viewport, .editor = editor, .settings = pt_editor_settings(editor), .dots = true};
    job.settings.background = (pt_rgba){0};
    job.settings.ground = false;
    if (draw_displayed_document(
            job, (pt_extent){cells->columns * PT_BRAILLE_WIDTH, cells->rows * PT_BRAILLE_HEIGHT}, error) !=
        PT_OK) {
        return error->status;
    }
    const pt_framebuffer *frame = &viewport->renderer.frame;
    const pt_braille_source source = {&frame->picture,  frame->depths,
                                      frame->normals,   &viewport->main.overlay_dots,
                                      light_background, ascii};
    if (pt_braille_draw(&source, cells, error) != PT_OK) {
        return error->status;
    }
    label_axes(viewport, editor, light_background, cells);
    return PT_OK;
}

bool pt_viewport_project(const pt_viewport *viewport, pt_vec3 point, pt_vec3 *projected)
{
    return pt_viewport_project_in(viewport, &viewport->main, point, projected);
}

bool pt_viewport_project_in(const pt_viewport *viewport, const pt_pane *pane, pt_vec3 point,
                            pt_vec3 *projected)
{
    if (pane->size.height == 0 ||
        !pt_camera_project(&pane->camera, pane->size.width, pane->size.height, point, projected)) {
        return false;
    }
    projected->x = (projected->x + (float)pane->left) / (float)viewport->main.size.height;
    projected->y /= (float)viewport->main.size.height;
    return true;
}
