/* The rules are those of "expressions.md" and "lookAt.md" in the specification of VRMC_vrm 1.0. */
#include "anim/face/expressions.h"

#include "anim/face/gaze.h"

/* PT_FACE_PART_COUNT for an expression that cannot be overridden. */
static pt_face_part part_of(const char *name)
{
    static const char *const PRESETS[PT_FACE_PART_COUNT][6] = {
        {"blink", "blinkLeft", "blinkRight"},
        {"lookUp", "lookDown", "lookLeft", "lookRight"},
        {"aa", "ih", "ou", "ee", "oh"},
    };
    for (pt_face_part part = 0; part < PT_FACE_PART_COUNT; part++) {
        for (const char *const *preset = PRESETS[part]; *preset; preset++) {
            if (strcmp(*preset, name) == 0) {
                return part;
            }
        }
    }
    return PT_FACE_PART_COUNT;
}

static void add_to_preset(const pt_face *face, const char *name, float weight, float *weights)
{
    const int index = pt_face_find_expression(face, name);
    if (index >= 0) {
        weights[index] = pt_clampf(weights[index] + weight, 0, 1);
    }
}

static void add_gaze(const pt_object *object, float *weights)
{
    const pt_eyes eyes = pt_object_eyes(object);
    if (eyes.kind != PT_EYES_MORPHS && eyes.kind != PT_EYES_EXPRESSIONS) {
        return;
    }
    float amounts[PT_SIDES][PT_EYE_DIRECTIONS];
    pt_eye_amounts(object, &eyes, PT_LEFT, amounts[PT_LEFT]);
    pt_eye_amounts(object, &eyes, PT_RIGHT, amounts[PT_RIGHT]);
    if (eyes.kind == PT_EYES_MORPHS) {
        memcpy(weights + pt_count(object->face->expressions), amounts, sizeof amounts);
        return;
    }
    add_to_preset(object->face, "lookLeft", amounts[PT_LEFT][PT_EYE_OUT], weights);
    add_to_preset(object->face, "lookRight", amounts[PT_RIGHT][PT_EYE_OUT], weights);
    add_to_preset(object->face, "lookDown", amounts[PT_LEFT][PT_EYE_DOWN], weights);
    add_to_preset(object->face, "lookUp", amounts[PT_LEFT][PT_EYE_UP], weights);
}

/* A preset cannot override its own part, and a binary one is off under any override. */
static void apply_overrides(const pt_expression *expressions, float *weights)
{
    float overridden[PT_FACE_PART_COUNT + 1] = {0};
    for (int i = 0; i < pt_count(expressions); i++) {
        weights[i] = expressions[i].is_binary ? (float)(weights[i] > 0.5F) : weights[i];
        for (pt_face_part part = 0; weights[i] > 0 && part < PT_FACE_PART_COUNT; part++) {
            const pt_override rule = expressions[i].overrides[part];
            if (rule != PT_OVERRIDE_NONE && part_of(expressions[i].name) != part) {
                overridden[part] += rule == PT_OVERRIDE_BLOCK ? 1 : weights[i];
            }
        }
    }
    for (int i = 0; i < pt_count(expressions); i++) {
        const float amount = weights[i] > 0 ? overridden[part_of(expressions[i].name)] : 0;
        weights[i] *= expressions[i].is_binary ? (float)(amount == 0) : pt_maxf(1 - amount, 0);
    }
}

static int mixed_count(const pt_face *face)
{
    return pt_count(face->expressions) + pt_count(face->eye_morphs);
}

static const pt_expression_bind *binds_of(const pt_face *face, int mixed)
{
    const int count = pt_count(face->expressions);
    return mixed < count ? face->expressions[mixed].binds : face->eye_morphs[mixed - count].binds;
}

bool pt_expression_mix_create(pt_expression_mix *mix, const pt_object *animated, pt_arena *arena)
{
    *mix = (pt_expression_mix){.object = animated};
    if (!animated->face || (!animated->expression_weights && pt_gaze_is_ahead(animated->gaze))) {
        return true;
    }
    float *weights = pt_arena_allocate_zeroed(arena, mixed_count(animated->face) + 1, sizeof *weights);
    if (!weights) {
        return false;
    }
    for (int i = 0; i < pt_count(animated->expression_weights); i++) {
        weights[i] = animated->expression_weights[i];
    }
    if (!pt_gaze_is_ahead(animated->gaze)) {
        add_gaze(animated, weights);
    }
    apply_overrides(animated->face->expressions, weights);
    mix->weights = weights;
    return true;
}

/* A VRM's weights add up without a limit. Derived presets stop at 1, so a blink does not close a winking eye
 * twice. */
void pt_expression_mix_morphs(const pt_expression_mix *mix, int binding, float *weights)
{
    const float *own = mix->object->bindings[binding].morph_weights;
    const bool saturates = mix->weights && mix->object->face->is_derived;
    for (int i = 0; i < pt_count(own); i++) {
        weights[i] = own[i];
    }
    for (int i = 0; mix->weights && i < mixed_count(mix->object->face); i++) {
        const pt_expression_bind *binds = binds_of(mix->object->face, i);
        for (int k = 0; mix->weights[i] != 0 && k < pt_count(binds); k++) {
            const pt_expression_bind *bind = &binds[k];
            if (bind->kind == PT_BIND_MORPH && bind->binding == binding && bind->index >= 0 &&
                bind->index < pt_count(own)) {
                const float sum = weights[bind->index] + bind->value[0] * mix->weights[i];
                weights[bind->index] = saturates ? pt_minf(sum, pt_maxf(own[bind->index], 1)) : sum;
            }
        }
    }
}

static void shift_colour(pt_vec3 *colour, pt_vec3 base, const float *target, float weight)
{
    *colour = pt_vec3_mul_add(*colour, pt_vec3_sub((pt_vec3){target[0], target[1], target[2]}, base), weight);
    *colour = (pt_vec3){pt_maxf(colour->x, 0), pt_maxf(colour->y, 0), pt_maxf(colour->z, 0)};
}

static void shift_map(pt_texture_map *map, const pt_texture_map *base, const float *target, float weight)
{
    for (int row = 0; row < 2; row++) {
        map->transform[row][row] += (target[row] - base->transform[row][row]) * weight;
        map->transform[row][2] += (target[2 + row] - base->transform[row][2]) * weight;
    }
}

/* Each bind adds its share of the way from the file's material to its own values. */
static void shift_material(pt_material *material, const pt_material *base, const pt_expression_bind *bind,
                           float weight)
{
    if (bind->kind == PT_BIND_COLOUR) {
        shift_colour(&material->colour, base->colour, bind->value, weight);
        material->alpha = pt_clampf(material->alpha + (bind->value[3] - base->alpha) * weight, 0, 1);
    } else if (bind->kind == PT_BIND_EMISSION) {
        shift_colour(&material->emission, base->emission, bind->value, weight);
    } else {
        shift_map(&material->colour_map, &base->colour_map, bind->value, weight);
        shift_map(&material->emission_map, &base->emission_map, bind->value, weight);
        shift_map(&material->normal_map, &base->normal_map, bind->value, weight);
    }
}

typedef struct surface_copy {
    pt_surface surface;
    pt_material material;
} surface_copy;

const pt_surface *pt_expression_mix_surface(const pt_expression_mix *mix, int binding, int index,
                                            const pt_surface *surface, pt_arena *arena)
{
    surface_copy copy = {*surface, *surface->material};
    bool changes = false;
    for (int i = 0; mix->weights && i < mixed_count(mix->object->face); i++) {
        const pt_expression_bind *binds = binds_of(mix->object->face, i);
        for (int k = 0; mix->weights[i] != 0 && k < pt_count(binds); k++) {
            if (binds[k].kind != PT_BIND_MORPH && binds[k].binding == binding && binds[k].index == index) {
                shift_material(&copy.material, surface->material, &binds[k], mix->weights[i]);
                changes = true;
            }
        }
    }
    surface_copy *kept = changes ? pt_arena_allocate(arena, 1, sizeof *kept) : NULL;
    if (!kept) {
        return changes ? NULL : surface;
    }
    *kept = copy;
    kept->surface.material = &kept->material;
    return &kept->surface;
}
