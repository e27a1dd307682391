#include "formats/assimp.h"

#include <string.h>

#include "base/isolate.h"
#include "formats/archive.h"
#include "formats/gltf.h"

enum { HEAD_SIZE = 4096 };

static bool mentions(const pt_source *source, size_t within, const char *text)
{
    return memmem(source->bytes, within < source->size ? within : source->size, text, strlen(text)) != NULL;
}

const char *pt_assimp_recognise(const pt_source *source)
{
    if (pt_gltf_recognise(source)) {
        return !pt_gltf_needs_draco(source) ? NULL : mentions(source, 4, "glTF") ? "glb" : "gltf";
    }
    if (mentions(source, strlen("Kaydara FBX Binary"), "Kaydara FBX Binary") ||
        mentions(source, HEAD_SIZE, "FBXHeaderExtension:")) {
        return "fbx";
    }
    return mentions(source, HEAD_SIZE, "<COLLADA") ? "dae" : NULL;
}

#ifdef PT_ASSIMP_LIBRARY

#include "formats/assimp_reader.h"

/* Far more than a whole file takes. */
static const double BASE_SECONDS = 20;
static const double SECONDS_A_BYTE = 1e-6;

/* The reply is any number of warnings, each a line that ends in a zero, then a failure or an archive. */
enum { WARNING = 'W', FAILURE = 'F' };

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

typedef struct request {
    const pt_source *source;
    const char *extension;
} request;

static void send_warning(void *context, const char *line)
{
    pt_buffer_append(context, &(char){WARNING}, 1);
    pt_buffer_append(context, line, strlen(line) + 1);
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
    const pt_document *document = NULL;
    pt_archive_writer writer = {0};
    pt_buffer archive = {0};
    pt_error error = {0};
    if (pt_assimp_convert(&source, asked->extension, &document, &error) == PT_OK &&
        set_bookmark(&document, (pt_bookmark){.joint = PT_NO_BONE, .orbit.zoom = 1}, &error) == PT_OK &&
        pt_archive_write(&writer, PT_DOCUMENT_MAGIC, document, &archive, &error) == PT_OK) {
        pt_buffer_append(reply, archive.bytes, archive.size);
    } else {
        pt_buffer_append(reply, &(char){FAILURE}, 1);
        pt_buffer_append(reply, &error, sizeof error);
    }
}

/* Reading the archive checks all that is in it. */
static pt_status take_reply(const pt_source *source, pt_buffer *reply, const pt_document **document,
                            pt_error *error)
{
    const char *text = pt_buffer_text(reply);
    size_t at = 0;
    for (; at < reply->size && text[at] == WARNING; at += strlen(text + at) + 1) {
        pt_report(&source->options->warnings, "%s", text + at + 1);
    }
    if (at + 1 + sizeof *error == reply->size && text[at] == FAILURE) {
        memcpy(error, text + at + 1, sizeof *error);
        return error->status;
    }
    const pt_source archive = {source->path, reply->bytes + at, at < reply->size ? reply->size - at : 0,
                               source->options};
    return pt_archive_read(&archive, document, error) == PT_OK
               ? set_bookmark(document, (pt_bookmark){0}, error)
               : error->status;
}

pt_status pt_assimp_read(const pt_source *source, const char *extension, const pt_document **document,
                         pt_error *error)
{
    pt_buffer reply = {0};
    pt_status status = pt_isolate(answer, &(request){source, extension}, "Assimp",
                                  BASE_SECONDS + SECONDS_A_BYTE * (double)source->size, &reply, error);
    if (status == PT_OK) {
        status = take_reply(source, &reply, document, error);
    }
    pt_buffer_release(&reply);
    return status;
}

#else

pt_status pt_assimp_read(const pt_source *source, const char *extension, const pt_document **document,
                         pt_error *error)
{
    (void)source;
    (void)document;
    return pt_fail(error, PT_BAD_INPUT,
                   "this .%s needs Assimp, and posetty was built without it: run `make setup clean all`",
                   extension);
}

#endif
