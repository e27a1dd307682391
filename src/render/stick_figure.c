#include "render/stick_figure.h"

#include "render/capsule_mesh.h"
#include "render/skeleton_mesh.h"

const pt_side_colours pt_default_side_colours = {
    {{0.03F, 0.25F, 0.8F}, {0.9F, 0.24F, 0.025F}, {0.3F, 0.31F, 0.34F}}};

enum { MIN_JOINTS = 3 };

/* A stick's radius: in metres for raw positions, and otherwise as a factor on the skeleton's thickness. */
static const float RAW_RADIUS = 0.018F;
static const float RADIUS_PER_THICKNESS = 0.34F;

/* A creature's longest bone is a larger part of its body than a humanoid's. */
static const float CREATURE_RADIUS = 0.55F;

/* Factors on that radius. */
static const float BALL = 1.5F;
static const float RAW_HEAD = 3;
static const float HEAD = 4.2F;
static const float DETAIL = 0.35F;

typedef struct figure {
    const pt_shown_joints *joints;
    bool is_humanoid;
    bool has_skin; /* some joint moves vertices */
    float radius;
} figure;

bool pt_is_stick_figure(const pt_armature *armature)
{
    return pt_armature_joint_count(armature) >= MIN_JOINTS;
}

static figure figure_of(const pt_shown_joints *joints)
{
    if (joints->raw) {
        const pt_vec3 metre = pt_affine_direction(&joints->raw_to_world, pt_vec3_axis(1));
        return (figure){.joints = joints, .radius = RAW_RADIUS * pt_vec3_length(metre)};
    }
    const pt_armature *armature = joints->skeleton->armature;
    figure self = {.joints = joints,
                   .is_humanoid = pt_armature_find_role(armature, PT_ROLE_HIPS) != PT_NO_BONE &&
                                  pt_armature_find_role(armature, PT_ROLE_FOOT) != PT_NO_BONE,
                   .radius = RADIUS_PER_THICKNESS * pt_skeleton_mesh_thickness(joints->skeleton)};
    self.radius *= self.is_humanoid ? 1 : CREATURE_RADIUS;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        self.has_skin |= armature->bones[bone].is_joint && armature->bones[bone].was_weighted;
    }
    return self;
}

/* A humanoid is drawn without its twist bones, hair and face, and other rigs without their controls. */
static bool is_drawn(const figure *self, int joint)
{
    if (self->joints->raw) {
        return true;
    }
    const pt_bone *bone = &self->joints->skeleton->armature->bones[joint];
    if (self->is_humanoid) {
        return bone->role >= PT_ROLE_HIPS &&
               (pt_role_is_finger(bone->role) || !pt_role_is_detail(bone->role));
    }
    return bone->is_joint && bone->role != PT_ROLE_ROOT && (!self->has_skin || bone->was_weighted);
}

/* The joint that a stick leads to, or PT_NO_BONE. A rig may hang a humanoid's limb from a control, so the
 * roles decide. */
static int drawn_parent(const figure *self, int joint)
{
    if (self->is_humanoid) {
        int parent = PT_NO_BONE;
        for (pt_role role = pt_role_parent(pt_shown_joint_role(self->joints, joint));
             parent == PT_NO_BONE && role >= PT_ROLE_HIPS; role = pt_role_parent(role)) {
            parent = pt_shown_joint_with_role(self->joints, role);
        }
        return parent;
    }
    int parent = pt_shown_joint_parent(self->joints, joint);
    while (parent != PT_NO_BONE && !is_drawn(self, parent)) {
        parent = pt_shown_joint_parent(self->joints, parent);
    }
    return parent;
}

/* Fingers and faces get thin sticks, also where they have no roles. */
static float radius_at(const figure *self, int joint, float length)
{
    const pt_role role = pt_shown_joint_role(self->joints, joint);
    if (role != PT_ROLE_NONE) {
        return (pt_role_is_detail(role) ? DETAIL : 1) * self->radius;
    }
    return pt_clampf(0.16F * length, DETAIL * self->radius, self->radius);
}

/* A rig's head joint is at the top of the neck, so the ball sits above the joint. */
static pt_vec3 head_centre(const figure *self, int joint)
{
    const pt_skeleton *skeleton = self->joints->skeleton;
    const pt_vec3 up = pt_quat_rotate(skeleton->armature->bones[joint].axes, pt_vec3_axis(1));
    return pt_vec3_mul_add(skeleton->world[joint].origin,
                           pt_vec3_normalize(pt_affine_direction(&skeleton->world[joint], up)),
                           HEAD * self->radius);
}

/* The ball, the stick to the parent, and the stick to the tail of a humanoid's last bone. Returns how many
 * there are. */
static int shapes_of(const figure *self, int joint, pt_capsule_shape shapes[3])
{
    if (!is_drawn(self, joint)) {
        return 0;
    }
    const pt_shown_joints *joints = self->joints;
    const int parent = drawn_parent(self, joint);
    const pt_vec3 at = pt_shown_joint_position(joints, joint);
    const pt_vec3 from = parent == PT_NO_BONE ? at : pt_shown_joint_position(joints, parent);
    const float radius =
        parent == PT_NO_BONE ? self->radius : radius_at(self, joint, pt_vec3_distance(from, at));
    const bool is_head = pt_shown_joint_role(joints, joint) == PT_ROLE_HEAD;
    const float ball = (is_head && joints->raw ? RAW_HEAD : BALL) * radius;
    shapes[0] = (pt_capsule_shape){.ends = {at, at}, .radii = {ball, ball}};
    shapes[1] = (pt_capsule_shape){.ends = {from, at}, .radii = {radius, radius}};
    if (is_head && self->is_humanoid) {
        const pt_vec3 centre = head_centre(self, joint);
        shapes[0] = (pt_capsule_shape){.ends = {centre, centre}, .radii = {HEAD * radius, HEAD * radius}};
    } else if (self->is_humanoid && joints->skeleton->armature->bones[joint].is_tip) {
        shapes[2] = (pt_capsule_shape){.ends = {at, pt_skeleton_tail(joints->skeleton, joint)},
                                       .radii = {radius, radius}};
        return 3;
    }
    return 2;
}

bool pt_stick_figure_build(const pt_shown_joints *joints, const pt_side_colours *colours,
                           pt_render_item *item, pt_arena *arena)
{
    const figure self = figure_of(joints);
    int drawn = 0;
    for (int joint = 0; joint < pt_shown_joint_count(joints); joint++) {
        drawn += is_drawn(&self, joint);
    }
    pt_capsule_mesh mesh;
    if (!pt_capsule_mesh_init(&mesh, 3 * drawn, arena)) {
        return false;
    }
    for (int joint = 0; joint < pt_shown_joint_count(joints); joint++) {
        pt_capsule_shape shapes[3];
        const int count = shapes_of(&self, joint, shapes);
        for (int i = 0; i < count; i++) {
            shapes[i].colour = colours->of[pt_shown_joint_side(joints, joint)];
            (void)pt_capsule_mesh_add(&mesh, &shapes[i]); /* a rig of thousands of joints loses its last */
        }
    }
    *item = pt_capsule_mesh_item(&mesh);
    return true;
}

static void include_figure(const pt_shown_joints *joints, pt_vec3 origin, pt_frustum_fit *fit)
{
    const figure self = figure_of(joints);
    for (int joint = 0; joint < pt_shown_joint_count(joints); joint++) {
        pt_capsule_shape shapes[3];
        const int count = shapes_of(&self, joint, shapes);
        for (int i = 0; i < count; i++) {
            const pt_vec3 end = pt_vec3_sub(shapes[i].ends[1], origin);
            pt_frustum_fit_add_point(fit, pt_vec3_mul_add(end, pt_vec3_axis(1), shapes[i].radii[1]));
            pt_frustum_fit_add_point(fit, pt_vec3_mul_add(end, pt_vec3_axis(1), -shapes[i].radii[1]));
        }
    }
}

void pt_stick_figures_include(pt_evaluation *posed, float time, pt_vec3 origin, pt_frustum_fit *fit)
{
    for (int object = 0; object < pt_count(posed->document->objects); object++) {
        if (pt_is_stick_figure(posed->skeletons[object].armature)) {
            const pt_shown_joints joints = pt_shown_joints_of(posed, object, time, true);
            include_figure(&joints, origin, fit);
            pt_exclude_from_fit(posed, object);
        }
    }
}
