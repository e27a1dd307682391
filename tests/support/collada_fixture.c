#include "support/collada_fixture.h"

#include <stdio.h>
#include <string.h>

#include "io/import.h"
#include "os/dynamic_library.h"

void collada_skip_if_unsupported(void)
{
#ifndef PT_ASSIMP_LIBRARY
    skip();
#endif
}

void collada_preload_libraries(void)
{
#ifdef PT_ASSIMP_LIBRARY
    assert_true(pt_dynamic_library_is_installed(PT_XML_LIBRARY) &&
                pt_dynamic_library_is_installed(PT_ASSIMP_LIBRARY));
#endif
}

void collada_prepare(collada_fixture *file)
{
    collada_skip_if_unsupported();
    *file = (collada_fixture){.folder = folder_create()};
}

static void note_warning(void *context, const char *line)
{
    collada_fixture *file = context;
    const size_t used = strlen(file->warnings);
    snprintf(file->warnings + used, sizeof file->warnings - used, "%s\n", line);
}

static pt_status load(collada_fixture *file, const char *text, const pt_document **document, pt_error *error)
{
    folder_write(&file->folder, "model.dae", text, strlen(text));
    const pt_load_options options = {.warnings = {note_warning, file}};
    return pt_load(folder_file(&file->folder, "model.dae").text, &options, document, error);
}

void collada_load(collada_fixture *file, const char *text)
{
    const pt_document *document = NULL;
    pt_error error;
    assert_ok(load(file, text, &document, &error));
    pt_block_release(document);
    fixture_open_file(&file->at, &file->folder, "model.dae");
}

void collada_open(collada_fixture *file, const char *text)
{
    collada_prepare(file);
    collada_load(file, text);
}

void collada_close(collada_fixture *file)
{
    fixture_close(&file->at);
    folder_remove(&file->folder);
}

bool collada_has_vertex(collada_fixture *file, pt_vec3 position)
{
    return fixture_has_vertex(&file->at, &file->folder, position);
}

const pt_object *collada_object(const collada_fixture *file)
{
    return file->at.editor.document->objects;
}

void collada_refuse(const char *text, const char *cause)
{
    collada_fixture file;
    collada_prepare(&file);
    const pt_document *document = NULL;
    pt_error error;
    assert_int_equal(load(&file, text, &document, &error), PT_BAD_INPUT);
    assert_contains(error.message, cause);
    folder_remove(&file.folder);
}
