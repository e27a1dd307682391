#include "render/text/label_edits.h"

#include <unistd.h>

#include "os/file.h"
#include "render/text/font.h"

enum { MAX_FONT_MEGABYTES = 64 };

pt_status pt_document_set_caption(const pt_document **document, const char *text, pt_error *error)
{
    const char *caption = text ? pt_block_from_text(text) : NULL;
    pt_document *own = caption || !text ? pt_document_edit(document) : NULL;
    if (own) {
        pt_text_link_assign(&own->caption, caption);
    }
    pt_block_release(caption);
    return own ? PT_OK : pt_fail_memory(error);
}

static pt_status read_font_file(const char *path, pt_buffer *contents, pt_error *error)
{
    int descriptor = -1;
    size_t size = 0;
    if (pt_file_open_regular(path, &descriptor, &size, error) != PT_OK) {
        return error->status;
    }
    const pt_status status =
        size <= (size_t)MAX_FONT_MEGABYTES * 1000 * 1000
            ? pt_file_read_stream(descriptor, path, contents, error)
            : pt_fail(error, PT_BAD_INPUT, "%s: a font can be %d MB at most", path, MAX_FONT_MEGABYTES);
    close(descriptor);
    return status == PT_OK && contents->size == 0
               ? pt_fail(error, PT_BAD_INPUT, "%s: the file is empty", path)
               : status;
}

/* Reads the glyphs of ASCII, so that most damage is reported with the file's name. */
static pt_status check_font(const uint8_t *bytes, pt_error *error)
{
    pt_font *font = NULL;
    if (pt_font_open(bytes, &font, error) != PT_OK) {
        return error->status;
    }
    pt_status status = PT_OK;
    for (int character = ' '; status == PT_OK && character <= '~'; character++) {
        pt_glyph_metrics metrics;
        status = font->measure(font, font->find_glyph(font, character), &metrics, error);
    }
    font->close(font);
    return status;
}

/* The caller releases *font, also on failure. */
static pt_status read_font(const char *path, const uint8_t **font, pt_error *error)
{
    pt_buffer contents = {0};
    pt_status status = read_font_file(path, &contents, error);
    uint8_t *bytes =
        status == PT_OK && contents.bytes ? pt_block_create(&pt_bytes_type, (int)contents.size) : NULL;
    if (bytes) {
        memcpy(bytes, contents.bytes, contents.size);
        status = check_font(bytes, error) == PT_OK ? PT_OK : pt_fail_in(error, path);
    } else if (status == PT_OK) {
        status = pt_fail_memory(error);
    }
    pt_buffer_release(&contents);
    *font = bytes;
    return status;
}

pt_status pt_document_load_font(const pt_document **document, const char *path, pt_error *error)
{
    const uint8_t *font = NULL;
    if (path && read_font(path, &font, error) != PT_OK) {
        pt_block_release(font);
        return error->status;
    }
    pt_document *own = pt_document_edit(document);
    if (!own) {
        pt_block_release(font);
        return pt_fail_memory(error);
    }
    pt_block_release(own->font);
    own->font = font;
    return PT_OK;
}
