#include "eval/animate.h"

#include "anim/blend.h"
#include "eval/action_scope.h"

/* A constraint that was made for other actions has no influence, except through a mix's strips. */
static bool scope_influences(const pt_pose *pose, float time)
{
    const pt_object *object = &pose->rest->objects[pose->object];
    const pt_action *action = pt_document_action_of(pose->rest, pose->object);
    bool good = true;
    for (int bone = 0; good && bone < pt_count(object->joints); bone++) {
        const pt_constraint *constraints = object->joints[bone].constraints;
        for (int i = 0; good && i < pt_count(constraints); i++) {
            const pt_property_path path =
                pt_influence_path(object->armature->bones[bone].name, constraints[i].name);
            if (pt_constraint_applies_to(&constraints[i], object->action) ||
                (action && pt_curves_find(action->curves, path))) {
                continue;
            }
            const pt_bone_handle owner = {pose->object, bone};
            const float influence = action ? pt_strips_constraint_influence(pose->rest, owner, i, time) : 0;
            good = pt_pose_set(pose, (pt_property_handle){PT_INFLUENCE, pose->object, bone, i, .width = 1},
                               &influence);
        }
    }
    return good;
}

bool pt_animate_object(const pt_pose *pose, float time)
{
    const pt_action *action = pt_document_action_of(pose->rest, pose->object);
    return (!action || pt_pose_apply_action(pose, pose->rest->actions, action, time)) &&
           scope_influences(pose, time) &&
           pt_pose_apply_curves(pose, pose->rest->objects[pose->object].edits, 0);
}

const pt_document *pt_document_at_time(const pt_document *document, float time)
{
    const pt_document *animated = pt_block_retain(document);
    for (int object = 0; object < pt_count(document->objects); object++) {
        if (!pt_animate_object(&(pt_pose){NULL, document, &animated, object}, time)) {
            pt_block_release(animated);
            return NULL;
        }
    }
    return animated;
}

void pt_render_settings_animate(pt_render_settings *settings, const pt_document *rest,
                                const pt_document *animated)
{
    pt_document result = {.settings = *settings};
    for (int property = 0; property < PT_PROPERTY_COUNT; property++) {
        const pt_field *field = &pt_properties[property].field;
        const char *value = (const char *)animated + field->offset;
        if (pt_properties[property].owner == PT_OWNER_SCENE &&
            memcmp(value, (const char *)rest + field->offset, field->size) != 0) {
            memcpy((char *)&result + field->offset, value, field->size);
        }
    }
    result.settings.orbit.has_aim |= animated->settings.orbit.has_aim && !rest->settings.orbit.has_aim;
    *settings = result.settings;
}
