#include "editor/view/motion_path.h"

#include <stdlib.h>
#include <string.h>

#include "anim/frame_rate.h"
#include "editor/keying.h"
#include "editor/seeking.h"
#include "eval/springs/apply.h"

enum {
    LINE_RATE = 72, /* points a second, at the least, so that the line follows the arc between two frames */
    MAX_SUBSTEPS = 4,
    DENSE_FRAMES = 4,          /* the length of the shortest run of keys that is dense */
    MAX_PREVIEWED_KEYS = 2000, /* of a curve; keying a longer one for each picture would be slow */
};

void pt_motion_path_release(pt_motion_path *path)
{
    free(path->points);
    pt_block_release(path->source);
    pt_block_release(path->traced);
    *path = (pt_motion_path){0};
}

static pt_bone_handle subject_of(const pt_editor *editor)
{
    return (pt_bone_handle){editor->selection.object,
                            editor->tools.mode == PT_MODE_OBJECT ? PT_NO_BONE : editor->selection.joint};
}

/* Whether a curve places the subject's object, or poses the subject or one of its ancestors. */
static bool moves_subject(const pt_curve *curve, const pt_armature *armature, int bone)
{
    const pt_property property = curve->path.property;
    if (!pt_property_is_transform(property)) {
        return property >= PT_OBJECT_TRANSLATION && property <= PT_OBJECT_SCALE;
    }
    while (bone != PT_NO_BONE && strcmp(armature->bones[bone].name, curve->path.bone) != 0) {
        bone = armature->bones[bone].parent;
    }
    return bone != PT_NO_BONE;
}

typedef struct key_list {
    pt_buffer storage;
    const float *times; /* ascending */
    int count;
} key_list;

/* The times in a range at which the subject has keys. The caller releases the storage. */
static key_list list_keys(const pt_document *document, pt_bone_handle subject, pt_time_range range)
{
    const pt_action *action = pt_document_action_of(document, subject.object);
    key_list keys = {0};
    const float *last_listed = NULL;
    for (int i = 0; action && i < pt_count(action->curves); i++) {
        const pt_curve *curve = &action->curves[i];
        if (curve->times != last_listed &&
            moves_subject(curve, document->objects[subject.object].armature, subject.bone)) {
            const int first = pt_curve_keys_up_to(curve, range.first - PT_KEY_TOLERANCE);
            const int end = pt_curve_keys_up_to(curve, range.last + PT_KEY_TOLERANCE);
            pt_buffer_append(&keys.storage, curve->times + first, (size_t)(end - first) * sizeof(float));
            last_listed = curve->times;
        }
    }
    if (keys.storage.size > 0 && !keys.storage.failed) {
        keys.count = pt_times_sort((float *)keys.storage.bytes, (int)(keys.storage.size / sizeof(float)));
        keys.times = (const float *)keys.storage.bytes;
    }
    return keys;
}

static pt_time_range widened(pt_time_range range, pt_frame_grid grid)
{
    const float margin = (float)((DENSE_FRAMES + 0.5) / grid.rate);
    return (pt_time_range){range.first - margin, range.last + margin};
}

/* Whether DENSE_FRAMES + 1 keys in a row, one of which is this key, lie on successive frames. */
static bool is_dense(const key_list *keys, int key, pt_frame_grid grid)
{
    for (int first = pt_max(key - DENSE_FRAMES, 0); first <= key && first + DENSE_FRAMES < keys->count;
         first++) {
        if ((double)(keys->times[first + DENSE_FRAMES] - keys->times[first]) * grid.rate <
            DENSE_FRAMES + 0.5) {
            return true;
        }
    }
    return false;
}

bool pt_editor_path_is_dense_at(const pt_editor *editor, float time)
{
    const pt_frame_grid grid = pt_editor_frame_grid(editor);
    key_list keys =
        list_keys(editor->document, subject_of(editor), widened((pt_time_range){time, time}, grid));
    bool found = false;
    for (int key = 0; key < keys.count; key++) {
        found |= fabs((double)(keys.times[key] - time)) * grid.rate < 0.6 && is_dense(&keys, key, grid);
    }
    pt_buffer_release(&keys.storage);
    return found;
}

static int most_keys(const pt_action *action)
{
    return action ? pt_count(pt_curves_densest_times(action->curves)) : 0;
}

pt_path_window pt_editor_path_window(const pt_editor *editor)
{
    const pt_path_window chosen = editor->tools.path_window;
    if (chosen.before > 0 || chosen.after > 0) {
        return chosen;
    }
    const pt_action *action = pt_editor_action(editor);
    const float end = action ? pt_action_end(editor->document->actions, action) : 0;
    const bool is_captured = (double)most_keys(action) > 10 * (double)end + DENSE_FRAMES;
    return is_captured ? (pt_path_window){0.5F, 0.5F} : (pt_path_window){1, 1};
}

static bool previews_edits(const pt_editor *editor)
{
    const pt_action *action = pt_editor_action(editor);
    return pt_object_has_edits(pt_editor_object(editor)) && most_keys(action) > 0 &&
           most_keys(action) <= MAX_PREVIEWED_KEYS && !pt_editor_path_is_dense_at(editor, editor->time);
}

/* A new reference to the document as it would be after `key`, or as it is if that fails. */
static const pt_document *with_edits_keyed(const pt_editor *editor)
{
    pt_editor trial = {.document = pt_block_retain(editor->document),
                       .time = editor->time,
                       .selection = {.object = editor->selection.object, .joint = editor->selection.joint}};
    pt_error ignored;
    const bool is_keyed = pt_editor_store_key(&trial, NULL, trial.time, &ignored) == PT_OK;
    const pt_document *result = pt_block_retain(is_keyed ? trial.document : editor->document);
    pt_editor_release(&trial);
    return result;
}

/* A new reference to the document as it plays. Objects with no action keep their poses. NULL if memory runs
 * out. */
static const pt_document *document_to_trace(const pt_editor *editor, bool keys_edits)
{
    const pt_document *document = keys_edits ? with_edits_keyed(editor) : pt_block_retain(editor->document);
    for (int i = 0; document && i < pt_count(document->objects); i++) {
        if (document->objects[i].action != PT_NO_ACTION && pt_object_has_edits(&document->objects[i])) {
            const pt_document *unedited = pt_document_without_edits(document, i);
            pt_block_release(document);
            document = unedited;
        }
    }
    return document;
}

/* Empties the path unless its points still hold. False if memory runs out. */
static bool check_source(pt_motion_path *path, const pt_editor *editor)
{
    const pt_bone_handle subject = subject_of(editor);
    const bool keys_edits = previews_edits(editor);
    if (path->source && path->source->objects == editor->document->objects &&
        path->source->actions == editor->document->actions && path->subject.object == subject.object &&
        path->subject.bone == subject.bone &&
        (keys_edits ? path->edit_time == editor->time : isnan(path->edit_time))) {
        return true;
    }
    pt_motion_path_release(path);
    path->traced = document_to_trace(editor, keys_edits);
    path->source = path->traced ? pt_block_retain(editor->document) : NULL;
    path->subject = subject;
    path->edit_time = keys_edits ? editor->time : NAN;
    return path->traced != NULL;
}

static void add_key_points(const key_list *keys, pt_time_range range, pt_frame_grid grid, pt_buffer *points)
{
    for (int key = 0; key < keys->count; key++) {
        const double frame = pt_frame_at(grid, (double)keys->times[key]);
        const pt_path_point point = {keys->times[key], .is_frame = frame == floor(frame), .is_key = true,
                                     .is_dense = is_dense(keys, key, grid)};
        if (pt_time_range_contains(range, point.time)) {
            pt_buffer_append(points, &point, sizeof point);
        }
    }
}

/* The frames and the steps between them, except those that a key stands for. */
static void add_frame_points(const key_list *keys, pt_time_range range, pt_frame_grid grid, pt_buffer *points)
{
    const int substeps = pt_clamp((int)ceil(LINE_RATE / grid.rate), 1, MAX_SUBSTEPS);
    const double first = floor(((double)range.first - grid.offset) * grid.rate);
    const int count = (int)((double)(range.last - range.first) * grid.rate + 2) * substeps;
    const float tolerance = (float)(PT_FRAME_TOLERANCE / grid.rate);
    for (int step = 0, key = 0; step <= count; step++) {
        const pt_path_point point = {(float)pt_frame_time(grid, first + (double)step / substeps),
                                     .is_frame = step % substeps == 0};
        while (key < keys->count && keys->times[key] < point.time - tolerance) {
            key++;
        }
        const bool has_key = key < keys->count && keys->times[key] <= point.time + tolerance;
        if (!has_key && pt_time_range_contains(range, point.time)) {
            pt_buffer_append(points, &point, sizeof point);
        }
    }
}

static int compare_points(const void *a, const void *b)
{
    const float first = ((const pt_path_point *)a)->time;
    const float second = ((const pt_path_point *)b)->time;
    return (first > second) - (first < second);
}

/* The points' times and kinds, in order. The line goes through the playhead. */
static void list_points(const pt_motion_path *path, const pt_editor *editor, pt_buffer *points)
{
    const pt_frame_grid grid = pt_editor_frame_grid(editor);
    const pt_path_window window = pt_editor_path_window(editor);
    const float end = pt_document_end(path->traced);
    const pt_path_point playhead = {.time = pt_minf(editor->time, end)};
    const pt_time_range range = {pt_maxf(playhead.time - window.before, 0),
                                 pt_minf(playhead.time + window.after, end)};
    key_list keys = list_keys(path->traced, path->subject, widened(range, grid));
    add_key_points(&keys, range, grid, points);
    add_frame_points(&keys, range, grid, points);
    pt_buffer_append(points, &playhead, sizeof playhead);
    points->failed |= keys.storage.failed;
    pt_buffer_release(&keys.storage);
    if (!points->failed) {
        qsort(points->bytes, points->size / sizeof playhead, sizeof playhead, compare_points);
    }
}

/* Gives the points their positions, which come from the path's present points where the times agree. */
static pt_status trace(pt_motion_path *path, pt_path_point *points, int count, pt_error *error)
{
    const bool swings =
        pt_object_bone_swings(&path->traced->objects[path->subject.object], path->subject.bone);
    pt_evaluation posed = {0};
    pt_status status = PT_OK;
    for (int i = 0, known = 0; status == PT_OK && i < count; i++) {
        while (known < path->count && path->points[known].time < points[i].time) {
            known++;
        }
        if (known < path->count && path->points[known].time == points[i].time) {
            points[i].position = path->points[known].position;
            continue;
        }
        status = swings
                     ? pt_evaluate_with_springs(&posed, path->traced, points[i].time, PT_SPRINGS_EXACT, error)
                     : pt_evaluate_bones(&posed, path->traced, points[i].time, error);
        path->evaluations++;
        if (status == PT_OK) {
            const pt_skeleton *skeleton = &posed.skeletons[path->subject.object];
            points[i].position = path->subject.bone == PT_NO_BONE
                                     ? pt_skeleton_model_space(skeleton).origin
                                     : skeleton->world[path->subject.bone].origin;
        }
    }
    pt_evaluation_release(&posed);
    return status;
}

pt_status pt_motion_path_update(pt_motion_path *path, const pt_editor *editor, pt_error *error)
{
    const bool has_subject = editor->tools.mode == PT_MODE_OBJECT || editor->selection.joint != PT_NO_BONE;
    if (editor->tools.mode == PT_MODE_EDIT || !has_subject ||
        (!pt_editor_action(editor) && pt_document_end(editor->document) == 0)) {
        pt_motion_path_release(path);
        return PT_OK;
    }
    if (!check_source(path, editor)) {
        return pt_fail_memory(error);
    }
    pt_buffer listed = {0};
    list_points(path, editor, &listed);
    pt_path_point *points = (pt_path_point *)listed.bytes;
    const int count = (int)(listed.size / sizeof *points);
    path->evaluations = 0;
    if (pt_buffer_check(&listed, error) != PT_OK || trace(path, points, count, error) != PT_OK) {
        pt_buffer_release(&listed);
        return error->status;
    }
    free(path->points);
    path->points = points;
    path->count = count;
    return PT_OK;
}

int pt_motion_path_nearest_key(const pt_motion_path *path, float time)
{
    int nearest = -1;
    for (int i = 0; i < path->count; i++) {
        const bool is_nearer =
            nearest < 0 || fabsf(path->points[i].time - time) < fabsf(path->points[nearest].time - time);
        nearest = path->points[i].is_key && is_nearer ? i : nearest;
    }
    return nearest;
}
