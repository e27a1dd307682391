#include "ops/clean/reduction_window.h"

#include "anim/sample.h"
#include "ops/clean/resampling.h"

bool pt_reduction_allocate(pt_reduction *job, int max_frames)
{
    pt_arena *arena = &job->clip->arena;
    const size_t nodes = (size_t)job->clip->node_count;
    const size_t probes = (size_t)pt_max(job->probes.count, 1);
    job->parent_space = pt_vector_affine_from(&job->clip->parent_space);
    job->locals = pt_arena_allocate(arena, max_frames, nodes * sizeof *job->locals);
    job->world = pt_arena_allocate(arena, max_frames, nodes * sizeof *job->world);
    job->wanted = pt_arena_allocate(arena, max_frames, probes * sizeof *job->wanted);
    job->carried = pt_arena_allocate(arena, max_frames, probes * sizeof *job->carried);
    job->trial = pt_arena_allocate(arena, 1, nodes * sizeof *job->trial);
    return job->locals && job->world && job->wanted && job->carried && job->trial;
}

static pt_vector_transform *locals_at(const pt_reduction *job, int frame)
{
    return job->locals + frame * job->clip->node_count;
}

static pt_vector_affine *world_at(const pt_reduction *job, int frame)
{
    return job->world + frame * job->clip->node_count;
}

/* `world` is a row in which the node's parent has been posed. */
static inline pt_vector_affine pose_node(const pt_reduction *job, const pt_vector_affine *world, int node,
                                         const pt_vector_transform *local)
{
    const int parent = job->clip->nodes[node].parent;
    return pt_vector_affine_pose(parent == PT_NO_NODE ? &job->parent_space : &world[parent], local);
}

/* A zero quaternion counts as no rotation. */
static pt_float4 part_from(pt_property part, const float *value)
{
    pt_transform transform = PT_TRANSFORM_IDENTITY;
    pt_property_write(&transform, part, value);
    return pt_vector_transform_from(&transform).parts[part];
}

/* A segment that has become linear no longer has quite the original's shape. */
static void apply_conversions(const pt_reduction *job, int frame)
{
    const pt_clip *clip = job->clip;
    pt_vector_transform *locals = locals_at(job, frame);
    bool has_changed = false;
    for (int node = 0; job->mode == PT_LINEAR && node < clip->node_count; node++) {
        for (pt_property part = PT_TRANSLATION; part <= PT_SCALE; part++) {
            const int curve = clip->nodes[node].curves[part];
            if (curve != PT_NO_CURVE && job->curves[curve].keys.is_converted) {
                float value[4];
                pt_curve_sample(&job->curves[curve].keys.curve, job->times[frame], value);
                locals[node].parts[part] = part_from(part, value);
                has_changed = true;
            }
        }
        if (has_changed) {
            world_at(job, frame)[node] = pose_node(job, world_at(job, frame), node, &locals[node]);
        }
    }
}

void pt_reduction_load(pt_reduction *job, const pt_clip_frames *frames)
{
    const pt_clip *clip = job->clip;
    job->times = frames->times;
    job->is_key = frames->is_key;
    job->frame_count = frames->count;
    for (int frame = 0; frame < frames->count; frame++) {
        pt_vector_transform *locals = locals_at(job, frame);
        pt_vector_affine *world = world_at(job, frame);
        const int row = frame * job->probes.count;
        for (int node = 0; node < clip->node_count; node++) {
            const pt_transform local = pt_clip_local(clip, clip->curves, node, frames->times[frame]);
            locals[node] = pt_vector_transform_from(&local);
            world[node] = pose_node(job, world, node, &locals[node]);
            for (int i = job->probes.spans[node].first; i < job->probes.spans[node].own_end; i++) {
                job->wanted[row + i] = pt_probe_set_moved(&world[node], &job->probes.sets[i]);
                job->carried[row + i] = job->probes.sets[i];
            }
        }
        apply_conversions(job, frame);
    }
}

/* The square of the furthest that any of the probes, under the matrix, is from where it is wanted. */
static inline float squared_miss(const pt_vector_affine *matrix, const pt_probe_set *sets,
                                 const pt_probe_set *wanted, int count)
{
    pt_float4 largest = {0};
    for (int i = 0; i < count; i++) {
        const pt_probe_set moved = pt_probe_set_moved(matrix, &sets[i]);
        const pt_probe_set miss = {moved.x - wanted[i].x, moved.y - wanted[i].y, moved.z - wanted[i].z};
        const pt_float4 squared = miss.x * miss.x + miss.y * miss.y + miss.z * miss.z;
        const pt_int4 is_larger = squared > largest;
        largest = (pt_float4)(((pt_int4)squared & is_larger) | ((pt_int4)largest & ~is_larger));
    }
    return pt_maxf(pt_maxf(largest[0], largest[1]), pt_maxf(largest[2], largest[3]));
}

static inline void follow_chord(const pt_reduction *job, pt_reduced_channel channel, int frame,
                                pt_vector_transform *local)
{
    if (channel.curve == PT_NO_CURVE || !job->curves[channel.curve].is_active) {
        return;
    }
    const pt_thinned_curve *keys = &job->curves[channel.curve].keys;
    const float fraction = (job->times[frame] - keys->quick.start) * keys->quick.rate;
    float value[4];
    if (fraction > 0 && fraction < 1) {
        local->parts[channel.part] = pt_quick_chord_value(&keys->quick, fraction);
    } else if (pt_thinned_curve_sample_chord(keys, job->times[frame], value)) {
        local->parts[channel.part] = part_from(channel.part, value);
    }
}

static inline pt_vector_transform follow_chords(const pt_reduction *job, int node, int frame)
{
    pt_vector_transform local = locals_at(job, frame)[node];
    for (pt_property part = PT_TRANSLATION; part <= PT_SCALE; part++) {
        follow_chord(job, (pt_reduced_channel){job->clip->nodes[node].curves[part], node, part}, frame,
                     &local);
    }
    return local;
}

/* For a curve that moves no node. */
static bool value_fits(const pt_reduction *job, int index, int frame)
{
    const pt_reduced_curve *own = &job->curves[index];
    const int width = own->keys.curve.width;
    float *wanted = job->values + width;
    if (!pt_thinned_curve_sample_chord(&own->keys, job->times[frame], job->values)) {
        return true;
    }
    pt_curve_sample(&job->clip->curves[index], job->times[frame], wanted);
    float distance = 0;
    for (int i = 0; i < width; i++) {
        const float miss = fabsf(job->values[i] - wanted[i]);
        if (miss > own->limits[i]) {
            return false;
        }
        distance += own->distances ? miss * own->distances[i] : 0;
    }
    return distance <= job->tolerance;
}

static bool frame_fits(pt_reduction *job, int frame)
{
    const pt_clip *clip = job->clip;
    const pt_probe_set *wanted = job->wanted + frame * job->probes.count;
    for (int node = 0; node < clip->node_count; node++) {
        const pt_vector_transform local = follow_chords(job, node, frame);
        const pt_probe_span span = job->probes.spans[node];
        job->trial[node] = pose_node(job, job->trial, node, &local);
        if (squared_miss(&job->trial[node], job->probes.sets + span.first, wanted + span.first,
                         span.own_end - span.first) > job->tolerance * job->tolerance) {
            return false;
        }
    }
    for (int curve = 0; curve < pt_count(clip->curves); curve++) {
        if (job->curves[curve].limits && !value_fits(job, curve, frame)) {
            return false;
        }
    }
    return true;
}

void pt_reduction_bridge_span(pt_reduction *job, pt_window_span span)
{
    const pt_time_range range = {job->times[span.from], job->times[span.to]};
    for (int curve = 0; curve < pt_count(job->clip->curves); curve++) {
        pt_thinned_curve *keys = &job->curves[curve].keys;
        if (job->curves[curve].is_active) {
            int first = 0;
            int last = 0;
            pt_curve_keys_within(&keys->curve, range, &first, &last);
            pt_thinned_curve_bridge(keys, first, last);
        }
    }
}

/* The frames inside a span, from the middle on, where a chord is most likely to miss. */
static int frame_to_test(pt_window_span span, int index)
{
    const int inside = span.to - span.from - 1;
    const int shifted = index + inside / 2;
    return span.from + 1 + (shifted < inside ? shifted : shifted - inside);
}

bool pt_reduction_span_fits(pt_reduction *job, pt_window_span span)
{
    for (int i = 0; i < span.to - span.from - 1; i++) {
        const int frame = frame_to_test(span, i);
        if (job->is_key[frame] != span.between_keys && !frame_fits(job, frame)) {
            return false;
        }
    }
    return true;
}

void pt_reduction_drop_span(pt_reduction *job, pt_window_span span)
{
    for (int frame = span.from + 1; frame < span.to; frame++) {
        pt_vector_transform *locals = locals_at(job, frame);
        pt_vector_affine *world = world_at(job, frame);
        for (int node = 0; node < job->clip->node_count; node++) {
            locals[node] = follow_chords(job, node, frame);
            world[node] = pose_node(job, world, node, &locals[node]);
        }
    }
    for (int curve = 0; curve < pt_count(job->clip->curves); curve++) {
        pt_thinned_curve_accept_chord(&job->curves[curve].keys);
    }
}

static bool descendants_fit(const pt_reduction *job, pt_reduced_channel channel, int frame)
{
    pt_vector_transform local = locals_at(job, frame)[channel.node];
    follow_chord(job, channel, frame, &local);
    const pt_vector_affine world = pose_node(job, world_at(job, frame), channel.node, &local);
    const pt_probe_span span = job->probes.spans[channel.node];
    const int first = frame * job->probes.count + span.first;
    return squared_miss(&world, job->carried + first, job->wanted + first, span.end - span.first) <=
           job->tolerance * job->tolerance;
}

bool pt_reduction_chord_fits(pt_reduction *job, pt_reduced_channel channel, pt_window_span span)
{
    for (int i = 0; i < span.to - span.from - 1; i++) {
        const int frame = frame_to_test(span, i);
        if (job->is_key[frame] != span.between_keys &&
            !(channel.node == PT_NO_NODE ? value_fits(job, channel.curve, frame)
                                         : descendants_fit(job, channel, frame))) {
            return false;
        }
    }
    return true;
}

void pt_reduction_accept_chord(pt_reduction *job, pt_reduced_channel channel, pt_window_span span)
{
    for (int frame = span.from + 1; channel.node != PT_NO_NODE && frame < span.to; frame++) {
        follow_chord(job, channel, frame, &locals_at(job, frame)[channel.node]);
    }
    pt_thinned_curve_accept_chord(&job->curves[channel.curve].keys);
}

void pt_reduction_carry_up(pt_reduction *job, int node)
{
    const pt_vector_affine identity = pt_vector_affine_from(&PT_AFFINE_IDENTITY);
    const pt_probe_span span = job->probes.spans[node];
    for (int frame = 0; span.end > span.first && frame < job->frame_count; frame++) {
        const pt_vector_affine local = pt_vector_affine_pose(&identity, &locals_at(job, frame)[node]);
        pt_probe_set *carried = job->carried + frame * job->probes.count;
        for (int i = span.first; i < span.end; i++) {
            carried[i] = pt_probe_set_moved(&local, &carried[i]);
        }
    }
}

float pt_reduction_error(const pt_reduction *job)
{
    return sqrtf(
        squared_miss(&job->parent_space, job->carried, job->wanted, job->frame_count * job->probes.count));
}
