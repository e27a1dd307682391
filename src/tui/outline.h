/* The rows of the outliner: the objects, and then the parts of the active one. */
#ifndef PT_OUTLINE_H
#define PT_OUTLINE_H

#include "command/editor.h"

typedef enum pt_section {
    PT_SECTION_OBJECTS,
    PT_SECTION_POSE,
    PT_SECTION_GROUPS,
    PT_SECTION_ACTIONS,
    PT_SECTION_ARMATURE,
    PT_SECTION_COUNT,
} pt_section;

enum { PT_HEADING = -1 };

typedef struct pt_outline_row {
    pt_section section;
    int index; /* of the object, joint or action; or PT_HEADING */
    int part;  /* the constraint of a joint; for a heading, how many things are under it */
} pt_outline_row;

typedef struct pt_outline {
    pt_buffer rows;
    int count;
} pt_outline;

/* `folded` has a flag for each section. The caller releases the rows. If memory runs out, some are missing.
 */
pt_outline pt_outline_list(const pt_editor *editor, const bool *folded);

pt_outline_row pt_outline_at(const pt_outline *outline, int place);

void pt_outline_describe(const pt_editor *editor, pt_outline_row row, int columns, pt_buffer *text);

/* Whether it is the active one of its kind. */
bool pt_outline_is_active(const pt_editor *editor, pt_outline_row row);

/* Appends the commands that choose it, each ended by a zero. */
void pt_outline_commands(const pt_editor *editor, pt_outline_row row, pt_buffer *lines);

#endif
