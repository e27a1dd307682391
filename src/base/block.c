#include "base/block.h"

#include <assert.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

const pt_block_type pt_bytes_type = {.element_size = 1};
const pt_block_type pt_ints_type = {.element_size = sizeof(int)};
const pt_block_type pt_floats_type = {.element_size = sizeof(float)};
const pt_block_type pt_links_type = PT_BLOCK_TYPE(const void *, 0);

static const pt_block_type weak_type = {.element_size = sizeof(const void *)};

/* A smaller block is copied faster than its spare is worth. */
enum { MIN_TWIN_BYTES = 512 };

/* A spare doubles a block's memory, so a block earns one only with an edit for each so many of its bytes. */
enum { SPARE_BYTES_PER_EDIT = 4096 };

typedef struct pt_cache_cell {
    pthread_mutex_t lock; /* held during a refresh, so that threads which want one value compute it once */
    const void *value;    /* link */
} pt_cache_cell;

static pt_block_header *header_of(const void *block)
{
    return ((const pt_block_header *)block)[-1].self;
}

static char *element_at(pt_block_header *header, int index)
{
    return (char *)(header + 1) + (size_t)index * header->type->element_size;
}

static void visit_element(const pt_block_type *type, const char *element, void (*visit)(const void *))
{
    for (int link = 0; link < type->link_count; link++) {
        const void *linked = NULL;
        memcpy(&linked, element + type->link_offsets[link], sizeof linked);
        visit(linked);
    }
}

static void add_reference(const void *block)
{
    if (block) {
        atomic_fetch_add_explicit(&header_of(block)->references, 1, memory_order_relaxed);
    }
}

/* Calls `visit` once for each link in a range of elements, in effect. `visit` changes a reference count by
 * `step`. Neighbouring elements often link to one block, and all but the last of such a run take one atomic
 * addition together, which cannot bring the count to 0. */
static void visit_links(pt_block_header *header, int first, int end, void (*visit)(const void *), int step)
{
    for (int link = 0; link < header->type->link_count; link++) {
        for (int index = first; index < end;) {
            const void *linked = pt_block_link(header + 1, index++, link);
            int repeats = 0;
            for (; index < end && pt_block_link(header + 1, index, link) == linked; index++) {
                repeats++;
            }
            if (linked && repeats > 0) {
                atomic_fetch_add_explicit(&header_of(linked)->references, step * repeats,
                                          memory_order_relaxed);
            }
            visit(linked);
        }
    }
}

static void *allocate(const pt_block_type *type, int count, int capacity)
{
    assert(count >= 0 && count <= capacity);
    pt_block_header *header = calloc(1, sizeof *header + (size_t)capacity * type->element_size);
    if (!header) {
        return NULL;
    }
    header->self = header;
    header->type = type;
    header->count = count;
    header->capacity = capacity;
    atomic_init(&header->cache, NULL);
    atomic_init(&header->references, 1);
    return header + 1;
}

void *pt_block_create(const pt_block_type *type, int count)
{
    return allocate(type, count, count);
}

char *pt_block_from_text(const char *text)
{
    const size_t size = strlen(text) + 1;
    char *block = size <= INT_MAX ? pt_block_create(&pt_bytes_type, (int)size) : NULL;
    return block ? memcpy(block, text, size) : NULL;
}

const void *pt_block_retain(const void *block)
{
    add_reference(block);
    return block;
}

const void *pt_block_link(const void *block, int element, int link)
{
    pt_block_header *header = header_of(block);
    const void *linked = NULL;
    memcpy(&linked, element_at(header, element) + header->type->link_offsets[link], sizeof linked);
    return linked;
}

bool pt_block_is_shared(const void *block)
{
    return atomic_load_explicit(&header_of(block)->references, memory_order_acquire) > 1;
}

static bool drop_reference(pt_block_header *header)
{
    return atomic_fetch_sub_explicit(&header->references, 1, memory_order_acq_rel) == 1;
}

static pt_block_header *spare_of(const pt_block_header *header)
{
    pt_block_header *twin = header->twin;
    return twin && atomic_load_explicit(&twin->references, memory_order_relaxed) == 0 ? twin : NULL;
}

size_t pt_block_memory_size(const void *block)
{
    const pt_block_header *header = header_of(block);
    const size_t own = sizeof *header + (size_t)header->capacity * header->type->element_size;
    return spare_of(header) ? 2 * own : own;
}

static void unpair_twins(pt_block_header *header)
{
    if (header->twin) {
        header->twin->twin = NULL;
        free(spare_of(header));
        header->twin = NULL;
    }
}

static void expire_weak(pt_block_header *header)
{
    if (header->weak) {
        *header->weak = NULL;
        pt_block_header *weak = header_of(header->weak);
        header->weak = NULL;
        if (drop_reference(weak)) {
            free(weak);
        }
    }
}

static pt_cache_cell *cache_of(const void *block)
{
    return atomic_load_explicit(&header_of(block)->cache, memory_order_acquire);
}

static void destroy_cache(pt_cache_cell *cell)
{
    if (cell) {
        pt_block_release_links(&pt_links_type, &cell->value);
        pthread_mutex_destroy(&cell->lock);
        free(cell);
    }
}

void pt_block_release(const void *block)
{
    if (!block || !drop_reference(header_of(block))) {
        return;
    }
    pt_block_header *header = header_of(block);
    expire_weak(header);
    if (!header->twin || spare_of(header)) {
        unpair_twins(header);
        visit_links(header, 0, header->count, pt_block_release, -1);
        destroy_cache(cache_of(block));
        free(header);
    }
}

const void *const *pt_block_weak(const void *block)
{
    pt_block_header *header = header_of(block);
    if (!header->weak) {
        header->weak = pt_block_create(&weak_type, 1);
    }
    if (header->weak) {
        *header->weak = block;
    }
    return pt_block_retain(header->weak);
}

void pt_block_revive_weak(const void *const *weak, const void *block)
{
    pt_block_header *header = header_of(block);
    assert(!*weak && !header->weak);
    add_reference(weak);
    header->weak = (const void **)(header_of(weak) + 1);
    *header->weak = block;
}

void *pt_block_edit(const void *block)
{
    return pt_block_resize(block, header_of(block)->type, pt_count(block));
}

static void *resize_in_place(pt_block_header *header, int count)
{
    expire_weak(header);
    if (count < header->count) {
        visit_links(header, count, header->count, pt_block_release, -1);
        memset(element_at(header, count), 0, (size_t)(header->count - count) * header->type->element_size);
    }
    header->count = count;
    return header + 1;
}

void *pt_block_resize(const void *block, const pt_block_type *type, int count)
{
    if (!block) {
        return pt_block_create(type, count);
    }
    pt_block_header *header = header_of(block);
    assert(header->type == type);
    const bool shared = pt_block_is_shared(block);
    if (!shared && count <= header->capacity) {
        unpair_twins(header);
        return resize_in_place(header, count);
    }

    /* An owner that grows its block is likely to do so again; room to spare keeps appending linear. */
    const int capacity = !shared && count < INT_MAX / 2 ? count + count / 2 : count;
    void *copy = allocate(type, count, capacity);
    if (!copy) {
        return NULL;
    }
    const int kept = pt_min(count, header->count);
    memcpy(copy, block, (size_t)kept * type->element_size);
    visit_links(header_of(copy), 0, kept, add_reference, 1);
    pt_block_inherit_cache(copy, block);
    pt_block_release(block);
    return copy;
}

void *pt_block_remove(const void *block, int index)
{
    char *own = pt_block_edit(block);
    if (!own) {
        return NULL;
    }
    pt_block_header *header = header_of(own);
    const size_t size = header->type->element_size;
    visit_links(header, index, index + 1, pt_block_release, -1);
    header->count--;
    memmove(element_at(header, index), element_at(header, index + 1), (size_t)(header->count - index) * size);
    memset(element_at(header, header->count), 0, size);
    return own;
}

static void pair_twins(pt_block_header *a, pt_block_header *b, int common)
{
    a->twin = b;
    b->twin = a;
    a->common = common;
    b->common = common;
}

/* The block's spare, or else a new block, with the block's first `count` elements. NULL if memory runs out.
 */
static pt_block_header *copy_into_spare(pt_block_header *header, int count)
{
    const int kept = pt_min(count, header->count);
    pt_block_header *copy = spare_of(header);
    int common = 0;
    if (copy && count <= copy->capacity) {
        common = pt_min(header->common, kept);
        atomic_store_explicit(&copy->references, 1, memory_order_relaxed);
        resize_in_place(copy, pt_min(copy->count, kept));
        copy->count = count;
    } else {
        unpair_twins(header);
        const void *fresh = allocate(header->type, count, count < INT_MAX / 2 ? count + count / 8 : count);
        copy = fresh ? header_of(fresh) : NULL;
    }
    if (copy) {
        memcpy(element_at(copy, common), element_at(header, common),
               (size_t)(kept - common) * header->type->element_size);
    }
    return copy;
}

static void *edit_tail_with_twin(const void *block, const pt_block_type *type, int count, int first)
{
    pt_block_header *header = header_of(block);
    const int unchanged = pt_min(first, pt_min(count, header->count));
    if (pt_block_is_shared(block)) {
        pt_block_header *copy = copy_into_spare(header, count);
        if (!copy) {
            return NULL;
        }
        pair_twins(header, copy, unchanged);
        pt_block_release(block);
        return copy + 1;
    }
    if (!header->twin || count > header->capacity) {
        return pt_block_resize(block, type, count);
    }
    pair_twins(header, header->twin, pt_min(header->common, unchanged));
    return resize_in_place(header, count);
}

void *pt_block_edit_tail(const void *block, const pt_block_type *type, int count, int first)
{
    assert(type->link_count == 0);
    const size_t size = (size_t)count * type->element_size;
    if (!block || size < MIN_TWIN_BYTES) {
        return pt_block_resize(block, type, count);
    }
    const int edits = pt_min(header_of(block)->tail_edits, INT_MAX - 1) + 1;
    void *edited = size <= (size_t)edits * SPARE_BYTES_PER_EDIT
                       ? edit_tail_with_twin(block, type, count, first)
                       : pt_block_resize(block, type, count);
    if (edited) {
        header_of(edited)->tail_edits = edits;
    }
    return edited;
}

int pt_block_known_prefix(const void *a, const void *b)
{
    return header_of(a)->twin == header_of(b) ? header_of(a)->common : 0;
}

void pt_text_link_assign(const char **link, const char *text)
{
    pt_block_retain(text);
    pt_block_release(*link);
    *link = text;
}

void pt_block_retain_links(const pt_block_type *type, const void *element)
{
    visit_element(type, element, add_reference);
}

void pt_block_release_links(const pt_block_type *type, const void *element)
{
    visit_element(type, element, pt_block_release);
}

/* NULL if memory runs out. */
static pt_cache_cell *find_or_create_cache(const void *block)
{
    assert(pt_block_type_of(block)->link_count > 0); /* so the block is never a twin, which is recycled */
    pt_cache_cell *existing = cache_of(block);
    pt_cache_cell *created = existing ? NULL : malloc(sizeof *created);
    if (!created) {
        return existing;
    }
    *created = (pt_cache_cell){.lock = PTHREAD_MUTEX_INITIALIZER};
    if (atomic_compare_exchange_strong(&header_of(block)->cache, &existing, created)) {
        return created;
    }
    destroy_cache(created);
    return existing;
}

const void *pt_block_refresh_cache(const void *block, pt_cache_refresh *refresh, void *context)
{
    pt_cache_cell *cell = find_or_create_cache(block);
    if (!cell) {
        return NULL;
    }
    pthread_mutex_lock(&cell->lock);
    const void *value = refresh(&cell->value, context) ? pt_block_retain(cell->value) : NULL;
    pthread_mutex_unlock(&cell->lock);
    return value;
}

const void *pt_block_peek_cache(const void *block)
{
    pt_cache_cell *cell = cache_of(block);
    if (!cell) {
        return NULL;
    }
    pthread_mutex_lock(&cell->lock);
    const void *value = pt_block_retain(cell->value);
    pthread_mutex_unlock(&cell->lock);
    return value;
}

/* Takes over the reference to `value`. The cell may be NULL. */
static void replace_cached_value(pt_cache_cell *cell, const void *value)
{
    const void *dropped = value;
    if (cell) {
        pthread_mutex_lock(&cell->lock);
        dropped = cell->value;
        cell->value = value;
        pthread_mutex_unlock(&cell->lock);
    }
    pt_block_release(dropped);
}

void pt_block_clear_cache(const void *block)
{
    replace_cached_value(cache_of(block), NULL);
}

void pt_block_inherit_cache(void *block, const void *version)
{
    const void *value = pt_block_peek_cache(version);
    if (value) {
        replace_cached_value(find_or_create_cache(block), value);
    }
}
