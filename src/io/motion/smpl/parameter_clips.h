/* Decoding SMPL parameters into clips on the rest skeleton. */
#ifndef PT_IO_MOTION_SMPL_PARAMETER_CLIPS_H
#define PT_IO_MOTION_SMPL_PARAMETER_CLIPS_H

#include "io/motion/smpl/parameter_search.h"

/* Fills empty clips from a list of at least one set. `stem` starts the names of a bare batch's clips. */
pt_status pt_smpl_parameters_decode(pt_rotation_clips *clips, const pt_smpl_parameters *sets,
                                    const char *stem, pt_error *error);

/* Radians: the mean length of the axis-angles of the body's joints below the root. 0 for matrices. */
pt_status pt_smpl_parameters_mean_angle(const pt_smpl_parameters *set, double *angle, pt_error *error);

#endif
