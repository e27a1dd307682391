/* A line for every command that changes a document, for runs at random. J stands for a joint and N for a
 * number. */
#ifndef LINES_H
#define LINES_H

enum {
    MOST_RANDOM_LINES = 200,
    MESH_LINES = 12 /* the last ones, which work on every vertex or spoil the map */
};

extern const char *const random_lines[];
extern const int random_line_count;

#endif
