#include "io/gltf/write/vrm_face.h"

#include "anim/face/gaze.h"
#include "anim/face/names.h"

/* Degrees up to which eyes that aim exactly follow a gaze. */
static const pt_range_map EXACT_RANGE = {30, 30};

/* Binds each node that shows the binding's mesh. A binding is known by its bone, which no export renames. */
static void write_morph_bind(pt_glb_merge *merge, const pt_binding *binding, const pt_expression_bind *bind,
                             cJSON *item)
{
    pt_json *json = &merge->json;
    const pt_glb_node *tree = merge->glb->tree;
    for (int node = 0; node < merge->glb->node_count; node++) {
        if (tree[node].object != 0 || !tree[node].binding ||
            strcmp(tree[node].binding->node, binding->node) != 0 || bind->index < 0 ||
            bind->index >= pt_count(tree[node].morph_weights)) {
            continue;
        }
        cJSON *entry =
            pt_json_append(json, pt_json_ensure_array(json, item, "morphTargetBinds"), cJSON_CreateObject());
        pt_json_set_number(json, entry, "node", merge->written.lists[PT_GLTF_NODES].export_indices[node]);
        pt_json_set_number(json, entry, "index", bind->index);
        pt_json_set_number(json, entry, "weight", (double)bind->value[0]);
    }
}

static void write_expressions(pt_glb_merge *merge, const pt_object *object, cJSON *vrm)
{
    pt_json *json = &merge->json;
    for (int i = 0; i < pt_face_expression_count(object->face); i++) {
        const pt_expression *expression = &object->face->expressions[i];
        const char *preset = pt_expression_preset(expression->name);
        cJSON *list = pt_json_ensure_object(json, pt_json_ensure_object(json, vrm, "expressions"),
                                            preset ? "preset" : "custom");
        cJSON *item = pt_json_ensure_object(json, list, preset ? preset : expression->name);
        for (int k = 0; k < pt_count(expression->binds); k++) {
            const pt_expression_bind *bind = &expression->binds[k];
            if (bind->kind == PT_BIND_MORPH && bind->binding >= 0 &&
                bind->binding < pt_count(object->bindings)) {
                write_morph_bind(merge, &object->bindings[bind->binding], bind, item);
            }
        }
    }
}

static void write_look_at(pt_glb_merge *merge, const pt_object *object, cJSON *vrm)
{
    static const char *const RANGES[PT_EYE_DIRECTIONS] = {
        "rangeMapHorizontalInner", "rangeMapHorizontalOuter", "rangeMapVerticalDown", "rangeMapVerticalUp"};
    pt_json *json = &merge->json;
    const pt_armature *armature = pt_glb_armature(merge->glb, 0);
    const pt_eyes eyes = pt_object_eyes(object);
    const int head = pt_armature_find_role(armature, PT_ROLE_HEAD);
    const int left = pt_armature_find_role(armature, PT_ROLE_EYE);
    const int right = pt_armature_find_role(armature, PT_ROLE_RIGHT_EYE);
    const pt_affine head_rest = pt_armature_rest_of(armature, head);
    pt_affine into_head;
    if (!pt_eyes_are_bones(&eyes) || left == PT_NO_BONE || right == PT_NO_BONE ||
        !pt_affine_invert(&head_rest, &into_head)) {
        return;
    }
    const pt_vec3 middle = pt_vec3_lerp(pt_armature_rest_of(armature, left).origin,
                                        pt_armature_rest_of(armature, right).origin, 0.5F);
    const pt_vec3 offset = pt_affine_point(&into_head, middle);
    cJSON *look = pt_json_ensure_object(json, vrm, "lookAt");
    pt_json_set_text(json, look, "type", "bone");
    pt_json_set(json, look, "offsetFromHeadBone",
                cJSON_CreateFloatArray((const float[]){offset.x, offset.y, offset.z}, 3));
    for (int i = 0; i < PT_EYE_DIRECTIONS; i++) {
        const pt_range_map range = eyes.kind == PT_EYES_MAPPED ? object->face->ranges[i] : EXACT_RANGE;
        cJSON *map = pt_json_ensure_object(json, look, RANGES[i]);
        pt_json_set_number(json, map, "inputMaxValue", (double)range.input);
        pt_json_set_number(json, map, "outputScale", (double)range.output);
    }
}

void pt_glb_write_vrm_face(pt_glb_merge *merge, cJSON *vrm)
{
    write_expressions(merge, &merge->glb->document->objects[0], vrm);
    write_look_at(merge, &merge->glb->document->objects[0], vrm);
}
