/* Makes one key act several times: by a count that is typed before it, or by being held. */
#ifndef PT_TUI_CONTROLS_KEY_REPEAT_H
#define PT_TUI_CONTROLS_KEY_REPEAT_H

#include "commands/command.h"
#include "tui/controls/key_hold.h"

enum { PT_MAX_KEY_COUNT = 999 };

/* Zeroed, it has no count, and counts and acceleration are on. */
typedef struct pt_key_repeat {
    int count;         /* typed so far; 0 for none */
    double count_time; /* at which its last digit arrived */
    pt_key_hold hold;
    bool ignores_counts;
    bool ignores_holds;
} pt_key_repeat;

/* Returns false, and changes nothing, unless the key is a digit that starts or continues a count. A digit
 * that would take the count past PT_MAX_KEY_COUNT is dropped. */
bool pt_key_repeat_type_digit(pt_key_repeat *repeat, pt_key key, double time);

/* The key that was typed if the count has one digit, and may yet turn out to be no count; else PT_KEY_NONE.
 */
pt_key pt_key_repeat_lone_digit(const pt_key_repeat *repeat);

/* The time at which a lone digit stops waiting for another key; INFINITY if there is no lone digit. */
double pt_key_repeat_deadline(const pt_key_repeat *repeat);

/* The most times that one repeat of a held key may run a command line. 0 if the line takes no count either.
 */
int pt_line_top_speed(const pt_command_table *commands, const char *line);

/* `keyboard`. The context is the pt_key_repeat. */
extern const pt_command pt_key_repeat_commands[];

#endif
