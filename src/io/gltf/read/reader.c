#include "io/gltf/read/reader.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* The budget is large enough for thousands of primitives that share one set of vertices. */
enum { FREE_NUMBERS = 1 << 22, NUMBERS_PER_INPUT_BYTE = 1024 };

static void fail_over_budget(pt_gltf_reader *gltf, const cJSON *location)
{
    pt_json_fail(&gltf->json, location,
                 "asks for far more data than a file of %" PRId64 " bytes can describe", gltf->input_bytes);
}

pt_status pt_gltf_charge_budget(pt_gltf_reader *gltf, const cJSON *location, int64_t numbers)
{
    gltf->budget_used += numbers;
    if (gltf->budget_used > FREE_NUMBERS + NUMBERS_PER_INPUT_BYTE * gltf->input_bytes) {
        fail_over_budget(gltf, location);
    }
    return pt_json_status(&gltf->json);
}

void pt_gltf_check_implied_zeros(pt_gltf_reader *gltf, const cJSON *accessor, int64_t count)
{
    /* Zeros stand for offsets or weights of something that the file does store. */
    if (count > FREE_NUMBERS + gltf->input_bytes) {
        fail_over_budget(gltf, accessor);
    }
}

const char *pt_gltf_printable(pt_gltf_reader *gltf, const char *text)
{
    return pt_json_allocated(&gltf->json, pt_text_printable_block(text, (int)strlen(text)));
}

const char *pt_gltf_name(pt_gltf_reader *gltf, const cJSON *item, const char *kind, int index)
{
    char numbered[32];
    snprintf(numbered, sizeof numbered, "%s_%d", kind, index);
    const char *name = pt_json_text(&gltf->json, item, "name", "");
    return pt_gltf_printable(gltf, *name ? name : numbered);
}

const cJSON *pt_gltf_extension(pt_gltf_reader *gltf, const cJSON *object, const char *name)
{
    return pt_json_object(&gltf->json, pt_json_object(&gltf->json, object, "extensions"), name);
}

void pt_gltf_warn_once(pt_gltf_reader *gltf, pt_gltf_warning warning, const char *format, ...)
{
    if (gltf->warned[warning] || gltf->json.failed) {
        return;
    }
    char text[sizeof gltf->json.error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    pt_report(&gltf->source->options->warnings, "%s: %s", gltf->source->path, text);
    gltf->warned[warning] = true;
}
