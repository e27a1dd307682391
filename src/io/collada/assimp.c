/* Calling Assimp. It sees only the Collada text that is written for it, never the user's file, so none of its
 * other readers can run. */
#include <assimp/scene.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "io/collada/reader.h"
#include "os/dynamic_library.h"

static void load(pt_xml *xml, const char *name, void *pointer)
{
    xml->failed =
        xml->failed || pt_dynamic_library_function(PT_ASSIMP_LIBRARY, name, pointer, xml->error) != PT_OK;
}

/* Assimp's structures change between versions that share a soname. */
pt_status pt_collada_load_assimp(pt_xml *xml)
{
    unsigned (*major)(void) = NULL;
    unsigned (*minor)(void) = NULL;
    load(xml, "aiGetVersionMajor", (void *)&major);
    load(xml, "aiGetVersionMinor", (void *)&minor);
    if (xml->failed) {
        return xml->error->status;
    }
    char version[32];
    (void)snprintf(version, sizeof version, "%u.%u", major(), minor());
    if (strcmp(version, PT_ASSIMP_VERSION) != 0) {
        xml->failed = true;
        pt_error_set(xml->error, PT_UNSUPPORTED,
                     "this posetty was built for Assimp %s, but %s is version %s: build it again",
                     PT_ASSIMP_VERSION, PT_ASSIMP_LIBRARY, version);
    }
    return pt_xml_status(xml);
}

const struct aiScene *pt_collada_import_mesh(pt_xml *xml, const pt_xml_element *mesh, int position_count)
{
    const struct aiScene *(*import)(const char *text, unsigned size, unsigned steps, const char *ending) =
        NULL;
    const char *(*last_error)(void) = NULL;
    load(xml, "aiImportFileFromMemory", (void *)&import);
    load(xml, "aiGetErrorString", (void *)&last_error);
    if (xml->failed) {
        return NULL;
    }
    pt_buffer text = {0};
    pt_collada_write_mesh(xml, mesh, position_count, &text);
    const bool is_written =
        pt_xml_check_memory(xml, !text.failed && text.size <= UINT_MAX) == PT_OK && !xml->failed;
    const struct aiScene *scene =
        is_written ? import((const char *)text.bytes, (unsigned)text.size, 0, "dae") : NULL;
    pt_buffer_release(&text);
    if (!scene) {
        pt_xml_fail(xml, mesh, "Assimp cannot read the mesh \"%.80s\": %.200s",
                    pt_xml_get_attribute(mesh->parent, "id"), last_error());
    }
    return scene;
}

void pt_collada_release_scene(pt_xml *xml, const struct aiScene *scene)
{
    void (*release)(const struct aiScene *scene) = NULL;
    load(xml, "aiReleaseImport", (void *)&release);
    if (!xml->failed) {
        release(scene);
    }
}
