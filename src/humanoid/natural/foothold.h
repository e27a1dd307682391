/* A foot that rests on the ground, and lifts its heel when its leg or its ankle runs out of range. */
#ifndef PT_HUMANOID_NATURAL_FOOTHOLD_H
#define PT_HUMANOID_NATURAL_FOOTHOLD_H

#include "humanoid/natural/limb_task.h"

/* Radians: as far as a heel rises to lengthen the leg. */
#define PT_TIPTOE_PITCH 0.8F

/* From the body's start pose. */
pt_foothold pt_foothold_create(const pt_body *body, const pt_body_limb *leg);

static inline pt_quat pt_foothold_rotation(const pt_foothold *foothold, float pitch)
{
    return pitch == 0 ? PT_QUAT_IDENTITY : pt_quat_from_axis_angle(foothold->axis, (double)pitch);
}

static inline pt_vec3 pt_foothold_ankle(const pt_foothold *foothold, float pitch)
{
    return pt_vec3_add(foothold->pivot,
                       pt_quat_rotate(pt_foothold_rotation(foothold, pitch), foothold->ankle));
}

/* The pitch at which the ankle is bent as far as is comfortable; negative if a flat foot has range to spare.
 */
float pt_foothold_pitch_for_ankle(const pt_foothold *foothold, const pt_body_limb *leg, pt_vec3 hip);

/* The foot's pitch, for the hip joint at this point. */
float pt_foothold_pitch(const pt_foothold *foothold, const pt_body_limb *leg, pt_vec3 hip);

/* Rotates the foothold about the vertical through a point, and then moves it. */
void pt_foothold_move(pt_foothold *foothold, pt_vec3 centre, pt_quat rotation, pt_vec3 shift);

#endif
