/* docs/reference.md */
#include <string.h>

#include "cli/help.h"
#include "commands/usage.h"
#include "pages.h"

/* Escapes vertical bars, which would end the table cell. */
static void print_cell(const char *text)
{
    for (; *text; text++) {
        printf("%s%c", *text == '|' ? "\\" : "", *text);
    }
}

/* Prints the keys that run the command, each with the arguments that it gives. */
static void print_keys(const pt_poser *poser, const pt_command *command)
{
    const char *separator = "";
    for (int i = 0; i < pt_count(poser->bindings); i++) {
        const char *line = poser->bindings[i].line;
        if (pt_command_find_for_line(&poser->commands, line) == command) {
            const pt_mode_key_name name = pt_mode_key_to_name(poser->bindings[i].trigger);
            const bool has_backquote = strchr(name.text, '`') != NULL;
            printf("%s%s", separator, has_backquote ? "`` " : "`");
            print_cell(name.text);
            printf("%s%s", has_backquote ? " ``" : "`", line + strlen(command->name));
            separator = ", ";
        }
    }
}

static void print_group(const pt_poser *poser, const pt_command_group *group)
{
    if (group->title) {
        printf("\n### %s\n| Command | Description | Keys |\n|---|---|---|\n", group->title);
    }
    for (const pt_command *command = group->commands; command->name; command++) {
        printf("| `%s%s", command->name, *command->usage ? " " : "");
        print_cell(command->usage);
        printf("` | ");
        print_cell(command->summary);
        printf(" | ");
        print_keys(poser, command);
        printf(" |\n");
    }
}

void print_markdown(const pt_poser *poser)
{
    printf("# Reference\n\nThis page lists every option, command and key. `posetty --help` prints the "
           "options, and\n`posetty run -e 'help key'` describes one command. `make reference` generates this "
           "page from the program's tables.\n\n");
    printf("## Command line\n```text\n");
    pt_help_print(stdout);
    printf("```\n" ABOUT_ORDER ABOUT_STATUS "\n## Commands and keys\n" ABOUT_LANGUAGE
           "\nIn the Keys column, the text after a key is the arguments that it gives to the command.\nA key "
           "with a prefix, such as `edit:a`, works only in that mode.\n");
    for (const pt_command_group *group = poser->commands.groups; group->commands; group++) {
        print_group(poser, group);
    }
}
