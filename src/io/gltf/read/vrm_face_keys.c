/* A VRM Animation keys an expression's weight as a node's translation along X, and the gaze as a node's
 * rotation. Those curves stay, for an export of the file itself. */
#include "io/gltf/read/vrm_face.h"

#include "anim/curve_edit.h"
#include "anim/face/gaze.h"
#include "anim/sample.h"

/* A segment of the gaze is cut into steps of at most this many degrees, over which its angles follow the arc.
 */
enum { GAZE_STEP = 2 };

/* A new reference to the node's curve, which has no keys if there is none. */
static pt_curve node_curve(pt_gltf_reader *gltf, const pt_model *model, const pt_action *action,
                           const cJSON *entry, pt_property property)
{
    const cJSON *node = pt_json_member(entry, "node");
    if (!pt_json_item(&gltf->nodes, node)) {
        return (pt_curve){0};
    }
    const char *bone = model->armature->bones[gltf->tree[node->valueint].bone].name;
    const pt_curve *curve = pt_curves_find(action->curves, pt_bone_path(bone, property));
    return curve ? pt_curve_retain(curve) : (pt_curve){0};
}

/* A new block of the X of each vector; NULL for none. */
static const float *copy_x(pt_gltf_reader *gltf, const float *vectors)
{
    float *numbers = vectors ? pt_gltf_block(gltf, &pt_floats_type, pt_count(vectors) / 3) : NULL;
    for (int i = 0; i < pt_count(numbers); i++) {
        numbers[i] = vectors[3 * i];
    }
    return numbers;
}

static void add_expression(pt_gltf_reader *gltf, const pt_curve *source, const char *name, pt_action *action)
{
    if (pt_gltf_charge_budget(gltf, gltf->json.root, pt_count(source->values)) != PT_OK) {
        return;
    }
    pt_curve curve = {pt_face_path(PT_EXPRESSION, pt_gltf_printable(gltf, name)),
                      source->interpolation,
                      1,
                      pt_block_retain(source->times),
                      copy_x(gltf, source->values),
                      .tangents = copy_x(gltf, source->tangents)};
    if (!gltf->json.failed && !pt_curves_find(action->curves, curve.path)) {
        pt_json_allocated(&gltf->json, pt_curves_append_copy(&action->curves, &curve));
    }
    pt_curve_release(&curve);
}

static bool key_gaze(pt_curve *curve, float time, const float *rotation)
{
    const pt_gaze gaze =
        pt_gaze_along(pt_quat_rotate(pt_quat_normalize(pt_quat_from_floats(rotation)), pt_vec3_axis(2)));
    return pt_curve_set_key(curve, time, (const float[]){gaze.yaw, gaze.pitch, 0});
}

static int steps_before(const pt_curve *source, int key)
{
    if (key == 0 || source->interpolation == PT_STEP) {
        return 1;
    }
    const float angle =
        pt_quat_angle_between(pt_quat_normalize(pt_quat_from_floats(pt_curve_value(source, key - 1))),
                              pt_quat_normalize(pt_quat_from_floats(pt_curve_value(source, key))));
    return 1 + (int)(pt_degrees((double)angle) / GAZE_STEP);
}

static void add_gaze(pt_gltf_reader *gltf, const pt_curve *source, pt_action *action)
{
    pt_curve *curve = pt_curves_append(&action->curves, pt_face_path(PT_GAZE, NULL), 3);
    bool good = curve != NULL;
    if (good && source->interpolation == PT_STEP) {
        curve->interpolation = PT_STEP;
    }
    for (int key = 0; good && key < pt_count(source->times) && !gltf->json.failed; key++) {
        const int steps = steps_before(source, key);
        pt_gltf_charge_budget(gltf, gltf->json.root, steps);
        for (int step = 1; good && step < steps; step++) {
            const float before = source->times[key - 1];
            const float time = before + (source->times[key] - before) * (float)step / (float)steps;
            float rotation[4];
            pt_curve_sample(source, time, rotation);
            good = key_gaze(curve, time, rotation);
        }
        good = good && key_gaze(curve, source->times[key], pt_curve_value(source, key));
    }
    pt_json_allocated(&gltf->json, good ? curve : NULL);
}

static void read_action(pt_gltf_reader *gltf, const pt_model *model, const cJSON *extension,
                        pt_action *action)
{
    static const char *const KINDS[] = {"preset", "custom"};
    for (int i = 0; i < PT_COUNT_OF(KINDS); i++) {
        const cJSON *list = pt_json_member(pt_json_member(extension, "expressions"), KINDS[i]);
        for (const cJSON *entry = list ? list->child : NULL; entry && !gltf->json.failed;
             entry = entry->next) {
            pt_curve source = node_curve(gltf, model, action, entry, PT_TRANSLATION);
            if (source.times && entry->string && *entry->string) {
                add_expression(gltf, &source, entry->string, action);
            }
            pt_curve_release(&source);
        }
    }
    pt_curve source = node_curve(gltf, model, action, pt_json_member(extension, "lookAt"), PT_ROTATION);
    if (source.times && !gltf->json.failed) {
        add_gaze(gltf, &source, action);
    }
    pt_curve_release(&source);
}

void pt_gltf_read_vrm_face_keys(pt_gltf_reader *gltf, pt_model *model)
{
    const cJSON *extension = pt_gltf_extension(gltf, gltf->json.root, "VRMC_vrm_animation");
    pt_action *actions =
        extension && model->actions ? pt_json_allocated(&gltf->json, pt_block_edit(model->actions)) : NULL;
    model->actions = actions ? actions : model->actions;
    for (int i = 0; i < pt_count(actions); i++) {
        read_action(gltf, model, extension, &actions[i]);
    }
}
