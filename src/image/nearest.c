#include "image/nearest.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/vec3.h"
#include "image/packed_colour.h"

enum {
    CUBE_SIDE = 16,
    CUBES_PER_AXIS = 256 / CUBE_SIDE,
    CUBE_COUNT = CUBES_PER_AXIS * CUBES_PER_AXIS * CUBES_PER_AXIS,
};

/* For an entry p and a colour c, `base - dot(factors, c)` is (|p - c|^2 - |c|^2) * 256 + index. The least of
 * these tells the nearest entry and its index at once. */
typedef struct score {
    int base;
    int factors[3];
} score;

typedef struct cube {
    int first, count; /* in `candidates`; none until the cube is asked about */
} cube;

struct pt_nearest {
    int colour_count;
    score scores[PT_PALETTE_MAX];
    float channels[3][PT_PALETTE_MAX]; /* floats, which hold these sums exactly, multiply fast on any CPU */
    cube cubes[CUBE_COUNT];
    int candidate_count;
    uint8_t candidates[CUBE_COUNT * PT_PALETTE_MAX];
};

pt_nearest *pt_nearest_create(void)
{
    return malloc(sizeof(pt_nearest));
}

void pt_nearest_destroy(pt_nearest *nearest)
{
    free(nearest);
}

void pt_nearest_set_palette(pt_nearest *nearest, const pt_palette *palette)
{
    memset(nearest->cubes, 0, sizeof nearest->cubes);
    nearest->candidate_count = 0;
    nearest->colour_count = palette->count;
    for (int i = 0; i < PT_PALETTE_MAX; i++) {
        const pt_rgba p = palette->colours[i < palette->count ? i : 0];
        nearest->scores[i] = (score){
            .base = (p.r * p.r + p.g * p.g + p.b * p.b) * 256 + i,
            .factors = {p.r * 512, p.g * 512, p.b * 512},
        };
        nearest->channels[0][i] = p.r;
        nearest->channels[1][i] = p.g;
        nearest->channels[2][i] = p.b;
    }
}

/* An entry is left out if the one nearest to the cube's centre beats it even at its best corner. */
static cube list_candidates(pt_nearest *nearest, pt_rgba colour)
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

    uint8_t *list = nearest->candidates + nearest->candidate_count;
    cube made = {.first = nearest->candidate_count};
    for (int i = 0, count = nearest->colour_count; i < count; i++) {
        list[made.count] = (uint8_t)i;
        made.count += can_win[i];
    }
    nearest->candidate_count += made.count;
    return made;
}

int pt_nearest_find(pt_nearest *nearest, uint32_t colour)
{
    const pt_rgba c = pt_rgba_unpack(colour);
    cube *around =
        &nearest
             ->cubes[(c.r / CUBE_SIDE * CUBES_PER_AXIS + c.g / CUBE_SIDE) * CUBES_PER_AXIS + c.b / CUBE_SIDE];
    if (around->count == 0) {
        *around = list_candidates(nearest, c);
    }
    const uint8_t *list = nearest->candidates + around->first;
    int least = INT_MAX;
    for (int i = 0; i < around->count; i++) {
        const score *entry = &nearest->scores[list[i]];
        least = pt_min(least, entry->base - entry->factors[0] * c.r - entry->factors[1] * c.g -
                                  entry->factors[2] * c.b);
    }
    return least & 255;
}
