/* The poser's state, and the parts that work on all of it. */
#ifndef PT_TUI_STATE_H
#define PT_TUI_STATE_H

#include "editor/walk_recorder.h"
#include "render/picking.h"
#include "tui/controls/key_bindings.h"
#include "tui/controls/playback.h"
#include "tui/dialogs/pager.h"
#include "tui/dialogs/prompt.h"
#include "tui/panels/outliner_rows.h"
#include "tui/poser.h"
#include "tui/viewport/canvas.h"

/* The last key that ran a command, to tell when it is being held. */
typedef struct pt_held_key {
    pt_key key;
    double pressed; /* by pt_clock_now */
    bool made_step; /* it has an undo step, which its repeats join */
} pt_held_key;

typedef enum pt_grab {
    PT_GRAB_NONE,
    PT_GRAB_HANDLE,
    PT_GRAB_BRUSH,
    PT_GRAB_ORBIT,
    PT_GRAB_PAN,
    PT_GRAB_TIME
} pt_grab;

/* Places are in cells, from the screen's top left. */
typedef struct pt_pointer {
    bool in_pixels;  /* the terminal reports pixels, and not cells */
    bool sees_hover; /* and motion with no button down */
    pt_grab grab;
    bool moved;     /* since the button went down */
    bool made_step; /* the drag has an undo step */
    bool erases;    /* the brush takes weight away */
    float x, y;
} pt_pointer;

typedef struct pt_outliner {
    pt_area area;
    int top, cursor; /* among its rows */
    bool folded[PT_SECTION_COUNT];
} pt_outliner;

/* Where the arrows and Enter go. */
typedef enum pt_keys_place { PT_KEYS_IN_VIEW, PT_KEYS_IN_VALUES, PT_KEYS_IN_OUTLINER } pt_keys_place;

enum { PT_VALUES_ROWS = 14 };

/* Areas are as last laid out; a panel that is folded away has no columns. */
typedef struct pt_panels {
    bool wants_outliner, wants_values, hides_timeline;
    pt_keys_place keys;
    int field; /* among the values: the numbers, then the name */
    pt_outliner outliner;
    pt_area values, timeline, view;
} pt_panels;

/* A joint, or PT_NO_BONE, and where on its bone. */
typedef struct pt_grasp {
    int joint;
    pt_grip grip;
} pt_grasp;

/* A zeroed one is off. */
typedef struct pt_steering {
    bool on, records;
    pt_walk_recorder walker;
    float speed;   /* that it goes on with after a pause */
    double ticked; /* the clock at the walker's present frame */
} pt_steering;

/* A zeroed one is off. */
typedef struct pt_tutorial {
    bool is_offered; /* among the hints */
    bool is_on;
    int lesson;
    unsigned steps_before; /* of undo, when the lesson began */
} pt_tutorial;

struct pt_poser {
    pt_editor *editor;
    const pt_key_binding *bindings;
    pt_tty tty;
    pt_screen screen;
    pt_viewport viewport;
    pt_canvas canvas;
    pt_playback playback;
    pt_steering steering;
    pt_tutorial tutorial;
    pt_prompt prompt;
    pt_pager pager;
    pt_held_key held;
    pt_pointer pointer;
    pt_panels panels;
    const pt_command *choosing; /* whose first argument the next key chooses */
    bool asks_to_quit;
    bool offers_recovery; /* an earlier poser's edits are still waiting */
    bool journal_failed;  /* and the user has been told */

    /* Takes the place of the hints until the next key. */
    char message[512];
    bool message_is_error;
    size_t inbox_at_progress; /* keys from here on may cancel a long command */

    /* What of the screen is out of date. */
    bool text_is_stale, picture_is_stale, screen_is_spoilt;
};

/* keys.c: acts on all the events that are waiting. */
void pt_poser_take_events(pt_poser *poser);

/* run_line.c: makes this the message, as an error. */
void pt_poser_show_error(pt_poser *poser, const char *format, ...) PT_PRINTF(2, 3);

/* run_line.c: runs a line as the user's own, showing its error if it fails. */
void pt_poser_run_line(pt_poser *poser, const char *line);

/* run_line.c: the same, as a repeat that may join the last undo step. True if it has a step by now. */
bool pt_poser_push(pt_poser *poser, const char *line, bool has_step);

/* run_line.c: the same for a key, which may be held. */
void pt_poser_run_for_key(pt_poser *poser, pt_key key, const char *line);

/* run_line.c: runs a command on a name. */
void pt_poser_run_on(pt_poser *poser, const char *command, const char *name);

/* pointing.c: the nearest within a radius, and the mesh under a place. */
pt_grasp pt_poser_joint_near(pt_poser *poser, pt_vec3 place, float radius);
pt_pick pt_poser_surface_at(pt_poser *poser, pt_vec3 place);

/* mouse.c. The second appends what switches the terminal's reports to those that are wanted now. */
void pt_poser_take_mouse(pt_poser *poser, const pt_mouse *mouse);
void pt_poser_set_mouse_modes(pt_poser *poser, pt_buffer *out);

/* panels.c: shares the area among the panels and the view. True if the view has moved. */
bool pt_poser_lay_out(pt_poser *poser, pt_area area);
void pt_poser_draw_panels(pt_poser *poser);

/* panels.c: each is true if a panel took it. */
bool pt_poser_press_in_panels(pt_poser *poser, pt_key key);
bool pt_poser_click_in_panels(pt_poser *poser, const pt_mouse *mouse, int column, int row);

/* outliner.c and values.c. Rows count from the panel's top. */
void pt_poser_draw_outliner(pt_poser *poser);
bool pt_poser_press_in_outliner(pt_poser *poser, pt_key key);
void pt_poser_click_in_outliner(pt_poser *poser, const pt_mouse *mouse, int row);
void pt_poser_draw_values(pt_poser *poser);
bool pt_poser_press_in_values(pt_poser *poser, pt_key key);
void pt_poser_click_in_values(pt_poser *poser, int row);

/* values.c: opens the prompt to rename what the mode acts on, of which there must be something. */
void pt_poser_type_name(pt_poser *poser);

/* timeline.c: the rows that it wants of an area; and the frame's time at a place across it, in cells. */
int pt_poser_timeline_rows(const pt_poser *poser, pt_area area);
float pt_poser_timeline_time(const pt_poser *poser, float x);
void pt_poser_draw_timeline(pt_poser *poser);

/* steering.c. The first is the clock time at which another frame is due; INFINITY while nothing moves. */
double pt_steering_next_tick(const pt_steering *steering);
void pt_poser_tick_steering(pt_poser *poser, double now);
void pt_poser_press_in_steering(pt_poser *poser, pt_key key);

/* display.c: queues a frame, if anything has changed. */
pt_status pt_poser_draw(pt_poser *poser, pt_error *error);

/* status.c: the status line, and under it the message or the hints. */
void pt_poser_draw_status(pt_poser *poser, pt_area area);

/* tutorial.c. The first offers it if this is the user's first start; the second hears of each line that
 * worked. */
void pt_poser_offer_tutorial(pt_poser *poser);
void pt_poser_advance_tutorial(pt_poser *poser, const char *line);
void pt_poser_draw_tutorial(const pt_poser *poser, pt_area area);
pt_status pt_tutorial_command(const pt_call *call);

/* hints.c */
void pt_poser_draw_hints(const pt_poser *poser, pt_area area);

/* status.c: the decimals that show a change of one step. */
int pt_poser_decimals(const pt_poser *poser);

/* key_help.c: the page behind '?'. */
void pt_poser_write_help(const pt_poser *poser, pt_buffer *text);

/* *_commands.c and steering.c; their context is the poser. */
extern const pt_command pt_poser_commands[], pt_view_commands[], pt_time_commands[], pt_steering_commands[];

#endif
