/* The dope sheet's contents: the tracks of every object's current action, and the tree of rows above them. */
#ifndef PT_EDITOR_KEYS_SHEET_H
#define PT_EDITOR_KEYS_SHEET_H

#include "base/buffer.h"
#include "editor/keys/track.h"

/* Rows are in the order of the screen, so a row's descendants follow it. Row 0 is the summary. */
typedef struct pt_sheet_row {
    const char *kind; /* such as "joint" or "morph", which tells equal names apart; NULL for a fixed name */
    const char *name;
    int object; /* PT_NO_OBJECT for the summary, the camera and the lights */
    int depth;
    int parent;          /* -1 for the summary */
    int end;             /* the row after its last descendant */
    pt_index_run tracks; /* its own and its descendants' */
} pt_sheet_row;

typedef struct pt_sheet {
    const pt_document
        *document; /* owned, so the tracks stay as they are while the editor's document changes */
    pt_track *tracks;
    int track_count;
    pt_sheet_row *rows;
    int row_count;

    const pt_curve *contact_ends; /* owned: the curves of the tracks of contacts */
    pt_arena arena;
} pt_sheet;

/* Takes time by the number of curves and bones, not of keys. The caller releases the sheet, also on failure.
 */
pt_status pt_sheet_build(pt_sheet *sheet, const pt_document *document, const pt_key_set *selected,
                         pt_error *error);
void pt_sheet_release(pt_sheet *sheet);

static inline bool pt_sheet_row_is(const pt_sheet_row *row, const char *kind)
{
    return row->kind && strcmp(row->kind, kind) == 0;
}

/* Appends the row's full name, such as "mannequin/joint:Head", which no other row has. */
void pt_sheet_write_row_name(const pt_sheet *sheet, int row, pt_buffer *text);

/* Looks up [OBJECT/][KIND:]NAME. Without an OBJECT, the rows of `active_object` come first. A joint also goes
 * by its humanoid name. The error suggests the nearest. */
pt_status pt_sheet_find_row(const pt_sheet *sheet, int active_object, const char *name, int *row,
                            pt_error *error);

/* The nearest time after, or before, `time` at which the tracks have a key. False if there is none. */
bool pt_sheet_next_key(const pt_sheet *sheet, pt_index_run tracks, float time, int direction, float *key);

/* The times of the first and the last selected key. False if none is selected. */
bool pt_sheet_selected_span(const pt_sheet *sheet, pt_time_range *span);

/* Whether the tracks have a key in the range, or with `only_selected` a selected key. */
bool pt_sheet_has_key(const pt_sheet *sheet, pt_index_run tracks, pt_time_range range, bool only_selected);

#endif
