#include "cli/join.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/progress.h"
#include "output/sequence.h"

/* The last number in a file's name, or -1. */
static long number_in(const char *path)
{
    static const char DIGITS[] = "0123456789";
    long number = -1;
    const char *at = strpbrk(pt_path_last_part(path), DIGITS);
    while (at) {
        number = strtol(at, NULL, 10);
        at = strpbrk(at + strspn(at, DIGITS), DIGITS);
    }
    return number;
}

/* As for a missing share, or for a shell that puts 10 before 2. */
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

/* A size is filled without stretching. A video cannot be transparent. */
static pt_status open_reel(const pt_options *options, pt_reel *reel, pt_error *error)
{
    pt_settings settings = pt_settings_default();
    settings.background = (pt_rgba){0};
    for (int i = 0; i < options->setting_count; i++) {
        options->settings[i].setting->parse(options->settings[i].text, &settings);
    }
    if (pt_reel_of_files(reel, options->files, options->file_count, settings.fps, error) != PT_OK) {
        return error->status;
    }
    if (options->size_given) {
        const double scale =
            fmin((double)settings.width / reel->width, (double)settings.height / reel->height);
        reel->width = pt_max((int)(reel->width * scale + 0.5), 1);
        reel->height = pt_max((int)(reel->height * scale + 0.5), 1);
    }
    reel->flattens = settings.background.a != 0 || pt_text_ends_with(options->output, ".mp4");
    if (reel->flattens && reel->background.a == 0) {
        reel->background = pt_settings_opaque_background(&settings);
    }
    return PT_OK;
}

static pt_status check_frames(const pt_options *options, pt_error *error)
{
    for (int i = 0; i < options->file_count; i++) {
        if (pt_file_guard_note(options->load.guard, options->files[i], PT_INPUT_NEEDED, error) != PT_OK) {
            return error->status;
        }
    }
    return pt_sequence_check_unmixed(options->files, options->file_count, error);
}

pt_status pt_join_frames(const pt_options *options, pt_pool *pool, pt_error *error)
{
    pt_reel reel;
    if (open_reel(options, &reel, error) != PT_OK || check_frames(options, error) != PT_OK) {
        return error->status;
    }
    warn_of_order(options);
    pt_meter meter = {0};
    pt_render_request request = options->render;
    request.path = options->output;
    request.progress = pt_meter_progress(&meter);
    pt_render_result result;
    if (pt_render_reel(&reel, &request, pool, &result, error) != PT_OK) {
        return error->status;
    }
    pt_tell_concessions(request.path, &result);
    return PT_OK;
}
