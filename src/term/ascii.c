#include "term/ascii.h"

#include <limits.h>

#include "base/scalar.h"

typedef struct glyph {
    char character;
    const char *dots; /* four rows of two; a character may have several looks */
} glyph;

static const glyph glyphs[] = {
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
    int least = INT_MAX;
    for (int other = 0; other < 8; other++) {
        const int across = dot % 2 - other % 2;
        const int down = dot / 2 - other / 2;
        if (pattern >> other & 1) {
            least = pt_min(least, across * across + down * down);
        }
    }
    return least;
}

/* Each dot costs the squared distance to the nearest in the other pattern. */
static int unlikeness(int a, int b)
{
    int cost = 0;
    for (int dot = 0; dot < 8; dot++) {
        if ((a ^ b) >> dot & 1) {
            cost += distance_to_nearest(dot, a >> dot & 1 ? b : a);
        }
    }
    return cost;
}

static int pattern_of(const glyph *look)
{
    int pattern = 0;
    for (int dot = 0; dot < 8; dot++) {
        pattern |= (look->dots[dot / 2 * 3 + dot % 2] == '#') << dot;
    }
    return pattern;
}

char pt_ascii_for_line(int pattern)
{
    int best = 0;
    int least = INT_MAX;
    for (int i = 0; i < PT_COUNT_OF(glyphs); i++) {
        const int cost = unlikeness(pattern, pattern_of(&glyphs[i]));
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    return glyphs[best].character;
}

char pt_ascii_for_shade(int dot_count)
{
    return " ..:::++#"[dot_count];
}
