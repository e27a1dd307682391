#include "ops/springs/kinds.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* A chain that is shorter than this part of its skeleton's size lags in proportion, or an ear would fold flat
 * in a run. */
static const float LONG_CHAIN = 0.3F;

/* For tuning: with less drag than this, a lag would ask for hardly any stiffness. */
static const float LEAST_DRAG = 0.05F;

static const pt_spring_tuning TUNINGS[] = {
    [PT_SPRING_TAIL] = {.lag = 0.065F, .drag = 0.22F, .weight = 0, .radius = 0.06F, .is_round = true},
    [PT_SPRING_HAIR] = {.lag = 0.08F, .drag = 0.22F, .weight = 1.5F, .radius = 0.04F},
    [PT_SPRING_CLOTH] = {.lag = 0.12F, .drag = 0.25F, .weight = 3, .radius = 0.05F},
};

static const struct {
    const char *word;
    pt_spring_kind kind;
} WORDS[] = {
    {"hair", PT_SPRING_HAIR},     {"ponytail", PT_SPRING_HAIR}, {"pigtail", PT_SPRING_HAIR},
    {"twintail", PT_SPRING_HAIR}, {"braid", PT_SPRING_HAIR},    {"bang", PT_SPRING_HAIR},
    {"cloth", PT_SPRING_CLOTH},   {"skirt", PT_SPRING_CLOTH},   {"cape", PT_SPRING_CLOTH},
    {"cloak", PT_SPRING_CLOTH},   {"coat", PT_SPRING_CLOTH},    {"scarf", PT_SPRING_CLOTH},
    {"dress", PT_SPRING_CLOTH},   {"robe", PT_SPRING_CLOTH},    {"ribbon", PT_SPRING_CLOTH},
    {"tail", PT_SPRING_TAIL},     {"antenna", PT_SPRING_TAIL},  {"ear", PT_SPRING_TAIL},
};

/* Words are parted by anything but letters, or start with a capital. */
static bool is_word_boundary(const char *name, size_t at)
{
    if (at == 0 || !isalpha((unsigned char)name[at - 1]) || !isalpha((unsigned char)name[at])) {
        return true;
    }
    return isupper((unsigned char)name[at]) &&
           (islower((unsigned char)name[at - 1]) || islower((unsigned char)name[at + 1]));
}

/* The word may be in the plural. */
static bool has_word(const char *name, const char *word)
{
    const size_t length = strlen(word);
    for (size_t at = 0; name[at]; at++) {
        const size_t end = at + length;
        if (strncasecmp(name + at, word, length) == 0 && is_word_boundary(name, at) &&
            (is_word_boundary(name, end) || (name[end] == 's' && is_word_boundary(name, end + 1)))) {
            return true;
        }
    }
    return false;
}

pt_spring_kind pt_spring_kind_of_name(const char *name)
{
    for (int i = 0; i < PT_COUNT_OF(WORDS); i++) {
        if (has_word(name, WORDS[i].word)) {
            return WORDS[i].kind;
        }
    }
    return PT_SPRING_UNKNOWN;
}

pt_spring_tuning pt_spring_tuning_of(pt_spring_kind kind)
{
    return TUNINGS[kind == PT_SPRING_UNKNOWN ? PT_SPRING_TAIL : kind];
}

/* A bone lags behind its parent by drag * length / stiffness, and its lag moves every bone below it. So the
 * tip of a chain of n equal bones lags n (n + 1) / 2 times as much. */
void pt_spring_tune(pt_spring *spring, const pt_spring_tuning *tuning, pt_spring_chain chain, float size)
{
    const float bones = (float)chain.bone_count;
    const float metres = chain.length / spring->metre;
    const float drag = pt_maxf(tuning->drag, LEAST_DRAG);
    const float lag =
        tuning->lag * (tuning->is_lag_exact ? 1 : pt_minf(chain.length / (LONG_CHAIN * size), 1));
    const float restoring = pt_minf(drag * metres * (bones + 1) / (2 * lag), PT_MAX_SPRING_FORCE);
    spring->drag = tuning->drag;
    spring->stiffness = restoring * bones / (bones + tuning->weight);
    spring->gravity = restoring * tuning->weight / (bones + tuning->weight);
    spring->gravity_direction = (pt_vec3){0, -1, 0};
    spring->rests_in_gravity = tuning->weight > 0;
    spring->radius = tuning->radius * chain.length;
}
