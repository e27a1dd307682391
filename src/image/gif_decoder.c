#include "image/gif_decoder.h"

#include <gif_lib.h>
#include <stdlib.h>

#include "base/limits.h"

enum { PASS_COUNT = 4, MAX_LZW_RUN = 4096 }; /* of an interlaced frame; pixels that one byte can stand for */

/* The frame, open at some row. */
typedef struct gif_cursor {
    GifFileType *file;
    pt_byte_source source;
    size_t offset;
} gif_cursor;

/* An interlaced frame stores its rows in four passes, so it is read through a cursor in each. */
typedef struct gif_reader {
    gif_cursor cursors[PASS_COUNT];
    pt_error *error;
    int transparent_index;
    GifPixelType indices[PT_MAX_PICTURE_SIDE];
} gif_reader;

static int read_bytes(GifFileType *file, GifByteType *bytes, int count)
{
    gif_cursor *in = file->UserData;
    pt_error ignored; /* giflib reports a failed read */
    const pt_status status = pt_byte_source_read(&in->source, in->offset, (size_t)count, bytes, &ignored);
    in->offset += (size_t)count;
    return status == PT_OK ? count : 0;
}

static pt_status fail(int code, pt_error *error)
{
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM) {
        return pt_fail_memory(error);
    }
    if (code == D_GIF_ERR_READ_FAILED) {
        return pt_fail_cut_short(error, "GIF");
    }
    const char *reason = GifErrorString(code);
    return pt_fail(error, PT_BAD_INPUT, "cannot read the GIF: %s", reason ? reason : "it is damaged");
}

/* Returns GIF_OK or GIF_ERROR, as giflib does. */
static int read_extension(gif_reader *self, GifFileType *file)
{
    int code = 0;
    GifByteType *block = NULL;
    int result = DGifGetExtension(file, &code, &block);
    GraphicsControlBlock control;
    if (result == GIF_OK && block && code == GRAPHICS_EXT_FUNC_CODE &&
        DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK) {
        self->transparent_index = control.TransparentColor;
    }
    while (result == GIF_OK && block) {
        result = DGifGetExtensionNext(file, &block);
    }
    return result;
}

/* Opens a cursor at the first frame's first stored row. */
static pt_status open_cursor(gif_reader *self, gif_cursor *in, const pt_byte_source *source)
{
    int code = 0;
    in->source = *source;
    in->file = DGifOpen(in, read_bytes, &code);
    if (!in->file) {
        return fail(code, self->error);
    }
    GifRecordType type = UNDEFINED_RECORD_TYPE;
    int result = DGifGetRecordType(in->file, &type);
    while (result == GIF_OK && type == EXTENSION_RECORD_TYPE) {
        result = read_extension(self, in->file) == GIF_OK ? DGifGetRecordType(in->file, &type) : GIF_ERROR;
    }
    const bool has_frame =
        result == GIF_OK && type == IMAGE_DESC_RECORD_TYPE && DGifGetImageDesc(in->file) == GIF_OK;
    return has_frame ? PT_OK : fail(in->file->Error, self->error);
}

static pt_status read_indices(gif_reader *self, const gif_cursor *in)
{
    return DGifGetLine(in->file, self->indices, in->file->Image.Width) == GIF_OK
               ? PT_OK
               : fail(in->file->Error, self->error);
}

/* For a row of an interlaced frame. */
static int pass_of(int row)
{
    if (row % 4 == 0) {
        return row % 8 == 0 ? 0 : 1;
    }
    return row % 2 == 0 ? 2 : 3;
}

static pt_status open_later_passes(gif_reader *self, const pt_byte_source *source)
{
    pt_status status = PT_OK;
    for (int pass = 1; status == PT_OK && pass < PASS_COUNT; pass++) {
        status = open_cursor(self, &self->cursors[pass], source);
        for (int row = 0; status == PT_OK && row < self->cursors[0].file->Image.Height; row++) {
            status = pass_of(row) < pass ? read_indices(self, &self->cursors[pass]) : PT_OK;
        }
    }
    return status;
}

/* Clear for an index that the palette lacks. */
static pt_rgba colour_of(const ColorMapObject *palette, int index)
{
    if (!palette || index >= palette->ColorCount) {
        return (pt_rgba){0};
    }
    const GifColorType colour = palette->Colors[index];
    return (pt_rgba){colour.Red, colour.Green, colour.Blue, 255};
}

/* What the frame does not cover is clear, unless the file names a background. */
static pt_status read_row(void *state, int y, pt_rgba *row)
{
    gif_reader *self = state;
    const GifFileType *file = self->cursors[0].file;
    const GifImageDesc *frame = &file->Image;
    const pt_rgba background =
        file->SBackGroundColor > 0 ? colour_of(file->SColorMap, file->SBackGroundColor) : (pt_rgba){0};
    for (int x = 0; x < file->SWidth; x++) {
        row[x] = background;
    }
    if (y < frame->Top || y >= frame->Top + frame->Height) {
        return PT_OK;
    }
    if (read_indices(self, &self->cursors[frame->Interlace ? pass_of(y - frame->Top) : 0]) != PT_OK) {
        return self->error->status;
    }
    const ColorMapObject *palette = frame->ColorMap ? frame->ColorMap : file->SColorMap;
    for (int x = 0; x < frame->Width; x++) {
        const int index = self->indices[x];
        row[frame->Left + x] = index == self->transparent_index ? (pt_rgba){0} : colour_of(palette, index);
    }
    return PT_OK;
}

static void destroy(void *state)
{
    gif_reader *self = state;
    for (int pass = 0; pass < PASS_COUNT; pass++) {
        if (self->cursors[pass].file) {
            DGifCloseFile(self->cursors[pass].file, &(int){0});
        }
    }
    free(self);
}

pt_status pt_gif_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    gif_reader *self = calloc(1, sizeof *self);
    *decoder = (pt_row_decoder){.has_alpha = true, .state = self, .read = read_row, .close = destroy};
    if (!self) {
        return pt_fail_memory(error);
    }
    self->error = error;
    self->transparent_index = NO_TRANSPARENT_COLOR;
    if (open_cursor(self, &self->cursors[0], source) != PT_OK) {
        return error->status;
    }
    const GifFileType *file = self->cursors[0].file;
    const GifImageDesc *frame = &file->Image;
    if (pt_row_decoder_set_size(decoder, (uint64_t)file->SWidth, (uint64_t)file->SHeight, "GIF", error) !=
        PT_OK) {
        return error->status;
    }
    if (frame->Width == 0 || frame->Left + frame->Width > file->SWidth ||
        frame->Top + frame->Height > file->SHeight || (!frame->ColorMap && !file->SColorMap)) {
        return fail(0, error);
    }
    if ((size_t)file->SWidth * (size_t)file->SHeight > source->size * MAX_LZW_RUN) {
        return pt_fail_cut_short(error, "GIF");
    }
    return frame->Interlace ? open_later_passes(self, source) : PT_OK;
}
