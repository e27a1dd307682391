/* Non-linear animation: strips of actions on tracks. Strips are blended over the rest pose from the lowest
 * track up, and on one track from the earliest on. A strip changes only the properties that its action has
 * curves for. */
#ifndef PT_MODEL_STRIP_H
#define PT_MODEL_STRIP_H

#include "model/bone_mask.h"

enum { PT_MAX_STRIPS = 256 };

/* Times are seconds of the mix. */
typedef struct pt_strip {
    const char *action;       /* link: the name of the action that it plays, which is no mix */
    const pt_bone_mask *mask; /* link */
    int track;                /* from 0 */
    float start;
    float speed, repeat;
    float blend_in, blend_out; /* over which the influence rises from 0 and falls to it */
    float influence;           /* 0..1 */
    bool reverse;
    bool additive; /* the change from rest is added to the tracks below, and does not replace them */
    bool holds;    /* the last pose is held past the strip's end */
} pt_strip;

extern const pt_block_type pt_strips_type;
extern const pt_schema pt_strips_schema;

#endif
