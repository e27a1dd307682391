/* Calling Assimp, which sees no file but the model. */
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/library.h"
#include "io/collada/assimp_reader.h"

/* Each starts with Assimp's own part, so that one pointer serves for both. */
typedef struct files {
    struct aiFileIO io;
    const pt_source *source;
    char name[16]; /* that the model goes by */
} files;

typedef struct open_file {
    struct aiFile file;
    const uint8_t *bytes;
    size_t size, at;
} open_file;

static size_t read_file(struct aiFile *file, char *into, size_t size, size_t count)
{
    open_file *in = (open_file *)file;
    const size_t left = size > 0 ? (in->size - in->at) / size : 0;
    count = count < left ? count : left;
    if (count > 0) {
        memcpy(into, in->bytes + in->at, count * size);
    }
    in->at += count * size;
    return count;
}

static size_t tell_place(struct aiFile *file)
{
    return ((open_file *)file)->at;
}

static size_t tell_size(struct aiFile *file)
{
    return ((open_file *)file)->size;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin)
{
    open_file *in = (open_file *)file;
    const size_t place = offset + (origin == aiOrigin_CUR ? in->at : origin == aiOrigin_END ? in->size : 0);
    in->at = place <= in->size ? place : in->at;
    return place <= in->size ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static void close_file(struct aiFileIO *io, struct aiFile *file)
{
    (void)io;
    free(file);
}

static struct aiFile *open_named(struct aiFileIO *io, const char *name, const char *mode)
{
    const files *all = (files *)io;
    open_file *in = *mode == 'r' && strcmp(name, all->name) == 0 ? malloc(sizeof *in) : NULL;
    if (!in) {
        return NULL;
    }
    *in = (open_file){
        .file = {.ReadProc = read_file, .TellProc = tell_place, .FileSizeProc = tell_size, .SeekProc = seek},
        .bytes = all->source->bytes,
        .size = all->source->size};
    return &in->file;
}

typedef struct library {
    struct aiPropertyStore *(*create_settings)(void);
    void (*set)(struct aiPropertyStore *, const char *, int);
    const struct aiScene *(*import)(const char *, unsigned, struct aiFileIO *,
                                    const struct aiPropertyStore *);
    const char *(*last_error)(void);
} library;

static bool find(const char *name, void *pointer, pt_error *error)
{
    return pt_library_function(PT_ASSIMP_LIBRARY, name, pointer, error) == PT_OK;
}

const struct aiScene *pt_assimp_import(const pt_source *source, const char *extension, unsigned steps,
                                       pt_error *error)
{
    library assimp;
    if (!find("aiCreatePropertyStore", (void *)&assimp.create_settings, error) ||
        !find("aiSetImportPropertyInteger", (void *)&assimp.set, error) ||
        !find("aiImportFileExWithProperties", (void *)&assimp.import, error) ||
        !find("aiGetErrorString", (void *)&assimp.last_error, error)) {
        return NULL;
    }
    struct aiPropertyStore *settings = assimp.create_settings();
    assimp.set(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    assimp.set(settings, AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, 0);
    files all = {{open_named, close_file, NULL}, source, ""};
    (void)snprintf(all.name, sizeof all.name, "@model.%s", extension);
    const struct aiScene *scene = assimp.import(all.name, steps, &all.io, settings);
    if (scene && scene->mRootNode) {
        return scene;
    }
    pt_error_set(error, PT_BAD_INPUT, "Assimp cannot read it, so it may be damaged or cut short: %.300s",
                 assimp.last_error());
    return NULL;
}
