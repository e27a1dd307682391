#include "editor/mirroring.h"

#include <string.h>

#include "humanoid/mirror.h"

/* In the editor's scratch. */
static bool take_mirror(pt_editor *editor, pt_mirror *mirror)
{
    const pt_object *object = pt_editor_object(editor);
    pt_arena_reset(&editor->scratch);
    return pt_mirror_create(mirror, object->armature, pt_count(object->bindings) > 0, &editor->scratch);
}

bool pt_editor_mirror_curves(pt_editor *editor, const pt_curve **curves)
{
    pt_mirror mirror;
    return take_mirror(editor, &mirror) && pt_mirror_curves(&mirror, curves);
}

/* Gives the twins of some bones their images. */
typedef struct flip {
    pt_mirror mirror;
    bool *sources;         /* by bone */
    pt_skeleton *skeleton; /* the editor's, before its constraints */
} flip;

static bool begin(pt_editor *editor, flip *job, pt_error *error)
{
    job->sources = take_mirror(editor, &job->mirror)
                       ? pt_arena_allocate_zeroed(&editor->scratch, pt_count(pt_editor_object(editor)->pose),
                                                  sizeof(bool))
                       : NULL;
    if (!job->sources) {
        (void)pt_fail_memory(error);
        return false;
    }
    job->skeleton = pt_editor_unconstrained(editor, error);
    return job->skeleton != NULL;
}

static pt_vec3 reflect_in_world(const flip *job, pt_vec3 point)
{
    pt_affine into_armature = PT_AFFINE_IDENTITY;
    pt_affine_invert(&job->skeleton->placement, &into_armature);
    return pt_affine_point(&job->skeleton->placement,
                           pt_symmetry_reflect(&job->mirror.sides, pt_affine_point(&into_armature, point)));
}

static bool is_held(const pt_channel *channel)
{
    return channel->pin.has_position || channel->pole.given;
}

/* Pins and poles go over with their joints, or they would pull the limbs back. The skeleton is the image. */
static bool move_pins(pt_editor *editor, const flip *job)
{
    const pt_channel *old = pt_block_retain(pt_editor_object(editor)->pose);
    bool good = true;
    for (int bone = 0; good && bone < pt_count(old); bone++) {
        const int twin = job->mirror.sides.twins[bone];
        if (!job->sources[bone] || !(is_held(&old[bone]) || is_held(&old[twin]))) {
            continue;
        }
        pt_channel *pose = pt_document_edit_pose(&editor->document, editor->object);
        good = pose != NULL;
        if (pose) {
            pose[twin].pin = old[bone].pin;
            pose[twin].pin.position = job->skeleton->world[twin].origin;
            pose[twin].pin.rotation = pt_affine_decompose(&job->skeleton->world[twin]).rotation;
            pose[twin].pole = (pt_pole){old[bone].pole.given, reflect_in_world(job, old[bone].pole.position)};
        }
    }
    pt_block_release(old);
    return good;
}

static pt_status finish(pt_editor *editor, const flip *job, bool with_pins, pt_error *error)
{
    const pt_transform *old = pt_skeleton_copy_locals(job->skeleton, &editor->scratch);
    if (!old) {
        return pt_fail_memory(error);
    }
    for (int bone = 0; bone < pt_count(job->mirror.armature->bones); bone++) {
        if (job->sources[bone]) {
            pt_mirror_bone(&job->mirror, bone, old[bone], job->skeleton->locals);
        }
    }
    pt_skeleton_update(job->skeleton);
    if (pt_editor_set_unconstrained_pose(editor, job->skeleton, error) != PT_OK) {
        return error->status;
    }
    return !with_pins || move_pins(editor, job) ? PT_OK : pt_fail_memory(error);
}

static bool is_same_pin(const pt_channel *a, const pt_channel *b)
{
    return !a->pin.has_position || !b->pin.has_position || pt_vec3_equal(a->pin.position, b->pin.position);
}

static bool is_edited_anew(const pt_channel *before, const pt_channel *now)
{
    const bool has_edit = now->edited[PT_TRANSLATION] || now->edited[PT_ROTATION] || now->edited[PT_SCALE];
    return has_edit && !(pt_transform_equal(&before->change, &now->change) &&
                         memcmp(before->edited, now->edited, sizeof now->edited) == 0);
}

/* A pinned joint is dragged by its pin, so its twin's pin moves likewise. */
static bool drag_twin_pins(pt_editor *editor, const flip *job, const pt_channel *before)
{
    const pt_channel *now = pt_block_retain(pt_editor_object(editor)->pose);
    bool good = true;
    for (int bone = 0; good && bone < pt_count(now); bone++) {
        const int twin = job->mirror.sides.twins[bone];
        if (is_same_pin(&before[bone], &now[bone]) || !now[twin].pin.has_position ||
            !is_same_pin(&before[twin], &now[twin])) {
            continue;
        }
        const pt_vec3 shift = pt_vec3_sub(reflect_in_world(job, now[bone].pin.position),
                                          reflect_in_world(job, before[bone].pin.position));
        pt_channel *pose = pt_document_edit_pose(&editor->document, editor->object);
        good = pose != NULL;
        if (pose) {
            pose[twin].pin.position = pt_vec3_add(now[twin].pin.position, shift);
        }
    }
    pt_block_release(now);
    return good;
}

pt_status pt_editor_apply_symmetry(pt_editor *editor, const pt_channel *before, pt_error *error)
{
    flip job;
    if (!begin(editor, &job, error)) {
        return error->status;
    }
    const pt_channel *now = pt_editor_object(editor)->pose;
    for (int bone = 0; bone < pt_count(now); bone++) {
        const int twin = job.mirror.sides.twins[bone];
        job.sources[bone] =
            is_edited_anew(&before[bone], &now[bone]) && !is_edited_anew(&before[twin], &now[twin]);
    }
    if (finish(editor, &job, false, error) != PT_OK) {
        return error->status;
    }
    return drag_twin_pins(editor, &job, before) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_mirror_pose(pt_editor *editor, pt_side from, const pt_bone_mask *mask, pt_error *error)
{
    flip job;
    if (!begin(editor, &job, error)) {
        return error->status;
    }
    const pt_armature *armature = job.mirror.armature;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const int twin = job.mirror.sides.twins[bone];
        const bool is_on_side = from == PT_SIDES || job.mirror.on_the_left[from == PT_LEFT ? bone : twin];
        job.sources[bone] = is_on_side && (pt_bone_mask_contains(mask, armature, bone) ||
                                           pt_bone_mask_contains(mask, armature, twin));
    }
    return finish(editor, &job, true, error);
}
