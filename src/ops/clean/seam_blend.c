#include "ops/clean/seam_blend.h"

enum { POLISHED_FRAMES = 5, COMPARED_FRAMES = 3, ACCELERATION_SAMPLES = 6 };

/* Seconds: over which a velocity is measured, to see past the noise, and the least and most over which a
 * change of it fades. */
static const float VELOCITY_SPAN = 1.0F / 30;
static const float SHORTEST_VELOCITY_WINDOW = 0.12F;
static const float LONGEST_VELOCITY_WINDOW = 0.35F;

static const float SLOPE_SHAPE_BEND = 3.94F;

/* Differences below this share of a value are rounding. */
static const float ROUNDING = 4e-6F;

/* One component of one side. Distances in time count from the seam into the loop. */
typedef struct side {
    const pt_samples *samples;
    int component;
    float seam_time;
    float inward; /* 1 at the loop's start, -1 at its end */
} side;

static void read_sides(const pt_seam *seam, const pt_seam_sides *both, int component, side sides[2])
{
    sides[0] = (side){&both->head, component, seam->loop.first, 1};
    sides[1] = (side){&both->tail, component, seam->loop.last, -1};
}

static float value_at(const side *own, float distance)
{
    const pt_samples *samples = own->samples;
    const float time = own->seam_time + own->inward * distance;
    int low = 0;
    int high = samples->count - 1;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        *(samples->times[middle] <= time ? &low : &high) = middle;
    }
    const float from = pt_sample_at(samples, low)[own->component];
    const float to = pt_sample_at(samples, high)[own->component];
    const float span = samples->times[high] - samples->times[low];
    return span > 0 ? from + (to - from) * pt_clampf((time - samples->times[low]) / span, 0, 1) : from;
}

static float second_difference(const side *own, int frame, float step)
{
    return value_at(own, (float)(frame - 1) * step) - 2 * value_at(own, (float)frame * step) +
           value_at(own, (float)(frame + 1) * step);
}

static float second_difference_at_seam(const side sides[2], float step)
{
    return value_at(&sides[0], step) - value_at(&sides[0], 0) +
           (value_at(&sides[1], step) - value_at(&sides[1], 0));
}

/* An offset's shape, by the distance from the seam as a share of its window. */
typedef float offset_shape(float distance);

float pt_seam_weight(float distance)
{
    return distance >= 0 ? 2 - 2 * pt_smooth_step(0.5F + distance / 2) : 1 - pt_smooth_step(-distance);
}

/* Starts at 0 with a slope of 1 and no curvature. Its curvature is at most SLOPE_SHAPE_BEND. */
static float slope_shape(float distance)
{
    const float left = pt_maxf(1 - distance, 0);
    return pt_maxf(distance, 0) * left * left * left * (1 + 3 * distance);
}

static void add_offset(const side *own, offset_shape *shape, float window, float amount)
{
    for (int i = 0; i < own->samples->count; i++) {
        const float distance = own->inward * (own->samples->times[i] - own->seam_time);
        pt_sample_at(own->samples, i)[own->component] += amount * shape(distance / window);
    }
}

/* By the parabola through three samples. */
static float inward_slope(const side *own, float span)
{
    return (4 * (value_at(own, span) - value_at(own, 0)) - (value_at(own, 2 * span) - value_at(own, 0))) /
           (2 * span);
}

/* Long enough for the change of velocity to take no more acceleration than the motion has by itself. */
static float velocity_window(const pt_seam *seam, const side sides[2], float span, float kink)
{
    const int count = pt_clamp((int)(seam->window / span) - 1, 1, ACCELERATION_SAMPLES);
    float sum = 0;
    for (int i = 0; i < 2 * count; i++) {
        sum += fabsf(second_difference(&sides[i % 2], 1 + i / 2, span));
    }
    const float acceleration = sum / (float)(2 * count) / (span * span);
    const float needed = SLOPE_SHAPE_BEND * fabsf(kink) / 2;
    const float shortest = pt_maxf(SHORTEST_VELOCITY_WINDOW, POLISHED_FRAMES * seam->frame);
    const float longest = pt_minf(pt_maxf(LONGEST_VELOCITY_WINDOW, shortest), seam->window);
    return needed >= acceleration * longest ? longest
                                            : pt_minf(pt_maxf(needed / acceleration, shortest), longest);
}

static void match_value_and_velocity(const pt_seam *seam, const side sides[2])
{
    const float gap = value_at(&sides[1], 0) - value_at(&sides[0], 0);
    const float span = pt_maxf(VELOCITY_SPAN, seam->frame);
    const float kink = inward_slope(&sides[0], span) + inward_slope(&sides[1], span);
    const float window = velocity_window(seam, sides, span, kink);
    for (int i = 0; i < 2; i++) {
        add_offset(&sides[i], pt_seam_weight, seam->window, sides[i].inward * gap / 2);
        add_offset(&sides[i], slope_shape, window, -kink * window / 2);
    }
}

/* Makes the acceleration at the seam the mean of those one frame before and after. */
static void match_acceleration(const pt_seam *seam, const side sides[2])
{
    const float step = seam->frame;
    const float window = pt_minf(POLISHED_FRAMES * step, seam->window);
    const float wanted = (second_difference(&sides[0], 1, step) + second_difference(&sides[1], 1, step)) / 2;
    const float effect = 4 * slope_shape(step / window) - slope_shape(2 * step / window);
    const float amount = (wanted - second_difference_at_seam(sides, step)) / effect;
    for (int i = 0; i < 2; i++) {
        add_offset(&sides[i], slope_shape, window, amount);
    }
}

static void align_sides(const pt_seam *seam, const pt_seam_sides *both)
{
    float agreement = 0;
    for (int component = 0; both->is_rotation && component < 4; component++) {
        side sides[2];
        read_sides(seam, both, component, sides);
        agreement += value_at(&sides[0], 0) * value_at(&sides[1], 0);
    }
    for (int i = 0; agreement < 0 && i < 4 * both->tail.count; i++) {
        both->tail.values[i] = -both->tail.values[i];
    }
}

static bool is_closed(const pt_seam *seam, const pt_seam_sides *both)
{
    float squared_size = 1;
    float squared_gap = 0;
    float at_seam = 0;
    float around[2 * COMPARED_FRAMES] = {0};
    for (int component = 0; component < both->head.width; component++) {
        side sides[2];
        read_sides(seam, both, component, sides);
        const float start = value_at(&sides[0], 0);
        const float gap = value_at(&sides[1], 0) - start;
        const float bend = second_difference_at_seam(sides, seam->frame);
        squared_size += start * start;
        squared_gap += gap * gap;
        at_seam += bend * bend;
        for (int i = 0; i < PT_COUNT_OF(around); i++) {
            const float nearby = second_difference(&sides[i % 2], 1 + i / 2, seam->frame);
            around[i] += nearby * nearby;
        }
    }
    const float rounding = ROUNDING * ROUNDING * squared_size;
    float roughest = rounding;
    for (int i = 0; i < PT_COUNT_OF(around); i++) {
        roughest = pt_maxf(around[i], roughest);
    }
    return squared_gap <= rounding && at_seam <= roughest;
}

bool pt_seam_close(const pt_seam *seam, const pt_seam_sides *sides)
{
    align_sides(seam, sides);
    if (is_closed(seam, sides)) {
        return false;
    }
    for (int component = 0; component < sides->head.width; component++) {
        side both[2];
        read_sides(seam, sides, component, both);
        match_value_and_velocity(seam, both);
        match_acceleration(seam, both);
    }
    return true;
}

void pt_seam_polish(const pt_seam *seam, const pt_seam_sides *sides)
{
    align_sides(seam, sides);
    for (int component = 0; component < sides->head.width; component++) {
        side both[2];
        read_sides(seam, sides, component, both);
        match_acceleration(seam, both);
    }
}
