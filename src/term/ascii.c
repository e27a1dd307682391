#include "term/ascii.h"

#include <limits.h>

#include "base/scalar.h"

typedef struct ascii_glyph {
    char character;
    const char *dots; /* four rows of two; a character may have several patterns */
} ascii_glyph;

static const ascii_glyph glyphs[] = {
    {'|', "#. #. #. #."},  {'|', ".# .# .# .#"},  {'|', "## ## ## ##"}, {'/', ".# .# #. #."},
    {'|', "#. #. #. .."},  {'|', ".# .# .# .."},  {'|', ".. #. #. #."}, {'|', ".. .# .# .#"},
    {'\\', "#. #. .# .#"}, {'/', ".. .# .# #."},  {'/', ".# #. #. .."}, {'\\', ".. #. #. .#"},
    {'\\', "#. .# .# .."}, {'(', ".# #. #. .#"},  {')', "#. .# .# #."}, {'-', ".. ## .. .."},
    {'-', ".. .. ## .."},  {'_', ".. .. .. ##"},  {'"', "## .. .. .."}, {'=', ".. ## ## .."},
    {'=', "## .. .. ##"},  {'.', ".. .. .. #."},  {'.', ".. .. .. .#"}, {',', ".. .. .# #."},
    {'\'', ".# .# .. .."}, {'\'', "#. #. .. .."}, {'`', "#. .. .. .."}, {'\'', ".# .. .. .."},
    {':', ".. #. #. .."},  {':', ".. .# .# .."},
};

static int distance_to_nearest(int dot, int pattern)
{
    int minimum = INT_MAX;
    for (int other = 0; other < 8; other++) {
        const int across = dot % 2 - other % 2;
        const int down = dot / 2 - other / 2;
        if (pattern >> other & 1) {
            minimum = pt_min(minimum, across * across + down * down);
        }
    }
    return minimum;
}

/* Each dot costs the squared distance to the nearest dot in the other pattern. */
static int pattern_distance(int a, int b)
{
    int cost = 0;
    for (int dot = 0; dot < 8; dot++) {
        if ((a ^ b) >> dot & 1) {
            cost += distance_to_nearest(dot, a >> dot & 1 ? b : a);
        }
    }
    return cost;
}

static int pattern_of(const ascii_glyph *glyph)
{
    int pattern = 0;
    for (int dot = 0; dot < 8; dot++) {
        pattern |= (glyph->dots[dot / 2 * 3 + dot % 2] == '#') << dot;
    }
    return pattern;
}

char pt_ascii_for_line(int pattern)
{
    int best = 0;
    int minimum = INT_MAX;
    for (int i = 0; i < PT_COUNT_OF(glyphs); i++) {
        const int cost = pattern_distance(pattern, pattern_of(&glyphs[i]));
        if (cost < minimum) {
            minimum = cost;
            best = i;
        }
    }
    return glyphs[best].character;
}

char pt_ascii_for_shade(int dot_count)
{
    return " ..:::++#"[dot_count];
}
