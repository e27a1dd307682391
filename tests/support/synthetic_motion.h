/* A motion as world transforms, which can be written down for a rig with any axes, unit and rest. */
#ifndef SYNTHETIC_MOTION_H
#define SYNTHETIC_MOTION_H

#include "support/rigs.h"

enum { MOTION_MAX_JOINTS = 64, MOTION_FRAMES = 20, MOTION_FPS = 10, BIND_POSE = MOTION_FRAMES };

/* In metres, with Y up. */
typedef struct synthetic_motion {
    int count;
    char names[MOTION_MAX_JOINTS][32];
    int parents[MOTION_MAX_JOINTS]; /* depth first */
    pt_vec3 heads[MOTION_FRAMES + 1][MOTION_MAX_JOINTS];
    pt_quat turns[MOTION_FRAMES + 1][MOTION_MAX_JOINTS]; /* from the bind pose */
} synthetic_motion;

typedef enum bone_axes {
    AXES_OF_WORLD,
    AXES_X_ALONG,
    AXES_X_MIRRORED, /* right limbs run along -X */
    AXES_Y_ALONG,
    AXES_AT_RANDOM,
} bone_axes;

/* How an exporter would write a motion. */
typedef struct export_style {
    bone_axes axes;
    int rest;          /* a frame, or BIND_POSE */
    const char *space; /* put before each name; or NULL */
    bool has_wrapper;  /* the joints are in centimetres with Z up, under a node that undoes that */
    float size;        /* times as large; 0 for 1 */
} export_style;

/* The mannequin walks on a curve, and bows by these degrees throughout. The caller frees the result. */
synthetic_motion *motion_of_humanoid(int lean);

/* A quadruped of 17 joints, with a tail, wriggles and travels. The caller frees the result. */
synthetic_motion *motion_of_quadruped(void);

/* Makes the bone that leads to a joint longer. */
void motion_stretch(synthetic_motion *motion, const char *joint, float factor);

int motion_joint(const synthetic_motion *motion, const char *name);

/* A joint in its parent's space, or for a root in the world or the wrapper. */
pt_transform motion_local(const synthetic_motion *motion, const export_style *style, int frame, int joint);

/* A skeleton with no mesh, and with the motion as an action if it is to be a clip. */
const pt_document *motion_document(const synthetic_motion *motion, const export_style *style, bool is_clip);

/* In degrees: how far a bone of the fixture's character ever points from its direction in the motion. */
double motion_direction_error(const synthetic_motion *motion, fixture *at, const char *head,
                              const char *tail);

/* The largest motion_direction_error among a humanoid's limbs. */
double motion_limb_error(const synthetic_motion *motion, fixture *at);

#endif
