#include "head.h"

#include "bones.h"

#define LID_THICKNESS 1.5F
#define EYE_HALF_WIDTH 15.0F
#define EYE_OUTWARD 1.2F /* of the opening from the pupil */

/* The upper and lower rim of the eye's opening, above the pupil. */
static float upper_rim(float across)
{
    const float inside = 1 - across * across;
    return -3 + 0.8F * across + 10.4F * inside * (1.35F - 0.35F * pt_maxf(inside, 0) - 0.08F * across);
}

static float lower_rim(float across)
{
    return -3 + 0.8F * across - 5.2F * (1 - across * across);
}

float pt_head_smile(float x)
{
    return 1563 + 0.0125F * x * x;
}

/* An arch from the parting to the ears, and a fall behind them to the nape. */
float pt_head_hairline(pt_vec3 p)
{
    const float around = (float)pt_degrees(pt_atan2((double)p.x, (double)p.z + 3));
    const float arch = 70 * pt_ramp(around, -12, 80);
    const float nape = 70 * pt_ramp(around, 88, 155);
    const float edge = 1708 - arch - nape;
    const float crown = pt_ramp(p.y, 1705, 1745);
    return p.y - (edge + (1670 - edge) * crown);
}

static float hair_depth(pt_vec3 p)
{
    const float inside = pt_head_hairline(p);
    const float parting = pt_bone_handle(p, (pt_vec3){0, 1730, 60}, (pt_vec3){14, 80, 110});
    return 4 * pt_ramp(inside, -4, 14) + 6 * pt_ramp(inside, -4, 50) - 3 * parting * pt_ramp(inside, -4, 14);
}

/* How far the lips stand out from the face. */
static float lips(pt_vec3 p)
{
    const pt_vec3 straight = {p.x, p.y - pt_head_smile(p.x), p.z};
    const float upper = pt_bone_handle(straight, (pt_vec3){0, 3, 88}, (pt_vec3){34, 14, 60});
    const float lower = pt_bone_handle(straight, (pt_vec3){0, -5, 88}, (pt_vec3){26, 9, 60});
    const float parting = pt_bone_handle(straight, (pt_vec3){0, 0, 88}, (pt_vec3){36, 5, 60});
    return 2.6F * upper + 2.4F * lower - 1.6F * parting;
}

/* An egg whose lower end is drawn forward into the chin. */
static float skull(pt_vec3 p)
{
    const float up = p.y - 1650;
    const float low = up < 0 ? pt_minf(up * up / (131 * 131), 2) : 0;
    const pt_vec3 radii = {76, up < 0 ? 133 : 90, 94 - 22 * low};
    const float squareness = 0.1F + 0.14F * pt_ramp(p.z, -20, 60) * pt_ramp(p.y, 1720, 1640);
    return pt_egg((pt_vec3){p.x, up, p.z + 3 - 51 * low}, radii, squareness);
}

static float face(pt_vec3 p)
{
    const float socket = pt_bone_handle(p, (pt_vec3){27, 1630, 88}, (pt_vec3){34, 30, 60});
    const float cheek = pt_bone_handle(p, (pt_vec3){40, 1592, 72}, (pt_vec3){40, 36, 50});
    const float chin = pt_bone_handle(p, (pt_vec3){0, 1530, 80}, (pt_vec3){40, 24, 50});
    return skull(p) + 5 * socket - 2.5F * cheek - 3.5F * chin - lips(p);
}

static float nose(pt_vec3 point)
{
    const float ridge = pt_rod(point, (pt_vec3){0, 1628, 83}, 5, (pt_vec3){0, 1597, 99}, 8.5F);
    const float wings = pt_egg(pt_vec3_sub(point, (pt_vec3){0, 1593, 92}), (pt_vec3){14.5F, 7, 9}, 0);
    return pt_join(ridge, wings, 10);
}

static float ear(pt_vec3 p)
{
    /* Sheared so that it leans back and stands out behind. */
    const float up = p.y - 1612;
    const float ahead = p.z + 0.2F * up;
    const pt_vec3 local = {p.x - 75.5F + 0.5F * ahead - 0.16F * up, up, ahead};
    const float shell = pt_egg(local, (pt_vec3){8, 22, 15}, 0);
    return shell + 7 * pt_bone_handle(local, (pt_vec3){7, 1, 2}, (pt_vec3){10, 19, 12});
}

float pt_head_sleeping(pt_vec3 point)
{
    const pt_vec3 left = pt_fold(point, 0);
    const float lid = pt_vec3_distance(left, pt_bone_head(EYE)) - EYE_RADIUS - LID_THICKNESS;
    const float head = pt_join(pt_join(face(left) - hair_depth(left), lid, 4), nose(point), 12);
    return pt_join(head, ear(left), 6);
}

pt_vec3 pt_head_front(float x, float y)
{
    pt_vec3 point = {x, y, 130};
    for (int step = 0; step < 40; step++) {
        point.z -= 0.6F * pt_head_sleeping(point);
    }
    return point;
}

pt_vec3 pt_head_lower_lid(float across)
{
    return pt_vec3_add(pt_bone_head(EYE),
                       (pt_vec3){EYE_OUTWARD + across * EYE_HALF_WIDTH, lower_rim(across), 0});
}

pt_vec3 pt_head_upper_lid(float across)
{
    return pt_vec3_add(pt_bone_head(EYE),
                       (pt_vec3){EYE_OUTWARD + across * EYE_HALF_WIDTH, upper_rim(across), 0});
}

float pt_head_distance(pt_vec3 point)
{
    const pt_vec3 offset = pt_vec3_sub(pt_fold(point, 0), pt_bone_head(EYE));
    const float across = pt_clampf((offset.x - EYE_OUTWARD) / EYE_HALF_WIDTH, -1.5F, 1.5F);
    const float outline = pt_maxf(offset.y - upper_rim(across), lower_rim(across) - offset.y) * 0.8F;
    const float opening = pt_maxf(pt_maxf(outline, EYE_RADIUS - 2.5F - pt_vec3_length(offset)), -offset.z);
    return pt_carve(pt_head_sleeping(point), opening, 3);
}
