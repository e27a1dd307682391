/* Bringing an action over from a humanoid of another document. */
#ifndef PT_RETARGETING_H
#define PT_RETARGETING_H

#include "humanoid/figure.h"
#include "scene/document.h"

/* Borrows both documents' armatures, and the source. A zeroed one can be released. */
typedef struct pt_retargeter {
    const pt_document *source;
    int object; /* the source's humanoid */
    pt_figure from, to;
    pt_arena arena;
} pt_retargeter;

/* Takes the source's first humanoid. Fails, naming what is missing, if either side has none. */
pt_status pt_retargeter_open(pt_retargeter *job, const pt_document *source, const pt_document *document,
                             int object, pt_error *error);
void pt_retargeter_release(pt_retargeter *job);

/* A new block of curves for one of the source's actions, as that plays with its strips and constraints. */
pt_status pt_retargeter_run(pt_retargeter *job, int action, bool locks_feet, const pt_curve **curves,
                            pt_error *error);

#endif
