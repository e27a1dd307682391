#include "io/gltf/write/springs/spring_writer.h"

int pt_glb_spring_export_node(const pt_glb_spring_writer *writer, int node)
{
    return writer->merge->written.lists[PT_GLTF_NODES].export_indices[node];
}

int pt_glb_spring_node_of(const pt_glb_spring_writer *writer, int bone)
{
    const pt_glb_writer *glb = writer->merge->glb;
    return pt_glb_spring_export_node(writer,
                                     glb->tree[glb->objects[writer->object].first_bone + bone].folded_into);
}

cJSON *pt_glb_spring_add_item(const pt_glb_spring_writer *writer, pt_gltf_kind kind, int *index)
{
    pt_glb_merge *merge = writer->merge;
    const int next = pt_count(merge->lists[kind].slots);
    cJSON *item = pt_json_append(writer->json, merge->written.detached, cJSON_CreateObject());
    merge->written.lists[kind].items[0] = item;
    pt_glb_set_index(merge, &merge->written, kind, 0, next);
    if (index) {
        *index = next;
    }
    return item;
}

void pt_glb_spring_set_vector(const pt_glb_spring_writer *writer, cJSON *object, const char *key,
                              pt_vec3 vector)
{
    if (writer->plan->version == 1) {
        pt_json_set(writer->json, object, key,
                    cJSON_CreateFloatArray((const float[]){vector.x, vector.y, vector.z}, 3));
        return;
    }
    const pt_vec3 old = pt_vrm0_vector(vector);
    cJSON *item = pt_json_ensure_object(writer->json, object, key);
    pt_json_set_number(writer->json, item, "x", (double)old.x);
    pt_json_set_number(writer->json, item, "y", (double)old.y);
    pt_json_set_number(writer->json, item, "z", (double)old.z);
}

void pt_glb_spring_set_length(const pt_glb_spring_writer *writer, cJSON *object, const char *key,
                              float length)
{
    pt_json_set_number(writer->json, object, key, (double)(length * writer->plan->scale));
}

void pt_glb_spring_note_change(pt_glb_spring_writer *writer, int bone)
{
    writer->changed_bone = writer->changed_bone ? writer->changed_bone : writer->armature->bones[bone].name;
}
