#include "eval/springs/spring_rig.h"

#include <string.h>

#include "base/box.h"
#include "eval/rest_pose.h"
#include "eval/springs/collision.h"
#include "humanoid/shape/body_shape.h"

static const pt_block_type colliders_type = {.element_size = sizeof(pt_bone_collider)};
static const pt_block_type obstacles_type = {.element_size = sizeof(pt_spring_obstacle)};
static const pt_block_type bones_type = PT_BLOCK_TYPE(pt_spring_bone, offsetof(pt_spring_bone, obstacles));
static const pt_block_type rigs_type =
    PT_BLOCK_TYPE(pt_spring_rig, offsetof(pt_spring_rig, bones), offsetof(pt_spring_rig, colliders));

bool pt_object_bone_swings(const pt_object *object, int bone)
{
    while (bone != PT_NO_BONE && !object->joints[bone].spring) {
        bone = object->armature->bones[bone].parent;
    }
    return bone != PT_NO_BONE;
}

pt_vec3 pt_spring_tail(const pt_spring *spring, const pt_bone *bone)
{
    return pt_vec3_equal(spring->tail, (pt_vec3){0, 0, 0}) ? bone->tail : spring->tail;
}

float pt_skeleton_scale(const pt_skeleton *skeleton)
{
    return pt_affine_mean_scale(&skeleton->placement);
}

/* A fitted collider on a bone that swings stands for the hair or the cloth itself, and is left out. */
static const pt_bone_collider *list_colliders(const pt_object *object)
{
    const pt_joint_settings *joints = object->joints;
    int count = 0;
    for (int bone = 0; bone < pt_count(joints); bone++) {
        count += pt_count(joints[bone].colliders);
    }
    pt_bone_collider *colliders = pt_block_create(&colliders_type, count);
    int kept = 0;
    for (int bone = 0; colliders && bone < pt_count(joints); bone++) {
        for (int i = 0; i < pt_count(joints[bone].colliders); i++) {
            if (!joints[bone].colliders[i].is_fitted || !pt_object_bone_swings(object, bone)) {
                colliders[kept++] = (pt_bone_collider){bone, &joints[bone].colliders[i]};
            }
        }
    }
    return colliders ? pt_block_resize(colliders, &colliders_type, kept) : NULL;
}

/* The spring's radius, or less if a fitted collider would push the tail at rest. */
static float clearance_from(const pt_bone_collider *carried, const pt_spring_bone *own,
                            const pt_skeleton *rest)
{
    if (!carried->collider->is_fitted) {
        return own->spring->radius;
    }
    const float scale = pt_skeleton_scale(rest);
    const pt_collider placed = pt_collider_in_world(carried->collider, &rest->world[carried->bone], scale);
    pt_vec3 direction;
    const float at_rest =
        pt_collider_clearance(&placed, pt_affine_point(&rest->world[own->bone], own->tail), &direction);
    return pt_minf(at_rest / scale, own->spring->radius);
}

/* Adds the colliders that have a name, or all if that is NULL. A spring cannot escape a collider that it
 * carries, and so ignores it. False if memory runs out. */
static bool add_obstacles(pt_spring_bone *own, const char *name, const pt_bone_collider *colliders,
                          const pt_skeleton *rest)
{
    for (int i = 0; i < pt_count(colliders); i++) {
        if ((name && strcmp(name, colliders[i].collider->name) != 0) ||
            pt_armature_is_above(rest->armature, own->bone, colliders[i].bone)) {
            continue;
        }
        const int count = pt_count(own->obstacles);
        pt_spring_obstacle *obstacles = pt_block_resize(own->obstacles, &obstacles_type, count + 1);
        if (!obstacles) {
            return false;
        }
        obstacles[count] = (pt_spring_obstacle){i, clearance_from(&colliders[i], own, rest)};
        own->obstacles = obstacles;
    }
    return true;
}

/* The opposite of the part of gravity that would rotate the bone. */
static pt_vec3 find_lift(const pt_spring_bone *own, const pt_skeleton *rest)
{
    const pt_affine *space = &rest->world[own->bone];
    pt_affine into_bone;
    if (!own->spring->rests_in_gravity || !pt_affine_invert(space, &into_bone)) {
        return (pt_vec3){0, 0, 0};
    }
    const pt_vec3 axis = pt_affine_direction(space, own->tail);
    const pt_vec3 across = pt_vec3_reject(own->spring->gravity_direction, pt_vec3_normalize(axis));
    return pt_affine_direction(&into_bone, pt_vec3_scale(across, -pt_vec3_length(axis)));
}

static bool prepare_bone(pt_spring_bone *own, const pt_bone_collider *colliders, const pt_skeleton *rest)
{
    const pt_spring *spring = own->spring;
    own->centre = pt_armature_find(rest->armature, spring->centre);
    own->tail = pt_spring_tail(spring, &rest->armature->bones[own->bone]);
    own->lift = find_lift(own, rest);
    own->lowest = pt_minf(spring->floor + spring->radius * pt_skeleton_scale(rest),
                          pt_affine_point(&rest->world[own->bone], own->tail).y);
    if (spring->hits_all_colliders) {
        return add_obstacles(own, NULL, colliders, rest);
    }
    bool good = true;
    for (int i = 0; good && i < pt_count(spring->colliders); i++) {
        good = add_obstacles(own, spring->colliders[i], colliders, rest);
    }
    return good;
}

static float measure_size(const pt_skeleton *rest, const pt_joint_settings *joints)
{
    pt_box box = PT_BOX_EMPTY;
    for (int bone = 0; bone < pt_count(joints); bone++) {
        if (joints[bone].spring || rest->armature->bones[bone].is_joint) {
            pt_box_include(&box, rest->world[bone].origin);
            pt_box_include(&box, pt_skeleton_tail(rest, bone));
        }
    }
    return pt_box_longest_side(&box) / pt_maxf(pt_skeleton_scale(rest), FLT_MIN);
}

static bool prepare_rig(pt_spring_rig *rig, const pt_object *object, const pt_skeleton *rest)
{
    const pt_joint_settings *joints = object->joints;
    int count = 0;
    for (int bone = 0; bone < pt_count(joints); bone++) {
        count += joints[bone].spring != NULL;
    }
    pt_spring_bone *bones = pt_block_create(&bones_type, count);
    rig->bones = bones;
    rig->colliders = list_colliders(object);
    rig->size = measure_size(rest, joints);
    bool good = bones && rig->colliders;
    for (int bone = 0; good && bone < pt_count(joints); bone++) {
        if (joints[bone].spring) {
            *bones = (pt_spring_bone){.spring = joints[bone].spring, .bone = bone};
            good = prepare_bone(bones++, rig->colliders, rest);
        }
    }
    return good;
}

const pt_spring_rig *pt_spring_rigs_create(const pt_document *document)
{
    int count = 0;
    for (int object = 0; object < pt_count(document->objects); object++) {
        count += pt_joints_have_springs(document->objects[object].joints);
    }
    pt_spring_rig *rigs = pt_block_create(&rigs_type, count);
    pt_arena scratch = {0};
    bool good = rigs != NULL;
    for (int object = 0, next = 0; good && object < pt_count(document->objects); object++) {
        const pt_object *own = &document->objects[object];
        pt_skeleton rest;
        if (pt_joints_have_springs(own->joints)) {
            rigs[next].object = object;
            good =
                pt_rest_skeleton(&rest, document, object, &scratch) && prepare_rig(&rigs[next++], own, &rest);
        }
    }
    pt_arena_release(&scratch);
    if (!good) {
        pt_block_release(rigs);
    }
    return good ? rigs : NULL;
}

int pt_spring_rigs_bone_count(const pt_spring_rig *rigs)
{
    int count = 0;
    for (int i = 0; i < pt_count(rigs); i++) {
        count += pt_count(rigs[i].bones);
    }
    return count;
}
