#include "ops/action_references.h"

#include <string.h>

bool pt_document_find_strip_playing(const pt_document *document, int action, pt_strip_ref *found)
{
    const pt_action *actions = document->actions;
    for (int mix = 0; mix < pt_count(actions); mix++) {
        for (int strip = 0; strip < pt_count(actions[mix].strips); strip++) {
            if (strcmp(actions[mix].strips[strip].action, actions[action].name) == 0) {
                *found = (pt_strip_ref){mix, strip};
                return true;
            }
        }
    }
    return false;
}

/* False if memory runs out. */
static bool rename_in_strips(pt_action *mix, const char *old_name, const char *name)
{
    pt_strip *strips = pt_block_edit(mix->strips);
    if (!strips) {
        return false;
    }
    mix->strips = strips;
    for (int i = 0; i < pt_count(strips); i++) {
        if (strcmp(strips[i].action, old_name) == 0) {
            pt_text_link_assign(&strips[i].action, name);
        }
    }
    return true;
}

pt_status pt_document_rename_action(const pt_document **document, int action, const char *name,
                                    pt_error *error)
{
    pt_action *actions = pt_document_edit_action(document, 0);
    const char *block = actions ? pt_block_from_text(name) : NULL;
    if (!block) {
        return pt_fail_memory(error);
    }
    bool good = true;
    for (int i = 0; good && i < pt_count(actions); i++) {
        good = !actions[i].strips || rename_in_strips(&actions[i], actions[action].name, block);
        if (actions[i].original && strcmp(actions[i].original, actions[action].name) == 0) {
            pt_text_link_assign(&actions[i].original, block);
        }
        if (actions[i].shot && strcmp(actions[i].shot, actions[action].name) == 0) {
            pt_text_link_assign(&actions[i].shot, block);
        }
    }
    pt_text_link_assign(&actions[action].original, NULL); /* a renamed copy is the user's own */
    pt_block_release(actions[action].name);
    actions[action].name = block;
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_document_delete_unused_action(const pt_document **document, int action, pt_error *error)
{
    pt_strip_ref user;
    if (pt_document_find_strip_playing(*document, action, &user)) {
        return pt_fail(error, PT_BAD_INPUT, "strip %d of \"%s\" plays it; delete that first", user.strip + 1,
                       (*document)->actions[user.mix].name);
    }
    return pt_document_delete_action(document, action, error);
}
