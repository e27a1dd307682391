#include "io/gltf/read/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "io/common/base64.h"
#include "io/common/sidecar_path.h"

static pt_status read_data(const char *uri, pt_buffer *contents, pt_error *error)
{
    const char *marker = strstr(uri, ";base64,");
    if (!marker) {
        return pt_fail(error, PT_BAD_INPUT, "a data URI must be base64");
    }
    const char *text = strchr(marker, ',') + 1;
    const char *wrong = pt_base64_decode(text, strlen(text), contents);
    if (wrong) {
        return pt_fail(error, PT_BAD_INPUT, "character %td of the data URI is not base64", wrong - uri);
    }
    return pt_buffer_check(contents, error);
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

pt_status pt_uri_read(const char *uri, const pt_source *model, pt_buffer *contents, pt_error *error)
{
    if (strncasecmp(uri, "data:", 5) == 0) {
        return read_data(uri, contents, error);
    }
    pt_buffer name = {0};
    append_percent_decoded(&name, uri);
    const char *text = pt_buffer_text(&name);
    const pt_status status =
        name.failed ? pt_fail_memory(error) : pt_sidecar_read(model, text, contents, error);
    pt_buffer_release(&name);
    return status;
}
