#include "skin/surface_usage.h"

#include <stdlib.h>

static const pt_block_type usage_type = PT_BLOCK_TYPE(
    pt_surface_usage, offsetof(pt_surface_usage, is_vertex_used), offsetof(pt_surface_usage, entries));

static bool find_used_vertices(const pt_surface *surface, pt_surface_usage *usage)
{
    uint8_t *is_used = pt_block_create(&pt_bytes_type, pt_surface_vertex_count(surface));
    if (!is_used) {
        return false;
    }
    usage->is_vertex_used = is_used;
    for (int i = 0; i < pt_count(surface->indices); i++) {
        is_used[surface->indices[i]] = true;
    }
    usage->palette_size = 1;
    for (int vertex = 0; vertex < pt_count(is_used); vertex++) {
        int count = 0;
        const pt_influence *influences = pt_surface_influences(surface, vertex, &count);
        for (int i = 0; is_used[vertex] && i < count; i++) {
            usage->palette_size = pt_max(usage->palette_size, influences[i].group + 2);
        }
        usage->vertex_count += is_used[vertex];
    }
    return true;
}

static bool find_used_entries(const pt_surface *surface, pt_surface_usage *usage)
{
    bool *is_named = calloc((size_t)usage->palette_size, sizeof *is_named);
    if (!is_named) {
        return false;
    }
    int entry_count = 0;
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        int count = 0;
        const pt_influence *influences = pt_surface_influences(surface, vertex, &count);
        for (int i = 0; usage->is_vertex_used[vertex] && i < count; i++) {
            entry_count += !is_named[influences[i].group + 1];
            is_named[influences[i].group + 1] = true;
        }
    }
    int *entries = pt_block_create(&pt_ints_type, entry_count);
    for (int entry = 0, listed = 0; entries && entry < usage->palette_size; entry++) {
        if (is_named[entry]) {
            entries[listed++] = entry;
        }
    }
    free(is_named);
    usage->entries = entries;
    return entries != NULL;
}

const pt_surface_usage *pt_surface_find_usage(const pt_surface *surface)
{
    pt_surface_usage *usage = pt_block_create(&usage_type, 1);
    if (!usage || !find_used_vertices(surface, usage) || !find_used_entries(surface, usage)) {
        pt_block_release(usage);
        return NULL;
    }
    return usage;
}
