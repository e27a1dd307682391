#include "io/collada/collada.h"

#include <string.h>

#include "io/common/tokenizer.h"
#include "io/document/archive.h"
#include "os/child_process.h"
#include "os/dynamic_library.h"

enum { HEAD_SIZE = 1 << 16 };

bool pt_collada_recognise(const pt_source *source)
{
    static const char ROOT[] = "<COLLADA";
    return pt_tokenizer_first_word(source->bytes, source->size, NULL).text[0] == '<' &&
           memmem(source->bytes, source->size < HEAD_SIZE ? source->size : HEAD_SIZE, ROOT, strlen(ROOT));
}

#ifdef PT_ASSIMP_LIBRARY

#include "io/collada/reader.h"

/* The reply is any number of warnings and paths of files that were read, each ending in a zero, then a
 * failure or a result. */
enum { WARNING = 'W', INPUT = 'I', FAILURE = 'F', RESULT = 'R' };

static void send_warning(void *context, const char *line)
{
    pt_buffer_append(context, &(char){WARNING}, 1);
    pt_buffer_append(context, line, strlen(line) + 1);
}

static pt_status write_archive(const pt_source *source, pt_buffer *archive, pt_error *error)
{
    const pt_document *document = NULL;
    pt_archive_writer writer = {0};
    if (pt_collada_convert(source, &document, error) != PT_OK) {
        return error->status;
    }
    return pt_archive_write(&writer, PT_DOCUMENT_MAGIC, document, archive, error);
}

/* Runs in a process that ends right after, so nothing is released. */
static void convert_in_child(const void *context, pt_buffer *reply)
{
    pt_source source = *(const pt_source *)context;
    pt_load_options options = *source.options;
    options.warnings = (pt_reporter){send_warning, reply};
    pt_overwrite_guard guard = {0};
    options.guard = &guard;
    source.options = &options;
    pt_buffer result = {0};
    pt_error error = {0};
    const bool good = write_archive(&source, &result, &error) == PT_OK;
    for (int i = 0; i < pt_count(guard.inputs); i++) {
        pt_buffer_printf(reply, "%c%s%c", INPUT, guard.inputs[i].path, 0);
    }
    pt_buffer_append(reply, &(char){good ? RESULT : FAILURE}, 1);
    pt_buffer_append(reply, good ? (const void *)result.bytes : &error, good ? result.size : sizeof error);
}

/* Leaves only the result in the buffer. */
static pt_status unpack_reply(const pt_load_options *options, pt_buffer *reply, pt_error *error)
{
    const char *text = pt_buffer_text(reply);
    size_t at = 0;
    for (; at < reply->size && text[at] == WARNING; at += strlen(text + at) + 1) {
        pt_report(&options->warnings, "%s", text + at + 1);
    }
    for (; at < reply->size && text[at] == INPUT; at += strlen(text + at) + 1) {
        if (pt_overwrite_guard_add_input(options->guard, text + at + 1, PT_INPUT_NEEDED, error) != PT_OK) {
            return error->status;
        }
    }
    if (at + 1 + sizeof *error == reply->size && text[at] == FAILURE) {
        memcpy(error, text + at + 1, sizeof *error);
        return error->status;
    }
    if (at >= reply->size || reply->failed) {
        return pt_fail_memory(error);
    }
    reply->size -= at + 1;
    memmove(reply->bytes, reply->bytes + at + 1, reply->size);
    return PT_OK;
}

/* The limits are far above what a valid file needs. Reading the archive validates all that is in it. */
pt_status pt_collada_read(const pt_source *source, const pt_document **document, pt_error *error)
{
    const pt_child_limits limits = {20 + 1e-6 * (double)source->size, ((size_t)4 << 30) + 256 * source->size};
    pt_buffer bytes = {0};
    pt_status status =
        pt_run_in_child_process(convert_in_child, source, "the Collada reader", limits, &bytes, error);
    if (status == PT_OK) {
        status = unpack_reply(source->options, &bytes, error);
    }
    if (status == PT_OK) {
        status = pt_archive_read(&(pt_source){source->path, bytes.bytes, bytes.size, source->options},
                                 document, error);
    }
    pt_buffer_release(&bytes);
    return status;
}

#else

pt_status pt_collada_read(const pt_source *source, const pt_document **document, pt_error *error)
{
    (void)source;
    (void)document;
    return pt_fail_built_without("Collada", "libassimp-dev and libxml2-dev", error);
}

#endif
