/* Editing the dope sheet's selected keys. Each function fails if none is selected. */
#ifndef PT_EDITOR_KEYS_SHEET_EDITING_H
#define PT_EDITOR_KEYS_SHEET_EDITING_H

#include "editor/keys/key_placement.h"

/* Takes the selected keys, and the selected ends of contacts, to new times. They stay selected, and a
 * playhead that is on one of them goes along. Fails if a key is in the way, unless `replaces`. */
pt_status pt_editor_move_selected_keys(pt_editor *editor, pt_time_map map, bool replaces, pt_error *error);

/* A contact goes if both its ends are selected. */
pt_status pt_editor_delete_selected_keys(pt_editor *editor, pt_error *error);

pt_status pt_editor_interpolate_selected_keys(pt_editor *editor, pt_interpolation mode, pt_error *error);

/* Gives each morph that a file keyed together with the others of its mesh a curve, and so a row, of its own.
 * This needs no selection. */
pt_status pt_editor_split_morph_rows(pt_editor *editor, pt_error *error);

#endif
