#include "tui/viewport/picking.h"

#include "editor/mode.h"
#include "rig/limb.h"

static const float DETAIL_PENALTY = 0.025F; /* a finger must be clearly nearer than its hand */

/* From the side the limbs overlap, so there the handle wins over a joint that is somewhat nearer. */
static const float SIDE_VIEW_PENALTY = 0.015F;

const pt_pane *pt_viewport_pick_pane(const pt_viewport *viewport, pt_vec3 cursor)
{
    const pt_pane *side = &viewport->side;
    const float x = cursor.x * (float)viewport->main.size.height - (float)side->left;
    const float y = cursor.y * (float)viewport->main.size.height;
    const bool is_inside = viewport->side_place != PT_INSET_NOWHERE && x >= 0 &&
                           x < (float)side->size.width && y >= 0 && y < (float)side->size.height;
    return is_inside ? side : &viewport->main;
}

typedef struct joint_search {
    const pt_viewport *viewport;
    const pt_pane *pane;
    const pt_editor *editor;
    pt_vec3 cursor;
    float radius;
    float best_score; /* lower is better */
    pt_joint_pick best;
} joint_search;

static void consider(joint_search *job, pt_vec3 position, int joint, pt_grip grip)
{
    const pt_editor *editor = job->editor;
    pt_vec3 at;
    if (!pt_viewport_project_in(job->viewport, job->pane, position, &at)) {
        return;
    }
    const float distance = pt_vec3_distance((pt_vec3){at.x, at.y, 0}, job->cursor);
    float score = distance;
    if (joint != editor->selection.joint) {
        score = pt_joint_is_detail(pt_editor_object(editor)->armature, joint)
                    ? 1.5F * distance + DETAIL_PENALTY
                    : distance;
        score += job->pane == &job->viewport->side ? SIDE_VIEW_PENALTY : 0;
    }
    if (distance <= job->radius && score < job->best_score) {
        job->best_score = score;
        job->best = (pt_joint_pick){joint, grip, score};
    }
}

/* Ties go to the current handle, then to controls, then to heads, then to tails. */
pt_joint_pick pt_viewport_pick_joint(const pt_viewport *viewport, pt_editor *editor, pt_vec3 cursor,
                                     float radius)
{
    pt_error ignored;

    joint_search job = {viewport, pt_viewport_pick_pane(viewport, cursor), editor, cursor, radius,
                        INFINITY, {PT_NO_BONE, PT_GRIP_HEAD, INFINITY}};
    if (editor->selection.joint == PT_NO_BONE || pt_editor_evaluate_shown_bones(editor, &ignored) != PT_OK) {
        return job.best;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_bone *bones = skeleton->armature->bones;
    if (editor->tools.mode != PT_MODE_WEIGHTS) {
        consider(&job, pt_editor_handle(editor, skeleton).target.position, editor->selection.joint,
                 editor->tools.grip);
    }
    for (int controls = 1; controls >= 0; controls--) {
        for (int bone = 0; bone < pt_count(bones); bone++) {
            if (bones[bone].is_joint && (bones[bone].use == PT_USE_CONTROL) == controls) {
                consider(&job, skeleton->world[bone].origin, bone, PT_GRIP_HEAD);
            }
        }
        job.best_score -= controls ? 1e-3F : 0;
    }
    job.best_score -= 1e-3F;
    for (int bone = 0; editor->tools.mode == PT_MODE_EDIT && bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            const pt_vec3 tail = pt_skeleton_tail(skeleton, bone);
            consider(&job, tail, bone, PT_GRIP_TAIL);
            consider(&job, pt_vec3_lerp(skeleton->world[bone].origin, tail, 0.5F), bone, PT_GRIP_BONE);
        }
    }
    return job.best;
}

static float distance_on_screen(const pt_viewport *viewport, pt_vec3 position, pt_vec3 cursor)
{
    pt_vec3 at;
    return pt_viewport_project(viewport, position, &at) ? pt_vec3_distance((pt_vec3){at.x, at.y, 0}, cursor)
                                                        : INFINITY;
}

/* Dense keys crowd around the handle, which keeps the whole radius for itself. */
int pt_viewport_pick_path_key(const pt_viewport *viewport, pt_editor *editor, pt_vec3 cursor, float radius)
{
    const pt_motion_path *path = &viewport->path;
    pt_error ignored;
    if (path->count == 0 || !pt_editor_has_handle(editor) ||
        pt_editor_evaluate_shown_bones(editor, &ignored) != PT_OK) {
        return -1;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const float to_handle =
        distance_on_screen(viewport, pt_editor_handle(editor, skeleton).target.position, cursor);
    const int joint = editor->tools.mode == PT_MODE_POSE
                          ? pt_viewport_pick_joint(viewport, editor, cursor, radius).joint
                          : PT_NO_BONE;
    float nearest = pt_minf(radius, to_handle - 1e-3F);
    if (joint != PT_NO_BONE) {
        nearest = pt_minf(
            nearest, distance_on_screen(viewport, pt_editor_skeleton(editor)->world[joint].origin, cursor) +
                         radius / 4);
    }
    int picked = -1;
    for (int i = 0; i < path->count; i++) {
        const pt_path_point *point = &path->points[i];
        const float distance = distance_on_screen(viewport, point->position, cursor);
        if (point->is_key && distance < nearest && !(point->is_dense && to_handle < radius)) {
            nearest = distance;
            picked = i;
        }
    }
    return picked;
}

/* The last picture's surfaces may belong to a document that has been freed, so the mesh is skinned again. */
pt_pick pt_viewport_pick_surface(const pt_viewport *viewport, pt_editor *editor, pt_vec3 cursor)
{
    const pt_picture *picture = &viewport->renderer.frame.picture;
    const pt_document *shown = pt_editor_displayed_document(editor);
    pt_pick pick = {.object = PT_NO_OBJECT};
    pt_error ignored;
    if (shown && pt_editor_evaluate_shown(editor, shown, &editor->posed, &ignored) == PT_OK) {
        const float aspect = (float)picture->width / (float)picture->height;
        pick = pt_pick_surface(shown, &editor->posed, &viewport->main.camera, cursor.x - aspect / 2,
                               0.5F - cursor.y);
    }
    pt_block_release(shown);
    return pick;
}
