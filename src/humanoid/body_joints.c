#include "humanoid/body_joints.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/box.h"

enum { MIN_DEFORM_NAMES = 8, TAG_LENGTH = 3 };

/* The text after a tag such as "DEF-"; NULL if the name lacks the tag. */
static const char *after_tag(const char *name, const char *tag)
{
    const char *at = strstr(name, tag);
    const bool is_word =
        at && (at == name || !isalpha((unsigned char)at[-1])) && ispunct((unsigned char)at[TAG_LENGTH]);
    return is_word ? at + TAG_LENGTH + 1 : NULL;
}

/* Sketchfab appends a serial number to every name, as in "DEF-spine.001_04". */
static size_t length_without_serial(const char *name)
{
    const char *mark = strrchr(name, '_');
    const size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;
    return digits > 0 && !mark[1 + digits] ? (size_t)(mark - name) : strlen(name);
}

static int find_deform_bone(const pt_body_joints *body, int joint)
{
    const pt_bone *bones = body->mapper.armature->bones;
    const char *stem = after_tag(bones[joint].name, "ORG");
    int found = PT_NO_BONE;
    for (int other = 0; stem && other < pt_count(bones); other++) {
        const char *own = body->joints[other].can_parent ? after_tag(bones[other].name, "DEF") : NULL;
        if (own && strcmp(own, stem) == 0) {
            return other;
        }
        if (own && found == PT_NO_BONE && length_without_serial(own) == length_without_serial(stem) &&
            strncmp(own, stem, length_without_serial(stem)) == 0) {
            found = other;
        }
    }
    return found;
}

int pt_body_joints_rigify_parent(const pt_body_joints *body, int joint)
{
    for (int above = joint; above != PT_NO_BONE; above = pt_bone_mapper_parent(&body->mapper, above)) {
        const int deform_bone = find_deform_bone(body, above);
        if (deform_bone != PT_NO_BONE && !pt_armature_is_above(body->mapper.armature, joint, deform_bone)) {
            return deform_bone;
        }
    }
    return PT_NO_BONE;
}

/* The number in a name such as "DEF-spine.004", whose dot converters drop or change; -1 for any other
 * name. */
static int spine_number(const char *name, const char *start)
{
    const char *stem = after_tag(name, "DEF");
    if (!stem || strncmp(stem, start, strlen(start)) != 0) {
        return -1;
    }
    stem += strlen(start);
    return strspn(stem, "0123456789") == 3 ? (int)strtol(stem, NULL, 10) : -1;
}

/* Rigify numbers the neck and the head as part of the spine: of seven bones, the last is the head. False if
 * no numbered name begins with `start`. */
static bool name_rigify_head(const pt_body_joints *body, const char *start)
{
    const pt_bone *bones = body->mapper.armature->bones;
    int last = -1;
    for (int joint = 0; joint < pt_count(bones); joint++) {
        const pt_body_part part = pt_bone_mapper_part(&body->mapper, joint);
        if (body->joints[joint].can_parent && (part == PT_BODY_HEAD || part == PT_BODY_NECK)) {
            return true;
        }
        last = pt_max(last, spine_number(bones[joint].name, start));
    }
    const int first = last >= 6 ? last - 2 : last - 1;
    for (int joint = 0; last >= 4 && joint < pt_count(bones); joint++) {
        const int number = spine_number(bones[joint].name, start);
        if (number >= first) {
            body->mapper.joints[joint].name_info.part = number == last ? PT_BODY_HEAD : PT_BODY_NECK;
        }
    }
    return last >= 0;
}

/* Rigify's whole face is parented to one "ORG-face" bone, which keeps the face's controls working. */
static bool is_rigify_face(const pt_bone *bone)
{
    const char *stem = after_tag(bone->name, "ORG");
    return stem && bone->deforms && length_without_serial(stem) == strlen("face") &&
           strncmp(stem, "face", strlen("face")) == 0;
}

static void mark_by_deform_names(const pt_body_joints *body)
{
    const pt_bone *bones = body->mapper.armature->bones;
    for (int joint = 0; joint < pt_count(bones); joint++) {
        pt_body_joint *own = &body->joints[joint];
        const bool is_face = is_rigify_face(&bones[joint]);
        const bool is_custom = bones[joint].was_weighted && !body->mapper.joints[joint].name_info.is_control;
        own->can_parent = bones[joint].is_joint && (after_tag(bones[joint].name, "DEF") || is_face);
        own->in_body = own->can_parent || bones[joint].was_weighted;
        own->can_parent |= is_custom && pt_bone_mapper_part(&body->mapper, joint) != PT_BODY_ROOT;
        if (is_face) {
            body->mapper.joints[joint].name_info.part = PT_BODY_FACE;
        }
    }
    if (!name_rigify_head(body, "spine.") && !name_rigify_head(body, "spine")) {
        name_rigify_head(body, "spine_");
    }
}

/* Auto-Rig Pro starts its controls with "c_", which in other rigs stands for the centre line. */
static bool is_control(const pt_body_joints *body, int joint)
{
    const pt_bone_name_info name_info = body->mapper.joints[joint].name_info;
    return name_info.is_control || name_info.part == PT_BODY_OTHER || name_info.part == PT_BODY_END ||
           (name_info.side != 0 && strncmp(body->mapper.armature->bones[joint].name, "c_", 2) == 0);
}

static void mark_by_weights(const pt_body_joints *body)
{
    const pt_bone *bones = body->mapper.armature->bones;
    for (int joint = 0; joint < pt_count(bones); joint++) {
        pt_body_joint *own = &body->joints[joint];
        own->in_body = bones[joint].is_joint &&
                       (bones[joint].was_weighted || (bones[joint].deforms && !is_control(body, joint)));
        own->can_parent = own->in_body;
    }
}

static bool has_deform_names(const pt_armature *armature)
{
    int named = 0;
    int others = 0;
    for (int joint = 0; joint < pt_count(armature->bones); joint++) {
        const pt_bone *bone = &armature->bones[joint];
        const bool is_named = bone->is_joint && after_tag(bone->name, "DEF");
        named += is_named;
        others += !is_named && bone->was_weighted;
    }
    return named >= MIN_DEFORM_NAMES && named > others;
}

static void measure(pt_body_joints *body)
{
    const int count = pt_count(body->mapper.armature->bones);
    pt_box box = PT_BOX_EMPTY;
    for (int joint = 0; joint < count; joint++) {
        pt_body_joint *own = &body->joints[joint];
        own->count = own->in_body;
        own->lowest = own->in_body ? body->mapper.joints[joint].head.y : INFINITY;
        if (own->in_body) {
            pt_box_include(&box, body->mapper.joints[joint].head);
        }
    }
    for (int joint = count - 1; joint >= 0; joint--) {
        const int parent = pt_bone_mapper_parent(&body->mapper, joint);
        if (parent != PT_NO_BONE) {
            body->joints[parent].count += body->joints[joint].count;
            body->joints[parent].lowest = pt_minf(body->joints[parent].lowest, body->joints[joint].lowest);
        }
    }
    body->size = pt_box_longest_side(&box);
    body->floor = box.low.y;
}

/* Whether a joint is on the floor, far below a child from which legs come back down. In a flat rig only the
 * child's name shows the legs. */
static bool is_far_below(const pt_body_joints *body, int joint, int child)
{
    const pt_body_part part = pt_bone_mapper_part(&body->mapper, child);
    const float top = body->mapper.joints[child].head.y;
    const float height = top - body->floor;
    const bool has_legs = top - body->joints[child].lowest > 0.3F * height || part == PT_BODY_UPPER_LEG;
    return has_legs && body->mapper.joints[joint].head.y - body->floor < 0.25F * height &&
           height > 0.1F * body->size;
}

/* A root on the floor and its ancestors are not part of the body, even if they have weights. */
static void unmark_floor_roots(const pt_body_joints *body)
{
    const pt_bone_mapper *mapper = &body->mapper;
    for (int child = 0; child < pt_count(mapper->armature->bones); child++) {
        const int joint = pt_bone_mapper_parent(mapper, child);
        if (joint == PT_NO_BONE || body->joints[child].count == 0 ||
            mapper->joints[joint].name_info.side != 0 || pt_bone_mapper_part(mapper, joint) > PT_BODY_SPINE ||
            !is_far_below(body, joint, child)) {
            continue;
        }
        bool is_at_top = true;
        for (int above = joint; above != PT_NO_BONE; above = pt_bone_mapper_parent(mapper, above)) {
            is_at_top &= !body->joints[above].in_body || is_far_below(body, above, child);
        }
        for (int above = joint; is_at_top && above != PT_NO_BONE;
             above = pt_bone_mapper_parent(mapper, above)) {
            body->joints[above].in_body = false;
            body->joints[above].can_parent = false;
        }
    }
}

static void link_joints(const pt_body_joints *body)
{
    const pt_bone *bones = body->mapper.armature->bones;
    for (int joint = 0; joint < pt_count(bones); joint++) {
        const int parent = bones[joint].parent_joint;
        pt_body_joint *own = &body->joints[joint];
        if (parent == PT_NO_BONE) {
            own->above = PT_NO_BONE;
            own->armature_node = bones[joint].parent;
        } else {
            own->above = body->joints[parent].can_parent ? parent : body->joints[parent].above;
            own->armature_node = body->joints[parent].armature_node;
        }
    }
}

bool pt_body_joints_find(pt_body_joints *body, const pt_armature *armature, pt_arena *arena)
{
    body->joints = pt_arena_allocate_zeroed(arena, pt_count(armature->bones), sizeof *body->joints);
    if (!body->joints || !pt_bone_mapper_init(&body->mapper, armature, arena)) {
        return false;
    }
    body->has_deform_names = has_deform_names(armature);
    if (body->has_deform_names) {
        mark_by_deform_names(body);
    } else {
        mark_by_weights(body);
    }
    measure(body);
    unmark_floor_roots(body);
    link_joints(body);
    return true;
}
