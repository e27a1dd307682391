#include "head.h"

#include "bones.h"

#define LID_THICKNESS 1.6F
#define EYE_HALF_WIDTH 14.5F
#define EYE_OUTWARD 2.0F /* of the opening from the pupil */

/* The upper and lower rim of the eye's opening, above the pupil. */
static float upper_rim(float across)
{
    return -2 + 1.2F * across + 9.6F * (1 - across * across) * (1 + 0.25F * across * across - 0.12F * across);
}

static float lower_rim(float across)
{
    return -2 + 1.2F * across - 5 * (1 - across * across);
}

pt_vec3 pt_head_upper_lid(float across)
{
    const float radius = EYE_RADIUS + LID_THICKNESS / 2;
    const float x = EYE_OUTWARD + across * EYE_HALF_WIDTH;
    const float y = upper_rim(across);
    return pt_vec3_add(pt_bone_head(EYE), (pt_vec3){x, y, sqrtf(radius * radius - x * x - y * y)});
}

float pt_head_smile(float x)
{
    return 1563 + 0.0085F * x * x;
}

static float skull(pt_vec3 point)
{
    const pt_vec3 p = pt_fold(point, 8);
    const float cranium = pt_egg(point, (pt_vec3){0, 1662, -4}, (pt_vec3){77, 88, 97});
    const float face = pt_egg(point, (pt_vec3){0, 1606, 28}, (pt_vec3){63, 78, 65});
    const float jaw = pt_rod(p, (pt_vec3){36, 1580, 10}, 20, (pt_vec3){8, 1538, 68}, 17);
    const float cheek = pt_egg(p, (pt_vec3){37, 1598, 63}, (pt_vec3){23, 22, 22});
    const float socket = pt_egg(p, (pt_vec3){38, 1634, 101}, (pt_vec3){27, 16, 17});
    const float distance = pt_join(pt_join(pt_join(cranium, face, 20), jaw, 20), cheek, 16);
    return pt_carve(distance, socket, 18);
}

static float with_eye(float head, pt_vec3 p)
{
    const pt_vec3 offset = pt_vec3_sub(p, pt_bone_head(EYE));
    const float ball = pt_vec3_length(offset) - EYE_RADIUS;
    const float across = pt_clampf((offset.x - EYE_OUTWARD) / EYE_HALF_WIDTH, -1.5F, 1.5F);
    const float outline = pt_maxf(offset.y - upper_rim(across), lower_rim(across) - offset.y) * 0.8F;
    const float opening = pt_maxf(pt_maxf(outline, -ball - 2.5F), -offset.z);
    return pt_carve(pt_join(head, ball - LID_THICKNESS, 8), opening, 3);
}

static float nose(pt_vec3 point)
{
    const float ridge = pt_rod(point, (pt_vec3){0, 1634, 86}, 5, (pt_vec3){0, 1598, 102}, 8.5F);
    const float wing = pt_egg(pt_fold(point, 2), (pt_vec3){10, 1594, 95}, (pt_vec3){7, 6, 8});
    return pt_join(ridge, wing, 7);
}

/* How far the lips stand out from the face. */
static float lips(pt_vec3 p)
{
    const pt_vec3 straight = {p.x, p.y - pt_head_smile(p.x), p.z};
    const float upper = pt_spot(straight, (pt_vec3){0, 3, 88}, (pt_vec3){30, 9, 40});
    const float lower = pt_spot(straight, (pt_vec3){0, -4.5F, 88}, (pt_vec3){26, 9, 40});
    const float parting = pt_spot(straight, (pt_vec3){0, 0, 88}, (pt_vec3){34, 4, 40});
    return 4 * upper + 4.5F * lower - 3 * parting;
}

static float ear(pt_vec3 p)
{
    /* Sheared so that it leans back and stands out behind. */
    const float up = p.y - 1618;
    const float ahead = p.z + 4 + 0.2F * up;
    const pt_vec3 local = {p.x - 75 + 0.45F * ahead - 0.16F * up, up, ahead};
    const float shell = pt_egg(local, (pt_vec3){0, 0, 0}, (pt_vec3){7, 26, 16});
    return pt_carve(shell, pt_egg(local, (pt_vec3){7, 2, 2}, (pt_vec3){6, 16, 9}), 5);
}

float pt_head_distance(pt_vec3 point)
{
    const pt_vec3 left = pt_fold(point, 0);
    const float distance = pt_join(skull(point) - lips(left), nose(point), 10);
    return pt_join(with_eye(distance, left), ear(left), 5);
}
