/* Layering actions. Strips are numbered from 1, in the order that they were added. */
#include <string.h>

#include "base/text.h"
#include "command/timing.h"

static bool read_number(const pt_call *call, const char *option, float *value)
{
    const char *text = pt_call_option(call, option, NULL);
    double number = (double)*value;
    const bool good = !text || pt_call_number(call, text, &number);
    *value = (float)number;
    return good;
}

/* `names` are the option's two values, the false one first. */
static bool read_flag(const pt_call *call, const char *option, const char *names, bool *value)
{
    const char *text = pt_call_option(call, option, NULL);
    int choice = *value;
    const bool good = !text || pt_call_choice(call, text, names, &choice);
    *value = choice == 1;
    return good;
}

static pt_status read_options(const pt_call *call, pt_strip *strip)
{
    float track = (float)strip->track + 1;
    if (!read_number(call, "start", &strip->start) || !read_number(call, "speed", &strip->speed) ||
        !read_number(call, "repeat", &strip->repeat) || !read_number(call, "in", &strip->blend_in) ||
        !read_number(call, "out", &strip->blend_out) || !read_number(call, "influence", &strip->influence) ||
        !read_number(call, "track", &track) || !read_flag(call, "reverse", "off|on", &strip->reverse) ||
        !read_flag(call, "hold", "off|on", &strip->holds) ||
        !read_flag(call, "blend", "replace|combine", &strip->combines)) {
        return call->error->status;
    }
    strip->track = track == floorf(track) ? (int)pt_clampf(track, 0, PT_MAX_STRIPS + 1) - 1 : -1;
    if (!pt_strip_is_sound(strip)) {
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
        pt_editor_leave_moment(editor, call->error) != PT_OK) {
        return call->error->status;
    }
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
    strips[count] = (pt_strip){.action = pt_block_share(played->name),
                               .curves = pt_block_share(played->curves),
                               .speed = 1,
                               .repeat = 1,
                               .influence = 1};
    for (int i = 0; i < count; i++) {
        strips[count].track = pt_clamp(strips[i].track + 1, strips[count].track, PT_MAX_STRIPS - 1);
    }
    editor->strip = count;
    return read_options(call, &strips[count]);
}

/* The one numbered by an argument, or else the selected one, which it then is. */
static bool choose_strip(const pt_call *call, int argument)
{
    pt_editor *editor = call->editor;
    const pt_action *mix = pt_editor_action(editor);
    const int count = mix ? pt_count(mix->strips) : 0;
    int number = pt_editor_strip(editor) + 1;
    if (count == 0) {
        pt_error_set(call->error, PT_BAD_INPUT, "the current action has no strips; `strip add` makes some");
        return false;
    }
    if (argument < call->count &&
        (!pt_text_to_int(pt_call_text(call, argument), &number) || number < 1 || number > count)) {
        pt_error_set(call->error, PT_BAD_INPUT, "strips are numbered from 1 to %d, not %s", count,
                     pt_call_text(call, argument));
        return false;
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
    pt_strip *strip = pt_call_shift(call, pt_call_text(call, 0), &shift) ? edit_strip(call, 1) : NULL;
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
    mix->strips = pt_count(fewer) > 0 ? fewer : NULL;
    pt_block_release(mix->strips ? NULL : fewer);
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

#define OPTIONS                                                                                       \
    "[start=SECONDS] [speed=N] [repeat=N] [reverse=on|off] [in=SECONDS] [out=SECONDS] [influence=N] " \
    "[blend=replace|combine] [hold=on|off] [track=N] " PT_MASK_USAGE

const pt_command pt_strip_commands[] = {
    {"strip add", "ACTION " OPTIONS,
     "Lay an action over the others, on a new track. Unless the current action takes strips, this starts one "
     "called Mix.",
     add_strip},
    {"strip set", "[NUMBER] " OPTIONS, "Change a strip, or the selected one.", set_strip},
    {"strip move", "SECONDS [NUMBER]", "Move it by so much; a step is a frame.", move_strip},
    {"strip delete", "[NUMBER]", "Delete it.", delete_strip},
    {"next strip", "", "Select the next strip.", next_strip},
    {0},
};
