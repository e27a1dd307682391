/* The settings of a picture, and rendering it. */
#include <string.h>

#include "base/text.h"
#include "editor/editor.h"
#include "output/png_sequence.h"

static pt_status use_skinning(const pt_call *call, pt_skinning skinning)
{
    pt_document *document = pt_document_edit(&call->editor->document);
    if (!document) {
        return pt_fail_memory(call->error);
    }
    document->skinning = skinning;
    pt_report(&call->editor->hooks.notices,
              skinning == PT_SKINNING_DQS ? "Skinning by dual quaternions" : "Skinning by linear blending");
    return PT_OK;
}

static pt_status skinning(const pt_call *call)
{
    int choice = 0;
    return pt_call_choice(call, pt_call_text(call, 0), PT_SKINNING_NAMES, &choice)
               ? use_skinning(call, (pt_skinning)choice)
               : call->error->status;
}

static pt_status next_skinning(const pt_call *call)
{
    return use_skinning(call, call->editor->document->skinning == PT_SKINNING_DQS ? PT_SKINNING_LBS
                                                                                  : PT_SKINNING_DQS);
}

/* Several words are one value with commas, so that `set aim 0 1 0` is as good as `set aim 0,1,0`. */
static pt_status set(const pt_call *call)
{
    const pt_setting *setting = pt_setting_find(pt_call_text(call, 0));
    if (!setting) {
        pt_suggestion suggestion = {.typed = pt_call_text(call, 0)};
        for (setting = pt_setting_table; setting->name; setting++) {
            pt_suggestion_offer(&suggestion, setting->name);
        }
        return pt_fail(call->error, PT_BAD_INPUT, "no setting is called \"%s\"%s", suggestion.typed,
                       pt_suggestion_phrase(&suggestion, "; they are the picture's options in --help"));
    }
    pt_buffer value = {0};
    for (int i = 1; i < call->count; i++) {
        pt_buffer_printf(&value, "%s%s", i > 1 ? "," : "", pt_call_text(call, i));
    }
    const pt_status status = pt_editor_set(call->editor, setting, pt_buffer_text(&value), call->error);
    pt_buffer_release(&value);
    return status;
}

static pt_status next_style(const pt_call *call)
{
    pt_drawing_style *style = &call->editor->settings.look.style;
    *style = *style == PT_STYLE_FLAT ? PT_STYLE_STUDIO : *style + 1;
    pt_report(&call->editor->hooks.notices, "Style: %s",
              pt_text_choice_name(PT_DRAWING_STYLE_NAMES, (int)*style).text);
    return PT_OK;
}

static bool read_output_options(const pt_call *call, pt_render_request *request)
{
    const char *frames = pt_call_option(call, "frames", NULL);
    const char *most = pt_call_option(call, "max-size", NULL);
    const char *sheet = pt_call_option(call, "sheet", NULL);
    if (most && !pt_text_to_bytes(most, &request->max_bytes)) {
        return pt_call_fail(call, "max-size must be bytes, as in 500k or 10M, not \"%s\"", most);
    }
    if (sheet && !pt_call_count(call, sheet, "sheet", PT_MAX_SHEET_DIRECTIONS, &request->sheet_directions)) {
        return false;
    }
    return !frames || pt_frame_range_parse(frames, &request->frames, call->error) == PT_OK;
}

static pt_status print_frames(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_shot shot;
    pt_buffer json = {0};
    pt_status status =
        pt_shot_plan_animation(&shot, editor->document, &editor->settings, editor->pool, call->error);
    if (status == PT_OK) {
        pt_buffer_printf(&json, "{\"frames\":%d,\"fps\":%.9g", shot.length, shot.settings.fps);
        status =
            call->count ? pt_sequence_write_missing(&shot, pt_call_text(call, 0), &json, call->error) : PT_OK;
    }
    if (status == PT_OK) {
        pt_buffer_append_text(&json, "}\n");
        status = pt_editor_print(editor, &json, call->error);
    }
    pt_buffer_release(&json);
    pt_shot_release(&shot);
    return status;
}

static void keep_warning(void *context, const char *line)
{
    pt_buffer_append(context, line, strlen(line) + 1);
}

/* Its warnings come after its notice, since the screen shows only the last. */
static pt_status render_and_report(const pt_editor *editor, pt_render_request request, pt_error *error)
{
    pt_buffer warnings = {0};
    request.warnings = (pt_reporter){keep_warning, &warnings};
    pt_render_result result;
    const pt_status status = pt_render(editor->document, &request, editor->pool, &result, error);
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "Wrote %s: %d frame%s%s%s", request.path, result.frame_count,
                  result.frame_count == 1 ? "" : "s", *result.quality_reductions ? ", " : "",
                  result.quality_reductions);
    }
    const char *lines = (const char *)warnings.bytes;
    for (size_t at = 0; at < warnings.size; at += strlen(lines + at) + 1) {
        pt_report(&editor->load.warnings, "%s", lines + at);
    }
    pt_buffer_release(&warnings);
    return status;
}

static pt_status render(const pt_call *call)
{
    const pt_editor *editor = call->editor;
    pt_render_request request = {
        .path = pt_call_text(call, 0),
        .settings = editor->settings,
        .time = editor->time,
        .progress = editor->hooks.progress,
        .framing = editor->hooks.framing,
        .guard = editor->load.guard,
    };
    if (!read_output_options(call, &request)) {
        return call->error->status;
    }
    const char *weights = pt_call_option(call, "weights", NULL);
    if (weights && !pt_call_joint(call, weights, &request.settings.weights_bone)) {
        return call->error->status;
    }
    request.settings.shows_weights = weights != NULL;
    request.settings.weights_object = editor->object;
    if (!pt_call_check_output_path(call, request.path)) {
        return call->error->status;
    }
    return render_and_report(editor, request, call->error);
}

const pt_command pt_picture_commands[] = {
    {"skinning", PT_SKINNING_NAMES,
     "Blend bones linearly, or by dual quaternions, which keep a twisted limb's volume.", skinning},
    {"next skinning", "", "Switch between linear blending and dual quaternions.", next_skinning},
    {"set", "SETTING VALUE...",
     "Change the camera, the lights or the picture, as the option of that name does.", set},
    {"next style", "", "Go through the studio, toon, clay and flat styles.", next_style},
    {"render", "FILE [frames=A:B] [max-size=BYTES] [sheet=DIRECTIONS] [weights=JOINT]",
     "Write x.png, x.gif, x.mp4, or numbered frames such as dir/%04d.png; with a joint, as a heat map of its "
     "weights. `set size WxH` gives its size.",
     render},
    {"print frames", "[FILE]",
     "Print how many frames an animation would have, as JSON; with dir/%04d.png, also the ranges that are "
     "missing there.",
     print_frames},
    {0},
};
