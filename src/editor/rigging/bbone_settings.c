#include "editor/rigging/bbone_settings.h"

#include "rig/bbone.h"
#include "rig/symmetry.h"

static bool same_bbone(const pt_bbone *a, const pt_bbone *b)
{
    return a->segments == b->segments && a->ease_in == b->ease_in && a->ease_out == b->ease_out &&
           a->roll_in == b->roll_in && a->roll_out == b->roll_out;
}

/* A copy of the armature with other B-Bone settings for one joint. NULL if memory runs out. */
static const pt_armature *with_bbone(const pt_armature *old, int joint, const pt_bbone *bbone)
{
    pt_armature *armature = pt_block_edit(pt_block_retain(old));
    pt_bone *bones = armature ? pt_block_edit(armature->bones) : NULL;
    if (!bones) {
        pt_block_release(armature ? armature : old);
        return NULL;
    }
    armature->bones = bones;
    bones[joint].bbone = *bbone;
    return armature;
}

/* For every object that shares the active object's armature. */
static pt_status set_bbone(pt_editor *editor, int joint, const pt_bbone *bbone, pt_error *error)
{
    if (same_bbone(&pt_editor_object(editor)->armature->bones[joint].bbone, bbone)) {
        return PT_OK;
    }
    const pt_armature *old = pt_block_retain(pt_editor_object(editor)->armature);
    const pt_armature *armature = with_bbone(old, joint, bbone);
    bool good = armature != NULL;
    for (int i = 0; good && i < pt_count(editor->document->objects); i++) {
        if (editor->document->objects[i].armature != old) {
            continue;
        }
        pt_object *user = pt_document_edit_object(&editor->document, i);
        good = user != NULL;
        if (user) {
            pt_block_release(user->armature);
            user->armature = pt_block_retain(armature);
        }
    }
    pt_block_release(armature);
    pt_block_release(old);
    return good ? PT_OK : pt_fail_memory(error);
}

/* Mirroring negates a roll. */
static pt_status set_twin_bbone(pt_editor *editor, int joint, const pt_bbone *bbone, pt_error *error)
{
    pt_arena scratch = {0};
    pt_symmetry sides;
    const bool found = pt_symmetry_find(&sides, pt_editor_object(editor)->armature, &scratch);
    const int twin = found ? sides.twins[joint] : joint;
    pt_arena_release(&scratch);
    if (!found) {
        return pt_fail_memory(error);
    }
    const pt_bbone mirrored = {bbone->segments, bbone->ease_in, bbone->ease_out, 0 - bbone->roll_in,
                               0 - bbone->roll_out};
    return twin == joint ? PT_OK : set_bbone(editor, twin, &mirrored, error);
}

static bool has_connection(const pt_bone *bones, int joint)
{
    bool connected = bones[joint].connected;
    for (int child = joint + 1; child < pt_count(bones); child++) {
        connected |= bones[child].connected && bones[child].parent_joint == joint;
    }
    return connected;
}

static void report_bend(const pt_editor *editor, int joint)
{
    const pt_bone *bones = pt_editor_object(editor)->armature->bones;
    const pt_bbone *bbone = &bones[joint].bbone;
    if (bbone->segments < 2) {
        pt_report(&editor->hooks.notices, "%s is a plain bone", bones[joint].name);
        return;
    }
    pt_report(&editor->hooks.notices, "%s has %d segments, ease %g,%g and roll %.4g,%.4g%s",
              bones[joint].name, bbone->segments, (double)bbone->ease_in, (double)bbone->ease_out,
              pt_degrees((double)bbone->roll_in), pt_degrees((double)bbone->roll_out),
              has_connection(bones, joint) ? "" : "; it stays straight until it is connected to a bone");
}

pt_status pt_editor_set_bbone(pt_editor *editor, int joint, const pt_bbone *bbone, pt_error *error)
{
    const pt_bone *bone = &pt_editor_object(editor)->armature->bones[joint];
    if (bbone->segments > 1 && pt_vec3_length(bone->tail) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" has no length to bend", bone->name);
    }
    if (set_bbone(editor, joint, bbone, error) != PT_OK ||
        (editor->tools.symmetric && set_twin_bbone(editor, joint, bbone, error) != PT_OK)) {
        return error->status;
    }
    report_bend(editor, joint);
    return PT_OK;
}
