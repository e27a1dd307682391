#include "ops/repair/repair_rig.h"

#include "humanoid/detached_parts.h"
#include "humanoid/facing.h"
#include "ops/repair/bind_pose.h"
#include "ops/repair/limb_ends.h"
#include "ops/rerig/reparent.h"
#include "ops/rerig/replace_armature.h"
#include "rig/armature_analysis.h"

/* An armature with more bones is a crowd or a scene, and skips these searches, which take quadratic time. */
enum { MAX_BONES = 4096 };

static const pt_armature *armature_of(const pt_document *const *document, int object)
{
    return (*document)->objects[object].armature;
}

static bool is_humanoid(const pt_document *const *document, int object)
{
    return pt_armature_is_humanoid(armature_of(document, object));
}

/* True also for an incomplete map. */
static bool has_map(const pt_document *const *document, int object)
{
    return pt_armature_find_role(armature_of(document, object), PT_ROLE_HIPS) != PT_NO_BONE;
}

/* Finds the tails and the bone map again, as for a file that had the present parents. */
static pt_status reanalyse(const pt_document **document, int object, float facing, pt_error *error)
{
    const pt_binding *bindings = (*document)->objects[object].bindings;
    const pt_armature *old = pt_block_retain(armature_of(document, object));
    pt_armature *armature = pt_block_edit(pt_block_retain(old));
    const pt_bone_map none = pt_bone_map_empty();
    pt_status status = armature && pt_bone_map_store(&none, armature) ? PT_OK : pt_fail_memory(error);
    if (armature && status == PT_OK) {
        armature->facing = facing;
        const bool good = pt_armature_infer_tails(armature, error) == PT_OK &&
                          pt_armature_infer_from_bindings(armature, bindings, error) == PT_OK &&
                          pt_document_replace_armature(document, old, armature, bindings, error) == PT_OK;
        status = good ? PT_OK : error->status;
    }
    pt_block_release(armature ? armature : old);
    pt_block_release(old);
    return status;
}

/* Each step works on a copy, which replaces the document only if the step succeeded and `is_valid`. Releases
 * the copy. */
static pt_status commit_if_valid(const pt_document **document, const pt_document *copy, pt_status status,
                                 bool is_valid)
{
    if (status == PT_OK && is_valid) {
        pt_block_release(*document);
        *document = pt_block_retain(copy);
    }
    pt_block_release(copy);
    return status == PT_BAD_INPUT ? PT_OK : status;
}

static pt_status set_parents(const pt_document **document, int object, const int *parents, pt_error *error)
{
    const pt_document *before = pt_block_retain(*document);
    const pt_status status = pt_document_reparent(document, object, parents, error);
    const bool has_changed = *document != before;
    pt_block_release(before);
    return status == PT_OK && has_changed ? reanalyse(document, object, 0, error) : status;
}

static pt_status attach_detached_parts(const pt_document **document, int object, pt_arena *scratch,
                                       pt_error *error)
{
    pt_part_attachments attachments;
    if (!pt_detached_parts_find(&attachments, armature_of(document, object), scratch)) {
        return pt_fail_memory(error);
    }
    const pt_document *copy = pt_block_retain(*document);
    const pt_status status = set_parents(&copy, object, attachments.parents, error);
    return commit_if_valid(document, copy, status,
                           status == PT_OK && (attachments.is_named || is_humanoid(&copy, object)));
}

static pt_status add_limb_ends(const pt_document **document, int object, pt_arena *scratch, pt_error *error)
{
    pt_missing_joint ends[PT_MAX_MISSING_JOINTS];
    const int count = pt_missing_joints_find(ends, armature_of(document, object), scratch);
    if (count <= 0) {
        return count == 0 ? PT_OK : pt_fail_memory(error);
    }
    return pt_document_add_limb_ends(document, object, ends, count, error) == PT_OK
               ? reanalyse(document, object, 0, error)
               : error->status;
}

static pt_status add_missing_joints(const pt_document **document, int object, pt_arena *scratch,
                                    pt_error *error)
{
    const pt_document *copy = pt_block_retain(*document);
    pt_status status = add_limb_ends(&copy, object, scratch, error);
    if (status == PT_OK) {
        const int *parents = pt_missing_links_find(armature_of(&copy, object), scratch);
        status = parents ? set_parents(&copy, object, parents, error) : pt_fail_memory(error);
    }
    return commit_if_valid(document, copy, status, status == PT_OK && is_humanoid(&copy, object));
}

/* The bone map is found again from the bind pose, since a stride can hide which joints are twins. */
static pt_status find_bind_pose(const pt_document **document, int object, pt_error *error)
{
    const pt_binding *bindings = (*document)->objects[object].bindings;
    const pt_armature *old = pt_block_retain(armature_of(document, object));
    pt_armature *armature = pt_block_edit(pt_block_retain(old));
    bool is_found = false;
    pt_status status =
        armature && pt_bind_pose_find(armature, bindings, &is_found) ? PT_OK : pt_fail_memory(error);
    if (status == PT_OK && is_found) {
        status = pt_document_replace_armature(document, old, armature, bindings, error);
    }
    pt_block_release(armature ? armature : old);
    pt_block_release(old);
    return status == PT_OK && is_found ? reanalyse(document, object, 0, error) : status;
}

static pt_status find_facing(const pt_document **document, int object, pt_arena *scratch, pt_error *error)
{
    const pt_armature *armature = armature_of(document, object);
    float facing = 0;
    if (!pt_facing_find(&facing, armature, scratch)) {
        return pt_fail_memory(error);
    }
    return facing == armature->facing ? PT_OK : reanalyse(document, object, facing, error);
}

pt_status pt_document_repair_rig(const pt_document **document, int object, pt_error *error)
{
    const pt_armature *armature = armature_of(document, object);
    if (armature->map_is_given || pt_armature_joint_count(armature) == 0 ||
        pt_count(armature->bones) > MAX_BONES) {
        return PT_OK;
    }
    pt_arena scratch = {0};
    pt_status status = attach_detached_parts(document, object, &scratch, error);
    if (status == PT_OK && has_map(document, object)) {
        status = add_missing_joints(document, object, &scratch, error);
    }
    if (status == PT_OK) {
        status = find_bind_pose(document, object, error);
    }
    if (status == PT_OK && !has_map(document, object)) {
        status = find_facing(document, object, &scratch, error);
    }
    pt_arena_release(&scratch);
    return status;
}
