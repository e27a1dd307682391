/* Assimp's meshes, each of which is one surface. */
#include "base/limits.h"
#include "io/collada/assimp_reader.h"
#include "io/normals.h"
#include "scene/check.h"
#include "skin/packed.h"

/* Values that are not finite become 0: exporters leave them in the normals of collapsed triangles. */
static float finite_or_zero(float value)
{
    return isfinite(value) ? value : 0;
}

/* Less `base`, which may be NULL. */
static bool copy_vectors(const float **link, const struct aiVector3D *from, const struct aiVector3D *base,
                         int count)
{
    float *values = from ? pt_block_create(&pt_floats_type, 3 * count) : NULL;
    for (int i = 0; values && i < count; i++) {
        const struct aiVector3D origin = base ? base[i] : (struct aiVector3D){0, 0, 0};
        values[3 * i] = finite_or_zero(from[i].x - origin.x);
        values[3 * i + 1] = finite_or_zero(from[i].y - origin.y);
        values[3 * i + 2] = finite_or_zero(from[i].z - origin.z);
    }
    *link = values;
    return values || !from;
}

/* Assimp's V runs up. */
static bool copy_uvs(const float **link, const struct aiVector3D *from, int count)
{
    float *values = from ? pt_block_create(&pt_floats_type, 2 * count) : NULL;
    for (int i = 0; values && i < count; i++) {
        values[2 * i] = finite_or_zero(from[i].x);
        values[2 * i + 1] = finite_or_zero(1 - from[i].y);
    }
    *link = values;
    return values || !from;
}

static bool copy_colours(const float **link, const struct aiColor4D *from, int count)
{
    float *values = from ? pt_block_create(&pt_floats_type, 4 * count) : NULL;
    for (int i = 0; values && i < count; i++) {
        const float parts[4] = {from[i].r, from[i].g, from[i].b, from[i].a};
        for (int part = 0; part < 4; part++) {
            values[4 * i + part] = pt_clampf(finite_or_zero(parts[part]), 0, 1);
        }
    }
    *link = values;
    return values || !from;
}

/* Points and lines are left out. */
static const int *copy_triangles(const struct aiMesh *mesh)
{
    int *indices = pt_block_create(&pt_ints_type, 3 * (int)mesh->mNumFaces);
    int count = 0;
    for (unsigned face = 0; indices && face < mesh->mNumFaces; face++) {
        for (int corner = 0; mesh->mFaces[face].mNumIndices == 3 && corner < 3; corner++) {
            indices[count++] = (int)mesh->mFaces[face].mIndices[corner];
        }
    }
    return indices ? pt_block_resize(indices, &pt_ints_type, count) : NULL;
}

static bool copy_morphs(const struct aiMesh *mesh, int count, pt_surface *surface)
{
    pt_morph *morphs = pt_block_create(&pt_morphs_type, count);
    surface->morphs = morphs;
    bool good = morphs != NULL;
    for (unsigned i = 0; good && i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        const int vertices = (int)mesh->mNumVertices;
        good = shape->mNumVertices != mesh->mNumVertices ||
               (copy_vectors(&morphs[i].positions, shape->mVertices, mesh->mVertices, vertices) &&
                copy_vectors(&morphs[i].normals, mesh->mNormals ? shape->mNormals : NULL, mesh->mNormals,
                             vertices));
    }
    return good;
}

/* Adds it if it is new. -1 if memory runs out. */
static int group_of(pt_binding *binding, const char *bone, const pt_affine *inverse_bind)
{
    const int count = pt_count(binding->groups);
    for (int i = 0; i < count; i++) {
        if (binding->groups[i].bone == bone) {
            return i;
        }
    }
    pt_vertex_group *groups = pt_block_resize(binding->groups, &pt_vertex_groups_type, count + 1);
    if (!groups) {
        return -1;
    }
    groups[count] = (pt_vertex_group){pt_block_share(bone), .inverse_bind = *inverse_bind};
    binding->groups = groups;
    return count;
}

/* Gives each vertex room for its weights, and for one at least. */
static int *place_weights(const struct aiMesh *mesh)
{
    int *starts = pt_block_create(&pt_ints_type, (int)mesh->mNumVertices + 1);
    for (unsigned bone = 0; starts && bone < mesh->mNumBones; bone++) {
        for (unsigned i = 0; i < mesh->mBones[bone]->mNumWeights; i++) {
            const unsigned vertex = mesh->mBones[bone]->mWeights[i].mVertexId;
            starts[vertex < mesh->mNumVertices ? vertex + 1 : 0] += vertex < mesh->mNumVertices;
        }
    }
    for (unsigned vertex = 0; starts && vertex < mesh->mNumVertices; vertex++) {
        starts[vertex + 1] = starts[vertex] + pt_max(starts[vertex + 1], 1);
    }
    return starts;
}

/* Moves the rows up to one another as they shrink. */
static const pt_influence *tidy_weights(pt_influence *influences, int *starts)
{
    int kept = 0;
    for (int vertex = 0; vertex + 1 < pt_count(starts); vertex++) {
        const pt_influence *row = influences + starts[vertex];
        const int count =
            pt_influences_tidy(influences + starts[vertex], starts[vertex + 1] - starts[vertex]);
        starts[vertex] = kept;
        for (int i = 0; i < count; i++) {
            influences[kept++] = row[i];
        }
    }
    starts[pt_count(starts) - 1] = kept;
    return pt_block_resize(influences, &pt_influences_type, kept);
}

static pt_status copy_weights(pt_assimp *reader, const struct aiMesh *mesh, pt_binding *binding,
                              pt_surface *surface)
{
    int *starts = place_weights(mesh);
    int *filled = pt_arena_zeroed(&reader->arena, (int)mesh->mNumVertices, sizeof *filled);
    pt_influence *influences =
        starts && filled ? pt_block_create(&pt_influences_type, starts[mesh->mNumVertices]) : NULL;
    for (unsigned i = 0; influences && i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const pt_assimp_node *node = pt_assimp_find(reader, bone->mName.data);
        if (!node || node->bone == PT_NO_BONE) {
            return pt_fail(reader->error, PT_BAD_INPUT, "the skin names \"%.80s\", which is no node",
                           bone->mName.data);
        }
        const pt_affine inverse_bind = pt_assimp_affine(&bone->mOffsetMatrix);
        const int group = group_of(binding, reader->model.armature->bones[node->bone].name, &inverse_bind);
        if (group < 0) {
            return pt_fail_memory(reader->error);
        }
        for (unsigned k = 0; k < bone->mNumWeights; k++) {
            const unsigned vertex = bone->mWeights[k].mVertexId;
            if (vertex < mesh->mNumVertices) {
                influences[starts[vertex] + filled[vertex]++] =
                    (pt_influence){group, finite_or_zero(bone->mWeights[k].mWeight)};
            }
        }
    }
    surface->influence_starts = starts;
    surface->influences = influences ? tidy_weights(influences, starts) : NULL;
    return surface->influences ? PT_OK : pt_fail_memory(reader->error);
}

static pt_status copy_surface(pt_assimp *reader, const struct aiMesh *mesh, pt_binding *binding,
                              pt_surface *surface)
{
    if (mesh->mNumVertices > PT_MAX_VERTICES || mesh->mNumFaces > PT_MAX_TRIANGLES) {
        return pt_fail(reader->error, PT_BAD_INPUT,
                       "a mesh is past the limit of %d vertices and %d triangles", PT_MAX_VERTICES,
                       PT_MAX_TRIANGLES);
    }
    const int count = (int)mesh->mNumVertices;
    surface->indices = copy_triangles(mesh);
    surface->material = pt_block_share(pt_assimp_material(reader, mesh->mMaterialIndex));
    if (!surface->indices || !surface->material ||
        !copy_vectors(&surface->positions, mesh->mVertices, NULL, count) ||
        !copy_vectors(&surface->normals, mesh->mNormals, NULL, count) ||
        !copy_uvs(&surface->uvs[0], mesh->mTextureCoords[0], count) ||
        !copy_colours(&surface->colours, mesh->mColors[0], count) ||
        !copy_morphs(mesh, pt_count(binding->morph_weights), surface)) {
        return pt_fail_memory(reader->error);
    }
    if ((mesh->mNumBones > 0 && copy_weights(reader, mesh, binding, surface) != PT_OK) ||
        pt_check_surface(surface, reader->error) != PT_OK) {
        return reader->error->status;
    }
    return pt_surface_mend_normals(surface) ? pt_surface_pack(surface, reader->error)
                                            : pt_fail_memory(reader->error);
}

/* Groups and morphs are numbered anew for each node, so only a mesh without them is shared. */
static pt_status take_surface(pt_assimp *reader, unsigned index, pt_binding *binding, pt_surface *surface)
{
    const struct aiMesh *mesh = reader->scene->mMeshes[index];
    const bool is_plain = mesh->mNumBones == 0 && pt_count(binding->morph_weights) == 0;
    if (is_plain && reader->surfaces[index]) {
        *surface = *reader->surfaces[index];
        pt_block_share_links(&pt_surfaces_type, surface);
        return PT_OK;
    }
    pt_surface *kept = is_plain ? pt_arena_take(&reader->arena, 1, sizeof *kept) : NULL;
    const pt_status status = copy_surface(reader, mesh, binding, surface);
    if (kept) {
        *kept = *surface;
        reader->surfaces[index] = kept;
    }
    return status;
}

pt_status pt_assimp_bind(pt_assimp *reader, const pt_assimp_node *node, pt_binding *binding)
{
    const struct aiNode *holder = node->node;
    const char *name = reader->model.armature->bones[node->bone].name;
    int morphs = 0;
    for (unsigned i = 0; i < holder->mNumMeshes; i++) {
        morphs = pt_max(morphs, (int)reader->scene->mMeshes[holder->mMeshes[i]]->mNumAnimMeshes);
    }
    pt_mesh *mesh = pt_block_create(&pt_mesh_type, 1);
    pt_surface *surfaces = pt_block_create(&pt_surfaces_type, (int)holder->mNumMeshes);
    *binding = (pt_binding){.mesh = mesh,
                            .node = pt_block_share(name),
                            .morph_weights = pt_block_create(&pt_floats_type, morphs)};
    if (!mesh || !surfaces || !binding->morph_weights) {
        return pt_fail_memory(reader->error);
    }
    int count = 0;
    for (unsigned i = 0; i < holder->mNumMeshes; i++) {
        const struct aiMesh *part = reader->scene->mMeshes[holder->mMeshes[i]];
        if ((part->mPrimitiveTypes & aiPrimitiveType_TRIANGLE) &&
            take_surface(reader, holder->mMeshes[i], binding, &surfaces[count++]) != PT_OK) {
            return reader->error->status;
        }
    }
    *mesh = (pt_mesh){.name = pt_block_share(name),
                      .surfaces = pt_block_resize(surfaces, &pt_surfaces_type, count)};
    return PT_OK;
}
