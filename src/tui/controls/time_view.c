#include "tui/controls/time_view.h"

#include "editor/seeking.h"

/* The limits of the zoom. The widest view is in lengths of the whole shot, and leaves room to move keys to.
 */
enum { MIN_FRAMES = 6, WIDEST_VIEW = 4 };

pt_time_range pt_time_view_whole(const pt_editor *editor)
{
    const float end = pt_maxf(pt_document_end(editor->document), editor->time);
    return (pt_time_range){0, pt_maxf(ceilf(end - PT_KEY_TOLERANCE), 1)};
}

/* The view may go a little past the end, where keys can be moved to. */
static void place(pt_time_view *view, const pt_editor *editor, double first)
{
    const double end = (double)pt_time_view_whole(editor).last;
    view->first = fmax(fmin(first, end - 0.75 * view->length), 0);
}

pt_time_range pt_time_view_update(pt_time_view *view, const pt_editor *editor)
{
    const int action = editor->document->objects[0].action;
    const double time = (double)editor->time;
    view->length = action == view->action ? view->length : 0;
    view->action = action;
    if (editor->time != view->followed_time && (time < view->first || time > view->first + view->length)) {
        place(view, editor, time - (time < view->first ? 0.8 : 0.2) * view->length);
    }
    view->followed_time = editor->time;
    if (view->length == 0) {
        return pt_time_view_whole(editor);
    }
    return (pt_time_range){(float)view->first, (float)(view->first + view->length)};
}

static double shortest_length(const pt_editor *editor)
{
    /* Late in a very long action, floats tell fewer times apart. */
    return fmax(MIN_FRAMES / pt_editor_frame_grid(editor).rate,
                1e-5 * (double)pt_time_view_whole(editor).last);
}

void pt_time_view_show(pt_time_view *view, const pt_editor *editor, pt_time_range span)
{
    pt_time_view_update(view, editor);
    const double length = (double)span.last - (double)span.first;
    const double whole = (double)pt_time_view_whole(editor).last;
    view->length = fmax(length, shortest_length(editor));
    view->length = fabs(view->length - whole) > 1e-3 * whole ? fmin(view->length, WIDEST_VIEW * whole) : 0;
    place(view, editor, (double)span.first - (view->length - length) / 2);
}

void pt_time_view_zoom(pt_time_view *view, const pt_editor *editor, double factor, float pivot)
{
    const pt_time_range span = pt_time_view_update(view, editor);
    const double length = (double)span.last - (double)span.first;
    const double whole = (double)pt_time_view_whole(editor).last;
    const double wanted = fmax(length / factor, shortest_length(editor));
    const bool passes_whole = view->length > 0 && (length < whole) != (wanted < whole);
    const float ratio = (float)((passes_whole ? whole : wanted) / length);
    pivot = pt_time_range_contains(span, pivot) ? pivot : (span.first + span.last) / 2;
    pt_time_view_show(
        view, editor,
        (pt_time_range){pivot + (span.first - pivot) * ratio, pivot + (span.last - pivot) * ratio});
}

void pt_time_view_scroll(pt_time_view *view, const pt_editor *editor, double fraction)
{
    pt_time_view_update(view, editor);
    place(view, editor, view->first + fraction * view->length);
}
