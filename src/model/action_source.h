/* What an action knows of the file that it came from: its frame rate, its credits and its extras. */
#ifndef PT_MODEL_ACTION_SOURCE_H
#define PT_MODEL_ACTION_SOURCE_H

#include "model/action.h"

/* For a new action that is a copy of another, or was retargeted from it. */
static inline void pt_action_inherit_source(pt_action *action, const pt_action *original)
{
    action->fps = original->fps;
    action->source_json = pt_block_retain(original->source_json);
    action->source_animation = original->source_animation;
    action->unplayed_curves = pt_block_retain(original->unplayed_curves);
    action->is_retimed = original->is_retimed;
}

#endif
