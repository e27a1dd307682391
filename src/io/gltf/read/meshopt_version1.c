#include "io/gltf/read/meshopt_version1.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    GROUP = 16, /* elements */
    MAX_BLOCK = 256,
    BLOCK_BYTES = 8192,
    MIN_TAIL = 24,
    CHANNEL = 4, /* bytes of an element that share a kind of delta */
};

typedef enum control_mode { NARROW_GROUPS, WIDE_GROUPS, ALL_ZERO, LITERAL } control_mode;
typedef enum channel_mode { BYTE_DELTAS, SHORT_DELTAS, XOR_DELTAS } channel_mode;

typedef struct meshopt_stream {
    const uint8_t *next;
    size_t left;
} meshopt_stream;

/* The next `size` bytes, or NULL if the stream has too few. */
static const uint8_t *read_bytes(meshopt_stream *stream, size_t size)
{
    if (size > stream->left) {
        return NULL;
    }
    stream->next += size;
    stream->left -= size;
    return stream->next - size;
}

static unsigned two_bits(const uint8_t *packed, size_t index)
{
    return (unsigned)packed[index / 4] >> (index % 4 * 2) & 3U;
}

/* A delta of all ones stands for a whole byte after the packed ones. Single bits run from the low end of a
 * byte, and wider deltas from the high end. */
static bool read_group(meshopt_stream *stream, unsigned bits, uint8_t deltas[GROUP])
{
    const uint8_t *packed = read_bytes(stream, GROUP * bits / 8);
    if (!packed) {
        return false;
    }
    const unsigned sentinel = (1U << bits) - 1;
    for (unsigned i = 0; i < GROUP; i++) {
        const unsigned shift = bits == 1 ? i % 8 : 8 - bits - i * bits % 8;
        deltas[i] = (uint8_t)(bits == 0 ? 0 : (unsigned)packed[i * bits / 8] >> shift & sentinel);
        if (bits > 0 && bits < 8 && deltas[i] == sentinel) {
            const uint8_t *whole = read_bytes(stream, 1);
            if (!whole) {
                return false;
            }
            deltas[i] = *whole;
        }
    }
    return true;
}

/* The deltas of one byte position, for `count` elements. */
static bool read_deltas(meshopt_stream *stream, control_mode mode, size_t count, uint8_t deltas[MAX_BLOCK])
{
    static const unsigned BITS[] = {0, 1, 2, 4, 8};
    if (mode == ALL_ZERO) {
        memset(deltas, 0, count);
        return true;
    }
    if (mode == LITERAL) {
        const uint8_t *bytes = read_bytes(stream, count);
        return bytes && memcpy(deltas, bytes, count);
    }
    const size_t groups = (count + GROUP - 1) / GROUP;
    const uint8_t *header = read_bytes(stream, (groups + 3) / 4);
    bool good = header != NULL;
    for (size_t i = 0; good && i < groups; i++) {
        good = read_group(stream, BITS[two_bits(header, i) + (mode == WIDE_GROUPS)], deltas + i * GROUP);
    }
    return good;
}

/* Adds zigzag deltas to each field of `bits` bits in a word. */
static uint32_t add_deltas(uint32_t previous, uint32_t deltas, unsigned bits)
{
    const uint32_t mask = (1U << bits) - 1;
    uint32_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
        const uint32_t zigzag = deltas >> shift & mask;
        const uint32_t delta = zigzag & 1 ? ~(zigzag >> 1) : zigzag >> 1;
        sum |= (((previous >> shift) + delta) & mask) << shift;
    }
    return sum;
}

/* The high half of `mode` is how far the encoder has rotated an XOR delta to the left. */
static uint32_t apply_deltas(uint32_t previous, uint32_t deltas, unsigned mode)
{
    if ((mode & 15) != XOR_DELTAS) {
        return add_deltas(previous, deltas, mode == BYTE_DELTAS ? 8 : 16);
    }
    const unsigned rotation = mode >> 4;
    return previous ^ (deltas >> rotation | deltas << ((32 - rotation) & 31));
}

typedef struct attribute_decoder {
    meshopt_stream stream;
    size_t stride;
    const uint8_t *channel_modes;
    const uint8_t *previous; /* the element before the block */
} attribute_decoder;

static bool read_block(attribute_decoder *decoder, size_t count, uint8_t *elements)
{
    const uint8_t *controls = read_bytes(&decoder->stream, decoder->stride / CHANNEL);
    for (size_t at = 0; controls && at < decoder->stride; at += CHANNEL) {
        uint8_t deltas[CHANNEL][MAX_BLOCK];
        for (size_t byte = 0; byte < CHANNEL; byte++) {
            if (!read_deltas(&decoder->stream, (control_mode)two_bits(controls, at + byte), count,
                             deltas[byte])) {
                return false;
            }
        }
        uint32_t value = 0;
        memcpy(&value, decoder->previous + at, sizeof value);
        for (size_t i = 0; i < count; i++) {
            const uint32_t word = deltas[0][i] | (uint32_t)deltas[1][i] << 8 | (uint32_t)deltas[2][i] << 16 |
                                  (uint32_t)deltas[3][i] << 24;
            value = apply_deltas(value, word, decoder->channel_modes[at / CHANNEL]);
            memcpy(elements + i * decoder->stride + at, &value, sizeof value);
        }
    }
    decoder->previous = elements + (count - 1) * decoder->stride;
    return controls != NULL;
}

int pt_meshopt_decode_attributes(void *elements, size_t count, size_t stride, const unsigned char *stream,
                                 size_t size)
{
    const size_t tail = stride + stride / CHANNEL;
    const size_t padded_tail = tail > MIN_TAIL ? tail : MIN_TAIL;
    if (size < 1 + padded_tail || stream[0] != PT_MESHOPT_VERSION_1) {
        return -1;
    }
    const uint8_t *baseline = stream + size - tail;
    attribute_decoder decoder = {{stream + 1, size - 1 - padded_tail}, stride, baseline + stride, baseline};
    bool good = true;
    for (size_t i = 0; i < stride / CHANNEL; i++) {
        good &= decoder.channel_modes[i] <= SHORT_DELTAS || (decoder.channel_modes[i] & 15) == XOR_DELTAS;
    }
    const size_t fitting = BLOCK_BYTES / stride / GROUP * GROUP;
    const size_t block = fitting < MAX_BLOCK ? fitting : MAX_BLOCK;
    for (size_t first = 0; good && first < count; first += block) {
        good = read_block(&decoder, count - first < block ? count - first : block,
                          (uint8_t *)elements + first * stride);
    }
    return good && decoder.stream.left == 0 ? 0 : -1;
}

/* `max` is the largest value of a component. The highest set bit of the alpha tells how many bits are in
 * use. */
static void decode_colour(int components[4], int max)
{
    int used = 1;
    while (used < components[3]) {
        used = 2 * used + 1;
    }
    const int luma = components[0];
    const int orange = components[1] > max / 2 ? components[1] - max - 1 : components[1];
    const int green = components[2] > max / 2 ? components[2] - max - 1 : components[2];
    const int alpha = components[3] & used >> 1;
    const int rgba[4] = {luma + orange - green, luma + green, luma - orange - green, 2 * alpha + alpha % 2};
    for (int i = 0; i < 4; i++) {
        const int64_t within = rgba[i] < 0 ? 0 : rgba[i] > used ? used : rgba[i];
        components[i] = (int)((within * max + used / 2) / used);
    }
}

void pt_meshopt_decode_colours(void *elements, size_t count, size_t stride)
{
    const size_t size = stride / 4;
    for (size_t element = 0; element < count; element++) {
        uint8_t *bytes = (uint8_t *)elements + element * stride;
        int components[4] = {0};
        for (size_t i = 0; i < 4; i++) {
            memcpy(&components[i], bytes + i * size, size);
        }
        decode_colour(components, size == 1 ? UINT8_MAX : UINT16_MAX);
        for (size_t i = 0; i < 4; i++) {
            memcpy(bytes + i * size, &components[i], size);
        }
    }
}
