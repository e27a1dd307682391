#include "model/morph.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

#define MORPH_FIELDS(ROW, T)                                          \
    ROW(T, LINK, positions, "positions", .linked = &pt_floats_schema) \
    ROW(T, LINK, normals, "normals", .linked = &pt_floats_schema)     \
    ROW(T, LINK, tangents, "tangents", .linked = &pt_floats_schema)   \
    ROW(T, LINK, vertices, "vertices", .linked = &pt_ints_schema)

PT_DEFINE_SCHEMA(pt_morphs_type, pt_morphs_schema, pt_morph, MORPH_FIELDS, PT_OWNER_NONE);

static int compare_vertices(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

int pt_morph_index_of(const pt_morph *morph, int vertex)
{
    if (!morph->vertices) {
        return vertex;
    }
    const int *found =
        bsearch(&vertex, morph->vertices, (size_t)pt_count(morph->vertices), sizeof vertex, compare_vertices);
    return found ? (int)(found - morph->vertices) : -1;
}

static bool has_offset(const float *offsets, int vertex)
{
    return offsets &&
           (offsets[3 * vertex] != 0 || offsets[3 * vertex + 1] != 0 || offsets[3 * vertex + 2] != 0);
}

static bool moves(const pt_morph *morph, int vertex)
{
    return has_offset(morph->positions, vertex) || has_offset(morph->normals, vertex) ||
           has_offset(morph->tangents, vertex);
}

static bool gather(const float *offsets, const int *vertices, const float **gathered)
{
    float *listed = offsets ? pt_block_create(&pt_floats_type, 3 * pt_count(vertices)) : NULL;
    for (int i = 0; listed && i < pt_count(vertices); i++) {
        memcpy(listed + 3 * i, offsets + 3 * vertices[i], 3 * sizeof *listed);
    }
    *gathered = listed;
    return listed || !offsets;
}

bool pt_morph_make_sparse(pt_morph *morph)
{
    const int vertex_count =
        pt_max(pt_count(morph->positions), pt_max(pt_count(morph->normals), pt_count(morph->tangents))) / 3;
    int count = 0;
    for (int vertex = 0; !morph->vertices && vertex < vertex_count; vertex++) {
        count += moves(morph, vertex);
    }
    /* A listed vertex takes four numbers, where an unlisted one takes three. */
    if (morph->vertices || 4 * (int64_t)pt_max(count, 1) > 3 * (int64_t)vertex_count) {
        return true;
    }
    int *vertices = pt_block_create(&pt_ints_type, pt_max(count, 1));
    for (int vertex = 0, index = 0; vertices && index < count; vertex++) {
        if (moves(morph, vertex)) {
            vertices[index++] = vertex;
        }
    }
    pt_morph sparse = {.vertices = vertices};
    const bool good = vertices && gather(morph->positions, vertices, &sparse.positions) &&
                      gather(morph->normals, vertices, &sparse.normals) &&
                      gather(morph->tangents, vertices, &sparse.tangents);
    pt_block_release_links(&pt_morphs_type, good ? morph : &sparse);
    if (good) {
        *morph = sparse;
    }
    return good;
}

bool pt_morph_fits(const pt_morph *morph, int vertex_count)
{
    const int listed = morph->vertices ? pt_count(morph->vertices) : vertex_count;
    const float *arrays[] = {morph->positions, morph->normals, morph->tangents};
    bool fits = !morph->vertices || listed > 0;
    for (int i = 0; i < PT_COUNT_OF(arrays); i++) {
        fits &= !arrays[i] || pt_count(arrays[i]) == 3 * (int64_t)listed;
    }
    for (int i = 0; morph->vertices && i < listed; i++) {
        fits &=
            morph->vertices[i] > (i > 0 ? morph->vertices[i - 1] : -1) && morph->vertices[i] < vertex_count;
    }
    return fits;
}
