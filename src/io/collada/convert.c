/* The steps from a file to a document. */
#include <string.h>

#include "io/collada/animation.h"

static void parse(pt_xml *xml, const pt_source *source)
{
    if (!memmem(source->bytes, source->size, "<COLLADA", strlen("<COLLADA"))) {
        const bool is_zip = source->size >= 2 && memcmp(source->bytes, "PK", 2) == 0;
        pt_xml_fail(xml, NULL, "%s",
                    is_zip ? "it is a ZIP archive; unpack it and open the .dae inside"
                           : "it is not Collada: it has no <COLLADA> element");
    } else if (pt_collada_load_assimp(xml) == PT_OK &&
               pt_xml_parse(xml, source->bytes, source->size, "</COLLADA") == PT_OK) {
        const char *version = pt_xml_get_attribute(xml->root, "version");
        if (strncmp(version, "1.", 2) == 0 && version[2] < '4') {
            pt_xml_fail(xml, NULL,
                        "it is Collada %.10s, and posetty reads 1.4 and 1.5; export it again as one of those",
                        version);
        }
    }
}

static void check_not_empty(pt_collada_reader *reader)
{
    if (pt_count(reader->model.bindings) == 0 && pt_armature_joint_count(reader->model.armature) == 0) {
        pt_xml_fail(reader->xml, NULL, "it has no joints and no faces, so there is nothing to show");
    }
}

pt_status pt_collada_convert(const pt_source *source, const pt_document **document, pt_error *error)
{
    static void (*const STEPS[])(pt_collada_reader *) = {
        pt_collada_list_nodes, pt_collada_index_labels,   pt_collada_find_skins,    pt_collada_shear_skins,
        pt_collada_find_clips, pt_collada_find_rest_pose, pt_collada_make_armature, pt_collada_make_bindings,
        check_not_empty,       pt_collada_make_actions};
    pt_xml xml = {.error = error};
    parse(&xml, source);
    pt_collada_reader reader = {.source = source,
                                .xml = &xml,
                                .geometries = pt_xml_allocate_table(&xml, sizeof(void *)),
                                .materials = pt_xml_allocate_table(&xml, sizeof(void *)),
                                .embedded = pt_xml_allocate_table(&xml, sizeof(void *))};
    for (int i = 0; !xml.failed && i < PT_COUNT_OF(STEPS); i++) {
        STEPS[i](&reader);
    }
    if (xml.failed || pt_image_cache_check(&reader.images, error) != PT_OK) {
        return error->status;
    }
    return pt_source_document(source, &reader.model, document, error);
}
