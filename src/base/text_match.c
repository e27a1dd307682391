/* Matching names against typed text: for completion, and for "did you mean". */
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/scalar.h"
#include "base/text.h"

enum { COMPARED_BYTES = 64, EDIT_COST = 4 };

pt_text_match pt_text_match_of(const char *typed, const char *word)
{
    const char *substring = strcasestr(word, typed);
    if (substring) {
        return substring == word ? PT_MATCH_PREFIX : PT_MATCH_SUBSTRING;
    }
    for (; *typed && *word; word++) {
        typed += strncasecmp(typed, word, 1) == 0;
    }
    return *typed ? PT_MATCH_NONE : PT_MATCH_SUBSEQUENCE;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, deletions, changes and swaps of neighbours that turn one text into the other. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int edits[COMPARED_BYTES + 1][COMPARED_BYTES + 1] = {{0}};
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            int best = pt_min(edits[i - 1][j], edits[i][j - 1]) + 1;
            best = pt_min(best, edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                best = pt_min(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = best;
        }
    }
    return edits[a_length][b_length];
}

void pt_suggestion_offer(pt_suggestion *suggestion, const char *candidate)
{
    const int typed_length = (int)strnlen(suggestion->typed, COMPARED_BYTES);
    const int length = (int)strnlen(candidate, COMPARED_BYTES);
    const int edits = edit_distance(suggestion->typed, typed_length, candidate, length);

    /* Rigs prefix their names ("mixamorig:Head"), so letters around a match cost less than typing errors. */
    const bool contained = typed_length >= 3 && strcasestr(candidate, suggestion->typed);
    const int cost = contained ? edits : edits * EDIT_COST;
    const bool near = contained || 2 * edits <= pt_max(typed_length, length);
    if (near && (!suggestion->nearest || cost < suggestion->cost)) {
        suggestion->nearest = candidate;
        suggestion->cost = cost;
    }
}

const char *pt_suggestion_phrase(pt_suggestion *suggestion, const char *fallback)
{
    if (!suggestion->nearest) {
        return fallback;
    }
    snprintf(suggestion->phrase, sizeof suggestion->phrase, "; did you mean \"%.128s\"?",
             suggestion->nearest);
    return suggestion->phrase;
}
