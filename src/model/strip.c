#include "model/strip.h"

#include <string.h>

#include "base/limits.h"

const pt_block_type pt_strips_type =
    PT_BLOCK_TYPE(pt_strip, offsetof(pt_strip, action), offsetof(pt_strip, curves), offsetof(pt_strip, mask));

/* What a strip gives at one moment. */
typedef struct moment {
    float time; /* on its action's clock */
    float influence;
} moment;

float pt_strip_end(const pt_strip *strip)
{
    return strip->start + pt_curves_end(strip->curves) * strip->repeat / strip->speed;
}

bool pt_strip_is_valid(const pt_strip *strip)
{
    return strip->track >= 0 && strip->track < PT_MAX_STRIPS && strip->start >= 0 && strip->speed >= 1e-3F &&
           strip->speed <= 1e3F && strip->repeat > 0 && strip->blend_in >= 0 && strip->blend_out >= 0 &&
           strip->influence >= 0 && strip->influence <= 1 && pt_strip_end(strip) <= PT_MAX_SECONDS;
}

/* An action of one key has no length, so its strip holds. The end of a repeat shows the action's end. */
static moment moment_of(const pt_strip *strip, float time)
{
    const float length = pt_curves_end(strip->curves);
    const float end = pt_strip_end(strip);
    const bool holds = strip->holds || length == 0;
    if (time < strip->start - PT_KEY_TOLERANCE || (time > end + PT_KEY_TOLERANCE && !holds)) {
        return (moment){0, 0};
    }
    const float played = pt_clampf((time - strip->start) * strip->speed, 0, length * strip->repeat);
    const float rounds = played > 0 ? pt_maxf(ceilf((played - PT_KEY_TOLERANCE) / length) - 1, 0) : 0;
    const float within = pt_minf(played - rounds * length, length);
    const float rising = strip->blend_in > 0 ? (time - strip->start) / strip->blend_in : 1;
    const float falling = strip->blend_out > 0 && !holds ? (end - time) / strip->blend_out : 1;
    return (moment){strip->reverse ? length - within : within,
                    strip->influence * pt_clampf(pt_minf(rising, falling), 0, 1)};
}

static bool lies_under(const pt_strip *a, const pt_strip *b)
{
    return a->track != b->track ? a->track < b->track : a->start < b->start;
}

/* From the bottom up. Returns the count. */
static int sort_strips(const pt_strip *strips, const pt_strip *sorted[PT_MAX_STRIPS])
{
    for (int i = 0; i < pt_count(strips); i++) {
        int place = i;
        for (; place > 0 && lies_under(&strips[i], sorted[place - 1]); place--) {
            sorted[place] = sorted[place - 1];
        }
        sorted[place] = &strips[i];
    }
    return pt_count(strips);
}

int pt_strips_sample(const pt_strip *strips, float time, pt_strip_sample samples[PT_MAX_STRIPS])
{
    const pt_strip *sorted[PT_MAX_STRIPS];
    const int count = sort_strips(strips, sorted);
    for (int i = 0; i < count; i++) {
        const moment now = moment_of(sorted[i], time);
        samples[i] = (pt_strip_sample){sorted[i], now.time, now.influence};
    }
    return count;
}

static void replace(pt_transform *local, const pt_transform *value, pt_property property, float share)
{
    if (property == PT_ROTATION) {
        local->rotation =
            share == 1 ? value->rotation : pt_quat_slerp(local->rotation, value->rotation, share);
    } else if (property == PT_TRANSLATION) {
        local->translation = pt_vec3_lerp(local->translation, value->translation, share);
    } else {
        local->scale = pt_vec3_lerp(local->scale, value->scale, share);
    }
}

/* A factor that has no power, such as one from a rest of zero, is added as a difference. */
static float combine_scale(float below, float value, float rest, float share)
{
    return value * rest > 0 ? below * (float)pt_pow((double)(value / rest), (double)share)
                            : below + (value - rest) * share;
}

static void combine(pt_transform *local, const pt_transform *value, const pt_transform *rest,
                    pt_property property, float share)
{
    if (property == PT_ROTATION) {
        const pt_quat change = pt_quat_mul(pt_quat_inverse(rest->rotation), value->rotation);
        local->rotation =
            pt_quat_normalize(pt_quat_mul(local->rotation, pt_quat_slerp(PT_QUAT_IDENTITY, change, share)));
    } else if (property == PT_TRANSLATION) {
        local->translation =
            pt_vec3_mul_add(local->translation, pt_vec3_sub(value->translation, rest->translation), share);
    } else {
        local->scale.x = combine_scale(local->scale.x, value->scale.x, rest->scale.x, share);
        local->scale.y = combine_scale(local->scale.y, value->scale.y, rest->scale.y, share);
        local->scale.z = combine_scale(local->scale.z, value->scale.z, rest->scale.z, share);
    }
}

static void lay_over(const pt_strip *strip, moment now, pt_skeleton *skeleton)
{
    const pt_armature *armature = skeleton->armature;
    for (int i = 0; now.influence != 0 && i < pt_count(strip->curves); i++) {
        const pt_curve *curve = &strip->curves[i];
        const int bone = pt_armature_find(armature, curve->target);
        if (!pt_property_is_transform(curve->property) ||
            !pt_bone_mask_contains(strip->mask, armature, bone)) {
            continue;
        }
        pt_transform value = PT_TRANSFORM_IDENTITY;
        pt_curve_apply(curve, now.time, &value);
        if (strip->additive) {
            combine(&skeleton->locals[bone], &value, &armature->bones[bone].rest, curve->property,
                    now.influence);
        } else {
            replace(&skeleton->locals[bone], &value, curve->property, now.influence);
        }
    }
}

void pt_curves_blend(const pt_curve *curves, float time, const pt_bone_mask *mask, float share,
                     pt_skeleton *skeleton)
{
    lay_over(&(pt_strip){.curves = curves, .mask = mask}, (moment){time, share}, skeleton);
}

void pt_strips_apply(const pt_strip *strips, float time, pt_skeleton *skeleton)
{
    const pt_strip *sorted[PT_MAX_STRIPS];
    const int count = sort_strips(strips, sorted);
    for (int i = 0; i < count; i++) {
        lay_over(sorted[i], moment_of(sorted[i], time), skeleton);
    }
}

void pt_strips_apply_values(const pt_strip *strips, float time, const pt_armature *armature,
                            const pt_curve *like, float *values, float *scratch)
{
    const int count = like->width;
    const float *rest = memcpy(scratch + count, values, (size_t)count * sizeof *values);
    const pt_strip *sorted[PT_MAX_STRIPS];
    const int strip_count = sort_strips(strips, sorted);
    for (int i = 0; i < strip_count; i++) {
        const pt_curve *curve = pt_curves_find_like(sorted[i]->curves, like);
        if (!curve || curve->width != count ||
            !pt_bone_mask_contains(sorted[i]->mask, armature, pt_armature_find(armature, like->target))) {
            continue;
        }
        const moment now = moment_of(sorted[i], time);
        pt_curve_sample(curve, now.time, scratch);
        for (int k = 0; k < count; k++) {
            values[k] += (scratch[k] - (sorted[i]->additive ? rest[k] : values[k])) * now.influence;
        }
    }
}
