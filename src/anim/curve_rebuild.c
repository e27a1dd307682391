/* The edits that rebuild a curve from its own keys and another curve's: crop, splice, retime and assemble. */
#include "anim/curve_edit.h"

/* A new curve, made of the keys of others. The arrays are blocks. */
typedef struct curve_builder {
    int width;
    float *times, *values;
    float *tangents, *easing, *turns; /* each NULL if no source has any */
    uint8_t *modes;
    int count;
    const pt_curve *source; /* of the last key */
    float sign;             /* that the source's values are multiplied by */
} curve_builder;

/* Which of a curve's optional arrays any source has. */
typedef struct optional_arrays {
    bool tangents, easing, turns;
} optional_arrays;

static void add_source(optional_arrays *has, const pt_curve *source)
{
    has->tangents |= source->tangents != NULL;
    has->easing |= source->easing != NULL;
    has->turns |= source->turns != NULL;
}

static bool allocate_keys(curve_builder *job, const pt_curve *curve, int max_keys, optional_arrays has)
{
    *job = (curve_builder){
        .width = curve->width,
        .times = pt_block_create(&pt_floats_type, max_keys),
        .values = pt_block_create(&pt_floats_type, max_keys * curve->width),
        .tangents = has.tangents ? pt_block_create(&pt_floats_type, 2 * max_keys * curve->width) : NULL,
        .easing = has.easing ? pt_block_create(&pt_floats_type, max_keys * PT_EASING_FLOATS) : NULL,
        .turns = has.turns ? pt_block_create(&pt_floats_type, max_keys * PT_TURNS_FLOATS) : NULL,
        .modes = pt_block_create(&pt_bytes_type, max_keys),
        .sign = 1,
    };
    return job->times && job->values && job->modes && (job->tangents || !has.tangents) &&
           (job->easing || !has.easing) && (job->turns || !has.turns);
}

static bool start_building(curve_builder *job, const pt_curve *curve, const pt_curve *inserted)
{
    optional_arrays has = {0};
    add_source(&has, curve);
    add_source(&has, inserted ? inserted : curve);
    return allocate_keys(job, curve, pt_count(curve->times) + (inserted ? pt_count(inserted->times) : 0),
                         has);
}

/* Where the keys of two curves meet, a cubic segment must not cross to the opposite hemisphere. */
static void choose_sign(curve_builder *job, const pt_curve *source, int key)
{
    if (source != job->source && pt_property_is_rotation(source->path.property) && job->tangents &&
        job->count > 0) {
        job->sign =
            pt_rotation_sign(job->values + (job->count - 1) * job->width, pt_curve_value(source, key));
    }
    job->source = source;
}

/* Either array may be NULL, and a missing source counts as zeros. */
static void copy_row(float *rows, int row, const float *source, int source_row, int width)
{
    for (int i = 0; rows && i < width; i++) {
        rows[row * width + i] = source ? source[source_row * width + i] : 0;
    }
}

/* `time_scales` are the factors on time before and after the key. A key that comes too close to the previous
 * key replaces it. */
static void add_key(curve_builder *job, const pt_curve *source, int key, float time,
                    const float time_scales[2])
{
    job->count -= job->count > 0 && time < job->times[job->count - 1] + PT_KEY_TOLERANCE;
    choose_sign(job, source, key);
    for (int i = 0; i < job->width; i++) {
        job->values[job->count * job->width + i] = job->sign * pt_curve_value(source, key)[i];
    }
    for (pt_tangent_side side = PT_TANGENT_IN; job->tangents && side <= PT_TANGENT_OUT; side++) {
        float *tangent = job->tangents + pt_curve_tangent_index(source, job->count, side);
        for (int i = 0; i < job->width; i++) {
            tangent[i] =
                source->tangents ? job->sign * pt_curve_tangent(source, key, side)[i] / time_scales[side] : 0;
        }
    }
    copy_row(job->easing, job->count, source->easing, key, PT_EASING_FLOATS);
    copy_row(job->turns, job->count, source->turns, key, PT_TURNS_FLOATS);
    job->modes[job->count] = (uint8_t)pt_curve_mode(source, key);
    job->times[job->count++] = time;
}

/* Shrinking a block that has one owner cannot fail. */
static const float *shrink(const float *block, int count)
{
    return block ? pt_block_resize(block, &pt_floats_type, count) : NULL;
}

static bool finish_building(curve_builder *job, bool good, pt_curve *curve)
{
    bool mixed = false;
    for (int key = 0; key < job->count; key++) {
        mixed |= job->modes[key] != curve->interpolation;
    }
    pt_curve rebuilt = pt_curve_create(curve->path, curve->width);
    rebuilt.interpolation = curve->interpolation;
    rebuilt.times = shrink(job->times, job->count);
    rebuilt.values = shrink(job->values, job->count * job->width);
    rebuilt.tangents = shrink(job->tangents, 2 * job->count * job->width);
    rebuilt.easing = shrink(job->easing, job->count * PT_EASING_FLOATS);
    rebuilt.turns = shrink(job->turns, job->count * PT_TURNS_FLOATS);
    rebuilt.modes = mixed ? pt_block_resize(job->modes, &pt_bytes_type, job->count) : NULL;
    pt_block_release(mixed ? NULL : job->modes);
    pt_curve_release(good ? curve : &rebuilt);
    *curve = good ? rebuilt : *curve;
    return good;
}

static const float UNSCALED[2] = {1, 1};

bool pt_curve_crop(pt_curve *curve, pt_time_range range)
{
    curve_builder job;
    const bool good = start_building(&job, curve, NULL);
    for (int key = 0; good && key < pt_count(curve->times); key++) {
        if (pt_time_range_contains(range, curve->times[key])) {
            add_key(&job, curve, key, pt_maxf(curve->times[key] - range.first, 0), UNSCALED);
        }
    }
    return finish_building(&job, good, curve);
}

bool pt_curve_splice(pt_curve *curve, pt_time_range range, const pt_curve *piece)
{
    const int count = pt_count(curve->times);
    const int piece_count = piece ? pt_count(piece->times) : 0;
    curve_builder job;
    const bool good = start_building(&job, curve, piece);
    for (int key = 0; good && key < count && curve->times[key] < range.first - PT_KEY_TOLERANCE; key++) {
        add_key(&job, curve, key, curve->times[key], UNSCALED);
    }
    for (int key = 0; good && key < piece_count; key++) {
        add_key(&job, piece, key, range.first + piece->times[key], UNSCALED);

        /* The way that led to a replaced key still leads to the piece. */
        const bool keeps_turns = key == 0 && !pt_curve_turns_into(piece, 0);
        const int replaced = keeps_turns ? pt_curve_key_at(curve, range.first + piece->times[0]) : -1;
        if (replaced >= 0) {
            copy_row(job.turns, job.count - 1, curve->turns, replaced, PT_TURNS_FLOATS);
        }
    }
    for (int key = pt_curve_keys_up_to(curve, range.last + PT_KEY_TOLERANCE); good && key < count; key++) {
        add_key(&job, curve, key, curve->times[key], UNSCALED);
    }
    return finish_building(&job, good, curve);
}

bool pt_curve_retime(pt_curve *curve, pt_time_range range, float new_last)
{
    const float time_scale = (new_last - range.first) / (range.last - range.first);
    curve_builder job;
    const bool good = start_building(&job, curve, NULL);
    for (int key = 0; good && key < pt_count(curve->times); key++) {
        const float time = curve->times[key];
        const float within = pt_clampf(time, range.first, range.last);
        const bool inside = pt_time_range_contains(range, time);
        const float time_scales[2] = {inside && time > range.first + PT_KEY_TOLERANCE ? time_scale : 1,
                                      inside && time < range.last - PT_KEY_TOLERANCE ? time_scale : 1};
        add_key(&job, curve, key,
                time <= range.first ? time
                                    : range.first + (within - range.first) * time_scale + (time - within),
                time_scales);
    }
    return finish_building(&job, good, curve);
}

bool pt_curve_assemble(pt_curve *curve, const pt_placed_key *keys, int count)
{
    optional_arrays has = {0};
    add_source(&has, curve);
    for (int i = 0; i < count; i++) {
        add_source(&has, keys[i].source);
    }
    curve_builder job;
    const bool good = allocate_keys(&job, curve, count, has);
    for (int i = 0; good && i < count; i++) {
        /* Keys that were no neighbours meet as those of two curves do. */
        job.source = i > 0 && keys[i].key == keys[i - 1].key + 1 ? job.source : NULL;
        add_key(&job, keys[i].source, keys[i].key, keys[i].time, keys[i].time_scales);
    }
    return finish_building(&job, good, curve);
}
