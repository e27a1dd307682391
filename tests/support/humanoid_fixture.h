/* Variants of the mannequin's skeleton, and small humanoids that are written down joint by joint. */
#ifndef HUMANOID_FIXTURE_H
#define HUMANOID_FIXTURE_H

#include "support/rigs.h"

/* How a variant differs from the mannequin. */
typedef struct mannequin_variant {
    float scale;
    pt_quat facing;
} mannequin_variant;

/* Opens a variant. Its bones keep their order. Unless the seed is 0 they get random names and rolls, and
 * the whole a random size and facing, with the arms lowered and bent at rest. It has no mesh, and no
 * action. */
mannequin_variant variant_open(fixture *made, uint64_t seed);

/* Where a role's joint is, with the variant's scale and facing undone. */
pt_vec3 variant_head(fixture *made, const mannequin_variant *worn, pt_role role);

/* From lines of "NAME X Y Z", each indented by a space more than its parent. A line with `~` in it stands for
 * two: with `left` in place of that, and mirrored with `right`. */
void skeleton_open(fixture *made, const char *lines, const char *left, const char *right);

/* As skeleton_open, with a triangle on each joint whose line does not end in " -". The parents stay as
 * given. */
void body_open(fixture *made, const char *lines, const char *left, const char *right);

/* Saves or exports the original to a file of that name, and opens that. */
void fixture_open_copy(fixture *made, fixture *original, const char *name);

/* As body_open, but as the body is after being read from a file. */
void body_load(fixture *made, const char *lines, const char *left, const char *right);

#endif
