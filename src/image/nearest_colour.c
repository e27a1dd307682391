#include "image/nearest_colour.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/simd128.h"
#include "base/vec3.h"
#include "image/packed_colour.h"

enum {
    CUBE_SIDE = 16,
    CUBES_PER_AXIS = 256 / CUBE_SIDE,
    CUBE_COUNT = CUBES_PER_AXIS * CUBES_PER_AXIS * CUBES_PER_AXIS,
    LANES = 4, /* the lanes of a pt_float4 */
    /* When the groups are used up, all cubes are forgotten. */
    MAX_GROUPS = CUBE_COUNT * PT_PALETTE_MAX / LANES / 16,
};

/* Entries side by side. For an entry p and a colour c, `base - dot(factors, c)` is |p - c|^2 - |c|^2, which
 * floats hold exactly and multiply fast on any CPU. */
typedef struct entry_group {
    pt_float4 base;
    pt_float4 factors[3];
    pt_int4 indices;
} entry_group;

typedef struct cube {
    int first, count; /* in `groups`; none until the cube is queried */
} cube;

struct pt_nearest_colour {
    int colour_count;
    float channels[3][PT_PALETTE_MAX];
    cube cubes[CUBE_COUNT];
    int group_count;
    entry_group groups[MAX_GROUPS];
};

pt_nearest_colour *pt_nearest_colour_create(void)
{
    return malloc(sizeof(pt_nearest_colour));
}

void pt_nearest_colour_destroy(pt_nearest_colour *nearest)
{
    free(nearest);
}

static void forget_cubes(pt_nearest_colour *nearest)
{
    memset(nearest->cubes, 0, sizeof nearest->cubes);
    nearest->group_count = 0;
}

void pt_nearest_colour_set_palette(pt_nearest_colour *nearest, const pt_palette *palette)
{
    forget_cubes(nearest);
    nearest->colour_count = palette->count;
    for (int i = 0; i < PT_PALETTE_MAX; i++) {
        const pt_rgba p = palette->colours[i < palette->count ? i : 0];
        nearest->channels[0][i] = p.r;
        nearest->channels[1][i] = p.g;
        nearest->channels[2][i] = p.b;
    }
}

/* The last group is filled up with the last entry. */
static cube add_groups(pt_nearest_colour *nearest, const uint8_t *entries, int count)
{
    const int group_count = pt_divide_up(count, LANES);
    if (nearest->group_count + group_count > MAX_GROUPS) {
        forget_cubes(nearest);
    }
    const cube added = {nearest->group_count, group_count};
    nearest->group_count += group_count;
    for (int i = 0; i < group_count * LANES; i++) {
        entry_group *group = &nearest->groups[added.first + i / LANES];
        const int index = entries[pt_min(i, count - 1)];
        const pt_vec3 p = {nearest->channels[0][index], nearest->channels[1][index],
                           nearest->channels[2][index]};
        group->base[i % LANES] = pt_vec3_dot(p, p);
        group->factors[0][i % LANES] = 2 * p.x;
        group->factors[1][i % LANES] = 2 * p.y;
        group->factors[2][i % LANES] = 2 * p.z;
        group->indices[i % LANES] = index;
    }
    return added;
}

/* An entry is left out if the entry nearest to the cube's centre beats it even at the corner that favours it.
 */
static cube list_candidates(pt_nearest_colour *nearest, pt_rgba colour)
{
    const float half_side = (CUBE_SIDE - 1) / 2.0F;
    const float red = (float)(colour.r & -CUBE_SIDE) + half_side;
    const float green = (float)(colour.g & -CUBE_SIDE) + half_side;
    const float blue = (float)(colour.b & -CUBE_SIDE) + half_side;
    const float *reds = nearest->channels[0];
    const float *greens = nearest->channels[1];
    const float *blues = nearest->channels[2];

    float distances[PT_PALETTE_MAX];
    int minimum = INT_MAX;
    for (int i = 0; i < PT_PALETTE_MAX; i++) {
        const pt_vec3 offset = {reds[i] - red, greens[i] - green, blues[i] - blue};
        distances[i] = pt_vec3_dot(offset, offset);
        minimum = pt_min(minimum, (int)distances[i] * 256 + i);
    }
    const int best = minimum % 256;
    uint8_t can_win[PT_PALETTE_MAX];
    for (int i = 0; i < PT_PALETTE_MAX; i++) {
        const float distance =
            fabsf(reds[i] - reds[best]) + fabsf(greens[i] - greens[best]) + fabsf(blues[i] - blues[best]);
        can_win[i] = distances[i] - 2 * half_side * distance <= distances[best];
    }

    uint8_t entries[PT_PALETTE_MAX] = {0};
    int count = 0;
    for (int i = 0; i < nearest->colour_count; i++) {
        entries[count] = (uint8_t)i;
        count += can_win[i];
    }
    return add_groups(nearest, entries, count);
}

int pt_nearest_colour_find(pt_nearest_colour *nearest, uint32_t colour)
{
    const pt_rgba c = pt_rgba_unpack(colour);
    const int cube_index =
        (c.r / CUBE_SIDE * CUBES_PER_AXIS + c.g / CUBE_SIDE) * CUBES_PER_AXIS + c.b / CUBE_SIDE;
    if (nearest->cubes[cube_index].count == 0) {
        const cube added = list_candidates(nearest, c);
        nearest->cubes[cube_index] = added;
    }
    const cube around = nearest->cubes[cube_index];
    const pt_vec3 wanted = {c.r, c.g, c.b};

    /* With the index in its low byte, the least score tells the nearest entry too. */
    pt_int4 minimum = (pt_int4){0} + INT_MAX;
    for (const entry_group *group = nearest->groups + around.first;
         group < nearest->groups + around.first + around.count; group++) {
        const pt_float4 gaps = group->base - group->factors[0] * wanted.x - group->factors[1] * wanted.y -
                               group->factors[2] * wanted.z;
        const pt_int4 scores = __builtin_convertvector(gaps, pt_int4) * 256 + group->indices;
        const pt_int4 nearer = scores < minimum;
        minimum = (scores & nearer) | (minimum & ~nearer);
    }
    return pt_min(pt_min(minimum[0], minimum[1]), pt_min(minimum[2], minimum[3])) & 255;
}
