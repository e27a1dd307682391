/* The meshes that nodes show, with their skins, become bindings. */
#include "eval/surface_cache.h"
#include "io/gltf/read/reader.h"
#include "io/gltf/references.h"
#include "io/gltf/winding.h"

static const pt_vertex_group *read_skin(pt_gltf_reader *gltf, int index, const pt_bone *bones)
{
    if (gltf->skins.cached[index]) {
        return gltf->skins.cached[index];
    }
    const cJSON *skin = gltf->skins.table.items[index];
    const int count = cJSON_GetArraySize(pt_json_member(skin, "joints"));
    const float *matrices =
        pt_gltf_floats(gltf, pt_json_member(skin, "inverseBindMatrices"), 16, PT_GLTF_FINITE);
    if (matrices && pt_count(matrices) / 16 < count) {
        pt_json_fail(&gltf->json, skin, "has %d joints but only %d inverse bind matrices", count,
                     pt_count(matrices) / 16);
    }
    pt_vertex_group *groups = gltf->json.failed ? NULL : pt_gltf_block(gltf, &pt_vertex_groups_type, count);
    const cJSON *joint = pt_json_first(&gltf->json, skin, "joints");
    for (int i = 0; joint && i < pt_count(groups); i++, joint = joint->next) {
        groups[i].bone = pt_block_retain(bones[gltf->tree[joint->valueint].bone].name);
        groups[i].inverse_bind = matrices ? pt_gltf_affine(matrices + 16 * i) : PT_AFFINE_IDENTITY;
    }
    gltf->skins.cached[index] = groups;
    return groups;
}

/* Roughly the floats that posing one use of a mesh takes: its vertices, its matrices and its morph weights.
 */
static int64_t numbers_to_pose(pt_gltf_reader *gltf, const pt_mesh *mesh)
{
    const pt_surface_usage *const *usage = pt_mesh_surface_usage(mesh);
    if (!usage) {
        pt_json_allocated(&gltf->json, NULL);
        return 0;
    }
    int64_t numbers = 0;
    for (int i = 0; i < pt_count(mesh->surfaces); i++) {
        const int64_t batches = pt_divide_up(usage[i]->vertex_count, PT_BATCH);
        numbers +=
            batches * PT_BATCH_FLOATS + 12 * usage[i]->palette_size + pt_count(mesh->surfaces[i].morphs);
    }
    return numbers;
}

static const float *read_morph_weights(pt_gltf_reader *gltf, int node, const pt_mesh *mesh)
{
    const cJSON *mesh_item = gltf->meshes.table.items[gltf->tree[node].shown_mesh];
    const int count = pt_mesh_measure(mesh).morphs;
    float *weights = count ? pt_gltf_block(gltf, &pt_floats_type, count) : NULL;
    if (weights && !pt_json_numbers(&gltf->json, gltf->nodes.items[node], "weights", weights, count)) {
        pt_json_numbers(&gltf->json, mesh_item, "weights", weights, count);
    }
    return weights;
}

/* Whether the surface has normals, and most of its triangles wind counter-clockwise about them. */
static bool winds_with_its_normals(const pt_surface *surface)
{
    int votes = 0;
    for (int i = 0; surface->normals && i < pt_count(surface->indices); i += 3) {
        const int *corners = surface->indices + i;
        const pt_vec3 first = pt_surface_position(surface, corners[0]);
        const pt_vec3 front = pt_vec3_cross(pt_vec3_sub(pt_surface_position(surface, corners[1]), first),
                                            pt_vec3_sub(pt_surface_position(surface, corners[2]), first));
        const float *normal = surface->normals + 3 * corners[0];
        const float agreement = pt_vec3_dot(front, (pt_vec3){normal[0], normal[1], normal[2]});
        votes += (agreement > 0) - (agreement < 0);
    }
    return votes > 0;
}

/* Some exporters assume that a skinned mesh's node has no effect on the winding, which their normals reveal.
 */
static void correct_winding(pt_gltf_reader *gltf, const pt_gltf_winding *winding, pt_binding *binding)
{
    const bool *differs = pt_gltf_winding_differences(winding, binding, &gltf->arena);
    if (!differs) {
        pt_json_allocated(&gltf->json, NULL);
        return;
    }
    for (int i = 0; i < pt_count(binding->mesh->surfaces) && !gltf->json.failed; i++) {
        const pt_surface *surface = &binding->mesh->surfaces[i];
        if (!differs[i] || winds_with_its_normals(surface)) {
            continue;
        }
        const int *reversed = pt_gltf_reversed_triangles(surface->indices);
        pt_surface *own = pt_json_allocated(&gltf->json, reversed ? pt_binding_edit_surfaces(binding) : NULL);
        pt_block_release(own ? own[i].indices : reversed);
        if (own) {
            own[i].indices = reversed;
        }
    }
}

static bool is_near(pt_vec3 a, pt_vec3 b, float size)
{
    return pt_vec3_distance(a, b) <= 1e-4F * size;
}

/* A hidden mesh that an export has left out of the scene goes back to its bone, if the two are still in one
 * place. */
static void return_to_bone(const pt_armature *armature, const cJSON *item, pt_binding *binding)
{
    const char *name =
        cJSON_GetStringValue(pt_json_member(pt_json_member(item, "extras"), PT_GLTF_PARENT_KEY));
    const int bone = pt_armature_find(armature, name);
    if (bone == PT_NO_BONE) {
        return;
    }
    const pt_affine own = pt_armature_rest_of(armature, pt_armature_find(armature, binding->node));
    const pt_affine other = pt_armature_rest_of(armature, bone);
    const float scale = pt_vec3_length(own.x);
    if (is_near(own.origin, other.origin, scale + pt_vec3_length(own.origin)) &&
        is_near(own.x, other.x, scale) && is_near(own.y, other.y, scale) && is_near(own.z, other.z, scale)) {
        pt_text_link_assign(&binding->node, armature->bones[bone].name);
    }
}

/* Fills a binding for each of the bones that hold the node's mesh. */
static void bind_node(pt_gltf_reader *gltf, int node, const pt_gltf_winding *winding, pt_binding *bindings)
{
    const pt_bone *bones = winding->armature->bones;
    const cJSON *item = gltf->nodes.items[node];
    pt_gltf_node *own = &gltf->tree[node];
    const int skin = pt_json_reference(&gltf->json, item, "skin", &gltf->skins.table, false);
    pt_binding *first = &bindings[0];
    first->node = pt_block_retain(bones[own->first_mesh_bone].name);
    first->source_bone = own->first_mesh_bone + 1;
    first->groups = skin < 0 ? NULL : pt_block_retain(read_skin(gltf, skin, bones));
    first->mesh = pt_block_retain(pt_gltf_mesh(gltf, own->shown_mesh));
    if (!first->mesh || pt_gltf_charge_budget(
                            gltf, item, own->mesh_bone_count * numbers_to_pose(gltf, first->mesh)) != PT_OK) {
        return;
    }
    first->morph_weights = read_morph_weights(gltf, node, first->mesh);
    own->morph_weights = first->morph_weights;
    first->hidden = own->hidden;
    if (own->hidden && own->parent < 0 && !first->groups && !first->morph_weights) {
        return_to_bone(winding->armature, item, first);
    }
    correct_winding(gltf, winding, first);
    for (int i = 1; i < own->mesh_bone_count; i++) {
        bindings[i] = *first;
        bindings[i].node = bones[own->first_mesh_bone + i].name;
        bindings[i].source_bone += i;
        pt_block_retain_links(&pt_bindings_type, &bindings[i]);
    }
}

void pt_gltf_read_bindings(pt_gltf_reader *gltf, pt_model *model)
{
    pt_gltf_winding winding;
    const bool ready = pt_gltf_winding_init(&winding, model->armature, &gltf->arena);
    pt_binding *bindings = pt_json_allocated(
        &gltf->json, ready ? pt_bindings_resize(NULL, pt_count(model->armature->bones)) : NULL);
    if (!bindings) {
        return;
    }
    int count = 0;
    for (int bone = 0; bone < gltf->nodes.count && !gltf->json.failed; bone++) {
        const int node = gltf->node_of_bone[bone];
        if (gltf->tree[node].shown_mesh >= 0) {
            bind_node(gltf, node, &winding, &bindings[count]);
            count += gltf->tree[node].mesh_bone_count;
        }
    }
    model->bindings = pt_bindings_resize(bindings, count);
}
