/* The search for a body's legs, arms and wings. */
#ifndef PT_RIG_ANATOMY_LIMBS_H
#define PT_RIG_ANATOMY_LIMBS_H

#include "rig/anatomy/body_tree.h"

/* Marks the limbs, and the joints that carry them. Returns their number, or -1 if memory runs out. */
int pt_anatomy_mark_limbs(const pt_body_tree *tree, pt_arena *arena);

#endif
