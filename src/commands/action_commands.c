/* Choosing an action and a time in it; making actions; layering them as strips; and stored poses. */
#include "base/text.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "commands/time_arguments.h"
#include "editor/actions.h"
#include "editor/face/face_pose.h"
#include "editor/key_editing.h"
#include "editor/seeking.h"
#include "editor/strips.h"
#include "editor/unkeyed_edits.h"
#include "ops/pose_library.h"
#include "ops/shot/membership.h"

static pt_status read_action(const pt_call *call, int *action)
{
    return pt_document_find_action(call->editor->document, pt_call_text(call, 0), action, call->error);
}

static pt_status choose_action(const pt_call *call)
{
    int action = PT_NO_ACTION;
    if (read_action(call, &action) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_play_action(call->editor, action, call->error);
}

static pt_status next_action(const pt_call *call)
{
    return pt_editor_cycle_action(call->editor, 1, call->error);
}

static pt_status previous_action(const pt_call *call)
{
    return pt_editor_cycle_action(call->editor, -1, call->error);
}

static pt_status set_time(const pt_call *call)
{
    float time = 0;
    if (pt_call_seconds(call, pt_call_text(call, 0), &time) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_seek(call->editor, time, call->error);
}

static pt_status next_key(const pt_call *call)
{
    return pt_editor_seek_key(call->editor, 1, call->error);
}

static pt_status previous_key(const pt_call *call)
{
    return pt_editor_seek_key(call->editor, -1, call->error);
}

static pt_status next_frame(const pt_call *call)
{
    return pt_editor_seek_frame(call->editor, 1, call->error);
}

static pt_status previous_frame(const pt_call *call)
{
    return pt_editor_seek_frame(call->editor, -1, call->error);
}

const pt_command pt_seek_commands[] = {
    {"action", "ACTION", "Make an action current, by its name or its index from 0, and go to its start.",
     choose_action},
    {"next action", "", "Switch to the next action. The rest pose comes after the last action.", next_action},
    {"previous action", "", "Switch to the previous action.", previous_action},
    {"time", "SECONDS",
     "Go to a time in the current action. Any time may be a frame, such as 12f. This discards unkeyed edits; "
     "undo restores them.",
     set_time},
    {"next key", "", "Go to the next keyframe.", next_key},
    {"previous key", "", "Go to the previous keyframe.", previous_key},
    {"next frame", "", "Go one frame forward, at the action's own rate.", next_frame},
    {"previous frame", "", "Go one frame back.", previous_frame},
    {0},
};

static pt_status new_action(const pt_call *call)
{
    return pt_editor_new_action(call->editor, pt_call_text(call, 0), call->error);
}

static pt_status copy_action(const pt_call *call)
{
    return pt_editor_copy_action(call->editor, pt_call_text(call, 0), call->error);
}

static pt_status rename_action(const pt_call *call)
{
    return pt_editor_rename_action(call->editor, pt_call_text(call, 0), call->error);
}

static pt_status caption_action(const pt_call *call)
{
    pt_editor *editor = call->editor;
    if (pt_editor_check_has_action(editor, call->error) != PT_OK) {
        return call->error->status;
    }
    const char *caption = call->count > 0 ? pt_block_from_text(pt_call_text(call, 0)) : NULL;
    pt_action *action = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    const bool good = action && (caption || call->count == 0);
    if (good) {
        pt_text_link_assign(&action->caption, caption);
    }
    pt_block_release(caption);
    return good ? PT_OK : pt_fail_memory(call->error);
}

static pt_status trim_action(const pt_call *call)
{
    pt_time_range range;
    if (pt_call_time_range(call, 0, &range) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_trim_action(call->editor, range, call->error);
}

static pt_status set_frame_rate(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const char *text = pt_call_text(call, 0);
    double rate = 0;
    if (pt_editor_check_has_action(editor, call->error) != PT_OK) {
        return call->error->status;
    }
    if (pt_text_choice(text, "auto") < 0 && !(pt_text_to_number(text, &rate) && rate >= 1 && rate <= 1000)) {
        return pt_call_fail(call, "a rate is from 1 to 1000 frames a second, or auto, not %s", text);
    }
    pt_action *action = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    if (!action) {
        return pt_fail_memory(call->error);
    }
    action->fps = (float)rate;
    pt_report(&editor->hooks.notices, "%s has %.5g frames a second", action->name,
              pt_editor_frame_grid(editor).rate);
    return PT_OK;
}

static pt_status delete_action(const pt_call *call)
{
    int action = PT_NO_ACTION;
    if (read_action(call, &action) != PT_OK) {
        return call->error->status;
    }
    return pt_shot_delete(&call->editor->document, action, call->error);
}

static pt_status bake(const pt_call *call)
{
    return pt_editor_bake_action(call->editor, pt_call_text(call, 0), call->error);
}

const pt_command pt_action_commands[] = {
    {"action new", "NAME", "Start an empty action. The character keeps its pose.", new_action},
    {"action copy", "NAME",
     "Copy the current action with its pins, constraints and parts, and make the copy current.", copy_action},
    {"action rename", "NAME", "Rename the current action, also in the strips that play it.", rename_action},
    {"action caption", "[TEXT]",
     "Set the text that pictures and grids show with the current action, or remove it.", caption_action},
    {"action trim", "FROM:TO", "Keep only this range of the current shot, and move it to start at 0.",
     trim_action},
    {"action rate", "FPS|auto",
     "Set the rate at which the current action's frames are numbered and stepped through. Its keys stay "
     "where they are.",
     set_frame_rate},
    {"action delete", "ACTION", "Delete an action, with the pins, constraints and parts that belong to it.",
     delete_action},
    {"bake", "NAME",
     "Make a new action with a key on every frame of the current one, including the effect of its strips, "
     "pins and constraints.",
     bake},
    {0},
};

/* Changes the selected strip by the options, and checks the result. */
static pt_status apply_strip_options(const pt_call *call)
{
    pt_strip *strip = pt_editor_edit_strip(call->editor);
    if (!strip) {
        return pt_fail_memory(call->error);
    }
    float track = (float)strip->track + 1;
    int blend = strip->additive;
    if (pt_call_duration_option(call, "start", &strip->start) != PT_OK ||
        pt_call_float_option(call, "speed", &strip->speed) != PT_OK ||
        pt_call_float_option(call, "repeat", &strip->repeat) != PT_OK ||
        pt_call_duration_option(call, "in", &strip->blend_in) != PT_OK ||
        pt_call_duration_option(call, "out", &strip->blend_out) != PT_OK ||
        pt_call_float_option(call, "influence", &strip->influence) != PT_OK ||
        pt_call_float_option(call, "track", &track) != PT_OK ||
        pt_call_switch_option(call, "reverse", &strip->reverse) != PT_OK ||
        pt_call_switch_option(call, "hold", &strip->holds) != PT_OK ||
        pt_call_choice_option(call, "blend", "replace|combine", &blend) != PT_OK) {
        return call->error->status;
    }
    strip->additive = blend;
    strip->track = track == floorf(track) ? (int)pt_clampf(track, 0, PT_MAX_STRIPS + 1) - 1 : -1;
    if (!pt_strip_is_valid(call->editor->document->actions, strip)) {
        return pt_call_fail(
            call, "a strip needs times from 0, a speed and a repeat above 0, an influence from 0 to 1, "
                  "and a track from 1");
    }
    if (!pt_call_option(call, "joints", NULL) && !pt_call_option(call, "only", NULL)) {
        return PT_OK;
    }
    pt_block_release(strip->mask);
    return pt_call_mask(call, &strip->mask);
}

static pt_status add_strip(const pt_call *call)
{
    int action = PT_NO_ACTION;
    if (read_action(call, &action) != PT_OK ||
        pt_editor_add_strip(call->editor, action, call->error) != PT_OK) {
        return call->error->status;
    }
    return apply_strip_options(call);
}

/* Selects the strip that an optional argument numbers, from 1. Fails if the current action has no strips. */
static pt_status select_strip(const pt_call *call, int argument)
{
    pt_editor *editor = call->editor;
    const pt_action *mix = pt_editor_action(editor);
    const int count = mix ? pt_count(mix->strips) : 0;
    const char *text = pt_call_text_or(call, argument, NULL);
    int number = pt_editor_selected_strip(editor) + 1;
    if (count == 0) {
        return pt_call_fail(call, "the current action has no strips; `strip add` makes some");
    }
    if (text && (!pt_text_to_int(text, &number) || number < 1 || number > count)) {
        return pt_call_fail(call, "strips are numbered from 1 to %d, not %s", count, text);
    }
    editor->selection.strip = number - 1;
    return PT_OK;
}

static pt_status set_strip(const pt_call *call)
{
    if (select_strip(call, 0) != PT_OK) {
        return call->error->status;
    }
    return apply_strip_options(call);
}

static pt_status move_strip(const pt_call *call)
{
    float offset = 0;
    if (pt_call_time_offset(call, pt_call_text(call, 0), &offset) != PT_OK ||
        select_strip(call, 1) != PT_OK) {
        return call->error->status;
    }
    pt_strip *strip = pt_editor_edit_strip(call->editor);
    if (!strip) {
        return pt_fail_memory(call->error);
    }
    strip->start = pt_maxf(strip->start + offset, 0);
    return apply_strip_options(call);
}

static pt_status delete_strip(const pt_call *call)
{
    if (select_strip(call, 0) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_delete_strip(call->editor, call->error);
}

static pt_status next_strip(const pt_call *call)
{
    pt_editor *editor = call->editor;
    if (select_strip(call, 0) != PT_OK) {
        return call->error->status;
    }
    const int next = editor->selection.strip + 1;
    editor->selection.strip = next < pt_count(pt_editor_action(editor)->strips) ? next : 0;
    return PT_OK;
}

#define STRIP_USAGE                                                                          \
    "[start=SECONDS] [speed=FACTOR] [repeat=N] [reverse=on|off] [in=SECONDS] [out=SECONDS] " \
    "[influence=SHARE] [blend=replace|combine] [hold=on|off] [track=N] " PT_MASK_USAGE

const pt_command pt_strip_commands[] = {
    {"strip add", "ACTION " STRIP_USAGE,
     "Add an action as a strip on a new top track. If the current action is not a mix, this starts one "
     "called Mix.",
     add_strip},
    {"strip set", "[STRIP] " STRIP_USAGE, "Change the given or selected strip. Strips are numbered from 1.",
     set_strip},
    {"strip move", "SECONDS [STRIP]",
     "Move the given or selected strip by this many seconds. `step` is one frame.", move_strip},
    {"strip delete", "[STRIP]", "Delete the given or selected strip.", delete_strip},
    {"next strip", "", "Select the next strip.", next_strip},
    {0},
};

/* The choices of the option `face`. */
#define FACE_CHOICES "on|off|only"
enum { WITH_FACE, WITHOUT_FACE, ONLY_FACE };

static bool takes_face(const pt_editor *editor, int choice, const pt_bone_mask *mask)
{
    return choice == ONLY_FACE ||
           (choice == WITH_FACE && pt_bone_mask_has_face(mask, pt_editor_object(editor)->armature));
}

static pt_status store_pose(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const char *name = pt_call_text(call, 0);
    const pt_bone_mask *mask = NULL;
    int choice = WITH_FACE;
    if (pt_call_choice_option(call, "face", FACE_CHOICES, &choice) != PT_OK ||
        pt_editor_evaluate_unconstrained(editor, call->error) != PT_OK ||
        pt_call_mask(call, &mask) != PT_OK) {
        return call->error->status;
    }
    const pt_curve *face = pt_editor_capture_face(editor);
    pt_status status = face ? PT_OK : pt_fail_memory(call->error);
    if (face && choice == ONLY_FACE && pt_count(face) == 0) {
        status = pt_call_fail(call, "\"%s\" has no morphs and no eyes", pt_editor_object(editor)->name);
    } else if (face) {
        status = pt_pose_library_store(&editor->document, name,
                                       choice == ONLY_FACE ? NULL : pt_editor_skeleton(editor), mask,
                                       takes_face(editor, choice, mask) ? face : NULL, call->error);
    }
    pt_block_release(face);
    pt_block_release(mask);
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "Stored the pose \"%s\"", name);
    }
    return status;
}

static pt_status apply_pose(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int pose = 0;
    double strength = 1;
    int choice = WITH_FACE;
    if (pt_call_choice_option(call, "face", FACE_CHOICES, &choice) != PT_OK ||
        pt_pose_library_find(editor->document, pt_call_text(call, 0), &pose, call->error) != PT_OK ||
        pt_call_number(call, pt_call_text_or(call, 1, "1"), &strength) != PT_OK) {
        return call->error->status;
    }
    if (fabs(strength) > 10) {
        return pt_call_fail(call, "a strength is from -10 to 10, where 1 gives the pose");
    }
    const pt_bone_mask *mask = NULL;
    if (pt_editor_evaluate_unconstrained(editor, call->error) != PT_OK ||
        pt_call_mask(call, &mask) != PT_OK) {
        return call->error->status;
    }
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_curve *curves = NULL;
    pt_status status = pt_pose_library_apply(editor->document, pose, editor->selection.object, mask,
                                             (float)strength, skeleton, &curves, call->error);
    if (status == PT_OK && choice != ONLY_FACE) {
        status = pt_editor_set_unconstrained_pose(editor, skeleton, call->error);
    }
    if (status == PT_OK && takes_face(editor, choice, mask) &&
        pt_action_animates(NULL, &editor->document->poses[pose], PT_OWNER_FACE)) {
        status = pt_editor_apply_face(editor, curves, (float)strength, call->error);
    }
    pt_block_release(curves);
    pt_block_release(mask);
    return status;
}

static pt_status delete_pose(const pt_call *call)
{
    int pose = 0;
    if (pt_pose_library_find(call->editor->document, pt_call_text(call, 0), &pose, call->error) != PT_OK) {
        return call->error->status;
    }
    return pt_pose_library_delete(&call->editor->document, pose, call->error);
}

static pt_status import_poses(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_document *source = NULL;
    if (pt_load(pt_call_text(call, 0), &editor->load, &source, call->error) != PT_OK) {
        return call->error->status;
    }
    const int count = pt_count(source->poses);
    const pt_status status =
        count > 0 ? pt_pose_library_import(&editor->document, editor->selection.object, source, call->error)
                  : pt_call_fail(call, "%s: it has no stored poses", pt_call_text(call, 0));
    pt_block_release(source);
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "Brought in %d pose%s", count, count == 1 ? "" : "s");
    }
    return status;
}

const pt_command pt_stored_pose_commands[] = {
    {"pose store", "NAME [face=" FACE_CHOICES "] " PT_MASK_USAGE,
     "Store the pose and the face under a name. joints= stores only those joints and their descendants.",
     store_pose},
    {"pose apply", "POSE [STRENGTH] [face=" FACE_CHOICES "] " PT_MASK_USAGE,
     "Apply a stored pose. A STRENGTH below 1 goes part of the way.", apply_pose},
    {"pose delete", "POSE", "Delete a stored pose.", delete_pose},
    {"pose import", "FILE",
     "Import the stored poses of another document. They replace any with the same names.", import_poses},
    {0},
};
