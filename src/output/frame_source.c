#include "output/frame_source.h"

#include "base/limits.h"
#include "base/text.h"
#include "image/decode.h"
#include "image/palette.h"
#include "image/resize.h"
#include "os/file.h"
#include "render/grid/figure.h"

pt_status pt_frame_range_parse(const char *text, pt_frame_range *range, pt_error *error)
{
    int first = 0;
    int last = 0;
    if (!pt_text_to_pair(text, ":", &first, &last) || first < 0 || last < first || last >= PT_MAX_FRAMES) {
        return pt_fail(error, PT_BAD_INPUT, "frames must be A:B with 0 <= A <= B < %d, not \"%s\"",
                       PT_MAX_FRAMES, text);
    }
    *range = (pt_frame_range){first, last - first + 1};
    return PT_OK;
}

pt_frame_source pt_frame_source_from_shot(const pt_shot *shot)
{
    return (pt_frame_source){
        .shot = shot,
        .width = shot->settings.width,
        .height = shot->settings.height,
        .background = shot->settings.background,
        .fps = shot->settings.fps,
        .length = shot->length,
        .frames = {0, shot->length},
    };
}

pt_frame_source pt_frame_source_from_figure(const pt_grid_figure *figure)
{
    pt_frame_source source = pt_frame_source_from_shot(&figure->shots[0]);
    source.figure = figure;
    source.width = figure->page.picture.width;
    source.height = figure->page.picture.height;
    return source;
}

static pt_status read_picture(const char *path, pt_picture *picture, pt_error *error)
{
    pt_buffer bytes = {0};
    pt_status status = pt_file_read(path, &bytes, error);
    if (status == PT_OK && pt_image_decode(bytes.bytes, bytes.size, picture, error) != PT_OK) {
        status = pt_fail_in(error, path);
    }
    pt_buffer_release(&bytes);
    return status;
}

static bool has_transparency(const pt_picture *picture)
{
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (!pt_rgba_is_visible(picture->pixels[i])) {
            return true;
        }
    }
    return false;
}

pt_status pt_frame_source_from_files(pt_frame_source *source, const char *const *paths, int count, double fps,
                                     pt_error *error)
{
    pt_picture first = {0};
    if (read_picture(paths[0], &first, error) != PT_OK) {
        return error->status;
    }
    const pt_rgba corner = first.background.a ? first.background : first.pixels[0];
    *source = (pt_frame_source){
        .paths = paths,
        .width = first.width,
        .height = first.height,
        .file_width = first.width,
        .file_height = first.height,
        .background = has_transparency(&first) ? (pt_rgba){0} : (pt_rgba){corner.r, corner.g, corner.b, 255},
        .fps = fps,
        .length = count,
        .frames = {0, count},
    };
    pt_picture_release(&first);
    return PT_OK;
}

static pt_status read_frame(const pt_frame_source *source, const char *path, pt_picture *picture,
                            pt_error *error)
{
    pt_picture read = {0};
    pt_status status = read_picture(path, &read, error);
    if (status == PT_OK && (read.width != source->file_width || read.height != source->file_height)) {
        status = pt_fail(error, PT_BAD_INPUT, "%s: it is %dx%d, and the first frame is %dx%d", path,
                         read.width, read.height, source->file_width, source->file_height);
    }
    if (status == PT_OK && source->flattens) {
        pt_picture_flatten(&read, source->background);
    }
    if (status == PT_OK && source->background.a != 0 && has_transparency(&read)) {
        status = pt_fail(
            error, PT_BAD_INPUT,
            "%s: it is partly transparent, and the first frame is not; --background fills them all", path);
    }
    if (status == PT_OK && read.width == source->width && read.height == source->height) {
        pt_picture_swap(&read, picture);
    } else if (status == PT_OK) {
        status = pt_picture_scale(&read, source->width, source->height, picture, error);
    }
    picture->background = source->background;
    pt_picture_release(&read);
    return status;
}

/* A figure has one layout, so another size is scaled from it. */
static pt_status draw_figure(const pt_frame_source *source, int frame, pt_renderer *renderer, pt_error *error)
{
    pt_picture *picture = &renderer->frame.picture;
    pt_status status = pt_grid_figure_draw(source->figure, frame, renderer, error);
    if (status == PT_OK && (picture->width != source->width || picture->height != source->height)) {
        pt_picture scaled = {0};
        status = pt_picture_scale(picture, source->width, source->height, &scaled, error);
        scaled.background = source->background;
        pt_picture_swap(&scaled, picture);
        pt_picture_release(&scaled);
    }
    return status;
}

pt_status pt_frame_source_draw(const pt_frame_source *source, int frame, pt_renderer *renderer,
                               pt_error *error)
{
    if (!source->shot) {
        return read_frame(source, source->paths[frame], &renderer->frame.picture, error);
    }
    if (source->figure) {
        return draw_figure(source, frame, renderer, error);
    }
    pt_shot sized = *source->shot;
    sized.settings.width = source->width;
    sized.settings.height = source->height;
    return pt_shot_draw(&sized, frame, renderer, error);
}
