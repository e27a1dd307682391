/* How the keys and the mouse edit. These settings are not saved, and undo leaves them as they are. */
#ifndef PT_EDITOR_TOOL_SETTINGS_H
#define PT_EDITOR_TOOL_SETTINGS_H

#include "ik/ik.h"
#include "model/render_settings.h"

/* What the commands that move and rotate act on. Every other command does the same in any mode. */
typedef enum pt_mode {
    PT_MODE_POSE,    /* the active joint, by IK */
    PT_MODE_EDIT,    /* the selected bones at rest */
    PT_MODE_OBJECT,  /* the active object */
    PT_MODE_WEIGHTS, /* the brush; rotating still poses */
} pt_mode;

#define PT_MODE_NAMES "pose|edit|object|weights"

/* The part of a bone that edit mode moves. */
typedef enum pt_grip { PT_GRIP_HEAD, PT_GRIP_TAIL, PT_GRIP_BONE, PT_GRIP_COUNT } pt_grip;

#define PT_GRIP_NAMES "head|tail|bone"

typedef enum pt_axes {
    PT_AXES_WORLD,
    PT_AXES_LOCAL,
    PT_AXES_VIEW,
    PT_AXES_BODY,
    PT_AXES_BONE,
    PT_AXES_COUNT
} pt_axes;

#define PT_AXES_NAMES "world|local|view|body|bone"

/* The sphere, in world space, whose vertices a stroke of weight paint changes. */
typedef struct pt_brush {
    pt_vec3 position;
    float radius;
} pt_brush;

/* What the viewport looks through. */
typedef enum pt_view_mode {
    PT_VIEW_AUTO,   /* the camera; its frame is shown once it has keys */
    PT_VIEW_CAMERA, /* the camera, with its frame */
    PT_VIEW_FREE,   /* an orbit that is no part of the document */
    PT_VIEW_LOCKED, /* as PT_VIEW_AUTO, but the keys and the mouse move even a camera that has keys */
} pt_view_mode;

#define PT_VIEW_MODE_NAMES "auto|camera|free|locked"

typedef struct pt_view_settings {
    pt_view_mode mode;
    pt_orbit free_orbit; /* its zoom is 0 until there has been a free view */
    bool is_navigating;  /* set while a key or the mouse runs a command */
} pt_view_settings;

/* The seconds of motion path before and after the playhead. Two zeros choose a length that suits the action.
 */
typedef struct pt_path_window {
    float before, after;
} pt_path_window;

typedef struct pt_tool_settings {
    pt_mode mode;
    pt_grip grip;
    pt_axes axes;
    pt_solver solver;
    pt_brush brush;
    pt_view_settings view;
    pt_path_window path_window;
    float step;         /* of a nudge by key, in world units */
    float default_step; /* the step that suits the character's size */
    bool symmetric;     /* bones are edited and posed on both sides at once */
    bool autokey;
    bool natural;       /* the `auto` solver poses the whole body; see editor/natural */
    bool chose_natural; /* a command has set `natural`, so the poser leaves it as it is */
} pt_tool_settings;

/* For another document, in which the free orbit means nothing. */
void pt_view_settings_end_free_view(pt_view_settings *view);

const char *pt_axes_name(pt_axes axes);

/* The member of the series 1, 2, 5, 10 and so on that is nearest to a positive number. */
float pt_round_length(float size);

/* Sets the step and the brush's radius for a character of this size, in world units. */
void pt_tool_settings_fit_to_size(pt_tool_settings *tools, float size);

/* The next larger or smaller step in the series 1, 2, 5, 10 and so on. */
float pt_tool_settings_next_step(const pt_tool_settings *tools, bool larger);

/* The degrees that a key rotates by. The angle grows and shrinks with the step. */
float pt_tool_settings_angle_step(const pt_tool_settings *tools);

#endif
