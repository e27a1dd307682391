#include "io/formats.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "io/arrays/data_file.h"
#include "io/bvh/bvh_read.h"
#include "io/bvh/bvh_write.h"
#include "io/collada/collada.h"
#include "io/document/archive.h"
#include "io/fbx/fbx.h"
#include "io/fbx_extract/fbx_extract.h"
#include "io/gltf/read/gltf_read.h"
#include "io/gltf/write/glb_write.h"
#include "io/md5/md5.h"
#include "io/motion/motion_read.h"
#include "io/obj/obj_read.h"
#include "io/obj/obj_write.h"

/* The first row that recognises a file reads it, so formats with a clear signature come first. */
static const pt_format FORMATS[] = {
    {
        .name = ".posetty",
        .content = PT_HOLDS_DOCUMENT,
        .read_suffixes = {".posetty"},
        .recognise = pt_archive_recognise,
        .read_document = pt_archive_read,
        .is_binary = true,
        .write_suffixes = {".posetty"},
        .write = pt_archive_export,
        .output_kind = PT_OUTPUT_DOCUMENT,
    },
    {
        .name = "glTF 2.0 (.gltf, .glb, .vrm)",
        .read_suffixes = {".gltf", ".glb", ".vrm", ".vrma"},
        .recognise = pt_gltf_recognise,
        .read_model = pt_gltf_read,
        .is_binary = true,
        .sidecar_suffixes = {".bin"},
        .main_file = "the .gltf",
        .write_suffixes = {".glb", ".vrm"},
        .write = pt_glb_write,
        .output_kind = PT_OUTPUT_GLB,
    },
    {
        .name = "FBX",
        .read_suffixes = {".fbx"},
        .recognise = pt_fbx_recognise,
        .read_model = pt_fbx_read,
    },
    {
        .name = "motion arrays (.npy, .npz, .pkl, .pt)",
        .content = PT_HOLDS_ARRAYS,
        .read_suffixes = {".npy", ".npz", ".pkl", ".pt"},
        .recognise = pt_data_file_recognise,
        .read_document = pt_motion_read,
        .is_binary = true,
    },
    {
        .name = "Collada",
        .read_suffixes = {".dae"},
        .recognise = pt_collada_recognise,
        .read_document = pt_collada_read,
    },
    {
        .name = "BVH",
        .content = PT_HOLDS_MOTION,
        .read_suffixes = {".bvh"},
        .recognise = pt_bvh_recognise,
        .read_model = pt_bvh_read,
        .write_suffixes = {".bvh"},
        .write = pt_bvh_write,
        .output_kind = PT_OUTPUT_BVH,
    },
    {
        .name = "MD5",
        .read_suffixes = {".md5mesh", ".md5anim"},
        .recognise = pt_md5_recognise,
        .read_model = pt_md5_read,
    },
    {
        .name = "fbx-extract's input.txt",
        .read_suffixes = {"input.txt", "_skel.txt"},
        .recognise = pt_fbx_extract_recognise,
        .read_model = pt_fbx_extract_read,
        .sidecar_suffixes = {"_skin.txt", "_hierarchy.txt"},
        .main_file = "input.txt",
    },
    {
        .name = "OBJ",
        .content = PT_HOLDS_POSED_MESH,
        .read_suffixes = {".obj"},
        .recognise = pt_obj_recognise,
        .read_model = pt_obj_read,
        .sidecar_suffixes = {".mtl", "skeleton.out", "attachment.out"},
        .main_file = "the OBJ",
        .write_suffixes = {".obj"},
        .write = pt_obj_export,
        .output_kind = PT_OUTPUT_OBJ,
    },
};

static bool has_suffix(const char *path, const pt_suffixes suffixes)
{
    for (int i = 0; i < PT_MAX_SUFFIXES && suffixes[i]; i++) {
        if (pt_text_ends_with(path, suffixes[i])) {
            return true;
        }
    }
    return false;
}

static const pt_format *find_by_read_suffix(const char *path)
{
    for (int i = 0; i < PT_COUNT_OF(FORMATS); i++) {
        if (has_suffix(path, FORMATS[i].read_suffixes)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

const pt_format *pt_format_to_read(const pt_source *source)
{
    for (int i = 0; i < PT_COUNT_OF(FORMATS); i++) {
        if (FORMATS[i].recognise(source)) {
            return &FORMATS[i];
        }
    }
    return find_by_read_suffix(source->path);
}

const pt_format *pt_format_to_write(const char *path)
{
    for (int i = 0; i < PT_COUNT_OF(FORMATS); i++) {
        if (has_suffix(path, FORMATS[i].write_suffixes)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

const pt_format *pt_format_of_sidecar(const char *path)
{
    for (int i = 0; i < PT_COUNT_OF(FORMATS); i++) {
        if (has_suffix(path, FORMATS[i].sidecar_suffixes)) {
            return &FORMATS[i];
        }
    }
    return NULL;
}

bool pt_has_model_extension(const char *path)
{
    return find_by_read_suffix(path) != NULL;
}

bool pt_has_array_extension(const char *path)
{
    const pt_format *format = find_by_read_suffix(path);
    return format && format->content == PT_HOLDS_ARRAYS;
}

static pt_format_list join_words(const char *const *words, int count, const char *last_separator)
{
    pt_format_list list = {""};
    for (int i = 0; i < count; i++) {
        const char *separator = i == count - 1 ? last_separator : ", ";
        const size_t length = strlen(list.text);
        snprintf(list.text + length, sizeof list.text - length, "%s%s", i > 0 ? separator : "", words[i]);
    }
    return list;
}

pt_format_list pt_readable_formats(void)
{
    const char *names[PT_COUNT_OF(FORMATS)];
    for (int i = 0; i < PT_COUNT_OF(FORMATS); i++) {
        names[i] = FORMATS[i].name;
    }
    return join_words(names, PT_COUNT_OF(FORMATS), " and ");
}

pt_format_list pt_writable_extensions(void)
{
    const char *suffixes[PT_COUNT_OF(FORMATS) * PT_MAX_SUFFIXES];
    int count = 0;
    for (int i = 0; i < PT_COUNT_OF(FORMATS); i++) {
        for (int k = 0; k < PT_MAX_SUFFIXES && FORMATS[i].write_suffixes[k]; k++) {
            suffixes[count++] = FORMATS[i].write_suffixes[k];
        }
    }
    return join_words(suffixes, count, " or ");
}
