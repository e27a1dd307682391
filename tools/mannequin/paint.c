#include "paint.h"

#include "body.h"
#include "bones.h"
#include "cut.h"
#include "head.h"

static float neck_line(pt_vec3 p)
{
    return p.y - 1492 + 0.36F * (p.z + 15);
}

static float shoulder_line(pt_vec3 p)
{
    return p.x - 178 + 0.1F * (p.y - 1405) - pt_maxf(1330 - p.y, 0);
}

static float elbow_line(pt_vec3 p)
{
    return p.x - pt_bone_head(LOWER_ARM).x;
}

static float wrist_line(pt_vec3 p)
{
    return p.x - 708;
}

static float waist_line(pt_vec3 p)
{
    /* It arches in front, as the ribs do. */
    return p.y - 1122 - 36 * pt_ramp(p.x, 135, 0) * pt_ramp(p.z, -20, 90);
}

static float hip_line(pt_vec3 p)
{
    const float x = pt_minf(p.x, 200);
    return p.y - 796 - 1.3F * x + 0.0027F * x * x - 0.08F * p.z;
}

static float knee_line(pt_vec3 p)
{
    return p.y - pt_bone_head(LOWER_LEG).y;
}

static float ankle_line(pt_vec3 p)
{
    return p.y - 102;
}

/* Each covers the points where its field is within `reach` of 0. */
static const struct {
    pt_field *line;
    float reach;
} inlays[] = {
    {neck_line, 3.5F}, {shoulder_line, 3.5F}, {elbow_line, 3.5F}, {wrist_line, 3.5F},
    {waist_line, 4},   {hip_line, 4.5F},      {knee_line, 4},     {ankle_line, 3.5F},
};

void pt_paint_outline(pt_patch *patch)
{
    pt_cut(patch, pt_body_distance, pt_head_hairline, 0);
    for (int i = 0; i < PT_COUNT_OF(inlays); i++) {
        pt_cut(patch, pt_body_distance, inlays[i].line, -inlays[i].reach);
        pt_cut(patch, pt_body_distance, inlays[i].line, inlays[i].reach);
    }
}

pt_finish pt_paint_finish(pt_vec3 point)
{
    for (int i = 0; i < PT_COUNT_OF(inlays); i++) {
        if (fabsf(inlays[i].line(point)) < inlays[i].reach) {
            return INLAY;
        }
    }
    return pt_head_hairline(point) > 0 ? HAIR : PALE;
}

/* 0 in the open and 1 deep in a crease. It looks only a short way, so that it holds in any pose. */
static float hollowness(pt_vec3 point, pt_vec3 normal)
{
    const float height = 4;
    return pt_ramp(pt_body_distance(pt_vec3_mul_add(point, normal, height)) / height, 0.8F, 0);
}

pt_vec3 pt_paint_colour(pt_finish finish, pt_vec3 point, pt_vec3 normal)
{
    static const pt_vec3 woods[FINISH_COUNT] = {
        [PALE] = {238, 202, 162}, [INLAY] = {176, 126, 84}, [HAIR] = {156, 106, 68}};
    const pt_vec3 rose = {216, 134, 108};
    const pt_vec3 straight = {point.x, point.y - pt_head_smile(point.x), point.z};
    const float lips = pt_bone_handle(straight, (pt_vec3){0, -2, 90}, (pt_vec3){32, 13, 50});
    const float cheek = pt_bone_handle(point, (pt_vec3){46, 1594, 74}, (pt_vec3){36, 30, 45});
    const pt_vec3 colour = pt_vec3_lerp(woods[finish], rose, 0.5F * lips + 0.2F * cheek);
    return pt_vec3_lerp(colour, woods[INLAY], 0.25F * hollowness(point, normal));
}
