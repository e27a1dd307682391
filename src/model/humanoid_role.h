/* The roles of a humanoid's joints: the 56 of Godot's profile. */
#ifndef PT_MODEL_HUMANOID_ROLE_H
#define PT_MODEL_HUMANOID_ROLE_H

#include "base/text.h"

typedef enum pt_side { PT_LEFT, PT_RIGHT, PT_SIDES } pt_side;

/* Parents come first. The roles from PT_ROLE_EYE on are the left side's, and the right side's follow in the
 * same order. */
typedef enum pt_role {
    PT_ROLE_NONE,
    PT_ROLE_ROOT,
    PT_ROLE_HIPS,
    PT_ROLE_SPINE,
    PT_ROLE_CHEST,
    PT_ROLE_UPPER_CHEST,
    PT_ROLE_NECK,
    PT_ROLE_HEAD,
    PT_ROLE_JAW,
    PT_ROLE_EYE,
    PT_ROLE_SHOULDER,
    PT_ROLE_UPPER_ARM,
    PT_ROLE_LOWER_ARM,
    PT_ROLE_HAND,
    PT_ROLE_FINGERS, /* see pt_finger_role */
    PT_ROLE_UPPER_LEG = PT_ROLE_FINGERS + 15,
    PT_ROLE_LOWER_LEG,
    PT_ROLE_FOOT,
    PT_ROLE_TOES,
    PT_ROLE_RIGHT_EYE,
    PT_ROLE_COUNT = 2 * PT_ROLE_RIGHT_EYE - PT_ROLE_EYE,
} pt_role;

typedef enum pt_finger { PT_THUMB, PT_INDEX, PT_MIDDLE, PT_RING, PT_LITTLE, PT_FINGER_COUNT } pt_finger;

enum { PT_KNUCKLES = 3 }; /* joints in a finger */

#define PT_FINGER_NAMES(finger) "|" finger "Proximal|" finger "Intermediate|" finger "Distal"
#define PT_SIDE_NAMES(side)                                                                            \
    "|" side "Eye|" side "Shoulder|" side "UpperArm|" side "LowerArm|" side "Hand"                     \
    "|" side "ThumbMetacarpal|" side "ThumbProximal|" side "ThumbDistal" PT_FINGER_NAMES(side "Index") \
        PT_FINGER_NAMES(side "Middle") PT_FINGER_NAMES(side "Ring")                                    \
            PT_FINGER_NAMES(side "Little") "|" side "UpperLeg|" side "LowerLeg|" side "Foot|" side "Toes"
#define PT_ROLE_NAMES \
    "none|Root|Hips|Spine|Chest|UpperChest|Neck|Head|Jaw" PT_SIDE_NAMES("Left") PT_SIDE_NAMES("Right")

static inline bool pt_role_has_side(pt_role role)
{
    return role >= PT_ROLE_EYE;
}

/* PT_LEFT for a role on the centre line. */
static inline pt_side pt_role_side(pt_role role)
{
    return role >= PT_ROLE_RIGHT_EYE ? PT_RIGHT : PT_LEFT;
}

/* The matching role on a given side. A role on the centre line is returned unchanged. */
static inline pt_role pt_role_on(pt_role role, pt_side side)
{
    const int sides_over = (int)side - (int)pt_role_side(role);
    return pt_role_has_side(role) ? (pt_role)((int)role + sides_over * (PT_ROLE_RIGHT_EYE - PT_ROLE_EYE))
                                  : role;
}

static inline pt_role pt_role_mirrored(pt_role role)
{
    return pt_role_on(role, pt_role_side(role) == PT_LEFT ? PT_RIGHT : PT_LEFT);
}

/* Knuckles count from 0 at the hand. */
static inline pt_role pt_finger_role(pt_side side, pt_finger finger, int knuckle)
{
    return pt_role_on((pt_role)(PT_ROLE_FINGERS + PT_KNUCKLES * (int)finger + knuckle), side);
}

static inline bool pt_role_is_finger(pt_role role)
{
    return pt_role_on(role, PT_LEFT) >= PT_ROLE_FINGERS && pt_role_on(role, PT_LEFT) < PT_ROLE_UPPER_LEG;
}

/* A finger, an eye or the jaw: the joints that most motions do not animate. */
static inline bool pt_role_is_detail(pt_role role)
{
    return pt_role_is_finger(role) || role == PT_ROLE_JAW || pt_role_on(role, PT_LEFT) == PT_ROLE_EYE;
}

/* The sign of X on that side, in the body's own axes. */
static inline float pt_side_sign(pt_side side)
{
    return side == PT_LEFT ? 1.0F : -1.0F;
}

pt_choice_name pt_role_name(pt_role role);

/* Ignores letter case. PT_ROLE_NONE if the profile has no such name. */
pt_role pt_role_named(const char *name);

/* pt_role_named for a name that a user typed. The error suggests the nearest. */
pt_status pt_role_find(const char *name, pt_role *role, pt_error *error);

/* A role's parent in the profile; PT_ROLE_NONE for the root. */
pt_role pt_role_parent(pt_role role);

/* The 15 roles that make a humanoid: hips, spine, head, and the three joints of each limb. */
bool pt_role_is_required(pt_role role);

#endif
