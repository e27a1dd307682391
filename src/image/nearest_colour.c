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
    AT_ONCE = 4, /* the lanes of a pt_float4 */
    /* When they are used up, all cubes are forgotten. */
    MOST_GROUPS = CUBE_COUNT * PT_PALETTE_MAX / AT_ONCE / 16,
};

/* Entries side by side. For an entry p and a colour c, `base - dot(factors, c)` is |p - c|^2 - |c|^2, which
 * floats hold exactly and multiply fast on any CPU. */
typedef struct group {
    pt_float4 base;
    pt_float4 factors[3];
    pt_int4 indices;
} group;

typedef struct cube {
    int first, count; /* in `groups`; none until the cube is asked about */
} cube;

struct pt_nearest_colour {
    int colour_count;
    float channels[3][PT_PALETTE_MAX];
    cube cubes[CUBE_COUNT];
    int group_count;
    group groups[MOST_GROUPS];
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
    const int group_count = pt_divide_up(count, AT_ONCE);
    if (nearest->group_count + group_count > MOST_GROUPS) {
        forget_cubes(nearest);
    }
    const cube made = {nearest->group_count, group_count};
    nearest->group_count += group_count;
    for (int i = 0; i < group_count * AT_ONCE; i++) {
        group *own = &nearest->groups[made.first + i / AT_ONCE];
        const int index = entries[pt_min(i, count - 1)];
        const pt_vec3 p = {nearest->channels[0][index], nearest->channels[1][index],
                           nearest->channels[2][index]};
        own->base[i % AT_ONCE] = pt_vec3_dot(p, p);
        own->factors[0][i % AT_ONCE] = 2 * p.x;
        own->factors[1][i % AT_ONCE] = 2 * p.y;
        own->factors[2][i % AT_ONCE] = 2 * p.z;
        own->indices[i % AT_ONCE] = index;
    }
    return made;
}

/* An entry is left out if the one nearest to the cube's centre beats it even at its best corner. */
static cube list_candidates(pt_nearest_colour *nearest, pt_rgba colour)
{
    const float reach = (CUBE_SIDE - 1) / 2.0F;
    const float red = (float)(colour.r & -CUBE_SIDE) + reach;
    const float green = (float)(colour.g & -CUBE_SIDE) + reach;
    const float blue = (float)(colour.b & -CUBE_SIDE) + reach;
    const float *reds = nearest->channels[0];
    const float *greens = nearest->channels[1];
    const float *blues = nearest->channels[2];

    float distances[PT_PALETTE_MAX];
    int least = INT_MAX;
    for (int i = 0; i < PT_PALETTE_MAX; i++) {
        const pt_vec3 offset = {reds[i] - red, greens[i] - green, blues[i] - blue};
        distances[i] = pt_vec3_dot(offset, offset);
        least = pt_min(least, (int)distances[i] * 256 + i);
    }
    const int best = least % 256;
    uint8_t can_win[PT_PALETTE_MAX];
    for (int i = 0; i < PT_PALETTE_MAX; i++) {
        const float apart =
            fabsf(reds[i] - reds[best]) + fabsf(greens[i] - greens[best]) + fabsf(blues[i] - blues[best]);
        can_win[i] = distances[i] - 2 * reach * apart <= distances[best];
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
    const int place = (c.r / CUBE_SIDE * CUBES_PER_AXIS + c.g / CUBE_SIDE) * CUBES_PER_AXIS + c.b / CUBE_SIDE;
    if (nearest->cubes[place].count == 0) {
        const cube made = list_candidates(nearest, c);
        nearest->cubes[place] = made;
    }
    const cube around = nearest->cubes[place];
    const pt_vec3 wanted = {c.r, c.g, c.b};

    /* With the index in its low byte, the least score tells the nearest entry too. */
    pt_int4 least = (pt_int4){0} + INT_MAX;
    for (const group *own = nearest->groups + around.first;
         own < nearest->groups + around.first + around.count; own++) {
        const pt_float4 gaps =
            own->base - own->factors[0] * wanted.x - own->factors[1] * wanted.y - own->factors[2] * wanted.z;
        const pt_int4 scores = __builtin_convertvector(gaps, pt_int4) * 256 + own->indices;
        const pt_int4 nearer = scores < least;
        least = (scores & nearer) | (least & ~nearer);
    }
    return pt_min(pt_min(least[0], least[1]), pt_min(least[2], least[3])) & 255;
}
