#include "rig/side_names.h"

#include <ctype.h>
#include <string.h>

#include "base/scalar.h"

/* A keyword with this many letters also matches inside a word. */
enum { MIN_SUBSTRING_KEYWORD = 5 };

/* The ways to write a side, as {left, right}. The last two are Maya riggers'. */
enum { SIDE_WORD, SIDE_KANJI, SIDE_LETTER, SIDE_LT_RT, SIDE_LF_RT, SIDE_FORMS };

static const char *const FORMS[SIDE_FORMS][2] = {
    {"left", "right"}, {"左", "右"}, {"l", "r"}, {"lt", "rt"}, {"lf", "rt"}};

/* The text in a name that gives its side. */
typedef struct side_mark {
    const char *start; /* NULL if the name has no side */
    int form;
    bool is_right;
} side_mark;

static bool starts_word(const char *name, const char *at)
{
    const int before = at > name ? (unsigned char)at[-1] : 0;
    return !isalpha(before) ||
           (isupper((unsigned char)*at) && (islower(before) || islower((unsigned char)at[1])));
}

static uint32_t letter_bit(char letter)
{
    return 1U << ((unsigned)letter & 31);
}

pt_name_words pt_name_split(const char *name)
{
    for (const char *mark = strpbrk(name, ":|"); mark; mark = strpbrk(name, ":|")) {
        name = mark + 1;
    }
    pt_name_words words = {.name = name};
    for (const char *at = name; *at && words.length < PT_MAX_NAME_LETTERS; at++) {
        if (isalpha((unsigned char)*at)) {
            words.breaks[words.length] = starts_word(name, at);
            words.offsets[words.length] = (int)(at - name);
            words.letters[words.length++] = (char)tolower((unsigned char)*at);
            words.letter_set |= letter_bit(*at);
        }
    }
    words.breaks[words.length] = true;
    return words;
}

/* Whether the letters from `at` spell the text, with no break between them. */
static bool spells(const pt_name_words *words, int at, const char *text)
{
    for (int i = 0; text[i]; i++) {
        if (at < 0 || words->letters[at + i] != text[i] || (i > 0 && words->breaks[at + i])) {
            return false;
        }
    }
    return true;
}

static bool is_whole_word(const pt_name_words *words, int at, const char *text)
{
    return spells(words, at, text) && words->breaks[at] && words->breaks[at + (int)strlen(text)];
}

/* Whether a word starts with a side letter just before `at`, as the L of "Lhand". */
static bool follows_side_letter(const pt_name_words *words, int at)
{
    return at > 0 && words->breaks[at - 1] && !words->breaks[at] &&
           (spells(words, at - 1, FORMS[SIDE_LETTER][0]) || spells(words, at - 1, FORMS[SIDE_LETTER][1]));
}

static bool follows_side_word(const pt_name_words *words, int at)
{
    const char *const *sides = FORMS[SIDE_WORD];
    return spells(words, at - (int)strlen(sides[0]), sides[0]) ||
           spells(words, at - (int)strlen(sides[1]), sides[1]);
}

bool pt_name_words_contain(const pt_name_words *words, int at, int length)
{
    const int end = at + length;
    const bool starts = words->breaks[at] || follows_side_letter(words, at) || follows_side_word(words, at);
    return starts && (words->breaks[end] || (words->letters[end] == 's' && words->breaks[end + 1]));
}

/* "Rear" does not mean the right ear. */
static bool is_in_rear(const pt_name_words *name, int at)
{
    return at > 0 && !name->breaks[at] && strncmp(name->letters + at - 1, "rear", strlen("rear")) == 0;
}

int pt_name_words_find(const pt_name_words *name, const char *keywords)
{
    for (const char *keyword = keywords; *keyword;) {
        int length = 0;
        uint32_t needed = 0;
        for (; keyword[length] != ' '; length++) {
            needed |= letter_bit(keyword[length]);
        }
        for (int at = 0; (needed & ~name->letter_set) == 0 && at + length <= name->length; at++) {
            if (name->letters[at] == *keyword && strncmp(name->letters + at, keyword, (size_t)length) == 0 &&
                (length >= MIN_SUBSTRING_KEYWORD ||
                 (pt_name_words_contain(name, at, length) && !is_in_rear(name, at)))) {
                return at;
            }
        }
        keyword += length + 1;
    }
    return -1;
}

static side_mark mark_at(const pt_name_words *words, int at, int form)
{
    return (side_mark){words->name + words->offsets[at], form, spells(words, at, FORMS[form][1])};
}

/* Whether a letter is inside an English word that only contains "left" or "right". */
static bool is_in_other_word(const pt_name_words *words, int at)
{
    static const char *const OTHER_WORDS[] = {"bright", "upright", "fright", "wright", "cleft"};
    while (!words->breaks[at]) {
        at--;
    }
    bool found = false;
    for (int i = 0; i < PT_COUNT_OF(OTHER_WORDS); i++) {
        found |= spells(words, at, OTHER_WORDS[i]);
    }
    return found;
}

/* "left" and "right" count also inside a word, as in "armleft". */
static side_mark find_side_word(const pt_name_words *words)
{
    for (int side = 0; side < 2; side++) {
        for (int at = 0; at < words->length; at++) {
            if (spells(words, at, FORMS[SIDE_WORD][side]) && !is_in_other_word(words, at)) {
                return mark_at(words, at, SIDE_WORD);
            }
        }
        const char *kanji = strstr(words->name, FORMS[SIDE_KANJI][side]);
        if (kanji) {
            return (side_mark){kanji, SIDE_KANJI, side == 1};
        }
    }
    return (side_mark){0};
}

/* An abbreviation that is a word of its own, as in "hand.L", "LThumb", "ArmL" and "rt_arm". The last wins,
 * since "PalmR.L" is the left hand's ring finger. */
static side_mark find_abbreviation(const pt_name_words *words)
{
    for (int at = words->length - 1; at >= 0; at--) {
        for (int form = SIDE_LETTER; form < SIDE_FORMS; form++) {
            if (is_whole_word(words, at, FORMS[form][0]) || is_whole_word(words, at, FORMS[form][1])) {
                return mark_at(words, at, form);
            }
        }
    }
    return (side_mark){0};
}

/* A letter that is joined to the keyword wins over a letter alone, since "Lankle_r" is on the left. */
static side_mark find_side(const pt_name_words *words, int keyword_at)
{
    const side_mark word = find_side_word(words);
    if (word.start) {
        return word;
    }
    return follows_side_letter(words, keyword_at) ? mark_at(words, keyword_at - 1, SIDE_LETTER)
                                                  : find_abbreviation(words);
}

int pt_name_words_side(const pt_name_words *words, int keyword_at)
{
    const side_mark mark = find_side(words, keyword_at);
    if (!mark.start) {
        return 0;
    }
    return mark.is_right ? -1 : 1;
}

int pt_name_side(const char *name)
{
    const pt_name_words words = pt_name_split(name);
    return pt_name_words_side(&words, -1);
}

static side_mark mark_of(const char *name)
{
    const pt_name_words words = pt_name_split(name);
    return find_side(&words, -1);
}

static bool any_has_form(const pt_name_list *names, int form)
{
    for (int i = 0; i < names->count; i++) {
        const char *name = names->name_at(names->context, i);
        if (name && mark_of(name).form == form) {
            return true;
        }
    }
    return false;
}

bool pt_name_mirror(const char *name, pt_buffer *mirrored)
{
    return pt_name_mirror_among(name, &(pt_name_list){0}, mirrored);
}

bool pt_name_mirror_among(const char *name, const pt_name_list *others, pt_buffer *mirrored)
{
    side_mark mark = mark_of(name);
    if (!mark.start) {
        return false;
    }
    if (mark.form == SIDE_LT_RT && mark.is_right && any_has_form(others, SIDE_LF_RT)) {
        mark.form = SIDE_LF_RT;
    }
    const char *other = FORMS[mark.form][!mark.is_right];
    pt_buffer_append(mirrored, name, (size_t)(mark.start - name));

    /* The first letter keeps its case, and the others take the case of the second. */
    for (int i = 0; other[i]; i++) {
        const bool is_capital = isupper((unsigned char)mark.start[pt_min(i, 1)]);
        pt_buffer_printf(mirrored, "%c", is_capital ? toupper((unsigned char)other[i]) : other[i]);
    }
    pt_buffer_append_text(mirrored, mark.start + strlen(FORMS[mark.form][mark.is_right]));
    return true;
}
