#include "formats/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"

static int base64_digit(char letter)
{
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A';
    }
    if (letter >= 'a' && letter <= 'z') {
        return letter - 'a' + 26;
    }
    if (letter >= '0' && letter <= '9') {
        return letter - '0' + 52;
    }
    if (letter == '+' || letter == '-') {
        return 62;
    }
    return letter == '/' || letter == '_' ? 63 : -1;
}

static pt_status read_data(const char *uri, pt_buffer *contents, pt_error *error)
{
    const char *marker = strstr(uri, ";base64,");
    if (!marker) {
        return pt_fail(error, PT_BAD_INPUT, "a data URI must be base64");
    }
    if (!pt_buffer_reserve(contents, strlen(marker))) {
        return pt_fail_memory(error);
    }
    unsigned bits = 0;
    int bit_count = 0;
    for (const char *letter = strchr(marker, ',') + 1; *letter && *letter != '='; letter++) {
        const int digit = base64_digit(*letter);
        if (digit >= 0) {
            bits = bits << 6 | (unsigned)digit;
            bit_count += 6;
        } else if (!isspace((unsigned char)*letter)) {
            return pt_fail(error, PT_BAD_INPUT, "character %td of the data URI is not base64", letter - uri);
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            contents->bytes[contents->size++] = (uint8_t)(bits >> bit_count);
        }
    }
    return PT_OK;
}

/* A zero would end the path early, so "%00" stays as it is. */
static void append_percent_decoded(pt_buffer *path, const char *uri)
{
    for (; *uri; uri++) {
        char letter = *uri;
        if (letter == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]) &&
            strncmp(uri, "%00", 3) != 0) {
            const char digits[] = {uri[1], uri[2], 0};
            letter = (char)strtol(digits, NULL, 16);
            uri += 2;
        }
        pt_buffer_append(path, &letter, 1);
    }
}

/* A file that does not exist passes, so that opening it gives the error. */
static bool lies_outside(const char *path, const char *folder)
{
    char *real_path = realpath(path, NULL);
    char *real_folder = realpath(*folder ? folder : ".", NULL);
    bool outside = real_path != NULL;
    if (real_path && real_folder) {
        const size_t length = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
        outside = strncmp(real_path, real_folder, length) != 0 || real_path[length] != '/';
    }
    free(real_path);
    free(real_folder);
    return outside;
}

static pt_status read_file(const char *uri, const char *folder, bool confined, pt_buffer *contents,
                           pt_error *error)
{
    pt_buffer path = {0};
    pt_buffer_append_text(&path, *uri == '/' ? "" : folder);
    append_percent_decoded(&path, uri);
    const char *text = pt_buffer_text(&path);
    pt_status status = pt_buffer_check(&path, error);
    if (status == PT_OK && confined && lies_outside(text, folder)) {
        status = pt_fail(error, PT_BAD_INPUT,
                         "\"%.120s\" is outside the model's folder; --outside-buffers allows that", uri);
    }
    if (status == PT_OK) {
        status = pt_file_read(text, contents, error);
    }
    pt_buffer_release(&path);
    return status;
}

pt_status pt_uri_read(const char *uri, const char *model_path, bool confined, pt_buffer *contents,
                      pt_error *error)
{
    if (strncasecmp(uri, "data:", 5) == 0) {
        return read_data(uri, contents, error);
    }
    if (strstr(uri, "://")) {
        return pt_fail(error, PT_BAD_INPUT, "\"%.120s\" is a URL, and posetty reads only files", uri);
    }
    const char *slash = strrchr(model_path, '/');
    char *folder = strndup(model_path, slash ? (size_t)(slash - model_path) + 1 : 0);
    const pt_status status =
        folder ? read_file(uri, folder, confined, contents, error) : pt_fail_memory(error);
    free(folder);
    return status;
}
