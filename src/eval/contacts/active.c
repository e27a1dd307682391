#include "eval/contacts/active.h"

#include "anim/mix.h"

static bool any_has_length(const pt_contact *contacts)
{
    for (int i = 0; i < pt_count(contacts); i++) {
        if (pt_contact_length(&contacts[i]) > 0) {
            return true;
        }
    }
    return false;
}

bool pt_object_has_contacts(const pt_document *document, int object)
{
    const pt_action *action = pt_document_action_of(document, object);
    bool found = action && any_has_length(action->contacts);
    for (int i = 0; action && !found && i < pt_count(action->strips); i++) {
        found = any_has_length(pt_strip_contacts(document->actions, &action->strips[i]));
    }
    return found;
}

bool pt_document_has_contacts(const pt_document *document)
{
    bool found = false;
    for (int object = 0; !found && object < pt_count(document->objects); object++) {
        found = pt_object_has_contacts(document, object);
    }
    return found;
}

typedef struct contact_search {
    const pt_document *document;
    const pt_object *object;
    pt_active_contacts *active;
    pt_arena *arena;
    bool failed;
} contact_search;

/* Keeps the list in the order of the joints. */
static void add_active(contact_search *job, pt_active_contact added)
{
    pt_active_contacts *active = job->active;
    if (added.fade <= 0 || added.influence <= 0) {
        return;
    }
    if (active->count == active->capacity) {
        pt_active_contact *grown = pt_arena_allocate(job->arena, 2 * active->count + 8, sizeof *grown);
        if (!grown) {
            job->failed = true;
            return;
        }
        for (int i = 0; i < active->count; i++) {
            grown[i] = active->list[i];
        }
        *active = (pt_active_contacts){grown, active->count, 2 * active->count + 8};
    }
    int index = active->count++;
    for (; index > 0 && active->list[index - 1].joint > added.joint; index--) {
        active->list[index] = active->list[index - 1];
    }
    active->list[index] = added;
}

/* A fade ends where the joint's neighbouring contact starts, `gap` seconds away. */
static float fade_at(float distance, float seconds, float gap)
{
    const float length = pt_minf(seconds, gap);
    return length > 0 ? 1 - pt_smooth_step(distance / length) : 0;
}

/* Searches from `index` in steps, and stops before `end`. NULL if there is none. */
static const pt_contact *first_with_length(const pt_contact *contacts, int index, int end, int step)
{
    while (index != end && pt_contact_length(&contacts[index]) == 0) {
        index += step;
    }
    return index == end ? NULL : &contacts[index];
}

/* Adds those of one joint's contacts, from `first` to before `end`, that act at `wanted.time`. At its keys, a
 * contact from a pin leaves the joint free to be posed. */
static void add_of_joint(contact_search *job, const pt_contact *contacts, int first, int end,
                         pt_active_contact wanted)
{
    const float time = wanted.time;
    const int next = pt_contacts_after(contacts, contacts[first].bone, time + PT_KEY_TOLERANCE);
    const pt_contact *before = first_with_length(contacts, next - 1, first - 1, -1);
    const pt_contact *after = first_with_length(contacts, next, end, 1);
    if (before && pt_time_range_contains(before->range, time)) {
        const bool is_at_end =
            pt_minf(time - before->range.first, before->range.last - time) <= PT_KEY_TOLERANCE;
        wanted.contact = before;
        wanted.fade = before->from_pin && is_at_end ? 0 : 1;
        add_active(job, wanted);
        return;
    }
    const float gap = before && after ? after->range.first - before->range.last : INFINITY;
    if (before) {
        wanted.contact = before;
        wanted.fade = fade_at(time - before->range.last, before->fade_out, gap);
        add_active(job, wanted);
    }
    if (after) {
        wanted.contact = after;
        wanted.fade = fade_at(after->range.first - time, after->fade_in, gap);
        add_active(job, wanted);
    }
}

/* A strip or a mix takes a joint over from the strips below it, to the extent of `factor`. */
static void weaken_strips(const contact_search *job, int joint, float factor)
{
    for (int i = 0; i < job->active->count; i++) {
        pt_active_contact *lower = &job->active->list[i];
        lower->influence *= lower->joint == joint && lower->strip != PT_NO_STRIP ? 1 - factor : 1;
    }
}

static void weaken_replaced(const contact_search *job, const pt_strip_sample *sample)
{
    for (int i = 0; i < job->active->count; i++) {
        pt_active_contact *lower = &job->active->list[i];
        if (pt_strip_replaces_limb(sample->strip, sample->curves, job->object->armature, lower->joint)) {
            lower->influence *= 1 - sample->influence;
        }
    }
}

/* The change from rest that an additive strip holds has no place to stand on. */
static void add_of_strip(contact_search *job, const pt_action *mix, const pt_strip_sample *sample)
{
    if (sample->influence <= 0 || sample->strip->additive) {
        return;
    }
    weaken_replaced(job, sample);
    const pt_contact *contacts = pt_strip_contacts(job->document->actions, sample->strip);
    for (int first = 0, end = 0; first < pt_count(contacts); first = end) {
        end = pt_contacts_end_of_bone(contacts, first);
        const int joint = pt_armature_find(job->object->armature, contacts[first].bone);
        if (pt_bone_mask_contains(sample->strip->mask, job->object->armature, joint)) {
            const pt_active_contact wanted = {.joint = joint,
                                              .time = sample->time,
                                              .influence = sample->influence *
                                                           job->object->joints[joint].contact_influence,
                                              .strip = (int)(sample->strip - mix->strips)};
            add_of_joint(job, contacts, first, end, wanted);
        }
    }
}

static bool is_limb_edited(const pt_object *object, int joint)
{
    const int parent = object->armature->bones[joint].parent_joint;
    return pt_object_bone_is_edited(object, joint, PT_TRANSLATION) ||
           (parent != PT_NO_BONE && pt_object_bone_is_edited(object, parent, PT_ROTATION));
}

/* Past the end the last pose holds, with the contacts that are part of it, until the limb is posed anew. */
static void add_of_action(contact_search *job, const pt_contact *contacts, float time)
{
    const float last_time = pt_minf(time, pt_document_end(job->document));
    for (int first = 0, end = 0; first < pt_count(contacts); first = end) {
        end = pt_contacts_end_of_bone(contacts, first);
        const int joint = pt_armature_find(job->object->armature, contacts[first].bone);
        if (joint == PT_NO_BONE) {
            continue;
        }
        const bool holds_last_pose =
            time > last_time + PT_KEY_TOLERANCE && pt_contacts_find(contacts, contacts[first].bone, time) < 0;
        const pt_active_contact wanted = {.joint = joint,
                                          .time = holds_last_pose ? last_time : time,
                                          .influence = job->object->joints[joint].contact_influence,
                                          .strip = PT_NO_STRIP};
        if (!holds_last_pose || !is_limb_edited(job->object, joint)) {
            add_of_joint(job, contacts, first, end, wanted);
        }
    }
}

bool pt_active_contacts_find(pt_active_contacts *active, const pt_document *document, int object, float time,
                             pt_arena *arena)
{
    *active = (pt_active_contacts){0};
    const pt_action *action = pt_document_action_of(document, object);
    if (!action) {
        return true;
    }
    contact_search job = {document, &document->objects[object], active, arena, false};
    pt_strip_sample samples[PT_MAX_STRIPS];
    const int count = pt_mix_sample(document->actions, action, time, samples);
    for (int i = 0; i < count; i++) {
        add_of_strip(&job, action, &samples[i]);
    }
    add_of_action(&job, action->contacts, time);
    for (int i = 0; count > 0 && i < active->count; i++) {
        const pt_active_contact *own = &active->list[i];
        weaken_strips(&job, own->joint, own->strip == PT_NO_STRIP ? own->fade * own->influence : 0);
    }
    return !job.failed;
}
