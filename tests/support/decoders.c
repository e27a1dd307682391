#include "support/decoders.h"

#include <gif_lib.h>
#include <math.h>
#include <sixel.h>
#include <stdlib.h>
#include <string.h>

#include "support/test.h"

typedef struct byte_reader {
    const uint8_t *bytes;
    size_t size;
} byte_reader;

static pt_picture blank_picture(int width, int height)
{
    pt_error error;
    pt_picture picture = {0};
    assert_ok(pt_picture_resize(&picture, width, height, &error));
    pt_picture_clear(&picture, (pt_rgba){0});
    pt_picture_mark_used(&picture, 0, 0, width - 1, height - 1);
    return picture;
}

static int read_gif_bytes(GifFileType *file, GifByteType *bytes, int wanted)
{
    byte_reader *reader = file->UserData;
    const size_t count = (size_t)wanted < reader->size ? (size_t)wanted : reader->size;
    memcpy(bytes, reader->bytes, count);
    reader->bytes += count;
    reader->size -= count;
    return (int)count;
}

static bool loops_for_ever(const SavedImage *first)
{
    for (int i = 0; i + 1 < first->ExtensionBlockCount; i++) {
        const ExtensionBlock *block = &first->ExtensionBlocks[i];
        if (block->Function == APPLICATION_EXT_FUNC_CODE && block->ByteCount == 11 &&
            memcmp(block->Bytes, "NETSCAPE2.0", 11) == 0) {
            return block[1].ByteCount == 3 && memcmp(block[1].Bytes, "\1\0\0", 3) == 0;
        }
    }
    return false;
}

static void paint_gif_image(const GifFileType *file, const SavedImage *image, int transparent,
                            pt_picture *screen)
{
    const GifImageDesc *area = &image->ImageDesc;
    const ColorMapObject *palette = area->ColorMap ? area->ColorMap : file->SColorMap;
    assert_true(area->Left + area->Width <= screen->width && area->Top + area->Height <= screen->height);
    for (int y = 0; y < area->Height; y++) {
        pt_rgba *row = screen->pixels + (area->Top + y) * screen->width + area->Left;
        for (int x = 0; x < area->Width; x++) {
            const int index = image->RasterBits[y * area->Width + x];
            if (index != transparent) {
                assert_true(index < palette->ColorCount);
                const GifColorType colour = palette->Colors[index];
                row[x] = (pt_rgba){colour.Red, colour.Green, colour.Blue, 255};
            }
        }
    }
}

static void clear_gif_area(const GifImageDesc *area, pt_picture *screen)
{
    for (int y = area->Top; y < area->Top + area->Height; y++) {
        memset(screen->pixels + y * screen->width + area->Left, 0, (size_t)area->Width * sizeof(pt_rgba));
    }
}

decoded_gif decode_gif(const uint8_t *bytes, size_t size)
{
    byte_reader reader = {bytes, size};
    GifFileType *file = DGifOpen(&reader, read_gif_bytes, NULL);
    assert_non_null(file);
    assert_int_equal(DGifSlurp(file), GIF_OK);
    assert_int_equal(reader.size, 0);

    const decoded_gif gif = {
        .frame_count = file->ImageCount,
        .frames = calloc((size_t)file->ImageCount, sizeof(pt_picture)),
        .delays = calloc((size_t)file->ImageCount, sizeof(int)),
        .loops = loops_for_ever(&file->SavedImages[0]),
    };
    pt_picture screen = blank_picture(file->SWidth, file->SHeight);
    for (int i = 0; i < gif.frame_count; i++) {
        GraphicsControlBlock control;
        assert_int_equal(DGifSavedExtensionToGCB(file, i, &control), GIF_OK);
        assert_int_not_equal(control.DisposalMode, DISPOSE_PREVIOUS);
        paint_gif_image(file, &file->SavedImages[i], control.TransparentColor, &screen);
        gif.delays[i] = control.DelayTime;
        gif.frames[i] = blank_picture(screen.width, screen.height);
        memcpy(gif.frames[i].pixels, screen.pixels, (size_t)screen.width * screen.height * sizeof(pt_rgba));
        if (control.DisposalMode == DISPOSE_BACKGROUND) {
            clear_gif_area(&file->SavedImages[i].ImageDesc, &screen);
        }
    }
    pt_picture_release(&screen);
    DGifCloseFile(file, NULL);
    return gif;
}

void decoded_gif_release(decoded_gif *gif)
{
    for (int i = 0; i < gif->frame_count; i++) {
        pt_picture_release(&gif->frames[i]);
    }
    free(gif->frames);
    free(gif->delays);
    *gif = (decoded_gif){0};
}

pt_picture decode_sixel(const uint8_t *bytes, size_t size)
{
    assert_true(size >= 4);
    assert_memory_equal(bytes, "\033P", 2);
    assert_memory_equal(bytes + size - 2, "\033\\", 2);

    sixel_allocator_t *allocator = NULL;
    assert_int_equal(sixel_allocator_new(&allocator, malloc, calloc, realloc, free), SIXEL_OK);
    unsigned char *copy = malloc(size); /* libsixel does not promise to leave its input alone */
    memcpy(copy, bytes, size);
    unsigned char *indices = NULL;
    unsigned char *palette = NULL;
    int width = 0;
    int height = 0;
    int colour_count = 0;
    assert_int_equal(
        sixel_decode_raw(copy, (int)size, &indices, &width, &height, &palette, &colour_count, allocator),
        SIXEL_OK);

    /* libsixel fills unpainted pixels with index 255, which its palette reaches only if the image uses it. */
    const pt_picture picture = blank_picture(width, height);
    for (int i = 0; i < width * height; i++) {
        if (indices[i] < colour_count) {
            const unsigned char *colour = palette + 3 * indices[i];
            picture.pixels[i] = (pt_rgba){colour[0], colour[1], colour[2], 255};
        }
    }
    free(copy);
    free(indices);
    free(palette);
    sixel_allocator_unref(allocator);
    return picture;
}

static double psnr(const pt_picture *wanted, const pt_picture *got, bool with_background)
{
    assert_int_equal(got->width, wanted->width);
    assert_int_equal(got->height, wanted->height);
    double error = 0;
    double count = 0;
    for (int i = 0; i < wanted->width * wanted->height; i++) {
        const pt_rgba a = wanted->pixels[i];
        const pt_rgba b = got->pixels[i];
        if (with_background || !pt_rgba_equal(a, wanted->background)) {
            error += (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
            count += 3;
        }
    }
    return error > 0 ? 10 * log10(255.0 * 255.0 * count / error) : INFINITY;
}

double picture_psnr(const pt_picture *wanted, const pt_picture *got)
{
    return psnr(wanted, got, true);
}

double foreground_psnr(const pt_picture *wanted, const pt_picture *got)
{
    return psnr(wanted, got, false);
}
