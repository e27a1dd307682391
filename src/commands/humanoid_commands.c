/* Seeing and correcting which joints make the humanoid. */
#include "editor/editor.h"
#include "io/humanoid_map_file.h"
#include "ops/rerig/replace_armature.h"

static const pt_armature *armature_of(const pt_call *call)
{
    return pt_editor_object(call->editor)->armature;
}

/* With NULL it is looked for anew. */
static pt_status install(const pt_call *call, const pt_bone_map *map)
{
    if (pt_document_set_bone_map(&call->editor->document, call->editor->object, map, call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_bone_map now = pt_bone_map_of(armature_of(call));
    pt_error why;
    const bool is_whole = pt_bone_map_check(&now, armature_of(call), &why) == PT_OK;
    pt_report(&call->editor->hooks.notices, "%s%s", is_whole ? "It is a humanoid" : "Still ",
              is_whole ? "" : why.message);
    return PT_OK;
}

/* The joint gives up any other role. A wrong order is only a warning, so that roles can be moved one by one.
 */
static pt_status set_role(const pt_call *call)
{
    pt_role role = PT_ROLE_NONE;
    int joint = PT_NO_BONE;
    const char *name = pt_call_text(call, 0);
    if (pt_role_find(name + (*name == '@'), &role, call->error) != PT_OK ||
        !pt_call_joint(call, pt_call_text_or(call, 1, "."), &joint)) {
        return call->error->status;
    }
    pt_bone_map map = pt_bone_map_of(armature_of(call));
    map.joints[armature_of(call)->bones[joint].role] = PT_NO_BONE;
    map.joints[role] = joint;
    pt_error why;
    if (pt_bone_map_check_order(&map, armature_of(call), &why) != PT_OK) {
        pt_report(&call->editor->load.warnings, "%s", why.message);
    }
    return install(call, &map);
}

static pt_status clear_roles(const pt_call *call)
{
    pt_bone_map map = call->count > 0 ? pt_bone_map_of(armature_of(call)) : pt_bone_map_empty();
    for (int i = 0; i < call->count; i++) {
        const char *name = pt_call_text(call, i);
        pt_role role = PT_ROLE_NONE;
        if (pt_role_find(name + (*name == '@'), &role, call->error) != PT_OK) {
            return call->error->status;
        }
        map.joints[role] = PT_NO_BONE;
    }
    return install(call, &map);
}

static pt_status find_map(const pt_call *call)
{
    return install(call, NULL);
}

static pt_status save_map(const pt_call *call)
{
    const pt_destination file =
        pt_editor_destination(call->editor, pt_call_text(call, 0), PT_OUTPUT_HUMANOID_MAP);
    pt_report(&call->editor->hooks.notices, "Wrote %s", file.path); /* first, so that a warning replaces it */
    if (!pt_call_check_output_path(call, file.path) ||
        pt_bone_map_save(armature_of(call), &file, call->error) != PT_OK) {
        return call->error->status;
    }
    if (!pt_armature_is_humanoid(armature_of(call))) {
        pt_report(&call->editor->load.warnings, "the map is not whole, and will load only once it is");
    }
    return PT_OK;
}

static pt_status load_map(const pt_call *call)
{
    const pt_reporter *warnings = &call->editor->load.warnings;
    pt_bone_map map;
    if (pt_overwrite_guard_add_input(call->editor->load.guard, pt_call_text(call, 0), PT_INPUT_OPENED,
                                     call->error) != PT_OK ||
        pt_bone_map_load(&map, armature_of(call), pt_call_text(call, 0), warnings, call->error) != PT_OK) {
        return call->error->status;
    }
    return install(call, &map);
}

static pt_status print_map(const pt_call *call)
{
    pt_buffer json = {0};
    pt_bone_map_write_if_humanoid(armature_of(call), &json);
    pt_buffer_append_text(&json, "\n");
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_humanoid_map_commands[] = {
    {"humanoid set", "ROLE [JOINT]",
     "Make the joint, or the active one, that bone of the profile, such as LeftHand.", set_role},
    {"humanoid clear", "[ROLE...]", "Leave these roles, or all, to no joint.", clear_roles},
    {"humanoid find", "", "Work the map out anew, from the names and the shape.", find_map},
    {"humanoid save", "FILE", "Write the map as JSON, for other rigs with these names.", save_map},
    {"humanoid load", "FILE", "Take the map from a file that humanoid save wrote.", load_map},
    {"print humanoid", "", "Print each role's joint as JSON; {} if it is no humanoid.", print_map},
    {0},
};
