/* A BVH file has no rest pose. With all channels at zero most skeletons stand, but some fold into a line. */
#ifndef PT_IO_BVH_BVH_REST_H
#define PT_IO_BVH_BVH_REST_H

#include "model/document.h"
#include "model/imported_model.h"

/* The model rests in its zero pose and has one action. If the zero pose is not a plausible body, the model
 * gets another rest from the whole motion: a humanoid gets a T-pose, and any other creature its mean pose.
 * The motion stays as it is. With `may_choose_up`, Z is up for a humanoid whose zero pose stands along Z,
 * unless its motion stands along Y. False if memory runs out. */
bool pt_bvh_find_rest(pt_model *model, bool may_choose_up);

#endif
