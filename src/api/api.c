/* The public C API's commands, saving and joints. */
#include <string.h>

#include "api/scene.h"
#include "base/text.h"
#include "commands/run.h"

const char *posetty_version(void)
{
    return POSETTY_VERSION;
}

static pt_status run(posetty_scene *scene, const char *commands, const void *context, pt_error *error)
{
    (void)context;
    scene->editor.quitting = false; /* `quit` ends only the call that it is in */
    return strpbrk(commands, "\r\n") ? pt_command_run_script(&pt_builtin_commands, &scene->editor, "commands",
                                                             commands, strlen(commands), error)
                                     : pt_command_run(&pt_builtin_commands, &scene->editor, commands, error);
}

posetty_status posetty_run(posetty_scene *scene, const char *commands, posetty_error *error)
{
    return pt_api_call(scene, run, commands, NULL, error);
}

const char *posetty_output(posetty_scene *scene)
{
    return scene ? pt_buffer_text(&scene->output) : "";
}

const char *posetty_warnings(posetty_scene *scene)
{
    return scene ? pt_buffer_text(&scene->warnings) : "";
}

static pt_status save(posetty_scene *scene, const char *path, const void *context, pt_error *error)
{
    (void)context;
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
    return pt_api_call(scene, save, path, NULL, error);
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
        return pt_api_refuse("the scene or the joints are NULL, or the capacity is negative", error);
    }
    pt_error cause;
    return pt_api_report(read_joints(&scene->editor, joints, capacity, &cause), &cause, error);
}

posetty_status posetty_find_joint(const posetty_scene *scene, const char *name, int *index,
                                  posetty_error *error)
{
    if (!scene || !name || !index) {
        return pt_api_refuse("the scene, the name or the index is NULL", error);
    }
    const pt_armature *armature = pt_editor_object(&scene->editor)->armature;
    int bone = PT_NO_BONE;
    pt_error cause;
    const pt_status status = pt_armature_find_joint(armature, name, &bone, &cause);
    if (status == PT_OK) {
        *index = joints_before(armature, bone);
    }
    return pt_api_report(status, &cause, error);
}
