#include "ops/rerig/reparent.h"

#include <string.h>

#include "ops/rerig/reparent_keys.h"
#include "ops/rerig/rerig.h"
#include "rig/skeleton.h"

/* The fraction by which a scale's axes may differ and still count as uniform. */
static const float EVEN_SCALE = 1e-4F;

static const char SCALING_SUFFIX[] = ".stretch";
static const char INVERSE_AXES_SUFFIX[] = ".stretch_axes";

/* The rest skeleton in the armature's space. False if memory runs out. */
static bool skeleton_at_rest(pt_skeleton *rest, const pt_armature *armature, pt_arena *arena)
{
    if (!pt_skeleton_init(rest, armature, &PT_TRANSFORM_IDENTITY, arena)) {
        return false;
    }
    pt_skeleton_update(rest);
    return true;
}

/* PT_NO_BONE if the other armature has no bone of that name, or if `bone` is PT_NO_BONE. */
static int find_by_same_name(const pt_armature *armature, int bone, const pt_armature *other)
{
    return bone == PT_NO_BONE ? PT_NO_BONE : pt_armature_find(other, armature->bones[bone].name);
}

/* False if the bone is new or has kept its parent. A newly added parent is one of the bone's stretch
 * nodes. */
static bool find_parent_change(const pt_armature *before, pt_reparented_bone *moved)
{
    const pt_bone *bones = moved->after->bones;
    const int old = find_by_same_name(moved->after, moved->bone, before);
    if (old == PT_NO_BONE) {
        return false;
    }
    int parent = bones[moved->bone].parent;
    const bool has_stretch =
        parent != PT_NO_BONE && find_by_same_name(moved->after, parent, before) == PT_NO_BONE;
    parent = has_stretch ? bones[bones[parent].parent].parent : parent;
    moved->change = pt_parent_change_to(before, old, find_by_same_name(moved->after, parent, before));
    moved->change.has_stretch = has_stretch;
    return moved->change.new_parent != before->bones[old].parent;
}

static bool rekey_actions(const pt_document **document, const pt_document *old, int object,
                          const pt_reparented_bone *moved)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(old->actions); i++) {
        if (pt_document_action_is_for(old, i, object) && pt_count(old->actions[i].curves) > 0) {
            pt_action *action = pt_document_edit_action(document, i);
            good = action && pt_reparented_bone_rekey(moved, old->actions[i].curves, &action->curves);
        }
    }
    return good;
}

pt_status pt_document_keep_motion(const pt_document **document, const pt_document *old, int object,
                                  pt_error *error)
{
    const pt_armature *before = old->objects[object].armature;
    const pt_armature *after = (*document)->objects[object].armature;
    pt_arena scratch = {0};
    pt_skeleton rest;
    bool good = skeleton_at_rest(&rest, before, &scratch);
    const float size = good ? pt_skeleton_size(&rest) : 0;
    for (int bone = 0; good && bone < pt_count(after->bones); bone++) {
        pt_reparented_bone moved = {.after = after, .bone = bone, .size = size > 0 ? size : 1};
        good = !find_parent_change(before, &moved) || rekey_actions(document, old, object, &moved);
    }
    pt_arena_release(&scratch);
    return good ? PT_OK : pt_fail_memory(error);
}

static bool is_uneven(pt_vec3 scale)
{
    const pt_vec3 size = {fabsf(scale.x), fabsf(scale.y), fabsf(scale.z)};
    return pt_maxf(fabsf(size.x - size.y), fabsf(size.z - size.y)) > EVEN_SCALE * size.y;
}

static bool scales_unevenly(const pt_curve *curve)
{
    for (int key = 0; curve->path.property == PT_SCALE && key < pt_count(curve->times); key++) {
        const float *value = pt_curve_value(curve, key);
        if (is_uneven((pt_vec3){value[0], value[1], value[2]})) {
            return true;
        }
    }
    return false;
}

/* A flag for each bone that is scaled unevenly, at rest or in an action. NULL if memory runs out. */
static bool *find_uneven_bones(const pt_document *document, const pt_armature *armature, pt_arena *arena)
{
    bool *uneven = pt_arena_allocate(arena, pt_count(armature->bones), sizeof *uneven);
    for (int bone = 0; uneven && bone < pt_count(armature->bones); bone++) {
        uneven[bone] = is_uneven(armature->bones[bone].rest.scale);
    }
    for (int action = 0; uneven && action < pt_count(document->actions); action++) {
        const pt_curve *curves = document->actions[action].curves;
        for (int i = 0; i < pt_count(curves); i++) {
            const int bone = pt_armature_find(armature, curves[i].path.bone);
            if (bone != PT_NO_BONE && !uneven[bone]) {
                uneven[bone] = scales_unevenly(&curves[i]);
            }
        }
    }
    return uneven;
}

/* `inputs` is scratch, with a flag for each bone. */
static bool needs_stretch(const pt_parent_change *change, const bool *uneven, bool *inputs)
{
    const int count = pt_count(change->armature->bones);
    memset(inputs, 0, (size_t)count * sizeof *inputs);
    pt_parent_change_mark_inputs(change, inputs);
    bool needs = false;
    for (int bone = 0; bone < count; bone++) {
        needs |= inputs[bone] && uneven[bone];
    }
    return needs;
}

/* Puts a node with this local transform between a bone and its parent. */
static pt_status insert_node(pt_rig_edit *edit, int bone, const char *suffix, const pt_transform *local,
                             pt_error *error)
{
    const int parent = edit->bones[bone].bone.parent;
    const pt_affine own = pt_affine_from_transform(local);
    const pt_affine matrix = parent == PT_NO_BONE ? own : pt_affine_mul(&edit->bones[parent].matrix, &own);
    pt_buffer name = {0};
    pt_buffer_printf(&name, "%s%s", edit->bones[bone].bone.name, suffix);
    int node = PT_NO_BONE;
    const pt_status status =
        name.failed ? pt_fail_memory(error)
                    : pt_rig_edit_add_node(edit, pt_buffer_text(&name), parent, &matrix, &node, error);
    if (status == PT_OK) {
        edit->bones[bone].bone.parent = node;
    }
    pt_buffer_release(&name);
    return status;
}

/* The bone already has its new parent in the edit. */
static pt_status insert_stretch(pt_rig_edit *edit, pt_parent_change change, pt_error *error)
{
    pt_reparented_locals rest = {{PT_TRANSFORM_IDENTITY, PT_TRANSFORM_IDENTITY}, PT_TRANSFORM_IDENTITY};
    change.has_stretch = true;
    pt_parent_change_apply(&change, NULL, &rest);
    if (insert_node(edit, change.bone, SCALING_SUFFIX, &rest.stretch.scaling, error) != PT_OK) {
        return error->status;
    }
    return insert_node(edit, change.bone, INVERSE_AXES_SUFFIX, &rest.stretch.inverse_axes, error);
}

static pt_status set_parents(pt_rig_edit *edit, const pt_document *document, const int *parents,
                             pt_error *error)
{
    const pt_armature *before = edit->before;
    pt_arena scratch = {0};
    const bool *uneven = find_uneven_bones(document, before, &scratch);
    bool *inputs = pt_arena_allocate(&scratch, pt_count(before->bones), sizeof *inputs);
    pt_status status = uneven && inputs ? PT_OK : pt_fail_memory(error);
    for (int bone = 0; uneven && inputs && status == PT_OK && bone < pt_count(before->bones); bone++) {
        if (parents[bone] != before->bones[bone].parent) {
            const pt_parent_change change = pt_parent_change_to(before, bone, parents[bone]);
            edit->bones[bone].bone.parent = parents[bone];
            edit->bones[bone].bone.connected = false;
            status = needs_stretch(&change, uneven, inputs) ? insert_stretch(edit, change, error) : PT_OK;
        }
    }
    pt_arena_release(&scratch);
    return status;
}

pt_status pt_document_reparent(const pt_document **document, int object, const int *parents, pt_error *error)
{
    const pt_armature *armature = (*document)->objects[object].armature;
    bool changes = false;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        changes |= parents[bone] != armature->bones[bone].parent;
    }
    if (!changes) {
        return PT_OK;
    }
    const pt_document *old = pt_block_retain(*document);
    pt_rig_edit edit = {0};
    const bool good = pt_rig_edit_begin(&edit, armature, error) == PT_OK &&
                      set_parents(&edit, old, parents, error) == PT_OK &&
                      pt_document_rerig_unreported(document, object, &edit, error) == PT_OK &&
                      pt_document_keep_motion(document, old, object, error) == PT_OK;
    pt_rig_edit_release(&edit);
    pt_block_release(old);
    return good ? PT_OK : error->status;
}
