/* The editor: a document, and the state that editing needs around the document. It has no screen, and knows
 * nothing of the command language. An edit that fails may leave the editor half changed; the caller goes back
 * with pt_editor_restore. */
#ifndef PT_EDITOR_EDITOR_H
#define PT_EDITOR_EDITOR_H

#include "editor/drag_state.h"
#include "editor/history.h"
#include "editor/key_clipboard.h"
#include "editor/open_documents.h"
#include "editor/selection.h"
#include "editor/tool_settings.h"
#include "eval/evaluate.h"
#include "humanoid/humanoid.h"
#include "io/import.h"
#include "output/render_to_file.h"

/* What to do with unsaved edits on quitting. */
typedef enum pt_quit_mode { PT_QUIT_KEEP, PT_QUIT_DISCARD, PT_QUIT_ASK } pt_quit_mode;

/* Where the editor's text goes, and what the screen shows. Any member may be zeroed. */
typedef struct pt_editor_hooks {
    pt_reporter results; /* the output of `print` and `help`: whole lines of any length */
    pt_reporter notices; /* one line on what an edit did */
    pt_progress progress;
    const pt_framing *framing; /* of the picture on the screen; its size is 0 until a picture is drawn */
    pt_reporter summaries;     /* one line of figures on what an edit did, which a script shows too */
} pt_editor_hooks;

typedef struct pt_editor {
    const pt_document *document; /* owned */
    const pt_document *preview;  /* owned, or NULL: displayed instead of the document */
    float time;                  /* seconds, on the current action's clock */
    pt_play_range play_range;    /* read it with pt_editor_play_range */

    pt_selection selection;
    pt_tool_settings tools;
    pt_drag drag;
    pt_key_clipboard clipboard;
    pt_sheet_state sheet;
    pt_history history;
    pt_open_documents open_documents;

    /* The user's changes of the settings carry over to the next file; those that a document brought do not.
     */
    pt_render_settings chosen_settings; /* the defaults, with the changes made before the last opening */
    pt_render_settings opened_settings; /* as they were just after the last opening */

    /* Set by the program that hosts the editor. */
    pt_load_options load;
    pt_editor_hooks hooks;
    pt_thread_pool *pool; /* borrowed */
    bool has_screen;
    bool owns_stdout;       /* so a command may write to the file "-" */
    bool reads_config;      /* while set, a change of the settings makes no undo step */
    bool merges_undo_steps; /* while set, a repeatable edit joins the last undo step, as for a held key */

    /* Read by the program that hosts the editor. */
    bool quitting;
    pt_quit_mode quit_mode;

    pt_evaluation posed;     /* the result of the last pt_editor_evaluate */
    pt_arena scratch;        /* reset it before each use */
    const char *morph_label; /* owned, or NULL: see pt_editor_find_face_channel */
} pt_editor;

/* Retains the document. `recovered` is NULL unless the document came from a journal. The caller releases the
 * editor, also on failure. */
pt_status pt_editor_init(pt_editor *editor, const pt_document *document, const pt_journal_search *recovered,
                         pt_thread_pool *pool, pt_error *error);
void pt_editor_release(pt_editor *editor);

/* Switches to a document that has just been loaded or recovered, at its saved time and selection if it has
 * those. */
pt_status pt_editor_open(pt_editor *editor, const pt_document *document, const pt_journal_search *recovered,
                         pt_error *error);

/* Updates and returns the current document's entry. Call this before reading editor->open_documents. */
pt_open_document *pt_editor_sync_open_document(pt_editor *editor);

/* The active object. */
static inline const pt_object *pt_editor_object(const pt_editor *editor)
{
    return &editor->document->objects[editor->selection.object];
}

/* The active object's current action; NULL if the object has none. */
static inline const pt_action *pt_editor_action(const pt_editor *editor)
{
    return pt_document_action_of(editor->document, editor->selection.object);
}

/* An index among the current action's strips; -1 if there are no strips. */
static inline int pt_editor_selected_strip(const pt_editor *editor)
{
    const pt_action *action = pt_editor_action(editor);
    return pt_min(editor->selection.strip, action ? pt_count(action->strips) - 1 : -1);
}

/* The active object, or its rig settings, made writable. NULL if memory runs out. */
static inline pt_object *pt_editor_edit_object(pt_editor *editor)
{
    return pt_document_edit_object(&editor->document, editor->selection.object);
}

static inline pt_joint_settings *pt_editor_edit_joints(pt_editor *editor)
{
    return pt_document_edit_joints(&editor->document, editor->selection.object);
}

static inline pt_ik_rig pt_editor_ik_rig(const pt_editor *editor)
{
    return pt_object_ik_rig(pt_editor_object(editor));
}

/* What holds one of the active object's joints in the current action. */
static inline pt_joint_target pt_editor_target(const pt_editor *editor, int joint)
{
    return *pt_object_target(pt_editor_object(editor), joint);
}

pt_status pt_editor_set_target(pt_editor *editor, int joint, const pt_joint_target *target, pt_error *error);

/* Poses the bones of every object at the current time, into editor->posed. */
pt_status pt_editor_evaluate(pt_editor *editor, pt_error *error);

/* pt_editor_evaluate, with the active object as it is before its constraints, which is what a key stores. */
pt_status pt_editor_evaluate_unconstrained(pt_editor *editor, pt_error *error);

/* The active object's skeleton from the last evaluation, valid until the next. The caller may change it. */
static inline pt_skeleton *pt_editor_skeleton(const pt_editor *editor)
{
    return &editor->posed.skeletons[editor->selection.object];
}

/* The active object as a humanoid. The result lives in editor->scratch, which is reset first. */
pt_status pt_editor_humanoid(pt_editor *editor, pt_humanoid *humanoid, pt_error *error);

/* Makes an object active, with a default joint and no marks. The old selection may be stale. */
pt_status pt_editor_activate_object(pt_editor *editor, int object, pt_error *error);

/* Makes an object active, with the joint that was last active in that object. The old selection must be
 * valid. */
pt_status pt_editor_switch_object(pt_editor *editor, int object, pt_error *error);

/* Chooses the default joint, step and brush for the active object. */
pt_status pt_editor_reset_for_object(pt_editor *editor, pt_error *error);

/* The state that undo restores. The snapshot borrows the editor's blocks. */
pt_snapshot pt_editor_snapshot(const pt_editor *editor, const char *command);

/* Goes back to a snapshot, and retains its blocks. */
void pt_editor_restore(pt_editor *editor, const pt_snapshot *snapshot);

/* Counts the current look and picture settings, from options or the config, as saved. */
void pt_editor_mark_settings_saved(pt_editor *editor);

/* Takes the look of a saved document, and those of its picture settings that are not the default. Does
 * nothing for a model file. */
pt_status pt_editor_apply_saved_settings(pt_editor *editor, const pt_document *saved, pt_error *error);

pt_view_state pt_editor_view_state(const pt_editor *editor);

/* Hands the text to the results hook, and releases the buffer. */
pt_status pt_editor_print(const pt_editor *editor, pt_buffer *text, pt_error *error);

#endif
