/* A property's value through the layers of a take. */
#include "io/fbx/take.h"

static void load_curves(const pt_fbx_take *take, pt_fbx_track *track)
{
    pt_fbx_file *file = take->scene->file;
    track->curves = pt_fbx_allocate(file, take->arena, 3, sizeof *track->curves);
    for (int i = 0; track->curves && i < 3; i++) {
        track->curves[i] = pt_fbx_read_curve(file, track->records[i], take->ticks_per_second, take->arena);
        track->curves[i].default_value = track->defaults[i];
    }
}

void pt_fbx_channel_load(const pt_fbx_take *take, const pt_fbx_object *object, pt_token property,
                         pt_fbx_channel *channel)
{
    pt_fbx_file *file = take->scene->file;
    int count = 0;
    for (const pt_fbx_track *track = take->tracks[object->index];
         track && pt_fbx_charge_budget(file, 1) == PT_OK; track = track->next) {
        count += pt_fbx_compare(track->property, property) == 0;
    }
    channel->tracks = count > 0 ? pt_fbx_allocate(file, take->arena, count, sizeof(void *)) : NULL;
    int left = channel->tracks ? count : 0;
    for (pt_fbx_track *track = take->tracks[object->index]; track && left > 0; track = track->next) {
        if (pt_fbx_compare(track->property, property) == 0) {
            channel->tracks[--left] = track;
            if (!track->curves) {
                load_curves(take, track);
            }
        }
    }
    channel->track_count = file->failed ? 0 : count;
}

void pt_fbx_channel_add_knots(const pt_fbx_channel *channel, pt_fbx_baker *baker)
{
    for (int i = 0; i < channel->track_count; i++) {
        for (int component = 0; component < 3; component++) {
            pt_fbx_add_knots(baker, &channel->tracks[i]->curves[component]);
        }
        pt_fbx_add_knots(baker, &channel->tracks[i]->layer->weight);
    }
}

static pt_vec3 sample_track(const pt_fbx_track *track, double time, pt_vec3 fallback)
{
    float values[3] = {fallback.x, fallback.y, fallback.z};
    for (int i = 0; i < 3; i++) {
        const float value = pt_fbx_curve_sample(&track->curves[i], time);
        values[i] = isnan(value) ? values[i] : value;
    }
    return (pt_vec3){values[0], values[1], values[2]};
}

static float signed_power(float base, float exponent)
{
    return exponent == 0 ? 1 : copysignf((float)pt_pow(fabs((double)base), (double)exponent), base);
}

static pt_vec3 power(pt_vec3 base, float exponent)
{
    return (pt_vec3){signed_power(base.x, exponent), signed_power(base.y, exponent),
                     signed_power(base.z, exponent)};
}

static pt_vec3 blend(const pt_fbx_channel *channel, const pt_fbx_track *track, double time, pt_vec3 below)
{
    const pt_fbx_layer *layer = track->layer;
    const bool adds = layer->blend == PT_FBX_ADDITIVE;
    const bool multiplies = channel->quantity == PT_FBX_SCALE && layer->multiplies_scales;
    const pt_vec3 neutral = multiplies ? (pt_vec3){1, 1, 1} : (pt_vec3){0, 0, 0};
    const pt_vec3 own = sample_track(track, time, adds ? neutral : below);
    const float weight = pt_clampf(pt_fbx_curve_sample(&layer->weight, time) / 100, 0, 1);
    if (channel->quantity == PT_FBX_ROTATION && layer->composes_rotations) {
        const pt_quat lower = pt_fbx_from_euler(below, channel->rotation_order);
        const pt_quat upper = pt_fbx_from_euler(own, channel->rotation_order);
        const pt_quat result = pt_quat_slerp(lower, adds ? pt_quat_mul(lower, upper) : upper, weight);
        return pt_fbx_to_euler(result, channel->rotation_order);
    }
    if (multiplies) {
        return pt_vec3_mul(adds ? below : power(below, 1 - weight), power(own, weight));
    }
    return adds ? pt_vec3_mul_add(below, own, weight) : pt_vec3_lerp(below, own, weight);
}

pt_vec3 pt_fbx_channel_sample(const pt_fbx_channel *channel, double time)
{
    pt_vec3 value = channel->saved;
    for (int i = 0; i < channel->track_count; i++) {
        const pt_fbx_track *track = channel->tracks[i];
        const bool replaces = track->layer->is_base || track->layer->blend == PT_FBX_OVERRIDE;
        value = replaces ? sample_track(track, time, value) : blend(channel, track, time, value);
    }
    return value;
}
