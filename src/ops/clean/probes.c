#include "ops/clean/probes.h"

/* Centimetres: the least distance of a probe from its joint. A bone with no skin may drive a character later.
 */
static const float MIN_REACH = 10;

/* In a node's space: how far its skin extends along the bone, in either direction, and away from it. */
typedef struct skin_extent {
    pt_vec3 axis; /* unit */
    float along, across;
    bool has_skin;
} skin_extent;

static void include_point(skin_extent *extent, pt_vec3 point)
{
    const float along = pt_vec3_dot(point, extent->axis);
    extent->along = fabsf(along) > fabsf(extent->along) ? along : extent->along;
    extent->across = pt_maxf(pt_vec3_length(pt_vec3_reject(point, extent->axis)), extent->across);
}

/* A vertex counts for the bone that has more than half of its weight. */
static void include_surface(const pt_clip *clip, const pt_binding *binding, const pt_surface *surface,
                            skin_extent *extents)
{
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        int count = 0;
        const pt_influence *influences = pt_surface_influences(surface, vertex, &count);
        for (int i = 0; i < count; i++) {
            const int index = influences[i].group;
            if (influences[i].weight <= 0.5F) {
                continue;
            }
            const pt_vertex_group *group =
                index >= 0 && index < pt_count(binding->groups) ? &binding->groups[index] : NULL;
            const int bone = pt_armature_find(clip->object->armature, group ? group->bone : binding->node);
            const pt_vec3 position = pt_surface_position(surface, vertex);
            skin_extent *extent = &extents[pt_clip_node_of(bone)];
            include_point(extent, group ? pt_affine_point(&group->inverse_bind, position) : position);
            extent->has_skin = true;
        }
    }
}

static void measure_extents(const pt_clip *clip, skin_extent *extents)
{
    for (int node = 0; node < clip->node_count; node++) {
        const pt_vec3 tail = node == PT_PLACEMENT_NODE ? (pt_vec3){0, 0, 0} : pt_clip_bone(clip, node)->tail;
        const float length = pt_vec3_length(tail);
        extents[node] =
            (skin_extent){.axis = length > 0 ? pt_vec3_normalize(tail) : pt_vec3_axis(1), .along = length};
    }
    for (int i = 0; i < pt_count(clip->object->bindings); i++) {
        const pt_binding *binding = &clip->object->bindings[i];
        for (int surface = 0; surface < pt_count(binding->mesh->surfaces); surface++) {
            include_surface(clip, binding, &binding->mesh->surfaces[surface], extents);
        }
    }
}

/* World units for one unit of a node's space; 1 if the node is scaled to nothing. */
static float scale_of(const pt_affine *world)
{
    const float largest =
        pt_maxf(pt_vec3_length(world->x), pt_maxf(pt_vec3_length(world->y), pt_vec3_length(world->z)));
    return largest > 1e-12F ? largest : 1;
}

static pt_probe_set place_own(const skin_extent *extent, float min_reach)
{
    pt_vec3 points[PT_PROBES_PER_NODE];
    const pt_vec3 side = pt_vec3_perpendicular(extent->axis);
    const float across = pt_maxf(extent->across, min_reach);
    const pt_vec3 middle = pt_vec3_scale(extent->axis, extent->along / 2);
    points[0] = (pt_vec3){0, 0, 0};
    points[1] =
        pt_vec3_scale(extent->axis, copysignf(pt_maxf(fabsf(extent->along), min_reach), extent->along));
    points[2] = pt_vec3_mul_add(middle, side, across);
    points[3] = pt_vec3_mul_add(middle, pt_vec3_cross(extent->axis, side), across);
    pt_probe_set set = {0};
    for (int i = 0; i < PT_PROBES_PER_NODE; i++) {
        set.x[i] = points[i].x;
        set.y[i] = points[i].y;
        set.z[i] = points[i].z;
    }
    return set;
}

static bool needs_probes(const pt_clip *clip, int node, const skin_extent *extent)
{
    const int *curves = clip->nodes[node].curves;
    return extent->has_skin || pt_clip_is_joint(clip, node) || curves[PT_TRANSLATION] != PT_NO_CURVE ||
           curves[PT_ROTATION] != PT_NO_CURVE || curves[PT_SCALE] != PT_NO_CURVE;
}

/* Numbers the sets depth first. A span's `end` first counts its sets, and then grows as its children take
 * their places. */
static int lay_out_spans(const pt_clip *clip, const skin_extent *extents, pt_probe_span *spans)
{
    for (int node = clip->node_count - 1; node >= 0; node--) {
        spans[node].own_end = needs_probes(clip, node, &extents[node]) ? 1 : 0;
        spans[node].end += spans[node].own_end;
        if (node != PT_PLACEMENT_NODE) {
            spans[clip->nodes[node].parent].end += spans[node].end;
        }
    }
    for (int node = 0; node < clip->node_count; node++) {
        pt_probe_span *span = &spans[node];
        if (node != PT_PLACEMENT_NODE) {
            pt_probe_span *parent = &spans[clip->nodes[node].parent];
            span->first = parent->end;
            parent->end += span->end;
        }
        span->own_end += span->first;
        span->end = span->own_end;
    }
    return spans[PT_PLACEMENT_NODE].end;
}

bool pt_probes_place(pt_probes *probes, pt_clip *clip)
{
    const int count = clip->node_count;
    skin_extent *extents = pt_arena_allocate(&clip->arena, count, sizeof *extents);
    pt_affine *world = pt_arena_allocate(&clip->arena, count, sizeof *world);
    probes->spans = pt_arena_allocate_zeroed(&clip->arena, count, sizeof *probes->spans);
    probes->sets = pt_arena_allocate(&clip->arena, count, sizeof *probes->sets);
    if (!extents || !world || !probes->spans || !probes->sets) {
        return false;
    }
    measure_extents(clip, extents);
    probes->count = lay_out_spans(clip, extents, probes->spans);
    pt_clip_pose(clip, clip->curves, clip->range.first, world);
    for (int node = 0; node < count; node++) {
        const pt_probe_span span = probes->spans[node];
        if (span.own_end > span.first) {
            probes->sets[span.first] =
                place_own(&extents[node], MIN_REACH * clip->centimetre / scale_of(&world[node]));
        }
    }
    return true;
}

static float longest_offset(const pt_morph *morph)
{
    float longest = 0;
    for (int i = 0; i < pt_count(morph->positions); i += 3) {
        const float *offset = &morph->positions[i];
        longest = pt_maxf(pt_vec3_length((pt_vec3){offset[0], offset[1], offset[2]}), longest);
    }
    return longest;
}

/* World units for one unit of a mesh. A skinned mesh is scaled as its first bone scales it. */
static float mesh_scale(const pt_clip *clip, const pt_binding *binding)
{
    const pt_vertex_group *group = pt_count(binding->groups) > 0 ? binding->groups : NULL;
    const int bone = pt_armature_find(clip->object->armature, group ? group->bone : binding->node);
    pt_affine world = pt_clip_world(clip, clip->curves, pt_clip_node_of(bone), clip->range.first);
    world = group ? pt_affine_mul(&world, &group->inverse_bind) : world;
    return scale_of(&world);
}

/* The curve's component that is the weight of a mesh's morph, or -1. */
static int component_for(const pt_curve *curve, const pt_binding *binding, int morph)
{
    if (curve->path.property == PT_MORPH_WEIGHTS) {
        return morph < curve->width && binding->node && strcmp(binding->node, curve->path.bone) == 0 ? morph
                                                                                                     : -1;
    }
    const char *name = pt_mesh_morph_name(binding->mesh, morph);
    return curve->path.property == PT_MORPH && name && strcmp(name, curve->path.name) == 0 ? 0 : -1;
}

void pt_probes_measure_morphs(const pt_clip *clip, const pt_curve *curve, float *distances)
{
    memset(distances, 0, (size_t)curve->width * sizeof *distances);
    for (int i = 0; i < pt_count(clip->object->bindings); i++) {
        const pt_binding *binding = &clip->object->bindings[i];
        for (int surface = 0; surface < pt_count(binding->mesh->surfaces); surface++) {
            const pt_morph *morphs = binding->mesh->surfaces[surface].morphs;
            for (int morph = 0; morph < pt_count(morphs); morph++) {
                const int component = component_for(curve, binding, morph);
                if (component >= 0) {
                    distances[component] = pt_maxf(mesh_scale(clip, binding) * longest_offset(&morphs[morph]),
                                                   distances[component]);
                }
            }
        }
    }
}
