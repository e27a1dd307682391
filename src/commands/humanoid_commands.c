/* What is done with a humanoid: its bone map, T-pose, human limits and hands; mirroring, retargeting and
 * walking; and preparing it for a game engine. */
#include <string.h>

#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "editor/actions.h"
#include "editor/files.h"
#include "editor/joint_settings.h"
#include "editor/mirroring.h"
#include "editor/posing.h"
#include "editor/rigging/automatic_rig.h"
#include "editor/rigging/game_engine.h"
#include "editor/shot/shot_mirror.h"
#include "editor/walk_recorder.h"
#include "io/humanoid_map_file.h"

static const pt_armature *armature_of(const pt_call *call)
{
    return pt_editor_object(call->editor)->armature;
}

static pt_status read_role(const pt_call *call, int argument, pt_role *role)
{
    const char *name = pt_call_text(call, argument);
    return pt_role_find(name + (*name == '@'), role, call->error);
}

/* The joint gives up any other role. A wrong order is only a warning, so that roles can be moved one by one.
 */
static pt_status set_role(const pt_call *call)
{
    pt_role role = PT_ROLE_NONE;
    int joint = PT_NO_BONE;
    if (read_role(call, 0, &role) != PT_OK ||
        pt_call_joint(call, pt_call_text_or(call, 1, "."), &joint) != PT_OK) {
        return call->error->status;
    }
    pt_bone_map map = pt_bone_map_of(armature_of(call));
    map.joints[armature_of(call)->bones[joint].role] = PT_NO_BONE;
    map.joints[role] = joint;
    pt_error reason;
    if (pt_bone_map_check_order(&map, armature_of(call), &reason) != PT_OK) {
        pt_report(&call->editor->load.warnings, "%s", reason.message);
    }
    return pt_editor_set_bone_map(call->editor, &map, call->error);
}

static pt_status clear_roles(const pt_call *call)
{
    pt_bone_map map = call->count > 0 ? pt_bone_map_of(armature_of(call)) : pt_bone_map_empty();
    for (int i = 0; i < call->count; i++) {
        pt_role role = PT_ROLE_NONE;
        if (read_role(call, i, &role) != PT_OK) {
            return call->error->status;
        }
        map.joints[role] = PT_NO_BONE;
    }
    return pt_editor_set_bone_map(call->editor, &map, call->error);
}

static pt_status find_map(const pt_call *call)
{
    return pt_editor_set_bone_map(call->editor, NULL, call->error);
}

static pt_status save_map(const pt_call *call)
{
    const pt_destination file =
        pt_editor_destination(call->editor, pt_call_text(call, 0), PT_OUTPUT_HUMANOID_MAP);

    /* The notice comes first, so that a warning is what stays on the screen. */
    pt_report(&call->editor->hooks.notices, "Wrote %s", file.path);
    if (pt_call_check_output_path(call, file.path) != PT_OK ||
        pt_bone_map_save(armature_of(call), &file, call->error) != PT_OK) {
        return call->error->status;
    }
    if (!pt_armature_is_humanoid(armature_of(call))) {
        pt_report(&call->editor->load.warnings, "the map is not whole, and will load only once it is");
    }
    return PT_OK;
}

static pt_status load_map(const pt_call *call)
{
    const pt_load_options *load = &call->editor->load;
    const char *path = pt_call_text(call, 0);
    pt_bone_map map;
    if (pt_overwrite_guard_add_input(load->guard, path, PT_INPUT_OPENED, call->error) != PT_OK ||
        pt_bone_map_load(&map, armature_of(call), path, &load->warnings, call->error) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_set_bone_map(call->editor, &map, call->error);
}

static pt_status print_map(const pt_call *call)
{
    pt_buffer json = {0};
    pt_bone_map_write_if_humanoid(armature_of(call), &json);
    pt_buffer_append_text(&json, "\n");
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_humanoid_map_commands[] = {
    {"humanoid set", "ROLE [JOINT]",
     "Assign a humanoid role, such as LeftHand, to the named or active joint.", set_role},
    {"humanoid clear", "[ROLE...]", "Unassign these roles, or all roles.", clear_roles},
    {"humanoid find", "", "Detect the humanoid map again, from the rig's names and shape.", find_map},
    {"humanoid save", "FILE", "Write the humanoid map as JSON, for other rigs with the same joint names.",
     save_map},
    {"humanoid load", "FILE", "Read a humanoid map that humanoid save wrote.", load_map},
    {"print humanoid", "", "Print each role's joint as JSON, or {} if the rig is not a humanoid.", print_map},
    {0},
};

static pt_status tpose(const pt_call *call)
{
    return pt_editor_set_tpose(call->editor, call->error);
}

static pt_status set_human_limits(const pt_call *call, bool on)
{
    return on ? pt_editor_add_human_limits(call->editor, call->error)
              : pt_editor_clear_limits(call->editor, true, call->error);
}

static pt_status limits_human(const pt_call *call)
{
    bool on = true;
    if (pt_call_switch(call, pt_call_text_or(call, 0, "on"), &on) != PT_OK) {
        return call->error->status;
    }
    return set_human_limits(call, on);
}

static pt_status toggle_limits(const pt_call *call)
{
    return set_human_limits(call, !pt_joints_have_human_limits(pt_editor_object(call->editor)->joints));
}

static pt_status hand(const pt_call *call)
{
    int side = 0;
    int shape = 0;
    float factor = 1;
    if (pt_call_choice_argument(call, 0, "left|right|both", &side) != PT_OK ||
        pt_call_choice_argument(call, 1, PT_HAND_SHAPE_NAMES, &shape) != PT_OK ||
        pt_call_factor(call, pt_call_text_or(call, 2, "1"), &factor) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_shape_hands(call->editor, (pt_side)side, (pt_hand_shape)shape, factor, call->error);
}

const pt_command pt_humanoid_pose_commands[] = {
    {"tpose", "", "Put a humanoid in a T-pose, and remove the pins and poles.", tpose},
    {"limits human", "[on|off]",
     "Keep a humanoid's joints within human ranges. Joints that have their own limits keep those.",
     limits_human},
    {"toggle limits", "", "Switch human joint limits on or off.", toggle_limits},
    {"hand", "left|right|both " PT_HAND_SHAPE_NAMES " [SHARE]",
     "Shape the fingers. A number from 0 to 1 goes part of the way from the rest pose.", hand},
    {0},
};

static pt_status mirror_pose(const pt_call *call)
{
    int side = PT_SIDES;
    const pt_bone_mask *mask = NULL;
    if (pt_call_choice_option(call, "from", "left|right", &side) != PT_OK ||
        pt_call_mask(call, &mask) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_mirror_pose(call->editor, (pt_side)side, mask, call->error);
    pt_block_release(mask);
    return status;
}

static pt_status mirror_action(const pt_call *call)
{
    return pt_editor_mirror_shot(call->editor, call->error);
}

const pt_command pt_mirror_commands[] = {
    {"mirror", "[from=left|right] " PT_MASK_USAGE,
     "Flip the pose from left to right. joints= and only= flip part of it, and from= copies one side to the "
     "other.",
     mirror_pose},
    {"action mirror", "",
     "Flip the whole current action from left to right, including its travel and its props.", mirror_action},
    {0},
};

/* Reads "[ACTION|all]". An action that is called "all" wins over that word. */
static pt_status read_source_actions(const pt_call *call, pt_retarget_request *request)
{
    const pt_document *source = request->source;
    const char *which = pt_call_text_or(call, 1, NULL);
    request->first_action = pt_max(source->objects[0].action, 0);
    request->action_count = 1;
    if (pt_count(source->actions) == 0) {
        return pt_call_fail(call, "%s: it has no action", pt_call_text(call, 0));
    }
    if (which && strcmp(which, "all") == 0 && pt_document_action_named(source, which) == PT_NO_ACTION) {
        request->first_action = 0;
        request->action_count = pt_count(source->actions);
    } else if (which &&
               pt_document_find_action(source, which, &request->first_action, call->error) != PT_OK) {
        return pt_fail_in(call->error, pt_call_text(call, 0));
    }
    return PT_OK;
}

static pt_status retarget_from(const pt_call *call, const pt_document *source)
{
    pt_retarget_request request = {.source = source, .name = pt_call_option(call, "name", NULL)};
    int locks_feet = 0;
    if (read_source_actions(call, &request) != PT_OK ||
        pt_call_choice_option(call, "feet", "free|lock", &locks_feet) != PT_OK ||
        (request.name && pt_editor_check_action_name(call->editor, request.name, call->error) != PT_OK)) {
        return call->error->status;
    }
    if (request.name && request.action_count > 1) {
        return pt_call_fail(call, "name= is for one action, and these are %d", request.action_count);
    }
    if (call->count == 1 && pt_count(source->actions) > 1) {
        pt_report(&call->editor->load.warnings, "taking \"%s\", of %d actions; name another, or `all`",
                  source->actions[request.first_action].name, pt_count(source->actions));
    }
    request.locks_feet = locks_feet;
    return pt_editor_retarget(call->editor, &request, call->error);
}

static pt_status retarget(const pt_call *call)
{
    const pt_document *source = NULL;
    if (pt_load_motion(pt_call_text(call, 0), &call->editor->load, &source, call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = retarget_from(call, source);
    pt_block_release(source);
    return status;
}

const pt_command pt_retarget_commands[] = {
    {"retarget", "FILE [ACTION|all] [feet=free|lock] [name=NAME]",
     "Copy an action from another humanoid, or from a rig with the same bones, and make it current. The "
     "default is the file's first action. feet=lock keeps planted feet from sliding.",
     retarget},
    {0},
};

static pt_status record_walk(const pt_call *call, pt_walk_recorder *recorder)
{
    const int count = call->count / 2;
    pt_vec3 *points = pt_arena_allocate(&recorder->arena, count, sizeof *points);
    if (!points) {
        return pt_fail_memory(call->error);
    }
    for (int i = 0; i < count; i++) {
        double x = 0;
        double z = 0;
        if (pt_call_number(call, pt_call_text(call, 2 * i), &x) != PT_OK ||
            pt_call_number(call, pt_call_text(call, 2 * i + 1), &z) != PT_OK) {
            return call->error->status;
        }
        points[i] = (pt_vec3){(float)x, 0, (float)z};
    }
    double speed = 0;
    if (pt_call_number(call, pt_call_option(call, "speed", "1"), &speed) != PT_OK) {
        return call->error->status;
    }
    if (!(speed >= 0.2 && speed <= 1.45)) {
        return pt_call_fail(call, "speed is from 0.2 to 1.45 times an easy walk");
    }
    return pt_walk_recorder_follow(recorder, points, count, (float)speed, call->error);
}

static pt_status walk(const pt_call *call)
{
    const char *name = pt_call_option(call, "name", NULL);
    if (call->count % 2 != 0) {
        return pt_call_fail(call, "each point takes two numbers, X and Z");
    }
    if (name && pt_editor_check_action_name(call->editor, name, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_walk_recorder recorder;
    pt_status status = pt_walk_recorder_init(&recorder, call->editor, call->error);
    if (status == PT_OK) {
        status = record_walk(call, &recorder);
    }
    if (status == PT_OK) {
        status = pt_walk_recorder_make_action(&recorder, call->editor, name ? name : "Walk", call->error);
    }
    pt_walk_recorder_release(&recorder);
    return status;
}

const pt_command pt_walk_commands[] = {
    {"walk", "X Z... [speed=FACTOR] [name=NAME]",
     "Make an action that walks from the current position through these points on the ground, and make it "
     "current.",
     walk},
    {0},
};

static pt_status conform(const pt_call *call)
{
    return pt_editor_conform_to_profile(call->editor, call->error);
}

static pt_status set_travel(const pt_call *call)
{
    int motion = 0;
    if (pt_call_choice_argument(call, 0, PT_ROOT_MOTION_NAMES, &motion) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_set_root_motion(call->editor, (pt_root_motion)motion, call->error);
}

const pt_command pt_engine_commands[] = {
    {"humanoid conform", "",
     "Give the rig the humanoid profile's names and axes, and a T-pose as its rest pose. Actions look the "
     "same as before.",
     conform},
    {"action travel", PT_ROOT_MOTION_NAMES,
     "Make the current action play in place, or move its travel to the root or the hips.", set_travel},
    {0},
};
