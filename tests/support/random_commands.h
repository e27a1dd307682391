/* A line for every command that changes a document, for runs at random. J stands for a joint and N for a
 * number. */
#ifndef RANDOM_COMMANDS_H
#define RANDOM_COMMANDS_H

enum {
    MAX_RANDOM_COMMANDS = 400,
    MESH_COMMAND_COUNT = 12 /* the last commands, which work on every vertex or spoil the humanoid map */
};

extern const char *const random_commands[];
extern const int random_command_count;

#endif
