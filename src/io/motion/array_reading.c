#include "io/motion/array_reading.h"

#include <string.h>

#include "io/motion/features.h"

enum { PROBED_SAMPLES = 4, PROBED_FRAMES = 32, FOOT_CONTACTS = 4 };

/* A foot contact is 0 or 1, and a generator stays near those. Normalising takes 0 to about -2.4. */
static const float LOWEST_CONTACT = -1;

pt_readings pt_readings_of(const pt_array *array, pt_layout_choice choice)
{
    pt_readings readings = {0};
    if (choice.only) {
        pt_readings_add(&readings, array, choice.only);
    }
    for (int i = 0; !choice.only && pt_joint_layout_at(i); i++) {
        if (!choice.name || pt_text_choice(choice.name, pt_joint_layout_at(i)->name) == 0) {
            pt_readings_add(&readings, array, pt_joint_layout_at(i));
        }
    }
    return readings;
}

static void copy_frame(const pt_array_axes *axes, const pt_tensor *tensor, int sample, int frame,
                       float *values)
{
    const size_t start = pt_array_axes_frame_start(axes, tensor, sample, frame);
    const int width = pt_array_axes_width(axes);
    for (int i = 0; i < width; i++) {
        values[i] = pt_array_axes_value(axes, tensor, start, i);
    }
}

/* `values` has pt_array_axes_width numbers for each frame. */
static pt_vec3 *to_positions(const pt_array_axes *axes, const float *values, int frames, pt_arena *arena)
{
    const size_t frame_size = (size_t)axes->layout->count * sizeof(pt_vec3);
    pt_vec3 *positions = pt_arena_allocate(arena, frames, frame_size);
    if (positions && axes->has_features) {
        pt_features_decode(axes->layout, values, frames, positions);
    } else if (positions) {
        memcpy(positions, values, (size_t)frames * frame_size);
    }
    return positions;
}

static bool is_zero_frame(const pt_array_axes *axes, const pt_tensor *tensor, int sample, int frame)
{
    const size_t start = pt_array_axes_frame_start(axes, tensor, sample, frame);
    for (int i = 0; i < pt_array_axes_width(axes); i++) {
        if (pt_array_axes_value(axes, tensor, start, i) != 0) {
            return false;
        }
    }
    return true;
}

pt_vec3 *pt_array_positions(const pt_array_axes *axes, const pt_tensor *tensor, int sample, int frames,
                            pt_arena *arena)
{
    const size_t width = (size_t)pt_array_axes_width(axes);
    pt_arena scratch = {0};
    float *values = pt_arena_allocate(&scratch, frames, width * sizeof *values);
    for (int frame = 0; values && frame < frames; frame++) {
        float *row = values + (size_t)frame * width;
        copy_frame(axes, tensor, sample, frame, row);
        const bool is_lost =
            frames > 1 && axes->layout->count > 1 && is_zero_frame(axes, tensor, sample, frame);
        for (size_t i = 0; is_lost && i < width; i++) {
            row[i] = NAN;
        }
    }
    pt_vec3 *positions = values ? to_positions(axes, values, frames, arena) : NULL;
    pt_arena_release(&scratch);
    return positions;
}

int pt_array_unpadded_frames(const pt_array_axes *axes, const pt_tensor *tensor, int sample)
{
    int frames = axes->frames;
    while (frames > 1 && is_zero_frame(axes, tensor, sample, frames - 1)) {
        frames--;
    }
    return frames;
}

/* What frames from across an array show, in one reading. */
typedef struct probe {
    float misfit;
    bool is_normalised;
} probe;

static bool has_negative_contact(const pt_array_axes *axes, const pt_tensor *tensor, int sample, int frame)
{
    const size_t start = pt_array_axes_frame_start(axes, tensor, sample, frame);
    const int width = tensor->array.shape[axes->column_axis];
    bool found = false;
    for (int column = width - FOOT_CONTACTS; column < width; column++) {
        found |= pt_array_axes_value(axes, tensor, start, column) < LOWEST_CONTACT;
    }
    return found;
}

/* Replaces the first row by the mean of each column's finite values. */
static void average_rows(float *rows, int count, int width)
{
    for (int column = 0; column < width; column++) {
        double sum = 0;
        int finite = 0;
        for (int row = 0; row < count; row++) {
            const float value = rows[row * width + column];
            sum += isfinite(value) ? (double)value : 0;
            finite += isfinite(value) != 0;
        }
        rows[column] = finite > 0 ? (float)(sum / finite) : NAN;
    }
}

/* A poor generator's frames may be no bodies, but their mean is still the dataset's mean pose. The mean of
 * normalised rows is no body. `pose` is scratch for one frame. */
static bool has_misshapen_mean(const pt_array_axes *axes, float *rows, int count, pt_vec3 *pose)
{
    average_rows(rows, count, pt_array_axes_width(axes));
    pt_features_decode(axes->layout, rows, 1, pose);
    const pt_body_track track = pt_body_track_of(axes->layout, pose, 1);
    const float misfit = pt_body_track_misfit(&track);
    return misfit > PT_MAX_BODY_MISFIT && isfinite(misfit);
}

/* False if memory runs out. */
static bool probe_reading(probe *result, const pt_array_axes *axes, const pt_tensor *tensor,
                          pt_arena *scratch)
{
    *result = (probe){0, false};
    if (!pt_joint_layout_is_body(axes->layout)) {
        return true;
    }
    enum { COUNT = PROBED_SAMPLES * PROBED_FRAMES };
    const int width = pt_array_axes_width(axes);
    float *values = pt_arena_allocate(scratch, COUNT, (size_t)width * sizeof *values);
    int negative_contacts = 0;
    for (int i = 0; values && i < COUNT; i++) {
        const int sample = (int)((int64_t)axes->samples * (i / PROBED_FRAMES) / PROBED_SAMPLES);
        const int frames = pt_array_unpadded_frames(axes, tensor, sample);
        const int slot = i % PROBED_FRAMES * PROBED_SAMPLES + i / PROBED_FRAMES;
        const int frame = (int)((int64_t)frames * slot / COUNT);
        copy_frame(axes, tensor, sample, frame, values + i * width);
        negative_contacts += axes->has_features && has_negative_contact(axes, tensor, sample, frame);
    }
    pt_vec3 *positions = values ? to_positions(axes, values, COUNT, scratch) : NULL;
    if (positions) {
        const pt_body_track track = pt_body_track_of(axes->layout, positions, COUNT);
        result->misfit = pt_body_track_misfit(&track);
        result->is_normalised =
            axes->has_features &&
            (negative_contacts > COUNT / 4 ||
             (result->misfit > PT_MAX_BODY_MISFIT && has_misshapen_mean(axes, values, COUNT, positions)));
    }
    return positions != NULL;
}

/* Fails if another layout has the same number of joints as the chosen one. */
static pt_status check_ambiguity(const pt_array_reading *reading, const pt_readings *readings,
                                 pt_error *error)
{
    const pt_joint_layout *best = reading->axes.layout;
    for (int i = 0; i < readings->count; i++) {
        const pt_joint_layout *other = readings->items[i].layout;
        if (other == best || other->stored != best->stored) {
            continue;
        }
        if (reading->is_body) {
            return pt_fail(
                error, PT_BAD_INPUT,
                "%d joints can be in two orders: add --layout %s, which the limbs' lengths fit better, "
                "or --layout %s",
                best->stored, best->name, other->name);
        }
        return pt_fail(
            error, PT_BAD_INPUT,
            "%d joints can be in two orders: add --layout %s or --layout %s, or --skeleton FILE for another",
            best->stored, best->name, other->name);
    }
    return PT_OK;
}

pt_status pt_array_reading_choose(pt_array_reading *reading, const pt_readings *readings,
                                  const pt_tensor *tensor, pt_error *error)
{
    pt_arena scratch = {0};
    probe probes[PT_MAX_READINGS] = {{0, false}};
    int best = 0;
    int features = -1;
    bool good = true;
    for (int i = 0; good && i < readings->count; i++) {
        good = probe_reading(&probes[i], &readings->items[i], tensor, &scratch);
        best = probes[i].misfit < probes[best].misfit ? i : best;
        features = features < 0 && readings->items[i].has_features ? i : features;
    }
    pt_arena_release(&scratch);
    if (!good) {
        return pt_fail_memory(error);
    }
    reading->is_body = probes[best].misfit <= PT_MAX_BODY_MISFIT;
    best = reading->is_body ? best : pt_max(features, 0);
    reading->axes = readings->items[best];
    pt_array_axes_check_time(&reading->axes, tensor);
    if (probes[best].is_normalised) {
        return pt_fail(
            error, PT_BAD_INPUT,
            "its rows of %d features are still normalised: save rows * Std + Mean, with the dataset's "
            "Std.npy and Mean.npy",
            tensor->array.shape[reading->axes.column_axis]);
    }
    return check_ambiguity(reading, readings, error);
}
