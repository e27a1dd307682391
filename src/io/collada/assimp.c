#include "io/collada/assimp.h"

#include <string.h>

#include "base/isolate.h"
#include "base/library.h"
#include "io/document/archive.h"
#include "io/tokens.h"

enum { HEAD_SIZE = 1 << 16 };

static bool mentions(const pt_source *source, size_t within, const char *text)
{
    return memmem(source->bytes, within < source->size ? within : source->size, text, strlen(text)) != NULL;
}

bool pt_collada_recognise(const pt_source *source)
{
    return pt_tokens_first_word(source->bytes, source->size, NULL).text[0] == '<' &&
           mentions(source, HEAD_SIZE, "<COLLADA");
}

#ifdef PT_ASSIMP_LIBRARY

#include "io/collada/assimp_reader.h"

/* The reply is any number of warnings, each a line that ends in a zero, then a failure or a result. */
enum { WARNING = 'W', FAILURE = 'F', RESULT = 'R' };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

typedef struct request {
    const pt_source *source;
    const char *extension; /* by which Assimp knows the format */
    pt_status (*work)(const pt_source *source, const char *extension, pt_buffer *result, pt_error *error);
} request;

static void send_warning(void *context, const char *line)
{
    pt_buffer_append(context, &(char){WARNING}, 1);
    pt_buffer_append(context, line, strlen(line) + 1);
}

/* Runs in a process that ends right after, so neither this nor the work releases anything. */
static void answer(const void *context, pt_buffer *reply)
{
    const request *asked = context;
    pt_load_options options = *asked->source->options;
    options.warnings = (pt_reporter){send_warning, reply};
    pt_source source = *asked->source;
    source.options = &options;
    if (mentions(&source, strlen(BYTE_ORDER_MARK), BYTE_ORDER_MARK)) {
        source.bytes += strlen(BYTE_ORDER_MARK);
        source.size -= strlen(BYTE_ORDER_MARK);
    }
    pt_buffer result = {0};
    pt_error error = {0};
    const bool good = asked->work(&source, asked->extension, &result, &error) == PT_OK;
    pt_buffer_append(reply, &(char){good ? RESULT : FAILURE}, 1);
    pt_buffer_append(reply, good ? (const void *)result.bytes : &error, good ? result.size : sizeof error);
}

/* Leaves only the result in the buffer. */
static pt_status unwrap(const pt_reporter *warnings, pt_buffer *reply, pt_error *error)
{
    const char *text = pt_buffer_text(reply);
    size_t at = 0;
    for (; at < reply->size && text[at] == WARNING; at += strlen(text + at) + 1) {
        pt_report(warnings, "%s", text + at + 1);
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

/* The allowance is far more than a sound file takes. */
static pt_status ask(const request *asked, pt_buffer *result, pt_error *error)
{
    const size_t size = asked->source->size;
    const pt_allowance allowance = {20 + 1e-6 * (double)size, ((size_t)4 << 30) + 256 * size};
    return pt_isolate(answer, asked, "Assimp", allowance, result, error) == PT_OK
               ? unwrap(&asked->source->options->warnings, result, error)
               : error->status;
}

/* An archive has a bookmark, and a model has none. */
static pt_status set_bookmark(const pt_document **document, pt_bookmark bookmark, pt_error *error)
{
    pt_document *own = pt_document_edit(document);
    if (own) {
        own->bookmark = bookmark;
    }
    return own ? PT_OK : pt_fail_memory(error);
}

static pt_status write_archive(const pt_source *source, const char *extension, pt_buffer *archive,
                               pt_error *error)
{
    const pt_document *document = NULL;
    pt_archive_writer writer = {0};
    if (pt_assimp_convert(source, extension, &document, error) != PT_OK ||
        set_bookmark(&document, (pt_bookmark){.joint = PT_NO_BONE, .orbit.zoom = 1}, error) != PT_OK) {
        return error->status;
    }
    return pt_archive_write(&writer, PT_DOCUMENT_MAGIC, document, archive, error);
}

/* Reading the archive checks all that is in it. */
static pt_status read_as(const pt_source *source, const char *extension, const pt_document **document,
                         pt_error *error)
{
    pt_buffer bytes = {0};
    pt_status status = ask(&(request){source, extension, write_archive}, &bytes, error);
    if (status == PT_OK) {
        status = pt_archive_read(&(pt_source){source->path, bytes.bytes, bytes.size, source->options},
                                 document, error);
    }
    pt_buffer_release(&bytes);
    return status == PT_OK ? set_bookmark(document, (pt_bookmark){0}, error) : status;
}

#else

static pt_status fail_without_assimp(const char *what, pt_error *error)
{
    return pt_library_fail_left_out(what, "libassimp-dev", error);
}

static pt_status read_as(const pt_source *source, const char *extension, const pt_document **document,
                         pt_error *error)
{
    (void)source;
    (void)document;
    return fail_without_assimp(strcmp(extension, "fbx") == 0 ? "FBX" : "Collada", error);
}

#endif

pt_status pt_collada_read(const pt_source *source, const pt_document **document, pt_error *error)
{
    return read_as(source, "dae", document, error);
}
