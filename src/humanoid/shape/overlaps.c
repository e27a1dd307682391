#include "humanoid/shape/overlaps.h"

#include "humanoid/shape/segments.h"

/* An overlap counts if it is deeper than a fraction of the body's size, and than flesh gives way. */
static const float SIZE_TOLERANCE = 0.01F;

static void remove_at(pt_body_overlaps *overlaps, int index)
{
    overlaps->count--;
    for (int i = index; i < overlaps->count; i++) {
        overlaps->list[i] = overlaps->list[i + 1];
    }
}

static bool is_same_segment(const pt_bone *bones, int a, int b)
{
    return a == b || (bones[a].role != PT_ROLE_NONE && bones[b].role != PT_ROLE_NONE &&
                      pt_segment_of_role(bones[a].role) == pt_segment_of_role(bones[b].role));
}

static bool is_same_overlap(const pt_bone *bones, const pt_body_overlap *a, const pt_body_overlap *b)
{
    return a->kind == b->kind && is_same_segment(bones, a->joint, b->joint) &&
           (a->kind == PT_OVERLAP_SELF ? is_same_segment(bones, a->other, b->other) : a->other == b->other);
}

static void insert(pt_body_overlaps *overlaps, const pt_bone *bones, const pt_body_overlap *found)
{
    for (int i = 0; i < overlaps->count; i++) {
        const pt_body_overlap *listed = &overlaps->list[i];
        if (is_same_overlap(bones, listed, found) || i == PT_MAX_OVERLAPS - 1) {
            if (listed->depth >= found->depth) {
                return;
            }
            remove_at(overlaps, i);
            break;
        }
    }
    int place = overlaps->count++;
    for (; place > 0 && overlaps->list[place - 1].depth < found->depth; place--) {
        overlaps->list[place] = overlaps->list[place - 1];
    }
    overlaps->list[place] = *found;
}

/* `found` has its kind, joint and other. Its depth is what the rest pose excuses, as a negative number. */
static void consider(pt_body_overlaps *overlaps, const pt_body_scene *scene, pt_body_overlap found,
                     const pt_tapered_capsule *capsule, pt_separation separation, float other_radius)
{
    const pt_bone *bones = scene->skeleton->armature->bones;
    const float softness = pt_segments_softness(
        bones[found.joint].role, found.kind == PT_OVERLAP_SELF ? bones[found.other].role : PT_ROLE_NONE);
    const float radius = pt_minf(pt_capsule_radius(capsule, separation.along), other_radius);
    found.depth -= separation.gap;
    found.position =
        pt_vec3_mul_add(pt_capsule_contact(capsule, &separation), separation.normal, -separation.gap / 2);
    if (found.depth > pt_maxf(SIZE_TOLERANCE * scene->size, softness * radius)) {
        insert(overlaps, bones, &found);
    }
}

static float thickest(const pt_tapered_capsule *capsule)
{
    return pt_maxf(capsule->radii[0], capsule->radii[1]);
}

static void find_own(pt_body_overlaps *overlaps, const pt_body_scene *scene, const pt_tapered_capsule *posed)
{
    const pt_body_shape *shape = &scene->shape;
    for (int i = 0; i < shape->pair_count; i++) {
        const pt_capsule_pair *pair = &shape->pairs[i];
        const pt_tapered_capsule *capsule = &posed[pair->second];
        const pt_obstacle other = pt_obstacle_from_capsule(&posed[pair->first], 0);
        if (pt_obstacle_may_be_within(&other, capsule, 0)) {
            const pt_body_overlap found = {PT_OVERLAP_SELF, shape->capsules[pair->second].bones[0],
                                           shape->capsules[pair->first].bones[0],
                                           .depth = -pair->rest_depth * scene->size / shape->size};
            consider(overlaps, scene, found, capsule, pt_capsule_from_obstacle(capsule, &other),
                     thickest(&other.capsule));
        }
    }
}

static pt_separation from_floor(const pt_tapered_capsule *capsule, float floor)
{
    const float first = capsule->ends[0].y - capsule->radii[0];
    const float second = capsule->ends[1].y - capsule->radii[1];
    return (pt_separation){pt_minf(first, second) - floor, pt_vec3_axis(1), second < first ? 1 : 0};
}

static void find_outer(pt_body_overlaps *overlaps, const pt_body_scene *scene,
                       const pt_tapered_capsule *capsule, const pt_bone_capsule *own)
{
    if (scene->has_floor) {
        const pt_body_overlap found = {PT_OVERLAP_FLOOR, own->bones[0],
                                       .depth = -own->rest_sinking * scene->size / scene->shape.size};
        consider(overlaps, scene, found, capsule, from_floor(capsule, scene->floor), INFINITY);
    }
    for (int i = 0; i < scene->obstacle_count; i++) {
        const pt_obstacle *obstacle = &scene->obstacles[i];
        if (pt_obstacle_may_be_within(obstacle, capsule, 0)) {
            consider(overlaps, scene,
                     (pt_body_overlap){PT_OVERLAP_OBSTACLE, own->bones[0], .other = obstacle->object},
                     capsule, pt_capsule_from_obstacle(capsule, obstacle),
                     obstacle->is_box ? INFINITY : thickest(&obstacle->capsule));
        }
    }
}

void pt_body_overlaps_find(pt_body_overlaps *overlaps, const pt_body_scene *scene)
{
    pt_tapered_capsule posed[PT_MAX_CAPSULES];
    overlaps->count = 0;
    for (int i = 0; i < scene->shape.capsule_count; i++) {
        posed[i] = pt_body_shape_capsule(&scene->shape, scene->skeleton, i);
        find_outer(overlaps, scene, &posed[i], &scene->shape.capsules[i]);
    }
    find_own(overlaps, scene, posed);
}
