#include "ops/derive_face.h"

#include "anim/face/names.h"
#include "base/arena.h"

/* One way to make an expression: the keys (anim/face/names.h) of morphs that must all be there, and their
 * weight. */
typedef struct recipe {
    const char *name;
    const char *keys; /* with a space between morphs, and "|" between alternatives in order of preference */
    float weight;
} recipe;

/* The names are VRoid's, ARKit's, Oculus's, VRChat's and Unity-chan's, and plain words. */
static const recipe PRESETS[] = {
    {"happy", "fclalljoy|happy|joy|smile", 1},
    {"happy", "mouthsmileleft mouthsmileright|mouthsmile", 0.7F},
    {"angry", "fclallangry|angry|browdownleft browdownright mouthfrownleft mouthfrownright", 1},
    {"sad", "fclallsorrow|sad|sorrow|browinnerup mouthfrownleft mouthfrownright", 1},
    {"relaxed", "fclallfun|relaxed", 1},
    {"relaxed", "smile|mouthsmileleft mouthsmileright|mouthsmile", 0.4F},
    {"surprised",
     "fclallsurprised|surprised|browinnerup browouterupleft browouterupright eyewideleft eyewideright", 1},
    {"aa", "fclmtha|mtha|visemeaa|vaa|aa|mouthopen", 1},
    {"aa", "jawopen", 0.6F},
    {"ih", "fclmthi|mthi|visemei|visemeih|vih|ih", 1},
    {"ou", "fclmthu|mthu|visemeu|visemeou|vou|ou|mouthpucker", 1},
    {"ee", "fclmthe|mthe|visemee|ve|ee", 1},
    {"oh", "fclmtho|mtho|visemeo|visemeoh|voh|oh|mouthfunnel", 1},
    {"blink", "fcleyeclose|blink|eyeblinkleft eyeblinkright|blinkleft blinkright|eyeblink|eyesclosed|eyedefc",
     1},
    {"blinkLeft", "fcleyecloseleft|eyeblinkleft|blinkleft", 1},
    {"blinkRight", "fcleyecloseright|eyeblinkright|blinkright", 1},
};

/* In the order of pt_face.eye_morphs, by ARKit's and Character Creator's names. */
static const recipe EYE_MORPHS[PT_SIDES * PT_EYE_DIRECTIONS] = {
    {"left in", "eyelookinleft|eyellookright", 1},      {"left out", "eyelookoutleft|eyellookleft", 1},
    {"left down", "eyelookdownleft|eyellookdown", 1},   {"left up", "eyelookupleft|eyellookup", 1},
    {"right in", "eyelookinright|eyerlookleft", 1},     {"right out", "eyelookoutright|eyerlookright", 1},
    {"right down", "eyelookdownright|eyerlookdown", 1}, {"right up", "eyelookupright|eyerlookup", 1},
};

typedef struct named_morph {
    pt_shape_key key;
    int binding, index;
} named_morph;

typedef struct morph_list {
    named_morph *morphs;
    int count;
} morph_list;

static bool list_morphs(const pt_binding *bindings, morph_list *list, pt_arena *arena)
{
    int capacity = 1;
    for (int i = 0; i < pt_count(bindings); i++) {
        capacity += pt_count(bindings[i].mesh->morph_names);
    }
    *list = (morph_list){pt_arena_allocate(arena, capacity, sizeof *list->morphs), 0};
    for (int i = 0; list->morphs && i < pt_count(bindings); i++) {
        for (int morph = 0; morph < pt_count(bindings[i].morph_weights); morph++) {
            const char *name = pt_mesh_morph_name(bindings[i].mesh, morph);
            if (name) {
                list->morphs[list->count++] = (named_morph){pt_shape_key_of(name), i, morph};
            }
        }
    }
    return list->morphs != NULL;
}

/* The first morph from `first` on that has the key at the start of `keys`; the count if there is none. */
static int find_key(const morph_list *list, const char *keys, int first)
{
    const size_t length = strcspn(keys, " |");
    while (first < list->count && !(strncmp(list->morphs[first].key.text, keys, length) == 0 &&
                                    !list->morphs[first].key.text[length])) {
        first++;
    }
    return first;
}

/* The next key of the same alternative, or NULL. */
static const char *next_key(const char *keys)
{
    const char *end = keys + strcspn(keys, " |");
    return *end == ' ' ? end + 1 : NULL;
}

/* The first alternative whose morphs are all there, or NULL. */
static const char *choose_alternative(const morph_list *list, const char *keys)
{
    while (keys) {
        const char *missing = keys;
        while (missing && find_key(list, missing, 0) < list->count) {
            missing = next_key(missing);
        }
        if (!missing) {
            return keys;
        }
        const char *bar = strchr(keys, '|');
        keys = bar ? bar + 1 : NULL;
    }
    return NULL;
}

/* Of several morphs of one mesh with the same key, the first counts. */
static bool bind_morphs(const morph_list *list, const char *keys, float weight, pt_expression *expression)
{
    bool good = true;
    for (; good && keys; keys = next_key(keys)) {
        int bound = -1;
        for (int i = find_key(list, keys, 0); good && i < list->count; i = find_key(list, keys, i + 1)) {
            const named_morph *morph = &list->morphs[i];
            good =
                morph->binding == bound ||
                pt_expression_add_bind(
                    expression, (pt_expression_bind){PT_BIND_MORPH, morph->binding, morph->index, {weight}});
            bound = morph->binding;
        }
    }
    return good;
}

/* Adds an expression for each name of which some recipe can be followed. */
static bool follow_recipes(const morph_list *list, const recipe *recipes, int count, pt_face *face)
{
    bool good = true;
    for (int i = 0; good && i < count; i++) {
        const char *keys = choose_alternative(list, recipes[i].keys);
        if (keys && pt_face_find_expression(face, recipes[i].name) < 0) {
            pt_expression *expression = pt_face_add_expression(face, recipes[i].name);
            good = expression && bind_morphs(list, keys, recipes[i].weight, expression);
        }
    }
    return good;
}

/* VRoid's eyes are flat and pivot deep in the head, so a few degrees take the iris to the corner. Its VRM
 * files say so, and a conversion to another format loses that. */
static void restore_vroid_ranges(const morph_list *list, pt_face *face)
{
    if (face->look == PT_LOOK_AUTO && find_key(list, "fclalljoy", 0) < list->count) {
        face->look = PT_LOOK_BONES;
        for (int i = 0; i < PT_EYE_DIRECTIONS; i++) {
            face->ranges[i] = (pt_range_map){.input = 45, .output = 10};
        }
    }
}

static bool store(pt_model *model, const morph_list *list, const pt_expression *presets,
                  const pt_expression *eye_morphs)
{
    pt_face *face = pt_block_resize(model->face, &pt_face_type, 1);
    if (!face) {
        return false;
    }
    model->face = face;
    restore_vroid_ranges(list, face);
    face->eye_morphs = pt_block_retain(eye_morphs);
    if (presets) {
        face->expressions = pt_block_retain(presets);
        face->is_derived = true;
    }
    return true;
}

bool pt_model_derive_face(pt_model *model)
{
    pt_arena arena = {0};
    morph_list list;
    pt_face presets = {0};
    pt_face eyes = {0};
    bool good = list_morphs(model->bindings, &list, &arena) &&
                follow_recipes(&list, EYE_MORPHS, PT_COUNT_OF(EYE_MORPHS), &eyes) &&
                ((model->face && model->face->expressions) ||
                 follow_recipes(&list, PRESETS, PT_COUNT_OF(PRESETS), &presets));
    const bool has_eyes = pt_count(eyes.expressions) == PT_COUNT_OF(EYE_MORPHS);
    if (good && (presets.expressions || has_eyes)) {
        good = store(model, &list, presets.expressions, has_eyes ? eyes.expressions : NULL);
    }
    pt_block_release(presets.expressions);
    pt_block_release(eyes.expressions);
    pt_arena_release(&arena);
    return good;
}
