/* Copying an action, with what it knows of the file that it came from: its frame rate, credits and extras. */
#ifndef PT_MODEL_ACTION_SOURCE_H
#define PT_MODEL_ACTION_SOURCE_H

#include "model/action.h"

/* For a new action that is a copy of another, or was retargeted from it. */
static inline void pt_action_inherit_source(pt_action *action, const pt_action *original)
{
    action->fps = original->fps;
    action->caption = pt_block_retain(original->caption);
    action->raw = pt_block_retain(original->raw);
    action->source_json = pt_block_retain(original->source_json);
    action->source_animation = original->source_animation;
    action->unplayed_curves = pt_block_retain(original->unplayed_curves);
    action->is_retimed = original->is_retimed;
}

/* For a new, empty action: takes all of another but its name and its ties to objects and other actions. */
static inline void pt_action_copy_content(pt_action *action, const pt_action *original)
{
    action->curves = pt_block_retain(original->curves);
    action->strips = pt_block_retain(original->strips);
    action->contacts = pt_block_retain(original->contacts);
    pt_action_inherit_source(action, original);
}

#endif
