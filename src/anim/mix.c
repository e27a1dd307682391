#include "anim/mix.h"

/* An action of one key has no length, so its strip holds. The end of a repeat shows the action's end. */
static pt_strip_sample sample_strip(const pt_action *actions, const pt_strip *strip, float time)
{
    pt_strip_sample sample = {.strip = strip, .curves = pt_strip_curves(actions, strip)};
    const float length = pt_strip_length(actions, strip);
    const float end = pt_strip_end(actions, strip);
    const bool holds = strip->holds || length == 0;
    if (time < strip->start - PT_KEY_TOLERANCE || (time > end + PT_KEY_TOLERANCE && !holds)) {
        return sample;
    }
    const float played = pt_clampf((time - strip->start) * strip->speed, 0, length * strip->repeat);
    const float repeats = played > 0 ? pt_maxf(ceilf((played - PT_KEY_TOLERANCE) / length) - 1, 0) : 0;
    const float within = pt_minf(played - repeats * length, length);
    const float fade_in = strip->blend_in > 0 ? (time - strip->start) / strip->blend_in : 1;
    const float fade_out = strip->blend_out > 0 && !holds ? (end - time) / strip->blend_out : 1;
    sample.time = strip->reverse ? length - within : within;
    sample.influence = strip->influence * pt_clampf(pt_minf(fade_in, fade_out), 0, 1);
    return sample;
}

static bool blends_before(const pt_strip *a, const pt_strip *b)
{
    return a->track != b->track ? a->track < b->track : a->start < b->start;
}

int pt_mix_sample(const pt_action *actions, const pt_action *mix, float time,
                  pt_strip_sample samples[PT_MAX_STRIPS])
{
    const int count = pt_count(mix->strips);
    const float clamped_time = count > 0 ? pt_minf(time, pt_action_end(actions, mix)) : time;
    for (int i = 0; i < count; i++) {
        int index = i;
        for (; index > 0 && blends_before(&mix->strips[i], samples[index - 1].strip); index--) {
            samples[index] = samples[index - 1];
        }
        samples[index] = sample_strip(actions, &mix->strips[i], clamped_time);
    }
    return count;
}

bool pt_strip_replaces_limb(const pt_strip *strip, const pt_curve *curves, const pt_armature *armature,
                            int joint)
{
    const int parent = armature->bones[joint].parent_joint;
    const int moving = parent == PT_NO_BONE ? joint : parent;
    return !strip->additive && pt_bone_mask_contains(strip->mask, armature, moving) &&
           pt_curves_find(curves, pt_bone_path(armature->bones[moving].name, PT_ROTATION));
}
