#include "model/action.h"

#include <string.h>

#include "base/limits.h"
#include "base/sort.h"

#define ACTION_FIELDS(ROW, T)                                                     \
    ROW(T, TEXT, name, "name", .required = true)                                  \
    ROW(T, LINK, curves, "curves", .linked = &pt_curves_schema)                   \
    ROW(T, LINK, strips, "strips", .linked = &pt_strips_schema)                   \
    ROW(T, LINK, contacts, "contacts", .linked = &pt_contacts_schema)             \
    ROW(T, TEXT, object, "object")                                                \
    ROW(T, TEXT, original, "original")                                            \
    ROW(T, TEXT, shot, "shot")                                                    \
    ROW(T, FLOATS, fps, "fps")                                                    \
    ROW(T, TEXT, caption, "caption")                                              \
    ROW(T, LINK, raw, "raw", .linked = &pt_raw_motion_schema)                     \
    ROW(T, LINK, source_json, "source_json", .linked = &pt_bytes_schema)          \
    ROW(T, INT, source_animation, "source_animation")                             \
    ROW(T, LINK, unplayed_curves, "unplayed_curves", .linked = &pt_curves_schema) \
    ROW(T, FLAG, is_retimed, "retimed")

PT_DEFINE_SCHEMA(pt_actions_type, pt_actions_schema, pt_action, ACTION_FIELDS, PT_OWNER_NONE);

int pt_actions_find(const pt_action *actions, const char *name)
{
    for (int action = 0; action < pt_count(actions); action++) {
        if (strcmp(actions[action].name, name) == 0) {
            return action;
        }
    }
    return -1;
}

const pt_curve *pt_strip_curves(const pt_action *actions, const pt_strip *strip)
{
    const int source = pt_actions_find(actions, strip->action);
    return source < 0 ? NULL : actions[source].curves;
}

float pt_strip_length(const pt_action *actions, const pt_strip *strip)
{
    const int source = pt_actions_find(actions, strip->action);
    if (source < 0) {
        return 0;
    }
    const char *shot = actions[source].shot;
    float length = pt_curves_end(actions[source].curves);
    for (int i = 0; i < pt_count(actions); i++) {
        const bool is_part = actions[i].shot && strcmp(actions[i].shot, shot ? shot : strip->action) == 0;
        if (is_part || (shot && strcmp(actions[i].name, shot) == 0)) {
            length = pt_maxf(length, pt_curves_end(actions[i].curves));
        }
    }
    return length;
}

const pt_contact *pt_strip_contacts(const pt_action *actions, const pt_strip *strip)
{
    const int source = pt_actions_find(actions, strip->action);
    return source < 0 ? NULL : actions[source].contacts;
}

float pt_strip_end(const pt_action *actions, const pt_strip *strip)
{
    return strip->start + pt_strip_length(actions, strip) * strip->repeat / strip->speed;
}

bool pt_strip_is_valid(const pt_action *actions, const pt_strip *strip)
{
    return !pt_schema_find_invalid(&pt_strips_schema, strip, 1) &&
           pt_strip_end(actions, strip) <= PT_MAX_SECONDS;
}

float pt_action_end(const pt_action *actions, const pt_action *action)
{
    float end = pt_curves_end(action->curves);
    for (int i = 0; i < pt_count(action->strips); i++) {
        end = pt_maxf(end, pt_strip_end(actions, &action->strips[i]));
    }
    return end;
}

/* A curve's times, or NULL if they equal the previous curve's, as most do. */
static const float *times_unless_repeated(const pt_action *action, int curve)
{
    const float *times = action->curves[curve].times;
    const float *before = curve > 0 ? action->curves[curve - 1].times : NULL;
    const bool same =
        before && pt_count(before) == pt_count(times) &&
        (before == times || memcmp(before, times, (size_t)pt_count(times) * sizeof *times) == 0);
    return same ? NULL : times;
}

/* The index of the curve's nearest key in a direction, which is outside the curve if there is none. */
static int neighbouring_key(const pt_curve *curve, float time, int direction)
{
    int key = pt_curve_keys_up_to(curve, time) - (direction < 0);
    while (key >= 0 && key < pt_count(curve->times) &&
           (curve->times[key] - time) * (float)direction <= PT_KEY_TOLERANCE) {
        key += direction;
    }
    return key;
}

/* `direction` is 1 for later and -1 for earlier. */
static bool nearest_key(const pt_action *action, float time, int direction, float *key)
{
    float smallest_gap = INFINITY;
    for (int i = 0; i < pt_count(action->curves); i++) {
        const float *times = action->curves[i].times;
        const int nearest = neighbouring_key(&action->curves[i], time, direction);
        if (nearest >= 0 && nearest < pt_count(times) && fabsf(times[nearest] - time) < smallest_gap) {
            smallest_gap = fabsf(times[nearest] - time);
            *key = times[nearest];
        }
    }
    return smallest_gap < INFINITY;
}

bool pt_action_key_after(const pt_action *action, float time, float *key)
{
    return nearest_key(action, time, 1, key);
}

bool pt_action_key_before(const pt_action *action, float time, float *key)
{
    return nearest_key(action, time, -1, key);
}

int pt_times_sort(float *times, int count)
{
    pt_sort_floats(times, (size_t)count);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (kept == 0 || times[i] - times[kept - 1] > PT_KEY_TOLERANCE) {
            times[kept++] = times[i];
        }
    }
    return kept;
}

float *pt_action_key_times(const pt_action *action, pt_arena *arena, int *count)
{
    size_t total = 0;
    for (int curve = 0; curve < pt_count(action->curves); curve++) {
        total += (size_t)pt_count(times_unless_repeated(action, curve));
    }
    float *all = pt_arena_allocate(arena, 1, total * sizeof *all);
    if (!all) {
        return NULL;
    }
    float *next = all;
    for (int curve = 0; curve < pt_count(action->curves); curve++) {
        const float *times = times_unless_repeated(action, curve);
        for (int i = 0; i < pt_count(times); i++) {
            *next++ = times[i];
        }
    }
    *count = pt_times_sort(all, (int)total);
    return all;
}

pt_interpolation pt_action_mode_at(const pt_action *action, float time)
{
    for (int i = 0; i < pt_count(action->curves); i++) {
        const int key = pt_curve_key_at(&action->curves[i], time);
        if (key >= 0) {
            return pt_curve_mode(&action->curves[i], key);
        }
    }
    return PT_LINEAR;
}

static bool curve_moves(const pt_curve *curve)
{
    const float *first = pt_curve_value(curve, 0);
    for (int key = 1; key < pt_count(curve->times); key++) {
        const float *value = pt_curve_value(curve, key);
        for (int i = 0; i < curve->width; i++) {
            if (fabsf(value[i] - first[i]) > 1e-3F * pt_maxf(fabsf(first[i]), 1)) {
                return true;
            }
        }
    }
    return pt_curve_spins(curve);
}

bool pt_action_moves(const pt_action *action)
{
    for (int i = 0; i < pt_count(action->curves); i++) {
        if (curve_moves(&action->curves[i])) {
            return true;
        }
    }
    return pt_count(action->strips) > 0;
}

int pt_actions_first_moving(const pt_action *actions)
{
    for (int i = 0; i < pt_count(actions); i++) {
        if (!actions[i].shot && pt_action_end(actions, &actions[i]) > PT_INSTANT &&
            pt_action_moves(&actions[i])) {
            return i;
        }
    }
    return 0;
}

static int count_bound(const pt_curve *curves, const pt_armature *armature)
{
    int count = 0;
    for (int i = 0; i < pt_count(curves); i++) {
        count += pt_armature_find(armature, curves[i].path.bone) != PT_NO_BONE;
    }
    return count;
}

int pt_action_bound_curves(const pt_action *actions, const pt_action *action, const pt_armature *armature)
{
    int count = count_bound(action->curves, armature);
    for (int i = 0; i < pt_count(action->strips); i++) {
        count += count_bound(pt_strip_curves(actions, &action->strips[i]), armature);
    }
    return count;
}

static bool curves_animate(const pt_curve *curves, pt_owner owner)
{
    for (int i = 0; i < pt_count(curves); i++) {
        if (pt_properties[curves[i].path.property].owner == owner) {
            return true;
        }
    }
    return false;
}

bool pt_action_animates(const pt_action *actions, const pt_action *action, pt_owner owner)
{
    bool found = curves_animate(action->curves, owner);
    for (int i = 0; !found && i < pt_count(action->strips); i++) {
        found = curves_animate(pt_strip_curves(actions, &action->strips[i]), owner);
    }
    return found;
}

bool pt_action_needs_no_bones(const pt_action *actions, const pt_action *action)
{
    return pt_action_animates(actions, action, PT_OWNER_OBJECT) ||
           pt_action_animates(actions, action, PT_OWNER_SCENE) ||
           pt_action_animates(actions, action, PT_OWNER_FACE);
}
