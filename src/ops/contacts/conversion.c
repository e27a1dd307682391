#include "ops/contacts/conversion.h"

#include "ops/contacts/places.h"

/* In limb lengths. */
static const float NEGLIGIBLE_DRIFT = 1e-3F;

static void name_twin(const pt_mirror *mirror, const char **name)
{
    const int bone = pt_armature_find(mirror->armature, *name);
    if (bone != PT_NO_BONE && mirror->conversions[bone].needed) {
        pt_text_link_assign(name, mirror->armature->bones[mirror->sides.twins[bone]].name);
    }
}

static bool mirror_contact(const void *context, pt_contact *contact)
{
    name_twin(context, &contact->bone);
    if (!contact->on.object) {
        name_twin(context, &contact->on.bone);
    }
    contact->offset.x = 0 - contact->offset.x;
    contact->drift.x = 0 - contact->drift.x;
    contact->turn.y = 0 - contact->turn.y;
    contact->turn.z = 0 - contact->turn.z;
    return true;
}

bool pt_contacts_mirror(const pt_contact **contacts, const pt_mirror *mirror)
{
    return pt_contacts_map(contacts, mirror_contact, mirror);
}

bool pt_document_has_contacts_on_props(const pt_document *document)
{
    bool found = false;
    for (int action = 0; action < pt_count(document->actions); action++) {
        const pt_contact *contacts = document->actions[action].contacts;
        for (int i = 0; i < pt_count(contacts); i++) {
            found |= contacts[i].on.object != NULL;
        }
    }
    return found;
}

/* How far the action takes a contact's joint during the contact, in the units of its drift. */
static pt_status measure_travel(const pt_document *document, int object, const pt_contact *contact,
                                pt_vec3 *travel, pt_error *error)
{
    const pt_bone_handle joint = {object,
                                  pt_armature_find(document->objects[object].armature, contact->bone)};
    *travel = (pt_vec3){0, 0, 0};
    if (joint.bone == PT_NO_BONE) {
        return PT_OK;
    }
    pt_joint_probe probe;
    pt_joint_sample first;
    pt_joint_sample last;
    const bool good = pt_joint_probe_open(&probe, document, joint, NULL, error) == PT_OK &&
                      pt_joint_probe_sample(&probe, contact->range.first, &first, error) == PT_OK &&
                      pt_joint_probe_sample(&probe, contact->range.last, &last, error) == PT_OK;
    pt_joint_probe_release(&probe);
    if (!good) {
        return error->status;
    }
    *travel =
        pt_vec3_scale(pt_quat_rotate(pt_quat_inverse(first.body), pt_vec3_sub(last.position, first.position)),
                      1 / first.limb_length);
    return PT_OK;
}

pt_status pt_contacts_follow_travel(const pt_document **document, const pt_document *before, int object,
                                    pt_error *error)
{
    if (!pt_document_contacts_of(*document, object)) {
        return PT_OK;
    }
    const pt_contact **link = pt_document_edit_contacts(document, object);
    pt_contact *contacts = link ? pt_block_edit(*link) : NULL;
    if (!contacts) {
        return pt_fail_memory(error);
    }
    *link = contacts;
    for (int i = 0; i < pt_count(contacts); i++) {
        pt_vec3 old_travel;
        pt_vec3 travel;
        contacts[i].range.last =
            pt_minf(contacts[i].range.last, pt_maxf(pt_document_end(*document), contacts[i].range.first));
        if (measure_travel(before, object, &contacts[i], &old_travel, error) != PT_OK ||
            measure_travel(*document, object, &contacts[i], &travel, error) != PT_OK) {
            return error->status;
        }
        if (pt_vec3_distance(travel, old_travel) > NEGLIGIBLE_DRIFT &&
            !pt_bone_reference_is_given(&contacts[i].on)) {
            contacts[i].drift = pt_vec3_add(contacts[i].drift, pt_vec3_sub(travel, old_travel));
            pt_contact_detach_from_keys(&contacts[i]);
        }
    }
    return PT_OK;
}
