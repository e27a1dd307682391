/* usage: bench MODEL [NAME [ROWS]]. With MODEL empty, each benchmark takes its usual character. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/scalar.h"
#include "bench.h"
#include "os/cpu.h"

#define MODELS "../shared/models/gltf/"

static const struct {
    const char *name;
    benchmark *run;
    const char *usual_model; /* the mannequin stands in if it is missing */
} benchmarks[] = {
    {"memory", bench_memory,
     "@mannequin"}, /* first, while this process is small: its children start at its size */
    {"raster", bench_raster, MODELS "CesiumMan.glb"},
    {"start", bench_start, MODELS "CesiumMan.glb"},
    {"skin", bench_skin, MODELS "human-sintel.glb"},
    {"sixel", bench_sixel, MODELS "CesiumMan.glb"},
    {"film", bench_film, MODELS "CesiumMan.glb"},
    {"array", bench_array, "@mannequin"},
    {"ik", bench_ik, MODELS "CesiumMan.glb"},
    {"natural", bench_natural, "@mannequin"},
    {"link", bench_link, MODELS "human-sintel.glb"},
    {"weights", bench_weights, MODELS "human-male.glb"},
    {"cholesky", bench_cholesky, MODELS "human-male.glb"},
    {"load", bench_load, "@mannequin"},
    {"fbx", bench_fbx, "@mannequin"},
    {"clean", bench_clean, "../shared/models/bvh/cmu_01_01.bvh"},
};

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 4) {
        fprintf(stderr, "usage: bench MODEL [NAME [ROWS]]\n");
        return 2;
    }
    const char *name = argc > 2 ? argv[2] : "";
    int ran = 0;
    for (int i = 0; i < PT_COUNT_OF(benchmarks); i++) {
        if (name[0] && strcmp(name, benchmarks[i].name) != 0) {
            continue;
        }
        const char *usual =
            access(benchmarks[i].usual_model, R_OK) == 0 ? benchmarks[i].usual_model : "@mannequin";
        const bench_request request = {.model = argv[1][0] ? argv[1] : usual,
                                       .rows = argc > 3 ? argv[3] : ""};
        printf("\n## %s: %s, %s, %d cores\n\n", benchmarks[i].name, request.model, pt_isa_name(pt_isa_best()),
               pt_cpu_count());
        pt_error error;
        if (benchmarks[i].run(&request, &error) != PT_OK) {
            fprintf(stderr, "bench: %s: %s\n", benchmarks[i].name, error.message);
            return 1;
        }
        ran++;
    }
    if (ran == 0) {
        fprintf(stderr, "bench: no benchmark is called \"%s\"\n", name);
        return 2;
    }
    return 0;
}
