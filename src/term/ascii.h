/* The ASCII characters that stand in for patterns of dots. */
#ifndef PT_TERM_ASCII_H
#define PT_TERM_ASCII_H

/* The stroke that is most like a line through a cell. The pattern has a bit for each of 2x4 dots, in rows
 * from the top left, and is not empty. */
char pt_ascii_for_line(int pattern);

/* A character as dense as 0..8 dots of shading. */
char pt_ascii_for_shade(int dot_count);

#endif
