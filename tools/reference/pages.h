/* Pages generated from the program's tables of options, commands and keys, and printed to standard output. */
#ifndef PAGES_H
#define PAGES_H

#include "tui/poser_parts.h"

#define ABOUT_ORDER                                                                                      \
    "posetty loads the files, applies `--action` and `--time`, runs `-s` and `-e` in the order given,\n" \
    "and then writes the output.\n"
#define ABOUT_STATUS "The exit status is 0 on success, 1 on failure and 2 for an invalid command line.\n"
#define ABOUT_LANGUAGE                                                                                     \
    "Type a command after `:` in the poser, pass it with `-e`, or write one on each line of a script.\n"   \
    "A `#` starts a comment if it begins the line or stands alone. Put a name that has spaces in double\n" \
    "quotes, and write `\\\"` and `\\\\` for a quote or a backslash in it. Coordinates are in world "      \
    "space,\n"                                                                                             \
    "which is right-handed with Y up, in the file's own units. A SHARE is a number from 0 to 1.\n"         \
    "If a command fails, the script stops and the `-o` output is not written.\n"                           \
    "The last four groups of commands are available only in the poser.\n"

void print_markdown(const pt_poser *poser);
void print_man_page(const pt_poser *poser);
void print_bash_completion(const pt_poser *poser);
void print_zsh_completion(const pt_poser *poser);
void print_fish_completion(const pt_poser *poser);

#endif
