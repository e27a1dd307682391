#include "view/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/text.h"

pt_settings pt_settings_default(void)
{
    return (pt_settings){
        .width = 800,
        .height = 600,
        .samples = 4,
        .background = {0x26, 0x2b, 0x33, 0xff},
        .ground = true,
        .fps = 25,
        .orbit = {.azimuth = 30, .elevation = 12, .zoom = 1},
    };
}

bool pt_parse_pair(const char *text, const char *separators, int *first, int *second)
{
    char head[16];
    const size_t length = strcspn(text, separators);
    if (!text[length] || length >= sizeof head) {
        return false;
    }
    snprintf(head, sizeof head, "%.*s", (int)length, text);
    return pt_text_to_int(head, first) && pt_text_to_int(text + length + 1, second);
}

bool pt_parse_switch(const char *text, bool *on)
{
    const int choice = pt_text_choice(text, "off|on");
    *on = choice == 1;
    return choice >= 0;
}

static bool parse_size(const char *text, pt_settings *settings)
{
    return pt_parse_pair(text, "xX", &settings->width, &settings->height) &&
           pt_min(settings->width, settings->height) >= 1 &&
           pt_max(settings->width, settings->height) <= PT_MAX_PICTURE_SIDE;
}

static bool parse_samples(const char *text, pt_settings *settings)
{
    return pt_text_to_int(text, &settings->samples) && (settings->samples == 1 || settings->samples == 4);
}

static bool parse_background(const char *text, pt_settings *settings)
{
    if (strcmp(text, "none") == 0) {
        settings->background = (pt_rgba){0};
        return true;
    }
    const char *digits = text + (*text == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6) {
        return false;
    }
    const unsigned long rgb = strtoul(digits, NULL, 16);
    settings->background = (pt_rgba){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 0xff};
    return true;
}

static bool parse_ground(const char *text, pt_settings *settings)
{
    return pt_parse_switch(text, &settings->ground);
}

static bool parse_turntable(const char *text, pt_settings *settings)
{
    return pt_parse_switch(text, &settings->turntable);
}

static bool parse_fps(const char *text, pt_settings *settings)
{
    return pt_text_to_number(text, &settings->fps) && settings->fps >= 0.01 && settings->fps <= 1000;
}

const pt_setting pt_setting_table[] = {
    {"size", "WxH", "Pixels; 800x600 by default", "WxH, each from 1 to 16384", parse_size},
    {"aa", "1|4", "Samples a pixel; 4 by default", "1 or 4", parse_samples},
    {"background", "#rrggbb|none", "A colour, or none for transparent", "#rrggbb or none", parse_background},
    {"ground", "on|off", "The ground and its shadow; on by default", "on or off", parse_ground},
    {"turntable", "on|off", "Turn once around in the course of an animation", "on or off", parse_turntable},
    {"fps", "N", "Frames a second; 25 by default", "a number from 0.01 to 1000", parse_fps},
    {0},
};

const pt_setting *pt_setting_find(const char *name)
{
    for (const pt_setting *setting = pt_setting_table; setting->name; setting++) {
        if (strcmp(setting->name, name) == 0) {
            return setting;
        }
    }
    return NULL;
}

pt_status pt_setting_apply(const pt_setting *setting, const char *text, pt_settings *settings,
                           pt_error *error)
{
    pt_settings changed = *settings;
    if (!setting->parse(text, &changed)) {
        return pt_fail(error, PT_BAD_INPUT, "%s must be %s, not \"%s\"", setting->name, setting->expected,
                       text);
    }
    *settings = changed;
    return PT_OK;
}
