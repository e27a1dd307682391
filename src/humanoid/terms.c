#include "humanoid/terms.h"

#include <string.h>

#include "base/scalar.h"
#include "rig/names.h"

/* A keyword this long counts also inside a word. */
enum { TELLING_LENGTH = 5 };

typedef struct entry {
    pt_term term;
    const char *keywords; /* each followed by a space */
} entry;

/* The first entry that fits decides, so "LeftHandIndex1" is a finger and "LeftToe_End" an end. */
static const entry ENTRIES[] = {
    {PT_TERM_OTHER, "pole target helper socket slot attach weapon prop tag dummy pad heel "},
    {PT_TERM_FACE, "hair ponytail pigtail ear lid eyelid brow eyebrow lash tongue teeth lip "},
    {PT_TERM_TAIL, "tail "},
    {PT_TERM_APPENDAGE, "skirt cape cloak wing feather tentacle breast bust "},
    {PT_TERM_TWIST, "twist roll "},
    {PT_TERM_END, "end nub leaf tip site "},
    {PT_TERM_TOES, "toe toebase ball "},
    {PT_TERM_PALM, "palm carpal meta fingerbase inhand "},
    {PT_TERM_THUMB, "thumb "},
    {PT_TERM_INDEX, "index pointer "},
    {PT_TERM_MIDDLE, "middle midfinger "},
    {PT_TERM_RING, "ring ringfinger "},
    {PT_TERM_LITTLE, "little pinky pinkie "},
    {PT_TERM_FINGER, "finger digit "},
    {PT_TERM_HAND, "hand fist "},
    {PT_TERM_WRIST, "wrist "},
    {PT_TERM_LOWER_ARM, "forearm lowerarm lowarm loarm armlower elbow radius ulna "},
    {PT_TERM_UPPER_ARM, "upperarm uparm armupper humerus "},
    {PT_TERM_ARM, "arm bicep "},
    {PT_TERM_COLLAR, "clavicle clav collar scapula "},
    {PT_TERM_SHOULDER, "shoulder shldr "},
    {PT_TERM_FOOT, "foot feet ankle "},
    {PT_TERM_LOWER_LEG, "lowerleg lowleg loleg leglower calf shin knee tibia "},
    {PT_TERM_UPPER_LEG, "upperleg upleg legupper thigh femur "},
    {PT_TERM_LEG, "leg "},
    {PT_TERM_HIP, "hip pelvis "},
    {PT_TERM_EYE, "eye "},
    {PT_TERM_JAW, "jaw "},
    {PT_TERM_HEAD, "head skull "},
    {PT_TERM_NECK, "neck lowerneck upperneck "},
    {PT_TERM_SPINE, "spine chest torso waist abdomen back lowerback upperback thorax "},
    {PT_TERM_ROOT, "root origin reference "},
    {PT_TERM_FACE, "nose chin cheek forehead temple mouth "},
};

static const char CONTROL_KEYWORDS[] = "ik fk ctrl control mch org tweak ";

/* MikuMikuDance's, in the same manner. Each is one word, found anywhere in a name. */
static const entry JAPANESE[] = {
    {PT_TERM_FACE, "髪"},        {PT_TERM_APPENDAGE, "スカート"},
    {PT_TERM_OTHER, "ＩＫ"},     {PT_TERM_TWIST, "捩"},
    {PT_TERM_HAND, "手首"},      {PT_TERM_FOOT, "足首"},
    {PT_TERM_NECK, "首"},        {PT_TERM_HEAD, "頭"},
    {PT_TERM_LOWER_ARM, "ひじ"}, {PT_TERM_UPPER_ARM, "腕"},
    {PT_TERM_COLLAR, "肩"},      {PT_TERM_LOWER_LEG, "ひざ"},
};

/* "Rear" is no right ear. */
static bool is_in_rear(const pt_spelling *name, int at)
{
    return at > 0 && !name->breaks[at] && strncmp(name->letters + at - 1, "rear", strlen("rear")) == 0;
}

/* Where the name has one of the keywords; -1 if nowhere. */
static int find_keyword(const pt_spelling *name, const char *keywords)
{
    for (const char *keyword = keywords; *keyword;) {
        const int length = (int)strcspn(keyword, " ");
        for (int at = 0; at + length <= name->length; at++) {
            if (name->letters[at] == *keyword && strncmp(name->letters + at, keyword, (size_t)length) == 0 &&
                (length >= TELLING_LENGTH ||
                 (pt_spelling_has_word(name, at, length) && !is_in_rear(name, at)))) {
                return at;
            }
        }
        keyword += length + 1;
    }
    return -1;
}

pt_meaning pt_name_meaning(const char *name)
{
    for (int i = 0; i < PT_COUNT_OF(JAPANESE); i++) {
        if (strstr(name, JAPANESE[i].keywords)) {
            return (pt_meaning){JAPANESE[i].term, (strstr(name, "左") != NULL) - (strstr(name, "右") != NULL),
                                false};
        }
    }
    const pt_spelling spelt = pt_name_spell(name);
    const bool is_control = find_keyword(&spelt, CONTROL_KEYWORDS) >= 0;
    for (int i = 0; i < PT_COUNT_OF(ENTRIES); i++) {
        const int at = find_keyword(&spelt, ENTRIES[i].keywords);
        if (at >= 0) {
            const bool is_thumb = ENTRIES[i].term == PT_TERM_PALM && strstr(spelt.letters, "thumb");
            return (pt_meaning){is_thumb ? PT_TERM_THUMB : ENTRIES[i].term, pt_spelling_side(&spelt, at),
                                is_control};
        }
    }
    return (pt_meaning){PT_TERM_NONE, pt_spelling_side(&spelt, -1), is_control};
}
