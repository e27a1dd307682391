#include "commands/vertex_options.h"

#include <string.h>

#include "base/text.h"
#include "editor/editor.h"

static bool is_called(const pt_binding *binding, const char *name)
{
    return strcmp(binding->node, name) == 0 ||
           (binding->mesh->name && strcmp(binding->mesh->name, name) == 0);
}

/* Sets a flag for each binding that `mesh=` names, or for all but the props. */
static pt_status name_bindings(const pt_call *call, bool *named)
{
    const pt_object *object = pt_editor_object(call->editor);
    const char *name = pt_call_option(call, "mesh", NULL);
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
        return pt_fail(call->error, PT_BAD_INPUT, "\"%s\" has no mesh called \"%s\"%s", object->name, name,
                       pt_suggestion_phrase(&suggestion, "; `print weights` lists them"));
    }
    for (int i = 0; !any && i < pt_count(object->bindings); i++) {
        named[i] = true;
    }
    return PT_OK;
}

static bool take_sheet(pt_weight_paint *choice, const pt_editor *editor, const bool *named)
{
    const pt_object *object = pt_editor_object(editor);
    bool *taken = pt_arena_allocate(&choice->arena, pt_count(object->bindings), sizeof *taken);
    for (int i = 0; taken && i < pt_count(object->bindings); i++) {
        taken[i] = named[i] || !pt_binding_is_prop(object, i);
        choice->props_left_out += !taken[i];
    }
    return taken &&
           pt_object_weights_gather(&choice->sheet, editor->document, editor->object, taken,
                                    &choice->arena) &&
           pt_weld_mesh(&choice->shell, &choice->sheet.soup, &choice->arena);
}

static void choose_bindings(const pt_object_weights *sheet, const bool *named, float *strengths)
{
    const pt_binding *bindings = sheet->document->objects[sheet->object].bindings;
    for (int i = 0; i < pt_count(bindings); i++) {
        const int count = named[i] ? (int)pt_mesh_measure(bindings[i].mesh).vertices : 0;
        for (int vertex = 0; vertex < count; vertex++) {
            strengths[sheet->first_vertices[i] + vertex] = 1;
        }
    }
}

static pt_status read_point(const pt_call *call, const char *text, pt_vec3 *point)
{
    double parts[3];
    if (strcmp(text, "brush") == 0) {
        *point = call->editor->brush.position;
    } else if (pt_text_to_numbers(text, ',', parts, 3) == 3) {
        *point = (pt_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
    } else {
        return pt_fail(call->error, PT_BAD_INPUT, "\"%s\" is not a point such as 0,1.5,0.1, or \"brush\"",
                       text);
    }
    return PT_OK;
}

static pt_status read_ball(const pt_call *call, const char *at, pt_brush *ball)
{
    const char *text = pt_call_option(call, "radius", NULL);
    double radius = strcmp(at, "brush") == 0 ? (double)call->editor->brush.radius : 0;
    if (read_point(call, at, &ball->position) != PT_OK || (text && !pt_call_number(call, text, &radius))) {
        return call->error->status;
    }
    ball->radius = (float)radius;
    if (ball->radius > 0) {
        return PT_OK;
    }
    return text ? pt_fail(call->error, PT_BAD_INPUT, "the radius must be above 0, not %s", text)
                : pt_fail(call->error, PT_BAD_INPUT, "at=%s needs radius=DISTANCE", at);
}

/* Full strength in the inner half of the radius, fading to nothing at the rim. */
static pt_status keep_ball(const pt_call *call, const char *at, const pt_vec3 *posed, int count,
                           float *strengths)
{
    pt_brush ball = {0};
    if (read_ball(call, at, &ball) != PT_OK) {
        return call->error->status;
    }
    bool any = false;
    for (int vertex = 0; vertex < count; vertex++) {
        strengths[vertex] *=
            pt_smooth_step(2 - 2 * pt_vec3_distance(posed[vertex], ball.position) / ball.radius);
        any |= strengths[vertex] > 0;
    }
    return any ? PT_OK
               : pt_fail(call->error, PT_BAD_INPUT, "no vertex to weight is within %g of %g,%g,%g",
                         (double)ball.radius, (double)ball.position.x, (double)ball.position.y,
                         (double)ball.position.z);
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

static pt_status narrow_by_place(pt_weight_paint *choice, const pt_call *call, float *strengths)
{
    pt_editor *editor = call->editor;
    const char *at = pt_call_option(call, "at", NULL);
    const char *part = pt_call_option(call, "part", NULL);
    pt_vec3 point = {0, 0, 0};
    if (!at && pt_call_option(call, "radius", NULL)) {
        return pt_fail(call->error, PT_BAD_INPUT, "radius= needs at=X,Y,Z or at=brush");
    }
    if (!at && !part) {
        return PT_OK;
    }
    if ((part && read_point(call, part, &point) != PT_OK) ||
        pt_evaluate(&editor->posed, editor->document, editor->time, editor->pool, pt_isa_best(),
                    call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_vec3 *posed = pt_object_weights_posed_positions(&choice->sheet, &editor->posed, &choice->arena);
    if (!posed) {
        return pt_fail_memory(call->error);
    }
    if (part) {
        keep_part(&choice->shell, point, posed, choice->sheet.soup.vertex_count, strengths);
    }
    return at ? keep_ball(call, at, posed, choice->sheet.soup.vertex_count, strengths) : PT_OK;
}

/* Both sides of a seam get the greater strength, also where it joins two meshes. */
static bool close_seams(pt_weight_paint *choice, float *strengths)
{
    const int *point_of = choice->shell.point_of;
    float *greatest = pt_arena_allocate_zeroed(&choice->arena, choice->shell.point_count, sizeof *greatest);
    for (int vertex = 0; greatest && vertex < choice->sheet.soup.vertex_count; vertex++) {
        greatest[point_of[vertex]] = pt_maxf(greatest[point_of[vertex]], strengths[vertex]);
    }
    for (int vertex = 0; greatest && vertex < choice->sheet.soup.vertex_count; vertex++) {
        strengths[vertex] = greatest[point_of[vertex]];
    }
    return greatest != NULL;
}

pt_status pt_weight_choice_open(pt_weight_paint *choice, const pt_call *call)
{
    const pt_object *object = pt_editor_object(call->editor);
    *choice = (pt_weight_paint){0};
    bool *named = pt_arena_allocate_zeroed(&choice->arena, pt_count(object->bindings), sizeof *named);
    if (named && name_bindings(call, named) != PT_OK) {
        return call->error->status;
    }
    float *strengths =
        named && take_sheet(choice, call->editor, named)
            ? pt_arena_allocate_zeroed(&choice->arena, choice->sheet.soup.vertex_count, sizeof *strengths)
            : NULL;
    if (!strengths) {
        return pt_fail_memory(call->error);
    }
    if (choice->sheet.soup.triangle_count == 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "\"%s\" has no mesh to weight", object->name);
    }
    choose_bindings(&choice->sheet, named, strengths);
    if (narrow_by_place(choice, call, strengths) != PT_OK) {
        return call->error->status;
    }
    choice->edit = (pt_weight_edit){choice->sheet.weights, &choice->shell, strengths, &choice->arena};
    return close_seams(choice, strengths) ? PT_OK : pt_fail_memory(call->error);
}
