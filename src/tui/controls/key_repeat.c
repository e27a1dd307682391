#include "tui/controls/key_repeat.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "commands/usage.h"

static const double LONE_DIGIT_SECONDS = 1;

enum { COUNTS_ONLY = 1, SLOW = 2, FAST = 4 };

/* Any other command takes a count, and is SLOW, if its line moves by `step`. */
static const struct {
    const char *names;
    int top_speed;
} REPEATED_COMMANDS[] = {
    {"nudge|slide|next frame|previous frame", FAST},
    {"next handle|previous handle|next joint|previous joint|go parent|go child|go sibling", COUNTS_ONLY},
    {"next key|previous key|next action|previous action|next strip|next object|previous object", COUNTS_ONLY},
    {"orbit|pan|zoom|panel", COUNTS_ONLY},
    {"step|chain|object scale|brush|weights assign|weights smooth|undo|redo", COUNTS_ONLY},
};

bool pt_key_repeat_type_digit(pt_key_repeat *repeat, pt_key key, double time)
{
    if (repeat->ignores_counts || key < (repeat->count > 0 ? '0' : '1') || key > '9') {
        return false;
    }
    const int longer = 10 * repeat->count + (key - '0');
    repeat->count = longer <= PT_MAX_KEY_COUNT ? longer : repeat->count;
    repeat->count_time = time;
    return true;
}

pt_key pt_key_repeat_lone_digit(const pt_key_repeat *repeat)
{
    return repeat->count >= 1 && repeat->count <= 9 ? '0' + repeat->count : PT_KEY_NONE;
}

double pt_key_repeat_deadline(const pt_key_repeat *repeat)
{
    const bool is_waiting = pt_key_repeat_lone_digit(repeat) != PT_KEY_NONE;
    return is_waiting ? repeat->count_time + LONE_DIGIT_SECONDS : (double)INFINITY;
}

static bool moves_by_step(const pt_words *words)
{
    for (int i = 1; i < words->count; i++) {
        if (!words->list[i].quoted && pt_text_choice(words->list[i].text, "step|-step") >= 0) {
            return true;
        }
    }
    return false;
}

static int top_speed_of(const pt_command *command, const pt_words *words)
{
    for (int i = 0; i < PT_COUNT_OF(REPEATED_COMMANDS); i++) {
        if (pt_text_choice(command->name, REPEATED_COMMANDS[i].names) >= 0) {
            return REPEATED_COMMANDS[i].top_speed;
        }
    }
    if (strcmp(command->name, "timeline") == 0) {
        return words->count > 1 && pt_text_choice(words->list[1].text, "earlier|later") >= 0 ? COUNTS_ONLY
                                                                                             : 0;
    }
    return moves_by_step(words) ? SLOW : 0;
}

int pt_line_top_speed(const pt_command_table *commands, const char *line)
{
    pt_words words;
    pt_error ignored;
    const pt_command_group *group = NULL;
    const bool has_words = pt_words_split(line, &words, &ignored) == PT_OK && words.count > 0;
    const pt_command *command = has_words ? pt_command_find(commands, &words, &group) : NULL;
    const int top_speed = command ? top_speed_of(command, &words) : 0;
    pt_words_release(&words);
    return top_speed;
}

static pt_status keyboard(const pt_call *call)
{
    pt_key_repeat *repeat = call->context;
    bool counts = !repeat->ignores_counts;
    bool accelerates = !repeat->ignores_holds;
    if (pt_call_switch_option(call, "counts", &counts) != PT_OK ||
        pt_call_switch_option(call, "acceleration", &accelerates) != PT_OK) {
        return call->error->status;
    }
    repeat->ignores_counts = !counts;
    repeat->ignores_holds = !accelerates;
    pt_report(&call->editor->hooks.notices, "Counts are %s, and acceleration is %s", counts ? "on" : "off",
              accelerates ? "on" : "off");
    return PT_OK;
}

const pt_command pt_key_repeat_commands[] = {
    {"keyboard", "[counts=on|off] [acceleration=on|off]",
     "Choose whether digits start a count that repeats the next key, and whether a held key speeds up. Both "
     "are on at first.",
     keyboard},
    {0},
};
