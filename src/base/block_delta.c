#include "base/block_delta.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/binary_diff.h"
#include "base/pointer_map.h"
#include "base/scalar.h"

/* A smaller block with no links costs less than its patch would. */
enum { MIN_PATCHED_BYTES = 128 };

/* A link that differs from the base's. With `weak` but no type, another change has the block's patch. */
typedef struct link_change {
    const void *whole;         /* link: the block itself */
    const void *const *weak;   /* link: or else a weak reference to the block */
    const pt_block_type *type; /* if it has a patch, which is of its bytes with every link zeroed */
    int parent, element, link; /* where the link is; the parent is an earlier change, or -1 for the root */
    int count, split;          /* as in pt_alignment */
    uint32_t patch_end;        /* among the delta's patches; it starts where the previous change's ends */
} link_change;

struct pt_delta {
    const link_change *changes; /* link */
    const uint8_t *patches;     /* link */
};

static const pt_block_type changes_type =
    PT_BLOCK_TYPE(link_change, offsetof(link_change, whole), offsetof(link_change, weak));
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

/* How many leading elements are equal, links included. */
static int count_equal_elements(const void *base, const void *target)
{
    const int shorter = pt_min(pt_count(base), pt_count(target));
    int count = 0;
    while (count < shorter && is_same_element(base, count, target, count)) {
        count++;
    }
    return count;
}

/* The split is where the most links are equal, and the latest such index. */
pt_alignment pt_align_blocks(const void *base, const void *target)
{
    const int shorter = pt_min(pt_count(base), pt_count(target));
    pt_alignment alignment = {shorter, pt_count(target), pt_count(base)};
    const int base_shift = alignment.base_count - shorter;
    const int target_shift = alignment.target_count - shorter;
    int64_t gain = 0;
    int64_t best = 0;
    const int first_change = base_shift == target_shift ? shorter : count_equal_elements(base, target);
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

/* A block's bytes from element `first` on, with the links zeroed. `start` is NULL if memory runs out. */
static pt_bytes without_links(const void *block, int first, pt_buffer *scratch)
{
    const pt_block_type *type = pt_block_type_of(block);
    const pt_bytes bytes = {(const uint8_t *)block + (size_t)first * type->element_size,
                            (size_t)(pt_count(block) - first) * type->element_size};
    if (type->link_count == 0 || bytes.size == 0) {
        return bytes;
    }
    pt_buffer_clear(scratch);
    pt_buffer_append(scratch, bytes.start, bytes.size);
    for (int element = 0; !scratch->failed && element < pt_count(block) - first; element++) {
        for (int link = 0; link < type->link_count; link++) {
            set_link(scratch->bytes, type, element, link, NULL);
        }
    }
    return (pt_bytes){scratch->failed ? NULL : scratch->bytes, bytes.size};
}

/* A change while it is being made. */
typedef struct pending_change {
    const void *base, *target;
    int parent, element, link;
} pending_change;

typedef struct delta_builder {
    pt_buffer pending; /* a queue, in the order of the changes */
    link_change *changes;
    pt_buffer patches, scratch[2];
    pt_pointer_map patched; /* blocks of the target */
} delta_builder;

static bool compare_links(delta_builder *builder, const pending_change *change, int index)
{
    const pt_block_type *type = pt_block_type_of(change->target);
    const pt_alignment alignment = pt_align_blocks(change->base, change->target);
    builder->changes[index].split = alignment.split;
    const int common = count_equal_elements(change->base, change->target);
    for (int element = common; element < alignment.target_count; element++) {
        const int aligned = pt_aligned_element(alignment, element);
        const bool is_same = aligned >= 0 && is_same_element(change->base, aligned, change->target, element);
        for (int link = 0; !is_same && link < type->link_count; link++) {
            const void *base = aligned_link(change->base, alignment, element, link);
            const void *target = pt_block_link(change->target, element, link);
            if (base != target) {
                const pending_change found = {base, target, index, element, link};
                pt_buffer_append(&builder->pending, &found, sizeof found);
            }
        }
    }
    const pt_bytes base = without_links(change->base, common, &builder->scratch[0]);
    const pt_bytes target = without_links(change->target, common, &builder->scratch[1]);
    if (base.start && target.start) {
        pt_diff_write_tails((size_t)common * type->element_size, base, target, &builder->patches);
    }
    return base.start && target.start;
}

static bool may_patch(const pending_change *change)
{
    const pt_block_type *type = pt_block_type_of(change->target);
    const size_t size = pt_bytes_of_block(change->target).size;
    return change->base && pt_block_type_of(change->base) == type && size <= INT_MAX &&
           (type->link_count > 0 || size >= MIN_PATCHED_BYTES);
}

static bool record_change(delta_builder *builder, const pending_change *change, int index)
{
    link_change *recorded = &builder->changes[index];
    const pt_block_type *type = pt_block_type_of(change->target);
    if (pt_pointer_map_get(&builder->patched, change->target)) {
        recorded->weak = pt_block_weak(change->target);
        return recorded->weak != NULL;
    }
    if (!may_patch(change) ||
        (type->link_count == 0 && !pt_diff_write_blocks(change->base, change->target, &builder->patches))) {
        recorded->whole = pt_block_retain(change->target);
        return true;
    }
    recorded->weak = pt_block_weak(change->target);
    recorded->type = type;
    recorded->count = pt_count(change->target);
    int *is_patched = recorded->weak ? pt_pointer_map_at(&builder->patched, change->target) : NULL;
    if (!is_patched) {
        return false;
    }
    *is_patched = true;
    return type->link_count == 0 || compare_links(builder, change, index);
}

static bool compare_trees(delta_builder *builder)
{
    for (int index = 0; (size_t)index < builder->pending.size / sizeof(pending_change); index++) {
        pending_change change;
        memcpy(&change, builder->pending.bytes + (size_t)index * sizeof change, sizeof change);
        link_change *changes = pt_block_resize(builder->changes, &changes_type, index + 1);
        if (!changes) {
            return false;
        }
        builder->changes = changes;
        changes[index] =
            (link_change){.parent = change.parent, .element = change.element, .link = change.link};
        if (change.target && !record_change(builder, &change, index)) {
            return false;
        }
        changes[index].patch_end = (uint32_t)builder->patches.size;
    }
    return !builder->pending.failed && !builder->patches.failed && builder->patches.size <= INT_MAX;
}

/* The delta's blocks have no spare capacity, because a delta is kept for a long time. */
static const pt_delta *build_delta(const delta_builder *builder)
{
    pt_delta *delta = pt_block_create(&delta_type, 1);
    link_change *changes = pt_block_create(&changes_type, pt_count(builder->changes));
    uint8_t *patches = pt_block_create(&pt_bytes_type, (int)builder->patches.size);
    if (!delta || !changes || !patches) {
        pt_block_release(delta);
        pt_block_release(changes);
        pt_block_release(patches);
        return NULL;
    }
    for (int i = 0; i < pt_count(builder->changes); i++) {
        changes[i] = builder->changes[i];
        pt_block_retain_links(&changes_type, &changes[i]);
    }
    if (builder->patches.size > 0) {
        memcpy(patches, builder->patches.bytes, builder->patches.size);
    }
    *delta = (pt_delta){changes, patches};
    return delta;
}

bool pt_delta_create(const void *base, const void *target, const pt_delta **delta)
{
    *delta = NULL;
    if (base == target) {
        return true;
    }
    delta_builder builder = {0};
    pt_buffer_append(&builder.pending, &(pending_change){base, target, .parent = -1}, sizeof(pending_change));
    *delta = compare_trees(&builder) ? build_delta(&builder) : NULL;
    pt_block_release(builder.changes);
    pt_buffer_release(&builder.pending);
    pt_buffer_release(&builder.patches);
    pt_buffer_release(&builder.scratch[0]);
    pt_buffer_release(&builder.scratch[1]);
    pt_pointer_map_release(&builder.patched);
    return *delta != NULL;
}

/* The result of applying a link_change. */
typedef struct restored_link {
    const void *base;
    void *rebuilt; /* NULL if the block was still alive; then the changes below it are not needed */
} restored_link;

static pt_alignment alignment_of(const link_change *change, const void *base)
{
    return (pt_alignment){change->split, change->count, pt_count(base)};
}

/* Rebuilds a block with the base's links, some of which later changes replace. NULL if memory runs out. */
static void *rebuild(const pt_delta *delta, int index, const void *base)
{
    const link_change *change = &delta->changes[index];
    const uint32_t start = index > 0 ? change[-1].patch_end : 0;
    pt_buffer scratch = {0};
    const pt_bytes bytes = without_links(base, 0, &scratch);
    void *block = bytes.start ? pt_block_create(change->type, change->count) : NULL;
    if (block) {
        pt_diff_apply((pt_bytes){delta->patches + start, change->patch_end - start}, bytes.start, block);
        pt_block_revive_weak(change->weak, block);
        pt_block_inherit_cache(block, base);
    }
    for (int link = 0; block && link < change->type->link_count; link++) {
        for (int element = 0; element < change->count; element++) {
            set_link(block, change->type, element, link,
                     pt_block_retain(aligned_link(base, alignment_of(change, base), element, link)));
        }
    }
    pt_buffer_release(&scratch);
    return block;
}

/* Gives a new reference to the change's block. */
static bool restore(const pt_delta *delta, int index, restored_link *result, const void **block)
{
    const link_change *change = &delta->changes[index];
    *block = pt_block_retain(change->weak ? *change->weak : change->whole);
    if (*block || !change->type) {
        return true;
    }
    result->rebuilt = result->base ? rebuild(delta, index, result->base) : NULL;
    *block = result->rebuilt;
    return *block != NULL;
}

static bool restore_link(const pt_delta *delta, int index, restored_link *restored)
{
    const link_change *change = &delta->changes[index];
    const link_change *parent = &delta->changes[change->parent];
    const restored_link *above = &restored[change->parent];
    if (!above->rebuilt) {
        return true;
    }
    restored[index].base =
        aligned_link(above->base, alignment_of(parent, above->base), change->element, change->link);
    const void *block = NULL;
    if (!restore(delta, index, &restored[index], &block)) {
        return false;
    }
    set_link(above->rebuilt, parent->type, change->element, change->link, block);
    pt_block_release(restored[index].base);
    return true;
}

bool pt_delta_apply(const pt_delta *delta, const void *base, const void **target)
{
    if (!delta) {
        *target = pt_block_retain(base);
        return true;
    }
    const int count = pt_count(delta->changes);
    restored_link *restored = calloc((size_t)count + 1, sizeof *restored);
    if (!restored) {
        return false;
    }
    const void *root = NULL;
    restored[0].base = base;
    bool good = restore(delta, 0, &restored[0], &root);
    for (int i = 1; good && i < count; i++) {
        good = restore_link(delta, i, restored);
    }
    free(restored);
    if (!good) {
        pt_block_release(root);
        return false;
    }
    *target = root;
    return true;
}
