#include <string.h>
#include <zlib.h>

#include "base/binary_diff.h"
#include "base/block_delta.h"
#include "base/limits.h"
#include "base/text.h"
#include "eval/dependency_graph.h"
#include "io/common/json_write.h"
#include "io/document/archive.h"
#include "io/document/records.h"
#include "model/validate.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "arrays of numbers are written as they lie in memory");

/* A smaller array is written whole. */
enum { MIN_PATCHED_BYTES = 256 };

enum { NOT_WRITTEN_YET = -1 };

typedef struct found_block {
    const void *block;
    const void *earlier; /* the matching block of the previous document, or NULL */
} found_block;

typedef struct write_job {
    pt_archive_writer *writer;
    pt_pointer_map records;                /* of this document's blocks */
    pt_buffer found[PT_RECORD_KIND_COUNT]; /* arrays of found_block */
    pt_buffer *out;
    bool out_of_memory, not_finite;
} write_job;

void pt_archive_writer_release(pt_archive_writer *writer)
{
    pt_block_release(writer->document);
    pt_pointer_map_release(&writer->records);
    *writer = (pt_archive_writer){0};
}

static void collect_block(write_job *job, int kind, found_block found)
{
    if (!found.block) {
        return;
    }
    int *record = pt_pointer_map_at(&job->records, found.block);
    if (record && *record == 0) {
        const int known = pt_pointer_map_get(&job->writer->records, found.block);
        *record = known ? known : NOT_WRITTEN_YET;
        found.earlier = known ? found.block : found.earlier;
        pt_buffer_append(&job->found[kind], &found, sizeof found);
    }
    job->out_of_memory |= !record || job->found[kind].failed;
}

static found_block found_at(const pt_buffer *list, size_t offset)
{
    found_block found;
    memcpy(&found, list->bytes + offset, sizeof found);
    return found;
}

static const void *pointer_at(const void *base, size_t offset)
{
    const void *pointer = NULL;
    memcpy(&pointer, (const char *)base + offset, sizeof pointer);
    return pointer;
}

static void collect_links(write_job *job, const pt_schema *schema, found_block found)
{
    const size_t size = schema->type->element_size;
    const pt_alignment alignment = pt_align_blocks(found.earlier, found.block);
    const pt_field_list list = pt_schema_fields(schema);
    for (int k = 0; k < list.count; k++) {
        const pt_field *field = list.fields[k];
        const int kind = field->linked ? pt_record_kind_of(field->linked) : -1;
        for (int i = 0; kind >= 0 && i < pt_count(found.block); i++) {
            const int aligned = found.earlier ? pt_aligned_element(alignment, i) : -1;
            const void *earlier =
                aligned >= 0 ? pointer_at(found.earlier, (size_t)aligned * size + field->offset) : NULL;
            collect_block(job, kind,
                          (found_block){pointer_at(found.block, (size_t)i * size + field->offset), earlier});
        }
    }
}

static void write_floats(write_job *job, const char *value, int count)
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

static void write_integer_or_choice(const write_job *job, const pt_field *field, const char *value)
{
    int number = 0;
    memcpy(&number, value, sizeof number);
    if (field->type == PT_FIELD_INT) {
        pt_buffer_printf(job->out, "%d", number);
        return;
    }
    pt_buffer_printf(job->out, "\"%s\"", pt_text_choice_name(field->choices, number).text);
}

static void write_value(write_job *job, const pt_field *field, const char *value)
{
    switch (field->type) {
    case PT_FIELD_FLAG:
        pt_buffer_append_text(job->out, *value ? "true" : "false");
        break;
    case PT_FIELD_FLOATS:
        write_floats(job, value, pt_field_float_count(field));
        break;
    case PT_FIELD_DOUBLE:
        pt_buffer_printf(job->out, "%.17g", *(const double *)(const void *)value);
        break;
    case PT_FIELD_COLOUR:
        pt_buffer_printf(job->out, "[%u,%u,%u,%u]", (uint8_t)value[0], (uint8_t)value[1], (uint8_t)value[2],
                         (uint8_t)value[3]);
        break;
    case PT_FIELD_CHARS:
        pt_json_write_text(job->out, value);
        break;
    case PT_FIELD_TEXT:
        pt_json_write_text(job->out, pointer_at(value, 0));
        break;
    case PT_FIELD_LINK:
        pt_buffer_printf(job->out, "%d", pt_pointer_map_get(&job->records, pointer_at(value, 0)));
        break;
    default:
        write_integer_or_choice(job, field, value);
    }
}

static void write_element(write_job *job, const pt_field_list *list, const char *element)
{
    const char *separator = "";
    pt_buffer_append_text(job->out, "{");
    for (int i = 0; i < list->count; i++) {
        const pt_field *field = list->fields[i];
        if (!pt_field_is_default(field, element)) {
            pt_buffer_printf(job->out, "%s\"%s\":", separator, field->name);
            write_value(job, field, element + field->offset);
            separator = ",";
        }
    }
    pt_buffer_append_text(job->out, "}");
}

static void write_whole_block(write_job *job, const pt_schema *schema, const void *block)
{
    pt_buffer *out = job->out;
    const size_t element_size = schema->type->element_size;
    pt_buffer_append(out, pt_record_kinds[pt_record_kind_of(schema)].tag, PT_TAG_SIZE);
    pt_buffer_append(out, &(uint32_t){0}, sizeof(uint32_t));
    if (schema->fields) {
        const pt_field_list list = pt_schema_fields(schema);
        pt_buffer_append_text(out, "{\"items\":[");
        for (int i = 0; i < pt_count(block); i++) {
            pt_buffer_append_text(out, i > 0 ? "," : "");
            write_element(job, &list, (const char *)block + (size_t)i * element_size);
        }
        pt_buffer_append_text(out, "]}");
    } else {
        pt_buffer_append(out, block, (size_t)pt_count(block) * element_size);
    }
}

/* False, with nothing written, if the array is better written whole. */
static bool write_patch(const write_job *job, found_block found)
{
    const size_t size = pt_bytes_of_block(found.block).size;
    if (!found.earlier || size < MIN_PATCHED_BYTES) {
        return false;
    }
    const size_t start = job->out->size;
    const uint32_t words[] = {0, (uint32_t)pt_pointer_map_get(&job->writer->records, found.earlier)};
    pt_buffer_append(job->out, PT_PATCH_TAG, PT_TAG_SIZE);
    pt_buffer_append(job->out, words, sizeof words);
    if (!pt_diff_write_blocks(found.earlier, found.block, job->out)) {
        job->out->size = start;
        return false;
    }
    job->writer->patched_bytes += size;
    return true;
}

/* The payload's size is filled in last. */
static void write_record(write_job *job, const pt_schema *schema, found_block found)
{
    pt_buffer *out = job->out;
    const void *block = found.block;
    const size_t start = out->size;
    if (schema->fields || !write_patch(job, found)) {
        write_whole_block(job, schema, block);
    }
    for (int i = 0; schema->type == &pt_floats_type && i < pt_count(block); i++) {
        job->not_finite |= !isfinite(((const float *)block)[i]);
    }
    if (!out->failed) {
        const uint32_t size = (uint32_t)(out->size - start - PT_TAG_SIZE - sizeof(uint32_t));
        memcpy(out->bytes + start + PT_TAG_SIZE, &size, sizeof size);
        const uint32_t checksum = (uint32_t)crc32_z(0, out->bytes + start, out->size - start);
        pt_buffer_append(out, &checksum, sizeof checksum);
    }
    int *record = pt_pointer_map_at(&job->records, block);
    if (record) {
        *record = ++job->writer->record_count;
    }
    job->out_of_memory |= !record;
}

/* Blocks are found from the document down, and written from the bottom up, so a link is always to an earlier
 * record. */
static void write_blocks(write_job *job, const pt_document *document)
{
    collect_block(job, pt_record_kind_of(&pt_document_schema),
                  (found_block){document, job->writer->document});
    for (int kind = PT_RECORD_KIND_COUNT - 1; kind >= 0; kind--) {
        for (size_t at = 0; at < job->found[kind].size; at += sizeof(found_block)) {
            collect_links(job, pt_record_kinds[kind].schema, found_at(&job->found[kind], at));
        }
    }
    for (int kind = 0; kind < PT_RECORD_KIND_COUNT; kind++) {
        for (size_t at = 0; !job->out_of_memory && at < job->found[kind].size; at += sizeof(found_block)) {
            const found_block found = found_at(&job->found[kind], at);
            if (found.block != found.earlier) {
                write_record(job, pt_record_kinds[kind].schema, found);
            }
        }
        pt_buffer_release(&job->found[kind]);
    }
}

pt_status pt_archive_write(pt_archive_writer *writer, const char *magic, const pt_document *document,
                           pt_buffer *out, pt_error *error)
{
    if (pt_validate_document(document, error) != PT_OK || pt_graph_check(document, error) != PT_OK) {
        pt_error_locate(error, "it would not open again");
        return error->status;
    }
    write_job job = {.writer = writer, .out = out};
    if (writer->record_count == 0) {
        pt_buffer_append(out, magic, PT_MAGIC_SIZE);
        pt_buffer_append(out, &(uint32_t){PT_ARCHIVE_VERSION}, sizeof(uint32_t));
    }
    write_blocks(&job, document);
    pt_pointer_map_release(&writer->records);
    writer->records = job.records;
    pt_block_retain(document);
    pt_block_release(writer->document);
    writer->document = document;
    if (job.not_finite) {
        return pt_fail(error, PT_BAD_INPUT,
                       "the document has a number that is not finite; undo the edit that made it");
    }
    if (out->size > PT_MAX_FILE_BYTES) {
        return pt_fail(error, PT_BAD_INPUT, "the document is past the limit of %d bytes", PT_MAX_FILE_BYTES);
    }
    return job.out_of_memory ? pt_fail_memory(error) : pt_buffer_check(out, error);
}

pt_status pt_archive_export(const pt_document *document, const pt_export_request *request, pt_buffer *bytes,
                            pt_error *error)
{
    (void)request;
    pt_archive_writer writer = {0};
    const pt_status status = pt_archive_write(&writer, PT_DOCUMENT_MAGIC, document, bytes, error);
    pt_archive_writer_release(&writer);
    return status;
}
