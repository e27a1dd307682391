#include "editor/journal.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/text.h"
#include "os/file.h"
#include "os/user_folders.h"

/* A journal is written anew once its edits outweigh the document by this many bytes. */
enum { SLACK_BYTES = 4 << 20 };

/* A journal is also written anew once recovery would have to copy the document this many times to apply
 * patches. */
enum { MAX_REPLAYS = 128 };

typedef struct file_key {
    char text[20];
} file_key;

/* A key in hexadecimal, between dashes. */
static file_key format_key(uint64_t number)
{
    file_key key;
    snprintf(key.text, sizeof key.text, "-%016" PRIx64 "-", number);
    return key;
}

/* A folder's inode is used again once the folder is gone, so only inode and birth time together identify a
 * folder.
 */
static uint64_t folder_key(const char *file)
{
    const char *name = strrchr(file, '/');
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", name ? (int)(name - file) + 1 : 0, file);
    struct statx info;
    if (!name || statx(AT_FDCWD, folder, 0, STATX_INO | STATX_BTIME, &info) != 0 ||
        !(info.stx_mask & STATX_BTIME)) {
        return 0;
    }
    uint64_t hash = pt_hash_number(PT_HASH_START, info.stx_ino);
    hash = pt_hash_number(hash, (uint64_t)info.stx_btime.tv_sec);
    hash = pt_hash_number(hash, info.stx_btime.tv_nsec);
    return pt_hash_bytes(hash, name, strlen(name));
}

pt_journal_keys pt_journal_keys_of(const char *file)
{
    return (pt_journal_keys){pt_hash_bytes(PT_HASH_START, file, strlen(file)), folder_key(file),
                             pt_file_version_of(file)};
}

static void write_keys(const pt_journal_keys *keys, pt_buffer *path)
{
    const uint64_t numbers[] = {keys->path, keys->folder, keys->version};
    for (int i = 0; i < PT_COUNT_OF(numbers); i++) {
        pt_buffer_append_text(path,
                              numbers[i] > PT_UNKNOWN_FILE_VERSION ? format_key(numbers[i]).text + 1 : "");
    }
}

static bool has_key(const char *journal_name, uint64_t number)
{
    return strstr(journal_name, format_key(number).text) != NULL;
}

/* Work that was saved under another name is looked for under both names. */
static void write_name(const pt_document *document, const pt_journal_origin *origin, pt_buffer *path)
{
    pt_state_folder(path);
    for (const char *at = document->objects[0].name; *at && at < document->objects[0].name + 40; at++) {
        pt_buffer_printf(path, "%c", isalnum((uint8_t)*at) ? *at : '_');
    }
    pt_buffer_append_text(path, "-");
    write_keys(&origin->opened, path);
    write_keys(&origin->saved, path);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    pt_buffer_printf(path, "%lld.%09ld-%ld.journal", (long long)now.tv_sec, now.tv_nsec, (long)getpid());
}

void pt_journal_close(pt_journal *journal)
{
    if (journal->path) {
        close(journal->descriptor);
    }
    free(journal->path);
    pt_archive_writer_release(&journal->writer);
    pt_block_release(journal->recorded);
    *journal = (pt_journal){0};
}

void pt_journal_discard(pt_journal *journal)
{
    if (journal->path) {
        unlink(journal->path);
    }
    pt_journal_close(journal);
}

static pt_status append(pt_journal *journal, const pt_document *document, pt_error *error)
{
    pt_buffer bytes = {0};
    pt_status status = pt_archive_write(&journal->writer, PT_JOURNAL_MAGIC, document, &bytes, error);
    if (status == PT_OK && !pt_write_all(journal->descriptor, bytes.bytes, bytes.size)) {
        status = pt_file_fail(error, journal->path, "write");
    }
    journal->size += bytes.size;
    pt_buffer_release(&bytes);
    pt_block_release(journal->recorded);
    journal->recorded = status == PT_OK ? pt_block_retain(document) : NULL;
    return status;
}

/* The file gets its name only when it is whole and locked, so that no search finds half a journal. */
static pt_status write_first(pt_journal *journal, const char *temporary_path, const pt_document *document,
                             pt_error *error)
{
    flock(journal->descriptor, LOCK_EX);
    pt_status status = append(journal, document, error);
    journal->first_size = journal->size;
    if (status == PT_OK && rename(temporary_path, journal->path) != 0) {
        status = pt_file_fail(error, journal->path, "write");
    }
    unlink(temporary_path);
    return status;
}

static pt_status create(pt_journal *journal, const pt_journal_origin *origin, const pt_document *document,
                        pt_error *error)
{
    pt_buffer path = {0};
    write_name(document, origin, &path);
    char *name = strdup(pt_buffer_text(&path));
    pt_buffer_append_text(&path, ".new");
    pt_status status = name && !path.failed ? pt_state_folder_make(error) : pt_fail_memory(error);
    int descriptor = -1;
    if (status == PT_OK) {
        descriptor = open(pt_buffer_text(&path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        status = descriptor >= 0 ? PT_OK : pt_file_fail(error, name, "write");
    }
    if (status == PT_OK) {
        *journal = (pt_journal){.path = name, .descriptor = descriptor};
        status = write_first(journal, pt_buffer_text(&path), document, error);
    } else {
        free(name);
    }
    pt_buffer_release(&path);
    return status;
}

static pt_status replace(pt_journal *journal, const pt_journal_origin *origin, const pt_document *document,
                         pt_error *error)
{
    pt_journal fresh = {0};
    if (create(&fresh, origin, document, error) != PT_OK) {
        pt_journal_discard(&fresh);
        return error->status;
    }
    pt_journal_discard(journal);
    *journal = fresh;
    return PT_OK;
}

static bool is_up_to_date(const pt_journal *journal, const pt_document *marked)
{
    return journal->recorded &&
           pt_schema_elements_equal(&pt_document_schema, journal->recorded, marked, PT_COMPARE_VIEWS);
}

pt_status pt_journal_write(pt_journal *journal, const pt_document *document, const pt_journal_origin *origin,
                           pt_error *error)
{
    if (is_up_to_date(journal, document)) {
        return PT_OK;
    }
    const bool may_append =
        journal->recorded && journal->size < 2 * journal->first_size + SLACK_BYTES &&
        journal->writer.patched_bytes < MAX_REPLAYS * (uint64_t)(journal->first_size + SLACK_BYTES);
    return may_append ? append(journal, document, error) : replace(journal, origin, document, error);
}

static void add_candidate(pt_journal_search *found, const char *path, struct timespec *newest)
{
    struct stat info;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor >= 0 && fstat(descriptor, &info) == 0) {
        const bool in_use = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        const struct timespec written = info.st_mtim;
        const bool newer = written.tv_sec != newest->tv_sec ? written.tv_sec > newest->tv_sec
                                                            : written.tv_nsec > newest->tv_nsec;
        if (found->count++ == 0 || (in_use == found->in_use ? newer : !in_use)) {
            snprintf(found->path, sizeof found->path, "%s", path);
            found->written = written.tv_sec;
            found->in_use = in_use;
            *newest = written;
        }
    }
    if (descriptor >= 0) {
        close(descriptor);
    }
}

pt_journal_search pt_journal_find(const char *file, bool (*is_own)(const void *context, const char *path),
                                  const void *context)
{
    pt_journal_search found = {0};
    struct timespec newest = {0};
    const pt_journal_keys keys = pt_journal_keys_of(file);
    pt_buffer path = {0};
    pt_state_folder(&path);
    const size_t folder_size = path.size;
    DIR *folder = opendir(pt_buffer_text(&path));
    for (const struct dirent *entry = folder ? readdir(folder) : NULL; entry; entry = readdir(folder)) {
        path.size = folder_size;
        pt_buffer_append_text(&path, entry->d_name);
        const bool is_of_file = has_key(entry->d_name, keys.path) || has_key(entry->d_name, keys.folder) ||
                                has_key(entry->d_name, keys.version);
        if (is_of_file && pt_text_ends_with(entry->d_name, ".journal") &&
            !is_own(context, pt_buffer_text(&path))) {
            add_candidate(&found, pt_buffer_text(&path), &newest);
        }
    }
    if (folder) {
        closedir(folder);
    }
    pt_buffer_release(&path);
    found.is_outdated = keys.version != PT_NO_FILE && !has_key(found.path, keys.version);
    return found;
}
