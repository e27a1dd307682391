/* Solves the heat system for all bones with one factorisation, and turns the temperatures into weights. */
#include "autorig/bone_heat.h"

#include <string.h>

#include "autorig/heat_system.h"
#include "base/buffer.h"

/* A weight fades to zero as the heat falls from twice MIN_WEIGHT to MIN_WEIGHT, which keeps a bone's reach
 * short and smooth. */
static const double MIN_WEIGHT = 0.025;
static const double NEGLIGIBLE = 1e-6;

/* Each solve passes weights on by one layer, as from a body to a coat, its belt and the belt's buckle. */
enum { LAYERS = 4 };

typedef struct point_influence {
    int point;
    pt_influence influence;
} point_influence;

typedef struct heat_workspace {
    pt_cholesky_row *values;     /* in the order of elimination */
    pt_cholesky_row *changes[2]; /* to `values`, by the last two passes */
    pt_cholesky_row *part_sums;
} heat_workspace;

typedef struct heat_solver {
    pt_heat_system system;
    pt_cholesky factor;
    int passes;
    heat_workspace *workspaces; /* for each worker */
    pt_buffer *batch_weights;   /* for each batch of bones: point_influence records */
} heat_solver;

static void add_scaled(pt_cholesky_row *sum, const pt_cholesky_row *added, double scale)
{
    for (int column = 0; column < PT_CHOLESKY_COLUMNS; column++) {
        sum->columns[column] += added->columns[column] * scale;
    }
}

/* A later pass solves only for the change, which is zero on parts that copy no surface. In pass 1, a point
 * that copies a surface trades its bones' heat for that surface's heat; after that it takes the surface's
 * last change. */
static void propagate_one_layer(const heat_solver *job, const heat_workspace *space, int batch, int pass)
{
    const int *index_of = job->factor.index_of;
    const pt_cholesky_row *earlier = pass == 1 ? space->values : space->changes[(pass - 1) % 2];
    pt_cholesky_row *changes = space->changes[pass % 2];
    memset(changes, 0, (size_t)job->system.mesh->point_count * sizeof *changes);
    for (int point = 0; point < job->system.mesh->point_count; point++) {
        const pt_heat_source *source = &job->system.sources.of_points[point];
        for (int i = 0; source->copies_surface && i < 3; i++) {
            const int corner = job->system.mesh->corners[3 * source->surface.triangle + i];
            add_scaled(&changes[index_of[point]], &earlier[index_of[corner]],
                       pt_heat_system_intake(&job->system, point) * (double)source->surface.barycentric[i]);
        }
        if (source->copies_surface && pass == 1) {
            const pt_cholesky_row guess = pt_heat_system_right_side(&job->system, point, batch);
            add_scaled(&changes[index_of[point]], &guess, -1);
        }
    }
    pt_cholesky_solve(&job->factor, NEGLIGIBLE, changes);
    for (int index = 0; index < job->system.mesh->point_count; index++) {
        add_scaled(&space->values[index], &changes[index], 1);
    }
}

/* With the same weights at all its points, a part moves by one matrix and cannot tear. */
static void average_rigid_parts(const heat_solver *job, const heat_workspace *space)
{
    const pt_welded_mesh *mesh = job->system.mesh;
    const int *index_of = job->factor.index_of;
    memset(space->part_sums, 0, (size_t)mesh->part_count * sizeof *space->part_sums);
    for (int point = 0; point < mesh->point_count; point++) {
        const pt_heat_part *part = &job->system.sources.parts[mesh->part_of[point]];
        if (part->rigid) {
            add_scaled(&space->part_sums[mesh->part_of[point]], &space->values[index_of[point]],
                       job->system.sources.areas[point] / part->area);
        }
    }
    for (int point = 0; point < mesh->point_count; point++) {
        if (job->system.sources.parts[mesh->part_of[point]].rigid) {
            space->values[index_of[point]] = space->part_sums[mesh->part_of[point]];
        }
    }
}

static void collect_weights(const heat_solver *job, int batch, const pt_cholesky_row *values)
{
    const int columns = pt_min(PT_CHOLESKY_COLUMNS, job->system.bone_count - batch * PT_CHOLESKY_COLUMNS);
    for (int point = 0; point < job->system.mesh->point_count; point++) {
        const double *heats = values[job->factor.index_of[point]].columns;
        for (int column = 0; column < columns; column++) {
            if (heats[column] > MIN_WEIGHT) {
                const double weight = fmin(heats[column], 2 * (heats[column] - MIN_WEIGHT));
                const point_influence found = {
                    point, {job->system.bones[batch * PT_CHOLESKY_COLUMNS + column], (float)weight}};
                pt_buffer_append(&job->batch_weights[batch], &found, sizeof found);
            }
        }
    }
}

static void solve_batch(void *context, int batch, int worker)
{
    const heat_solver *job = context;
    const heat_workspace *space = &job->workspaces[worker];
    for (int point = 0; point < job->system.mesh->point_count; point++) {
        space->values[job->factor.index_of[point]] = pt_heat_system_right_side(&job->system, point, batch);
    }
    pt_cholesky_solve(&job->factor, NEGLIGIBLE, space->values);
    for (int pass = 1; pass < job->passes; pass++) {
        propagate_one_layer(job, space, batch, pass);
    }
    average_rigid_parts(job, space);
    collect_weights(job, batch, space->values);
}

/* Each batch's weights are in the order of the points, so one cursor for each batch merges them. */
static bool merge_batches(const heat_solver *job, int max_influences, pt_arena *arena, pt_weight_table *table)
{
    const int batches = pt_divide_up(job->system.bone_count, PT_CHOLESKY_COLUMNS);
    size_t *cursors = pt_arena_allocate_zeroed(arena, batches, sizeof *cursors);
    pt_weight_writer writer = pt_weight_writer_open(job->system.mesh->point_count, arena);
    for (int point = 0; cursors && point < job->system.mesh->point_count; point++) {
        bool any = false;
        for (int batch = 0; batch < batches; batch++) {
            const pt_buffer *weights = &job->batch_weights[batch];
            writer.failed |= weights->failed;
            for (point_influence found; cursors[batch] < weights->size; cursors[batch] += sizeof found) {
                memcpy(&found, weights->bytes + cursors[batch], sizeof found);
                if (found.point != point) {
                    break;
                }
                pt_weight_writer_add(&writer, found.influence.group, found.influence.weight);
                any = true;
            }
        }
        if (!any) { /* so many bones heat the point that all are below MIN_WEIGHT */
            pt_weight_writer_add(&writer, job->system.sources.of_points[point].bones[0], 1);
        }
        pt_weight_writer_trim(&writer, 0, max_influences);
        pt_weight_writer_end_row(&writer);
    }
    return cursors && pt_weight_writer_close(&writer, table);
}

static bool make_workspaces(heat_solver *job, int count, pt_arena *arena)
{
    job->passes = 1;
    for (int point = 0; point < job->system.mesh->point_count; point++) {
        job->passes = job->system.sources.of_points[point].copies_surface ? LAYERS : job->passes;
    }
    job->workspaces = pt_arena_allocate(arena, count, sizeof *job->workspaces);
    bool good = job->workspaces != NULL;
    for (int worker = 0; good && worker < count; worker++) {
        heat_workspace *space = &job->workspaces[worker];
        space->values = pt_arena_allocate(arena, job->system.mesh->point_count, sizeof(pt_cholesky_row));
        for (int i = 0; i < 2; i++) {
            space->changes[i] = pt_arena_allocate(arena, job->passes > 1 ? job->system.mesh->point_count : 0,
                                                  sizeof(pt_cholesky_row));
        }
        space->part_sums = pt_arena_allocate(arena, job->system.mesh->part_count, sizeof(pt_cholesky_row));
        good = space->values && space->changes[0] && space->changes[1] && space->part_sums;
    }
    return good;
}

static bool solve(heat_solver *job, int max_influences, pt_thread_pool *pool, pt_arena *arena,
                  pt_weight_table *of_points)
{
    const int batches = pt_divide_up(job->system.bone_count, PT_CHOLESKY_COLUMNS);
    job->batch_weights = pt_arena_allocate_zeroed(arena, batches, sizeof *job->batch_weights);
    if (!job->batch_weights || !make_workspaces(job, pt_thread_pool_size(pool), arena)) {
        return false;
    }
    pt_thread_pool_run(pool, batches, solve_batch, job);
    const bool good = merge_batches(job, max_influences, arena, of_points);
    for (int batch = 0; batch < batches; batch++) {
        pt_buffer_release(&job->batch_weights[batch]);
    }
    return good;
}

static void count_parts(const heat_solver *job, pt_heat_result *result)
{
    for (int i = 0; i < job->system.mesh->part_count; i++) {
        const pt_heat_part *part = &job->system.sources.parts[i];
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
    heat_solver job = {0};
    if (!pt_heat_system_build(&job.system, request->mesh, request->rest, request->roles, pool, arena)) {
        return pt_fail_memory(error);
    }
    if (pt_cholesky_factor(&job.factor, &job.system.matrix, arena, error) != PT_OK) {
        return error->status;
    }
    *result = (pt_heat_result){.bone_count = job.system.bone_count};
    count_parts(&job, result);
    return solve(&job, request->max_influences, pool, arena, &result->weights) ? PT_OK
                                                                               : pt_fail_memory(error);
}
