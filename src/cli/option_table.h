/* The subcommands and the options. Parsing, --help, the man page and the shells' completions all read
 * these tables. */
#ifndef PT_CLI_OPTION_TABLE_H
#define PT_CLI_OPTION_TABLE_H

#include "cli/options.h"

typedef struct pt_subcommand_entry {
    const char *name;
    const char *usage; /* the syntax of what follows the name */
    const char *summary;
} pt_subcommand_entry;

extern const pt_subcommand_entry pt_subcommand_table[PT_SUBCOMMAND_COUNT];

typedef struct pt_option {
    const char *name;
    const char *short_name;
    const char *syntax; /* of the option's value; NULL if it takes none */
    const char *summary;
    bool (*read)(pt_options *options, const char *value); /* NULL for a setting of the picture */
    const char *expected; /* completes "must be ..." where the syntax does not tell enough */
} pt_option;

/* Indexes the options proper, and then the settings of a picture. Past the last, the name is NULL. */
pt_option pt_option_at(int index);

/* Stores an option's value. False if the value is invalid. */
bool pt_option_read(const pt_option *option, const char *value, pt_options *options);

#endif
