/* `autoweight` beside Blender's automatic weights. Blender gets the mesh already welded, and the bones that
 * posetty chose; only its operator is timed. posetty is timed for the whole command. */
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "commands/run.h"
#include "editor/editor.h"
#include "ops/weights/object_weights.h"
#include "os/clock.h"

enum { RUNS = 15 };

static const double MIN_AGREEMENT = 0.7; /* of the points that Blender weights, on the strongest bone */

typedef struct trial {
    const pt_document *document;
    pt_arena arena;
    pt_object_weights weights;
    pt_welded_mesh mesh;
    pt_heat_bones bones;
    char rig_path[64], result_path[64];

    double peer_seconds;
    float *peer_weights; /* for each point and bone */
    int bone_count;
} trial;

bool bench_gather_weights(pt_object_weights *weights, const pt_document *document, pt_arena *arena)
{
    const int count = pt_count(document->objects->bindings);
    bool *taken = pt_arena_allocate(arena, count, sizeof *taken);
    for (int i = 0; taken && i < count; i++) {
        taken[i] = !pt_binding_is_prop(document->objects, i);
    }
    return taken && pt_object_weights_gather(weights, document, 0, taken, arena);
}

static bool prepare(trial *job)
{
    pt_aabb_tree tree;
    if (!bench_gather_weights(&job->weights, job->document, &job->arena) ||
        !pt_weld_mesh(&job->mesh, &job->weights.soup, &job->arena) ||
        !pt_aabb_tree_build(&tree, &job->mesh, &job->arena)) {
        return false;
    }
    const pt_heat_role *roles = pt_object_weights_heat_roles(&job->weights, &job->arena);
    job->bone_count = pt_count(job->weights.rest.armature->bones);
    job->peer_weights =
        pt_arena_allocate_zeroed(&job->arena, job->mesh.point_count, (size_t)job->bone_count * sizeof(float));
    return roles && job->peer_weights &&
           pt_heat_bones_build(&job->bones, &job->weights.rest, roles, &tree, &job->arena);
}

/* In the model's own units. */
static void write_point(FILE *file, const pt_welded_mesh *mesh, const char *before, pt_vec3 point)
{
    const pt_vec3 at = pt_vec3_mul_add(mesh->centre, point, mesh->size);
    fprintf(file, "%s[%.9g,%.9g,%.9g]", before, (double)at.x, (double)at.y, (double)at.z);
}

/* A bone in Blender is one segment, so a bone that has several segments here ends at the mean of their ends.
 */
static void write_bones(FILE *file, const trial *job)
{
    const pt_heat_segment *segments = job->bones.segments;
    for (int first = 0, end = 0; first < job->bones.count; first = end) {
        pt_vec3 sum = {0, 0, 0};
        for (; end < job->bones.count && segments[end].bone == segments[first].bone; end++) {
            sum = pt_vec3_add(sum, segments[end].to);
        }
        fprintf(file, "%s[%d", first > 0 ? "," : "", segments[first].bone);
        write_point(file, &job->mesh, ",", segments[first].from);
        write_point(file, &job->mesh, ",", pt_vec3_scale(sum, 1 / (float)(end - first)));
        fputs("]", file);
    }
}

static bool write_rig(const trial *job)
{
    const pt_welded_mesh *mesh = &job->mesh;
    FILE *file = fopen(job->rig_path, "w");
    if (!file) {
        return false;
    }
    fputs("{\"points\":[", file);
    for (int point = 0; point < mesh->point_count; point++) {
        write_point(file, mesh, point > 0 ? "," : "", mesh->points[point]);
    }
    fputs("],\"triangles\":[", file);
    for (int i = 0; i < 3 * mesh->triangle_count; i += 3) {
        fprintf(file, "%s[%d,%d,%d]", i > 0 ? "," : "", mesh->corners[i], mesh->corners[i + 1],
                mesh->corners[i + 2]);
    }
    fputs("],\"bones\":[", file);
    write_bones(file, job);
    fputs("]}", file);
    return fclose(file) == 0;
}

static bool run_blender(trial *job)
{
    char words[][32] = {"blender",  "--background",           "--factory-startup",
                        "--python", "tools/bench/weights.py", "--"};
    char *arguments[] = {words[0], words[1],      words[2],         words[3], words[4],
                         words[5], job->rig_path, job->result_path, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 0;
    const bool ran = posix_spawnp(&child, words[0], &actions, NULL, arguments, environ) == 0 &&
                     waitpid(child, &status, 0) == child;
    posix_spawn_file_actions_destroy(&actions);
    return ran && status == 0;
}

static bool read_result(trial *job)
{
    FILE *file = fopen(job->result_path, "r");
    if (!file) {
        return false;
    }
    char line[128];
    job->peer_seconds = fgets(line, sizeof line, file) ? strtod(line, NULL) : 0;
    bool good = job->peer_seconds > 0;
    while (good && fgets(line, sizeof line, file)) {
        char *rest = line;
        const long point = strtol(rest, &rest, 10);
        const long bone = strtol(rest, &rest, 10);
        good = point >= 0 && point < job->mesh.point_count && bone >= 0 && bone < job->bone_count;
        if (good) {
            job->peer_weights[point * job->bone_count + bone] = strtof(rest, NULL);
        }
    }
    fclose(file);
    return good;
}

static pt_status ask_blender(trial *job, pt_error *error)
{
    char folder[] = "/tmp/posetty-bench-XXXXXX";
    if (!mkdtemp(folder)) {
        return pt_fail(error, PT_IO, "cannot make a folder in /tmp");
    }
    snprintf(job->rig_path, sizeof job->rig_path, "%s/rig.json", folder);
    snprintf(job->result_path, sizeof job->result_path, "%s/result", folder);
    const bool good = write_rig(job) && run_blender(job) && read_result(job);
    unlink(job->rig_path);
    unlink(job->result_path);
    rmdir(folder);
    return good ? PT_OK : pt_fail(error, PT_IO, "blender gave no result");
}

/* Fractions of the vertices. `same_strongest` and `difference` count only the vertices that Blender weights.
 */
typedef struct agreement {
    double unweighted, same_strongest;
    double difference; /* the mean fraction of a vertex's weight that is on other bones */
} agreement;

static agreement compare(const trial *job, const pt_weight_table *ours)
{
    agreement sums = {0};
    for (int vertex = 0; vertex < ours->count; vertex++) {
        const float *theirs = job->peer_weights + (long)job->mesh.point_of[vertex] * job->bone_count;
        const pt_weight_row row = pt_weight_row_of(ours, vertex);
        int their_best = 0;
        int our_best = 0;
        double difference = 0;
        for (int bone = 0; bone < job->bone_count; bone++) {
            their_best = theirs[bone] > theirs[their_best] ? bone : their_best;
            our_best = pt_weight_of(row, bone) > pt_weight_of(row, our_best) ? bone : our_best;
            difference += (double)fabsf(theirs[bone] - pt_weight_of(row, bone)) / 2;
        }
        const bool weighted = theirs[their_best] > 0;
        sums.unweighted += !weighted;
        sums.same_strongest += weighted && their_best == our_best;
        sums.difference += weighted ? difference : 0;
    }
    const double weighted = ours->count - sums.unweighted;
    return (agreement){sums.unweighted / ours->count, sums.same_strongest / weighted,
                       sums.difference / weighted};
}

static pt_status time_command(pt_editor *editor, double *seconds, pt_error *error)
{
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        if (run > 0 && pt_command_run(&pt_builtin_commands, editor, "undo", error) != PT_OK) {
            return error->status;
        }
        const double start = pt_clock_now();
        if (pt_command_run(&pt_builtin_commands, editor, "autoweight", error) != PT_OK) {
            return error->status;
        }
        times[run] = pt_clock_now() - start;
    }
    *seconds = bench_median(times, RUNS);
    return PT_OK;
}

static pt_status print_row(trial *job, const pt_editor *editor, double seconds, pt_error *error)
{
    pt_object_weights ours;
    if (!bench_gather_weights(&ours, editor->document, &job->arena)) {
        return pt_fail_memory(error);
    }
    const agreement agreed = compare(job, &ours.weights);
    printf("| %d | %d | %.1f | %.1f | %.1fx | %.1f%% |", pt_thread_pool_size(editor->pool),
           job->mesh.triangle_count, 1e3 * job->peer_seconds, 1e3 * seconds, job->peer_seconds / seconds,
           100 * agreed.unweighted);
    if (agreed.unweighted == 1) {
        printf(" | |\n");
        return PT_OK;
    }
    printf(" %.1f%% | %.1f%% |\n", 100 * agreed.same_strongest, 100 * agreed.difference);
    return agreed.same_strongest >= MIN_AGREEMENT ? PT_OK
                                                  : pt_fail(error, PT_BAD_INPUT, "the two sides disagree");
}

static pt_status measure(trial *job, int threads, pt_error *error)
{
    pt_thread_pool *pool = pt_thread_pool_create(threads);
    pt_editor editor;
    double seconds = 0;
    const bool good = pt_editor_init(&editor, job->document, NULL, pool, error) == PT_OK &&
                      time_command(&editor, &seconds, error) == PT_OK &&
                      print_row(job, &editor, seconds, error) == PT_OK;
    pt_editor_release(&editor);
    pt_thread_pool_destroy(pool);
    return good ? PT_OK : error->status;
}

pt_status bench_weights(const bench_request *request, pt_error *error)
{
    trial job = {0};
    if (pt_load(request->model, &(pt_load_options){0}, &job.document, error) != PT_OK) {
        return error->status;
    }
    pt_status status = prepare(&job) ? ask_blender(&job, error) : pt_fail_memory(error);
    if (status == PT_OK) {
        printf("| Threads | Triangles | Blender, ms | posetty, ms | Ratio | Blender left bare | Same "
               "strongest bone "
               "| Weight that differs |\n|---|---|---|---|---|---|---|---|\n");
        status = measure(&job, 1, error);
    }
    if (status == PT_OK && pt_cpu_count() > 1) {
        status = measure(&job, pt_cpu_count(), error);
    }
    pt_arena_release(&job.arena);
    pt_block_release(job.document);
    return status;
}
