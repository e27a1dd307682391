#include "os/cpu.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/scalar.h"
#include "os/cpu_quota.h"

bool pt_isa_usable(pt_isa isa)
{
#ifdef __x86_64__
    if (isa == PT_ISA_AVX2 || isa == PT_ISA_AVX2_WIDE) {
        return __builtin_cpu_supports("avx2");
    }
    if (isa == PT_ISA_AVX512) {
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    }
#endif
    return isa == PT_ISA_BASELINE;
}

pt_isa pt_isa_best(void)
{
    const char *asked = getenv("POSETTY_ISA");
    for (pt_isa isa = PT_ISA_BASELINE; asked && isa < PT_ISA_COUNT; isa++) {
        if (strcmp(asked, pt_isa_name(isa)) == 0 && pt_isa_usable(isa)) {
            return isa;
        }
    }
    if (pt_isa_usable(PT_ISA_AVX512)) {
        return PT_ISA_AVX512;
    }
    return pt_isa_usable(PT_ISA_AVX2) ? PT_ISA_AVX2 : PT_ISA_BASELINE;
}

const char *pt_isa_name(pt_isa isa)
{
    static const char *const names[PT_ISA_COUNT] = {"baseline", "avx2", "avx2-wide", "avx512"};
    return names[isa];
}

static int allowed_cores(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return pt_clamp(CPU_COUNT(&allowed), 1, PT_MAX_THREADS);
    }
#endif
    return pt_clamp((int)sysconf(_SC_NPROCESSORS_ONLN), 1, PT_MAX_THREADS);
}

int pt_cpu_count(void)
{
    const int quota = pt_cpu_quota_cores("");
    return quota > 0 ? pt_min(allowed_cores(), quota) : allowed_cores();
}
