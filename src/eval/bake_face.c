#include "eval/bake_face.h"

#include "anim/curve_edit.h"
#include "anim/face/channels.h"
#include "anim/face/expressions.h"
#include "anim/face/gaze.h"
#include "base/buffer.h"
#include "eval/animate.h"
#include "eval/bake_times.h"

/* A segment is halved while its middle is further than this from a straight line. That finds the corners and
 * jumps which overrides and binary expressions make between keys, to within 1/64 of a frame. */
static const float WEIGHT_TOLERANCE = 1e-3F;
enum { MAX_HALVINGS = 6 };

bool pt_gaze_turns_bones(const pt_document *document, int object)
{
    const pt_property_path gaze = pt_face_path(PT_GAZE, NULL);
    const pt_action *action = pt_document_action_of(document, object);
    bool has_gaze = pt_curves_find(document->objects[object].edits, gaze) ||
                    (action && pt_curves_find(action->curves, gaze));
    for (int i = 0; action && !has_gaze && i < pt_count(action->strips); i++) {
        has_gaze = pt_curves_find(pt_strip_curves(document->actions, &action->strips[i]), gaze) != NULL;
    }
    const pt_eyes eyes = has_gaze ? pt_object_eyes(&document->objects[object]) : (pt_eyes){0};
    return pt_eyes_are_bones(&eyes);
}

bool pt_document_mute_gaze(const pt_document **document, int object)
{
    pt_object *own = pt_document_edit_object(document, object);
    pt_face *face = own ? pt_block_resize(own->face, &pt_face_type, 1) : NULL;
    if (face) {
        face->look = PT_LOOK_NOTHING;
        own->face = face;
    }
    return face != NULL;
}

/* A new reference to the document with one object's properties at a time, or NULL. */
static const pt_document *animate(const pt_document *document, int object, float time)
{
    const pt_document *animated = pt_block_retain(document);
    if (!pt_animate_object(&(pt_pose){NULL, document, &animated, object}, time)) {
        pt_block_release(animated);
        return NULL;
    }
    return animated;
}

/* The curves are the only owners of their values. */
static bool sample_channels(const pt_document *document, int object, pt_curve *curves, int key)
{
    const pt_document *animated = animate(document, object, curves[0].times[key]);
    for (int i = 0; animated && i < pt_count(curves); i++) {
        pt_property_handle handle;
        if (pt_property_resolve(document, object, curves[i].path, &handle)) {
            pt_property_get(animated, handle,
                            (float *)pt_block_edit(curves[i].values) + key * curves[i].width);
        }
    }
    pt_block_release(animated);
    return animated != NULL;
}

static bool append_face_curves(const pt_curve *source, const pt_curve **curves)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(source); i++) {
        good = !pt_property_is_face(source[i].path.property) || pt_curves_append_copy(curves, &source[i]);
    }
    return good;
}

bool pt_bake_face_curves(const pt_document *document, int object, const float *times, const pt_curve **curves)
{
    const pt_action *action = pt_document_action_of(document, object);
    if (!action || pt_count(action->strips) == 0) {
        return !action || append_face_curves(action->curves, curves);
    }
    const pt_curve *paths = pt_face_animated_paths(document, object);
    pt_curve *sampled = paths ? pt_curves_edit(&paths) : NULL;
    bool good = sampled != NULL;
    for (int i = 0; good && i < pt_count(sampled); i++) {
        sampled[i].times = pt_block_retain(times);
        sampled[i].values = pt_block_create(&pt_floats_type, pt_count(times) * sampled[i].width);
        good = sampled[i].values != NULL;
    }
    for (int key = 0; good && pt_count(sampled) > 0 && key < pt_count(times); key++) {
        good = sample_channels(document, object, sampled, key);
    }
    good = good && append_face_curves(sampled, curves);
    pt_block_release(paths);
    return good;
}

/* A row is a time, and then the weights of all the object's bindings. */
typedef struct weight_baker {
    const pt_document *document;
    int object;
    int width;        /* floats in a row */
    pt_buffer rows;   /* that are kept */
    float *pending;   /* room for MAX_HALVINGS + 2 rows: the ends of the segments that are being halved */
    pt_arena scratch; /* of one sample */
} weight_baker;

static int row_count(const weight_baker *job)
{
    return (int)(job->rows.size / sizeof(float) / (size_t)job->width);
}

static const float *row_at(const weight_baker *job, int row)
{
    return (const float *)(const void *)job->rows.bytes + (size_t)row * (size_t)job->width;
}

static bool sample_row(weight_baker *job, float time, float *row)
{
    const pt_document *animated = animate(job->document, job->object, time);
    pt_expression_mix mix;
    pt_arena_reset(&job->scratch);
    const bool good =
        animated && pt_expression_mix_create(&mix, &animated->objects[job->object], &job->scratch);
    *row++ = time;
    for (int i = 0; good && i < pt_count(mix.object->bindings); i++) {
        pt_expression_mix_morphs(&mix, i, row);
        row += pt_count(mix.object->bindings[i].morph_weights);
    }
    pt_block_release(animated);
    return good;
}

/* Of a run of equal rows, only the first and the last are kept. */
static void keep_row(weight_baker *job, const float *row)
{
    const int count = row_count(job);
    const size_t size = (size_t)job->width * sizeof *row;
    if (count >= 2 && memcmp(row + 1, row_at(job, count - 1) + 1, size - sizeof *row) == 0 &&
        memcmp(row + 1, row_at(job, count - 2) + 1, size - sizeof *row) == 0) {
        job->rows.size -= size;
    }
    pt_buffer_append(&job->rows, row, size);
}

static bool is_halfway(const weight_baker *job, const float *from, const float *middle, const float *to)
{
    bool is_near = true;
    for (int i = 1; is_near && i < job->width; i++) {
        is_near = fabsf(middle[i] - (from[i] + to[i]) / 2) <= WEIGHT_TOLERANCE;
    }
    return is_near;
}

/* Keeps the rows from the last one that was kept up to a time. */
static bool sample_up_to(weight_baker *job, float time)
{
    int halvings[MAX_HALVINGS + 2] = {0};
    bool good = sample_row(job, time, job->pending);
    for (int top = 0; good && top >= 0; good = good && !job->rows.failed) {
        float *to = job->pending + top * job->width;
        const float *from = row_at(job, row_count(job) - 1);
        const float middle = (from[0] + to[0]) / 2;
        const bool can_halve = halvings[top] < MAX_HALVINGS && middle > from[0] && middle < to[0];
        good = !can_halve || sample_row(job, middle, to + job->width);
        if (good && can_halve && !is_halfway(job, from, to + job->width, to)) {
            halvings[top]++;
            halvings[top + 1] = halvings[top];
            top++;
        } else {
            keep_row(job, to);
            top--;
        }
    }
    return good;
}

static bool sample_rows(weight_baker *job, const float *moment)
{
    const float *times = moment ? NULL : pt_bake_times(job->document, PT_EXPORT_FPS);
    bool good = (moment || times) && sample_row(job, moment ? *moment : times[0], job->pending);
    if (good) {
        job->pending[0] = moment ? 0 : times[0];
        keep_row(job, job->pending);
        good = !job->rows.failed;
    }
    for (int key = 1; good && key < pt_count(times); key++) {
        good = sample_up_to(job, times[key]);
    }
    pt_block_release(times);
    return good;
}

/* A new block of `count` floats of each row, from `first` on; NULL if memory runs out. */
static float *copy_columns(const weight_baker *job, int first, int count)
{
    const int64_t size = (int64_t)row_count(job) * count;
    float *columns = size < INT32_MAX ? pt_block_create(&pt_floats_type, (int)size) : NULL;
    for (int row = 0; columns && row < row_count(job); row++) {
        memcpy(columns + row * count, row_at(job, row) + first, (size_t)count * sizeof *columns);
    }
    return columns;
}

static bool stays_at_rest(const weight_baker *job, int first, const float *rest)
{
    bool stays = true;
    for (int row = 0; stays && row < row_count(job); row++) {
        for (int i = 0; i < pt_count(rest); i++) {
            stays &= row_at(job, row)[first + i] == rest[i];
        }
    }
    return stays;
}

static bool append_mesh_curves(const weight_baker *job, const pt_curve **curves)
{
    const pt_binding *bindings = job->document->objects[job->object].bindings;
    const float *times = copy_columns(job, 0, 1);
    bool good = times != NULL;
    for (int i = 0, first = 1; good && i < pt_count(bindings); i++) {
        const int width = pt_count(bindings[i].morph_weights);
        if (!stays_at_rest(job, first, bindings[i].morph_weights)) {
            const pt_curve curve = {pt_bone_path(bindings[i].node, PT_MORPH_WEIGHTS), PT_LINEAR, width, times,
                                    .values = copy_columns(job, first, width)};
            good = curve.values && pt_curves_append_copy(curves, &curve);
            pt_block_release(curve.values);
        }
        first += width;
    }
    pt_block_release(times);
    return good;
}

static bool replace_face_curves(const weight_baker *job, const pt_curve **curves)
{
    const pt_curve *source = *curves;
    bool good = true;
    *curves = NULL;
    for (int i = 0; good && i < pt_count(source); i++) {
        const pt_property property = source[i].path.property;
        good = pt_property_is_face(property) || property == PT_MORPH_WEIGHTS ||
               pt_curves_append_copy(curves, &source[i]);
    }
    pt_block_release(source);
    return good && append_mesh_curves(job, curves);
}

bool pt_bake_morph_weights(const pt_document *document, int object, const float *moment,
                           const pt_curve **curves)
{
    const pt_curve *paths = pt_face_animated_paths(document, object);
    if (!paths) {
        return false;
    }
    const int path_count = pt_count(paths);
    pt_block_release(paths);
    if (path_count == 0) {
        return true;
    }
    weight_baker job = {document, object, .width = 1};
    const pt_binding *bindings = document->objects[object].bindings;
    for (int i = 0; i < pt_count(bindings); i++) {
        job.width += pt_count(bindings[i].morph_weights);
    }
    job.pending = pt_block_create(&pt_floats_type, (MAX_HALVINGS + 2) * job.width);
    const bool good = job.pending && sample_rows(&job, moment) && replace_face_curves(&job, curves);
    pt_block_release(job.pending);
    pt_buffer_release(&job.rows);
    pt_arena_release(&job.scratch);
    return good;
}
