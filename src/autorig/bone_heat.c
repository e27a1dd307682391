/* Solves (L + A H) w = A H p for each bone: L is the cotangent Laplacian, A the points' areas, H the
 * strengths of their sources and p what the sources hold of that bone. One factorisation serves all bones. */
#include "autorig/bone_heat.h"

#include <string.h>

#include "autorig/heat_sources.h"
#include "autorig/sparse_cholesky.h"
#include "base/buffer.h"

/* No edge conducts less than nothing, so weights stay within 0..1, and slivers cannot swamp the system. */
static const double LEAST_CONDUCTANCE = 1e-4;
static const double MOST_COTANGENT = 1e3;

/* The paper has 1. At 4, joints bend as tightly as under Blender's automatic weights. */
static const double HEAT = 4;

/* A weight fades to nothing between twice this and this, which keeps a bone's reach short and smooth. */
static const double FAINT = 0.025;
static const double NEGLIGIBLE = 1e-6;

/* Each solve passes weights on by one layer, as from a body to a coat, its belt and the belt's buckle. */
enum { LAYERS = 4 };

typedef struct harvested {
    int point;
    pt_influence influence;
} harvested;

typedef struct workspace {
    pt_cholesky_row *values;     /* by place */
    pt_cholesky_row *changes[2]; /* to those, by the last two passes */
    pt_cholesky_row *part_sums;
} workspace;

typedef struct heating {
    pt_welded_mesh shell;
    pt_heat_sources sources;
    pt_cholesky factor;
    int *bones;   /* that give heat, rising. Each PT_CHOLESKY_COLUMNS of them are a batch */
    int *rank_of; /* for each bone, its place among those */
    int bone_count;
    int passes;
    workspace *workspaces; /* one a worker */
    pt_buffer *harvests;   /* one a batch */
} heating;

static void add_conductances(const pt_welded_mesh *shell, int triangle, double *conductances)
{
    const int *corners = shell->corners + 3 * triangle;
    for (int i = 0; i < 3; i++) {
        const int from = corners[(i + 1) % 3];
        const int to = corners[(i + 2) % 3];
        const pt_vec3 a = pt_vec3_sub(shell->points[from], shell->points[corners[i]]);
        const pt_vec3 b = pt_vec3_sub(shell->points[to], shell->points[corners[i]]);
        const double cosine = (double)pt_vec3_dot(a, b);
        const double sine = (double)pt_vec3_length(pt_vec3_cross(a, b));
        const double cotangent =
            fabs(cosine) < MOST_COTANGENT * sine ? cosine / sine : copysign(MOST_COTANGENT, cosine);
        conductances[pt_adjacency_edge(&shell->edges, from, to)] += cotangent / 2;
        conductances[pt_adjacency_edge(&shell->edges, to, from)] += cotangent / 2;
    }
}

static double intake_of(const heating *job, int point)
{
    return HEAT * job->sources.areas[point] * (double)job->sources.of_points[point].strength;
}

static pt_status factorise(heating *job, pt_thread_pool *pool, pt_arena *arena, pt_error *error)
{
    const pt_adjacency *edges = &job->shell.edges;
    double *diagonal = pt_arena_allocate(arena, edges->count, sizeof *diagonal);
    double *entries = pt_arena_allocate_zeroed(arena, edges->starts[edges->count], sizeof *entries);
    if (!diagonal || !entries) {
        return pt_fail_memory(error);
    }
    for (int triangle = 0; triangle < job->shell.triangle_count; triangle++) {
        add_conductances(&job->shell, triangle, entries);
    }
    for (int point = 0; point < edges->count; point++) {
        diagonal[point] = intake_of(job, point);
        for (int edge = edges->starts[point]; edge < edges->starts[point + 1]; edge++) {
            entries[edge] = entries[edge] > LEAST_CONDUCTANCE ? -entries[edge] : -LEAST_CONDUCTANCE;
            diagonal[point] -= entries[edge];
        }
    }
    const pt_sparse_matrix matrix = {edges, diagonal, entries};
    return pt_cholesky_factor(&job->factor, &matrix, job->shell.points, pool, arena, error);
}

static void add_scaled(pt_cholesky_row *sum, const pt_cholesky_row *added, double scale)
{
    for (int system = 0; system < PT_CHOLESKY_COLUMNS; system++) {
        sum->of[system] += added->of[system] * scale;
    }
}

static pt_cholesky_row heat_from_bones(const heating *job, int point, int batch)
{
    const pt_heat_source *source = &job->sources.of_points[point];
    pt_cholesky_row heat = {{0}};
    for (int i = 0; i < source->bone_count; i++) {
        const int rank = job->rank_of[source->bones[i]];
        if (rank / PT_CHOLESKY_COLUMNS == batch) {
            heat.of[rank % PT_CHOLESKY_COLUMNS] = intake_of(job, point) / source->bone_count;
        }
    }
    return heat;
}

/* A later pass solves only for what changes, which is nothing on parts that follow none. At first a follower
 * trades its bones' heat for its spot's, and after that it takes the spot's last change. */
static void pass_heat_on(const heating *job, const workspace *space, int batch, int pass)
{
    const int *place_of = job->factor.dissection.place_of;
    const pt_cholesky_row *earlier = pass == 1 ? space->values : space->changes[(pass - 1) % 2];
    pt_cholesky_row *changes = space->changes[pass % 2];
    memset(changes, 0, (size_t)job->shell.point_count * sizeof *changes);
    for (int point = 0; point < job->shell.point_count; point++) {
        const pt_heat_source *source = &job->sources.of_points[point];
        for (int i = 0; source->follows && i < 3; i++) {
            const int corner = job->shell.corners[3 * source->spot.triangle + i];
            add_scaled(&changes[place_of[point]], &earlier[place_of[corner]],
                       intake_of(job, point) * (double)source->spot.shares[i]);
        }
        if (source->follows && pass == 1) {
            const pt_cholesky_row guess = heat_from_bones(job, point, batch);
            add_scaled(&changes[place_of[point]], &guess, -1);
        }
    }
    pt_cholesky_solve(&job->factor, NEGLIGIBLE, changes);
    for (int place = 0; place < job->shell.point_count; place++) {
        add_scaled(&space->values[place], &changes[place], 1);
    }
}

/* With the same weights all over, a part moves by one matrix and cannot tear. */
static void stiffen(const heating *job, const workspace *space)
{
    const pt_welded_mesh *shell = &job->shell;
    const int *place_of = job->factor.dissection.place_of;
    memset(space->part_sums, 0, (size_t)shell->part_count * sizeof *space->part_sums);
    for (int point = 0; point < shell->point_count; point++) {
        const pt_heat_part *part = &job->sources.parts[shell->part_of[point]];
        if (part->rigid) {
            add_scaled(&space->part_sums[shell->part_of[point]], &space->values[place_of[point]],
                       job->sources.areas[point] / part->area);
        }
    }
    for (int point = 0; point < shell->point_count; point++) {
        if (job->sources.parts[shell->part_of[point]].rigid) {
            space->values[place_of[point]] = space->part_sums[shell->part_of[point]];
        }
    }
}

static void harvest(const heating *job, int batch, const pt_cholesky_row *values)
{
    const int systems = pt_min(PT_CHOLESKY_COLUMNS, job->bone_count - batch * PT_CHOLESKY_COLUMNS);
    for (int point = 0; point < job->shell.point_count; point++) {
        const double *heats = values[job->factor.dissection.place_of[point]].of;
        for (int system = 0; system < systems; system++) {
            if (heats[system] > FAINT) {
                const double weight = fmin(heats[system], 2 * (heats[system] - FAINT));
                const harvested found = {point,
                                         {job->bones[batch * PT_CHOLESKY_COLUMNS + system], (float)weight}};
                pt_buffer_append(&job->harvests[batch], &found, sizeof found);
            }
        }
    }
}

static void solve_batch(void *context, int batch, int worker)
{
    const heating *job = context;
    const workspace *space = &job->workspaces[worker];
    for (int point = 0; point < job->shell.point_count; point++) {
        space->values[job->factor.dissection.place_of[point]] = heat_from_bones(job, point, batch);
    }
    pt_cholesky_solve(&job->factor, NEGLIGIBLE, space->values);
    for (int pass = 1; pass < job->passes; pass++) {
        pass_heat_on(job, space, batch, pass);
    }
    stiffen(job, space);
    harvest(job, batch, space->values);
}

/* Each harvest is in the order of the points, so one cursor a batch merges them. */
static bool merge_harvests(const heating *job, int most, pt_arena *arena, pt_weight_table *table)
{
    const int batches = pt_divide_up(job->bone_count, PT_CHOLESKY_COLUMNS);
    size_t *cursors = pt_arena_allocate_zeroed(arena, batches, sizeof *cursors);
    pt_weight_writer writer = pt_weight_writer_open(job->shell.point_count, arena);
    for (int point = 0; cursors && point < job->shell.point_count; point++) {
        bool any = false;
        for (int batch = 0; batch < batches; batch++) {
            const pt_buffer *crop = &job->harvests[batch];
            writer.failed |= crop->failed;
            for (harvested found; cursors[batch] < crop->size; cursors[batch] += sizeof found) {
                memcpy(&found, crop->bytes + cursors[batch], sizeof found);
                if (found.point != point) {
                    break;
                }
                pt_weight_writer_add(&writer, found.influence.group, found.influence.weight);
                any = true;
            }
        }
        if (!any) { /* so many bones share it that all are faint */
            pt_weight_writer_add(&writer, job->sources.of_points[point].bones[0], 1);
        }
        pt_weight_writer_trim(&writer, 0, most);
        pt_weight_writer_end_row(&writer);
    }
    return cursors && pt_weight_writer_close(&writer, table);
}

static bool make_workspaces(heating *job, int count, pt_arena *arena)
{
    job->passes = 1;
    for (int point = 0; point < job->shell.point_count; point++) {
        job->passes = job->sources.of_points[point].follows ? LAYERS : job->passes;
    }
    job->workspaces = pt_arena_allocate(arena, count, sizeof *job->workspaces);
    bool good = job->workspaces != NULL;
    for (int worker = 0; good && worker < count; worker++) {
        workspace *space = &job->workspaces[worker];
        space->values = pt_arena_allocate(arena, job->shell.point_count, sizeof(pt_cholesky_row));
        for (int i = 0; i < 2; i++) {
            space->changes[i] = pt_arena_allocate(arena, job->passes > 1 ? job->shell.point_count : 0,
                                                  sizeof(pt_cholesky_row));
        }
        space->part_sums = pt_arena_allocate(arena, job->shell.part_count, sizeof(pt_cholesky_row));
        good = space->values && space->changes[0] && space->changes[1] && space->part_sums;
    }
    return good;
}

static bool solve(heating *job, int most, pt_thread_pool *pool, pt_arena *arena, pt_weight_table *of_points)
{
    const int batches = pt_divide_up(job->bone_count, PT_CHOLESKY_COLUMNS);
    job->harvests = pt_arena_allocate_zeroed(arena, batches, sizeof *job->harvests);
    if (!job->harvests || !make_workspaces(job, pt_thread_pool_size(pool), arena)) {
        return false;
    }
    pt_thread_pool_run(pool, batches, solve_batch, job);
    const bool good = merge_harvests(job, most, arena, of_points);
    for (int batch = 0; batch < batches; batch++) {
        pt_buffer_release(&job->harvests[batch]);
    }
    return good;
}

static bool find_sources(heating *job, const pt_heat_request *request, pt_thread_pool *pool, pt_arena *arena)
{
    const int count = pt_count(request->rest->armature->bones);
    pt_aabb_tree tree;
    pt_heat_bones laid;
    job->bones = pt_arena_allocate(arena, count, sizeof *job->bones);
    job->rank_of = pt_arena_allocate(arena, count, sizeof *job->rank_of);
    if (!job->bones || !job->rank_of || !pt_aabb_tree_build(&tree, &job->shell, arena) ||
        !pt_heat_bones_build(&laid, request->rest, request->roles, &tree, arena)) {
        return false;
    }
    for (int i = 0; i < laid.count; i++) {
        const int bone = laid.segments[i].bone;
        if (i == 0 || bone != laid.segments[i - 1].bone) {
            job->rank_of[bone] = job->bone_count;
            job->bones[job->bone_count++] = bone;
        }
    }
    return pt_heat_sources_find(&job->sources, &tree, &laid, pool, arena);
}

static void count_parts(const heating *job, pt_heat_result *result)
{
    for (int i = 0; i < job->shell.part_count; i++) {
        const pt_heat_part *part = &job->sources.parts[i];
        if (part->triangle_count > 0) {
            result->part_count++;
            result->rigid_parts += part->rigid;
            result->occluded_parts += part->kind == PT_PART_OCCLUDED;
        }
    }
}

pt_status pt_bone_heat(const pt_heat_request *request, pt_thread_pool *pool, pt_arena *arena,
                       pt_heat_result *result, pt_error *error)
{
    heating job = {.shell = *request->shell};
    if (!find_sources(&job, request, pool, arena)) {
        return pt_fail_memory(error);
    }
    if (factorise(&job, pool, arena, error) != PT_OK) {
        return error->status;
    }
    *result = (pt_heat_result){.bone_count = job.bone_count};
    count_parts(&job, result);
    return solve(&job, request->max_influences, pool, arena, &result->weights) ? PT_OK
                                                                               : pt_fail_memory(error);
}
