/* A motion as world transforms, which can be written down for a rig with any axes, unit and rest. */
#ifndef TAKES_H
#define TAKES_H

#include "support/rigs.h"

enum { TAKE_JOINTS = 64, TAKE_FRAMES = 20, TAKE_FPS = 10, BIND_POSE = TAKE_FRAMES };

/* In metres, with Y up. */
typedef struct take {
    int count;
    char names[TAKE_JOINTS][32];
    int parents[TAKE_JOINTS]; /* depth first */
    pt_vec3 heads[TAKE_FRAMES + 1][TAKE_JOINTS];
    pt_quat turns[TAKE_FRAMES + 1][TAKE_JOINTS]; /* from the bind pose */
} take;

typedef enum bone_axes {
    AXES_OF_WORLD,
    AXES_X_ALONG,
    AXES_X_MIRRORED, /* right limbs run along -X */
    AXES_Y_ALONG,
    AXES_AT_RANDOM,
} bone_axes;

/* How an exporter would write a take. */
typedef struct dialect {
    bone_axes axes;
    int rest;          /* a frame, or BIND_POSE */
    const char *space; /* put before each name; or NULL */
    bool has_wrapper;  /* the joints are in centimetres with Z up, under a node that undoes that */
    float size;        /* times as large; 0 for 1 */
} dialect;

/* The mannequin walks on a curve, and bows by these degrees throughout. The caller frees both. */
take *take_of_person(int lean);

/* A beast of 17 joints, with four legs and a tail, wriggles and travels. */
take *take_of_beast(void);

/* Makes the bone that leads to a joint longer. */
void take_stretch(take *motion, const char *joint, float factor);

int take_joint(const take *motion, const char *name);

/* A joint in its parent's space, or for a root in the world or the wrapper. */
pt_transform take_local(const take *motion, const dialect *style, int frame, int joint);

/* A skeleton with no mesh, and with the motion as an action if it is to be a clip. */
const pt_document *take_document(const take *motion, const dialect *style, bool is_clip);

/* In degrees: how far a bone of the desk's character ever points from where the take has it. */
double take_direction_error(const take *motion, desk *at, const char *head, const char *tail);

/* The same, for the worst of a person's limbs. */
double take_limb_error(const take *motion, desk *at);

#endif
