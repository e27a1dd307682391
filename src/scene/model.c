/* How a file's contents enter a document. */
#include <string.h>

#include "scene/check.h"
#include "scene/rerig.h"

void pt_model_release(pt_model *model)
{
    pt_block_release(model->armature);
    pt_block_release(model->bindings);
    pt_block_release(model->actions);
    *model = (pt_model){0};
}

static pt_status complete_armature(pt_model *model, pt_error *error)
{
    model->armature->z_up = model->z_up;
    if (pt_armature_infer_tails(model->armature, error) != PT_OK) {
        return error->status;
    }
    return pt_infer_roles(model->armature, model->bindings, error);
}

pt_status pt_document_create(pt_model *model, const char *name, const pt_document **document, pt_error *error)
{
    if (pt_check_bindings(model->armature, model->bindings, error) != PT_OK ||
        complete_armature(model, error) != PT_OK) {
        return error->status;
    }
    pt_document *empty = pt_block_create(&pt_document_type, 1);
    if (!empty) {
        return pt_fail_memory(error);
    }
    empty->actions = pt_block_share(model->actions);
    const pt_document *created = empty;
    pt_object *object = pt_document_append_object(&created);
    if (object) {
        *object = (pt_object){
            .name = pt_block_from_text(name),
            .placement = pt_armature_upright(model->armature),
            .armature = pt_block_share(model->armature),
            .pose = pt_pose_create(model->armature),
            .bindings = pt_block_share(model->bindings),
            .action = PT_NO_ACTION,
        };
    }
    if (!object || !object->name || !object->pose) {
        pt_block_release(created);
        return pt_fail_memory(error);
    }
    *document = created;
    return PT_OK;
}

static const char *parent_name(const pt_armature *armature, int bone)
{
    const int parent = armature->bones[bone].parent_joint;
    return parent == PT_NO_BONE ? "" : armature->bones[parent].name;
}

/* Every joint of `added` is in the character's armature, under the same parent. */
static bool has_same_skeleton(const pt_armature *character, const pt_armature *added)
{
    for (int bone = 0; bone < pt_count(added->bones); bone++) {
        const int twin = pt_armature_find(character, added->bones[bone].name);
        if (added->bones[bone].is_joint &&
            (twin == PT_NO_BONE || strcmp(parent_name(character, twin), parent_name(added, bone)) != 0)) {
            return false;
        }
    }
    return pt_armature_joint_count(added) > 0;
}

/* The added actions, from `first` on, may have got other names, which their strips must use. */
static bool follow_new_names(const pt_document **document, int first, const pt_document *added)
{
    for (int i = 0; i < pt_count(added->actions); i++) {
        pt_action *mix = added->actions[i].strips ? pt_document_edit_action(document, first + i) : NULL;
        pt_strip *strips = mix ? pt_block_edit(mix->strips) : NULL;
        if (!strips && added->actions[i].strips) {
            return false;
        }
        for (int k = 0; k < pt_count(strips); k++) {
            const int source = first + pt_document_action_named(added, strips[k].action);
            pt_block_release(strips[k].action);
            strips[k].action = pt_block_share((*document)->actions[source].name);
        }
        if (strips) {
            mix->strips = strips;
        }
    }
    return true;
}

static bool append_actions(const pt_document **document, const pt_document *added)
{
    const int count = pt_count(added->actions);
    const int first = pt_count((*document)->actions);
    for (int i = 0; i < count; i++) {
        pt_action *action = pt_document_append_action(
            document, count == 1 && !added->bookmark.given ? added->objects[0].name : added->actions[i].name);
        if (!action) {
            return false;
        }
        action->curves = pt_block_share(added->actions[i].curves);
        action->strips = pt_block_share(added->actions[i].strips);
    }
    return follow_new_names(document, first, added);
}

static pt_status merge_actions(const pt_document **document, const pt_document *added, pt_error *error)
{
    int bound_curves = 0;
    for (int i = 0; i < pt_count(added->actions); i++) {
        bound_curves += pt_action_bound_curves(&added->actions[i], (*document)->objects[0].armature);
    }
    if (bound_curves == 0) {
        return pt_fail(error, PT_BAD_INPUT, "it has no mesh, and no action that names a bone of \"%s\"",
                       (*document)->objects[0].name);
    }
    pt_object *character = append_actions(document, added) ? pt_document_edit_object(document, 0) : NULL;
    if (!character) {
        return pt_fail_memory(error);
    }
    character->action = pt_count((*document)->actions) - 1;
    return PT_OK;
}

/* A model's object plays its last action, and a saved one what it did. */
static bool append_object(const pt_document **document, const pt_document *added, int index, int first_action)
{
    pt_object *object = pt_document_append_object(document);
    if (!object) {
        return false;
    }
    *object = added->objects[index];
    const int action = added->bookmark.given ? object->action : pt_count(added->actions) - 1;
    object->action = action == PT_NO_ACTION ? PT_NO_ACTION : first_action + action;
    pt_block_share(object->name);
    pt_block_share(object->armature);
    pt_block_share(object->pose);
    pt_block_share(object->bindings);
    pt_block_share(object->segmented);
    return true;
}

pt_status pt_document_merge(const pt_document **document, const pt_document *added, pt_error *error)
{
    const pt_object *source = &added->objects[0];
    const int first_action = pt_count((*document)->actions);
    const bool only_actions = pt_count(source->bindings) == 0 ||
                              (pt_count(added->actions) > 0 &&
                               has_same_skeleton((*document)->objects[0].armature, source->armature));
    if (only_actions && merge_actions(document, added, error) != PT_OK) {
        return error->status;
    }
    bool good = only_actions || append_actions(document, added);
    for (int i = only_actions; good && i < pt_count(added->objects); i++) {
        good = append_object(document, added, i, first_action);
    }
    return good ? PT_OK : pt_fail_memory(error);
}
