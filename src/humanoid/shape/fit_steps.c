#include "humanoid/shape/fit_steps.h"

bool pt_body_shape_init(pt_body_shape *shape, const pt_armature *armature, pt_arena *arena)
{
    *shape = (pt_body_shape){.size = 1};
    shape->capsules = pt_arena_allocate(arena, PT_MAX_CAPSULES, sizeof *shape->capsules);
    shape->boxes = pt_arena_allocate(arena, PT_MAX_BOXES, sizeof *shape->boxes);
    shape->masses = pt_arena_allocate(arena, pt_count(armature->bones) + 1, sizeof *shape->masses);
    return shape->capsules && shape->boxes && shape->masses;
}

void pt_body_shape_measure(pt_body_shape *shape, const pt_skeleton *rest, const pt_rest_skin *skin)
{
    const int corner_count = 3 * pt_rest_skin_triangle_count(skin);
    pt_box box = PT_BOX_EMPTY;
    for (int i = 0; i < corner_count; i++) {
        pt_box_include(&box, skin->corners[i]);
    }
    for (int bone = 0; corner_count == 0 && bone < pt_count(rest->armature->bones); bone++) {
        if (rest->armature->bones[bone].is_joint) {
            pt_box_include(&box, rest->world[bone].origin);
        }
    }
    shape->stands = !pt_box_is_empty(&box);
    shape->floor = shape->stands ? box.low.y : 0;
    shape->size = pt_box_longest_side(&box) > 0 ? pt_box_longest_side(&box) : 1;
}

void pt_body_shape_add_capsule(pt_body_shape *shape, const pt_skeleton *rest, pt_bone_capsule capsule)
{
    capsule.rest_sinking = pt_maxf(shape->floor - pt_capsule_bottom(&capsule.solid), 0);
    for (int end = 0; end < 2; end++) {
        const pt_affine *space = &rest->world[capsule.bones[end]];
        pt_affine inverse;
        if (!pt_affine_invert(space, &inverse)) {
            return;
        }
        capsule.solid.ends[end] = pt_affine_point(&inverse, capsule.solid.ends[end]);
        capsule.solid.radii[end] /= pt_affine_mean_scale(space);
    }
    if (shape->capsule_count < PT_MAX_CAPSULES) {
        shape->capsules[shape->capsule_count++] = capsule;
    }
}

void pt_body_shape_add_mass(pt_body_shape *shape, const pt_skeleton *rest, int bone, pt_vec3 point,
                            float weight)
{
    pt_affine inverse;
    if (!(weight > 0 && isfinite(weight)) || !pt_affine_invert(pt_skeleton_space(rest, bone), &inverse)) {
        return;
    }
    const pt_vec3 centre = pt_affine_point(&inverse, point);
    for (int i = 0; i < shape->mass_count; i++) {
        pt_point_mass *mass = &shape->masses[i];
        if (mass->bone == bone) {
            mass->fraction += weight;
            mass->centre = pt_vec3_lerp(mass->centre, centre, weight / mass->fraction);
            return;
        }
    }
    shape->masses[shape->mass_count++] = (pt_point_mass){centre, weight, bone};
}

void pt_body_shape_normalize_masses(pt_body_shape *shape)
{
    if (shape->mass_count == 0) {
        shape->masses[shape->mass_count++] = (pt_point_mass){.fraction = 1, .bone = PT_NO_BONE};
    }
    float total = 0;
    for (int i = 0; i < shape->mass_count; i++) {
        total += shape->masses[i].fraction;
    }
    for (int i = 0; i < shape->mass_count; i++) {
        shape->masses[i].fraction /= total;
    }
}

bool pt_body_shape_find_pairs(pt_body_shape *shape, const pt_skeleton *rest, pt_pair_filter *stay_apart,
                              pt_arena *arena)
{
    const int count = shape->capsule_count;
    shape->pairs = pt_arena_allocate(arena, count * count / 2 + 1, sizeof *shape->pairs);
    for (int first = 0; shape->pairs && first < count; first++) {
        const pt_tapered_capsule capsule = pt_body_shape_capsule(shape, rest, first);
        for (int second = first + 1; second < count; second++) {
            if (stay_apart(rest->armature, &shape->capsules[first], &shape->capsules[second])) {
                const pt_tapered_capsule other = pt_body_shape_capsule(shape, rest, second);
                const float depth = pt_maxf(-pt_capsule_from_capsule(&capsule, &other).gap, 0);
                const bool is_thicker = pt_capsule_radius(&capsule, 0.5F) >= pt_capsule_radius(&other, 0.5F);
                shape->pairs[shape->pair_count++] = is_thicker ? (pt_capsule_pair){first, second, depth}
                                                               : (pt_capsule_pair){second, first, depth};
            }
        }
    }
    return shape->pairs != NULL;
}
