#include <string.h>
#include <zlib.h>

#include "base/binary_diff.h"
#include "base/limits.h"
#include "base/text.h"
#include "eval/check_skins.h"
#include "eval/dependency_graph.h"
#include "io/common/json_read.h"
#include "io/document/archive.h"
#include "io/document/records.h"
#include "io/document/upgrade.h"
#include "model/validate.h"

enum {
    WORD = sizeof(uint32_t),
    HEADER_SIZE = PT_MAGIC_SIZE + WORD,
    RECORD_OVERHEAD = PT_TAG_SIZE + 2 * WORD,
    FIRST_RELEASED_VERSION = 4,
};

typedef struct record {
    const void *block; /* link; NULL once a later document no longer uses it */
    int kind;
    int previous; /* the number of the last record before it that still has its block, or 0 */
} record;

static const pt_block_type records_type = PT_BLOCK_TYPE(record, offsetof(record, block));

typedef struct read_job {
    record *records; /* a block */
    const pt_document *last_document;
    bool has_patches;      /* and links only to the last document's blocks, and to newer blocks */
    pt_version4 *version4; /* NULL for a later format */
    pt_json json;
} read_job;

static uint32_t word_at(const uint8_t *bytes)
{
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

bool pt_archive_recognise(const pt_source *source)
{
    /* The line endings that follow in the magic reveal a file that was mangled as text. */
    return source->size >= 8 && memcmp(source->bytes, PT_DOCUMENT_MAGIC, 8) == 0;
}

/* NULL unless it is an earlier record that still has its block. */
static const record *find_record(const read_job *job, int64_t number)
{
    const bool exists = number >= 1 && number <= pt_count(job->records) && job->records[number - 1].block;
    return exists ? &job->records[number - 1] : NULL;
}

static const pt_schema *schema_of(const record *found)
{
    return pt_record_kinds[found->kind].schema;
}

static const void *read_link(read_job *job, const cJSON *item, const pt_field *field)
{
    const int number =
        pt_json_unsigned(&job->json, item, field->name, field->required ? PT_JSON_REQUIRED : 0);
    if (job->json.failed || (number == 0 && !field->required)) {
        return NULL;
    }
    const record *linked = find_record(job, number);
    if (!linked || schema_of(linked) != field->linked) {
        pt_json_fail(&job->json, pt_json_member(item, field->name), "%d is not an earlier %s record", number,
                     pt_record_kinds[pt_record_kind_of(field->linked)].tag);
        return NULL;
    }
    return pt_block_retain(linked->block);
}

static const void *read_text(pt_json *json, const cJSON *item, const pt_field *field)
{
    const char *text = pt_json_text(json, item, field->name, NULL);
    if (!text) {
        if (field->required) {
            pt_json_fail(json, item, "\"%s\" is missing", field->name);
        }
        return NULL;
    }
    char *copy = pt_json_allocated(json, pt_block_from_text(text));
    if (copy) {
        pt_text_make_printable(copy);
    }
    return copy;
}

static int read_integer_or_choice(pt_json *json, const cJSON *item, const pt_field *field)
{
    if (field->type == PT_FIELD_INT) {
        return pt_json_unsigned(json, item, field->name, 0);
    }
    const int choice = pt_text_choice(pt_json_text(json, item, field->name, ""), field->choices);
    if (choice < 0) {
        pt_json_fail(json, pt_json_member(item, field->name), "must be one of %s", field->choices);
    }
    return pt_max(choice, 0);
}

static double read_double(pt_json *json, const cJSON *item, const pt_field *field)
{
    (void)pt_json_number(json, item, field->name, 0);
    return json->failed ? 0 : pt_json_member(item, field->name)->valuedouble;
}

static pt_rgba read_colour(pt_json *json, const cJSON *item, const pt_field *field)
{
    float numbers[4] = {0};
    uint8_t bytes[4];
    pt_json_numbers(json, item, field->name, numbers, 4);
    for (int i = 0; i < 4; i++) {
        bytes[i] = (uint8_t)pt_clampf(numbers[i], 0, 255);
    }
    return (pt_rgba){bytes[0], bytes[1], bytes[2], bytes[3]};
}

static void read_chars(pt_json *json, const cJSON *item, const pt_field *field, char *chars)
{
    const char *text = pt_json_text(json, item, field->name, "");
    const size_t size = strlen(text) + 1;
    if (size > field->size) {
        pt_json_fail(json, pt_json_member(item, field->name), "must be shorter than %zu bytes", field->size);
        return;
    }
    memset(chars, 0, field->size);
    memcpy(chars, text, size);
    pt_text_make_printable(chars);
}

static void read_field(read_job *job, const cJSON *item, const pt_field *field, char *element)
{
    if (field->type == PT_FIELD_CHARS) {
        read_chars(&job->json, item, field, element + field->offset);
        return;
    }
    union {
        const void *link;
        bool flag;
        int integer;
        double real;
        pt_rgba colour;
        float numbers[PT_MAX_FIELD_FLOATS];
    } value = {0};
    pt_json *json = &job->json;
    if (field->type == PT_FIELD_LINK || field->type == PT_FIELD_TEXT) {
        value.link =
            field->type == PT_FIELD_LINK ? read_link(job, item, field) : read_text(json, item, field);
    } else if (!pt_json_member(item, field->name)) {
        return;
    } else if (field->type == PT_FIELD_FLAG) {
        value.flag = pt_json_flag(json, item, field->name);
    } else if (field->type == PT_FIELD_DOUBLE) {
        value.real = read_double(json, item, field);
    } else if (field->type == PT_FIELD_COLOUR) {
        value.colour = read_colour(json, item, field);
    } else if (field->type != PT_FIELD_FLOATS) {
        value.integer = read_integer_or_choice(json, item, field);
    } else if (pt_field_float_count(field) == 1) {
        value.numbers[0] = pt_json_number(json, item, field->name, 0);
    } else {
        pt_json_numbers(json, item, field->name, value.numbers, pt_field_float_count(field));
    }
    memcpy(element + field->offset, &value, field->size);
}

static bool has_field(const pt_field_list *list, const char *name)
{
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->fields[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* `removed` has the fields that only format 4 has, or is NULL. */
static void check_members(pt_json *json, const cJSON *items, const pt_schema *schema,
                          const pt_schema *removed)
{
    const pt_field_list lists[] = {pt_schema_fields(schema), pt_schema_fields(removed ? removed : schema)};
    for (const cJSON *item = items ? items->child : NULL; item && !json->failed; item = item->next) {
        if (!cJSON_IsObject(item)) {
            pt_json_fail(json, item, "must be an object");
            return;
        }
        for (const cJSON *member = item->child; member; member = member->next) {
            if (!has_field(&lists[0], member->string) && !has_field(&lists[1], member->string)) {
                pt_json_fail(json, member, "is no field of this format");
            }
        }
    }
}

/* A new block, also after a failure; NULL if memory runs out. */
static void *read_elements(read_job *job, const cJSON *items, const pt_schema *schema)
{
    const pt_field_list list = pt_schema_fields(schema);
    char *block = pt_json_allocated(&job->json, pt_block_create(schema->type, cJSON_GetArraySize(items)));
    char *element = block;
    for (const cJSON *item = items ? items->child : NULL; block && item && !job->json.failed;
         item = item->next) {
        for (int i = 0; i < list.count; i++) {
            pt_field_reset(list.fields[i], element);
            read_field(job, item, list.fields[i], element);
        }
        element += schema->type->element_size;
    }
    const pt_field *invalid =
        job->json.failed ? NULL : pt_schema_find_invalid(schema, block, pt_count(block));
    if (invalid) {
        pt_json_fail(&job->json, items, "\"%s\" is out of range", invalid->name);
    }
    return block;
}

static pt_status read_structs(read_job *job, const pt_record_kind *kind, const uint8_t *bytes, size_t size,
                              void **block, pt_error *error)
{
    pt_json *json = &job->json;
    if (pt_json_parse(json, (const char *)bytes, size, error) != PT_OK) {
        pt_json_release(json);
        return error->status;
    }
    const cJSON *items = pt_json_array(json, json->root, "items");
    if (kind->single && cJSON_GetArraySize(items) != 1) {
        pt_json_fail(json, json->root, "must have one item, not %d", cJSON_GetArraySize(items));
    }
    const pt_schema *removed = job->version4 ? pt_version4_removed_fields(kind->schema) : NULL;
    check_members(json, items, kind->schema, removed);
    *block = read_elements(job, items, kind->schema);
    if (job->version4 && !json->failed &&
        !pt_version4_add_block(job->version4, *block, removed ? read_elements(job, items, removed) : NULL)) {
        pt_json_allocated(json, NULL);
    }
    const bool failed = json->failed;
    pt_json_release(json);
    return failed ? error->status : PT_OK;
}

static pt_status read_numbers(const pt_schema *schema, const uint8_t *bytes, size_t size, void **block,
                              pt_error *error)
{
    if (size % schema->type->element_size != 0) {
        return pt_fail(error, PT_BAD_INPUT, "it ends in the middle of a number");
    }
    *block = pt_block_create(schema->type, (int)(size / schema->type->element_size));
    if (!*block) {
        return pt_fail_memory(error);
    }
    memcpy(*block, bytes, size);
    return PT_OK;
}

static pt_status read_patch(const read_job *job, const uint8_t *bytes, size_t size, int *kind, void **block,
                            pt_error *error)
{
    const record *base = size >= WORD ? find_record(job, word_at(bytes)) : NULL;
    if (!base || schema_of(base)->fields) {
        return pt_fail(error, PT_BAD_INPUT, "it is a patch to no earlier array");
    }
    const pt_block_type *type = schema_of(base)->type;
    const pt_bytes patch = {bytes + WORD, size - WORD};
    const size_t base_size = pt_bytes_of_block(base->block).size;
    size_t result_size = 0;
    if (!pt_diff_measure(patch, base_size, &result_size) || result_size > PT_MAX_FILE_BYTES ||
        result_size % type->element_size != 0) {
        return pt_fail(error, PT_BAD_INPUT, "the patch does not fit its array");
    }
    *kind = base->kind;
    *block = pt_block_create(type, (int)(result_size / type->element_size));
    if (!*block) {
        return pt_fail_memory(error);
    }
    pt_diff_apply(patch, base->block, *block);
    return PT_OK;
}

static pt_status read_block(read_job *job, const uint8_t *start, size_t size, int *kind, void **block,
                            pt_error *error)
{
    const uint8_t *bytes = start + PT_TAG_SIZE + WORD;
    if (job->has_patches && memcmp(start, PT_PATCH_TAG, PT_TAG_SIZE) == 0) {
        return read_patch(job, bytes, size, kind, block, error);
    }
    while (*kind < PT_RECORD_KIND_COUNT && memcmp(start, pt_record_kinds[*kind].tag, PT_TAG_SIZE) != 0) {
        ++*kind;
    }
    if (*kind == PT_RECORD_KIND_COUNT) {
        return pt_fail(error, PT_BAD_INPUT, "its kind is unknown");
    }
    const pt_schema *schema = pt_record_kinds[*kind].schema;
    return schema->fields ? read_structs(job, &pt_record_kinds[*kind], bytes, size, block, error)
                          : read_numbers(schema, bytes, size, block, error);
}

/* Releases the blocks that the document of the last record does not use. Links lead to earlier records, so
 * one pass from the end finds them all. An armature has a copy of its bones, so their use cannot be seen. */
static void release_unused(read_job *job)
{
    record *kept = &job->records[pt_count(job->records) - 1];
    while (kept->previous > 0) {
        record *earlier = &job->records[kept->previous - 1];
        if (pt_block_is_shared(earlier->block) || schema_of(earlier) == &pt_bones_schema) {
            kept = earlier;
        } else {
            pt_block_release(earlier->block);
            earlier->block = NULL;
            kept->previous = earlier->previous;
        }
    }
}

static pt_status read_record(read_job *job, const uint8_t *start, size_t size, pt_error *error)
{
    int kind = 0;
    void *block = NULL;
    pt_status status = read_block(job, start, size, &kind, &block, error);
    if (status == PT_OK && pt_record_kinds[kind].finish) {
        status = pt_record_kinds[kind].finish(block, error);
    }
    const int count = pt_count(job->records);
    record *grown = status == PT_OK ? pt_block_resize(job->records, &records_type, count + 1) : NULL;
    if (!grown) {
        pt_block_release(block);
        return status == PT_OK ? pt_fail_memory(error) : status;
    }
    grown[count] = (record){block, kind, count};
    job->records = grown;
    if (pt_record_kinds[kind].schema == &pt_document_schema) {
        job->last_document = block;
        if (job->has_patches) {
            release_unused(job);
        }
    }
    return PT_OK;
}

static bool is_truncated(const uint8_t *start, size_t available)
{
    return available < RECORD_OVERHEAD || word_at(start + PT_TAG_SIZE) > available - RECORD_OVERHEAD;
}

static pt_status check_frame(const uint8_t *start, size_t available, pt_error *error)
{
    if (is_truncated(start, available)) {
        return pt_fail(error, PT_BAD_INPUT, "the file is cut short");
    }
    const size_t checked = PT_TAG_SIZE + WORD + word_at(start + PT_TAG_SIZE);
    return crc32_z(0, start, checked) == word_at(start + checked)
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "its checksum is wrong");
}

static pt_status read_records(read_job *job, const pt_source *source, bool is_journal, pt_error *error)
{
    for (size_t at = HEADER_SIZE; at < source->size;) {
        const uint8_t *start = source->bytes + at;
        const pt_status framed = check_frame(start, source->size - at, error);
        if (framed != PT_OK && is_journal && job->last_document) {
            if (!is_truncated(start, source->size - at)) {
                pt_report(&source->options->warnings,
                          "%s: damaged in record %d; the edits from there on are lost", source->path,
                          pt_count(job->records) + 1);
            }
            return PT_OK;
        }
        if (framed != PT_OK || read_record(job, start, word_at(start + PT_TAG_SIZE), error) != PT_OK) {
            if (error->status != PT_NO_MEMORY) {
                pt_error_locate(error, "damaged in record %d, at byte %zu", pt_count(job->records) + 1, at);
            }
            return error->status;
        }
        at += RECORD_OVERHEAD + word_at(start + PT_TAG_SIZE);
    }
    return PT_OK;
}

static pt_status check_skins(const pt_document *document, pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(document->objects); i++) {
        status = pt_check_skins(document->objects[i].bindings, error);
    }
    return status;
}

static pt_status finish_document(const pt_document **document, const pt_version4 *version4, pt_error *error)
{
    if (pt_validate_document(*document, error) != PT_OK || check_skins(*document, error) != PT_OK ||
        (version4 && pt_version4_upgrade(version4, document, error) != PT_OK)) {
        return error->status;
    }
    return pt_graph_check(*document, error);
}

pt_status pt_archive_read(const pt_source *source, const pt_document **document, pt_error *error)
{
    const bool is_journal =
        source->size >= HEADER_SIZE && memcmp(source->bytes, PT_JOURNAL_MAGIC, PT_MAGIC_SIZE) == 0;
    if (!is_journal &&
        (source->size < HEADER_SIZE || memcmp(source->bytes, PT_DOCUMENT_MAGIC, PT_MAGIC_SIZE) != 0)) {
        return pt_fail(error, PT_BAD_INPUT, "damaged in its header; it may have been copied as text");
    }
    const uint32_t version = word_at(source->bytes + PT_MAGIC_SIZE);
    if (version > PT_ARCHIVE_VERSION) {
        return pt_fail(error, PT_UNSUPPORTED,
                       "it is in format %u, from a newer posetty; this one reads up to format %d", version,
                       PT_ARCHIVE_VERSION);
    }
    if (version < FIRST_RELEASED_VERSION) {
        return pt_fail(error, PT_UNSUPPORTED,
                       "it is in format %u, which is older than any release of posetty; this one reads "
                       "formats %d to %d",
                       version, FIRST_RELEASED_VERSION, PT_ARCHIVE_VERSION);
    }
    pt_version4 version4 = {0};
    read_job job = {.has_patches = is_journal && version > 4, .version4 = version == 4 ? &version4 : NULL};
    pt_status status = read_records(&job, source, is_journal, error);
    if (status == PT_OK && !job.last_document) {
        status = pt_fail(error, PT_BAD_INPUT, "damaged: the file is cut short after record %d",
                         pt_count(job.records));
    }
    const pt_document *last = pt_block_retain(job.last_document);
    pt_block_release(job.records);
    if (status == PT_OK && finish_document(&last, job.version4, error) != PT_OK) {
        status = error->status == PT_NO_MEMORY ? PT_NO_MEMORY : pt_fail_in(error, "damaged");
    }
    pt_version4_release(&version4);
    if (status != PT_OK) {
        pt_block_release(last);
        return status;
    }
    *document = last;
    return PT_OK;
}
