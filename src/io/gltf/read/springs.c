/* A VRM's spring bones. Faulty ones are left out, and are no reason to refuse the model. */
#include "anim/curve_edit.h"
#include "io/gltf/read/reader.h"
#include "io/gltf/vrm_springs.h"

/* Keys the influence of each spring that has no other above it at zero. False if memory runs out. */
static bool key_springs_off(const pt_model *model, pt_action *action)
{
    const pt_bone *bones = model->armature->bones;
    bool good = true;
    for (int bone = 0; good && bone < pt_count(bones); bone++) {
        const int parent = bones[bone].parent;
        if (model->joints[bone].spring && (parent == PT_NO_BONE || !model->joints[parent].spring)) {
            pt_curve *curve =
                pt_curves_append(&action->curves, pt_bone_path(bones[bone].name, PT_SPRING_INFLUENCE), 1);
            good = curve && pt_curve_set_key(curve, 0, (const float[]){0});
        }
    }
    return good;
}

static void mark_baked_actions(pt_gltf_reader *gltf, pt_model *model)
{
    pt_action *actions = pt_json_allocated(&gltf->json, pt_block_edit(model->actions));
    model->actions = actions ? actions : model->actions;
    for (int i = 0; i < pt_min(pt_count(actions), gltf->animations.count); i++) {
        const cJSON *extras = pt_json_member(gltf->animations.items[i], "extras");
        if (cJSON_IsTrue(pt_json_member(extras, PT_VRM_BAKED_KEY)) && !key_springs_off(model, &actions[i])) {
            pt_json_allocated(&gltf->json, NULL);
        }
    }
}

void pt_gltf_read_springs(pt_gltf_reader *gltf, pt_model *model)
{
    const pt_vrm_nodes nodes = {model->armature->bones, gltf->node_of_bone, gltf->nodes.count};
    model->joints = pt_vrm_read_springs(&gltf->json, nodes, &gltf->arena).joints;
    if (pt_json_recover(&gltf->json)) {
        pt_report(&gltf->source->options->warnings, "%s: its spring bones do not move: %s",
                  gltf->source->path, gltf->json.error->message);
    }
    if (model->joints && pt_count(model->actions) > 0) {
        mark_baked_actions(gltf, model);
    }
}
