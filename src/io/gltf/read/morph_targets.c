/* Morph targets and their names. */
#include "io/gltf/read/reader.h"

/* Whether the file leaves out the zeros of one of the target's accessors. */
static bool is_sparse(pt_gltf_reader *gltf, const cJSON *target)
{
    bool sparse = false;
    for (const cJSON *reference = target->child; reference; reference = reference->next) {
        const cJSON *accessor = pt_json_item(&gltf->accessors.table, reference);
        sparse |= accessor && !pt_json_member(accessor, "bufferView");
    }
    return sparse;
}

/* The reader's own references would keep the zeros in memory. */
static void release_dense_offsets(pt_gltf_reader *gltf, const cJSON *target)
{
    for (const cJSON *reference = target->child; reference; reference = reference->next) {
        if (pt_json_item(&gltf->accessors.table, reference)) {
            pt_block_release(gltf->accessors.cached[reference->valueint]);
            gltf->accessors.cached[reference->valueint] = NULL;
        }
    }
}

/* The accessor's "sparse", if the accessor has nothing else; otherwise NULL. */
static const cJSON *sparse_part(const cJSON *accessor)
{
    return pt_json_member(accessor, "bufferView") ? NULL : pt_json_member(accessor, "sparse");
}

/* A target whose positions and normals share one short list of vertices is read as it is stored, in a time
 * that does not grow with the mesh. False for any other target. */
static bool read_listed_target(pt_gltf_reader *gltf, const cJSON *target, int vertex_count, pt_morph *morph)
{
    const cJSON *positions = pt_json_item(&gltf->accessors.table, pt_json_member(target, "POSITION"));
    const cJSON *normals = pt_json_item(&gltf->accessors.table, pt_json_member(target, "NORMAL"));
    const cJSON *count = pt_json_member(sparse_part(positions), "count");
    if (cJSON_GetArraySize(target) != 2 || !cJSON_IsNumber(count) || count->valueint > vertex_count / 2 ||
        !cJSON_Compare(count, pt_json_member(sparse_part(normals), "count"), true) ||
        !cJSON_Compare(pt_json_member(sparse_part(positions), "indices"),
                       pt_json_member(sparse_part(normals), "indices"), true)) {
        return false;
    }
    pt_morph listed = {0};
    const int *same_vertices = NULL;
    const bool good =
        pt_gltf_listed_vectors(gltf, positions, vertex_count, &listed.positions, &listed.vertices) &&
        pt_gltf_listed_vectors(gltf, normals, vertex_count, &listed.normals, &same_vertices);
    pt_block_release(same_vertices);
    if (good) {
        *morph = listed;
    } else {
        pt_block_release_links(&pt_morphs_type, &listed);
    }
    return good;
}

static void read_target(pt_gltf_reader *gltf, const cJSON *target, int vertex_count, pt_morph *morph)
{
    if (read_listed_target(gltf, target, vertex_count, morph)) {
        return;
    }
    morph->positions = pt_block_retain(pt_gltf_attribute(gltf, target, "POSITION", 3, vertex_count));
    morph->normals = pt_block_retain(pt_gltf_attribute(gltf, target, "NORMAL", 3, vertex_count));
    morph->tangents = pt_block_retain(pt_gltf_tangents(gltf, target, 3, vertex_count));
    if (!gltf->json.failed && is_sparse(gltf, target)) {
        pt_json_allocated(&gltf->json, pt_morph_make_sparse(morph) ? morph : NULL);
        release_dense_offsets(gltf, target);
    }
}

const pt_morph *pt_gltf_morphs(pt_gltf_reader *gltf, const cJSON *primitive, int vertex_count)
{
    const pt_json_table targets = pt_json_make_table(&gltf->json, primitive, "targets", &gltf->arena);
    pt_morph *morphs = pt_gltf_block(gltf, &pt_morphs_type, targets.count);
    for (int i = 0; i < pt_count(morphs); i++) {
        read_target(gltf, targets.items[i], vertex_count, &morphs[i]);
    }
    return morphs;
}

/* The first item of extras.targetNames. That is a convention outside the specification, so other values there
 * are ignored. */
static const cJSON *target_names(const cJSON *owner)
{
    const cJSON *names = pt_json_member(pt_json_member(owner, "extras"), "targetNames");
    return cJSON_IsArray(names) ? names->child : NULL;
}

/* Most tools put the names on the mesh, and older UniVRM on its primitives. */
const char *const *pt_gltf_morph_names(pt_gltf_reader *gltf, const cJSON *mesh,
                                       const pt_json_table *primitives, int count)
{
    const cJSON *name = target_names(mesh);
    for (int i = 0; !name && i < primitives->count; i++) {
        name = target_names(primitives->items[i]);
    }
    const char **names = name && count > 0 ? pt_gltf_block(gltf, &pt_links_type, count) : NULL;
    for (int i = 0; name && i < pt_count(names); i++, name = name->next) {
        if (cJSON_IsString(name) && *name->valuestring) {
            names[i] = pt_gltf_printable(gltf, name->valuestring);
        }
    }
    return names;
}
