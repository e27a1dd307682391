#include "scene/complete_rig.h"

#include "humanoid/facing.h"
#include "humanoid/loose_parts.h"
#include "scene/rebind.h"
#include "scene/reparent.h"

static const pt_armature *armature_of(const pt_document *const *document, int object)
{
    return (*document)->objects[object].armature;
}

/* The tails and the map, as they would have been found in a file that had these parents. */
static pt_status infer_anew(const pt_document **document, int object, float facing, pt_error *error)
{
    const pt_binding *bindings = (*document)->objects[object].bindings;
    const pt_armature *old = pt_block_share(armature_of(document, object));
    pt_armature *armature = pt_block_edit(pt_block_share(old));
    const pt_map none = pt_map_empty();
    pt_status status = armature && pt_map_store(&none, armature) ? PT_OK : pt_fail_memory(error);
    if (armature && status == PT_OK) {
        armature->facing = facing;
        const bool good = pt_armature_infer_tails(armature, error) == PT_OK &&
                          pt_armature_infer_from_bindings(armature, bindings, error) == PT_OK &&
                          pt_document_replace_rig(document, old, armature, bindings, error) == PT_OK;
        status = good ? PT_OK : error->status;
    }
    pt_block_release(armature ? armature : old);
    pt_block_release(old);
    return status;
}

/* The work is done on a copy, and dropped if the rig cannot take it or does not bear it out. */
static pt_status try_parents(const pt_document **document, int object, const int *parents,
                             bool wants_humanoid, pt_error *error)
{
    const pt_document *joined = pt_block_share(*document);
    pt_status status = pt_document_reparent(&joined, object, parents, error);
    if (status == PT_OK) {
        status = infer_anew(&joined, object, 0, error);
    }
    if (status == PT_OK && (!wants_humanoid || pt_armature_is_humanoid(armature_of(&joined, object)))) {
        pt_block_release(*document);
        *document = pt_block_share(joined);
    }
    pt_block_release(joined);
    return status == PT_BAD_INPUT ? PT_OK : status;
}

static pt_status join_loose_parts(const pt_document **document, int object, pt_arena *scratch,
                                  pt_error *error)
{
    pt_joining joining;
    if (!pt_loose_parts_find(&joining, armature_of(document, object), scratch)) {
        return pt_fail_memory(error);
    }
    return joining.count > 0 ? try_parents(document, object, joining.parents, !joining.is_named, error)
                             : PT_OK;
}

static pt_status find_facing(const pt_document **document, int object, pt_arena *scratch, pt_error *error)
{
    const pt_armature *armature = armature_of(document, object);
    float facing = 0;
    if (pt_armature_find_role(armature, PT_ROLE_HIPS) != PT_NO_BONE) {
        return PT_OK;
    }
    if (!pt_facing_find(&facing, armature, scratch)) {
        return pt_fail_memory(error);
    }
    return facing == armature->facing ? PT_OK : infer_anew(document, object, facing, error);
}

pt_status pt_document_complete_rig(const pt_document **document, int object, pt_error *error)
{
    const pt_armature *armature = armature_of(document, object);
    if (armature->map_is_given || pt_armature_joint_count(armature) == 0) {
        return PT_OK;
    }
    pt_arena scratch = {0};
    const bool good = join_loose_parts(document, object, &scratch, error) == PT_OK &&
                      find_facing(document, object, &scratch, error) == PT_OK;
    pt_arena_release(&scratch);
    return good ? PT_OK : error->status;
}
