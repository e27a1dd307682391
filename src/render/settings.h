/* A document's render settings as the user names and types them. */
#ifndef PT_RENDER_SETTINGS_H
#define PT_RENDER_SETTINGS_H

#include "model/document.h"

#define PT_PROJECTION_NAMES "perspective|orthographic"
#define PT_MIN_ZOOM 0.02
#define PT_MAX_ZOOM 200.0

/* For a picture that cannot be transparent: its own background, or the default if that is transparent. */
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
    bool is_from_front; /* it sets the azimuth, which the user measures from the character's front */
} pt_setting;

/* Ends with a zeroed entry. */
extern const pt_setting pt_setting_table[];

/* The setting with this name, or NULL. */
const pt_setting *pt_setting_find(const char *name);

/* `front` is the azimuth that the user calls 0. */
pt_status pt_setting_apply(const pt_setting *setting, const char *text, float front,
                           pt_render_settings *settings, pt_error *error);

#endif
