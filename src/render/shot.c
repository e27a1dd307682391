#include "render/shot.h"

#include "anim/curve_edit.h"
#include "base/limits.h"
#include "eval/action_scope.h"
#include "eval/animate.h"
#include "model/shot_parts.h"
#include "render/overlay/overlay.h"
#include "render/sequence/draw_sequence.h"
#include "render/studio_lighting.h"
#include "render/text/counter_rate.h"

static const double TURNTABLE_SECONDS = 3;
static const float SHEET_FILL = 0.94F;

void pt_shot_release(pt_shot *shot)
{
    pt_block_release(shot->document);
    pt_block_release(shot->tints);
    pt_sequence_release(&shot->sequence);
    *shot = (pt_shot){0};
}

void pt_shots_warn_of_sequences(const pt_shot *shots, int count, const pt_reporter *warnings)
{
    bool lacks_motion = false;
    bool lacks_group = false;
    bool is_spread = false;
    for (int i = 0; i < count; i++) {
        const pt_sequence *sequence = &shots[i].sequence;
        lacks_motion |= sequence->lacks_motion;
        lacks_group |= sequence->trails.lacks_group;
        is_spread |= sequence->strobe.is_spread && sequence->settings.spread == PT_SWITCH_AUTO;
    }
    if (lacks_motion) {
        pt_report(warnings, "a scene has no motion, so it gets no sequence of poses, path or trail");
    }
    if (lacks_group) {
        pt_report(warnings, "a scene lacks some of the joints of \"%s\", which get no trail",
                  shots[0].settings.sequence.trails);
    }
    if (is_spread) {
        pt_report(warnings, "the poses of a motion that hardly travels stand in a row; --strobe-spread off "
                            "leaves them where they happen");
    }
}

/* The rows below the caption. */
static int scene_height(const pt_shot *shot)
{
    return shot->settings.height - pt_labels_band_height(&shot->labels, shot->settings.height);
}

static float scene_aspect(const pt_shot *shot)
{
    return (float)shot->settings.width / (float)scene_height(shot);
}

static pt_status fit(pt_shot *shot, pt_thread_pool *pool, pt_error *error)
{
    const pt_framing_request request = {
        .orbit = shot->settings.orbit,
        .aspect = scene_aspect(shot),
        .fill = PT_DEFAULT_FILL,
        .turntable = shot->settings.turntable,
        .whole_action = shot->animated,
        .time = shot->time,
        .follows = shot->settings.follows && !shot->settings.orbit.has_aim,
    };
    return pt_sequence_fit(&shot->sequence, shot->document, request, pool, &shot->framing, error);
}

static pt_status choose_first_action(pt_shot *shot, pt_error *error)
{
    if (pt_document_action_of(shot->document, 0) || pt_document_end(shot->document) > 0 ||
        pt_count(shot->document->actions) == 0) {
        return PT_OK;
    }
    if (pt_document_switch_action(&shot->document, 0, pt_actions_first_moving(shot->document->actions),
                                  error) != PT_OK) {
        return error->status;
    }
    return pt_document_adopt_unassigned(&shot->document, 0) ? PT_OK : pt_fail_memory(error);
}

static pt_status remove_camera_keys(pt_shot *shot, pt_error *error)
{
    for (int index = 0; index < pt_count(shot->document->actions); index++) {
        for (pt_property property = PT_CAMERA_AZIMUTH; property <= PT_CAMERA_AIM; property++) {
            const pt_property_path path = {.property = property};
            if (!pt_curves_find(shot->document->actions[index].curves, path)) {
                continue;
            }
            pt_action *action = pt_document_edit_action(&shot->document, index);
            if (!action || !pt_curves_remove(&action->curves, path)) {
                return pt_fail_memory(error);
            }
        }
    }
    return PT_OK;
}

/* A sequence figure has a camera that stands still. The aim, distance and lens that go with camera keys suit
 * one moment, so they give way to the automatic framing. */
static pt_status hold_camera(pt_shot *shot, pt_error *error)
{
    const pt_document *keyed = pt_block_retain(shot->document);
    const pt_status status = remove_camera_keys(shot, error);
    bool had_keys = false;
    for (int object = 0; object < pt_count(keyed->objects); object++) {
        const pt_action *action = pt_document_action_of(keyed, object);
        had_keys |= action && action->curves != pt_document_action_of(shot->document, object)->curves;
    }
    pt_orbit *orbit = &shot->settings.orbit;
    if (had_keys) {
        orbit->has_aim = false;
        orbit->distance = orbit->lens = 0;
    }
    pt_block_release(keyed);
    return status;
}

/* What lies on the scene and beside it, which the framing must leave room for. */
static pt_status plan_additions(pt_shot *shot, pt_error *error)
{
    if ((shot->settings.sequence.poses > 0 && hold_camera(shot, error) != PT_OK) ||
        pt_labels_plan(&shot->labels, shot->document, &shot->settings, error) != PT_OK) {
        return error->status;
    }
    return pt_sequence_plan(&shot->sequence, shot->document, &shot->settings, shot->animated, error);
}

pt_status pt_shot_plan_still(pt_shot *shot, const pt_document *document, const pt_render_settings *settings,
                             float time, pt_thread_pool *pool, pt_error *error)
{
    *shot =
        (pt_shot){.document = pt_block_retain(document), .settings = *settings, .time = time, .length = 1};
    shot->settings.turntable = false;
    if ((pt_sequence_is_wanted(&settings->sequence) && choose_first_action(shot, error) != PT_OK) ||
        plan_additions(shot, error) != PT_OK) {
        return error->status;
    }
    return fit(shot, pool, error);
}

static pt_status count_frames(pt_shot *shot, pt_thread_pool *pool, pt_error *error)
{
    const pt_dolly *dolly = &shot->framing.dolly;
    if (pt_cycle_find(shot->document, dolly->points[dolly->steps], pool, &shot->cycle, error) != PT_OK) {
        return error->status;
    }
    if (shot->sequence.strobe.count > 0) {
        /* The last frame has all the poses, so it never repeats the first. */
        shot->cycle = (pt_cycle){.period = pt_document_end(shot->document)};
    }
    /* Key times are floats, so an end that is meant to be on a frame may lie slightly past that frame. */
    const double period = (double)shot->cycle.period;
    const double seconds =
        period <= (double)PT_INSTANT && shot->settings.turntable ? TURNTABLE_SECONDS : period;
    const double last = ceil(seconds * shot->settings.fps - 0.01);
    shot->length = (int)fmin(fmax(last + !shot->cycle.loops, 1), PT_MAX_FRAMES + 1.0);
    return PT_OK;
}

pt_status pt_shot_plan_animation(pt_shot *shot, const pt_document *document,
                                 const pt_render_settings *settings, pt_thread_pool *pool, pt_error *error)
{
    *shot = (pt_shot){.document = pt_block_retain(document), .settings = *settings, .animated = true};
    if (choose_first_action(shot, error) != PT_OK || plan_additions(shot, error) != PT_OK) {
        return error->status;
    }
    /* An action that nobody chose may be a download's T-pose, a frame or two long. */
    shot->settings.turntable |=
        pt_document_end(shot->document) <= (pt_document_end(document) > 0 ? 0 : PT_INSTANT);
    return fit(shot, pool, error) == PT_OK ? count_frames(shot, pool, error) : error->status;
}

pt_status pt_shot_frame_animation(const pt_document *document, pt_thread_pool *pool, pt_framing *framing,
                                  pt_error *error)
{
    pt_shot shot = {.document = document, .settings = document->settings, .animated = true};
    shot.settings.turntable = false;
    const pt_status status = fit(&shot, pool, error);
    *framing = shot.framing;
    return status;
}

pt_status pt_shot_track_camera(const pt_document *document, const float *times, pt_camera *cameras,
                               pt_error *error)
{
    pt_framing framing;
    if (pt_shot_frame_animation(document, NULL, &framing, error) != PT_OK) {
        return error->status;
    }
    for (int i = 0; i < pt_count(times); i++) {
        const pt_document *animated = pt_document_at_time(document, times[i]);
        if (!animated) {
            return pt_fail_memory(error);
        }
        const pt_framing moved = pt_framing_at(&framing, times[i]);
        cameras[i] = pt_framing_camera(&moved, &animated->settings.orbit, 0);
        pt_block_release(animated);
    }
    return PT_OK;
}

pt_status pt_shot_frame_all_actions(const pt_document *document, const pt_render_settings *settings,
                                    pt_framing *framing, pt_error *error)
{
    const pt_framing_request request = {settings->orbit, (float)settings->width / (float)settings->height,
                                        SHEET_FILL, .whole_action = true};
    return pt_framing_fit_all_actions(document, &request, framing, error);
}

pt_status pt_shot_plan_in_place(pt_shot *shot, const pt_document *document,
                                const pt_render_settings *settings, const pt_framing *framing,
                                pt_error *error)
{
    *shot = (pt_shot){
        .document = pt_block_retain(document), .settings = *settings, .framing = *framing, .animated = true};
    shot->settings.turntable = false;

    /* Every cell of a sheet has the same scale and pivot, so camera keys do not play. */
    if (remove_camera_keys(shot, error) != PT_OK || choose_first_action(shot, error) != PT_OK ||
        pt_framing_in_place_dolly(shot->document, &shot->framing.dolly, error) != PT_OK) {
        return error->status;
    }
    return count_frames(shot, NULL, error);
}

void pt_shot_use_viewport_framing(pt_shot *shot, const pt_framing *viewport)
{
    const pt_orbit *orbit = &shot->settings.orbit;
    const bool is_chosen = orbit->zoom != 1 || pt_vec3_length(orbit->pan) > 0;
    if (viewport && viewport->size > 0 && (is_chosen || !shot->animated) &&
        !pt_sequence_changes_framing(&shot->sequence)) {
        const float aspect = scene_aspect(shot);
        shot->framing = *viewport;
        shot->framing.distance =
            is_chosen ? viewport->distance : pt_maxf(viewport->distance, viewport->span / aspect);
    }
}

static pt_status draw_scene(const pt_shot *shot, int frame, pt_renderer *renderer, pt_error *error)
{
    const pt_render_settings *settings = &shot->settings;
    const float time =
        shot->animated ? pt_cycle_time(&shot->cycle, (float)(frame / settings->fps)) : shot->time;
    const double spin =
        shot->spin + (settings->turntable ? -360.0 * (frame % shot->length) / shot->length : 0);
    const pt_framing framing = pt_framing_at(&shot->framing, time);
    if (pt_evaluate(&renderer->posed, shot->document, time, renderer->pool, pt_isa_best(), error) != PT_OK) {
        return error->status;
    }
    pt_render_settings animated = *settings;
    pt_render_settings_animate(&animated, shot->document, renderer->posed.document);
    const pt_draw_list studio = pt_studio_draw_list(&animated, &framing, spin);
    const pt_framebuffer_format format = {settings->width, scene_height(shot), settings->samples,
                                          shot->keeps_surfaces};
    const pt_weight_view *weights = &shot->weights;
    renderer->heat =
        (pt_heat_map){weights->is_shown ? shot->document : NULL, weights->bone.object, weights->bone.bone};
    renderer->tints = shot->tints;
    renderer->style = settings->look.style;
    const pt_status status =
        pt_sequence_draw(&shot->sequence, shot->document, time, &studio, format, renderer, error);
    const bool has_current_pose = shot->animated || shot->sequence.strobe.count == 0;
    if (status == PT_OK && settings->shows_bones && has_current_pose) {
        pt_overlay_draw_bones(shot->document, renderer->posed.skeletons, &studio.camera,
                              &renderer->frame.picture);
    }
    return status;
}

static void swap_frame_and_scene(pt_renderer *renderer)
{
    const pt_framebuffer held = renderer->frame;
    renderer->frame = renderer->scene;
    renderer->scene = held;
}

static pt_status draw_below_caption(const pt_shot *shot, int frame, pt_renderer *renderer, pt_error *error)
{
    swap_frame_and_scene(renderer);
    const pt_status status = draw_scene(shot, frame, renderer, error);
    swap_frame_and_scene(renderer);

    /* Depths and coverage of an earlier frame would not fit the picture. */
    if (renderer->frame.depths || renderer->frame.covered) {
        pt_framebuffer_release(&renderer->frame);
    }
    return status != PT_OK
               ? status
               : pt_labels_draw_caption(&shot->labels, &renderer->scene.picture, shot->settings.height,
                                        &renderer->typesetter, &renderer->frame.picture, error);
}

double pt_shot_seconds(const pt_shot *shot, int frame)
{
    if (shot->animated) {
        return frame / shot->settings.fps;
    }
    const float end = pt_document_end(shot->document);
    return (double)(end > 0 ? pt_minf(shot->time, end) : shot->time);
}

pt_status pt_shot_draw(const pt_shot *shot, int frame, pt_renderer *renderer, pt_error *error)
{
    const bool has_caption = scene_height(shot) < shot->settings.height;
    if ((has_caption ? draw_below_caption : draw_scene)(shot, frame, renderer, error) != PT_OK) {
        return error->status;
    }
    return pt_labels_draw_counter(&shot->labels, pt_shot_seconds(shot, frame),
                                  pt_counter_rate(shot->document, &shot->settings), &renderer->typesetter,
                                  &renderer->frame.picture, error);
}
