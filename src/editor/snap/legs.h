/* The legs of a figure that sits or kneels. They are measured on the skin of the scene's last refresh, so a
 * second round makes them exact. */
#ifndef PT_EDITOR_SNAP_LEGS_H
#define PT_EDITOR_SNAP_LEGS_H

#include "editor/snap/site.h"

/* A foot's skin, with its ankle at the origin, its toes toward +Z and its instep toward +Y. */
typedef struct pt_leg_skin {
    pt_patch foot;
    float knee_depth; /* how far the knee's skin is below its joint */
} pt_leg_skin;

/* Call this before the figure is changed. */
pt_leg_skin pt_leg_skin_of(pt_snap_scene *scene, pt_side side);

/* The height of a hip above the ground at which the thigh is level and the foot flat. */
float pt_level_thigh_height(pt_figure figure, pt_side side, const pt_leg_skin *skin);

/* Puts the foot flat on the ground below the knee, or further ahead from a low seat. The thigh slopes down by
 * at most `max_slope` degrees; a foot that is then too high goes on its toes, or hangs. */
void pt_figure_seat_leg(pt_figure figure, pt_side side, const pt_leg_skin *skin, float ground,
                        float max_slope);

/* Puts the knee under the hip, and the shin back so that the toes are as low as the knee. Returns the height
 * of the knee's skin. */
float pt_figure_kneel_leg(pt_figure figure, pt_side side, const pt_leg_skin *skin);

#endif
