/* What a terminal can do, learnt by asking it. The caller writes the queries and hands over the replies. */
#ifndef PT_TERM_PROBE_H
#define PT_TERM_PROBE_H

#include "base/picture.h"
#include "term/input.h"

/* Cell size, text area, and the current and largest sixel size; then DA1. Every terminal answers DA1, and
 * replies keep their order, so the DA1 reply ends the wait. */
#define PT_QUERY_SIZES "\033[16t\033[14t\033[?2;1;0S\033[?2;4;0S\033[c"

/* Name, colour registers, synchronised output, pixel mouse, Alt as Esc and background; then PT_QUERY_SIZES.
 */
#define PT_QUERY_ALL "\033[>q\033[?1;1;0S\033[?2026$p\033[?1016$p\033[?1036$p\033]11;?\033\\" PT_QUERY_SIZES

/* A test image that is not shown; then DA1. Send it only if pt_probe_should_ask_kitty. */
#define PT_QUERY_KITTY "\033_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\033\\\033[c"

/* Follows a frame. Its reply says that the terminal has processed everything before it. */
#define PT_QUERY_FRAME "\033[5n"

/* Zero where unknown. */
typedef struct pt_extent {
    int width, height;
} pt_extent;

/* What the terminal has said. A zeroed probe knows nothing. */
typedef struct pt_probe {
    bool answered; /* DA1 has arrived at least once */
    bool claims_sixel;
    bool kitty_was_asked, has_kitty;
    bool answers_like_mosh;
    bool synchronised_output; /* mode 2026 */
    bool pixel_mouse;         /* mode 1016 */
    bool alt_escape_is_off;   /* mode 1036 can be set but is not, so Alt-x arrives as an accented letter */
    bool has_background;
    pt_rgba background;
    char name[64]; /* printable, such as "XTerm(379)"; may be empty */

    /* Raw values. The functions below check them. */
    int registers;
    pt_extent cell, text_area, sixel_area, sixel_limit; /* pixels */
    bool sixel_limit_is_next;
} pt_probe;

typedef enum pt_probe_result {
    PT_PROBE_UNRELATED, /* not a reply to any of these queries */
    PT_PROBE_CAPABILITY,
    PT_PROBE_DONE,               /* DA1: the last reply to one PT_QUERY_ALL or PT_QUERY_SIZES */
    PT_PROBE_FRAME_ACKNOWLEDGED, /* the reply to one PT_QUERY_FRAME */
} pt_probe_result;

pt_probe_result pt_probe_update(pt_probe *probe, const pt_reply *reply);

/* Drops the sizes that a resize makes stale. Call it on sending PT_QUERY_SIZES. */
void pt_probe_forget_sizes(pt_probe *probe);

/* Some terminals print PT_QUERY_KITTY, and multiplexers take it for a title. All terminals with kitty
 * graphics tell their name, so the query goes only to named terminals, and only if they lack sixel or the
 * cell size that sixel needs. */
bool pt_probe_should_ask_kitty(const pt_probe *probe);

/* "tmux", "screen", "zellij" or NULL: by the terminal's name, or by the environment if it gives none. */
const char *pt_probe_multiplexer(const pt_probe *probe);

/* Whether the background is light; by the environment if the terminal does not tell. */
bool pt_probe_is_light(const pt_probe *probe);

/* False if the background is only assumed to be dark. */
bool pt_probe_knows_background(const pt_probe *probe);

/* False inside a multiplexer, which claims sixel whatever the terminal around it can do. */
bool pt_probe_has_sixel(const pt_probe *probe);

/* Colours that a sixel image may use: 2..256. */
int pt_probe_registers(const pt_probe *probe);

/* The largest sixel image that is safe to send, in pixels. */
pt_extent pt_probe_max_image(const pt_probe *probe);

typedef struct pt_cell_size {
    pt_extent pixels;
    const char *source; /* completes "from ..."; NULL for a guess */
} pt_cell_size;

/* A cell's size in pixels, from the best source that is plausible, else 10x20. `grid` and `window` are the
 * cells and pixels of TIOCGWINSZ, and may be zero. */
pt_cell_size pt_probe_cell_size(const pt_probe *probe, pt_extent grid, pt_extent window);

#endif
