/* Four floats at once, such as a colour, on any instruction set. */
#ifndef PT_QUAD_H
#define PT_QUAD_H

#include <string.h>

typedef float pt_quad __attribute__((vector_size(4 * sizeof(float))));

static inline pt_quad pt_quad_load(const void *from)
{
    pt_quad quad;
    memcpy(&quad, from, sizeof quad);
    return quad;
}

static inline void pt_quad_store(void *to, pt_quad quad)
{
    memcpy(to, &quad, sizeof quad);
}

#endif
