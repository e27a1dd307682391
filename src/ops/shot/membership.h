/* Adding actions to a shot (model/shot_parts.h), and taking them out. A part that posetty names is called
 * "SHOT.OBJECT". A function that returns a bool is false if memory runs out. */
#ifndef PT_OPS_SHOT_MEMBERSHIP_H
#define PT_OPS_SHOT_MEMBERSHIP_H

#include "model/shot_parts.h"

/* The lead of the shot that an object would join: that of its parent, or else of the first object that plays
 * an action. PT_NO_ACTION if no other object plays any. */
int pt_shot_around(const pt_document *document, int object);

/* Whether a part has the name that posetty gave it. */
bool pt_shot_part_has_default_name(const pt_document *document, int part);

/* Makes an action that leads no parts the object's part in a shot, where it has none yet. */
bool pt_shot_link_part(const pt_document **document, int lead, int object, int part);

/* Makes the object's part in a shot current, and starts an empty part if it has none. */
bool pt_shot_play_part(const pt_document **document, int lead, int object);

/* Moves an object's current action into a shot, with all that plays in that action's own shot. An action that
 * came from a file or has other users stays as it is, and a copy joins. */
bool pt_shot_join(const pt_document **document, int lead, int object);

/* Makes a part an action of its own. */
bool pt_shot_leave(const pt_document **document, int part);

/* Appends a copy of an action, in no shot, with every object's pins and constraints for it. */
bool pt_document_copy_action(const pt_document **document, int action, const char *name);

/* Gives the lead `to` a copy of each part of the lead `from`. */
bool pt_shot_copy_parts(const pt_document **document, int from, int to);

/* Gives a part the default name for its present shot and object. */
pt_status pt_shot_rename_part(const pt_document **document, int part, pt_error *error);

/* Renames an action, and the parts of its shot that have default names. No other action may have the name. */
pt_status pt_shot_rename(const pt_document **document, int action, const char *name, pt_error *error);

/* Deletes an action, and its parts if it leads a shot. Fails if a strip plays one of them. */
pt_status pt_shot_delete(const pt_document **document, int action, pt_error *error);

#endif
