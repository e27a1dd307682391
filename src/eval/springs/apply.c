#include "eval/springs/apply.h"

#include "eval/assign_actions.h"
#include "eval/contacts/active.h"

typedef struct spring_pass {
    pt_evaluation *posed;
    const pt_document *document;
    float time;
    pt_spring_mode mode;

    /* For each spring bone, by object and then bone: how much of its swing shows. */
    float *influences;
    int count;
} spring_pass;

bool pt_object_springs_act(const pt_document *document, int object)
{
    return pt_joints_have_springs(document->objects[object].joints) && pt_any_object_has_action(document);
}

/* From 0 to 1 for each bone, in the arena: how firmly it, or a bone below it, is held in its place. NULL if
 * memory runs out. */
static const float *find_holds(const spring_pass *job, int index)
{
    const pt_object *object = &job->document->objects[index];
    const pt_bone *bones = object->armature->bones;
    float *holds = pt_arena_allocate_zeroed(&job->posed->arena, pt_count(bones), sizeof *holds);
    pt_active_contacts contacts;
    if (!holds ||
        !pt_active_contacts_find(&contacts, job->posed->document, index, job->time, &job->posed->arena)) {
        return NULL;
    }
    for (int i = 0; i < contacts.count; i++) {
        const pt_active_contact *contact = &contacts.list[i];
        holds[contact->joint] = pt_minf(holds[contact->joint] + contact->fade * contact->influence, 1);
    }
    for (int i = 0; job->mode == PT_SPRINGS_WHILE_POSING && i < pt_count(object->edits); i++) {
        const int bone = pt_armature_find(object->armature, object->edits[i].path.bone);
        if (bone != PT_NO_BONE && pt_property_is_transform(object->edits[i].path.property)) {
            holds[bone] = 1;
        }
    }
    const pt_ik_rig rig = pt_evaluation_ik_rig(job->posed, index);
    for (int bone = pt_count(bones) - 1; bone >= 0; bone--) {
        holds[bone] = pt_ik_rig_target(rig, bone)->pin.has_position ? 1 : holds[bone];
        if (bones[bone].parent != PT_NO_BONE) {
            holds[bones[bone].parent] = pt_maxf(holds[bones[bone].parent], holds[bone]);
        }
    }
    return holds;
}

/* False if memory runs out. */
static bool append_influences(spring_pass *job, int index)
{
    const pt_object *animated = &job->posed->document->objects[index];
    const pt_bone *bones = animated->armature->bones;
    const pt_ik_rig rig = pt_evaluation_ik_rig(job->posed, index);
    const float *holds = find_holds(job, index);
    float *inherited = pt_arena_allocate(&job->posed->arena, pt_count(bones), sizeof *inherited);
    for (int bone = 0; holds && inherited && bone < pt_count(bones); bone++) {
        const int parent = bones[bone].parent;
        inherited[bone] = pt_clampf(animated->joints[bone].spring_influence, 0, 1) *
                          (parent == PT_NO_BONE ? 1 : inherited[parent]);
        if (animated->joints[bone].spring) {
            job->influences[job->count++] =
                pt_ik_rig_target(rig, bone)->frozen ? 0 : inherited[bone] * (1 - holds[bone]);
        }
    }
    return holds && inherited;
}

/* False if memory runs out. */
static bool find_influences(spring_pass *job)
{
    const pt_object *objects = job->document->objects;
    int bone_count = 0;
    for (int object = 0; object < pt_count(objects); object++) {
        bone_count += pt_count(objects[object].joints);
    }
    job->influences = pt_arena_allocate(&job->posed->arena, bone_count, sizeof *job->influences);
    bool good = job->influences != NULL;
    for (int object = 0; good && object < pt_count(objects); object++) {
        good = !pt_joints_have_springs(objects[object].joints) || append_influences(job, object);
    }
    return good;
}

static bool shows_any_swing(const spring_pass *job)
{
    bool shows = false;
    for (int i = 0; i < job->count; i++) {
        shows |= job->influences[i] > 0;
    }
    return shows;
}

static void swing_bones(const spring_pass *job, const pt_quat *swings)
{
    int next = 0;
    for (int object = 0; object < pt_count(job->document->objects); object++) {
        const pt_joint_settings *joints = job->document->objects[object].joints;
        pt_skeleton *skeleton = &job->posed->skeletons[object];
        const int first = next;
        for (int bone = 0; bone < pt_count(joints); bone++) {
            if (joints[bone].spring && job->influences[next] > 0) {
                pt_quat *rotation = &skeleton->locals[bone].rotation;
                const pt_quat swing = pt_quat_slerp(PT_QUAT_IDENTITY, swings[next], job->influences[next]);
                *rotation = pt_quat_normalize(pt_quat_mul(*rotation, swing));
                job->posed->is_held[object][bone] = true;
            }
            next += joints[bone].spring != NULL;
        }
        if (next > first) {
            pt_skeleton_update(skeleton);
        }
    }
}

static pt_status apply_springs(spring_pass *job, pt_error *error)
{
    if (!find_influences(job)) {
        return pt_fail_memory(error);
    }
    if (!shows_any_swing(job)) {
        return PT_OK;
    }
    pt_quat *swings = pt_arena_allocate(&job->posed->arena, job->count, sizeof *swings);
    if (!swings || !pt_evaluation_allocate_held_flags(job->posed)) {
        return pt_fail_memory(error);
    }
    if (pt_document_spring_swings(job->document, job->mode, job->time, swings, error) != PT_OK) {
        return error->status;
    }
    swing_bones(job, swings);
    return pt_evaluate_around_held_bones(job->posed, error);
}

pt_status pt_evaluate_with_springs(pt_evaluation *evaluation, const pt_document *document, float time,
                                   pt_spring_mode mode, pt_error *error)
{
    if (pt_evaluate_bones(evaluation, document, time, error) != PT_OK) {
        return error->status;
    }
    bool any_act = false;
    for (int object = 0; !any_act && object < pt_count(document->objects); object++) {
        any_act = pt_object_springs_act(document, object);
    }
    spring_pass job = {.posed = evaluation, .document = document, .time = time, .mode = mode};
    return any_act ? apply_springs(&job, error) : PT_OK;
}
