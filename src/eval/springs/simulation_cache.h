/* The simulation that a document keeps in its cache cell. Any thread may use it. */
#ifndef PT_EVAL_SPRINGS_SIMULATION_CACHE_H
#define PT_EVAL_SPRINGS_SIMULATION_CACHE_H

#include "model/document.h"

typedef enum pt_spring_mode {
    PT_SPRINGS_EXACT,

    /* Unkeyed edits take no part in the simulation, so a drag does not start it again. A chain that has an
     * edit shows the pose that a key would store. */
    PT_SPRINGS_WHILE_POSING,
    PT_SPRING_MODE_COUNT
} pt_spring_mode;

/* The swing of each spring bone at a time, by object and then bone. The document has springs. */
pt_status pt_document_spring_swings(const pt_document *document, pt_spring_mode mode, float time,
                                    pt_quat *swings, pt_error *error);

#endif
