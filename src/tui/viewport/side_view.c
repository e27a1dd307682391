#include "tui/viewport/side_view.h"

#include <string.h>

#include "term/braille.h"

static const float MARGIN = 1.07F; /* on the reach of the scene */

pt_extent pt_side_view_size(pt_extent whole, bool dots)
{
    const int height = whole.height * (dots ? 6 : 4) / 10 / PT_BRAILLE_HEIGHT * PT_BRAILLE_HEIGHT;
    const int width = pt_min(height * 3 / 4, whole.width / 4) / 2 * 2;
    const int fitted_height = pt_min(height, width * 3 / 2 / PT_BRAILLE_HEIGHT * PT_BRAILLE_HEIGHT);
    return width < (dots ? 30 : 64) ? (pt_extent){0, 0} : (pt_extent){width, fitted_height};
}

pt_view_offset pt_side_view_offset(pt_scene_reach reach, pt_extent whole, pt_extent side)
{
    /* In picture heights. */
    const bool makes_room = 4 * whole.width >= 5 * whole.height;
    const float width = (float)whole.width / (float)whole.height;
    const float room = width - (makes_room ? (float)side.width / (float)whole.height : 0);
    const float scale =
        pt_maxf(MARGIN * pt_maxf((reach.left + reach.right) / room, 2 * reach.left / width), 1);
    return (pt_view_offset){pt_maxf(MARGIN * reach.right / scale - (room - width / 2), 0), scale};
}

static bool is_free(const pt_framebuffer *frame, pt_vec3 point, pt_extent corner, pt_inset_place place)
{
    const pt_picture *picture = &frame->picture;
    const int width = pt_min(corner.width, picture->width);
    const int left = place == PT_INSET_LEFT ? 0 : picture->width - width;
    for (int row = 0; row < pt_min(corner.height, picture->height); row++) {
        if (memchr(frame->covered + row * picture->width + left, 1, (size_t)width)) {
            return false;
        }
    }
    return !(point.x >= (float)left && point.x < (float)(left + width) && point.y >= 0 &&
             point.y < (float)corner.height);
}

/* Another corner must be free with room to spare, so that the side view does not flicker during playback. */
pt_inset_place pt_side_view_place(const pt_framebuffer *frame, pt_vec3 point, pt_extent side,
                                  pt_inset_place last)
{
    const int spare = frame->picture.height / 16;
    const pt_extent roomy = {side.width + spare, side.height + spare};
    if (last != PT_INSET_NOWHERE && is_free(frame, point, side, last)) {
        return last;
    }
    if (is_free(frame, point, roomy, PT_INSET_RIGHT)) {
        return PT_INSET_RIGHT;
    }
    return is_free(frame, point, roomy, PT_INSET_LEFT) ? PT_INSET_LEFT : PT_INSET_NOWHERE;
}
