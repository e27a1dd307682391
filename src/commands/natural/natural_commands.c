/* Switching natural posing on and off. */
#include "commands/groups.h"

static pt_status set_natural(pt_editor *editor, bool is_on)
{
    editor->tools.natural = is_on;
    editor->tools.chose_natural = true;
    pt_drag_release(&editor->drag);
    pt_report(&editor->hooks.notices, "%s",
              is_on ? "Natural posing is on: the whole body follows a drag"
                    : "Natural posing is off: a drag rotates only the joint's chain");
    return PT_OK;
}

static pt_status natural(const pt_call *call)
{
    int is_on = 0;
    if (pt_call_choice_argument(call, 0, "off|on", &is_on) != PT_OK) {
        return call->error->status;
    }
    return set_natural(call->editor, is_on);
}

static pt_status toggle_natural(const pt_call *call)
{
    return set_natural(call->editor, !call->editor->tools.natural);
}

const pt_command pt_natural_commands[] = {
    {"natural", "on|off",
     "Move the character as a whole body: within human ranges, in balance, with its feet on the floor and "
     "its "
     "limbs outside its trunk. It is on in the poser, and off in scripts.",
     natural},
    {"toggle natural", "", "Switch natural posing on or off.", toggle_natural},
    {0},
};
