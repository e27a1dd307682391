#include "autorig/heat_sources.h"

/* Lengths are shares of the whole shell's size. */
static const float SMALL_PART = 0.08F;
static const float RIGID_PART = 0.045F;
static const float LEAST_DISTANCE = 1e-4F;
static const float MOST_DISTANCE = 100;
static const float OFF_THE_SKIN = 2e-5F;
static const double LEAST_AREA = 1e-12;

static const float TIE = 1.0001F;        /* bones whose distances are within this ratio share a point */
static const float CARRIER_SIZE = 0.5F;  /* a part follows none that is below this share of its own size */
static const float LEAST_FACING = 0.05F; /* a bone that is straight in front of the skin gives no heat */
static const float CENTRED = 0.1F;       /* as a share of a part's size */
static const float LAYER_GAP = 0.15F;    /* as a share of the way to the bone */
static const float LAYER_COSINE = 0.94F;
static const double LEAST_HEATED = 0.05;  /* the share of its area by which a part must see something */
static const double LEAST_COVERING = 0.6; /* and by which clothing covers other parts */

enum { POINTS_PER_JOB = 256 };

typedef struct survey {
    const pt_welded_mesh *shell;
    const pt_aabb_tree *tree;
    const pt_heat_bones *bones;
    bool *is_captive; /* for each segment */
    pt_heat_sources *made;
    pt_vec3 *normals; /* shorter than 1 where the triangles around a point disagree */
    float *depths;    /* of each point of a soft part: how far its bone is */
} survey;

/* A look from a point to a bone. */
typedef struct sight {
    const survey *job;
    pt_vec3 from, way;
    int part, bone;
    bool blocked;
    int carrier; /* the largest part that it enters, or -1 */
} sight;

static int part_of_triangle(const pt_welded_mesh *shell, int triangle)
{
    return shell->part_of[shell->corners[3 * triangle]];
}

/* Twice as long as its area. */
static pt_vec3 normal_of_triangle(const pt_welded_mesh *shell, int triangle)
{
    const int *corners = shell->corners + 3 * triangle;
    const pt_vec3 origin = shell->points[corners[0]];
    return pt_vec3_cross(pt_vec3_sub(shell->points[corners[1]], origin),
                         pt_vec3_sub(shell->points[corners[2]], origin));
}

static pt_vec3 nearest_on(const pt_heat_segment *segment, pt_vec3 point)
{
    return pt_vec3_lerp(segment->from, segment->to,
                        pt_segment_nearest_factor(segment->from, segment->to, point));
}

static void measure(const survey *job)
{
    const pt_welded_mesh *shell = job->shell;
    double *areas = job->made->areas;
    for (int part = 0; part < shell->part_count; part++) {
        job->made->parts[part].box = PT_BOX_EMPTY;
    }
    for (int triangle = 0; triangle < shell->triangle_count; triangle++) {
        const pt_vec3 normal = normal_of_triangle(shell, triangle);
        const double third = (double)pt_vec3_length(normal) / 6;
        job->made->parts[part_of_triangle(shell, triangle)].triangle_count++;
        for (int i = 3 * triangle; i < 3 * triangle + 3; i++) {
            areas[shell->corners[i]] += third;
            job->normals[shell->corners[i]] = pt_vec3_add(job->normals[shell->corners[i]], normal);
        }
    }
    for (int point = 0; point < shell->point_count; point++) {
        pt_heat_part *part = &job->made->parts[shell->part_of[point]];
        areas[point] += LEAST_AREA;
        job->normals[point] = pt_vec3_scale(job->normals[point], (float)(1 / (6 * areas[point])));
        part->area += areas[point];
        pt_box_include(&part->box, shell->points[point]);
    }
}

static bool box_holds(const pt_box *box, pt_vec3 point)
{
    return pt_vec3_equal(point, pt_vec3_min(pt_vec3_max(point, box->low), box->high));
}

/* A small part with several bones in it, such as a loose finger, has to bend. */
static void classify(const survey *job, pt_heat_part *part)
{
    part->size = pt_vec3_distance(part->box.low, part->box.high);
    part->kind = part->size < SMALL_PART ? PT_PART_ATTACHED : PT_PART_DEFORMING;
    for (int i = 0; part->kind != PT_PART_DEFORMING && i < job->bones->count; i++) {
        const pt_heat_segment *segment = &job->bones->segments[i];
        if (box_holds(&part->box, pt_vec3_lerp(segment->from, segment->to, 0.5F))) {
            part->kind = part->kind == PT_PART_ATTACHED || part->owner == segment->bone ? PT_PART_SINGLE_BONE
                                                                                        : PT_PART_DEFORMING;
            part->owner = segment->bone;
        }
    }
    part->rigid =
        part->kind == PT_PART_SINGLE_BONE || (part->kind == PT_PART_ATTACHED && part->size < RIGID_PART);
}

/* The bone of an eye turns its ball about the centre, and must leave the lids alone. */
static void find_captives(const survey *job, const pt_heat_part *part)
{
    for (int i = 0; part->kind == PT_PART_SINGLE_BONE && i < job->bones->count; i++) {
        const pt_heat_segment *segment = &job->bones->segments[i];
        job->is_captive[i] |=
            segment->bone == part->owner &&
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
 * beside them. Sets the source's bones, and returns the nearest place on the first. */
static pt_vec3 find_nearest_bones(const survey *job, pt_vec3 point, pt_vec3 normal, pt_heat_source *source)
{
    float least = INFINITY;
    pt_vec3 nearest = point;
    *source = (pt_heat_source){.bone_count = 1, .bones = {job->bones->segments[0].bone}};
    for (int i = 0; i < job->bones->count; i++) {
        const pt_heat_segment *segment = &job->bones->segments[i];
        const pt_vec3 place = nearest_on(segment, point);
        const pt_vec3 from_bone = pt_vec3_sub(point, place);
        const float square = pt_vec3_dot(from_bone, from_bone);
        if (square > least * least * TIE * TIE || job->is_captive[i]) {
            continue;
        }
        const float distance = sqrtf(square) / pt_maxf(facing_of(normal, from_bone, sqrtf(square)), 1e-3F);
        if (distance * TIE < least) {
            source->bone_count = 0;
            least = distance;
            nearest = place;
        }
        const int count = source->bone_count;
        if (distance <= least * TIE && count < PT_MAX_TIED_BONES &&
            (count == 0 || source->bones[count - 1] != segment->bone)) {
            source->bones[source->bone_count++] = segment->bone;
        }
    }
    least = pt_clampf(least, LEAST_DISTANCE, MOST_DISTANCE);
    source->strength = 1 / (least * least);
    return nearest;
}

/* By the sign of the volume between a part and the bone nearest to it, which also serves an open one. */
static bool orient_parts(const survey *job, pt_arena *arena)
{
    const pt_welded_mesh *shell = job->shell;
    pt_vec3 *insides = pt_arena_allocate(arena, shell->part_count, sizeof *insides);
    double *volumes = pt_arena_allocate_zeroed(arena, shell->part_count, sizeof *volumes);
    if (!insides || !volumes) {
        return false;
    }
    for (int part = 0; part < shell->part_count; part++) {
        pt_heat_source unused;
        insides[part] =
            find_nearest_bones(job, pt_box_centre(&job->made->parts[part].box), (pt_vec3){0, 0, 0}, &unused);
    }
    for (int point = 0; point < shell->point_count; point++) {
        const int part = shell->part_of[point];
        const float height =
            pt_vec3_dot(job->normals[point], pt_vec3_sub(shell->points[point], insides[part]));
        volumes[part] += job->made->areas[point] * (double)height;
    }
    for (int part = 0; part < shell->part_count; part++) {
        job->made->parts[part].outward = volumes[part] < 0 ? -1 : 1;
    }
    return true;
}

/* Only a surface that the look enters counts, so a thick coat does not hide what it covers from itself. */
static bool note_crossing(void *context, int triangle, float share)
{
    (void)share;
    sight *look = context;
    const pt_heat_part *parts = look->job->made->parts;
    const int part = part_of_triangle(look->job->shell, triangle);
    const pt_heat_part *met = &parts[part];
    if (met->outward * pt_vec3_dot(normal_of_triangle(look->job->shell, triangle), look->way) >= 0) {
        return true;
    }
    if (part == look->part || (met->kind == PT_PART_SINGLE_BONE && met->owner == look->bone)) {
        look->blocked = true;
    } else if (met->kind == PT_PART_DEFORMING && met->size >= CARRIER_SIZE * parts[look->part].size) {
        const int best = look->carrier;
        look->carrier = best < 0 || met->size > parts[best].size ? part : best;
    }
    return true;
}

/* The part that the look entered, or any larger than its own, which may be nearer: a head is, to an ear that
 * looks at the shoulder. Only what is on the bone's side, or a pouch would follow the hand beside it. */
static bool is_under(const void *context, int triangle)
{
    const sight *look = context;
    const pt_welded_mesh *shell = look->job->shell;
    const pt_heat_part *parts = look->job->made->parts;
    const int part = part_of_triangle(shell, triangle);
    if (part != look->carrier &&
        (parts[part].kind != PT_PART_DEFORMING || parts[part].size <= parts[look->part].size)) {
        return false;
    }
    bool ahead = false;
    for (int i = 3 * triangle; i < 3 * triangle + 3; i++) {
        ahead |= pt_vec3_dot(pt_vec3_sub(shell->points[shell->corners[i]], look->from), look->way) > 0;
    }
    return ahead;
}

static void follow_spot(pt_heat_source *source)
{
    const float gap = pt_maxf(source->spot.distance, LEAST_DISTANCE);
    source->follows = true;
    source->strength = 1 / (gap * gap);
}

static void look_for_heat(const survey *job, int point)
{
    const int part = job->shell->part_of[point];
    const pt_vec3 from = job->shell->points[point];
    const pt_vec3 normal = pt_vec3_scale(job->normals[point], job->made->parts[part].outward);
    pt_heat_source *source = &job->made->of_points[point];
    const pt_vec3 target = find_nearest_bones(job, from, normal, source);
    sight look = {job, from, pt_vec3_sub(target, from), part, source->bones[0], false, -1};
    const float distance = pt_vec3_length(look.way);
    job->depths[point] = distance;
    if (distance <= 2 * OFF_THE_SKIN) {
        return;
    }
    pt_aabb_tree_intersect(job->tree, pt_vec3_mul_add(from, look.way, OFF_THE_SKIN / distance), target,
                           note_crossing, &look);
    if (look.carrier >= 0 &&
        pt_aabb_tree_nearest(job->tree, from, distance, is_under, &look, &source->spot)) {
        follow_spot(source);
    } else if (look.blocked || facing_of(normal, pt_vec3_sub(from, target), distance) < LEAST_FACING) {
        source->strength = 0;
    }
}

static void look_from_points(void *context, int item, int worker)
{
    (void)worker;
    const survey *job = context;
    const int end = pt_min((item + 1) * POINTS_PER_JOB, job->shell->point_count);
    for (int point = item * POINTS_PER_JOB; point < end; point++) {
        if (job->made->parts[job->shell->part_of[point]].kind == PT_PART_DEFORMING) {
            look_for_heat(job, point);
        }
    }
}

/* Whether a follower lies close and flat on its spot, as cloth does on skin. */
static bool is_layered(const survey *job, int point)
{
    const pt_heat_source *source = &job->made->of_points[point];
    if (!source->follows || source->spot.distance > LAYER_GAP * job->depths[point]) {
        return false;
    }
    const pt_vec3 under = pt_vec3_normalize(normal_of_triangle(job->shell, source->spot.triangle));
    const pt_heat_part *parts = job->made->parts;
    const float sense = parts[job->shell->part_of[point]].outward *
                        parts[part_of_triangle(job->shell, source->spot.triangle)].outward;
    return sense * pt_vec3_dot(under, pt_vec3_normalize(job->normals[point])) > LAYER_COSINE;
}

/* Spreads from the points that a bone heats directly, and cuts off the followers that are nearer to one of
 * those than to their bone. `seeds` holds, plus one, the point that each has been reached from. */
static void free_fringes(const survey *job, int *queue, int count, int *seeds)
{
    const pt_welded_mesh *shell = job->shell;
    for (int next = 0; next < count; next++) {
        const int point = queue[next];
        for (int edge = shell->edges.starts[point]; edge < shell->edges.starts[point + 1]; edge++) {
            const int other = shell->edges.neighbours[edge];
            pt_heat_source *source = &job->made->of_points[other];
            if (seeds[other] == 0 && !is_layered(job, other) &&
                pt_vec3_distance(shell->points[other], shell->points[seeds[point] - 1]) <
                    job->depths[other]) {
                source->follows = false;
                source->strength = 0;
                seeds[other] = seeds[point];
                queue[count++] = other;
            }
        }
    }
}

/* A part that mostly covers nothing is a limb. Where it runs into another, it keeps to its own bones. */
static bool free_limbs(const survey *job, pt_arena *arena)
{
    const pt_welded_mesh *shell = job->shell;
    const pt_heat_source *sources = job->made->of_points;
    double *covering = pt_arena_allocate_zeroed(arena, shell->part_count, sizeof *covering);
    int *queue = pt_arena_allocate(arena, shell->point_count, sizeof *queue);
    int *seeds = pt_arena_allocate_zeroed(arena, shell->point_count, sizeof *seeds);
    if (!covering || !queue || !seeds) {
        return false;
    }
    for (int point = 0; point < shell->point_count; point++) {
        covering[shell->part_of[point]] += sources[point].follows ? job->made->areas[point] : 0;
    }
    int count = 0;
    for (int point = 0; point < shell->point_count; point++) {
        const int part = shell->part_of[point];
        if (!sources[point].follows && sources[point].strength > 0 &&
            covering[part] < LEAST_COVERING * job->made->parts[part].area) {
            seeds[point] = point + 1;
            queue[count++] = point;
        }
    }
    free_fringes(job, queue, count, seeds);
    return true;
}

static bool find_blind_parts(const survey *job, pt_arena *arena)
{
    const pt_welded_mesh *shell = job->shell;
    double *heated = pt_arena_allocate_zeroed(arena, shell->part_count, sizeof *heated);
    if (!heated) {
        return false;
    }
    for (int point = 0; point < shell->point_count; point++) {
        heated[shell->part_of[point]] +=
            job->made->of_points[point].strength > 0 ? job->made->areas[point] : 0;
    }
    for (int i = 0; i < shell->part_count; i++) {
        pt_heat_part *part = &job->made->parts[i];
        if (part->kind == PT_PART_DEFORMING && heated[i] < LEAST_HEATED * part->area) {
            part->kind = PT_PART_OCCLUDED;
        }
    }
    return true;
}

static bool can_carry(const void *context, int triangle)
{
    const survey *job = context;
    const pt_part_kind kind = job->made->parts[part_of_triangle(job->shell, triangle)].kind;
    return kind == PT_PART_DEFORMING || kind == PT_PART_SINGLE_BONE;
}

static void fall_back(const survey *job, int point)
{
    const pt_heat_part *part = &job->made->parts[job->shell->part_of[point]];
    const pt_vec3 from = job->shell->points[point];
    pt_heat_source *source = &job->made->of_points[point];
    const float distance = pt_vec3_distance(from, find_nearest_bones(job, from, (pt_vec3){0, 0, 0}, source));
    if (part->kind == PT_PART_SINGLE_BONE) {
        source->bone_count = 1;
        source->bones[0] = part->owner;
    } else if (pt_aabb_tree_nearest(job->tree, from, distance, can_carry, job, &source->spot)) {
        follow_spot(source);
    }
}

static void fall_back_from_points(void *context, int item, int worker)
{
    (void)worker;
    const survey *job = context;
    const int end = pt_min((item + 1) * POINTS_PER_JOB, job->shell->point_count);
    for (int point = item * POINTS_PER_JOB; point < end; point++) {
        if (job->made->parts[job->shell->part_of[point]].kind != PT_PART_DEFORMING) {
            fall_back(job, point);
        }
    }
}

bool pt_heat_sources_find(pt_heat_sources *sources, const pt_aabb_tree *tree, const pt_heat_bones *bones,
                          pt_thread_pool *pool, pt_arena *arena)
{
    const pt_welded_mesh *shell = tree->shell;
    *sources = (pt_heat_sources){
        .of_points = pt_arena_allocate_zeroed(arena, shell->point_count, sizeof(pt_heat_source)),
        .areas = pt_arena_allocate_zeroed(arena, shell->point_count, sizeof(double)),
        .parts = pt_arena_allocate_zeroed(arena, shell->part_count, sizeof(pt_heat_part)),
    };
    survey job = {
        .shell = shell,
        .tree = tree,
        .bones = bones,
        .is_captive = pt_arena_allocate_zeroed(arena, bones->count, sizeof(bool)),
        .made = sources,
        .normals = pt_arena_allocate_zeroed(arena, shell->point_count, sizeof(pt_vec3)),
        .depths = pt_arena_allocate(arena, shell->point_count, sizeof(float)),
    };
    if (!sources->of_points || !sources->areas || !sources->parts || !job.is_captive || !job.normals ||
        !job.depths) {
        return false;
    }
    measure(&job);
    for (int part = 0; part < shell->part_count; part++) {
        classify(&job, &sources->parts[part]);
        find_captives(&job, &sources->parts[part]);
    }
    if (!orient_parts(&job, arena)) {
        return false;
    }
    const int jobs = pt_divide_up(shell->point_count, POINTS_PER_JOB);
    pt_thread_pool_run(pool, jobs, look_from_points, &job);
    if (!free_limbs(&job, arena) || !find_blind_parts(&job, arena)) {
        return false;
    }
    pt_thread_pool_run(pool, jobs, fall_back_from_points, &job);
    return true;
}
