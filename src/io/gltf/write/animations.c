/* Shots become animations, and so do a scene of several actions and a pose that no action holds. */
#include "eval/assign_actions.h"
#include "eval/bake.h"
#include "eval/bake_times.h"
#include "eval/evaluate.h"
#include "io/gltf/write/file_hierarchy_keys.h"
#include "io/gltf/write/sampler_keys.h"
#include "io/gltf/write/source_file.h"
#include "io/gltf/write/springs/plan.h"
#include "model/shot_parts.h"

static const pt_block_type channels_type = {.element_size = sizeof(pt_glb_channel)};
static const pt_block_type animations_type =
    PT_BLOCK_TYPE(pt_glb_animation, offsetof(pt_glb_animation, name), offsetof(pt_glb_animation, channels),
                  offsetof(pt_glb_animation, retimed));

/* The animation that is being written. */
typedef struct animation_builder {
    pt_glb_channel *channels; /* a block */
    pt_arena scratch;
} animation_builder;

static int add_values(pt_glb_writer *glb, pt_gltf_path path, const float *values, int count)
{
    static const int WIDTHS[] = {
        [PT_GLTF_TRANSLATION] = 3, [PT_GLTF_ROTATION] = 4, [PT_GLTF_SCALE] = 3, [PT_GLTF_WEIGHTS] = 1};
    return pt_glb_add_floats(glb, (pt_glb_layout){PT_GLTF_OTHER_DATA, WIDTHS[path], false}, values, count);
}

static void append_channel(pt_glb_writer *glb, animation_builder *builder, pt_glb_channel channel)
{
    const int index = pt_count(builder->channels);
    pt_glb_channel *channels =
        pt_glb_allocated(glb, pt_block_resize(builder->channels, &channels_type, index + 1));
    if (channels) {
        channels[index] = channel;
        builder->channels = channels;
    }
}

static void add_channel(pt_glb_writer *glb, animation_builder *builder, int node, pt_gltf_path path,
                        pt_glb_sampler sampler)
{
    append_channel(glb, builder, (pt_glb_channel){.node = node, .path = path, .sampler = sampler});
}

/* Adds a channel for a node's visibility, from a curve of `hidden` or the scale curve of a visibility bone.
 */
static void add_visibility(pt_glb_writer *glb, animation_builder *builder, int node, const pt_curve *curve)
{
    pt_glb_keys keys = {0};
    const bool has_keys = pt_glb_keys_from_curve(curve, &builder->scratch, &keys);
    int *flags = pt_glb_allocated(
        glb, has_keys ? pt_arena_allocate(&builder->scratch, keys.count, sizeof *flags) : NULL);
    if (!flags) {
        return;
    }
    for (int key = 0; key < keys.count; key++) {
        const float value = keys.values[(keys.interpolation == PT_CUBIC ? 3 * key + 1 : key) * curve->width];
        flags[key] = curve->path.property == PT_HIDDEN ? value < 0.5F : value != 0;
    }
    const int input = pt_glb_add_times(glb, keys.times, keys.count);
    const int output =
        pt_glb_add_ints(glb, (pt_glb_layout){PT_GLTF_OTHER_DATA, 1, false}, flags, keys.count, 1);
    add_channel(glb, builder, node, PT_GLTF_VISIBLE, (pt_glb_sampler){input, output, PT_STEP});
}

/* True only on the first call for a target in the current animation. `last_animation` is the target's record
 * of that. */
static bool is_first_channel(const pt_glb_writer *glb, int *last_animation)
{
    const bool is_free = *last_animation != pt_count(glb->animations) + 1;
    *last_animation = pt_count(glb->animations) + 1;
    return is_free;
}

/* For morph weights, or a part of a bone's transform or of an object's placement. */
static pt_gltf_path path_of(pt_property property)
{
    const bool is_placement = pt_properties[property].owner == PT_OWNER_OBJECT;
    return (pt_gltf_path)(is_placement ? property - PT_OBJECT_TRANSLATION : property);
}

/* Adds a channel for one curve of a block. Objects that play the same action share its accessors. */
static void add_curve(pt_glb_writer *glb, animation_builder *builder, int node, const pt_curve *curves,
                      int index)
{
    const pt_curve *curve = &curves[index];
    if (curve->path.property == PT_MORPH_WEIGHTS && curve->width != pt_count(glb->tree[node].morph_weights)) {
        return;
    }
    pt_glb_keys keys = {0};
    if (!pt_glb_keys_from_curve(curve, &builder->scratch, &keys)) {
        pt_glb_allocated(glb, NULL);
        return;
    }
    int input = pt_glb_cache_find(glb, curve->times, PT_GLB_TIMES);
    if (input == PT_GLB_NONE) {
        input =
            pt_glb_cache_add(glb, curve->times, PT_GLB_TIMES, pt_glb_add_times(glb, keys.times, keys.count));
    }
    int output = pt_glb_cache_find(glb, curves, PT_GLB_VARIANTS + index);
    if (output == PT_GLB_NONE) {
        output =
            pt_glb_cache_add(glb, curves, PT_GLB_VARIANTS + index,
                             add_values(glb, path_of(curve->path.property), keys.values, keys.value_count));
    }
    add_channel(glb, builder, node, path_of(curve->path.property),
                (pt_glb_sampler){input, output, keys.interpolation});
}

/* Morph weights also reach the nodes that show further meshes for the bone. */
static void add_morph_channels(pt_glb_writer *glb, animation_builder *builder, int node,
                               const pt_curve *curves, int index)
{
    add_curve(glb, builder, node, curves, index);
    for (int child = glb->tree[node].first_child; child != PT_GLB_NONE;
         child = glb->tree[child].next_sibling) {
        if (!glb->tree[child].is_bone) {
            add_curve(glb, builder, child, curves, index);
        }
    }
    for (int own = glb->tree[node].first_hideable; own != PT_GLB_NONE; own = glb->tree[own].next_hideable) {
        if (glb->tree[own].parent == PT_GLB_NONE) {
            add_curve(glb, builder, own, curves, index);
        }
    }
}

static void add_hidden_channels(pt_glb_writer *glb, animation_builder *builder, int node,
                                const pt_curve *curve)
{
    for (int own = glb->tree[node].first_hideable; own != PT_GLB_NONE; own = glb->tree[own].next_hideable) {
        add_visibility(glb, builder, own, curve);
        glb->uses[PT_GLB_ANIMATION_POINTER] = true;
    }
}

/* Several bones can stand for one node's visibility or for its instances, and only one of them gives a
 * channel. */
static void add_bone_channel(pt_glb_writer *glb, animation_builder *builder, int node, const pt_curve *curves,
                             int index)
{
    const int visibility_target = glb->tree[node].visibility_node;
    const int kept = glb->tree[node].folded_into;
    if (curves[index].path.property == PT_SCALE && visibility_target != PT_GLB_NONE) {
        if (is_first_channel(glb, &glb->tree[visibility_target].last_visibility_animation)) {
            add_visibility(glb, builder, visibility_target, &curves[index]);
        }
    } else if (curves[index].path.property == PT_MORPH_WEIGHTS) {
        if (is_first_channel(glb, &glb->tree[kept].last_morph_animation)) {
            add_morph_channels(glb, builder, kept, curves, index);
        }
    } else if (curves[index].path.property == PT_HIDDEN) {
        add_hidden_channels(glb, builder, node, &curves[index]);
    } else if (kept == node && pt_property_is_transform(curves[index].path.property)) {
        add_curve(glb, builder, node, curves, index);
    }
}

/* A property gets one channel. As in playback, the last curve counts, but the first for morph weights. glTF
 * has no influences, whose effect is baked. */
static void add_object_channels(pt_glb_writer *glb, animation_builder *builder, int object,
                                const pt_curve *curves)
{
    const pt_armature *armature = pt_glb_armature(glb, object);
    const int slot_count = PT_PROPERTY_COUNT * pt_count(armature->bones);
    int *chosen =
        pt_glb_allocated(glb, pt_arena_allocate_zeroed(&builder->scratch, slot_count + 1, sizeof *chosen));
    if (!chosen) {
        return;
    }
    for (int i = 0; i < pt_count(curves); i++) {
        const int bone = pt_armature_find(armature, curves[i].path.bone);
        const int slot = bone * PT_PROPERTY_COUNT + (int)curves[i].path.property;
        if (bone != PT_NO_BONE && curves[i].path.property != PT_INFLUENCE &&
            (curves[i].path.property != PT_MORPH_WEIGHTS || chosen[slot] == 0)) {
            chosen[slot] = i + 1;
        }
    }
    for (int slot = 0; slot < slot_count; slot++) {
        if (chosen[slot] > 0) {
            add_bone_channel(glb, builder, glb->objects[object].first_bone + slot / PT_PROPERTY_COUNT, curves,
                             chosen[slot] - 1);
        }
    }
}

static void add_placement_channels(pt_glb_writer *glb, animation_builder *builder, int object,
                                   const pt_curve *curves)
{
    for (pt_property property = PT_OBJECT_TRANSLATION; property <= PT_OBJECT_SCALE; property++) {
        const pt_curve *curve = pt_curves_find(curves, (pt_property_path){.property = property});
        if (curve && glb->objects[object].top != PT_GLB_NONE) {
            add_curve(glb, builder, glb->objects[object].top, curves, (int)(curve - curves));
        }
    }
}

static void add_segment_channels(pt_glb_writer *glb, animation_builder *builder, int object,
                                 const pt_curve *curves)
{
    for (int i = 0; i < pt_count(curves); i++) {
        if (curves[i].times) {
            add_curve(glb, builder, glb->objects[object].first_segment + i / PT_TRANSFORM_PROPERTIES, curves,
                      i);
        }
    }
}

/* An animation must have a channel, so an animation that moves nothing keys a node at its rest position. */
static void add_static_channel(pt_glb_writer *glb, animation_builder *builder)
{
    const int node = pt_max(pt_glb_armature(glb, 0)->root, 0);
    float value[4] = {0};
    pt_property_read(&glb->tree[node].transform, PT_TRANSLATION, value);
    const int input = pt_glb_add_times(glb, (const float[]){0}, 1);
    add_channel(glb, builder, node, PT_GLTF_TRANSLATION,
                (pt_glb_sampler){input, add_values(glb, PT_GLTF_TRANSLATION, value, 3), PT_LINEAR});
}

/* Whether the merge will add channels that posetty does not play. `action` may be NULL. */
static bool has_unplayed_channels(const pt_glb_writer *glb, const pt_action *action)
{
    const pt_glb_source *source = action ? pt_glb_source_of_action(glb, action) : NULL;
    return source &&
           pt_json_get_first(source->lists[PT_GLTF_ANIMATIONS].items[action->source_animation], "channels");
}

/* What one animation is made from. */
typedef struct baked_animation {
    const char *name;
    const pt_action *action;     /* that the animation stands for, or NULL */
    const pt_document *document; /* as it was baked, with each object's current action */
    const pt_baked *objects;
    bool is_pose;           /* one key at time 0 */
    bool has_baked_springs; /* as in pt_glb_animation */
} baked_animation;

/* An object's curves for the armature that the export has, as a new reference. */
static const pt_curve *written_curves(pt_glb_writer *glb, const baked_animation *baked, int object)
{
    const pt_file_hierarchy *hierarchy = &glb->hierarchies[object];
    const pt_curve *posed = baked->objects[object].curves;
    if (hierarchy->written == hierarchy->posed || !posed) {
        return pt_block_retain(posed);
    }
    const float *times =
        baked->is_pose ? pt_block_create(&pt_floats_type, 1) : pt_bake_times(baked->document, PT_EXPORT_FPS);
    const pt_posed_motion motion = {posed, pt_document_action_of(baked->document, object), times};
    const pt_curve *curves = NULL;
    bool is_expressible = true;
    glb->failed = (times ? pt_file_hierarchy_convert(hierarchy, &motion, &curves, &is_expressible, glb->error)
                         : pt_fail_memory(glb->error)) != PT_OK;
    if (!glb->failed && !is_expressible) {
        glb->inexpressible_animation = pt_block_retain(baked->name);
        pt_glb_fail(glb, "a motion does not fit the hierarchy of its file");
    }
    pt_block_release(times);
    return curves;
}

/* Takes over the links of the animation. */
static void append_animation(pt_glb_writer *glb, pt_glb_animation added)
{
    const int index = pt_count(glb->animations);
    pt_glb_animation *animations =
        pt_glb_allocated(glb, pt_block_resize(glb->animations, &animations_type, index + 1));
    if (animations) {
        animations[index] = added;
        glb->animations = animations;
    } else {
        pt_block_release_links(&animations_type, &added);
    }
}

/* An animation poses every object that its action fits. Placement keys would put them all in one position, so
 * they only move the action's owner and the objects that play the action or a part of it. */
static bool follows_placement_keys(const pt_glb_writer *glb, const pt_action *action, int object)
{
    const int lead = action ? (int)(action - glb->document->actions) : PT_NO_ACTION;
    return !action || pt_document_owner_of(glb->document, action) == object ||
           pt_document_action_of(glb->document, object) == action ||
           pt_shot_part_of(glb->document, lead, object) != PT_NO_ACTION;
}

static void write_animation(pt_glb_writer *glb, const baked_animation *baked)
{
    animation_builder builder = {0};
    for (int object = 0; object < pt_count(baked->objects) && !glb->failed; object++) {
        const pt_curve *curves = written_curves(glb, baked, object);
        add_object_channels(glb, &builder, object, curves);
        if (follows_placement_keys(glb, baked->action, object)) {
            add_placement_channels(glb, &builder, object, baked->objects[object].curves);
        }
        add_segment_channels(glb, &builder, object, baked->objects[object].segment_curves);
        pt_block_release(curves);
    }
    const pt_glb_camera_channels *camera =
        baked->action ? &glb->camera_channels[baked->action - glb->document->actions] : NULL;
    for (int i = 0; camera && i < camera->count; i++) {
        append_channel(glb, &builder, camera->channels[i]);
    }
    if (pt_count(builder.channels) == 0 && !has_unplayed_channels(glb, baked->action)) {
        add_static_channel(glb, &builder);
    }
    const pt_glb_sampler *retimed = baked->action ? pt_glb_write_retimed_samplers(glb, baked->action) : NULL;
    append_animation(glb, (pt_glb_animation){pt_block_retain(baked->name), baked->action, builder.channels,
                                             retimed, baked->has_baked_springs});
    pt_arena_release(&builder.scratch);
}

/* Takes over the document, which is NULL if memory ran out. Its objects play their current actions. */
static void write_motion(pt_glb_writer *glb, const char *name, const pt_action *action,
                         const pt_document *document)
{
    const pt_baked *objects = NULL;
    const bool has_baked_springs = document && pt_glb_choose_baked_springs(glb, &document);
    glb->failed =
        glb->failed || (document ? pt_bake_scene(document, &glb->request->progress, &objects, glb->error)
                                 : pt_fail_memory(glb->error)) != PT_OK;
    if (!glb->failed) {
        write_animation(glb, &(baked_animation){.name = name,
                                                .action = action,
                                                .document = document,
                                                .objects = objects,
                                                .has_baked_springs = has_baked_springs});
    }
    pt_block_release(objects);
    pt_block_release(document);
}

static void write_pose(pt_glb_writer *glb, const char *name, float time)
{
    const pt_baked *objects = NULL;
    const pt_document *document = pt_block_retain(glb->document);
    const bool has_baked_springs = pt_glb_choose_baked_springs(glb, &document);
    glb->failed = glb->failed || pt_bake_pose(document, time, &objects, glb->error) != PT_OK;
    if (!glb->failed) {
        write_animation(glb, &(baked_animation){.name = name,
                                                .document = document,
                                                .objects = objects,
                                                .is_pose = true,
                                                .has_baked_springs = has_baked_springs});
    }
    pt_block_release(objects);
    pt_block_release(document);
}

/* Whether a bone differs from its rest by more than a solver's rounding. */
static bool is_away_from_rest(const pt_skeleton *skeleton)
{
    const float near = 1e-5F * pt_skeleton_size(skeleton);
    bool away = false;
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        const pt_transform *rest = &skeleton->armature->bones[bone].rest;
        const pt_transform *local = &skeleton->locals[bone];
        const pt_vec3 moved = pt_affine_direction(pt_skeleton_parent_space(skeleton, bone),
                                                  pt_vec3_sub(local->translation, rest->translation));
        away |= pt_vec3_length(moved) > near ||
                pt_quat_angle_between(local->rotation, rest->rotation) > 1e-4F ||
                pt_vec3_distance(local->scale, rest->scale) > 1e-5F * pt_vec3_length(rest->scale);
    }
    return away;
}

static bool has_unkeyed_pose(pt_glb_writer *glb, float time)
{
    const pt_object *objects = glb->document->objects;
    bool posed = false;
    for (int object = 0; object < pt_count(objects); object++) {
        for (int i = 0; i < pt_count(objects[object].edits); i++) {
            posed |= pt_properties[objects[object].edits[i].path.property].owner != PT_OWNER_SCENE;
        }
    }
    if (posed || pt_any_object_has_action(glb->document)) {
        return posed;
    }
    pt_evaluation evaluation = {0};
    glb->failed = pt_evaluate_bones(&evaluation, glb->document, time, glb->error) != PT_OK;
    for (int object = 0; !glb->failed && object < pt_count(objects); object++) {
        posed |= is_away_from_rest(&evaluation.skeletons[object]);
    }
    pt_evaluation_release(&evaluation);
    return posed;
}

/* A new block; NULL if memory runs out, which fails the writer. */
static const char *unused_name(pt_glb_writer *glb, const char *stem)
{
    const char *name = pt_document_unused_action_name(glb->document, stem);
    return name ? name : pt_glb_allocated(glb, NULL);
}

void pt_glb_write_animations(pt_glb_writer *glb)
{
    const float time = glb->request->time;
    const pt_document *document = glb->document;
    for (int action = 0; action < pt_count(document->actions) && !glb->failed; action++) {
        if (!document->actions[action].shot) {
            write_motion(glb, document->actions[action].name, &document->actions[action],
                         pt_assign_action(document, action));
        }
    }
    if (!glb->failed && pt_objects_play_different_actions(document)) {
        const char *name = unused_name(glb, "Scene");
        if (name) {
            write_motion(glb, name, NULL, pt_assign_current_actions(document));
        }
        pt_block_release(name);
    }
    if (!glb->failed && has_unkeyed_pose(glb, time)) {
        const char *name = unused_name(glb, "Pose");
        if (name) {
            write_pose(glb, name, time);
        }
        pt_block_release(name);
    }
}
