#include "editor/snap/site.h"

#include "rig/limb.h"

/* In sizes of the pad. */
static const float NORMAL_RADIUS = 0.3F;
static const float TOP_DETOUR = 2.5F; /* how much farther than its nearest side an object's top may be */

pt_snap_site pt_snap_site_at(const pt_snap_scene *scene, pt_bone_handle anchor, pt_vec3 point, pt_vec3 normal)
{
    pt_snap_site site = {.point = point, .normal = normal, .anchor = anchor};
    if (anchor.object != PT_NO_OBJECT &&
        !pt_affine_invert(pt_skeleton_space(&scene->posed.skeletons[anchor.object], anchor.bone),
                          &site.into_anchor)) {
        site.anchor.object = PT_NO_OBJECT;
    }
    return site;
}

pt_snap_site pt_snap_site_now(const pt_snap_scene *scene, const pt_snap_site *site)
{
    if (site->anchor.object == PT_NO_OBJECT) {
        return *site;
    }
    const pt_affine *space =
        pt_skeleton_space(&scene->posed.skeletons[site->anchor.object], site->anchor.bone);
    const pt_affine change = pt_affine_mul(space, &site->into_anchor);
    pt_snap_site now = pt_snap_site_at(scene, site->anchor, pt_affine_point(&change, site->point),
                                       pt_vec3_normalize(pt_affine_direction(&change, site->normal)));
    now.fingers = pt_affine_direction(&change, site->fingers);
    now.elbow = site->elbow;
    now.ignored = site->ignored;
    return now;
}

/* The bounds on a hand's or a foot's length keep a weapon or a trailing hem from counting. */
static void measure_hand(pt_snap_scene *scene, pt_role hand, pt_snap_pad *pad)
{
    const pt_figure figure = scene->figure;
    const pt_vec3 wrist = pt_figure_head(figure, hand);
    const float forearm = pt_vec3_length(pt_figure_span(figure, hand - 1));
    pad->facing = pt_figure_direction(figure, hand, PT_DOWNWARD);
    pad->along = pt_figure_side_direction(figure, hand, pt_role_side(hand), (pt_vec3){1, 0, 0});
    pad->size = pt_clampf(pt_patch_extent(pad->skin, wrist, pad->along), 0.55F * forearm, 1.5F * forearm);
    pad->centre = pt_vec3_mul_add(wrist, pad->along, 0.35F * pad->size);
    pad->skin = pt_patch_near(pad->skin, pad->centre, pad->size, &scene->memory);
}

static void measure_foot(pt_snap_scene *scene, pt_role foot, pt_snap_pad *pad)
{
    const pt_figure figure = scene->figure;
    const pt_vec3 ankle = pt_figure_head(figure, foot);
    const float shin = pt_vec3_length(pt_figure_span(figure, foot - 1));
    pad->facing = pt_figure_direction(figure, foot, PT_DOWNWARD);
    pad->along = pt_figure_direction(figure, foot, PT_FORWARD);
    pad->size = pt_clampf(1.3F * pt_patch_extent(pad->skin, ankle, pad->along), 0.4F * shin, 3 * shin);
    pad->centre = pt_vec3_mul_add(ankle, pad->along, 0.25F * pad->size);
}

/* For a joint within a limb, or one with no skin of its own: the skin just around the joint. */
static void measure_around(pt_snap_scene *scene, int parent, pt_snap_pad *pad)
{
    const pt_skeleton *skeleton = scene->figure.skeleton;
    pad->centre = skeleton->world[pad->joint].origin;
    const pt_patch limb = pt_snap_scene_skin_below(scene, parent);
    const pt_patch_hit nearest = pt_patch_nearest(limb, pad->centre);
    const float bone = pt_vec3_distance(pt_skeleton_space(skeleton, parent)->origin, pad->centre);
    pad->size = pt_maxf(0.5F * bone, nearest.found ? 3 * nearest.distance : 0);
    pad->skin = pt_patch_near(limb, pad->centre, pad->size / 2, &scene->memory);
}

static int limb_top_of(const pt_armature *armature, int joint)
{
    const int chain = pt_chain_limb(armature, joint);
    if (armature->bones[joint].role == PT_ROLE_HEAD || chain == 0) {
        return joint;
    }
    return pt_joint_ancestor(armature, joint, chain);
}

pt_snap_pad pt_snap_pad_of(pt_snap_scene *scene, int joint)
{
    const pt_armature *armature = scene->figure.skeleton->armature;
    const pt_bone *bone = &armature->bones[joint];
    const pt_role role = scene->figure.humanoid ? pt_role_on(bone->role, PT_LEFT) : PT_ROLE_NONE;
    pt_snap_pad pad = {.joint = joint,
                       .limb_top = limb_top_of(armature, joint),
                       .skin = pt_snap_scene_skin_below(scene, joint)};
    if (role == PT_ROLE_HAND || role == PT_ROLE_FOOT) {
        pad.limb_top = pt_figure_joint(scene->figure, bone->role - 2);
        (role == PT_ROLE_HAND ? measure_hand : measure_foot)(scene, bone->role, &pad);
    } else if (role == PT_ROLE_LOWER_ARM || role == PT_ROLE_LOWER_LEG) {
        pad.limb_top = pt_figure_joint(scene->figure, bone->role - 1);
        measure_around(scene, pad.limb_top, &pad);
    } else if (pad.skin.count == 0 || bone->limb_part == PT_LIMB_ELBOW || bone->limb_part == PT_LIMB_KNEE) {
        measure_around(scene, bone->parent_joint == PT_NO_BONE ? joint : bone->parent_joint, &pad);
    } else {
        const pt_box bounds = pt_patch_bounds(pad.skin);
        pad.centre = pt_box_centre(&bounds);
        pad.size = pt_box_longest_side(&bounds);
    }
    return pad;
}

typedef struct ignored_roles {
    const pt_snap_scene *scene;
    pt_role_set roles;
} ignored_roles;

static bool is_not_ignored(const void *context, const pt_patch_triangle *triangle)
{
    const ignored_roles *ignored = context;
    return !pt_snap_scene_has_role(ignored->scene, triangle->owner, ignored->roles);
}

pt_patch pt_snap_site_surface(pt_snap_scene *scene, const pt_snap_site *site, const pt_snap_pad *pad)
{
    if (site->is_floor) {
        return scene->floor;
    }
    const pt_patch around =
        pt_patch_near(pt_snap_scene_apart_from(scene, pad->limb_top), site->point, pad->size, &scene->memory);
    return pt_patch_select(around, is_not_ignored, &(ignored_roles){scene, site->ignored}, &scene->memory);
}

static pt_snap_site site_of_hit(const pt_snap_scene *scene, pt_patch patch, const pt_patch_hit *hit,
                                const pt_snap_pad *pad)
{
    return pt_snap_site_at(scene, hit->owner, hit->point,
                           pt_patch_smooth_normal(patch, hit, NORMAL_RADIUS * pad->size));
}

pt_snap_site pt_snap_site_on_floor(const pt_snap_scene *scene, const pt_snap_pad *pad)
{
    return (pt_snap_site){
        .point = {pad->centre.x, scene->floor_height, pad->centre.z},
        .normal = PT_UPWARD,
        .is_floor = true,
        .anchor = {PT_NO_OBJECT, PT_NO_BONE},
    };
}

pt_snap_site pt_snap_site_below(pt_snap_scene *scene, const pt_snap_pad *pad)
{
    const pt_patch others = pt_snap_scene_apart_from(scene, pad->limb_top);
    const pt_patch_hit hit =
        pt_patch_raycast(others, pt_vec3_mul_add(pad->centre, PT_UPWARD, pad->size / 2), PT_DOWNWARD);
    return hit.found && hit.point.y >= scene->floor_height ? site_of_hit(scene, others, &hit, pad)
                                                           : pt_snap_site_on_floor(scene, pad);
}

/* The nearest triangle may be one that clothes or another part hide, so a ray looks for a surface over the
 * hit. */
static pt_patch_hit outermost(pt_patch patch, const pt_patch_hit *hit, const pt_snap_pad *pad)
{
    const pt_patch_hit outer = pt_patch_raycast(
        patch, pt_vec3_mul_add(hit->point, hit->normal, pad->size / 3), pt_vec3_scale(hit->normal, -1));
    return outer.found && outer.distance < pad->size / 3 ? outer : *hit;
}

typedef struct viewpoint {
    int object;
    pt_vec3 position;
} viewpoint;

static bool faces_viewpoint(const void *context, const pt_patch_triangle *triangle)
{
    const viewpoint *from = context;
    return triangle->owner.object == from->object ||
           pt_vec3_dot(pt_patch_triangle_normal(triangle),
                       pt_vec3_sub(from->position, triangle->corners[0])) > 0;
}

/* Of other objects only the side that faces the limb counts, so a hand that has gone through a wall comes
 * back. */
static pt_patch_hit nearest_in_view(pt_snap_scene *scene, pt_patch patch, const pt_snap_pad *pad)
{
    const viewpoint from = {scene->editor->selection.object,
                            scene->figure.skeleton->world[pad->limb_top].origin};
    const pt_patch_hit hit =
        pt_patch_nearest(pt_patch_select(patch, faces_viewpoint, &from, &scene->memory), pad->centre);
    return hit.found ? hit : pt_patch_nearest(patch, pad->centre);
}

pt_snap_site pt_snap_site_nearest(pt_snap_scene *scene, const pt_snap_pad *pad)
{
    const pt_patch others = pt_snap_scene_apart_from(scene, pad->limb_top);
    const pt_patch_hit nearest = nearest_in_view(scene, others, pad);
    const pt_patch_hit hit = outermost(others, &nearest, pad);
    return hit.found ? site_of_hit(scene, others, &hit, pad) : pt_snap_site_on_floor(scene, pad);
}

/* A point of a top surface that is clear of its edge, if the surface is large enough. */
static pt_patch_hit move_in_from_edge(pt_snap_scene *scene, pt_patch tops, const pt_patch_hit *hit,
                                      const pt_snap_pad *pad)
{
    const pt_box around = pt_patch_bounds(pt_patch_near(tops, hit->point, pad->size / 2, &scene->memory));
    const pt_vec3 centre = pt_box_centre(&around);
    const pt_vec3 margin = {0.45F * pad->size, 0, 0.45F * pad->size};
    const pt_vec3 low = pt_vec3_min(pt_vec3_add(around.low, margin), centre);
    const pt_vec3 high = pt_vec3_max(pt_vec3_sub(around.high, margin), centre);
    pt_vec3 inside = pt_vec3_min(pt_vec3_max(hit->point, low), high);
    inside.y = hit->point.y + pad->size / 2;
    const pt_patch_hit moved = pt_patch_raycast(tops, inside, PT_DOWNWARD);
    return moved.distance < pad->size ? moved : *hit;
}

static pt_patch_hit hit_on_object(pt_snap_scene *scene, pt_patch skin, const pt_snap_pad *pad)
{
    const pt_patch tops = pt_patch_facing_up(skin, &scene->memory);
    const pt_patch_hit nearest = nearest_in_view(scene, skin, pad);
    const pt_patch_hit top = pt_patch_nearest(tops, pad->centre);
    const bool takes_top = top.found && top.distance < nearest.distance + TOP_DETOUR * pad->size;
    return takes_top ? move_in_from_edge(scene, tops, &top, pad) : nearest;
}

static bool is_of_joint(const void *context, const pt_patch_triangle *triangle)
{
    const pt_bone_handle *joint = context;
    return triangle->owner.object == joint->object && triangle->owner.bone == joint->bone;
}

/* Aims at the middle of the joint's skin, from the pad's side of the bone. */
static pt_patch_hit hit_on_joint(const pt_snap_scene *scene, pt_patch skin, pt_bone_handle joint,
                                 const pt_snap_pad *pad)
{
    const pt_skeleton *skeleton = &scene->posed.skeletons[joint.object];
    const pt_box bounds = pt_patch_bounds(skin);
    const pt_vec3 middle = pt_box_centre(&bounds);
    const pt_vec3 bone = pt_vec3_normalize(
        pt_vec3_sub(pt_skeleton_tail(skeleton, joint.bone), skeleton->world[joint.bone].origin));
    const pt_vec3 toward = pt_vec3_sub(pad->centre, middle);
    const bool is_round = skeleton->armature->bones[joint.bone].role == PT_ROLE_HEAD;
    const pt_vec3 outward = pt_vec3_normalize(is_round ? toward : pt_vec3_reject(toward, bone));
    const pt_vec3 outside = pt_vec3_mul_add(middle, outward, 2 * pt_box_longest_side(&bounds));
    const pt_patch_hit hit = pt_patch_raycast(skin, outside, pt_vec3_scale(outward, -1));
    return hit.found ? hit : pt_patch_nearest(skin, pad->centre);
}

bool pt_snap_site_on_target(pt_snap_scene *scene, const pt_snap_pad *pad, pt_bone_handle target,
                            pt_snap_site *site)
{
    const bool is_whole = target.bone == PT_NO_BONE ||
                          pt_armature_joint_count(scene->posed.skeletons[target.object].armature) == 1;
    const pt_patch skin = is_whole ? pt_patch_of_object(scene->all, target.object, &scene->memory)
                                   : pt_patch_select(scene->all, is_of_joint, &target, &scene->memory);
    if (skin.count == 0) {
        return false;
    }
    const pt_patch_hit hit =
        is_whole ? hit_on_object(scene, skin, pad) : hit_on_joint(scene, skin, target, pad);
    *site = site_of_hit(scene, skin, &hit, pad);
    return true;
}
