#include "editor/rigging/bone_structure.h"

#include <string.h>

#include "base/text.h"
#include "ops/rest_measurements.h"
#include "rig/side_names.h"

static const float NEW_BONE_LENGTH = 0.1F; /* of the object's longest side */
static const float EXTRUDED_LENGTH = 0.6F; /* of the parent's length */

/* A bone to be added, in armature space. */
typedef struct bone_spec {
    const char *name;
    bool is_named_by_user; /* so a name in use is an error, and gets no number */
    int parent;
    bool connected;
    pt_bone_use use;
    pt_vec3 head, tail;
} bone_spec;

static pt_status add_bone(pt_armature_edit *edit, const bone_spec *bone, int *added, pt_error *error)
{
    if ((bone->is_named_by_user && pt_rig_edit_check_name(&edit->rig, bone->name, error) != PT_OK) ||
        pt_rig_edit_add(&edit->rig, bone->name, bone->parent, bone->head, bone->tail, added, error) !=
            PT_OK) {
        return error->status;
    }
    edit->rig.bones[*added].bone.connected = bone->connected;
    edit->rig.bones[*added].bone.use = bone->use;
    return PT_OK;
}

static int twin_or_self(const pt_armature_edit *edit, int joint)
{
    const int twin = pt_armature_edit_twin(edit, joint);
    return twin == PT_NO_BONE ? joint : twin;
}

static bone_spec reflect(const pt_armature_edit *edit, const bone_spec *bone)
{
    bone_spec other = *bone;
    other.parent = twin_or_self(edit, bone->parent);
    other.head = bone->connected ? pt_rig_edit_tail(&edit->rig, other.parent)
                                 : pt_symmetry_reflect(&edit->sides, bone->head);
    other.tail = pt_symmetry_reflect(&edit->sides, bone->tail);
    return other;
}

/* Appends the name for the other side, in the rig's own spelling. False if the name has no side. */
static bool mirror_name(const pt_armature_edit *edit, const char *name, pt_buffer *mirrored)
{
    const pt_name_list names = pt_rig_edit_names(&edit->rig);
    return pt_name_mirror_among(name, &names, mirrored);
}

/* With symmetry on, a bone that is off the middle gets a twin, and both get names with a side. */
static pt_status add_with_twin(pt_armature_edit *edit, bone_spec bone, int *added, pt_error *error)
{
    const float leftward =
        pt_symmetry_offset(&edit->sides, bone.head) + pt_symmetry_offset(&edit->sides, bone.tail);
    const bool is_in_middle = pt_armature_edit_twin(edit, bone.parent) == PT_NO_BONE &&
                              fabsf(leftward) <= 0.02F * pt_vec3_distance(bone.head, bone.tail);
    if (!edit->editor->tools.symmetric || is_in_middle) {
        return add_bone(edit, &bone, added, error);
    }
    bone_spec other = reflect(edit, &bone);
    pt_buffer name = {0};
    pt_buffer other_name = {0};
    if (!mirror_name(edit, bone.name, &other_name)) {
        const int stem = pt_text_stem_length(bone.name);
        pt_buffer_printf(&name, "%.*s.%c", stem, bone.name, leftward >= 0 ? 'L' : 'R');
        pt_buffer_printf(&other_name, "%.*s.%c", stem, bone.name, leftward >= 0 ? 'R' : 'L');
        bone.name = pt_buffer_text(&name);
    }
    other.name = pt_buffer_text(&other_name);
    int twin = PT_NO_BONE;
    pt_status status = add_bone(edit, &bone, added, error);
    if (status == PT_OK) {
        status = add_bone(edit, &other, &twin, error);
    }
    pt_buffer_release(&name);
    pt_buffer_release(&other_name);
    return status;
}

/* With no mesh the bounds are those of the joints, and so grow as bones are added. */
static pt_status update_bounds(pt_armature_edit *edit, pt_error *error)
{
    const pt_editor *editor = edit->editor;
    if (!edit->has_bounds) {
        if (pt_object_rest_bounds(editor->document, editor->selection.object, &edit->bounds, error) !=
            PT_OK) {
            return error->status;
        }
        edit->has_bounds = true;
        edit->bounded_bones = pt_count(edit->rig.before->bones);
    }
    for (; !pt_count(pt_editor_object(editor)->bindings) && edit->bounded_bones < pt_count(edit->rig.bones);
         edit->bounded_bones++) {
        pt_box_include(&edit->bounds, pt_affine_point(&edit->rest.placement,
                                                      pt_rig_edit_head(&edit->rig, edit->bounded_bones)));
    }
    return PT_OK;
}

static bool is_bone_name(const void *rig, const char *name)
{
    return pt_rig_edit_find(rig, name) != PT_NO_BONE;
}

static pt_status add_with_default_name(pt_armature_edit *edit, bone_spec bone, int *added, pt_error *error)
{
    const char *name =
        pt_unused_name_after("Bone", &edit->bone_number, (pt_name_test){is_bone_name, &edit->rig});
    bone.name = name;
    const pt_status status = name ? add_with_twin(edit, bone, added, error) : pt_fail_memory(error);
    pt_block_release(name);
    return status;
}

pt_status pt_bones_add(pt_armature_edit *edit, const pt_new_bone *request, pt_error *error)
{
    const pt_affine *into_armature = &edit->into_armature;
    const bool needs_bounds = !request->tail || (!request->head && request->parent == PT_NO_BONE);
    if (needs_bounds && update_bounds(edit, error) != PT_OK) {
        return error->status;
    }
    const pt_box box = needs_bounds ? edit->bounds : PT_BOX_EMPTY;
    bone_spec bone = {.name = request->name,
                      .is_named_by_user = request->name != NULL,
                      .parent = request->parent,
                      .use = request->use};
    if (request->head) {
        bone.head = pt_affine_point(into_armature, *request->head);
    } else if (bone.parent != PT_NO_BONE) {
        bone.head = pt_rig_edit_tail(&edit->rig, bone.parent);
    } else {
        const pt_vec3 centre = pt_box_is_empty(&box) ? edit->rest.placement.origin : pt_box_centre(&box);
        bone.head = pt_affine_point(into_armature, centre);
    }
    const float size = pt_box_longest_side(&box) > 0 ? pt_box_longest_side(&box) : 1;
    const pt_vec3 upright = pt_affine_direction(into_armature, (pt_vec3){0, NEW_BONE_LENGTH * size, 0});
    bone.tail =
        request->tail ? pt_affine_point(into_armature, *request->tail) : pt_vec3_add(bone.head, upright);
    edit->editor->tools.grip = PT_GRIP_BONE;
    int added = PT_NO_BONE;
    if ((bone.name ? add_with_twin : add_with_default_name)(edit, bone, &added, error) != PT_OK) {
        return error->status;
    }
    return pt_armature_edit_select(edit, added, error);
}

/* Whether the joint at this index of the selection has its twin later in the selection. */
static bool has_later_twin(const pt_armature_edit *edit, int index)
{
    for (int i = index + 1; i < pt_count(edit->selection); i++) {
        if (edit->selection[i] == pt_armature_edit_twin(edit, edit->selection[index])) {
            return true;
        }
    }
    return false;
}

pt_status pt_bones_extrude(pt_armature_edit *edit, const char *name, const pt_vec3 *tail, pt_error *error)
{
    int count = 0;
    for (int i = 0; i < pt_count(edit->selection); i++) {
        if (has_later_twin(edit, i)) {
            continue;
        }
        const int parent = edit->selection[i];
        const pt_bone *parent_bone = &edit->rig.bones[parent].bone;
        const pt_vec3 head = pt_rig_edit_tail(&edit->rig, parent);
        const bone_spec bone = {
            .name = name ? name : parent_bone->name,
            .is_named_by_user = name != NULL,
            .parent = parent,
            .connected = true,
            .use = parent_bone->use == PT_USE_CONTROL ? PT_USE_CONTROL : PT_USE_DEFORM,
            .head = head,
            .tail = tail ? pt_affine_point(&edit->into_armature, *tail)
                         : pt_vec3_lerp(head, pt_rig_edit_head(&edit->rig, parent), -EXTRUDED_LENGTH),
        };
        if (add_with_twin(edit, bone, &edit->selection[count++], error) != PT_OK) {
            return error->status;
        }
    }
    edit->selection = pt_block_resize(edit->selection, &pt_ints_type, count);
    edit->editor->tools.grip = PT_GRIP_TAIL;
    return PT_OK;
}

/* Whether a joint is selected or, with symmetry on, its twin is selected. */
static bool is_affected(const pt_armature_edit *edit, int joint)
{
    for (int i = 0; i < pt_count(edit->selection); i++) {
        if (edit->selection[i] == joint || edit->selection[i] == pt_armature_edit_twin(edit, joint)) {
            return true;
        }
    }
    return false;
}

pt_status pt_bones_subdivide(pt_armature_edit *edit, int pieces, pt_error *error)
{
    for (int joint = 0; joint < pt_count(edit->rig.before->bones); joint++) {
        if (is_affected(edit, joint) && pt_rig_edit_subdivide(&edit->rig, joint, pieces, error) != PT_OK) {
            return error->status;
        }
    }
    pt_report(&edit->editor->hooks.notices, "The first piece has the weights; `autoweight` shares them out");
    return PT_OK;
}

/* Parents come first, so a copied bone finds the copy of its parent. */
pt_status pt_bones_mirror(pt_armature_edit *edit, pt_error *error)
{
    const pt_bone *bones = edit->rig.before->bones;
    if (!edit->sides.twins && !pt_symmetry_find(&edit->sides, edit->rig.before, &edit->arena)) {
        return pt_fail_memory(error);
    }
    int *twins = edit->sides.twins;
    pt_buffer name = {0};
    pt_status status = PT_OK;
    for (int joint = 0; status == PT_OK && joint < pt_count(bones); joint++) {
        const pt_bone *bone = &bones[joint];
        if (!is_affected(edit, joint) || twins[joint] != joint) {
            continue;
        }
        pt_buffer_clear(&name);
        const bool has_side = mirror_name(edit, bone->name, &name);
        const bone_spec other = {
            .name = has_side ? pt_buffer_text(&name) : bone->name,
            .parent = bone->parent_joint == PT_NO_BONE ? PT_NO_BONE : twins[bone->parent_joint],
            .connected = bone->connected,
            .use = bone->use,
            .head = pt_symmetry_reflect(&edit->sides, pt_rig_edit_head(&edit->rig, joint)),
            .tail = pt_symmetry_reflect(&edit->sides, pt_rig_edit_tail(&edit->rig, joint)),
        };
        status = add_bone(edit, &other, &twins[joint], error);
    }
    pt_buffer_release(&name);
    if (status == PT_OK && pt_count(edit->rig.bones) == pt_count(bones)) {
        return pt_fail(error, PT_BAD_INPUT, "each of those has a twin already");
    }
    return status;
}

void pt_bones_delete(pt_armature_edit *edit)
{
    for (int joint = 0; joint < pt_count(edit->rig.bones); joint++) {
        if (is_affected(edit, joint)) {
            pt_rig_edit_delete(&edit->rig, joint);
        }
    }
}

pt_status pt_bones_set_parent(pt_armature_edit *edit, bool connected, pt_error *error)
{
    const int count = pt_count(edit->selection);
    if (count < 2) {
        return pt_fail(error, PT_BAD_INPUT,
                       "that needs two joints: mark the child with `toggle mark`, then select its parent");
    }
    const int parent = edit->selection[count - 1];
    for (int i = 0; i < count - 1; i++) {
        const int twin = pt_armature_edit_twin(edit, edit->selection[i]);
        if ((twin != PT_NO_BONE && twin != parent &&
             pt_rig_edit_set_parent(&edit->rig, twin, twin_or_self(edit, parent), connected, error) !=
                 PT_OK) ||
            pt_rig_edit_set_parent(&edit->rig, edit->selection[i], parent, connected, error) != PT_OK) {
            return error->status;
        }
    }
    pt_report(&edit->editor->hooks.notices, "%s is now the parent", edit->rig.bones[parent].bone.name);
    return pt_armature_edit_select(edit, edit->selection[0], error);
}

pt_status pt_bones_clear_parent(pt_armature_edit *edit, bool only_disconnects, pt_error *error)
{
    for (int joint = 0; joint < pt_count(edit->rig.bones); joint++) {
        const int parent = only_disconnects ? pt_rig_edit_parent_joint(&edit->rig, joint) : PT_NO_BONE;
        if (is_affected(edit, joint) &&
            pt_rig_edit_set_parent(&edit->rig, joint, parent, false, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

void pt_bones_set_use(pt_armature_edit *edit, pt_bone_use use)
{
    for (int joint = 0; joint < pt_count(edit->rig.bones); joint++) {
        if (is_affected(edit, joint)) {
            edit->rig.bones[joint].bone.use = use;
        }
    }
}

pt_status pt_bones_rename(pt_armature_edit *edit, int joint, const char *name, pt_error *error)
{
    if (strcmp(name, edit->rig.bones[joint].bone.name) == 0) {
        return PT_OK;
    }
    pt_buffer mirrored = {0};
    pt_status status = pt_rig_edit_rename(&edit->rig, joint, name, error);
    const int twin = pt_armature_edit_twin(edit, joint);
    if (status == PT_OK && twin != PT_NO_BONE && mirror_name(edit, name, &mirrored) &&
        pt_rig_edit_find(&edit->rig, pt_buffer_text(&mirrored)) != twin) {
        status = pt_rig_edit_rename(&edit->rig, twin, pt_buffer_text(&mirrored), error);
    }
    pt_buffer_release(&mirrored);
    return status;
}
