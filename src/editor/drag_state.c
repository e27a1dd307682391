#include "editor/drag_state.h"

void pt_drag_release(pt_drag *drag)
{
    pt_block_release(drag->document);
    pt_block_release(drag->start_locals);
    *drag = (pt_drag){0};
}

bool pt_drag_is_active(const pt_drag *drag, const pt_document *document, float time, int joint)
{
    return drag->document == document && drag->time == time && drag->goal.joint == joint;
}

void pt_drag_continue_in(pt_drag *drag, const pt_document *document)
{
    pt_block_retain(document);
    pt_block_release(drag->document);
    drag->document = document;
}
