#include "rig/side_names.h"

#include <ctype.h>
#include <string.h>

#include "base/scalar.h"

static bool starts_word(const char *name, const char *at)
{
    const int before = at > name ? (unsigned char)at[-1] : 0;
    return !isalpha(before) ||
           (isupper((unsigned char)*at) && (islower(before) || islower((unsigned char)at[1])));
}

pt_name_words pt_name_split(const char *name)
{
    for (const char *mark = strpbrk(name, ":|"); mark; mark = strpbrk(name, ":|")) {
        name = mark + 1;
    }
    pt_name_words made = {.length = 0};
    for (const char *at = name; *at && made.length < PT_MAX_NAME_LETTERS; at++) {
        if (isalpha((unsigned char)*at)) {
            made.breaks[made.length] = starts_word(name, at);
            made.letters[made.length++] = (char)tolower((unsigned char)*at);
        }
    }
    made.breaks[made.length] = true;
    return made;
}

static int side_of_letter(char letter)
{
    return (letter == 'l') - (letter == 'r');
}

/* As the L of "Lhand". */
static bool follows_side_letter(const pt_name_words *name, int at)
{
    return at > 0 && name->breaks[at - 1] && !name->breaks[at] && side_of_letter(name->letters[at - 1]) != 0;
}

static bool follows_side_word(const pt_name_words *name, int at)
{
    return (at >= 4 && strncmp(name->letters + at - 4, "left", 4) == 0) ||
           (at >= 5 && strncmp(name->letters + at - 5, "right", 5) == 0);
}

bool pt_name_words_contain(const pt_name_words *name, int at, int length)
{
    const int end = at + length;
    const bool starts = name->breaks[at] || follows_side_letter(name, at) || follows_side_word(name, at);
    return starts && (name->breaks[end] || (name->letters[end] == 's' && name->breaks[end + 1]));
}

/* The words "lf", "lt" and "rt", as Maya's riggers write them. */
static bool is_side_pair(const pt_name_words *name, int at)
{
    const char *word = name->letters + at;
    return at + 2 <= name->length && !name->breaks[at + 1] && name->breaks[at + 2] &&
           (strncmp(word, "lf", 2) == 0 || strncmp(word, "lt", 2) == 0 || strncmp(word, "rt", 2) == 0);
}

/* A letter that is joined to the keyword wins over one alone, since "Lankle_r" is on the left. */
int pt_name_words_side(const pt_name_words *name, int keyword_at)
{
    if (strstr(name->letters, "left") || strstr(name->letters, "right")) {
        return strstr(name->letters, "left") ? 1 : -1;
    }
    if (keyword_at >= 0 && follows_side_letter(name, keyword_at)) {
        return side_of_letter(name->letters[keyword_at - 1]);
    }
    for (int at = 0; at < name->length; at++) {
        const bool is_letter = name->breaks[at + 1] && side_of_letter(name->letters[at]) != 0;
        if (name->breaks[at] && (is_letter || is_side_pair(name, at))) {
            return side_of_letter(name->letters[at]);
        }
    }
    return 0;
}

static bool swap_word(const char *name, pt_buffer *mirrored)
{
    static const char *const WORDS[] = {"Left", "Right", "left", "right", "LEFT", "RIGHT"};
    for (int i = 0; i < PT_COUNT_OF(WORDS); i++) {
        const char *at = strstr(name, WORDS[i]);
        if (at && (at == name || !(islower((unsigned char)at[-1]) && islower((unsigned char)*at)))) {
            pt_buffer_printf(mirrored, "%.*s%s%s", (int)(at - name), name, WORDS[i ^ 1],
                             at + strlen(WORDS[i]));
            return true;
        }
    }
    return false;
}

/* A letter alone, as in "hand.L" and "Bip01 L Hand", or a capital at the edge of a word, as in "LThumb" and
 * "ArmL". */
static bool is_side_letter(const char *name, const char *at)
{
    const int before = at > name ? (unsigned char)at[-1] : 0;
    const int after = (unsigned char)at[1];
    if (*at == 'l' || *at == 'r') {
        return !isalpha(before) && !isalpha(after);
    }
    const bool before_word = isupper(after) && islower((unsigned char)at[2]);
    return (*at == 'L' || *at == 'R') && !isupper(before) && (!isalpha(after) || before_word);
}

bool pt_name_mirror(const char *name, pt_buffer *mirrored)
{
    if (swap_word(name, mirrored)) {
        return true;
    }
    for (const char *at = name + strlen(name); at-- > name;) {
        if (is_side_letter(name, at)) {
            pt_buffer_printf(mirrored, "%.*s%c%s", (int)(at - name), name, *at ^ 'L' ^ 'R', at + 1);
            return true;
        }
    }
    return false;
}
