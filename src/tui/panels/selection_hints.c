#include "tui/panels/selection_hints.h"
#include "model/shot_parts.h"

static const char SNAP[] = "choose snap";
static const char CURL[] = "curl selected step";
static const char SPREAD[] = "spread selected step";
static const char RESET[] = "reset only=selected";

static void add(pt_selection_hints *hints, const char *line, const char *label)
{
    if (hints->count < PT_MAX_SELECTION_HINTS) {
        hints->list[hints->count++] = (pt_selection_hint){line, label};
    }
}

static bool has_others_selected(const pt_selection *selection)
{
    return pt_count(selection->marks) > (pt_selection_is_marked(selection, selection->joint) ? 1 : 0);
}

static void add_for_role(pt_selection_hints *hints, pt_role role)
{
    if (role == PT_ROLE_HAND) {
        add(hints, SNAP, "snap");
        add(hints, "swivel step", "elbow");
        add(hints, CURL, "curl");
        add(hints, "go child", "fingers");
    } else if (role == PT_ROLE_FOOT) {
        add(hints, SNAP, "snap");
        add(hints, "swivel step", "knee");
    } else if (role == PT_ROLE_LOWER_ARM || role == PT_ROLE_LOWER_LEG) {
        add(hints, "go middle", role == PT_ROLE_LOWER_ARM ? "hand" : "foot");
        add(hints, SNAP, "snap");
    } else if (role == PT_ROLE_HIPS) {
        add(hints, SNAP, "sit");
    } else if (role == PT_ROLE_HEAD) {
        add(hints, "prompt \"look \"", "look");
        add(hints, "toggle face", "face");
    } else if (pt_role_is_finger(role)) {
        add(hints, CURL, "curl");
        add(hints, SPREAD, "spread");
    } else if (role >= PT_ROLE_SPINE && role <= PT_ROLE_NECK) {
        add(hints, CURL, "curl");
    }
}

static void add_for_limb_part(pt_selection_hints *hints, pt_limb_part part)
{
    if (part == PT_LIMB_HAND || part == PT_LIMB_FOOT) {
        add(hints, SNAP, "snap");
        add(hints, "swivel step", part == PT_LIMB_HAND ? "elbow" : "knee");
    } else if (part == PT_LIMB_HEAD || part == PT_LIMB_TIP || part == PT_LIMB_CURVE || part == PT_LIMB_NONE) {
        add(hints, CURL, "curl");
        if (part == PT_LIMB_TIP) {
            add(hints, "toggle spring", "spring");
        }
        add(hints, "chain longer", "chain");
    }
}

pt_selection_hints pt_selection_hints_of(const pt_editor *editor)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const int joint = editor->selection.joint;
    const pt_bone *bone = &armature->bones[joint];
    pt_selection_hints hints = {0};
    if (pt_editor_target(editor, joint).frozen) {
        add(&hints, "toggle freeze", "unfreeze");
    }
    if (pt_object_is_prop(pt_editor_object(editor)) && pt_count(editor->document->objects) > 1) {
        add(&hints, SNAP, "drop");
        return hints;
    }
    if (has_others_selected(&editor->selection)) {
        add(&hints, "select .", "only this");
        add(&hints, RESET, "reset");
        return hints;
    }
    if (bone->role != PT_ROLE_NONE) {
        add_for_role(&hints, pt_role_on(bone->role, PT_LEFT));
    } else if (joint != armature->root) {
        add_for_limb_part(&hints, bone->limb_part);
    }
    if (pt_role_has_side(bone->role)) {
        add(&hints, "go across", "other side");
    }
    add(&hints, RESET, "reset");
    return hints;
}
