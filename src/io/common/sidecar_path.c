#include "io/common/sidecar_path.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/text.h"
#include "base/utf8.h"
#include "os/file.h"

enum { MAX_TRIED_FOLDERS = 12 };

typedef struct path_text {
    char text[PATH_MAX];
    size_t length;
} path_text;

/* The parameters of one search. */
typedef struct sidecar_query {
    const char *model_path;
    const char *except; /* NULL for the named file itself; for a substitute, the path that it must not have */
    const char *allowed_model; /* the model near which the file must be; NULL if the file may be anywhere */
    bool allows_none;
} sidecar_query;

static bool append(path_text *path, const char *text, size_t length)
{
    if (path->length + length >= sizeof path->text) {
        return false;
    }
    memcpy(path->text + path->length, text, length);
    path->length += length;
    path->text[path->length] = 0;
    return true;
}

static path_text folder_of(const char *model_path)
{
    const char *slash = strrchr(model_path, '/');
    path_text folder = {"", 0};
    append(&folder, model_path, slash ? (size_t)(slash - model_path) + 1 : 0);
    return folder;
}

/* Opens the folder that the path's first `length` bytes name. */
static DIR *open_folder(const path_text *path, size_t length)
{
    path_text folder = {"", 0};
    append(&folder, path->text, length);
    return opendir(length ? folder.text : ".");
}

/* Appends the name of an existing entry, ignoring case. Of several entries that differ only in case, the
 * first in byte order is taken, so that every machine chooses alike. */
static bool append_entry(path_text *path, const char *name, size_t length)
{
    const size_t start = path->length;
    if (!append(path, name, length)) {
        return false;
    }
    bool found = access(path->text, F_OK) == 0;
    DIR *folder = found ? NULL : open_folder(path, start);
    for (const struct dirent *entry = folder ? readdir(folder) : NULL; entry; entry = readdir(folder)) {
        if (strcasecmp(entry->d_name, path->text + start) == 0 &&
            (!found || strcmp(entry->d_name, path->text + start) < 0)) {
            memcpy(path->text + start, entry->d_name, length);
            found = true;
        }
    }
    if (folder) {
        closedir(folder);
    }
    return found;
}

static bool is_same_stem(const char *a, const char *b, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const bool are_gaps = (a[i] == ' ' || a[i] == '_') && (b[i] == ' ' || b[i] == '_');
        if (!are_gaps && strncasecmp(a + i, b + i, 1) != 0) {
            return false;
        }
    }
    return true;
}

/* How good a substitute a file is for a name, as "skin.png" or "skin.tga.png" is for "skin.tga". 0 if it is
 * none. */
static int rank_as_substitute(const char *file, const char *name)
{
    static const char *const EXTENSIONS[] = {".png", ".tga", ".jpg",  ".jpeg", ".webp", ".bmp",
                                             ".dds", ".tif", ".tiff", ".psd",  ".gif"};
    const char *extension = strrchr(file, '.');
    const char *named_extension = strrchr(name, '.');
    const size_t length = extension ? (size_t)(extension - file) : 0;
    const bool fits =
        length == strlen(name) || (named_extension && length == (size_t)(named_extension - name));
    if (length == 0 || !fits || !is_same_stem(file, name, length)) {
        return 0;
    }
    for (int i = 0; i < PT_COUNT_OF(EXTENSIONS); i++) {
        if (strcasecmp(extension, EXTENSIONS[i]) == 0) {
            return PT_COUNT_OF(EXTENSIONS) - i;
        }
    }
    return 0;
}

static bool append_substitute(path_text *path, const char *name, const char *except)
{
    const path_text start = *path;
    DIR *folder = open_folder(path, path->length);
    int best = 0;
    for (const struct dirent *entry = folder ? readdir(folder) : NULL; entry; entry = readdir(folder)) {
        const int rank = rank_as_substitute(entry->d_name, name);
        if (rank == 0 || rank < best) {
            continue;
        }
        path_text other = start;
        if (append(&other, entry->d_name, strlen(entry->d_name)) && strcmp(other.text, except) != 0 &&
            (rank > best || strcmp(other.text, path->text) < 0)) {
            *path = other;
            best = rank;
        }
    }
    if (folder) {
        closedir(folder);
    }
    return best > 0;
}

/* Appends a relative path, part by part. With `except`, the last part is replaced by a substitute. */
static bool append_path(path_text *path, const char *name, const char *except)
{
    for (name += strspn(name, "/\\"); *name; name += strspn(name, "/\\")) {
        const size_t length = strcspn(name, "/\\");
        if (except && !name[length]) {
            return append_substitute(path, name, except);
        }
        if (!append_entry(path, name, length) || (name[length] && !append(path, "/", 1))) {
            return false;
        }
        name += length;
    }
    return path->length > 0 && path->text[path->length - 1] != '/';
}

/* What follows the folder in the path, from its slash; NULL if the path is not below it. */
static const char *part_below(const char *path, const char *folder, size_t folder_length)
{
    return strncmp(path, folder, folder_length) == 0 && path[folder_length] == '/' ? path + folder_length
                                                                                   : NULL;
}

static bool is_near_model(const char *real_path, const char *model_path)
{
    static const char TEXTURES[] = "/textures/";
    const path_text given = folder_of(model_path);
    char folder[PATH_MAX];
    if (!realpath(given.length ? given.text : ".", folder)) {
        return false;
    }
    const char *in_parent = part_below(real_path, folder, (size_t)(strrchr(folder, '/') - folder));
    return part_below(real_path, folder, strcmp(folder, "/") == 0 ? 0 : strlen(folder)) ||
           (in_parent && strncasecmp(in_parent, TEXTURES, strlen(TEXTURES)) == 0);
}

/* A model that is a link has two folders: the link's and its own. */
bool pt_sidecar_is_allowed(const char *model_path, const char *path)
{
    char real_path[PATH_MAX];
    char real_model[PATH_MAX];
    return realpath(path, real_path) &&
           (is_near_model(real_path, model_path) ||
            (realpath(model_path, real_model) && is_near_model(real_path, real_model)));
}

static bool is_allowed(const sidecar_query *wanted, const path_text *found)
{
    return !wanted->allowed_model ||
           (!wanted->allows_none && pt_sidecar_is_allowed(wanted->allowed_model, found->text));
}

/* Tries the name below the folder, dropping more and more of the name's leading folders. */
static bool search_below(const sidecar_query *wanted, const path_text *folder, const char *name,
                         path_text *found)
{
    for (int tried = 0; *name; tried++) {
        const char *next = name + strcspn(name, "/\\");
        *found = *folder;
        if ((tried < MAX_TRIED_FOLDERS || !*next) && append_path(found, name, wanted->except) &&
            is_allowed(wanted, found)) {
            return true;
        }
        name = *next ? next + 1 : next;
    }
    return false;
}

/* What follows a name's last "..", and so cannot lead out of a folder. */
static const char *downward_part(const char *name)
{
    const char *part = name;
    for (const char *at = name; *at; at += strspn(at, "/\\")) {
        const size_t length = strcspn(at, "/\\");
        at += length;
        part = length == 2 && at[-1] == '.' && at[-2] == '.' ? at : part;
    }
    return part;
}

static bool search_texture_folders(const sidecar_query *wanted, const char *name, path_text *found)
{
    const path_text folder = folder_of(wanted->model_path);
    const char *model = wanted->model_path + folder.length;
    const char *dot = strrchr(model, '.');
    char stem[NAME_MAX + 1];
    char media[sizeof stem + 4];
    snprintf(stem, sizeof stem, "%.*s", dot && model[0] != '.' ? (int)(dot - model) : 0, model);
    snprintf(media, sizeof media, "%s.fbm", stem);
    const char *const subfolders[] = {media,    "textures",  "texture", "tex",        "maps",
                                      "images", "materials", stem,      "../textures"};
    for (int i = 0; i < PT_COUNT_OF(subfolders); i++) {
        path_text subfolder = folder;
        if (append_path(&subfolder, subfolders[i], NULL) && append(&subfolder, "/", 1) &&
            search_below(wanted, &subfolder, downward_part(name), found)) {
            return true;
        }
    }
    return false;
}

/* Only a file with exactly the given name may be outside the model's folder and its texture folders. */
static bool search_as_spelt(const sidecar_query *wanted, const char *name, path_text *found)
{
    const path_text folder = folder_of(wanted->model_path);
    if (search_below(wanted, &folder, wanted->except ? downward_part(name) : name, found) ||
        search_texture_folders(wanted, name, found)) {
        return true;
    }
    *found = (path_text){"", 0};
    return !wanted->except && *name == '/' && append(found, name, strlen(name)) && access(name, F_OK) == 0 &&
           is_allowed(wanted, found);
}

/* A name that Windows wrote in Latin-1 may belong to a file that has since got its name in UTF-8. */
static bool search(const sidecar_query *wanted, const char *name, path_text *found)
{
    path_text converted = {"", 0};
    bool fits = !pt_text_is_printable(name);
    for (const unsigned char *at = (const unsigned char *)name; fits && *at; at++) {
        char encoded[PT_UTF8_MAX];
        fits = append(&converted, encoded, (size_t)pt_utf8_encode(*at, encoded));
    }
    return search_as_spelt(wanted, name, found) || (fits && search_as_spelt(wanted, converted.text, found));
}

bool pt_sidecar_exists(const char *model_path, const char *name)
{
    path_text found;
    return search(&(sidecar_query){.model_path = model_path}, name, &found);
}

static sidecar_query query_for(const pt_source *source, const char *except)
{
    const pt_load_options *options = source->options;
    const char *model_path = options->model_path ? options->model_path : source->path;
    return (sidecar_query){source->path, except, options->outside_buffers ? NULL : model_path,
                           options->has_no_folder};
}

static bool append_found(sidecar_query wanted, const char *name, pt_buffer *path)
{
    path_text found;
    const bool exists = search(&wanted, name, &found);
    if (exists) {
        pt_buffer_append_text(path, found.text);
    }
    return exists;
}

bool pt_sidecar_find(const pt_source *source, const char *name, pt_buffer *path)
{
    return append_found(query_for(source, NULL), name, path);
}

bool pt_sidecar_find_substitute(const pt_source *source, const char *name, const char *except,
                                pt_buffer *path)
{
    return append_found(query_for(source, except), name, path);
}

static pt_status record_input(const pt_source *source, const char *path, pt_error *error)
{
    return pt_overwrite_guard_add_input(source->options->guard, path, PT_INPUT_NEEDED, error);
}

static pt_status find_or_fail(const pt_source *source, const char *name, path_text *found, pt_error *error)
{
    if (strstr(name, "://") && strncasecmp(name, "file:", 5) != 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%.120s\" is a URL, and posetty reads only files", name);
    }
    const sidecar_query wanted = query_for(source, NULL);
    if (search(&wanted, name, found)) {
        return PT_OK;
    }
    if (source->options->has_no_folder) {
        return pt_fail(error, PT_BAD_INPUT, "\"%.120s\" %s", name,
                       source->options->outside_buffers ? "is not in the current folder"
                                                        : "is another file, and a piped model has no folder; "
                                                          "--outside-buffers looks in the current one");
    }
    if (pt_sidecar_exists(source->path, name)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "\"%.120s\" is outside the model's folder; --outside-buffers allows that", name);
    }
    return pt_fail(error, PT_IO, "%.120s: cannot open: no such file is beside the model", name);
}

pt_status pt_sidecar_read(const pt_source *source, const char *name, pt_buffer *contents, pt_error *error)
{
    path_text found;
    if (find_or_fail(source, name, &found, error) != PT_OK ||
        record_input(source, found.text, error) != PT_OK) {
        return error->status;
    }
    return pt_file_read(found.text, contents, error);
}

pt_status pt_sidecar_open_path(const pt_source *source, const char *path, pt_byte_source *file,
                               pt_error *error)
{
    const pt_status status = record_input(source, path, error);
    return status == PT_OK ? pt_byte_source_open(file, path, error) : status;
}

pt_status pt_sidecar_open(const pt_source *source, const char *name, pt_byte_source *file, pt_error *error)
{
    path_text found;
    const pt_status status = find_or_fail(source, name, &found, error);
    return status == PT_OK ? pt_sidecar_open_path(source, found.text, file, error) : status;
}
