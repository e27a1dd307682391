#include "cli/figure/panel_commands.h"

#include "commands/run.h"

static pt_status refuse(const pt_call *call)
{
    return pt_fail(call->error, PT_BAD_INPUT,
                   "commands run once for each panel, so they cannot write files; choose one motion with "
                   "--action and no grid or overlay, or use `posetty run`");
}

static const pt_command WRITERS[] = {
    {"save", "[TEXT...]", "", refuse},
    {"w", "[TEXT...]", "", refuse},
    {"w!", "[TEXT...]", "", refuse},
    {"wq", "[TEXT...]", "", refuse},
    {"export", "[TEXT...]", "", refuse},
    {"render", "[TEXT...]", "", refuse},
    {"compare", "[TEXT...]", "", refuse},
    {"humanoid save", "[TEXT...]", "", refuse},
    {0},
};

/* Of two commands with one name, the first is found. */
pt_command_table pt_panel_commands(void)
{
    pt_command_table table = {{{NULL, WRITERS, NULL}}};
    for (const pt_command_group *group = pt_builtin_commands.groups; group->commands; group++) {
        pt_command_table_add(&table, *group);
    }
    return table;
}
