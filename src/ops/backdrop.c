#include "ops/backdrop.h"

#include <stdlib.h>

#include "base/box.h"
#include "eval/surface_cache.h"
#include "model/imported_model.h"
#include "ops/weights/object_weights.h"

/* A backdrop is this many times as large as the subject. With no skin to identify a character the ratio is
 * larger, so that a prop's case or base plate is never taken for a backdrop. */
static const float RIGGED_RATIO = 2.5F;
static const float UNRIGGED_RATIO = 8;

/* The greatest thickness of a plane, and of hilly ground, as a fraction of its width. */
static const float PLANE_THICKNESS = 0.03F;
static const float TERRAIN_THICKNESS = 0.25F;

/* In a box from -1 to 1, half a sphere comes within 0.82 of the centre, and has 0.39 of the box's area. */
static const float LEAST_SHELL_RADIUS = 0.7F;
static const float LEAST_SHELL_AREA = 0.3F;

enum {
    MAX_UNRIGGED_BACKDROPS = 16,
    LEAST_SOLID_TRIANGLES = 12,
    LEAST_CHARACTER_TRIANGLES = 100,
    LEAST_SKY_BOX_WALLS = 4
};

/* One binding at rest. */
typedef struct backdrop_part {
    int index;
    const pt_mesh *mesh;
    const pt_affine *palette;
    pt_box box;
    bool deforms;       /* more than one bone moves the binding */
    bool follows_joint; /* the binding follows a joint, as a skin or a sword does */
    bool is_body_part;  /* follows a joint in a model with a skin, so is not a sky whatever its shape */
    pt_backdrop backdrop;
} backdrop_part;

/* The subject of the picture. */
typedef struct subject {
    pt_box box;
    int64_t triangle_count;
    bool is_rigged;
} subject;

typedef enum shape { OTHER, FLOOR, WALL, SHELL } shape;

/* A vertex's position by its first bone alone, which at rest is near enough. */
static pt_vec3 position_of(const backdrop_part *own, const pt_surface *surface, int vertex)
{
    int count = 0;
    const pt_influence *first = pt_surface_influences(surface, vertex, &count);
    return pt_affine_point(&own->palette[count > 0 ? first->group + 1 : 0],
                           pt_surface_position(surface, vertex));
}

static bool measure_part(backdrop_part *own, const pt_binding *binding, const pt_skeleton *rest,
                         pt_arena *arena)
{
    const pt_surface_usage *const *usage = pt_mesh_surface_usage(binding->mesh);
    if (!usage) {
        return false;
    }
    own->mesh = binding->mesh;
    own->palette = pt_binding_palette(binding, rest, arena);
    own->box = PT_BOX_EMPTY;
    own->follows_joint =
        binding->groups ||
        pt_nearest_joint(rest->armature, pt_armature_find(rest->armature, binding->node)) != PT_NO_BONE;
    for (int i = 0; own->palette && i < pt_count(own->mesh->surfaces); i++) {
        const pt_surface *surface = &own->mesh->surfaces[i];
        own->deforms |= pt_count(usage[i]->entries) > 1 && binding->groups;
        for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
            if (usage[i]->is_vertex_used[vertex]) {
                pt_box_include(&own->box, position_of(own, surface, vertex));
            }
        }
    }
    return own->palette != NULL;
}

static void add_to_subject(subject *whole, const backdrop_part *own)
{
    pt_box_include(&whole->box, own->box.low);
    pt_box_include(&whole->box, own->box.high);
    whole->triangle_count += pt_mesh_measure(own->mesh).triangles;
}

static pt_vec3 sides_of(const pt_box *box)
{
    return pt_vec3_sub(box->high, box->low);
}

static bool holds(const pt_box *box, pt_vec3 margin, pt_vec3 point)
{
    const pt_vec3 nearest =
        pt_vec3_min(pt_vec3_max(point, pt_vec3_sub(box->low, margin)), pt_vec3_add(box->high, margin));
    return pt_vec3_equal(nearest, point);
}

/* Whether the part is hollow and closes off most directions, as a sphere, a dome, a box or a drum does. */
static bool is_shell(const backdrop_part *own)
{
    const pt_vec3 centre = pt_box_centre(&own->box);
    const pt_vec3 sides = sides_of(&own->box);
    double area = 0;
    for (int i = 0; i < pt_count(own->mesh->surfaces); i++) {
        const pt_surface *surface = &own->mesh->surfaces[i];
        for (int first = 0; first < pt_count(surface->indices); first += 3) {
            pt_vec3 corners[3];
            for (int k = 0; k < 3; k++) {
                const pt_vec3 offset =
                    pt_vec3_sub(position_of(own, surface, surface->indices[first + k]), centre);
                corners[k] =
                    (pt_vec3){2 * offset.x / sides.x, 2 * offset.y / sides.y, 2 * offset.z / sides.z};
                if (pt_vec3_length(corners[k]) < LEAST_SHELL_RADIUS) {
                    return false;
                }
            }
            const pt_vec3 normal =
                pt_vec3_cross(pt_vec3_sub(corners[1], corners[0]), pt_vec3_sub(corners[2], corners[0]));
            area += (double)pt_vec3_length(normal) / 2;
        }
    }
    return area > 24 * (double)LEAST_SHELL_AREA;
}

/* Whether the subject stands on the part. A rest pose may have its hips, and not its feet, at the floor. */
static bool is_floor(const pt_box *box, const subject *whole)
{
    const pt_vec3 sides = sides_of(box);
    const pt_vec3 centre = pt_box_centre(&whole->box);
    const float size = pt_box_longest_side(&whole->box);
    const float thickness = whole->is_rigged ? TERRAIN_THICKNESS : PLANE_THICKNESS;
    return sides.y <= thickness * pt_minf(sides.x, sides.z) &&
           holds(box, (pt_vec3){0, INFINITY, 0}, centre) && box->low.y < centre.y + 0.2F * size &&
           box->high.y > whole->box.low.y - size;
}

/* Whether the subject is well inside the part, and not on its surface as a handle or a window is. A dome may
 * start a little above the horizon. */
static bool surrounds(const pt_box *box, const subject *whole)
{
    const pt_vec3 sides = sides_of(box);
    const pt_vec3 centre = pt_box_centre(&whole->box);
    const float inset = whole->is_rigged ? 0.1F : 0.25F;
    return holds(box, (pt_vec3){-inset * sides.x, whole->is_rigged ? 0.1F * sides.y : 0, -inset * sides.z},
                 centre) &&
           whole->box.high.y < box->high.y - inset * sides.y;
}

static shape shape_around(const backdrop_part *own, const subject *whole)
{
    const float size = pt_box_longest_side(&whole->box);
    const float least = (whole->is_rigged ? RIGGED_RATIO : UNRIGGED_RATIO) * size;
    const pt_vec3 sides = sides_of(&own->box);
    const float longest = pt_box_longest_side(&own->box);
    const float shortest = pt_minf(sides.x, pt_minf(sides.y, sides.z));
    const float middle = sides.x + sides.y + sides.z - shortest - longest;
    if (size <= 0 || longest < RIGGED_RATIO * size) {
        return OTHER;
    }
    if (longest >= least && is_floor(&own->box, whole)) {
        return FLOOR;
    }
    if (middle >= least && shortest <= PLANE_THICKNESS * middle) {
        return WALL;
    }
    /* A plain shell around most of a model's detail is a backdrop even at a smaller size. */
    const bool hides_detail = whole->triangle_count > 2 * pt_mesh_measure(own->mesh).triangles;
    const float least_width = hides_detail ? RIGGED_RATIO * size : least;
    const bool is_large = middle >= least_width && shortest >= 0.4F * least_width;

    return is_large && !own->is_body_part && surrounds(&own->box, whole) && is_shell(own) ? SHELL : OTHER;
}

/* Returns how many of the parts are backdrops. Enough walls make a sky box; fewer count only if they stand by
 * a rig. */
static int mark_shapes(backdrop_part *parts, int count, const subject *whole)
{
    int wall_count = 0;
    for (int i = 0; i < count; i++) {
        static const pt_backdrop kinds[] = {
            [FLOOR] = PT_BACKDROP_GROUND, [WALL] = PT_BACKDROP_SCENERY, [SHELL] = PT_BACKDROP_SKY};
        parts[i].backdrop = kinds[shape_around(&parts[i], whole)];
        wall_count += parts[i].backdrop == PT_BACKDROP_SCENERY;
    }
    int marked = 0;
    for (int i = 0; i < count; i++) {
        if (parts[i].backdrop == PT_BACKDROP_SCENERY) {
            const bool stands = sides_of(&parts[i].box).y > pt_box_longest_side(&whole->box);
            const pt_backdrop lone_wall = whole->is_rigged && stands ? PT_BACKDROP_SCENERY : PT_BACKDROP_NONE;
            parts[i].backdrop = wall_count >= LEAST_SKY_BOX_WALLS ? PT_BACKDROP_SKY : lone_wall;
        }
        marked += parts[i].backdrop != PT_BACKDROP_NONE;
    }
    return marked;
}

static bool has_backdrop(const backdrop_part *parts, int count, pt_backdrop kind)
{
    for (int i = 0; i < count; i++) {
        if (parts[i].backdrop == kind) {
            return true;
        }
    }
    return false;
}

/* The skins, and the rigid parts of about their size that hang from joints. */
static subject find_character(const backdrop_part *parts, int count)
{
    subject character = {.box = PT_BOX_EMPTY, .is_rigged = true};
    for (int i = 0; i < count; i++) {
        if (parts[i].deforms) {
            add_to_subject(&character, &parts[i]);
        }
    }
    const float most = RIGGED_RATIO * pt_box_longest_side(&character.box);
    for (int i = 0; i < count; i++) {
        if (!parts[i].deforms && parts[i].follows_joint && pt_box_longest_side(&parts[i].box) < most) {
            add_to_subject(&character, &parts[i]);
        }
    }
    return character;
}

/* False if there is no character or no backdrop. If the character stands on a huge floor, all that reaches
 * farther from the character than its own size is scenery. */
static bool mark_around_character(backdrop_part *parts, int count)
{
    const subject character = find_character(parts, count);
    if (mark_shapes(parts, count, &character) == 0) {
        return false;
    }
    const float size = pt_box_longest_side(&character.box);
    const pt_vec3 margin = {size, size, size};
    const bool stands_on_ground = has_backdrop(parts, count, PT_BACKDROP_GROUND);
    for (backdrop_part *own = parts; stands_on_ground && own < parts + count; own++) {
        const bool is_near =
            holds(&character.box, margin, own->box.low) && holds(&character.box, margin, own->box.high);
        if (own->backdrop == PT_BACKDROP_NONE && !is_near && !pt_box_is_empty(&own->box)) {
            own->backdrop = PT_BACKDROP_SCENERY;
        }
    }
    return true;
}

static int compare_largest_first(const void *a, const void *b)
{
    const float first = pt_box_longest_side(&((const backdrop_part *)a)->box);
    const float second = pt_box_longest_side(&((const backdrop_part *)b)->box);
    return first != second ? (first < second) - (first > second)
                           : ((const backdrop_part *)a)->index - ((const backdrop_part *)b)->index;
}

/* A few boxes on a plane are a plain scene, and a button on a slab is a prop. */
static bool should_be_framed(const subject *whole, bool is_under_sky)
{
    if (is_under_sky) {
        return whole->triangle_count >= LEAST_SOLID_TRIANGLES;
    }
    return whole->triangle_count >= LEAST_CHARACTER_TRIANGLES &&
           sides_of(&whole->box).y > 0.3F * pt_box_longest_side(&whole->box);
}

/* With no skin to go by: as many of the largest parts as are all backdrops to the others. */
static void mark_by_size(backdrop_part *parts, int count)
{
    qsort(parts, (size_t)count, sizeof *parts, compare_largest_first);
    subject others = {.box = PT_BOX_EMPTY};
    for (int first = count - 1; first > 0; first--) {
        add_to_subject(&others, &parts[first]);
        parts[first].backdrop = PT_BACKDROP_NONE;
        if (first <= MAX_UNRIGGED_BACKDROPS && mark_shapes(parts, first, &others) == first &&
            should_be_framed(&others, has_backdrop(parts, first, PT_BACKDROP_SKY))) {
            return;
        }
    }
    parts[0].backdrop = PT_BACKDROP_NONE;
}

static bool mark_bindings(pt_model *model, pt_arena *arena)
{
    const pt_transform upright = pt_armature_upright(model->armature);
    pt_skeleton rest;
    backdrop_part *parts = pt_arena_allocate_zeroed(arena, pt_count(model->bindings), sizeof *parts);
    if (!parts || !pt_skeleton_init(&rest, model->armature, &upright, arena)) {
        return false;
    }
    pt_skeleton_update(&rest);
    bool has_skin = false;
    int count = 0;
    for (int i = 0; i < pt_count(model->bindings); i++) {
        if (model->bindings[i].hidden) {
            continue;
        }
        parts[count].index = i;
        if (!measure_part(&parts[count], &model->bindings[i], &rest, arena)) {
            return false;
        }
        has_skin |= parts[count++].deforms;
    }
    if (count < 2) {
        return true;
    }
    for (int i = 0; i < count; i++) {
        parts[i].is_body_part = has_skin && parts[i].follows_joint;
    }
    if (!mark_around_character(parts, count)) {
        mark_by_size(parts, count);
    }
    pt_binding *bindings = pt_block_edit(model->bindings);
    if (!bindings) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        bindings[parts[i].index].backdrop = parts[i].backdrop;
    }
    model->bindings = bindings;
    return true;
}

pt_status pt_model_mark_backdrops(pt_model *model, pt_error *error)
{
    pt_arena arena = {0};
    const bool done = pt_count(model->bindings) < 2 || mark_bindings(model, &arena);
    pt_arena_release(&arena);
    return done ? PT_OK : pt_fail_memory(error);
}
