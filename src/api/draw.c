/* The public C API's pictures: of the present moment, and of an animation's frames. */
#include <stdlib.h>
#include <string.h>

#include "api/host_state_guard.h"
#include "api/scene.h"
#include "base/hash.h"
#include "base/limits.h"

struct posetty_animation {
    pt_shot plan;
};

static pt_status sized_settings(const posetty_scene *scene, int width, int height,
                                pt_render_settings *settings, pt_error *error)
{
    *settings = scene->editor.document->settings;
    settings->width = width;
    settings->height = height;
    if (pt_min(width, height) < 1 || pt_max(width, height) > PT_MAX_PICTURE_SIDE) {
        return pt_fail(error, PT_BAD_INPUT, "each side must be from 1 to %d pixels, not %dx%d",
                       PT_MAX_PICTURE_SIDE, width, height);
    }
    return PT_OK;
}

static void warn_of_picture(posetty_scene *scene, const pt_shot *shot)
{
    const pt_reporter warnings = pt_api_line_reporter(&scene->picture_warnings);
    pt_labels_warn(&shot->labels, &warnings);
    pt_shots_warn_of_sequences(shot, 1, &warnings);
}

const char *posetty_picture_warnings(posetty_scene *scene)
{
    return scene ? pt_buffer_text(&scene->picture_warnings) : "";
}

static pt_status draw(posetty_scene *scene, const pt_shot *shot, int frame, uint8_t *pixels, size_t stride,
                      pt_error *error)
{
    const size_t row_size = (size_t)shot->settings.width * sizeof(pt_rgba);
    if (!pixels || stride < row_size) {
        return pt_fail(error, PT_BAD_INPUT, "the pixels are NULL, or the stride is under 4 * width");
    }

    /* A picture can have numbers in it. */
    pt_host_state_guard guard;
    if (!pt_host_state_guard_enter(&guard)) {
        return pt_fail_memory(error);
    }
    const pt_status status = pt_shot_draw(shot, frame, &scene->renderer, error);
    pt_host_state_guard_leave(&guard);
    const pt_picture *picture = &scene->renderer.frame.picture;
    for (int y = 0; status == PT_OK && y < picture->height; y++) {
        memcpy(pixels + (size_t)y * stride, picture->pixels + y * picture->width, row_size);
    }
    return status;
}

/* The current actions, and the settings that act only through a framing. */
static uint64_t hash_subject(const pt_shot *still)
{
    const pt_document *document = still->document;
    const pt_orbit *orbit = &still->settings.orbit;
    uint64_t hash = pt_hash_number(PT_HASH_START, still->settings.follows && !orbit->has_aim);
    hash = pt_hash_number(hash, orbit->orthographic);
    hash = pt_hash_number(hash, still->sequence.shows_raw);
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_action *action = pt_document_action_of(document, object);
        const char *name = action ? action->name : "";
        hash = pt_hash_bytes(hash, name, strlen(name) + 1);
    }
    return hash;
}

static pt_status fit_held_framing(posetty_scene *scene, const pt_shot *still, pt_error *error)
{
    if (pt_document_end(still->document) <= 0) {
        scene->held.framing = still->framing;
        return PT_OK;
    }
    pt_shot whole = {0};
    const pt_status status =
        pt_shot_plan_animation(&whole, still->document, &still->settings, scene->pool, error);
    scene->held.framing = whole.framing;
    pt_shot_release(&whole);
    return status;
}

static pt_status use_held_framing(posetty_scene *scene, pt_shot *still, pt_error *error)
{
    pt_held_framing *held = &scene->held;
    const int width = still->settings.width;
    const int height = still->settings.height;
    const uint64_t subject = hash_subject(still);
    if (!held->is_fitted || held->subject != subject || held->width * height != width * held->height) {
        *held = (pt_held_framing){.is_wanted = true, .width = width, .height = height, .subject = subject};
        if (fit_held_framing(scene, still, error) != PT_OK) {
            return error->status;
        }
        held->is_fitted = true;
    }
    still->framing = held->framing;
    return PT_OK;
}

void posetty_hold_framing(posetty_scene *scene, int holds)
{
    if (scene) {
        scene->held = (pt_held_framing){.is_wanted = holds != 0};
    }
}

posetty_status posetty_render(posetty_scene *scene, int width, int height, uint8_t *pixels, size_t stride,
                              posetty_error *error)
{
    if (!scene) {
        return pt_api_refuse("the scene is NULL", error);
    }
    pt_buffer_clear(&scene->picture_warnings);
    const pt_editor *editor = &scene->editor;
    pt_error cause;
    pt_render_settings settings;
    pt_shot shot = {0};
    pt_status status = sized_settings(scene, width, height, &settings, &cause);
    if (status == PT_OK) {
        status = pt_shot_plan_still(&shot, editor->document, &settings, editor->time, scene->pool, &cause);
    }

    /* A sequence figure is framed alike at every time. */
    if (status == PT_OK && scene->held.is_wanted && shot.sequence.strobe.count == 0) {
        status = use_held_framing(scene, &shot, &cause);
    }
    if (status == PT_OK) {
        warn_of_picture(scene, &shot);
        status = draw(scene, &shot, 0, pixels, stride, &cause);
    }
    pt_shot_release(&shot);
    return pt_api_report(status, &cause, error);
}

static pt_status plan_animation(posetty_scene *scene, int width, int height, pt_shot *plan, pt_error *error)
{
    pt_render_settings settings;
    if (sized_settings(scene, width, height, &settings, error) != PT_OK ||
        pt_shot_plan_animation(plan, scene->editor.document, &settings, scene->pool, error) != PT_OK) {
        return error->status;
    }
    return plan->length <= PT_MAX_FRAMES
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "the action is past the limit of %d frames; lower the fps",
                         PT_MAX_FRAMES);
}

posetty_status posetty_plan_animation(posetty_scene *scene, int width, int height,
                                      posetty_animation **animation, posetty_error *error)
{
    if (animation) {
        *animation = NULL;
    }
    if (!scene || !animation) {
        return pt_api_refuse("the scene is NULL, or there is no place for the animation", error);
    }
    pt_buffer_clear(&scene->picture_warnings);
    pt_error cause;
    posetty_animation *made = calloc(1, sizeof *made);
    const pt_status status =
        made ? plan_animation(scene, width, height, &made->plan, &cause) : pt_fail_memory(&cause);
    if (status == PT_OK) {
        warn_of_picture(scene, &made->plan);
        *animation = made;
    } else {
        posetty_free_animation(made);
    }
    return pt_api_report(status, &cause, error);
}

int posetty_animation_frame_count(const posetty_animation *animation)
{
    return animation ? animation->plan.length : 0;
}

double posetty_animation_fps(const posetty_animation *animation)
{
    return animation ? animation->plan.settings.fps : 0;
}

posetty_status posetty_render_frame(posetty_scene *scene, const posetty_animation *animation, int frame,
                                    uint8_t *pixels, size_t stride, posetty_error *error)
{
    if (!scene || !animation) {
        return pt_api_refuse("the scene or the animation is NULL", error);
    }
    pt_error cause;
    const int count = animation->plan.length;
    const pt_status status =
        frame >= 0 && frame < count
            ? draw(scene, &animation->plan, frame, pixels, stride, &cause)
            : pt_fail(&cause, PT_BAD_INPUT, "there is no frame %d: the animation has 0 to %d", frame,
                      count - 1);
    return pt_api_report(status, &cause, error);
}

void posetty_free_animation(posetty_animation *animation)
{
    if (animation) {
        pt_shot_release(&animation->plan);
        free(animation);
    }
}
