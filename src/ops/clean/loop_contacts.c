#include "ops/clean/loop_contacts.h"

#include "eval/evaluate.h"
#include "ops/contacts/places.h"
#include "ops/contacts/plant_feet.h"

/* Centimetres. */
static const float OPEN_SEAM = 0.02F;

/* The action as it was when its keys had just been closed. */
typedef struct closed_loop {
    pt_clean_target target;
    pt_clip clip;
    pt_evaluation ends[2]; /* with the contacts */
} closed_loop;

static bool is_open(const closed_loop *loop, int bone)
{
    const float times[] = {loop->clip.range.first, loop->clip.range.last};
    pt_vec3 moves[2];
    for (int i = 0; i < 2; i++) {
        const pt_affine keyed =
            pt_clip_world(&loop->clip, loop->clip.curves, pt_clip_node_of(bone), times[i]);
        moves[i] = pt_vec3_sub(loop->ends[i].skeletons[loop->target.object].world[bone].origin, keyed.origin);
    }
    return pt_vec3_distance(moves[0], moves[1]) > OPEN_SEAM * loop->clip.centimetre;
}

/* Widens a range by one bone's contacts that reach it with their fades, and by those that reach these. False
 * if one of them follows a pin or a prop, which planting would not find again. */
static bool cover_contacts(const pt_contact *contacts, int count, pt_time_range *range)
{
    bool is_plain = true;
    for (int i = 0; i < 2 * count; i++) {
        const pt_contact *contact = &contacts[i < count ? i : 2 * count - 1 - i];
        const pt_time_range reach = {contact->range.first - contact->fade_in,
                                     contact->range.last + contact->fade_out};
        if (reach.first <= range->last + PT_KEY_TOLERANCE && reach.last >= range->first - PT_KEY_TOLERANCE) {
            *range = (pt_time_range){pt_minf(reach.first, range->first), pt_maxf(reach.last, range->last)};
            is_plain &= !contact->from_pin && !contact->on.object && !contact->on.bone;
        }
    }
    return is_plain;
}

static pt_status plant_range(const pt_document **document, const closed_loop *loop, const char *bone,
                             pt_time_range range, pt_error *error)
{
    pt_bone_mask *mask = pt_block_create(&pt_bone_mask_type, 1);
    if (!mask) {
        return pt_fail_memory(error);
    }
    *mask = (pt_bone_mask){pt_block_retain(bone), true};
    const pt_key_selection keys = {
        {pt_maxf(range.first, loop->clip.range.first), pt_minf(range.last, loop->clip.range.last)},
        mask,
        loop->clip.object->armature};
    pt_planting_report ignored;
    pt_status status = PT_OK;
    if (keys.range.last > keys.range.first &&
        (pt_clear_contacts(document, loop->target.object, bone, keys.range, error) != PT_OK ||
         pt_plant_feet(document, loop->target.object, &keys, &ignored, error) != PT_OK)) {
        status = error->status;
    }
    pt_block_release(mask);
    return status;
}

/* The contacts are those of one bone. */
static pt_status replant_bone(const pt_document **document, const closed_loop *loop,
                              const pt_contact *contacts, int count, int *replanted, pt_error *error)
{
    const pt_armature *armature = loop->clip.object->armature;
    const int bone = pt_armature_find(armature, contacts->bone);
    const pt_limb_part part = bone == PT_NO_BONE ? PT_LIMB_NONE : armature->bones[bone].limb_part;
    pt_time_range head = {loop->clip.range.first, loop->clip.range.first};
    pt_time_range tail = {loop->clip.range.last, loop->clip.range.last};
    if ((part != PT_LIMB_FOOT && part != PT_LIMB_HAND) ||
        !pt_bone_mask_contains(loop->clip.mask, armature, bone) || !is_open(loop, bone) ||
        !cover_contacts(contacts, count, &head) || !cover_contacts(contacts, count, &tail)) {
        return PT_OK;
    }
    ++*replanted;
    if (plant_range(document, loop, contacts->bone, head, error) != PT_OK) {
        return error->status;
    }
    return tail.first > head.last ? plant_range(document, loop, contacts->bone, tail, error) : PT_OK;
}

pt_status pt_loop_replant(const pt_document **document, pt_clean_target target, int *replanted,
                          pt_error *error)
{
    if (pt_count(pt_document_contacts_of(*document, target.object)) == 0) {
        return PT_OK;
    }
    target.document = pt_document_without_edits(*document, target.object);
    if (!target.document) {
        return pt_fail_memory(error);
    }
    closed_loop loop = {.target = target};
    pt_status status = pt_clip_open(&loop.clip, &target, error);
    for (int i = 0; status == PT_OK && i < 2; i++) {
        status = pt_evaluate_bones(&loop.ends[i], target.document,
                                   i == 0 ? target.range.first : target.range.last, error);
    }
    const pt_contact *contacts = pt_document_contacts_of(target.document, target.object);
    for (int first = 0, end = 0; status == PT_OK && first < pt_count(contacts); first = end) {
        end = pt_contacts_end_of_bone(contacts, first);
        status = replant_bone(document, &loop, contacts + first, end - first, replanted, error);
    }
    pt_evaluation_release(&loop.ends[0]);
    pt_evaluation_release(&loop.ends[1]);
    pt_clip_release(&loop.clip);
    pt_block_release(target.document);
    return status;
}

pt_status pt_loop_detach_lasting_contacts(const pt_document **document, pt_clean_target target, bool *has_any,
                                          pt_error *error)
{
    *has_any = false;
    for (int i = 0; i < pt_count(pt_document_contacts_of(*document, target.object)); i++) {
        const pt_contact *contact = &pt_document_contacts_of(*document, target.object)[i];
        const bool lasts = pt_time_range_contains(contact->range, target.range.first) &&
                           pt_time_range_contains(contact->range, target.range.last);
        *has_any |= lasts;
        if (!lasts || !contact->from_pin) {
            continue;
        }
        const pt_contact **link = pt_document_edit_contacts(document, target.object);
        pt_contact *contacts = link ? pt_block_edit(*link) : NULL;
        if (!contacts) {
            return pt_fail_memory(error);
        }
        *link = contacts;
        pt_contact_detach_from_keys(&contacts[i]);
    }
    return PT_OK;
}
