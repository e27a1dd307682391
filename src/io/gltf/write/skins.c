/* Vertex groups become skins. The skins of a passthrough that no binding stands for are written again too,
 * since their joints may have been moved or deleted. */
#include <string.h>

#include "io/gltf/constants.h"
#include "io/gltf/write/source_file.h"
#include "rig/bbone.h"

static int add_inverse_binds(pt_glb_writer *glb, const pt_vertex_group *groups)
{
    const int known = pt_glb_cache_find(glb, groups, PT_GLB_ITSELF);
    if (known != PT_GLB_NONE) {
        return known;
    }
    float *matrices =
        pt_glb_allocated(glb, pt_arena_allocate(&glb->arena, pt_count(groups), 16 * sizeof(float)));
    if (!matrices) {
        return PT_GLB_NONE;
    }
    for (int group = 0; group < pt_count(groups); group++) {
        const pt_affine *m = &groups[group].inverse_bind;
        const pt_vec3 columns[4] = {m->x, m->y, m->z, m->origin};
        for (int i = 0; i < 4; i++) {
            const float column[4] = {columns[i].x, columns[i].y, columns[i].z, (float)(i == 3)};
            memcpy(matrices + 16 * group + 4 * i, column, sizeof column);
        }
    }
    const pt_glb_layout layout = {PT_GLTF_OTHER_DATA, 16, false};
    return pt_glb_cache_add(glb, groups, PT_GLB_ITSELF,
                            pt_glb_add_floats(glb, layout, matrices, 16 * pt_count(groups)));
}

static void list_joint(pt_glb_writer *glb, pt_glb_list *joints, int node, int skin)
{
    const int listed =
        glb->tree[node].last_skin == skin ? pt_glb_add_child_node(glb, node, glb->tree[node].name) : node;
    glb->tree[listed].last_skin = skin;
    pt_glb_next(joints);
    pt_buffer_printf(&joints->json, "%d", listed);
}

/* The caller closes the skin's object. */
static int open_skin(pt_glb_writer *glb, int object)
{
    const int skin = pt_glb_next(&glb->skins);
    pt_buffer_append_text(&glb->skins.json, "{\"name\":");
    pt_json_write_text(&glb->skins.json, glb->document->objects[object].name);
    return skin;
}

static int write_skin(pt_glb_writer *glb, int object, const pt_vertex_group *groups, bool has_binds)
{
    const pt_armature *armature = pt_glb_armature(glb, object);
    const int skin = open_skin(glb, object);
    pt_glb_list joints = {0};
    for (int group = 0; group < pt_count(groups); group++) {
        const int bone = glb->objects[object].first_bone + pt_armature_find(armature, groups[group].bone);
        const int segment = groups[group].segment;
        list_joint(glb, &joints, segment > 0 ? glb->tree[bone].first_segment + segment - 1 : bone, skin);
    }
    pt_glb_flush(glb, &glb->skins.json, "joints", &joints);
    if (has_binds) {
        pt_json_write_field(&glb->skins.json, "inverseBindMatrices", add_inverse_binds(glb, groups));
    }
    pt_buffer_append_text(&glb->skins.json, "}");
    return skin;
}

static bool are_near(const pt_affine *a, const pt_affine *b, float tolerance)
{
    const float size = pt_vec3_length(a->x) + pt_vec3_length(a->y) + pt_vec3_length(a->z);
    return pt_vec3_distance(a->x, b->x) + pt_vec3_distance(a->y, b->y) + pt_vec3_distance(a->z, b->z) <=
               tolerance * size &&
           pt_vec3_distance(a->origin, b->origin) <= tolerance * (size + pt_vec3_length(a->origin));
}

static bool are_same_groups(const pt_vertex_group *a, const pt_vertex_group *b)
{
    bool same = pt_count(a) == pt_count(b);
    for (int i = 0; same && a != b && i < pt_count(a); i++) {
        same = strcmp(a[i].bone, b[i].bone) == 0 && a[i].segment == b[i].segment &&
               are_near(&a[i].inverse_bind, &b[i].inverse_bind, 1e-6F);
    }
    return same;
}

/* A skin's "skeleton" must be above all its joints. */
static void check_skeleton(const pt_glb_writer *glb, const pt_glb_source *source, int skin,
                           const pt_vertex_group *groups)
{
    const pt_armature *armature = pt_glb_armature(glb, source->object);
    cJSON *item = source->lists[PT_GLTF_SKINS].items[skin];
    const int node = pt_glb_source_index(source, PT_GLTF_NODES, pt_json_get(item, "skeleton"));
    bool is_above_all = node != PT_GLB_NONE && source->nodes[node].bone != PT_NO_BONE;
    for (int i = 0; is_above_all && i < pt_count(groups); i++) {
        is_above_all = pt_armature_is_above(armature, source->nodes[node].bone,
                                            pt_armature_find(armature, groups[i].bone));
    }
    if (!is_above_all) {
        pt_json_remove(item, "skeleton");
    }
}

static void replace_skin(pt_glb_writer *glb, pt_glb_source *source, int skin, const pt_vertex_group *groups,
                         bool has_binds)
{
    source->skins[skin].written = write_skin(glb, source->object, groups, has_binds);
    source->skins[skin].groups = pt_block_retain(groups);
    check_skeleton(glb, source, skin, groups);
}

int pt_glb_skin(pt_glb_writer *glb, int object, const pt_binding *binding)
{
    pt_glb_source *source = glb->sources[object];
    const int old = pt_glb_source_skin_of(source, binding);
    if (source && old != PT_GLB_NONE) {
        if (source->skins[old].written == PT_GLB_NONE) {
            replace_skin(glb, source, old, binding->groups, true);
        }
        if (are_same_groups(source->skins[old].groups, binding->groups)) {
            return source->skins[old].written;
        }
    }
    const int form = PT_GLB_VARIANTS + object;
    const int known = pt_glb_cache_find(glb, binding->groups, form);
    return known != PT_GLB_NONE
               ? known
               : pt_glb_cache_add(glb, binding->groups, form, write_skin(glb, object, binding->groups, true));
}

/* The rest matrices of the file's bones and of the export's, in armature space. */
typedef struct rest_matrices {
    const pt_affine *before, *now;
} rest_matrices;

static const pt_affine *compose_rests(pt_glb_writer *glb, const pt_bone *bones)
{
    pt_affine *matrices =
        pt_glb_allocated(glb, pt_arena_allocate(&glb->arena, pt_count(bones) + 1, sizeof *matrices));
    for (int bone = 0; matrices && bone < pt_count(bones); bone++) {
        const pt_affine local = pt_affine_from_transform(&bones[bone].rest);
        matrices[bone] =
            bones[bone].parent == PT_NO_BONE ? local : pt_affine_mul(&matrices[bones[bone].parent], &local);
    }
    return matrices;
}

/* The skin's inverse bind matrices as bytes, 16 floats for each joint. NULL if the skin has none, or stores
 * them in another form. */
static const uint8_t *stored_binds(const pt_glb_source *source, const cJSON *skin)
{
    const int accessor =
        pt_glb_source_index(source, PT_GLTF_ACCESSORS, pt_json_get(skin, "inverseBindMatrices"));
    const cJSON *item = accessor == PT_GLB_NONE ? NULL : source->lists[PT_GLTF_ACCESSORS].items[accessor];
    const int view = pt_glb_source_index(source, PT_GLTF_VIEWS, pt_json_get(item, "bufferView"));
    const uint8_t *const *views = source->passthrough->views;
    const uint8_t *bytes = view != PT_GLB_NONE && view < pt_count(views) ? views[view] : NULL;
    const bool is_plain = cJSON_GetNumberValue(pt_json_get(item, "componentType")) == PT_GLTF_FLOAT &&
                          !pt_json_get(item, "sparse");
    return is_plain && pt_count(bytes) / 64 >= cJSON_GetArraySize(pt_json_get(skin, "joints")) ? bytes : NULL;
}

/* The vertex group for a joint of the file, such that the mesh stays where it was at rest. A deleted joint is
 * replaced by its nearest remaining ancestor. */
static pt_vertex_group vertex_group_for(const pt_glb_source *source, const pt_armature *armature,
                                        rest_matrices rest, int old, pt_affine bind)
{
    int ancestor = old;
    while (ancestor != PT_NO_BONE && source->bones[ancestor] == PT_NO_BONE) {
        ancestor = source->passthrough->bones[ancestor].parent;
    }
    const int bone = ancestor == PT_NO_BONE ? 0 : source->bones[ancestor];
    pt_affine inverse;
    if (!are_near(&rest.before[old], &rest.now[bone], 1e-5F) && pt_affine_invert(&rest.now[bone], &inverse)) {
        const pt_affine between = pt_affine_mul(&inverse, &rest.before[old]);
        bind = pt_affine_mul(&between, &bind);
    }
    return (pt_vertex_group){.bone = pt_block_retain(armature->bones[bone].name), .inverse_bind = bind};
}

/* Deleted joints are left out unless a mesh depends on the order of the joints. */
static void rebuild_skin(pt_glb_writer *glb, pt_glb_source *source, int skin, rest_matrices rest,
                         bool is_used)
{
    const pt_armature *armature = pt_glb_armature(glb, source->object);
    const cJSON *item = source->lists[PT_GLTF_SKINS].items[skin];
    const uint8_t *binds = stored_binds(source, item);
    const bool has_binds = pt_json_get(item, "inverseBindMatrices") != NULL;
    const int joint_count = cJSON_GetArraySize(pt_json_get(item, "joints"));
    pt_vertex_group *groups =
        (binds || !has_binds) && pt_count(armature->bones) > 0
            ? pt_glb_allocated(glb, pt_block_create(&pt_vertex_groups_type, joint_count))
            : NULL;
    int count = 0;
    const cJSON *joint = pt_json_get_first(item, "joints");
    for (int i = 0; groups && joint; joint = joint->next, i++) {
        const int node = pt_max(pt_glb_source_index(source, PT_GLTF_NODES, joint), 0);
        float m[16] = {[0] = 1, [5] = 1, [10] = 1};
        if (binds) {
            memcpy(m, binds + (size_t)i * sizeof m, sizeof m);
        }
        if (is_used || source->nodes[node].bone != PT_NO_BONE) {
            groups[count++] =
                vertex_group_for(source, armature, rest, source->nodes[node].old_bone, pt_gltf_affine(m));
        }
    }
    if (groups && count > 0) {
        groups = pt_block_resize(groups, &pt_vertex_groups_type, count);
        replace_skin(glb, source, skin, groups, has_binds || is_used);
    } else if (groups) {
        source->lists[PT_GLTF_SKINS].export_indices[skin] = PT_GLB_NONE;
    }
    pt_block_release(groups);
}

static bool has_triangles(const pt_glb_source *source, int mesh)
{
    const cJSON *primitive = mesh == PT_GLB_NONE
                                 ? NULL
                                 : pt_json_get_first(source->lists[PT_GLTF_MESHES].items[mesh], "primitives");
    while (primitive && !pt_json_get(primitive, PT_GLTF_SURFACE_KEY)) {
        primitive = primitive->next;
    }
    return primitive != NULL;
}

void pt_glb_rebuild_source_skins(pt_glb_writer *glb, int object)
{
    enum { BY_BINDING = 1, BY_PASSTHROUGH = 2 };
    pt_glb_source *source = glb->sources[object];
    const pt_glb_items *nodes = &source->lists[PT_GLTF_NODES];
    const pt_glb_items *skins = &source->lists[PT_GLTF_SKINS];
    const rest_matrices rest = {compose_rests(glb, source->passthrough->bones),
                                compose_rests(glb, pt_glb_armature(glb, object)->bones)};
    int *uses = pt_glb_allocated(glb, pt_arena_allocate_zeroed(&glb->arena, skins->count + 1, sizeof *uses));
    if (!uses || !rest.before || !rest.now) {
        return;
    }
    for (int node = 0; node < nodes->count; node++) {
        const int skin = source->nodes[node].skin;
        if (skin != PT_GLB_NONE) {
            uses[skin] |= source->nodes[node].is_shown && has_triangles(source, source->nodes[node].mesh)
                              ? BY_BINDING
                              : BY_PASSTHROUGH;
        }
    }
    for (int skin = 0; skin < skins->count && !glb->failed; skin++) {
        for (const cJSON *joint = pt_json_get_first(skins->items[skin], "joints"); joint;
             joint = joint->next) {
            const int node = pt_glb_source_index(source, PT_GLTF_NODES, joint);
            source->skins[skin].has_lost_joints |=
                node == PT_GLB_NONE || source->nodes[node].bone == PT_NO_BONE;
        }
        if (skins->items[skin] && uses[skin] != BY_BINDING) {
            rebuild_skin(glb, source, skin, rest, uses[skin] != 0);
        }
    }
}

bool pt_glb_joint_needs_skin(const pt_glb_writer *glb, int object, int bone)
{
    const pt_armature *armature = pt_glb_armature(glb, object);
    const pt_glb_source *source = glb->sources[object];
    const pt_bone *joint = &armature->bones[bone];
    const int old = pt_passthrough_bone(armature->passthrough, joint->source_bone);
    if (!source || old == PT_NO_BONE || !source->passthrough->bones[old].is_joint) {
        return joint->is_joint;
    }
    /* In a file with no skin, the joints are the nodes that move. */
    return joint->is_joint && source->lists[PT_GLTF_SKINS].count == 0 && glb->has_skins;
}

void pt_glb_keep_unskinned_joints(pt_glb_writer *glb, int object)
{
    const pt_bone *bones = pt_glb_armature(glb, object)->bones;
    const int first = glb->objects[object].first_bone;
    bool is_unlisted = false;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        is_unlisted |=
            glb->tree[first + bone].last_skin == PT_GLB_NONE && pt_glb_joint_needs_skin(glb, object, bone);
    }
    if (!is_unlisted) {
        return;
    }
    const int skin = open_skin(glb, object);
    pt_glb_list joints = {0};
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            list_joint(glb, &joints, first + bone, skin);
        }
        for (int i = 0; i < pt_bbone_joint_count(&bones[bone]); i++) {
            list_joint(glb, &joints, glb->tree[first + bone].first_segment + i, skin);
        }
    }
    pt_glb_flush(glb, &glb->skins.json, "joints", &joints);
    pt_buffer_append_text(&glb->skins.json, "}");
}
