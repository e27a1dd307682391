#include "skin/packed_surface.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

#define LINK(field) offsetof(pt_packed_surface, field)
static const pt_block_type packed_type =
    PT_BLOCK_TYPE(pt_packed_surface, LINK(slots), LINK(indices), LINK(uvs[0]), LINK(uvs[1]), LINK(colours),
                  LINK(rest), LINK(morphs), LINK(bones.starts), LINK(bones.ids), LINK(bones.values),
                  LINK(used_entries), LINK(term_used_indices));

static const pt_block_type terms_type =
    PT_BLOCK_TYPE(pt_batch_terms, offsetof(pt_batch_terms, starts), offsetof(pt_batch_terms, ids),
                  offsetof(pt_batch_terms, values));

typedef struct sort_entry {
    uint64_t groups; /* the vertex's first four groups, 16 bits each */
    int first_use;   /* keeps neighbours in the triangle list near each other */
    int vertex;
} sort_entry;

typedef struct packer {
    const pt_surface *surface;
    pt_packed_surface *packed;
    pt_batch_terms *morphs; /* the packed surface's morph terms, while they grow */
    sort_entry *order;      /* by slot */
    uint8_t *morph_mask; /* a bit for each batch and sparse morph target: whether the target lists a vertex of
                            the batch */
    pt_arena scratch;
} packer;

static uint64_t sort_key(const pt_surface *surface, int vertex)
{
    int count = 0;
    const pt_influence *influences = pt_surface_influences(surface, vertex, &count);
    uint64_t key = 0;
    for (int i = 0; i < 4; i++) {
        key = key << 16 | (i < count ? (uint16_t)(influences[i].group + 1) : 0U);
    }
    return key;
}

static int compare_entries(const void *a, const void *b)
{
    const sort_entry *first = a;
    const sort_entry *second = b;
    if (first->groups != second->groups) {
        return first->groups < second->groups ? -1 : 1;
    }
    return first->first_use - second->first_use;
}

static bool sort_vertices(packer *job)
{
    const pt_surface *surface = job->surface;
    const int vertex_count = pt_surface_vertex_count(surface);
    int *slots = pt_block_create(&pt_ints_type, vertex_count);
    int *indices = pt_block_create(&pt_ints_type, pt_count(surface->indices));
    job->packed->slots = slots;
    job->packed->indices = indices;
    job->order = pt_arena_allocate(&job->scratch, vertex_count, sizeof *job->order);
    if (!slots || !indices || !job->order) {
        return false;
    }
    memset(slots, -1, (size_t)vertex_count * sizeof *slots);
    int used = 0;
    for (int i = 0; i < pt_count(indices); i++) {
        const int vertex = surface->indices[i];
        if (slots[vertex] < 0) {
            job->order[used] = (sort_entry){sort_key(surface, vertex), used, vertex};
            slots[vertex] = used++;
        }
    }
    qsort(job->order, (size_t)used, sizeof *job->order, compare_entries);
    for (int slot = 0; slot < used; slot++) {
        slots[job->order[slot].vertex] = slot;
    }
    for (int i = 0; i < pt_count(indices); i++) {
        indices[i] = slots[surface->indices[i]];
    }
    job->packed->vertex_count = used;
    return true;
}

static int vertex_in(const packer *job, int batch, int lane)
{
    return job->order[pt_min(batch * PT_BATCH + lane, job->packed->vertex_count - 1)].vertex;
}

static bool reorder_attribute(const packer *job, const float *source, int width, const float **reordered)
{
    if (!source) {
        return true;
    }
    float *values = pt_block_create(&pt_floats_type, job->packed->vertex_count * width);
    for (int slot = 0; values && slot < job->packed->vertex_count; slot++) {
        memcpy(values + slot * width, source + job->order[slot].vertex * width,
               (size_t)width * sizeof *values);
    }
    *reordered = values;
    return values != NULL;
}

/* Fills PT_BATCH_FLOATS floats. Returns whether any is not zero. */
static bool gather_batch(const packer *job, int batch, const pt_morph *values, float *out)
{
    bool any = false;
    for (int lane = 0; lane < PT_BATCH; lane++) {
        const int index = pt_morph_index_of(values, vertex_in(job, batch, lane));
        for (int row = 0; row < 6; row++) {
            const float *source = row < 3 ? values->positions : values->normals;
            out[row * PT_BATCH + lane] = source && index >= 0 ? source[3 * index + row % 3] : 0;
            any |= out[row * PT_BATCH + lane] != 0;
        }
    }
    return any;
}

static bool pack_rest(const packer *job)
{
    const int batch_count = pt_packed_batch_count(job->packed);
    float *rest = pt_block_create(&pt_floats_type, batch_count * PT_BATCH_FLOATS);
    const pt_morph shape = {.positions = job->surface->positions, .normals = job->surface->normals};
    for (int batch = 0; rest && batch < batch_count; batch++) {
        gather_batch(job, batch, &shape, rest + batch * PT_BATCH_FLOATS);
    }
    job->packed->rest = rest;
    return rest != NULL;
}

static bool append_term(pt_batch_terms *terms, int id, const float *values, int width)
{
    const int count = pt_count(terms->ids);
    int *ids = count < INT_MAX / width - 1 ? pt_block_resize(terms->ids, &pt_ints_type, count + 1) : NULL;
    if (!ids) {
        return false;
    }
    terms->ids = ids;
    float *all_values = pt_block_resize(terms->values, &pt_floats_type, (count + 1) * width);
    if (!all_values) {
        return false;
    }
    terms->values = all_values;
    ids[count] = id;
    memcpy(all_values + count * width, values, (size_t)width * sizeof *values);
    return true;
}

static size_t morph_mask_bit(const packer *job, int batch, int target)
{
    return (size_t)batch * (size_t)pt_count(job->surface->morphs) + (size_t)target;
}

static bool fill_morph_mask(packer *job)
{
    const pt_morph *morphs = job->surface->morphs;
    const size_t bits = morph_mask_bit(job, pt_packed_batch_count(job->packed), 0);
    job->morph_mask = pt_arena_allocate_zeroed(&job->scratch, 1, bits / CHAR_BIT + 1);
    for (int target = 0; job->morph_mask && target < pt_count(morphs); target++) {
        for (int i = 0; i < pt_count(morphs[target].vertices); i++) {
            const int slot = job->packed->slots[morphs[target].vertices[i]];
            if (slot >= 0) {
                const size_t bit = morph_mask_bit(job, slot / PT_BATCH, target);
                job->morph_mask[bit / CHAR_BIT] |= (uint8_t)(1U << bit % CHAR_BIT);
            }
        }
    }
    return job->morph_mask != NULL;
}

/* Most targets move only a few vertices, such as a face's, and are stored only for the batches that hold
 * those vertices. */
static bool append_morph_terms(const packer *job, int batch)
{
    for (int target = 0; target < pt_count(job->surface->morphs); target++) {
        const pt_morph *morph = &job->surface->morphs[target];
        float offsets[PT_BATCH_FLOATS];
        const size_t bit = morph_mask_bit(job, batch, target);
        const bool is_listed = !morph->vertices || (job->morph_mask[bit / CHAR_BIT] >> bit % CHAR_BIT & 1);
        if ((morph->positions || morph->normals) && is_listed && gather_batch(job, batch, morph, offsets) &&
            !append_term(job->morphs, target, offsets, PT_BATCH_FLOATS)) {
            return false;
        }
    }
    return true;
}

/* Merges the vertices' sorted influences: each round takes the lowest group that any of them has left. */
static bool append_bone_terms(const packer *job, int batch)
{
    const pt_influence *next[PT_BATCH];
    int left[PT_BATCH];
    for (int lane = 0; lane < PT_BATCH; lane++) {
        next[lane] = pt_surface_influences(job->surface, vertex_in(job, batch, lane), &left[lane]);
    }
    for (;;) {
        int group = INT_MAX;
        for (int lane = 0; lane < PT_BATCH; lane++) {
            group = left[lane] ? pt_min(group, next[lane]->group) : group;
        }
        if (group == INT_MAX) {
            return true;
        }
        float weights[PT_BATCH] = {0};
        for (int lane = 0; lane < PT_BATCH; lane++) {
            if (left[lane] && next[lane]->group == group) {
                weights[lane] = next[lane]++->weight;
                left[lane]--;
            }
        }
        if (!append_term(&job->packed->bones, group + 1, weights, PT_BATCH)) {
            return false;
        }
    }
}

static bool pack_terms(const packer *job, pt_batch_terms *terms, bool (*append)(const packer *, int batch))
{
    const int batch_count = pt_packed_batch_count(job->packed);
    int *starts = pt_block_create(&pt_ints_type, batch_count + 1);
    terms->starts = starts;
    for (int batch = 0; starts && batch < batch_count; batch++) {
        if (!append(job, batch)) {
            return false;
        }
        starts[batch + 1] = pt_count(terms->ids);
    }
    return starts != NULL;
}

static bool pack_morphs(packer *job)
{
    job->morphs = pt_block_create(&terms_type, 1);
    job->packed->morphs = job->morphs;
    return job->morphs && fill_morph_mask(job) && pack_terms(job, job->morphs, append_morph_terms);
}

static bool measure_palette(packer *job)
{
    pt_packed_surface *packed = job->packed;
    const pt_batch_terms *bones = &packed->bones;
    packed->palette_size = 1;
    for (int term = 0; term < pt_count(bones->ids); term++) {
        packed->palette_size = pt_max(packed->palette_size, bones->ids[term] + 1);
    }
    float *totals = pt_arena_allocate_zeroed(&job->scratch, packed->palette_size, sizeof *totals);
    for (int term = 0; totals && term < pt_count(bones->ids); term++) {
        const int entry = bones->ids[term];
        for (int lane = 0; lane < PT_BATCH; lane++) {
            totals[entry] += bones->values[term * PT_BATCH + lane];
        }
        packed->main_entry = totals[entry] > totals[packed->main_entry] ? entry : packed->main_entry;
    }
    return totals != NULL;
}

static bool list_used_entries(packer *job)
{
    pt_packed_surface *packed = job->packed;
    const int *ids = packed->bones.ids;
    int *ranks = pt_arena_allocate_zeroed(&job->scratch, packed->palette_size,
                                          sizeof *ranks); /* index plus one, once seen */
    int *indices = pt_block_create(&pt_ints_type, pt_count(ids));
    packed->term_used_indices = indices;
    if (!ranks || !indices) {
        return false;
    }
    int used = 0;
    for (int term = 0; term < pt_count(ids); term++) {
        if (ranks[ids[term]] == 0) {
            ranks[ids[term]] = ++used;
        }
        indices[term] = ranks[ids[term]] - 1;
    }
    int *entries = pt_block_create(&pt_ints_type, used);
    for (int term = 0; entries && term < pt_count(ids); term++) {
        entries[indices[term]] = ids[term];
    }
    packed->used_entries = entries;
    return entries != NULL;
}

const pt_packed_surface *pt_surface_pack(const pt_surface *surface)
{
    pt_packed_surface *packed = pt_block_create(&packed_type, 1);
    packer job = {.surface = surface, .packed = packed};
    const bool good = packed && sort_vertices(&job) && pack_rest(&job) &&
                      reorder_attribute(&job, surface->uvs[0], 2, &packed->uvs[0]) &&
                      reorder_attribute(&job, surface->uvs[1], 2, &packed->uvs[1]) &&
                      reorder_attribute(&job, surface->colours, 4, &packed->colours) && pack_morphs(&job) &&
                      pack_terms(&job, &packed->bones, append_bone_terms) && measure_palette(&job) &&
                      list_used_entries(&job);
    pt_arena_release(&job.scratch);
    if (!good) {
        pt_block_release(packed);
        return NULL;
    }
    return packed;
}
