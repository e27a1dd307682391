/* Prints docs/reference.md from the tables of options, commands and keys. */
#include <string.h>

#include "cli/options.h"
#include "command/usage.h"
#include "tui/state.h"

static const char LANGUAGE[] = "Commands go one to a line, after `:` in the poser, after `-e`, or in a "
                               "script. `#`, first on its line or standing\n"
                               "alone, starts a comment. Double quotes hold any name, with `\\\"` and "
                               "`\\\\`. Coordinates are world space:\n"
                               "right-handed, Y up, in the file's own units. The first command that fails "
                               "stops a script, and `-o` is then not\n"
                               "written. The last four groups exist only in the poser.\n";

/* A bar would end the cell. */
static void print_cell(const char *text)
{
    for (; *text; text++) {
        printf("%s%c", *text == '|' ? "\\" : "", *text);
    }
}

/* Those that run this command, each with the arguments that it gives. */
static void print_keys(const pt_poser *poser, const pt_command *command)
{
    const char *separator = "";
    for (int i = 0; i < pt_count(poser->bindings); i++) {
        const char *line = poser->bindings[i].line;
        if (pt_command_of_line(poser->editor, line) == command) {
            const pt_chord_name name = pt_chord_to_name(poser->bindings[i].chord);
            printf(strchr(name.text, '`') ? "%s`` %s ``%s" : "%s`%s`%s", separator, name.text,
                   line + strlen(command->name));
            separator = ", ";
        }
    }
}

static void print_group(const pt_poser *poser, const pt_command_group *group)
{
    printf("\n### %s\n| Command | Does | Keys |\n|---|---|---|\n", group->title);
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

static void print_reference(const pt_poser *poser)
{
    printf("# Reference\n`make reference` writes this page from the program's own tables.\n\n## Command "
           "line\n```text\n");
    pt_options_print_help(stdout);
    printf("```\nFiles load, then `--action` and `--time` apply, then `-s` and `-e` in the order given, then "
           "the output is "
           "made.\nThe exit status is 0 when done, 1 on failure and 2 for a wrong command line.\n");
    printf("\n## Commands and keys\n%s", LANGUAGE);
    for (int i = 0; i < poser->editor->group_count; i++) {
        print_group(poser, &poser->editor->groups[i]);
    }
}

int main(void)
{
    pt_error error;
    const pt_document *document = NULL;
    pt_editor editor = {0};
    pt_poser *poser = NULL;
    const bool good =
        pt_load(PT_MANNEQUIN, &(pt_load_options){0}, &document, &error) == PT_OK &&
        pt_editor_init(&editor, document, NULL, NULL, &error) == PT_OK &&
        pt_poser_create(&editor, &(pt_poser_options){.ignores_config = true}, &poser, &error) == PT_OK;
    if (good) {
        print_reference(poser);
    } else {
        fprintf(stderr, "reference: %s\n", error.message);
    }
    pt_poser_destroy(poser);
    pt_editor_release(&editor);
    pt_block_release(document);
    return !good;
}
