/* What the tests of clean-up share: an editor that keeps its reports. */
#ifndef CLEAN_FIXTURE_H
#define CLEAN_FIXTURE_H

#include "support/capture.h"
#include "support/rigs.h"

/* Opens the mannequin with a captured walk, or with an empty action if `style` is NULL. What the commands
 * report is added to `printed`. */
void clean_open(fixture *at, const capture_style *style);

motion_trace clean_trace(const fixture *at, double fps);

/* The current action's curve, which must exist. `bone` is NULL for the object's or the scene's. */
const pt_curve *clean_curve(const fixture *at, const char *bone, pt_property property);

/* Sets one key in the current action. Morph weights come in pairs. */
void clean_set_key(fixture *at, const char *bone, pt_property property, float time, const float *value);

int clean_key_count(const fixture *at);
int clean_key_time_count(const fixture *at);

#endif
