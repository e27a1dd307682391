#include "image/vp8l/prefix_code.h"

#include <string.h>

#include "base/scalar.h"

enum {
    MAX_TABLE_BITS = 8,
    MAX_ALPHABET = PT_VP8L_LITERALS + PT_VP8L_LENGTHS + (1 << PT_VP8L_MAX_CACHE_BITS),
    LENGTH_ALPHABET = 19,
    FIRST_REPEAT_SYMBOL = 16,
};

/* A complete code always ends the loop early. */
int pt_vp8l_read_long_symbol(const pt_vp8l_code *code, pt_vp8l_bits *bits)
{
    int skipped = 0; /* the symbols with shorter codes */
    int offset = 0;  /* from the first code of this length */
    for (int length = 1; length <= PT_VP8L_MAX_CODE_LENGTH; length++) {
        offset = 2 * offset + pt_vp8l_bits_read(bits, 1);
        if (offset < code->counts[length]) {
            return code->symbols[skipped + offset];
        }
        offset -= code->counts[length];
        skipped += code->counts[length];
    }
    return 0;
}

static int reverse_bits(int value, int count)
{
    int reversed = 0;
    for (int i = 0; i < count; i++) {
        reversed = 2 * reversed + (value >> i & 1);
    }
    return reversed;
}

static void fill_table(const pt_vp8l_code *code, uint16_t *table)
{
    const int size = 1 << code->table_bits;
    const uint16_t *symbol = code->symbols;
    memset(table, 0xff, (size_t)size * sizeof *table);
    for (int length = 1, value = 0; length <= code->table_bits; length++, value *= 2) {
        for (int i = 0; i < code->counts[length]; i++, value++, symbol++) {
            for (int at = reverse_bits(value, length); at < size; at += 1 << length) {
                table[at] = (uint16_t)(16 * *symbol + length);
            }
        }
    }
}

/* The lengths must give a complete code, or a single symbol, which then takes no bits. */
static pt_status build(pt_vp8l_code *code, const uint8_t *lengths, int alphabet_size, pt_arena *arena,
                       pt_error *error)
{
    *code = (pt_vp8l_code){0};
    for (int symbol = 0; symbol < alphabet_size; symbol++) {
        code->counts[lengths[symbol]]++;
    }
    int starts[PT_VP8L_MAX_CODE_LENGTH + 1];
    int used = 0;
    int free_codes = 1;
    for (int length = 1; length <= PT_VP8L_MAX_CODE_LENGTH; length++) {
        starts[length] = used;
        used += code->counts[length];
        free_codes = 2 * free_codes - code->counts[length];
        code->table_bits = code->counts[length] > 0 ? pt_min(length, MAX_TABLE_BITS) : code->table_bits;
    }
    if (used != 1 && free_codes != 0) {
        return pt_vp8l_fail(error);
    }
    code->table_bits = used == 1 ? 0 : code->table_bits;
    uint16_t *symbols = pt_arena_allocate_zeroed(arena, used + (1 << code->table_bits), sizeof *symbols);
    if (!symbols) {
        return pt_fail_memory(error);
    }
    for (int symbol = 0; symbol < alphabet_size; symbol++) {
        if (lengths[symbol] > 0) {
            symbols[starts[lengths[symbol]]++] = (uint16_t)symbol;
        }
    }
    uint16_t *table = symbols + used;
    code->symbols = symbols;
    code->table = table;
    if (used == 1) {
        table[0] = (uint16_t)(16 * symbols[0]);
    } else {
        fill_table(code, table);
    }
    return PT_OK;
}

/* The code in which another code's lengths are written. */
static pt_status read_length_code(pt_vp8l_code *code, pt_vp8l_bits *bits, pt_arena *arena, pt_error *error)
{
    static const uint8_t ORDER[LENGTH_ALPHABET] = {17, 18, 0, 1,  2,  3,  4,  5,  16, 6,
                                                   7,  8,  9, 10, 11, 12, 13, 14, 15};
    uint8_t lengths[LENGTH_ALPHABET] = {0};
    const int count = 4 + pt_vp8l_bits_read(bits, 4);
    for (int i = 0; i < count; i++) {
        lengths[ORDER[i]] = (uint8_t)pt_vp8l_bits_read(bits, 3);
    }
    return build(code, lengths, LENGTH_ALPHABET, arena, error);
}

/* Symbol 16 repeats the last length that was not zero, and 17 and 18 repeat zero. */
static pt_status read_lengths(uint8_t *lengths, pt_vp8l_bits *bits, int alphabet_size, pt_arena *arena,
                              pt_error *error)
{
    static const struct {
        int fewest, extra_bits;
    } REPEATS[] = {{3, 2}, {3, 3}, {11, 7}};
    pt_vp8l_code code;
    if (read_length_code(&code, bits, arena, error) != PT_OK) {
        return error->status;
    }
    int remaining = alphabet_size;
    if (pt_vp8l_bits_read(bits, 1)) {
        remaining = 2 + pt_vp8l_bits_read(bits, 2 + 2 * pt_vp8l_bits_read(bits, 3));
    }
    if (remaining > alphabet_size) {
        return pt_vp8l_fail(error);
    }
    for (int at = 0, previous = 8; at < alphabet_size && remaining > 0; remaining--) {
        const int symbol = pt_vp8l_read_symbol(&code, bits);
        const int repeat = symbol - FIRST_REPEAT_SYMBOL;
        if (repeat < 0) {
            lengths[at++] = (uint8_t)symbol;
            previous = symbol > 0 ? symbol : previous;
            continue;
        }
        const int count = REPEATS[repeat].fewest + pt_vp8l_bits_read(bits, REPEATS[repeat].extra_bits);
        if (count > alphabet_size - at) {
            return pt_vp8l_fail(error);
        }
        memset(lengths + at, repeat == 0 ? previous : 0, (size_t)count);
        at += count;
    }
    return PT_OK;
}

pt_status pt_vp8l_code_read(pt_vp8l_code *code, pt_vp8l_bits *bits, int alphabet_size, pt_arena *arena,
                            pt_error *error)
{
    uint8_t lengths[MAX_ALPHABET] = {0};
    const bool is_simple = pt_vp8l_bits_read(bits, 1);
    if (is_simple) {
        const bool has_two = pt_vp8l_bits_read(bits, 1);
        lengths[pt_vp8l_bits_read(bits, pt_vp8l_bits_read(bits, 1) ? 8 : 1)] = 1;
        if (has_two) {
            lengths[pt_vp8l_bits_read(bits, 8)] = 1;
        }
    } else if (read_lengths(lengths, bits, alphabet_size, arena, error) != PT_OK) {
        return error->status;
    }
    return pt_vp8l_bits_overran(bits) ? pt_vp8l_fail(error)
                                      : build(code, lengths, alphabet_size, arena, error);
}
