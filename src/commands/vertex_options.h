/* Which vertices a command on weights acts on. */
#ifndef PT_COMMANDS_VERTEX_OPTIONS_H
#define PT_COMMANDS_VERTEX_OPTIONS_H

#include "commands/command.h"
#include "ops/weights/object_weights.h"
#include "ops/weights/weight_edit.h"

#define PT_VERTICES_USAGE "[mesh=NAME] [at=X,Y,Z] [radius=DISTANCE] [part=X,Y,Z]"

/* It points into itself, so it stays where it was opened. */
typedef struct pt_weight_paint {
    pt_arena arena;
    pt_object_weights sheet; /* of the active object, without the props that were not named */
    pt_welded_mesh shell;
    pt_weight_edit edit; /* starts with the sheet's weights */
    int props_left_out;
} pt_weight_paint;

/* Reads those options. Fails if they choose no vertex. The caller releases the arena, also on failure. */
pt_status pt_weight_choice_open(pt_weight_paint *choice, const pt_call *call);

#endif
