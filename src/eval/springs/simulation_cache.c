#include "eval/springs/simulation_cache.h"

#include "eval/springs/simulation.h"

typedef struct swing_query {
    const pt_document *document; /* owned: the input of the simulation */
    pt_spring_mode mode;
    float time;
    pt_quat *swings;
    pt_status status;
    pt_error *error;
} swing_query;

/* A new document with all that moves bones. It has no cache cell, so a cached value may retain it. NULL if
 * memory runs out. */
static const pt_document *simulated_part(const pt_document *document, pt_spring_mode mode)
{
    pt_document *created = pt_block_create(&pt_document_type, 1);
    if (!created) {
        return NULL;
    }
    created->objects = pt_block_retain(document->objects);
    created->actions = pt_block_retain(document->actions);
    created->unit = document->unit;
    const pt_document *part = created;
    for (int i = 0; part && mode == PT_SPRINGS_WHILE_POSING && i < pt_count(document->objects); i++) {
        const pt_document *unedited = pt_document_without_edits(part, i);
        pt_block_release(part);
        part = unedited;
    }
    return part;
}

static bool simulates(const pt_spring_simulation *simulation, const pt_document *document)
{
    return simulation && simulation->document->actions == document->actions &&
           pt_schema_blocks_equal(&pt_objects_schema, simulation->document->objects, document->objects,
                                  PT_COMPARE_VIEWS);
}

/* Either mode's simulation serves if its input is the same. */
static pt_status sample_cached(const pt_spring_simulation **simulations, const swing_query *query)
{
    int index = 0;
    while (index < PT_SPRING_MODE_COUNT && !simulates(simulations[index], query->document)) {
        index++;
    }
    if (index == PT_SPRING_MODE_COUNT) {
        index = (int)query->mode;
        pt_block_release(simulations[index]);
        simulations[index] = NULL;
        if (pt_spring_simulation_create(query->document, &simulations[index], query->error) != PT_OK) {
            return query->error->status;
        }
    }
    return pt_spring_simulation_sample(&simulations[index], query->time, query->swings, query->error);
}

/* The value is a block of links, with a simulation or NULL for each mode. */
static bool refresh_simulations(const void **value, void *context)
{
    swing_query *query = context;
    const pt_spring_simulation **simulations = pt_block_resize(*value, &pt_links_type, PT_SPRING_MODE_COUNT);
    if (simulations) {
        *value = simulations;
        query->status = sample_cached(simulations, query);
    }
    return simulations != NULL;
}

pt_status pt_document_spring_swings(const pt_document *document, pt_spring_mode mode, float time,
                                    pt_quat *swings, pt_error *error)
{
    swing_query query = {simulated_part(document, mode), mode, time, swings, PT_OK, error};
    const void *value = query.document ? pt_block_refresh_cache(document, refresh_simulations, &query) : NULL;
    const pt_status status = value ? query.status : pt_fail_memory(error);
    pt_block_release(value);
    pt_block_release(query.document);
    return status;
}
