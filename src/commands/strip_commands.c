/* Layering actions. Strips are numbered from 1, in the order that they were added. */
#include <string.h>

#include "base/text.h"
#include "commands/mask_options.h"
#include "commands/time_arguments.h"
#include "editor/keying.h"
#include "ops/retarget/between_objects.h"

static pt_status read_options(const pt_call *call, pt_strip *strip)
{
    float track = (float)strip->track + 1;
    int additive = strip->additive;
    if (!pt_call_float_option(call, "start", &strip->start) ||
        !pt_call_float_option(call, "speed", &strip->speed) ||
        !pt_call_float_option(call, "repeat", &strip->repeat) ||
        !pt_call_float_option(call, "in", &strip->blend_in) ||
        !pt_call_float_option(call, "out", &strip->blend_out) ||
        !pt_call_float_option(call, "influence", &strip->influence) ||
        !pt_call_float_option(call, "track", &track) ||
        !pt_call_switch_option(call, "reverse", &strip->reverse) ||
        !pt_call_switch_option(call, "hold", &strip->holds) ||
        !pt_call_choice_option(call, "blend", "replace|combine", &additive)) {
        return call->error->status;
    }
    strip->additive = additive;
    strip->track = track == floorf(track) ? (int)pt_clampf(track, 0, PT_MAX_STRIPS + 1) - 1 : -1;
    if (!pt_strip_is_valid(strip)) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "a strip needs times from 0, a speed and a repeat above 0, an influence from 0 to 1, "
                       "and a track from 1");
    }
    if (pt_call_option(call, "joints", NULL) || pt_call_option(call, "only", NULL)) {
        pt_block_release(strip->mask);
        return pt_call_mask(call, &strip->mask) ? PT_OK : call->error->status;
    }
    return PT_OK;
}

/* The current action if it is a mix or is empty, else a new one. */
static pt_action *edit_mix(pt_editor *editor, int source, pt_error *error)
{
    const pt_action *current = pt_editor_action(editor);
    bool takes_strips =
        current && pt_count(current->curves) == 0 && pt_editor_object(editor)->action != source;
    for (int mix = 0; takes_strips && mix < pt_count(editor->document->actions); mix++) {
        const pt_strip *strips = editor->document->actions[mix].strips;
        for (int i = 0; i < pt_count(strips); i++) {
            takes_strips &= strcmp(strips[i].action, current->name) != 0;
        }
    }
    if (!takes_strips) {
        return pt_editor_start_action(editor, "Mix", error);
    }
    return pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
}

static pt_status check_source(const pt_call *call, const pt_action *source)
{
    if (pt_count(source->strips) > 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "\"%s\" is itself made of strips; `bake` it first",
                       source->name);
    }
    if (pt_action_bound_curves(source, pt_editor_object(call->editor)->armature) == 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "action \"%s\" moves no bone of the character",
                       source->name);
    }
    return PT_OK;
}

static pt_status add_strip(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int source = PT_NO_ACTION;
    if (pt_document_find_action(editor->document, pt_call_text(call, 0), &source, call->error) != PT_OK ||
        check_source(call, &editor->document->actions[source]) != PT_OK ||
        pt_retarget_action_to_object(&editor->document, editor->object, &source, call->error) != PT_OK ||
        pt_editor_discard_unkeyed_edits(editor, call->error) != PT_OK) {
        return call->error->status;
    }
    const bool had_none = !pt_editor_action(editor);
    pt_action *mix = edit_mix(editor, source, call->error);
    const int count = mix ? pt_count(mix->strips) : 0;
    if (count == PT_MAX_STRIPS) {
        return pt_fail(call->error, PT_BAD_INPUT, "an action can have %d strips at most", PT_MAX_STRIPS);
    }
    pt_strip *strips = mix ? pt_block_resize(mix->strips, &pt_strips_type, count + 1) : NULL;
    if (!strips) {
        return pt_fail_memory(call->error);
    }
    mix->strips = strips;
    const pt_action *played = &editor->document->actions[source];
    strips[count] = (pt_strip){.action = pt_block_retain(played->name),
                               .curves = pt_block_retain(played->curves),
                               .speed = 1,
                               .repeat = 1,
                               .influence = 1};
    for (int i = 0; i < count; i++) {
        strips[count].track = pt_clamp(strips[i].track + 1, strips[count].track, PT_MAX_STRIPS - 1);
    }
    editor->strip = count;
    if (read_options(call, &strips[count]) != PT_OK) {
        return call->error->status;
    }
    return had_none ? pt_editor_assign_pending_to_action(editor, call->error) : PT_OK;
}

/* The one numbered by an argument, or else the selected one, which it then is. */
static bool choose_strip(const pt_call *call, int argument)
{
    pt_editor *editor = call->editor;
    const pt_action *mix = pt_editor_action(editor);
    const int count = mix ? pt_count(mix->strips) : 0;
    int number = pt_editor_selected_strip(editor) + 1;
    if (count == 0) {
        return pt_call_fail(call, "the current action has no strips; `strip add` makes some");
    }
    if (argument < call->count &&
        (!pt_text_to_int(pt_call_text(call, argument), &number) || number < 1 || number > count)) {
        return pt_call_fail(call, "strips are numbered from 1 to %d, not %s", count,
                            pt_call_text(call, argument));
    }
    editor->strip = number - 1;
    return true;
}

static pt_strip *edit_strip(const pt_call *call, int argument)
{
    pt_editor *editor = call->editor;
    if (!choose_strip(call, argument)) {
        return NULL;
    }
    pt_action *mix = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    pt_strip *strips = mix ? pt_block_edit(mix->strips) : NULL;
    if (!strips) {
        (void)pt_fail_memory(call->error);
        return NULL;
    }
    mix->strips = strips;
    return &strips[editor->strip];
}

static pt_status set_strip(const pt_call *call)
{
    pt_strip *strip = edit_strip(call, 0);
    return strip ? read_options(call, strip) : call->error->status;
}

static pt_status move_strip(const pt_call *call)
{
    float shift = 0;
    pt_strip *strip = pt_call_time_offset(call, pt_call_text(call, 0), &shift) ? edit_strip(call, 1) : NULL;
    if (!strip) {
        return call->error->status;
    }
    strip->start = pt_maxf(strip->start + shift, 0);
    return read_options(call, strip);
}

static pt_status delete_strip(const pt_call *call)
{
    pt_editor *editor = call->editor;
    if (!choose_strip(call, 0)) {
        return call->error->status;
    }
    pt_action *mix = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    const pt_strip *fewer = mix ? pt_block_remove(mix->strips, editor->strip) : NULL;
    if (!fewer) {
        return pt_fail_memory(call->error);
    }
    mix->strips = fewer;
    if (pt_count(fewer) == 0) {
        pt_block_release(fewer);
        mix->strips = NULL;
    }
    return PT_OK;
}

static pt_status next_strip(const pt_call *call)
{
    pt_editor *editor = call->editor;
    if (!choose_strip(call, 0)) {
        return call->error->status;
    }
    const pt_action *mix = pt_editor_action(editor);
    editor->strip = editor->strip + 1 < pt_count(mix->strips) ? editor->strip + 1 : 0;
    return PT_OK;
}

#define OPTIONS                                                                              \
    "[start=SECONDS] [speed=FACTOR] [repeat=N] [reverse=on|off] [in=SECONDS] [out=SECONDS] " \
    "[influence=SHARE] "                                                                     \
    "[blend=replace|combine] [hold=on|off] [track=N] " PT_MASK_USAGE

const pt_command pt_strip_commands[] = {
    {"strip add", "ACTION " OPTIONS,
     "Lay an action over the others, on a new track. Unless the current action takes strips, this starts one "
     "called Mix.",
     add_strip},
    {"strip set", "[STRIP] " OPTIONS, "Change a strip, or the selected one. A STRIP is a number from 1.",
     set_strip},
    {"strip move", "SECONDS [STRIP]", "Move a strip, or the selected one, by so much; a step is a frame.",
     move_strip},
    {"strip delete", "[STRIP]", "Delete a strip, or the selected one.", delete_strip},
    {"next strip", "", "Select the next strip.", next_strip},
    {0},
};
