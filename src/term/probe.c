#include "term/probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/scalar.h"
#include "base/text.h"
#include "term/cells.h"
#include "term/environment.h"

enum {
    SIXEL_ATTRIBUTE = 4,
    MODE_PIXEL_MOUSE = 1016,
    MODE_ALT_ESCAPE = 1036,
    MODE_SYNCHRONISED_OUTPUT = 2026,
    MAX_REGISTERS = 256,
    SAFE_IMAGE_SIDE = 1000, /* xterm's limit, the lowest in common use */
};

static pt_probe_result read_attributes(pt_probe *probe, const pt_reply *reply)
{
    probe->answered = true;
    probe->sixel_limit_is_next = false;
    probe->answers_like_mosh = reply->number_count == 1 && reply->numbers[0] == 62 && !*probe->name;
    probe->claims_sixel = false;
    for (int i = 1; i < reply->number_count; i++) {
        probe->claims_sixel |= reply->numbers[i] == SIXEL_ATTRIBUTE;
    }
    /* The replies of the VT100 and VT101 list hardware options, where 4 means something else. */
    probe->claims_sixel &= reply->numbers[0] != 1 || reply->number_count > 2;
    return PT_PROBE_DONE;
}

/* The current and the largest size come in one form, so only their order tells them apart. */
static pt_probe_result read_graphics(pt_probe *probe, const int *numbers)
{
    const bool succeeded = numbers[1] == 0;
    if (numbers[0] == 1) {
        probe->registers = succeeded ? numbers[2] : 0;
        return PT_PROBE_CAPABILITY;
    }
    if (numbers[0] != 2) {
        return PT_PROBE_UNRELATED;
    }
    pt_extent *size = probe->sixel_limit_is_next ? &probe->sixel_limit : &probe->sixel_area;
    *size = succeeded ? (pt_extent){numbers[2], numbers[3]} : (pt_extent){0};
    probe->sixel_limit_is_next = true;
    return PT_PROBE_CAPABILITY;
}

static pt_probe_result read_mode(pt_probe *probe, const int *numbers)
{
    const bool usable = numbers[1] >= 1 && numbers[1] <= 3; /* 0 is unknown, and 4 off for good */
    if (numbers[0] == MODE_SYNCHRONISED_OUTPUT) {
        probe->synchronised_output = usable;
    } else if (numbers[0] == MODE_PIXEL_MOUSE) {
        probe->pixel_mouse = usable;
    } else if (numbers[0] == MODE_ALT_ESCAPE) {
        probe->alt_escape_is_off = numbers[1] == 2;
    } else {
        return PT_PROBE_UNRELATED;
    }
    return PT_PROBE_CAPABILITY;
}

static pt_probe_result read_csi(pt_probe *probe, const pt_reply *reply)
{
    const int *numbers = reply->numbers;
    if (reply->prefix == '?') {
        if (reply->intermediate == '$' && reply->final == 'y') {
            return read_mode(probe, numbers);
        }
        if (reply->final == 'c') {
            return read_attributes(probe, reply);
        }
        return reply->final == 'S' ? read_graphics(probe, numbers) : PT_PROBE_UNRELATED;
    }
    if (reply->prefix || reply->intermediate) {
        return PT_PROBE_UNRELATED;
    }
    if (reply->final == 't' && (numbers[0] == 4 || numbers[0] == 6)) {
        *(numbers[0] == 4 ? &probe->text_area : &probe->cell) = (pt_extent){numbers[2], numbers[1]};
        return PT_PROBE_CAPABILITY;
    }
    /* A terminal that reports a fault, with 3, has taken the frame too. */
    return reply->final == 'n' && (numbers[0] == 0 || numbers[0] == 3) ? PT_PROBE_FRAME_ACKNOWLEDGED
                                                                       : PT_PROBE_UNRELATED;
}

static pt_probe_result read_name(pt_probe *probe, const char *text)
{
    if (strncmp(text, ">|", 2) != 0) {
        return PT_PROBE_UNRELATED;
    }
    snprintf(probe->name, sizeof probe->name, "%.*s", (int)sizeof probe->name - 1, text + 2);
    pt_text_make_printable(probe->name);
    return PT_PROBE_CAPABILITY;
}

/* One to four hexadecimal digits after a separator. */
static bool take_channel(const char **text, char separator, uint8_t *channel)
{
    if (**text != separator) {
        return false;
    }
    const char *digits = *text + 1;
    const size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (count < 1 || count > 4) {
        return false;
    }
    const long largest = (1L << 4 * count) - 1;
    *channel = (uint8_t)((strtol(digits, NULL, 16) * 255 + largest / 2) / largest);
    *text = digits + count;
    return true;
}

/* "11;rgb:R/G/B", or "11;rgba:R/G/B/A". */
static pt_probe_result read_background(pt_probe *probe, const char *text)
{
    if (strncmp(text, "11;rgb", 6) != 0) {
        return PT_PROBE_UNRELATED;
    }
    text += text[6] == 'a' ? 7 : 6;
    pt_rgba colour = {.a = 255};
    if (!take_channel(&text, ':', &colour.r) || !take_channel(&text, '/', &colour.g) ||
        !take_channel(&text, '/', &colour.b)) {
        return PT_PROBE_UNRELATED;
    }
    probe->background = colour;
    probe->has_background = true;
    return PT_PROBE_CAPABILITY;
}

static pt_probe_result read_kitty(pt_probe *probe, const char *text)
{
    if (strncmp(text, "Gi=31;", 6) != 0) {
        return PT_PROBE_UNRELATED;
    }
    probe->has_kitty = strcmp(text + 6, "OK") == 0;
    return PT_PROBE_CAPABILITY;
}

pt_probe_result pt_probe_update(pt_probe *probe, const pt_reply *reply)
{
    switch (reply->kind) {
    case PT_REPLY_CSI:
        return read_csi(probe, reply);
    case PT_REPLY_DCS:
        return read_name(probe, reply->text);
    case PT_REPLY_OSC:
        return read_background(probe, reply->text);
    case PT_REPLY_APC:
        return read_kitty(probe, reply->text);
    }
    return PT_PROBE_UNRELATED;
}

void pt_probe_forget_sizes(pt_probe *probe)
{
    probe->cell = (pt_extent){0};
    probe->text_area = (pt_extent){0};
    probe->sixel_area = (pt_extent){0};
}

bool pt_probe_should_ask_kitty(const pt_probe *probe)
{
    return *probe->name && !probe->kitty_was_asked && !pt_probe_multiplexer(probe) &&
           !(probe->claims_sixel && probe->cell.width + probe->text_area.width + probe->sixel_area.width > 0);
}

const char *pt_probe_multiplexer(const pt_probe *probe)
{
    if (!*probe->name) {
        return pt_environment_multiplexer();
    }
    if (strncasecmp(probe->name, "zellij", 6) == 0) {
        return "zellij";
    }
    return strncmp(probe->name, "tmux", 4) == 0 ? "tmux" : NULL;
}

bool pt_probe_is_light(const pt_probe *probe)
{
    return probe->has_background ? pt_luma(probe->background) > 128 : pt_environment_is_light();
}

bool pt_probe_knows_background(const pt_probe *probe)
{
    return probe->has_background || pt_environment_has_background();
}

bool pt_probe_has_sixel(const pt_probe *probe)
{
    return probe->claims_sixel && !pt_probe_multiplexer(probe);
}

int pt_probe_registers(const pt_probe *probe)
{
    return probe->registers > 0 ? pt_clamp(probe->registers, 2, MAX_REGISTERS) : MAX_REGISTERS;
}

static bool is_known(pt_extent size)
{
    return size.width > 0 && size.height > 0;
}

pt_extent pt_probe_max_image(const pt_probe *probe)
{
    const pt_extent size = is_known(probe->sixel_limit) ? probe->sixel_limit : probe->sixel_area;
    if (!is_known(size)) {
        return (pt_extent){SAFE_IMAGE_SIDE, SAFE_IMAGE_SIDE};
    }
    return (pt_extent){pt_min(size.width, PT_MAX_PICTURE_SIDE), pt_min(size.height, PT_MAX_PICTURE_SIDE)};
}

static pt_extent pixels_per_cell(pt_extent pixels, pt_extent grid)
{
    return is_known(grid) ? (pt_extent){pixels.width / grid.width, pixels.height / grid.height}
                          : (pt_extent){0};
}

static bool is_plausible_cell(pt_extent cell)
{
    return cell.width >= 2 && cell.width <= 128 && cell.height >= cell.width && cell.height <= 4 * cell.width;
}

pt_cell_size pt_probe_cell_size(const pt_probe *probe, pt_extent grid, pt_extent window)
{
    const pt_extent unknown = {0};
    const bool window_is_fake = window.width == 640 && window.height == 480; /* from Windows' OpenSSH */
    const bool area_is_whole = probe->sixel_area.width < probe->sixel_limit.width &&
                               probe->sixel_area.height < probe->sixel_limit.height;
    const pt_cell_size sources[] = {
        {probe->cell, "the terminal's answer"},
        {pixels_per_cell(probe->text_area, grid), "the size of the text area"},
        {pixels_per_cell(window_is_fake ? unknown : window, grid), "the kernel's window size"},
        {pixels_per_cell(area_is_whole ? probe->sixel_area : unknown, grid), "the size of the sixel area"},
    };
    for (int i = 0; i < PT_COUNT_OF(sources); i++) {
        if (is_plausible_cell(sources[i].pixels)) {
            return sources[i];
        }
    }
    return (pt_cell_size){{10, 20}, NULL};
}
