#include "anim/key_edit.h"

#include "anim/contact_edit.h"
#include "anim/curve_edit.h"
#include "anim/key_shape.h"
#include "anim/key_storage.h"

static bool is_selected(const pt_curve *curve, const pt_key_selection *selection)
{
    return !selection->mask || pt_bone_mask_selects(selection->mask, selection->armature, curve->path);
}

int pt_keys_count(const pt_curve *curves, const pt_key_selection *selection)
{
    int count = 0;
    for (int i = 0; i < pt_count(curves); i++) {
        if (is_selected(&curves[i], selection)) {
            count += pt_curve_keys_up_to(&curves[i], selection->range.last + PT_KEY_TOLERANCE) -
                     pt_curve_keys_up_to(&curves[i], selection->range.first - PT_KEY_TOLERANCE);
        }
    }
    return count;
}

float pt_keys_first(const pt_curve *curves, const pt_key_selection *selection)
{
    float first = selection->range.last;
    for (int i = 0; i < pt_count(curves); i++) {
        const int key = pt_curve_keys_up_to(&curves[i], selection->range.first - PT_KEY_TOLERANCE);
        first = key < pt_count(curves[i].times) && is_selected(&curves[i], selection)
                    ? pt_minf(curves[i].times[key], first)
                    : first;
    }
    return first;
}

/* Shrinking a block that has one owner cannot fail. */
static void drop_empty(const pt_curve **curves, pt_curve *own)
{
    int kept = 0;
    for (int i = 0; i < pt_count(own); i++) {
        if (pt_count(own[i].times) > 0) {
            const pt_curve keyed = own[i];
            own[i] = own[kept];
            own[kept++] = keyed;
        }
    }
    *curves = pt_block_resize(own, &pt_curves_type, kept);
}

bool pt_keys_delete(const pt_curve **curves, const pt_key_selection *selection)
{
    pt_curve *own = pt_curves_edit(curves);
    bool good = own != NULL;
    for (int i = 0; good && i < pt_count(own); i++) {
        good = !is_selected(&own[i], selection) || pt_curve_splice(&own[i], selection->range, NULL);
    }
    if (good) {
        drop_empty(curves, own);
    }
    return good;
}

bool pt_keys_bridge_turns(const pt_curve **curves, const pt_key_selection *selection)
{
    pt_curve *own = pt_curves_edit(curves);
    bool good = own != NULL;
    for (int i = 0; good && i < pt_count(own); i++) {
        good = !is_selected(&own[i], selection) || pt_curve_bridge_turns(&own[i], selection->range);
    }
    return good;
}

bool pt_keys_set_mode(const pt_curve **curves, const pt_key_selection *selection, pt_interpolation mode)
{
    pt_curve *own = pt_curves_edit(curves);
    bool good = own != NULL;
    for (int i = 0; good && i < pt_count(own); i++) {
        good = !is_selected(&own[i], selection) || pt_curve_set_mode(&own[i], selection->range, mode);
    }
    return good;
}

static bool key_both_ends(pt_curve *curve, pt_time_range range)
{
    return pt_curve_subdivide(curve, range.first) && pt_curve_subdivide(curve, range.last);
}

/* Only a curve that moves across an end of the range needs a key there, which one that steps does not. */
static bool key_if_inside(pt_curve *curve, float time)
{
    return time <= curve->times[0] || time >= curve->times[pt_count(curve->times) - 1] ||
           (!pt_property_is_transform(curve->path.property) &&
            pt_curve_mode(curve, pt_curve_keys_up_to(curve, time) - 1) == PT_STEP) ||
           pt_curve_subdivide(curve, time);
}

bool pt_keys_retime(const pt_curve **curves, const pt_key_selection *selection, float new_last)
{
    const pt_time_range range = selection->range;
    pt_curve *own = pt_curves_edit(curves);
    bool good = own != NULL;
    for (int i = 0; good && i < pt_count(own); i++) {
        good = !is_selected(&own[i], selection) ||
               (key_if_inside(&own[i], range.first) && key_if_inside(&own[i], range.last) &&
                pt_curve_retime(&own[i], range, new_last));
    }
    return good;
}

bool pt_keys_crop(const pt_curve **curves, const pt_key_selection *selection, bool keys_both_ends)
{
    pt_curve *own = pt_curves_edit(curves);
    bool good = own != NULL;
    for (int i = 0; good && i < pt_count(own); i++) {
        if (is_selected(&own[i], selection)) {
            good = (!keys_both_ends || key_both_ends(&own[i], selection->range)) &&
                   pt_curve_crop(&own[i], selection->range) &&
                   (!keys_both_ends || pt_curve_store_turns(&own[i], 0, &(pt_turns){0}));
        } else {
            pt_curve_release(&own[i]);
        }
    }
    if (good) {
        drop_empty(curves, own);
    }
    return good;
}

bool pt_action_retime(pt_action *action, const pt_key_selection *selection, float new_last)
{
    const bool moves_unplayed = action->unplayed_curves && !selection->mask;
    action->is_retimed |= moves_unplayed;
    return pt_keys_retime(&action->curves, selection, new_last) &&
           pt_contacts_retime(&action->contacts, selection, new_last) &&
           (!moves_unplayed || pt_keys_retime(&action->unplayed_curves, selection, new_last));
}

bool pt_action_trim(pt_action *action, pt_time_range range)
{
    const pt_key_selection all = {range, NULL, NULL};
    action->is_retimed |= action->unplayed_curves != NULL;
    return pt_keys_crop(&action->curves, &all, true) && pt_contacts_crop(&action->contacts, &all) &&
           (!action->unplayed_curves || pt_keys_crop(&action->unplayed_curves, &all, true));
}

/* A curve that has to be added interpolates as the pasted curve does. */
static pt_curve *find_or_add_for(const pt_curve **curves, const pt_curve *piece)
{
    pt_curve *own = pt_curves_find_or_add(curves, piece->path, piece->width);
    if (own && pt_count(own->times) == 0) {
        own->interpolation = piece->interpolation;
    }
    return own;
}

static bool paste_piece(const pt_curve **curves, const pt_curve *piece, pt_time_range range)
{
    pt_curve *own = find_or_add_for(curves, piece);
    return own && (own->width != piece->width || pt_curve_splice(own, range, piece));
}

bool pt_keys_paste(const pt_curve **curves, const pt_curve *pieces, float time)
{
    const pt_time_range range = {time, time + pt_curves_end(pieces)};
    bool good = true;
    for (int i = 0; good && i < pt_count(pieces); i++) {
        good = paste_piece(curves, &pieces[i], range);
    }
    return good;
}

static bool key_before_paste(const pt_curve **curves, const pt_curve *piece, const pt_bone *bone, float time)
{
    pt_curve *own = find_or_add_for(curves, piece);
    return own && (pt_count(own->times) > 0 ? pt_curve_subdivide(own, time)
                                            : pt_curve_key_transform(own, time, &bone->rest));
}

bool pt_keys_subdivide_for(const pt_curve **curves, const pt_curve *pieces, const pt_armature *armature,
                           float time)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(pieces); i++) {
        const int bone = pt_armature_find(armature, pieces[i].path.bone);
        good = bone == PT_NO_BONE || !pt_property_is_transform(pieces[i].path.property) ||
               key_before_paste(curves, &pieces[i], &armature->bones[bone], time);
    }
    return good;
}
