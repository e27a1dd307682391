#include "commands/command.h"

#include <assert.h>

void pt_command_table_add(pt_command_table *table, pt_command_group group)
{
    int count = 0;
    while (table->groups[count].commands) {
        count++;
    }
    assert(count < PT_MAX_COMMAND_GROUPS);
    table->groups[count] = group;
}
