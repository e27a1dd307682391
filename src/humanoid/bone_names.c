#include "humanoid/bone_names.h"

#include <string.h>

#include "base/scalar.h"
#include "rig/side_names.h"

typedef struct part_keywords {
    pt_body_part part;
    const char *keywords; /* each followed by a space */
} part_keywords;

/* The first matching entry wins, so "LeftHandIndex1" is a finger and "LeftToe_End" an end. */
static const part_keywords ENTRIES[] = {
    {PT_BODY_OTHER, "pole target helper socket slot attach weapon prop tag dummy pad heel "},
    {PT_BODY_FACE, "hair ponytail pigtail ear lid eyelid brow eyebrow lash tongue teeth lip "},
    {PT_BODY_TAIL, "tail "},
    {PT_BODY_APPENDAGE, "skirt cape cloak wing feather tentacle breast bust "},
    {PT_BODY_TWIST, "twist roll "},
    {PT_BODY_END, "end nub leaf tip site "},
    {PT_BODY_TOES, "toe toebase ball "},
    {PT_BODY_PALM, "palm carpal meta fingerbase inhand "},
    {PT_BODY_THUMB, "thumb "},
    {PT_BODY_INDEX, "index pointer "},
    {PT_BODY_MIDDLE, "middle midfinger "},
    {PT_BODY_RING, "ring ringfinger "},
    {PT_BODY_LITTLE, "little pinky pinkie "},
    {PT_BODY_FINGER, "finger digit "},
    {PT_BODY_HAND, "hand fist "},
    {PT_BODY_WRIST, "wrist "},
    {PT_BODY_LOWER_ARM, "forearm lowerarm lowarm loarm armlower elbow radius ulna "},
    {PT_BODY_UPPER_ARM, "upperarm uparm armupper humerus "},
    {PT_BODY_ARM, "arm bicep "},
    {PT_BODY_COLLAR, "clavicle clav collar scapula "},
    {PT_BODY_SHOULDER, "shoulder shldr "},
    {PT_BODY_FOOT, "foot feet ankle "},
    {PT_BODY_LOWER_LEG, "lowerleg lowleg loleg leglower calf shin knee tibia "},
    {PT_BODY_UPPER_LEG, "upperleg upleg legupper thigh femur "},
    {PT_BODY_LEG, "leg "},
    {PT_BODY_HIP, "hip pelvis "},
    {PT_BODY_EYE, "eye "},
    {PT_BODY_JAW, "jaw "},
    {PT_BODY_HEAD, "head skull "},
    {PT_BODY_NECK, "neck lowerneck upperneck "},
    {PT_BODY_SPINE, "spine chest torso waist abdomen back lowerback upperback thorax "},
    {PT_BODY_ROOT, "root origin reference "},
    {PT_BODY_FACE, "nose chin cheek forehead temple mouth "},
};

static const char CONTROL_KEYWORDS[] = "ik fk ctrl control mch org tweak ";

/* MikuMikuDance's names; the first match wins. Each entry has one keyword, which matches anywhere in a
 * name. */
static const part_keywords JAPANESE[] = {
    {PT_BODY_FACE, "髪"},        {PT_BODY_APPENDAGE, "スカート"},
    {PT_BODY_OTHER, "ＩＫ"},     {PT_BODY_TWIST, "捩"},
    {PT_BODY_HAND, "手首"},      {PT_BODY_FOOT, "足首"},
    {PT_BODY_NECK, "首"},        {PT_BODY_HEAD, "頭"},
    {PT_BODY_LOWER_ARM, "ひじ"}, {PT_BODY_UPPER_ARM, "腕"},
    {PT_BODY_COLLAR, "肩"},      {PT_BODY_LOWER_LEG, "ひざ"},
};

pt_bone_name_info pt_bone_name_parse(const char *name)
{
    for (int i = 0; i < PT_COUNT_OF(JAPANESE); i++) {
        if (strstr(name, JAPANESE[i].keywords)) {
            return (pt_bone_name_info){JAPANESE[i].part, pt_name_side(name), false};
        }
    }
    const pt_name_words words = pt_name_split(name);
    const bool is_control = pt_name_words_find(&words, CONTROL_KEYWORDS) >= 0;
    for (int i = 0; i < PT_COUNT_OF(ENTRIES); i++) {
        const int at = pt_name_words_find(&words, ENTRIES[i].keywords);
        if (at >= 0) {
            const bool is_thumb = ENTRIES[i].part == PT_BODY_PALM && strstr(words.letters, "thumb");
            return (pt_bone_name_info){is_thumb ? PT_BODY_THUMB : ENTRIES[i].part,
                                       pt_name_words_side(&words, at), is_control};
        }
    }
    return (pt_bone_name_info){PT_BODY_NONE, pt_name_words_side(&words, -1), is_control};
}
