#include "base/block.h"

#include <assert.h>
#include <limits.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

const pt_block_type pt_bytes_type = {.element_size = 1};
const pt_block_type pt_ints_type = {.element_size = sizeof(int)};
const pt_block_type pt_floats_type = {.element_size = sizeof(float)};
const pt_block_type pt_links_type = PT_BLOCK_TYPE(const void *, 0);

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

static void visit_links(pt_block_header *header, int first, int end, void (*visit)(const void *))
{
    for (int index = first; header->type->link_count > 0 && index < end; index++) {
        visit_element(header->type, element_at(header, index), visit);
    }
}

static void add_reference(const void *block)
{
    if (block) {
        atomic_fetch_add_explicit(&header_of(block)->references, 1, memory_order_relaxed);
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

const void *pt_block_share(const void *block)
{
    add_reference(block);
    return block;
}

void pt_block_release(const void *block)
{
    if (!block) {
        return;
    }
    pt_block_header *header = header_of(block);
    if (atomic_fetch_sub_explicit(&header->references, 1, memory_order_acq_rel) == 1) {
        visit_links(header, 0, header->count, pt_block_release);
        free(header);
    }
}

void *pt_block_edit(const void *block)
{
    return pt_block_resize(block, header_of(block)->type, pt_count(block));
}

static void *resize_in_place(pt_block_header *header, int count)
{
    if (count < header->count) {
        visit_links(header, count, header->count, pt_block_release);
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
    const bool shared = atomic_load_explicit(&header->references, memory_order_acquire) > 1;
    if (!shared && count <= header->capacity) {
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
    visit_links(header_of(copy), 0, kept, add_reference);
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
    visit_links(header, index, index + 1, pt_block_release);
    header->count--;
    memmove(element_at(header, index), element_at(header, index + 1), (size_t)(header->count - index) * size);
    memset(element_at(header, header->count), 0, size);
    return own;
}

void pt_text_link_assign(const char **link, const char *text)
{
    pt_block_share(text);
    pt_block_release(*link);
    *link = text;
}

void pt_block_share_links(const pt_block_type *type, const void *element)
{
    visit_element(type, element, add_reference);
}

void pt_block_release_links(const pt_block_type *type, const void *element)
{
    visit_element(type, element, pt_block_release);
}
