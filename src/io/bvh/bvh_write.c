/* BVH has no rest rotations, scale or plain nodes. So everything is taken from world matrices: an offset is
 * the vector from parent to joint at rest, and a joint's world rotation is its rotation away from rest. */
#include "io/bvh/bvh_write.h"

#include <string.h>

#include "anim/frame_rate.h"
#include "base/limits.h"
#include "base/text.h"
#include "eval/assign_actions.h"
#include "eval/contacts/bake_density.h"
#include "eval/evaluate.h"
#include "eval/rest_pose.h"
#include "eval/springs/apply.h"

enum { NO_PARENT = -1, MAX_INDENT = 64, DEFAULT_FPS = 25 };

/* Z-Y-X, in radians and of any size. */
typedef struct euler_angles {
    double x, y, z;
} euler_angles;

typedef struct bvh_joint {
    int bone; /* PT_NO_BONE for a root that is added above several */
    int parent, depth;
    pt_vec3 rest_head, offset, tail; /* in world space at rest; `offset` and `tail` are directions */
    pt_quat rest_rotation;
    bool has_position_channels;

    /* In the current frame. */
    pt_vec3 head;     /* in the world */
    pt_quat rotation; /* in the world, away from rest */
    pt_vec3 position; /* in its parent's space, where it replaces the offset */
    euler_angles angles;
} bvh_joint;

typedef struct bvh_writer {
    const pt_document
        *document; /* a reference; only the object and the objects that it follows have actions */
    int object;
    double fps;
    float end;
    int frame_count;
    bvh_joint *joints; /* depth first, as the file lists them */
    int joint_count;
    float size;         /* of the skeleton at rest */
    pt_armature *names; /* a bone for each of the joints */
    const pt_progress *progress;
    pt_evaluation evaluation;
    pt_arena arena;
} bvh_writer;

static int first_action_for(const pt_document *document, int object)
{
    for (int action = 0; action < pt_count(document->actions); action++) {
        const pt_action *own = &document->actions[action];
        if (pt_action_bound_curves(document->actions, own, document->objects[object].armature) > 0 ||
            (pt_document_owner_of(document, own) == object &&
             pt_action_animates(document->actions, own, PT_OWNER_OBJECT))) {
            return action;
        }
    }
    return PT_NO_ACTION;
}

/* The highest rate among the actions that play. */
static double highest_frame_rate(const pt_document *document)
{
    double rate = 0;
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_action *action = pt_document_action_of(document, object);
        rate = action ? fmax(rate, pt_action_frame_rate(document->actions, action)) : rate;
    }
    return rate > 0 ? rate : DEFAULT_FPS;
}

static pt_status choose_action(bvh_writer *writer, pt_error *error)
{
    const pt_object *object = &writer->document->objects[writer->object];
    if (!pt_any_object_has_action(writer->document) && !pt_object_has_edits(object) &&
        pt_document_set_action(&writer->document, writer->object,
                               first_action_for(writer->document, writer->object), error) != PT_OK) {
        return error->status;
    }
    writer->end = pt_document_end(writer->document);
    writer->fps = writer->fps > 0
                      ? writer->fps
                      : pt_frame_rate_for_contacts(writer->document, highest_frame_rate(writer->document));

    /* An end that is on a frame but for a float's rounding gets no frame after it. */
    const double frames = ceil((double)writer->end * writer->fps * (1 - 1e-6)) + 1;
    if (!(frames <= PT_MAX_FRAMES)) {
        return pt_fail(error, PT_BAD_INPUT, "%g s at %g frames a second are past the limit of %d frames",
                       (double)writer->end, writer->fps, PT_MAX_FRAMES);
    }
    writer->frame_count = (int)frames;
    return PT_OK;
}

static void set_rest(bvh_writer *writer, const pt_skeleton *rest, int index, int bone, int parent)
{
    const pt_affine *world = &rest->world[bone];
    bvh_joint *own = &writer->joints[index];
    *own = (bvh_joint){
        .bone = bone,
        .parent = parent,
        .rest_head = world->origin,
        .tail = pt_affine_direction(world, rest->armature->bones[bone].tail),
        .rest_rotation = pt_affine_decompose(world).rotation,
        .has_position_channels = parent == NO_PARENT,
    };

    /* Some readers add the root's position to its offset, and others replace the offset. They agree if the
     * offset is zero. */
    if (parent != NO_PARENT) {
        own->depth = writer->joints[parent].depth + 1;
        own->offset = pt_vec3_sub(own->rest_head, writer->joints[parent].rest_head);
    }
}

/* Where a bone's joints go in the file. */
typedef struct joint_subtree {
    int size;  /* joints at and below the bone */
    int index; /* of the bone's own joint */
    int next;  /* of its next child */
} joint_subtree;

/* Returns the number of root joints. */
static int measure_subtrees(const pt_bone *bones, joint_subtree *subtrees)
{
    int roots = 0;
    for (int bone = pt_count(bones) - 1; bone >= 0; bone--) {
        subtrees[bone].size += bones[bone].is_joint;
        if (bones[bone].is_joint && bones[bone].parent_joint != PT_NO_BONE) {
            subtrees[bones[bone].parent_joint].size += subtrees[bone].size;
        }
        roots += bones[bone].is_joint && bones[bone].parent_joint == PT_NO_BONE;
    }
    return roots;
}

static bool list_joints(bvh_writer *writer)
{
    const pt_bone *bones = writer->document->objects[writer->object].armature->bones;
    joint_subtree *subtrees = pt_arena_allocate_zeroed(&writer->arena, pt_count(bones), sizeof *subtrees);
    writer->joints = pt_arena_allocate_zeroed(&writer->arena, pt_count(bones) + 1, sizeof *writer->joints);
    pt_skeleton rest;
    if (!subtrees || !writer->joints ||
        !pt_rest_skeleton(&rest, writer->document, writer->object, &writer->arena)) {
        return false;
    }
    writer->size = pt_skeleton_size(&rest);
    joint_subtree top = {.index = NO_PARENT};
    if (measure_subtrees(bones, subtrees) > 1) {
        writer->joints[0] = (bvh_joint){.bone = PT_NO_BONE,
                                        .parent = NO_PARENT,
                                        .has_position_channels = true,
                                        .rotation = PT_QUAT_IDENTITY};
        top = (joint_subtree){.index = 0, .next = 1};
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            joint_subtree *above =
                bones[bone].parent_joint == PT_NO_BONE ? &top : &subtrees[bones[bone].parent_joint];
            subtrees[bone].index = above->next;
            subtrees[bone].next = above->next + 1;
            above->next += subtrees[bone].size;
            set_rest(writer, &rest, subtrees[bone].index, bone, above->index);
        }
    }
    writer->joint_count = top.next;
    return true;
}

/* Whether a reader might end a word at this character: a brace, or one of Unicode's spaces. */
static bool ends_word(const char *character, int length)
{
    static const char breaks[] = " {}\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
                                 "\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";
    return length == 0 || memmem(breaks, sizeof breaks - 1, character, (size_t)length) != NULL;
}

/* A new block: the name with underscores for spaces and braces. NULL if memory runs out. */
static const char *make_word(const char *name)
{
    pt_buffer word = {0};
    while (*name) {
        const int length = pt_text_printable_length(name);
        const bool unsafe = ends_word(name, length);
        pt_buffer_append(&word, unsafe ? "_" : name, unsafe ? 1 : (size_t)length);
        name += pt_max(length, 1);
    }
    const char *text = pt_buffer_text(&word);
    const char *block = word.failed ? NULL : pt_block_from_text(text);
    pt_buffer_release(&word);
    return block;
}

/* Creating an armature makes names unique, and lets joints choose first. So the names that make_word left
 * unchanged are marked as joints. */
static pt_status name_joints(bvh_writer *writer, pt_error *error)
{
    const pt_bone *bones = writer->document->objects[writer->object].armature->bones;
    pt_bone *named = pt_block_create(&pt_bones_type, writer->joint_count);
    for (int i = 0; named && i < writer->joint_count; i++) {
        const int bone = writer->joints[i].bone;
        named[i].name = make_word(bone == PT_NO_BONE ? "Root" : bones[bone].name);
        if (!named[i].name) {
            pt_block_release(named);
            return pt_fail_memory(error);
        }
        named[i].parent = PT_NO_BONE;
        named[i].is_joint = bone != PT_NO_BONE && strcmp(named[i].name, bones[bone].name) == 0;
    }
    return named ? pt_armature_create(named, &writer->names, error) : pt_fail_memory(error);
}

static pt_status go_to_frame(bvh_writer *writer, int frame, pt_error *error)
{
    const float time = frame == writer->frame_count - 1 ? writer->end : (float)(frame / writer->fps);
    if (pt_progress_step(writer->progress, frame, writer->frame_count, error) != PT_OK ||
        pt_evaluate_with_springs(&writer->evaluation, writer->document, time, PT_SPRINGS_EXACT, error) !=
            PT_OK) {
        return error->status;
    }
    for (int i = 0; i < writer->joint_count; i++) {
        bvh_joint *own = &writer->joints[i];
        if (own->bone == PT_NO_BONE) {
            continue;
        }
        const pt_transform world =
            pt_affine_decompose(&writer->evaluation.skeletons[writer->object].world[own->bone]);
        own->head = world.translation;
        own->rotation = pt_quat_normalize(pt_quat_mul(world.rotation, pt_quat_inverse(own->rest_rotation)));
        own->position = own->head;
        if (own->parent != NO_PARENT) {
            const bvh_joint *parent = &writer->joints[own->parent];
            own->position =
                pt_quat_rotate(pt_quat_inverse(parent->rotation), pt_vec3_sub(own->head, parent->head));
        }
        if (!pt_vec3_is_finite(own->position) || !pt_vec3_is_finite(own->offset) ||
            !pt_vec3_is_finite(own->tail)) {
            return pt_fail(error, PT_BAD_INPUT, "\"%s\" is too far out to be written as numbers",
                           writer->names->bones[i].name);
        }
    }
    return PT_OK;
}

/* A joint needs position channels if it ever leaves its offset by more than rounding, which grows away from
 * the origin. */
static pt_status find_translated_joints(bvh_writer *writer, pt_error *error)
{
    for (int frame = 0; frame < writer->frame_count; frame++) {
        if (go_to_frame(writer, frame, error) != PT_OK) {
            return error->status;
        }
        for (int i = 0; i < writer->joint_count; i++) {
            bvh_joint *own = &writer->joints[i];
            const float rounding = 2e-5F * writer->size + 1e-6F * pt_vec3_length(own->head);
            own->has_position_channels |= pt_vec3_distance(own->position, own->offset) > rounding;
        }
    }
    return PT_OK;
}

/* Writes to a millionth of the skeleton's size or finer, with no exponent, which some readers cannot parse.
 */
static void write_lengths(const bvh_writer *writer, pt_buffer *text, pt_vec3 v)
{
    const int decimals =
        writer->size > 0 ? pt_clamp(6 - (int)floor(pt_log2((double)writer->size) * 0.30103), 6, 40) : 6;
    pt_buffer_printf(text, "%.*f %.*f %.*f", decimals, (double)v.x, decimals, (double)v.y, decimals,
                     (double)v.z);
}

static void start_line(pt_buffer *text, int depth, const char *start)
{
    pt_buffer_append_text(text, "\n");
    for (int i = 0; i < pt_min(depth, MAX_INDENT); i++) {
        pt_buffer_append_text(text, "\t");
    }
    pt_buffer_append_text(text, start);
}

static void open_block(const bvh_writer *writer, pt_buffer *text, int depth, pt_vec3 offset)
{
    start_line(text, depth, "{");
    start_line(text, depth + 1, "OFFSET ");
    write_lengths(writer, text, offset);
}

static void write_hierarchy(const bvh_writer *writer, pt_buffer *text)
{
    pt_buffer_append_text(text, "HIERARCHY");
    for (int i = 0; i < writer->joint_count; i++) {
        const bvh_joint *own = &writer->joints[i];
        start_line(text, own->depth, i == 0 ? "ROOT " : "JOINT ");
        pt_buffer_append_text(text, writer->names->bones[i].name);
        open_block(writer, text, own->depth, own->offset);
        start_line(text, own->depth + 1,
                   own->has_position_channels ? "CHANNELS 6 Xposition Yposition Zposition" : "CHANNELS 3");
        pt_buffer_append_text(text, " Zrotation Yrotation Xrotation");
        const int next_depth = i + 1 < writer->joint_count ? writer->joints[i + 1].depth : 0;
        if (next_depth <= own->depth) {
            start_line(text, own->depth + 1, "End Site");
            open_block(writer, text, own->depth + 1, own->tail);
            for (int depth = own->depth + 1; depth >= next_depth; depth--) {
                start_line(text, depth, "}");
            }
        }
    }
    pt_buffer_append_text(text, "\n");
}

static double unwrap(double angle, double before)
{
    return angle + 2 * PT_PI * floor((before - angle) / (2 * PT_PI) + 0.5);
}

static euler_angles unwrap_all(euler_angles angles, euler_angles before)
{
    return (euler_angles){unwrap(angles.x, before.x), unwrap(angles.y, before.y), unwrap(angles.z, before.z)};
}

static double distance(euler_angles a, euler_angles b)
{
    return fabs(a.x - b.x) + fabs(a.y - b.y) + fabs(a.z - b.z);
}

/* Of all Euler angles that give this rotation, the nearest to those of the previous frame. Sums of the
 * quaternion's components give half of x + z and half of x - z. In gimbal lock one of these halves is free,
 * and keeps its previous value. */
static euler_angles nearest_angles(pt_quat q, euler_angles before)
{
    const double sum_cos = (double)q.w - (double)q.y;
    const double sum_sin = (double)q.x + (double)q.z;
    const double gap_cos = (double)q.w + (double)q.y;
    const double gap_sin = (double)q.x - (double)q.z;
    const double sum_weight = sqrt(sum_cos * sum_cos + sum_sin * sum_sin);
    const double gap_weight = sqrt(gap_cos * gap_cos + gap_sin * gap_sin);
    const double sum = sum_weight > 1e-5 ? pt_atan2(sum_sin, sum_cos) : (before.x + before.z) / 2;
    const double gap = gap_weight > 1e-5 ? pt_atan2(gap_sin, gap_cos) : (before.x - before.z) / 2;
    const euler_angles plain = {sum + gap, 2 * pt_atan2(gap_weight, sum_weight) - PT_PI / 2, sum - gap};
    const euler_angles first = unwrap_all(plain, before);
    const euler_angles second =
        unwrap_all((euler_angles){plain.x + PT_PI, PT_PI - plain.y, plain.z + PT_PI}, before);
    return distance(first, before) <= distance(second, before) ? first : second;
}

/* Rounded first, so that no "-0.00000" is written. */
static double degrees(double radians)
{
    return floor(pt_degrees(radians) * 1e5 + 0.5) / 1e5;
}

static void write_frame(bvh_writer *writer, pt_buffer *text)
{
    for (int i = 0; i < writer->joint_count; i++) {
        bvh_joint *own = &writer->joints[i];
        if (own->has_position_channels) {
            write_lengths(writer, text, own->position);
            pt_buffer_append_text(text, " ");
        }
        const pt_quat above =
            own->parent == NO_PARENT ? PT_QUAT_IDENTITY : writer->joints[own->parent].rotation;
        own->angles = nearest_angles(pt_quat_mul(pt_quat_inverse(above), own->rotation), own->angles);
        pt_buffer_printf(text, "%.5f %.5f %.5f%c", degrees(own->angles.z), degrees(own->angles.y),
                         degrees(own->angles.x), i + 1 < writer->joint_count ? ' ' : '\n');
    }
}

static pt_status write_file(bvh_writer *writer, pt_buffer *text, pt_error *error)
{
    if (choose_action(writer, error) != PT_OK) {
        return error->status;
    }
    if (!list_joints(writer)) {
        return pt_fail_memory(error);
    }
    if (name_joints(writer, error) != PT_OK || find_translated_joints(writer, error) != PT_OK) {
        return error->status;
    }
    write_hierarchy(writer, text);
    pt_buffer_printf(text, "MOTION\nFrames: %d\nFrame Time: %.9f\n", writer->frame_count, 1 / writer->fps);
    for (int frame = 0; frame < writer->frame_count; frame++) {
        if (go_to_frame(writer, frame, error) != PT_OK) {
            return error->status;
        }
        write_frame(writer, text);
        if (text->size > PT_MAX_FILE_BYTES) {
            return pt_fail(error, PT_BAD_INPUT, "it would be past the limit of 2 GB");
        }
    }
    return pt_buffer_check(text, error);
}

pt_status pt_bvh_write(const pt_document *document, const pt_export_request *request, pt_buffer *text,
                       pt_error *error)
{
    const int object = request->object;
    if (pt_armature_joint_count(document->objects[object].armature) == 0) {
        return pt_fail(error, PT_BAD_INPUT,
                       "BVH holds only joints, and \"%s\" has none; write a .glb instead",
                       document->objects[object].name);
    }
    bvh_writer writer = {.document = pt_assign_dependency_actions(document, object),
                         .object = object,
                         .fps = request->fps,
                         .progress = &request->progress};
    const pt_status status = writer.document ? write_file(&writer, text, error) : pt_fail_memory(error);
    pt_block_release(writer.document);
    pt_block_release(writer.names);
    pt_evaluation_release(&writer.evaluation);
    pt_arena_release(&writer.arena);
    return status;
}
