#include "eval/contacts/probe.h"

#include "anim/mix.h"
#include "anim/sample.h"

static bool is_plain(const pt_joint_probe *probe)
{
    const pt_object *object = &probe->document->objects[probe->object];
    const pt_action *action = pt_document_action_of(probe->document, probe->object);
    return action && !action->strips && !object->parent.object && !pt_object_ik_rig(object).targets &&
           pt_joints_constraint_count(object->joints) == 0 && !pt_bone_reference_is_given(&probe->on);
}

static void add_curve(pt_joint_probe *probe, const pt_curve *curve)
{
    const pt_property property = curve->path.property;
    if (property >= PT_OBJECT_TRANSLATION && property <= PT_OBJECT_SCALE) {
        probe->curves[probe->curve_count++] =
            (pt_probed_curve){curve, (pt_property)(property - PT_OBJECT_TRANSLATION), &probe->placement};
    } else if (pt_property_is_transform(property)) {
        const int bone = pt_armature_find(probe->skeleton.armature, curve->path.bone);
        if (bone != PT_NO_BONE && probe->is_needed[bone]) {
            probe->curves[probe->curve_count++] =
                (pt_probed_curve){curve, property, &probe->skeleton.locals[bone]};
        }
    }
}

static bool list_curves(pt_joint_probe *probe)
{
    const pt_object *object = &probe->document->objects[probe->object];
    const pt_bone *bones = object->armature->bones;
    const pt_curve *curves = pt_document_action_of(probe->document, probe->object)->curves;
    probe->placement = object->placement;
    probe->is_needed = pt_arena_allocate_zeroed(&probe->arena, pt_count(bones), sizeof *probe->is_needed);
    probe->curves = pt_arena_allocate(&probe->arena, pt_count(curves) + 1, sizeof *probe->curves);
    if (!probe->is_needed || !probe->curves ||
        !pt_skeleton_init(&probe->skeleton, object->armature, &object->placement, &probe->arena)) {
        return false;
    }
    for (int bone = pt_max(probe->limb.joint, probe->limb.toes); bone != PT_NO_BONE;
         bone = bones[bone].parent) {
        probe->is_needed[bone] = true;
    }
    for (int i = 0; i < pt_count(curves); i++) {
        add_curve(probe, &curves[i]);
    }
    return true;
}

/* An object with no action keeps its edits at every time, so they are its pose. */
static bool drop_edits(const pt_document **document)
{
    for (int object = 0; object < pt_count((*document)->objects); object++) {
        const pt_object *own = &(*document)->objects[object];
        if (own->action != PT_NO_ACTION && pt_object_has_edits(own)) {
            pt_object *changed = pt_document_edit_object(document, object);
            if (!changed) {
                return false;
            }
            pt_object_drop_edits(changed);
        }
    }
    return true;
}

pt_status pt_joint_probe_open(pt_joint_probe *probe, const pt_document *document, pt_bone_handle joint,
                              const pt_bone_reference *on, pt_error *error)
{
    *probe = (pt_joint_probe){.document = pt_block_retain(document),
                              .object = joint.object,
                              .limb = pt_limb_joints_of(document->objects[joint.object].armature, joint.bone),
                              .on = on ? *on : (pt_bone_reference){0},
                              .strip = -1};
    probe->is_plain = is_plain(probe);
    const bool good = probe->is_plain ? list_curves(probe) : drop_edits(&probe->document);
    return good ? PT_OK : pt_fail_memory(error);
}

void pt_joint_probe_release(pt_joint_probe *probe)
{
    pt_evaluation_release(&probe->posed);
    pt_arena_release(&probe->arena);
    pt_block_release(probe->document);
    probe->document = NULL;
}

static pt_strip *edit_strips(pt_joint_probe *probe)
{
    return pt_document_edit_strips(&probe->document, probe->document->objects[probe->object].action);
}

pt_status pt_joint_probe_follow_strip(pt_joint_probe *probe, int strip, float mix_time, float strip_time,
                                      pt_error *error)
{
    pt_strip *strips = edit_strips(probe);
    if (!strips) {
        return pt_fail_memory(error);
    }
    const pt_strip old = strips[strip];
    probe->strip = strip;
    probe->mix_rate = (old.reverse ? -1 : 1) / old.speed;
    probe->mix_time = mix_time - strip_time * probe->mix_rate;
    const pt_armature *armature = probe->document->objects[probe->object].armature;
    for (int i = 0; i < pt_count(strips); i++) {
        const pt_curve *curves = pt_strip_curves(probe->document->actions, &strips[i]);
        if (strips[i].track >= old.track &&
            pt_strip_replaces_limb(&strips[i], curves, armature, probe->limb.joint)) {
            strips[i].influence = 0;
        }
    }
    strips[strip] = (pt_strip){old.action, old.mask, old.track, .speed = 1, .repeat = 1, .influence = 1};
    return PT_OK;
}

static pt_joint_sample read_joint(const pt_skeleton *skeleton, const pt_limb_joints *limb)
{
    const pt_transform world = pt_affine_decompose(&skeleton->world[limb->joint]);
    const pt_quat into_joint = pt_quat_inverse(world.rotation);
    const pt_quat out_of_body = pt_quat_inverse(pt_armature_into_body(skeleton->armature).rotation);
    return (pt_joint_sample){
        .position = world.translation,
        .rotation = world.rotation,
        .ball = pt_quat_rotate(into_joint, pt_vec3_sub(pt_limb_ball(skeleton, limb), world.translation)),
        .toes = limb->toes == PT_NO_BONE
                    ? PT_QUAT_IDENTITY
                    : pt_quat_mul(into_joint, pt_affine_decompose(&skeleton->world[limb->toes]).rotation),
        .top = skeleton->world[limb->top].origin,
        .body = pt_quat_mul(pt_affine_decompose(&skeleton->placement).rotation, out_of_body),
        .limb_length = pt_limb_length(skeleton, limb),
        .carrier = PT_AFFINE_IDENTITY,
    };
}

pt_joint_sample pt_joint_probe_read(const pt_joint_probe *probe, const pt_evaluation *posed)
{
    pt_joint_sample sample = read_joint(&posed->skeletons[probe->object], &probe->limb);
    pt_bone_handle carrier;
    if (pt_bone_reference_is_given(&probe->on) &&
        pt_document_resolve(probe->document, probe->object, &probe->on, &carrier)) {
        sample.carrier = *pt_skeleton_space(&posed->skeletons[carrier.object], carrier.bone);
    }
    return sample;
}

static pt_joint_sample sample_ancestors(pt_joint_probe *probe, float time)
{
    for (int i = 0; i < probe->curve_count; i++) {
        float value[4];
        pt_curve_sample(probe->curves[i].curve, time, value);
        pt_property_write(probe->curves[i].transform, probe->curves[i].property, value);
    }
    probe->skeleton.placement = pt_affine_from_transform(&probe->placement);
    for (int bone = 0; bone <= pt_max(probe->limb.joint, probe->limb.toes); bone++) {
        if (probe->is_needed[bone]) {
            pt_skeleton_update_bone(&probe->skeleton, bone);
        }
    }
    return read_joint(&probe->skeleton, &probe->limb);
}

pt_status pt_joint_probe_sample(pt_joint_probe *probe, float time, pt_joint_sample *sample, pt_error *error)
{
    if (probe->is_plain) {
        *sample = sample_ancestors(probe, time);
        return PT_OK;
    }
    float scene_time = time;
    if (probe->strip >= 0) {
        pt_strip *strips = edit_strips(probe);
        if (!strips) {
            return pt_fail_memory(error);
        }
        scene_time = probe->mix_time + time * probe->mix_rate;
        strips[probe->strip].start = scene_time - time;
        strips[probe->strip].holds = true;
    }
    if (pt_evaluate_before_contacts(&probe->posed, probe->document, scene_time, error) != PT_OK) {
        return error->status;
    }
    *sample = pt_joint_probe_read(probe, &probe->posed);
    return PT_OK;
}
