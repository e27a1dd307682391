/* What the mouse finds in the picture. Places are in shares of its height, from its top left. */
#include "rig/limb.h"
#include "tui/state.h"

static const float DETAIL_HANDICAP = 0.025F; /* a finger must be clearly nearer than its hand */

typedef struct search {
    const pt_poser *poser;
    pt_vec3 place;
    float radius;
    float least; /* score so far */
    pt_grasp best;
} search;

static void consider(search *job, pt_vec3 position, pt_grasp grasp)
{
    const pt_editor *editor = job->poser->editor;
    pt_vec3 at;
    if (!pt_viewport_project(&job->poser->viewport, position, &at)) {
        return;
    }
    const float distance = pt_vec3_distance((pt_vec3){at.x, at.y, 0}, job->place);
    const bool handicapped =
        grasp.joint != editor->joint && pt_joint_is_detail(pt_editor_object(editor)->armature, grasp.joint);
    const float score = handicapped ? 1.5F * distance + DETAIL_HANDICAP : distance;
    if (distance <= job->radius && score < job->least) {
        job->least = score;
        job->best = grasp;
    }
}

/* Of two in one place the first wins: what is held already, then controls, then heads before tails. */
pt_grasp pt_poser_joint_near(pt_poser *poser, pt_vec3 place, float radius)
{
    pt_editor *editor = poser->editor;
    pt_error ignored;
    const pt_skeleton *skeleton =
        editor->joint == PT_NO_BONE ? NULL : pt_editor_shown_skeleton(editor, &ignored);
    search job = {poser, place, radius, INFINITY, {PT_NO_BONE, PT_GRIP_HEAD}};
    if (!skeleton) {
        return job.best;
    }
    const pt_bone *bones = skeleton->armature->bones;
    if (editor->mode != PT_MODE_WEIGHTS) {
        consider(&job, pt_editor_handle(editor, skeleton).target.position,
                 (pt_grasp){editor->joint, editor->grip});
    }
    for (int controls = 1; controls >= 0; controls--) {
        for (int bone = 0; bone < pt_count(bones); bone++) {
            if (bones[bone].is_joint && (bones[bone].use == PT_USE_CONTROL) == controls) {
                consider(&job, skeleton->world[bone].origin, (pt_grasp){bone, PT_GRIP_HEAD});
            }
        }
        job.least -= controls ? 1e-3F : 0;
    }
    job.least -= 1e-3F;
    for (int bone = 0; editor->mode == PT_MODE_EDIT && bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            const pt_vec3 tail = pt_skeleton_tail(skeleton, bone);
            consider(&job, tail, (pt_grasp){bone, PT_GRIP_TAIL});
            consider(&job, pt_vec3_lerp(skeleton->world[bone].origin, tail, 0.5F),
                     (pt_grasp){bone, PT_GRIP_BONE});
        }
    }
    return job.best;
}

/* The last picture's surfaces may be of a document that is gone, so it skins anew. */
pt_pick pt_poser_surface_at(pt_poser *poser, pt_vec3 place)
{
    pt_editor *editor = poser->editor;
    const pt_picture *picture = &poser->viewport.renderer.frame.picture;
    const pt_document *shown = pt_editor_displayed_document(editor);
    pt_pick pick = {.object = PT_NO_OBJECT};
    pt_error ignored;
    if (shown &&
        pt_evaluate(&editor->posed, shown, editor->time, editor->pool, pt_isa_best(), &ignored) == PT_OK) {
        const float aspect = (float)picture->width / (float)picture->height;
        pick = pt_pick_surface(shown, &editor->posed, &poser->viewport.main.camera, place.x - aspect / 2,
                               0.5F - place.y);
    }
    pt_block_release(shown);
    return pick;
}
