/* What a joint's name says about its place in a creature. */
#ifndef PT_RIG_ANATOMY_PART_NAMES_H
#define PT_RIG_ANATOMY_PART_NAMES_H

/* Bits, so that the names of a whole branch make one set. */
typedef enum pt_part_name {
    PT_NAMED_NOTHING = 0,
    PT_NAMED_ORNAMENT = 1 << 0, /* a feather, a horn, an ear, a jaw, clothing or a helper */
    PT_NAMED_TAIL = 1 << 1,     /* also a tentacle */
    PT_NAMED_WING = 1 << 2,     /* also a fin */
    PT_NAMED_TWIST = 1 << 3,
    PT_NAMED_DIGIT = 1 << 4,
    PT_NAMED_GIRDLE = 1 << 5,     /* a collarbone, a shoulder blade or a hip bone */
    PT_NAMED_UPPER_LIMB = 1 << 6, /* a thigh or an upper arm */
    PT_NAMED_LOWER_LIMB = 1 << 7, /* a shin or a forearm */
    PT_NAMED_LIMB_END = 1 << 8,   /* a foot or a hand */
    PT_NAMED_LIMB = 1 << 9,       /* any other part of a leg or an arm */
    PT_NAMED_HEAD = 1 << 10,
    PT_NAMED_NECK = 1 << 11,
    PT_NAMED_ROOT = 1 << 12,

    PT_NAMED_LEFT = 1 << 13,
    PT_NAMED_RIGHT = 1 << 14,

    PT_NAMED_ANY_LIMB =
        PT_NAMED_UPPER_LIMB | PT_NAMED_LOWER_LIMB | PT_NAMED_LIMB_END | PT_NAMED_LIMB | PT_NAMED_WING,
    PT_NAMED_ANY_SIDE = PT_NAMED_LEFT | PT_NAMED_RIGHT,
} pt_part_name;

/* At most one part and one side. */
unsigned pt_part_name_parse(const char *name);

#endif
