/* Finds the joints of a humanoid from its mesh alone. The body stands upright along Y, in a T- or an A-pose.
 */
#ifndef PT_AUTORIG_BODY_LANDMARKS_H
#define PT_AUTORIG_BODY_LANDMARKS_H

#include "autorig/landmarks.h"
#include "autorig/voxel_grid.h"
#include "base/error.h"

/* The corners must be finite. Fingers are found, if wanted, where both hands have five that stand apart.
 * Fails only if memory runs out. */
pt_status pt_body_landmarks_find(const pt_triangle_soup *mesh, bool with_fingers,
                                 pt_body_landmarks *landmarks, pt_error *error);

#endif
