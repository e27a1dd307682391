/* The options for motion arrays, as the command line and the C API spell them. */
#ifndef PT_IO_MOTION_ARRAY_OPTIONS_H
#define PT_IO_MOTION_ARRAY_OPTIONS_H

#include "io/common/source.h"
#include "io/motion/joint_layout.h"

/* Sets "rate", "layout" or "skeleton", and borrows the value. False for another name or a wrong value. */
bool pt_array_options_set(pt_array_options *options, const char *name, const char *value);

#endif
