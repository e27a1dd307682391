/* Completions for bash, zsh and fish: subcommands, options, their choices, and a command's name after -e. */
#include <string.h>

#include "cli/option_table.h"
#include "pages.h"

typedef enum value_kind { NO_VALUE, FILE_VALUE, FOLDER_VALUE, WORD_VALUE } value_kind;

static value_kind kind_of(const pt_option *option)
{
    if (!option->syntax) {
        return NO_VALUE;
    }
    if (strcmp(option->syntax, "OUT") == 0 || strcmp(option->syntax, "SCRIPT") == 0) {
        return FILE_VALUE;
    }
    return strcmp(option->syntax, "DIR") == 0 ? FOLDER_VALUE : WORD_VALUE;
}

/* Prints the first word of every command, without repeats. */
static void print_command_names(const pt_poser *poser)
{
    pt_buffer seen = {0};
    pt_buffer_append_text(&seen, " ");
    for (const pt_command_group *group = poser->commands.groups; group->commands; group++) {
        for (const pt_command *command = group->commands; command->name; command++) {
            char word[64];
            snprintf(word, sizeof word, " %.*s ", (int)strcspn(command->name, " "), command->name);
            if (!strstr(pt_buffer_text(&seen), word)) {
                pt_buffer_append_text(&seen, word + 1);
            }
        }
    }
    fputs(pt_buffer_text(&seen), stdout);
    pt_buffer_release(&seen);
}

/* The choices of a syntax such as "X,Y,Z|auto" that are to be typed as they stand. */
static void print_words(const pt_poser *poser, const char *syntax)
{
    if (strcmp(syntax, "COMMAND") == 0) {
        print_command_names(poser);
    }
    for (const char *word = syntax; *word; word += strspn(word, "|")) {
        const size_t length = strcspn(word, "|");
        if (strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789") == length) {
            printf(" %.*s", (int)length, word);
        }
        word += length;
    }
}

/* Prints text for use inside single quotes, with a backslash before each special character. */
static void print_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (*text == '\'') {
            fputs("'\\''", stdout);
        } else {
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
        }
    }
}

static void print_bash_case(const pt_poser *poser, const pt_option *option)
{
    printf("    %s%s--%s) ", option->short_name ? option->short_name : "", option->short_name ? "|" : "",
           option->name);
    if (kind_of(option) == WORD_VALUE) {
        fputs("words='", stdout);
        print_words(poser, option->syntax);
        puts("'; compopt +o default 2>/dev/null ;;");
    } else {
        puts(kind_of(option) == FOLDER_VALUE ? "compopt +o default -o dirnames 2>/dev/null ;;" : ";;");
    }
}

void print_bash_completion(const pt_poser *poser)
{
    puts("_posetty() {\n"
         "    local now=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} words= files=\n"
         "    if [[ $now == = ]]; then now=; elif [[ $before == = ]]; then "
         "before=${COMP_WORDS[COMP_CWORD-2]}; fi\n"
         "    case $before in");
    pt_option option;
    for (int i = 0; (option = pt_option_at(i)).name; i++) {
        if (kind_of(&option) != NO_VALUE) {
            print_bash_case(poser, &option);
        }
    }
    fputs("    *)\n        if [[ $now == -* ]]; then words='", stdout);
    for (int i = 0; (option = pt_option_at(i)).name; i++) {
        printf(" --%s", option.name);
    }
    fputs("'\n        elif ((COMP_CWORD == 1)); then files=-f words='", stdout);
    for (int i = 0; i < PT_SUBCOMMAND_COUNT; i++) {
        printf(" %s", pt_subcommand_table[i].name);
    }
    puts("'; compopt -o filenames 2>/dev/null\n        fi ;;\n    esac\n"
         "    mapfile -t COMPREPLY < <(compgen $files -W \"$words\" -- \"$now\")\n"
         "}\ncomplete -o default -F _posetty posetty");
}

static void print_zsh_option(const pt_poser *poser, const pt_option *option)
{
    const value_kind kind = kind_of(option);
    if (option->short_name) {
        printf("    '*'{%s,--%s%s}'[", option->short_name, option->name, kind == NO_VALUE ? "" : "=");
    } else {
        printf("    '--%s%s[", option->name, kind == NO_VALUE ? "" : "=");
    }
    print_quoted(option->summary, "[]:\\");
    putchar(']');
    if (kind != NO_VALUE) {
        putchar(':');
        print_quoted(option->syntax, ":");
        fputs(kind == FILE_VALUE ? ":_files" : kind == FOLDER_VALUE ? ":_files -/" : ":(", stdout);
    }
    if (kind == WORD_VALUE) {
        print_words(poser, option->syntax);
        putchar(')');
    }
    puts("' \\");
}

void print_zsh_completion(const pt_poser *poser)
{
    puts("#compdef posetty\nlocal state\nlocal -a subcommands=(");
    for (int i = PT_SUBCOMMAND_POSE + 1; i < PT_SUBCOMMAND_COUNT; i++) {
        printf("    '%s:", pt_subcommand_table[i].name);
        print_quoted(pt_subcommand_table[i].summary, "");
        puts("'");
    }
    puts(")\n_arguments \\");
    pt_option option;
    for (int i = 0; (option = pt_option_at(i)).name; i++) {
        print_zsh_option(poser, &option);
    }
    puts("    '1: :->first' '*:file:_files' && return\n"
         "[[ $state == first ]] && { _describe subcommand subcommands; _files }");
}

void print_fish_completion(const pt_poser *poser)
{
    for (int i = PT_SUBCOMMAND_POSE + 1; i < PT_SUBCOMMAND_COUNT; i++) {
        printf("complete -c posetty -n __fish_use_subcommand -a %s -d '", pt_subcommand_table[i].name);
        print_quoted(pt_subcommand_table[i].summary, "\\");
        puts("'");
    }
    pt_option option;
    for (int i = 0; (option = pt_option_at(i)).name; i++) {
        const value_kind kind = kind_of(&option);
        printf("complete -c posetty -l %s", option.name);
        if (option.short_name) {
            printf(" -s %s", option.short_name + 1);
        }
        if (kind == WORD_VALUE) {
            fputs(" -x -a '", stdout);
            print_words(poser, option.syntax);
            putchar('\'');
        }
        fputs(kind == FILE_VALUE     ? " -r"
              : kind == FOLDER_VALUE ? " -x -a '(__fish_complete_directories)'"
                                     : "",
              stdout);
        fputs(" -d '", stdout);
        print_quoted(option.summary, "\\");
        puts("'");
    }
}
