#include "cli/parse_arguments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/option_rules.h"
#include "cli/option_table.h"
#include "os/cpu.h"
#include "os/user_folders.h"

/* Finds an option by "--name" in any case, or by "-n". */
static pt_status find_option(const char *word, pt_option *found, pt_error *error)
{
    pt_suggestion suggestion = {.typed = word + strspn(word, "-")};
    for (int i = 0; (*found = pt_option_at(i)).name; i++) {
        if (word[1] == '-' ? strcasecmp(word + 2, found->name) == 0
                           : found->short_name && strcmp(word, found->short_name) == 0) {
            return PT_OK;
        }
        pt_suggestion_offer(&suggestion, found->name);
    }
    if (suggestion.nearest) {
        return pt_fail(error, PT_BAD_USAGE, "there is no option %s; did you mean --%s?", word,
                       suggestion.nearest);
    }
    return pt_fail(error, PT_BAD_USAGE, "there is no option %s; --help lists them", word);
}

/* Reads "--name", "--name=VALUE" or "--name VALUE" at arguments[*at], and moves *at to the last argument
 * used. */
static pt_status read_option(pt_options *options, int count, char *const *arguments, int *at, pt_error *error)
{
    const char *equals = strchr(arguments[*at], '=');
    char word[64];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(arguments[*at], "="), arguments[*at]);
    pt_option option;
    if (find_option(word, &option, error) != PT_OK) {
        return error->status;
    }
    if (!option.syntax && equals) {
        return pt_fail(error, PT_BAD_USAGE, "%s takes no value", word);
    }
    if (option.syntax && !equals && ++*at == count) {
        return pt_fail(error, PT_BAD_USAGE, "%s needs a value: %s", word, option.syntax);
    }
    const char *value = equals ? equals + 1 : arguments[*at];
    options->given[options->given_count++] = option.name;
    if (pt_option_read(&option, value, options)) {
        return PT_OK;
    }
    return pt_fail(error, PT_BAD_USAGE, "%s must be %s, not \"%s\"", word,
                   option.expected ? option.expected : option.syntax, value);
}

/* The first word that is no option is a subcommand or a file. A bare word that is neither is a typo. */
static pt_status read_first_word(pt_options *options, const char *word, pt_error *error)
{
    if (strcmp(word, "help") == 0 && access(word, F_OK) != 0) {
        options->help = true;
        return PT_OK;
    }
    pt_suggestion suggestion = {.typed = word};
    for (int i = 1; i < PT_SUBCOMMAND_COUNT; i++) {
        if (strcmp(word, pt_subcommand_table[i].name) == 0) {
            options->subcommand = (pt_subcommand)i;
            return PT_OK;
        }
        pt_suggestion_offer(&suggestion, pt_subcommand_table[i].name);
    }
    if (strcmp(word, "-") != 0 && !strpbrk(word, "./@") && access(word, F_OK) != 0) {
        return pt_fail(error, PT_BAD_USAGE, "\"%s\" is neither a subcommand nor a file%s", word,
                       pt_suggestion_phrase(&suggestion, "; --help lists the subcommands"));
    }
    options->files[options->file_count++] = word;
    return PT_OK;
}

static void resolve_all_actions(pt_options *options)
{
    if (!options->action || strcmp(options->action, "all") != 0 || !options->output) {
        return;
    }
    const bool is_sheet = options->render.sheet_directions > 0;
    const bool name_is_free = strstr(options->output, "{name}") && !(is_sheet && options->each);
    if (strstr(options->output, "{action}") || name_is_free) {
        options->all_actions = PT_OUTPUT_PER_ACTION;
        options->action = NULL;
    } else if (is_sheet) {
        options->all_actions = PT_ALL_IN_ONE_SHEET;
        options->action = NULL;
        options->render.sheet_has_all_actions = true;
    }
}

/* A shell leaves the tilde in "--output=~/x", and in a pattern that is quoted for its braces. */
static pt_status expand_output(pt_options *options, pt_error *error)
{
    if (options->output) {
        pt_path_expand_home(options->output, &options->expanded_output);
        options->output = pt_buffer_text(&options->expanded_output);
    }
    return pt_buffer_check(&options->expanded_output, error);
}

pt_status pt_options_parse(pt_options *options, int count, char *const *arguments, pt_error *error)
{
    *options = (pt_options){.time = -1, .skinning = -1, .threads = pt_cpu_count(), .load.reads_pipes = true};
    options->files = calloc((size_t)count + 1, sizeof *options->files);
    options->commands = calloc((size_t)count + 1, sizeof *options->commands);
    options->settings = calloc((size_t)count + 1, sizeof *options->settings);
    options->captions = calloc((size_t)count + 1, sizeof *options->captions);
    options->given = calloc((size_t)count + 1, sizeof *options->given);
    pt_status status =
        options->given && options->files && options->commands && options->settings && options->captions
            ? PT_OK
            : pt_fail_memory(error);
    bool only_files = false;
    for (int at = 0; status == PT_OK && at < count; at++) {
        const char *word = arguments[at];
        if (!only_files && strcmp(word, "--") == 0) {
            only_files = true;
        } else if (!only_files && word[0] == '-' && word[1]) {
            status = read_option(options, count, arguments, &at, error);
        } else if (!only_files && options->subcommand == PT_SUBCOMMAND_POSE && options->file_count == 0) {
            status = read_first_word(options, word, error);
        } else {
            options->files[options->file_count++] = word;
        }
    }
    status = status == PT_OK ? expand_output(options, error) : status;
    resolve_all_actions(options);
    return status != PT_OK || options->help || options->version ? status : pt_options_check(options, error);
}

void pt_options_release(pt_options *options)
{
    free(options->files);
    free(options->commands);
    free(options->settings);
    free(options->captions);
    free(options->given);
    pt_buffer_release(&options->expanded_output);
    *options = (pt_options){0};
}
