#include "editor/clean/clean_action.h"

#include "anim/curve_edit.h"
#include "anim/frame_rate.h"
#include "editor/actions.h"
#include "editor/key_editing.h"
#include "eval/cycle.h"
#include "model/shot_parts.h"
#include "ops/clean/character_scale.h"
#include "ops/clean/loop.h"
#include "ops/clean/loop_contacts.h"
#include "ops/clean/seam_search.h"
#include "ops/clean/smooth.h"
#include "ops/clean/stray_frames.h"
#include "ops/contacts/places.h"
#include "ops/contacts/plant_feet.h"

/* Seconds by which a range may pass the action's end, which messages and panels round. */
static const float END_SLACK = 0.0051F;

static bool selects_any(const pt_editor *editor, const pt_action *action, const pt_bone_mask *mask)
{
    bool any = false;
    for (int i = 0; i < pt_count(action->curves); i++) {
        any |=
            !mask || pt_bone_mask_selects(mask, pt_editor_object(editor)->armature, action->curves[i].path);
    }
    return any;
}

static pt_status check_request(pt_editor *editor, const pt_clean_request *request, pt_time_range *range,
                               pt_error *error)
{
    pt_action *action = NULL;
    if (pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    const float end = pt_curves_end(action->curves);
    *range = request->range ? *request->range : (pt_time_range){0, end};
    if (!selects_any(editor, action, request->mask)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" has no keys%s", action->name,
                       request->mask ? " on those joints" : "");
    }
    if (request->range && (range->last > end + END_SLACK || range->first >= end)) {
        return pt_fail(error, PT_BAD_INPUT, "%g:%g is outside \"%s\", which runs from 0 to %.3f s",
                       (double)range->first, (double)range->last, action->name, (double)end);
    }
    range->last = pt_minf(range->last, end);
    return PT_OK;
}

/* One object's action while it is being cleaned. */
typedef struct cleaning {
    int object;
    const pt_document *document; /* a reference, which the clip borrows from */
    pt_clip clip;
    pt_curve *curves; /* a writable copy of the clip's */
} cleaning;

/* The caller finishes the cleaning, also on failure. */
static pt_status start_cleaning(const pt_editor *editor, pt_clean_target target, cleaning *job,
                                pt_error *error)
{
    *job = (cleaning){.object = target.object, .document = pt_block_retain(editor->document)};
    target.document = job->document;
    if (pt_clip_open(&job->clip, &target, error) != PT_OK) {
        return error->status;
    }
    const pt_curve *copy = pt_block_retain(job->clip.curves);
    job->curves = pt_curves_edit(&copy);
    if (!job->curves) {
        pt_block_release(copy);
        return pt_fail_memory(error);
    }
    return PT_OK;
}

/* Stores the curves in the action if `status` is PT_OK, and releases the job. */
static pt_status finish_cleaning(pt_editor *editor, cleaning *job, pt_status status, pt_error *error)
{
    pt_action *action = NULL;
    status = status == PT_OK ? pt_editor_edit_keys_of(editor, job->object, &action, error) : status;
    if (status == PT_OK) {

        pt_block_release(action->curves);
        action->curves = pt_block_retain(job->curves);
    }
    pt_block_release(job->curves);
    pt_clip_release(&job->clip);
    pt_block_release(job->document);
    return status;
}

static pt_clean_target active_target(const pt_editor *editor, pt_time_range range, const pt_bone_mask *mask)
{
    return (pt_clean_target){.object = editor->selection.object, .range = range, .mask = mask};
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static int percent(int part, int whole)
{
    return whole > 0 ? (int)(100.0 * part / whole + 0.5) : 100;
}

pt_status pt_editor_clean_reduce(pt_editor *editor, const pt_clean_request *request,
                                 const pt_reduce_options *options, pt_error *error)
{
    pt_time_range range = {0};
    if (check_request(editor, request, &range, error) != PT_OK) {
        return error->status;
    }
    /* Thinned keys no longer show the capture's rate. */
    pt_action *action = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    if (!action) {
        return pt_fail_memory(error);
    }
    action->fps = (float)pt_action_frame_rate(editor->document->actions, action);
    cleaning job;
    pt_reduce_report report = {0};
    pt_status status = start_cleaning(editor, active_target(editor, range, request->mask), &job, error);
    if (status == PT_OK && !pt_clip_reduce(&job.clip, job.curves, options, &report)) {
        status = pt_fail_memory(error);
    }
    if (finish_cleaning(editor, &job, status, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.summaries,
              "Kept %d of %d keys (%d%%), at %d of %d times%s; largest error %.2f cm", report.after.keys,
              report.before.keys, percent(report.after.keys, report.before.keys), report.after.times,
              report.before.times, report.is_cubic ? ", as cubics" : "", (double)report.largest_error);
    return PT_OK;
}

pt_status pt_editor_clean_smooth(pt_editor *editor, const pt_clean_request *request, float cutoff,
                                 pt_error *error)
{
    pt_time_range range = {0};
    if (check_request(editor, request, &range, error) != PT_OK) {
        return error->status;
    }
    cleaning job;
    pt_smooth_report report = {0};
    pt_status status = start_cleaning(editor, active_target(editor, range, request->mask), &job, error);
    if (status == PT_OK && !pt_clip_smooth(&job.clip, job.curves, cutoff, &report)) {
        status = pt_fail_memory(error);
    }
    if (finish_cleaning(editor, &job, status, error) != PT_OK) {
        return error->status;
    }
    if (report.curves == 0) {
        pt_report(&editor->hooks.summaries,
                  "Smoothed 0 curves: none moves with 8 or more keys a second there");
        return PT_OK;
    }
    pt_report(&editor->hooks.summaries,
              "Smoothed %d curve%s and %d spike%s: jitter %.2f to %.2f mm; joints moved up to %.1f cm",
              report.curves, plural(report.curves), report.spikes, plural(report.spikes),
              10 * (double)report.jitter_before, 10 * (double)report.jitter_after,
              (double)report.largest_change);
    return PT_OK;
}

static pt_status check_loop_length(pt_time_range range, const pt_loop_options *options, pt_error *error)
{
    const float length = range.last - range.first;
    if (length < PT_SHORTEST_LOOP - PT_KEY_TOLERANCE) {
        return pt_fail(error, PT_BAD_INPUT, "%.2f s of motion is too short to loop; it takes at least %.1f s",
                       (double)length, (double)PT_SHORTEST_LOOP);
    }
    if (options->length > length + END_SLACK) {
        return pt_fail(error, PT_BAD_INPUT, "%.2f s of motion is too short for a loop of %g s",
                       (double)length, (double)options->length);
    }
    return PT_OK;
}

/* Narrows *range to the best loop. If the action is not to be trimmed, replaces its stray frames instead. */
static pt_status prepare_loop(const pt_editor *editor, cleaning *job, const pt_loop_options *options,
                              pt_time_range *range, pt_error *error)
{
    pt_time_range sound = *range;
    sound.first = pt_clampf(pt_document_lead_in(editor->document), sound.first, sound.last);
    if (!pt_clip_skip_stray_frames(&job->clip, &sound)) {
        return pt_fail_memory(error);
    }
    if (check_loop_length(sound, options, error) != PT_OK) {
        return error->status;
    }
    const pt_seam_request request = {sound, options->length, editor->document->settings.fps};
    const bool good = options->trims ? pt_seam_find(&job->clip, &request, range)
                                     : pt_clip_replace_stray_frames(&job->clip, job->curves, sound);
    return good ? PT_OK : pt_fail_memory(error);
}

static pt_status close_keys(pt_editor *editor, pt_clean_target target, float blend, pt_loop_report *report,
                            pt_error *error)
{
    cleaning job;
    pt_status status = start_cleaning(editor, target, &job, error);
    if (status == PT_OK && !pt_clip_close_loop(&job.clip, job.curves, blend, report)) {
        status = pt_fail_memory(error);
    }
    return finish_cleaning(editor, &job, status, error);
}

static pt_status close_loop(pt_editor *editor, pt_clean_target target, float blend, pt_loop_report *report,
                            pt_error *error)
{
    bool has_lasting_contacts = false;
    if (pt_loop_detach_lasting_contacts(&editor->document, target, &has_lasting_contacts, error) != PT_OK) {
        return error->status;
    }
    const pt_document *before = pt_block_retain(editor->document);
    pt_status status = close_keys(editor, target, blend, report, error);
    if (status == PT_OK && has_lasting_contacts) {
        status = pt_keep_contact_places(&editor->document, before, target.range, error);
    }
    pt_block_release(before);
    return status == PT_OK ? pt_loop_replant(&editor->document, target, &report->replanted, error) : status;
}

/* Closes the other actions of the shot, and adds the curves that changed to the report. */
static pt_status close_other_parts(pt_editor *editor, pt_time_range loop, pt_loop_report *report,
                                   pt_error *error)
{
    const int own = pt_editor_object(editor)->action;
    for (int part = pt_shot_next_action(editor->document, own, PT_NO_ACTION); part != PT_NO_ACTION;
         part = pt_shot_next_action(editor->document, own, part)) {
        const pt_clean_target target = {.object = pt_document_player_of(editor->document, part),
                                        .range = loop};
        pt_loop_report closed = {0};
        if (part != own && target.object != PT_NO_OBJECT &&
            pt_count(editor->document->actions[part].curves) > 0 &&
            close_loop(editor, target, report->blend, &closed, error) != PT_OK) {
            return error->status;
        }
        report->curves += closed.curves;
    }
    return PT_OK;
}

/* `old_end` is 0 if nothing was trimmed. */
static void report_loop(const pt_editor *editor, pt_time_range kept, float old_end,
                        const pt_loop_report *report)
{
    pt_buffer text = {0};
    pt_buffer_printf(&text, "Loop of %.2f s", (double)(kept.last - kept.first));
    if (old_end > 0) {
        pt_buffer_printf(&text, ", trimmed to %.3f:%.3f of %.3f", (double)kept.first, (double)kept.last,
                         (double)old_end);
    }
    if (report->curves == 0) {
        pt_buffer_append_text(&text, "; the seam was already closed");
    } else {
        pt_buffer_printf(&text, "; closed %.1f cm and %.0f cm/s in %d curve%s", (double)report->gap,
                         (double)report->velocity_gap, report->curves, plural(report->curves));
    }
    if (report->curves > 0 && (report->drift >= 1 || fabsf(report->drift_turn) >= 1)) {
        pt_buffer_printf(&text, "; removed a drift of %.0f cm and %.0f degrees", (double)report->drift,
                         fabs((double)report->drift_turn));
    }
    if (report->replanted > 0) {
        pt_buffer_printf(&text, "; planted %d joint%s again at the seam", report->replanted,
                         plural(report->replanted));
    }
    if (report->travel > 0) {
        pt_buffer_printf(&text, "; travels %.2f m", (double)report->travel / 100);
    }
    if (report->turn != 0) {
        pt_buffer_printf(&text, " and turns %.0f degrees", fabs((double)report->turn));
    }
    pt_report(&editor->hooks.summaries, "%s", pt_buffer_text(&text));
    pt_buffer_release(&text);
}

pt_status pt_editor_clean_loop(pt_editor *editor, const pt_clean_request *request,
                               const pt_loop_options *options, pt_error *error)
{
    pt_time_range kept = {0};
    if (check_request(editor, request, &kept, error) != PT_OK ||
        check_loop_length(kept, options, error) != PT_OK) {
        return error->status;
    }
    const float old_end = pt_curves_end(pt_editor_action(editor)->curves);
    cleaning job;
    pt_status status = start_cleaning(editor, active_target(editor, kept, request->mask), &job, error);
    status = status == PT_OK ? prepare_loop(editor, &job, options, &kept, error) : status;
    if (finish_cleaning(editor, &job, status, error) != PT_OK) {
        return error->status;
    }
    const bool trims = options->trims && (kept.first > 0 || kept.last < old_end);
    if (trims && pt_editor_trim_action(editor, kept, error) != PT_OK) {
        return error->status;
    }
    const pt_time_range loop =
        trims ? (pt_time_range){0, pt_curves_end(pt_editor_action(editor)->curves)} : kept;
    pt_loop_report report = {0};
    if (close_loop(editor, active_target(editor, loop, request->mask), options->blend, &report, error) !=
            PT_OK ||
        (!request->mask && close_other_parts(editor, loop, &report, error) != PT_OK)) {
        return error->status;
    }
    report_loop(editor, kept, trims ? old_end : 0, &report);
    return PT_OK;
}

static void report_feet(const pt_editor *editor, const pt_planting_report *report, float centimetre)
{
    pt_buffer text = {0};
    pt_buffer_printf(&text, "Planted %d contact%s", report->contact_count, plural(report->contact_count));
    if (report->contact_count == 0) {
        pt_buffer_append_text(&text, ": no foot stands still on the ground there");
    } else {
        pt_buffer_printf(&text, " on %d joint%s%s: slide %.1f to %.1f cm", report->joint_count,
                         plural(report->joint_count), report->is_in_place ? ", in place" : "",
                         (double)(report->slide_before / centimetre),
                         (double)(report->slide_after / centimetre));
    }
    if (report->body_drop >= 0.05F * centimetre) {
        pt_buffer_printf(&text, "; the body sinks up to %.1f cm", (double)(report->body_drop / centimetre));
    }
    pt_report(&editor->hooks.summaries, "%s", pt_buffer_text(&text));
    pt_buffer_release(&text);
}

pt_status pt_editor_clean_feet(pt_editor *editor, const pt_clean_request *request, pt_error *error)
{
    pt_key_selection keys = {.mask = request->mask, .armature = pt_editor_object(editor)->armature};
    pt_planting_report report;
    pt_character_scale scale;

    /* A foot needs no keys of its own to slide. */
    if (check_request(editor, &(pt_clean_request){.range = request->range}, &keys.range, error) != PT_OK ||
        pt_character_scale_measure(editor->document, &scale, error) != PT_OK ||
        pt_plant_feet(&editor->document, editor->selection.object, &keys, &report, error) != PT_OK) {
        return error->status;
    }
    report_feet(editor, &report, scale.centimetre);
    return PT_OK;
}
