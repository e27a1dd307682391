/* Skins: which nodes their joints are, and their weights. */
#include "io/collada/reader.h"
#include "io/common/weight_rows.h"

/* The first node with the label in the skeletons that the instance names, or else the nearest to the mesh. */
static int find_labelled(const pt_collada_reader *reader, const pt_collada_skin *skin,
                         pt_collada_label_kind kind, const char *label)
{
    PT_XML_EACH (skeleton, skin->instance, "skeleton") {
        const char *id = skeleton->text + (*skeleton->text == '#');
        const int root = pt_collada_find_nearest_node(reader, PT_COLLADA_ID, id, skin->instance_node);
        const int node = root == PT_NO_BONE
                             ? root
                             : pt_collada_find_node(reader, kind, label, root, reader->nodes[root].end);
        if (node != PT_NO_BONE) {
            return node;
        }
    }
    return pt_collada_find_nearest_node(reader, kind, label, skin->instance_node);
}

/* A skin lists sids or ids, but exporters also write names. A label that it repeats means the next node that
 * has it. `is_used` is by node. */
static int find_joint(const pt_collada_reader *reader, const pt_collada_skin *skin, bool lists_ids,
                      const char *label, const bool *is_used)
{
    const pt_collada_label_kind kinds[] = {lists_ids ? PT_COLLADA_ID : PT_COLLADA_SID,
                                           lists_ids ? PT_COLLADA_SID : PT_COLLADA_ID, PT_COLLADA_NAME};
    for (int i = 0; i < PT_COUNT_OF(kinds); i++) {
        const int first = find_labelled(reader, skin, kinds[i], label);
        int node = first;
        while (node != PT_NO_BONE && is_used[node]) {
            node = pt_collada_find_node(reader, kinds[i], label, node + 1, reader->node_count);
        }
        if (first != PT_NO_BONE) {
            return node != PT_NO_BONE ? node : first;
        }
    }
    return PT_NO_BONE;
}

static void read_joints(pt_collada_reader *reader, pt_collada_skin *skin, bool *is_used)
{
    pt_xml *xml = reader->xml;
    const pt_xml_element *joints = pt_xml_child(skin->element, "joints");
    const pt_xml_element *names = pt_collada_source(xml, joints, "JOINT");
    const pt_collada_array matrices =
        pt_collada_read_array(xml, pt_collada_source(xml, joints, "INV_BIND_MATRIX"));
    skin->names = pt_collada_read_names(xml, names, &skin->joint_count);
    if (matrices.count * matrices.stride / 16 < skin->joint_count) {
        pt_xml_fail(xml, skin->element, "the skin has %d joints, but inverse bind matrices for %d",
                    skin->joint_count, matrices.count * matrices.stride / 16);
    }
    skin->nodes = pt_xml_allocate(xml, skin->joint_count, sizeof *skin->nodes);
    skin->inverse_binds = pt_xml_allocate(xml, skin->joint_count, sizeof *skin->inverse_binds);
    const bool lists_ids = pt_xml_child(names, "IDREF_array") != NULL;
    for (int joint = 0; !xml->failed && joint < skin->joint_count; joint++) {
        const int node = find_joint(reader, skin, lists_ids, skin->names[joint], is_used);
        skin->nodes[joint] = node;
        skin->inverse_binds[joint] = pt_collada_matrix(matrices.values + 16 * joint);
        if (node != PT_NO_BONE) {
            is_used[node] = reader->nodes[node].is_joint = true;
        }
    }
    for (int joint = 0; !xml->failed && joint < skin->joint_count; joint++) {
        is_used[pt_max(skin->nodes[joint], 0)] = false;
    }
}

void pt_collada_find_skins(pt_collada_reader *reader)
{
    bool *is_used = pt_xml_allocate(reader->xml, reader->node_count, sizeof *is_used);
    pt_buffer skins = {0};
    for (int node = 0; is_used && node < reader->node_count; node++) {
        PT_XML_EACH (instance, reader->nodes[node].element, "instance_controller") {
            pt_collada_skin skin = {instance, pt_collada_resolve_instance(reader, instance).skin,
                                    .instance_node = node};
            if (skin.element) {
                read_joints(reader, &skin, is_used);
            }
            pt_buffer_append(&skins, &skin, skin.joint_count > 0 ? sizeof skin : 0);
        }
    }
    pt_xml_check_memory(reader->xml, !skins.failed);
    reader->skins = (void *)skins.bytes;
    reader->skin_count = (int)(skins.size / sizeof *reader->skins);
}

/* A skin's <vertex_weights>, as it is being read. */
typedef struct weight_reader {
    pt_collada_reader *reader;
    const pt_collada_skin *skin;
    const pt_xml_element *element;
    pt_affine bind_shape;
    int *group_of; /* by joint plus one; -1 for a joint that is not in the scene, or not needed yet */
    pt_vertex_group *groups;
    pt_collada_array weights;
} weight_reader;

/* Joint -1 is the bind shape, which stays where it is in the scene. */
static void add_group(weight_reader *state, int joint)
{
    const int count = pt_count(state->groups);
    pt_vertex_group *groups = pt_block_resize(state->groups, &pt_vertex_groups_type, count + 1);
    if (pt_xml_check_memory(state->reader->xml, groups != NULL) == PT_OK) {
        const pt_bone *bone =
            &state->reader->model.armature->bones[joint < 0 ? 0 : state->skin->nodes[joint]];
        groups[count] =
            (pt_vertex_group){pt_block_retain(bone->name),
                              .inverse_bind = joint < 0 ? state->bind_shape
                                                        : pt_affine_mul(&state->skin->inverse_binds[joint],
                                                                        &state->bind_shape)};
        state->groups = groups;
        state->group_of[joint + 1] = count;
    }
}

static void add_influence(weight_reader *state, int joint, int index, pt_weight_rows *rows)
{
    pt_xml *xml = state->reader->xml;
    if (joint < -1 || joint >= state->skin->joint_count || index < 0 || index >= state->weights.count) {
        pt_xml_fail(xml, state->element, "a vertex has joint %d of %d with weight %d of %d", joint,
                    state->skin->joint_count, index, state->weights.count);
        return;
    }
    const float weight = state->weights.values[index * state->weights.stride];
    if (weight > 0 && joint < 0 && state->group_of[0] < 0) {
        add_group(state, joint);
    }
    if (weight > 0 && state->group_of[joint + 1] >= 0) {
        pt_xml_check_memory(xml, pt_weight_rows_add(rows, state->group_of[joint + 1], weight));
    } else if (weight > 0 && joint >= 0) {
        pt_xml_fail(xml, state->skin->element, "the skin names \"%.80s\", which is no node of the scene",
                    state->skin->names[joint]);
    }
}

static void read_rows(weight_reader *state, int position_count, pt_weight_rows *rows)
{
    pt_xml *xml = state->reader->xml;
    const int joint_at = pt_xml_get_count(xml, pt_collada_input(state->element, "JOINT"), "offset", 0);
    const int weight_at = pt_xml_get_count(xml, pt_collada_input(state->element, "WEIGHT"), "offset", 1);
    const int last = pt_max(joint_at, weight_at);
    int row_count = 0;
    int left = 0;
    const int *lengths = pt_xml_ints(xml, pt_xml_child(state->element, "vcount"), &row_count);
    const int *indices = pt_xml_ints(xml, pt_xml_child(state->element, "v"), &left);
    for (int row = 0; !xml->failed && row < position_count; row++) {
        for (int i = 0; !xml->failed && row < row_count && i < lengths[row]; i++) {
            if (left <= last) {
                pt_xml_fail(xml, state->element, "<v> has fewer numbers than <vcount> asks for");
                return;
            }
            add_influence(state, indices[joint_at], indices[weight_at], rows);
            indices += last + 1;
            left -= last + 1;
        }
        pt_xml_check_memory(xml, pt_weight_rows_end(rows));
    }
}

static bool set_surface_weights(const pt_weight_rows *rows, const int *position_indices, pt_surface *surface)
{
    pt_weight_rows own = {0};
    bool good = true;
    for (int vertex = 0; good && vertex < pt_surface_vertex_count(surface); vertex++) {
        for (int i = rows->starts[position_indices[vertex]];
             good && i < rows->starts[position_indices[vertex] + 1]; i++) {
            good = pt_weight_rows_add(&own, rows->influences[i].group, rows->influences[i].weight);
        }
        good = good && pt_weight_rows_end(&own);
    }
    pt_surface_set_influences(surface, own.starts, own.influences);
    return good;
}

void pt_collada_add_skin(pt_collada_reader *reader, const pt_collada_skin *skin,
                         const pt_collada_geometry *geometry, pt_binding *binding, pt_surface *surfaces)
{
    pt_xml *xml = reader->xml;
    const pt_xml_element *element = pt_xml_child(skin->element, "vertex_weights");
    const pt_xml_numbers shape = pt_xml_floats(xml, pt_xml_child(skin->element, "bind_shape_matrix"));
    weight_reader state = {reader,
                           skin,
                           element,
                           shape.count >= 16 ? pt_collada_matrix(shape.values) : PT_AFFINE_IDENTITY,
                           pt_xml_allocate(xml, skin->joint_count + 1, sizeof *state.group_of),
                           .weights = pt_collada_read_array(xml, pt_collada_source(xml, element, "WEIGHT"))};
    for (int joint = -1; !xml->failed && joint < skin->joint_count; joint++) {
        state.group_of[joint + 1] = -1;
        if (joint >= 0 && skin->nodes[joint] != PT_NO_BONE) {
            add_group(&state, joint);
        }
    }
    pt_weight_rows rows = {0};
    read_rows(&state, geometry->positions.count, &rows);
    binding->groups = state.groups;
    for (int i = 0; !xml->failed && state.groups && i < geometry->primitive_count; i++) {
        pt_xml_check_memory(
            xml, set_surface_weights(&rows, geometry->primitives[i].position_indices, &surfaces[i]));
    }
    pt_weight_rows_release(&rows);
}
