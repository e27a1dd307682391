#include "editor/keys/overlap.h"

#include "anim/curve_edit.h"
#include "anim/curve_shift.h"
#include "base/limits.h"
#include "editor/actions.h"
#include "editor/keys/key_placement.h"
#include "editor/keys/sheet_selection.h"
#include "editor/seeking.h"
#include "eval/cycle.h"
#include "model/shot_parts.h"
#include "ops/shot/holders.h"

/* How far the last key of a loop may be from the first: in radians, or as a fraction of the value. */
static const float SEAM_TOLERANCE = 0.01F;

typedef struct overlap_job {
    const pt_overlap *overlap;
    const pt_armature *armature;
    bool loops;
    pt_key_loop loop;
    bool has_cut; /* motion that would come before time 0 has been dropped */
} overlap_job;

/* Whether a key of a bone's transform differs from the curve's first. */
static bool differs_from_first(const pt_curve *curve, int key)
{
    const float *first = pt_curve_value(curve, 0);
    const float *value = pt_curve_value(curve, key);
    if (pt_property_is_rotation(curve->path.property)) {
        return pt_quat_angle_between(pt_quat_normalize(pt_quat_from_floats(first)),
                                     pt_quat_normalize(pt_quat_from_floats(value))) > SEAM_TOLERANCE;
    }
    float size = 1e-3F;
    float change = 0;
    for (int i = 0; i < curve->width; i++) {
        size = pt_maxf(size, fabsf(first[i]));
        change = pt_maxf(change, fabsf(value[i] - first[i]));
    }
    return change > SEAM_TOLERANCE * size;
}

static bool changes(const pt_curve *curve)
{
    bool found = pt_curve_spins(curve);
    for (int key = 1; !found && key < pt_count(curve->times); key++) {
        found = differs_from_first(curve, key);
    }
    return found;
}

/* A body whose joints turn and come back may travel meanwhile, as a walk does. */
static bool ends_as_it_starts(const pt_curve *curves)
{
    bool turns = false;
    bool travels = false;
    for (const pt_curve *curve = curves; curve < curves + pt_count(curves); curve++) {
        if (!pt_property_is_transform(curve->path.property)) {
            continue;
        }
        const bool is_open = differs_from_first(curve, pt_count(curve->times) - 1);
        if (is_open && curve->path.property == PT_ROTATION) {
            return false;
        }
        travels |= is_open;
        turns = turns || (curve->path.property == PT_ROTATION && changes(curve));
    }
    return turns || !travels;
}

static pt_status find_loop(const pt_editor *editor, const pt_action *action, overlap_job *job,
                           pt_error *error)
{
    const pt_time_range keyed = {pt_document_lead_in(editor->document), pt_curves_end(action->curves)};
    job->loop = (pt_key_loop){keyed, keyed.last - keyed.first};
    if (job->overlap->looping == PT_LOOPING_OFF || job->loop.period <= PT_KEY_TOLERANCE) {
        return PT_OK;
    }
    job->loops = ends_as_it_starts(action->curves);
    pt_cycle cycle = {0};
    if (!job->loops && keyed.first > 0 &&
        pt_cycle_find(editor->document, (pt_vec3){0}, editor->pool, &cycle, error) != PT_OK) {
        return error->status;
    }
    job->loop.period = cycle.loops && cycle.period == keyed.last ? cycle.period : job->loop.period;
    job->loops |= cycle.loops || job->overlap->looping == PT_LOOPING_ON;
    return PT_OK;
}

/* False if the mask does not have the bone. In a loop, the delay is from 0 to the period. */
static bool delay_of(const overlap_job *job, const char *name, float *delay)
{
    const pt_bone_mask *mask = job->overlap->mask;
    const pt_bone *bones = job->armature->bones;
    const int bone = pt_armature_find(job->armature, name);
    if (bone == PT_NO_BONE || !pt_bone_mask_contains(mask, job->armature, bone)) {
        return false;
    }
    int depth = 0;
    for (int above = bones[bone].parent_joint; job->overlap->spread != 0 && above != PT_NO_BONE;
         above = bones[above].parent_joint) {
        depth += pt_bone_mask_contains(mask, job->armature, above);
    }
    const double seconds = (double)job->overlap->delay + depth * (double)job->overlap->spread;
    const double period = (double)job->loop.period;
    *delay = (float)(job->loops ? seconds - floor(seconds / period) * period : seconds);
    return true;
}

static bool shift_curve(overlap_job *job, pt_curve *curve, float delay)
{
    if (job->loops) {
        return pt_curve_shift_in_loop(curve, job->loop, delay);
    }
    job->has_cut |= pt_count(curve->times) > 1 && curve->times[0] + delay < -PT_KEY_TOLERANCE;
    return pt_curve_shift(curve, delay);
}

/* Adds the part of a delayed contact that lies in a range. */
static bool add_contact_part(const pt_contact **contacts, pt_contact contact, float delay,
                             pt_time_range range)
{
    const bool is_open = contact.range.last == PT_CONTACT_OPEN;
    contact.range =
        (pt_time_range){contact.range.first + delay, is_open ? PT_CONTACT_OPEN : contact.range.last + delay};
    if (contact.range.last < range.first || contact.range.first > range.last) {
        return true;
    }
    pt_contact_clip(&contact, range);
    return pt_contacts_append(contacts, &contact);
}

static bool shift_contacts(const overlap_job *job, pt_action *action)
{
    const pt_contact *old = action->contacts;
    const pt_time_range all = {0, PT_CONTACT_OPEN};
    bool good = true;
    action->contacts = NULL;
    for (int i = 0; good && i < pt_count(old); i++) {
        float delay = 0;
        const bool wraps = delay_of(job, old[i].bone, &delay) && job->loops && delay > 0;
        const bool fills_loop =
            old[i].range.first <= job->loop.keyed.first && old[i].range.last >= job->loop.keyed.last;
        if (wraps && !fills_loop) {
            pt_contact within = old[i];
            pt_contact_clip(&within, job->loop.keyed);
            good = add_contact_part(&action->contacts, within, delay, job->loop.keyed) &&
                   add_contact_part(&action->contacts, within, delay - job->loop.period, job->loop.keyed);
        } else {
            good = add_contact_part(&action->contacts, old[i], wraps ? 0 : delay, all);
        }
    }
    pt_block_release(old);
    return good && pt_contacts_sort(&action->contacts);
}

static pt_status shift_keys(overlap_job *job, pt_action *action, pt_error *error)
{
    pt_curve *curves = pt_curves_edit(&action->curves);
    bool good = curves != NULL;
    bool has_keys = false;
    for (int i = 0; good && i < pt_count(curves); i++) {
        float delay = 0;
        if (pt_properties[curves[i].path.property].owner != PT_OWNER_MESH &&
            delay_of(job, curves[i].path.bone, &delay)) {
            has_keys = true;
            good = shift_curve(job, &curves[i], delay);
        }
    }
    if (!good || !shift_contacts(job, action)) {
        return pt_fail_memory(error);
    }
    if (!has_keys) {
        return pt_fail(error, PT_BAD_INPUT, "those joints have no keys in \"%s\"", action->name);
    }
    if (pt_curves_end(curves) >= PT_MAX_SECONDS) {
        return pt_fail(error, PT_BAD_INPUT, "that would take the action past %d seconds", PT_MAX_SECONDS);
    }
    return PT_OK;
}

/* The delay of the joints that a prop is handed to, which is 0 for those that stay. False if they differ. */
static bool delay_of_holders(const pt_document *document, const overlap_job *job, int prop, float *delay)
{
    overlap_job unwrapped = *job;
    unwrapped.loops = false;
    bool is_first = true;
    bool agrees = true;
    for (pt_bone_handle bone = {prop, 0}; bone.bone < pt_count(document->objects[prop].joints); bone.bone++) {
        const pt_constraint *constraints = pt_constraints_of(document, bone);
        for (int i = 0; i < pt_count(constraints); i++) {
            pt_bone_handle holder;
            float own = 0;
            if (!constraints[i].is_hand_over ||
                !pt_holder_curve(document, document->objects[prop].action, bone, i) ||
                !pt_document_resolve(document, prop, &constraints[i].target, &holder)) {
                continue;
            }
            if (holder.object == job->overlap->object) {
                delay_of(&unwrapped, constraints[i].target.bone, &own);
            }
            agrees &= is_first || own == *delay;
            *delay = own;
            is_first = false;
        }
    }
    return agrees;
}

/* A prop is taken and let go as much later as the hand that does so. */
static pt_status shift_props(pt_editor *editor, const overlap_job *job, pt_error *error)
{
    const int own = editor->document->objects[job->overlap->object].action;
    for (int part = pt_shot_next_action(editor->document, own, PT_NO_ACTION); part != PT_NO_ACTION;
         part = pt_shot_next_action(editor->document, own, part)) {
        const int prop = part == own ? PT_NO_OBJECT : pt_document_player_of(editor->document, part);
        float delay = 0;
        if (prop != PT_NO_OBJECT && !delay_of_holders(editor->document, job, prop, &delay)) {
            pt_report(&editor->load.warnings, "%s has several holders, and its hand-overs keep their times",
                      editor->document->objects[prop].name);
            continue;
        }
        if (delay == 0) {
            continue;
        }
        pt_action *action = pt_document_edit_action(&editor->document, part);
        pt_curve *curves = action ? pt_curves_edit(&action->curves) : NULL;
        bool good = curves != NULL;
        for (int i = 0; good && i < pt_count(curves); i++) {
            good = pt_curve_shift(&curves[i], delay);
        }
        if (!good) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}

static void report(const pt_editor *editor, const overlap_job *job, pt_frame_grid grid, float end)
{
    const pt_reporter *notices = &editor->hooks.notices;
    if (job->loops) {
        pt_report(notices, "Offset around the loop; loop=off would not wrap");
    } else if (job->has_cut) {
        pt_report(notices, "Offset, and cut off the motion that would come before the start");
    } else {
        pt_report(notices, "Offset; the action ends at %s",
                  pt_frames_name_of(grid, (pt_time_range){end, end}).text);
    }
}

pt_status pt_editor_offset_keys(pt_editor *editor, const pt_overlap *overlap, pt_error *error)
{
    const pt_frame_grid grid = pt_editor_frame_grid(editor);
    overlap_job job = {.overlap = overlap, .armature = editor->document->objects[overlap->object].armature};
    pt_action *action = NULL;
    const pt_action *current = pt_document_action_of(editor->document, overlap->object);
    if ((current && find_loop(editor, current, &job, error) != PT_OK) ||
        pt_editor_edit_keys_of(editor, overlap->object, &action, error) != PT_OK ||
        shift_keys(&job, action, error) != PT_OK) {
        return error->status;
    }
    report(editor, &job, grid, pt_curves_end(action->curves));
    /* A selection is made of times, which no longer name the same keys. */
    pt_editor_set_selected_keys(editor, NULL);
    return shift_props(editor, &job, error) == PT_OK ? pt_editor_keep_frame_rate(editor, grid.rate, error)
                                                     : error->status;
}
