/* Where the small side view goes. The main view makes room for it, and it never covers the character. */
#ifndef PT_TUI_VIEWPORT_SIDE_VIEW_H
#define PT_TUI_VIEWPORT_SIDE_VIEW_H

#include "raster/raster.h"
#include "term/probe.h"
#include "tui/viewport/camera.h"

typedef enum pt_inset_place { PT_INSET_RIGHT, PT_INSET_LEFT, PT_INSET_NOWHERE } pt_inset_place;

/* In pixels; 0x0 if the picture is too small to have a side view. */
pt_extent pt_side_view_size(pt_extent whole, bool dots);

/* How the main view fits the scene into a narrow picture, or beside the side view at its right. */
typedef struct pt_view_offset {
    float shift; /* to the left, in picture heights */
    float scale; /* on the height that the picture holds; at least 1 */
} pt_view_offset;

/* A narrow picture makes no room, and has a side view only while a
 * corner happens to be free. */
pt_view_offset pt_side_view_offset(pt_scene_reach reach, pt_extent whole, pt_extent side);

/* A top corner that is free of the frame's coverage and of a point, such as the handle. The last place is
 * kept if it is still free. */
pt_inset_place pt_side_view_place(const pt_framebuffer *frame, pt_vec3 point, pt_extent side,
                                  pt_inset_place last);

#endif
