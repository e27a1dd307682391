/* Shear, from a <skew> or a <matrix>. A bone cannot shear, so a node's matrix is split into a transform and a
 * shear that acts first. The shear is then passed on to the node's meshes, skins and children. */
#include <string.h>

#include "io/collada/reader.h"

/* The cosine between two axes that are still taken to be perpendicular. Matrices are often printed roughly.
 */
static const float MAX_ROUNDING_COSINE = 1e-3F;

static bool has_oblique_axes(const pt_affine *matrix)
{
    const pt_vec3 axes[3] = {matrix->x, matrix->y, matrix->z};
    bool is_oblique = false;
    for (int i = 0; i < 3; i++) {
        const pt_vec3 next = axes[(i + 1) % 3];
        is_oblique |= fabsf(pt_vec3_dot(axes[i], next)) >
                      MAX_ROUNDING_COSINE * pt_vec3_length(axes[i]) * pt_vec3_length(next);
    }
    return is_oblique;
}

static pt_affine matrix_under_bone(pt_xml *xml, const pt_collada_node *node,
                                   const pt_collada_override *override)
{
    const pt_affine matrix = pt_collada_node_matrix(xml, node->element, override);
    return node->parent_shear ? pt_affine_mul(&node->parent_shear->matrix, &matrix) : matrix;
}

const pt_collada_shear *pt_collada_find_shear(pt_xml *xml, const pt_collada_node *node)
{
    /* A joint's own <matrix> shears to cancel its parent's scale, by an amount that changes with the pose. */
    if (node->is_joint && !node->parent_shear && !pt_xml_child(node->element, "skew")) {
        return NULL;
    }
    const pt_affine whole = matrix_under_bone(xml, node, NULL);
    if (!has_oblique_axes(&whole)) {
        return NULL;
    }
    const pt_transform transform = pt_affine_decompose(&whole);
    const pt_affine unsheared = pt_affine_from_transform(&transform);
    pt_affine inverse;
    pt_collada_shear *shear = pt_xml_allocate(xml, 1, sizeof *shear);
    if (!shear || !pt_affine_invert(&unsheared, &inverse)) {
        return NULL;
    }
    shear->matrix = pt_affine_mul(&inverse, &whole);
    shear->matrix.origin = (pt_vec3){0, 0, 0};
    return pt_affine_invert(&shear->matrix, &shear->inverse) ? shear : NULL;
}

pt_transform pt_collada_local_transform(pt_xml *xml, const pt_collada_node *node,
                                        const pt_collada_override *override, pt_vec3 scale)
{
    const pt_affine whole = matrix_under_bone(xml, node, override);
    const pt_affine unsheared = node->shear ? pt_affine_mul(&whole, &node->shear->inverse) : whole;
    const pt_transform local = pt_affine_decompose_like(&unsheared, scale);
    if (!pt_transform_is_finite(&local)) {
        pt_xml_fail(xml, node->element, "the node's transform is too large to work with");
    }
    return local;
}

void pt_collada_shear_skins(pt_collada_reader *reader)
{
    for (const pt_collada_skin *skin = reader->skins; skin && skin < reader->skins + reader->skin_count;
         skin++) {
        for (int joint = 0; joint < skin->joint_count; joint++) {
            const int node = skin->nodes[joint];
            if (node != PT_NO_BONE && reader->nodes[node].shear) {
                skin->inverse_binds[joint] =
                    pt_affine_mul(&reader->nodes[node].shear->matrix, &skin->inverse_binds[joint]);
            }
        }
    }
}

/* Replaces a block of vectors, which may be NULL. */
static void transform_vectors(pt_xml *xml, const float **vectors, const pt_affine *matrix, bool normalizes)
{
    float *own = *vectors ? pt_block_edit(*vectors) : NULL;
    if (!*vectors || pt_xml_check_memory(xml, own != NULL) != PT_OK) {
        return;
    }
    *vectors = own;
    for (float *xyz = own; xyz < own + pt_count(own); xyz += 3) {
        const pt_vec3 moved = pt_affine_direction(matrix, (pt_vec3){xyz[0], xyz[1], xyz[2]});
        const pt_vec3 result = normalizes ? pt_vec3_normalize(moved) : moved;
        memcpy(xyz, &result, sizeof result);
    }
}

void pt_collada_shear_surface(pt_xml *xml, const pt_collada_shear *shear, pt_surface *surface)
{
    const pt_affine *inverse = &shear->inverse;
    const pt_affine inverse_transpose = {{inverse->x.x, inverse->y.x, inverse->z.x},
                                         {inverse->x.y, inverse->y.y, inverse->z.y},
                                         {inverse->x.z, inverse->y.z, inverse->z.z},
                                         {0, 0, 0}};
    transform_vectors(xml, &surface->positions, &shear->matrix, false);
    transform_vectors(xml, &surface->normals, &inverse_transpose, true);
    pt_morph *morphs = surface->morphs ? pt_block_edit(surface->morphs) : NULL;
    if (!surface->morphs || pt_xml_check_memory(xml, morphs != NULL) != PT_OK) {
        return;
    }
    surface->morphs = morphs;
    for (int i = 0; i < pt_count(morphs); i++) {
        transform_vectors(xml, &morphs[i].positions, &shear->matrix, false);
    }
}
