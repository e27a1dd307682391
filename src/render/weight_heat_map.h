/* A bone's weights as colours: blue for none, through green and yellow, to red for 1. */
#ifndef PT_RENDER_WEIGHT_HEAT_MAP_H
#define PT_RENDER_WEIGHT_HEAT_MAP_H

#include "eval/evaluate.h"
#include "render/render_queue.h"

/* The bone whose weights a picture shows. A zeroed heat map shows no weights. */
typedef struct pt_heat_map {
    const pt_document *document; /* borrowed: the document that was evaluated */
    int object, bone;
} pt_heat_map;

/* Recolours the object's items. `items` has an item for each of the evaluation's surfaces. False if memory
 * runs out. */
bool pt_heat_map_paint(const pt_heat_map *heat, const pt_evaluation *posed, pt_render_item *items,
                       pt_arena *arena);

#endif
