#include "editor/rigging/weight_paint.h"

static pt_status store(pt_vertex_selection *vertices, pt_error *error)
{
    return pt_object_weights_store(&vertices->object, &vertices->edit.weights, &vertices->editor->document,
                                   &vertices->arena, error);
}

static pt_status store_and_report(pt_vertex_selection *vertices, pt_error *error)
{
    if (store(vertices, error) != PT_OK) {
        return error->status;
    }
    int count = 0;
    for (int vertex = 0; vertex < vertices->edit.weights.count; vertex++) {
        count += !pt_weight_rows_equal(pt_weight_row_of(&vertices->object.weights, vertex),
                                       pt_weight_row_of(&vertices->edit.weights, vertex));
    }
    pt_report(&vertices->editor->hooks.notices, "Changed the weights of %d %s", count,
              count == 1 ? "vertex" : "vertices");
    return PT_OK;
}

static bool takes_weights(const pt_object_weights *weights, int bone)
{
    const pt_bone *joint = &weights->rest.armature->bones[bone];
    return joint->is_joint && joint->use != PT_USE_CONTROL && pt_object_weights_can_bind(weights, bone);
}

/* A joint that the mask names alone gives heat whatever the old weights suggest. The other joints in the mask
 * give heat if they seem to deform the mesh. */
static void restrict_roles_to_mask(const pt_object_weights *weights, const pt_bone_mask *mask,
                                   pt_heat_role *roles)
{
    const pt_armature *armature = weights->rest.armature;
    for (int bone = 0; mask && bone < pt_count(armature->bones); bone++) {
        const bool is_in_mask = pt_bone_mask_contains(mask, armature, bone) && takes_weights(weights, bone);
        if (!is_in_mask) {
            roles[bone] = PT_HEAT_NONE;
        } else if (roles[bone] == PT_HEAT_NONE) {
            roles[bone] = PT_HEAT_GUESS;
        }
    }
    for (int i = 0; i < pt_count(mask); i++) {
        const int bone = pt_armature_find(armature, mask[i].bone);
        roles[bone] = mask[i].alone && takes_weights(weights, bone) ? PT_HEAT_ALWAYS : roles[bone];
    }
}

static pt_status check_any_bone_gives_heat(const pt_armature *armature, const pt_heat_role *roles,
                                           pt_error *error)
{
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        if (roles[bone] != PT_HEAT_NONE) {
            return PT_OK;
        }
    }
    return pt_fail(error, PT_BAD_INPUT, "there is no joint to give weights to; %s",
                   pt_armature_joint_count(armature) == 0 ? "`fit` makes a skeleton" : "controls take none");
}

/* A bone that the user added for a cape or a sword would otherwise take the body's skin unnoticed. */
static void warn_of_props(const pt_editor *editor, int props)
{
    const pt_object *object = pt_editor_object(editor);
    bool has_new_bones = false;
    for (int bone = 0; bone < pt_count(object->armature->bones); bone++) {
        const pt_bone *joint = &object->armature->bones[bone];
        has_new_bones |= joint->use == PT_USE_DEFORM && !joint->was_weighted;
    }
    pt_buffer names = {0};
    for (int i = 0; has_new_bones && props > 0 && i < pt_count(object->bindings); i++) {
        if (pt_binding_is_prop(object, i) && !object->bindings[i].backdrop && !object->bindings[i].hidden) {
            pt_buffer_printf(&names, "%s%s", names.size ? ", " : "", object->bindings[i].node);
        }
    }
    if (names.size > 0) {
        pt_report(&editor->load.warnings, "rigid meshes get weights only by mesh=NAME: %s",
                  pt_buffer_text(&names));
    }
    pt_buffer_release(&names);
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static void report_heat(const pt_editor *editor, const pt_heat_result *heat, int props)
{
    pt_buffer text = {0};
    pt_buffer_printf(&text, "Weighted %d part%s to %d joint%s", heat->part_count, plural(heat->part_count),
                     heat->bone_count, plural(heat->bone_count));
    if (heat->part_count > 1 || heat->occluded_parts > 0) {
        pt_buffer_printf(&text, ": %d small and rigid, %d fell back on what is nearest", heat->rigid_parts,
                         heat->occluded_parts);
    }
    if (props > 0) {
        pt_buffer_printf(&text, "; left %d prop%s alone", props, plural(props));
    }
    pt_report(&editor->hooks.notices, "%s", pt_buffer_text(&text));
    pt_buffer_release(&text);
}

pt_status pt_weight_paint_automatic(pt_vertex_selection *vertices, const pt_bone_mask *mask,
                                    int max_influences, pt_error *error)
{
    pt_heat_role *roles = pt_object_weights_heat_roles(&vertices->object, &vertices->arena);
    if (!roles) {
        return pt_fail_memory(error);
    }
    restrict_roles_to_mask(&vertices->object, mask, roles);
    const pt_heat_request request = {.mesh = &vertices->shell,
                                     .rest = &vertices->object.rest,
                                     .roles = roles,
                                     .max_influences = max_influences};
    pt_heat_result heat;
    if (check_any_bone_gives_heat(vertices->object.rest.armature, roles, error) != PT_OK ||
        pt_bone_heat(&request, vertices->editor->pool, &vertices->arena, &heat, error) != PT_OK) {
        return error->status;
    }
    report_heat(vertices->editor, &heat, vertices->props_left_out);
    warn_of_props(vertices->editor, vertices->props_left_out);
    if (!pt_weights_blend(&vertices->edit, &heat.weights, max_influences)) {
        return pt_fail_memory(error);
    }
    return store(vertices, error);
}

/* The joint that takes the weight that a vertex's only joint gives up: the nearest ancestor, or else a child.
 */
static int fallback_joint(const pt_object_weights *weights, int joint)
{
    const pt_bone *bones = weights->rest.armature->bones;
    for (int above = bones[joint].parent_joint; above != PT_NO_BONE; above = bones[above].parent_joint) {
        if (takes_weights(weights, above)) {
            return above;
        }
    }
    for (int below = joint + 1; below < pt_count(bones); below++) {
        if (bones[below].parent_joint == joint && takes_weights(weights, below)) {
            return below;
        }
    }
    return PT_NO_BONE;
}

pt_status pt_weight_paint_assign(pt_vertex_selection *vertices, int joint, float weight, pt_assign_mode mode,
                                 pt_error *error)
{
    const pt_bone *bone = &vertices->object.rest.armature->bones[joint];
    if (weight > 0 && mode != PT_ASSIGN_SUBTRACT && !takes_weights(&vertices->object, joint)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is %s, and takes no weights", bone->name,
                       bone->use == PT_USE_CONTROL ? "a control" : "scaled flat at rest");
    }
    if (!pt_weights_assign(&vertices->edit, joint, weight, mode, fallback_joint(&vertices->object, joint))) {
        return pt_fail_memory(error);
    }
    return store_and_report(vertices, error);
}

pt_status pt_weight_paint_smooth(pt_vertex_selection *vertices, int repeats, pt_error *error)
{
    if (!pt_weights_smooth(&vertices->edit, repeats)) {
        return pt_fail_memory(error);
    }
    return store_and_report(vertices, error);
}

pt_status pt_weight_paint_mirror(pt_vertex_selection *vertices, bool from_left, pt_error *error)
{
    const pt_armature *armature = vertices->object.rest.armature;
    pt_symmetry sides;
    if (!pt_symmetry_find(&sides, armature, &vertices->arena)) {
        return pt_fail_memory(error);
    }
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        sides.twins[bone] = takes_weights(&vertices->object, sides.twins[bone]) ? sides.twins[bone] : bone;
    }
    sides.left = pt_quat_rotate(pt_armature_upright(armature).rotation, sides.left);
    if (!pt_weights_mirror(&vertices->edit, &sides, from_left)) {
        return pt_fail_memory(error);
    }
    return store_and_report(vertices, error);
}

pt_status pt_weight_paint_normalise(pt_vertex_selection *vertices, int joint, pt_error *error)
{
    if (pt_weights_strongest(&vertices->edit, joint) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" has no weight on these vertices",
                       vertices->object.rest.armature->bones[joint].name);
    }
    if (!pt_weights_normalise(&vertices->edit, joint)) {
        return pt_fail_memory(error);
    }
    return store_and_report(vertices, error);
}

pt_status pt_weight_paint_trim(pt_vertex_selection *vertices, float min_weight, int max_influences,
                               pt_error *error)
{
    if (!pt_weights_trim(&vertices->edit, min_weight, max_influences)) {
        return pt_fail_memory(error);
    }
    return store_and_report(vertices, error);
}
