/* Fitting a translation curve to samples, with as few cubic keys as a tolerance allows. */
#ifndef PT_OPS_FLIGHT_HERMITE_FIT_H
#define PT_OPS_FLIGHT_HERMITE_FIT_H

#include "model/curve.h"

/* How much a key is wanted at a sample. */
typedef enum pt_fit_rank { PT_FIT_NO_KEY, PT_FIT_FRAME, PT_FIT_POSE } pt_fit_rank;

typedef struct pt_fit_sample {
    float time;
    pt_fit_rank rank;
    pt_vec3 value;
    float tolerance; /* how far the curve may be from the value */
} pt_fit_sample;

/* Replaces the curve between the first and the last sample, and leaves its values at those two times and its
 * motion outside them as they are. The samples ascend in time. Between two keys with no sample between them,
 * the curve is straight. False if memory runs out. */
bool pt_curve_fit_samples(pt_curve *curve, pt_fit_sample *samples, int count);

#endif
