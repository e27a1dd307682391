#include "model/validate.h"

#include "base/limits.h"
#include "eval/dependency_graph.h"
#include "model/passthrough.h"
#include "rig/bendy.h"
#include "rig/limb.h"
#include "skin/packed_surface.h"

static bool is_absent_or_has(const void *block, int64_t count)
{
    return !block || pt_count(block) == count;
}

static bool arrays_agree(const pt_surface *surface)
{
    const int64_t vertices = pt_surface_vertex_count(surface);
    bool agree = pt_count(surface->positions) % 3 == 0 && pt_count(surface->indices) % 3 == 0 &&
                 is_absent_or_has(surface->normals, 3 * vertices) &&
                 is_absent_or_has(surface->colours, 4 * vertices) &&
                 is_absent_or_has(surface->tangents, 4 * vertices) &&
                 is_absent_or_has(surface->influence_starts, vertices + 1) &&
                 !surface->influence_starts == !surface->influences;
    for (int set = 0; set < PT_UV_SETS; set++) {
        agree &= is_absent_or_has(surface->uvs[set], 2 * vertices);
    }
    for (int i = 0; i < pt_count(surface->morphs); i++) {
        agree &= pt_morph_fits(&surface->morphs[i], (int)vertices);
    }
    return agree;
}

static bool has_tidy_influences(const pt_surface *surface, int vertex)
{
    const int first = surface->influence_starts[vertex];
    const int end = surface->influence_starts[vertex + 1];
    bool tidy = first >= 0 && first < end && end <= pt_count(surface->influences);
    for (int i = first; tidy && i < end; i++) {
        const pt_influence *influence = &surface->influences[i];
        tidy = influence->group > (i > first ? influence[-1].group : -1) && influence->group < PT_MAX_NODES &&
               influence->weight >= 0 && influence->weight <= 1.001F;
    }
    return tidy;
}

pt_status pt_validate_surface(const pt_surface *surface, pt_error *error)
{
    const int vertices = pt_surface_vertex_count(surface);
    if (!arrays_agree(surface) || vertices > PT_MAX_VERTICES) {
        return pt_fail(error, PT_BAD_INPUT, "a surface's arrays do not fit its %d vertices", vertices);
    }
    for (int i = 0; i < pt_count(surface->indices); i++) {
        if (surface->indices[i] < 0 || surface->indices[i] >= vertices) {
            return pt_fail(error, PT_BAD_INPUT, "a triangle uses vertex %d of %d", surface->indices[i],
                           vertices);
        }
    }
    for (int vertex = 0; surface->influences && vertex < vertices; vertex++) {
        if (!has_tidy_influences(surface, vertex)) {
            return pt_fail(error, PT_BAD_INPUT, "the weights of vertex %d are out of order or range", vertex);
        }
    }
    return PT_OK;
}

static pt_status check_binding(const pt_armature *armature, const pt_binding *binding, pt_error *error)
{
    const pt_mesh *mesh = binding->mesh;
    for (int i = -1; i < pt_count(binding->groups); i++) {
        const char *bone = i < 0 ? binding->node : binding->groups[i].bone;
        if (pt_armature_find(armature, bone) == PT_NO_BONE) {
            return pt_fail(error, PT_BAD_INPUT, "mesh \"%s\" follows \"%s\", which is no bone", mesh->name,
                           bone);
        }
    }
    for (int i = 0; i < pt_count(mesh->surfaces); i++) {
        const int groups = mesh->surfaces[i].packed->palette_size - 1;
        if (binding->groups && groups > pt_count(binding->groups)) {
            return pt_fail(error, PT_BAD_INPUT,
                           "mesh \"%s\" has weights for joint %d, but its skin has only %d", mesh->name,
                           groups - 1, pt_count(binding->groups));
        }
        if (pt_count(mesh->surfaces[i].morphs) > pt_count(binding->morph_weights)) {
            return pt_fail(error, PT_BAD_INPUT, "mesh \"%s\" has more morph targets than weights",
                           mesh->name);
        }
    }
    return PT_OK;
}

pt_status pt_validate_bindings(const pt_armature *armature, const pt_binding *bindings, pt_error *error)
{
    int64_t vertices = 0;
    int64_t triangles = 0;
    for (int i = 0; i < pt_count(bindings); i++) {
        for (int k = 0; k < pt_count(bindings[i].mesh->surfaces); k++) {
            const pt_surface *surface = &bindings[i].mesh->surfaces[k];
            vertices += pt_packed_batch_count(surface->packed) * PT_BATCH;
            triangles += pt_surface_triangle_count(surface);
        }
        if (vertices > PT_MAX_VERTICES || triangles > PT_MAX_TRIANGLES) {
            return pt_fail(error, PT_BAD_INPUT, "the scene is past the limit of %d vertices or %d triangles",
                           PT_MAX_VERTICES, PT_MAX_TRIANGLES);
        }
        if (check_binding(armature, &bindings[i], error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

static bool is_joint_or_none(const pt_armature *armature, int bone)
{
    return bone == PT_NO_BONE ||
           (bone >= 0 && bone < pt_count(armature->bones) && armature->bones[bone].is_joint);
}

static bool is_sound(const pt_armature *armature, const pt_channel *channel, int bone)
{
    bool sound = channel->stiffness >= 0 && channel->stiffness <= 1 && channel->chain >= 0 &&
                 (channel->chain == 0 || channel->chain <= pt_chain_longest(armature, bone)) &&
                 (armature->bones[bone].is_joint || !channel->pin.has_position);
    for (int turn = 0; turn < PT_JOINT_AXIS_COUNT; turn++) {
        const float low = channel->limits.low.about[turn];
        const float high = channel->limits.high.about[turn];
        sound &= low >= -1 && low <= high && high <= 1;
    }
    return sound;
}

/* For a list that rises. */
static bool is_next_action(const pt_document *document, int action, int *previous)
{
    const bool good = action > *previous && action < pt_count(document->actions);
    *previous = action;
    return good;
}

static bool names_real_actions(const pt_document *document, pt_bone_handle handle)
{
    const pt_object *object = &document->objects[handle.object];
    const pt_channel *channel = &object->pose[handle.bone];
    bool good = true;
    int previous = PT_NO_ACTION - 1;
    for (int i = 0; i < pt_count(channel->holds); i++) {
        const pt_hold *hold = &channel->holds[i];
        good &= is_next_action(document, hold->action, &previous) && hold->action != object->action &&
                (object->armature->bones[handle.bone].is_joint || !hold->pin.has_position);
    }
    for (int i = 0; i < pt_count(channel->constraints); i++) {
        previous = PT_NO_ACTION - 1;
        for (int k = 0; k < pt_count(channel->constraints[i].actions); k++) {
            good &= is_next_action(document, channel->constraints[i].actions[k], &previous);
        }
    }
    return good;
}

static pt_status check_constraints(const pt_document *document, pt_bone_handle owner, pt_error *error)
{
    const pt_bone *bone = &document->objects[owner.object].armature->bones[owner.bone];
    const pt_constraint *constraints = document->objects[owner.object].pose[owner.bone].constraints;
    for (int i = 0; i < pt_count(constraints); i++) {
        pt_bone_handle handle;
        if (i >= PT_MAX_CONSTRAINTS || !bone->is_joint || !pt_constraint_is_valid(&constraints[i]) ||
            pt_constraints_find(constraints, constraints[i].name) != i ||
            pt_bone_reference_is_given(&constraints[i].target) ==
                (constraints[i].kind == PT_LIMIT_ROTATION) ||
            !pt_document_resolve(document, owner.object, &constraints[i].target, &handle) ||
            !pt_document_resolve(document, owner.object, &constraints[i].pole, &handle)) {
            return pt_fail(error, PT_BAD_INPUT,
                           "constraint \"%s\" of \"%s\" is out of range or has no target",
                           constraints[i].name, bone->name);
        }
    }
    return PT_OK;
}

static pt_status check_bone(const pt_document *document, pt_bone_handle handle, pt_error *error)
{
    const pt_object *object = &document->objects[handle.object];
    const pt_armature *armature = object->armature;
    const int bone = handle.bone;
    const pt_bone *own = &armature->bones[bone];
    const pt_role role = own->role;
    if (role != PT_ROLE_NONE && (!own->is_joint || pt_armature_find_role(armature, role) != bone)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" cannot be the %s", own->name, pt_role_name(role).text);
    }
    if (!pt_bbone_is_valid(&own->bend)) {
        return pt_fail(error, PT_BAD_INPUT, "the segments, ease or roll of \"%s\" are out of range",
                       own->name);
    }
    if (!is_sound(armature, &object->pose[bone], bone)) {
        return pt_fail(error, PT_BAD_INPUT, "the limits, chain or pin of \"%s\" are out of range", own->name);
    }
    if (!names_real_actions(document, handle)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "a pin or constraint of \"%s\" is for an action that is not there", own->name);
    }
    return check_constraints(document, handle, error);
}

static pt_status check_object(const pt_document *document, int index, pt_error *error)
{
    const pt_object *object = &document->objects[index];
    pt_bone_handle parent;
    if (pt_document_object_named(document, object->name) != index ||
        (pt_bone_reference_is_given(&object->parent) && !pt_document_parent_of(document, index, &parent))) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is there twice, or hangs from what is not there",
                       object->name);
    }
    const pt_armature *armature = object->armature;
    if (pt_count(object->pose) != pt_count(armature->bones) || !is_joint_or_none(armature, armature->root)) {
        return pt_fail(error, PT_BAD_INPUT, "the pose or the root of \"%s\" does not fit its armature",
                       object->name);
    }
    if (object->action < PT_NO_ACTION || object->action >= pt_count(document->actions)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" plays action %d, which is not there", object->name,
                       object->action);
    }
    for (int other = 0; other < index; other++) {
        if (document->objects[other].armature == armature &&
            document->objects[other].bindings != object->bindings) {
            return pt_fail(error, PT_BAD_INPUT, "\"%s\" shares an armature but not its meshes", object->name);
        }
    }
    for (int bone = 0; bone < pt_count(object->pose); bone++) {
        if (check_bone(document, (pt_bone_handle){index, bone}, error) != PT_OK) {
            return error->status;
        }
    }
    return pt_validate_bindings(armature, object->bindings, error);
}

static bool is_playable(const pt_curve *curve)
{
    const int keys = pt_count(curve->times);
    static const int WIDTHS[PT_PROPERTY_COUNT] = {
        [PT_TRANSLATION] = 3, [PT_ROTATION] = 4, [PT_SCALE] = 3, [PT_INFLUENCE] = 1};
    const int width = WIDTHS[curve->property];
    bool playable = keys > 0 &&
                    (curve->property == PT_MORPH_WEIGHTS ? curve->width > 0 : curve->width == width) &&
                    pt_count(curve->values) == (int64_t)keys * curve->width &&
                    is_absent_or_has(curve->tangents, 2 * (int64_t)pt_count(curve->values)) &&
                    (curve->interpolation != PT_CUBIC || curve->tangents);
    for (int key = 1; key < keys; key++) {
        playable &= curve->times[key] >= curve->times[key - 1];
    }
    playable &= is_absent_or_has(curve->modes, keys) &&
                (curve->property == PT_INFLUENCE) == (curve->constraint != NULL);
    for (int key = 0; key < pt_count(curve->modes); key++) {
        playable &=
            curve->modes[key] < PT_INTERPOLATION_COUNT && (curve->modes[key] != PT_CUBIC || curve->tangents);
    }
    return playable;
}

static pt_status check_keys(const pt_action *action, pt_error *error)
{
    const pt_curve *lists[] = {action->curves, action->unplayed_curves};
    for (int list = 0; list < PT_COUNT_OF(lists); list++) {
        for (int i = 0; i < pt_count(lists[list]); i++) {
            if (!is_playable(&lists[list][i])) {
                return pt_fail(error, PT_BAD_INPUT,
                               "in action \"%s\", the keys of \"%s\" are out of order or miscounted",
                               action->name, lists[list][i].target);
            }
        }
    }
    return PT_OK;
}

static pt_status check_action(const pt_document *document, const pt_action *action, pt_error *error)
{
    for (int i = 0; i < pt_count(action->strips); i++) {
        const pt_strip *strip = &action->strips[i];
        const int source = pt_document_action_named(document, strip->action);
        if (source == PT_NO_ACTION || document->actions[source].strips || !pt_strip_is_valid(strip) ||
            i >= PT_MAX_STRIPS) {
            return pt_fail(error, PT_BAD_INPUT, "in action \"%s\", the strip of \"%s\" is out of range",
                           action->name, strip->action);
        }
    }
    return check_keys(action, error);
}

/* The actions that a passthrough keeps for an export. */
static pt_status check_kept_actions(const pt_passthrough *passthrough, pt_error *error)
{
    for (int i = 0; passthrough && i < pt_count(passthrough->file_actions); i++) {
        if (check_keys(&passthrough->file_actions[i], error) != PT_OK ||
            check_keys(&passthrough->repaired_actions[i], error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

static bool bookmark_fits(const pt_document *document)
{
    const pt_view_state *mark = &document->view_state;
    if (mark->object < 0 || mark->object >= pt_count(document->objects) || mark->time < 0 ||
        mark->time > PT_MAX_SECONDS) {
        return false;
    }
    return is_joint_or_none(document->objects[mark->object].armature, mark->joint) &&
           pt_view_state_is_in_range(mark);
}

pt_status pt_validate_document(const pt_document *document, pt_error *error)
{
    pt_status status =
        pt_count(document->objects) > 0 ? PT_OK : pt_fail(error, PT_BAD_INPUT, "it has no object");
    for (int i = 0; status == PT_OK && i < pt_count(document->objects); i++) {
        status = check_object(document, i, error);
        if (status == PT_OK) {
            status = check_kept_actions(document->objects[i].armature->passthrough, error);
        }
    }
    for (int i = 0; status == PT_OK && i < pt_count(document->actions); i++) {
        status = check_action(document, &document->actions[i], error);
    }
    for (int i = 0; status == PT_OK && i < pt_count(document->poses); i++) {
        status = check_action(document, &document->poses[i], error);
    }
    if (status == PT_OK && document->unit != 0 && !(document->unit >= 1e-9F && document->unit <= 1e9F)) {
        return pt_fail(error, PT_BAD_INPUT, "its unit is out of range");
    }
    if (status == PT_OK && document->view_state.given && !bookmark_fits(document)) {
        return pt_fail(error, PT_BAD_INPUT, "its time, object, joint, picture or camera is out of range");
    }
    return status == PT_OK ? pt_graph_check(document, error) : status;
}
