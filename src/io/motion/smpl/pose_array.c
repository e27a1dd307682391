#include "io/motion/smpl/pose_array.h"

#include <stdint.h>

enum { MAX_PEOPLE = 8 };

/* Radians. An angle beyond this is an overflow in all but name. */
static const float LARGEST_ANGLE = 1e5F;

/* How far a matrix's columns may be from unit vectors at right angles. */
static const float MATRIX_TOLERANCE = 0.25F;

/* How many axes before `end` hold one frame: (J, 3, 3), (J, 3) or (3 J). 0 if none do. */
static int count_frame_axes(const pt_array *array, int end, int joints)
{
    const int *shape = array->shape;
    if (end >= 3 && shape[end - 3] == joints && shape[end - 2] == 3 && shape[end - 1] == 3) {
        return 3;
    }
    if (end >= 2 && shape[end - 2] == joints && shape[end - 1] == 3) {
        return 2;
    }
    return end >= 1 && shape[end - 1] == 3 * joints;
}

/* Time is the last of the leading axes that is longer than 1, unless that is too short to be a clip. */
static pt_frame_axes split_rows(const pt_array *array, int leading, int rows)
{
    int inner = 1;
    for (int axis = 0; axis < leading; axis++) {
        inner = array->shape[axis] > 1 ? array->shape[axis] : inner;
    }
    if (inner <= MAX_PEOPLE && rows / inner > inner) {
        return (pt_frame_axes){inner, rows / inner, PT_FRAMES_FIRST};
    }
    return (pt_frame_axes){rows / inner, inner, PT_SAMPLES_FIRST};
}

bool pt_pose_array_recognise(pt_pose_array *pose, pt_frame_axes *axes, const pt_data *data, int joints)
{
    if (!data || data->kind != PT_DATA_ARRAY || data->array.count == 0) {
        return false;
    }
    const pt_array *array = &data->array;
    const int trailing = count_frame_axes(array, array->rank, joints);
    const int taken = trailing > 0 ? trailing : count_frame_axes(array, array->rank - 1, joints);
    if (taken == 0) {
        return false;
    }
    const int form = taken == 3 ? PT_MATRIX : PT_AXIS_ANGLE;
    const int rows = array->count / (joints * form);
    const int last = array->shape[array->rank - 1];
    *axes = trailing > 0 ? split_rows(array, array->rank - taken, rows)
                         : (pt_frame_axes){rows / last, last, PT_FRAMES_LAST};
    *pose = (pt_pose_array){pose->key, array, joints, form, false};
    return true;
}

bool pt_pose_array_match(pt_pose_array *pose, const pt_frame_axes *axes, const pt_data *data, int joints)
{
    if (!data || data->kind != PT_DATA_ARRAY) {
        return false;
    }
    const pt_array *array = &data->array;
    const int end = array->rank - (axes->order == PT_FRAMES_LAST);
    const bool ends_in_matrix = end >= 2 && array->shape[end - 2] == 3 && array->shape[end - 1] == 3;
    const int64_t rotations = (int64_t)axes->samples * axes->frames * joints;
    if (ends_in_matrix && array->count == rotations * PT_MATRIX) {
        *pose = (pt_pose_array){pose->key, array, joints, PT_MATRIX, false};
        return true;
    }
    const bool is_constant = array->count == joints * PT_AXIS_ANGLE;
    const bool ends_in_frame =
        end >= 1 && (array->shape[end - 1] == 3 || array->shape[end - 1] == 3 * joints);
    if (is_constant || (ends_in_frame && array->count == rotations * PT_AXIS_ANGLE)) {
        *pose = (pt_pose_array){pose->key, array, joints, PT_AXIS_ANGLE, is_constant};
        return true;
    }
    return false;
}

/* Number `index` of a frame. */
static float value_at(const pt_pose_values *values, int sample, int frame, int index)
{
    const pt_frame_axes *axes = &values->axes;
    const int width = values->pose.joints * values->pose.form;
    if (values->pose.is_constant) {
        return values->values[index];
    }
    if (axes->order == PT_FRAMES_LAST) {
        return values->values[(sample * width + index) * axes->frames + frame];
    }
    const int row =
        axes->order == PT_FRAMES_FIRST ? frame * axes->samples + sample : sample * axes->frames + frame;
    return values->values[row * width + index];
}

static pt_vec3 three_values(const pt_pose_values *values, int sample, int frame, int first, int step)
{
    return (pt_vec3){value_at(values, sample, frame, first), value_at(values, sample, frame, first + step),
                     value_at(values, sample, frame, first + 2 * step)};
}

pt_vec3 pt_pose_values_vector(const pt_pose_values *values, int sample, int frame, int joint)
{
    return three_values(values, sample, frame, PT_AXIS_ANGLE * joint, 1);
}

static pt_quat from_axis_angle(pt_vec3 vector)
{
    const float angle = pt_vec3_length(vector);
    if (!(angle < LARGEST_ANGLE)) {
        return (pt_quat){NAN, NAN, NAN, NAN};
    }
    return angle < 1e-12F ? PT_QUAT_IDENTITY
                          : pt_quat_from_axis_angle(pt_vec3_scale(vector, 1 / angle), (double)angle);
}

bool pt_pose_values_rotation(const pt_pose_values *values, int sample, int frame, int joint,
                             pt_quat *rotation)
{
    if (values->pose.form == PT_AXIS_ANGLE) {
        *rotation = from_axis_angle(pt_pose_values_vector(values, sample, frame, joint));
        return true;
    }
    pt_vec3 columns[3];
    for (int column = 0; column < 3; column++) {
        columns[column] = three_values(values, sample, frame, PT_MATRIX * joint + column, 3);
        if (!pt_vec3_is_finite(columns[column])) {
            *rotation = (pt_quat){NAN, NAN, NAN, NAN};
            return true;
        }
    }
    for (int column = 0; column < 3; column++) {
        const pt_vec3 normal = pt_vec3_cross(columns[(column + 1) % 3], columns[(column + 2) % 3]);
        if (!(pt_vec3_distance(normal, columns[column]) < MATRIX_TOLERANCE &&
              fabsf(pt_vec3_length(normal) - 1) < MATRIX_TOLERANCE)) {
            return false;
        }
    }
    *rotation = pt_quat_normalize(pt_quat_from_axes(columns[0], columns[1], columns[2]));
    return true;
}
