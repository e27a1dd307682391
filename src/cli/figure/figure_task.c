#include "cli/figure/figure_task.h"

#include <string.h>

#include "cli/figure/figure_files.h"
#include "cli/task.h"
#include "io/formats.h"
#include "os/folder_walk.h"

static bool draws_one_picture(const pt_options *options)
{
    return (options->subcommand == PT_SUBCOMMAND_RENDER || options->subcommand == PT_SUBCOMMAND_SHOW) &&
           options->render.sheet_directions == 0 && !options->recover;
}

static bool leaves_action_open(const pt_options *options)
{
    return !options->action || strcmp(options->action, "all") == 0;
}

/* Commands may combine the arrays, so with commands they are first opened as one document. */
bool pt_figure_is_asked_for(const pt_options *options)
{
    bool is_asked = options->grid_given || options->render.figure.overlays;
    int array_count = 0;
    for (int i = 0; i < options->file_count; i++) {
        is_asked |= pt_path_is_folder(options->files[i]);
        array_count += pt_has_array_extension(options->files[i]);
    }
    is_asked |= array_count > 1 && options->command_count == 0 && leaves_action_open(options) &&
                pt_has_array_extension(options->files[options->file_count - 1]);
    return is_asked && draws_one_picture(options);
}

bool pt_arrays_fill_grid(const pt_options *options, const pt_document *document, int array_start)
{
    return draws_one_picture(options) && leaves_action_open(options) && array_start != PT_NO_ACTION &&
           pt_count(document->actions) - array_start > 1;
}

/* The settings and the commands are in the clips already, and the first clip on the page gives the picture's.
 */
static pt_status draw(const pt_clip_collector *collector, const pt_document *leading, pt_error *error)
{
    pt_options options = *collector->options;
    pt_figure_request *figure = &options.render.figure;
    figure->captions = options.captions;
    figure->caption_count = options.caption_count;
    figure->clips = collector->clips;
    figure->unread_file_count = collector->unread_file_count;
    figure->chooses_size = !options.size_given && pt_figure_size_is_open(&leading->settings);
    options.setting_count = 0;
    options.command_count = 0;
    options.action = NULL;
    options.time = -1;

    /* Opening keeps the settings only of a document that has a view state. */
    const pt_document *document = pt_document_with_view_state(leading, &(pt_view_state){.given = true});
    return document ? pt_task_run(&options, document, NULL, collector->pool, error) : pt_fail_memory(error);
}

static pt_status draw_collected(const pt_clip_collector *collector, pt_error *error)
{
    const int count = pt_count(collector->clips);
    int first = 0;
    while (first < count && !collector->clips[first].document) {
        first++;
    }
    const pt_figure_request *request = &collector->options->render.figure;
    if (count == 0) {
        return pt_fail(error, PT_BAD_INPUT, "none of the files could be shown");
    }
    if (first == count) {
        return pt_figure_fail_page(request, count, error);
    }
    if (draw(collector, collector->clips[first].document, error) != PT_OK) {
        return error->status;
    }
    const int failed = collector->failed_file_count;
    return failed == 0 ? PT_OK
                       : pt_fail(error, PT_BAD_INPUT, "%d file%s left out of the picture", failed,
                                 failed == 1 ? " is" : "s are");
}

/* `arrays` is NULL if the files have yet to be loaded. */
static pt_status run(const pt_options *given, const pt_clip_file *arrays, pt_thread_pool *pool,
                     pt_error *error)
{
    const char *mannequin = PT_MANNEQUIN;
    pt_options options = *given;
    if (options.file_count == 0) {
        options.files = &mannequin;
        options.file_count = 1;
    }
    pt_buffer piped = {0};
    pt_clip_collector collector = {.options = &options, .pool = pool};
    pt_status status = pt_script_keep_piped(&options, &piped, error);
    if (status == PT_OK) {
        status = arrays ? pt_clip_collector_add(&collector, arrays, error)
                        : pt_figure_files_collect(&collector, error);
    }
    if (status == PT_OK) {
        status = draw_collected(&collector, error);
    }
    pt_block_release(collector.clips);
    pt_buffer_release(&piped);
    return status;
}

pt_status pt_figure_task_run(const pt_options *options, pt_thread_pool *pool, pt_error *error)
{
    return run(options, NULL, pool, error);
}

pt_status pt_figure_task_run_arrays(const pt_options *options, const pt_document *document, int array_start,
                                    pt_thread_pool *pool, pt_error *error)
{
    return run(options, &(pt_clip_file){document, array_start, .source_name = ""}, pool, error);
}
