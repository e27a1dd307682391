/* Morph targets, each of which is a <geometry> with its positions in the same order as the base's. */
#include <string.h>

#include "base/text.h"
#include "io/collada/reader.h"

const pt_xml_element *pt_collada_morph_weights(pt_xml *xml, const pt_xml_element *morph)
{
    return pt_collada_source(xml, pt_xml_child(morph, "targets"), "MORPH_WEIGHT");
}

/* A block of offsets. A relative target holds them already. */
static const float *read_offsets(const pt_collada_primitive *primitive, const pt_collada_array *target,
                                 bool is_relative)
{
    const float *base = primitive->surface.positions;
    float *offsets = pt_block_create(&pt_floats_type, pt_count(base));
    for (int i = 0; offsets && i < pt_count(base); i++) {
        offsets[i] = target->values[primitive->position_indices[i / 3] * target->stride + i % 3] -
                     (is_relative ? 0 : base[i]);
    }
    return offsets;
}

/* Fills in morph number `index` of each primitive's block. Returns a block of its name. */
static const char *add_target(pt_xml *xml, const pt_xml_element *morph, const char *id,
                              const pt_collada_geometry *geometry, int index, pt_morph *const *morphs)
{
    const pt_xml_element *target = pt_xml_find(xml, id, "geometry", morph);
    const pt_collada_array positions = pt_collada_read_positions(xml, target);
    if (!target) {
        pt_xml_fail(xml, morph, "the morph target \"%.80s\" is not in this file", id);
    } else if (positions.count != geometry->positions.count) {
        pt_xml_fail(xml, target, "the morph target \"%.80s\" has %d positions, but its mesh has %d", id,
                    positions.count, geometry->positions.count);
    }
    const bool is_relative = strcmp(pt_xml_get_attribute(morph, "method"), "RELATIVE") == 0;
    for (int i = 0; !xml->failed && i < geometry->primitive_count; i++) {
        morphs[i][index].positions = read_offsets(&geometry->primitives[i], &positions, is_relative);
        pt_xml_check_memory(xml, morphs[i][index].positions != NULL);
    }
    const char *name = *pt_xml_get_attribute(target, "name") ? pt_xml_get_attribute(target, "name") : id;
    return pt_text_printable_block(name, (int)strlen(name));
}

void pt_collada_add_morphs(pt_collada_reader *reader, const pt_xml_element *morph,
                           const pt_collada_geometry *geometry, pt_binding *binding, pt_mesh *mesh,
                           pt_surface *surfaces)
{
    pt_xml *xml = reader->xml;
    const pt_xml_element *targets = pt_collada_source(xml, pt_xml_child(morph, "targets"), "MORPH_TARGET");
    const pt_collada_array saved = pt_collada_read_array(xml, pt_collada_morph_weights(xml, morph));
    int count = 0;
    const char *const *ids = pt_collada_read_names(xml, targets, &count);
    pt_morph **morphs = pt_xml_allocate(xml, geometry->primitive_count, sizeof(void *));
    const char **names = pt_block_create(&pt_links_type, count);
    float *weights = pt_block_create(&pt_floats_type, count);
    if (pt_xml_check_memory(xml, morphs && names && weights) != PT_OK) {
        return;
    }
    for (int i = 0; i < geometry->primitive_count; i++) {
        surfaces[i].morphs = morphs[i] = pt_block_create(&pt_morphs_type, count);
        pt_xml_check_memory(xml, morphs[i] != NULL);
    }
    for (int i = 0; !xml->failed && i < count; i++) {
        names[i] = add_target(xml, morph, ids[i], geometry, i, morphs);
        weights[i] = i < saved.count ? saved.values[i * saved.stride] : 0;
        pt_xml_check_memory(xml, names[i] != NULL);
    }
    mesh->morph_names = names;
    binding->morph_weights = weights;
}
