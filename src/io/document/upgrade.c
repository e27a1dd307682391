#include "io/document/upgrade.h"

#include "anim/unkeyed_edits.h"
#include "humanoid/detect.h"
#include "model/validate.h"
#include "ops/shot/membership.h"

/* What a POSE record had for each bone besides its rig settings. */
typedef struct version4_joint {
    bool edited[PT_TRANSFORM_PROPERTIES];
    bool morphs_at_rest, influences_edited;

    /* From rest: added to the translation, acting before the rotation, and multiplying the scale. Where that
     * is zero, the scale is the change less one. */
    pt_transform change;
    pt_joint_target target; /* it applied in every action */
} version4_joint;

static const pt_field JOINT_FIELDS[] = {
    PT_FIELD(version4_joint, FLAG, edited[PT_TRANSLATION], "moved"),
    PT_FIELD(version4_joint, FLAG, edited[PT_ROTATION], "turned"),
    PT_FIELD(version4_joint, FLAG, edited[PT_SCALE], "scaled"),
    PT_FIELD(version4_joint, FLAG, morphs_at_rest, "morphs_at_rest"),
    PT_FIELD(version4_joint, FLAG, influences_edited, "influences_edited"),
    PT_FIELD(version4_joint, FLOATS, change.translation, "translation"),
    PT_FIELD(version4_joint, FLOATS, change.rotation, "rotation", .initial = {0, 0, 0, 1}),
    PT_FIELD(version4_joint, FLOATS, change.scale, "scale", .initial = {1, 1, 1}),
    PT_FIELD(version4_joint, FLAG, target.frozen, "frozen"),
    PT_FIELD(version4_joint, FLOATS, target.frozen_rotation, "frozen_rotation"),
    PT_FIELD(version4_joint, FLAG, target.pole.given, "has_pole"),
    PT_FIELD(version4_joint, FLOATS, target.pole.position, "pole"),
    PT_FIELD(version4_joint, FLAG, target.pin.has_position, "pinned"),
    PT_FIELD(version4_joint, FLAG, target.pin.has_rotation, "pin_holds_rotation"),
    PT_FIELD(version4_joint, FLOATS, target.pin.position, "pin_position"),
    PT_FIELD(version4_joint, FLOATS, target.pin.rotation, "pin_rotation"),
    {0},
};
static const pt_block_type joints_type = {.element_size = sizeof(version4_joint)};
static const pt_schema JOINTS = {&joints_type, JOINT_FIELDS, PT_OWNER_NONE};

static const pt_field CONSTRAINT_FIELDS[] = {
    {.type = PT_FIELD_FLOATS, .size = sizeof(float), .name = "unkeyed_influence", PT_RANGE(0, 1)}, {0}};
static const pt_schema CONSTRAINTS = {&pt_floats_type, CONSTRAINT_FIELDS, PT_OWNER_NONE};

/* A DOCU record had each light as one array. */
static const pt_field DOCUMENT_FIELDS[] = {
    PT_FIELD(pt_look, FLOATS, lights[PT_KEY_LIGHT], "key_light",
             .initial = {-42, 38, 0.84F, 1, 0.94F, 0.86F}),
    PT_FIELD(pt_look, FLOATS, lights[PT_FILL_LIGHT], "fill_light",
             .initial = {53, 5, 0.25F, 0.68F, 0.79F, 1}),
    PT_FIELD(pt_look, FLOATS, lights[PT_RIM_LIGHT], "rim_light",
             .initial = {142, 21, 0.85F, 0.73F, 0.82F, 1}),
    {0},
};
static const pt_block_type looks_type = {.element_size = sizeof(pt_look)};
static const pt_schema DOCUMENT = {&looks_type, DOCUMENT_FIELDS, PT_OWNER_NONE};

const pt_schema *pt_version4_removed_fields(const pt_schema *schema)
{
    if (schema == &pt_joint_settings_schema) {
        return &JOINTS;
    }
    if (schema == &pt_document_schema) {
        return &DOCUMENT;
    }
    return schema == &pt_constraints_schema ? &CONSTRAINTS : NULL;
}

void pt_version4_release(pt_version4 *version4)
{
    pt_block_release(version4->removed);
    pt_pointer_map_release(&version4->numbers);
    *version4 = (pt_version4){0};
}

/* A cubic curve had its tangents among its values. A curve with the wrong number of values is left for
 * validation to find. */
static bool split_splines(pt_curve *curves)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(curves); i++) {
        pt_curve *curve = &curves[i];
        const bool is_spline = curve->interpolation == PT_CUBIC && !curve->tangents && curve->width > 0 &&
                               pt_count(curve->values) == 3 * (int64_t)pt_count(curve->times) * curve->width;
        good = !is_spline || pt_curve_split_spline(curve);
    }
    return good;
}

bool pt_version4_add_block(pt_version4 *version4, void *block, const void *removed)
{
    if (!removed) {
        return pt_block_type_of(block) != &pt_curves_type || split_splines(block);
    }
    const int count = pt_count(version4->removed);
    int *number = pt_pointer_map_at(&version4->numbers, block);
    const void **grown = number ? pt_block_resize(version4->removed, &pt_links_type, count + 1) : NULL;
    if (!grown) {
        pt_block_release(removed);
        return false;
    }
    grown[count] = removed;
    version4->removed = grown;
    *number = count + 1;
    return true;
}

static const void *removed_of(const pt_version4 *version4, const void *block)
{
    return block ? version4->removed[pt_pointer_map_get(&version4->numbers, block) - 1] : NULL;
}

static float changed_scale(float rest, float change)
{
    return rest != 0 ? rest * change : change - 1;
}

static pt_transform changed_transform(const pt_transform *rest, const pt_transform *change)
{
    return (pt_transform){
        pt_vec3_add(rest->translation, change->translation),
        pt_quat_mul(rest->rotation, change->rotation),
        {changed_scale(rest->scale.x, change->scale.x), changed_scale(rest->scale.y, change->scale.y),
         changed_scale(rest->scale.z, change->scale.z)},
    };
}

static bool upgrade_transform_edits(pt_object *object, const version4_joint *old_joints, pt_arena *arena)
{
    const int count = pt_count(old_joints);
    pt_transform *locals = pt_arena_allocate(arena, count, sizeof *locals);
    pt_transform_flags *flags = pt_arena_allocate(arena, count, sizeof *flags);
    for (int bone = 0; locals && flags && bone < count; bone++) {
        locals[bone] = changed_transform(&object->armature->bones[bone].rest, &old_joints[bone].change);
        memcpy(flags[bone], old_joints[bone].edited, sizeof *flags);
    }
    return locals && flags && pt_object_set_bone_edits(object, locals, flags);
}

static bool upgrade_other_edits(const pt_version4 *version4, pt_object *object,
                                const version4_joint *old_joints)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(object->bindings); i++) {
        const pt_binding *binding = &object->bindings[i];
        const int width = pt_count(binding->morph_weights);
        if (width > 0 && old_joints[pt_armature_find(object->armature, binding->node)].morphs_at_rest) {
            good = pt_object_set_edit(object, pt_bone_path(binding->node, PT_MORPH_WEIGHTS), width,
                                      binding->morph_weights);
        }
    }
    for (int bone = 0; good && bone < pt_count(old_joints); bone++) {
        const pt_constraint *constraints = object->joints[bone].constraints;
        const float *influences = removed_of(version4, constraints);
        for (int i = 0; good && old_joints[bone].influences_edited && i < pt_count(constraints); i++) {
            const pt_property_path path =
                pt_influence_path(object->armature->bones[bone].name, constraints[i].name);
            good = pt_object_set_edit(object, path, 1, &influences[i]);
        }
    }
    return good;
}

static bool upgrade_targets(pt_object *object, const version4_joint *old_joints, int action_count)
{
    bool good = true;
    for (int bone = 0; good && bone < pt_count(old_joints); bone++) {
        good = pt_object_set_target(object, PT_NO_ACTION, bone, &old_joints[bone].target);
    }
    const pt_joint_target *joints = pt_targets_of_action(object->targets, PT_NO_ACTION);
    for (int action = 0; good && joints && action < action_count; action++) {
        good = pt_targets_set_action(&object->targets, action, joints);
    }
    return good;
}

static bool upgrade_object(const pt_version4 *version4, const pt_document **document, int index)
{
    pt_object *object = pt_document_edit_object(document, index);
    if (!object) {
        return false;
    }
    const version4_joint *old_joints = removed_of(version4, object->joints);
    pt_arena scratch = {0};
    const bool good = upgrade_transform_edits(object, old_joints, &scratch) &&
                      upgrade_other_edits(version4, object, old_joints) &&
                      upgrade_targets(object, old_joints, pt_count((*document)->actions));
    pt_arena_release(&scratch);
    return good;
}

/* The action of an object that a prop's current action passes the prop to, or PT_NO_ACTION. */
static int action_of_holder(const pt_document *document, int prop)
{
    const pt_object *object = &document->objects[prop];
    const pt_action *action = pt_document_action_of(document, prop);
    for (int bone = 0; action && pt_object_is_prop(object) && bone < pt_count(object->joints); bone++) {
        const pt_constraint *constraints = object->joints[bone].constraints;
        for (int i = 0; i < pt_count(constraints); i++) {
            const pt_property_path path =
                pt_influence_path(object->armature->bones[bone].name, constraints[i].name);
            pt_bone_handle holder;
            if (constraints[i].kind == PT_CHILD_OF && pt_curves_find(action->curves, path) &&
                pt_document_resolve(document, prop, &constraints[i].target, &holder) &&
                pt_document_action_of(document, holder.object)) {
                return document->objects[holder.object].action;
            }
        }
    }
    return PT_NO_ACTION;
}

/* A prop's hand-overs were an action of its own, and become a part of its holder's shot. */
static bool join_shots(const pt_document **document)
{
    bool good = true;
    for (int prop = 0; good && prop < pt_count((*document)->objects); prop++) {
        const int lead = pt_shot_lead(*document, action_of_holder(*document, prop));
        good = lead == PT_NO_ACTION || pt_shot_join(document, lead, prop);
    }
    return good;
}

/* The bones had no marks for heads, tails and wings. Objects that shared an armature still do. */
static pt_status detect_anatomy(pt_object *objects, int first, pt_error *error)
{
    const pt_armature *old = objects[first].armature;
    for (int i = 0; i < first; i++) {
        if (objects[i].armature == old) {
            return PT_OK;
        }
    }
    pt_armature *armature = pt_block_edit(pt_block_retain(old));
    if (!armature) {
        return pt_fail_memory(error);
    }
    const pt_status status = pt_armature_detect_anatomy(armature, error);
    for (int i = pt_count(objects) - 1; status == PT_OK && i >= first; i--) {
        if (objects[i].armature == old) {
            pt_block_release(old);
            objects[i].armature = pt_block_retain(armature);
        }
    }
    pt_block_release(armature);
    return status;
}

pt_status pt_version4_upgrade(const pt_version4 *version4, const pt_document **document, pt_error *error)
{
    const pt_look *look = removed_of(version4, *document);
    pt_document *own = pt_document_edit(document);
    if (!own) {
        return pt_fail_memory(error);
    }
    if (look) {
        memcpy(own->settings.look.lights, look->lights, sizeof look->lights);
    }
    for (int object = 0; object < pt_count(own->objects); object++) {
        if (!upgrade_object(version4, document, object)) {
            return pt_fail_memory(error);
        }
    }
    if (pt_document_number_repeated_actions(document, error) != PT_OK ||
        pt_validate_document(*document, error) != PT_OK) {
        return error->status;
    }
    for (int object = 0; object < pt_count((*document)->objects); object++) {
        pt_object *edited = pt_document_edit_object(document, object);
        if (!edited) {
            return pt_fail_memory(error);
        }
        if (detect_anatomy(edited - object, object, error) != PT_OK) {
            return error->status;
        }
    }
    return join_shots(document) ? PT_OK : pt_fail_memory(error);
}
