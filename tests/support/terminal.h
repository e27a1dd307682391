/* A terminal for the real program to run in: a pseudo-terminal, libvterm for the text and libsixel for
 * images. */
#ifndef TERMINAL_H
#define TERMINAL_H

#include <sys/types.h>
#include <termios.h>
#include <vterm.h>

#include "support/shell.h"

enum { CELL_WIDTH = 6, CELL_HEIGHT = 12, MAX_DELAYED_REPLIES = 64 };

typedef struct terminal_traits {
    int columns, rows; /* 80x24 if zero */
    bool sixel;
    bool kitty; /* its graphics, and it tells its name */
    bool light; /* its background */
    bool hides_background;
    bool silent;          /* it answers no query */
    bool hides_cell_size; /* and the kernel has the fake 640x480 */
    bool splits_replies;  /* replies come a byte at a time */
    double reply_delay;   /* seconds */
} terminal_traits;

typedef struct delayed_reply {
    double due;
    char text[64];
} delayed_reply;

typedef struct terminal {
    terminal_traits traits;
    int master, slave;
    pid_t child;
    struct termios first_modes;
    VTerm *vterm;
    bool alternate_screen, cursor_hidden;
    pt_buffer received; /* every byte */
    size_t parsed;
    pt_picture canvas; /* all the images, where they were drawn */
    int image_count;
    int kitty_id;                     /* of the first kitty image on the screen; 0 if there is none */
    int second_kitty_id;              /* of a panel's, beside it */
    pt_buffer kitty_keys, kitty_data; /* of the one that is arriving */
    int lowest_image_edge;            /* in pixels */
    int reply_count;
    delayed_reply replies[MAX_DELAYED_REPLIES];
    char text[1 << 15];
} terminal;

/* Starts a line for sh, in which `posetty` replaces the shell, with TERM=xterm-256color and UTF-8. */
void terminal_start(terminal *term, terminal_traits traits, const char *line);

/* Waits for the program to end, and gives its status as a shell would. The screen can still be read. */
int terminal_finish(terminal *term);
void terminal_close(terminal *term);

void terminal_type(terminal *term, const char *keys);
void terminal_resize(terminal *term, int columns, int rows);

/* Takes in output and answers queries for this long. */
void terminal_run(terminal *term, double seconds);

/* Each fails the test if it takes far too long. */
void terminal_wait_for(terminal *term, const char *text);
void terminal_expect(terminal *term, const char *keys, const char *text); /* types, then waits */
void terminal_wait_for_images(terminal *term, int count);
void terminal_wait_for_quiet(terminal *term);

/* The screen as lines of UTF-8, valid until the next call. */
const char *terminal_text(terminal *term);

/* Fails unless the modes, the screen and the cursor are as they were, and no reply is left for the shell. */
void terminal_check_clean(terminal *term);

#endif
