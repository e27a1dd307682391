/* A pose: the values that one object's properties have at one moment. The bones' transforms are in a
 * skeleton. Every other value is in a copy of the document, which shares all the blocks that do not differ.
 */
#ifndef PT_ANIM_POSE_H
#define PT_ANIM_POSE_H

#include "model/property_access.h"
#include "rig/skeleton.h"

typedef struct pt_pose {
    pt_skeleton *skeleton;        /* NULL to leave the bones' transforms out */
    const pt_document *rest;      /* borrowed: the values before any animation; NULL for only the bones */
    const pt_document **animated; /* a reference that starts as `rest`, and is copied on write */
    int object;
} pt_pose;

/* False if the pose has no such property. */
bool pt_pose_resolve(const pt_pose *pose, pt_property_path path, pt_property_handle *handle);

/* Advances the handle to the next mesh with the same path; false if there is none. */
bool pt_pose_resolve_next(const pt_pose *pose, pt_property_handle *handle);

/* The handle that a curve animates, or the first of several. False if there is none as wide as the curve. */
bool pt_pose_resolve_curve(const pt_pose *pose, const pt_curve *curve, pt_property_handle *handle);

void pt_pose_get(const pt_pose *pose, pt_property_handle handle, float *value);

/* The value where the current action has no curve. */
void pt_pose_get_rest(const pt_pose *pose, pt_property_handle handle, float *value);

/* Leaves updating the skeleton to the caller. False if memory runs out. */
bool pt_pose_set(const pt_pose *pose, pt_property_handle handle, const float *value);

#endif
