/* The two rows under the picture. */
#include <stdarg.h>
#include <string.h>

#include "ik/pins.h"
#include "tui/state.h"
#include "tui/theme.h"
#include "view/overlay.h"

enum { MOST_FIELDS = 32, RANK_COUNT = 12 };

/* The fields of one rank show or go together. Room goes to rank 0 first, which always shows. */
typedef struct field {
    int rank;
    pt_style style;
    char text[96];
} field;

typedef struct fields {
    int count;
    field list[MOST_FIELDS];
} fields;

PT_PRINTF(4, 5) static void add(fields *row, int rank, pt_style style, const char *format, ...)
{
    field *added = &row->list[row->count++];
    *added = (field){.rank = rank, .style = style};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(added->text, sizeof added->text, format, arguments);
    va_end(arguments);
}

static void draw_fields(const fields *row, const pt_screen *screen, pt_area area)
{
    int widths[RANK_COUNT] = {0};
    for (int i = 0; i < row->count; i++) {
        widths[row->list[i].rank] += pt_screen_text_width(row->list[i].text, SIZE_MAX);
    }
    bool shows[RANK_COUNT];
    for (int rank = 0, room = area.columns; rank < RANK_COUNT; rank++) {
        shows[rank] = rank == 0 || widths[rank] <= room;
        room -= shows[rank] ? widths[rank] : 0;
    }
    for (int i = 0; i < row->count; i++) {
        if (shows[row->list[i].rank]) {
            area = pt_screen_put_text(screen, area, row->list[i].style, row->list[i].text);
        }
    }
}

int pt_poser_decimals(const pt_poser *poser)
{
    return pt_clamp((int)ceil(-pt_log2((double)poser->editor->step) / pt_log2(10) - 1e-3), 0, 12);
}

/* Of a long name, the end tells more than a prefix such as "mixamorig:". */
static const char *shorten(const char *name, int columns)
{
    while (pt_screen_text_width(name, SIZE_MAX) > columns || ((uint8_t)*name & 0xc0) == 0x80) {
        name++;
    }
    return name;
}

static void add_target(fields *row, const pt_poser *poser, const pt_skeleton *skeleton,
                       const pt_ik_goal *goal)
{
    const int decimals = pt_poser_decimals(poser);
    const float position[] = {goal->target.position.x, goal->target.position.y, goal->target.position.z};
    for (int axis = 0; axis < 3; axis++) {
        const double shown =
            fabs((double)position[axis]) < 0.5 * pt_pow(10, -decimals) ? 0 : (double)position[axis];
        const bool latched = pt_editor_latch(poser->editor) == axis;
        const pt_style letter = {pt_axis_colours[axis], latched ? (pt_rgba){0, 0, 0, 255} : PT_BAR_BACKGROUND,
                                 true, !latched};
        add(row, 1, letter, " %c", "xyz"[axis]);
        add(row, 1, PT_STYLE_BAR, " %.*f", decimals, shown);
    }
    const pt_ik_result miss = pt_ik_measure(skeleton, goal);
    if (!miss.reached && miss.angle > 0.01F) {
        add(row, 0, PT_STYLE_BAR_WARNING, "  miss %.*f, %.0f deg", decimals + 1, (double)miss.distance,
            pt_degrees((double)miss.angle));
    } else if (!miss.reached) {
        add(row, 0, PT_STYLE_BAR_WARNING, "  miss %.*f", decimals + 1, (double)miss.distance);
    }
}

static void add_joint(fields *row, pt_poser *poser, int columns)
{
    pt_editor *editor = poser->editor;
    pt_error ignored;
    const pt_skeleton *skeleton = editor->joint == PT_NO_BONE ? NULL : pt_editor_skeleton(editor, &ignored);
    if (!skeleton) {
        add(row, 0, PT_STYLE_CHOSEN, " no joints ");
        return;
    }
    const pt_channel *channel = &pt_editor_object(editor)->pose[editor->joint];
    const pt_ik_goal goal = pt_drag_goal(editor, skeleton, editor->joint);
    add(row, 0, PT_STYLE_CHOSEN, " %s ",
        shorten(skeleton->armature->bones[editor->joint].name, pt_clamp(columns / 3, 8, 40)));
    add_target(row, poser, skeleton, &goal);
    const float pin_miss = pt_pins_miss(skeleton, pt_editor_object(editor)->pose, editor->joint);
    if (pin_miss > 0) {
        add(row, 0, PT_STYLE_BAR_WARNING, "  pin off %.*f", pt_poser_decimals(poser), (double)pin_miss);
    }
    add(row, 2, PT_STYLE_BAR, "  step %g", (double)editor->step);
    add(row, 5, PT_STYLE_BAR, "%s%s", channel->pin.has_position ? "  pinned" : "",
        channel->frozen ? "  frozen" : "");
    if (editor->axes != PT_AXES_WORLD) {
        add(row, 3, PT_STYLE_BAR, "  %s", pt_axes_name(editor->axes));
    }
    add(row, 7, PT_STYLE_BAR, "  chain %d", goal.chain);
    if (editor->solver != PT_SOLVER_AUTO) {
        add(row, 4, PT_STYLE_BAR, "  %s", pt_solver_name(editor->solver));
    }
}

static void add_time(fields *row, pt_poser *poser)
{
    pt_editor *editor = poser->editor;
    const pt_action *action = pt_editor_action(editor);
    int keys = 0;
    pt_arena_reset(&editor->scratch);
    if (action) {
        pt_action_key_times(action, &editor->scratch, &keys);
    }
    add(row, 0, PT_STYLE_BAR, "  %s%.2f s", poser->playback.playing ? "> " : "", (double)editor->time);
    const int count = action && action->strips ? pt_count(action->strips) : keys;
    add(row, 0, PT_STYLE_BAR, "  %d %s%s%s", count, action && action->strips ? "strip" : "key",
        count == 1 ? "" : "s", pt_pose_has_edits(pt_editor_object(editor)->pose) ? "*" : "");
    add(row, 3, PT_STYLE_BAR_WARNING, "%s", editor->autokey ? "  auto" : "");
    if (action) {
        add(row, 6, PT_STYLE_BAR, "  %s", shorten(action->name, 24));
    }
}

static void add_hint(fields *row, const pt_poser *poser, int rank, const char *line, const char *words)
{
    const pt_key key = pt_bindings_key(poser->bindings, line);
    if (key != PT_KEY_NONE) {
        add(row, rank, PT_STYLE_STRONG, " %s", pt_key_to_name(key).text);
        add(row, rank, PT_STYLE_PLAIN, " %s ", words);
    }
}

static void add_nudge_hint(fields *row, const pt_poser *poser)
{
    static const char *const LINES[] = {"nudge x step", "nudge y step", "nudge z step"};
    for (int axis = 0; axis < 3; axis++) {
        const pt_key key = pt_bindings_key(poser->bindings, LINES[axis]);
        const pt_rgba colour = {(uint8_t)(pt_axis_colours[axis].r * 7 / 8),
                                (uint8_t)(pt_axis_colours[axis].g * 3 / 4), pt_axis_colours[axis].b, 255};
        add(row, 0, (pt_style){.colour = colour, .bold = true}, " %s",
            key == PT_KEY_NONE ? "" : pt_key_to_name(key).text);
    }
    add(row, 0, PT_STYLE_PLAIN, " move ");
    add(row, 6, PT_STYLE_PLAIN, "(Shift: back) ");
    if (pt_editor_latch(poser->editor) >= 0) {
        add_hint(row, poser, 2, "latch off", "unlatch");
    }
}

static void draw_hints(const pt_poser *poser, pt_area area)
{
    fields row = {0};
    add(&row, 0, PT_STYLE_ERROR, "%s", poser->offers_recovery ? " :recover?" : "");
    add_hint(&row, poser, 1, "next joint", "joint");
    add_nudge_hint(&row, poser);
    add_hint(&row, poser, 1, "key advance=0.5", "key");
    add_hint(&row, poser, 1, "play", poser->playback.playing ? "stop" : "play");
    add_hint(&row, poser, 4, "prompt render posetty.gif", "GIF");
    add_hint(&row, poser, 7, "undo", "undo");
    add_hint(&row, poser, 8, "type save", "save");
    add_hint(&row, poser, 9, "toggle values", "values");
    add_hint(&row, poser, 0, "help keys", "help");
    add(&row, 3, PT_STYLE_STRONG, " :q");
    add(&row, 3, PT_STYLE_PLAIN, " quit");
    draw_fields(&row, &poser->screen, area);
}

void pt_poser_draw_status(pt_poser *poser, pt_area area)
{
    const pt_screen *screen = &poser->screen;
    const pt_area top = {area.column, area.row, area.columns, 1};
    const pt_area bottom = {area.column, area.row + 1, area.columns, area.rows - 1};
    fields row = {0};
    add_joint(&row, poser, area.columns);
    add_time(&row, poser);
    pt_screen_fill(screen, top, PT_STYLE_BAR);
    pt_screen_fill(screen, bottom, PT_STYLE_PLAIN);
    if (!poser->message[0]) {
        draw_fields(&row, screen, top);
        draw_hints(poser, bottom);
        return;
    }
    /* A message that needs it takes both rows. */
    const pt_style style = poser->message_is_error ? PT_STYLE_ERROR : PT_STYLE_PLAIN;
    const char *rest = poser->message;
    if (pt_screen_text_width(rest, SIZE_MAX) >= area.columns) {
        const char *space = memrchr(rest, ' ', (size_t)area.columns);
        char first[sizeof poser->message];
        snprintf(first, sizeof first, "%.*s", space ? (int)(space - rest) : area.columns, rest);
        pt_screen_fill(screen, top, PT_STYLE_PLAIN);
        pt_screen_put_text(screen, top, style, first);
        rest += strlen(first) + (space != NULL);
    } else {
        draw_fields(&row, screen, top);
    }
    pt_screen_put_text(screen, bottom, style, rest);
}
