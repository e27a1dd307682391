/* Skin weights: automatic weights, painting by hand, and a summary of the vertex groups. */
#include <limits.h>
#include <string.h>

#include "base/text.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "editor/rigging/weight_paint.h"
#include "io/common/json_write.h"

enum { MAX_REPEATS = 100, MAX_INFLUENCE_LIMIT = 1000 };

#define DEFAULT_INFLUENCE_LIMIT "4"
#define VERTICES_USAGE "[mesh=NAME] [at=X,Y,Z] [radius=DISTANCE] [part=X,Y,Z]"

static pt_status read_point(const pt_call *call, const char *text, pt_vec3 *point)
{
    double parts[3];
    if (strcmp(text, "brush") == 0) {
        *point = call->editor->tools.brush.position;
    } else if (pt_text_to_numbers(text, ',', parts, 3) == 3) {
        *point = (pt_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
    } else {
        return pt_call_fail(call, "\"%s\" is not a point such as 0,1.5,0.1, or \"brush\"", text);
    }
    return PT_OK;
}

static pt_status read_sphere(const pt_call *call, const char *at, pt_brush *sphere)
{
    const char *text = pt_call_option(call, "radius", NULL);
    double radius = strcmp(at, "brush") == 0 ? (double)call->editor->tools.brush.radius : 0;
    if (read_point(call, at, &sphere->position) != PT_OK ||
        (text && pt_call_number(call, text, &radius) != PT_OK)) {
        return call->error->status;
    }
    sphere->radius = (float)radius;
    if (sphere->radius > 0) {
        return PT_OK;
    }
    return text ? pt_call_fail(call, "the radius must be above 0, not %s", text)
                : pt_call_fail(call, "at=%s needs radius=DISTANCE", at);
}

static pt_status read_filter(const pt_call *call, pt_vertex_filter *filter)
{
    const char *at = pt_call_option(call, "at", NULL);
    const char *part = pt_call_option(call, "part", NULL);
    *filter = (pt_vertex_filter){
        .mesh = pt_call_option(call, "mesh", NULL), .has_part = part != NULL, .has_sphere = at != NULL};
    if (!at && pt_call_option(call, "radius", NULL)) {
        return pt_call_fail(call, "radius= needs at=X,Y,Z or at=brush");
    }
    if (part && read_point(call, part, &filter->part) != PT_OK) {
        return call->error->status;
    }
    return at ? read_sphere(call, at, &filter->sphere) : PT_OK;
}

typedef pt_status vertex_command(const pt_call *call, pt_vertex_selection *vertices);

/* Runs a command on the vertices that the options of VERTICES_USAGE select. */
static pt_status run_on_vertices(const pt_call *call, vertex_command *run)
{
    const pt_document *before = call->editor->document;
    pt_vertex_filter filter;
    if (read_filter(call, &filter) != PT_OK) {
        return call->error->status;
    }
    pt_vertex_selection vertices;
    pt_status status = pt_vertex_selection_init(&vertices, call->editor, &filter, call->error);
    if (status == PT_OK) {
        status = run(call, &vertices);
    }
    pt_vertex_selection_release(&vertices);

    /* The repeats of a held key are one stroke of the brush. */
    call->undo->is_repeatable =
        call->editor->document != before && strcmp(pt_call_option(call, "at", ""), "brush") == 0;
    return status;
}

static pt_status autoweight_vertices(const pt_call *call, pt_vertex_selection *vertices)
{
    const char *limit_text = pt_call_option(call, "limit", DEFAULT_INFLUENCE_LIMIT);
    int max_influences = 0;
    const pt_bone_mask *mask = NULL;
    if (pt_call_count(call, limit_text, "the limit", MAX_INFLUENCE_LIMIT, &max_influences) != PT_OK ||
        pt_call_mask(call, &mask) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_weight_paint_automatic(vertices, mask, max_influences, call->error);
    pt_block_release(mask);
    if (status == PT_OK && call->option_count == 1 && pt_call_option(call, "only", NULL)) {
        pt_report(&call->editor->load.warnings,
                  "the whole body now follows only those joints; mesh=, part= or at= narrows it");
    }
    return status;
}

static pt_status autoweight(const pt_call *call)
{
    return run_on_vertices(call, autoweight_vertices);
}

static pt_status assign_vertices(const pt_call *call, pt_vertex_selection *vertices)
{
    int joint = PT_NO_BONE;
    int mode = PT_ASSIGN_SET;
    float weight = 0;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        pt_call_factor(call, pt_call_text(call, 1), &weight) != PT_OK ||
        pt_call_choice_option(call, "mode", PT_ASSIGN_MODE_NAMES, &mode) != PT_OK) {
        return call->error->status;
    }
    return pt_weight_paint_assign(vertices, joint, weight, (pt_assign_mode)mode, call->error);
}

static pt_status assign(const pt_call *call)
{
    return run_on_vertices(call, assign_vertices);
}

static pt_status smooth_vertices(const pt_call *call, pt_vertex_selection *vertices)
{
    int repeats = 0;
    if (pt_call_count(call, pt_call_text_or(call, 0, "1"), "the repeats", MAX_REPEATS, &repeats) != PT_OK) {
        return call->error->status;
    }
    return pt_weight_paint_smooth(vertices, repeats, call->error);
}

static pt_status smooth(const pt_call *call)
{
    return run_on_vertices(call, smooth_vertices);
}

static pt_status mirror_vertices(const pt_call *call, pt_vertex_selection *vertices)
{
    int side = PT_LEFT;
    if (pt_call_choice_option(call, "from", "left|right", &side) != PT_OK) {
        return call->error->status;
    }
    return pt_weight_paint_mirror(vertices, side == PT_LEFT, call->error);
}

static pt_status mirror(const pt_call *call)
{
    return run_on_vertices(call, mirror_vertices);
}

static pt_status normalise_vertices(const pt_call *call, pt_vertex_selection *vertices)
{
    int joint = PT_NO_BONE;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK) {
        return call->error->status;
    }
    return pt_weight_paint_normalise(vertices, joint, call->error);
}

static pt_status normalise(const pt_call *call)
{
    return run_on_vertices(call, normalise_vertices);
}

static pt_status prune_vertices(const pt_call *call, pt_vertex_selection *vertices)
{
    float min_weight = 0;
    if (pt_call_factor(call, pt_call_text_or(call, 0, "0.01"), &min_weight) != PT_OK) {
        return call->error->status;
    }
    return pt_weight_paint_trim(vertices, min_weight, INT_MAX, call->error);
}

static pt_status prune(const pt_call *call)
{
    return run_on_vertices(call, prune_vertices);
}

static pt_status limit_vertices(const pt_call *call, pt_vertex_selection *vertices)
{
    const char *text = pt_call_text_or(call, 0, DEFAULT_INFLUENCE_LIMIT);
    int max_influences = 0;
    if (pt_call_count(call, text, "the limit", MAX_INFLUENCE_LIMIT, &max_influences) != PT_OK) {
        return call->error->status;
    }
    return pt_weight_paint_trim(vertices, 0, max_influences, call->error);
}

static pt_status limit(const pt_call *call)
{
    return run_on_vertices(call, limit_vertices);
}

typedef struct group_summary {
    int vertices;
    double sum;
    float strongest;
} group_summary;

/* Returns the most influences that a vertex has. */
static int summarise(const pt_weight_edit *edit, group_summary *groups, int *vertices)
{
    int most = 0;
    for (int vertex = 0; vertex < edit->weights.count; vertex++) {
        const pt_weight_row row = pt_weight_row_of(&edit->weights, vertex);
        *vertices += edit->strengths[vertex] > 0;
        for (int i = 0; edit->strengths[vertex] > 0 && i < row.count; i++) {
            group_summary *group = &groups[row.influences[i].group];
            group->vertices++;
            group->sum += (double)row.influences[i].weight;
            group->strongest = pt_maxf(group->strongest, row.influences[i].weight);
            most = pt_max(most, row.count);
        }
    }
    return most;
}

static void write_groups(pt_buffer *json, const pt_bone *bones, const group_summary *groups, int joint)
{
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (joint == PT_NO_BONE ? groups[bone].vertices > 0 : bone == joint) {
            pt_json_open_named(json, bones[bone].name);
            pt_json_write_field(json, "vertices", groups[bone].vertices);
            pt_json_write_field(json, "sum", groups[bone].sum);
            pt_json_write_field(json, "strongest", (double)groups[bone].strongest);
            pt_buffer_append_text(json, "}");
        }
    }
}

static pt_status print_summary(const pt_call *call, pt_vertex_selection *vertices)
{
    const pt_object *object = pt_editor_object(call->editor);
    int joint = PT_NO_BONE;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK) {
        return call->error->status;
    }
    group_summary *groups =
        pt_arena_allocate_zeroed(&vertices->arena, pt_count(object->armature->bones), sizeof *groups);
    if (!groups) {
        return pt_fail_memory(call->error);
    }
    int vertex_count = 0;
    const int most = summarise(&vertices->edit, groups, &vertex_count);
    pt_buffer json = {0};
    pt_buffer_printf(&json, "{\"vertices\":%d,\"most_influences\":%d,\"meshes\":[", vertex_count, most);
    for (int i = 0; i < pt_count(object->bindings); i++) {
        pt_buffer_append_text(&json, i > 0 ? "," : "");
        pt_json_write_text(&json, object->bindings[i].node);
    }
    pt_buffer_append_text(&json, "],\"groups\":[");
    write_groups(&json, object->armature->bones, groups, joint);
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

static pt_status print_weights(const pt_call *call)
{
    return run_on_vertices(call, print_summary);
}

const pt_command pt_weight_commands[] = {
    {"autoweight", "[limit=N] " PT_MASK_USAGE " " VERTICES_USAGE,
     "Compute the skin weights with the bone heat method. Each vertex gets at most N joints, 4 by default.",
     autoweight},
    {"weights assign", "JOINT WEIGHT [mode=" PT_ASSIGN_MODE_NAMES "] " VERTICES_USAGE,
     "Set a joint's weight on vertices, from 0 to 1. Their other weights adjust to keep the sum at 1. "
     "at=brush uses the poser's brush.",
     assign},
    {"weights smooth", "[REPEATS] " VERTICES_USAGE,
     "Blend each vertex's weights with those of its neighbours.", smooth},
    {"weights mirror", "[from=left|right] " VERTICES_USAGE,
     "Copy the weights of one side to the other. The default is from left to right.", mirror},
    {"weights normalise", "JOINT " VERTICES_USAGE, "Scale a joint's weights so that the largest is 1.",
     normalise},
    {"weights prune", "[LEAST] " VERTICES_USAGE, "Remove the weights below LEAST, 0.01 by default.", prune},
    {"weights limit", "[N] " VERTICES_USAGE, "Keep the N largest weights of each vertex, 4 by default.",
     limit},
    {"print weights", "[JOINT] " VERTICES_USAGE,
     "Print each vertex group's vertex count, total weight and largest weight, as JSON.", print_weights},
    {0},
};
