#include "ops/flight/flight_times.h"

#include "anim/curve_edit.h"
#include "anim/frame_grid.h"

enum { SAMPLES_PER_INTERVAL = 4, MAX_FRAMES = 600 };

/* Seconds: the least time between two keys of a flight, and how long before a step its held pose is keyed. */
static const float MIN_GAP = 8 * PT_KEY_TOLERANCE;
static const float BEFORE_STEP = 10 * PT_KEY_TOLERANCE;

/* Seconds: a frame that is nearer to a pose's key is left to that key. */
static const float FRAME_MARGIN = 0.004F;

typedef struct sample_list {
    pt_fit_sample *samples;
    int count;
    pt_frame_grid grid;
    double frame_step;
} sample_list;

/* Adds a time that may get a key, and the samples that lead to it. None lead across a step. */
static void add_time(sample_list *list, float time, pt_fit_rank rank)
{
    const float previous = list->samples[list->count - 1].time;
    for (int i = 1; time - previous > BEFORE_STEP + MIN_GAP && i < SAMPLES_PER_INTERVAL; i++) {
        const float between = previous + (time - previous) * (float)i / SAMPLES_PER_INTERVAL;
        list->samples[list->count++] = (pt_fit_sample){.time = between};
    }
    list->samples[list->count++] = (pt_fit_sample){.time = time, .rank = rank};
}

/* Adds a pose's time, and the frames that lead to it. */
static void add_pose(sample_list *list, float time)
{
    const double start = (double)(list->samples[list->count - 1].time + FRAME_MARGIN);
    const double first_frame = floor((start - list->grid.offset) * list->grid.rate / list->frame_step) + 1;
    for (int i = 0;; i++) {
        const float frame_time = (float)pt_frame_time(list->grid, (first_frame + i) * list->frame_step);
        if (frame_time > time - FRAME_MARGIN) {
            break;
        }
        if (frame_time > list->samples[list->count - 1].time + MIN_GAP) {
            add_time(list, frame_time, PT_FIT_FRAME);
        }
    }
    add_time(list, time, PT_FIT_POSE);
}

static void add_pose_if_apart(sample_list *list, float time, float end)
{
    if (time > list->samples[list->count - 1].time + MIN_GAP && time < end - MIN_GAP) {
        add_pose(list, time);
    }
}

static bool pose_steps_at(const pt_curve *curves, float time)
{
    bool steps = false;
    for (int i = 0; !steps && i < pt_count(curves); i++) {
        const int key =
            pt_property_is_transform(curves[i].path.property) ? pt_curve_key_at(&curves[i], time) : -1;
        steps = key > 0 && pt_curve_mode(&curves[i], key - 1) == PT_STEP;
    }
    return steps;
}

static pt_fit_sample *list_times(const pt_action *poses, pt_frame_grid grid, pt_time_range range,
                                 pt_arena *arena, int *count)
{
    int key_count = 0;
    const float *keys = pt_action_key_times(poses, arena, &key_count);
    sample_list list = {
        .samples = pt_arena_allocate(arena, SAMPLES_PER_INTERVAL * (2 * key_count + MAX_FRAMES + 3),
                                     sizeof *list.samples),
        .grid = grid,
        .frame_step = floor((double)(range.last - range.first) * grid.rate / MAX_FRAMES) + 1,
    };
    if (!keys || !list.samples) {
        return NULL;
    }
    list.samples[list.count++] = (pt_fit_sample){.time = range.first, .rank = PT_FIT_POSE};
    for (int i = 0; i < key_count; i++) {
        if (pt_time_range_contains(range, keys[i]) && pose_steps_at(poses->curves, keys[i])) {
            add_pose_if_apart(&list, keys[i] - BEFORE_STEP, range.last);
        }
        add_pose_if_apart(&list, keys[i], range.last);
    }
    add_pose(&list, range.last);
    *count = list.count;
    return list.samples;
}

pt_fit_sample *pt_flight_sample_times(const pt_document *document, int object, pt_property_path replaced,
                                      pt_time_range range, pt_arena *arena, int *count)
{
    pt_action poses = {.curves = pt_block_retain(pt_document_action_of(document, object)->curves)};
    pt_fit_sample *samples =
        pt_curves_remove(&poses.curves, replaced)
            ? list_times(&poses, pt_document_frame_grid(document, object), range, arena, count)
            : NULL;
    pt_block_release(poses.curves);
    return samples;
}
