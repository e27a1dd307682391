#include "support/tube.h"

#include "ops/create_document.h"
#include <string.h>

enum { JOINTS = 4, VERTICES = TUBE_RINGS * TUBE_SIDES };

pt_vec3 tube_rest_vertex(int ring, int side)
{
    const double angle = 2 * PT_PI * side / TUBE_SIDES;
    return (pt_vec3){(float)(0.1 * sin(angle)), (float)ring / TUBE_RINGS_A_BONE, (float)(0.1 * cos(angle))};
}

static const pt_mesh *make_mesh(void)
{
    float *positions = pt_block_create(&pt_floats_type, 3 * VERTICES);
    int *starts = pt_block_create(&pt_ints_type, VERTICES + 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, VERTICES);
    int *indices = pt_block_create(&pt_ints_type, 6 * (VERTICES - TUBE_SIDES));
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        const int ring = vertex / TUBE_SIDES;
        const pt_vec3 position = tube_rest_vertex(ring, vertex % TUBE_SIDES);
        memcpy(positions + 3 * vertex, &position, sizeof position);
        starts[vertex + 1] = vertex + 1;
        influences[vertex] = (pt_influence){pt_min(ring / TUBE_RINGS_A_BONE, 2), 1};
        const int next = ring * TUBE_SIDES + (vertex + 1) % TUBE_SIDES;
        const int quad[6] = {vertex, next, next + TUBE_SIDES, vertex, next + TUBE_SIDES, vertex + TUBE_SIDES};
        if (ring < TUBE_RINGS - 1) {
            memcpy(indices + 6 * vertex, quad, sizeof quad);
        }
    }
    pt_surface *surface = pt_block_create(&pt_surfaces_type, 1);
    *surface = (pt_surface){.positions = positions,
                            .indices = indices,
                            .influence_starts = starts,
                            .influences = influences,
                            .material = pt_material_create()};
    pt_mesh *mesh = pt_block_create(&pt_mesh_type, 1);
    *mesh = (pt_mesh){.name = pt_block_from_text("tube"), .surfaces = surface};
    return mesh;
}

static pt_armature *make_armature(uint64_t seed)
{
    rng random = {seed};
    pt_bone *bones = pt_block_create(&pt_bones_type, JOINTS);
    pt_quat to_parent = PT_QUAT_IDENTITY;
    for (int joint = 0; joint < JOINTS; joint++) {
        /* A tip's tail is inferred along its parent's axes, so it keeps those. */
        const pt_quat axes = seed && joint < JOINTS - 1 ? rng_rotation(&random) : pt_quat_inverse(to_parent);
        const pt_vec3 head = pt_quat_rotate(to_parent, (pt_vec3){0, (float)(joint > 0), 0});
        bones[joint] = (pt_bone){.name = pt_block_from_text((char[]){'j', (char)('0' + joint), 0}),
                                 .parent = joint - 1,
                                 .rest = {head, pt_quat_mul(to_parent, axes), {1, 1, 1}},
                                 .is_joint = true};
        to_parent = pt_quat_inverse(axes);
    }
    pt_armature *armature = NULL;
    pt_error error;
    assert_ok(pt_armature_create(bones, &armature, &error));
    return armature;
}

void tube_open(fixture *made, uint64_t seed)
{
    pt_model model = {.armature = make_armature(seed)};
    pt_vertex_group *groups = pt_block_create(&pt_vertex_groups_type, JOINTS);
    for (int joint = 0; joint < JOINTS; joint++) {
        const pt_affine rest = pt_armature_rest_of(model.armature, joint);
        groups[joint].bone = pt_block_retain(model.armature->bones[joint].name);
        assert_true(pt_affine_invert(&rest, &groups[joint].inverse_bind));
    }
    pt_binding *binding = pt_block_create(&pt_bindings_type, 1);
    *binding = (pt_binding){.mesh = make_mesh(), .node = pt_block_retain(groups[0].bone), .groups = groups};
    model.bindings = binding;

    const pt_document *document = NULL;
    const char *path = pt_block_from_text("/tube.glb");
    pt_error error;
    assert_ok(pt_document_create(&model, "tube", &document, &error));
    assert_ok(pt_document_set_path(&document, path, &error));
    fixture_open_on(made, document);
    pt_block_release(path);
    pt_block_release(document);
    pt_model_release(&model);
}

pt_vec3 tube_vertex(fixture *made, int ring, int side)
{
    pt_editor *editor = &made->editor;
    pt_error error;
    assert_ok(pt_evaluate(&editor->posed, editor->document, editor->time, NULL, pt_isa_best(), &error));
    const pt_skinned_surface *skinned = editor->posed.surfaces;
    return pt_skinned_position(skinned, skinned->packed->slots[ring * TUBE_SIDES + side]);
}

pt_vec3 tube_centre(fixture *made, int ring)
{
    return pt_vec3_lerp(tube_vertex(made, ring, 0), tube_vertex(made, ring, TUBE_SIDES / 2), 0.5F);
}
