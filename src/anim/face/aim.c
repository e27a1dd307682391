#include "anim/face/aim.h"

enum { CORRECTIONS = 4 };

/* The vertices that a morph moves, weighted by how far. */
typedef struct morph_extent {
    pt_vec3 sum; /* in the mesh's space */
    float total, largest;
    int group; /* with the most influence on the vertex that moves furthest; -1 for the binding's node */
} morph_extent;

static int main_group(const pt_surface *surface, int vertex)
{
    int count = 0;
    const pt_influence *influences = pt_surface_influences(surface, vertex, &count);
    int heaviest = 0;
    for (int i = 1; i < count; i++) {
        heaviest = influences[i].weight > influences[heaviest].weight ? i : heaviest;
    }
    return count > 0 ? influences[heaviest].group : -1;
}

static void measure_morph(const pt_surface *surface, const pt_morph *morph, morph_extent *extent)
{
    for (int i = 0; i < pt_count(morph->positions) / 3; i++) {
        const int vertex = morph->vertices ? morph->vertices[i] : i;
        const float *offset = morph->positions + 3 * i;
        const float length = pt_vec3_length((pt_vec3){offset[0], offset[1], offset[2]});
        extent->sum = pt_vec3_mul_add(extent->sum, pt_surface_position(surface, vertex), length);
        extent->total += length;
        if (length > extent->largest) {
            extent->largest = length;
            extent->group = main_group(surface, vertex);
        }
    }
}

/* Places an eye in the middle of what one morph bind moves, unless that is nothing. */
static bool mount_on_morph(const pt_object *object, const pt_expression_bind *bind, pt_side side,
                           pt_eye_mount *mount)
{
    if (bind->binding < 0 || bind->binding >= pt_count(object->bindings) || bind->index < 0) {
        return false;
    }
    const pt_binding *binding = &object->bindings[bind->binding];
    morph_extent extent = {.group = -1};
    for (int i = 0; i < pt_count(binding->mesh->surfaces); i++) {
        const pt_surface *surface = &binding->mesh->surfaces[i];
        if (bind->index < pt_count(surface->morphs)) {
            measure_morph(surface, &surface->morphs[bind->index], &extent);
        }
    }
    if (!(extent.total > 0)) {
        return false;
    }
    const bool is_skinned = extent.group >= 0 && extent.group < pt_count(binding->groups);
    const pt_vec3 centre = pt_vec3_scale(extent.sum, 1 / extent.total);
    const int bone =
        pt_armature_find(object->armature, is_skinned ? binding->groups[extent.group].bone : binding->node);
    const pt_affine into_body = pt_bone_into_body(object->armature, bone);
    mount->centres[side] = pt_affine_point(
        &into_body,
        is_skinned ? pt_affine_point(&binding->groups[extent.group].inverse_bind, centre) : centre);
    mount->head = mount->head == PT_NO_BONE ? bone : mount->head;
    return true;
}

static void mount_on_morphs(const pt_object *object, pt_side side, pt_eye_mount *mount)
{
    const pt_expression_bind *binds =
        object->face->eye_morphs[(int)side * PT_EYE_DIRECTIONS + PT_EYE_OUT].binds;
    int bind = 0;
    while (bind < pt_count(binds) && !mount_on_morph(object, &binds[bind], side, mount)) {
        bind++;
    }
}

bool pt_eye_mount_find(const pt_object *object, pt_eye_mount *mount)
{
    const pt_armature *armature = object->armature;
    *mount = (pt_eye_mount){pt_object_eyes(object), .head = pt_armature_find_role(armature, PT_ROLE_HEAD)};
    const pt_eyes *eyes = &mount->eyes;
    if (eyes->kind == PT_EYES_AIMED) {
        mount->head = armature->bones[eyes->bones[PT_LEFT]].parent;
    }
    const pt_affine head = pt_bone_into_body(armature, mount->head);
    const pt_vec3 origin =
        pt_affine_point(&head, object->face ? object->face->eye_offset : (pt_vec3){0, 0, 0});
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        mount->centres[side] =
            pt_eyes_are_bones(eyes) ? pt_bone_into_body(armature, eyes->bones[side]).origin : origin;
        if (eyes->kind == PT_EYES_MORPHS && object->face) {
            mount_on_morphs(object, side, mount);
        }
    }
    if (eyes->kind == PT_EYES_MAPPED) {
        const pt_vec3 half =
            pt_vec3_scale(pt_vec3_sub(mount->centres[PT_LEFT], mount->centres[PT_RIGHT]), 0.5F);
        mount->centres[PT_LEFT] = pt_vec3_add(origin, half);
        mount->centres[PT_RIGHT] = pt_vec3_sub(origin, half);
    }
    return eyes->kind != PT_EYES_NONE;
}

/* From the world to the body's space, as the head carries it. The identity if the head has no size. */
static pt_affine world_into_head(const pt_eye_mount *mount, const pt_skeleton *skeleton)
{
    const pt_affine into_body = pt_bone_into_body(skeleton->armature, mount->head);
    pt_affine from_world;
    return pt_affine_invert(pt_skeleton_space(skeleton, mount->head), &from_world)
               ? pt_affine_mul(&into_body, &from_world)
               : PT_AFFINE_IDENTITY;
}

/* The direction in which the bones' own rotations make the eyes look, on average. */
static pt_vec3 own_direction(const pt_eye_mount *mount, const pt_armature *armature, const pt_transform *own)
{
    pt_vec3 sum = {0, 0, 0};
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const int eye = mount->eyes.bones[side];
        const pt_bone *bone = &armature->bones[eye];
        const pt_affine into_body = pt_bone_into_body(armature, bone->parent);
        const pt_quat change = pt_quat_mul(own[eye].rotation, pt_quat_inverse(bone->rest.rotation));
        const pt_vec3 turned = pt_quat_rotate(change, pt_armature_forward_in(armature, bone->parent));
        sum = pt_vec3_add(sum, pt_vec3_normalize(pt_affine_direction(&into_body, turned)));
    }
    return sum;
}

/* Takes +Z along the gaze. */
static pt_quat rotation_of(pt_gaze gaze)
{
    return pt_quat_mul(pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians((double)gaze.yaw)),
                       pt_quat_from_axis_angle(pt_vec3_axis(0), pt_radians((double)-gaze.pitch)));
}

pt_gaze pt_gaze_toward(const pt_eye_mount *mount, const pt_skeleton *skeleton, const pt_transform *own,
                       pt_vec3 point)
{
    const pt_affine into_head = world_into_head(mount, skeleton);
    const pt_vec3 middle = pt_vec3_lerp(mount->centres[PT_LEFT], mount->centres[PT_RIGHT], 0.5F);
    const pt_vec3 toward = pt_vec3_sub(pt_affine_point(&into_head, point), middle);
    const pt_gaze wanted = pt_gaze_along(toward);
    pt_gaze gaze = wanted;
    for (int i = 0; mount->eyes.kind == PT_EYES_AIMED && i < CORRECTIONS; i++) {
        const pt_gaze reached =
            pt_gaze_along(pt_quat_rotate(rotation_of(gaze), own_direction(mount, skeleton->armature, own)));
        gaze.yaw += fabsf(wanted.yaw) < 90 ? wanted.yaw - reached.yaw : 0;
        gaze.pitch += wanted.pitch - reached.pitch;
    }
    gaze.convergence = (float)pt_degrees(
        pt_atan2((double)pt_vec3_distance(middle, mount->centres[PT_LEFT]), (double)pt_vec3_length(toward)));
    return gaze;
}

pt_quat pt_head_turn_for(const pt_eye_mount *mount, const pt_skeleton *skeleton, pt_gaze gaze)
{
    const pt_affine into_head = world_into_head(mount, skeleton);
    pt_affine into_world = PT_AFFINE_IDENTITY;
    (void)pt_affine_invert(&into_head, &into_world);
    const pt_vec3 forward = pt_affine_direction(&into_world, pt_vec3_axis(2));
    const pt_vec3 level = pt_affine_direction(&into_world, pt_gaze_direction((pt_gaze){.yaw = gaze.yaw}));
    const pt_vec3 wanted = pt_affine_direction(&into_world, pt_gaze_direction(gaze));
    return pt_quat_mul(pt_quat_from_to(level, wanted), pt_quat_from_to(forward, level));
}
