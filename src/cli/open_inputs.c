#include "cli/open_inputs.h"

#include <string.h>

#include "cli/unused_options.h"
#include "editor/files.h"
#include "editor/properties.h"
#include "editor/unkeyed_edits.h"
#include "eval/assign_actions.h"
#include "io/formats.h"
#include "ops/retarget/converted_copies.h"
#include "output/sprite_sheet.h"
#include "render/camera.h"
#include "render/text/label_edits.h"

/* A pipe has no suffix. */
bool pt_inputs_gave_array(const char *path, const pt_document *document, int first_action)
{
    bool has_raw = false;
    for (int i = first_action; i < pt_count(document->actions); i++) {
        has_raw |= document->actions[i].raw != NULL;
    }
    return first_action < pt_count(document->actions) &&
           (pt_has_array_extension(path) || (has_raw && !document->view_state.given));
}

pt_status pt_inputs_load(const pt_options *options, const pt_document **document, pt_journal_search *found,
                         int *array_start, pt_error *error)
{
    const char *first = options->file_count ? options->files[0] : PT_MANNEQUIN;
    *array_start = PT_NO_ACTION;
    if (options->recover) {
        /* The journal has what the later files added. */
        return pt_recover_journal(first, &(pt_open_documents){0}, &options->load, document, found, error);
    }
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_max(options->file_count, 1); i++) {
        const char *path = i == 0 ? first : options->files[i];
        const int before = i == 0 ? 0 : pt_count((*document)->actions);
        status = i == 0 ? pt_load(path, &options->load, document, error)
                        : pt_import_file(path, &options->load, document, 0, error);
        if (status == PT_OK && *array_start == PT_NO_ACTION &&
            pt_inputs_gave_array(path, *document, before)) {
            *array_start = before;
        }
    }
    return status;
}

static pt_status apply_settings(pt_editor *editor, const pt_options *options, pt_error *error)
{
    pt_document *document = pt_document_edit(&editor->document);
    if (!document) {
        return pt_fail_memory(error);
    }
    const float front = pt_front_azimuth(document);
    if (options->render.sheet_directions > 0) {
        pt_sheet_set_defaults(&document->settings, front);
    }
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < options->setting_count; i++) {
        status = pt_setting_apply(options->settings[i].setting, options->settings[i].text, front,
                                  &document->settings, error);
    }
    if (status == PT_OK && options->caption_count > 0) {
        status = pt_document_set_caption(&editor->document, options->captions[0], error);
    }
    if (status == PT_OK && options->font) {
        status = pt_overwrite_guard_add_input(options->load.guard, options->font, PT_INPUT_NEEDED, error);
    }
    if (status == PT_OK && options->font) {
        status = pt_document_load_font(&editor->document, options->font, error);
    }
    return status;
}

/* Whether an option sets a property that a current action animates. The option is tried on values that it
 * cannot give, to see which of them it replaces. */
static bool sets_animated_property(const pt_document *document, const pt_setting_argument *option)
{
    bool found = false;
    for (pt_property property = 0; !found && property < PT_PROPERTY_COUNT; property++) {
        const pt_property_handle handle = {property, .bone = PT_NO_BONE,
                                           .width = pt_property_width(property)};
        if (pt_properties[property].owner == PT_OWNER_SCENE && pt_property_is_animated(document, handle)) {
            pt_document trial = {.settings = document->settings};
            const size_t offset = pt_properties[property].field.offset;
            float value = NAN;
            memcpy((char *)&trial + offset, &value, sizeof value);
            option->setting->parse(option->text, &trial.settings);
            memcpy(&value, (char *)&trial + offset, sizeof value);
            found = !isnan(value);
        }
    }
    return found;
}

static void warn_of_animated_settings(const pt_editor *editor, const pt_options *options)
{
    for (int i = 0; i < options->setting_count; i++) {
        if (sets_animated_property(editor->document, &options->settings[i])) {
            pt_report(&options->load.warnings, "--%s has no effect on what the action has keys for",
                      options->settings[i].setting->name);
        }
    }
}

/* A time means nothing in the rest pose, so --time chooses the first action, as an animation does. */
static pt_status choose_action_for_time(pt_editor *editor, const pt_options *options, pt_error *error)
{
    const int count = pt_count(editor->document->actions);
    const bool stays_posed = options->time == editor->time && pt_object_has_edits(pt_editor_object(editor));
    if (options->time < 0 || !pt_options_use_time(options) || count == 0 || stays_posed ||
        pt_editor_action(editor) || pt_document_end(editor->document) > 0 ||
        options->render.sheet_has_all_actions) {
        return PT_OK;
    }
    if (count > 1) {
        pt_report(&options->load.warnings,
                  "--time is in \"%s\", the first of %d actions; --action chooses another",
                  editor->document->actions[0].name, count);
    }
    return pt_document_choose_action(&editor->document, editor->selection.object, 0, error);
}

static void warn_of_late_time(const pt_editor *editor, const pt_options *options)
{
    /* A time that is meant to be the end may be rounded up, as `info` rounds it. */
    const float end = pt_document_end(editor->document);
    if (options->time <= end + 0.005F || !pt_options_output_is_one_pose(options)) {
        return;
    }
    if (end > 0) {
        pt_report(&options->load.warnings, "--time %g is past the end at %g s, so this is the last pose",
                  (double)options->time, (double)end);
    } else {
        pt_report(&options->load.warnings, "--time has no effect: nothing moves");
    }
}

/* A document's unkeyed edits belong to its own action and time. */
static pt_status apply_action_and_time(pt_editor *editor, const pt_options *options, pt_error *error)
{
    const int saved_action = pt_editor_object(editor)->action;
    const float saved_time = editor->time;
    int action = PT_NO_ACTION;
    if (options->action && strcmp(options->action, "all") == 0 &&
        pt_document_action_named(editor->document, "all") == PT_NO_ACTION) {
        return pt_fail(error, PT_BAD_USAGE,
                       "--action all needs {name} in the output, for each action's name");
    }
    if (options->action &&
        (pt_document_find_action(editor->document, options->action, &action, error) != PT_OK ||
         pt_retarget_action_to_object(&editor->document, editor->selection.object, &action,
                                      &editor->load.warnings, error) != PT_OK ||
         pt_document_choose_action(&editor->document, editor->selection.object, action, error) != PT_OK)) {
        return error->status;
    }
    if (choose_action_for_time(editor, options, error) != PT_OK) {
        return error->status;
    }
    warn_of_late_time(editor, options);
    warn_of_animated_settings(editor, options);
    const bool switched = pt_editor_object(editor)->action != saved_action;
    editor->time = options->time >= 0 || switched ? pt_maxf(options->time, 0) : saved_time;
    if ((!switched && editor->time == saved_time) || !pt_object_has_edits(pt_editor_object(editor))) {
        return PT_OK;
    }
    pt_report(&options->load.warnings,
              "leaving out the unkeyed edits, which belong to %g s of the saved action", (double)saved_time);
    pt_open_document_note_dropped_edits(pt_editor_sync_open_document(editor), pt_editor_object(editor));
    return pt_editor_discard_active_edits(editor, error);
}

pt_status pt_inputs_open(const pt_options *options, const pt_document *document,
                         const pt_journal_search *recovered, pt_thread_pool *pool, pt_editor *editor,
                         pt_error *error)
{
    if (pt_editor_init(editor, document, recovered, pool, error) != PT_OK ||
        apply_settings(editor, options, error) != PT_OK) {
        return error->status;
    }
    pt_document *own = options->skinning >= 0 ? pt_document_edit(&editor->document) : NULL;
    if (own) {
        own->skinning = (pt_skinning)options->skinning;
    } else if (options->skinning >= 0) {
        return pt_fail_memory(error);
    }
    editor->load = options->load;
    pt_editor_mark_settings_saved(editor);

    /* A poser that is started again as it was, with --recover added, goes on where it stopped. */
    if (options->recover && options->subcommand == PT_SUBCOMMAND_POSE) {
        return pt_editor_apply_saved_settings(editor, document, error);
    }
    return apply_action_and_time(editor, options, error);
}
