/* Vertex groups: automatic weights, and changing them by hand. */
#include <limits.h>
#include <string.h>

#include "base/text.h"
#include "commands/mask_options.h"
#include "commands/vertex_options.h"
#include "editor/editor.h"
#include "io/common/json_write.h"

enum { MOST_REPEATS = 100, MOST_LIMIT = 1000 };

#define USUAL_LIMIT "4"

/* Changes choice->edit. */
typedef pt_status weight_change(const pt_call *call, pt_weight_paint *choice);

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static void report_changes(const pt_call *call, const pt_weight_paint *choice)
{
    int count = 0;
    for (int vertex = 0; vertex < choice->edit.weights.count; vertex++) {
        count += !pt_weight_rows_equal(pt_weight_row_of(&choice->sheet.weights, vertex),
                                       pt_weight_row_of(&choice->edit.weights, vertex));
    }
    pt_report(&call->editor->hooks.notices, "Changed the weights of %d %s", count,
              count == 1 ? "vertex" : "vertices");
}

static pt_status change_weights(const pt_call *call, weight_change *change, bool counts)
{
    const pt_document *before = call->editor->document;
    pt_weight_paint choice;
    pt_status status = pt_weight_choice_open(&choice, call);
    if (status == PT_OK) {
        status = change(call, &choice);
    }
    if (status == PT_OK) {
        status = pt_object_weights_store(&choice.sheet, &choice.edit.weights, &call->editor->document,
                                         &choice.arena, call->error);
    }
    if (status == PT_OK && counts) {
        report_changes(call, &choice);
    }
    /* The repeats of a held key are one stroke of the brush. */
    call->undo->is_repeatable =
        call->editor->document != before && strcmp(pt_call_option(call, "at", ""), "brush") == 0;
    pt_arena_release(&choice.arena);
    return status;
}

static pt_status status_of(const pt_call *call, bool had_memory)
{
    return had_memory ? PT_OK : pt_fail_memory(call->error);
}

static bool takes_weights(const pt_object_weights *sheet, int bone)
{
    const pt_bone *own = &sheet->rest.armature->bones[bone];
    return own->is_joint && own->use != PT_USE_CONTROL && pt_object_weights_can_bind(sheet, bone);
}

/* Joints that are named give heat whatever the old weights hint at, and those below them if they seem to. */
static void narrow_roles(const pt_object_weights *sheet, const pt_bone_mask *mask, pt_heat_role *roles)
{
    const pt_armature *armature = sheet->rest.armature;
    for (int bone = 0; mask && bone < pt_count(armature->bones); bone++) {
        const bool held = pt_bone_mask_contains(mask, armature, bone) && takes_weights(sheet, bone);
        if (!held) {
            roles[bone] = PT_HEAT_NONE;
        } else if (roles[bone] == PT_HEAT_NONE) {
            roles[bone] = PT_HEAT_GUESS;
        }
    }
    for (int i = 0; i < pt_count(mask); i++) {
        const int bone = pt_armature_find(armature, mask[i].bone);
        roles[bone] = mask[i].alone && takes_weights(sheet, bone) ? PT_HEAT_ALWAYS : roles[bone];
    }
}

static pt_status choose_roles(const pt_call *call, pt_weight_paint *choice, const pt_heat_role **chosen)
{
    const pt_bone_mask *mask = NULL;
    pt_heat_role *roles = pt_object_weights_heat_roles(&choice->sheet, &choice->arena);
    if (!roles) {
        return pt_fail_memory(call->error);
    }
    if (!pt_call_mask(call, &mask)) {
        return call->error->status;
    }
    narrow_roles(&choice->sheet, mask, roles);
    pt_block_release(mask);
    *chosen = roles;
    for (int bone = 0; bone < pt_count(choice->sheet.rest.armature->bones); bone++) {
        if (roles[bone] != PT_HEAT_NONE) {
            return PT_OK;
        }
    }
    const bool bare = pt_armature_joint_count(choice->sheet.rest.armature) == 0;
    return pt_fail(call->error, PT_BAD_INPUT, "there is no joint to give weights to; %s",
                   bare ? "`fit` makes a skeleton" : "controls take none");
}

/* A bone that the user added for a cape or a sword would otherwise take the body's skin unnoticed. */
static void warn_of_props(const pt_call *call, int props)
{
    const pt_object *object = pt_editor_object(call->editor);
    bool has_new_bones = false;
    for (int bone = 0; bone < pt_count(object->armature->bones); bone++) {
        const pt_bone *own = &object->armature->bones[bone];
        has_new_bones |= own->use == PT_USE_DEFORM && !own->was_weighted;
    }
    pt_buffer names = {0};
    for (int i = 0; has_new_bones && props > 0 && i < pt_count(object->bindings); i++) {
        if (pt_binding_is_prop(object, i) && !object->bindings[i].backdrop) {
            pt_buffer_printf(&names, "%s%s", names.size ? ", " : "", object->bindings[i].node);
        }
    }
    if (names.size > 0) {
        pt_report(&call->editor->load.warnings, "rigid meshes get weights only by mesh=NAME: %s",
                  pt_buffer_text(&names));
    }
    pt_buffer_release(&names);
}

static void report_heat(const pt_call *call, const pt_heat_result *heat, int props)
{
    pt_buffer text = {0};
    pt_buffer_printf(&text, "Weighted %d part%s to %d joint%s", heat->part_count, plural(heat->part_count),
                     heat->bone_count, plural(heat->bone_count));
    if (heat->part_count > 1 || heat->occluded_parts > 0) {
        pt_buffer_printf(&text, ": %d small and rigid, %d fell back on what is nearest", heat->rigid_parts,
                         heat->occluded_parts);
    }
    if (props > 0) {
        pt_buffer_printf(&text, "; left %d prop%s alone", props, plural(props));
    }
    pt_report(&call->editor->hooks.notices, "%s", pt_buffer_text(&text));
    pt_buffer_release(&text);
}

static pt_status heat_weights(const pt_call *call, pt_weight_paint *choice)
{
    pt_heat_request request = {.shell = &choice->shell, .rest = &choice->sheet.rest};
    pt_heat_result heat;
    if (!pt_call_count(call, pt_call_option(call, "limit", USUAL_LIMIT), "the limit", MOST_LIMIT,
                       &request.max_influences) ||
        choose_roles(call, choice, &request.roles) != PT_OK ||
        pt_bone_heat(&request, call->editor->pool, &choice->arena, &heat, call->error) != PT_OK) {
        return call->error->status;
    }
    report_heat(call, &heat, choice->props_left_out);
    warn_of_props(call, choice->props_left_out);
    if (call->option_count == 1 && pt_call_option(call, "only", NULL)) {
        pt_report(&call->editor->load.warnings,
                  "the whole body now follows only those joints; mesh=, part= or at= narrows it");
    }
    return status_of(call, pt_weights_blend(&choice->edit, &heat.weights, request.max_influences));
}

static pt_status autoweight(const pt_call *call)
{
    return change_weights(call, heat_weights, false);
}

/* The joint that takes what a vertex's only one gives up: the nearest above it, or else a child. */
static int heir_of(const pt_object_weights *sheet, int joint)
{
    const pt_bone *bones = sheet->rest.armature->bones;
    for (int above = bones[joint].parent_joint; above != PT_NO_BONE; above = bones[above].parent_joint) {
        if (takes_weights(sheet, above)) {
            return above;
        }
    }
    for (int below = joint + 1; below < pt_count(bones); below++) {
        if (bones[below].parent_joint == joint && takes_weights(sheet, below)) {
            return below;
        }
    }
    return PT_NO_BONE;
}

static pt_status assign_weight(const pt_call *call, pt_weight_paint *choice)
{
    int joint = PT_NO_BONE;
    int mode = PT_ASSIGN_SET;
    float weight = 0;
    if (!pt_call_joint(call, pt_call_text(call, 0), &joint) ||
        !pt_call_factor(call, pt_call_text(call, 1), &weight) ||
        !pt_call_choice_option(call, "mode", PT_ASSIGN_MODE_NAMES, &mode)) {
        return call->error->status;
    }
    const pt_bone *bone = &choice->sheet.rest.armature->bones[joint];
    if (weight > 0 && mode != PT_ASSIGN_SUBTRACT && !takes_weights(&choice->sheet, joint)) {
        return pt_fail(call->error, PT_BAD_INPUT, "\"%s\" is %s, and takes no weights", bone->name,
                       bone->use == PT_USE_CONTROL ? "a control" : "scaled flat at rest");
    }
    return status_of(call, pt_weights_assign(&choice->edit, joint, weight, (pt_assign_mode)mode,
                                             heir_of(&choice->sheet, joint)));
}

static pt_status assign(const pt_call *call)
{
    return change_weights(call, assign_weight, true);
}

static pt_status smooth_weights(const pt_call *call, pt_weight_paint *choice)
{
    int repeats = 1;
    if (call->count > 0 &&
        !pt_call_count(call, pt_call_text(call, 0), "the repeats", MOST_REPEATS, &repeats)) {
        return call->error->status;
    }
    return status_of(call, pt_weights_smooth(&choice->edit, repeats));
}

static pt_status smooth(const pt_call *call)
{
    return change_weights(call, smooth_weights, true);
}

static pt_status mirror_weights(const pt_call *call, pt_weight_paint *choice)
{
    int side = 0;
    pt_symmetry sides;
    if (!pt_call_choice_option(call, "from", "left|right", &side)) {
        return call->error->status;
    }
    if (!pt_symmetry_find(&sides, choice->sheet.rest.armature, &choice->arena)) {
        return pt_fail_memory(call->error);
    }
    for (int bone = 0; bone < pt_count(choice->sheet.rest.armature->bones); bone++) {
        sides.twins[bone] = takes_weights(&choice->sheet, sides.twins[bone]) ? sides.twins[bone] : bone;
    }
    sides.left = pt_quat_rotate(pt_armature_upright(choice->sheet.rest.armature).rotation, sides.left);
    return status_of(call, pt_weights_mirror(&choice->edit, &sides, side == 0));
}

static pt_status mirror(const pt_call *call)
{
    return change_weights(call, mirror_weights, true);
}

static pt_status normalise_weights(const pt_call *call, pt_weight_paint *choice)
{
    int joint = PT_NO_BONE;
    if (!pt_call_joint(call, pt_call_text(call, 0), &joint)) {
        return call->error->status;
    }
    if (pt_weights_strongest(&choice->edit, joint) == 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "\"%s\" has no weight on these vertices",
                       choice->sheet.rest.armature->bones[joint].name);
    }
    return status_of(call, pt_weights_normalise(&choice->edit, joint));
}

static pt_status normalise(const pt_call *call)
{
    return change_weights(call, normalise_weights, true);
}

static pt_status prune_weights(const pt_call *call, pt_weight_paint *choice)
{
    float least = 0;
    return pt_call_factor(call, pt_call_text_or(call, 0, "0.01"), &least)
               ? status_of(call, pt_weights_trim(&choice->edit, least, INT_MAX))
               : call->error->status;
}

static pt_status prune(const pt_call *call)
{
    return change_weights(call, prune_weights, true);
}

static pt_status limit_weights(const pt_call *call, pt_weight_paint *choice)
{
    int most = 0;
    return pt_call_count(call, pt_call_text_or(call, 0, USUAL_LIMIT), "the limit", MOST_LIMIT, &most)
               ? status_of(call, pt_weights_trim(&choice->edit, 0, most))
               : call->error->status;
}

static pt_status limit(const pt_call *call)
{
    return change_weights(call, limit_weights, true);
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

static pt_status print_summary(const pt_call *call, pt_weight_paint *choice)
{
    const pt_object *object = pt_editor_object(call->editor);
    int joint = PT_NO_BONE;
    if (call->count > 0 && !pt_call_joint(call, pt_call_text(call, 0), &joint)) {
        return call->error->status;
    }
    group_summary *groups =
        pt_arena_allocate_zeroed(&choice->arena, pt_count(object->armature->bones), sizeof *groups);
    if (!groups) {
        return pt_fail_memory(call->error);
    }
    int vertices = 0;
    const int most = summarise(&choice->edit, groups, &vertices);
    pt_buffer json = {0};
    pt_buffer_printf(&json, "{\"vertices\":%d,\"most_influences\":%d,\"meshes\":[", vertices, most);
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
    return change_weights(call, print_summary, false);
}

const pt_command pt_weight_commands[] = {
    {"autoweight", "[limit=N] " PT_MASK_USAGE " " PT_VERTICES_USAGE,
     "Work out the weights by bone heat, with at most 4 joints, or N, on a vertex.", autoweight},
    {"weights assign", "JOINT WEIGHT [mode=" PT_ASSIGN_MODE_NAMES "] " PT_VERTICES_USAGE,
     "Give vertices a weight from 0 to 1; their other joints give way. at=brush is the poser's brush.",
     assign},
    {"weights smooth", "[REPEATS] " PT_VERTICES_USAGE, "Blend each vertex's weights with its neighbours'.",
     smooth},
    {"weights mirror", "[from=left|right] " PT_VERTICES_USAGE,
     "Copy the weights of the left side, or the right, to the other.", mirror},
    {"weights normalise", "JOINT " PT_VERTICES_USAGE, "Scale a joint's weights so that the strongest is 1.",
     normalise},
    {"weights prune", "[LEAST] " PT_VERTICES_USAGE, "Drop the weights below 0.01, or LEAST.", prune},
    {"weights limit", "[N] " PT_VERTICES_USAGE, "Keep the 4, or N, strongest weights of each vertex.", limit},
    {"print weights", "[JOINT] " PT_VERTICES_USAGE,
     "Print each vertex group's count of vertices, sum and strongest weight, as JSON.", print_weights},
    {0},
};
