#include "image/lzw.h"

#include <string.h>

#include "base/scalar.h"

enum {
    MAX_CODE_BITS = 12,
    CODE_LIMIT = 1 << MAX_CODE_BITS,
    SLOT_BITS = 14,
    SLOT_MASK = (1 << SLOT_BITS) - 1,
    BLOCK_SIZE = 255,
};

typedef struct lzw_dictionary {
    /* By hash: a string's last index, the code of the rest, and its own code, in 8, 12 and 12 bits. */
    uint32_t slots[1 << SLOT_BITS];

    /* The codes of the common index repeated 1..longest_run times, which spare a search for each pixel. */
    uint16_t run_codes[CODE_LIMIT];
    int longest_run;

    int next_code;
    int code_bits;
} lzw_dictionary;

typedef struct bit_writer {
    uint8_t *cursor;
    uint32_t pending;
    int pending_count; /* below 8 between codes */
} bit_writer;

/* Writes up to three bytes past those that are complete. */
static inline void put_code(bit_writer *writer, int code, int bits)
{
    writer->pending |= (uint32_t)code << writer->pending_count;
    writer->pending_count += bits;
    writer->cursor[0] = (uint8_t)writer->pending;
    writer->cursor[1] = (uint8_t)(writer->pending >> 8);
    writer->cursor[2] = (uint8_t)(writer->pending >> 16);
    writer->cursor += writer->pending_count >> 3;
    writer->pending >>= writer->pending_count & ~7;
    writer->pending_count &= 7;
}

static void reset(lzw_dictionary *dictionary, const pt_lzw_source *source)
{
    memset(dictionary->slots, 0, sizeof dictionary->slots);
    dictionary->run_codes[1] = source->common;
    dictionary->longest_run = 1;
    dictionary->next_code = (1 << source->index_bits) + 2;
    dictionary->code_bits = source->index_bits + 1;
}

/* How many of the first `limit` indices equal the first. */
static int run_length(const uint8_t *indices, int limit)
{
    const uint64_t eight = indices[0] * UINT64_C(0x0101010101010101);
    int length = 0;
    while (length + 8 <= limit && memcmp(indices + length, &eight, 8) == 0) {
        length += 8;
    }
    while (length < limit && indices[length] == indices[0]) {
        length++;
    }
    return length;
}

static inline uint32_t key_of(uint32_t code, uint8_t index)
{
    return (uint32_t)index << MAX_CODE_BITS | code;
}

/* The slot of a string with one more index: empty if the longer string is unknown. */
static inline uint32_t *find_slot(lzw_dictionary *dictionary, uint32_t code, uint8_t index)
{
    uint32_t at = (code << 2 ^ index * 0x2e5bU) & SLOT_MASK;
    while (dictionary->slots[at] != 0 && dictionary->slots[at] >> MAX_CODE_BITS != key_of(code, index)) {
        at = (at + 1) & SLOT_MASK;
    }
    return &dictionary->slots[at];
}

/* Returns the code of a longest known string at *position and moves past it. That string with the next index
 * is added to the dictionary. */
static inline int take_string(lzw_dictionary *dictionary, const pt_lzw_source *source, int *position)
{
    const uint8_t *indices = source->indices;
    const int count = source->count;
    int next = *position + 1;
    uint32_t code = indices[*position];
    if (code == source->common) {
        const int length =
            run_length(indices + *position, pt_min(count - *position, dictionary->longest_run));
        code = dictionary->run_codes[length];
        next = *position + length;
        if (next < count && indices[next] == source->common) {
            dictionary->run_codes[++dictionary->longest_run] = (uint16_t)dictionary->next_code;
            *position = next;
            return (int)code;
        }
    }
    for (; next < count; next++) {
        uint32_t *slot = find_slot(dictionary, code, indices[next]);
        uint32_t found = *slot;
        if (found == 0 && source->substitutes[next] != indices[next]) {
            found = *find_slot(dictionary, code, source->substitutes[next]);
        }
        for (int i = 0; found == 0 && source->similar && i < source->similar[source->substitutes[next]].count;
             i++) {
            found = *find_slot(dictionary, code, source->similar[source->substitutes[next]].indices[i]);
        }
        if (found == 0) {
            *slot = key_of(code, indices[next]) << MAX_CODE_BITS | (uint32_t)dictionary->next_code;
            break;
        }
        code = found % CODE_LIMIT;
    }
    *position = next;
    return (int)code;
}

/* Returns the count of bytes. */
static size_t compress(const pt_lzw_source *source, uint8_t *bytes)
{
    const int clear_code = 1 << source->index_bits;
    bit_writer writer = {0};
    writer.cursor = bytes;
    lzw_dictionary dictionary;
    reset(&dictionary, source);
    put_code(&writer, clear_code, dictionary.code_bits);

    for (int position = 0; position < source->count;) {
        put_code(&writer, take_string(&dictionary, source, &position), dictionary.code_bits);
        dictionary.code_bits += dictionary.next_code == 1 << dictionary.code_bits;
        dictionary.next_code++;
        if (dictionary.next_code == CODE_LIMIT) {
            put_code(&writer, clear_code, dictionary.code_bits);
            reset(&dictionary, source);
        }
    }
    put_code(&writer, clear_code + 1, dictionary.code_bits);
    return (size_t)(writer.cursor - bytes) + (writer.pending_count > 0);
}

void pt_lzw_write(const pt_lzw_source *source, pt_buffer *out)
{
    /* The codes are written further on, and then moved back to make room for the blocks' lengths. */
    const size_t max_codes = (size_t)source->count + (size_t)source->count / 2048 + 8;
    const size_t max_bytes = max_codes * MAX_CODE_BITS / 8;
    const size_t lead = max_bytes / BLOCK_SIZE + 3;
    uint8_t *room = pt_buffer_reserve(out, lead + max_bytes);
    if (!room) {
        return;
    }
    const uint8_t *codes = room + lead;
    const size_t size = compress(source, room + lead);

    uint8_t *cursor = room;
    *cursor++ = (uint8_t)source->index_bits;
    for (size_t done = 0; done < size; done += BLOCK_SIZE) {
        const size_t length = size - done < BLOCK_SIZE ? size - done : BLOCK_SIZE;
        *cursor++ = (uint8_t)length;
        memmove(cursor, codes + done, length);
        cursor += length;
    }
    *cursor++ = 0;
    out->size += (size_t)(cursor - room);
}
