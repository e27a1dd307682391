/* Signals, turned into flags that an event loop can wait for. */
#ifndef PT_TERM_SIGNALS_H
#define PT_TERM_SIGNALS_H

#include <stdbool.h>
#include <termios.h>

typedef struct pt_signals {
    int stop; /* the signal that asks the program to end, or 0; it stays set */
    bool resized, suspend, continued;
} pt_signals;

/* Returns a descriptor that becomes readable on a signal, or -1 with errno set. */
int pt_signals_catch(void);

/* Puts the old handlers back. A signal to stop then has its usual effect. */
void pt_signals_release(void);

/* The signals that have arrived since the last call. */
pt_signals pt_signals_take(void);

/* Sets the text that a crash writes to the terminal, and the modes that it restores, before the program dies.
 * The text is copied. */
void pt_signals_set_crash_restore(int descriptor, const char *text, const struct termios *modes);

/* Stops the job as Ctrl-Z does, and returns when it is continued. */
void pt_signals_stop_job(void);

#endif
