/* Patches: loose triangles of posed surfaces, in world space, and where rays and points meet them. A patch is
 * searched a few times and then dropped, so it has no index. */
#ifndef PT_OPS_SNAP_PATCH_H
#define PT_OPS_SNAP_PATCH_H

#include "base/arena.h"
#include "base/box.h"
#include "model/document.h"

typedef struct pt_patch_triangle {
    pt_vec3 corners[3];   /* counter-clockwise from outside */
    pt_bone_handle owner; /* the joint that moves it most; the floor has PT_NO_OBJECT */
} pt_patch_triangle;

typedef struct pt_patch {
    pt_patch_triangle *triangles;
    int count;
} pt_patch;

/* Once memory has run out, `failed` stays set and new patches are empty. */
typedef struct pt_patch_memory {
    pt_arena arena;
    bool failed;
} pt_patch_memory;

typedef struct pt_patch_hit {
    bool found;
    pt_vec3 point, normal;
    float distance;
    pt_bone_handle owner;
} pt_patch_hit;

typedef bool pt_patch_filter(const void *context, const pt_patch_triangle *triangle);

/* pt_arena_allocate that records a failure. */
void *pt_patch_allocate(pt_patch_memory *memory, int count, size_t element_size);

pt_vec3 pt_patch_triangle_normal(const pt_patch_triangle *triangle);
pt_vec3 pt_patch_triangle_centre(const pt_patch_triangle *triangle);
float pt_patch_triangle_area(const pt_patch_triangle *triangle);

/* Each of these four makes a new patch. */
pt_patch pt_patch_select(pt_patch patch, pt_patch_filter *keeps, const void *context,
                         pt_patch_memory *memory);
pt_patch pt_patch_of_object(pt_patch patch, int object, pt_patch_memory *memory);
pt_patch pt_patch_near(pt_patch patch, pt_vec3 centre, float radius, pt_patch_memory *memory);
pt_patch pt_patch_facing_up(pt_patch patch, pt_patch_memory *memory); /* sloping by less than 45 degrees */

/* Rotates the triangles about `from`, and moves that point to `to`. */
void pt_patch_move(pt_patch patch, pt_vec3 from, pt_quat rotation, pt_vec3 to);

pt_box pt_patch_bounds(pt_patch patch);

/* How far the patch reaches from a point along a unit direction; -INFINITY if it is empty. */
float pt_patch_extent(pt_patch patch, pt_vec3 from, pt_vec3 direction);

/* The first triangle that a ray along a unit direction meets from outside. */
pt_patch_hit pt_patch_raycast(pt_patch patch, pt_vec3 from, pt_vec3 direction);

pt_patch_hit pt_patch_nearest(pt_patch patch, pt_vec3 point);
bool pt_patch_is_within(pt_patch patch, pt_vec3 centre, float radius);

/* The mean normal within a radius of a hit, leaving out the triangles around a sharp edge. */
pt_vec3 pt_patch_smooth_normal(pt_patch patch, const pt_patch_hit *hit, float radius);

#endif
