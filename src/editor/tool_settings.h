/* How the keys and the mouse edit. These settings are not saved, and undo leaves them as they are. */
#ifndef PT_EDITOR_TOOL_SETTINGS_H
#define PT_EDITOR_TOOL_SETTINGS_H

#include "ik/ik.h"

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

typedef struct pt_tool_settings {
    pt_mode mode;
    pt_grip grip;
    pt_axes axes;
    pt_solver solver;
    pt_brush brush;
    float step;         /* of a nudge by key, in world units */
    float default_step; /* the step that suits the character's size */
    bool symmetric;     /* bones are edited and posed on both sides at once */
    bool autokey;
} pt_tool_settings;

const char *pt_axes_name(pt_axes axes);

/* Sets the step and the brush's radius for a character of this size, in world units. */
void pt_tool_settings_fit_to_size(pt_tool_settings *tools, float size);

/* The next larger or smaller step in the series 1, 2, 5, 10 and so on. */
float pt_tool_settings_next_step(const pt_tool_settings *tools, bool larger);

/* The degrees that a key rotates by. The angle grows and shrinks with the step. */
float pt_tool_settings_angle_step(const pt_tool_settings *tools);

#endif
