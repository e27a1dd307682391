/* Ear clipping (Meisters, "Polygons have ears", 1975), in the polygon's own plane. */
#include "io/common/triangulate.h"

#include <stdint.h>

/* Keeps the time linear in a file's size. */
enum { TESTS_PER_CORNER = 8192 };

pt_vec3 pt_polygon_normal(const pt_polygon_corner *corners, int count)
{
    /* Scaled to about 1, so that the products stay within a float's range. */
    float size = 0;
    for (int i = 1; i < count; i++) {
        size = pt_maxf(size, pt_vec3_distance(corners[i].point, corners[0].point));
    }
    pt_vec3 sum = {0, 0, 0};
    for (int i = 1; size > 0 && i + 1 < count; i++) {
        const pt_vec3 a = pt_vec3_scale(pt_vec3_sub(corners[i].point, corners[0].point), 1 / size);
        const pt_vec3 b = pt_vec3_scale(pt_vec3_sub(corners[i + 1].point, corners[0].point), 1 / size);
        sum = pt_vec3_add(sum, pt_vec3_cross(a, b));
    }
    return pt_vec3_is_finite(sum) ? pt_vec3_normalize(sum) : (pt_vec3){0, 0, 0};
}

/* Twice the signed area of the triangle: positive if it is counter-clockwise. */
static double orientation(const pt_polygon_corner *a, const pt_polygon_corner *b, const pt_polygon_corner *c)
{
    return (b->x - a->x) * (c->y - a->y) - (b->y - a->y) * (c->x - a->x);
}

static bool coincide(const pt_polygon_corner *a, const pt_polygon_corner *b)
{
    return a->x == b->x && a->y == b->y;
}

/* Projects the corners onto the face's plane and links them in a ring. True if the outline is convex. */
static bool project(pt_polygon_corner *corners, int count)
{
    const pt_vec3 normal = pt_polygon_normal(corners, count);
    const pt_vec3 x = pt_vec3_perpendicular(normal);
    const pt_vec3 y = pt_vec3_cross(normal, x);
    for (int i = 0; i < count; i++) {
        const pt_vec3 offset = pt_vec3_sub(corners[i].point, corners[0].point);
        corners[i].x = (double)pt_vec3_dot(offset, x);
        corners[i].y = (double)pt_vec3_dot(offset, y);
        corners[i].previous = (i + count - 1) % count;
        corners[i].next = (i + 1) % count;
    }
    bool convex = true;
    for (int i = 0; convex && i < count; i++) {
        convex = orientation(&corners[corners[i].previous], &corners[i], &corners[corners[i].next]) > 0;
    }
    return convex;
}

/* Corners that coincide with the ear's own, as at the bridge to a hole, do not block the ear. */
static bool is_ear(const pt_polygon_corner *corners, int tip, int64_t *tests_left)
{
    const pt_polygon_corner *b = &corners[tip];
    const pt_polygon_corner *a = &corners[b->previous];
    const pt_polygon_corner *c = &corners[b->next];
    --*tests_left;
    if (orientation(a, b, c) <= 0) {
        return coincide(a, b) || coincide(b, c);
    }
    for (const pt_polygon_corner *other = &corners[c->next]; other != a; other = &corners[other->next]) {
        --*tests_left;
        if (orientation(a, b, other) >= 0 && orientation(b, c, other) >= 0 && orientation(c, a, other) >= 0 &&
            !coincide(other, a) && !coincide(other, b) && !coincide(other, c)) {
            return false;
        }
    }
    return true;
}

void pt_polygon_triangulate(pt_polygon_corner *corners, int count, int *triangles)
{
    if (count == 3) {
        for (int i = 0; i < 3; i++) {
            triangles[i] = i;
        }
        return;
    }
    int64_t tests_left = project(corners, count) ? 0 : (int64_t)count * TESTS_PER_CORNER;
    int tip = 1;
    for (int left = count; left >= 3; left--) {
        for (int tried = 0; left > 3 && tried < left && tests_left > 0 && !is_ear(corners, tip, &tests_left);
             tried++) {
            tip = corners[tip].next;
        }
        const int previous = corners[tip].previous;
        const int next = corners[tip].next;
        *triangles++ = previous;
        *triangles++ = tip;
        *triangles++ = next;
        corners[previous].next = next;
        corners[next].previous = previous;
        tip = next;
    }
}
