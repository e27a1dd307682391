#include "editor/snap/dropping.h"

#include "editor/placement.h"
#include "editor/snap/scene.h"
#include "ops/snap/sweep.h"

static const float TOUCHING = 1e-3F;          /* of the falling object's size */
static const float MAX_RISE_FROM_SKIN = 0.2F; /* of its height */

typedef struct landing {
    float fall;
    int support; /* or PT_NO_OBJECT for the floor */
} landing;

static bool is_lower_than(const void *context, const pt_patch_triangle *triangle)
{
    const pt_vec3 *corners = triangle->corners;
    return pt_minf(corners[0].y, pt_minf(corners[1].y, corners[2].y)) < *(const float *)context;
}

/* The falling object rises only out of what is lower than itself, so a chair does not climb onto its cushion,
 * its table or its sitter. It falls past a character that it is deep in, as a new prop is in the hand. */
static float fall_onto(pt_snap_scene *scene, pt_patch falling, pt_patch others, int object)
{
    const pt_box box = pt_patch_bounds(falling);
    const float height = box.high.y - box.low.y;
    const float touching = TOUCHING * pt_box_longest_side(&box);
    const pt_patch below = pt_patch_of_object(others, object, &scene->memory);
    const bool is_lower = pt_patch_bounds(below).low.y < box.low.y - touching;
    if (object != PT_NO_OBJECT && pt_armature_joint_count(scene->posed.skeletons[object].armature) > 1) {
        const float fall = pt_patch_sweep(falling, below, PT_DOWNWARD, height + touching, &scene->memory);
        return fall >= -touching - (is_lower ? MAX_RISE_FROM_SKIN * height : 0) ? fall : INFINITY;
    }
    const float fall = pt_patch_sweep(falling, below, PT_DOWNWARD, touching, &scene->memory);
    if (!is_lower) {
        return fall;
    }
    const float middle = pt_box_centre(&box).y;
    const pt_patch sunk_in = pt_patch_select(below, is_lower_than, &middle, &scene->memory);
    return pt_minf(pt_patch_sweep(falling, sunk_in, PT_DOWNWARD, height / 2, &scene->memory), fall);
}

static landing find_landing(pt_snap_scene *scene, pt_patch falling, int support)
{
    const pt_patch others = pt_snap_scene_apart_from(scene, PT_NO_BONE);
    landing first = {pt_patch_bounds(falling).low.y - scene->floor_height, PT_NO_OBJECT};
    for (int object = PT_NO_OBJECT;
         support != PT_DROP_ON_FLOOR && object < pt_count(scene->document->objects); object++) {
        const bool counts = support == PT_DROP_ON_ANYTHING || object == support;
        const float fall = counts ? fall_onto(scene, falling, others, object) : INFINITY;
        first = fall < first.fall ? (landing){fall, object} : first;
    }
    return first;
}

static pt_status offset_to_above(pt_snap_scene *scene, pt_patch falling, int support, pt_vec3 *offset,
                                 pt_error *error)
{
    const char *name = scene->document->objects[support].name;
    const pt_box own = pt_patch_bounds(falling);
    const pt_box under = pt_patch_bounds(
        pt_patch_of_object(pt_snap_scene_apart_from(scene, PT_NO_BONE), support, &scene->memory));
    if (support == scene->editor->selection.object || pt_snap_scene_is_carried(scene, support, PT_NO_BONE)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" would fall too, so nothing can land on it", name);
    }
    if (pt_box_is_empty(&under)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" shows no surface to land on", name);
    }
    *offset = pt_vec3_sub(pt_box_centre(&under), pt_box_centre(&own));
    offset->y = under.high.y - own.low.y;
    return PT_OK;
}

static pt_status drop(pt_snap_scene *scene, int support, pt_error *error)
{
    pt_editor *editor = scene->editor;
    const pt_patch falling = pt_snap_scene_skin_below(scene, PT_NO_BONE);
    const char *name = scene->document->objects[editor->selection.object].name;
    pt_vec3 offset = {0, 0, 0};
    if (falling.count == 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" shows no surface to land with", name);
    }
    if (support >= 0 && offset_to_above(scene, falling, support, &offset, error) != PT_OK) {
        return error->status;
    }
    pt_patch_move(falling, (pt_vec3){0, 0, 0}, PT_QUAT_IDENTITY, offset);
    const landing landed = find_landing(scene, falling, support);
    offset.y -= landed.fall;
    pt_report(&editor->hooks.notices, "%s rests on %s", name,
              landed.support == PT_NO_OBJECT ? "the floor" : scene->document->objects[landed.support].name);
    const pt_box box = pt_patch_bounds(falling);
    const bool is_there = pt_vec3_length(offset) < 1e-5F * pt_box_longest_side(&box);
    return is_there ? PT_OK : pt_editor_move_object(editor, offset, error);
}

pt_status pt_editor_drop_object(pt_editor *editor, int object, int support, pt_error *error)
{
    const int active = editor->selection.object;
    editor->selection.object = object;
    pt_snap_scene scene;
    pt_status status = pt_snap_scene_open(&scene, editor, true, error);
    if (status == PT_OK) {
        status = drop(&scene, support, error);
    }
    editor->selection.object = active;
    return pt_snap_scene_close(&scene, status, error);
}

static pt_status stand_behind(pt_snap_scene *scene, int other, pt_error *error)
{
    const pt_skeleton *skeleton = &scene->posed.skeletons[other];
    const pt_vec3 body = pt_skeleton_space(skeleton, pt_armature_body(skeleton->armature))->origin;
    const pt_vec3 forward = pt_quat_rotate(pt_skeleton_body_axes(skeleton), PT_FORWARD);
    const pt_quat rotation = pt_rotation_between_frames(PT_UPWARD, PT_FORWARD, PT_UPWARD, forward);
    const pt_box box = pt_patch_bounds(pt_snap_scene_skin_below(scene, PT_NO_BONE));
    const pt_vec3 behind =
        pt_vec3_mul_add(body, pt_quat_rotate(rotation, PT_FORWARD), -0.9F * (box.high.z - box.low.z));
    pt_vec3 offset = pt_vec3_sub(behind, pt_box_centre(&box));
    offset.y = scene->floor_height - box.low.y;
    return pt_editor_rotate_object(scene->editor, rotation, error) == PT_OK
               ? pt_editor_move_object(scene->editor, offset, error)
               : error->status;
}

pt_status pt_editor_stand_behind(pt_editor *editor, int other, pt_error *error)
{
    pt_snap_scene scene;
    pt_status status = pt_snap_scene_open(&scene, editor, true, error);
    if (status == PT_OK) {
        status = stand_behind(&scene, other, error);
    }
    return pt_snap_scene_close(&scene, status, error);
}
