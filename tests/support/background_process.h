/* Programs that run beside a test, such as servers. */
#ifndef BACKGROUND_PROCESS_H
#define BACKGROUND_PROCESS_H

#include <sys/types.h>

/* Starts a line for sh that ends in an `exec`. The program gets SIGTERM if the test dies. */
pid_t background_start(const char *line);

/* Ends the process and sets *process to 0. Does nothing if *process is 0. */
void background_stop(pid_t *process);

/* Sets the variable PORT to one that is free on loopback. */
void choose_free_port(void);

/* Repeats a line for sh until it succeeds, and fails the test if that takes far too long. */
void wait_for_success(const char *line);

#endif
