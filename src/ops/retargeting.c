#include "ops/retargeting.h"

#include "anim/curve_edit.h"
#include "humanoid/neutral.h"
#include "humanoid/recording.h"
#include "humanoid/retarget.h"
#include "ops/clip_rest.h"
#include "scene/bake_times.h"
#include "scene/evaluate.h"
#include "scene/measure.h"

enum { SAMPLED_FPS = 30 };

static const float SAME_PLACE = 0.02F; /* in rig sizes */
static const float SAME_AXES = 0.5F;   /* radians */

static const pt_object *object_of(pt_performer performer)
{
    return &performer.document->objects[performer.object];
}

float pt_unit_ratio(const pt_document *document, const pt_document *other)
{
    return document->unit > 0 && other->unit > 0 ? other->unit / document->unit : 1;
}

pt_performer pt_document_performer(const pt_document *document)
{
    for (int object = 0; object < pt_count(document->objects); object++) {
        if (pt_armature_is_humanoid(document->objects[object].armature)) {
            return (pt_performer){document, object};
        }
    }
    return (pt_performer){document, 0};
}

/* A document's rest is its author's, and a table of bones comes with a T-pose, even if an action starts
 * there.
 */
static bool is_frame(pt_performer source)
{
    const pt_armature *armature = object_of(source)->armature;
    return !source.document->bookmark.given && !armature->map_is_given &&
           pt_rest_is_a_frame(armature, source.document->actions);
}

static bool is_posed(pt_performer source)
{
    const pt_armature *armature = object_of(source)->armature;
    if (!pt_armature_is_humanoid(armature)) {
        return is_frame(source);
    }
    const pt_stance stance = pt_armature_stance(armature);
    return stance == PT_STANCE_POSED || (stance == PT_STANCE_STANDING && is_frame(source));
}

/* Whether the keys, once converted, move our humanoid just as they move theirs, and on the same floor. */
static bool has_same_body(const pt_rig_comparison *rigs, bool posed)
{
    const pt_armature *ours = rigs->match.ours;
    const pt_armature *theirs = rigs->match.theirs;
    bool is_whole = rigs->same_build;
    for (int bone = 0; bone < pt_count(ours->bones); bone++) {
        const pt_role role = ours->bones[bone].role;
        is_whole &=
            role <= PT_ROLE_ROOT || !pt_role_is_required(role) || rigs->match.their_twin[bone] != PT_NO_BONE;
    }
    if (!is_whole || posed) {
        return is_whole && rigs->same_axes;
    }
    const int hips = pt_armature_body(ours);
    const pt_vec3 their_hips = rigs->theirs.world[rigs->match.their_twin[hips]].origin;
    return pt_vec3_distance(rigs->ours.world[hips].origin, their_hips) <= SAME_PLACE * rigs->size &&
           (rigs->same_pose || (rigs->same_axes && fabsf(ours->facing - theirs->facing) < 5));
}

static bool is_mirrored(const pt_rig_comparison *rigs)
{
    const int body = pt_armature_body(rigs->match.ours);
    const int twin = body == PT_NO_BONE ? PT_NO_BONE : rigs->match.their_twin[body];
    return twin != PT_NO_BONE &&
           pt_affine_mirrors(&rigs->ours.world[body]) != pt_affine_mirrors(&rigs->theirs.world[twin]);
}

static bool names_our_bone(const pt_bone_match *match, const pt_curve *curves)
{
    bool found = false;
    for (int i = 0; !found && i < pt_count(curves); i++) {
        const int bone = pt_armature_find(match->theirs, curves[i].target);
        found = bone == PT_NO_BONE ? pt_armature_find(match->ours, curves[i].target) != PT_NO_BONE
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

/* Where a bone has our name and about our axes, our T-pose tells more of its rest than the motion does. */
static const pt_armature *borrow_tpose(pt_retargeter *job, const pt_armature *found)
{
    const pt_transform upright = pt_armature_upright(found);
    pt_skeleton skeleton;
    if (!pt_skeleton_init(&skeleton, found, &upright, &job->arena)) {
        return NULL;
    }
    pt_skeleton_update(&skeleton);
    for (int bone = 0; bone < pt_count(found->bones); bone++) {
        const pt_role role = found->bones[bone].role;
        const pt_figure_bone *ours = &job->to.bones[role];
        if (role >= PT_ROLE_HIPS) {
            const pt_quat guessed = pt_affine_decompose(&skeleton.world[bone]).rotation;
            const pt_quat known = pt_quat_mul(ours->to_tpose, ours->rest);
            const bool fits = ours->joint != PT_NO_BONE && job->rigs.match.our_twin[bone] == ours->joint &&
                              pt_quat_angle_between(guessed, known) < SAME_AXES;
            pt_skeleton_orient(&skeleton, bone, fits ? known : guessed);
        }
        pt_skeleton_update_bone(&skeleton, bone);
    }
    return pt_armature_with_rest(found, skeleton.locals, true);
}

/* A mesh may be bound in any pose. It takes two signs of three to doubt that: a lopsided rest, one that faces
 * along no axis, and one that an action passes through. */
static bool is_bound_at_rest(pt_performer performer)
{
    const pt_armature *armature = object_of(performer)->armature;
    if (!pt_armature_is_humanoid(armature)) {
        return !is_frame(performer);
    }
    const pt_stance stance = pt_armature_stance(armature);
    const int signs = (stance == PT_STANCE_POSED) + (fmodf(armature->facing, 90) != 0) + is_frame(performer);
    return stance == PT_STANCE_BIND || signs < 2;
}

static bool stand_source(pt_retargeter *job, bool posed)
{
    const pt_object *source = object_of(job->source);
    const bool keeps_rest = pt_count(source->bindings) > 0
                                ? is_bound_at_rest(job->source)
                                : !posed && pt_armature_is_humanoid(source->armature);
    return keeps_rest || pt_find_tpose_rest(source->armature, job->source.document->actions, &job->standing);
}

static pt_status open_figures(pt_retargeter *job, pt_performer character, pt_error *error)
{
    if (pt_object_figure(character.document, character.object, &job->to, &job->arena, error) != PT_OK) {
        return error->status;
    }
    if (job->standing && job->by_name && job->rigs.same_axes) {
        const pt_armature *found = job->standing;
        job->standing = borrow_tpose(job, found);
        pt_block_release(found);
        if (!job->standing) {
            return pt_fail_memory(error);
        }
    }
    const pt_status status =
        job->standing
            ? pt_figure_create(&job->from, job->standing, false, &job->arena, error)
            : pt_object_figure(job->source.document, job->source.object, &job->from, &job->arena, error);
    if (status == PT_BAD_INPUT) {
        pt_error_locate(error, "open the source, mend it and save it first");
    }
    return status;
}

/* A humanoid's motion on what is none, and the reverse, fail by role, which tells what is missing. */
pt_status pt_retargeter_open(pt_retargeter *job, pt_performer source, pt_performer character,
                             bool may_keep_keys, pt_error *error)
{
    const pt_armature *theirs = object_of(source)->armature;
    *job = (pt_retargeter){source, .armature = pt_block_share(object_of(character)->armature)};
    const bool posed = is_posed(source);
    const bool is_humanoid = pt_armature_is_humanoid(job->armature);
    const float ratio = pt_unit_ratio(character.document, source.document);
    if (!pt_compare_rigs(&job->rigs, job->armature, theirs, ratio, &job->arena)) {
        return pt_fail_memory(error);
    }
    job->by_name = check_names(job, object_of(character)->name, error) == PT_OK;
    const bool keeps_keys =
        job->by_name && (!is_humanoid || (may_keep_keys && has_same_body(&job->rigs, posed)));
    if ((job->by_name && !pt_transfer_plan(&job->transfer, &job->rigs, posed, &job->arena)) ||
        (is_humanoid && !keeps_keys && !stand_source(job, posed))) {
        return pt_fail_memory(error);
    }
    const bool has_humanoid = job->standing || pt_armature_is_humanoid(theirs);
    const bool has_some_roles = pt_armature_find_role(theirs, PT_ROLE_HIPS) != PT_NO_BONE;
    job->by_role =
        job->by_name ? !keeps_keys && has_humanoid : has_humanoid || (is_humanoid && has_some_roles);
    if (job->by_role) {
        return open_figures(job, character, error);
    }
    return job->by_name ? PT_OK : error->status;
}

void pt_retargeter_release(pt_retargeter *job)
{
    pt_block_release(job->armature);
    pt_block_release(job->standing);
    pt_arena_release(&job->arena);
}

static pt_status read_clip(pt_retargeter *job, const pt_document *playing, const pt_clip *clip,
                           pt_error *error)
{
    pt_evaluation posed = {0};
    pt_status status = PT_OK;
    for (int frame = 0; status == PT_OK && frame < pt_count(clip->times); frame++) {
        status = pt_evaluate_bones(&posed, playing, clip->times[frame], error);
        if (status == PT_OK) {
            clip->postures[frame] = pt_figure_follow(&job->from, posed.skeletons[job->source.object].locals);
        }
    }
    pt_evaluation_release(&posed);
    return status;
}

static pt_status convert_roles(pt_retargeter *job, const pt_document *playing, const float *times,
                               bool locks_feet, const pt_curve **curves, pt_error *error)
{
    pt_arena scratch = {0};
    const pt_clip theirs = {&job->from, times, pt_arena_take(&scratch, pt_count(times), sizeof(pt_posture))};
    const pt_clip ours = {&job->to, times, pt_arena_take(&scratch, pt_count(times), sizeof(pt_posture))};
    pt_status status =
        theirs.postures && ours.postures ? read_clip(job, playing, &theirs, error) : pt_fail_memory(error);
    const bool is_bare = job->standing || pt_count(object_of(job->source)->bindings) == 0;
    if (status == PT_OK && !pt_clip_calibrate(&theirs, is_bare, &scratch)) {
        status = pt_fail_memory(error);
    }
    if (status == PT_OK && is_bare) {
        pt_clip_right_trunk(&theirs);
    }
    if (status == PT_OK) {
        pt_clip_retarget(&ours, &theirs);
        const bool good = !locks_feet || pt_clip_lock_feet(&ours, &theirs, &scratch);
        *curves = good ? pt_postures_record(&job->to, ours.postures, times) : NULL;
        status = *curves ? PT_OK : pt_fail_memory(error);
    }
    pt_arena_release(&scratch);
    return status;
}

/* Flags the joints that hang from the body and hold no part of it, as a tail, hair or a weapon's bone do.
 * NULL if memory runs out. */
static bool *find_extras(const pt_armature *armature, pt_arena *scratch)
{
    const pt_bone *bones = armature->bones;
    bool *holds_role = pt_arena_zeroed(scratch, pt_count(bones), sizeof *holds_role);
    bool *is_extra = holds_role ? pt_arena_zeroed(scratch, pt_count(bones), sizeof *is_extra) : NULL;
    for (int bone = pt_count(bones) - 1; is_extra && bone >= 0; bone--) {
        holds_role[bone] |= bones[bone].role != PT_ROLE_NONE;
        if (bones[bone].parent != PT_NO_BONE) {
            holds_role[bones[bone].parent] |= holds_role[bone];
        }
    }
    for (int bone = 0; is_extra && bone < pt_count(bones); bone++) {
        const int parent = bones[bone].parent_joint;
        is_extra[bone] = bones[bone].is_joint && !holds_role[bone] && parent != PT_NO_BONE &&
                         (is_extra[parent] || bones[parent].role >= PT_ROLE_HIPS);
    }
    return is_extra;
}

/* Adds to the curves of the roles the extra joints' rotations and the morphs, from curves made by name. */
static bool add_extras(const pt_armature *armature, const pt_curve *named, const pt_curve **curves)
{
    pt_arena scratch = {0};
    const bool *is_extra = find_extras(armature, &scratch);
    const pt_curve *roles = pt_block_share(*curves);
    int count = pt_count(roles);
    pt_curve *all = is_extra ? pt_block_resize(*curves, &pt_curves_type, count + pt_count(named)) : NULL;
    for (int i = 0; all && i < pt_count(named); i++) {
        const int bone = pt_armature_find(armature, named[i].target);
        const bool is_wanted = named[i].property == PT_ROTATION ? bone != PT_NO_BONE && is_extra[bone]
                                                                : named[i].property == PT_MORPH_WEIGHTS;
        if (is_wanted && !pt_curves_find_like(roles, &named[i])) {
            all[count++] = pt_curve_share(&named[i]);
        }
    }
    *curves = all ? pt_block_resize(all, &pt_curves_type, count) : *curves;
    pt_block_release(roles);
    pt_arena_release(&scratch);
    return all != NULL;
}

static pt_status convert(pt_retargeter *job, const pt_document *playing, const float *times, bool locks_feet,
                         const pt_curve **curves, pt_error *error)
{
    const pt_action *action = pt_document_action_of(playing, job->source.object);
    const pt_curve *named = job->by_name ? pt_transfer_action(&job->transfer, action, times) : NULL;
    if (job->by_name && !named) {
        return pt_fail_memory(error);
    }
    if (!job->by_role) {
        *curves = named;
        return PT_OK;
    }
    pt_status status = convert_roles(job, playing, times, locks_feet, curves, error);
    if (status == PT_OK && named && !add_extras(job->armature, named, curves)) {
        status = pt_fail_memory(error);
    }
    pt_block_release(named);
    return status;
}

static bool is_finite(const pt_curve *curves)
{
    bool finite = true;
    for (int i = 0; i < pt_count(curves); i++) {
        for (int k = 0; k < pt_count(curves[i].values); k++) {
            finite &= isfinite(curves[i].values[k]) != 0;
        }
    }
    return finite;
}

pt_status pt_retargeter_run(pt_retargeter *job, int action, bool locks_feet, const pt_curve **curves,
                            pt_error *error)
{
    const pt_document *playing = pt_document_unedited(job->source.document, job->source.object);
    const float *times =
        playing && pt_document_set_action(&playing, job->source.object, action, error) == PT_OK
            ? pt_sample_times(playing, SAMPLED_FPS)
            : NULL;
    const pt_curve *made = NULL;
    pt_status status = times ? convert(job, playing, times, locks_feet, &made, error) : pt_fail_memory(error);
    if (status == PT_OK && !is_finite(made)) {
        status = pt_fail(error, PT_BAD_INPUT, "\"%s\" goes beyond what numbers can hold",
                         job->source.document->actions[action].name);
    }
    *curves = status == PT_OK ? pt_block_share(made) : NULL;
    pt_block_release(made);
    pt_block_release(times);
    pt_block_release(playing);
    return status;
}
