/* The rows of the outliner: the objects, and then the parts of the active object. */
#ifndef PT_TUI_PANELS_OUTLINER_ROWS_H
#define PT_TUI_PANELS_OUTLINER_ROWS_H

#include "editor/editor.h"

typedef enum pt_outliner_section {
    PT_SECTION_OBJECTS,
    PT_SECTION_MESHES,
    PT_SECTION_POSE,
    PT_SECTION_GROUPS,
    PT_SECTION_ACTIONS,
    PT_SECTION_ARMATURE,
    PT_SECTION_COUNT,
} pt_outliner_section;

enum { PT_HEADING = -1 };

typedef struct pt_outliner_row {
    pt_outliner_section section;
    int index; /* of the object, binding, joint or action; or PT_HEADING */
    /* The index of a joint's constraint; 1 for a hidden mesh; for a heading, the number of items in the
     * section. */
    int part;
} pt_outliner_row;

typedef struct pt_outliner_rows {
    pt_buffer rows;
    int count;
} pt_outliner_rows;

/* `folded` has a flag for each section. The caller releases the rows. If memory runs out, some rows are
 * missing.
 */
pt_outliner_rows pt_outliner_rows_list(const pt_editor *editor, const bool *folded);

pt_outliner_row pt_outliner_row_at(const pt_outliner_rows *list, int index);

/* `targets` are the active object's pins and frozen joints, or NULL. */
void pt_outliner_row_label(const pt_editor *editor, const pt_joint_target *targets, pt_outliner_row row,
                           int columns, pt_buffer *text);

/* Whether the row is the active object, the active joint or the current action. */
bool pt_outliner_row_is_active(const pt_editor *editor, pt_outliner_row row);

/* Appends the command lines that select the row's item, or hide or show its mesh. Each ends with a zero
 * byte. */
void pt_outliner_row_commands(const pt_editor *editor, pt_outliner_row row, pt_buffer *lines);

#endif
