/* The search for the ends of a body's spine: its heads and tails. The limbs must have been marked. */
#ifndef PT_RIG_ANATOMY_SPINE_H
#define PT_RIG_ANATOMY_SPINE_H

#include "rig/anatomy/body_tree.h"

/* Marks each head with its neck, and returns their number. Only a body with limbs gets a head that is not
 * named as one. */
int pt_anatomy_mark_heads(const pt_body_tree *tree, bool has_limbs);

/* Marks the tails, after the heads, and returns their number. An elephant's trunk counts as a tail. */
int pt_anatomy_mark_tails(const pt_body_tree *tree, bool has_limbs);

#endif
