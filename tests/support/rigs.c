#include "support/rigs.h"

#include <stdio.h>
#include <string.h>

#include "eval/animate.h"
#include "io/import.h"
#include "rig/armature_analysis.h"

enum { MOST_JOINTS = 512 };

void rig_open(rig *made, const pt_transform *rests, const int *parents, int count)
{
    *made = (rig){0};
    pt_error error;
    pt_bone *bones = pt_block_create(&pt_bones_type, count);
    for (int i = 0; i < count; i++) {
        char name[16];
        snprintf(name, sizeof name, "j%d", i);
        bones[i] = (pt_bone){.name = pt_block_from_text(name),
                             .parent = parents ? parents[i] : i - 1,
                             .rest = rests[i],
                             .is_joint = true};
    }
    const bool moves_vertices[MOST_JOINTS] = {0};
    assert_ok(pt_armature_create(bones, &made->armature, &error));
    assert_ok(pt_armature_infer_tails(made->armature, &error));
    assert_ok(pt_armature_infer_shape(made->armature, moves_vertices, NULL, &error));
    made->joints = pt_joint_settings_create(count);
    made->targets = pt_block_create(&pt_joint_targets_type, count);
    rig_rest(made);
}

void rig_open_straight(rig *made, const float *lengths, int bone_count)
{
    pt_transform rests[MOST_JOINTS];
    for (int i = 0; i <= bone_count; i++) {
        rests[i] = PT_TRANSFORM_IDENTITY;
        rests[i].translation.y = i > 0 ? lengths[i - 1] : 0;
    }
    rig_open(made, rests, NULL, bone_count + 1);
}

void rig_close(rig *made)
{
    pt_block_release(made->armature);
    pt_block_release(made->joints);
    pt_block_release(made->targets);
    pt_arena_release(&made->memory);
    pt_arena_release(&made->scratch);
}

void rig_rest(rig *made)
{
    pt_arena_reset(&made->memory);
    assert_true(pt_skeleton_init(&made->skeleton, made->armature, &PT_TRANSFORM_IDENTITY, &made->memory));
    pt_skeleton_update(&made->skeleton);
}

pt_vec3 rig_head(const rig *made, int joint)
{
    return made->skeleton.world[joint].origin;
}

static float tangent_of(float degrees)
{
    return (float)tan(degrees * PT_PI / 720);
}

pt_joint_limits limits_of(float bend_low, float bend_high, float twist, float side)
{
    return (pt_joint_limits){true,
                             PT_QUAT_IDENTITY,
                             {{tangent_of(bend_low), -tangent_of(twist), -tangent_of(side)}},
                             .high = {{tangent_of(bend_high), tangent_of(twist), tangent_of(side)}}};
}

static void keep_lines(void *context, const char *lines)
{
    pt_buffer_clear(context);
    pt_buffer_append_text(context, lines);
}

void fixture_open_on(fixture *made, const pt_document *document)
{
    *made = (fixture){0};
    pt_error error;
    assert_ok(pt_editor_init(&made->editor, document, NULL, NULL, &error));
    made->editor.hooks.results = (pt_reporter){keep_lines, &made->printed};
}

void fixture_open(fixture *made)
{
    pt_error error;
    const pt_document *document = NULL;
    assert_ok(pt_load(PT_MANNEQUIN, &(pt_load_options){0}, &document, &error));
    fixture_open_on(made, document);
    pt_block_release(document);
}

void fixture_close(fixture *made)
{
    pt_editor_release(&made->editor);
    pt_buffer_release(&made->printed);
}

void fixture_run(fixture *made, const char *format, ...)
{
    char script[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(script, sizeof script, format, arguments);
    va_end(arguments);
    pt_error error;
    assert_ok(
        pt_command_run_script(&pt_builtin_commands, &made->editor, "script", script, strlen(script), &error));
}

const char *fixture_run_failing(fixture *made, const char *line)
{
    const pt_document *before = made->editor.document;
    const int steps = pt_count(made->editor.history.past);
    if (pt_command_run(&pt_builtin_commands, &made->editor, line, &made->error) == PT_OK) {
        fail_msg("\"%s\" was accepted", line);
    }
    assert_ptr_equal(made->editor.document, before);
    assert_int_equal(pt_count(made->editor.history.past), steps);
    return made->error.message;
}

pt_skeleton *fixture_skeleton(fixture *made)
{
    pt_error error;
    assert_ok(pt_editor_evaluate(&made->editor, &error));
    return pt_editor_skeleton(&made->editor);
}

static int find(fixture *made, const char *name)
{
    pt_error error;
    int joint = 0;
    fixture_skeleton(made);
    assert_ok(pt_armature_find_joint(pt_editor_object(&made->editor)->armature, name, &joint, &error));
    return joint;
}

pt_vec3 fixture_head(fixture *made, const char *joint)
{
    const int found = find(made, joint);
    return made->editor.posed.skeletons[made->editor.selection.object].world[found].origin;
}

pt_quat fixture_rotation(fixture *made, const char *joint)
{
    const int found = find(made, joint);
    return pt_affine_decompose(&made->editor.posed.skeletons[made->editor.selection.object].world[found])
        .rotation;
}

pt_quat fixture_local(fixture *made, const char *joint)
{
    const int found = find(made, joint);
    return made->editor.posed.skeletons[made->editor.selection.object].locals[found].rotation;
}

float fixture_value_at(const fixture *made, pt_property_path path, float time)
{
    const pt_document *animated = pt_document_at_time(made->editor.document, time);
    pt_property_handle handle;
    float value[64] = {0};
    assert_true(pt_property_resolve(animated, made->editor.selection.object, path, &handle));
    assert_in_range(handle.width, 1, PT_COUNT_OF(value));
    pt_property_get(animated, handle, value);
    pt_block_release(animated);
    return value[0];
}
