#include "humanoid/terms.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "base/scalar.h"

enum {
    MOST_LETTERS = 96,
    TELLING_LENGTH = 5, /* a keyword this long counts also inside a word */
};

/* A name's letters in lower case, with nothing between its words. */
typedef struct spelling {
    char letters[MOST_LETTERS + 1];
    bool breaks[MOST_LETTERS + 1]; /* a word starts here, or the last one has ended */
    int length;
} spelling;

typedef struct entry {
    pt_term term;
    const char *keywords; /* each followed by a space */
} entry;

/* The first entry that fits decides, so "LeftHandIndex1" is a finger and "LeftToe_End" an end. */
static const entry ENTRIES[] = {
    {PT_TERM_OTHER,
     "ik fk pole target ctrl control mch helper socket slot attach weapon prop tag dummy pad "
     "skirt cape cloak hair tail wing breast bust ear lid eyelid brow lash tongue teeth lip heel "},
    {PT_TERM_TWIST, "twist roll "},
    {PT_TERM_END, "end nub leaf tip site "},
    {PT_TERM_TOES, "toe toebase ball "},
    {PT_TERM_PALM, "palm carpal meta fingerbase "},
    {PT_TERM_THUMB, "thumb "},
    {PT_TERM_INDEX, "index pointer "},
    {PT_TERM_MIDDLE, "middle midfinger "},
    {PT_TERM_RING, "ring ringfinger "},
    {PT_TERM_LITTLE, "little pinky pinkie "},
    {PT_TERM_FINGER, "finger digit "},
    {PT_TERM_HAND, "hand "},
    {PT_TERM_WRIST, "wrist "},
    {PT_TERM_LOWER_ARM, "forearm lowerarm lowarm loarm armlower elbow radius "},
    {PT_TERM_UPPER_ARM, "upperarm uparm armupper humerus bicep "},
    {PT_TERM_ARM, "arm "},
    {PT_TERM_COLLAR, "clavicle clav collar scapula "},
    {PT_TERM_SHOULDER, "shoulder shldr "},
    {PT_TERM_FOOT, "foot ankle "},
    {PT_TERM_LOWER_LEG, "lowerleg lowleg loleg leglower calf shin knee tibia "},
    {PT_TERM_UPPER_LEG, "upperleg upleg legupper thigh femur "},
    {PT_TERM_LEG, "leg "},
    {PT_TERM_HIP, "hip pelvis "},
    {PT_TERM_EYE, "eye "},
    {PT_TERM_JAW, "jaw "},
    {PT_TERM_HEAD, "head "},
    {PT_TERM_NECK, "neck lowerneck upperneck "},
    {PT_TERM_SPINE, "spine chest torso waist abdomen back lowerback upperback thorax "},
    {PT_TERM_ROOT, "root origin reference "},
};

/* MikuMikuDance's, in the same manner. Each is one word, found anywhere in a name. */
static const entry JAPANESE[] = {
    {PT_TERM_OTHER, "髪"},     {PT_TERM_OTHER, "スカート"}, {PT_TERM_OTHER, "ＩＫ"},
    {PT_TERM_TWIST, "捩"},     {PT_TERM_HAND, "手首"},      {PT_TERM_FOOT, "足首"},
    {PT_TERM_NECK, "首"},      {PT_TERM_HEAD, "頭"},        {PT_TERM_LOWER_ARM, "ひじ"},
    {PT_TERM_UPPER_ARM, "腕"}, {PT_TERM_COLLAR, "肩"},      {PT_TERM_LOWER_LEG, "ひざ"},
};

static bool starts_word(const char *name, const char *at)
{
    const int before = at > name ? (unsigned char)at[-1] : 0;
    return !isalpha(before) ||
           (isupper((unsigned char)*at) && (islower(before) || islower((unsigned char)at[1])));
}

/* A namespace, as in "mixamorig:Hips", is left out. */
static spelling spell(const char *name)
{
    for (const char *mark = strpbrk(name, ":|"); mark; mark = strpbrk(name, ":|")) {
        name = mark + 1;
    }
    spelling made = {.length = 0};
    for (const char *at = name; *at && made.length < MOST_LETTERS; at++) {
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
static bool follows_side_letter(const spelling *name, int at)
{
    return at > 0 && name->breaks[at - 1] && !name->breaks[at] && side_of_letter(name->letters[at - 1]) != 0;
}

static bool follows_side_word(const spelling *name, int at)
{
    return (at >= 4 && strncmp(name->letters + at - 4, "left", 4) == 0) ||
           (at >= 5 && strncmp(name->letters + at - 5, "right", 5) == 0);
}

static bool is_word(const spelling *name, int at, int length)
{
    const int end = at + length;
    const bool starts = name->breaks[at] || follows_side_letter(name, at) || follows_side_word(name, at);
    return starts && (name->breaks[end] || (name->letters[end] == 's' && name->breaks[end + 1]));
}

/* Where the name has one of the keywords; -1 if nowhere. */
static int find_keyword(const spelling *name, const char *keywords)
{
    for (const char *keyword = keywords; *keyword;) {
        const int length = (int)strcspn(keyword, " ");
        for (int at = 0; at + length <= name->length; at++) {
            if (name->letters[at] == *keyword && strncmp(name->letters + at, keyword, (size_t)length) == 0 &&
                (length >= TELLING_LENGTH || is_word(name, at, length))) {
                return at;
            }
        }
        keyword += length + 1;
    }
    return -1;
}

/* A letter that is joined to the keyword wins over one alone, since "Lankle_r" is on the left. */
static int find_side(const spelling *name, int keyword_at)
{
    if (strstr(name->letters, "left") || strstr(name->letters, "right")) {
        return strstr(name->letters, "left") ? 1 : -1;
    }
    if (keyword_at >= 0 && follows_side_letter(name, keyword_at)) {
        return side_of_letter(name->letters[keyword_at - 1]);
    }
    for (int at = 0; at < name->length; at++) {
        if (name->breaks[at] && name->breaks[at + 1] && side_of_letter(name->letters[at]) != 0) {
            return side_of_letter(name->letters[at]);
        }
    }
    return 0;
}

pt_meaning pt_name_meaning(const char *name)
{
    for (int i = 0; i < PT_COUNT_OF(JAPANESE); i++) {
        if (strstr(name, JAPANESE[i].keywords)) {
            return (pt_meaning){JAPANESE[i].term,
                                (strstr(name, "左") != NULL) - (strstr(name, "右") != NULL)};
        }
    }
    const spelling spelt = spell(name);
    for (int i = 0; i < PT_COUNT_OF(ENTRIES); i++) {
        const int at = find_keyword(&spelt, ENTRIES[i].keywords);
        if (at >= 0) {
            const bool is_thumb = ENTRIES[i].term == PT_TERM_PALM && strstr(spelt.letters, "thumb");
            return (pt_meaning){is_thumb ? PT_TERM_THUMB : ENTRIES[i].term, find_side(&spelt, at)};
        }
    }
    return (pt_meaning){PT_TERM_NONE, find_side(&spelt, -1)};
}
