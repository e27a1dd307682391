/* The scene's nodes, and the bones that they become. */
#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "io/collada/reader.h"
#include "io/common/animated_joints.h"

static bool has_mesh(const pt_xml_element *node)
{
    return pt_xml_child(node, "instance_geometry") || pt_xml_child(node, "instance_controller");
}

static bool is_camera_or_light_node(const pt_xml_element *node)
{
    return pt_xml_child(node, "instance_camera") || pt_xml_child(node, "instance_light");
}

static bool is_typed_joint(const pt_xml_element *node)
{
    return strcmp(pt_xml_get_attribute(node, "type"), "JOINT") == 0;
}

static bool is_only_camera_or_light(const pt_xml_element *node)
{
    return is_camera_or_light_node(node) && !has_mesh(node) && !is_typed_joint(node) &&
           !pt_xml_child(node, "node") && !pt_xml_child(node, "instance_node");
}

/* The scene's own bone scales the file to metres, and stands it up if X is up. With --up the coordinates are
 * taken as they are. */
static pt_transform read_asset(pt_collada_reader *reader)
{
    const pt_xml_element *asset = pt_xml_child(reader->xml->root, "asset");
    const char *up = pt_xml_text(pt_xml_child(asset, "up_axis"));
    const float stated = pt_xml_get_float(reader->xml, pt_xml_child(asset, "unit"), "meter", 1);
    const float unit = stated > 1e-9F && stated < 1e9F ? stated : 1;
    pt_transform root = {{0, 0, 0}, PT_QUAT_IDENTITY, {unit, unit, unit}};
    const pt_up_axis given = reader->source->options->up;
    const bool x_up = given == PT_UP_AUTO && strcmp(up, "X_UP") == 0;
    if (x_up) {
        root.rotation = pt_quat_from_axis_angle((pt_vec3){0, 0, 1}, pt_radians(90));
    }
    reader->model.z_up = given == PT_UP_AUTO ? strcmp(up, "Z_UP") == 0 : given == PT_UP_Z;
    reader->up = pt_vec3_axis(x_up ? 0 : 1 + reader->model.z_up);
    reader->model.unit = 1;
    return root;
}

/* The node that a child of a <node> stands for, or NULL. `nodes[parent]` has that child. */
static const pt_xml_element *node_of(const pt_collada_reader *reader, const pt_xml_element *child,
                                     const pt_collada_node *nodes, int parent)
{
    if (!pt_xml_is(child, "instance_node")) {
        return pt_xml_is(child, "node") ? child : NULL;
    }
    const pt_xml_element *node = pt_xml_resolve(reader->xml, child, "url", "node");
    if (!node) {
        pt_report(&reader->source->options->warnings,
                  "%s: going on without the node \"%.80s\", which is not in this file", reader->source->path,
                  pt_xml_get_attribute(child, "url"));
    }
    for (int above = parent; above != PT_NO_BONE; above = nodes[above].parent) {
        if (nodes[above].element == node) {
            pt_xml_fail(reader->xml, child, "the node \"%.80s\" is inside itself",
                        pt_xml_get_attribute(node, "id"));
        }
    }
    return node;
}

/* A node whose children are being listed. */
typedef struct open_node {
    int index;
    const pt_xml_element *next_child;
} open_node;

static void open_next(pt_buffer *list, pt_buffer *stack, pt_collada_node node)
{
    const open_node open = {(int)(list->size / sizeof node), pt_xml_child(node.element, NULL)};
    node.rest = node.saved;
    node.has_mesh = has_mesh(node.element);
    pt_buffer_append(list, &node, sizeof node);
    pt_buffer_append(stack, &open, sizeof open);
}

static const pt_xml_element *find_scene(pt_xml *xml)
{
    const pt_xml_element *instance = pt_xml_child(pt_xml_child(xml->root, "scene"), "instance_visual_scene");
    const pt_xml_element *chosen = pt_xml_resolve(xml, instance, "url", "visual_scene");
    const pt_xml_element *scene = chosen ? chosen : pt_xml_descendant(xml->root, "visual_scene");
    if (!scene) {
        pt_xml_fail(xml, NULL, "it has no <visual_scene>, so there is nothing to show");
    }
    return scene;
}

static pt_collada_node read_node(const pt_collada_reader *reader, const pt_xml_element *element, int parent)
{
    pt_collada_node node = {element, parent, .parent_shear = reader->nodes[parent].shear,
                            .is_joint = is_typed_joint(element)};
    node.shear = pt_collada_find_shear(reader->xml, &node);
    node.saved = pt_collada_local_transform(reader->xml, &node, NULL, (pt_vec3){1, 1, 1});
    return node;
}

void pt_collada_list_nodes(pt_collada_reader *reader)
{
    pt_xml *xml = reader->xml;
    pt_buffer list = {0};
    pt_buffer stack = {0};
    open_next(&list, &stack, (pt_collada_node){find_scene(xml), PT_NO_BONE, .saved = read_asset(reader)});
    while (pt_xml_check_memory(xml, !list.failed && !stack.failed) == PT_OK && !xml->failed &&
           stack.size > 0) {
        reader->nodes = (void *)list.bytes;
        reader->node_count = (int)(list.size / sizeof *reader->nodes);
        open_node *top = (void *)(stack.bytes + stack.size - sizeof *top);
        const pt_xml_element *child = top->next_child;
        const pt_xml_element *node = node_of(reader, child, reader->nodes, top->index);
        top->next_child = pt_xml_next(child, NULL);
        if (!child) {
            reader->nodes[top->index].end = reader->node_count;
            stack.size -= sizeof *top;
        } else if (reader->node_count > PT_MAX_NODES) {
            pt_xml_fail(xml, NULL, "the nodes are past the limit of %d", PT_MAX_NODES);
        } else if (node && !is_only_camera_or_light(node)) {
            open_next(&list, &stack, read_node(reader, node, top->index));
        }
    }
    pt_buffer_release(&stack);
}

/* In a file with a skeleton, an animated node with no joint below it is a prop or a camera's target. */
static void mark_animated_joints(pt_collada_reader *reader, pt_bone *bones)
{
    pt_node_traits *traits = pt_xml_allocate(reader->xml, reader->node_count, sizeof *traits);
    bool *holds_joint = pt_xml_allocate(reader->xml, reader->node_count, sizeof *holds_joint);
    if (!traits || !holds_joint) {
        return;
    }
    for (int i = reader->node_count - 1; i > 0; i--) {
        holds_joint[reader->nodes[i].parent] |= holds_joint[i] || reader->nodes[i].is_joint;
    }
    for (int i = 0; i < reader->node_count; i++) {
        const pt_collada_node *node = &reader->nodes[i];
        traits[i] = (pt_node_traits){.animated = node->is_keyed && (holds_joint[i] || !holds_joint[0]),
                                     .has_mesh = node->has_mesh,
                                     .is_device = is_camera_or_light_node(node->element)};
    }
    pt_xml_check_memory(reader->xml, pt_bones_mark_animated_joints(bones, traits));
}

/* An empty node below a joint is a joint too, such as the end of a finger. */
void pt_collada_make_armature(pt_collada_reader *reader)
{
    pt_xml *xml = reader->xml;
    pt_bone *bones = pt_block_create(&pt_bones_type, reader->node_count);
    if (pt_xml_check_memory(xml, bones != NULL) != PT_OK) {
        return;
    }
    for (int i = 0; i < reader->node_count; i++) {
        const pt_collada_node *node = &reader->nodes[i];
        const char *name = pt_collada_bone_name(reader, i);
        const bool is_end = i > 0 && bones[node->parent].is_joint && !node->has_mesh;
        bones[i] = (pt_bone){pt_text_printable_block(name, (int)strlen(name)), node->parent, node->rest,
                             .is_joint = node->is_joint || is_end};
        pt_xml_check_memory(xml, bones[i].name != NULL);
    }
    if (reader->skin_count == 0) {
        mark_animated_joints(reader, bones);
    }
    xml->failed = xml->failed || pt_armature_create(bones, &reader->model.armature, xml->error) != PT_OK;
}
