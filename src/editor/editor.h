/* The editor: a document, and all that commands need around it. It has no screen. */
#ifndef PT_EDITOR_EDITOR_H
#define PT_EDITOR_EDITOR_H

#include "commands/command.h"
#include "commands/coordinate_arguments.h"
#include "commands/groups.h"
#include "editor/drag.h"
#include "editor/history.h"
#include "editor/mode.h"
#include "editor/open_documents.h"
#include "eval/evaluate.h"
#include "humanoid/humanoid.h"
#include "io/import.h"
#include "output/render_to_file.h"

enum { PT_MAX_COMMAND_GROUPS = 64 };

/* What `quit` was told to do with unsaved work. */
typedef enum pt_quit_mode { PT_QUIT_KEEP, PT_QUIT_DISCARD, PT_QUIT_ASK } pt_quit_mode;

/* How the editor reaches whoever runs it. Any may be zeroed. */
typedef struct pt_editor_hooks {
    pt_reporter results; /* what `print` and `help` give: whole lines of any length */
    pt_reporter notices; /* a word on what a command did */
    pt_progress progress;
    const pt_framing *framing; /* of the picture on the screen; it has no size until there is one */
} pt_editor_hooks;

/* The ball in the world whose vertices a stroke of weight paint changes. */
typedef struct pt_brush {
    pt_vec3 position;
    float radius;
} pt_brush;

struct pt_editor {
    const pt_document *document; /* owned */
    const pt_document *preview;  /* owned, or NULL: what is shown in its place */
    float time;                  /* seconds, on the current action's clock */
    pt_history history;
    bool merges_undo_steps; /* while set, pushes join the last undo step, as the repeats of a held key do */

    int object;       /* the active one, which commands act on */
    int joint;        /* the active one of that, or PT_NO_BONE if it has none */
    const int *marks; /* owned, or NULL: see editor/selection.h */
    const pt_bone_reference
        *remembered_joints; /* owned: the joint that was active in each object that was left */
    pt_mode mode;
    pt_grip grip;
    bool symmetric; /* bones are edited and posed on both sides at once */
    pt_brush brush;
    float step;         /* of a nudge by key, in world units */
    float default_step; /* the one that suits the character's size */
    pt_axes axes;
    int latched_axis;  /* that the arrows and the mouse slide along */
    int latched_joint; /* while this one is active; PT_NO_BONE for no latch */
    pt_solver solver;
    pt_drag drag;
    pt_render_settings settings;
    pt_load_options load;
    bool autokey;
    int strip;                      /* see pt_editor_selected_strip */
    const pt_curve *clipboard;      /* owned: keys, from 0 */
    const pt_armature *copied_from; /* owned: whose rest they are for */
    pt_open_documents work;
    bool has_screen;
    bool reads_config; /* while set, a change of the settings makes no undo step */
    bool owns_stdout;  /* so a command may write to the file "-" */
    bool quitting;
    pt_quit_mode quit_mode;

    pt_thread_pool *pool; /* borrowed */
    pt_editor_hooks hooks;
    pt_evaluation posed;
    pt_arena scratch; /* whoever uses it resets it first */
    int group_count;
    pt_command_group groups[PT_MAX_COMMAND_GROUPS];
};

/* Adds its own reference to the document; `recovered` is NULL unless it came from a journal. The caller
 * releases the editor, also on failure. */
pt_status pt_editor_init(pt_editor *editor, const pt_document *document, const pt_journal_search *recovered,
                         pt_thread_pool *pool, pt_error *error);
void pt_editor_release(pt_editor *editor);

pt_status pt_editor_set(pt_editor *editor, const pt_setting *setting, const char *text, pt_error *error);

/* How a higher layer adds its commands. */
void pt_editor_register(pt_editor *editor, pt_command_group group);

static inline const pt_object *pt_editor_object(const pt_editor *editor)
{
    return &editor->document->objects[editor->object];
}

/* The active object's current action; NULL if it has none. */
static inline const pt_action *pt_editor_action(const pt_editor *editor)
{
    return pt_document_action_of(editor->document, editor->object);
}

/* The selected one of the current action; -1 if that has none. */
static inline int pt_editor_selected_strip(const pt_editor *editor)
{
    const pt_action *action = pt_editor_action(editor);
    return pt_min(editor->strip, action ? pt_count(action->strips) - 1 : -1);
}

/* -1 if there is none. */
static inline int pt_editor_latched_axis(const pt_editor *editor)
{
    return editor->joint != PT_NO_BONE && editor->latched_joint == editor->joint ? editor->latched_axis : -1;
}

/* The active object as it stands now: scratch that a command may change, valid until the next call. NULL,
 * with the error set, if memory runs out. The second is before its constraints, as a keyframe stores it. */
pt_skeleton *pt_editor_skeleton(pt_editor *editor, pt_error *error);
pt_skeleton *pt_editor_unconstrained(pt_editor *editor, pt_error *error);

/* The active object as a humanoid. It resets the editor's scratch, and lives there. */
bool pt_editor_figure(pt_editor *editor, pt_humanoid *figure, pt_error *error);

/* Each makes unkeyed edits of all the locals in which `wanted` differs from what one of those gives now. */
pt_status pt_editor_set_pose(pt_editor *editor, const pt_skeleton *wanted, pt_error *error);
pt_status pt_editor_set_unconstrained_pose(pt_editor *editor, const pt_skeleton *wanted, pt_error *error);

/* Back to rest, or as near as its limits allow, with no pins or poles. */
pt_status pt_editor_reset_pose(pt_editor *editor, pt_error *error);

/* Those of the active object, if it has any. */
pt_status pt_editor_discard_active_edits(pt_editor *editor, pt_error *error);

/* For a move in time: drops them, and those of other objects that play an action, and tells the user. */
pt_status pt_editor_discard_unkeyed_edits(pt_editor *editor, pt_error *error);

/* For an action that the user has just chosen in place of none: it takes the pins and constraints that were
 * waiting for one, and the user is told. */
pt_status pt_editor_assign_pending_to_action(pt_editor *editor, pt_error *error);

/* The present state, borrowing its blocks; and the way back to one, which shares them. */
pt_snapshot pt_editor_snapshot(const pt_editor *editor, const char *command);
void pt_editor_restore(pt_editor *editor, const pt_snapshot *snapshot);

/* Takes up a document that has just been opened, or recovered, at its bookmark if it has one. */
pt_status pt_editor_open(pt_editor *editor, const pt_document *document, const pt_journal_search *recovered,
                         pt_error *error);

/* Chooses the joint, the step and the brush for the active object. */
pt_status pt_editor_reset_for_object(pt_editor *editor, pt_error *error);

/* Says that the look and the picture's settings as they stand, from options or the config, are no unsaved
 * work. */
void pt_editor_mark_settings_saved(pt_editor *editor);

/* Puts those of a bookmark back, if it is given. */
void pt_editor_apply_saved_settings(pt_editor *editor, const pt_view_state *mark);

pt_view_state pt_editor_bookmark(const pt_editor *editor);

/* The draft of its document, brought up to date. Call it before asking anything of editor->work. */
pt_open_document *pt_editor_sync_open_document(pt_editor *editor);

/* Writes the document in the format that the path's extension names. See pt_destination for `last_seen`. */
pt_status pt_editor_export(const pt_editor *editor, const char *path, pt_file_version last_seen,
                           pt_error *error);

static inline pt_destination pt_editor_destination(const pt_editor *editor, const char *path,
                                                   pt_output_kind kind)
{
    return (pt_destination){path, kind, editor->load.guard, editor->load.warnings, PT_NO_FILE};
}

/* Hands the text to the results hook, and releases it. */
pt_status pt_editor_print(const pt_editor *editor, pt_buffer *text, pt_error *error);

#endif
