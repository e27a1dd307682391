#include "ops/flight/spin.h"

#include "anim/curve_edit.h"
#include "anim/key_storage.h"
#include "anim/sample.h"
#include "eval/assign_actions.h"
#include "eval/evaluate.h"

/* Seconds over which the angular velocity is measured. */
static const float MEASURED_TIME = 0.01F;

/* Radians: keys that are nearer than this are copies of one another. */
static const float SAME_ROTATION = 1e-3F;

static const pt_property_path ROTATION = {.property = PT_OBJECT_ROTATION};

static bool key_has_rotation(const pt_curve *curve, int key, pt_quat rotation)
{
    const pt_quat keyed = pt_quat_normalize(pt_quat_from_floats(pt_curve_value(curve, key)));
    return pt_quat_angle_between(keyed, rotation) < SAME_ROTATION;
}

static pt_quat rotation_at(const pt_curve *curve, float time)
{
    float value[4];
    pt_curve_sample_normalized(curve, time, value);
    return pt_quat_from_floats(value);
}

bool pt_flight_has_keyed_spin(const pt_document *document, int object, pt_time_range range)
{
    const pt_curve *curve = pt_curves_find(pt_document_action_of(document, object)->curves, ROTATION);
    if (!curve) {
        return false;
    }
    const pt_quat start = rotation_at(curve, range.first);
    const int last = pt_curve_keys_up_to(curve, range.last - PT_KEY_TOLERANCE);
    bool has_spin = false;
    for (int key = pt_curve_keys_up_to(curve, range.first + PT_KEY_TOLERANCE);
         key <= last && key < pt_count(curve->times); key++) {
        has_spin |= (key > 0 && pt_curve_turns_into(curve, key)) ||
                    (key < last && !key_has_rotation(curve, key, start));
    }
    return has_spin;
}

/* The rotation of the object's first bone in the space of the object's parent, also while it is carried. */
static pt_status find_rotation(const pt_document *playing, int object, float time, pt_quat *rotation,
                               pt_error *error)
{
    pt_evaluation posed = {0};
    const pt_status status = pt_evaluate_bones(&posed, playing, time, error);
    if (status == PT_OK) {
        const pt_skeleton *skeleton = &posed.skeletons[object];
        const pt_affine local = pt_affine_from_transform(&posed.unconstrained[object][0]);
        pt_affine into_parent = PT_AFFINE_IDENTITY;
        pt_affine into_bone = PT_AFFINE_IDENTITY;
        pt_bone_handle parent;
        if (pt_document_parent_of(playing, object, &parent)) {
            pt_affine_invert(pt_skeleton_space(&posed.skeletons[parent.object], parent.bone), &into_parent);
        }
        pt_affine_invert(&local, &into_bone);
        const pt_affine in_world = pt_affine_mul(&skeleton->world[0], &into_bone);
        const pt_affine in_parent = pt_affine_mul(&into_parent, &in_world);
        *rotation = pt_affine_decompose(&in_parent).rotation;
    }
    pt_evaluation_release(&posed);
    return status;
}

/* Radians a second, in the space of the object's parent. */
static pt_status measure_spin(const pt_document *document, int object, float time, pt_vec3 *velocity,
                              pt_error *error)
{
    const pt_document *playing = pt_assign_current_actions(document);
    if (!playing) {
        return pt_fail_memory(error);
    }
    pt_quat earlier = PT_QUAT_IDENTITY;
    pt_quat now = PT_QUAT_IDENTITY;
    const bool good =
        find_rotation(playing, object, pt_maxf(time - MEASURED_TIME, 0), &earlier, error) == PT_OK &&
        find_rotation(playing, object, time, &now, error) == PT_OK;
    pt_block_release(playing);
    *velocity = pt_vec3_scale(pt_quat_to_rotation_vector(pt_quat_mul(now, pt_quat_inverse(earlier))),
                              1 / MEASURED_TIME);
    return good ? PT_OK : error->status;
}

/* Gives a new rotation to a key, and to the keys after it that merely hold the old one. */
static bool replace_held_rotation(pt_curve *curve, int first, pt_quat old, pt_quat rotation)
{
    const float value[] = {rotation.x, rotation.y, rotation.z, rotation.w};
    bool good = true;
    for (int key = first; good && key < pt_count(curve->times) && key_has_rotation(curve, key, old); key++) {
        good = pt_curve_store_value(curve, key, value) && pt_curve_align_segment(curve, key - 1) &&
               pt_curve_align_segment(curve, key);
    }
    return good;
}

/* `turn` is the axis times the radians of the whole flight. */
static bool key_spin(pt_curve *curve, pt_time_range range, pt_vec3 turn)
{
    const pt_time_range inside = {range.first + 2 * PT_KEY_TOLERANCE, range.last - 2 * PT_KEY_TOLERANCE};
    if (!pt_curve_subdivide(curve, range.first) || !pt_curve_subdivide(curve, range.last) ||
        !pt_curve_splice(curve, inside, NULL)) {
        return false;
    }
    const int key = pt_curve_keys_up_to(curve, inside.first) - 1;
    const pt_quat start = rotation_at(curve, curve->times[key]);
    return pt_curve_store_mode(curve, key, PT_LINEAR) &&
           pt_curve_store_easing(curve, key, PT_TANGENT_OUT, (pt_easing){0}) &&
           pt_curve_store_easing(curve, key + 1, PT_TANGENT_IN, (pt_easing){0}) &&
           replace_held_rotation(curve, key + 1, start, pt_quat_mul(pt_turn_rotation(turn), start)) &&
           pt_curve_fit_turns(curve, key + 1, &(pt_turns){{turn}});
}

pt_status pt_flight_keep_spin(const pt_document **document, int object, pt_time_range range, pt_error *error)
{
    pt_vec3 velocity = {0, 0, 0};
    if (measure_spin(*document, object, range.first, &velocity, error) != PT_OK) {
        return error->status;
    }
    const pt_quat stored = (*document)->objects[object].placement.rotation;
    const float value[] = {stored.x, stored.y, stored.z, stored.w};
    pt_action *action = pt_document_edit_action(document, (*document)->objects[object].action);
    pt_curve *curve = action ? pt_curves_find_or_add(&action->curves, ROTATION, PT_COUNT_OF(value)) : NULL;
    const bool good = curve && (pt_count(curve->times) > 0 || pt_curve_set_key(curve, range.first, value)) &&
                      key_spin(curve, range, pt_vec3_scale(velocity, range.last - range.first));
    return good ? PT_OK : pt_fail_memory(error);
}
