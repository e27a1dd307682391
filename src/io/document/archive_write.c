#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/limits.h"
#include "base/text.h"
#include "io/document/archive.h"
#include "io/document/schema.h"
#include "io/json_text.h"
#include "scene/check.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "arrays of numbers are written as they lie in memory");

typedef struct writing {
    pt_archive_writer *writer;
    pt_buffer waiting[PT_KIND_COUNT]; /* pointers to the blocks that are to be written */
    pt_buffer *out;
    bool out_of_memory, not_finite;
} writing;

void pt_archive_writer_release(pt_archive_writer *writer)
{
    for (int i = 0; i < writer->capacity; i++) {
        pt_block_release(writer->entries[i].block);
    }
    free(writer->entries);
    *writer = (pt_archive_writer){0};
}

/* The block's entry, or the empty one where it would go. */
static pt_archive_entry *find_entry(const pt_archive_writer *writer, const void *block)
{
    const size_t mask = (size_t)writer->capacity - 1;
    size_t slot = (size_t)((uintptr_t)block * 0x9e3779b97f4a7c15U >> 32) & mask;
    while (writer->entries[slot].block && writer->entries[slot].block != block) {
        slot = (slot + 1) & mask;
    }
    return &writer->entries[slot];
}

static bool make_room(pt_archive_writer *writer)
{
    if (2 * writer->count < writer->capacity) {
        return true;
    }
    pt_archive_writer grown = *writer;
    grown.capacity = pt_max(4 * writer->capacity, 256);
    grown.entries = calloc((size_t)grown.capacity, sizeof *grown.entries);
    if (!grown.entries) {
        return false;
    }
    for (int i = 0; i < writer->capacity; i++) {
        if (writer->entries[i].block) {
            *find_entry(&grown, writer->entries[i].block) = writer->entries[i];
        }
    }
    free(writer->entries);
    *writer = grown;
    return true;
}

static void enlist(writing *job, pt_kind kind, const void *block)
{
    job->out_of_memory |= !make_room(job->writer);
    pt_archive_entry *entry = block && !job->out_of_memory ? find_entry(job->writer, block) : NULL;
    if (entry && !entry->block) {
        entry->block = pt_block_share(block);
        job->writer->count++;
        pt_buffer_append(&job->waiting[kind], &block, sizeof block);
        job->out_of_memory |= job->waiting[kind].failed;
    }
}

static const void *pointer_at(const void *base, size_t offset)
{
    const void *pointer = NULL;
    memcpy(&pointer, (const char *)base + offset, sizeof pointer);
    return pointer;
}

static void enlist_links(writing *job, const pt_schema *schema, const void *block)
{
    for (int i = 0; schema->fields && i < pt_count(block); i++) {
        for (const pt_field *field = schema->fields; field->name; field++) {
            if (field->type == PT_FIELD_LINK) {
                enlist(job, field->linked,
                       pointer_at(block, (size_t)i * schema->type->element_size + field->offset));
            }
        }
    }
}

static void write_floats(writing *job, const char *value, int count)
{
    pt_buffer_append_text(job->out, count > 1 ? "[" : "");
    for (int i = 0; i < count; i++) {
        float number = 0;
        memcpy(&number, value + (size_t)i * sizeof number, sizeof number);
        job->not_finite |= !isfinite(number);
        pt_buffer_printf(job->out, "%s%.9g", i > 0 ? "," : "", (double)number);
    }
    pt_buffer_append_text(job->out, count > 1 ? "]" : "");
}

static void write_whole(const writing *job, const pt_field *field, const char *value)
{
    int number = 0;
    memcpy(&number, value, sizeof number);
    if (field->type == PT_FIELD_INT) {
        pt_buffer_printf(job->out, "%d", number);
        return;
    }
    pt_buffer_printf(job->out, "\"%s\"", pt_text_choice_name(field->choices, number).text);
}

static void write_value(writing *job, const pt_field *field, const char *value)
{
    switch (field->type) {
    case PT_FIELD_FLAG:
        pt_buffer_append_text(job->out, *value ? "true" : "false");
        break;
    case PT_FIELD_FLOATS:
        write_floats(job, value, field->count);
        break;
    case PT_FIELD_TEXT:
        pt_json_write_text(job->out, pointer_at(value, 0));
        break;
    case PT_FIELD_LINK:
        pt_buffer_printf(job->out, "%d", find_entry(job->writer, pointer_at(value, 0))->record);
        break;
    default:
        write_whole(job, field, value);
    }
}

static bool is_blank(const pt_schema *schema, const pt_field *field, const char *value)
{
    const char *blank = schema->blank;
    for (size_t i = 0; i < pt_field_size(field); i++) {
        if (value[i] != (blank ? blank[field->offset + i] : 0)) {
            return false;
        }
    }
    return true;
}

static void write_element(writing *job, const pt_schema *schema, const char *element)
{
    const char *separator = "";
    pt_buffer_append_text(job->out, "{");
    for (const pt_field *field = schema->fields; field->name; field++) {
        if (!is_blank(schema, field, element + field->offset)) {
            pt_buffer_printf(job->out, "%s\"%s\":", separator, field->name);
            write_value(job, field, element + field->offset);
            separator = ",";
        }
    }
    pt_buffer_append_text(job->out, "}");
}

static void write_record(writing *job, const pt_schema *schema, const void *block)
{
    pt_buffer *out = job->out;
    const size_t start = out->size;
    const size_t element_size = schema->type->element_size;
    uint32_t size = 0;
    pt_buffer_append(out, schema->tag, PT_TAG_SIZE);
    pt_buffer_append(out, &size, sizeof size);
    if (schema->fields) {
        pt_buffer_append_text(out, "{\"items\":[");
        for (int i = 0; i < pt_count(block); i++) {
            pt_buffer_append_text(out, i > 0 ? "," : "");
            write_element(job, schema, (const char *)block + (size_t)i * element_size);
        }
        pt_buffer_append_text(out, "]}");
    } else {
        pt_buffer_append(out, block, (size_t)pt_count(block) * element_size);
    }
    for (int i = 0; schema->type == &pt_floats_type && i < pt_count(block); i++) {
        job->not_finite |= !isfinite(((const float *)block)[i]);
    }
    if (!out->failed) {
        size = (uint32_t)(out->size - start - PT_TAG_SIZE - sizeof size);
        memcpy(out->bytes + start + PT_TAG_SIZE, &size, sizeof size);
        const uint32_t checksum = (uint32_t)crc32_z(0, out->bytes + start, out->size - start);
        pt_buffer_append(out, &checksum, sizeof checksum);
    }
    find_entry(job->writer, block)->record = ++job->writer->record_count;
}

/* Blocks are found from the document down, and written from the bottom up, so a link is always to an earlier
 * record. */
pt_status pt_archive_write(pt_archive_writer *writer, const char *magic, const pt_document *document,
                           pt_buffer *out, pt_error *error)
{
    if (pt_check_document(document, error) != PT_OK) {
        pt_error_locate(error, "it would not open again");
        return error->status;
    }
    writing job = {.writer = writer, .out = out};
    if (writer->record_count == 0) {
        pt_buffer_append(out, magic, PT_MAGIC_SIZE);
        pt_buffer_append(out, &(uint32_t){PT_ARCHIVE_VERSION}, sizeof(uint32_t));
    }
    enlist(&job, PT_KIND_DOCUMENT, document);
    for (int kind = PT_KIND_COUNT - 1; kind >= 0; kind--) {
        for (size_t at = 0; at < job.waiting[kind].size; at += sizeof(void *)) {
            enlist_links(&job, &pt_schemas[kind], pointer_at(job.waiting[kind].bytes, at));
        }
    }
    for (int kind = 0; kind < PT_KIND_COUNT; kind++) {
        for (size_t at = 0; !job.out_of_memory && at < job.waiting[kind].size; at += sizeof(void *)) {
            write_record(&job, &pt_schemas[kind], pointer_at(job.waiting[kind].bytes, at));
        }
        pt_buffer_release(&job.waiting[kind]);
    }
    if (job.not_finite) {
        return pt_fail(error, PT_BAD_INPUT,
                       "the document has a number that is not finite; undo the edit that made it");
    }
    if (out->size > PT_MAX_FILE_BYTES) {
        return pt_fail(error, PT_BAD_INPUT, "the document is past the limit of %d bytes", PT_MAX_FILE_BYTES);
    }
    return job.out_of_memory ? pt_fail_memory(error) : pt_buffer_check(out, error);
}
