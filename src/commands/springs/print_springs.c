/* The active object's springs and colliders as JSON, with lengths and places in the world. */
#include "base/text.h"
#include "commands/springs/spring_commands.h"
#include "eval/springs/apply.h"
#include "eval/springs/collision.h"
#include "io/common/json_write.h"

static void write_collider_names(pt_buffer *json, const pt_spring *spring)
{
    if (spring->hits_all_colliders) {
        pt_json_write_text_field(json, "colliders", "all");
        return;
    }
    pt_buffer_append_text(json, ",\"colliders\":[");
    for (int i = 0; i < pt_count(spring->colliders); i++) {
        pt_buffer_append_text(json, i > 0 ? "," : "");
        pt_json_write_text(json, spring->colliders[i]);
    }
    pt_buffer_append_text(json, "]");
}

static void write_spring(pt_buffer *json, const pt_spring *spring, const pt_skeleton *skeleton, int bone)
{
    const pt_bone *own = &skeleton->armature->bones[bone];
    pt_json_open_named(json, own->name);
    pt_json_write_field(json, "stiffness", (double)spring->stiffness);
    pt_json_write_field(json, "drag", (double)spring->drag);
    pt_json_write_field(json, "gravity", (double)spring->gravity);
    pt_json_write_flag_field(json, "sag", !spring->rests_in_gravity);
    pt_json_write_field(json, "radius", (double)(spring->radius * pt_skeleton_scale(skeleton)));
    write_collider_names(json, spring);
    pt_json_write_field(json, "floor", spring->hits_floor ? (double)spring->floor : (double)NAN);
    pt_json_write_text_field(json, "centre", spring->centre);
    pt_json_write_vec3_field(json, "tail",
                             pt_affine_point(&skeleton->world[bone], pt_spring_tail(spring, own)));
    pt_buffer_append_text(json, "}");
}

static void write_collider(pt_buffer *json, const pt_collider *collider, const pt_skeleton *skeleton,
                           int bone)
{
    const pt_collider placed =
        pt_collider_in_world(collider, &skeleton->world[bone], pt_skeleton_scale(skeleton));
    pt_json_open_named(json, placed.name);
    pt_json_write_text_field(json, "joint", skeleton->armature->bones[bone].name);
    pt_json_write_text_field(json, "shape",
                             pt_text_choice_name(PT_COLLIDER_SHAPE_NAMES, (int)placed.shape).text);
    pt_json_write_vec3_field(json, "position", placed.offset);
    if (placed.shape != PT_COLLIDER_SPHERE) {
        pt_json_write_vec3_field(json, placed.shape == PT_COLLIDER_PLANE ? "normal" : "end", placed.tail);
    }
    if (placed.shape != PT_COLLIDER_PLANE) {
        pt_json_write_field(json, "radius", (double)placed.radius);
        pt_json_write_flag_field(json, "inside", placed.is_inside);
    }
    pt_buffer_append_text(json, "}");
}

static pt_status print_springs(const pt_call *call)
{
    pt_editor *editor = call->editor;
    if (pt_evaluate_with_springs(&editor->posed, editor->document, editor->time, PT_SPRINGS_EXACT,
                                 call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_joint_settings *joints = pt_editor_object(editor)->joints;
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"springs\":[");
    for (int bone = 0; bone < pt_count(joints); bone++) {
        if (joints[bone].spring) {
            write_spring(&json, joints[bone].spring, pt_editor_skeleton(editor), bone);
        }
    }
    pt_buffer_append_text(&json, "],\"colliders\":[");
    for (int bone = 0; bone < pt_count(joints); bone++) {
        for (int i = 0; i < pt_count(joints[bone].colliders); i++) {
            write_collider(&json, &joints[bone].colliders[i], pt_editor_skeleton(editor), bone);
        }
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(editor, &json, call->error);
}

const pt_command pt_print_spring_commands[] = {
    {"print springs", "", "Print the springs and the colliders as JSON, where they are at the current time.",
     print_springs},
    {0},
};
