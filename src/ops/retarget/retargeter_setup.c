/* Chooses how actions go from one rig to another, and finds the rest pose that each rig is measured from. */
#include "humanoid/neutral_pose.h"
#include "ops/rerig/replace_armature.h"
#include "ops/rest_measurements.h"
#include "ops/retarget/face_match.h"
#include "ops/retarget/rest_estimation.h"
#include "ops/retarget/retargeter.h"

static const float SAME_POSITION = 0.02F; /* in rig sizes */
static const float LYING = 0.2F;          /* the cosine between a trunk and up */
static const float SAME_AXES = 0.5F;      /* radians */

static const pt_object *object_of(pt_object_ref object_ref)
{
    return &object_ref.document->objects[object_ref.object];
}

float pt_unit_ratio(const pt_document *document, const pt_document *other)
{
    return document->unit > 0 && other->unit > 0 ? other->unit / document->unit : 1;
}

pt_object_ref pt_document_motion_source(const pt_document *document)
{
    for (int object = 0; object < pt_count(document->objects); object++) {
        if (pt_armature_is_humanoid(document->objects[object].armature)) {
            return (pt_object_ref){document, object};
        }
    }
    return (pt_object_ref){document, 0};
}

/* Whether the rest is a frame of an action. A document's rest is deliberate, and a given bone map comes with
 * a T-pose, even if an action starts there. */
static bool rest_is_a_frame(pt_object_ref source)
{
    const pt_armature *armature = object_of(source)->armature;
    return !source.document->view_state.given && !armature->map_is_given &&
           pt_rest_is_a_frame(armature, source.document->actions);
}

static bool is_posed(pt_object_ref source)
{
    const pt_armature *armature = object_of(source)->armature;
    if (!pt_armature_is_humanoid(armature)) {
        return rest_is_a_frame(source);
    }
    const pt_stance stance = pt_armature_stance(armature);
    return stance == PT_STANCE_POSED || (stance == PT_STANCE_STANDING && rest_is_a_frame(source));
}

/* Whether the converted keys move the character exactly as they move the source, and on the same floor. */
static bool has_same_body(const pt_rig_comparison *rigs)
{
    const pt_armature *ours = rigs->match.ours;
    const pt_armature *theirs = rigs->match.theirs;
    bool is_whole = rigs->same_build;
    for (int bone = 0; bone < pt_count(ours->bones); bone++) {
        const pt_role role = ours->bones[bone].role;
        is_whole &=
            role <= PT_ROLE_ROOT || !pt_role_is_required(role) || rigs->match.their_twin[bone] != PT_NO_BONE;
    }
    if (!is_whole || rigs->is_posed || (!rigs->same_pose && pt_armature_stance(ours) == PT_STANCE_POSED)) {
        return is_whole && rigs->same_axes;
    }
    if (!rigs->same_pose && !(rigs->same_axes && fabsf(ours->facing - theirs->facing) < 5)) {
        return false;
    }
    const int hips = pt_armature_body(ours);
    const pt_vec3 their_hips = rigs->theirs.world[rigs->match.their_twin[hips]].origin;
    return pt_vec3_distance(rigs->ours.world[hips].origin, their_hips) <= SAME_POSITION * rigs->size;
}

static bool is_mirrored(const pt_rig_comparison *rigs)
{
    const int body = pt_armature_body(rigs->match.ours);
    const int twin = body == PT_NO_BONE ? PT_NO_BONE : rigs->match.their_twin[body];
    return twin != PT_NO_BONE &&
           pt_affine_is_mirrored(&rigs->ours.world[body]) != pt_affine_is_mirrored(&rigs->theirs.world[twin]);
}

static bool names_our_bone(const pt_bone_match *match, const pt_curve *curves)
{
    bool found = false;
    for (int i = 0; !found && i < pt_count(curves); i++) {
        const int bone = pt_armature_find(match->theirs, curves[i].path.bone);
        found = bone == PT_NO_BONE ? pt_armature_find(match->ours, curves[i].path.bone) != PT_NO_BONE
                                   : match->our_twin[bone] != PT_NO_BONE;
    }
    return found;
}

/* Fails unless the two rigs have the same bones, and not only some names in common. */
static pt_status check_names(const pt_retargeter *job, const char *character, pt_error *error)
{
    const pt_rig_comparison *rigs = &job->rigs;
    const pt_bone_match *match = &rigs->match;
    const int fewer = pt_min(pt_armature_joint_count(match->ours), pt_armature_joint_count(match->theirs));
    bool is_named = false;
    for (int i = 0; !is_named && i < pt_count(job->source.document->actions); i++) {
        is_named = names_our_bone(match, job->source.document->actions[i].curves);
    }
    if (!is_named) {
        return pt_fail(error, PT_BAD_INPUT,
                       "it is no humanoid, and has no action that names a bone of \"%s\"", character);
    }
    if (match->joints > 0 && 2 * match->joints < fewer) {
        return pt_fail(
            error, PT_BAD_INPUT,
            "it is no humanoid, and only %d of its %d joints have namesakes in \"%s\"; `rename` makes more",
            match->joints, pt_armature_joint_count(match->theirs), character);
    }
    if (!(rigs->same_build && rigs->same_pose) &&
        (!rigs->is_related || 3 * match->misplaced > match->joints)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "it is no humanoid, and is another skeleton than \"%s\": bones of one name have %s",
                       character, rigs->is_related ? "other parents" : "unlike lengths");
    }
    if (is_mirrored(rigs)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "it is no humanoid, and its skeleton is the mirror image of that of \"%s\"",
                       character);
    }
    return PT_OK;
}

/* Where a source bone has a twin with about the same axes, the character's T-pose is a better guide than the
 * motion. */
static const pt_armature *adopt_character_tpose(pt_retargeter *job, const pt_armature *found)
{
    const pt_transform upright = pt_armature_upright(found);
    pt_skeleton skeleton;
    if (!pt_skeleton_init(&skeleton, found, &upright, &job->arena)) {
        return NULL;
    }
    pt_skeleton_update(&skeleton);
    for (int bone = 0; bone < pt_count(found->bones); bone++) {
        const pt_role role = found->bones[bone].role;
        const pt_humanoid_bone *ours = &job->to.bones[role];
        if (role >= PT_ROLE_HIPS) {
            const pt_quat guessed = pt_affine_decompose(&skeleton.world[bone]).rotation;
            const pt_quat known =
                pt_quat_mul(pt_quat_mul(ours->to_tpose, ours->rest), pt_quat_inverse(job->rigs.axes));
            const bool fits = ours->joint != PT_NO_BONE && job->rigs.match.our_twin[bone] == ours->joint &&
                              pt_quat_angle_between(guessed, known) < SAME_AXES;
            pt_skeleton_orient(&skeleton, bone, fits ? known : guessed);
        }
        pt_skeleton_update_bone(&skeleton, bone);
    }
    return pt_armature_with_rest(found, skeleton.locals, true);
}

static bool is_upright_on_an_axis(const pt_armature *armature)
{
    const pt_vec3 hips = pt_armature_rest_of(armature, pt_armature_find_role(armature, PT_ROLE_HIPS)).origin;
    const pt_vec3 head = pt_armature_rest_of(armature, pt_armature_find_role(armature, PT_ROLE_HEAD)).origin;
    const pt_vec3 trunk = pt_quat_rotate(pt_armature_upright(armature).rotation, pt_vec3_sub(head, hips));
    return fmodf(armature->facing, 90) == 0 && pt_vec3_normalize(trunk).y > LYING;
}

/* A mesh may be bound in any pose. The rest counts as the bind pose unless two of three signs disagree: it is
 * asymmetric, it lies or faces along no axis, and an action passes through it. */
static bool is_bound_at_rest(pt_object_ref object_ref)
{
    const pt_armature *armature = object_of(object_ref)->armature;
    if (!pt_armature_is_humanoid(armature)) {
        return !rest_is_a_frame(object_ref);
    }
    const pt_stance stance = pt_armature_stance(armature);
    const int signs =
        (stance == PT_STANCE_POSED) + !is_upright_on_an_axis(armature) + rest_is_a_frame(object_ref);
    return stance == PT_STANCE_BIND || signs < 2;
}

static bool estimate_source_tpose(pt_retargeter *job, bool posed)
{
    const pt_object *source = object_of(job->source);
    const bool keeps_rest = pt_count(source->bindings) > 0
                                ? is_bound_at_rest(job->source)
                                : !posed && pt_armature_is_humanoid(source->armature);
    return keeps_rest ||
           pt_find_tpose_rest(source->armature, job->source.document->actions, &job->source_tpose);
}

/* A new reference to the character's armature in a T-pose, facing along the axis nearest to its facing. Only
 * the joints that have roles differ. NULL if memory runs out. */
static const pt_armature *build_character_tpose(const pt_armature *armature, pt_arena *arena)
{
    const pt_transform upright = pt_armature_upright(armature);
    pt_skeleton skeleton;
    if (!pt_skeleton_init(&skeleton, armature, &upright, arena)) {
        return NULL;
    }
    const double facing = 90 * floor((double)armature->facing / 90 + 0.5);
    pt_skeleton_set_tpose(&skeleton);
    pt_skeleton_rotate(&skeleton, pt_armature_body(armature),
                       pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(facing)));
    return pt_armature_with_rest(armature, skeleton.locals, true);
}

static bool has_bind_pose(const pt_armature *armature)
{
    bool found = false;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const pt_quat rotation = armature->bones[bone].bind_rotation;
        found |= pt_quat_dot(rotation, rotation) > 0;
    }
    return found;
}

/* A character that was saved in mid-pose would add its own lean and twist to every clip. Its T-pose is
 * estimated unless its bind pose is known. */
static pt_status open_character(pt_retargeter *job, pt_object_ref character, pt_error *error)
{
    const pt_document *document = pt_block_retain(character.document);
    const pt_object *own = object_of(character);
    const bool posed = pt_armature_is_humanoid(own->armature) && !is_bound_at_rest(character);
    pt_status status = PT_OK;
    if (posed && !has_bind_pose(own->armature)) {
        job->character_tpose = build_character_tpose(own->armature, &job->arena);
        status = job->character_tpose
                     ? pt_document_replace_armature(&document, own->armature, job->character_tpose,
                                                    own->bindings, error)
                     : pt_fail_memory(error);
    }
    if (status == PT_OK) {
        status = pt_object_humanoid(document, character.object, &job->to, &job->arena, error);
    }
    if (status == PT_OK && posed) {
        for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
            job->to.bones[role].head.y -= job->to.floor;
        }
        job->to.floor = 0;
    }
    pt_block_release(document);
    return status;
}

static pt_status open_humanoids(pt_retargeter *job, pt_object_ref character, pt_error *error)
{
    if (open_character(job, character, error) != PT_OK) {
        return error->status;
    }
    if (job->source_tpose && job->by_name && job->rigs.same_axes) {
        const pt_armature *found = job->source_tpose;
        job->source_tpose = adopt_character_tpose(job, found);
        pt_block_release(found);
        if (!job->source_tpose) {
            return pt_fail_memory(error);
        }
    }
    const pt_status status =
        job->source_tpose
            ? pt_humanoid_create(&job->from, job->source_tpose, false, &job->arena, error)
            : pt_object_humanoid(job->source.document, job->source.object, &job->from, &job->arena, error);
    if (status == PT_BAD_INPUT) {
        pt_error_locate(error, "open the source, mend it and save it first");
    }
    return status;
}

/* Retargeting between a humanoid and a non-humanoid fails by role, because that error lists the missing
 * roles. */
pt_status pt_retargeter_open(pt_retargeter *job, pt_object_ref source, pt_object_ref character,
                             bool may_keep_keys, pt_error *error)
{
    const pt_armature *theirs = object_of(source)->armature;
    *job = (pt_retargeter){source, .armature = pt_block_retain(object_of(character)->armature),
                           .bindings = pt_block_retain(object_of(character)->bindings),
                           .face = pt_block_retain(object_of(character)->face)};
    const bool posed = is_posed(source);
    const bool is_humanoid = pt_armature_is_humanoid(job->armature);
    const pt_source_rig rig = {theirs, source.document->actions,
                               pt_unit_ratio(character.document, source.document), posed};
    job->placement =
        pt_placement_change_of_object(&object_of(source)->placement, &object_of(character)->placement,
                                      pt_unit_ratio(character.document, source.document));
    if (!pt_compare_rigs(&job->rigs, job->armature, &rig, &job->arena)) {
        return pt_fail_memory(error);
    }
    job->by_name = check_names(job, object_of(character)->name, error) == PT_OK;
    const bool keeps_keys = job->by_name && (!is_humanoid || (may_keep_keys && has_same_body(&job->rigs)));
    if ((job->by_name && !pt_key_conversion_plan(&job->conversion, &job->rigs, &job->arena)) ||
        (is_humanoid && !keeps_keys && !estimate_source_tpose(job, posed))) {
        return pt_fail_memory(error);
    }
    const bool has_humanoid = job->source_tpose || pt_armature_is_humanoid(theirs);
    const bool has_some_roles = pt_armature_find_role(theirs, PT_ROLE_HIPS) != PT_NO_BONE;
    job->by_role =
        job->by_name ? !keeps_keys && has_humanoid : has_humanoid || (is_humanoid && has_some_roles);
    if (job->by_role) {
        return open_humanoids(job, character, error);
    }
    const pt_binding *their_meshes = object_of(source)->bindings;
    const bool gives_face =
        !job->by_name && (!may_keep_keys || pt_count(their_meshes) == 0) &&
        pt_actions_key_face_of(source.document->actions, their_meshes, object_of(character));
    return job->by_name || gives_face ? PT_OK : error->status;
}

void pt_retargeter_release(pt_retargeter *job)
{
    pt_block_release(job->armature);
    pt_block_release(job->bindings);
    pt_block_release(job->face);
    pt_block_release(job->source_tpose);
    pt_block_release(job->character_tpose);
    pt_arena_release(&job->arena);
}
