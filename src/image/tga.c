#include "image/tga.h"

enum { HEADER_BYTES = 18, PALETTE = 1, TRUE_COLOUR, GREY, RUNS = 8, LONGEST_RUN = 128 };
enum { RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20 };

typedef struct header {
    int kind;
    bool has_runs;
    int first_colour, colour_count, colour_bytes;
    int width, height, pixel_bytes;
    int descriptor;
    size_t palette_at, pixels_at;
} header;

static int word_at(const uint8_t *bytes)
{
    return bytes[0] | bytes[1] << 8;
}

static header read_header(const uint8_t *bytes)
{
    const bool has_palette = bytes[1] != 0;
    header head = {
        .kind = bytes[2] & ~RUNS,
        .has_runs = (bytes[2] & RUNS) != 0,
        .first_colour = word_at(bytes + 3),
        .colour_count = has_palette ? word_at(bytes + 5) : 0,
        .colour_bytes = (bytes[7] + 7) / 8,
        .width = word_at(bytes + 12),
        .height = word_at(bytes + 14),
        .pixel_bytes = (bytes[16] + 7) / 8,
        .descriptor = bytes[17],
        .palette_at = HEADER_BYTES + (size_t)bytes[0],
    };
    head.pixels_at = head.palette_at + (size_t)(head.colour_count * head.colour_bytes);
    return head;
}

static bool is_colour_size(int bytes)
{
    return bytes >= 2 && bytes <= 4;
}

bool pt_tga_recognise(const uint8_t *bytes, size_t size)
{
    if (size < HEADER_BYTES || bytes[1] > 1) {
        return false;
    }
    const header head = read_header(bytes);
    if (head.width == 0 || head.height == 0) {
        return false;
    }
    const bool is_narrow = head.pixel_bytes == 1 || head.pixel_bytes == 2;
    switch (head.kind) {
    case PALETTE:
        return is_narrow && is_colour_size(head.colour_bytes);
    case TRUE_COLOUR:
        return is_colour_size(head.pixel_bytes);
    default:
        return head.kind == GREY && is_narrow;
    }
}

static uint8_t widen_five_bits(int bits)
{
    return (uint8_t)(((bits & 31) * 255 + 15) / 31);
}

static pt_rgba colour_at(const uint8_t *at, int size)
{
    if (size == 2) {
        return (pt_rgba){widen_five_bits(word_at(at) >> 10), widen_five_bits(word_at(at) >> 5),
                         widen_five_bits(word_at(at)), 255};
    }
    return (pt_rgba){at[2], at[1], at[0], size == 4 ? at[3] : 255};
}

static pt_rgba pixel_at(const uint8_t *bytes, const header *head, size_t at)
{
    if (head->kind == TRUE_COLOUR) {
        return colour_at(bytes + at, head->pixel_bytes);
    }
    if (head->kind == GREY) {
        return (pt_rgba){bytes[at], bytes[at], bytes[at], head->pixel_bytes == 2 ? bytes[at + 1] : 255};
    }
    const int index = (head->pixel_bytes == 2 ? word_at(bytes + at) : bytes[at]) - head->first_colour;
    return index < 0 || index >= head->colour_count
               ? (pt_rgba){0, 0, 0, 255}
               : colour_at(bytes + head->palette_at + (size_t)(index * head->colour_bytes),
                           head->colour_bytes);
}

/* False if the file ends first. */
static bool read_pixels(const uint8_t *bytes, size_t size, const header *head, pt_picture *picture)
{
    size_t at = head->pixels_at;
    int left = 0; /* of the present run */
    bool repeats = false;
    for (int i = 0; i < head->width * head->height; i++) {
        if (head->has_runs && left == 0 && at < size) {
            repeats = bytes[at] >= LONGEST_RUN;
            left = bytes[at++] % LONGEST_RUN + 1;
        }
        if (at + (size_t)head->pixel_bytes > size) {
            return false;
        }
        const int x = head->descriptor & RIGHT_TO_LEFT ? head->width - 1 - i % head->width : i % head->width;
        const int y = head->descriptor & TOP_DOWN ? i / head->width : head->height - 1 - i / head->width;
        picture->pixels[y * head->width + x] = pixel_at(bytes, head, at);
        left--;
        at += repeats && left > 0 ? 0 : (size_t)head->pixel_bytes;
    }
    return true;
}

/* Many writers leave a fourth channel that they do not use at zero. */
static void mend_blank_alpha(pt_picture *picture)
{
    bool is_blank = true;
    for (int i = 0; is_blank && i < picture->width * picture->height; i++) {
        is_blank = picture->pixels[i].a == 0;
    }
    for (int i = 0; is_blank && i < picture->width * picture->height; i++) {
        picture->pixels[i].a = 255;
    }
}

pt_status pt_tga_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error)
{
    const header head = read_header(bytes);
    const bool can_hold =
        (size_t)head.width * (size_t)head.height <= size * (head.has_runs ? LONGEST_RUN / 2 : 1);
    if (can_hold && pt_picture_resize(picture, head.width, head.height, error) != PT_OK) {
        return error->status;
    }
    if (!can_hold || !read_pixels(bytes, size, &head, picture)) {
        pt_picture_release(picture);
        return pt_fail(error, PT_BAD_INPUT, "the TGA is cut short");
    }
    mend_blank_alpha(picture);
    return PT_OK;
}
