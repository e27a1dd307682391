/* The public C API: an editor with no screen, behind an opaque handle. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/host_state_guard.h"
#include "api/open_options.h"
#include "base/limits.h"
#include "base/text.h"
#include "commands/run.h"
#include "editor/editor.h"
#include "posetty.h"

struct posetty_scene {
    pt_thread_pool *pool;
    pt_editor editor;
    pt_renderer renderer;
    pt_buffer output, warnings;
    pt_open_options options;
    pt_overwrite_guard guard;
};

static posetty_status public_status(pt_status status)
{
    switch (status) {
    case PT_OK:
        return POSETTY_OK;
    case PT_IO:
        return POSETTY_IO;
    case PT_NO_MEMORY:
        return POSETTY_NO_MEMORY;
    case PT_UNSUPPORTED:
        return POSETTY_UNSUPPORTED;
    default:
        return POSETTY_BAD_INPUT;
    }
}

static posetty_status report_status(pt_status status, const pt_error *cause, posetty_error *error)
{
    const posetty_status kind = public_status(status);
    if (status != PT_OK && error) {
        error->status = kind;
        snprintf(error->message, sizeof error->message, "%s", cause->message);
    }
    return kind;
}

static posetty_status fail_bad_input(const char *message, posetty_error *error)
{
    pt_error cause;
    return report_status(pt_fail(&cause, PT_BAD_INPUT, "%s", message), &cause, error);
}

static void append_lines(void *buffer, const char *lines)
{
    pt_buffer_append_text(buffer, lines);
}

static void append_line(void *buffer, const char *line)
{
    pt_buffer_printf(buffer, "%s\n", line);
}

typedef pt_status text_call(posetty_scene *scene, const char *text, pt_error *error);

/* Wraps each call that reads or writes text, in the C locale and with the write signals blocked. */
static posetty_status run_guarded(posetty_scene *scene, text_call *call, const char *text,
                                  posetty_error *error)
{
    if (!scene || !text) {
        return fail_bad_input(scene ? "the path or the commands are NULL" : "the scene is NULL", error);
    }
    char *own = strdup(text); /* the text may be the scene's own output, which is cleared next */
    pt_buffer_clear(&scene->output);
    pt_buffer_clear(&scene->warnings);
    pt_error cause;
    pt_host_state_guard guard;
    const bool has_entered = own && pt_host_state_guard_enter(&guard);
    pt_status status = has_entered ? call(scene, own, &cause) : pt_fail_memory(&cause);
    if (has_entered) {
        pt_host_state_guard_leave(&guard);
    }
    free(own);
    if (status == PT_OK) {
        status = pt_buffer_check(&scene->output, &cause);
    }
    return report_status(status, &cause, error);
}

const char *posetty_version(void)
{
    return POSETTY_VERSION;
}

static pt_status load(posetty_scene *scene, const char *path, pt_error *error)
{
    pt_load_options options = pt_open_options_load(&scene->options);
    options.warnings = (pt_reporter){append_line, &scene->warnings};
    options.guard = &scene->guard;
    const pt_document *document = NULL;
    pt_status status = pt_load(path, &options, &document, error);
    if (status == PT_OK) {
        status = pt_editor_init(&scene->editor, document, NULL, scene->pool, error);
    }
    pt_block_release(document);
    scene->editor.load = options;
    scene->editor.hooks.results = (pt_reporter){append_lines, &scene->output};
    return status;
}

posetty_status posetty_open(const char *path, const char *options, posetty_scene **scene,
                            posetty_error *error)
{
    if (!scene) {
        return fail_bad_input("there is no place for the scene", error);
    }
    *scene = NULL;
    pt_error cause;
    pt_open_options chosen;
    if (pt_open_options_parse(options ? options : "", &chosen, &cause) != PT_OK) {
        return report_status(cause.status, &cause, error);
    }
    posetty_scene *made = calloc(1, sizeof *made);
    if (!made) {
        return report_status(pt_fail_memory(&cause), &cause, error);
    }
    made->options = chosen;
    made->pool = pt_thread_pool_create(chosen.threads);
    made->renderer.pool = made->pool;
    const posetty_status status = run_guarded(made, load, path, error);
    if (status == POSETTY_OK) {
        *scene = made;
    } else {
        posetty_close(made);
    }
    return status;
}

void posetty_close(posetty_scene *scene)
{
    if (!scene) {
        return;
    }
    pt_renderer_release(&scene->renderer);
    pt_editor_release(&scene->editor);
    pt_thread_pool_destroy(scene->pool);
    pt_overwrite_guard_release(&scene->guard);
    pt_buffer_release(&scene->output);
    pt_buffer_release(&scene->warnings);
    free(scene);
}

static pt_status run(posetty_scene *scene, const char *commands, pt_error *error)
{
    scene->editor.quitting = false; /* `quit` ends only the call that it is in */
    return strpbrk(commands, "\r\n") ? pt_command_run_script(&pt_builtin_commands, &scene->editor, "commands",
                                                             commands, strlen(commands), error)
                                     : pt_command_run(&pt_builtin_commands, &scene->editor, commands, error);
}

posetty_status posetty_run(posetty_scene *scene, const char *commands, posetty_error *error)
{
    return run_guarded(scene, run, commands, error);
}

const char *posetty_output(posetty_scene *scene)
{
    return scene ? pt_buffer_text(&scene->output) : "";
}

const char *posetty_warnings(posetty_scene *scene)
{
    return scene ? pt_buffer_text(&scene->warnings) : "";
}

static pt_status save(posetty_scene *scene, const char *path, pt_error *error)
{
    pt_buffer line = {0};
    pt_buffer_append_text(&line, pt_text_ends_with(path, ".posetty") ? "save " : "export ");
    pt_word_write(&line, path);
    const char *text = pt_buffer_text(&line);
    const pt_status status = line.failed ? pt_fail_memory(error)
                                         : pt_command_run(&pt_builtin_commands, &scene->editor, text, error);
    pt_buffer_release(&line);
    return status;
}

posetty_status posetty_save(posetty_scene *scene, const char *path, posetty_error *error)
{
    return run_guarded(scene, save, path, error);
}

/* An armature also has nodes that are no joints, and the API's indices leave those nodes out. */
static int joints_before(const pt_armature *armature, int end)
{
    int count = 0;
    for (int bone = 0; bone < end; bone++) {
        count += armature->bones[bone].is_joint;
    }
    return count;
}

int posetty_joint_count(const posetty_scene *scene)
{
    const pt_armature *armature = scene ? pt_editor_object(&scene->editor)->armature : NULL;
    return armature ? joints_before(armature, pt_count(armature->bones)) : 0;
}

static pt_status read_joints(pt_editor *editor, posetty_joint *joints, int capacity, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_bone *bones = skeleton->armature->bones;
    pt_arena_reset(&editor->scratch);
    int *indices = pt_arena_allocate(&editor->scratch, pt_count(bones), sizeof *indices);
    if (!indices) {
        return pt_fail_memory(error);
    }
    for (int bone = 0, count = 0; bone < pt_count(bones) && count < capacity; bone++) {
        if (bones[bone].is_joint) {
            const int parent = bones[bone].parent_joint;
            const pt_vec3 position = skeleton->world[bone].origin;
            const pt_transform parts = pt_affine_decompose(&skeleton->world[bone]);
            const pt_quat rotation = parts.rotation;
            indices[bone] = count;
            joints[count++] = (posetty_joint){
                .name = bones[bone].name,
                .parent = parent == PT_NO_BONE ? -1 : indices[parent],
                .position = {position.x, position.y, position.z},
                .rotation = {rotation.x, rotation.y, rotation.z, rotation.w},
                .scale = {parts.scale.x, parts.scale.y, parts.scale.z},
            };
        }
    }
    return PT_OK;
}

posetty_status posetty_read_joints(posetty_scene *scene, posetty_joint *joints, int capacity,
                                   posetty_error *error)
{
    if (!scene || capacity < 0 || (!joints && capacity > 0)) {
        return fail_bad_input("the scene or the joints are NULL, or the capacity is negative", error);
    }
    pt_error cause;
    return report_status(read_joints(&scene->editor, joints, capacity, &cause), &cause, error);
}

posetty_status posetty_find_joint(const posetty_scene *scene, const char *name, int *index,
                                  posetty_error *error)
{
    if (!scene || !name || !index) {
        return fail_bad_input("the scene, the name or the index is NULL", error);
    }
    const pt_armature *armature = pt_editor_object(&scene->editor)->armature;
    int bone = PT_NO_BONE;
    pt_error cause;
    const pt_status status = pt_armature_find_joint(armature, name, &bone, &cause);
    if (status == PT_OK) {
        *index = joints_before(armature, bone);
    }
    return report_status(status, &cause, error);
}

static pt_status draw(posetty_scene *scene, int width, int height, pt_error *error)
{
    pt_render_settings settings = scene->editor.document->settings;
    settings.width = width;
    settings.height = height;
    pt_shot shot = {0};
    pt_status status =
        pt_shot_plan_still(&shot, scene->editor.document, &settings, scene->editor.time, scene->pool, error);
    if (status == PT_OK) {
        status = pt_shot_draw(&shot, 0, &scene->renderer, error);
    }
    pt_shot_release(&shot);
    return status;
}

posetty_status posetty_render(posetty_scene *scene, int width, int height, uint8_t *pixels, size_t stride,
                              posetty_error *error)
{
    pt_error cause;
    if (pt_min(width, height) < 1 || pt_max(width, height) > PT_MAX_PICTURE_SIDE) {
        return report_status(pt_fail(&cause, PT_BAD_INPUT, "each side must be from 1 to %d pixels, not %dx%d",
                                     PT_MAX_PICTURE_SIDE, width, height),
                             &cause, error);
    }
    const size_t row_size = (size_t)width * sizeof(pt_rgba);
    if (!scene || !pixels || stride < row_size) {
        return fail_bad_input("the scene or the pixels are NULL, or the stride is under 4 * width", error);
    }
    const pt_status status = draw(scene, width, height, &cause);
    for (int y = 0; status == PT_OK && y < height; y++) {
        memcpy(pixels + (size_t)y * stride, scene->renderer.frame.picture.pixels + y * width, row_size);
    }
    return report_status(status, &cause, error);
}
