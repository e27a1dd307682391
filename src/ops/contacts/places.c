#include "ops/contacts/places.h"

#include "eval/contacts/goal.h"

/* In limb lengths: a cut through a contact from a pin that needs no larger offset is at one of its keys. */
static const float AT_KEY = 1e-3F;

const pt_contact *pt_document_contacts_of(const pt_document *document, int object)
{
    const pt_action *action = pt_document_action_of(document, object);
    return action ? action->contacts : NULL;
}

const pt_contact **pt_document_edit_contacts(const pt_document **document, int object)
{
    pt_action *action = pt_document_edit_action(document, (*document)->objects[object].action);
    return action ? &action->contacts : NULL;
}

static int joint_of(const pt_document *document, int object, const pt_contact *contact)
{
    return pt_armature_find(document->objects[object].armature, contact->bone);
}

/* Opens a probe of the contact's joint, and samples the anchor time. The caller releases the probe. */
static pt_status probe_anchor(pt_joint_probe *probe, const pt_document *document, int object,
                              const pt_contact *contact, pt_joint_sample *anchor, pt_error *error)
{
    const pt_bone_handle joint = {object, joint_of(document, object, contact)};
    const pt_status status = pt_joint_probe_open(probe, document, joint, &contact->on, error);
    return status == PT_OK ? pt_joint_probe_sample(probe, pt_contact_flat_range(contact).first, anchor, error)
                           : status;
}

pt_status pt_contact_place_as_seen(pt_contact *contact, const pt_document *document, int object,
                                   const pt_evaluation *seen, pt_error *error)
{
    pt_joint_probe probe;
    pt_joint_sample anchor;
    const pt_status status = probe_anchor(&probe, document, object, contact, &anchor, error);
    if (status == PT_OK) {
        const pt_joint_sample wanted = pt_joint_probe_read(&probe, seen);
        pt_contact_set_place(contact, &anchor, &wanted);
    }
    pt_joint_probe_release(&probe);
    return status;
}

static float tilt_of(const pt_joint_sample *foot, pt_quat rest_rotation)
{
    return fabsf(pt_quat_rotate(foot->rotation, foot->ball).y - pt_quat_rotate(rest_rotation, foot->ball).y);
}

pt_status pt_contact_land_as_seen(pt_contact *contact, const pt_document *document, int object,
                                  const pt_evaluation *seen, pt_error *error)
{
    pt_joint_probe probe;
    pt_joint_sample anchor;
    const pt_status status = probe_anchor(&probe, document, object, contact, &anchor, error);
    if (status == PT_OK) {
        const pt_joint_sample landing = pt_joint_probe_read(&probe, seen);
        const pt_quat rest = pt_skeleton_rest_rotation(&seen->skeletons[object], probe.limb.joint);
        pt_joint_sample flat = pt_joint_sample_carry(pt_contact_place(contact, &anchor), &landing.carrier);
        flat = tilt_of(&flat, rest) < tilt_of(&landing, rest) ? flat : landing;
        const pt_vec3 pivot = pt_pivot_of(&flat, contact->landing.pivot);
        flat.position = pt_vec3_add(landing.position, pt_vec3_sub(pt_quat_rotate(landing.rotation, pivot),
                                                                  pt_quat_rotate(flat.rotation, pivot)));
        pt_contact_set_place(contact, &anchor, &flat);
    }
    pt_joint_probe_release(&probe);
    return status;
}

pt_status pt_contact_move_place(pt_contact *contact, const pt_document *document, int object,
                                const pt_evaluation *seen, pt_vec3 shift, pt_quat turn, pt_error *error)
{
    pt_joint_probe probe;
    pt_joint_sample anchor;
    const pt_status status = probe_anchor(&probe, document, object, contact, &anchor, error);
    if (status == PT_OK) {
        const pt_affine carrier = pt_joint_probe_read(&probe, seen).carrier;
        pt_joint_sample wanted = pt_joint_sample_carry(pt_contact_place(contact, &anchor), &carrier);
        wanted.position = pt_vec3_add(wanted.position, shift);
        wanted.rotation = pt_quat_mul(turn, wanted.rotation);
        pt_contact_set_place(contact, &anchor, &wanted);
    }
    pt_joint_probe_release(&probe);
    return status;
}

pt_status pt_contact_inherit_place(pt_contact *part, const pt_contact *whole, const pt_document *document,
                                   int object, pt_error *error)
{
    pt_joint_probe probe;
    pt_joint_sample anchor;
    pt_joint_sample goal;
    const pt_active_contact active = {whole, .time = pt_contact_flat_range(part).first, .fade = 1};
    pt_status status = probe_anchor(&probe, document, object, part, &anchor, error);
    if (status == PT_OK) {
        status = pt_contact_goal(&active, &probe, &anchor, &goal, error);
    }
    if (status == PT_OK) {
        pt_contact_set_place(part, &anchor, &goal);
    }
    pt_joint_probe_release(&probe);
    return status;
}

static pt_status split_contact(const pt_document **document, int object, int index, float time,
                               pt_error *error)
{
    const pt_contact *whole = &pt_document_contacts_of(*document, object)[index];
    pt_contact parts[] = {*whole, *whole};
    pt_contact_clip(&parts[0], (pt_time_range){0, time});
    pt_contact_clip(&parts[1], (pt_time_range){time, PT_CONTACT_OPEN});
    if (pt_contact_inherit_place(&parts[0], whole, *document, object, error) != PT_OK ||
        pt_contact_inherit_place(&parts[1], whole, *document, object, error) != PT_OK) {
        return error->status;
    }
    if (whole->from_pin && pt_vec3_length(parts[1].offset) > AT_KEY) {
        const float fade = pt_contact_make(NULL, whole->range).fade_out;
        parts[0].from_pin = parts[1].from_pin = false;
        parts[0].fade_out = parts[1].fade_in = fade;
    }
    const pt_contact **link = pt_document_edit_contacts(document, object);
    return link && pt_contacts_add(link, &parts[0]) && pt_contacts_add(link, &parts[1])
               ? PT_OK
               : pt_fail_memory(error);
}

static pt_status split_at(const pt_document **document, int object, const char *bone, float time,
                          pt_error *error)
{
    for (int i = 0; i < pt_count(pt_document_contacts_of(*document, object)); i++) {
        const pt_contact *contact = &pt_document_contacts_of(*document, object)[i];
        const float margin = pt_minf(time - contact->range.first, contact->range.last - time);
        if (margin > 2 * PT_KEY_TOLERANCE && (!bone || strcmp(bone, contact->bone) == 0) &&
            joint_of(*document, object, contact) != PT_NO_BONE &&
            split_contact(document, object, i, time, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

pt_status pt_split_contacts(const pt_document **document, int object, const char *bone, pt_time_range range,
                            pt_error *error)
{
    const pt_status status = split_at(document, object, bone, range.first, error);
    return status == PT_OK ? split_at(document, object, bone, range.last, error) : status;
}

pt_status pt_clear_contacts(const pt_document **document, int object, const char *bone, pt_time_range range,
                            pt_error *error)
{
    if (pt_split_contacts(document, object, bone, range, error) != PT_OK) {
        return error->status;
    }
    const pt_contact **link = pt_document_edit_contacts(document, object);
    return link && pt_contacts_clear(link, bone, range) ? PT_OK : pt_fail_memory(error);
}

static pt_status keep_place(const pt_document **document, const pt_document *before, int object, int index,
                            pt_error *error)
{
    pt_contact contact = pt_document_contacts_of(*document, object)[index];
    pt_joint_probe probe;
    pt_joint_sample old_anchor;
    pt_joint_sample anchor;
    pt_status status = probe_anchor(&probe, before, object, &contact, &old_anchor, error);
    pt_joint_probe_release(&probe);
    if (status == PT_OK) {
        status = probe_anchor(&probe, *document, object, &contact, &anchor, error);
        pt_joint_probe_release(&probe);
    }
    if (status != PT_OK) {
        return status;
    }
    if (pt_vec3_equal(anchor.position, old_anchor.position) &&
        pt_quat_angle_between(anchor.rotation, old_anchor.rotation) < 1e-6F &&
        memcmp(&anchor.carrier, &old_anchor.carrier, sizeof anchor.carrier) == 0) {
        return PT_OK;
    }
    const pt_joint_sample place = pt_contact_place(&contact, &old_anchor);
    pt_contact_set_place(&contact, &anchor, &place);
    const pt_contact **link = pt_document_edit_contacts(document, object);
    pt_contact *contacts = link ? pt_block_edit(*link) : NULL;
    if (!contacts) {
        return pt_fail_memory(error);
    }
    *link = contacts;
    contacts[index] = contact;
    return PT_OK;
}

static bool acts_in(const pt_contact *contact, pt_time_range range)
{
    return contact->range.first - contact->fade_in <= range.last + PT_KEY_TOLERANCE &&
           contact->range.last + contact->fade_out >= range.first - PT_KEY_TOLERANCE;
}

pt_status pt_keep_contact_places(const pt_document **document, const pt_document *before, pt_time_range range,
                                 pt_error *error)
{
    for (int object = 0; object < pt_min(pt_count(before->objects), pt_count((*document)->objects));
         object++) {
        const bool is_same_action = before->objects[object].action == (*document)->objects[object].action;
        for (int i = 0; is_same_action && i < pt_count(pt_document_contacts_of(*document, object)); i++) {
            const pt_contact *contact = &pt_document_contacts_of(*document, object)[i];
            if (!contact->from_pin && acts_in(contact, range) &&
                joint_of(before, object, contact) != PT_NO_BONE &&
                keep_place(document, before, object, i, error) != PT_OK) {
                return error->status;
            }
        }
    }
    return PT_OK;
}
