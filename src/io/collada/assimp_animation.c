/* Assimp's clips as actions. */
#include <string.h>

#include "anim/curve_edit.h"
#include "base/limits.h"
#include "base/sort.h"
#include "base/text.h"
#include "io/collada/assimp_reader.h"

enum { DEFAULT_TICKS = 25 };

static float seconds_of(const struct aiAnimation *clip, double ticks)
{
    const double seconds = ticks / (clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : DEFAULT_TICKS);
    return seconds > 0 ? (float)fmin(seconds, PT_MAX_SECONDS) : 0;
}

/* Returns its time in ticks. */
static double read_key(const struct aiNodeAnim *channel, pt_property property, int key, float *value)
{
    if (property == PT_ROTATION) {
        const struct aiQuaternion *turn = &channel->mRotationKeys[key].mValue;
        const pt_quat unit = pt_quat_normalize((pt_quat){turn->x, turn->y, turn->z, turn->w});
        pt_property_read(&(pt_transform){.rotation = unit}, property, value);
        return channel->mRotationKeys[key].mTime;
    }
    const struct aiVectorKey *own =
        &(property == PT_SCALE ? channel->mScalingKeys : channel->mPositionKeys)[key];
    memcpy(value, &own->mValue, 3 * sizeof *value);
    return own->mTime;
}

static bool read_curve(const struct aiAnimation *clip, const struct aiNodeAnim *channel, pt_property property,
                       pt_curve *curve)
{
    const unsigned counts[] = {channel->mNumPositionKeys, channel->mNumRotationKeys,
                               channel->mNumScalingKeys};
    const int count = (int)counts[property];
    const int width = pt_property_width(property);
    if (count == 0) {
        return true;
    }
    float *times = pt_block_create(&pt_floats_type, count);
    float *values = times ? pt_block_create(&pt_floats_type, count * width) : NULL;
    for (int key = 0; values && key < count; key++) {
        times[key] = seconds_of(clip, read_key(channel, property, key, values + key * width));
        times[key] = key > 0 ? pt_maxf(times[key], times[key - 1]) : times[key];
    }
    *curve = (pt_curve){NULL, property, PT_LINEAR, width, times, .values = values};
    return values != NULL;
}

static bool read_channels(pt_assimp *reader, const struct aiAnimation *clip)
{
    for (int i = 0; i < reader->node_count; i++) {
        memset(reader->nodes[i].curves, 0, sizeof reader->nodes[i].curves);
    }
    bool good = true;
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        pt_assimp_node *node = pt_assimp_find(reader, clip->mChannels[i]->mNodeName.data);
        for (pt_property property = PT_TRANSLATION; node && property <= PT_SCALE; property++) {
            good = good && read_curve(clip, clip->mChannels[i], property, &node->curves[property]);
        }
    }
    return good;
}

/* Appends the times of the keys of a node and its helpers, in order. Some are repeated. */
static void gather_times(const pt_assimp *reader, const pt_assimp_node *node, pt_buffer *times)
{
    for (; node; node = pt_assimp_helper(reader, node)) {
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
            const float *own = node->curves[property].times;
            pt_buffer_append(times, own, (size_t)pt_count(own) * sizeof *own);
        }
    }
    if (times->size > 0) {
        pt_sort_floats((float *)times->bytes, times->size / sizeof(float));
    }
}

static bool add_curve(const pt_curve **curves, pt_curve curve, const char *target)
{
    curve.target = target;
    pt_curve *place = pt_curves_take(curves, &curve);
    if (place) {
        *place = pt_curve_share(&curve);
    }
    return place != NULL;
}

/* What its helpers do becomes its own keys. */
static bool fold_helpers(const pt_assimp *reader, const pt_assimp_node *node, const pt_curve **curves)
{
    const char *name = reader->model.armature->bones[node->bone].name;
    const pt_curve *own = NULL;
    pt_buffer gathered = {0};
    gather_times(reader, node, &gathered);
    const float *times = (const void *)gathered.bytes;
    bool good = !gathered.failed;
    for (size_t key = 0; good && key < gathered.size / sizeof *times; key++) {
        if (key == 0 || times[key] > times[key - 1]) {
            const pt_transform local = pt_assimp_local(reader, node, times[key]);
            for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
                good = good && pt_curves_set_key(&own, name, property, times[key], &local);
            }
        }
    }
    for (int i = 0; good && i < pt_count(own); i++) {
        good = add_curve(curves, own[i], name);
    }
    pt_buffer_release(&gathered);
    return good;
}

static bool add_bone(const pt_assimp *reader, const pt_assimp_node *node, const pt_curve **curves)
{
    if (pt_assimp_helper(reader, node)) {
        return fold_helpers(reader, node, curves);
    }
    bool good = true;
    for (pt_property property = PT_TRANSLATION; good && property <= PT_SCALE; property++) {
        good = !node->curves[property].times ||
               add_curve(curves, node->curves[property], reader->model.armature->bones[node->bone].name);
    }
    return good;
}

/* The channel has its node's name, in an FBX with "*0" after it. NULL if there is none. */
static const pt_binding *find_morphed(const pt_assimp *reader, const struct aiMeshMorphAnim *channel)
{
    struct aiString name = channel->mName;
    name.data[strcspn(name.data, "*")] = '\0';
    const pt_assimp_node *node = pt_assimp_find(reader, name.data);
    const pt_binding *bindings = reader->model.bindings;
    for (int i = 0; node && node->bone != PT_NO_BONE && i < pt_count(bindings); i++) {
        if (bindings[i].node == reader->model.armature->bones[node->bone].name &&
            pt_count(bindings[i].morph_weights) > 0) {
            return &bindings[i];
        }
    }
    return NULL;
}

static bool add_morphs(pt_assimp *reader, const struct aiAnimation *clip,
                       const struct aiMeshMorphAnim *channel, const pt_curve **curves)
{
    const pt_binding *binding = find_morphed(reader, channel);
    if (!binding || channel->mNumKeys == 0) {
        return true;
    }
    const int width = pt_count(binding->morph_weights);
    float *weights = pt_arena_zeroed(&reader->arena, width, sizeof *weights);
    pt_curve *curve = pt_curves_take(curves, &(pt_curve){binding->node, PT_MORPH_WEIGHTS, .width = width});
    bool good = weights && curve;
    for (const struct aiMeshMorphKey *key = channel->mKeys; good && key < channel->mKeys + channel->mNumKeys;
         key++) {
        for (unsigned i = 0; i < key->mNumValuesAndWeights; i++) {
            if (key->mValues[i] < (unsigned)width) {
                weights[key->mValues[i]] = (float)key->mWeights[i];
            }
        }
        good = pt_curve_set_key(curve, seconds_of(clip, key->mTime), weights);
    }
    return good;
}

/* Mixamo calls every take "mixamo.com". */
static bool add_action(pt_assimp *reader, const struct aiAnimation *clip, const pt_document **document)
{
    const pt_curve *curves = NULL;
    bool good = read_channels(reader, clip);
    for (const pt_assimp_node *node = reader->nodes; good && node < reader->nodes + reader->node_count;
         node++) {
        good = node->bone == PT_NO_BONE || add_bone(reader, node, &curves);
    }
    for (unsigned i = 0; good && i < clip->mNumMorphMeshChannels; i++) {
        good = add_morphs(reader, clip, clip->mMorphMeshChannels[i], &curves);
    }
    if (!good || pt_count(curves) == 0) {
        return good;
    }
    const bool is_nameless = clip->mName.length == 0 || strcmp(clip->mName.data, "mixamo.com") == 0;
    const char *name = is_nameless ? (*document)->objects[0].name
                                   : pt_text_printable_block(clip->mName.data, (int)clip->mName.length);
    pt_action *action = name ? pt_document_append_action(document, name) : NULL;
    if (action) {
        action->curves = curves;
    }
    return action != NULL;
}

static bool is_within_limits(const struct aiAnimation *clip)
{
    bool within = !(seconds_of(clip, clip->mDuration) >= PT_MAX_SECONDS);
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        const struct aiNodeAnim *channel = clip->mChannels[i];
        within &= channel->mNumPositionKeys <= PT_MAX_FRAMES && channel->mNumRotationKeys <= PT_MAX_FRAMES &&
                  channel->mNumScalingKeys <= PT_MAX_FRAMES;
    }
    return within;
}

pt_status pt_assimp_add_actions(pt_assimp *reader, const pt_document **document)
{
    for (unsigned i = 0; i < reader->scene->mNumAnimations; i++) {
        if (!is_within_limits(reader->scene->mAnimations[i])) {
            return pt_fail(reader->error, PT_BAD_INPUT, "a clip is past the limit of %d keys and %d s",
                           PT_MAX_FRAMES, PT_MAX_SECONDS);
        }
        if (!add_action(reader, reader->scene->mAnimations[i], document)) {
            return pt_fail_memory(reader->error);
        }
    }
    return PT_OK;
}
