#include "editor/snap/scene.h"

#include "editor/snap/floor.h"
#include "editor/unkeyed_edits.h"
#include "ops/rest_measurements.h"
#include "ops/shape/object_shape.h"
#include "ops/shot/holders.h"
#include "render/skeleton_mesh.h"

_Static_assert(PT_ROLE_COUNT <= 64, "a pt_role_set has a bit for each role");

enum { FLOOR_TRIANGLES = 2 };

/* Triangles that have no area or are not finite are left out. */
static void add_triangle(pt_snap_scene *scene, pt_patch_triangle triangle)
{
    const float area = pt_patch_triangle_area(&triangle);
    if (area > 0 && area < INFINITY) {
        scene->all.triangles[scene->all.count++] = triangle;
    }
}

/* The vertex group with the most weight on a triangle's heaviest corner, or -1 on a rigid surface. */
static int main_group(const pt_surface *surface, const int *corners)
{
    pt_influence best = {.group = -1};
    for (int corner = 0; corner < 3; corner++) {
        int count = 0;
        const pt_influence *influences = pt_surface_influences(surface, corners[corner], &count);
        for (int i = 0; i < count; i++) {
            best = influences[i].weight > best.weight ? influences[i] : best;
        }
    }
    return best.group;
}

/* `joints` has the joint of the binding's node, and then of each of its groups. */
static void add_surface(pt_snap_scene *scene, const pt_skinned_surface *skinned, int object,
                        const int *joints, int group_count)
{
    const pt_surface *surface = skinned->surface;
    for (int i = 0; i < pt_surface_triangle_count(surface); i++) {
        const int *corners = surface->indices + 3 * i;
        const int group = pt_min(main_group(surface, corners), group_count - 1);
        pt_patch_triangle triangle = {.owner = {object, joints[group + 1]}};
        if (skinned->backdrop) {
            triangle.owner = (pt_bone_handle){PT_NO_OBJECT, PT_NO_BONE};
        }
        for (int corner = 0; corner < 3; corner++) {
            triangle.corners[skinned->mirrored ? 2 - corner : corner] =
                pt_skinned_position(skinned, skinned->packed->slots[corners[corner]]);
        }
        add_triangle(scene, triangle);
    }
}

/* A sword, a shield or a cape: a rigid mesh on a humanoid's joint that has no role. */
static bool is_accessory(const pt_armature *armature, const pt_surface *surface, int joint)
{
    return !surface->influences && joint != PT_NO_BONE && armature->bones[joint].role == PT_ROLE_NONE &&
           pt_role_at_or_above(armature, joint) >= PT_ROLE_HIPS;
}

static void add_binding(pt_snap_scene *scene, int object, const pt_binding *binding,
                        const pt_skinned_surface *surfaces)
{
    const pt_armature *armature = scene->posed.skeletons[object].armature;
    const int group_count = pt_count(binding->groups);
    int *joints = pt_patch_allocate(&scene->memory, group_count + 1, sizeof *joints);
    for (int i = 0; joints && i <= group_count; i++) {
        const char *name = i == 0 ? binding->node : binding->groups[i - 1].bone;
        joints[i] = pt_nearest_joint(armature, pt_armature_find(armature, name));
    }
    for (int i = 0; joints && i < pt_count(binding->mesh->surfaces); i++) {
        if (!surfaces[i].hidden && binding->backdrop != PT_BACKDROP_SKY &&
            !is_accessory(armature, surfaces[i].surface, joints[0])) {
            add_surface(scene, &surfaces[i], object, joints, group_count);
        }
    }
}

static void add_stand_in(pt_snap_scene *scene, int object, const pt_skeleton_mesh *mesh)
{
    const pt_draw *draw = &mesh->item.draw;
    for (int i = 0; i < draw->triangle_count; i++) {
        pt_patch_triangle triangle = {.owner = {object, mesh->joints[i / mesh->triangles_per_capsule]}};
        for (int corner = 0; corner < 3; corner++) {
            const int vertex = draw->indices[3 * i + corner];
            triangle.corners[corner] =
                (pt_vec3){draw->positions[0][vertex], draw->positions[1][vertex], draw->positions[2][vertex]};
        }
        add_triangle(scene, triangle);
    }
}

/* The floor reaches well beyond the objects, and the backdrops do not enlarge it. */
static void add_floor(pt_snap_scene *scene)
{
    pt_box box = PT_BOX_EMPTY;
    pt_box_include(&box, scene->figure.skeleton->placement.origin);
    for (int i = 0; i < scene->all.count; i++) {
        if (scene->all.triangles[i].owner.object != PT_NO_OBJECT) {
            pt_box_include(&box, scene->all.triangles[i].corners[0]);
        }
    }
    const float reach = 2 * pt_box_longest_side(&box);
    const pt_vec3 centre = pt_box_centre(&box);
    pt_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = (pt_vec3){centre.x + (i < 2 ? -reach : reach), scene->floor_height,
                               centre.z + (i == 1 || i == 2 ? reach : -reach)};
    }
    scene->floor = (pt_patch){scene->all.triangles + scene->all.count, FLOOR_TRIANGLES};
    for (int i = 0; i < FLOOR_TRIANGLES; i++) {
        scene->all.triangles[scene->all.count++] =
            (pt_patch_triangle){{corners[0], corners[i + 1], corners[i + 2]}, {PT_NO_OBJECT, PT_NO_BONE}};
    }
}

/* An object with no mesh has the capsules that it is drawn as. False if memory runs out. */
static bool gather_triangles(pt_snap_scene *scene)
{
    const pt_evaluation *posed = &scene->posed;
    pt_skeleton_mesh *stand_ins = pt_patch_allocate(&scene->memory, posed->meshless_count, sizeof *stand_ins);
    int64_t count = FLOOR_TRIANGLES;
    for (int i = 0; i < posed->meshless_count; i++) {
        if (!stand_ins || !pt_skeleton_mesh_build(&posed->skeletons[posed->meshless[i]], &stand_ins[i],
                                                  &scene->memory.arena)) {
            return false;
        }
        count += stand_ins[i].item.draw.triangle_count;
    }
    for (int i = 0; i < posed->surface_count; i++) {
        count += pt_surface_triangle_count(posed->surfaces[i].surface);
    }
    scene->all = (pt_patch){count < INT32_MAX / 3
                                ? pt_patch_allocate(&scene->memory, (int)count, sizeof(pt_patch_triangle))
                                : NULL,
                            0};
    if (!scene->all.triangles) {
        return false;
    }
    const pt_skinned_surface *surfaces = posed->surfaces;
    for (int object = 0; object < pt_count(posed->document->objects); object++) {
        const pt_binding *bindings = posed->skinned_bindings[object];
        for (int i = 0; i < pt_count(bindings); i++) {
            add_binding(scene, object, &bindings[i], surfaces);
            surfaces += pt_count(bindings[i].mesh->surfaces);
        }
    }
    for (int i = 0; i < posed->meshless_count; i++) {
        add_stand_in(scene, posed->meshless[i], &stand_ins[i]);
    }
    add_floor(scene);
    return !scene->memory.failed;
}

static pt_status evaluate(pt_snap_scene *scene, pt_error *error)
{
    const pt_editor *editor = scene->editor;
    pt_arena_reset(&scene->memory.arena);

    /* The evaluation borrows from the document, which edits replace. */
    pt_block_release(scene->document);
    scene->document = pt_block_retain(editor->document);
    if (pt_evaluate(&scene->posed, scene->document, editor->time, editor->pool, pt_isa_best(), error) !=
        PT_OK) {
        return error->status;
    }
    scene->figure.skeleton = &scene->posed.skeletons[editor->selection.object];
    return PT_OK;
}

pt_status pt_snap_scene_refresh(pt_snap_scene *scene, pt_error *error)
{
    if (evaluate(scene, error) != PT_OK) {
        return error->status;
    }
    return gather_triangles(scene) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_snap_scene_open(pt_snap_scene *scene, pt_editor *editor, bool falling, pt_error *error)
{
    *scene = (pt_snap_scene){.editor = editor};
    const int object = editor->selection.object;
    if (pt_armature_is_humanoid(pt_editor_object(editor)->armature)) {
        if (pt_object_humanoid(editor->document, object, &scene->humanoid, &scene->lasting, error) != PT_OK ||
            pt_object_shape(editor->document, object, &scene->shape, &scene->lasting, error) != PT_OK) {
            return error->status;
        }
        scene->figure.humanoid = &scene->humanoid;
    }
    if (evaluate(scene, error) != PT_OK || pt_find_floor(scene->document, &scene->posed, object, falling,
                                                         &scene->floor_height, error) != PT_OK) {
        return error->status;
    }
    return gather_triangles(scene) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_snap_scene_close(pt_snap_scene *scene, pt_status status, pt_error *error)
{
    pt_evaluation_release(&scene->posed);
    pt_block_release(scene->document);
    pt_arena_release(&scene->memory.arena);
    pt_arena_release(&scene->lasting);
    return scene->memory.failed ? pt_fail_memory(error) : status;
}

static bool has_role(const pt_armature *armature, int bone, pt_role_set roles)
{
    return (roles & PT_ROLE_BIT(pt_role_at_or_above(armature, bone))) != 0;
}

static bool is_at_or_below(const pt_armature *armature, int top, int joint)
{
    return top == PT_NO_BONE || (joint != PT_NO_BONE && pt_armature_is_above(armature, top, joint));
}

/* Human limits are left out: these poses are a person's, and a hip's ellipse is too narrow for crossed legs.
 */
static void clamp_to_limits(const pt_joint_settings *joints, pt_skeleton *skeleton,
                            const pt_transform *unchanged)
{
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        pt_transform *local = &skeleton->locals[bone];
        if (!joints[bone].limits.is_human && !pt_property_equal(local, &unchanged[bone], PT_ROTATION)) {
            local->rotation = pt_limits_clamp_rotation(
                &joints[bone].limits, skeleton->armature->bones[bone].rest.rotation, local->rotation);
        }
    }
    pt_skeleton_update(skeleton);
}

static pt_status carry_pins(pt_editor *editor, const pt_skeleton *skeleton, pt_role_set roles,
                            pt_error *error)
{
    for (int joint = 0; joint < pt_count(skeleton->armature->bones); joint++) {
        pt_joint_target target = pt_editor_target(editor, joint);
        if ((!target.pin.has_position && !target.pole.given) || !has_role(skeleton->armature, joint, roles)) {
            continue;
        }
        target.pole = (pt_pole){0};
        if (target.pin.has_position) {
            target.pin.position = skeleton->world[joint].origin;
            target.pin.rotation = pt_affine_decompose(&skeleton->world[joint]).rotation;
        }
        if (pt_editor_set_target(editor, joint, &target, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

pt_status pt_snap_scene_store(pt_snap_scene *scene, pt_role_set pins, pt_error *error)
{
    pt_editor *editor = scene->editor;
    pt_skeleton *skeleton = scene->figure.skeleton;
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    clamp_to_limits(pt_editor_object(editor)->joints, skeleton, pt_editor_skeleton(editor)->locals);
    if (pt_editor_set_pose(editor, skeleton, error) != PT_OK ||
        carry_pins(editor, skeleton, pins, error) != PT_OK) {
        return error->status;
    }
    return pt_snap_scene_refresh(scene, error);
}

/* The object's parent, or else what a hand-over has given it to. */
static bool find_holder(const pt_document *document, int object, pt_bone_handle *holder)
{
    for (int bone = 0; bone < pt_count(document->objects[object].joints); bone++) {
        const pt_constraint *hand_over = pt_hand_over_holding(document, (pt_bone_handle){object, bone});
        if (hand_over && pt_document_resolve(document, object, &hand_over->target, holder)) {
            return true;
        }
    }
    return pt_document_parent_of(document, object, holder);
}

/* The count of steps ends a ring of holders. */
bool pt_snap_scene_is_carried(const pt_snap_scene *scene, int object, int top)
{
    const pt_document *document = scene->posed.document;
    const int active = scene->editor->selection.object;
    pt_bone_handle at = {object, PT_NO_BONE};
    for (int steps = pt_count(document->objects); at.object != active; steps--) {
        if (steps == 0 || !find_holder(document, at.object, &at)) {
            return false;
        }
    }
    return object != active && is_at_or_below(document->objects[active].armature, top, at.bone);
}

typedef struct joint_filter {
    int object;
    const bool *has_joint;  /* for PT_NO_BONE, and then for each bone */
    const bool *is_carried; /* for each object */
} joint_filter;

static bool is_of_joints(const void *context, const pt_patch_triangle *triangle)
{
    const joint_filter *filter = context;
    return triangle->owner.object == filter->object && filter->has_joint[triangle->owner.bone + 1];
}

static bool is_apart_from_joints(const void *context, const pt_patch_triangle *triangle)
{
    const joint_filter *filter = context;
    const int object = triangle->owner.object;
    return object == PT_NO_OBJECT || !(filter->is_carried[object] || is_of_joints(filter, triangle));
}

/* Its `has_joint` is NULL if memory runs out. */
static joint_filter filter_below(pt_snap_scene *scene, int top)
{
    const pt_armature *armature = scene->figure.skeleton->armature;
    bool *has_joint = pt_patch_allocate(&scene->memory, pt_count(armature->bones) + 1, sizeof *has_joint);
    for (int bone = PT_NO_BONE; has_joint && bone < pt_count(armature->bones); bone++) {
        has_joint[bone + 1] =
            bone == top || (bone != PT_NO_BONE && has_joint[armature->bones[bone].parent + 1]);
    }
    return (joint_filter){scene->editor->selection.object, has_joint, NULL};
}

pt_patch pt_snap_scene_skin_below(pt_snap_scene *scene, int top)
{
    const joint_filter filter = filter_below(scene, top);
    return filter.has_joint ? pt_patch_select(scene->all, is_of_joints, &filter, &scene->memory)
                            : (pt_patch){0};
}

pt_patch pt_snap_scene_apart_from(pt_snap_scene *scene, int top)
{
    const int count = pt_count(scene->posed.document->objects);
    joint_filter filter = filter_below(scene, top);
    bool *is_carried = pt_patch_allocate(&scene->memory, count, sizeof *is_carried);
    if (!is_carried || !filter.has_joint) {
        return (pt_patch){0};
    }
    for (int object = 0; object < count; object++) {
        is_carried[object] = pt_snap_scene_is_carried(scene, object, top);
    }
    filter.is_carried = is_carried;
    return pt_patch_select(scene->all, is_apart_from_joints, &filter, &scene->memory);
}

pt_patch pt_snap_scene_skin_of_roles(pt_snap_scene *scene, int object, pt_role_set roles)
{
    const pt_armature *armature = scene->posed.skeletons[object].armature;
    bool *has_joint = pt_patch_allocate(&scene->memory, pt_count(armature->bones) + 1, sizeof *has_joint);
    if (!has_joint) {
        return (pt_patch){0};
    }
    for (int bone = PT_NO_BONE; bone < pt_count(armature->bones); bone++) {
        has_joint[bone + 1] = has_role(armature, bone, roles);
    }
    return pt_patch_select(scene->all, is_of_joints, &(joint_filter){object, has_joint, NULL},
                           &scene->memory);
}

bool pt_snap_scene_has_role(const pt_snap_scene *scene, pt_bone_handle joint, pt_role_set roles)
{
    return joint.object == scene->editor->selection.object &&
           has_role(scene->figure.skeleton->armature, joint.bone, roles);
}
