#include "rig/anatomy/part_names.h"

#include "base/scalar.h"
#include "rig/side_names.h"

typedef struct part_name_keywords {
    pt_part_name part;
    const char *keywords; /* each followed by a space */
} part_name_keywords;

/* The first matching entry wins, so "wing_feather" is an ornament and "back_leg_pelvis" a girdle. */
static const part_name_keywords ENTRIES[] = {
    {PT_NAMED_ORNAMENT, "feather horn antler tusk ear hair mane fur beard whisker antenna "
                        "ponytail pigtail twintail eye lid brow cheek "
                        "jaw mouth beak chin tongue teeth tooth fang lip mandible "
                        "stomach belly udder breast bust rib ribcage "
                        "skirt dress coat cape cloak scarf ribbon sleeve saddle stirrup rein "
                        "pole target socket weapon "},
    {PT_NAMED_TAIL, "tail tentacle "},
    {PT_NAMED_WING, "wing fin flipper "},
    {PT_NAMED_TWIST, "twist roll "},
    {PT_NAMED_DIGIT, "finger thumb toe digit "},
    {PT_NAMED_GIRDLE, "clavicle collar scapula shoulder pelvis hip anchor "},
    {PT_NAMED_UPPER_LIMB, "thigh femur upperleg upleg legupper humerus upperarm uparm armupper "},
    {PT_NAMED_LOWER_LIMB, "knee shin calf tibia lowerleg lowleg leglower elbow forearm lowerarm armlower "},
    {PT_NAMED_LIMB_END, "foot hand paw hoof wrist ankle "},
    {PT_NAMED_LIMB, "leg foreleg hindleg arm "},
    {PT_NAMED_HEAD, "head skull "},
    {PT_NAMED_NECK, "neck "},
    {PT_NAMED_ROOT, "root master origin "},
};

static unsigned side_of(const pt_name_words *words, int keyword_at)
{
    const int side = pt_name_words_side(words, keyword_at);
    if (side == 0) {
        return PT_NAMED_NOTHING;
    }
    return side > 0 ? PT_NAMED_LEFT : PT_NAMED_RIGHT;
}

unsigned pt_part_name_parse(const char *name)
{
    const pt_name_words words = pt_name_split(name);
    for (int i = 0; i < PT_COUNT_OF(ENTRIES); i++) {
        const int at = pt_name_words_find(&words, ENTRIES[i].keywords);
        if (at >= 0) {
            return ENTRIES[i].part | side_of(&words, at);
        }
    }
    return side_of(&words, -1);
}
