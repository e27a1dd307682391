/* Skinning beside a memcpy that moves as many bytes. docs/performance.md gives the method. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/box.h"
#include "bench.h"
#include "eval/evaluate.h"
#include "subdivide.h"

enum { MANY_VERTICES = 80000 };

typedef struct trial {
    pt_evaluation posed;
    pt_isa isa;
    int vertices;
    size_t copied; /* bytes, each of which is read and written */
    char *memory;
} trial;

static void skin(void *context)
{
    const trial *job = context;
    pt_skin(job->posed.surfaces, job->posed.surface_count, NULL, job->isa);
}

static void copy(void *context)
{
    const trial *job = context;
    memcpy(job->memory, job->memory + job->copied, job->copied);
}

/* Rest positions and normals are read and their results written, and each batch's weights are read. */
static void count_traffic(trial *job)
{
    size_t floats = 0;
    job->vertices = 0;
    for (int i = 0; i < job->posed.surface_count; i++) {
        const pt_surface *surface = job->posed.surfaces[i].surface;
        const pt_packed_surface *packed = job->posed.surfaces[i].packed;
        job->vertices += packed->vertex_count;
        floats += (size_t)packed->vertex_count * (surface->normals ? 12 : 6) +
                  (size_t)pt_count(packed->bones.values);
    }
    job->copied = floats * sizeof(float) / 2;
}

/* From the plain sum over each vertex's own weights, as a fraction of the model's size. */
static float worst_error(const pt_evaluation *posed)
{
    pt_box bounds = PT_BOX_EMPTY;
    float worst = 0;
    for (const pt_skinned_surface *own = posed->surfaces; own < posed->surfaces + posed->surface_count;
         own++) {
        const pt_surface *surface = own->surface;
        for (int vertex = 0; surface->influences && vertex < pt_surface_vertex_count(surface); vertex++) {
            const float *rest = surface->positions + 3 * vertex;
            pt_vec3 sum = {0, 0, 0};
            for (int i = surface->influence_starts[vertex]; i < surface->influence_starts[vertex + 1]; i++) {
                const pt_affine *bone = &own->palette[1 + surface->influences[i].group];
                sum = pt_vec3_mul_add(sum, pt_affine_point(bone, (pt_vec3){rest[0], rest[1], rest[2]}),
                                      surface->influences[i].weight);
            }
            const int slot = own->packed->slots[vertex];
            worst = slot < 0 ? worst : pt_maxf(worst, pt_vec3_distance(sum, pt_skinned_position(own, slot)));
            pt_box_include(&bounds, sum);
        }
    }
    return worst > 0 ? worst / pt_box_longest_side(&bounds) : 0;
}

static pt_status measure(trial *job, const pt_document *document, pt_error *error)
{
    if (pt_evaluate(&job->posed, document, 0.5F, NULL, pt_isa_best(), error) != PT_OK) {
        return error->status;
    }
    count_traffic(job);
    free(job->memory);
    job->memory = malloc(2 * job->copied + 1);
    if (!job->memory) {
        return pt_fail_memory(error);
    }
    memset(job->memory, 1, 2 * job->copied);
    for (job->isa = PT_ISA_BASELINE; job->isa < PT_ISA_COUNT; job->isa++) {
        if (!pt_isa_usable(job->isa)) {
            printf("| %d | %s | could not be run | | |\n", job->vertices, pt_isa_name(job->isa));
            continue;
        }
        contender peer = {.run = copy, .context = job};
        contender ours = {.run = skin, .context = job};
        bench_compare(&peer, &ours);
        printf("| %d | %s | %.2f | %.2f | %.1fx |\n", job->vertices, pt_isa_name(job->isa),
               1e9 * peer.seconds / job->vertices, 1e9 * ours.seconds / job->vertices,
               ours.seconds / peer.seconds);
        if (worst_error(&job->posed) > 1e-5F) {
            return pt_fail(error, PT_BAD_INPUT, "the vertices are not where their weights put them");
        }
    }
    return PT_OK;
}

pt_status bench_skin(const bench_request *request, pt_error *error)
{
    printf("| Vertices | Instruction set | memcpy, ns a vertex | posetty | Times as long "
           "|\n|---|---|---|---|---|\n");
    trial job = {0};
    const pt_document *document = NULL;
    pt_status status = bench_open(request->model, &document, error) == PT_OK ? measure(&job, document, error)
                                                                             : error->status;
    while (status == PT_OK && job.vertices > 0 && job.vertices < MANY_VERTICES) {
        status = subdivide(&document, error) == PT_OK ? measure(&job, document, error) : error->status;
    }
    free(job.memory);
    pt_evaluation_release(&job.posed);
    pt_block_release(document);
    return status;
}
