/* Morphs, expressions and the gaze. */
#include "commands/coordinate_arguments.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "commands/time_arguments.h"
#include "editor/face/face_editing.h"
#include "editor/face/face_pose.h"
#include "editor/face/look.h"
#include "editor/keying.h"
#include "editor/posing.h"
#include "editor/properties.h"
#include "ik/pins.h"
#include "io/common/json_write.h"

/* Reads NAME and, if it is given, WEIGHT. */
static pt_status read_channel(const pt_call *call, pt_property property, pt_property_path *path,
                              float *weight)
{
    double number = 0;
    if (pt_editor_find_face_channel(call->editor, property, pt_call_text(call, 0), path, call->error) !=
            PT_OK ||
        pt_call_number(call, pt_call_text_or(call, 1, "0"), &number) != PT_OK) {
        return call->error->status;
    }
    *weight = (float)number;
    return PT_OK;
}

static pt_status set_channel(const pt_call *call, pt_property property)
{
    pt_property_path path;
    float weight = 0;
    if (read_channel(call, property, &path, &weight) != PT_OK) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    return pt_editor_set_face_weight(call->editor, path, weight, call->error);
}

static pt_status key_channel(const pt_call *call, pt_property property)
{
    pt_editor *editor = call->editor;
    pt_property_path path;
    float weight = 0;
    if (read_channel(call, property, &path, &weight) != PT_OK ||
        pt_editor_key_face_weight(editor, path, call->count > 1 ? &weight : NULL, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_report(&editor->hooks.notices, "Keyed \"%s\" at %.2f s in \"%s\"", path.name, (double)editor->time,
              pt_editor_action(editor)->name);
    return PT_OK;
}

static pt_status set_morph(const pt_call *call)
{
    return set_channel(call, PT_MORPH);
}

static pt_status set_expression(const pt_call *call)
{
    return set_channel(call, PT_EXPRESSION);
}

static pt_status key_morph(const pt_call *call)
{
    return key_channel(call, PT_MORPH);
}

static pt_status key_expression(const pt_call *call)
{
    return key_channel(call, PT_EXPRESSION);
}

static pt_status key_gaze(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_property_path path = pt_face_path(PT_GAZE, NULL);
    pt_property_handle handle;
    float value[PT_MAX_FIELD_FLOATS];
    pt_property_resolve(editor->document, editor->selection.object, path, &handle);
    if (pt_editor_get_property(editor, handle, value, call->error) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_key_property(editor, path, handle.width, value, call->error);
}

static pt_status blink(const pt_call *call)
{
    int side = PT_SIDES;
    float time = call->editor->time;
    if ((call->count > 0 && pt_call_seconds(call, pt_call_text(call, 0), &time) != PT_OK) ||
        pt_call_choice_option(call, "eye", "left|right|both", &side) != PT_OK ||
        pt_editor_key_blink(call->editor, (pt_side)side, time, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_report(&call->editor->hooks.notices, "Keyed a blink at %.2f s in \"%s\"", (double)time,
              pt_editor_action(call->editor)->name);
    return PT_OK;
}

static pt_status reset_face(const pt_call *call)
{
    return pt_editor_reset_face(call->editor, call->error);
}

static pt_status read_look_target(const pt_call *call, pt_look_target *target)
{
    if (call->count == 2) {
        return pt_call_fail(call, "give a joint or an object, `camera`, `ahead`, or a point as X Y Z");
    }
    if (call->count >= 3) {
        target->kind = PT_LOOK_AT_POINT;
        return pt_editor_evaluate(call->editor, call->error) == PT_OK
                   ? pt_call_point(call, call->count - 3, pt_editor_skeleton(call->editor), &target->point)
                   : call->error->status;
    }
    const char *name = pt_call_text_or(call, 0, "camera");
    const int word = call->count > 0 && call->arguments[0].quoted ? -1 : pt_text_choice(name, "camera|ahead");
    if (word >= 0) {
        target->kind = word == 0 ? PT_LOOK_AT_CAMERA : PT_LOOK_AHEAD;
        return PT_OK;
    }
    target->kind = PT_LOOK_AT_BONE;
    return pt_call_target(call, name, true, &target->bone);
}

static pt_status look_with_eyes(const pt_call *call, const pt_look_target *target)
{
    float head_share = 0;
    const char *during = pt_call_option(call, "during", NULL);
    if (pt_call_factor_option(call, "head", &head_share) != PT_OK) {
        return call->error->status;
    }
    if (!during) {
        return pt_editor_look(call->editor, target, head_share, call->error);
    }
    if (head_share > 0) {
        return pt_call_fail(
            call, "during= keys only the eyes; `constrain Head track TARGET` makes the head follow");
    }
    pt_call range_call = *call;
    range_call.arguments = &(pt_word){.text = during};
    range_call.count = 1;
    pt_time_range range;
    return pt_call_time_range(&range_call, 0, &range) == PT_OK
               ? pt_editor_look_during(call->editor, target, range, call->error)
               : call->error->status;
}

static pt_status look_with_joint(const pt_call *call, int joint, pt_vec3 point)
{
    const pt_object *object = pt_editor_object(call->editor);
    if (pt_call_option(call, "head", NULL) || pt_call_option(call, "during", NULL)) {
        return pt_call_fail(call, "head= and during= are for the eyes, so leave the joint and chain= out");
    }
    const char *chain_text = pt_call_option(call, "chain", NULL);
    int chain = pt_ik_chain_of(object->armature, pt_object_ik_rig(object), joint);
    if (chain_text && pt_call_chain(call, chain_text, joint, &chain) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_look_at(call->editor, joint, chain, point, call->error);
}

/* An eye before the point stands for both eyes, unless a chain is asked for. */
static pt_status look(const pt_call *call)
{
    pt_look_target target = {0};
    int joint = PT_NO_BONE;
    if ((call->count == 4 && pt_call_joint_argument(call, 0, &joint) != PT_OK) ||
        read_look_target(call, &target) != PT_OK) {
        return call->error->status;
    }
    const bool has_chain = pt_call_option(call, "chain", NULL) != NULL;
    if (joint != PT_NO_BONE && (has_chain || !pt_editor_is_eye(call->editor, joint))) {
        return look_with_joint(call, joint, target.point);
    }
    return has_chain
               ? pt_call_fail(call, "chain= is for `look JOINT X Y Z`; head=1 turns the head with the eyes")
               : look_with_eyes(call, &target);
}

static void write_channels(pt_buffer *json, const pt_face_channel *channels, pt_property property)
{
    for (int i = 0; i < pt_count(channels); i++) {
        if (channels[i].path.property == property) {
            pt_json_open_named(json, channels[i].path.name);
            pt_json_write_field(json, "weight", (double)channels[i].shown);
            pt_json_write_field(json, "own", (double)channels[i].weight);
            pt_json_write_flag_field(json, "keyed", channels[i].is_keyed);
            pt_json_write_flag_field(json, "edited", channels[i].is_edited);
            pt_buffer_append_text(json, "}");
        }
    }
}

static pt_status print_morphs(const pt_call *call)
{
    const pt_face_channel *channels = pt_editor_face_channels(call->editor);
    if (!channels) {
        return pt_fail_memory(call->error);
    }
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"morphs\":[");
    write_channels(&json, channels, PT_MORPH);
    pt_buffer_append_text(&json, "],\"expressions\":[");
    write_channels(&json, channels, PT_EXPRESSION);
    pt_buffer_append_text(&json, "]}\n");
    pt_block_release(channels);
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_face_commands[] = {
    {"morph", "MORPH WEIGHT",
     "Set a morph on every mesh that has that name, as an edit that `key` stores. 1 is the whole shape.",
     set_morph},
    {"expression", "EXPRESSION WEIGHT", "Set a VRM expression, from 0 to 1, as an edit that `key` stores.",
     set_expression},
    {"key morph", "MORPH [WEIGHT]",
     "Key one morph alone at the current time, with the weight that it has now unless one is given.",
     key_morph},
    {"key expression", "EXPRESSION [WEIGHT]",
     "Key one expression alone at the current time, with the weight that it has now unless one is given.",
     key_expression},
    {"look", "[TARGET|camera|ahead] [X] [Y] [Z] [head=SHARE] [during=FROM:TO] [chain=CHAIN] " PT_FROM_USAGE,
     "Aim both eyes at a joint, an object, a point or, by default, the camera. head= gives the head a share "
     "of the turn, and during= keys the eyes to stay on the target. `look JOINT X Y Z` turns that joint to "
     "face the point, upright, and its chain takes part of the rotation.",
     look},
    {"key gaze", "", "Key only where the eyes look, at the current time.", key_gaze},
    {"blink", "[SECONDS] [eye=left|right|both]",
     "Key a whole blink, with the eyes closed at the current or the given time.", blink},
    {"reset face", "", "Put every morph and expression at rest, and look ahead.", reset_face},
    {"print morphs", "", "Print every morph and expression with its current weight, as JSON.", print_morphs},
    {0},
};
