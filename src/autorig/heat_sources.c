#include "autorig/heat_sources.h"

/* Lengths are fractions of the whole mesh's size. */
static const float SMALL_PART = 0.08F;
static const float RIGID_PART = 0.045F;
static const float MIN_DISTANCE = 1e-4F;
static const float MAX_DISTANCE = 100;
static const float RAY_OFFSET = 2e-5F;
static const double MIN_AREA = 1e-12;

static const float TIE = 1.0001F; /* bones whose distances are within this ratio heat a point together */
static const float MIN_UNDERLYING_SIZE =
    0.5F;                              /* a part copies no part smaller than this fraction of its size */
static const float MIN_FACING = 0.05F; /* a bone that is straight in front of the skin gives no heat */
static const float CENTRED = 0.1F;     /* as a fraction of a part's size */
static const float LAYER_GAP = 0.15F;  /* as a fraction of the distance to the bone */
static const float LAYER_COSINE = 0.94F;
static const double MIN_HEATED_AREA = 0.05;  /* the fraction of a part's area that must see a source */
static const double MIN_COVERING_AREA = 0.6; /* the fraction of a garment's area that lies over other parts */

enum { POINTS_PER_JOB = 256 };

typedef struct source_finder {
    const pt_welded_mesh *mesh;
    const pt_aabb_tree *tree;
    const pt_heat_bones *bones;
    bool *is_exclusive; /* for each segment: it heats only the small part around it */
    pt_heat_sources *sources;
    pt_vec3 *normals; /* shorter than 1 where the triangles around a point disagree */
    float *depths;    /* for each point of a deforming part: the distance to its bone */
} source_finder;

/* A ray from a point to its nearest bone. */
typedef struct bone_ray {
    const source_finder *job;
    pt_vec3 from, direction;
    int part, bone;
    bool blocked;
    int underlying_part; /* the largest part that the ray enters, or -1 */
} bone_ray;

static int part_of_triangle(const pt_welded_mesh *mesh, int triangle)
{
    return mesh->part_of[mesh->corners[3 * triangle]];
}

/* The normal's length is twice the triangle's area. */
static pt_vec3 normal_of_triangle(const pt_welded_mesh *mesh, int triangle)
{
    const int *corners = mesh->corners + 3 * triangle;
    const pt_vec3 origin = mesh->points[corners[0]];
    return pt_vec3_cross(pt_vec3_sub(mesh->points[corners[1]], origin),
                         pt_vec3_sub(mesh->points[corners[2]], origin));
}

static pt_vec3 nearest_on(const pt_heat_segment *segment, pt_vec3 point)
{
    return pt_vec3_lerp(segment->from, segment->to,
                        pt_segment_nearest_factor(segment->from, segment->to, point));
}

static void measure_parts(const source_finder *job)
{
    const pt_welded_mesh *mesh = job->mesh;
    double *areas = job->sources->areas;
    for (int part = 0; part < mesh->part_count; part++) {
        job->sources->parts[part].box = PT_BOX_EMPTY;
    }
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const pt_vec3 normal = normal_of_triangle(mesh, triangle);
        const double third = (double)pt_vec3_length(normal) / 6;
        job->sources->parts[part_of_triangle(mesh, triangle)].triangle_count++;
        for (int i = 3 * triangle; i < 3 * triangle + 3; i++) {
            areas[mesh->corners[i]] += third;
            job->normals[mesh->corners[i]] = pt_vec3_add(job->normals[mesh->corners[i]], normal);
        }
    }
    for (int point = 0; point < mesh->point_count; point++) {
        pt_heat_part *part = &job->sources->parts[mesh->part_of[point]];
        areas[point] += MIN_AREA;
        job->normals[point] = pt_vec3_scale(job->normals[point], (float)(1 / (6 * areas[point])));
        part->area += areas[point];
        pt_box_include(&part->box, mesh->points[point]);
    }
}

static bool box_contains(const pt_box *box, pt_vec3 point)
{
    return pt_vec3_equal(point, pt_vec3_min(pt_vec3_max(point, box->low), box->high));
}

/* A small part with several bones in it, such as a loose finger, has to bend. */
static void classify(const source_finder *job, pt_heat_part *part)
{
    part->size = pt_vec3_distance(part->box.low, part->box.high);
    part->kind = part->size < SMALL_PART ? PT_PART_ATTACHED : PT_PART_DEFORMING;
    for (int i = 0; part->kind != PT_PART_DEFORMING && i < job->bones->count; i++) {
        const pt_heat_segment *segment = &job->bones->segments[i];
        if (box_contains(&part->box, pt_vec3_lerp(segment->from, segment->to, 0.5F))) {
            part->kind = part->kind == PT_PART_ATTACHED || part->bone == segment->bone ? PT_PART_SINGLE_BONE
                                                                                       : PT_PART_DEFORMING;
            part->bone = segment->bone;
        }
    }
    part->rigid =
        part->kind == PT_PART_SINGLE_BONE || (part->kind == PT_PART_ATTACHED && part->size < RIGID_PART);
}

/* The bone of an eye rotates the eyeball about its centre, and must leave the lids alone. */
static void find_exclusive_segments(const source_finder *job, const pt_heat_part *part)
{
    for (int i = 0; part->kind == PT_PART_SINGLE_BONE && i < job->bones->count; i++) {
        const pt_heat_segment *segment = &job->bones->segments[i];
        job->is_exclusive[i] |=
            segment->bone == part->bone &&
            pt_vec3_distance(segment->from, pt_box_centre(&part->box)) < CENTRED * part->size &&
            pt_vec3_distance(segment->from, segment->to) < part->size / 2;
    }
}

/* 1 if the bone is straight behind the skin, and 0 if it is straight in front. */
static float facing_of(pt_vec3 normal, pt_vec3 from_bone, float distance)
{
    return distance > 0 ? 0.5F + 0.5F * pt_vec3_dot(normal, from_bone) / distance : 1;
}

/* A bone counts as farther the less it is behind the skin, so that the ribs prefer the spine to the arm
 * beside them. Sets the source's bones, and returns the nearest point on the first of them. */
static pt_vec3 find_nearest_bones(const source_finder *job, pt_vec3 point, pt_vec3 normal,
                                  pt_heat_source *source)
{
    float best_distance = INFINITY;
    pt_vec3 nearest = point;
    *source = (pt_heat_source){.bone_count = 1, .bones = {job->bones->segments[0].bone}};
    for (int i = 0; i < job->bones->count; i++) {
        const pt_heat_segment *segment = &job->bones->segments[i];
        const pt_vec3 position = nearest_on(segment, point);
        const pt_vec3 from_bone = pt_vec3_sub(point, position);
        const float square = pt_vec3_dot(from_bone, from_bone);
        if (square > best_distance * best_distance * TIE * TIE || job->is_exclusive[i]) {
            continue;
        }
        const float distance = sqrtf(square) / pt_maxf(facing_of(normal, from_bone, sqrtf(square)), 1e-3F);
        if (distance * TIE < best_distance) {
            source->bone_count = 0;
            best_distance = distance;
            nearest = position;
        }
        const int count = source->bone_count;
        if (distance <= best_distance * TIE && count < PT_MAX_TIED_BONES &&
            (count == 0 || source->bones[count - 1] != segment->bone)) {
            source->bones[source->bone_count++] = segment->bone;
        }
    }
    best_distance = pt_clampf(best_distance, MIN_DISTANCE, MAX_DISTANCE);
    source->strength = 1 / (best_distance * best_distance);
    return nearest;
}

/* Finds which way each part faces, by the sign of the volume between the part and its nearest bone. That also
 * works for an open part. */
static bool orient_parts(const source_finder *job, pt_arena *arena)
{
    const pt_welded_mesh *mesh = job->mesh;
    pt_vec3 *insides = pt_arena_allocate(arena, mesh->part_count, sizeof *insides);
    double *volumes = pt_arena_allocate_zeroed(arena, mesh->part_count, sizeof *volumes);
    if (!insides || !volumes) {
        return false;
    }
    for (int part = 0; part < mesh->part_count; part++) {
        pt_heat_source unused;
        insides[part] = find_nearest_bones(job, pt_box_centre(&job->sources->parts[part].box),
                                           (pt_vec3){0, 0, 0}, &unused);
    }
    for (int point = 0; point < mesh->point_count; point++) {
        const int part = mesh->part_of[point];
        const float height =
            pt_vec3_dot(job->normals[point], pt_vec3_sub(mesh->points[point], insides[part]));
        volumes[part] += job->sources->areas[point] * (double)height;
    }
    for (int part = 0; part < mesh->part_count; part++) {
        job->sources->parts[part].outward = volumes[part] < 0 ? -1 : 1;
    }
    return true;
}

/* Only a surface that the ray enters counts, so that a thick coat's inner side does not block its outer side.
 */
static bool note_hit(void *context, int triangle, float factor)
{
    (void)factor;
    bone_ray *ray = context;
    const pt_heat_part *parts = ray->job->sources->parts;
    const int part = part_of_triangle(ray->job->mesh, triangle);
    const pt_heat_part *hit = &parts[part];
    if (hit->outward * pt_vec3_dot(normal_of_triangle(ray->job->mesh, triangle), ray->direction) >= 0) {
        return true;
    }
    if (part == ray->part || (hit->kind == PT_PART_SINGLE_BONE && hit->bone == ray->bone)) {
        ray->blocked = true;
    } else if (hit->kind == PT_PART_DEFORMING && hit->size >= MIN_UNDERLYING_SIZE * parts[ray->part].size) {
        const int best = ray->underlying_part;
        ray->underlying_part = best < 0 || hit->size > parts[best].size ? part : best;
    }
    return true;
}

/* Accepts the part that the ray entered, and any part larger than the ray's own, which may be nearer: the
 * head is, for an ear whose ray goes to the shoulder. Only triangles on the bone's side count, or a pouch
 * would copy the hand beside it. */
static bool is_underlying(const void *context, int triangle)
{
    const bone_ray *ray = context;
    const pt_welded_mesh *mesh = ray->job->mesh;
    const pt_heat_part *parts = ray->job->sources->parts;
    const int part = part_of_triangle(mesh, triangle);
    if (part != ray->underlying_part &&
        (parts[part].kind != PT_PART_DEFORMING || parts[part].size <= parts[ray->part].size)) {
        return false;
    }
    bool ahead = false;
    for (int i = 3 * triangle; i < 3 * triangle + 3; i++) {
        ahead |= pt_vec3_dot(pt_vec3_sub(mesh->points[mesh->corners[i]], ray->from), ray->direction) > 0;
    }
    return ahead;
}

static void copy_surface(pt_heat_source *source)
{
    const float gap = pt_maxf(source->surface.distance, MIN_DISTANCE);
    source->copies_surface = true;
    source->strength = 1 / (gap * gap);
}

static void find_source(const source_finder *job, int point)
{
    const int part = job->mesh->part_of[point];
    const pt_vec3 from = job->mesh->points[point];
    const pt_vec3 normal = pt_vec3_scale(job->normals[point], job->sources->parts[part].outward);
    pt_heat_source *source = &job->sources->of_points[point];
    const pt_vec3 target = find_nearest_bones(job, from, normal, source);
    bone_ray ray = {job, from, pt_vec3_sub(target, from), part, source->bones[0], false, -1};
    const float distance = pt_vec3_length(ray.direction);
    job->depths[point] = distance;
    if (distance <= 2 * RAY_OFFSET) {
        return;
    }
    pt_aabb_tree_intersect(job->tree, pt_vec3_mul_add(from, ray.direction, RAY_OFFSET / distance), target,
                           note_hit, &ray);
    if (ray.underlying_part >= 0 &&
        pt_aabb_tree_nearest(job->tree, from, distance, is_underlying, &ray, &source->surface)) {
        copy_surface(source);
    } else if (ray.blocked || facing_of(normal, pt_vec3_sub(from, target), distance) < MIN_FACING) {
        source->strength = 0;
    }
}

static void find_deforming_sources(void *context, int item, int worker)
{
    (void)worker;
    const source_finder *job = context;
    const int end = pt_min((item + 1) * POINTS_PER_JOB, job->mesh->point_count);
    for (int point = item * POINTS_PER_JOB; point < end; point++) {
        if (job->sources->parts[job->mesh->part_of[point]].kind == PT_PART_DEFORMING) {
            find_source(job, point);
        }
    }
}

/* Whether a point lies close to the surface that it copies and parallel to it, as cloth does on skin. */
static bool is_layered(const source_finder *job, int point)
{
    const pt_heat_source *source = &job->sources->of_points[point];
    if (!source->copies_surface || source->surface.distance > LAYER_GAP * job->depths[point]) {
        return false;
    }
    const pt_vec3 under = pt_vec3_normalize(normal_of_triangle(job->mesh, source->surface.triangle));
    const pt_heat_part *parts = job->sources->parts;
    const float sign = parts[job->mesh->part_of[point]].outward *
                       parts[part_of_triangle(job->mesh, source->surface.triangle)].outward;
    return sign * pt_vec3_dot(under, pt_vec3_normalize(job->normals[point])) > LAYER_COSINE;
}

/* Spreads from the points that a bone heats directly. A point that is nearer to such a seed than to its bone
 * stops copying a surface. `seeds` holds each point's seed, plus one. */
static void detach_fringes(const source_finder *job, int *queue, int count, int *seeds)
{
    const pt_welded_mesh *mesh = job->mesh;
    for (int next = 0; next < count; next++) {
        const int point = queue[next];
        for (int edge = mesh->edges.starts[point]; edge < mesh->edges.starts[point + 1]; edge++) {
            const int other = mesh->edges.neighbours[edge];
            pt_heat_source *source = &job->sources->of_points[other];
            if (seeds[other] == 0 && !is_layered(job, other) &&
                pt_vec3_distance(mesh->points[other], mesh->points[seeds[point] - 1]) < job->depths[other]) {
                source->copies_surface = false;
                source->strength = 0;
                seeds[other] = seeds[point];
                queue[count++] = other;
            }
        }
    }
}

/* A part that mostly covers nothing is a limb. Where a limb runs into another part, it keeps to its own
 * bones. */
static bool detach_limbs(const source_finder *job, pt_arena *arena)
{
    const pt_welded_mesh *mesh = job->mesh;
    const pt_heat_source *sources = job->sources->of_points;
    double *covering = pt_arena_allocate_zeroed(arena, mesh->part_count, sizeof *covering);
    int *queue = pt_arena_allocate(arena, mesh->point_count, sizeof *queue);
    int *seeds = pt_arena_allocate_zeroed(arena, mesh->point_count, sizeof *seeds);
    if (!covering || !queue || !seeds) {
        return false;
    }
    for (int point = 0; point < mesh->point_count; point++) {
        covering[mesh->part_of[point]] += sources[point].copies_surface ? job->sources->areas[point] : 0;
    }
    int count = 0;
    for (int point = 0; point < mesh->point_count; point++) {
        const int part = mesh->part_of[point];
        if (!sources[point].copies_surface && sources[point].strength > 0 &&
            covering[part] < MIN_COVERING_AREA * job->sources->parts[part].area) {
            seeds[point] = point + 1;
            queue[count++] = point;
        }
    }
    detach_fringes(job, queue, count, seeds);
    return true;
}

static bool find_occluded_parts(const source_finder *job, pt_arena *arena)
{
    const pt_welded_mesh *mesh = job->mesh;
    double *heated = pt_arena_allocate_zeroed(arena, mesh->part_count, sizeof *heated);
    if (!heated) {
        return false;
    }
    for (int point = 0; point < mesh->point_count; point++) {
        heated[mesh->part_of[point]] +=
            job->sources->of_points[point].strength > 0 ? job->sources->areas[point] : 0;
    }
    for (int i = 0; i < mesh->part_count; i++) {
        pt_heat_part *part = &job->sources->parts[i];
        if (part->kind == PT_PART_DEFORMING && heated[i] < MIN_HEATED_AREA * part->area) {
            part->kind = PT_PART_OCCLUDED;
        }
    }
    return true;
}

static bool can_be_copied(const void *context, int triangle)
{
    const source_finder *job = context;
    const pt_part_kind kind = job->sources->parts[part_of_triangle(job->mesh, triangle)].kind;
    return kind == PT_PART_DEFORMING || kind == PT_PART_SINGLE_BONE;
}

static void find_fallback_source(const source_finder *job, int point)
{
    const pt_heat_part *part = &job->sources->parts[job->mesh->part_of[point]];
    const pt_vec3 from = job->mesh->points[point];
    pt_heat_source *source = &job->sources->of_points[point];
    const float distance = pt_vec3_distance(from, find_nearest_bones(job, from, (pt_vec3){0, 0, 0}, source));
    if (part->kind == PT_PART_SINGLE_BONE) {
        source->bone_count = 1;
        source->bones[0] = part->bone;
    } else if (pt_aabb_tree_nearest(job->tree, from, distance, can_be_copied, job, &source->surface)) {
        copy_surface(source);
    }
}

static void find_fallback_sources(void *context, int item, int worker)
{
    (void)worker;
    const source_finder *job = context;
    const int end = pt_min((item + 1) * POINTS_PER_JOB, job->mesh->point_count);
    for (int point = item * POINTS_PER_JOB; point < end; point++) {
        if (job->sources->parts[job->mesh->part_of[point]].kind != PT_PART_DEFORMING) {
            find_fallback_source(job, point);
        }
    }
}

bool pt_heat_sources_find(pt_heat_sources *sources, const pt_aabb_tree *tree, const pt_heat_bones *bones,
                          pt_thread_pool *pool, pt_arena *arena)
{
    const pt_welded_mesh *mesh = tree->mesh;
    *sources = (pt_heat_sources){
        .of_points = pt_arena_allocate_zeroed(arena, mesh->point_count, sizeof(pt_heat_source)),
        .areas = pt_arena_allocate_zeroed(arena, mesh->point_count, sizeof(double)),
        .parts = pt_arena_allocate_zeroed(arena, mesh->part_count, sizeof(pt_heat_part)),
    };
    source_finder job = {
        .mesh = mesh,
        .tree = tree,
        .bones = bones,
        .is_exclusive = pt_arena_allocate_zeroed(arena, bones->count, sizeof(bool)),
        .sources = sources,
        .normals = pt_arena_allocate_zeroed(arena, mesh->point_count, sizeof(pt_vec3)),
        .depths = pt_arena_allocate(arena, mesh->point_count, sizeof(float)),
    };
    if (!sources->of_points || !sources->areas || !sources->parts || !job.is_exclusive || !job.normals ||
        !job.depths) {
        return false;
    }
    measure_parts(&job);
    for (int part = 0; part < mesh->part_count; part++) {
        classify(&job, &sources->parts[part]);
        find_exclusive_segments(&job, &sources->parts[part]);
    }
    if (!orient_parts(&job, arena)) {
        return false;
    }
    const int jobs = pt_divide_up(mesh->point_count, POINTS_PER_JOB);
    pt_thread_pool_run(pool, jobs, find_deforming_sources, &job);
    if (!detach_limbs(&job, arena) || !find_occluded_parts(&job, arena)) {
        return false;
    }
    pt_thread_pool_run(pool, jobs, find_fallback_sources, &job);
    return true;
}
