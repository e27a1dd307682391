#include "tui/dialogs/dialogs.h"

#include <unistd.h>

#include "commands/constraint_options.h"
#include "commands/joint_arguments.h"
#include "commands/usage.h"
#include "editor/mode.h"
#include "tui/controls/formatting.h"
#include "tui/dialogs/snap_menu.h"

void pt_dialogs_release(pt_dialogs *dialogs)
{
    pt_prompt_release(&dialogs->prompt);
    pt_pager_release(&dialogs->pager);
}

/* The line as it was typed, from an argument on. */
static const char *rest_of_line(const pt_call *call, int argument)
{
    return argument < call->count ? call->line + call->arguments[argument].offset : "";
}

static pt_status prompt(const pt_call *call)
{
    pt_dialogs *dialogs = call->context;
    const bool quoted = call->count == 1 && call->arguments[0].quoted;
    pt_prompt_open(&dialogs->prompt, call->editor, quoted ? pt_call_text(call, 0) : rest_of_line(call, 0));
    return PT_OK;
}

/* Appends the command that moves the mode's handle to a point, without the point's coordinates. */
static void write_move_command(const pt_editor *editor, const pt_ik_goal *goal, pt_buffer *line)
{
    if (editor->tools.mode == PT_MODE_POSE) {
        pt_buffer_printf(line, goal->chain > 0 ? "ik . chain=%d" : "ik .", goal->chain);
    } else if (editor->tools.mode == PT_MODE_EDIT) {
        pt_buffer_append_text(line, editor->tools.grip == PT_GRIP_TAIL ? "bone tail ." : "bone head .");
    } else {
        pt_buffer_append_text(line, editor->tools.mode == PT_MODE_OBJECT ? "object move" : "brush");
    }
}

static pt_status type_target(const pt_call *call)
{
    pt_dialogs *dialogs = call->context;
    pt_editor *editor = call->editor;
    if (pt_editor_evaluate_displayed(editor, call->error) != PT_OK || pt_call_check_handle(call) != PT_OK) {
        return call->error->status;
    }
    editor->tools.grip = editor->tools.mode == PT_MODE_EDIT && editor->tools.grip == PT_GRIP_BONE
                             ? PT_GRIP_HEAD
                             : editor->tools.grip;
    const pt_ik_goal goal = pt_editor_handle(editor, pt_editor_skeleton(editor));
    const pt_vec3 at = goal.target.position;
    const int decimals = pt_step_decimals(editor) + 1;
    pt_buffer line = {0};
    write_move_command(editor, &goal, &line);
    const float position[] = {at.x, at.y, at.z};
    for (int axis = 0; axis < 3; axis++) {
        pt_buffer_printf(&line, " %.*f", decimals, pt_without_minus_zero(position[axis], decimals));
    }
    pt_prompt_open(&dialogs->prompt, editor, pt_buffer_text(&line));
    pt_buffer_release(&line);
    return PT_OK;
}

static pt_status type_name(const pt_call *call)
{
    if (pt_call_check_handle(call) != PT_OK) {
        return call->error->status;
    }
    pt_dialogs *dialogs = call->context;
    pt_buffer line = {0};
    pt_buffer_append_text(&line, call->editor->tools.mode == PT_MODE_OBJECT ? "object rename " : "rename . ");
    pt_word_write(&line, pt_active_name(call->editor));
    pt_prompt_open(&dialogs->prompt, call->editor, pt_buffer_text(&line));
    pt_buffer_release(&line);
    return PT_OK;
}

static pt_status type_constraint(const pt_call *call)
{
    pt_dialogs *dialogs = call->context;
    const pt_editor *editor = call->editor;
    int joint = PT_NO_BONE;
    int index = 0;
    if (pt_call_active_joint(call, &joint) != PT_OK ||
        pt_call_constraint(call, joint, call->count ? pt_call_text(call, 0) : NULL, &index) != PT_OK) {
        return call->error->status;
    }
    const pt_constraint *constraint = &pt_editor_object(editor)->joints[joint].constraints[index];
    pt_buffer line = {0};
    pt_buffer_append_text(&line, "constraint set . ");
    pt_word_write(&line, constraint->name);
    pt_buffer_printf(&line, " influence=%g", (double)constraint->influence);
    pt_prompt_open(&dialogs->prompt, editor, pt_buffer_text(&line));
    pt_buffer_release(&line);
    return PT_OK;
}

static pt_status choose(const pt_call *call)
{
    pt_dialogs *dialogs = call->context;
    return pt_choice_menu_open(&dialogs->menu, call, rest_of_line(call, 0));
}

static pt_status choose_snap(const pt_call *call)
{
    pt_dialogs *dialogs = call->context;
    return pt_snap_menu_open(&dialogs->menu, call);
}

/* Opens the prompt with a command and the `known` path, or if that is NULL with the name of a file that does
 * not exist yet. */
static void prompt_for_file(const pt_call *call, const char *command, const char *known, const char *stem,
                            const char *extension)
{
    pt_dialogs *dialogs = call->context;
    pt_buffer name = {0};
    pt_buffer line = {0};
    pt_buffer_printf(&name, "%s%s", known ? known : stem, known ? "" : extension);
    for (int number = 2; !known && access(pt_buffer_text(&name), F_OK) == 0; number++) {
        pt_buffer_clear(&name);
        pt_buffer_printf(&name, "%s-%d%s", stem, number, extension);
    }
    pt_buffer_printf(&line, "%s ", command);
    pt_word_write(&line, pt_buffer_text(&name));
    pt_prompt_open(&dialogs->prompt, call->editor, pt_buffer_text(&line));
    pt_buffer_release(&name);
    pt_buffer_release(&line);
}

static pt_status type_save(const pt_call *call)
{
    const char *known = pt_open_document_save_path(pt_editor_sync_open_document(call->editor));
    prompt_for_file(call, "save", known, call->editor->document->objects[0].name, ".posetty");
    return PT_OK;
}

static pt_status type_render(const pt_call *call)
{
    prompt_for_file(call, "render", NULL, "posetty", ".gif");
    return PT_OK;
}

const pt_command pt_dialog_commands[] = {
    {"prompt", "[TEXT...]", "Open the command prompt. Any TEXT is already typed in it.", prompt},
    {"type target", "", "Type the target's coordinates at the prompt.", type_target},
    {"type name", "", "Type a new name for the active joint or object.", type_name},
    {"type constraint", "[CONSTRAINT]", "Edit a constraint of the active joint at the prompt.",
     type_constraint},
    {"choose", "COMMAND...", "Ask for a command's first argument, which you pick with one key.", choose},
    {"choose snap", "", "Offer the ways to snap, drop or sit that suit the selection, one key each.",
     choose_snap},
    {"type save", "", "Save the document, under a name that you type.", type_save},
    {"type render", "", "Render a GIF, under a name that you type. The prompt suggests an unused name.",
     type_render},
    {0},
};
