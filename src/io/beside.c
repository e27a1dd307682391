#include "io/beside.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

enum { MOST_TRIED_FOLDERS = 12 };

typedef struct path_text {
    char text[PATH_MAX];
    size_t length;
} path_text;

static bool extend(path_text *path, const char *text, size_t length)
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
    extend(&folder, model_path, slash ? (size_t)(slash - model_path) + 1 : 0);
    return folder;
}

/* Of several that differ only in case, the first in byte order, so that every machine chooses alike. */
static bool enter(path_text *path, const char *name, size_t length)
{
    const size_t start = path->length;
    DIR *folder = opendir(start ? path->text : ".");
    bool found = extend(path, name, length) && access(path->text, F_OK) == 0;
    const bool searches = folder && !found && path->length > start;
    for (const struct dirent *entry = searches ? readdir(folder) : NULL; entry; entry = readdir(folder)) {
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

static bool follow(path_text *path, const char *name)
{
    for (name += strspn(name, "/\\"); *name; name += strspn(name, "/\\")) {
        const size_t length = strcspn(name, "/\\");
        if (!enter(path, name, length) || (name[length] && !extend(path, "/", 1))) {
            return false;
        }
        name += length;
    }
    return path->length > 0 && path->text[path->length - 1] != '/';
}

/* With fewer and fewer of the name's folders, and at last in the usual places for textures. */
static bool search_as_spelt(const char *model_path, const char *name, path_text *found)
{
    const path_text folder = folder_of(model_path);
    const char *rest = name;
    for (int tried = 0; *rest; tried++) {
        const char *next = rest + strcspn(rest, "/\\");
        *found = folder;
        if ((tried < MOST_TRIED_FOLDERS || !*next) && follow(found, rest)) {
            return true;
        }
        if (!*next) {
            break;
        }
        rest = next + 1;
    }
    const char *dot = strrchr(model_path + folder.length, '.');
    char own[NAME_MAX + 8];
    snprintf(own, sizeof own, "%.*s.fbm", dot ? (int)(dot - model_path) - (int)folder.length : 0,
             model_path + folder.length);
    const char *const places[] = {"textures", own};
    for (int i = 0; *rest && i < PT_COUNT_OF(places); i++) {
        *found = folder;
        if (follow(found, places[i]) && extend(found, "/", 1) && follow(found, rest)) {
            return true;
        }
    }
    *found = (path_text){"", 0};
    return *name == '/' && extend(found, name, strlen(name)) && access(name, F_OK) == 0;
}

/* A name that Windows wrote in Latin-1 may belong to a file that has since got its name in UTF-8. */
static bool search(const char *model_path, const char *name, path_text *found)
{
    path_text converted = {"", 0};
    bool fits = !pt_text_is_printable(name);
    for (const unsigned char *at = (const unsigned char *)name; fits && *at; at++) {
        const char pair[2] = {(char)(0xc0 | *at >> 6), (char)(0x80 | (*at & 0x3f))};
        fits = *at < 0x80 ? extend(&converted, (const char *)at, 1) : extend(&converted, pair, 2);
    }
    return search_as_spelt(model_path, name, found) ||
           (fits && search_as_spelt(model_path, converted.text, found));
}

bool pt_beside_exists(const char *model_path, const char *name)
{
    path_text found;
    return search(model_path, name, &found);
}

bool pt_beside_find(const char *model_path, const char *name, pt_buffer *path)
{
    path_text found;
    const bool exists = search(model_path, name, &found);
    if (exists) {
        pt_buffer_append_text(path, found.text);
    }
    return exists;
}

static bool lies_outside(const char *path, const char *folder)
{
    char real_path[PATH_MAX];
    char real_folder[PATH_MAX];
    if (!realpath(path, real_path) || !realpath(*folder ? folder : ".", real_folder)) {
        return true;
    }
    const size_t length = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
    return strncmp(real_path, real_folder, length) != 0 || real_path[length] != '/';
}

pt_status pt_beside_read(const char *model_path, const char *name, bool confined, pt_buffer *contents,
                         pt_error *error)
{
    path_text found;
    if (strstr(name, "://") && strncasecmp(name, "file:", 5) != 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%.120s\" is a URL, and posetty reads only files", name);
    }
    if (!search(model_path, name, &found)) {
        return pt_fail(error, PT_IO, "%.120s: cannot open: no such file is beside the model", name);
    }
    if (confined && lies_outside(found.text, folder_of(model_path).text)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "\"%.120s\" is outside the model's folder; --outside-buffers allows that", name);
    }
    return pt_file_read(found.text, contents, error);
}
