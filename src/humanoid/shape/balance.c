#include "humanoid/shape/balance.h"

#include <stdlib.h>

/* How far above a surface a part still rests on it, as fractions of the body's size. A sole is known better
 * than other skin, which also gives way. */
static const float SOLE_TOLERANCE = 0.011F;
static const float SKIN_TOLERANCE = 0.02F;

/* A surface bears weight if its normal rises at least this much: a slope of 45 degrees. */
static const float LEVEL_NORMAL = 0.7F;

/* The half side of a contact patch, as a fraction of the capsule's radius. */
static const float PATCH = 0.7F;

enum { PATCH_CORNERS = 4, MAX_POINTS = 2048 };

typedef struct support_points {
    const pt_body_scene *scene;
    float floor;
    pt_vec3 *points;
    int count;
} support_points;

static void add_patch(support_points *support, pt_vec3 centre, float half_side)
{
    for (int corner = 0; corner < PATCH_CORNERS && support->count < MAX_POINTS; corner++) {
        const pt_vec3 offset = {corner & 1 ? 1.0F : -1.0F, 0, corner & 2 ? 1.0F : -1.0F};
        const pt_vec3 point = pt_vec3_mul_add(centre, offset, half_side);
        support->points[support->count] = point;
        support->count += pt_vec3_is_finite(point);
    }
}

static void add_if_resting(support_points *support, const pt_tapered_capsule *capsule,
                           const pt_obstacle *obstacle, float tolerance)
{
    const pt_separation separation = pt_capsule_from_obstacle(capsule, obstacle);
    if (separation.gap < tolerance && separation.normal.y > LEVEL_NORMAL) {
        const pt_vec3 on_obstacle =
            pt_vec3_mul_add(pt_capsule_contact(capsule, &separation), separation.normal, -separation.gap);
        add_patch(support, on_obstacle, PATCH * pt_capsule_radius(capsule, separation.along));
    }
}

/* Both ends are tried by themselves, so that a capsule that lies flat rests along its length. */
static void add_capsule(support_points *support, const pt_tapered_capsule *capsule, float tolerance)
{
    const pt_body_scene *scene = support->scene;
    for (int end = 0; end < 2; end++) {
        const pt_vec3 centre = capsule->ends[end];
        if (centre.y - capsule->radii[end] < support->floor + tolerance) {
            add_patch(support, (pt_vec3){centre.x, support->floor, centre.z}, PATCH * capsule->radii[end]);
        }
    }
    for (int i = 0; i < scene->obstacle_count; i++) {
        if (!pt_obstacle_may_be_within(&scene->obstacles[i], capsule, tolerance)) {
            continue;
        }
        add_if_resting(support, capsule, &scene->obstacles[i], tolerance);
        for (int end = 0; end < 2; end++) {
            const pt_tapered_capsule sphere = {{capsule->ends[end], capsule->ends[end]},
                                               {capsule->radii[end], capsule->radii[end]}};
            add_if_resting(support, &sphere, &scene->obstacles[i], tolerance);
        }
    }
}

/* The sphere that rounds one of a box's eight corners. */
static pt_tapered_capsule corner_sphere(const pt_rounded_box *box, int corner)
{
    pt_vec3 centre = box->centre;
    for (int axis = 0; axis < 3; axis++) {
        const float reach = box->half_size[axis] - box->radius;
        centre = pt_vec3_mul_add(centre, box->axes[axis], corner >> axis & 1 ? reach : -reach);
    }
    return (pt_tapered_capsule){{centre, centre}, {box->radius, box->radius}};
}

/* A body's capsules, and then the corners of its boxes. */
static int solid_count(const pt_body_shape *shape)
{
    return shape->capsule_count + 8 * shape->box_count;
}

static pt_tapered_capsule solid_of(const pt_body_scene *scene, int index)
{
    const int corner = index - scene->shape.capsule_count;
    if (corner < 0) {
        return pt_body_shape_capsule(&scene->shape, scene->skeleton, index);
    }
    const pt_rounded_box box = pt_body_shape_box(&scene->shape, scene->skeleton, corner / 8);
    return corner_sphere(&box, corner % 8);
}

static float lowest_point(const pt_body_scene *scene)
{
    float lowest = INFINITY;
    for (int i = 0; i < solid_count(&scene->shape); i++) {
        const pt_tapered_capsule solid = solid_of(scene, i);
        lowest = pt_minf(lowest, pt_capsule_bottom(&solid));
    }
    return lowest;
}

/* A box that overhangs a narrower obstacle rests on that obstacle's corners. */
static void add_corners_under_box(support_points *support, const pt_rounded_box *box, float tolerance)
{
    const pt_body_scene *scene = support->scene;
    for (int i = 0; i < 8 * scene->obstacle_count; i++) {
        if (scene->obstacles[i / 8].is_box) {
            const pt_tapered_capsule corner = corner_sphere(&scene->obstacles[i / 8].box, i % 8);
            const pt_separation separation = pt_capsule_from_box(&corner, box);
            if (separation.gap < tolerance && separation.normal.y < -LEVEL_NORMAL) {
                add_patch(support, pt_capsule_contact(&corner, &separation), PATCH * corner.radii[0]);
            }
        }
    }
}

static void find_contacts(support_points *support)
{
    const pt_body_scene *scene = support->scene;
    const pt_body_shape *shape = &scene->shape;
    for (int i = 0; i < solid_count(shape); i++) {
        const bool is_hard =
            i >= shape->capsule_count || pt_role_on(shape->capsules[i].role, PT_LEFT) >= PT_ROLE_FOOT;
        const pt_tapered_capsule solid = solid_of(scene, i);
        add_capsule(support, &solid, (is_hard ? SOLE_TOLERANCE : SKIN_TOLERANCE) * scene->size);
    }
    for (int i = 0; i < shape->box_count; i++) {
        const pt_rounded_box box = pt_body_shape_box(shape, scene->skeleton, i);
        add_corners_under_box(support, &box, SOLE_TOLERANCE * scene->size);
    }
}

static int by_x_then_z(const void *first, const void *second)
{
    const pt_vec3 *a = first;
    const pt_vec3 *b = second;
    if (a->x != b->x) {
        return a->x < b->x ? -1 : 1;
    }
    if (a->z != b->z) {
        return a->z < b->z ? -1 : 1;
    }
    return (a->y > b->y) - (a->y < b->y);
}

/* Positive if the way from `a` over `b` to `c` bends counter-clockwise, seen from above. */
static float bend_of(pt_vec3 a, pt_vec3 b, pt_vec3 c)
{
    return pt_vec3_cross(pt_vec3_sub(b, a), pt_vec3_sub(c, a)).y;
}

/* Andrew's monotone chain. `hull` has room for twice the points. Returns the count of corners. */
static int convex_hull(pt_vec3 *points, int count, pt_vec3 *hull)
{
    qsort(points, (size_t)count, sizeof *points, by_x_then_z);
    int size = 0;
    for (int pass = 0; count > 0 && pass < 2; pass++) {
        const int start = size;
        for (int i = 0; i < count; i++) {
            const pt_vec3 point = points[pass == 0 ? i : count - 1 - i];
            while (size >= start + 2 && bend_of(hull[size - 2], hull[size - 1], point) <= 0) {
                size--;
            }
            hull[size++] = point;
        }
        size--;
    }
    return size;
}

static float margin_of(const pt_balance *balance)
{
    const pt_vec3 centre = {balance->centre.x, 0, balance->centre.z};
    bool is_inside = balance->corner_count >= 3;
    float nearest = INFINITY;
    for (int i = 0; i < balance->corner_count; i++) {
        const pt_vec3 from = balance->corners[i];
        const pt_vec3 to = balance->corners[(i + 1) % balance->corner_count];
        const pt_tapered_capsule edge = {{{from.x, 0, from.z}, {to.x, 0, to.z}}, {0, 0}};
        nearest = pt_minf(nearest, pt_capsule_from_point(&edge, centre).gap);
        is_inside &= bend_of(from, to, centre) >= 0;
    }
    return is_inside ? nearest : -nearest;
}

bool pt_balance_find(pt_balance *balance, const pt_body_scene *scene, pt_arena *arena)
{
    support_points support = {scene, scene->has_floor ? scene->floor : lowest_point(scene),
                              pt_arena_allocate(arena, MAX_POINTS, sizeof *support.points), 0};
    if (!support.points) {
        return false;
    }
    find_contacts(&support);
    pt_vec3 *hull = pt_arena_allocate(arena, 2 * support.count + 1, sizeof *hull);
    if (!hull) {
        return false;
    }
    *balance = (pt_balance){.centre = pt_body_shape_centre_of_mass(&scene->shape, scene->skeleton),
                            .corner_count = convex_hull(support.points, support.count, hull),
                            .corners = hull};
    if (balance->corner_count > 0) {
        balance->margin = margin_of(balance);
        balance->is_supported = balance->margin >= 0;
    }
    return true;
}
