/* Skins. A cluster lists the points that one node moves, with their weights. */
#include "base/limits.h"
#include "io/fbx/geometry.h"

typedef struct skin_cluster {
    pt_fbx_ints points;
    pt_fbx_floats weights;
} skin_cluster;

static bool has_weight(const skin_cluster *own, int entry, int point_count)
{
    return entry < own->weights.count && own->weights.values[entry] > 0 && own->points.values[entry] >= 0 &&
           own->points.values[entry] < point_count;
}

/* Transform goes from the mesh's node to the bound node. A file without it was bound in its saved pose. */
static pt_affine read_inverse_bind(pt_fbx_file *file, const pt_fbx_record *record, const pt_fbx_node *mesh,
                                   const pt_fbx_node *bone)
{
    pt_affine matrix = PT_AFFINE_IDENTITY;
    if (pt_fbx_read_matrix(file, record, "Transform", &matrix)) {
        return matrix;
    }
    pt_affine bound = bone->saved_world;
    pt_fbx_read_matrix(file, record, "TransformLink", &bound);
    pt_affine_invert(&bound, &matrix);
    return pt_affine_mul(&matrix, &mesh->saved_world);
}

static const char *bone_name(const pt_fbx_reader *reader, const pt_fbx_node *node)
{
    return pt_block_retain(reader->model->armature->bones[node->bone].name);
}

/* Returns how many clusters have a node. The skins of one mesh count as one. */
static int read_clusters(pt_fbx_reader *reader, const pt_fbx_node *node, skin_cluster *clusters,
                         pt_vertex_group *groups)
{
    pt_fbx_file *file = reader->file;
    int count = 0;
    PT_FBX_EACH_LINK (skin, node->geometry->sources, PT_FBX_SKIN) {
        PT_FBX_EACH_LINK (link, skin->object->sources, PT_FBX_CLUSTER) {
            const pt_fbx_node *bone = pt_fbx_cluster_node(reader, link->object);
            const pt_fbx_record *record = link->object->record;
            if (bone) {
                clusters[count] = (skin_cluster){
                    pt_fbx_read_ints(file, pt_fbx_child(record, "Indexes"), &reader->scratch),
                    pt_fbx_read_floats(file, pt_fbx_child(record, "Weights"), &reader->scratch)};
                groups[count++] = (pt_vertex_group){
                    bone_name(reader, bone), .inverse_bind = read_inverse_bind(file, record, node, bone)};
            }
        }
    }
    return count;
}

static int count_clusters(pt_fbx_file *file, const pt_fbx_object *geometry)
{
    int count = 0;
    PT_FBX_EACH_LINK (skin, geometry->sources, PT_FBX_SKIN) {
        const int own = file->failed ? 0 : pt_fbx_count_links(skin->object->sources, PT_FBX_CLUSTER);
        if (own >= PT_MAX_NODES - count) {
            pt_fbx_fail(file, "a skin is past the limit of %d joints", PT_MAX_NODES);
        }
        count += pt_fbx_charge_budget(file, own) == PT_OK ? own : 0;
    }
    return file->failed ? 0 : count;
}

/* Sets starts[point + 1] to the index of that point's first influence, with room for at least one. Returns
 * the total room, or 0 if no point has a weight. */
static int64_t lay_out_influences(const skin_cluster *clusters, int count, int point_count, int *starts)
{
    int64_t weights = 0;
    for (const skin_cluster *own = clusters; own < clusters + count; own++) {
        for (int entry = 0; entry < own->points.count; entry++) {
            if (has_weight(own, entry, point_count)) {
                starts[own->points.values[entry] + 1]++;
                weights++;
            }
        }
    }
    int64_t capacity = 0;
    for (int point = 0; point < point_count && capacity < INT32_MAX / 2; point++) {
        const int own = pt_max(starts[point + 1], 1);
        starts[point + 1] = (int)capacity;
        capacity += own;
    }
    return weights > 0 ? capacity : 0;
}

/* Stores the influences, and advances each start to where its point's influences end. */
static void scatter_influences(const skin_cluster *clusters, int count, int point_count, int *starts,
                               pt_influence *influences)
{
    for (int group = 0; group < count; group++) {
        const skin_cluster *own = &clusters[group];
        for (int entry = 0; entry < own->points.count; entry++) {
            if (has_weight(own, entry, point_count)) {
                influences[starts[own->points.values[entry] + 1]++] =
                    (pt_influence){group, own->weights.values[entry]};
            }
        }
    }
}

/* A point with no weight gets `fallback_group`. Returns whether any point did. */
static bool normalize_influences(int point_count, int fallback_group, int *starts, pt_influence *influences)
{
    bool uses_fallback = false;
    int first = 0;
    for (int point = 0; point < point_count; point++) {
        int count = starts[point + 1] - first;
        if (count == 0) {
            influences[first] = (pt_influence){fallback_group, 1};
            uses_fallback = true;
            count = 1;
        }
        const int kept = pt_influences_normalize(influences + first, count);
        memmove(influences + starts[point], influences + first, (size_t)kept * sizeof *influences);
        starts[point + 1] = starts[point] + kept;
        first += count;
    }
    return uses_fallback;
}

/* Returns how many groups the influences use, or 0 for a mesh that stays rigid. */
static int gather_influences(pt_fbx_reader *reader, const skin_cluster *clusters, int count,
                             pt_fbx_geometry *geometry)
{
    pt_fbx_file *file = reader->file;
    int *starts = pt_fbx_allocate(file, &reader->scratch, geometry->point_count + 1, sizeof *starts);
    const int64_t capacity = starts ? lay_out_influences(clusters, count, geometry->point_count, starts) : 0;
    if (capacity >= INT32_MAX / 2) {
        pt_fbx_fail(file, "a skin is past the limit of %d weights", INT32_MAX / 2);
    }
    pt_influence *influences =
        capacity > 0 ? pt_fbx_allocate(file, &reader->scratch, (int)capacity, sizeof *influences) : NULL;
    if (!influences) {
        return 0;
    }
    scatter_influences(clusters, count, geometry->point_count, starts, influences);
    geometry->influence_starts = starts;
    geometry->influences = influences;
    return count + normalize_influences(geometry->point_count, count, starts, influences);
}

/* Points with no weight follow the mesh's own node. */
const pt_vertex_group *pt_fbx_read_skin(pt_fbx_reader *reader, const pt_fbx_node *node,
                                        pt_fbx_geometry *geometry)
{
    pt_fbx_file *file = reader->file;
    const pt_fbx_object *skin = pt_fbx_first_linked(node->geometry->sources, PT_FBX_SKIN);
    const int max_count = count_clusters(file, node->geometry);
    if (!skin || max_count == 0) {
        return NULL;
    }
    skin_cluster *clusters = pt_fbx_allocate(file, &reader->scratch, max_count, sizeof *clusters);
    pt_vertex_group *groups = clusters ? pt_block_create(&pt_vertex_groups_type, max_count + 1) : NULL;
    if (pt_fbx_check_memory(file, groups != NULL) != PT_OK) {
        return NULL;
    }
    const int count = read_clusters(reader, node, clusters, groups);
    groups[count] = (pt_vertex_group){bone_name(reader, node), .inverse_bind = PT_AFFINE_IDENTITY};
    const int used = gather_influences(reader, clusters, count, geometry);
    const pt_vertex_group *trimmed = used > 0 ? pt_block_resize(groups, &pt_vertex_groups_type, used) : NULL;
    if (!trimmed) {
        pt_fbx_check_memory(file, used == 0);
        pt_block_release(groups);
    } else if (pt_fbx_token_equals(pt_fbx_field(file, skin->record, "SkinningType").text, "DualQuaternion")) {
        reader->model->skinning = PT_SKINNING_DQS;
    }
    return trimmed;
}
