/* Instruction sets. A file named *_kernel.c is written once on base/simd.h and compiled for each of them;
 * its functions are reached through a table, and all variants give the same bits. */
#ifndef PT_OS_CPU_H
#define PT_OS_CPU_H

#include <stdbool.h>

typedef enum pt_isa {
    PT_ISA_BASELINE,  /* 4 lanes: SSE2, NEON, or whatever the compiler makes of them */
    PT_ISA_AVX2,      /* 8 lanes */
    PT_ISA_AVX2_WIDE, /* the 16-lane source on AVX2, so that it is tested where AVX-512 is missing */
    PT_ISA_AVX512,    /* 16 lanes */
    PT_ISA_COUNT,
} pt_isa;

/* Built in, and supported by this CPU. */
bool pt_isa_usable(pt_isa isa);

/* The fastest usable instruction set, unless the variable POSETTY_ISA names another that is usable. */
pt_isa pt_isa_best(void);
const char *pt_isa_name(pt_isa isa);

/* The cores that this process may run on, or its container's quota if that is less. */
int pt_cpu_count(void);

/* A header declares the variants of a kernel's constant, a struct of functions, with PT_KERNEL_DECLARE. The
 * kernel defines PT_KERNEL(name). Its caller indexes `{PT_KERNEL_VARIANTS(name)}` by a usable pt_isa. */
#define PT_KERNEL_DECLARE(type, name) \
    extern const type name##_baseline, name##_avx2, name##_avx2_wide, name##_avx512
#ifdef __x86_64__
#define PT_KERNEL_VARIANTS(name) &name##_baseline, &name##_avx2, &name##_avx2_wide, &name##_avx512
#else
#define PT_KERNEL_VARIANTS(name) &name##_baseline
#endif
#define PT_KERNEL(name) PT_KERNEL_EXPAND(name, PT_ISA)
#define PT_KERNEL_EXPAND(name, isa) PT_KERNEL_JOIN(name, isa)
#define PT_KERNEL_JOIN(name, isa) name##_##isa

#endif
