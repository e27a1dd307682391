/* Selecting keys in the dope sheet. Undo restores the selection, but selecting makes no undo step. */
#ifndef PT_EDITOR_KEYS_SHEET_SELECTION_H
#define PT_EDITOR_KEYS_SHEET_SELECTION_H

#include "editor/editor.h"
#include "editor/keys/sheet.h"

typedef enum pt_select_mode {
    PT_SELECT_SET,
    PT_SELECT_ADD,
    PT_SELECT_REMOVE,
    PT_SELECT_TOGGLE
} pt_select_mode;

#define PT_SELECT_MODE_NAMES "set|add|remove|toggle"

/* The editor's sheet, with its selection. The caller releases the sheet, also on failure. */
static inline pt_status pt_editor_sheet(const pt_editor *editor, pt_sheet *sheet, pt_error *error)
{
    return pt_sheet_build(sheet, editor->document, editor->sheet.selected, error);
}

/* pt_editor_sheet, which also gives the span of the selected keys, and fails if there are none. */
pt_status pt_editor_sheet_with_selection(const pt_editor *editor, pt_sheet *sheet, pt_time_range *span,
                                         pt_error *error);

typedef struct pt_key_box {
    const char *first_row, *last_row; /* names, in either order */
    pt_time_range range;
} pt_key_box;

/* Fails if the box holds no key, unless the mode removes. Toggling removes the keys if all are selected. */
pt_status pt_editor_select_keys(pt_editor *editor, const pt_key_box *box, pt_select_mode mode,
                                pt_error *error);

/* Takes over the set, which may be NULL. */
void pt_editor_set_selected_keys(pt_editor *editor, const pt_key_set *set);

#endif
