#include "output/render_to_file.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "output/frame_path.h"
#include "output/frame_writer.h"
#include "output/gif_size_limit.h"
#include "output/gif_writer.h"
#include "output/mp4_writer.h"
#include "output/png_sequence.h"
#include "output/sprite_sheet.h"
#include "render/grid/figure.h"

typedef enum render_kind { STILL, NUMBERED, GIF, VIDEO, RAW } render_kind;

static render_kind kind_of(const char *path)
{
    if (strcmp(path, "-") == 0) {
        return RAW;
    }
    if (pt_text_ends_with(path, ".gif")) {
        return GIF;
    }
    if (pt_text_ends_with(path, ".mp4")) {
        return VIDEO;
    }
    return pt_frame_path_placeholder_count(path) > 0 ? NUMBERED : STILL;
}

/* NULL if the request is valid. */
static const char *find_usage_error(const pt_render_request *request)
{
    const render_kind kind = kind_of(request->path);
    if ((kind == STILL || kind == NUMBERED) && !pt_text_ends_with(request->path, ".png")) {
        return "the name must end in .png, .gif or .mp4";
    }
    if ((kind == GIF || kind == VIDEO) && pt_frame_path_placeholder_count(request->path) > 0) {
        return "a GIF or an MP4 is one file; numbered frames end in .png";
    }
    if (request->sheet_directions > 0 && (kind != STILL || request->frames.count > 0)) {
        return "a sprite sheet is one .png, of whole actions";
    }
    if (kind == STILL && request->frames.count > 1) {
        return "holds one frame; for several, write x.gif or dir/%04d.png";
    }
    return request->max_bytes > 0 && kind != GIF ? "only a GIF can be fitted to a size" : NULL;
}

pt_status pt_render_check(const pt_render_request *request, pt_error *error)
{
    const char *wrong = find_usage_error(request);
    return wrong ? pt_fail(error, PT_BAD_USAGE, "%s: %s", request->path, wrong) : PT_OK;
}

static pt_status write_gif(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                           const pt_render_request *request, pt_output_file *output, pt_render_result *result,
                           pt_error *error)
{
    pt_gif_quality quality = pt_gif_full_quality(source);
    if (quality.fps < source->fps) {
        pt_report(&request->warnings,
                  "%s: a GIF plays at most %g frames a second, so some of the %g are dropped", request->path,
                  quality.fps, source->fps);
    }
    const size_t max_bytes = request->max_bytes;
    bool fits = false;
    const pt_status status =
        max_bytes > 0 ? pt_gif_write_within_size(pipeline, source, max_bytes, output, &quality, error)
                      : pt_gif_write_animation(pipeline, source, quality, SIZE_MAX, output, &fits, error);
    result->frame_count = pt_gif_frame_count(source, quality);
    if (quality.loss > 0) {
        snprintf(result->quality_reductions, sizeof result->quality_reductions,
                 "%dx%d at %g fps, with colours up to %d off", quality.width, quality.height, quality.fps,
                 quality.loss);
    }
    return status;
}

/* One frame of an animation has the same bytes as it has in a sequence. */
static pt_status write_still(const pt_frame_pipeline *pipeline, const pt_frame_source *source,
                             const pt_render_request *request, pt_error *error)
{
    const pt_destination file = pt_render_destination(request, request->path, PT_OUTPUT_PNG);
    pt_renderer *renderer = &pipeline->renderers[0];
    pt_png_origin origin = PT_PNG_STILL;
    if (pt_destination_check(&file, error) != PT_OK ||
        (source->shot->animated && pt_sequence_source_origin(source, &origin, error) != PT_OK) ||
        pt_frame_source_draw(source, source->frames.first, renderer, error) != PT_OK ||
        pt_progress_step(&pipeline->progress, 1, 1, error) != PT_OK) {
        return error->status;
    }
    return pt_frames_write_png(&renderer->frame.picture, origin, renderer->pool, &file, error);
}

static pt_status write_frames(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                              const pt_render_request *request, pt_render_result *result, pt_error *error)
{
    const render_kind kind = kind_of(request->path);
    if (pt_progress_step(&pipeline->progress, 0, source->frames.count, error) != PT_OK) {
        return error->status;
    }
    if (kind == STILL || kind == NUMBERED) {
        return kind == STILL ? write_still(pipeline, source, request, error)
                             : pt_sequence_write(pipeline, source, request, error);
    }
    const pt_destination file =
        pt_render_destination(request, request->path, kind == GIF ? PT_OUTPUT_GIF : PT_OUTPUT_MP4);
    pt_output_file output;
    if (pt_destination_open(&file, &output, error) != PT_OK) {
        return error->status;
    }
    pt_status status = PT_OK;
    if (kind == GIF) {
        status = write_gif(pipeline, source, request, &output, result, error);
    } else if (kind == VIDEO) {
        status = pt_mp4_write(pipeline, source, &output, error);
    } else {
        status = pt_frames_write_raw(pipeline, source, &output, error);
    }
    return pt_destination_close(&file, &output, status, error);
}

static void finish_pipeline(pt_frame_pipeline *pipeline)
{
    pt_progress_finish(&pipeline->progress);
    pt_frame_pipeline_release(pipeline);
}

pt_status pt_render_frames(const pt_frame_source *source, const pt_render_request *request,
                           pt_thread_pool *pool, pt_render_result *result, pt_error *error)
{
    pt_frame_source part = *source;
    part.frames = request->frames.count ? request->frames : source->frames;
    *result = (pt_render_result){
        .frame_count = part.frames.count, .width = part.width, .height = part.height, .fps = part.fps};
    if (part.frames.count > PT_MAX_FRAMES) {
        return pt_fail(error, PT_BAD_INPUT,
                       "the action is past the limit of %d frames; choose some, or lower the fps",
                       PT_MAX_FRAMES);
    }
    pt_frame_pipeline pipeline;
    pt_status status =
        pt_frame_pipeline_init(&pipeline, part.frames.count == 1, request->progress, pool, error);
    if (status == PT_OK) {
        status = write_frames(&pipeline, &part, request, result, error);
    }
    finish_pipeline(&pipeline);
    return status;
}

static pt_status render_sheet(const pt_document *document, const pt_render_request *request,
                              pt_thread_pool *pool, pt_render_result *result, pt_error *error)
{
    pt_frame_pipeline pipeline;
    pt_status status = pt_frame_pipeline_init(&pipeline, false, request->progress, pool, error);
    if (status == PT_OK) {
        status = pt_sheet_write(&pipeline, document, request, result, error);
    }
    finish_pipeline(&pipeline);
    return status;
}

static pt_status render_figure(const pt_figure_request *asked, const pt_render_settings *settings,
                               const pt_render_request *request, pt_thread_pool *pool,
                               pt_render_result *result, pt_error *error)
{
    const bool animated = kind_of(request->path) != STILL || request->frames.count > 0;
    pt_grid_figure figure;
    pt_status status =
        pt_grid_figure_plan(&figure, asked, settings, animated, pool, &request->warnings, error);
    if (status == PT_OK) {
        const pt_frame_source source = pt_frame_source_from_figure(&figure);
        status = pt_render_frames(&source, request, pool, result, error);
    }
    pt_grid_figure_release(&figure);
    return status;
}

pt_status pt_render(const pt_document *document, const pt_render_request *request, pt_thread_pool *pool,
                    pt_render_result *result, pt_error *error)
{
    *result = (pt_render_result){0};
    if (pt_render_check(request, error) != PT_OK) {
        return error->status;
    }
    if (request->sheet_directions > 0) {
        return render_sheet(document, request, pool, result, error);
    }
    const render_kind kind = kind_of(request->path);
    pt_render_settings settings = request->settings;
    if (kind == VIDEO && settings.background.a == 0) {
        pt_report(&request->warnings, "%s: an MP4 cannot be transparent, so it has the default background",
                  request->path);
        settings.background = pt_render_settings_opaque_background(&settings);
    }
    if (request->figure.clips) {
        pt_figure_request figure = request->figure;
        figure.font = document->font;
        return render_figure(&figure, &settings, request, pool, result, error);
    }
    pt_shot shot;
    pt_status status = kind == STILL && request->frames.count == 0
                           ? pt_shot_plan_still(&shot, document, &settings, request->time, pool, error)
                           : pt_shot_plan_animation(&shot, document, &settings, pool, error);
    if (status == PT_OK) {
        pt_labels_warn(&shot.labels, &request->warnings);
        pt_shots_warn_of_sequences(&shot, 1, &request->warnings);
        shot.weights = request->weights;
        pt_shot_use_viewport_framing(&shot, request->framing);
        const pt_frame_source source = pt_frame_source_from_shot(&shot);
        status = pt_render_frames(&source, request, pool, result, error);
    }
    pt_shot_release(&shot);
    return status;
}
