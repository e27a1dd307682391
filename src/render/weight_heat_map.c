#include "render/weight_heat_map.h"

#include "ops/weights/object_weights.h"

/* Colours at even steps of weight. The darker blue keeps a faint weight apart from none. */
static const pt_vec3 RAMP[] = {
    {0.02F, 0.04F, 0.45F}, {0, 0.5F, 0.7F}, {0.02F, 0.65F, 0.02F}, {0.85F, 0.75F, 0}, {0.85F, 0.015F, 0.01F},
};

static const pt_material MATTE = {.colour = {1, 1, 1}, .alpha = 1, .roughness = 0.9F, .double_sided = true};

/* In linear colour. */
static pt_vec3 colour_of(float weight)
{
    const float position = pt_clampf(weight, 0, 1) * (PT_COUNT_OF(RAMP) - 1);
    const int step = pt_min((int)position, PT_COUNT_OF(RAMP) - 2);
    return pt_vec3_lerp(RAMP[step], RAMP[step + 1], position - (float)step);
}

/* Vertex colours, laid out as in pt_draw, for the summed weights of the palette entries that are flagged in
 * `shown`. NULL if memory runs out. */
static const float *vertex_colours(const pt_skinned_surface *skinned, const bool *shown, pt_arena *arena)
{
    const pt_packed_surface *packed = skinned->packed;
    const pt_batch_terms *terms = &packed->bones;
    float *colours = pt_arena_allocate(arena, pt_packed_batch_count(packed) * PT_BATCH, 4 * sizeof *colours);
    for (int batch = 0; colours && batch < pt_packed_batch_count(packed); batch++) {
        float weights[PT_BATCH] = {0};
        for (int term = terms->starts[batch]; term < terms->starts[batch + 1]; term++) {
            for (int lane = 0; shown[terms->ids[term]] && lane < PT_BATCH; lane++) {
                weights[lane] += terms->values[term * PT_BATCH + lane];
            }
        }
        for (int lane = 0; lane < PT_BATCH; lane++) {
            const pt_vec3 colour = colour_of(weights[lane]);
            float *out = colours + 4 * (batch * PT_BATCH + lane);
            out[0] = colour.x;
            out[1] = colour.y;
            out[2] = colour.z;
            out[3] = 1;
        }
    }
    return colours;
}

/* A mesh that follows a plain node, as a sword does, counts for the joint that carries the node. */
static bool paint_surface(const pt_heat_map *heat, const pt_binding *binding,
                          const pt_skinned_surface *skinned, pt_render_item *item, pt_arena *arena)
{
    const pt_armature *armature = heat->document->objects[heat->object].armature;
    const int entries = skinned->packed->palette_size;
    bool *shown = pt_arena_allocate(arena, entries, sizeof *shown);
    for (int entry = 0; shown && entry < entries; entry++) {
        const int bone = pt_binding_bone(binding, armature, entry);
        shown[entry] = heat->bone != PT_NO_BONE && pt_nearest_joint(armature, bone) == heat->bone;
    }
    item->material = MATTE;
    item->draw.colours = shown ? vertex_colours(skinned, shown, arena) : NULL;
    return item->draw.colours != NULL;
}

bool pt_heat_map_paint(const pt_heat_map *heat, const pt_evaluation *posed, pt_render_item *items,
                       pt_arena *arena)
{
    const pt_binding *bindings = posed->skinned_bindings[heat->object];
    int surface = pt_first_surface_of(heat->document, heat->object);
    bool good = true;
    for (int i = 0; i < pt_count(bindings); i++) {
        for (int k = 0; good && k < pt_count(bindings[i].mesh->surfaces); k++, surface++) {
            good = paint_surface(heat, &bindings[i], &posed->surfaces[surface], &items[surface], arena);
        }
    }
    return good;
}
