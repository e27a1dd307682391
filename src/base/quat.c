#include "base/quat.h"

pt_quat pt_quat_normalize(pt_quat q)
{
    const float length = sqrtf(pt_quat_dot(q, q));
    if (!(length > 0) || !isfinite(length)) {
        return PT_QUAT_IDENTITY;
    }
    return (pt_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

pt_quat pt_quat_from_axis_angle(pt_vec3 unit_axis, double angle)
{
    const pt_vec3 v = pt_vec3_scale(unit_axis, (float)pt_sin(angle / 2));
    return (pt_quat){v.x, v.y, v.z, (float)pt_cos(angle / 2)};
}

pt_quat pt_quat_from_to(pt_vec3 from, pt_vec3 to)
{
    const pt_vec3 a = pt_vec3_normalize(from);
    const pt_vec3 b = pt_vec3_normalize(to);

    /* Going through the halfway direction stays accurate near 180 degrees, where 1 + dot does not. */
    const pt_vec3 halfway = pt_vec3_add(a, b);
    if (pt_vec3_dot(halfway, halfway) < 1e-10F) {
        const pt_vec3 axis = pt_vec3_perpendicular(a);
        return pt_quat_normalize((pt_quat){axis.x, axis.y, axis.z, 0});
    }
    const pt_vec3 axis = pt_vec3_cross(a, halfway);
    return pt_quat_normalize((pt_quat){axis.x, axis.y, axis.z, pt_vec3_dot(halfway, halfway) / 2});
}

pt_quat pt_quat_from_axes(pt_vec3 x, pt_vec3 y, pt_vec3 z)
{
    /* Each case is the quaternion times its largest component, so none cancels to noise. */
    if (x.x + y.y + z.z > 0) {
        return pt_quat_normalize((pt_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    }
    if (x.x >= y.y && x.x >= z.z) {
        return pt_quat_normalize((pt_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    }
    if (y.y >= z.z) {
        return pt_quat_normalize((pt_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    }
    return pt_quat_normalize((pt_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

pt_vec3 pt_quat_to_rotation_vector(pt_quat q)
{
    const pt_vec3 axis = {q.x, q.y, q.z};
    const float sine = sqrtf(pt_vec3_dot(axis, axis));
    const float ratio = sine > 1e-3F ? 2 * (float)pt_atan2((double)sine, (double)fabsf(q.w)) / sine : 2;
    return pt_vec3_scale(axis, q.w < 0 ? -ratio : ratio);
}

pt_quat pt_quat_from_euler(pt_vec3 angles)
{
    const pt_quat x = pt_quat_from_axis_angle(pt_vec3_axis(0), (double)angles.x);
    const pt_quat y = pt_quat_from_axis_angle(pt_vec3_axis(1), (double)angles.y);
    const pt_quat z = pt_quat_from_axis_angle(pt_vec3_axis(2), (double)angles.z);
    return pt_quat_mul(z, pt_quat_mul(y, x));
}

pt_vec3 pt_quat_to_euler(pt_quat q)
{
    const pt_vec3 x = pt_quat_rotate(q, pt_vec3_axis(0));
    const pt_vec3 y = pt_quat_rotate(q, pt_vec3_axis(1));
    const pt_vec3 z = pt_quat_rotate(q, pt_vec3_axis(2));
    const float level = sqrtf(x.x * x.x + x.y * x.y);
    const float about_y = (float)pt_atan2((double)-x.z, (double)level);
    if (level < 1e-4F) {
        /* Gimbal lock: X and Z rotate about one line, so Z takes the whole angle. */
        return (pt_vec3){0, about_y, (float)pt_atan2((double)-y.x, (double)y.y)};
    }
    return (pt_vec3){(float)pt_atan2((double)y.z, (double)z.z), about_y,
                     (float)pt_atan2((double)x.y, (double)x.x)};
}

pt_quat pt_quat_slerp(pt_quat a, pt_quat b, float factor)
{
    if (pt_quat_dot(a, b) < 0) {
        b = pt_quat_negate(b);
    }
    float a_weight = 1 - factor;
    float b_weight = factor;
    const float cosine = pt_quat_dot(a, b);
    if (cosine < 0.99999F) {
        const double angle = pt_acos((double)cosine);
        a_weight = (float)pt_sin(angle * (double)a_weight);
        b_weight = (float)pt_sin(angle * (double)b_weight);
    }
    return pt_quat_normalize((pt_quat){
        a.x * a_weight + b.x * b_weight,
        a.y * a_weight + b.y * b_weight,
        a.z * a_weight + b.z * b_weight,
        a.w * a_weight + b.w * b_weight,
    });
}

float pt_quat_angle_between(pt_quat a, pt_quat b)
{
    const pt_quat difference = pt_quat_mul(pt_quat_inverse(a), b);
    const float sine = pt_vec3_length((pt_vec3){difference.x, difference.y, difference.z});
    return (float)(2 * pt_atan2((double)sine, (double)fabsf(difference.w)));
}
