/* The dope sheet's keys. The cursor is a row and the playhead. */
#include "base/limits.h"
#include "base/text.h"
#include "editor/keys/key_modes.h"
#include "tui/panels/sheet/sheet_view.h"

const pt_panel_key pt_sheet_keys[] = {
    {"Arrows", "go",
     "Go to another row, or to the row's previous or next key. Home, End, PageUp and PageDown go further."},
    {"Space", "select", "Select or deselect the key at the cursor. In a contact, this takes both its ends."},
    {"q Q", "move",
     "Move the selected keys later or earlier. With no selection, any edit takes the key at the cursor."},
    {"Enter", "fold", "Fold or unfold the row. On a joint, make it and its object active."},
    {"v", "box", "Start or end a box. V adds one to the selection, and Shift-arrows draw one too."},
    {"w W", "scale", "Stretch or shrink the selected keys from the first of them."},
    {"e E", "offset", "Delay or advance all the keys of the row's joints, for overlap."},
    {"+ -", "zoom", "Zoom in time. 0 shows the whole shot, z shows the selected keys, and H and L scroll."},
    {"x", "delete", "Delete the selected keys."},
    {"d", "duplicate", "Copy the selected keys to the playhead."},
    {"y Ctrl-v", "copy, paste", "Copy the selected keys; paste them at the playhead."},
    {"c r t", NULL, "Select or deselect the column, the row, or the row from the playhead to the end."},
    {"A n", NULL, "Select all keys, or none."},
    {"f F", NULL,
     "Delay or advance each of the row's joints by a step more than its parent, for follow-through."},
    {"g s", NULL, "Move the selected keys to the playhead, or each to its nearest frame."},
    {"~", NULL, "Change the selected keys' interpolation."},
    {"[ ]", NULL, "Change the step, in frames, by which keys move and , and . go."},
    {"!", NULL, "Let moved keys overwrite those in their way, or stop at them."},
    {"{ }", NULL, "Start or end the play range at the playhead."},
    {0},
};

static pt_editor *editor_of(const pt_sheet_view *view)
{
    return view->panel->context->editor;
}

static void run(const pt_sheet_view *view, const char *line)
{
    pt_runner_run(view->panel->context->runner, line);
}

static bool is_boxing(const pt_sheet_view *view)
{
    return view->state->gesture == PT_SHEET_KEY_BOX || view->state->gesture == PT_SHEET_SHIFT_BOX;
}

static void drop_implied_selection(pt_sheet_view *view)
{
    if (view->state->is_selection_implied) {
        run(view, "sheet deselect");
    }
    view->state->is_selection_implied = false;
}

static void go_to_key(const pt_sheet_view *view, float from, int direction)
{
    float time = 0;
    if (!pt_sheet_next_key(&view->sheet, pt_sheet_view_cursor_row(view)->tracks, from, direction, &time)) {
        pt_message_show(view->panel->context->runner->message, "This row has no %s key",
                        direction > 0 ? "later" : "earlier");
        return;
    }
    char line[48];
    snprintf(line, sizeof line, "time %.9g", fmax((double)time, 0));
    run(view, line);
}

static void go_by_step(const pt_sheet_view *view, int direction)
{
    if (view->state->step == 1) {
        run(view, direction < 0 ? "previous frame" : "next frame");
        return;
    }
    const double frame = floor(pt_frame_at(view->axis.grid, (double)editor_of(view)->time) + 0.5);
    char line[48];
    snprintf(line, sizeof line, "time %.0ff", fmax(frame + direction * view->state->step, 0));
    run(view, line);
}

static bool move_cursor(pt_sheet_view *view, pt_key key)
{
    const int page = pt_max(view->body.rows - 2, 1);
    if (key == PT_KEY_UP || key == PT_KEY_DOWN) {
        pt_sheet_view_move_cursor(view, view->state->cursor + (key == PT_KEY_UP ? -1 : 1));
    } else if (key == PT_KEY_PAGE_UP || key == PT_KEY_PAGE_DOWN) {
        pt_sheet_view_move_cursor(view, view->state->cursor + (key == PT_KEY_PAGE_UP ? -page : page));
    } else if (key == PT_KEY_LEFT || key == '<' || key == PT_KEY_RIGHT || key == '>') {
        go_to_key(view, editor_of(view)->time, key == PT_KEY_LEFT || key == '<' ? -1 : 1);
    } else if (key == PT_KEY_HOME || key == PT_KEY_END) {
        go_to_key(view, key == PT_KEY_HOME ? -PT_MAX_SECONDS : 2 * PT_MAX_SECONDS,
                  key == PT_KEY_HOME ? 1 : -1);
    } else if (key == ',' || key == '.') {
        go_by_step(view, key == ',' ? -1 : 1);
    } else {
        return false;
    }
    return true;
}

static bool navigate(pt_sheet_view *view, pt_key key)
{
    pt_sheet_panel_state *state = view->state;
    const pt_key plain = key & ~PT_KEY_SHIFT;
    const bool extends = plain != key && plain >= PT_KEY_HOME && plain <= PT_KEY_LEFT;
    if (extends && !is_boxing(view)) {
        pt_sheet_view_start_box(view, PT_SHEET_SHIFT_BOX, PT_SELECT_SET, editor_of(view)->time);
    } else if (!extends && state->gesture == PT_SHEET_SHIFT_BOX) {
        state->gesture = PT_SHEET_IDLE;
    }
    if (!move_cursor(view, extends ? plain : key)) {
        return false;
    }
    drop_implied_selection(view);
    if (is_boxing(view)) {
        pt_sheet_view_select_box(view, editor_of(view)->time);
    }
    return true;
}

/* The playhead's time or, inside a contact of the cursor's row, that contact's range. */
static pt_time_range times_at_cursor(const pt_sheet_view *view)
{
    const pt_sheet_row *row = pt_sheet_view_cursor_row(view);
    const pt_time_range here = {editor_of(view)->time, editor_of(view)->time};
    if (!pt_sheet_row_is(row, "contact") || pt_sheet_has_key(&view->sheet, row->tracks, here, false)) {
        return here;
    }
    const pt_contact *contacts = view->sheet.tracks[row->tracks.first].action->contacts;
    const int index = pt_contacts_find(contacts, row->name, here.first);
    return index < 0 ? here : contacts[index].range;
}

static bool select_keys(pt_sheet_view *view, pt_key key)
{
    const float time = editor_of(view)->time;
    const char *row = key == 'c' || key == 'A' ? "all" : pt_sheet_view_cursor_name(view);
    const pt_time_range range =
        key == ' ' ? times_at_cursor(view) : (pt_time_range){time, key == 't' ? PT_MAX_SECONDS : time};
    const bool was_boxing = is_boxing(view);
    if (!pt_key_is_text(key) || key > '~' || !strchr(" crtAnvV", key)) {
        return false;
    }
    drop_implied_selection(view);
    if (was_boxing) {
        pt_sheet_view_select_box(view, time); /* a command may have moved the playhead */
    }
    view->state->gesture = PT_SHEET_IDLE;
    if (key == 'n') {
        run(view, "sheet deselect");
    } else if ((key == 'v' || key == 'V') && !was_boxing) {
        pt_sheet_view_start_box(view, PT_SHEET_KEY_BOX, key == 'v' ? PT_SELECT_SET : PT_SELECT_ADD, time);
        pt_sheet_view_select_box(view, time);
    } else if (key != 'v' && key != 'V' && !(key == ' ' && was_boxing)) {
        pt_run_key_selection(view->panel, row, row, key == 'r' || key == 'A' ? NULL : &range,
                             key == 'A' ? PT_SELECT_SET : PT_SELECT_TOGGLE);
    }
    return true;
}

/* With nothing selected, selects the key at the cursor until the cursor moves. False if there is none. */
static bool ensure_selection(pt_sheet_view *view)
{
    pt_time_range range;
    if (pt_sheet_selected_span(&view->sheet, &range)) {
        return true;
    }
    range = times_at_cursor(view);
    if (!pt_sheet_has_key(&view->sheet, pt_sheet_view_cursor_row(view)->tracks, range, false)) {
        pt_message_show_error(view->panel->context->runner->message,
                              "no key is selected or at the cursor; Left and Right go to one");
        return false;
    }
    const char *row = pt_sheet_view_cursor_name(view);
    pt_run_key_selection(view->panel, row, row, &range, PT_SELECT_SET);
    view->state->is_selection_implied = true;
    return true;
}

typedef struct edit_key {
    pt_key key;
    const char *line;
    int direction; /* of the step that follows the line; 0 for no step */
    bool may_collide;
} edit_key;

static const edit_key EDIT_KEYS[] = {
    {'q', "sheet move", 1, true},       {'Q', "sheet move", -1, true},
    {')', "sheet move", 1, true},       {'(', "sheet move", -1, true},
    {'w', "sheet stretch", 1, true},    {'W', "sheet stretch", -1, true},
    {'g', "sheet place", 0, true},      {'s', "sheet snap", 0, true},
    {'x', "sheet delete", 0, false},    {PT_KEY_DELETE, "sheet delete", 0, false},
    {'y', "sheet copy", 0, false},      {PT_KEY_CTRL | 'y', "sheet copy", 0, false},
    {'d', "sheet duplicate", 0, false},
};

/* A command's error names its option, where the panel has a key. */
static void advise_on_collision(pt_message *message)
{
    char *advice = strstr(message->text, "replace=on overwrites it");
    if (advice) {
        snprintf(advice, sizeof message->text - (size_t)(advice - message->text), "! lets keys overwrite");
    }
}

static void run_edit(pt_sheet_view *view, const edit_key *edit)
{
    pt_command_runner *runner = view->panel->context->runner;
    pt_buffer line = {0};
    pt_buffer_append_text(&line, edit->line);
    if (edit->direction != 0) {
        pt_buffer_printf(&line, " %df", edit->direction * view->state->step);
    }
    pt_buffer_append_text(&line, edit->may_collide && view->state->replaces ? " replace=on" : "");
    pt_runner_run_for_key(runner, edit->key, pt_buffer_text(&line));
    advise_on_collision(runner->message);
    pt_buffer_release(&line);
}

static void offset_row(const pt_sheet_view *view, pt_key key)
{
    const int frames = key == 'e' || key == 'f' ? view->state->step : -view->state->step;
    if (pt_sheet_view_cursor_row(view)->depth < 2) {
        pt_message_show_error(view->panel->context->runner->message,
                              "an offset is for a limb or a joint; go to its row");
        return;
    }
    pt_buffer line = {0};
    pt_buffer_printf(&line, "key offset %s%df row=", key == 'f' || key == 'F' ? "0 spread=" : "", frames);
    pt_word_write(&line, pt_sheet_view_cursor_name(view));
    pt_runner_run_for_key(view->panel->context->runner, key, pt_buffer_text(&line));
    pt_buffer_release(&line);
}

/* The interpolation after that of the first selected key. */
static void next_interpolation(const pt_sheet_view *view)
{
    pt_sheet sheet;
    pt_error ignored;
    int next = 0;
    const bool has_sheet = pt_editor_sheet(editor_of(view), &sheet, &ignored) == PT_OK;
    for (int i = has_sheet ? sheet.track_count - 1 : -1; i >= 0; i--) {
        const pt_track *track = &sheet.tracks[i];
        if (track->kind == PT_TRACK_CURVE && track->selected_count > 0 &&
            pt_properties[track->curve->path.property].type != PT_VALUE_SWITCH) {
            next = pt_key_mode_after(pt_curve_mode(track->curve, track->selected[0].first));
        }
    }
    pt_sheet_release(&sheet);
    pt_runner_run_with(view->panel->context->runner, "sheet interpolate",
                       pt_text_choice_name(PT_KEY_MODE_NAMES, next).text);
}

static bool edit_keys(pt_sheet_view *view, pt_key key)
{
    const edit_key *edit = NULL;
    for (int i = 0; i < PT_COUNT_OF(EDIT_KEYS); i++) {
        edit = EDIT_KEYS[i].key == key ? &EDIT_KEYS[i] : edit;
    }
    if (key == 'e' || key == 'E' || key == 'f' || key == 'F') {
        drop_implied_selection(view);
        offset_row(view, key);
    } else if (key == (PT_KEY_CTRL | 'v')) {
        run(view, editor_of(view)->sheet.copied ? "sheet paste" : "key paste");
        view->state->is_selection_implied = true;
    } else if (!edit && key != '~') {
        return false;
    } else if (ensure_selection(view)) {
        if (edit) {
            run_edit(view, edit);
        } else {
            next_interpolation(view);
        }
    }
    view->state->gesture = PT_SHEET_IDLE;
    return true;
}

static int next_step(int step, int direction)
{
    static const int STEPS[] = {1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000};
    int index = 0;
    while (STEPS[index] < step) {
        index++;
    }
    return STEPS[pt_clamp(index + direction, 0, PT_COUNT_OF(STEPS) - 1)];
}

static void show_selection(const pt_sheet_view *view)
{
    pt_time_range span;
    if (!pt_sheet_selected_span(&view->sheet, &span)) {
        span = (pt_time_range){editor_of(view)->time, editor_of(view)->time};
    }
    const float margin = pt_maxf((span.last - span.first) / 10, (float)(2 / view->axis.grid.rate));
    const float least = (float)((view->axis.columns - 1) / (4 * view->axis.grid.rate));
    const float room = span.last > span.first ? margin : least;
    pt_time_view_show(&view->panel->context->time_view, editor_of(view),
                      (pt_time_range){span.first - room, span.last + room});
}

static bool change_view(pt_sheet_view *view, pt_key key)
{
    pt_sheet_panel_state *state = view->state;
    pt_message *message = view->panel->context->runner->message;
    if (key == PT_KEY_ENTER) {
        pt_sheet_view_enter_row(view);
    } else if (key == '[' || key == ']') {
        state->step = next_step(state->step, key == ']' ? 1 : -1);
        pt_message_show(message, "The step is %d frame%s", state->step, state->step == 1 ? "" : "s");
    } else if (key == '!') {
        state->replaces = !state->replaces;
        pt_message_show(message, "Moved keys %s those in their way",
                        state->replaces ? "overwrite" : "stop at");
    } else if (key == 'z') {
        show_selection(view);
    } else if (key == PT_KEY_ESCAPE && is_boxing(view)) {
        state->gesture = PT_SHEET_IDLE;
    } else {
        return pt_time_axis_press_key(view->panel, key);
    }
    return true;
}

bool pt_sheet_press_key(pt_panel *panel, pt_key key)
{
    pt_sheet_panel_state *state = panel->state;
    state->gesture = state->gesture >= PT_SHEET_MOUSE_BOX ? PT_SHEET_IDLE : state->gesture;
    pt_sheet_view view;
    const bool is_used =
        pt_sheet_view_open(&view, panel) &&
        (navigate(&view, key) || select_keys(&view, key) || edit_keys(&view, key) || change_view(&view, key));
    if (!is_used && key != 'u' && key != 'U' && key != 'p') {
        drop_implied_selection(&view);
    }
    pt_sheet_release(&view.sheet);
    return is_used;
}
