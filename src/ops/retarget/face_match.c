#include "ops/retarget/face_match.h"

#include "anim/curve_edit.h"
#include "anim/face/channels.h"
#include "anim/face/gaze.h"
#include "anim/face/names.h"
#include "anim/face/split.h"
#include "base/buffer.h"

enum { MAX_LISTED = 8 };

/* The preset that can stand in for one of ARKit's morphs, or NULL. */
static const char *preset_for(const char *morph)
{
    static const char *const PRESETS[][2] = {
        {"eyeblinkleft", "blinkLeft"}, {"eyeblinkright", "blinkRight"}, {"jawopen", "aa"}};
    const pt_shape_key key = pt_shape_key_of(morph);
    for (int i = 0; i < PT_COUNT_OF(PRESETS); i++) {
        if (strcmp(key.text, PRESETS[i][0]) == 0) {
            return PRESETS[i][1];
        }
    }
    return NULL;
}

static const char *match_morph(const pt_object *object, const char *name)
{
    for (int i = 0; i < pt_count(object->bindings); i++) {
        if (pt_binding_find_morph(&object->bindings[i], name) >= 0) {
            return name;
        }
    }
    return pt_bindings_match_morph(object->bindings, name);
}

/* The character's channel for a source's: of the same kind if there is one. Its name is NULL if there is
 * none. */
static pt_property_path match_channel(const pt_object *object, pt_property_path path)
{
    const char *morph = match_morph(object, path.name);
    int expression = pt_face_match_expression(object->face, path.name);
    if (expression < 0 && preset_for(path.name)) {
        expression = pt_face_find_expression(object->face, preset_for(path.name));
    }
    if (expression < 0 || (morph && path.property == PT_MORPH)) {
        return pt_face_path(PT_MORPH, morph);
    }
    const char *only = pt_expression_only_morph(object, expression);
    return only ? pt_face_path(PT_MORPH, only)
                : pt_face_path(PT_EXPRESSION, object->face->expressions[expression].name);
}

/* Appends the face curves of a source, and then one for each morph that its mesh curves move. */
static bool list_face_curves(const pt_curve *source, const pt_binding *theirs, const pt_curve **listed)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(source); i++) {
        if (pt_property_is_face(source[i].path.property)) {
            good = pt_curves_append_copy(listed, &source[i]) != NULL;
        }
    }
    return good && pt_curves_extract_morphs(source, theirs, listed);
}

/* With `is_exact`, only if the character has that very channel, and otherwise only if it has another. */
static bool carry_curve(const pt_curve *curve, const pt_object *ours, bool is_exact, const pt_curve **curves)
{
    pt_curve renamed = *curve;
    renamed.path = curve->path.name ? match_channel(ours, curve->path) : curve->path;
    const bool has_match =
        curve->path.name ? renamed.path.name != NULL : pt_object_eyes(ours).kind != PT_EYES_NONE;
    return !has_match || pt_paths_equal(renamed.path, curve->path) != is_exact ||
           pt_curves_find(*curves, renamed.path) || pt_curves_append_copy(curves, &renamed);
}

/* A mesh curve that has come over with its bone keeps playing the morphs that it moves. */
bool pt_carry_face_curves(const pt_curve *source, const pt_binding *theirs, const pt_object *ours,
                          const pt_curve **curves)
{
    const pt_curve *listed = NULL;
    const pt_curve *playing = NULL;
    bool good = list_face_curves(source, theirs, &listed) &&
                (!listed || pt_curves_extract_morphs(*curves, ours->bindings, &playing));
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; good && i < pt_count(listed); i++) {
            const bool plays =
                pt_curves_find(playing, listed[i].path) && !pt_curves_find(source, listed[i].path);
            good = plays || carry_curve(&listed[i], ours, pass == 0, curves);
        }
    }
    pt_block_release(listed);
    pt_block_release(playing);
    return good;
}

bool pt_actions_key_face_of(const pt_action *actions, const pt_binding *theirs, const pt_object *ours)
{
    bool found = false;
    for (int action = 0; !found && action < pt_count(actions); action++) {
        const pt_curve *listed = NULL;
        const bool good = list_face_curves(actions[action].curves, theirs, &listed);
        for (int i = 0; good && !found && i < pt_count(listed); i++) {
            found = listed[i].path.name && match_channel(ours, listed[i].path).name;
        }
        pt_block_release(listed);
    }
    return found;
}

static bool is_all_zero(const pt_curve *curve)
{
    bool is_zero = true;
    for (int i = 0; is_zero && i < pt_count(curve->values); i++) {
        is_zero = curve->values[i] == 0;
    }
    return is_zero;
}

/* Targets with no names come over by their order, between meshes on the same node. */
static bool matches_by_order(const char *label, const pt_binding *theirs, const pt_binding *ours)
{
    bool matches = false;
    for (int i = 0; i < pt_count(theirs); i++) {
        for (int k = 0; !matches && pt_binding_find_morph(&theirs[i], label) >= 0 && k < pt_count(ours);
             k++) {
            matches = !(theirs[i].mesh->morph_names && ours[k].mesh->morph_names) &&
                      strcmp(theirs[i].node, ours[k].node) == 0 &&
                      pt_count(theirs[i].morph_weights) == pt_count(ours[k].morph_weights);
        }
    }
    return matches;
}

/* Adds the paths that find no match to a block, as curves with no keys. */
static void find_unmatched(const pt_curve *source, const pt_binding *theirs, const pt_object *ours,
                           const pt_curve **unmatched)
{
    const pt_curve *listed = NULL;
    bool good = list_face_curves(source, theirs, &listed);
    for (int i = 0; good && i < pt_count(listed); i++) {
        const pt_property_path path = listed[i].path;
        const bool has_match =
            path.name ? match_channel(ours, path).name || matches_by_order(path.name, theirs, ours->bindings)
                      : pt_object_eyes(ours).kind != PT_EYES_NONE;
        good =
            has_match || is_all_zero(&listed[i]) || pt_curves_find_or_add(unmatched, path, listed[i].width);
    }
    pt_block_release(listed);
}

void pt_warn_of_unmatched_face(const pt_action *actions, int count, const pt_binding *theirs,
                               const pt_object *ours, const pt_reporter *warnings)
{
    const pt_curve *unmatched = NULL;
    for (int i = 0; i < count; i++) {
        find_unmatched(actions[i].curves, theirs, ours, &unmatched);
    }
    pt_buffer names = {0};
    for (int i = 0; i < pt_min(pt_count(unmatched), MAX_LISTED); i++) {
        pt_buffer_printf(&names, "%s%s", i > 0 ? ", " : "",
                         unmatched[i].path.name ? unmatched[i].path.name : "the gaze");
    }
    if (pt_count(unmatched) > MAX_LISTED) {
        pt_buffer_printf(&names, " and %d more", pt_count(unmatched) - MAX_LISTED);
    }
    if (unmatched) {
        pt_report(warnings, "the face of \"%s\" has no match for %s, whose keys are left out", ours->name,
                  pt_buffer_text(&names));
    }
    pt_buffer_release(&names);
    pt_block_release(unmatched);
}
