#include "editor/keys/sheet.h"

#include <stdlib.h>

#include "anim/curve_edit.h"
#include "editor/keys/row_path.h"
#include "model/shot_parts.h"

typedef struct placed_track {
    pt_track track;
    pt_row_path path;
} placed_track;

/* NULL if the object has no action, or if an earlier object plays the same one. */
static const pt_action *shown_action(const pt_document *document, int object)
{
    const pt_action *action = pt_document_action_of(document, object);
    return action && pt_document_player_of(document, document->objects[object].action) == object ? action
                                                                                                 : NULL;
}

static bool append_contact_ends(const pt_curve **curves, const pt_contact *contacts, int count)
{
    const int end_count = 2 * count - (contacts[count - 1].range.last == PT_CONTACT_OPEN);
    pt_curve *curve = pt_curves_append(curves, pt_bone_path(contacts->bone, PT_ROTATION), 0);
    float *times = curve ? pt_block_create(&pt_floats_type, end_count) : NULL;
    if (!times) {
        return false;
    }
    for (int i = 0; i < end_count; i++) {
        times[i] = i % 2 == 0 ? contacts[i / 2].range.first : contacts[i / 2].range.last;
    }
    curve->times = times;
    return true;
}

/* Makes the curves of the tracks of contacts, and counts all tracks. */
static bool count_tracks(pt_sheet *sheet)
{
    for (int object = 0; object < pt_count(sheet->document->objects); object++) {
        const pt_action *action = shown_action(sheet->document, object);
        if (!action) {
            continue;
        }
        for (int first = 0; first < pt_count(action->contacts);
             first = pt_contacts_end_of_bone(action->contacts, first)) {
            const int count = pt_contacts_end_of_bone(action->contacts, first) - first;
            if (!append_contact_ends(&sheet->contact_ends, action->contacts + first, count)) {
                return false;
            }
        }
        sheet->track_count += pt_count(action->curves) + pt_count(action->unplayed_curves);
    }
    sheet->track_count += pt_count(sheet->contact_ends);
    return true;
}

static bool list_tracks(pt_sheet *sheet, placed_track *next)
{
    const pt_curve *ends = sheet->contact_ends;
    for (int object = 0; object < pt_count(sheet->document->objects); object++) {
        const pt_action *action = shown_action(sheet->document, object);
        if (!action) {
            continue;
        }
        const pt_body_region *parts =
            pt_body_regions(sheet->document->objects[object].armature, &sheet->arena);
        if (!parts) {
            return false;
        }
        placed_track *placed = next;
        for (int i = 0; i < pt_count(action->curves); i++) {
            next++->track = (pt_track){PT_TRACK_CURVE, object, action, i, .curve = &action->curves[i]};
        }
        for (int i = 0; i < pt_count(action->unplayed_curves); i++) {
            next++->track =
                (pt_track){PT_TRACK_UNPLAYED, object, action, i, .curve = &action->unplayed_curves[i]};
        }
        for (int i = 0; i < pt_count(action->contacts); i = pt_contacts_end_of_bone(action->contacts, i)) {
            next++->track = (pt_track){PT_TRACK_CONTACTS, object, action, i, .curve = ends++};
        }
        for (; placed < next; placed++) {
            placed->path = pt_row_path_of(sheet->document, &placed->track, parts);
        }
    }
    return true;
}

static int compare_tracks(const void *first, const void *second)
{
    const placed_track *a = first;
    const placed_track *b = second;
    const int orders[] = {pt_row_paths_compare(&a->path, &b->path), a->track.object - b->track.object,
                          (int)a->track.kind - (int)b->track.kind};
    for (int i = 0; i < PT_COUNT_OF(orders); i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return a->track.index - b->track.index;
}

/* Each track starts the rows of its path that the previous track is not in. */
static void make_rows(pt_sheet *sheet, const placed_track *placed)
{
    int open[PT_MAX_ROW_DEPTH + 1] = {0}; /* the latest row at each depth */
    sheet->rows[sheet->row_count++] =
        (pt_sheet_row){.name = "all", .object = PT_NO_OBJECT, .parent = -1, .end = 1};
    for (int i = 0; i < sheet->track_count; i++) {
        const pt_row_path *path = &placed[i].path;
        const int object = path->steps[0].kind ? placed[i].track.object : PT_NO_OBJECT;
        for (int depth = i > 0 ? pt_row_paths_common_depth(path, &placed[i - 1].path) : 0;
             depth < path->depth; depth++) {
            const pt_row_step *step = &path->steps[depth];
            open[depth + 1] = sheet->row_count;
            sheet->rows[sheet->row_count++] =
                (pt_sheet_row){step->kind, step->name, object, depth + 1, open[depth], .tracks.first = i};
        }
        for (int depth = 0; depth <= path->depth; depth++) {
            sheet->rows[open[depth]].end = sheet->row_count;
            sheet->rows[open[depth]].tracks.end = i + 1;
        }
        sheet->tracks[i] = placed[i].track;
    }
}

static bool select_keys(pt_sheet *sheet, const pt_key_set *selected)
{
    int hint = 0;
    for (int i = 0; i < sheet->track_count; i++) {
        const pt_key_set identity = pt_track_identity(&sheet->tracks[i]);
        const pt_time_range *ranges = pt_key_set_find(selected, &identity, &hint);
        if (ranges && !pt_track_select_ranges(&sheet->tracks[i], ranges, &sheet->arena)) {
            return false;
        }
    }
    return true;
}

pt_status pt_sheet_build(pt_sheet *sheet, const pt_document *document, const pt_key_set *selected,
                         pt_error *error)
{
    *sheet = (pt_sheet){.document = pt_block_retain(document)};
    if (!count_tracks(sheet)) {
        return pt_fail_memory(error);
    }
    placed_track *placed = pt_arena_allocate(&sheet->arena, sheet->track_count, sizeof *placed);
    sheet->tracks = pt_arena_allocate(&sheet->arena, sheet->track_count, sizeof *sheet->tracks);
    sheet->rows =
        pt_arena_allocate(&sheet->arena, 1 + PT_MAX_ROW_DEPTH * sheet->track_count, sizeof *sheet->rows);
    if (!placed || !sheet->tracks || !sheet->rows || !list_tracks(sheet, placed)) {
        return pt_fail_memory(error);
    }
    qsort(placed, (size_t)sheet->track_count, sizeof *placed, compare_tracks);
    make_rows(sheet, placed);
    return select_keys(sheet, selected) ? PT_OK : pt_fail_memory(error);
}

void pt_sheet_release(pt_sheet *sheet)
{
    pt_block_release(sheet->document);
    pt_block_release(sheet->contact_ends);
    pt_arena_release(&sheet->arena);
    *sheet = (pt_sheet){0};
}

bool pt_sheet_next_key(const pt_sheet *sheet, pt_index_run tracks, float time, int direction, float *key)
{
    bool found = false;
    for (int i = tracks.first; i < tracks.end; i++) {
        const float *times = sheet->tracks[i].curve->times;
        const pt_index_run here = pt_track_keys_in(&sheet->tracks[i], (pt_time_range){time, time});
        const int next = direction > 0 ? here.end : here.first - 1;
        if (next >= 0 && next < pt_count(times) && (!found || (times[next] - *key) * (float)direction < 0)) {
            *key = times[next];
            found = true;
        }
    }
    return found;
}

bool pt_sheet_selected_span(const pt_sheet *sheet, pt_time_range *span)
{
    *span = (pt_time_range){INFINITY, -INFINITY};
    for (int i = 0; i < sheet->track_count; i++) {
        const pt_track *track = &sheet->tracks[i];
        if (track->selected_count > 0) {
            span->first = pt_minf(span->first, track->curve->times[track->selected[0].first]);
            span->last =
                pt_maxf(span->last, track->curve->times[track->selected[track->selected_count - 1].end - 1]);
        }
    }
    return span->first <= span->last;
}

bool pt_sheet_has_key(const pt_sheet *sheet, pt_index_run tracks, pt_time_range range, bool only_selected)
{
    for (int i = tracks.first; i < tracks.end; i++) {
        const pt_index_run keys = pt_track_keys_in(&sheet->tracks[i], range);
        if (only_selected ? pt_track_count_selected(&sheet->tracks[i], keys) > 0 : keys.end > keys.first) {
            return true;
        }
    }
    return false;
}
