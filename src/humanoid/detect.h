/* What an armature learns from being a humanoid. */
#ifndef PT_HUMANOID_DETECT_H
#define PT_HUMANOID_DETECT_H

#include "model/armature.h"

/* pt_armature_infer_shape, and with it the map, unless that was given or is whole; the facing; and the
 * profile's axes and limbs for the joints that have roles. */
pt_status pt_armature_detect_humanoid(pt_armature *armature, const bool *moves_vertices, pt_error *error);

#endif
