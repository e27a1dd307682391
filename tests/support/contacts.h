/* Measuring how well a joint of the fixture's active object stays in place. */
#ifndef CONTACTS_H
#define CONTACTS_H

#include "support/rigs.h"

/* These move the fixture's time, and keep its unkeyed edits. */
pt_vec3 head_at(fixture *at, const char *joint, float time);
pt_quat rotation_at(fixture *at, const char *joint, float time);

/* The farthest that a joint gets from where it is at `first`, at 97 moments up to `last`. */
float wander(fixture *at, const char *joint, float first, float last);

/* The largest distance that a joint covers in a hundredth of a second. */
float longest_step(fixture *at, const char *joint, float first, float last);

/* Of the current action, leaving out the marks of lone pinned keys. */
int contact_count(const fixture *at);

#endif
