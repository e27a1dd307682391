#include "humanoid/shape/body_scene.h"

pt_obstacle pt_obstacle_from_box(const pt_rounded_box *box, int object)
{
    const float reach = pt_vec3_length((pt_vec3){box->half_size[0], box->half_size[1], box->half_size[2]});
    return (pt_obstacle){
        .is_box = true, .box = *box, .object = object, .centre = box->centre, .reach = reach};
}

pt_obstacle pt_obstacle_from_capsule(const pt_tapered_capsule *capsule, int object)
{
    return (pt_obstacle){.capsule = *capsule,
                         .object = object,
                         .centre = pt_capsule_point(capsule, 0.5F),
                         .reach = pt_capsule_reach(capsule)};
}

pt_separation pt_capsule_from_obstacle(const pt_tapered_capsule *capsule, const pt_obstacle *obstacle)
{
    return obstacle->is_box ? pt_capsule_from_box(capsule, &obstacle->box)
                            : pt_capsule_from_capsule(capsule, &obstacle->capsule);
}

pt_separation pt_point_from_obstacle(pt_vec3 point, const pt_obstacle *obstacle)
{
    pt_separation separation = {.along = 0};
    if (obstacle->is_box) {
        separation.gap = pt_rounded_box_distance(&obstacle->box, point, &separation.normal);
        return separation;
    }
    separation = pt_capsule_from_point(&obstacle->capsule, point);
    return (pt_separation){separation.gap, pt_vec3_scale(separation.normal, -1), 0};
}

bool pt_obstacle_may_be_within(const pt_obstacle *obstacle, const pt_tapered_capsule *capsule, float distance)
{
    return pt_vec3_distance(obstacle->centre, pt_capsule_point(capsule, 0.5F)) <=
           obstacle->reach + pt_capsule_reach(capsule) + distance;
}
