#include "editor/curves/turn_mirroring.h"

#include "anim/curve_edit.h"
#include "anim/key_storage.h"
#include "anim/unkeyed_edits.h"

/* Whole turns change no value, so mirroring the pose may have made no edit for them. */
static bool copy_turns(pt_object *object, const pt_curve *mirrored)
{
    const pt_turns turns = pt_curve_turns(mirrored, 0);
    if (!pt_curves_find(object->edits, mirrored->path) &&
        !pt_object_set_edit(object, mirrored->path, mirrored->width, mirrored->values)) {
        return false;
    }
    pt_curve *edit = pt_curves_find_or_add(&object->edits, mirrored->path, mirrored->width);
    return edit && pt_curve_store_turns(edit, 0, &turns);
}

static bool is_mirrored_onto(const pt_mirror *mirror, const bool *sources, const pt_curve *edit)
{
    const int bone = pt_armature_find(mirror->armature, edit->path.bone);
    return edit->path.property == PT_ROTATION && edit->turns && bone != PT_NO_BONE &&
           sources[mirror->sides.twins[bone]];
}

pt_status pt_editor_mirror_turns(pt_editor *editor, const pt_mirror *mirror, const bool *sources,
                                 const pt_curve *edits, pt_error *error)
{
    bool has_turns = false;
    for (int i = 0; i < pt_count(edits); i++) {
        has_turns |= edits[i].turns != NULL;
    }
    if (!has_turns) {
        return PT_OK;
    }
    const pt_curve *mirrored = pt_block_retain(edits);
    pt_object *object = pt_mirror_curves(mirror, &mirrored) ? pt_editor_edit_object(editor) : NULL;
    pt_curve *own = object ? pt_curves_edit(&object->edits) : NULL;
    bool good = own != NULL;
    for (int i = 0; good && i < pt_count(own); i++) {
        good =
            !is_mirrored_onto(mirror, sources, &own[i]) || pt_curve_store_turns(&own[i], 0, &(pt_turns){0});
    }
    for (int i = 0; good && i < pt_count(mirrored); i++) {
        good = !is_mirrored_onto(mirror, sources, &mirrored[i]) || copy_turns(object, &mirrored[i]);
    }
    pt_block_release(mirrored);
    return good ? PT_OK : pt_fail_memory(error);
}
