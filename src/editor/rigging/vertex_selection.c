#include "editor/rigging/vertex_selection.h"

#include <string.h>

#include "base/text.h"
#include "editor/mode.h"

static bool is_called(const pt_binding *binding, const char *name)
{
    return strcmp(binding->node, name) == 0 ||
           (binding->mesh->name && strcmp(binding->mesh->name, name) == 0);
}

/* Sets a flag for each binding that has the name, or with no name for all but the props. */
static pt_status find_bindings(const pt_object *object, const char *name, bool *named, pt_error *error)
{
    pt_suggestion suggestion = {.typed = name};
    bool any = false;
    for (int i = 0; i < pt_count(object->bindings); i++) {
        named[i] = name ? is_called(&object->bindings[i], name) : !pt_binding_is_prop(object, i);
        any |= named[i];
        if (name) {
            pt_suggestion_offer(&suggestion, object->bindings[i].node);
        }
    }
    if (!any && name && strcmp(name, "all") != 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" has no mesh called \"%s\"%s", object->name, name,
                       pt_suggestion_phrase(&suggestion, "; `print weights` lists them"));
    }
    for (int i = 0; !any && i < pt_count(object->bindings); i++) {
        named[i] = true;
    }
    return PT_OK;
}

/* False if memory runs out. */
static bool gather_weights(pt_vertex_selection *vertices, const bool *named)
{
    const pt_editor *editor = vertices->editor;
    const pt_object *object = pt_editor_object(editor);
    bool *included = pt_arena_allocate(&vertices->arena, pt_count(object->bindings), sizeof *included);
    for (int i = 0; included && i < pt_count(object->bindings); i++) {
        included[i] = named[i] || !pt_binding_is_prop(object, i);
        vertices->props_left_out += !included[i];
    }
    return included &&
           pt_object_weights_gather(&vertices->object, editor->document, editor->selection.object, included,
                                    &vertices->arena) &&
           pt_weld_mesh(&vertices->shell, &vertices->object.soup, &vertices->arena);
}

static void select_bindings(const pt_object_weights *weights, const bool *named, float *strengths)
{
    const pt_binding *bindings = weights->document->objects[weights->object].bindings;
    for (int i = 0; i < pt_count(bindings); i++) {
        const int count = named[i] ? (int)pt_mesh_measure(bindings[i].mesh).vertices : 0;
        for (int vertex = 0; vertex < count; vertex++) {
            strengths[weights->first_vertices[i] + vertex] = 1;
        }
    }
}

static pt_status keep_sphere(pt_brush sphere, const pt_vec3 *posed, int count, float *strengths,
                             pt_error *error)
{
    bool any = false;
    for (int vertex = 0; vertex < count; vertex++) {
        strengths[vertex] *=
            pt_smooth_step(2 - 2 * pt_vec3_distance(posed[vertex], sphere.position) / sphere.radius);
        any |= strengths[vertex] > 0;
    }
    if (!any) {
        return pt_fail(error, PT_BAD_INPUT, "no vertex to weight is within %g of %g,%g,%g",
                       (double)sphere.radius, (double)sphere.position.x, (double)sphere.position.y,
                       (double)sphere.position.z);
    }
    return PT_OK;
}

static void keep_part(const pt_welded_mesh *shell, pt_vec3 point, const pt_vec3 *posed, int count,
                      float *strengths)
{
    float least = INFINITY;
    int part = -1;
    for (int vertex = 0; vertex < count; vertex++) {
        const float distance = pt_vec3_distance(posed[vertex], point);
        if (strengths[vertex] > 0 && distance < least) {
            least = distance;
            part = shell->part_of[shell->point_of[vertex]];
        }
    }
    for (int vertex = 0; vertex < count; vertex++) {
        strengths[vertex] = shell->part_of[shell->point_of[vertex]] == part ? strengths[vertex] : 0;
    }
}

static pt_status filter_by_position(pt_vertex_selection *vertices, const pt_vertex_filter *filter,
                                    float *strengths, pt_error *error)
{
    pt_editor *editor = vertices->editor;
    const int count = vertices->object.soup.vertex_count;
    if (pt_editor_evaluate_shown(editor, editor->document, &editor->posed, error) != PT_OK) {
        return error->status;
    }
    const pt_vec3 *posed =
        pt_object_weights_posed_positions(&vertices->object, &editor->posed, &vertices->arena);
    if (!posed) {
        return pt_fail_memory(error);
    }
    if (filter->has_part) {
        keep_part(&vertices->shell, filter->part, posed, count, strengths);
    }
    return filter->has_sphere ? keep_sphere(filter->sphere, posed, count, strengths, error) : PT_OK;
}

/* Both sides of a seam get the greater strength, also where the seam joins two meshes. */
static pt_status close_seams(pt_vertex_selection *vertices, float *strengths, pt_error *error)
{
    const int *point_of = vertices->shell.point_of;
    const int count = vertices->object.soup.vertex_count;
    float *greatest =
        pt_arena_allocate_zeroed(&vertices->arena, vertices->shell.point_count, sizeof *greatest);
    if (!greatest) {
        return pt_fail_memory(error);
    }
    for (int vertex = 0; vertex < count; vertex++) {
        greatest[point_of[vertex]] = pt_maxf(greatest[point_of[vertex]], strengths[vertex]);
    }
    for (int vertex = 0; vertex < count; vertex++) {
        strengths[vertex] = greatest[point_of[vertex]];
    }
    return PT_OK;
}

pt_status pt_vertex_selection_init(pt_vertex_selection *vertices, pt_editor *editor,
                                   const pt_vertex_filter *filter, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    *vertices = (pt_vertex_selection){.editor = editor};
    bool *named = pt_arena_allocate_zeroed(&vertices->arena, pt_count(object->bindings), sizeof *named);
    if (!named) {
        return pt_fail_memory(error);
    }
    if (find_bindings(object, filter->mesh, named, error) != PT_OK) {
        return error->status;
    }
    if (!gather_weights(vertices, named)) {
        return pt_fail_memory(error);
    }
    if (vertices->object.soup.triangle_count == 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" has no mesh to weight", object->name);
    }
    float *strengths =
        pt_arena_allocate_zeroed(&vertices->arena, vertices->object.soup.vertex_count, sizeof *strengths);
    if (!strengths) {
        return pt_fail_memory(error);
    }
    select_bindings(&vertices->object, named, strengths);
    if ((filter->has_part || filter->has_sphere) &&
        filter_by_position(vertices, filter, strengths, error) != PT_OK) {
        return error->status;
    }
    vertices->edit =
        (pt_weight_edit){vertices->object.weights, &vertices->shell, strengths, &vertices->arena};
    return close_seams(vertices, strengths, error);
}

void pt_vertex_selection_release(pt_vertex_selection *vertices)
{
    pt_arena_release(&vertices->arena);
}
