/* posetty(1) */
#include <string.h>

#include "cli/help.h"
#include "cli/option_table.h"
#include "commands/usage.h"
#include "pages.h"
#include "posetty.h"

/* Markdown's backquotes become bold, and a dot or quote that starts a line is escaped for roff. */
static void print_text(const char *text)
{
    bool is_code = false;
    for (const char *at = text; *at; at++) {
        if ((at == text || at[-1] == '\n') && (*at == '.' || *at == '\'')) {
            fputs("\\&", stdout);
        }
        if (*at == '`' && strchr(text, '`') != strrchr(text, '`')) {
            is_code = !is_code;
            fputs(is_code ? "\\fB" : "\\fR", stdout);
        } else if (*at == '\\' || *at == '-') {
            fputs(*at == '-' ? "\\-" : "\\e", stdout);
        } else {
            putchar(*at);
            fputs(*at == '|' ? "\\:" : "", stdout); /* a long choice may break here */
        }
    }
}

/* Starts an entry, and leaves its heading's line open. */
static void print_heading(const char *prefix, const char *name, const char *rest)
{
    fputs(".TP\n\\fB", stdout);
    print_text(prefix);
    print_text(name);
    fputs(rest && *rest ? "\\fR " : "\\fR", stdout);
    print_text(rest ? rest : "");
}

static void print_body(const char *text)
{
    putchar('\n');
    print_text(text);
    putchar('\n');
}

static void print_command_line(void)
{
    puts(".SH SYNOPSIS");
    for (const pt_subcommand_entry *own = pt_subcommand_table;
         own < pt_subcommand_table + PT_SUBCOMMAND_COUNT; own++) {
        print_heading(*own->name ? "posetty " : "posetty", own->name, own->usage);
        print_body(own->summary);
    }
    puts(".SH DESCRIPTION");
    print_text(PT_ABOUT_FILES ABOUT_ORDER
               "In the poser, `?` lists the keys, `:tutorial` starts a short lesson and `:q` quits.\n");
    puts(".SH OPTIONS");
    pt_option option;
    for (int i = 0; (option = pt_option_at(i)).name; i++) {
        char prefix[16];
        snprintf(prefix, sizeof prefix, "%s%s--", option.short_name ? option.short_name : "",
                 option.short_name ? ", " : "");
        print_heading(prefix, option.name, option.syntax);
        print_body(option.summary);
    }
}

static void print_examples(void)
{
    static const char *const EXAMPLES[][2] = {
        {"hero.glb", "Pose a character. `q`, `w` and `e` drag a joint, `a` keys the pose and `p` plays."},
        {"render hero.glb --action Walk -o walk.gif", "Render an action as a GIF. This needs no terminal."},
        {"export hero.glb dance.bvh -o dance.glb",
         "Retarget a motion-capture clip to a character, and export the result."},
    };
    puts(".SH EXAMPLES");
    for (int i = 0; i < PT_COUNT_OF(EXAMPLES); i++) {
        print_heading("posetty ", EXAMPLES[i][0], NULL);
        print_body(EXAMPLES[i][1]);
    }
}

static void print_keys(const pt_poser *poser, const pt_command *command)
{
    const char *separator = "Keys: ";
    for (const pt_key_binding *own = poser->bindings; own < poser->bindings + pt_count(poser->bindings);
         own++) {
        if (pt_command_find_for_line(&poser->commands, own->line) == command) {
            printf("%s\\fB", separator);
            print_text(pt_mode_key_to_name(own->trigger).text);
            fputs("\\fR", stdout);
            const char *arguments = own->line + strlen(command->name);
            fputs(*arguments ? " (" : "", stdout);
            print_text(arguments + (*arguments == ' '));
            fputs(*arguments ? ")" : "", stdout);
            separator = ", ";
        }
    }
    fputs(*separator == ',' ? ".\n" : "", stdout);
}

static void print_commands(const pt_poser *poser)
{
    puts(".SH COMMANDS");
    print_text(ABOUT_LANGUAGE);
    for (const pt_command_group *group = poser->commands.groups; group->commands; group++) {
        if (group->title) {
            printf(".SS \"%s\"\n", group->title);
        }
        for (const pt_command *command = group->commands; command->name; command++) {
            print_heading("", command->name, command->usage);
            print_body(command->summary);
            print_keys(poser, command);
        }
    }
}

void print_man_page(const pt_poser *poser)
{
    puts(".TH POSETTY 1 \"\" \"posetty " POSETTY_VERSION "\"\n.nh\n.ad l\n.SH NAME\nposetty \\- " PT_PURPOSE);
    print_command_line();
    print_examples();
    print_commands(poser);
    puts(".SH FILES");
    print_heading("", "$XDG_CONFIG_HOME/posetty/config", "or ~/.config/posetty/config");
    print_body("Commands, such as `bind`, that the poser runs when it starts.");
    print_heading("", "$XDG_STATE_HOME/posetty", "or ~/.local/state/posetty");
    print_body("The journals that `--recover` reads.");
    puts(".SH EXIT STATUS\n" ABOUT_STATUS ".SH SEE ALSO");
    puts("The manual is in share/doc/posetty, under the prefix where posetty is installed.");
}
