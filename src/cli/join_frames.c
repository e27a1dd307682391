#include "cli/join_frames.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/progress.h"
#include "cli/unused_options.h"
#include "os/file.h"
#include "output/frame_path.h"
#include "output/png_sequence.h"
#include "output/render_to_file.h"

/* The last number in a file's name, or -1. */
static long number_in(const char *path)
{
    const char *digits = pt_frame_path_last_number(path);
    return *digits ? strtol(digits, NULL, 10) : -1;
}

static int compare_numbers(const void *a, const void *b)
{
    const long first = number_in(*(const char *const *)a);
    const long second = number_in(*(const char *const *)b);
    return (first > second) - (first < second);
}

/* Whether a shell could list two frames in this order, as it does 10 and 2. Where one number starts with the
 * other, that depends on the locale. */
static bool are_in_text_order(const char *a, const char *b)
{
    static const char DIGITS[] = "0123456789";
    const char *in_a = pt_frame_path_last_number(a);
    const char *in_b = pt_frame_path_last_number(b);
    const int shared = pt_min((int)strspn(in_a, DIGITS), (int)strspn(in_b, DIGITS));
    return number_in(a) != number_in(b) && strncmp(in_a, in_b, (size_t)shared) <= 0;
}

/* Sorts by number each run of frames that a shell has sorted as text. Any other order is the user's. */
static void put_in_order(const char **paths, int count)
{
    for (int first = 0, end = 1; first < count; first = end++) {
        bool is_text_order = true;
        for (; end < count && pt_frame_paths_differ_only_in_number(paths[first], paths[end]); end++) {
            is_text_order &= are_in_text_order(paths[end - 1], paths[end]);
        }
        if (is_text_order) {
            qsort((void *)(paths + first), (size_t)(end - first), sizeof *paths, compare_numbers);
        }
    }
}

/* Warns of the first gap or step back in the numbers, as when part of a render is missing. */
static void warn_of_order(const pt_options *options)
{
    for (int i = 1; i < options->file_count; i++) {
        const long before = number_in(options->files[i - 1]);
        if (before >= 0 && number_in(options->files[i]) - 1 != before) {
            pt_report(&options->load.warnings, "%s comes after %s", options->files[i], options->files[i - 1]);
            return;
        }
    }
}

/* The setting is left as it is if the frame holds no frame rate, or a rate that is out of range. */
static void apply_rendered_fps(const char *path, pt_render_settings *settings)
{
    char rate[32];
    pt_error ignored;
    snprintf(rate, sizeof rate, "%.6f", pt_sequence_read_origin(path).fps);
    (void)pt_setting_apply(pt_setting_find("fps"), rate, 0, settings, &ignored);
}

/* The frames are scaled to fit --size without stretching. A video cannot be transparent. */
static pt_status open_frames(const pt_options *options, pt_frame_source *source, pt_output_info *info,
                             pt_error *error)
{
    pt_render_settings settings = pt_render_settings_default();
    settings.background = (pt_rgba){0};
    apply_rendered_fps(options->files[0], &settings);
    for (int i = 0; i < options->setting_count; i++) {
        options->settings[i].setting->parse(options->settings[i].text, &settings);
    }
    if (pt_frame_source_from_files(source, options->files, options->file_count, settings.fps, error) !=
        PT_OK) {
        return error->status;
    }
    info->frames_are_opaque = source->background.a != 0;
    if (options->size_given) {
        const double scale =
            fmin((double)settings.width / source->width, (double)settings.height / source->height);
        source->width = pt_max((int)(source->width * scale + 0.5), 1);
        source->height = pt_max((int)(source->height * scale + 0.5), 1);
    }
    source->flattens = settings.background.a != 0 || pt_text_ends_with(options->output, ".mp4");
    if (source->flattens && source->background.a == 0) {
        source->background = pt_render_settings_opaque_background(&settings);
    }
    return PT_OK;
}

static pt_status check_frames(const pt_options *options, pt_error *error)
{
    for (int i = 0; i < options->file_count; i++) {
        if (pt_overwrite_guard_add_input(options->load.guard, options->files[i], PT_INPUT_NEEDED, error) !=
            PT_OK) {
            return error->status;
        }
    }
    return pt_sequence_check_unmixed(options->files, options->file_count, error);
}

pt_status pt_join_frames(const pt_options *options, pt_thread_pool *pool, pt_error *error)
{
    put_in_order(options->files, options->file_count);
    pt_frame_source source;
    pt_output_info info = {0};
    if (open_frames(options, &source, &info, error) != PT_OK || check_frames(options, error) != PT_OK) {
        return error->status;
    }
    warn_of_order(options);
    pt_options_warn_of_overruled(options, &info);
    pt_progress_meter meter = {0};
    pt_render_request request = options->render;
    request.path = options->output;
    request.progress = pt_progress_meter_callbacks(&meter);
    pt_render_result result;
    if (pt_render_frames(&source, &request, pool, &result, error) != PT_OK) {
        return error->status;
    }
    pt_print_quality_reductions(request.path, &result);
    return PT_OK;
}
