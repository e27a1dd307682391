/* The tree of nodes: their order, which are joints, and which are omitted. */
#include "base/limits.h"
#include "io/fbx/reader.h"

bool pt_fbx_read_matrix(pt_fbx_file *file, const pt_fbx_record *record, const char *name, pt_affine *matrix)
{
    const pt_fbx_floats numbers = pt_fbx_read_floats(file, pt_fbx_child(record, name), &file->arena);
    bool is_valid = numbers.count == 16;
    for (int i = 0; i < numbers.count; i++) {
        is_valid &= isfinite(numbers.values[i]);
    }
    if (is_valid) {
        const float *m = numbers.values;
        *matrix =
            (pt_affine){{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
    }
    return is_valid;
}

pt_fbx_node *pt_fbx_cluster_node(const pt_fbx_reader *reader, const pt_fbx_object *cluster)
{
    const pt_fbx_object *model = pt_fbx_first_linked(cluster->sources, PT_FBX_MODEL);
    return model ? &reader->nodes[reader->node_of[model->index]] : NULL;
}

/* A link to a property, such as a camera's target, makes no parent. NULL for a root. */
static const pt_fbx_object *parent_of(const pt_fbx_object *model)
{
    PT_FBX_EACH_LINK (link, model->destinations, PT_FBX_MODEL) {
        if (link->property.length == 0) {
            return link->object;
        }
    }
    return NULL;
}

static const pt_fbx_object *geometry_of(const pt_fbx_object *model)
{
    const bool holds_mesh = pt_fbx_child(model->record, "PolygonVertexIndex") != NULL;
    return holds_mesh ? model : pt_fbx_first_linked(model->sources, PT_FBX_MESH);
}

/* The state of a depth-first traversal of the nodes. */
typedef struct tree_traversal {
    const pt_fbx_object **parents; /* for each of the scene's objects */
    const pt_fbx_link **unvisited; /* for each node: its links that may still lead to children */
} tree_traversal;

static int add_node(pt_fbx_reader *reader, const tree_traversal *traversal, const pt_fbx_object *model,
                    int parent)
{
    const int index = reader->node_count++;
    reader->node_of[model->index] = index;
    reader->nodes[index] =
        (pt_fbx_node){model, geometry_of(model), parent,
                      .transform = pt_fbx_read_transform(reader->file, &model->properties)};
    traversal->unvisited[index] = model->sources;
    return index;
}

static void add_tree(pt_fbx_reader *reader, const tree_traversal *traversal, const pt_fbx_object *top)
{
    int node = add_node(reader, traversal, top, PT_FBX_NO_NODE);
    while (node != PT_FBX_NO_NODE) {
        const pt_fbx_link *link = pt_fbx_find_link(traversal->unvisited[node], PT_FBX_MODEL);
        if (!link) {
            node = reader->nodes[node].parent;
            continue;
        }
        traversal->unvisited[node] = link->next;
        const int child = link->object->index;
        if (traversal->parents[child] == reader->nodes[node].model &&
            reader->node_of[child] == PT_FBX_NO_NODE) {
            node = add_node(reader, traversal, link->object, node);
        }
    }
}

static void list_nodes(pt_fbx_reader *reader)
{
    pt_fbx_file *file = reader->file;
    const pt_fbx_scene *scene = &reader->scene;
    int count = 0;
    for (int i = 0; i < scene->object_count; i++) {
        count += scene->objects[i].type == PT_FBX_MODEL;
    }
    if (count > PT_MAX_NODES) {
        pt_fbx_fail(file, "the nodes are past the limit of %d", PT_MAX_NODES);
    }
    reader->nodes = pt_fbx_allocate(file, &file->arena, count, sizeof *reader->nodes);
    reader->node_of = pt_fbx_allocate(file, &file->arena, scene->object_count, sizeof(int));
    const tree_traversal traversal = {
        pt_fbx_allocate(file, &reader->scratch, scene->object_count, sizeof(void *)),
        pt_fbx_allocate(file, &reader->scratch, count, sizeof(void *))};
    if (!reader->nodes || !reader->node_of || !traversal.parents || !traversal.unvisited) {
        return;
    }
    for (int i = 0; i < scene->object_count; i++) {
        reader->node_of[i] = PT_FBX_NO_NODE;
        traversal.parents[i] = parent_of(&scene->objects[i]);
    }
    for (int i = 0; i < scene->object_count; i++) {
        if (scene->objects[i].type == PT_FBX_MODEL && !traversal.parents[i]) {
            add_tree(reader, &traversal, &scene->objects[i]);
        }
    }
    if (reader->node_count < count) {
        pt_fbx_fail(file, "some nodes are their own ancestors, so the file is damaged");
    }
}

static bool is_kind(const pt_fbx_node *node, const char *const *kinds)
{
    while (*kinds && !pt_fbx_token_equals(node->model->subclass, *kinds)) {
        kinds++;
    }
    return *kinds != NULL;
}

static bool is_skeleton(const pt_fbx_node *node)
{
    return node->is_skin_joint || is_kind(node, (const char *const[]){"LimbNode", "Limb", "Root", NULL});
}

static bool is_camera_or_light(const pt_fbx_node *node)
{
    bool is_target = false;
    for (const pt_fbx_link *link = node->model->destinations; link; link = link->next) {
        is_target |= pt_fbx_token_equals(link->property, "LookAtProperty") ||
                     pt_fbx_token_equals(link->property, "UpVectorProperty");
    }
    return is_target ||
           is_kind(node, (const char *const[]){"Camera", "CameraStereo", "CameraSwitcher", "Light", NULL});
}

/* The kinds of node that are among a node's descendants. */
typedef struct descendant_flags {
    bool kept, omitted, skeleton;
} descendant_flags;

/* A node between two skeleton nodes is a joint, and so is an empty node below a joint, such as a finger's
 * end. */
static void classify_nodes(pt_fbx_reader *reader)
{
    descendant_flags *descendants =
        pt_fbx_allocate(reader->file, &reader->scratch, reader->node_count, sizeof *descendants);
    for (int i = reader->node_count - 1; descendants && i >= 0; i--) {
        pt_fbx_node *node = &reader->nodes[i];
        node->is_joint = is_skeleton(node);
        node->is_omitted = !node->is_joint && !node->geometry && !descendants[i].kept &&
                           (descendants[i].omitted || is_camera_or_light(node));
        if (node->parent != PT_FBX_NO_NODE) {
            descendants[node->parent].kept |= !node->is_omitted;
            descendants[node->parent].omitted |= node->is_omitted;
            descendants[node->parent].skeleton |= node->is_joint || descendants[i].skeleton;
        }
    }
    for (int i = 0; descendants && i < reader->node_count; i++) {
        pt_fbx_node *node = &reader->nodes[i];
        const bool is_plain =
            !node->geometry && !node->is_omitted && is_kind(node, (const char *const[]){"Null", "", NULL});
        node->is_joint |= node->parent != PT_FBX_NO_NODE && reader->nodes[node->parent].is_joint &&
                          (is_plain || descendants[i].skeleton);
    }
}

/* A rigid part rotates about its pivot, so its bone goes there. A skin's matrices are for the node's
 * origin. */
static void evaluate_saved_pose(pt_fbx_reader *reader, pt_fbx_node *node)
{
    pt_fbx_node *parent = pt_fbx_parent(reader, node);
    pt_fbx_transform *transform = &node->transform;
    const bool is_skinned = node->geometry && pt_fbx_first_linked(node->geometry->sources, PT_FBX_SKIN);
    if (!node->is_joint && !is_skinned) {
        transform->origin = transform->rotation_pivot;
    }
    if (parent) {
        transform->parent_origin = parent->transform.origin;
        parent->passes_scale_on |= transform->inherit != PT_FBX_SCALE_AS_MATRIX && !node->is_omitted;
    }
    node->saved =
        pt_fbx_evaluate(transform, transform->values, parent ? &parent->saved.scales : &PT_FBX_NO_SCALES);
    node->rest = node->saved;
    const pt_affine local = pt_fbx_local_matrix(&node->saved);
    node->saved_world = parent ? pt_affine_mul(&parent->saved_world, &local) : local;
}

void pt_fbx_read_nodes(pt_fbx_reader *reader)
{
    list_nodes(reader);
    for (int i = 0; !reader->file->failed && i < reader->scene.object_count; i++) {
        const pt_fbx_object *object = &reader->scene.objects[i];
        pt_fbx_node *node = object->type == PT_FBX_CLUSTER ? pt_fbx_cluster_node(reader, object) : NULL;
        if (node) {
            node->is_skin_joint = true;
        }
    }
    classify_nodes(reader);
    for (int i = 0; !reader->file->failed && i < reader->node_count; i++) {
        evaluate_saved_pose(reader, &reader->nodes[i]);
    }
}
