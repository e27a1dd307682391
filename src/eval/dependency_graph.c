#include "eval/dependency_graph.h"

#include "base/buffer.h"
#include "eval/action_scope.h"
#include "ik/chain_groups.h"
#include "model/joint_targets.h"

enum { NONE = -1, NAMED_AT_EACH_END = 5 };

typedef enum visit_state { UNVISITED, OPEN, DONE } visit_state;

typedef struct node {
    pt_graph_step step;
    int next_edge; /* of those that the search has not followed yet */
    visit_state visit_state;
} node;

typedef struct edge {
    int needed; /* a node that must come first */
    int next;
} edge;

/* Each object has a node for its placement, then one for posing each bone, then one for the group that each
 * bone may be the first of. */
typedef struct graph_builder {
    const pt_document *document;
    pt_graph *graph;
    int *first_nodes; /* by object */
    node *nodes;
    int node_count;
    edge *edges;
    int edge_count;
    int *path; /* the open nodes of the search */
} graph_builder;

bool pt_graph_is_needed(const pt_document *document)
{
    for (int i = 0; i < pt_count(document->objects); i++) {
        const pt_object *object = &document->objects[i];
        const bool has_new_joints = i == 0 || object->joints != object[-1].joints;
        if (object->parent.object || (has_new_joints && pt_joints_constraint_count(object->joints) > 0)) {
            return true;
        }
    }
    return false;
}

static int posing_node(const graph_builder *job, pt_bone_handle handle)
{
    return job->first_nodes[handle.object] + 1 + handle.bone;
}

static int group_of(const graph_builder *job, pt_bone_handle handle)
{
    return handle.bone == PT_NO_BONE ? PT_NO_BONE : job->graph->groups[handle.object][handle.bone];
}

/* The node after which a bone's or an object's transform is final. */
static int final_node(const graph_builder *job, pt_bone_handle handle)
{
    const int group = group_of(job, handle);
    const int bone_count = pt_count(job->document->objects[handle.object].joints);
    return posing_node(job,
                       group == PT_NO_BONE ? handle : (pt_bone_handle){handle.object, bone_count + group});
}

static void add_edge(graph_builder *job, int from, int needed)
{
    job->edges[job->edge_count] = (edge){needed, job->nodes[from].next_edge};
    job->nodes[from].next_edge = job->edge_count++;
}

static void depend_on_reference(graph_builder *job, int from, int holder, const pt_bone_reference *reference)
{
    pt_bone_handle target;
    if (pt_document_resolve(job->document, holder, reference, &target)) {
        add_edge(job, from, final_node(job, target));
    }
}

static void link_constraints(graph_builder *job, pt_bone_handle handle)
{
    const pt_object *object = &job->document->objects[handle.object];
    const pt_constraint *constraints = object->joints[handle.bone].constraints;
    for (int i = 0; i < pt_count(constraints); i++) {
        int from = posing_node(job, handle);
        if (constraints[i].kind == PT_IK) {
            const pt_ik_goal goal = pt_constraint_goal(object->armature, handle.bone, &constraints[i]);
            from = final_node(job,
                              (pt_bone_handle){handle.object, pt_goal_lowest_bone(object->armature, &goal)});
        }
        depend_on_reference(job, from, handle.object, &constraints[i].target);
        if (pt_bone_reference_is_given(&constraints[i].pole)) {
            depend_on_reference(job, from, handle.object, &constraints[i].pole);
        }
    }
}

static void link_bone(graph_builder *job, pt_bone_handle handle)
{
    const pt_bone_handle parent = {handle.object,
                                   job->document->objects[handle.object].armature->bones[handle.bone].parent};
    const int group = group_of(job, handle);
    const bool solved_together = group != PT_NO_BONE && group_of(job, parent) == group;
    add_edge(job, posing_node(job, handle),
             solved_together ? posing_node(job, parent) : final_node(job, parent));
    if (group != PT_NO_BONE) {
        add_edge(job, final_node(job, handle), posing_node(job, handle));
    }
    link_constraints(job, handle);
}

static void link_object(graph_builder *job, int object)
{
    const int bone_count = pt_count(job->document->objects[object].joints);
    node *nodes = &job->nodes[job->first_nodes[object]];
    nodes[0] = (node){{PT_PLACE_OBJECT, {object, PT_NO_BONE}}, NONE, UNVISITED};
    for (int bone = 0; bone < bone_count; bone++) {
        const bool is_first_of_group = job->graph->groups[object][bone] == bone;
        nodes[1 + bone] = (node){{PT_POSE_BONE, {object, bone}}, NONE, UNVISITED};
        nodes[1 + bone_count + bone] =
            (node){{PT_SOLVE_GROUP, {object, bone}}, NONE, is_first_of_group ? UNVISITED : DONE};
    }
    pt_bone_handle parent;
    if (pt_document_parent_of(job->document, object, &parent)) {
        add_edge(job, job->first_nodes[object], final_node(job, parent));
    }
    for (int bone = 0; bone < bone_count; bone++) {
        link_bone(job, (pt_bone_handle){object, bone});
    }
}

static void name_step(const pt_document *document, pt_graph_step step, pt_buffer *text)
{
    const pt_object *object = &document->objects[step.handle.object];
    if (step.kind == PT_SOLVE_GROUP) {
        pt_buffer_append_text(text, pt_ik_rig_pin_count(pt_object_ik_rig(object)) > 0 ? "the pins or IK from "
                                                                                      : "the IK from ");
    }
    if (step.kind == PT_PLACE_OBJECT || pt_count(document->objects) > 1) {
        pt_buffer_printf(text, "%s%s", object->name, step.kind == PT_PLACE_OBJECT ? "" : "/");
    }
    if (step.kind != PT_PLACE_OBJECT) {
        pt_buffer_append_text(text, object->armature->bones[step.handle.bone].name);
    }
}

/* Reports the loop that closes when the search path, of this length, needs the node `repeated` again. */
static pt_status fail_with_loop(const graph_builder *job, int length, int repeated, pt_error *error)
{
    int first = 0;
    while (job->path[first] != repeated) {
        first++;
    }
    pt_buffer text = {0};
    for (int i = first; i < length; i++) {
        if (i < first + NAMED_AT_EACH_END || i >= length - NAMED_AT_EACH_END) {
            name_step(job->document, job->nodes[job->path[i]].step, &text);
            pt_buffer_append_text(&text, " -> ");
        } else if (i == first + NAMED_AT_EACH_END) {
            pt_buffer_append_text(&text, "... -> ");
        }
    }
    name_step(job->document, job->nodes[repeated].step, &text);
    pt_error_set(error, PT_BAD_INPUT, "a loop is not allowed, and here each would follow the next: %s",
                 pt_buffer_text(&text));
    pt_buffer_release(&text);
    return PT_BAD_INPUT;
}

/* Depth first, with a stack of its own because a chain of bones may be very long. */
static pt_status visit_from(graph_builder *job, int start, pt_error *error)
{
    int length = 0;
    job->path[length++] = start;
    while (length > 0) {
        node *at = &job->nodes[job->path[length - 1]];
        at->visit_state = at->next_edge == NONE ? DONE : OPEN;
        if (at->visit_state == DONE) {
            job->graph->steps[job->graph->step_count++] = at->step;
            length--;
            continue;
        }
        const int needed = job->edges[at->next_edge].needed;
        at->next_edge = job->edges[at->next_edge].next;
        if (job->nodes[needed].visit_state == OPEN) {
            return fail_with_loop(job, length, needed, error);
        }
        if (job->nodes[needed].visit_state == UNVISITED) {
            job->path[length++] = needed;
        }
    }
    return PT_OK;
}

static bool allocate_graph(graph_builder *job, pt_arena *arena)
{
    const int object_count = pt_count(job->document->objects);
    job->first_nodes = pt_arena_allocate(arena, object_count, sizeof(int));
    job->graph->groups = pt_arena_allocate(arena, object_count, sizeof(int *));
    bool good = job->first_nodes && job->graph->groups;
    int constraint_count = 0;
    for (int i = 0; good && i < object_count; i++) {
        const pt_object *object = &job->document->objects[i];
        job->first_nodes[i] = job->node_count;
        job->node_count += 1 + 2 * pt_count(object->joints);
        constraint_count += pt_joints_constraint_count(object->joints);
        job->graph->groups[i] = pt_ik_find_groups(object->armature, pt_object_ik_rig(object), arena);
        good = job->graph->groups[i] != NULL;
    }
    job->nodes = pt_arena_allocate(arena, job->node_count, sizeof(node));
    job->edges = pt_arena_allocate(arena, job->node_count + 2 * constraint_count, sizeof(edge));
    job->path = pt_arena_allocate(arena, job->node_count, sizeof(int));
    job->graph->steps = pt_arena_allocate(arena, job->node_count, sizeof(pt_graph_step));
    return good && job->nodes && job->edges && job->path && job->graph->steps;
}

pt_status pt_graph_build(pt_graph *graph, const pt_document *document, pt_arena *arena, pt_error *error)
{
    *graph = (pt_graph){0};
    graph_builder job = {.document = document, .graph = graph};
    if (!allocate_graph(&job, arena)) {
        return pt_fail_memory(error);
    }
    for (int object = 0; object < pt_count(document->objects); object++) {
        link_object(&job, object);
    }
    for (int i = 0; i < job.node_count; i++) {
        if (job.nodes[i].visit_state == UNVISITED && visit_from(&job, i, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

pt_status pt_graph_check(const pt_document *document, pt_error *error)
{
    if (!pt_graph_is_needed(document)) {
        return PT_OK;
    }
    const pt_document *active = pt_block_retain(document);
    bool good = pt_document_drop_inactive_constraints(&active);
    for (int object = 0; good && object < pt_count(document->objects); object++) {
        good = pt_document_gather_strip_targets(&active, object);
    }
    pt_arena scratch = {0};
    pt_graph graph;
    const pt_status status = good ? pt_graph_build(&graph, active, &scratch, error) : pt_fail_memory(error);
    pt_arena_release(&scratch);
    pt_block_release(active);
    return status;
}

static pt_status check_in_action(const pt_document *document, int object, int action, pt_error *error)
{
    const pt_document *playing = pt_block_retain(document);
    pt_status status = pt_document_set_action(&playing, object, action, error);
    if (status == PT_OK) {
        status = pt_graph_check(playing, error);
    }
    if (status == PT_BAD_INPUT) {
        pt_error_locate(error, "with %s current",
                        action == PT_NO_ACTION ? "no action" : document->actions[action].name);
    }
    pt_block_release(playing);
    return status;
}

pt_status pt_graph_check_other_actions(const pt_document *document, pt_error *error)
{
    pt_status status = PT_OK;
    bool has_constraints = false;
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_object *own = &document->objects[object];
        if (object == 0 || own->joints != own[-1].joints) {
            has_constraints = pt_joints_constraint_count(own->joints) > 0;
        }
        const int end = has_constraints ? pt_count(document->actions) : PT_NO_ACTION;
        for (int action = PT_NO_ACTION; status == PT_OK && action < end; action++) {
            const bool is_mix = action != PT_NO_ACTION && document->actions[action].strips;
            if (action != own->action && (is_mix || pt_object_has_scope_for(own, action))) {
                status = check_in_action(document, object, action, error);
            }
        }
    }
    return status;
}
