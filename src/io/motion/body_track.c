#include "io/motion/body_track.h"

#include "base/sort.h"

pt_body_track pt_body_track_of(const pt_joint_layout *layout, pt_vec3 *positions, int frames)
{
    pt_body_track track = {layout, frames, positions, {PT_NO_BONE}};
    for (int landmark = PT_ROLE_NONE + 1; landmark < PT_LANDMARK_COUNT; landmark++) {
        track.joints[landmark] = pt_joint_layout_find(layout, landmark);
    }
    return track;
}

void pt_body_track_swap_sides(pt_body_track *track)
{
    const pt_body_track old = *track;
    for (int landmark = 0; landmark < PT_LANDMARK_COUNT; landmark++) {
        track->joints[landmark] = old.joints[pt_landmark_mirrored(landmark)];
    }
}

pt_vec3 pt_body_track_centre(const pt_body_track *track, int frame, int left)
{
    return pt_vec3_lerp(pt_body_track_at(track, frame, left),
                        pt_body_track_at(track, frame, pt_landmark_mirrored(left)), 0.5F);
}

pt_vec3 pt_body_track_across(const pt_body_track *track, int frame, int left)
{
    return pt_body_track_span(track, frame, pt_landmark_mirrored(left), left);
}

pt_vec3 pt_body_track_neck(const pt_body_track *track, int frame)
{
    return pt_body_track_has(track, PT_ROLE_NECK) ? pt_body_track_at(track, frame, PT_ROLE_NECK)
                                                  : pt_body_track_centre(track, frame, PT_ROLE_UPPER_ARM);
}

int pt_body_track_sample_count(const pt_body_track *track)
{
    return pt_min(track->frames, PT_TRACK_SAMPLES);
}

int pt_body_track_sample_frame(const pt_body_track *track, int sample)
{
    return (int)((int64_t)sample * track->frames / pt_body_track_sample_count(track));
}

float pt_median(float *values, int count)
{
    pt_sort_floats(values, (size_t)count);
    return values[count / 2];
}

float pt_body_track_length(const pt_body_track *track, int from, int to)
{
    float lengths[PT_TRACK_SAMPLES];
    const int count = pt_body_track_sample_count(track);
    for (int i = 0; i < count; i++) {
        lengths[i] =
            pt_vec3_length(pt_body_track_span(track, pt_body_track_sample_frame(track, i), from, to));
    }
    return pt_median(lengths, count);
}

float pt_body_track_leg_length(const pt_body_track *track)
{
    float sum = 0;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const int hip = pt_landmark_on(PT_ROLE_UPPER_LEG, side);
        sum += pt_body_track_length(track, hip, hip + 1) + pt_body_track_length(track, hip + 1, hip + 2);
    }
    return sum / PT_SIDES;
}

/* Distances in an adult, in metres. Each is measured on both sides. */
static const struct {
    pt_role from, to;
    float length;
} PROPORTIONS[] = {
    {PT_ROLE_UPPER_LEG, PT_ROLE_LOWER_LEG, 0.4F},
    {PT_ROLE_LOWER_LEG, PT_ROLE_FOOT, 0.4F},
    {PT_ROLE_UPPER_ARM, PT_ROLE_LOWER_ARM, 0.27F},
    {PT_ROLE_LOWER_ARM, PT_ROLE_HAND, 0.25F},
    {PT_ROLE_UPPER_LEG, PT_ROLE_UPPER_ARM, 0.5F},
    {PT_ROLE_UPPER_ARM, PT_ROLE_UPPER_ARM + PT_ROLE_RIGHT_EYE - PT_ROLE_EYE, 0.34F},
};

/* The standard deviation of the base-2 logarithms of the lengths over the usual ones. NaN if a length is zero
 * or not finite. */
static float frame_misfit(const pt_body_track *track, int frame)
{
    enum { COUNT = PT_SIDES * PT_COUNT_OF(PROPORTIONS) };
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < COUNT; i++) {
        const pt_role from = PROPORTIONS[i / PT_SIDES].from;
        const pt_role to = PROPORTIONS[i / PT_SIDES].to;
        const pt_vec3 span =
            i % PT_SIDES == PT_LEFT
                ? pt_body_track_span(track, frame, from, to)
                : pt_body_track_span(track, frame, pt_role_mirrored(from), pt_role_mirrored(to));
        const float ratio = pt_vec3_length(span) / PROPORTIONS[i / PT_SIDES].length;
        if (!(ratio > 0 && isfinite(ratio))) {
            return NAN;
        }
        const double logarithm = pt_log2((double)ratio);
        sum += logarithm;
        squares += logarithm * logarithm;
    }
    return sqrtf(pt_maxf((float)(squares / COUNT - (sum / COUNT) * (sum / COUNT)), 0));
}

float pt_body_track_misfit(const pt_body_track *track)
{
    float misfits[PT_TRACK_SAMPLES];
    int count = 0;
    for (int i = 0; i < pt_body_track_sample_count(track); i++) {
        misfits[count] = frame_misfit(track, pt_body_track_sample_frame(track, i));
        count += !isnan(misfits[count]);
    }
    return count > 0 ? pt_median(misfits, count) : INFINITY;
}
