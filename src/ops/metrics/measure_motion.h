/* Measuring an array's own positions, or a character as it plays its action. */
#ifndef PT_OPS_METRICS_MEASURE_MOTION_H
#define PT_OPS_METRICS_MEASURE_MOTION_H

#include "model/document.h"
#include "ops/metrics/motion_meter.h"

typedef struct pt_measure_request {
    pt_meter_settings settings; /* a floor of NaN stands for the motion's own */
    double unit;                /* metres in one unit; 0 for the motion's own */
    double fps;                 /* at which a character is sampled; 0 for its action's rate */
} pt_measure_request;

/* The caller releases the arena, also on failure. Names are borrowed from what was measured. */
typedef struct pt_measurement {
    pt_motion_meter meter;
    double unit;
    bool unit_is_guessed; /* the file gives no likely one, so the character is taken to be 1.7 m tall */
    pt_arena arena;
} pt_measurement;

pt_measure_request pt_measure_request_default(void);

pt_status pt_measure_raw_motion(pt_measurement *result, const pt_raw_motion *raw,
                                const pt_measure_request *request, pt_error *error);

/* The object has a current action. Its constraints and contacts act, and its springs do not. */
pt_status pt_measure_character(pt_measurement *result, const pt_document *document, int object,
                               const pt_measure_request *request, pt_error *error);

#endif
