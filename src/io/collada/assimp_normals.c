/* Maya writes a skinned mesh's normals as they are in the frame that it was saved at, beside positions as
 * they were bound. Such normals are found by how they stand to the faces, and are made anew. */
#include <stdlib.h>
#include <string.h>

#include "io/collada/assimp_reader.h"

static const float ASTRAY_COSINE = 0.5F;
static const float ASTRAY_SHARE = 0.05F; /* of the vertices: no sound mesh has so many */

/* Vertices with equal keys are one smooth corner, so the file's hard edges stay. */
typedef struct corner {
    struct aiVector3D key[2]; /* the position and the file's normal */
    unsigned vertex;
} corner;

static int compare_corners(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(corner));
}

static pt_vec3 vec3_of(struct aiVector3D v)
{
    return (pt_vec3){v.x, v.y, v.z};
}

/* Each weighted by its area. */
static void sum_faces(const struct aiMesh *mesh, pt_vec3 *sums)
{
    for (const struct aiFace *face = mesh->mFaces; face < mesh->mFaces + mesh->mNumFaces; face++) {
        if (face->mNumIndices != 3) {
            continue;
        }
        const pt_vec3 first = vec3_of(mesh->mVertices[face->mIndices[0]]);
        const pt_vec3 normal = pt_vec3_cross(pt_vec3_sub(vec3_of(mesh->mVertices[face->mIndices[1]]), first),
                                             pt_vec3_sub(vec3_of(mesh->mVertices[face->mIndices[2]]), first));
        for (int i = 0; i < 3; i++) {
            sums[face->mIndices[i]] = pt_vec3_add(sums[face->mIndices[i]], normal);
        }
    }
}

static void share_within_corners(const corner *corners, unsigned count, pt_vec3 *sums)
{
    for (unsigned first = 0, end = 0; first < count; first = end) {
        pt_vec3 sum = {0, 0, 0};
        for (; end < count && memcmp(&corners[end], &corners[first], sizeof corners->key) == 0; end++) {
            sum = pt_vec3_add(sum, sums[corners[end].vertex]);
        }
        for (unsigned i = first; i < end; i++) {
            sums[corners[i].vertex] = pt_vec3_normalize(sum);
        }
    }
}

bool pt_assimp_mend_normals(pt_assimp *reader, const struct aiMesh *mesh)
{
    if (mesh->mNumBones == 0 || !mesh->mNormals) {
        return true;
    }
    const unsigned count = mesh->mNumVertices;
    corner *corners = pt_arena_take(&reader->arena, (int)count, sizeof *corners);
    pt_vec3 *normals = pt_arena_zeroed(&reader->arena, (int)count, sizeof *normals);
    if (!corners || !normals) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        corners[i] = (corner){{mesh->mVertices[i], mesh->mNormals[i]}, i};
    }
    qsort(corners, count, sizeof *corners, compare_corners);
    sum_faces(mesh, normals);
    share_within_corners(corners, count, normals);
    float astray = 0;
    for (unsigned i = 0; i < count; i++) {
        astray += pt_vec3_dot(normals[i], vec3_of(mesh->mNormals[i])) < ASTRAY_COSINE ? 1.0F : 0.0F;
    }
    for (unsigned i = 0; astray > ASTRAY_SHARE * (float)count && i < count; i++) {
        mesh->mNormals[i] = (struct aiVector3D){normals[i].x, normals[i].y, normals[i].z};
    }
    return true;
}
