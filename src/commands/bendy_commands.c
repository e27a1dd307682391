/* Making a bone a B-Bone. */
#include "base/text.h"
#include "editor/editor.h"
#include "rig/bendy.h"
#include "rig/symmetry.h"

enum { FIRST_SEGMENTS = 8 };

/* Reads "IN,OUT", or one number for both, if the option is there. */
static bool read_ends(const pt_call *call, const char *option, double low, double high, double unit,
                      float *ends[2])
{
    const char *text = pt_call_option(call, option, NULL);
    double numbers[2] = {0};
    const int count = text ? pt_text_to_numbers(text, ',', numbers, 2) : 0;
    for (int i = 0; text && i < 2; i++) {
        const double number = numbers[count == 2 ? i : 0];
        if (count < 1 || !(number >= low && number <= high)) {
            return pt_call_fail(call, "%s must be IN,OUT or one number for both, from %g to %g, not \"%s\"",
                                option, low, high, text);
        }
        *ends[i] = (float)(number * unit);
    }
    return true;
}

/* Changes what the options name. A plain bone keeps no settings. */
static bool read_bend(const pt_call *call, pt_bbone *bend)
{
    if (bend->segments < 2) {
        *bend = (pt_bbone){.segments = FIRST_SEGMENTS, .ease_in = 1, .ease_out = 1};
    }
    const char *text = pt_call_option(call, "segments", NULL);
    if (text && !pt_call_count(call, text, "segments", PT_MAX_SEGMENTS, &bend->segments)) {
        return false;
    }
    const bool good =
        read_ends(call, "ease", 0, PT_MAX_EASE, 1, (float *[]){&bend->ease_in, &bend->ease_out}) &&
        read_ends(call, "roll", -360, 360, pt_radians(1), (float *[]){&bend->roll_in, &bend->roll_out});
    if (bend->segments == 1) {
        *bend = (pt_bbone){0};
    }
    return good;
}

static bool same_bend(const pt_bbone *a, const pt_bbone *b)
{
    return a->segments == b->segments && a->ease_in == b->ease_in && a->ease_out == b->ease_out &&
           a->roll_in == b->roll_in && a->roll_out == b->roll_out;
}

/* A new reference; NULL if memory runs out. */
static const pt_armature *with_bend(const pt_armature *old, int joint, const pt_bbone *bend)
{
    pt_armature *armature = pt_block_edit(pt_block_retain(old));
    pt_bone *bones = armature ? pt_block_edit(armature->bones) : NULL;
    if (!bones) {
        pt_block_release(armature ? armature : old);
        return NULL;
    }
    armature->bones = bones;
    bones[joint].bend = *bend;
    return armature;
}

/* For every object that shares the active one's armature. */
static pt_status set_bend(pt_editor *editor, int joint, const pt_bbone *bend, pt_error *error)
{
    if (same_bend(&pt_editor_object(editor)->armature->bones[joint].bend, bend)) {
        return PT_OK;
    }
    const pt_armature *old = pt_block_retain(pt_editor_object(editor)->armature);
    const pt_armature *armature = with_bend(old, joint, bend);
    bool good = armature != NULL;
    for (int i = 0; good && i < pt_count(editor->document->objects); i++) {
        if (editor->document->objects[i].armature != old) {
            continue;
        }
        pt_object *user = pt_document_edit_object(&editor->document, i);
        good = user != NULL;
        if (user) {
            pt_block_release(user->armature);
            user->armature = pt_block_retain(armature);
        }
    }
    pt_block_release(armature);
    pt_block_release(old);
    return good ? PT_OK : pt_fail_memory(error);
}

/* A mirror turns a roll the other way. */
static pt_status set_twin_bend(pt_editor *editor, int joint, const pt_bbone *bend, pt_error *error)
{
    pt_arena scratch = {0};
    pt_symmetry sides;
    const bool found = pt_symmetry_find(&sides, pt_editor_object(editor)->armature, &scratch);
    const int twin = found ? sides.twins[joint] : joint;
    pt_arena_release(&scratch);
    if (!found) {
        return pt_fail_memory(error);
    }
    const pt_bbone mirrored = {bend->segments, bend->ease_in, bend->ease_out, 0 - bend->roll_in,
                               0 - bend->roll_out};
    return twin == joint ? PT_OK : set_bend(editor, twin, &mirrored, error);
}

static bool has_connection(const pt_bone *bones, int joint)
{
    bool connected = bones[joint].connected;
    for (int child = joint + 1; child < pt_count(bones); child++) {
        connected |= bones[child].connected && bones[child].parent_joint == joint;
    }
    return connected;
}

static void report_bend(const pt_editor *editor, int joint)
{
    const pt_bone *bones = pt_editor_object(editor)->armature->bones;
    const pt_bbone *bend = &bones[joint].bend;
    if (bend->segments < 2) {
        pt_report(&editor->hooks.notices, "%s is a plain bone", bones[joint].name);
        return;
    }
    pt_report(&editor->hooks.notices, "%s has %d segments, ease %g,%g and roll %.4g,%.4g%s",
              bones[joint].name, bend->segments, (double)bend->ease_in, (double)bend->ease_out,
              pt_degrees((double)bend->roll_in), pt_degrees((double)bend->roll_out),
              has_connection(bones, joint) ? "" : "; it stays straight until it is connected to a bone");
}

static pt_status bend_bone(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int joint = PT_NO_BONE;
    if (!pt_call_joint(call, pt_call_text(call, 0), &joint)) {
        return call->error->status;
    }
    const pt_bone *bone = &pt_editor_object(editor)->armature->bones[joint];
    pt_bbone bend = bone->bend;
    if (!read_bend(call, &bend)) {
        return call->error->status;
    }
    if (bend.segments > 1 && pt_vec3_length(bone->tail) == 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "\"%s\" has no length to bend", bone->name);
    }
    pt_status status = set_bend(editor, joint, &bend, call->error);
    if (status == PT_OK && editor->symmetric) {
        status = set_twin_bend(editor, joint, &bend, call->error);
    }
    if (status == PT_OK) {
        report_bend(editor, joint);
    }
    return status;
}

const pt_command pt_bendy_commands[] = {
    {"bone bend", "JOINT [segments=N] [ease=IN,OUT] [roll=IN,OUT]",
     "Make a bone a curve that follows its connected parent and child: 8 segments at first, and 1 for plain.",
     bend_bone},
    {0},
};
