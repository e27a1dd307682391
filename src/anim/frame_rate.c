#include "anim/frame_rate.h"

/* So many successive keys at such a rate were captured or baked. */
enum { DENSE_GAPS = 10, DENSE_KEYS_PER_SECOND = 10 };

enum {
    MIN_FPS = 10, /* sparser keys are poses, which need frames between them */
    MAX_FPS = 1000,
    MIN_KEYS = 5,
    SAMPLED_KEYS = 256, /* the first keys, from which the step is estimated */
};

/* The gap that is most common among the first keys, or 0. */
static double most_common_gap(const float *times)
{
    const int count = pt_min(pt_count(times), SAMPLED_KEYS);
    double best_gap = 0;
    int best_count = 0;
    for (int key = 1; key < count; key++) {
        const double gap = (double)times[key] - (double)times[key - 1];
        int similar = 0;
        for (int other = 1; other < count; other++) {
            similar += fabs((double)times[other] - (double)times[other - 1] - gap) < 0.05 * gap;
        }
        if (similar > best_count) {
            best_gap = gap;
            best_count = similar;
        }
        if (2 * best_count > count) {
            break;
        }
    }
    return best_gap;
}

/* 0 unless nearly all gaps are whole numbers of frames. A few keys may have been added between frames. */
static double rate_of_times(const float *times)
{
    const double step = most_common_gap(times);
    double frames = 0;
    double seconds = 0;
    int outliers = 0;
    for (int key = 1; step > 0 && key < pt_count(times); key++) {
        const double gap = (double)times[key] - (double)times[key - 1];
        const double steps = round(gap / step);
        if (steps > 0 && fabs(gap / step - steps) < 0.1) {
            frames += steps;
            seconds += gap;
        } else {
            outliers++;
        }
    }
    if (seconds <= 0 || pt_count(times) < MIN_KEYS || 5 * outliers > pt_count(times)) {
        return 0;
    }
    const double measured = frames / seconds;
    const double rate = fabs(measured - round(measured)) < 1e-4 * measured ? round(measured) : measured;
    return rate >= MIN_FPS && rate <= MAX_FPS ? rate : 0;
}

const float *pt_curves_densest_times(const pt_curve *curves)
{
    const float *densest = NULL;
    for (int i = 0; i < pt_count(curves); i++) {
        densest = pt_count(curves[i].times) > pt_count(densest) ? curves[i].times : densest;
    }
    return densest;
}

static double rate_of_curves(const pt_curve *curves)
{
    return rate_of_times(pt_curves_densest_times(curves));
}

double pt_action_frame_rate(const pt_action *actions, const pt_action *action)
{
    if (action->fps > 0) {
        return (double)action->fps;
    }
    double rate = rate_of_curves(action->curves);
    for (int i = 0; i < pt_count(action->strips); i++) {
        rate = fmax(rate, rate_of_curves(pt_strip_curves(actions, &action->strips[i])));
    }
    return rate;
}

bool pt_action_is_dense_at(const pt_action *action, float time)
{
    float first = time;
    float last = time;
    if (time > pt_curves_end(action->curves) + PT_KEY_TOLERANCE) {
        return false;
    }
    for (int gaps = 0; gaps < DENSE_GAPS; gaps++) {
        const bool has_more =
            gaps % 2 == 0
                ? pt_action_key_after(action, last, &last) || pt_action_key_before(action, first, &first)
                : pt_action_key_before(action, first, &first) || pt_action_key_after(action, last, &last);
        if (!has_more) {
            return false;
        }
    }
    return (last - first) * DENSE_KEYS_PER_SECOND <= DENSE_GAPS + 0.01F;
}
