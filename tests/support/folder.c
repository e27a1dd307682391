#include "support/folder.h"

#include <dirent.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/test.h"

folder_path folder_create(void)
{
    const char *parent = getenv("TMPDIR");
    folder_path folder;
    snprintf(folder.text, sizeof folder.text, "%s/posetty-test-XXXXXX", parent ? parent : "/tmp");
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info;
    (void)kind;
    (void)walk;
    return remove(path);
}

void folder_remove(const folder_path *folder)
{
    assert_int_equal(nftw(folder->text, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

folder_path folder_file(const folder_path *folder, const char *name)
{
    folder_path path;
    assert_true(snprintf(path.text, sizeof path.text, "%s/%s", folder->text, name) < (int)sizeof path.text);
    return path;
}

int folder_entry_count(const folder_path *folder)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder->text, &entries, NULL, NULL);
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free(entries);
    return count - 2; /* "." and ".." */
}

void folder_write(const folder_path *folder, const char *name, const void *bytes, size_t size)
{
    FILE *file = fopen(folder_file(folder, name).text, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void folder_assert_text(const folder_path *folder, const char *name, const char *wanted)
{
    char text[4096] = {0};
    FILE *file = fopen(folder_file(folder, name).text, "rb");
    assert_non_null(file);
    assert_true(fread(text, 1, sizeof text - 1, file) < sizeof text - 1);
    fclose(file);
    assert_string_equal(text, wanted);
}
