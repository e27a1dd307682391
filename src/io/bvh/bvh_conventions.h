/* The conventions that a BVH file does not state, but that its motion shows: what its positions are measured
 * from, and which axis is up. */
#ifndef PT_IO_BVH_BVH_CONVENTIONS_H
#define PT_IO_BVH_BVH_CONVENTIONS_H

#include "io/bvh/bvh_parse.h"

/* A skeleton with fewer joints is taken as it is written. */
enum { PT_BVH_MIN_BODY_JOINTS = 12 };

/* Changes the joints and the values, so that pt_bvh_local gives what the file means. False if memory runs
 * out.
 */
bool pt_bvh_detect_conventions(pt_bvh_file *bvh, bool *z_up);

#endif
