#include "render/settings.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/limits.h"
#include "base/text.h"
#include "render/camera.h"

static bool parse_switch(const char *text, bool *on)
{
    const int choice = pt_text_choice(text, "off|on");
    *on = choice == 1;
    return choice >= 0;
}

static bool parse_within(const char *text, double minimum, double maximum, float *number)
{
    double read = 0;
    const bool good = pt_text_to_number(text, &read) && read >= minimum && read <= maximum;
    *number = (float)read;
    return good;
}

/* Within the range that the property table gives. */
static bool parse_property(const char *text, pt_property property, float *number)
{
    const pt_field *field = &pt_properties[property].field;
    return parse_within(text, (double)field->minimum, (double)field->maximum, number);
}

static bool parse_colour(const char *text, pt_rgba *colour)
{
    unsigned char rgb[3];
    if (!pt_text_to_colour(text, rgb)) {
        return false;
    }
    *colour = (pt_rgba){rgb[0], rgb[1], rgb[2], 0xff};
    return true;
}

static bool parse_size(const char *text, pt_render_settings *settings)
{
    return pt_text_to_pair(text, "xX", &settings->width, &settings->height) &&
           pt_min(settings->width, settings->height) >= 1 &&
           pt_max(settings->width, settings->height) <= PT_MAX_PICTURE_SIDE;
}

static bool parse_samples(const char *text, pt_render_settings *settings)
{
    return pt_text_to_int(text, &settings->samples) && (settings->samples == 1 || settings->samples == 4);
}

static bool parse_background(const char *text, pt_render_settings *settings)
{
    settings->background = (pt_rgba){0};
    return pt_text_choice(text, "none|transparent") >= 0 || parse_colour(text, &settings->background);
}

static bool parse_ground(const char *text, pt_render_settings *settings)
{
    return parse_switch(text, &settings->ground);
}

static bool parse_turntable(const char *text, pt_render_settings *settings)
{
    return parse_switch(text, &settings->turntable);
}

static bool parse_fps(const char *text, pt_render_settings *settings)
{
    settings->fps_is_given = true;
    return pt_text_to_number(text, &settings->fps) && settings->fps >= 0.01 && settings->fps <= 1000;
}

static bool parse_bones(const char *text, pt_render_settings *settings)
{
    return parse_switch(text, &settings->shows_bones);
}

static bool parse_camera(const char *text, pt_render_settings *settings)
{
    double angles[2] = {0};
    const bool good = pt_text_to_numbers(text, ',', angles, 2) == 2 && fabs(angles[1]) <= 90;
    pt_orbit_set_angles(&settings->orbit, angles[0], angles[1]);
    settings->orbit.has_angles = true;
    return good;
}

static bool parse_aim(const char *text, pt_render_settings *settings)
{
    double point[3] = {0};
    settings->orbit.has_aim = pt_text_to_numbers(text, ',', point, 3) == 3;
    settings->orbit.aim = (pt_vec3){(float)point[0], (float)point[1], (float)point[2]};
    settings->orbit.pan = (pt_vec3){0, 0, 0};
    return settings->orbit.has_aim || strcasecmp(text, "auto") == 0;
}

static bool parse_distance(const char *text, pt_render_settings *settings)
{
    settings->orbit.distance = 0;
    return strcasecmp(text, "auto") == 0 ||
           parse_property(text, PT_CAMERA_DISTANCE, &settings->orbit.distance);
}

static bool parse_lens(const char *text, pt_render_settings *settings)
{
    return parse_property(text, PT_CAMERA_LENS, &settings->orbit.lens);
}

static bool parse_zoom(const char *text, pt_render_settings *settings)
{
    return parse_within(text, PT_MIN_ZOOM, PT_MAX_ZOOM, &settings->orbit.zoom);
}

static bool parse_roll(const char *text, pt_render_settings *settings)
{
    return parse_property(text, PT_CAMERA_ROLL, &settings->orbit.roll);
}

static bool parse_projection(const char *text, pt_render_settings *settings)
{
    const int choice = pt_text_choice(text, PT_PROJECTION_NAMES);
    settings->orbit.orthographic = choice == 1;
    return choice >= 0;
}

static bool parse_follow(const char *text, pt_render_settings *settings)
{
    return parse_switch(text, &settings->follows);
}

static bool parse_style(const char *text, pt_render_settings *settings)
{
    const int choice = pt_text_choice(text, PT_DRAWING_STYLE_NAMES);
    settings->look.style = (pt_drawing_style)pt_max(choice, 0);
    return choice >= 0;
}

/* Omitted parts take their defaults. */
static bool parse_light(const char *text, pt_look *look, int index)
{
    pt_studio_light *light = &look->lights[index];
    *light = pt_render_settings_default().look.lights[index];
    bool on = false;
    if (parse_switch(text, &on)) {
        light->strength = on ? light->strength : 0;
        return true;
    }
    const char *comma = strrchr(text, ',');
    const char *mark = comma && (comma[1] == '#' || isalpha((unsigned char)comma[1])) ? comma : NULL;
    char head[128];
    snprintf(head, sizeof head, "%.*s", mark ? (int)(mark - text) : (int)sizeof head - 1, text);
    double numbers[3] = {0, 0, (double)light->strength};
    pt_rgba colour = {0};
    if (pt_text_to_numbers(head, ',', numbers, 3) < 2 || (mark && !parse_colour(mark + 1, &colour))) {
        return false;
    }
    *light =
        (pt_studio_light){(float)fmod(numbers[0], 360), (float)numbers[1], (float)numbers[2], light->colour};
    if (mark) {
        light->colour = (pt_vec3){pt_srgb_to_linear(colour.r / 255.0F), pt_srgb_to_linear(colour.g / 255.0F),
                                  pt_srgb_to_linear(colour.b / 255.0F)};
    }
    return pt_field_accepts(&pt_properties[PT_KEY_LIGHT_ELEVATION].field, numbers[1]) &&
           pt_field_accepts(&pt_properties[PT_KEY_LIGHT_STRENGTH].field, numbers[2]);
}

static bool parse_key_light(const char *text, pt_render_settings *settings)
{
    return parse_light(text, &settings->look, PT_KEY_LIGHT);
}

static bool parse_fill_light(const char *text, pt_render_settings *settings)
{
    return parse_light(text, &settings->look, PT_FILL_LIGHT);
}

static bool parse_rim_light(const char *text, pt_render_settings *settings)
{
    return parse_light(text, &settings->look, PT_RIM_LIGHT);
}

static bool parse_ambient(const char *text, pt_render_settings *settings)
{
    return parse_property(text, PT_AMBIENT, &settings->look.ambient);
}

static bool parse_shadows(const char *text, pt_render_settings *settings)
{
    return parse_switch(text, &settings->look.shadows);
}

static pt_rgba background_of(pt_theme theme)
{
    return theme == PT_THEME_PAPER ? (pt_rgba){0xff, 0xff, 0xff, 0xff}
                                   : pt_render_settings_default().background;
}

/* A background that the user has chosen stays. */
static bool parse_look(const char *text, pt_render_settings *settings)
{
    const int choice = pt_text_choice(text, PT_THEME_NAMES);
    const bool keeps_background = !pt_rgba_equal(settings->background, background_of(settings->look.theme));
    settings->look.theme = (pt_theme)pt_max(choice, 0);
    settings->background = keeps_background ? settings->background : background_of(settings->look.theme);
    return choice >= 0;
}

static bool parse_captions(const char *text, pt_render_settings *settings)
{
    return parse_switch(text, &settings->labels.shows_caption);
}

static bool parse_counter(const char *text, pt_render_settings *settings)
{
    const int choice = pt_text_choice(text, PT_COUNTER_NAMES);
    settings->labels.counter = (pt_counter)pt_max(choice, 0);
    return choice >= 0;
}

static bool parse_text_size(const char *text, pt_render_settings *settings)
{
    settings->labels.size = 0;
    return strcasecmp(text, "auto") == 0 ||
           parse_within(text, PT_MIN_TEXT_SIZE, PT_MAX_TEXT_SIZE, &settings->labels.size);
}

static bool parse_text_colour(const char *text, pt_render_settings *settings)
{
    settings->labels.colour = (pt_rgba){0};
    return strcasecmp(text, "auto") == 0 || parse_colour(text, &settings->labels.colour);
}

static bool parse_strobe(const char *text, pt_render_settings *settings)
{
    int *poses = &settings->sequence.poses;
    *poses = 0;
    return strcasecmp(text, "off") == 0 ||
           (pt_text_to_int(text, poses) && *poses >= 2 && *poses <= PT_MAX_STROBE_POSES);
}

static bool parse_strobe_range(const char *text, pt_render_settings *settings)
{
    double times[2] = {0};
    float *range = settings->sequence.range;
    const bool is_pair =
        pt_text_to_numbers(text, ',', times, 2) == 2 && times[0] >= 0 && times[1] <= (double)PT_MAX_SECONDS;
    range[0] = (float)times[0];
    range[1] = (float)times[1];
    return strcasecmp(text, "all") == 0 || (is_pair && range[0] < range[1]);
}

static bool parse_strobe_colours(const char *text, pt_render_settings *settings)
{
    pt_rgba *colours = settings->sequence.colours;
    colours[0] = colours[1] = (pt_rgba){0};
    if (strcasecmp(text, "auto") == 0) {
        return true;
    }
    const char *comma = strchr(text, ',');
    char first[64];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(text, ","), text);
    return parse_colour(first, &colours[0]) && parse_colour(comma ? comma + 1 : text, &colours[1]);
}

static bool parse_auto_switch(const char *text, pt_auto_switch *value)
{
    const int choice = pt_text_choice(text, PT_AUTO_SWITCH_NAMES);
    *value = (pt_auto_switch)pt_max(choice, 0);
    return choice >= 0;
}

static bool parse_strobe_spread(const char *text, pt_render_settings *settings)
{
    return parse_auto_switch(text, &settings->sequence.spread);
}

static bool parse_path(const char *text, pt_render_settings *settings)
{
    return parse_auto_switch(text, &settings->sequence.path);
}

/* The names are looked up when a picture is drawn, since any object may have them. */
static bool parse_trails(const char *text, pt_render_settings *settings)
{
    char *list = settings->sequence.trails;
    const size_t length = strlen(text);
    memset(list, 0, PT_TRAIL_LIST_SIZE);
    if (length == 0 || length >= PT_TRAIL_LIST_SIZE || text[0] == ',' || text[length - 1] == ',' ||
        strstr(text, ",,")) {
        return false;
    }
    if (strcasecmp(text, "off") != 0) {
        snprintf(list, PT_TRAIL_LIST_SIZE, "%s", strcasecmp(text, "on") == 0 ? "hands,feet" : text);
    }
    return true;
}

static bool parse_trail_length(const char *text, pt_render_settings *settings)
{
    settings->sequence.trail_seconds = 0;
    return strcasecmp(text, "auto") == 0 ||
           parse_within(text, 0.001, (double)PT_MAX_SECONDS, &settings->sequence.trail_seconds);
}

#define LIGHT_SYNTAX "on, off or AZIMUTH,ELEVATION[,STRENGTH][,COLOUR], with a strength from 0 to 20"

const pt_setting pt_setting_table[] = {
    {"size", "WxH", "Size in pixels; 800x600 by default", "WxH, each from 1 to 16384", .parse = parse_size},
    {"aa", "1|4", "Anti-aliasing samples per pixel; 4 by default", "1 or 4", .parse = parse_samples},
    {"background", "COLOUR|none", "Background: a CSS name, #rrggbb, or none for transparent",
     "a CSS colour name, #rrggbb or none", .parse = parse_background},
    {"ground", "on|off", "Draw the floor and its shadow; on by default", "on or off", .parse = parse_ground},
    {"turntable", "on|off", "Orbit the camera once during an animation", "on or off",
     .parse = parse_turntable},
    {"fps", "N", "Frames per second; 25 by default", "a number from 0.01 to 1000", .parse = parse_fps},
    {"bones", "on|off", "Draw the skeleton over the mesh; off by default", "on or off", .parse = parse_bones},
    {"camera", "AZ,EL", "Azimuth and elevation in degrees; 30,12 by default",
     "AZIMUTH,ELEVATION, with the second from -90 to 90", .parse = parse_camera, .is_from_front = true},
    {"aim", "X,Y,Z|auto", "The point that the camera looks at", "X,Y,Z or auto", .parse = parse_aim},
    {"distance", "LENGTH|auto", "Distance from the aim point to the camera", "a length above 0, or auto",
     .parse = parse_distance},
    {"lens", "MM", "Focal length for 35 mm film; 56 by default", "from 8 to 2000 mm", .parse = parse_lens},
    {"zoom", "FACTOR", "Magnify the picture; 1 by default", "from 0.02 to 200", .parse = parse_zoom},
    {"roll", "DEGREES", "Rotate the picture counter-clockwise", "from -360 to 360 degrees",
     .parse = parse_roll},
    {"projection", PT_PROJECTION_NAMES, "The camera's projection; perspective by default",
     "perspective or orthographic", .parse = parse_projection},
    {"follow", "on|off", "Move the camera with a character that travels; on by default", "on or off",
     .parse = parse_follow},
    {"style", PT_DRAWING_STYLE_NAMES, "How surfaces are drawn; studio by default",
     "studio, toon, clay, flat or skeleton", .parse = parse_style},
    {"key-light", "LIGHT", "Main light: on, off, or AZ,EL[,STRENGTH][,COLOUR] from the camera", LIGHT_SYNTAX,
     .parse = parse_key_light},
    {"fill-light", "LIGHT", "Light that brightens the shadows; set it like --key-light", LIGHT_SYNTAX,
     .parse = parse_fill_light},
    {"rim-light", "LIGHT", "Light from behind the model; set it like --key-light", LIGHT_SYNTAX,
     .parse = parse_rim_light},
    {"ambient", "STRENGTH", "Strength of the light from all directions; 1 by default", "from 0 to 20",
     .parse = parse_ambient},
    {"shadows", "on|off", "Let the model cast shadows on itself; on by default", "on or off",
     .parse = parse_shadows},
    {"look", PT_THEME_NAMES, "Light the picture for a screen (the default) or a white page", "dark or paper",
     .parse = parse_look},
    {"captions", "on|off", "Draw captions; on by default", "on or off", .parse = parse_captions},
    {"counter", PT_COUNTER_NAMES, "Show the frame number, the time or both; off by default",
     "off, on, frame or time", .parse = parse_counter},
    {"text-size", "PIXELS|auto", "Size of captions", "from 4 to 600 pixels, or auto",
     .parse = parse_text_size},
    {"text-colour", "COLOUR|auto", "Colour of captions and the counter", "a CSS colour name, #rrggbb or auto",
     .parse = parse_text_colour},
    {"strobe", "N|off", "Draw a sequence figure: N poses from across the action",
     "from 2 to 64 poses, or off", .parse = parse_strobe},
    {"strobe-range", "FROM,TO|all", "The seconds of a sequence figure's first and last pose",
     "FROM,TO in seconds with FROM before TO, or all", .parse = parse_strobe_range},
    {"strobe-colours", "FIRST,LAST|auto", "Colours of a sequence figure's first and last pose",
     "one or two colours, each a CSS name or #rrggbb, or auto", .parse = parse_strobe_colours},
    {"strobe-spread", PT_AUTO_SWITCH_NAMES,
     "Stand the poses in a row; by default if the motion stays in place", "auto, off or on",
     .parse = parse_strobe_spread},
    {"path", PT_AUTO_SWITCH_NAMES, "Draw the root's path on the floor; by default in a sequence figure",
     "auto, off or on", .parse = parse_path},
    {"trails", "JOINT,...|on|off", "Draw the trails of joints, or of the groups hands, feet and head",
     "on, off, or names with commas between, in at most 255 bytes", .parse = parse_trails},
    {"trail-length", "SECONDS|auto", "How far trails reach back; by default 1 s, or all in a still",
     "a time above 0, or auto", .parse = parse_trail_length},
    {0},
};

const pt_setting *pt_setting_find(const char *name)
{
    for (const pt_setting *setting = pt_setting_table; setting->name; setting++) {
        if (strcasecmp(setting->name, name) == 0) {
            return setting;
        }
    }
    return NULL;
}

pt_status pt_setting_apply(const pt_setting *setting, const char *text, float front,
                           pt_render_settings *settings, pt_error *error)
{
    pt_render_settings changed = *settings;
    if (!setting->parse(text, &changed)) {
        return pt_fail(error, PT_BAD_INPUT, "%s must be %s, not \"%s\"", setting->name, setting->expected,
                       text);
    }
    if (setting->is_from_front) {
        pt_orbit_set_angles(&changed.orbit, (double)changed.orbit.azimuth + (double)front,
                            (double)changed.orbit.elevation);
    }
    *settings = changed;
    return PT_OK;
}
