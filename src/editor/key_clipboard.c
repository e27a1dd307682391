#include "editor/key_clipboard.h"

void pt_key_clipboard_release(pt_key_clipboard *clipboard)
{
    pt_block_release(clipboard->curves);
    pt_block_release(clipboard->armature);
    pt_block_release(clipboard->contacts);
    pt_block_release(clipboard->others);
    *clipboard = (pt_key_clipboard){0};
}

pt_status pt_key_clipboard_copy(pt_key_clipboard *clipboard, const pt_curve *curves,
                                const pt_key_selection *keys, pt_error *error)
{
    const pt_curve *copy = pt_block_retain(curves);
    if (!pt_keys_crop(&copy, keys, true)) {
        pt_block_release(copy);
        return pt_fail_memory(error);
    }
    pt_key_clipboard_release(clipboard);
    *clipboard = (pt_key_clipboard){.curves = copy, .armature = pt_block_retain(keys->armature)};
    return PT_OK;
}

pt_status pt_key_clipboard_check(const pt_key_clipboard *clipboard, const pt_armature *armature,
                                 pt_error *error)
{
    if (pt_count(clipboard->curves) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "nothing has been copied; `key copy` does that");
    }
    for (int i = 0; i < pt_count(clipboard->curves); i++) {
        const char *name = clipboard->curves[i].path.bone;
        const int from = pt_armature_find(clipboard->armature, name);
        const int to = pt_armature_find(armature, name);
        if (from != PT_NO_BONE &&
            (to == PT_NO_BONE ||
             !pt_transform_equal(&clipboard->armature->bones[from].rest, &armature->bones[to].rest))) {
            return pt_fail(error, PT_BAD_INPUT,
                           "\"%s\" had another rest or name where these keys were copied", name);
        }
    }
    return PT_OK;
}
