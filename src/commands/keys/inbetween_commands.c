/* Overlap and breakdowns. */
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "commands/time_arguments.h"
#include "editor/keys/breakdown.h"
#include "editor/keys/overlap.h"
#include "editor/keys/sheet_selection.h"

static bool add_to_mask(const pt_bone_mask **mask, const char *bone, bool alone)
{
    const int count = pt_count(*mask);
    if (count > 0 && strcmp((*mask)[count - 1].bone, bone) == 0) {
        return true;
    }
    pt_bone_mask *grown = pt_block_resize(*mask, &pt_bone_mask_type, count + 1);
    if (grown) {
        grown[count] = (pt_bone_mask){pt_block_retain(bone), alone};
        *mask = grown;
    }
    return grown != NULL;
}

/* An object's row stands for all of the object, and leaves the mask empty. */
static pt_status mask_of_row(const pt_call *call, const pt_sheet *sheet, const pt_sheet_row *row,
                             const pt_bone_mask **mask)
{
    if (row->depth == 0 || pt_sheet_row_is(row, "object")) {
        return PT_OK;
    }
    for (int i = row->tracks.first; i < row->tracks.end; i++) {
        const pt_track *track = &sheet->tracks[i];
        const pt_property_path path = track->curve->path;
        if (track->kind == PT_TRACK_CURVE && path.bone &&
            pt_properties[path.property].owner != PT_OWNER_MESH && !add_to_mask(mask, path.bone, true)) {
            return pt_fail_memory(call->error);
        }
    }
    return *mask ? PT_OK : pt_call_fail(call, "the row \"%s\" has no keys of joints", row->name);
}

/* Reads row=, or else the options of a mask. The caller releases the mask, also on failure. */
static pt_status read_joints(const pt_call *call, int *object, const pt_bone_mask **mask)
{
    const char *name = pt_call_option(call, "row", NULL);
    *object = call->editor->selection.object;
    if (!name) {
        return pt_call_mask(call, mask);
    }
    if (pt_call_option(call, "joints", NULL) || pt_call_option(call, "only", NULL)) {
        return pt_call_fail(call, "give either row= or joints, not both");
    }
    pt_sheet sheet;
    int row = 0;
    pt_status status = pt_editor_sheet(call->editor, &sheet, call->error);
    if (status == PT_OK) {
        status = pt_sheet_find_row(&sheet, *object, name, &row, call->error);
    }
    if (status == PT_OK) {
        *object = sheet.rows[row].object == PT_NO_OBJECT ? *object : sheet.rows[row].object;
        status = mask_of_row(call, &sheet, &sheet.rows[row], mask);
    }
    pt_sheet_release(&sheet);
    return status;
}

static pt_status mask_of_selected_joints(const pt_call *call, const pt_bone_mask **mask)
{
    int *joints = NULL;
    pt_status status = pt_call_joints(call, call->count, &joints);
    for (int i = 0; status == PT_OK && i < pt_count(joints); i++) {
        const char *name = pt_editor_object(call->editor)->armature->bones[joints[i]].name;
        status = add_to_mask(mask, name, false) ? PT_OK : pt_fail_memory(call->error);
    }
    pt_block_release(joints);
    return status;
}

static pt_status offset_keys(const pt_call *call)
{
    pt_overlap overlap = {0};
    int looping = PT_LOOPING_AUTO;
    if (pt_call_time_offset(call, pt_call_text(call, 0), &overlap.delay) != PT_OK ||
        pt_call_time_offset(call, pt_call_option(call, "spread", "0"), &overlap.spread) != PT_OK ||
        pt_call_choice_option(call, "loop", PT_LOOPING_NAMES, &looping) != PT_OK) {
        return call->error->status;
    }
    overlap.looping = (pt_looping)looping;
    const bool names_joints = pt_call_option(call, "row", NULL) || pt_call_option(call, "joints", NULL) ||
                              pt_call_option(call, "only", NULL);
    pt_status status = read_joints(call, &overlap.object, &overlap.mask);
    if (status == PT_OK && !names_joints) {
        status = mask_of_selected_joints(call, &overlap.mask);
    }
    if (status == PT_OK) {
        status = pt_editor_offset_keys(call->editor, &overlap, call->error);
    }
    pt_block_release(overlap.mask);
    return status;
}

static pt_status key_breakdown(const pt_call *call)
{
    pt_breakdown breakdown = {.time = call->editor->time};
    double factor = 0;
    if (pt_call_number(call, pt_call_text(call, 0), &factor) != PT_OK ||
        (call->count > 1 && pt_call_seconds(call, pt_call_text(call, 1), &breakdown.time) != PT_OK)) {
        return call->error->status;
    }
    if (factor < -PT_MAX_BREAKDOWN_OVERSHOOT || factor > 1 + PT_MAX_BREAKDOWN_OVERSHOOT) {
        return pt_call_fail(call, "a factor is from %d to %d, where 0 is the previous key and 1 the next",
                            -PT_MAX_BREAKDOWN_OVERSHOOT, 1 + PT_MAX_BREAKDOWN_OVERSHOOT);
    }
    breakdown.factor = (float)factor;
    pt_status status = read_joints(call, &breakdown.object, &breakdown.mask);
    if (status == PT_OK) {
        status = pt_editor_key_breakdown(call->editor, &breakdown, call->error);
    }
    pt_block_release(breakdown.mask);
    return status;
}

const pt_command pt_inbetween_commands[] = {
    {"key offset", "SECONDS [spread=SECONDS] [loop=" PT_LOOPING_NAMES "] [row=ROW] " PT_MASK_USAGE,
     "Delay all the keys of a limb, for overlap. The default is the selected joints and their descendants. "
     "spread= "
     "delays each joint further down by that much more. In a looping action the keys wrap around.",
     offset_keys},
    {"breakdown", "FACTOR [SECONDS] [row=ROW] " PT_MASK_USAGE,
     "Key a pose between the previous key, which is 0, and the next, which is 1. A factor outside that range "
     "overshoots.",
     key_breakdown},
    {0},
};
