#include "io/arrays/pickle/pickle.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "io/arrays/pickle/opcodes.h"
#include "io/arrays/pickle/reader.h"

enum { MAX_FOLDER_BYTES = 1024, MAX_MEMBER_NAME_BYTES = MAX_FOLDER_BYTES + 16 };

/* Whether the bytes from *at are a line with a Python name. If so, *at moves past it. */
static bool skip_name_line(const uint8_t *bytes, size_t size, size_t *at)
{
    size_t end = *at;
    while (end < size && (isalnum(bytes[end]) || bytes[end] == '_' || bytes[end] == '.')) {
        end++;
    }
    if (end == *at || end == size || bytes[end] != '\n') {
        return false;
    }
    *at = end + 1;
    return true;
}

bool pt_pickle_recognise(const uint8_t *bytes, size_t size)
{
    if (size < 3) {
        return false;
    }
    if (bytes[0] == PT_OP_PROTO) {
        return bytes[1] >= 2 && bytes[1] <= PT_PICKLE_LAST_PROTOCOL + 1;
    }
    /* Protocols 0 and 1 have no signature. They start with a dictionary, a list, a tuple or a global. */
    static const char *const STARTS[] = {"(dp", "(lp", "}q", "]q", "((dp", "((lp", "(}q", "(]q"};
    for (int i = 0; i < PT_COUNT_OF(STARTS); i++) {
        if (size >= strlen(STARTS[i]) && memcmp(bytes, STARTS[i], strlen(STARTS[i])) == 0) {
            return true;
        }
    }
    size_t at = bytes[0] == PT_OP_MARK ? 1 : 0;
    if (bytes[at] != PT_OP_GLOBAL && bytes[at] != PT_OP_INST) {
        return false;
    }
    at++;
    const bool has_module = skip_name_line(bytes, size, &at);
    return has_module && skip_name_line(bytes, size, &at);
}

pt_status pt_pickle_read(const uint8_t *bytes, size_t size, pt_data_budget *budget, pt_data *data,
                         pt_error *error)
{
    pt_unpickler unpickler = {.bytes = bytes, .size = size, .budget = budget, .error = error};
    pt_pickled *value = NULL;
    if (pt_unpickle(&unpickler, &value) != PT_OK ||
        (pt_torch_is_legacy_magic(value) && pt_torch_read_after_legacy_magic(&unpickler, &value) != PT_OK)) {
        return error->status;
    }
    return pt_pickled_to_data(value, budget, data, error);
}

/* All members of a torch archive are in one folder, which is named after the file. */
typedef struct torch_folder {
    char name[MAX_FOLDER_BYTES]; /* with its slash */
} torch_folder;

static torch_folder find_folder(const pt_zip *zip)
{
    torch_folder folder = {""};
    const char *first = pt_zip_count(zip) > 0 ? pt_zip_member_at(zip, 0)->name : "";
    const char *slash = strchr(first, '/');
    snprintf(folder.name, sizeof folder.name, "%.*s", slash ? (int)(slash + 1 - first) : 0, first);
    return folder;
}

static pt_zip_member *find_in_folder(const pt_zip *zip, const char *name)
{
    char path[MAX_MEMBER_NAME_BYTES];
    snprintf(path, sizeof path, "%s%s", find_folder(zip).name, name);
    return pt_zip_find(zip, path);
}

bool pt_torch_archive_recognise(const pt_zip *zip)
{
    return find_in_folder(zip, "data.pkl") != NULL;
}

/* Archives from before torch 2.1 do not tell, and are taken for little-endian. */
static pt_status read_byte_order(const pt_zip *zip, bool *is_big_endian, pt_error *error)
{
    pt_zip_member *member = find_in_folder(zip, "byteorder");
    const uint8_t *word = NULL;
    if (member && pt_zip_unpack(member, &word, error) != PT_OK) {
        return pt_fail_in(error, member->name);
    }
    *is_big_endian = member && member->size == 3 && memcmp(word, "big", 3) == 0;
    return PT_OK;
}

pt_status pt_torch_archive_read(const pt_zip *zip, pt_data_budget *budget, pt_data *data, pt_error *error)
{
    const torch_folder folder = find_folder(zip);
    pt_zip_member *pickle = find_in_folder(zip, "data.pkl");
    pt_unpickler unpickler = {.size = pickle->size,
                              .budget = budget,
                              .error = error,
                              .torch_archive = zip,
                              .torch_folder = folder.name};
    if (pt_zip_unpack(pickle, &unpickler.bytes, error) != PT_OK) {
        return pt_fail_in(error, pickle->name);
    }
    pt_pickled *value = NULL;
    if (read_byte_order(zip, &unpickler.torch_is_big_endian, error) != PT_OK ||
        pt_unpickle(&unpickler, &value) != PT_OK) {
        return error->status;
    }
    return pt_pickled_to_data(value, budget, data, error);
}
