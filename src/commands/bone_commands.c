/* Which bones an armature has, what they are called, and what they hang from. */
#include <string.h>

#include "base/text.h"
#include "editor/armature_edit.h"
#include "editor/selection.h"
#include "ops/repair/repair_rig.h"
#include "ops/rerig/reparent.h"
#include "ops/rest_measurements.h"
#include "rig/side_names.h"

enum { MOST_PIECES = 64 };

/* Shares of the body's height, and of the bone that is extruded. */
static const float LOOSE_LENGTH = 0.1F;
static const float EXTRUDED_LENGTH = 0.6F;

/* A bone to be added. */
typedef struct sketch {
    const char *name;
    bool named; /* by the user, so that the name must be free */
    int parent;
    bool connected;
    pt_bone_use use;
    pt_vec3 head, tail;
} sketch;

static pt_status add_one(pt_armature_edit *job, const sketch *bone, int *added)
{
    pt_error *error = job->call->error;
    if ((bone->named && pt_rig_edit_check_name(&job->edit, bone->name, error) != PT_OK) ||
        pt_rig_edit_add(&job->edit, bone->name, bone->parent, bone->head, bone->tail, added, error) !=
            PT_OK) {
        return error->status;
    }
    job->edit.bones[*added].bone.connected = bone->connected;
    job->edit.bones[*added].bone.use = bone->use;
    return PT_OK;
}

static sketch reflect(const pt_armature_edit *job, const sketch *bone)
{
    const int twin = pt_armature_edit_twin(job, bone->parent);
    sketch other = *bone;
    other.parent = twin == PT_NO_BONE ? bone->parent : twin;
    other.head = bone->connected ? pt_rig_edit_tail(&job->edit, other.parent)
                                 : pt_symmetry_reflect(&job->sides, bone->head);
    other.tail = pt_symmetry_reflect(&job->sides, bone->tail);
    return other;
}

/* With symmetry on, one that is off the middle gets a twin, and names that tell their sides. */
static pt_status add_bones(pt_armature_edit *job, sketch bone, int *added)
{
    const float aside =
        pt_symmetry_offset(&job->sides, bone.head) + pt_symmetry_offset(&job->sides, bone.tail);
    if (!job->call->editor->symmetric || (pt_armature_edit_twin(job, bone.parent) == PT_NO_BONE &&
                                          fabsf(aside) <= 0.02F * pt_vec3_distance(bone.head, bone.tail))) {
        return add_one(job, &bone, added);
    }
    sketch other = reflect(job, &bone);
    pt_buffer names[2] = {{0}, {0}};
    if (!pt_name_mirror(bone.name, &names[1])) {
        const int stem = pt_text_stem_length(bone.name);
        pt_buffer_printf(&names[0], "%.*s.%c", stem, bone.name, aside >= 0 ? 'L' : 'R');
        pt_buffer_printf(&names[1], "%.*s.%c", stem, bone.name, aside >= 0 ? 'R' : 'L');
        bone.name = pt_buffer_text(&names[0]);
    }
    other.name = pt_buffer_text(&names[1]);
    int twin = PT_NO_BONE;
    pt_status status = add_one(job, &bone, added);
    if (status == PT_OK) {
        status = add_one(job, &other, &twin);
    }
    pt_buffer_release(&names[0]);
    pt_buffer_release(&names[1]);
    return status;
}

/* Upright, at the parent's tail or amid the mesh, until the arguments say otherwise. */
static bool place_loose(pt_armature_edit *job, sketch *bone)
{
    const pt_call *call = job->call;
    pt_box box;
    if (pt_object_rest_bounds(call->editor->document, call->editor->object, &box, call->error) != PT_OK) {
        return false;
    }
    const float size = pt_box_longest_side(&box) > 0 ? pt_box_longest_side(&box) : 1;
    const pt_vec3 centre = pt_box_is_empty(&box) ? job->rest.placement.origin : pt_box_centre(&box);
    bone->head = bone->parent == PT_NO_BONE ? pt_affine_point(&job->into_armature, centre)
                                            : pt_rig_edit_tail(&job->edit, bone->parent);
    if (call->count >= 4 && !pt_armature_edit_point(job, 1, &bone->head)) {
        return false;
    }
    bone->tail = pt_vec3_add(bone->head,
                             pt_affine_direction(&job->into_armature, (pt_vec3){0, LOOSE_LENGTH * size, 0}));
    return call->count < 7 || pt_armature_edit_point(job, 4, &bone->tail);
}

static pt_status add_loose(pt_armature_edit *job)
{
    const pt_call *call = job->call;
    const char *parent = pt_call_option(call, "parent", NULL);
    sketch bone = {.name = pt_call_text_or(call, 0, "Bone"), .named = call->count > 0, .parent = PT_NO_BONE};
    int use = 0;
    int added = PT_NO_BONE;
    if ((parent && !pt_call_joint(call, parent, &bone.parent)) || !place_loose(job, &bone) ||
        !pt_call_choice(call, pt_call_option(call, "use", "deform"), PT_USE_NAMES, &use)) {
        return call->error->status;
    }
    bone.use = (pt_bone_use)use;
    call->editor->grip = PT_GRIP_BONE;
    return add_bones(job, bone, &added) == PT_OK ? pt_armature_edit_select(job, added) : call->error->status;
}

/* With symmetry on, a joint whose twin comes later in the selection is done along with that. */
static bool is_left_to_twin(const pt_armature_edit *job, int place)
{
    for (int i = place + 1; i < pt_count(job->selection); i++) {
        if (job->selection[i] == pt_armature_edit_twin(job, job->selection[place])) {
            return true;
        }
    }
    return false;
}

static pt_status extrude(pt_armature_edit *job)
{
    const pt_call *call = job->call;
    int active = PT_NO_BONE;
    if (!pt_call_active_joint(call, &active) ||
        (call->count > 0 && pt_armature_edit_select(job, active) != PT_OK)) {
        return call->error->status;
    }
    int count = 0;
    for (int i = 0; i < pt_count(job->selection); i++) {
        if (is_left_to_twin(job, i)) {
            continue;
        }
        const int parent = job->selection[i];
        const pt_vec3 head = pt_rig_edit_tail(&job->edit, parent);
        sketch bone = {
            .name = call->count ? pt_call_text(call, 0) : job->edit.bones[parent].bone.name,
            .named = call->count > 0,
            .parent = parent,
            .connected = true,
            .use = job->edit.bones[parent].bone.use == PT_USE_CONTROL ? PT_USE_CONTROL : PT_USE_DEFORM,
            .head = head,
            .tail = pt_vec3_lerp(head, pt_rig_edit_head(&job->edit, parent), -EXTRUDED_LENGTH),
        };
        if ((call->count == 4 && !pt_armature_edit_point(job, 1, &bone.tail)) ||
            add_bones(job, bone, &job->selection[count++]) != PT_OK) {
            return call->error->status;
        }
    }
    job->selection = pt_block_resize(job->selection, &pt_ints_type, count);
    call->editor->grip = PT_GRIP_TAIL;
    return PT_OK;
}

/* Whether a joint is in the selection or, with symmetry on, has its twin there. */
static bool is_chosen(const pt_armature_edit *job, int joint)
{
    for (int i = 0; i < pt_count(job->selection); i++) {
        if (job->selection[i] == joint || job->selection[i] == pt_armature_edit_twin(job, joint)) {
            return true;
        }
    }
    return false;
}

static pt_status subdivide(pt_armature_edit *job)
{
    const pt_call *call = job->call;
    int pieces = 2;
    if (call->count > 0 &&
        (!pt_text_to_int(pt_call_text(call, 0), &pieces) || pieces < 2 || pieces > MOST_PIECES)) {
        return pt_fail(call->error, PT_BAD_INPUT, "a bone is cut into 2 to %d pieces, not \"%s\"",
                       MOST_PIECES, pt_call_text(call, 0));
    }
    pt_status status = pt_armature_edit_choose(job, 1) ? PT_OK : call->error->status;
    for (int joint = 0; status == PT_OK && joint < pt_count(job->edit.before->bones); joint++) {
        status =
            is_chosen(job, joint) ? pt_rig_edit_subdivide(&job->edit, joint, pieces, call->error) : PT_OK;
    }
    pt_report(&call->editor->hooks.notices, "The first piece has the weights; `autoweight` shares them out");
    return status;
}

/* Parents come first, so a chain's copy hangs together. */
static pt_status mirror_chosen(pt_armature_edit *job)
{
    if (!pt_armature_edit_choose(job, 0)) {
        return job->call->error->status;
    }
    if (!job->sides.twins && !pt_symmetry_find(&job->sides, job->edit.before, &job->arena)) {
        return pt_fail_memory(job->call->error);
    }
    pt_buffer name = {0};
    pt_status status = PT_OK;
    for (int joint = 0; status == PT_OK && joint < pt_count(job->edit.before->bones); joint++) {
        const pt_bone *bone = &job->edit.before->bones[joint];
        if (!is_chosen(job, joint) || job->sides.twins[joint] != joint) {
            continue;
        }
        pt_buffer_clear(&name);
        const bool has_side = pt_name_mirror(bone->name, &name);
        const int parent =
            bone->parent_joint == PT_NO_BONE ? PT_NO_BONE : job->sides.twins[bone->parent_joint];
        const sketch other = {
            .name = has_side ? pt_buffer_text(&name) : bone->name,
            .parent = parent,
            .connected = bone->connected,
            .use = bone->use,
            .head = pt_symmetry_reflect(&job->sides, pt_rig_edit_head(&job->edit, joint)),
            .tail = pt_symmetry_reflect(&job->sides, pt_rig_edit_tail(&job->edit, joint)),
        };
        status = add_one(job, &other, &job->sides.twins[joint]);
    }
    pt_buffer_release(&name);
    return status == PT_OK && pt_count(job->edit.bones) == pt_count(job->edit.before->bones)
               ? pt_fail(job->call->error, PT_BAD_INPUT, "each of those has a twin already")
               : status;
}

static pt_status delete_chosen(pt_armature_edit *job)
{
    if (!pt_armature_edit_choose(job, 0)) {
        return job->call->error->status;
    }
    for (int joint = 0; joint < pt_count(job->edit.bones); joint++) {
        if (is_chosen(job, joint)) {
            pt_rig_edit_delete(&job->edit, joint);
        }
    }
    return PT_OK;
}

static pt_status set_parent(pt_armature_edit *job)
{
    const pt_call *call = job->call;
    int keeps_offset = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), "connected|offset", &keeps_offset) ||
        !pt_armature_edit_choose(job, 1)) {
        return call->error->status;
    }
    const int count = pt_count(job->selection);
    if (count < 2) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "that needs two joints: mark the child with `toggle mark`, then select its parent");
    }
    const int parent = job->selection[count - 1];
    const int twin_parent =
        pt_armature_edit_twin(job, parent) == PT_NO_BONE ? parent : pt_armature_edit_twin(job, parent);
    for (int i = 0; i < count - 1; i++) {
        const int twin = pt_armature_edit_twin(job, job->selection[i]);
        if ((twin != PT_NO_BONE && twin != parent &&
             pt_rig_edit_set_parent(&job->edit, twin, twin_parent, !keeps_offset, call->error) != PT_OK) ||
            pt_rig_edit_set_parent(&job->edit, job->selection[i], parent, !keeps_offset, call->error) !=
                PT_OK) {
            return call->error->status;
        }
    }
    pt_report(&call->editor->hooks.notices, "%s is now the parent", job->edit.bones[parent].bone.name);
    return pt_armature_edit_select(job, job->selection[0]);
}

static pt_status clear_parent(pt_armature_edit *job)
{
    const pt_call *call = job->call;
    int keeps_parent = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), "clear|disconnect", &keeps_parent) ||
        !pt_armature_edit_choose(job, 1)) {
        return call->error->status;
    }
    for (int joint = 0; joint < pt_count(job->edit.bones); joint++) {
        const int parent = keeps_parent ? pt_rig_edit_parent_joint(&job->edit, joint) : PT_NO_BONE;
        if (is_chosen(job, joint) &&
            pt_rig_edit_set_parent(&job->edit, joint, parent, false, call->error) != PT_OK) {
            return call->error->status;
        }
    }
    return PT_OK;
}

static pt_status set_use(pt_armature_edit *job)
{
    int use = 0;
    if (!pt_call_choice(job->call, pt_call_text(job->call, 0), PT_USE_NAMES, &use) ||
        !pt_armature_edit_choose(job, 1)) {
        return job->call->error->status;
    }
    for (int joint = 0; joint < pt_count(job->edit.bones); joint++) {
        if (is_chosen(job, joint)) {
            job->edit.bones[joint].bone.use = (pt_bone_use)use;
        }
    }
    return PT_OK;
}

/* With symmetry on, a name that tells a side gives the twin the other. */
static pt_status rename_joint(pt_armature_edit *job)
{
    const pt_call *call = job->call;
    const char *name = pt_call_text(call, 1);
    int joint = PT_NO_BONE;
    if (!pt_call_joint(call, pt_call_text(call, 0), &joint)) {
        return call->error->status;
    }
    if (strcmp(name, job->edit.bones[joint].bone.name) == 0) {
        return PT_OK;
    }
    pt_buffer mirrored = {0};
    pt_status status = pt_rig_edit_rename(&job->edit, joint, name, call->error);
    const int twin = pt_armature_edit_twin(job, joint);
    if (status == PT_OK && twin != PT_NO_BONE && pt_name_mirror(name, &mirrored) &&
        pt_rig_edit_find(&job->edit, pt_buffer_text(&mirrored)) != twin) {
        status = pt_rig_edit_rename(&job->edit, twin, pt_buffer_text(&mirrored), call->error);
    }
    pt_buffer_release(&mirrored);
    return status;
}

static pt_status run_add(const pt_call *call)
{
    return pt_call_rig(call, add_loose);
}

static pt_status run_extrude(const pt_call *call)
{
    return pt_call_rig(call, extrude);
}

static pt_status run_subdivide(const pt_call *call)
{
    return pt_call_rig(call, subdivide);
}

static pt_status run_delete(const pt_call *call)
{
    return pt_call_rig(call, delete_chosen);
}

static pt_status run_mirror(const pt_call *call)
{
    return pt_call_rig(call, mirror_chosen);
}

static pt_status run_parent(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int keeps = 0;
    if (!pt_call_choice_option(call, "actions", "follow|keep", &keeps)) {
        return call->error->status;
    }
    const pt_document *old = pt_block_retain(editor->document);
    pt_status status = pt_call_rig(call, set_parent);
    if (status == PT_OK && keeps) {
        status = pt_document_keep_motion(&editor->document, old, editor->object, call->error);
    }
    pt_block_release(old);
    return status;
}

/* The joints may be in another order afterwards, so the selection starts anew. */
static pt_status run_join(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_armature *before = pt_block_retain(pt_editor_object(editor)->armature);
    pt_status status = pt_document_repair_rig(&editor->document, editor->object, call->error);
    const bool has_changed = pt_editor_object(editor)->armature != before;
    pt_block_release(before);
    if (status == PT_OK && has_changed) {
        pt_drag_release(&editor->drag);
        status = pt_editor_activate_object(editor, editor->object, call->error);
    }
    if (status == PT_OK && !has_changed) {
        pt_report(&editor->hooks.notices, "%s",
                  pt_editor_object(editor)->armature->map_is_given
                      ? "A rig whose map was given is left as it is; `humanoid find` drops that map"
                      : "No part is loose");
    }
    return status;
}

static pt_status run_unparent(const pt_call *call)
{
    return pt_call_rig(call, clear_parent);
}

static pt_status run_use(const pt_call *call)
{
    return pt_call_rig(call, set_use);
}

static pt_status run_rename(const pt_call *call)
{
    return pt_call_rig(call, rename_joint);
}

const pt_command pt_bone_commands[] = {
    {"bone add", "[NAME] [X Y Z] [X Y Z] [parent=JOINT] [use=" PT_USE_NAMES "] " PT_FROM_USAGE,
     "Add a bone. Its name comes first, then its head, then its tail.", run_add},
    {"bone extrude", "[NAME] [X Y Z] " PT_FROM_USAGE,
     "Grow a connected bone from each selected tail, or from the active one to a point.", run_extrude},
    {"bone subdivide", "[PIECES] [JOINT...]", "Cut the joints, or the selected ones, into two or more.",
     run_subdivide},
    {"bone mirror", "[JOINT...]",
     "Give the joints, or the selected ones, a twin on the other side if they have none.", run_mirror},
    {"bone delete", "[JOINT...]",
     "Delete the joints, or the selected ones. Their weights and children go to their parents.", run_delete},
    {"bone parent", "connected|offset [JOINT...] [actions=follow|keep]",
     "Hang the joints from the last or active one: with their heads at its tail, or where they are. Actions "
     "can be made to keep their look.",
     run_parent},
    {"bone join", "",
     "Hang the body's loose parts where they belong, as opening a model does. Actions keep their look.",
     run_join},
    {"bone unparent", "clear|disconnect [JOINT...]",
     "Free the joints, or the selected ones, from their parents, or only from the parents' tails.",
     run_unparent},
    {"bone use", PT_USE_NAMES " [JOINT...]",
     "Say whether autoweight takes the joints in. A control gets no weights, and a drag moves it alone.",
     run_use},
    {"rename", "JOINT NAME", "Rename a joint, also in vertex groups, constraints, actions and stored poses.",
     run_rename},
    {"bone rename", "JOINT NAME", "Rename a joint, as rename does.", run_rename},
    {0},
};
