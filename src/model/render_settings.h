/* The camera, the lights and the picture's settings, which are part of a document. */
#ifndef PT_MODEL_RENDER_SETTINGS_H
#define PT_MODEL_RENDER_SETTINGS_H

#include "base/picture.h"
#include "base/vec3.h"

/* The camera, as a change from the camera that frames the scene. */
typedef struct pt_orbit {
    float azimuth;   /* degrees about +Y; at 0 the camera is on +Z */
    float elevation; /* degrees above the horizon */
    float zoom;      /* 1 fills the frame */
    pt_vec3 pan;     /* of the aim point, along world axes, in heights of the unzoomed picture */
    bool orthographic;
    float roll;     /* degrees by which the picture is rotated counter-clockwise */
    float lens;     /* millimetres, for film that is 24 mm high; 0 for the default */
    float distance; /* from the aim point to the eye; 0 for where the scene fills the frame */
    bool has_aim;   /* otherwise the aim point is the middle of the scene */
    pt_vec3 aim;
    bool has_angles; /* the user has typed the azimuth and elevation, so a sequence figure keeps them */
} pt_orbit;

typedef enum pt_drawing_style {
    PT_STYLE_STUDIO,
    PT_STYLE_TOON,
    PT_STYLE_CLAY,
    PT_STYLE_FLAT,
    PT_STYLE_SKELETON /* stick figures in place of the meshes */
} pt_drawing_style;

#define PT_DRAWING_STYLE_NAMES "studio|toon|clay|flat|skeleton"

/* What the picture is lit for: a screen, or a white page. */
typedef enum pt_theme { PT_THEME_DARK, PT_THEME_PAPER } pt_theme;

#define PT_THEME_NAMES "dark|paper"

enum { PT_KEY_LIGHT, PT_FILL_LIGHT, PT_RIM_LIGHT, PT_STUDIO_LIGHT_COUNT };

/* A light that orbits with the camera. */
typedef struct pt_studio_light {
    float azimuth;   /* degrees from the camera, to its right */
    float elevation; /* degrees above the horizon */
    float strength;
    pt_vec3 colour; /* linear */
} pt_studio_light;

/* How the scene is lit and drawn. */
typedef struct pt_look {
    pt_drawing_style style;
    pt_theme theme;
    pt_studio_light lights[PT_STUDIO_LIGHT_COUNT];
    float ambient; /* a factor on the default ambient light */
    bool shadows;  /* that the model casts on itself */
} pt_look;

typedef enum pt_counter { PT_COUNTER_OFF, PT_COUNTER_ON, PT_COUNTER_FRAME, PT_COUNTER_TIME } pt_counter;

#define PT_COUNTER_NAMES "off|on|frame|time"

enum { PT_MIN_TEXT_SIZE = 4, PT_MAX_TEXT_SIZE = 600 };

/* The text on a picture. The caption itself and the font are links of the document. */
typedef struct pt_label_settings {
    bool shows_caption;
    pt_counter counter;
    float size;     /* pixels to the em; 0 to suit the picture */
    pt_rgba colour; /* transparent to suit the background */
} pt_label_settings;

enum { PT_MAX_STROBE_POSES = 64, PT_TRAIL_LIST_SIZE = 256 };

typedef enum pt_auto_switch { PT_SWITCH_AUTO, PT_SWITCH_OFF, PT_SWITCH_ON } pt_auto_switch;

#define PT_AUTO_SWITCH_NAMES "auto|off|on"

/* What a picture shows of other moments than its own. */
typedef struct pt_sequence_settings {
    int poses;                       /* of a sequence figure; 0 for an ordinary picture */
    float range[2];                  /* the seconds of the first and last pose; equal for the whole action */
    pt_rgba colours[2];              /* of the first and last pose; transparent for the defaults */
    pt_auto_switch spread;           /* moves the poses apart; auto does so if they would hide each other */
    pt_auto_switch path;             /* the root's, on the floor; auto draws it in a sequence figure */
    char trails[PT_TRAIL_LIST_SIZE]; /* joints and groups of joints, with commas between; padded with zeros */
    float trail_seconds;             /* 0 to suit the picture */
} pt_sequence_settings;

/* The defaults and ranges are in the document's schema and in the property table. */
typedef struct pt_render_settings {
    int width, height;
    int samples;
    pt_rgba background;
    bool ground;
    bool turntable;
    double fps;
    bool fps_is_given;
    bool follows; /* the camera stays with a character that travels */
    bool shows_bones;
    pt_orbit orbit;
    pt_look look;
    pt_label_settings labels;
    pt_sequence_settings sequence;
} pt_render_settings;

#endif
