/* Adding a later file's document to one that is open: its actions, its objects, or both. */
#include <string.h>

#include "scene/retargeting.h"
#include "scene/units.h"

/* A share of a limb's bone: how far its end may be from another rig's for the two to be one build. */
static const float SAME_BUILD = 0.02F;

/* Likewise for two rests to be one pose, and then in radians for them to have one roll. */
static const float SAME_PLACE = 0.05F;
static const float SAME_ROLL = 0.3F;

static const char *parent_joint_name(const pt_armature *armature, int bone)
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
            (twin == PT_NO_BONE ||
             strcmp(parent_joint_name(character, twin), parent_joint_name(added, bone)) != 0)) {
            return false;
        }
    }
    return pt_armature_joint_count(added) > 0;
}

/* The added actions, from `first` on, may have got other names, which their strips must use. */
static bool follow_new_names(const pt_document **document, int first, const pt_document *added)
{
    for (int i = 0; i < pt_count(added->actions); i++) {
        if (!added->actions[i].strips) {
            continue;
        }
        pt_strip *strips = pt_document_edit_strips(document, first + i);
        if (!strips) {
            return false;
        }
        for (int k = 0; k < pt_count(strips); k++) {
            const int source = first + pt_document_action_named(added, strips[k].action);
            pt_text_link_assign(&strips[k].action, (*document)->actions[source].name);
        }
    }
    return true;
}

const char *pt_document_added_action_name(const pt_document *added, int action)
{
    return pt_count(added->actions) == 1 && !added->bookmark.given ? added->objects[0].name
                                                                   : added->actions[action].name;
}

static bool append_actions(const pt_document **document, const pt_document *added)
{
    const int count = pt_count(added->actions);
    const int first = pt_count((*document)->actions);
    for (int i = 0; i < count; i++) {
        pt_action *action = pt_document_append_action(document, pt_document_added_action_name(added, i));
        if (!action) {
            return false;
        }
        action->curves = pt_block_share(added->actions[i].curves);
        action->strips = pt_block_share(added->actions[i].strips);
    }
    return follow_new_names(document, first, added);
}

static bool ends_limb_bone(pt_role role)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    return left == PT_ROLE_LOWER_ARM || left == PT_ROLE_HAND || left == PT_ROLE_LOWER_LEG ||
           left == PT_ROLE_FOOT;
}

/* Keys mean the same on both only if the limbs also have the same lengths and axes. A motion file may have
 * any pose for its rest, so a roll can be told from a turn only where the two stand alike. */
static bool has_same_build(const pt_armature *character, const pt_armature *added)
{
    bool same = has_same_skeleton(character, added) && character->z_up == added->z_up;
    bool stand_alike = true;
    bool is_rolled = false;
    for (int bone = 0; same && bone < pt_count(added->bones); bone++) {
        const pt_bone *theirs = &added->bones[bone];
        if (!ends_limb_bone(theirs->role)) {
            continue;
        }
        const int twin = pt_armature_find(character, theirs->name);
        const pt_bone *ours = &character->bones[twin];
        const pt_vec3 offset = ours->rest.translation;
        const pt_vec3 head = pt_armature_rest_of(character, twin).origin;
        const float length =
            pt_vec3_distance(head, pt_armature_rest_of(character, ours->parent_joint).origin);
        same = pt_vec3_distance(offset, theirs->rest.translation) <= SAME_BUILD * pt_vec3_length(offset);
        stand_alike &= pt_vec3_distance(head, pt_armature_rest_of(added, bone).origin) <= SAME_PLACE * length;
        is_rolled |= pt_quat_angle_between(ours->rest.rotation, theirs->rest.rotation) > SAME_ROLL;
    }
    return same && !(stand_alike && is_rolled);
}

static pt_status retarget_actions(const pt_document **document, int object, const pt_document *added,
                                  pt_error *error)
{
    pt_retargeter job;
    pt_status status = pt_retargeter_open(&job, added, *document, object, error);
    for (int i = 0; status == PT_OK && i < pt_count(added->actions); i++) {
        pt_action *action = pt_document_append_action(document, pt_document_added_action_name(added, i));
        status = action ? pt_retargeter_run(&job, i, false, &action->curves, error) : pt_fail_memory(error);
    }
    pt_retargeter_release(&job);
    return status;
}

/* A humanoid's motion on what is none fails as a retargeting does, which tells what is missing. */
static pt_status merge_actions(const pt_document **document, int object, const pt_document *added,
                               pt_error *error)
{
    const pt_armature *ours = (*document)->objects[object].armature;
    const pt_armature *theirs = added->objects[0].armature;
    int bound_curves = 0;
    for (int i = 0; i < pt_count(added->actions); i++) {
        bound_curves += pt_action_bound_curves(&added->actions[i], ours);
    }
    pt_status status = PT_OK;
    if (pt_count(added->actions) > 0 && pt_armature_is_humanoid(theirs) && !has_same_build(ours, theirs) &&
        (pt_armature_is_humanoid(ours) || !has_same_skeleton(ours, theirs))) {
        status = retarget_actions(document, object, added, error);
    } else if (bound_curves == 0) {
        status = pt_fail(error, PT_BAD_INPUT,
                         "it has no mesh, is no humanoid, and has no action that names a bone of \"%s\"",
                         (*document)->objects[object].name);
    } else if (!append_actions(document, added) || !pt_convert_travel(document, object, added)) {
        status = pt_fail_memory(error);
    }
    return status == PT_OK
               ? pt_document_set_action(document, object, pt_count((*document)->actions) - 1, error)
               : status;
}

/* Gives the added objects, from `first` on, names that neither document has. */
static pt_status make_room_for_names(const pt_document *document, const pt_document **added, int first,
                                     pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = first; status == PT_OK && i < pt_count((*added)->objects); i++) {
        if (pt_document_object_named(document, (*added)->objects[i].name) != PT_NO_OBJECT) {
            const char *name = pt_document_unused_object_name(document, *added, (*added)->objects[i].name);
            status = name ? pt_document_rename_object(added, i, name, error) : pt_fail_memory(error);
            pt_block_release(name);
        }
    }
    return status;
}

static bool has_pose(const pt_document *document, const char *name)
{
    for (int i = 0; i < pt_count(document->poses); i++) {
        if (strcmp(document->poses[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* The actions from `first` on are those of `added`. Its stored poses come too, unless their names are in use.
 */
static bool take_belongings(const pt_document **document, int first, const pt_document *added)
{
    for (int i = 0; i < pt_count(added->actions); i++) {
        pt_action *action = pt_document_edit_action(document, first + i);
        if (!action) {
            return false;
        }
        pt_text_link_assign(&action->object, added->actions[i].object);
    }
    for (int i = 0; i < pt_count(added->poses); i++) {
        if (has_pose(*document, added->poses[i].name)) {
            continue;
        }
        pt_document *own = pt_document_edit(document);
        pt_action *poses =
            own ? pt_block_resize(own->poses, &pt_actions_type, pt_count(own->poses) + 1) : NULL;
        if (!poses) {
            return false;
        }
        own->poses = poses;
        poses[pt_count(poses) - 1] = added->poses[i];
        pt_block_share_links(&pt_actions_type, &added->poses[i]);
    }
    return true;
}

/* With a stand-in, which is a name, the first is left out and what followed it follows that. A model's object
 * plays its last action, and a saved one what it did. */
static pt_status append_objects(const pt_document **document, const pt_document *source, const char *stand_in,
                                pt_error *error)
{
    const int first = stand_in != NULL;
    const int first_action = pt_count((*document)->actions) - pt_count(source->actions);
    const pt_document *added = pt_block_share(source);
    pt_status status = make_room_for_names(*document, &added, first, error);
    if (status == PT_OK && stand_in) {
        status = pt_document_rename_object(&added, 0, stand_in, error);
    }
    if (status == PT_OK && !(pt_document_claim_actions(document, 0) && pt_document_claim_actions(&added, 0) &&
                             take_belongings(document, first_action, added))) {
        status = pt_fail_memory(error);
    }
    for (int i = first; status == PT_OK && i < pt_count(added->objects); i++) {
        const int action = added->bookmark.given ? added->objects[i].action : pt_count(added->actions) - 1;
        pt_object *object = pt_document_share_object(document, &added->objects[i]);
        status = object ? PT_OK : pt_fail_memory(error);
        if (object) {
            pt_spot holder;
            const float ratio =
                pt_document_parent_of(added, i, &holder) ? 1 : pt_unit_ratio(*document, added);
            object->placement.translation = pt_vec3_scale(object->placement.translation, ratio);
            object->placement.scale = pt_vec3_scale(object->placement.scale, ratio);
            object->action = action == PT_NO_ACTION ? PT_NO_ACTION : first_action + action;
        }
    }
    pt_block_release(added);
    return status;
}

pt_status pt_document_add_objects(const pt_document **document, const pt_document *added, pt_error *error)
{
    return append_actions(document, added) ? append_objects(document, added, NULL, error)
                                           : pt_fail_memory(error);
}

pt_status pt_document_merge(const pt_document **document, int object, const pt_document *added,
                            pt_error *error)
{
    const pt_object *source = &added->objects[0];
    const bool is_motion = pt_count(source->bindings) == 0 && pt_count(added->objects) == 1;
    if (!is_motion && (pt_count(added->actions) == 0 ||
                       !has_same_skeleton((*document)->objects[object].armature, source->armature))) {
        return pt_document_add_objects(document, added, error);
    }
    if (merge_actions(document, object, added, error) != PT_OK) {
        return error->status;
    }
    return append_objects(document, added, (*document)->objects[object].name, error);
}
