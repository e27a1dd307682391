#include "ops/contacts/plant_feet.h"

#include <string.h>

#include "ops/contacts/places.h"
#include "ops/contacts/stance_contacts.h"

/* Seconds between the frames at which the slide is measured. */
static const float MEASURING_STEP = 0.03F;

static pt_track_span frames_in(const float *times, pt_time_range range)
{
    const pt_curve frames = {.times = times};
    return (pt_track_span){pt_curve_keys_up_to(&frames, range.first - PT_KEY_TOLERANCE),
                           pt_curve_keys_up_to(&frames, range.last + PT_KEY_TOLERANCE) - 1};
}

static const char *name_of(const pt_tracked_foot *foot)
{
    return foot->probe.document->objects[foot->probe.object].armature->bones[foot->probe.limb.joint].name;
}

static pt_status replace_contacts(const pt_document **document, pt_foot_tracks *tracks, pt_tracked_foot *foot,
                                  pt_time_range range, pt_error *error)
{
    const int object = foot->probe.object;
    if (pt_clear_contacts(document, object, name_of(foot), range, error) != PT_OK) {
        return error->status;
    }
    const pt_contact **link = pt_document_edit_contacts(document, object);
    if (!link) {
        return pt_fail_memory(error);
    }
    const pt_track_span span = frames_in(tracks->times, range);
    if (span.first < span.last && pt_append_stance_contacts(link, tracks, foot, span, error) != PT_OK) {
        return error->status;
    }
    return pt_contacts_sort(link) ? PT_OK : pt_fail_memory(error);
}

/* Contacts that were found lower the body, and those that the user made do not unless asked. */
static bool was_found(const pt_contact *contact)
{
    return contact->lowers_body;
}

/* Puts back a contact of the user's, with room for its fades. */
static pt_status restore_contact(const pt_document **document, int object, const pt_contact *contact,
                                 pt_error *error)
{
    const pt_time_range reach = {contact->range.first - contact->fade_in,
                                 contact->range.last + contact->fade_out};
    pt_status status = pt_split_contacts(document, object, contact->bone, reach, error);
    for (int i = pt_count(pt_document_contacts_of(*document, object)) - 1; status == PT_OK && i >= 0; i--) {
        const pt_contact *other = &pt_document_contacts_of(*document, object)[i];
        const float middle = (other->range.first + other->range.last) / 2;
        if (was_found(other) && strcmp(other->bone, contact->bone) == 0 &&
            pt_time_range_contains(reach, middle)) {
            const pt_contact **link = pt_document_edit_contacts(document, object);
            status = link && pt_contacts_remove(link, i) ? PT_OK : pt_fail_memory(error);
        }
    }
    const pt_contact **link = status == PT_OK ? pt_document_edit_contacts(document, object) : NULL;
    return status != PT_OK || (link && pt_contacts_add(link, contact)) ? status : pt_fail_memory(error);
}

static pt_status plant_foot(const pt_document **document, pt_foot_tracks *tracks, pt_tracked_foot *foot,
                            pt_time_range range, pt_planting_report *report, pt_error *error)
{
    const int object = foot->probe.object;
    const pt_contact *old = pt_block_retain(pt_document_contacts_of(*document, object));
    pt_status status = replace_contacts(document, tracks, foot, range, error);
    for (int i = 0; status == PT_OK && i < pt_count(old); i++) {
        if (!was_found(&old[i]) && strcmp(old[i].bone, name_of(foot)) == 0 &&
            old[i].range.first <= range.last && old[i].range.last >= range.first) {
            status = restore_contact(document, object, &old[i], error);
        }
    }
    pt_block_release(old);
    const pt_contact *contacts = pt_document_contacts_of(*document, object);
    int count = 0;
    for (int i = 0; i < pt_count(contacts); i++) {
        count += was_found(&contacts[i]) && strcmp(contacts[i].bone, name_of(foot)) == 0 &&
                 pt_time_range_contains(range, (contacts[i].range.first + contacts[i].range.last) / 2);
    }
    report->contact_count += count;
    report->joint_count += count > 0;
    return status;
}

/* A foot at the frame that was last measured, in the ground's space. */
typedef struct measured_foot {
    int contact; /* its index, or -1 */
    pt_vec3 back, ball;
} measured_foot;

static float level_distance(pt_vec3 a, pt_vec3 b)
{
    return pt_vec3_length((pt_vec3){a.x - b.x, 0, a.z - b.z});
}

static void measure_foot(const pt_foot_tracks *tracks, const pt_tracked_foot *foot,
                         const pt_evaluation *posed, pt_track_span step, measured_foot *last,
                         pt_planting_report *report)
{
    const pt_foot_track *track = &foot->track;
    const pt_skeleton *skeleton = &posed->skeletons[foot->probe.object];
    const float time = tracks->times[step.last];
    const measured_foot now = {
        pt_contacts_find(pt_document_contacts_of(posed->document, foot->probe.object), name_of(foot), time),
        pt_vec3_mul_add(skeleton->world[foot->probe.limb.joint].origin, tracks->ground_velocity, -time),
        pt_vec3_mul_add(pt_limb_ball(skeleton, &foot->probe.limb), tracks->ground_velocity, -time)};
    if (foot->is_chosen && step.first >= 0 && now.contact >= 0 && now.contact == last->contact &&
        was_found(&pt_document_contacts_of(posed->document, foot->probe.object)[now.contact])) {
        report->slide_before += pt_minf(level_distance(track->back[step.first], track->back[step.last]),
                                        level_distance(track->ball[step.first], track->ball[step.last]));
        report->slide_after +=
            pt_minf(level_distance(last->back, now.back), level_distance(last->ball, now.ball));
    }
    if (foot->probe.limb.top != foot->probe.limb.end) {
        report->body_drop = pt_maxf(report->body_drop,
                                    foot->top[step.last].y - skeleton->world[foot->probe.limb.top].origin.y);
    }
    *last = now;
}

static pt_status measure(const pt_document *document, pt_foot_tracks *tracks, pt_track_span span,
                         pt_planting_report *report, pt_error *error)
{
    measured_foot *feet = pt_arena_allocate_zeroed(&tracks->arena, tracks->count, sizeof *feet);
    const pt_document *unedited =
        feet ? pt_document_without_edits(document, tracks->feet[0].probe.object) : NULL;
    if (!unedited) {
        return pt_fail_memory(error);
    }
    pt_evaluation posed = {0};
    pt_status status = PT_OK;
    for (pt_track_span step = {-1, span.first}; status == PT_OK && step.last <= span.last; step.last++) {
        if (step.first >= 0 && tracks->times[step.last] - tracks->times[step.first] < MEASURING_STEP) {
            continue;
        }
        status = pt_evaluate_bones(&posed, unedited, tracks->times[step.last], error);
        for (int i = 0; status == PT_OK && i < tracks->count; i++) {
            measure_foot(tracks, &tracks->feet[i], &posed, step, &feet[i], report);
        }
        step.first = step.last;
    }
    pt_evaluation_release(&posed);
    pt_block_release(unedited);
    return status;
}

pt_status pt_plant_feet(const pt_document **document, int object, const pt_key_selection *selection,
                        pt_planting_report *report, pt_error *error)
{
    pt_foot_tracks tracks;
    pt_status status = pt_foot_tracks_open(&tracks, *document, object, selection->mask, error);
    *report = (pt_planting_report){.is_in_place = pt_vec3_length(tracks.ground_velocity) > 0};
    for (int i = 0; status == PT_OK && i < tracks.count; i++) {
        if (tracks.feet[i].is_chosen) {
            status = plant_foot(document, &tracks, &tracks.feet[i], selection->range, report, error);
        }
    }
    if (status == PT_OK) {
        status = measure(*document, &tracks, frames_in(tracks.times, selection->range), report, error);
    }
    pt_foot_tracks_release(&tracks);
    return status;
}
