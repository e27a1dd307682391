/* The rows of the face panel: the active object's morphs and expressions that pass a filter. */
#ifndef PT_TUI_PANELS_FACE_ROWS_H
#define PT_TUI_PANELS_FACE_ROWS_H

#include "editor/face/face_editing.h"
#include "tui/screen/screen.h"

typedef struct pt_face_filter {
    char text[64];    /* words that a name must all contain, in any letter case */
    bool only_in_use; /* only channels that have a weight, keys or an edit */
} pt_face_filter;

typedef struct pt_face_rows {
    const pt_face_channel *channels; /* owned: all of them */
    int *shown;                      /* owned: ascending indices of `channels` */
    int count;
} pt_face_rows;

/* If no name contains the words, their letters may be apart. There are no rows if memory runs out. */
pt_face_rows pt_face_rows_list(const pt_editor *editor, const pt_face_filter *filter);
void pt_face_rows_release(pt_face_rows *rows);

/* The first row of this channel or a later one, or else the last row; -1 if there are no rows. */
int pt_face_rows_nearest(const pt_face_rows *rows, int channel);

/* The part of a row's area that its slider takes. */
pt_area pt_face_row_slider(pt_area area);

void pt_face_row_draw(const pt_screen *screen, pt_area area, const pt_editor *editor,
                      const pt_face_channel *channel, bool is_selected);

#endif
