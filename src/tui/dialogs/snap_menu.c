#include "tui/dialogs/snap_menu.h"

#include <stdio.h>

#include "editor/snap/snapping.h"

static void add_object_entries(pt_choice_menu *menu, const pt_editor *editor)
{
    pt_choice_menu_add(menu, 'd', "drop", "drop");
    pt_choice_menu_add(menu, 'f', "floor", "drop on=floor");
    if (!pt_armature_is_humanoid(pt_editor_object(editor)->armature)) {
        pt_choice_menu_add(menu, 's', "sit on it", "sit");
    }
}

static void add_surface_entries(pt_choice_menu *menu)
{
    pt_choice_menu_add(menu, 'd', "down", "snap down");
    pt_choice_menu_add(menu, 'f', "floor", "snap floor");
    pt_choice_menu_add(menu, 'n', "near", "snap near");
    pt_choice_menu_add(menu, 't', "to...", "prompt \"snap \"");
}

/* An elbow is offered for the hand too, and crossing for any joint, on that joint's side. */
static void add_humanoid_entries(pt_choice_menu *menu, pt_role role)
{
    const char *side = pt_role_has_side(role) && pt_role_side(role) == PT_LEFT ? "Left" : "Right";
    char line[sizeof menu->entries->line];
    if (pt_role_on(role, PT_LEFT) == PT_ROLE_HAND) {
        pt_choice_menu_add(menu, 'c', "chin", "snap chin");
        pt_choice_menu_add(menu, 'h', "hip", "snap hip");
        pt_choice_menu_add(menu, 'k', "knee", "snap knee");
    }
    if (pt_role_on(role, PT_LEFT) == PT_ROLE_HAND || pt_role_on(role, PT_LEFT) == PT_ROLE_LOWER_ARM) {
        snprintf(line, sizeof line, "snap knee joint=@%sLowerArm", side);
        pt_choice_menu_add(menu, 'e', "elbow", line);
    }
    pt_choice_menu_add(menu, 's', "sit", "sit");
    snprintf(line, sizeof line, "snap knee joint=@%sLowerLeg", side);
    pt_choice_menu_add(menu, 'x', "cross", line);
    if (pt_role_on(role, PT_LEFT) != PT_ROLE_HAND) {
        pt_choice_menu_add(menu, 'g', "ground", "sit floor");
        pt_choice_menu_add(menu, 'k', "kneel",
                           pt_role_has_side(role) && pt_role_side(role) == PT_LEFT ? "kneel left"
                                                                                   : "kneel right");
    }
}

pt_status pt_snap_menu_open(pt_choice_menu *menu, const pt_call *call)
{
    const pt_editor *editor = call->editor;
    const pt_armature *armature = pt_editor_object(editor)->armature;
    menu->count = 0;
    if (pt_editor_snaps_object(editor)) {
        add_object_entries(menu, editor);
    } else {
        add_surface_entries(menu);
        if (pt_armature_is_humanoid(armature)) {
            add_humanoid_entries(menu, armature->bones[editor->selection.joint].role);
        }
    }
    pt_buffer text = {0};
    for (int i = 0; i < menu->count; i++) {
        pt_buffer_printf(&text, "%s%c:%s", i > 0 ? " " : "", menu->entries[i].key, menu->entries[i].label);
    }
    pt_report(&editor->hooks.notices, "Snap? %s", pt_buffer_text(&text));
    pt_buffer_release(&text);
    return PT_OK;
}
