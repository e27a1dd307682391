#include "image/pnm.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

enum { MAX_HEADER_BYTES = 4096 }; /* with its comments */

typedef struct pnm {
    pt_byte_source source;
    pt_error *error;
    size_t header_bytes, row_bytes;
    int channels;
    uint8_t levels[256]; /* each stored value, scaled to 0..255 */
    uint8_t stored[];    /* one row */
} pnm;

static pt_status read_row(void *state, int y, pt_rgba *row)
{
    pnm *self = state;
    if (pt_byte_source_read(&self->source, self->header_bytes + (size_t)y * self->row_bytes, self->row_bytes,
                            self->stored, self->error) != PT_OK) {
        return self->error->status;
    }
    const int step = self->channels == 3 ? 1 : 0; /* from one colour's byte to the next */
    for (const uint8_t *pixel = self->stored; pixel < self->stored + self->row_bytes;
         pixel += self->channels) {
        *row++ =
            (pt_rgba){self->levels[pixel[0]], self->levels[pixel[step]], self->levels[pixel[2 * step]], 255};
    }
    return PT_OK;
}

/* Skips spaces and comments. 0 if no number follows. */
static uint64_t take_number(char **cursor)
{
    static const char SPACES[] = " \t\n\v\f\r";
    *cursor += strspn(*cursor, SPACES);
    while (**cursor == '#') {
        *cursor += strcspn(*cursor, "\r\n");
        *cursor += strspn(*cursor, SPACES);
    }
    return strtoull(*cursor, cursor, 10);
}

pt_status pt_pnm_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    *decoder = (pt_row_decoder){.read = read_row, .close = free};
    char header[MAX_HEADER_BYTES + 1] = "";
    if (pt_byte_source_read_padded(source, 0, MAX_HEADER_BYTES, header, error) != PT_OK) {
        return error->status;
    }
    char *cursor = header + strlen("P6");
    const uint64_t width = take_number(&cursor);
    const uint64_t height = take_number(&cursor);
    const uint64_t white = take_number(&cursor);
    if (white == 0 || white > 255) {
        return pt_fail(error, PT_BAD_INPUT, "the PNM %s",
                       white ? "has 16 bits a channel; convert it to PNG" : "has a damaged header");
    }
    if (pt_row_decoder_set_size(decoder, width, height, "PNM", error) != PT_OK) {
        return error->status;
    }
    const int channels = header[1] == '6' ? 3 : 1;
    const pnm layout = {*source,  error, (size_t)(cursor - header) + 1, width * (size_t)channels,
                        channels, {0}};
    if (layout.header_bytes + height * layout.row_bytes > source->size) {
        return pt_fail_cut_short(error, "PNM");
    }
    pnm *self = malloc(sizeof *self + layout.row_bytes);
    if (!self) {
        return pt_fail_memory(error);
    }
    *self = layout;
    for (int value = 0; value < PT_COUNT_OF(self->levels); value++) {
        self->levels[value] = (uint8_t)pt_min((value * 255 + (int)white / 2) / (int)white, 255);
    }
    decoder->state = self;
    return PT_OK;
}
