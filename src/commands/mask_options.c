#include "commands/mask_options.h"

#include <stdio.h>
#include <string.h>

#include "editor/editor.h"
#include "editor/selection.h"

static bool add_to_mask(const pt_call *call, const char *name, bool alone, const pt_bone_mask **mask)
{
    int joint = PT_NO_BONE;
    if (!pt_call_joint(call, name, &joint)) {
        return false;
    }
    pt_bone_mask *grown = pt_block_resize(*mask, &pt_bone_mask_type, pt_count(*mask) + 1);
    if (!grown) {
        (void)pt_fail_memory(call->error);
        return false;
    }
    grown[pt_count(grown) - 1].bone =
        pt_block_retain(pt_editor_object(call->editor)->armature->bones[joint].name);
    grown[pt_count(grown) - 1].alone = alone;
    *mask = grown;
    return true;
}

static bool add_selection_to_mask(const pt_call *call, bool alone, const pt_bone_mask **mask)
{
    const pt_bone *bones = pt_editor_object(call->editor)->armature->bones;
    int *joints = pt_call_joints(call, call->count);
    bool good = joints != NULL;
    for (int i = 0; good && i < pt_count(joints); i++) {
        good = add_to_mask(call, bones[joints[i]].name, alone, mask);
    }
    pt_block_release(joints);
    return good;
}

static bool add_option_to_mask(const pt_call *call, const char *option, bool alone, const pt_bone_mask **mask)
{
    const char *text = pt_call_option(call, option, NULL);
    if (text && pt_armature_find(pt_editor_object(call->editor)->armature, text) != PT_NO_BONE) {
        return add_to_mask(call, text, alone, mask);
    }
    if (text && strcmp(text, "selected") == 0) {
        return add_selection_to_mask(call, alone, mask);
    }
    bool good = true;
    for (const char *rest = text && strcmp(text, "all") == 0 ? NULL : text; good && rest;) {
        char name[256];
        const size_t length = strcspn(rest, ",");
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        good = add_to_mask(call, name, alone, mask);
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    return good;
}

bool pt_call_mask(const pt_call *call, const pt_bone_mask **mask)
{
    *mask = NULL;
    const bool good =
        add_option_to_mask(call, "joints", false, mask) && add_option_to_mask(call, "only", true, mask);
    if (!good) {
        pt_block_release(*mask);
        *mask = NULL;
    }
    return good;
}
