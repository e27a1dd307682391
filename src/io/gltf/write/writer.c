#include "io/gltf/write/writer.h"

typedef struct pt_glb_cache_entry {
    const void *block; /* link, so that no other block gets its address */
    int form, index;
} pt_glb_cache_entry;

static const pt_block_type cache_type =
    PT_BLOCK_TYPE(pt_glb_cache_entry, offsetof(pt_glb_cache_entry, block));

void pt_glb_fail(pt_glb_writer *glb, const char *message)
{
    if (!glb->failed) {
        pt_error_set(glb->error, PT_BAD_INPUT, "%s", message);
        glb->failed = true;
    }
}

void *pt_glb_allocated(pt_glb_writer *glb, void *memory)
{
    if (!memory && !glb->failed) {
        glb->failed = pt_fail_memory(glb->error) != PT_OK;
    }
    return memory;
}

int pt_glb_next(pt_glb_list *list)
{
    pt_buffer_append_text(&list->json, list->count > 0 ? "," : "");
    return list->count++;
}

void pt_glb_flush(pt_glb_writer *glb, pt_buffer *json, const char *key, pt_glb_list *list)
{
    glb->failed = glb->failed || pt_buffer_check(&list->json, glb->error) != PT_OK;
    if (list->count > 0 && !glb->failed) {
        pt_buffer_printf(json, ",\"%s\":[", key);
        pt_buffer_append(json, list->json.bytes, list->json.size);
        pt_buffer_append_text(json, "]");
    }
    pt_buffer_release(&list->json);
    list->count = 0;
}

static uint64_t hash_of(const void *block, int form)
{
    return (uint64_t)(uintptr_t)block + (uint64_t)form;
}

int pt_glb_cache_find(const pt_glb_writer *glb, const void *block, int form)
{
    pt_hash_search search = pt_hash_table_search(&glb->cache_table, hash_of(block, form));
    while (pt_hash_search_next(&search)) {
        const pt_glb_cache_entry *entry = &glb->cache[search.index];
        if (entry->block == block && entry->form == form) {
            return entry->index;
        }
    }
    return PT_GLB_NONE;
}

int pt_glb_cache_add(pt_glb_writer *glb, const void *block, int form, int index)
{
    const int count = pt_count(glb->cache);
    const bool has_room = block && !glb->failed && pt_hash_table_reserve(&glb->cache_table, count + 1);
    pt_glb_cache_entry *entries = has_room ? pt_block_resize(glb->cache, &cache_type, count + 1) : NULL;
    if (block && pt_glb_allocated(glb, entries)) {
        entries[count] = (pt_glb_cache_entry){pt_block_retain(block), form, index};
        glb->cache = entries;
        (void)pt_hash_table_add(&glb->cache_table, hash_of(block, form), count);
    }
    return index;
}

void pt_glb_cache_clear(pt_glb_writer *glb)
{
    pt_hash_table_release(&glb->cache_table);
    pt_block_release(glb->cache);
    glb->cache = NULL;
}

bool pt_glb_parent_of(const pt_glb_writer *glb, int object, pt_bone_handle *parent)
{
    if (!pt_document_parent_of(glb->document, object, parent)) {
        return false;
    }
    if (parent->bone != PT_NO_BONE) {
        const pt_file_hierarchy *hierarchy = &glb->hierarchies[parent->object];
        parent->bone = pt_armature_find(hierarchy->written, hierarchy->posed->bones[parent->bone].name);
    }
    return true;
}
