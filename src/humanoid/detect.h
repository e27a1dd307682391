/* Detecting a humanoid in an armature. */
#ifndef PT_HUMANOID_DETECT_H
#define PT_HUMANOID_DETECT_H

#include "rig/armature_analysis.h"

/* Runs pt_armature_infer_shape, and finds the bone map unless the map was given or is complete. Then sets the
 * facing, and the profile's axes and limb parts for the joints that have roles. Ends with
 * pt_armature_detect_anatomy. */
pt_status pt_armature_detect_humanoid(pt_armature *armature, const bool *moves_vertices,
                                      const pt_known_shape *known, pt_error *error);

/* Marks the heads, tails and limbs that the humanoid map does not cover: see rig/anatomy/anatomy.h. */
pt_status pt_armature_detect_anatomy(pt_armature *armature, pt_error *error);

#endif
