#include "paint.h"

#include "body.h"
#include "head.h"

/* 0 in the open and 1 deep in a crease. It looks only a short way, so that it holds in any pose. */
static float hollowness(pt_vec3 point, pt_vec3 normal)
{
    float sum = 0;
    for (int step = 1; step <= 3; step++) {
        const float height = 4 * (float)step;
        sum += 1 - pt_body_distance(pt_vec3_along(point, normal, height)) / height;
    }
    return pt_ramp(sum / 3, 0.1F, 1);
}

pt_vec3 pt_paint_at(pt_vec3 point, pt_vec3 normal)
{
    const pt_vec3 clay = {232, 194, 156};
    const pt_vec3 shade = {186, 130, 96};
    const pt_vec3 rose = {214, 134, 112};
    const pt_vec3 straight = {point.x, point.y - pt_head_smile(point.x), point.z};
    const float lips = pt_ramp(pt_spot(straight, (pt_vec3){0, -1, 90}, (pt_vec3){28, 11, 40}), 0.1F, 0.6F);
    const float cheek = pt_spot(point, (pt_vec3){44, 1598, 78}, (pt_vec3){32, 26, 35});
    const pt_vec3 colour = pt_vec3_lerp(clay, rose, 0.55F * lips + 0.25F * cheek);
    return pt_vec3_lerp(colour, shade, 0.6F * hollowness(point, normal));
}
