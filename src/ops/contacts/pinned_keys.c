#include "ops/contacts/pinned_keys.h"

#include "ops/contacts/places.h"

/* In limb lengths, and radians. */
static const float SAME_PLACE = 2e-3F;
static const float SAME_ROTATION = 2e-3F;
static const float STRAYED = 0.01F;

/* Seconds. A contact does not grow over unmarked keys that are closer, as a capture's frames are. */
static const float FRAME_GAP = 0.05F;

/* How many keys at each end of a contact are tried as its new ends. */
enum { MAX_TRIED_KEYS = 16 };

typedef struct key_state {
    bool is_pinned;   /* a contact starts or ends here */
    bool is_joined;   /* a contact runs from here to the next key */
    bool is_sampled;  /* the members below are known */
    pt_vec3 position; /* of the joint */
    pt_quat rotation;
} key_state;

/* One joint's contacts, while they are fitted to the keys of its limb. */
typedef struct fitter {
    const pt_contact *contacts; /* all that the action has */
    const pt_contact *model;    /* the joint's last contact from a pin */
    float unpinned_time;        /* of a key that has just been stored, or -1 */
    const pt_curve *curve;
    key_state *keys;
    pt_joint_probe probe;
    float limb_length;
    pt_status status;
    pt_error *error;
} fitter;

static const key_state *sampled(fitter *job, int key)
{
    key_state *state = &job->keys[key];
    pt_joint_sample sample;
    if (!state->is_sampled && job->status == PT_OK) {
        job->status = pt_joint_probe_sample(&job->probe, job->curve->times[key], &sample, job->error);
        state->is_sampled = job->status == PT_OK;
        if (state->is_sampled) {
            state->position = sample.position;
            state->rotation = sample.rotation;
            job->limb_length = sample.limb_length;
        }
    }
    return state;
}

static bool is_same_place(fitter *job, int a, int b)
{
    const float distance = pt_vec3_distance(sampled(job, a)->position, sampled(job, b)->position);
    return distance <= SAME_PLACE * job->limb_length;
}

static bool is_same_pose(fitter *job, int a, int b)
{
    return is_same_place(job, a, b) &&
           (!job->model->holds_rotation ||
            pt_quat_angle_between(job->keys[a].rotation, job->keys[b].rotation) <= SAME_ROTATION);
}

static void join(const fitter *job, int first, int last)
{
    job->keys[first].is_pinned = job->keys[last].is_pinned = true;
    for (int key = first; key < last; key++) {
        job->keys[key].is_joined = true;
    }
}

/* Joins the two keys of a contact that are farthest apart among those in one place. The keys between them may
 * be elsewhere: a retime, or a key of other joints, adds such keys. */
static void fit_contact(fitter *job, const pt_contact *contact)
{
    const int first = pt_curve_keys_up_to(job->curve, contact->range.first - PT_KEY_TOLERANCE);
    const int last = pt_curve_keys_up_to(job->curve, contact->range.last + PT_KEY_TOLERANCE) - 1;
    for (int dropped = 0; dropped < pt_min(last - first, MAX_TRIED_KEYS); dropped++) {
        for (int start = first; start <= first + dropped; start++) {
            const int end = start + (last - first - dropped);
            if (is_same_place(job, start, end)) {
                join(job, start, end);
                return;
            }
        }
    }
    const int ends[] = {first, last};
    for (int i = 0; first <= last && i < PT_COUNT_OF(ends); i++) {
        job->keys[ends[i]].is_pinned |=
            pt_contact_length(contact) == 0 ||
            fabsf(job->curve->times[ends[i]] - job->unpinned_time) > PT_KEY_TOLERANCE;
    }
}

/* Whether a contact that the user planted has any of the range. */
static bool is_planted(const pt_contact *contacts, const char *bone, pt_time_range range)
{
    for (int i = pt_contacts_after(contacts, bone, range.last - PT_KEY_TOLERANCE) - 1;
         i >= 0 && strcmp(contacts[i].bone, bone) == 0 &&
         contacts[i].range.last > range.first + PT_KEY_TOLERANCE;
         i--) {
        if (!contacts[i].from_pin) {
            return true;
        }
    }
    return false;
}

static void grow_over(fitter *job, int key)
{
    const key_state *keys = job->keys;
    const pt_time_range range = {job->curve->times[key], job->curve->times[key + 1]};
    const int pinned = keys[key].is_pinned + keys[key + 1].is_pinned;
    if (!keys[key].is_joined && (pinned == 2 || (pinned == 1 && range.last - range.first > FRAME_GAP)) &&
        !is_planted(job->contacts, job->model->bone, range) && is_same_place(job, key, key + 1)) {
        join(job, key, key + 1);
    }
}

static int next_pinned(const fitter *job, int key)
{
    do {
        key++;
    } while (!job->keys[key].is_pinned);
    return key;
}

/* One contact spans as many keys as have the joint in the same pose. */
static int end_of_contact(fitter *job, int first)
{
    int last = job->keys[first].is_joined ? next_pinned(job, first) : first;
    while (job->keys[last].is_joined && is_same_pose(job, first, last) &&
           is_same_pose(job, first, next_pinned(job, last))) {
        last = next_pinned(job, last);
    }
    return last;
}

static pt_contact contact_from_pin(const char *bone, pt_time_range range, bool holds_rotation)
{
    pt_contact contact = pt_contact_make(bone, range);
    contact.fade_in = contact.fade_out = 0;
    contact.from_pin = true;
    contact.holds_rotation = holds_rotation;
    return contact;
}

static bool append_contacts(fitter *job, const pt_contact **fitted)
{
    bool good = true;
    for (int key = 0; good && key < pt_count(job->curve->times);) {
        const int last = job->keys[key].is_pinned ? end_of_contact(job, key) : key;
        const pt_time_range range = {job->curve->times[key], job->curve->times[last]};
        if (job->keys[key].is_pinned && !is_planted(job->contacts, job->model->bone, range)) {
            const pt_contact contact = contact_from_pin(job->model->bone, range, job->model->holds_rotation);
            good = pt_contacts_append(fitted, &contact);
        }
        key = job->keys[last].is_joined ? last : last + 1;
    }
    return good;
}

/* The curve whose keys are those of a joint's limb; NULL if it has none. */
static const pt_curve *limb_curve(const pt_document *document, int object, int joint)
{
    const pt_armature *armature = document->objects[object].armature;
    const pt_limb_joints limb = pt_limb_joints_of(armature, joint);
    const int keyed = limb.middle == PT_NO_BONE ? limb.top : limb.middle;
    return limb.top == limb.end ? NULL
                                : pt_curves_find(pt_document_action_of(document, object)->curves,
                                                 pt_bone_path(armature->bones[keyed].name, PT_ROTATION));
}

/* `document` has no pins, which would hide where the keys have the joint. */
static pt_status fit_joint(fitter *job, const pt_document *document, pt_bone_handle joint,
                           const pt_contact **fitted)
{
    const int key_count = pt_count(job->curve->times);
    job->status = pt_joint_probe_open(&job->probe, document, joint, NULL, job->error);
    job->keys = pt_arena_allocate_zeroed(&job->probe.arena, key_count, sizeof *job->keys);
    if (job->keys) {
        for (const pt_contact *contact = job->contacts; contact <= job->model; contact++) {
            if (contact->from_pin && strcmp(contact->bone, job->model->bone) == 0) {
                fit_contact(job, contact);
            }
        }
        for (int step = 0; step < 2 * (key_count - 1); step++) {
            grow_over(job, step < key_count - 1 ? step : 2 * key_count - 3 - step);
        }
    }
    const bool good = job->keys && append_contacts(job, fitted);
    pt_joint_probe_release(&job->probe);
    return good ? job->status : pt_fail_memory(job->error);
}

static pt_status fit_all(const pt_document *document, int object, float unpinned_time,
                         const pt_contact **fitted, pt_error *error)
{
    const pt_contact *contacts = pt_document_contacts_of(document, object);
    for (int first = 0, end = 0; first < pt_count(contacts); first = end) {
        end = pt_contacts_end_of_bone(contacts, first);
        const int joint = pt_armature_find(document->objects[object].armature, contacts[first].bone);
        fitter job = {.contacts = contacts, .unpinned_time = unpinned_time, .error = error};
        for (int i = first; i < end; i++) {
            if (contacts[i].from_pin && joint != PT_NO_BONE) {
                job.model = &contacts[i];
            } else if (!pt_contacts_append(fitted, &contacts[i])) {
                return pt_fail_memory(error);
            }
        }
        job.curve = job.model ? limb_curve(document, object, joint) : NULL;
        if (job.curve && fit_joint(&job, document, (pt_bone_handle){object, joint}, fitted) != PT_OK) {
            return error->status;
        }
    }
    return pt_contacts_sort(fitted) ? PT_OK : pt_fail_memory(error);
}

static bool has_any_from_pin(const pt_contact *contacts)
{
    bool found = false;
    for (int i = 0; !found && i < pt_count(contacts); i++) {
        found = contacts[i].from_pin;
    }
    return found;
}

static pt_status fit(const pt_document **document, int object, float unpinned_time, pt_error *error)
{
    if (!has_any_from_pin(pt_document_contacts_of(*document, object))) {
        return PT_OK;
    }
    const pt_document *unpinned = pt_block_retain(*document);
    pt_object *own = pt_document_edit_object(&unpinned, object);
    const pt_contact *fitted = NULL;
    pt_status status = own && pt_targets_set_action(&own->targets, own->action, NULL)
                           ? fit_all(unpinned, object, unpinned_time, &fitted, error)
                           : pt_fail_memory(error);
    pt_block_release(unpinned);
    if (status == PT_OK && !pt_contacts_equal(fitted, pt_document_contacts_of(*document, object))) {
        const pt_contact **link = pt_document_edit_contacts(document, object);
        status = link ? PT_OK : pt_fail_memory(error);
        if (link) {
            pt_block_release(*link);
            *link = pt_block_retain(fitted);
        }
    }
    pt_block_release(fitted);
    return status;
}

pt_status pt_fit_pinned_contacts(const pt_document **document, int object, pt_error *error)
{
    return fit(document, object, -1, error);
}

/* False if memory runs out. */
static bool add_from_pin(const pt_document **document, int object, const pt_contact *contact)
{
    const pt_contact **link = pt_document_edit_contacts(document, object);
    return link && pt_contacts_append(link, contact) && pt_contacts_sort(link);
}

pt_status pt_cut_pinned_contact(const pt_document **document, int object, const char *bone, float time,
                                pt_error *error)
{
    const pt_contact *contacts = pt_document_contacts_of(*document, object);
    const int index = pt_contacts_find(contacts, bone, time);
    if (index < 0 || !contacts[index].from_pin ||
        pt_minf(time - contacts[index].range.first, contacts[index].range.last - time) <= PT_KEY_TOLERANCE) {
        return PT_OK;
    }
    pt_contact rest = contacts[index];
    rest.range.first = time;
    return add_from_pin(document, object, &rest) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_hold_between_keys(const pt_document **document, pt_bone_handle joint, pt_time_range keys,
                               bool holds_rotation, bool *is_same, pt_error *error)
{
    const float times[] = {keys.first, keys.last, (keys.first + keys.last) / 2};
    pt_joint_sample samples[PT_COUNT_OF(times)] = {{.limb_length = 0}};
    pt_joint_probe probe = {0};
    pt_status status = pt_joint_probe_open(&probe, *document, joint, NULL, error);
    for (int i = 0; status == PT_OK && i < PT_COUNT_OF(times); i++) {
        status = pt_joint_probe_sample(&probe, times[i], &samples[i], error);
    }
    pt_joint_probe_release(&probe);
    const float length = samples[0].limb_length;
    const char *bone = (*document)->objects[joint.object].armature->bones[joint.bone].name;
    const pt_contact *contacts = pt_document_contacts_of(*document, joint.object);
    *is_same = pt_vec3_distance(samples[0].position, samples[1].position) <= SAME_PLACE * length;
    if (status != PT_OK || !*is_same || keys.last - keys.first <= FRAME_GAP ||
        pt_vec3_distance(samples[0].position, samples[2].position) <= STRAYED * length ||
        pt_contacts_find(contacts, bone, times[2]) >= 0 || is_planted(contacts, bone, keys)) {
        return status;
    }
    const pt_contact contact = contact_from_pin(bone, keys, holds_rotation);
    return add_from_pin(document, joint.object, &contact) ? fit(document, joint.object, -1, error)
                                                          : pt_fail_memory(error);
}

static pt_status note_joint(const pt_document **document, pt_bone_handle joint, float time, pt_error *error)
{
    const pt_object *object = &(*document)->objects[joint.object];
    const pt_ik_target pin = pt_object_target(object, joint.bone)->pin;
    const char *bone = object->armature->bones[joint.bone].name;
    if (pt_cut_pinned_contact(document, joint.object, bone, time, error) != PT_OK) {
        return error->status;
    }
    const pt_contact mark = contact_from_pin(bone, (pt_time_range){time, time}, pin.has_rotation);
    const bool is_marked =
        pin.has_position && !is_planted(pt_document_contacts_of(*document, joint.object), bone, mark.range);
    return !is_marked || add_from_pin(document, joint.object, &mark) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_note_pinned_key(const pt_document **document, int object, const pt_bone_mask *mask, float time,
                             pt_error *error)
{
    const pt_armature *armature = (*document)->objects[object].armature;
    for (int joint = 0; joint < pt_count(armature->bones); joint++) {
        if (pt_bone_mask_contains(mask, armature, armature->bones[joint].parent_joint) &&
            note_joint(document, (pt_bone_handle){object, joint}, time, error) != PT_OK) {
            return error->status;
        }
    }
    return fit(document, object, time, error);
}
