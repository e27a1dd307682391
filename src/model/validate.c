#include "model/validate.h"

#include "base/limits.h"
#include "model/passthrough.h"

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

static bool has_valid_influences(const pt_surface *surface, int vertex)
{
    const int first = surface->influence_starts[vertex];
    const int end = surface->influence_starts[vertex + 1];
    bool valid = first >= 0 && first < end && end <= pt_count(surface->influences);
    for (int i = first; valid && i < end; i++) {
        const pt_influence *influence = &surface->influences[i];
        valid = influence->group > (i > first ? influence[-1].group : -1) &&
                influence->group < PT_MAX_NODES && influence->weight >= 0 && influence->weight <= 1.001F;
    }
    return valid;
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
        if (!has_valid_influences(surface, vertex)) {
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
        if (pt_count(mesh->surfaces[i].morphs) > pt_count(binding->morph_weights)) {
            return pt_fail(error, PT_BAD_INPUT, "mesh \"%s\" has more morph targets than weights",
                           mesh->name);
        }
    }
    return PT_OK;
}

pt_status pt_validate_bindings(const pt_armature *armature, const pt_binding *bindings, pt_error *error)
{
    int64_t triangles = 0;
    for (int i = 0; i < pt_count(bindings); i++) {
        triangles += pt_mesh_measure(bindings[i].mesh).triangles;
        if (triangles > PT_MAX_TRIANGLES) {
            return pt_fail(error, PT_BAD_INPUT, "the scene is past the limit of %d triangles",
                           PT_MAX_TRIANGLES);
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

/* Names the first field that is out of range in a block. `what` and `name` describe the block's owner. */
static pt_status check_ranges(const pt_schema *schema, const void *block, const char *what, const char *name,
                              pt_error *error)
{
    const pt_field *field = pt_schema_find_invalid(schema, block, pt_count(block));
    return field
               ? pt_fail(error, PT_BAD_INPUT, "in %s \"%s\", \"%s\" is out of range", what, name, field->name)
               : PT_OK;
}

static bool settings_fit(const pt_armature *armature, const pt_joint_settings *settings, int bone)
{
    bool fit = settings->chain == 0 || settings->chain <= pt_chain_longest(armature, bone);
    for (int axis = 0; axis < PT_JOINT_AXIS_COUNT; axis++) {
        fit &= settings->limits.low.about[axis] <= settings->limits.high.about[axis];
    }
    return fit;
}

/* Checks the next action of a list in ascending order, and stores it in *previous. */
static bool is_next_action(const pt_document *document, int action, int *previous)
{
    const bool good = action > *previous && action < pt_count(document->actions);
    *previous = action;
    return good;
}

static bool lists_real_actions(const pt_document *document, const pt_constraint *constraint)
{
    bool good = true;
    int previous = PT_NO_ACTION - 1;
    for (int i = 0; i < pt_count(constraint->actions); i++) {
        good &= is_next_action(document, constraint->actions[i], &previous);
    }
    return good;
}

static bool targets_fit(const pt_document *document, const pt_object *object)
{
    const pt_bone *bones = object->armature->bones;
    bool good = true;
    int previous = PT_NO_ACTION - 1;
    for (int i = 0; good && i < pt_count(object->targets); i++) {
        const pt_action_targets *targets = &object->targets[i];
        good = is_next_action(document, targets->action, &previous) &&
               pt_count(targets->joints) == pt_count(bones);
        const bool is_checked = i > 0 && targets->joints == targets[-1].joints;
        for (int bone = 0; good && !is_checked && bone < pt_count(bones); bone++) {
            good = bones[bone].is_joint || !targets->joints[bone].pin.has_position;
        }
    }
    return good;
}

static pt_status check_constraints(const pt_document *document, pt_bone_handle owner, pt_error *error)
{
    const pt_bone *bone = &document->objects[owner.object].armature->bones[owner.bone];
    const pt_constraint *constraints = document->objects[owner.object].joints[owner.bone].constraints;
    for (int i = 0; i < pt_count(constraints); i++) {
        pt_bone_handle handle;
        if (i >= PT_MAX_CONSTRAINTS || !(bone->is_joint || constraints[i].is_hand_over) ||
            !pt_constraint_is_valid(&constraints[i]) || !lists_real_actions(document, &constraints[i]) ||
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

static pt_status check_spring(const pt_object *object, int bone, pt_error *error)
{
    const char *name = object->armature->bones[bone].name;
    const pt_spring *spring = object->joints[bone].spring;
    bool has_names =
        !spring || !spring->centre || pt_armature_find(object->armature, spring->centre) != PT_NO_BONE;
    for (int i = 0; spring && i < pt_count(spring->colliders); i++) {
        has_names &= spring->colliders[i] != NULL;
    }
    if (!has_names) {
        return pt_fail(error, PT_BAD_INPUT,
                       "the spring of \"%s\" names a centre or a collider that is not there", name);
    }
    if (check_ranges(&pt_spring_schema, spring, "the spring of", name, error) != PT_OK) {
        return error->status;
    }
    return check_ranges(&pt_colliders_schema, object->joints[bone].colliders, "the colliders of", name,
                        error);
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
    if (!settings_fit(armature, &object->joints[bone], bone)) {
        return pt_fail(error, PT_BAD_INPUT, "the limits or the chain of \"%s\" are out of range", own->name);
    }
    return check_spring(object, bone, error) == PT_OK ? check_constraints(document, handle, error)
                                                      : error->status;
}

static bool are_within(const float *numbers, float limit)
{
    bool within = true;
    for (int i = 0; within && i < pt_count(numbers); i++) {
        within = fabsf(numbers[i]) <= limit;
    }
    return within;
}

static bool has_valid_easing_and_turns(const pt_curve *curve)
{
    const int64_t keys = pt_count(curve->times);
    return is_absent_or_has(curve->easing, keys * PT_EASING_FLOATS) && are_within(curve->easing, 2) &&
           is_absent_or_has(curve->turns, keys * PT_TURNS_FLOATS) &&
           are_within(curve->turns, (float)pt_radians(360 * (PT_MAX_TURNS + 1))) &&
           (!curve->turns || pt_property_is_rotation(curve->path.property));
}

static bool has_valid_keys(const pt_curve *curve)
{
    const int keys = pt_count(curve->times);
    bool valid = keys > 0 && pt_count(curve->values) == (int64_t)keys * curve->width &&
                 is_absent_or_has(curve->tangents, 2 * (int64_t)pt_count(curve->values)) &&
                 is_absent_or_has(curve->modes, keys) && has_valid_easing_and_turns(curve);
    for (int key = 0; valid && key < keys; key++) {
        const pt_interpolation mode = pt_curve_mode(curve, key);
        valid = (key == 0 || curve->times[key] >= curve->times[key - 1]) && mode < PT_INTERPOLATION_COUNT &&
                (mode != PT_CUBIC || curve->tangents);
    }
    return valid && (curve->interpolation != PT_CUBIC || curve->tangents);
}

static pt_status check_curves(const pt_curve *curves, const char *what, const char *name, pt_error *error)
{
    for (int i = 0; i < pt_count(curves); i++) {
        const pt_property_path path = curves[i].path;
        const int width = pt_property_width(path.property);
        if (!pt_path_is_valid(path) || (width > 0 ? curves[i].width != width : curves[i].width <= 0) ||
            !has_valid_keys(&curves[i])) {
            return pt_fail(error, PT_BAD_INPUT,
                           "in %s \"%s\", the keys of \"%s\" are out of order or miscounted", what, name,
                           path.bone ? path.bone : pt_properties[path.property].name);
        }
    }
    return PT_OK;
}

static pt_status check_rig(const pt_document *document, int index, pt_error *error)
{
    const pt_object *object = &document->objects[index];
    if (check_ranges(&pt_bones_schema, object->armature->bones, "the bones of", object->name, error) !=
            PT_OK ||
        check_ranges(&pt_joint_settings_schema, object->joints, "the joints of", object->name, error) !=
            PT_OK) {
        return error->status;
    }
    if (!targets_fit(document, object)) {
        return pt_fail(error, PT_BAD_INPUT, "a pin of \"%s\" is for an action or a joint that is not there",
                       object->name);
    }
    pt_status status = PT_OK;
    for (int bone = 0; status == PT_OK && bone < pt_count(object->joints); bone++) {
        status = check_bone(document, (pt_bone_handle){index, bone}, error);
    }
    return status;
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
    if (pt_count(object->joints) != pt_count(armature->bones) ||
        !is_joint_or_none(armature, armature->root)) {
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
    if (check_rig(document, index, error) != PT_OK ||
        check_curves(object->edits, "the unkeyed edits of", object->name, error) != PT_OK) {
        return error->status;
    }
    return pt_validate_bindings(armature, object->bindings, error);
}

static pt_status check_keys(const pt_action *action, pt_error *error)
{
    if (check_curves(action->curves, "action", action->name, error) != PT_OK) {
        return error->status;
    }
    return check_curves(action->unplayed_curves, "action", action->name, error);
}

static pt_status check_action(const pt_document *document, const pt_action *action, pt_error *error)
{
    for (int i = 0; i < pt_count(action->strips); i++) {
        const pt_strip *strip = &action->strips[i];
        const int source = pt_document_action_named(document, strip->action);
        if (source == PT_NO_ACTION || document->actions[source].strips ||
            !pt_strip_is_valid(document->actions, strip) || i >= PT_MAX_STRIPS) {
            return pt_fail(error, PT_BAD_INPUT, "in action \"%s\", the strip of \"%s\" is out of range",
                           action->name, strip->action);
        }
    }
    const int lead = action->shot ? pt_document_action_named(document, action->shot) : PT_NO_ACTION;
    if (action->shot && (lead == PT_NO_ACTION || document->actions[lead].shot)) {
        return pt_fail(error, PT_BAD_INPUT, "action \"%s\" is a part of \"%s\", which is no shot",
                       action->name, action->shot);
    }
    if (!pt_contacts_are_valid(action->contacts)) {
        return pt_fail(error, PT_BAD_INPUT, "in action \"%s\", the contacts are out of order or out of range",
                       action->name);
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

static bool view_state_fits(const pt_document *document)
{
    const pt_view_state *view = &document->view_state;
    return !view->given || (view->object >= 0 && view->object < pt_count(document->objects) &&
                            is_joint_or_none(document->objects[view->object].armature, view->joint));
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
    if (status == PT_OK) {
        status =
            check_ranges(&pt_document_schema, document, "the document of", document->objects[0].name, error);
    }
    const char *caption = document->caption;
    if (status == PT_OK && caption && !memchr(caption, '\0', (size_t)pt_count(caption))) {
        return pt_fail(error, PT_BAD_INPUT, "its caption has no end");
    }
    const int samples = document->settings.samples;
    if (status == PT_OK && (!view_state_fits(document) || samples == 2 || samples == 3)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "its active object, active joint or sample count is out of range");
    }
    return status;
}

pt_status pt_validate_strip_lengths(const pt_document *document, pt_error *error)
{
    for (int action = 0; action < pt_count(document->actions); action++) {
        const pt_action *mix = &document->actions[action];
        for (int i = 0; i < pt_count(mix->strips); i++) {
            if (!pt_strip_is_valid(document->actions, &mix->strips[i])) {
                return pt_fail(error, PT_BAD_INPUT, "that would make strip %d of \"%s\" too long", i + 1,
                               mix->name);
            }
        }
    }
    return PT_OK;
}
