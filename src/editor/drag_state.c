#include "editor/drag_state.h"

#include <string.h>

static const pt_block_type locals_type = {.element_size = sizeof(pt_transform)};

pt_transform *pt_drag_copy_locals(const pt_transform *locals, int count)
{
    pt_transform *copy = pt_block_create(&locals_type, count);
    return copy ? memcpy(copy, locals, (size_t)count * sizeof *copy) : NULL;
}

void pt_drag_release(pt_drag *drag)
{
    pt_block_release(drag->document);
    pt_block_release(drag->start_locals);
    *drag = (pt_drag){0};
}

bool pt_drag_is_active(const pt_drag *drag, const pt_document *document, float time, int joint)
{
    return !drag->is_rotating && drag->document == document && drag->time == time &&
           drag->goal.joint == joint;
}

void pt_drag_continue_in(pt_drag *drag, const pt_document *document)
{
    pt_block_retain(document);
    pt_block_release(drag->document);
    drag->document = document;
}
