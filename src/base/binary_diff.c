/* The common prefix and suffix are taken first. Between them, runs are found as rsync does: by a table of the
 * hashes of the base's chunks, in which each position of the target is looked up. */
#include "base/binary_diff.h"

#include <stdlib.h>
#include <string.h>

#include "base/block.h"

enum { WORD = sizeof(uint32_t), CHUNK = 32, STRIDE = 256 };

/* `literal_size` bytes follow the instruction, and come before the run. */
typedef struct instruction {
    uint32_t literal_size;
    uint32_t offset, size; /* of the run, in the base */
    uint32_t addend;       /* to each 32-bit word of the run: a table of offsets shifts as a whole */
} instruction;

typedef struct diff_writer {
    pt_bytes base, target; /* without their common suffix */
    uint32_t *table;       /* offsets of the base's chunks, by hash */
    int table_bits;
    size_t written;  /* bytes of the target */
    size_t base_end; /* of the last run */
    pt_buffer *out;
} diff_writer;

pt_bytes pt_bytes_of_block(const void *block)
{
    return (pt_bytes){block, (size_t)pt_count(block) * pt_block_type_of(block)->element_size};
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static size_t common_prefix(const uint8_t *a, const uint8_t *b, size_t max_size)
{
    size_t size = 0;
    while (size + STRIDE <= max_size && memcmp(a + size, b + size, STRIDE) == 0) {
        size += STRIDE;
    }
    while (size < max_size && a[size] == b[size]) {
        size++;
    }
    return size;
}

static size_t common_suffix(const uint8_t *a_end, const uint8_t *b_end, size_t max_size)
{
    size_t size = 0;
    while (size + STRIDE <= max_size && memcmp(a_end - size - STRIDE, b_end - size - STRIDE, STRIDE) == 0) {
        size += STRIDE;
    }
    while (size < max_size && *(a_end - size - 1) == *(b_end - size - 1)) {
        size++;
    }
    return size;
}

static uint32_t *slot_of(const diff_writer *diff, const uint8_t *chunk)
{
    uint64_t words[CHUNK / sizeof(uint64_t)];
    memcpy(words, chunk, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        hash = ((hash >> 29) ^ hash ^ words[i]) * 0x9e3779b97f4a7c15U;
    }
    return &diff->table[hash >> (64 - diff->table_bits)];
}

static bool index_base(diff_writer *diff)
{
    diff->table_bits = 1;
    while ((size_t)CHUNK << diff->table_bits < 2 * (diff->base.size - diff->base_end)) {
        diff->table_bits++;
    }
    diff->table = calloc((size_t)1 << diff->table_bits, sizeof *diff->table);
    for (size_t position = diff->base_end; diff->table && position + CHUNK <= diff->base.size;
         position += CHUNK) {
        *slot_of(diff, diff->base.start + position) = (uint32_t)position;
    }
    return diff->table != NULL;
}

/* Whole words from `position` in the target that differ by a constant from the words at `offset` in the base.
 */
static instruction run_from(const diff_writer *diff, size_t position, size_t offset)
{
    instruction run = {.offset = (uint32_t)offset};
    if (offset + CHUNK <= diff->base.size) {
        const uint8_t *from = diff->base.start + offset;
        const uint8_t *to = diff->target.start + position;
        const size_t max_size = smaller(diff->base.size - offset, diff->target.size - position);
        run.addend = word_at(to) - word_at(from);
        while (run.size + WORD <= max_size &&
               word_at(to + run.size) - word_at(from + run.size) == run.addend) {
            run.size += WORD;
        }
    }
    return run;
}

static void write_run(diff_writer *diff, size_t position, instruction run)
{
    run.literal_size = (uint32_t)(position - diff->written);
    if (run.literal_size > 0 || run.size > 0) {
        pt_buffer_append(diff->out, &run, sizeof run);
        pt_buffer_append(diff->out, diff->target.start + diff->written, run.literal_size);
    }
    diff->written = position + run.size;
    diff->base_end = (size_t)run.offset + run.size;
}

static void write_middle(diff_writer *diff)
{
    if (smaller(diff->base.size, diff->target.size) < diff->written + CHUNK) {
        return;
    }
    diff->out->failed |= !index_base(diff);
    for (size_t position = diff->written; diff->table && position + CHUNK <= diff->target.size;) {
        instruction run = run_from(diff, position, diff->base_end + position - diff->written);
        if (run.size < CHUNK) {
            run = run_from(diff, position, *slot_of(diff, diff->target.start + position));
        }
        if (run.size >= CHUNK) {
            write_run(diff, position, run);
        }
        position += run.size >= CHUNK ? run.size : WORD;
    }
    free(diff->table);
}

void pt_diff_write(pt_bytes base, pt_bytes target, size_t known_prefix, pt_buffer *out)
{
    const size_t max_size = smaller(base.size, target.size);
    size_t prefix = known_prefix + common_prefix(base.start + known_prefix, target.start + known_prefix,
                                                 max_size - known_prefix);
    prefix -= prefix % WORD;
    const size_t suffix =
        common_suffix(base.start + base.size, target.start + target.size, max_size - prefix);
    diff_writer diff = {{base.start, base.size - suffix}, {target.start, target.size - suffix}, .out = out};
    write_run(&diff, 0, (instruction){.size = (uint32_t)prefix});
    write_middle(&diff);
    write_run(&diff, diff.target.size,
              (instruction){.offset = (uint32_t)diff.base.size, .size = (uint32_t)suffix});
}

void pt_diff_write_tails(size_t prefix, pt_bytes base_tail, pt_bytes target_tail, pt_buffer *out)
{
    if (prefix > 0) {
        pt_buffer_append(out, &(instruction){.size = (uint32_t)prefix}, sizeof(instruction));
    }
    size_t at = out->size;
    pt_diff_write(base_tail, target_tail, 0, out);
    while (!out->failed && at < out->size) {
        instruction next;
        memcpy(&next, out->bytes + at, sizeof next);
        next.offset += (uint32_t)prefix;
        memcpy(out->bytes + at, &next, sizeof next);
        at += sizeof next + next.literal_size;
    }
}

bool pt_diff_write_blocks(const void *base, const void *target, pt_buffer *out)
{
    const pt_bytes from = pt_bytes_of_block(base);
    const pt_bytes to = pt_bytes_of_block(target);
    if (from.size > UINT32_MAX || to.size > UINT32_MAX) {
        return false;
    }
    const size_t start = out->size;
    pt_diff_write(from, to,
                  (size_t)pt_block_known_prefix(base, target) * pt_block_type_of(base)->element_size, out);
    const bool saves = out->size - start < to.size / 2;
    out->size = saves ? out->size : start;
    return saves;
}

bool pt_diff_measure(pt_bytes patch, size_t base_size, size_t *size)
{
    uint64_t total = 0;
    size_t position = 0;
    while (patch.size - position >= sizeof(instruction)) {
        instruction next;
        memcpy(&next, patch.start + position, sizeof next);
        position += sizeof next;
        if (next.literal_size > patch.size - position || (uint64_t)next.offset + next.size > base_size ||
            (next.addend != 0 && next.size % WORD != 0)) {
            return false;
        }
        position += next.literal_size;
        total += (uint64_t)next.literal_size + next.size;
    }
    if (position != patch.size || total > UINT32_MAX) {
        return false;
    }
    *size = (size_t)total;
    return true;
}

void pt_diff_apply(pt_bytes patch, const uint8_t *base, uint8_t *target)
{
    for (size_t position = 0; position < patch.size;) {
        instruction next;
        memcpy(&next, patch.start + position, sizeof next);
        memcpy(target, patch.start + position + sizeof next, next.literal_size);
        position += sizeof next + next.literal_size;
        target += next.literal_size;
        memcpy(target, base + next.offset, next.size);
        for (size_t i = 0; next.addend != 0 && i < next.size; i += WORD) {
            const uint32_t word = word_at(target + i) + next.addend;
            memcpy(target + i, &word, sizeof word);
        }
        target += next.size;
    }
}
