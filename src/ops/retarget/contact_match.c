#include "ops/retarget/contact_match.h"

#include "ops/retarget/bone_match.h"

static bool retarget_contact(const void *context, pt_contact *contact)
{
    const pt_bone_match *match = context;
    const int joint = pt_bone_match_counterpart(match, pt_armature_find(match->theirs, contact->bone));
    if (joint == PT_NO_BONE || contact->from_pin || pt_bone_reference_is_given(&contact->on)) {
        return false;
    }
    pt_text_link_assign(&contact->bone, match->ours->bones[joint].name);
    contact->offset = (pt_vec3){0, 0, 0};
    contact->turn = PT_QUAT_IDENTITY;
    return true;
}

bool pt_contacts_retarget(const pt_contact **contacts, const pt_armature *source,
                          const pt_armature *character)
{
    pt_arena arena = {0};
    pt_bone_match match;
    const bool good = !*contacts || (pt_bone_match_find(&match, character, source, &arena) &&
                                     pt_contacts_map(contacts, retarget_contact, &match));
    pt_arena_release(&arena);
    return good;
}
