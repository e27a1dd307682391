#include "humanoid/natural/clearance_piercing.h"

/* In leg lengths: boxes that are this near to each other adjoin. */
static const float SEAM = 0.004F;

/* A limb backs out of a face until that is this many times as far as slipping off an edge. Slipping off
 * upward counts for less than its length. */
static const float GRIP = 6;
static const float UPWARD_DISCOUNT = 0.5F;

enum { MAX_HOPS = 6 };

typedef struct box_entry {
    int solid, sphere; /* the first sphere beyond the face */
    float factor;      /* from the sphere before */
    int axis;
    pt_vec3 point, normal;
} box_entry;

static float coordinate_in(const pt_rounded_box *box, pt_vec3 point, int axis)
{
    return pt_vec3_dot(pt_vec3_sub(point, box->centre), box->axes[axis]);
}

static bool holds_point(const pt_rounded_box *box, pt_vec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(coordinate_in(box, point, axis)) > box->half_size[axis]) {
            return false;
        }
    }
    return true;
}

/* NULL if the point is in none. */
static const pt_rounded_box *box_around(const pt_clearance_model *model, pt_vec3 point)
{
    for (int i = 0; i < model->solid_count; i++) {
        if (model->solids[i].now.is_box && holds_point(&model->solids[i].now.box, point)) {
            return &model->solids[i].now.box;
        }
    }
    return NULL;
}

/* The slab test. Sets the entry's factor, axis, point and normal. False unless the segment enters from
 * outside.
 */
static bool enter_box(const pt_rounded_box *box, pt_vec3 from, pt_vec3 to, box_entry *entry)
{
    float leaving = 1;
    entry->factor = -1;
    for (int axis = 0; axis < 3; axis++) {
        const float sign = coordinate_in(box, from, axis) < 0 ? -1.0F : 1.0F;
        const float first = sign * coordinate_in(box, from, axis);
        const float last = sign * coordinate_in(box, to, axis);
        const float half = box->half_size[axis];
        if (first > half && last > half) {
            return false;
        }
        if (first > half && (first - half) / (first - last) > entry->factor) {
            entry->factor = (first - half) / (first - last);
            entry->axis = axis;
            entry->normal = pt_vec3_scale(box->axes[axis], sign);
        }
        if (fabsf(last) > half) {
            leaving = pt_minf((first - (last > 0 ? half : -half)) / (first - last), leaving);
        }
    }
    entry->point = pt_vec3_lerp(from, to, entry->factor);
    return entry->factor >= 0 && entry->factor <= leaving;
}

/* A quick test against the box around the limb. */
static bool may_enter(const pt_obstacle *obstacle, const pt_box *limb)
{
    const pt_vec3 centre = pt_box_centre(limb);
    const pt_vec3 half = pt_vec3_sub(limb->high, centre);
    for (int axis = 0; obstacle->is_box && axis < 3; axis++) {
        const pt_vec3 unit = obstacle->box.axes[axis];
        const float reach = fabsf(unit.x) * half.x + fabsf(unit.y) * half.y + fabsf(unit.z) * half.z;
        if (fabsf(coordinate_in(&obstacle->box, centre, axis)) > obstacle->box.half_size[axis] + reach) {
            return false;
        }
    }
    return obstacle->is_box;
}

/* False if the limb enters no box, or starts inside one. */
static bool find_entry(const pt_clearance_model *model, const pt_vec3 *centres, box_entry *first)
{
    pt_box bounds = PT_BOX_EMPTY;
    for (int sphere = 0; sphere < model->sphere_count; sphere++) {
        pt_box_include(&bounds, centres[sphere]);
    }
    *first = (box_entry){.sphere = model->sphere_count};
    for (int i = 0; i < model->solid_count; i++) {
        const int last =
            may_enter(&model->solids[i].now, &bounds) ? pt_min(first->sphere, model->sphere_count - 1) : 0;
        for (int sphere = 1; sphere <= last; sphere++) {
            box_entry entry = {.solid = i, .sphere = sphere};
            if (enter_box(&model->solids[i].now.box, centres[sphere - 1], centres[sphere], &entry)) {
                *first = sphere < first->sphere || entry.factor < first->factor ? entry : *first;
                break;
            }
        }
    }
    return first->sphere < model->sphere_count && !box_around(model, centres[0]);
}

/* How far a point goes along a unit direction until it is out of all boxes. */
static float way_out(const pt_clearance_model *model, pt_vec3 point, pt_vec3 direction)
{
    float distance = 0;
    for (int hop = 0; hop < MAX_HOPS; hop++) {
        const pt_vec3 at = pt_vec3_mul_add(point, direction, distance + (hop > 0 ? SEAM : 0));
        const pt_rounded_box *box = box_around(model, at);
        if (!box) {
            break;
        }
        float step = INFINITY;
        for (int axis = 0; axis < 3; axis++) {
            const float rate = pt_vec3_dot(direction, box->axes[axis]);
            const float room =
                box->half_size[axis] - (rate < 0 ? -1.0F : 1.0F) * coordinate_in(box, at, axis);
            step = fabsf(rate) > 1e-6F ? pt_minf(room / fabsf(rate), step) : step;
        }
        distance += step + (hop > 0 ? SEAM : 0);
    }
    return distance;
}

/* A point just inside the face, in line with another point. */
static pt_vec3 under_face(const pt_clearance_model *model, const box_entry *entry, pt_vec3 point)
{
    const float inset = pt_minf(SEAM, model->solids[entry->solid].now.box.half_size[entry->axis]);
    const float height = pt_vec3_dot(pt_vec3_sub(point, entry->point), entry->normal);
    return pt_vec3_mul_add(point, entry->normal, -height - inset);
}

/* Catches the later spheres that are behind the face. Returns the greatest depth. */
static float back_out(pt_piercing *piercing, const pt_clearance_model *model, const pt_vec3 *centres,
                      const box_entry *entry)
{
    float deepest = 0;
    piercing->direction = entry->normal;
    for (int sphere = entry->sphere; sphere < model->sphere_count; sphere++) {
        const float depth = pt_vec3_dot(pt_vec3_sub(entry->point, centres[sphere]), entry->normal);
        piercing->depths[sphere] = depth;
        piercing->is_caught[sphere] =
            depth > 0 &&
            (sphere == entry->sphere || box_around(model, under_face(model, entry, centres[sphere])));
        deepest = piercing->is_caught[sphere] ? pt_maxf(depth, deepest) : deepest;
    }
    return deepest;
}

/* Catches the sphere at the entry, and those that are inside a box. */
static void slip_off(pt_piercing *piercing, const pt_clearance_model *model, const pt_vec3 *centres,
                     const box_entry *entry, pt_vec3 direction)
{
    piercing->direction = direction;
    for (int sphere = entry->sphere; sphere < model->sphere_count; sphere++) {
        const pt_vec3 point =
            sphere == entry->sphere ? under_face(model, entry, entry->point) : centres[sphere];
        piercing->depths[sphere] = way_out(model, point, direction);
        piercing->is_caught[sphere] = piercing->depths[sphere] > 0;
    }
}

void pt_piercing_find(pt_piercing *piercing, const pt_clearance_model *model, const pt_vec3 *centres)
{
    box_entry entry;
    for (int sphere = 0; sphere < model->sphere_count; sphere++) {
        piercing->is_caught[sphere] = false;
    }
    if (!find_entry(model, centres, &entry)) {
        return;
    }
    const pt_rounded_box *box = &model->solids[entry.solid].now.box;
    piercing->solid = entry.solid;
    float least = back_out(piercing, model, centres, &entry) / GRIP;
    for (int edge = 0; edge < 4; edge++) {
        const pt_vec3 direction =
            pt_vec3_scale(box->axes[(entry.axis + 1 + edge / 2) % 3], edge % 2 ? -1.0F : 1.0F);
        const float cost = way_out(model, under_face(model, &entry, entry.point), direction) *
                           (1 - UPWARD_DISCOUNT * direction.y);
        if (cost < least) {
            least = cost;
            slip_off(piercing, model, centres, &entry, direction);
        }
    }
}
