/* usage: bench MODEL [NAME [ROWS]] */
#include <stdio.h>
#include <string.h>

#include "base/cpu.h"
#include "base/scalar.h"
#include "bench.h"

static const struct {
    const char *name;
    benchmark *run;
} benchmarks[] = {
    {"raster", bench_raster},
    {"ik", bench_ik},
};

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 4) {
        fprintf(stderr, "usage: bench MODEL [NAME [ROWS]]\n");
        return 2;
    }
    const char *name = argc > 2 ? argv[2] : "";
    const bench_request request = {.model = argv[1], .rows = argc > 3 ? argv[3] : ""};
    int ran = 0;
    for (int i = 0; i < PT_COUNT_OF(benchmarks); i++) {
        if (name[0] && strcmp(name, benchmarks[i].name) != 0) {
            continue;
        }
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
