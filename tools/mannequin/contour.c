#include "contour.h"

#include <stdint.h>
#include <stdlib.h>

#define CELL 3.5F /* narrower than the gaps between fingers */

enum { BLOCK = 4, BLOCKS_X = 68, BLOCKS_Y = 130, BLOCKS_Z = 28, TABLE_BITS = 21 };

typedef struct sample {
    uint32_t key; /* the grid point's three indices, ten bits each */
    pt_vec3 position;
    float distance;
} sample;

/* The node on the edge between two grid points. */
typedef struct crossing {
    uint64_t key;
    int node;
} crossing;

typedef struct contour {
    pt_field *field;
    pt_patch *patch;
    crossing *table; /* open hashing; a key of 0 is free */
} contour;

static sample take_sample(const contour *work, int x, int y, int z)
{
    const pt_vec3 position = {(float)x * CELL, (float)y * CELL - 12, (float)z * CELL - 170};
    return (sample){(uint32_t)(x << 20 | y << 10 | z), position, work->field(position)};
}

static int node_between(contour *work, const sample *inside, const sample *outside)
{
    const uint64_t key = (uint64_t)inside->key << 32 | outside->key;
    uint64_t slot = key * 0x9E3779B97F4A7C15U >> (64 - TABLE_BITS);
    while (work->table[slot].key != 0 && work->table[slot].key != key) {
        slot = (slot + 1) % (1U << TABLE_BITS);
    }
    if (work->table[slot].key == 0) {
        /* Kept off the grid points, so that no triangle is flat and only the seam has an x of 0. */
        const float fraction =
            pt_clampf(inside->distance / (inside->distance - outside->distance), 0.05F, 0.95F);
        const pt_vec3 position = pt_vec3_lerp(inside->position, outside->position, fraction);
        work->table[slot] = (crossing){key, pt_patch_add_node(work->patch, position)};
    }
    return work->table[slot].node;
}

static void add_facing(pt_patch *patch, int a, int b, int c, pt_vec3 inside)
{
    const pt_vec3 origin = patch->nodes[a].position;
    const pt_vec3 normal = pt_vec3_cross(pt_vec3_sub(patch->nodes[b].position, origin),
                                         pt_vec3_sub(patch->nodes[c].position, origin));
    const bool outward = pt_vec3_dot(normal, pt_vec3_sub(origin, inside)) > 0;
    pt_patch_add_triangle(patch, a, outward ? b : c, outward ? c : b);
}

static void cut_tetrahedron(contour *work, const sample *const corners[4])
{
    int nodes[4];
    int count = 0;
    pt_vec3 inside = {0, 0, 0};
    for (int from = 0; from < 4; from++) {
        for (int to = 0; to < 4; to++) {
            if (corners[from]->distance < 0 && corners[to]->distance >= 0) {
                nodes[count++] = node_between(work, corners[from], corners[to]);
                inside = corners[from]->position;
            }
        }
    }
    for (int first = 0; first + 2 < count; first++) {
        add_facing(work->patch, nodes[first], nodes[first + 1], nodes[first + 2], inside);
    }
}

static void cut_block(contour *work, int x, int y, int z)
{
    enum { X = 1, Y = BLOCK + 1, Z = Y * Y };

    /* Six tetrahedra around a cell's diagonal fit those of the next cell. */
    static const int paths[6][2] = {{X, X + Y}, {X, X + Z}, {Y, Y + X}, {Y, Y + Z}, {Z, Z + X}, {Z, Z + Y}};
    sample samples[Y * Z];
    for (int i = 0; i < Y * Z; i++) {
        samples[i] = take_sample(work, x + i % Y, y + i / Y % Y, z + i / Z);
    }
    for (int cell = 0; cell < BLOCK * BLOCK * BLOCK; cell++) {
        const sample *low = &samples[cell % BLOCK + cell / BLOCK % BLOCK * Y + cell / (BLOCK * BLOCK) * Z];
        for (int path = 0; path < 6; path++) {
            cut_tetrahedron(
                work, (const sample *[]){low, low + paths[path][0], low + paths[path][1], low + X + Y + Z});
        }
    }
}

pt_status pt_contour(pt_field *field, pt_patch *patch, pt_error *error)
{
    contour work = {field, patch, calloc(1U << TABLE_BITS, sizeof(crossing))};
    if (!work.table) {
        return pt_fail_memory(error);
    }
    patch->count = 0;
    for (int block = 0; block < BLOCKS_X * BLOCKS_Y * BLOCKS_Z; block++) {
        const int x = block % BLOCKS_X * BLOCK;
        const int z = block / BLOCKS_X % BLOCKS_Z * BLOCK;
        const int y = block / (BLOCKS_X * BLOCKS_Z) * BLOCK;

        /* With a margin, since a field may overstate the distance. */
        const sample centre = take_sample(&work, x + BLOCK / 2, y + BLOCK / 2, z + BLOCK / 2);
        if (fabsf(centre.distance) < 1.6F * BLOCK * CELL) {
            cut_block(&work, x, y, z);
        }
    }
    free(work.table);
    return PT_OK;
}
