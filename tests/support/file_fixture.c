#include "support/file_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/validate.h"

folder_path folder_with(const char *const *files)
{
    const folder_path folder = folder_create();
    for (; *files; files += 2) {
        folder_write(&folder, files[0], files[1], strlen(files[1]));
    }
    return folder;
}

void fixture_open_file(fixture *made, const folder_path *folder, const char *name)
{
    fixture_open(made);
    fixture_run(made, "open \"%s\"", folder_file(folder, name).text);
}

bool fixture_has_vertex(fixture *made, const folder_path *folder, pt_vec3 position)
{
    const folder_path path = folder_file(folder, "posed-out.obj");
    fixture_run(made, "export %s", path.text);
    FILE *file = fopen(path.text, "r");
    assert_non_null(file);
    bool found = false;
    for (char line[200]; fgets(line, sizeof line, file);) {
        if (strncmp(line, "v ", 2) == 0) {
            char *at = line + 2;
            pt_vec3 vertex;
            vertex.x = strtof(at, &at);
            vertex.y = strtof(at, &at);
            vertex.z = strtof(at, &at);
            found |= pt_vec3_distance(vertex, position) < 1e-4F;
        }
    }
    fclose(file);
    return found;
}

static bool is_refused(const folder_path *folder, const char *name)
{
    const pt_document *document = NULL;
    pt_error error = {0};
    if (pt_load(folder_file(folder, name).text, &(pt_load_options){0}, &document, &error) != PT_OK) {
        assert_contains(error.message, name);
        return true;
    }
    assert_int_equal(pt_validate_document(document, &error), PT_OK);
    pt_block_release(document);
    return false;
}

int damage_file(const folder_path *folder, const char *name, const char *damaged, const char *text)
{
    static const char LETTERS[] = "0129-.e \n{}()\"x";
    const size_t size = strlen(text);
    rng random = {1};
    int refused = 0;
    for (size_t at = 0; at < size; at++) {
        folder_write(folder, damaged, text, at);
        refused += is_refused(folder, name);
        char *changed = strdup(text);
        changed[at] = LETTERS[rng_below(&random, sizeof LETTERS - 1)];
        folder_write(folder, damaged, changed, size);
        refused += is_refused(folder, name);
        free(changed);
    }
    folder_write(folder, damaged, text, size);
    return refused;
}
