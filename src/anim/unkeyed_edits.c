#include "anim/unkeyed_edits.h"

#include "anim/curve_edit.h"

/* Keeps the value's exact bits, where setting a key might negate a rotation. */
static bool store_value(pt_curve *edit, int width, const float *value)
{
    float *values = pt_block_resize(edit->values, &pt_floats_type, width);
    if (!values) {
        return false;
    }
    edit->values = memcpy(values, value, (size_t)width * sizeof *value);
    edit->width = width;
    edit->times = edit->times ? edit->times : pt_block_create(&pt_floats_type, 1);
    return edit->times != NULL;
}

static bool store_transform(pt_curve *edit, const pt_transform *local)
{
    float value[4];
    pt_property_read(local, edit->path.property, value);
    return store_value(edit, edit->width, value);
}

bool pt_object_set_edit(pt_object *object, pt_property_path path, int width, const float *value)
{
    pt_curve *edit = pt_curves_find_or_add(&object->edits, path, width);
    return edit && store_value(edit, width, value);
}

bool pt_object_set_bone_edit(pt_object *object, int bone, pt_property property, const pt_transform *local)
{
    const pt_property_path path = pt_bone_path(object->armature->bones[bone].name, property);
    pt_curve *edit = pt_curves_find_or_add(&object->edits, path, pt_property_width(property));
    return edit && store_transform(edit, local);
}

static bool replace_bone_edits(pt_object *object, const pt_transform *locals, pt_transform_flags *flags)
{
    for (int i = 0; i < pt_count(object->edits); i++) {
        const pt_property_path path = object->edits[i].path;
        const int bone = pt_armature_find(object->armature, path.bone);
        if (bone == PT_NO_BONE || !pt_property_is_transform(path.property) || !flags[bone][path.property]) {
            continue;
        }
        flags[bone][path.property] = false;
        pt_curve *edits = pt_curves_edit(&object->edits);
        if (!edits || !store_transform(&edits[i], &locals[bone])) {
            return false;
        }
    }
    return true;
}

bool pt_object_set_bone_edits(pt_object *object, const pt_transform *locals, pt_transform_flags *flags)
{
    const pt_bone *bones = object->armature->bones;
    bool good = replace_bone_edits(object, locals, flags);
    for (int bone = 0; good && bone < pt_count(bones); bone++) {
        for (pt_property property = PT_TRANSLATION; good && property <= PT_SCALE; property++) {
            if (flags[bone][property]) {
                const pt_property_path path = pt_bone_path(bones[bone].name, property);
                pt_curve *edit = pt_curves_append(&object->edits, path, pt_property_width(property));
                good = edit && store_transform(edit, &locals[bone]);
                flags[bone][property] = false;
            }
        }
    }
    return good;
}

const pt_bone_edits *pt_object_edits_by_bone(const pt_object *object, pt_arena *arena)
{
    pt_bone_edits *by_bone =
        pt_arena_allocate_zeroed(arena, pt_count(object->armature->bones), sizeof *by_bone);
    for (int i = 0; by_bone && i < pt_count(object->edits); i++) {
        const pt_property_path path = object->edits[i].path;
        const int bone = pt_armature_find(object->armature, path.bone);
        if (bone != PT_NO_BONE && pt_property_is_transform(path.property)) {
            by_bone[bone].curves[path.property] = &object->edits[i];
        }
    }
    return by_bone;
}

bool pt_object_drop_masked_edits(pt_object *object, const pt_bone_mask *mask)
{
    if (pt_count(mask) == 0) {
        pt_object_drop_edits(object);
    }
    const int count = pt_count(object->edits);
    int kept = 0;
    while (kept < count && !pt_bone_mask_selects(mask, object->armature, object->edits[kept].path)) {
        kept++;
    }
    if (kept == count) {
        return true;
    }
    pt_curve *edits = pt_curves_edit(&object->edits);
    if (!edits) {
        return false;
    }

    /* The dropped edits are swapped to the end, where shrinking the block in place releases them. */
    for (int i = kept + 1; i < count; i++) {
        if (!pt_bone_mask_selects(mask, object->armature, edits[i].path)) {
            const pt_curve dropped = edits[kept];
            edits[kept++] = edits[i];
            edits[i] = dropped;
        }
    }
    object->edits = pt_block_resize(edits, &pt_curves_type, kept);
    return true;
}
