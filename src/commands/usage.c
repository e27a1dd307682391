#include "commands/usage.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

bool pt_usage_next(pt_usage_reader *reader, pt_parameter *parameter)
{
    const char *start = reader->rest + strspn(reader->rest, " ");
    reader->in_brackets |= *start == '[';
    start += *start == '[';
    const size_t length = strcspn(start, " ]");
    if (length == 0) {
        return false;
    }
    *parameter = (pt_parameter){.optional = reader->in_brackets};
    snprintf(parameter->text, sizeof parameter->text, "%.*s", (int)length, start);
    const char *equals = strchr(parameter->text, '=');
    parameter->name_length = equals ? (int)(equals - parameter->text) : 0;
    parameter->takes_rest = !equals && pt_text_ends_with(parameter->text, "...");
    reader->in_brackets &= start[length] != ']';
    reader->rest = start + length + (start[length] == ']');
    return true;
}

bool pt_command_starts_with(const pt_command *command, const char *word)
{
    const size_t length = strcspn(command->name, " ");
    return strlen(word) == length && strncasecmp(command->name, word, length) == 0;
}

int pt_command_match(const pt_command *command, const pt_words *words)
{
    if (words->count == 0 || !pt_command_starts_with(command, words->list[0].text)) {
        return 0;
    }
    const char *space = strchr(command->name, ' ');
    if (!space) {
        return 1;
    }
    return words->count > 1 && !words->list[1].quoted && strcasecmp(space + 1, words->list[1].text) == 0 ? 2
                                                                                                         : 0;
}

const pt_command *pt_command_find(const pt_command_table *table, const pt_words *words,
                                  const pt_command_group **found_group)
{
    const pt_command *found = NULL;
    int longest = 0;
    for (const pt_command_group *group = table->groups; group->commands; group++) {
        for (const pt_command *command = group->commands; command->name; command++) {
            const int length = pt_command_match(command, words);
            if (length > longest) {
                longest = length;
                found = command;
                *found_group = group;
            }
        }
    }
    return found;
}

static bool has_option(const pt_command *command, const pt_word *word)
{
    pt_usage_reader reader = {.rest = command->usage};
    for (pt_parameter parameter; pt_usage_next(&reader, &parameter);) {
        if (parameter.name_length &&
            strncasecmp(parameter.text, word->text, (size_t)parameter.name_length + 1) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether a command takes this many arguments. Brackets around several arguments, as in "[X Y Z]", take all
 * or none. */
static bool fits_count(const pt_command *command, int count, bool *takes_rest)
{
    pt_usage_reader reader = {.rest = command->usage};
    int taken = 0;
    bool fits = false;
    bool was_in_brackets = false;
    for (pt_parameter parameter; pt_usage_next(&reader, &parameter); was_in_brackets = reader.in_brackets) {
        if (!parameter.name_length) {
            fits |= parameter.optional && !was_in_brackets && count == taken;
            taken++;
            *takes_rest = parameter.takes_rest;
        }
    }
    return fits || count == taken || (*takes_rest && count > taken);
}

/* Moves the options behind the arguments, keeping the order of each, and returns the count of arguments. */
static int move_options_last(pt_word *words, int count)
{
    int argument_count = 0;
    for (int i = 0; i < count; i++) {
        if (!words[i].name_length) {
            const pt_word argument = words[i];
            memmove(words + argument_count + 1, words + argument_count,
                    (size_t)(i - argument_count) * sizeof *words);
            words[argument_count++] = argument;
        }
    }
    return argument_count;
}

/* The index of the word that stands for the usage's FILE, among the call's arguments and then its options; -1
 * if none does. */
static int find_file_word(const pt_command *command, const pt_call *call)
{
    pt_usage_reader reader = {.rest = command->usage};
    int argument = 0;
    for (pt_parameter parameter; pt_usage_next(&reader, &parameter); argument += !parameter.name_length) {
        if (!pt_text_ends_with(parameter.text, "FILE")) {
            continue;
        }
        for (int i = call->option_count - 1; parameter.name_length && i >= 0; i--) {
            if (strncasecmp(parameter.text, call->options[i].text, (size_t)parameter.name_length + 1) == 0) {
                return call->count + i;
            }
        }
        return !parameter.name_length && argument < call->count ? argument : -1;
    }
    return -1;
}

pt_status pt_command_bind(const pt_command *command, pt_words *words, pt_call *call)
{
    const int name_words = pt_command_match(command, words);
    pt_word *rest = words->list + name_words;
    const int count = words->count - name_words;
    for (pt_word *word = rest; word < rest + count; word++) {
        /* A word with a capital before its "=" may be a name, such as a joint's. */
        const bool has_capital =
            strcspn(word->text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") < (size_t)word->name_length;
        word->name_length = has_capital && !has_option(command, word) ? 0 : word->name_length;
    }
    bool takes_rest = false;
    fits_count(command, count, &takes_rest);
    call->arguments = rest;
    call->count = takes_rest && !strchr(command->usage, '=') ? count : move_options_last(rest, count);
    call->options = rest + call->count;
    call->option_count = count - call->count;

    const char *gap = *command->usage ? " " : "";
    for (int i = 0; i < call->option_count; i++) {
        if (!has_option(command, &call->options[i])) {
            return pt_call_fail(call, "\"%.*s\" is not an option; usage: %s%s%s",
                                call->options[i].name_length, call->options[i].text, command->name, gap,
                                command->usage);
        }
    }
    if (!fits_count(command, call->count, &takes_rest)) {
        return pt_call_fail(call, "usage: %s%s%s", command->name, gap, command->usage);
    }
    const int file = find_file_word(command, call);
    return file < 0 ? PT_OK : pt_words_expand_home(words, &rest[file], call->error);
}

const pt_command *pt_command_find_for_line(const pt_command_table *table, const char *line)
{
    pt_words words;
    pt_error ignored;
    const pt_command_group *group = NULL;
    const pt_command *command =
        pt_words_split(line, &words, &ignored) == PT_OK ? pt_command_find(table, &words, &group) : NULL;
    pt_words_release(&words);
    return command;
}
