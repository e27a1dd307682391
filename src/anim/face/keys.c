#include "anim/face/keys.h"

#include "anim/curve_edit.h"
#include "anim/face/split.h"

/* A body's curve with so many keys, so close together, was captured or baked. */
enum { DENSE_KEYS = 8, DENSE_KEYS_PER_SECOND = 10 };

int pt_action_neighbouring_poses(const pt_action *action, float time, float neighbours[2])
{
    pt_curve *curves = pt_block_create(&pt_curves_type, pt_count(action->curves));
    if (!curves) {
        return -1;
    }
    int kept = 0;
    for (int i = 0; i < pt_count(action->curves); i++) {
        if (!pt_property_is_face(action->curves[i].path.property)) {
            curves[kept++].times = pt_block_retain(action->curves[i].times);
        }
    }
    const pt_action body = {.curves = pt_block_resize(curves, &pt_curves_type, kept)};
    int count = pt_action_key_before(&body, time, &neighbours[0]);
    count += pt_action_key_after(&body, time, &neighbours[count]);
    pt_block_release(body.curves);
    return count;
}

static bool is_dense(const pt_action *action)
{
    bool dense = false;
    for (int i = 0; !dense && i < pt_count(action->curves); i++) {
        const float *times = action->curves[i].times;
        const int count = pt_count(times);
        dense = pt_property_is_transform(action->curves[i].path.property) && count >= DENSE_KEYS &&
                (float)(count - 1) >= DENSE_KEYS_PER_SECOND * (times[count - 1] - times[0]);
    }
    return dense;
}

static bool start_curve(pt_action *action, const pt_pose *pose, pt_property_handle handle, float time)
{
    float value[PT_MAX_FIELD_FLOATS];
    pt_pose_get(pose, handle, value);
    float anchors[2] = {0};
    int count = 0;
    if (!pt_property_has_value(pose->rest, handle, value)) {
        count = is_dense(action) ? 1 : pt_action_neighbouring_poses(action, time, anchors);
    }
    pt_curve *curve =
        count < 0 ? NULL
                  : pt_curves_append(&action->curves, pt_property_path_of(pose->rest, handle), handle.width);
    bool good = curve != NULL;
    pt_pose_get_rest(pose, handle, value);
    for (int i = 0; good && i < count; i++) {
        good = pt_curve_set_key(curve, anchors[i], value);
    }
    pt_pose_get(pose, handle, value);
    return good && pt_curve_set_key(curve, time, value);
}

static bool key_channel(pt_action *action, const pt_pose *pose, pt_property_path path, float time)
{
    pt_property_handle handle;
    if (!pt_property_is_face(path.property) || !pt_pose_resolve(pose, path, &handle)) {
        return true;
    }
    if (!pt_curves_isolate_morph(&action->curves, pose->rest->objects[pose->object].bindings, path)) {
        return false;
    }
    if (!pt_curves_find(action->curves, path)) {
        return start_curve(action, pose, handle, time);
    }
    float value[PT_MAX_FIELD_FLOATS];
    pt_pose_get(pose, handle, value);
    pt_curve *curve = pt_curves_find_or_add(&action->curves, path, handle.width);
    return curve && pt_curve_set_key(curve, time, value);
}

bool pt_action_key_face(pt_action *action, const pt_pose *pose, const pt_curve *edits, bool keys_all,
                        float time)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(edits); i++) {
        good = key_channel(action, pose, edits[i].path, time);
    }
    for (int i = 0; good && keys_all && i < pt_count(action->curves); i++) {
        good = key_channel(action, pose, action->curves[i].path, time);
    }
    return good;
}

bool pt_action_needs_only_face_keys(const pt_action *action, const pt_curve *edits, float time)
{
    bool is_posed = false;
    for (int i = 0; action && !is_posed && i < pt_count(action->curves); i++) {
        const float *times = action->curves[i].times;
        is_posed = pt_property_is_transform(action->curves[i].path.property) &&
                   pt_time_range_contains((pt_time_range){times[0], times[pt_count(times) - 1]}, time);
    }
    bool only_face = pt_count(edits) > 0;
    for (int i = 0; i < pt_count(edits); i++) {
        only_face &= pt_property_is_face(edits[i].path.property);
    }
    return is_posed && only_face;
}
