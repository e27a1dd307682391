#include "base/block_delta.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/binary_diff.h"
#include "base/pointer_map.h"
#include "base/scalar.h"

/* A smaller block with no links costs less than its patch would. */
enum { LEAST_PATCHED_BYTES = 128 };

/* A link that differs from the base's. With `weak` but no type, it is NULL unless its block is alive. */
typedef struct change {
    const void *whole;         /* link: the block itself */
    const void *const *weak;   /* link: or a weak reference to it */
    const pt_block_type *type; /* if it has a patch, which is of its bytes with every link zeroed */
    int parent, element, link; /* where the link is; the parent is an earlier change, or -1 for the root */
    int count, split;          /* as in pt_alignment */
    uint32_t patch_end;        /* among the delta's patches; it starts where the previous change's ends */
} change;

struct pt_delta {
    const change *changes;  /* link */
    const uint8_t *patches; /* link */
};

static const pt_block_type changes_type =
    PT_BLOCK_TYPE(change, offsetof(change, whole), offsetof(change, weak));
static const pt_block_type delta_type =
    PT_BLOCK_TYPE(pt_delta, offsetof(pt_delta, changes), offsetof(pt_delta, patches));

static int equal_links(const void *base, int base_element, const void *target, int element)
{
    int count = 0;
    for (int link = 0; link < pt_block_type_of(target)->link_count; link++) {
        count += pt_block_link(base, base_element, link) == pt_block_link(target, element, link);
    }
    return count;
}

static bool is_same_element(const void *base, int base_element, const void *target, int element)
{
    const size_t size = pt_block_type_of(target)->element_size;
    return memcmp((const char *)base + (size_t)base_element * size,
                  (const char *)target + (size_t)element * size, size) == 0;
}

/* The split is where the most links are equal, and the latest of such places. */
pt_alignment pt_align_blocks(const void *base, const void *target)
{
    const int shorter = pt_min(pt_count(base), pt_count(target));
    pt_alignment alignment = {shorter, pt_count(target), pt_count(base)};
    const int base_shift = alignment.base_count - shorter;
    const int target_shift = alignment.target_count - shorter;
    int64_t gain = 0;
    int64_t best = 0;
    int first_change = base_shift == target_shift ? shorter : 0;
    while (first_change < shorter && is_same_element(base, first_change, target, first_change)) {
        first_change++;
    }
    for (int i = shorter - 1; i >= first_change; i--) {
        gain += equal_links(base, i + base_shift, target, i + target_shift) - equal_links(base, i, target, i);
        if (gain > best) {
            best = gain;
            alignment.split = i;
        }
    }
    return alignment;
}

int pt_aligned_element(pt_alignment alignment, int element)
{
    if (element < alignment.split) {
        return element;
    }
    const int from_end = element + alignment.base_count - alignment.target_count;
    return from_end >= alignment.split ? from_end : -1;
}

static const void *aligned_link(const void *base, pt_alignment alignment, int element, int link)
{
    const int aligned = pt_aligned_element(alignment, element);
    return aligned < 0 ? NULL : pt_block_link(base, aligned, link);
}

static void set_link(void *elements, const pt_block_type *type, int element, int link, const void *linked)
{
    memcpy((char *)elements + (size_t)element * type->element_size + type->link_offsets[link], &linked,
           sizeof linked);
}

/* A block's bytes with its links zeroed. `start` is NULL if memory runs out. */
static pt_bytes without_links(const void *block, pt_buffer *scratch)
{
    const pt_block_type *type = pt_block_type_of(block);
    const pt_bytes bytes = pt_bytes_of_block(block);
    if (type->link_count == 0 || bytes.size == 0) {
        return bytes;
    }
    pt_buffer_clear(scratch);
    pt_buffer_append(scratch, bytes.start, bytes.size);
    for (int element = 0; !scratch->failed && element < pt_count(block); element++) {
        for (int link = 0; link < type->link_count; link++) {
            set_link(scratch->bytes, type, element, link, NULL);
        }
    }
    return (pt_bytes){scratch->failed ? NULL : scratch->bytes, bytes.size};
}

/* A change while it is being made. */
typedef struct difference {
    const void *base, *target;
    pt_link_rule rule;
    int parent, element, link;
} difference;

typedef struct comparison {
    const pt_delta_rules *rules;
    pt_buffer differences; /* a queue, in the order of the changes */
    change *changes;
    pt_buffer patches, scratch[2];
    pt_pointer_map patched; /* blocks of the target */
} comparison;

static bool compare_links(comparison *job, const difference *own, int index)
{
    const pt_block_type *type = pt_block_type_of(own->target);
    const pt_alignment alignment = pt_align_blocks(own->base, own->target);
    job->changes[index].split = alignment.split;
    for (int element = 0; element < alignment.target_count; element++) {
        const int aligned = pt_aligned_element(alignment, element);
        const bool is_same = aligned >= 0 && is_same_element(own->base, aligned, own->target, element);
        for (int link = 0; !is_same && link < type->link_count; link++) {
            const void *base = aligned_link(own->base, alignment, element, link);
            const void *target = pt_block_link(own->target, element, link);
            if (base != target) {
                const difference found = {base,  target,  job->rules->rule_of(type, type->link_offsets[link]),
                                          index, element, link};
                pt_buffer_append(&job->differences, &found, sizeof found);
            }
        }
    }
    const pt_bytes base = without_links(own->base, &job->scratch[0]);
    const pt_bytes target = without_links(own->target, &job->scratch[1]);
    if (base.start && target.start) {
        pt_diff_write(base, target, 0, &job->patches);
    }
    return base.start && target.start;
}

static bool may_patch(const difference *own)
{
    const pt_block_type *type = pt_block_type_of(own->target);
    const size_t size = pt_bytes_of_block(own->target).size;
    return own->rule == PT_LINK_PATCHED && own->base && pt_block_type_of(own->base) == type &&
           size <= INT_MAX && (type->link_count > 0 || size >= LEAST_PATCHED_BYTES);
}

static bool describe(comparison *job, const difference *own, int index)
{
    change *made = &job->changes[index];
    const pt_block_type *type = pt_block_type_of(own->target);
    if (own->rule == PT_LINK_DERIVED || pt_pointer_map_get(&job->patched, own->target)) {
        made->weak = pt_block_weak(own->target);
        return made->weak != NULL;
    }
    if (!may_patch(own) ||
        (type->link_count == 0 && !pt_diff_write_blocks(own->base, own->target, &job->patches))) {
        made->whole = pt_block_retain(own->target);
        return true;
    }
    made->weak = pt_block_weak(own->target);
    made->type = type;
    made->count = pt_count(own->target);
    int *is_patched = made->weak ? pt_pointer_map_at(&job->patched, own->target) : NULL;
    if (!is_patched) {
        return false;
    }
    *is_patched = true;
    return type->link_count == 0 || compare_links(job, own, index);
}

static bool compare(comparison *job)
{
    for (int index = 0; (size_t)index < job->differences.size / sizeof(difference); index++) {
        difference own;
        memcpy(&own, job->differences.bytes + (size_t)index * sizeof own, sizeof own);
        change *changes = pt_block_resize(job->changes, &changes_type, index + 1);
        if (!changes) {
            return false;
        }
        job->changes = changes;
        changes[index] = (change){.parent = own.parent, .element = own.element, .link = own.link};
        if (own.target && !describe(job, &own, index)) {
            return false;
        }
        changes[index].patch_end = (uint32_t)job->patches.size;
    }
    return !job->differences.failed && !job->patches.failed && job->patches.size <= INT_MAX;
}

/* Its blocks have no spare capacity, because it is kept for long. */
static const pt_delta *assemble(const comparison *job)
{
    pt_delta *delta = pt_block_create(&delta_type, 1);
    change *changes = pt_block_create(&changes_type, pt_count(job->changes));
    uint8_t *patches = pt_block_create(&pt_bytes_type, (int)job->patches.size);
    if (!delta || !changes || !patches) {
        pt_block_release(delta);
        pt_block_release(changes);
        pt_block_release(patches);
        return NULL;
    }
    for (int i = 0; i < pt_count(job->changes); i++) {
        changes[i] = job->changes[i];
        pt_block_retain_links(&changes_type, &changes[i]);
    }
    if (job->patches.size > 0) {
        memcpy(patches, job->patches.bytes, job->patches.size);
    }
    *delta = (pt_delta){changes, patches};
    return delta;
}

bool pt_delta_create(const void *base, const void *target, const pt_delta_rules *rules,
                     const pt_delta **delta)
{
    *delta = NULL;
    if (base == target) {
        return true;
    }
    comparison job = {.rules = rules};
    pt_buffer_append(&job.differences, &(difference){base, target, .parent = -1}, sizeof(difference));
    *delta = compare(&job) ? assemble(&job) : NULL;
    pt_block_release(job.changes);
    pt_buffer_release(&job.differences);
    pt_buffer_release(&job.patches);
    pt_buffer_release(&job.scratch[0]);
    pt_buffer_release(&job.scratch[1]);
    pt_pointer_map_release(&job.patched);
    return *delta != NULL;
}

/* What has become of a change. */
typedef struct outcome {
    const void *base;
    void *rebuilt; /* NULL if the block was at hand, and then the changes below it are not needed */
} outcome;

static pt_alignment alignment_of(const change *own, const void *base)
{
    return (pt_alignment){own->split, own->count, pt_count(base)};
}

/* With the base's links, of which later changes replace some. NULL if memory runs out. */
static void *rebuild(const pt_delta *delta, int index, const void *base)
{
    const change *own = &delta->changes[index];
    const uint32_t start = index > 0 ? own[-1].patch_end : 0;
    pt_buffer scratch = {0};
    const pt_bytes bytes = without_links(base, &scratch);
    void *block = bytes.start ? pt_block_create(own->type, own->count) : NULL;
    if (block) {
        pt_diff_apply((pt_bytes){delta->patches + start, own->patch_end - start}, bytes.start, block);
        pt_block_revive_weak(own->weak, block);
    }
    for (int link = 0; block && link < own->type->link_count; link++) {
        for (int element = 0; element < own->count; element++) {
            set_link(block, own->type, element, link,
                     pt_block_retain(aligned_link(base, alignment_of(own, base), element, link)));
        }
    }
    pt_buffer_release(&scratch);
    return block;
}

/* Gives a new reference to the change's block. */
static bool restore(const pt_delta *delta, int index, outcome *result, const void **block)
{
    const change *own = &delta->changes[index];
    *block = pt_block_retain(own->weak ? *own->weak : own->whole);
    if (*block || !own->type) {
        return true;
    }
    result->rebuilt = result->base ? rebuild(delta, index, result->base) : NULL;
    *block = result->rebuilt;
    return *block != NULL;
}

static bool restore_link(const pt_delta *delta, int index, outcome *outcomes)
{
    const change *own = &delta->changes[index];
    const change *parent = &delta->changes[own->parent];
    const outcome *above = &outcomes[own->parent];
    if (!above->rebuilt) {
        return true;
    }
    outcomes[index].base =
        aligned_link(above->base, alignment_of(parent, above->base), own->element, own->link);
    const void *block = NULL;
    if (!restore(delta, index, &outcomes[index], &block)) {
        return false;
    }
    set_link(above->rebuilt, parent->type, own->element, own->link, block);
    pt_block_release(outcomes[index].base);
    return true;
}

bool pt_delta_apply(const pt_delta *delta, const void *base, const pt_delta_rules *rules, const void **target)
{
    if (!delta) {
        *target = pt_block_retain(base);
        return true;
    }
    const int count = pt_count(delta->changes);
    outcome *outcomes = calloc((size_t)count + 1, sizeof *outcomes);
    if (!outcomes) {
        return false;
    }
    const void *root = NULL;
    outcomes[0].base = base;
    bool good = restore(delta, 0, &outcomes[0], &root);
    for (int i = 1; good && i < count; i++) {
        good = restore_link(delta, i, outcomes);
    }
    for (int i = count - 1; good && i >= 0; i--) {
        good = !outcomes[i].rebuilt || rules->finish(outcomes[i].rebuilt);
    }
    free(outcomes);
    if (!good) {
        pt_block_release(root);
        return false;
    }
    *target = root;
    return true;
}
