/* A thrown ball on the mannequin, and the positions of any object's bones at any time. */
#ifndef SHOTS_H
#define SHOTS_H

#include "support/rigs.h"

#define assert_at(actual, ...) assert_vec3_near(actual, 2e-4, __VA_ARGS__)

/* The ball rests until 1 s, is carried until 2 s, and flies to (0, 0.1, 3) by 3 s. */
void open_throw(fixture *at);

/* Of the last object that has a bone of this name. */
pt_vec3 shot_bone_at(const fixture *at, const char *name, float time);

/* No step of a millisecond, at any multiple of 0.05 s, is faster than 20 m/s. */
void assert_never_jumps(const fixture *at, const char *name);

/* What one line prints, valid until the next. */
const char *shot_printed(fixture *at, const char *line);

#endif
