/* HumanML3D's features, from Guo et al., "Generating Diverse and Natural 3D Human Motions from Text", 2022.
 * A row holds the root's motion, then the other joints' positions in the frame of its heading, and then
 * rotations, velocities and foot contacts that positions do not need. */
#ifndef PT_IO_MOTION_FEATURES_H
#define PT_IO_MOTION_FEATURES_H

#include "io/motion/joint_layout.h"

/* Whether rows of this width are the layout's features. */
bool pt_features_fit(const pt_joint_layout *layout, int width);

/* How many of a row's first columns give the positions. */
int pt_features_used(const pt_joint_layout *layout);

/* Each of the `rows` has pt_features_used columns. A row that is not finite gives positions that are not, and
 * the root goes on as it did before that row. */
void pt_features_decode(const pt_joint_layout *layout, const float *rows, int frames, pt_vec3 *positions);

#endif
