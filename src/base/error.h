/* Errors are values: a status for the program and one line for the user. */
#ifndef PT_BASE_ERROR_H
#define PT_BASE_ERROR_H

#define PT_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

typedef enum pt_status {
    PT_OK = 0,
    PT_BAD_INPUT, /* a file or a command is wrong, or past a limit */
    PT_BAD_USAGE, /* the command line is wrong */
    PT_IO,
    PT_NO_MEMORY,
    PT_CANCELLED,
    PT_UNSUPPORTED, /* a library or a program is missing, or a file is in a later format */
} pt_status;

typedef struct pt_error {
    pt_status status;
    char message[512]; /* one line, no final full stop, no control characters */
} pt_error;

void pt_error_set(pt_error *error, pt_status status, const char *format, ...) PT_PRINTF(3, 4);

/* Puts "LOCATION: " before the message, as an error travels up to callers that know more. */
void pt_error_locate(pt_error *error, const char *format, ...) PT_PRINTF(2, 3);

/* As pt_error_locate, with a plain name. Returns the status, for `return pt_fail_in(...)`. */
static inline pt_status pt_fail_in(pt_error *error, const char *location)
{
    pt_error_locate(error, "%s", location);
    return error->status;
}

/* pt_fail and pt_fail_memory fill *error and yield the status, for `return pt_fail(...)`. They are macros so
 * that static analysis sees which status comes out. */
#define pt_fail(error, status, ...) (pt_error_set(error, status, __VA_ARGS__), (pt_status)(status))
#define pt_fail_memory(error) pt_fail(error, PT_NO_MEMORY, "out of memory")

/* Receives messages that do not end the work, such as warnings. A zeroed reporter drops them. */
typedef struct pt_reporter {
    void (*report)(void *context, const char *line);
    void *context;
} pt_reporter;

void pt_report(const pt_reporter *reporter, const char *format, ...) PT_PRINTF(2, 3);

#endif
