#include "ops/shape/object_scene.h"

#include "eval/action_scope.h"
#include "ops/shape/object_shape.h"

/* As a fraction of the body's size: a solid in which the centre of mass lies this deep is a room. */
static const float ROOM_DEPTH = 0.3F;

static bool has_constraint_on(const pt_document *animated, int owner, pt_constraint_kind kind, int target)
{
    const pt_joint_settings *joints = animated->objects[owner].joints;
    for (int bone = 0; bone < pt_count(joints); bone++) {
        for (int i = 0; i < pt_count(joints[bone].constraints); i++) {
            const pt_constraint *constraint = &joints[bone].constraints[i];
            pt_bone_handle found;
            if (constraint->kind == kind && constraint->influence > 0 &&
                pt_constraint_is_active(animated, (pt_bone_handle){owner, bone}, i) &&
                pt_document_resolve(animated, owner, &constraint->target, &found) && found.object == target) {
                return true;
            }
        }
    }
    return false;
}

/* Whether `other`, or an object that it hangs from, moves with `object`. */
static bool is_carried(const pt_document *animated, int other, int object)
{
    pt_bone_handle above = {other, PT_NO_BONE};
    do {
        if (above.object == object || has_constraint_on(animated, above.object, PT_CHILD_OF, object) ||
            has_constraint_on(animated, above.object, PT_COPY_LOCATION, object) ||
            has_constraint_on(animated, above.object, PT_COPY_TRANSFORMS, object)) {
            return true;
        }
    } while (pt_document_parent_of(animated, above.object, &above));
    return false;
}

/* Of the objects with no mesh, only humanoids have a body: the others are controls. */
static bool is_solid(const pt_object *object)
{
    for (int i = 0; i < pt_count(object->bindings); i++) {
        if (!object->bindings[i].hidden && !object->bindings[i].backdrop) {
            return true;
        }
    }
    return pt_count(object->bindings) == 0 &&
           pt_armature_find_role(object->armature, PT_ROLE_HIPS) != PT_NO_BONE;
}

static bool is_obstacle(const pt_document *animated, int other, int object)
{
    return is_solid(&animated->objects[other]) && !is_carried(animated, other, object) &&
           !has_constraint_on(animated, object, PT_IK, other);
}

static void add_obstacles(pt_body_scene *scene, const pt_body_shape *shape, const pt_skeleton *skeleton,
                          int object)
{
    const pt_vec3 centre = pt_body_shape_centre_of_mass(&scene->shape, scene->skeleton);
    const int first = scene->obstacle_count;
    for (int i = 0; i < shape->box_count; i++) {
        const pt_rounded_box box = pt_body_shape_box(shape, skeleton, i);
        pt_vec3 normal;
        if (pt_rounded_box_distance(&box, centre, &normal) < -ROOM_DEPTH * scene->size) {
            scene->obstacle_count = first;
            return;
        }
        scene->obstacles[scene->obstacle_count++] = pt_obstacle_from_box(&box, object);
    }
    for (int i = 0; i < shape->capsule_count; i++) {
        const pt_tapered_capsule capsule = pt_body_shape_capsule(shape, skeleton, i);
        scene->obstacles[scene->obstacle_count++] = pt_obstacle_from_capsule(&capsule, object);
    }
}

static float lowest_point(const pt_obstacle *obstacle)
{
    if (!obstacle->is_box) {
        const pt_tapered_capsule *capsule = &obstacle->capsule;
        return pt_minf(capsule->ends[0].y - capsule->radii[0], capsule->ends[1].y - capsule->radii[1]);
    }
    float lowest = obstacle->box.centre.y;
    for (int axis = 0; axis < 3; axis++) {
        lowest -= fabsf(obstacle->box.axes[axis].y) * obstacle->box.half_size[axis];
    }
    return lowest;
}

/* A prop lies on the first object's floor, and not on one of its own. A character that has been raised above
 * other objects shares theirs, down to where it would stand unmoved. */
static pt_status find_floor(const pt_document *document, const pt_evaluation *posed, int object,
                            pt_body_scene *scene, pt_arena *arena, pt_error *error)
{
    const int owner = scene->shape.box_count > 0 ? 0 : object;
    pt_body_shape shape = scene->shape;
    if (owner != object && pt_object_shape(document, owner, &shape, arena, error) != PT_OK) {
        return error->status;
    }
    scene->has_floor = pt_body_shape_floor(&shape, &posed->skeletons[owner], &scene->floor);
    const float unmoved = pt_vec3_length(pt_skeleton_model_space(&posed->skeletons[owner]).y) * shape.floor;
    for (int i = 0; scene->has_floor && owner == object && i < scene->obstacle_count; i++) {
        scene->floor = pt_minf(pt_maxf(lowest_point(&scene->obstacles[i]), unmoved), scene->floor);
    }
    return PT_OK;
}

pt_status pt_object_scene(const pt_document *document, const pt_evaluation *posed, int object,
                          pt_body_scene *scene, pt_arena *arena, pt_error *error)
{
    const int object_count = pt_count(document->objects);
    *scene = (pt_body_scene){.skeleton = &posed->skeletons[object]};
    pt_body_shape *shapes = pt_arena_allocate_zeroed(arena, object_count, sizeof *shapes);
    if (!shapes) {
        return pt_fail_memory(error);
    }
    if (pt_object_shape(document, object, &scene->shape, arena, error) != PT_OK) {
        return error->status;
    }
    scene->size = pt_body_shape_size(&scene->shape, scene->skeleton);
    int room = 1;
    for (int other = 0; other < object_count; other++) {
        if (other != object && is_obstacle(posed->document, other, object) &&
            pt_object_shape(document, other, &shapes[other], arena, error) != PT_OK) {
            return error->status;
        }
        room += shapes[other].box_count + shapes[other].capsule_count;
    }
    scene->obstacles = pt_arena_allocate(arena, room, sizeof *scene->obstacles);
    if (!scene->obstacles) {
        return pt_fail_memory(error);
    }
    for (int other = 0; other < object_count; other++) {
        add_obstacles(scene, &shapes[other], &posed->skeletons[other], other);
    }
    return find_floor(document, posed, object, scene, arena, error);
}
