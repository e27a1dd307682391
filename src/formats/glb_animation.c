/* Actions become animations, and so does a pose that no action holds. */
#include <stdio.h>

#include "formats/glb_keys.h"
#include "formats/glb_writer.h"
#include "scene/bake.h"
#include "scene/evaluate.h"

typedef struct animation {
    pt_glb_list samplers, channels;
    pt_arena scratch;
} animation;

static int add_times(pt_glb *glb, const float *times, int count)
{
    return pt_glb_add_floats(glb, (pt_glb_layout){PT_GLB_OTHER_DATA, 1, true}, times, count);
}

static void add_channel(pt_glb *glb, animation *made, int node, pt_property property, int input,
                        const pt_glb_keys *keys)
{
    static const char *const interpolations[] = {
        [PT_LINEAR] = "LINEAR", [PT_STEP] = "STEP", [PT_CUBIC] = "CUBICSPLINE"};
    static const struct {
        const char *name;
        int width;
    } paths[] = {[PT_TRANSLATION] = {"translation", 3},
                 [PT_ROTATION] = {"rotation", 4},
                 [PT_SCALE] = {"scale", 3},
                 [PT_MORPH_WEIGHTS] = {"weights", 1}};
    const pt_glb_layout layout = {PT_GLB_OTHER_DATA, paths[property].width, false};
    const int output = pt_glb_add_floats(glb, layout, keys->values, keys->value_count);
    const int sampler = pt_glb_next(&made->samplers);
    pt_buffer_printf(&made->samplers.json, "{\"input\":%d,\"output\":%d,\"interpolation\":\"%s\"}", input,
                     output, interpolations[keys->interpolation]);
    pt_glb_next(&made->channels);
    pt_buffer_printf(&made->channels.json, "{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}}",
                     sampler, node, paths[property].name);
}

static void add_curve(pt_glb *glb, animation *made, int node, const pt_curve *curve)
{
    if (curve->property == PT_MORPH_WEIGHTS && curve->width != pt_count(glb->tree[node].morph_weights)) {
        return;
    }
    pt_glb_keys keys = {0};
    if (!pt_glb_keys_from_curve(curve, &made->scratch, &keys)) {
        pt_glb_allocated(glb, NULL);
        return;
    }
    int input = pt_glb_recall(glb, curve->times, PT_GLB_TIMES);
    if (input == PT_GLB_NONE) {
        input = pt_glb_remember(glb, curve->times, PT_GLB_TIMES, add_times(glb, keys.times, keys.count));
    }
    add_channel(glb, made, node, curve->property, input, &keys);
}

/* Morph weights also reach the nodes that show further meshes for the bone. */
static void drive_bone(pt_glb *glb, animation *made, int node, const pt_curve *curve)
{
    add_curve(glb, made, node, curve);
    int child = curve->property == PT_MORPH_WEIGHTS ? glb->tree[node].first_child : PT_GLB_NONE;
    for (; child != PT_GLB_NONE; child = glb->tree[child].next_sibling) {
        if (!glb->tree[child].is_bone) {
            add_curve(glb, made, child, curve);
        }
    }
}

/* A property gets one channel. As in playback, its last curve counts; of morph weights, the first. */
static void drive_object(pt_glb *glb, animation *made, int object, const pt_curve *curves)
{
    const pt_armature *armature = glb->document->objects[object].armature;
    const int places = PT_PROPERTY_COUNT * pt_count(armature->bones);
    int *chosen = pt_glb_allocated(glb, pt_arena_zeroed(&made->scratch, places + 1, sizeof *chosen));
    if (!chosen) {
        return;
    }
    for (int i = 0; i < pt_count(curves); i++) {
        const int bone = pt_armature_find(armature, curves[i].target);
        const int place = bone * PT_PROPERTY_COUNT + (int)curves[i].property;
        if (bone != PT_NO_BONE && (curves[i].property != PT_MORPH_WEIGHTS || chosen[place] == 0)) {
            chosen[place] = i + 1;
        }
    }
    for (int place = 0; place < places; place++) {
        if (chosen[place] > 0) {
            drive_bone(glb, made, glb->first_node[object] + place / PT_PROPERTY_COUNT,
                       &curves[chosen[place] - 1]);
        }
    }
}

/* An animation must have a channel, so one that moves nothing holds a node where it is. */
static void hold_still(pt_glb *glb, animation *made)
{
    const int node = pt_max(glb->document->objects[0].armature->root, 0);
    float value[4] = {0};
    pt_property_read(&glb->tree[node].transform, PT_TRANSLATION, value);
    const pt_glb_keys keys = {.interpolation = PT_LINEAR, .count = 1, .value_count = 3, .values = value};
    add_channel(glb, made, node, PT_TRANSLATION, add_times(glb, (const float[]){0}, 1), &keys);
}

/* PT_NO_ACTION writes the pose at `time`. */
static void write_animation(pt_glb *glb, const char *name, int action, float time)
{
    const pt_document *document = glb->document;
    animation made = {0};
    for (int object = 0; object < pt_count(document->objects) && !glb->failed; object++) {
        const pt_curve *curves = NULL;
        const pt_status status = action == PT_NO_ACTION
                                     ? pt_bake_pose(document, object, time, &curves, glb->error)
                                     : pt_bake_for_export(document, object, action, &curves, glb->error);
        glb->failed = status != PT_OK;
        if (!glb->failed) {
            drive_object(glb, &made, object, curves);
        }
        pt_block_release(curves);
    }
    if (made.channels.count == 0) {
        hold_still(glb, &made);
    }
    pt_buffer *json = &glb->animations.json;
    pt_glb_next(&glb->animations);
    pt_buffer_append_text(json, "{\"name\":");
    pt_json_write_text(json, name);
    pt_glb_flush(glb, json, "samplers", &made.samplers);
    pt_glb_flush(glb, json, "channels", &made.channels);
    pt_buffer_append_text(json, "}");
    pt_arena_release(&made.scratch);
}

/* By more than a solver's rounding. */
static bool is_away_from_rest(const pt_skeleton *skeleton)
{
    const float near = 1e-5F * pt_skeleton_size(skeleton);
    bool away = false;
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        const pt_transform *rest = &skeleton->armature->bones[bone].rest;
        const pt_transform *local = &skeleton->locals[bone];
        const pt_vec3 moved = pt_affine_direction(pt_skeleton_parent_space(skeleton, bone),
                                                  pt_vec3_sub(local->translation, rest->translation));
        away |=
            pt_vec3_length(moved) > near || pt_quat_angle_between(local->rotation, rest->rotation) > 1e-4F;
    }
    return away;
}

static bool has_unkeyed_pose(pt_glb *glb, float time)
{
    const pt_object *character = &glb->document->objects[0];
    if (pt_pose_has_edits(character->pose) || character->action != PT_NO_ACTION) {
        return pt_pose_has_edits(character->pose);
    }
    pt_evaluation seen = {0};
    glb->failed = pt_evaluate_bones(&seen, glb->document, time, glb->error) != PT_OK;
    const bool away = !glb->failed && is_away_from_rest(&seen.skeletons[0]);
    pt_evaluation_release(&seen);
    return away;
}

void pt_glb_write_animations(pt_glb *glb, float time)
{
    const pt_action *actions = glb->document->actions;
    for (int action = 0; action < pt_count(actions) && !glb->failed; action++) {
        write_animation(glb, actions[action].name, action, time);
    }
    if (!glb->failed && has_unkeyed_pose(glb, time)) {
        char name[32] = "Pose";
        for (int number = 1; pt_document_action_named(glb->document, name) != PT_NO_ACTION; number++) {
            snprintf(name, sizeof name, "Pose.%03d", number);
        }
        write_animation(glb, name, PT_NO_ACTION, time);
    }
}
