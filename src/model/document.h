/* A document: everything that an edit can change, as a tree of copy-on-write blocks. Holding a reference to
 * it is a snapshot. */
#ifndef PT_MODEL_DOCUMENT_H
#define PT_MODEL_DOCUMENT_H

#include "model/action.h"
#include "model/object.h"
#include "model/render_settings.h"

enum { PT_NO_OBJECT = -1 };

/* A bone of an object, by index: what a pt_bone_reference resolves to. */
typedef struct pt_bone_handle {
    int object;
    int bone; /* PT_NO_BONE for the object's origin */
} pt_bone_handle;

typedef enum pt_skinning { PT_SKINNING_LBS, PT_SKINNING_DQS } pt_skinning;

#define PT_SKINNING_NAMES "lbs|dqs"

/* The part of a shot that playback keeps to. A zeroed range stands for the whole shot. */
typedef struct pt_play_range {
    pt_time_range times;
    int action; /* the first object's when the range was set; the range lasts while that is current */

    /* Not saved: counts the edits in time that have moved the range, which are what undo takes back. */
    unsigned revision;
} pt_play_range;

/* The time and the selection when a document was saved. */
typedef struct pt_view_state {
    bool given; /* false for a model file, which has no settings of its own either */
    float time;
    int object, joint; /* the active object and joint */
    pt_play_range play_range;
} pt_view_state;

typedef struct pt_document {
    const pt_object *objects; /* link; the first is the character */
    const pt_action *actions; /* link */
    const pt_action *poses;   /* link: the pose library, as actions with one key */
    pt_skinning skinning;
    float unit;          /* of the world, in metres; 0 if the first file does not say */
    const char *path;    /* link, and not saved: what it was opened from, by pt_source_name */
    const char *caption; /* link: any bytes and a terminator; NULL to show the action's own text */
    const uint8_t *font; /* link: a font file; NULL for the built-in font */
    pt_render_settings settings;
    pt_view_state view_state;
} pt_document;

extern const pt_block_type pt_document_type;
extern const pt_schema pt_document_schema;

/* The index of the object with this name, or PT_NO_OBJECT. */
int pt_document_object_named(const pt_document *document, const char *name);

/* pt_document_object_named with an error, which suggests the nearest name. */
pt_status pt_document_find_object(const pt_document *document, const char *name, int *object,
                                  pt_error *error);

/* A new block: the name, or with a number as in "box.001" if either document has it. NULL if memory runs out.
 */
const char *pt_document_unused_object_name(const pt_document *document, const pt_document *other,
                                           const char *name);

/* Looks up a reference that belongs to the object `holder`. False if the names do not exist, which cannot
 * happen in a validated document. */
bool pt_document_resolve(const pt_document *document, int holder, const pt_bone_reference *reference,
                         pt_bone_handle *handle);

/* The inverse of pt_document_resolve. The result borrows the document's names. */
pt_bone_reference pt_document_reference_to(const pt_document *document, int holder, pt_bone_handle handle);

/* False if the object has no parent. */
bool pt_document_parent_of(const pt_document *document, int object, pt_bone_handle *parent);

/* NULL if the object has no current action. */
const pt_action *pt_document_action_of(const pt_document *document, int object);

/* The latest end of the objects' current actions; 0 if nothing moves. */
float pt_document_end(const pt_document *document);

/* The index of the action with this name, or PT_NO_ACTION. */
int pt_document_action_named(const pt_document *document, const char *name);

/* By name or, failing that, by index from 0. The error suggests the nearest name. */
pt_status pt_document_find_action(const pt_document *document, const char *name, int *action,
                                  pt_error *error);

/* Each pt_document_edit and pt_document_append function makes the path to a part writable, replacing
 * *document if it was shared, and returns the part. NULL if memory runs out. Earlier pointers into the
 * document are then stale. */
pt_document *pt_document_edit(const pt_document **document);
pt_object *pt_document_edit_object(const pt_document **document, int object);
pt_joint_settings *pt_document_edit_joints(const pt_document **document, int object);
pt_constraint *pt_document_edit_constraints(const pt_document **document, pt_bone_handle owner);
pt_action *pt_document_edit_action(const pt_document **document, int action);
pt_strip *pt_document_edit_strips(const pt_document **document, int mix);
pt_object *pt_document_append_object(const pt_document **document);

/* Appends an object that shares all the source's blocks, including its name. */
pt_object *pt_document_append_object_copy(const pt_document **document, const pt_object *source);

/* Retains the constraint's links. False if memory runs out. */
bool pt_document_insert_constraint(const pt_document **document, pt_bone_handle owner, int index,
                                   const pt_constraint *constraint);

/* False if memory runs out. */
bool pt_document_remove_constraint(const pt_document **document, pt_bone_handle owner, int index);

/* Also updates every reference to the object. The name is a block, which gets retained. */
pt_status pt_document_rename_object(const pt_document **document, int object, const char *name,
                                    pt_error *error);

/* The object must not be the only one. Adds to *lost_constraints the constraints, poles and contacts that
 * were removed because they targeted it. */
pt_status pt_document_delete_object(const pt_document **document, int object, int *lost_constraints,
                                    pt_error *error);

/* The object that an action or a stored pose belongs to: the one that it names, or else the first. */
int pt_document_owner_of(const pt_document *document, const pt_action *action);

/* Whether an object plays the action, or has the armature of its owner. */
bool pt_document_action_is_for(const pt_document *document, int action, int object);

/* Assigns the actions and stored poses that have no owner to this object. False if memory runs out. */
bool pt_document_claim_actions(const pt_document **document, int object);

/* Makes an action current on an object. Fails only if memory runs out. */
pt_status pt_document_set_action(const pt_document **document, int object, int action, pt_error *error);

/* The path is a block, which gets retained. Fails only if memory runs out. */
pt_status pt_document_set_path(const pt_document **document, const char *path, pt_error *error);

/* Whether two documents differ at most in their views: the camera, the view state and the current actions. */
bool pt_document_same_content(const pt_document *a, const pt_document *b);

/* Whether two documents differ at most in their views and their render settings. */
bool pt_document_same_but_for_settings(const pt_document *a, const pt_document *b);

pt_render_settings pt_render_settings_default(void);

/* Whether each object has the same current action in two documents that have the same content. */
bool pt_document_same_actions_current(const pt_document *a, const pt_document *b);

/* A new reference to the document with this view state in it. NULL if memory runs out. */
const pt_document *pt_document_with_view_state(const pt_document *document, const pt_view_state *view_state);

/* A new reference to the document without an object's unkeyed edits. NULL if memory runs out. */
const pt_document *pt_document_without_edits(const pt_document *document, int object);

/* A new block: the name, with a number as in "Walk.001" if an action has it. NULL if memory runs out. */
const char *pt_document_unused_action_name(const pt_document *document, const char *name);

/* Appends an empty action. A name in use gets a number, as in "Walk.001". */
pt_action *pt_document_append_action(const pt_document **document, const char *name);

/* Of actions that share a name, all but the first get numbers. Fails only if memory runs out. */
pt_status pt_document_number_repeated_actions(const pt_document **document, pt_error *error);

/* Objects that played the action are left with no current action. */
pt_status pt_document_delete_action(const pt_document **document, int action, pt_error *error);

#endif
