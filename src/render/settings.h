/* How a picture is taken. A document saves these settings in its bookmark. */
#ifndef PT_RENDER_SETTINGS_H
#define PT_RENDER_SETTINGS_H

#include "base/picture.h"
#include "model/view_state.h"

#define PT_PROJECTION_NAMES "perspective|orthographic"
#define PT_MIN_ZOOM 0.02
#define PT_MAX_ZOOM 200.0

typedef struct pt_render_settings {
    int width, height;
    int samples;
    pt_rgba background;
    bool ground;
    bool turntable;
    double fps;
    bool fps_is_given;
    bool follows; /* a character that travels */
    bool shows_bones;
    pt_orbit orbit;
    float front; /* the azimuth that the user calls 0 */
    pt_look look;
    bool shows_weights; /* of this bone of this object, as a heat map */
    int weights_object, weights_bone;
} pt_render_settings;

pt_render_settings pt_render_settings_default(void);

pt_picture_settings pt_render_settings_picture(const pt_render_settings *settings);

/* Takes the saved settings that are not the default. The others stay as they are. */
void pt_render_settings_take_picture(pt_render_settings *settings, const pt_picture_settings *saved);

/* For a picture that cannot be transparent: its own background, or in place of a clear one the default. */
static inline pt_rgba pt_render_settings_opaque_background(const pt_render_settings *settings)
{
    return settings->background.a != 0 ? settings->background : pt_render_settings_default().background;
}

/* A setting as the user names it: `--NAME VALUE` on the command line, and the command `set NAME VALUE`. */
typedef struct pt_setting {
    const char *name;
    const char *syntax;
    const char *summary;
    const char *expected; /* completes "must be ..." */
    bool (*parse)(const char *text, pt_render_settings *settings);
} pt_setting;

/* Ends with a zeroed entry. */
extern const pt_setting pt_setting_table[];

/* NULL if there is none of that name. */
const pt_setting *pt_setting_find(const char *name);
pt_status pt_setting_apply(const pt_setting *setting, const char *text, pt_render_settings *settings,
                           pt_error *error);

#endif
