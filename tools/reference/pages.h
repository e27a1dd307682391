/* What is written from the program's tables of options, commands and keys. Each goes to standard output. */
#ifndef PAGES_H
#define PAGES_H

#include "tui/poser_parts.h"

#define ABOUT_ORDER                                                                                    \
    "Files load, then `--action` and `--time` apply, then `-s` and `-e` in the order given, then the " \
    "output is made.\n"
#define ABOUT_STATUS "The exit status is 0 when done, 1 on failure and 2 for a wrong command line.\n"
#define ABOUT_LANGUAGE                                                                                       \
    "Commands go one to a line, after `:` in the poser, after `-e`, or in a script. `#`, first on its line " \
    "or standing\n"                                                                                          \
    "alone, starts a comment. Double quotes hold any name, with `\\\"` and `\\\\`. Coordinates are world "   \
    "space:\n"                                                                                               \
    "right-handed, Y up, in the file's own units. The first command that fails stops a script, and `-o` is " \
    "then not\n"                                                                                             \
    "written. The last four groups exist only in the poser.\n"

void print_markdown(const pt_poser *poser);
void print_man_page(const pt_poser *poser);
void print_bash_completion(const pt_poser *poser);
void print_zsh_completion(const pt_poser *poser);
void print_fish_completion(const pt_poser *poser);

#endif
