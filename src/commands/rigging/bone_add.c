#include "commands/rigging/bone_add.h"

#include <string.h>

#include "commands/coordinate_arguments.h"
#include "commands/joint_arguments.h"
#include "commands/usage.h"
#include "editor/rigging/bone_structure.h"
#include "humanoid/bone_map.h"

/* A smaller rig may be a humanoid in the making, whose map is kept from the first bone that completes it. */
enum { MIN_BATCHED_BONES = 256 };

/* The parent may be a bone that this edit has added. */
static pt_status read_parent(const pt_call *call, const pt_armature_edit *edit, int *parent)
{
    const char *text = pt_call_option(call, "parent", NULL);
    const int old_count = pt_count(edit->rig.before->bones);
    if (!text) {
        return PT_OK;
    }
    *parent = pt_rig_edit_find(&edit->rig, text);
    if (*parent >= old_count && *text != '@') {
        return PT_OK;
    }
    if (*parent == PT_NO_BONE && strcmp(text, ".") == 0 && pt_count(edit->rig.bones) > old_count) {
        *parent = edit->selection[0];
        return PT_OK;
    }
    return pt_call_joint(call, text, parent);
}

static pt_status add_bone(const pt_call *call, pt_armature_edit *edit)
{
    pt_vec3 head = {0};
    pt_vec3 tail = {0};
    pt_new_bone bone = {.name = pt_call_text_or(call, 0, NULL),
                        .parent = PT_NO_BONE,
                        .head = call->count >= 4 ? &head : NULL,
                        .tail = call->count >= 7 ? &tail : NULL};
    int use = PT_USE_DEFORM;
    if (read_parent(call, edit, &bone.parent) != PT_OK ||
        (bone.head && pt_call_point(call, 1, &edit->rest, &head) != PT_OK) ||
        (bone.tail && pt_call_point(call, 4, &edit->rest, &tail) != PT_OK) ||
        pt_call_choice_option(call, "use", PT_USE_NAMES, &use) != PT_OK) {
        return call->error->status;
    }
    bone.use = (pt_bone_use)use;
    return pt_bones_add(edit, &bone, call->error);
}

pt_status pt_run_bone_add(const pt_call *call)
{
    pt_armature_edit edit;
    pt_status status = pt_armature_edit_begin(&edit, call->editor, call->error);
    if (status == PT_OK) {
        status = add_bone(call, &edit);
    }
    return pt_armature_edit_end(&edit, status, call->error);
}

/* Symmetry pairs the joints before each edit. */
bool pt_bone_batch_accepts(const pt_command_table *table, const pt_editor *editor, const char *line)
{
    const pt_command *command = pt_command_find_for_line(table, line);
    const pt_armature *armature = pt_editor_object(editor)->armature;
    return command && command->run == pt_run_bone_add && !editor->tools.symmetric &&
           (pt_count(armature->bones) >= MIN_BATCHED_BONES || pt_armature_is_humanoid(armature));
}

/* Whether `from=` names the active joint, or a name that this edit has given to a new bone. */
static bool starts_from_new_bone(const pt_call *call, const pt_armature_edit *edit)
{
    const char *from = pt_call_option(call, "from", NULL);
    return from && (strcmp(from, ".") == 0 ||
                    pt_rig_edit_find(&edit->rig, from) >= pt_count(edit->rig.before->bones));
}

/* False, with no bone added, unless the line is blank or a `bone add` that succeeds. */
static bool add_line(pt_call call, const char *line, pt_armature_edit *edit)
{
    const pt_command_group *group = NULL;
    pt_words words;
    call.line = line;
    bool is_done = pt_words_split(line, &words, call.error) == PT_OK;
    if (is_done && words.count > 0) {
        const pt_command *command = pt_command_find(call.table, &words, &group);
        is_done = command && command->run == pt_run_bone_add &&
                  pt_command_bind(command, &words, &call) == PT_OK && !starts_from_new_bone(&call, edit) &&
                  add_bone(&call, edit) == PT_OK;
    }
    pt_words_release(&words);
    return is_done;
}

pt_status pt_run_bone_batch(const pt_call *call)
{
    pt_bone_batch *batch = call->context;
    pt_armature_edit edit;
    pt_status status = pt_armature_edit_begin(&edit, call->editor, call->error);
    int count = 0;
    while (status == PT_OK && count < batch->count && add_line(*call, batch->lines[count], &edit)) {
        count++;
    }
    batch->count = count;
    if (status == PT_OK && count == 0) {
        status = pt_call_fail(call, "the first line of a batch needs an edit of its own");
    }
    return pt_armature_edit_end(&edit, status, call->error);
}
