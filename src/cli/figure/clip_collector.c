#include "cli/figure/clip_collector.h"

#include <string.h>

#include "base/text.h"
#include "cli/task.h"

bool pt_clip_collector_is_full(const pt_clip_collector *collector)
{
    const pt_figure_request *request = &collector->options->render.figure;
    return !request->overlays &&
           pt_count(collector->clips) > pt_figure_page_start(request) + pt_figure_page_size(request);
}

/* Whether the next clip can be on the page. Any other is only counted, so memory does not grow with a folder.
 */
static bool next_may_be_shown(const pt_clip_collector *self)
{
    const pt_figure_request *request = &self->options->render.figure;
    const int place = pt_count(self->clips) - (request->overlays ? self->source_start : 0);
    const int start = pt_figure_page_start(request);
    return (request->overlays && place < PT_MAX_OVERLAID_CLIPS) ||
           (place >= start && place < start + pt_figure_page_size(request));
}

static bool shares_caption(const pt_clip_file *file, const pt_action *action)
{
    const pt_action *actions = file->document->actions;
    for (int i = file->first_action; action->caption && i < pt_count(actions); i++) {
        if (actions[i].caption && strcmp(actions[i].caption, action->caption) == 0 &&
            strcmp(actions[i].name, action->name) != 0) {
            return true;
        }
    }
    return false;
}

/* The file's name if there are other files, and the motion's text, or its name if the file has others. */
static void write_label(const pt_clip_collector *self, const pt_clip_file *file, const pt_action *action,
                        pt_buffer *label)
{
    const bool has_others =
        pt_count(file->document->actions) - file->first_action > 1 && !file->gives_one_clip;
    const bool legend_names_file = self->options->render.figure.overlays && has_others && file->name &&
                                   strcmp(file->name, file->source_name) == 0;
    const bool names_file = file->name && !legend_names_file;
    const bool names_action = action && (action->caption || has_others);
    pt_buffer_append_text(label, names_file ? file->name : "");
    pt_buffer_append_text(label, names_file && names_action ? ": " : "");
    if (names_action) {
        /* In a legend, only their names tell the repetitions of a prompt apart. */
        if (self->options->render.figure.overlays && !file->name && shares_caption(file, action)) {
            pt_buffer_printf(label, "%s: ", action->name);
        }
        pt_buffer_append_text(label, pt_action_label(action));
    } else if (!names_file) {
        pt_buffer_append_text(label, file->source_name);
    }
}

/* Commands that choose an action, or make one from named others, lead every clip of a file to the same one.
 */
static bool repeats_last_clip(const pt_clip_collector *self, const pt_clip_file *file,
                              const pt_document *edited)
{
    const pt_document *last = self->clips[pt_count(self->clips) - 1].document;
    const int action = edited->objects[0].action;
    return last && last->objects[0].action == action &&
           (action < pt_count(file->document->actions) || pt_document_same_content(last, edited));
}

static pt_status add_clip(pt_clip_collector *self, const pt_clip_file *file, int action, bool is_first,
                          pt_error *error)
{
    const pt_action *chosen = action == PT_NO_ACTION ? NULL : &file->document->actions[action];
    pt_figure_clip clip = {.source_name = file->source_name, .source = file->source};
    if (next_may_be_shown(self)) {
        pt_options options = *self->options;
        options.caption_count = 0;
        options.font = NULL;
        options.action = chosen ? chosen->name : NULL;

        /* A clip that ends before the others is no reason for a warning. */
        options.time = pt_minf(options.time, chosen ? pt_action_end(file->document->actions, chosen) : -1);
        if (pt_task_edit(&options, file->document, self->pool, &clip.document, &clip.time, error) != PT_OK) {
            return error->status;
        }
        const bool commands_set_time = clip.time != pt_maxf(options.time, 0);
        if (!commands_set_time) {
            clip.time = self->options->time >= 0 ? self->options->time : PT_CLIP_MIDDLE;
        }
        chosen = pt_document_action_of(clip.document, 0);
    }
    pt_buffer label = {0};
    write_label(self, file, chosen, &label);
    clip.label = clip.document && clip.document->caption ? clip.document->caption : pt_buffer_text(&label);
    pt_status status = pt_buffer_check(&label, error);
    if (status == PT_OK && (is_first || !clip.document || !repeats_last_clip(self, file, clip.document))) {
        status = pt_figure_clips_append(&self->clips, &clip, error);
    }
    pt_buffer_release(&label);
    pt_block_release(clip.document);
    return status;
}

/* --action counts from the file's own first action, and not from its character's. */
static pt_status find_named_action(const pt_clip_file *file, const char *name, int *action, pt_error *error)
{
    int index = 0;
    const int count = pt_count(file->document->actions) - file->first_action;
    if (pt_document_action_named(file->document, name) != PT_NO_ACTION || !pt_text_to_int(name, &index)) {
        return pt_document_find_action(file->document, name, action, error);
    }
    *action = file->first_action + index;
    return index >= 0 && index < count
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "there is no action %d: the file has %d", index, count);
}

pt_status pt_clip_collector_add(pt_clip_collector *collector, const pt_clip_file *file, pt_error *error)
{
    const pt_action *actions = file->document->actions;
    const int before = pt_count(collector->clips);
    if (before > 0 && collector->clips[before - 1].source != file->source) {
        collector->source_start = before;
    }
    const char *asked = collector->options->action;
    if (asked && strcmp(asked, "all") != 0) {
        int action = PT_NO_ACTION;
        pt_clip_file single = *file;
        single.gives_one_clip = true;
        return find_named_action(file, asked, &action, error) == PT_OK
                   ? add_clip(collector, &single, action, true, error)
                   : pt_fail_in(error, file->name ? file->name : file->source_name);
    }
    if (file->first_action == pt_count(actions)) {
        return add_clip(collector, file, PT_NO_ACTION, true, error);
    }
    if (file->gives_one_clip) {
        const int current = file->document->objects[0].action;
        return add_clip(collector, file, current == PT_NO_ACTION ? pt_actions_first_moving(actions) : current,
                        true, error);
    }
    pt_status status = PT_OK;
    for (int action = file->first_action; status == PT_OK && action < pt_count(actions); action++) {
        if (!actions[action].shot) {
            status = add_clip(collector, file, action, pt_count(collector->clips) == before, error);
        }
    }
    return status;
}
