#include "ops/retarget/reference_match.h"

#include <string.h>

#include "ops/retarget/bone_match.h"

typedef struct reference_match {
    const char *object;
    pt_bone_match bones;
} reference_match;

static void retarget_reference(const reference_match *match, pt_bone_reference *reference)
{
    if (!reference->object || !reference->bone || strcmp(reference->object, match->object) != 0) {
        return;
    }
    const int ours =
        pt_bone_match_counterpart(&match->bones, pt_armature_find(match->bones.theirs, reference->bone));
    pt_text_link_assign(&reference->bone, ours == PT_NO_BONE ? NULL : match->bones.ours->bones[ours].name);
}

static bool retarget_holder(const void *match, pt_contact *contact)
{
    retarget_reference(match, &contact->on);
    return true;
}

static bool retarget_object(const reference_match *match, pt_object *object)
{
    retarget_reference(match, &object->parent);
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        const int count = pt_count(object->joints[bone].constraints);
        pt_constraint *constraints = count > 0 ? pt_object_edit_constraints(object, bone) : NULL;
        if (count > 0 && !constraints) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            retarget_reference(match, &constraints[i].target);
            retarget_reference(match, &constraints[i].pole);
        }
    }
    return true;
}

bool pt_retarget_references(const pt_document **document, const pt_armature *character)
{
    if (pt_count((*document)->objects) == 1) {
        return true;
    }
    pt_arena arena = {0};
    reference_match match = {.object = (*document)->objects[0].name};
    bool good = pt_bone_match_find(&match.bones, character, (*document)->objects[0].armature, &arena);
    for (int index = 1; good && index < pt_count((*document)->objects); index++) {
        pt_object *object = pt_document_edit_object(document, index);
        good = object && retarget_object(&match, object);
    }
    for (int index = 0; good && index < pt_count((*document)->actions); index++) {
        if ((*document)->actions[index].contacts) {
            pt_action *action = pt_document_edit_action(document, index);
            good = action && pt_contacts_map(&action->contacts, retarget_holder, &match);
        }
    }
    pt_arena_release(&arena);
    return good;
}
