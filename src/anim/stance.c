#include "anim/stance.h"

#include "base/block.h"

/* Seconds on each side of a frame. */
static const float SPEED_WINDOW = 0.03F;

pt_vec3 pt_track_velocity(const float *times, const pt_vec3 *points, int frame)
{
    int first = frame;
    int last = frame;
    while (first > 0 && times[frame] - times[first] < SPEED_WINDOW) {
        first--;
    }
    while (last < pt_count(times) - 1 && times[last] - times[frame] < SPEED_WINDOW) {
        last++;
    }
    return pt_vec3_scale(pt_vec3_sub(points[last], points[first]),
                         first == last ? 0 : 1 / (times[last] - times[first]));
}

float pt_foot_track_speed(const pt_foot_track *foot, int frame)
{
    return pt_minf(pt_vec3_length(pt_track_velocity(foot->times, foot->back, frame)),
                   pt_vec3_length(pt_track_velocity(foot->times, foot->ball, frame))) /
           foot->leg_length;
}

static bool stands(const pt_foot_track *foot, int frame)
{
    return foot->clearance[frame] < PT_STANCE_HEIGHT &&
           pt_foot_track_speed(foot, frame) < PT_STANCE_SPEED + (foot->slack ? foot->slack[frame] : 0);
}

bool pt_foot_track_next_stance(const pt_foot_track *foot, int from, pt_track_span *stance)
{
    const int frames = pt_count(foot->times);
    for (int first = from, frame = from; frame <= frames; frame++) {
        if (frame < frames && stands(foot, frame)) {
            continue;
        }
        if (frame > first && foot->times[frame - 1] - foot->times[first] >= foot->min_seconds) {
            *stance = (pt_track_span){first, frame - 1};
            return true;
        }
        first = frame + 1;
    }
    return false;
}
