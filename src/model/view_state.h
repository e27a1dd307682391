/* What a document saves of the editor: where the user was in it, and how its pictures are taken. The look and
 * the picture's settings are work, which is undone and asked about; the time, the selection and the camera
 * are not. */
#ifndef PT_MODEL_VIEW_STATE_H
#define PT_MODEL_VIEW_STATE_H

#include "base/vec3.h"

/* The camera, as a change from the one that frames the scene. */
typedef struct pt_orbit {
    float azimuth;   /* degrees about +Y; at 0 the camera is on +Z, in front of the character */
    float elevation; /* degrees above the level, -90..90 */
    float zoom;      /* 1 fills the frame */
    pt_vec3 pan; /* of the point that is looked at, along world axes, in heights of the unzoomed picture */
    bool orthographic;
    float roll;     /* degrees by which the picture turns counter-clockwise */
    float lens;     /* millimetres, for a film 24 high; 0 for the default */
    float distance; /* of the eye, in the world; 0 for where the scene fills the frame */
    bool has_aim;   /* otherwise it looks at the middle of the scene */
    pt_vec3 aim;
} pt_orbit;

typedef enum pt_drawing_style {
    PT_STYLE_STUDIO,
    PT_STYLE_TOON,
    PT_STYLE_CLAY,
    PT_STYLE_FLAT
} pt_drawing_style;

#define PT_DRAWING_STYLE_NAMES "studio|toon|clay|flat"

enum { PT_KEY_LIGHT, PT_FILL_LIGHT, PT_RIM_LIGHT, PT_STUDIO_LIGHT_COUNT };

/* It goes round with the camera. */
typedef struct pt_studio_light {
    float azimuth;   /* degrees from the camera, to its right */
    float elevation; /* degrees above the level */
    float strength;
    pt_vec3 colour; /* linear */
} pt_studio_light;

/* How the scene is lit and drawn. */
typedef struct pt_look {
    pt_drawing_style style;
    pt_studio_light lights[PT_STUDIO_LIGHT_COUNT];
    float ambient; /* times the usual light from all around */
    bool shadows;  /* that the model casts on itself */
} pt_look;

#define PT_DEFAULT_LOOK                            \
    {                                              \
        PT_STYLE_STUDIO,                           \
            {{-42, 38, 0.84F, {1, 0.94F, 0.86F}},  \
             {53, 5, 0.25F, {0.68F, 0.79F, 1}},    \
             {142, 21, 0.85F, {0.73F, 0.82F, 1}}}, \
            1, true                                \
    }

enum { PT_NO_BACKGROUND = 0x1000000 };

typedef struct pt_picture_settings {
    int width, height;
    int samples;
    int background; /* 0xrrggbb, or PT_NO_BACKGROUND */
    float fps;      /* 0 unless the user gave one */
    bool ground, turntable, follows, shows_bones;
} pt_picture_settings;

#define PT_DEFAULT_PICTURE                                 \
    {                                                      \
        800, 600, 4, 0x262b33, 0, true, false, true, false \
    }

typedef struct pt_view_state {
    bool given;
    float time;
    int object, joint; /* the active ones */
    pt_orbit orbit;
    pt_look look;
    pt_picture_settings picture;
} pt_view_state;

bool pt_view_state_equal(const pt_view_state *a, const pt_view_state *b);

/* In the look and the picture's settings alone. */
bool pt_view_state_same_work(const pt_view_state *a, const pt_view_state *b);

/* Whether its camera, look and picture are such as a user can set. */
bool pt_view_state_is_in_range(const pt_view_state *mark);

enum { PT_SHORTEST_LENS = 8, PT_LONGEST_LENS = 2000, PT_STRONGEST_LIGHT = 20 };

#endif
