#include "io/motion/smpl/parameter_search.h"

#include <stdio.h>
#include <string.h>

/* A pickle can hold one list many times, so the work is limited and not only the depth. */
enum { MAX_DEPTH = 4, MAX_VISITS = 100000, MAX_KEYS = 10, NAME_BYTES = 200 };

enum { USUAL_FPS = 30, AIST_FPS = 60 };

/* Each list is in the order of preference, so the world's frame comes before the camera's. */
typedef const char *const key_names[MAX_KEYS];

static key_names POSE_KEYS = {"pose_world", "poses",       "smpl_poses", "smpl_pose", "pose",
                              "full_pose",  "smpl_thetas", "fullpose",   "pose_aa",   "local_rot_mats"};
static key_names BODY_KEYS = {"body_pose", "pose_body", "smpl_pose"};
static key_names ROOT_KEYS = {"smpl_orient_world", "global_orient", "root_orient", "root_pose"};
static key_names WORLD_TRANSLATION_KEYS = {"trans_world"};
static key_names TRANSLATION_KEYS = {"root_trans_world", "trans",      "transl",         "smpl_trans",
                                     "translation",      "root_trans", "root_positions", "root_translation",
                                     "cam_trans",        "trans_orig"};
static key_names SHAPE_KEYS = {"betas", "smpl_betas", "gender"};
static key_names RATE_KEYS = {"mocap_framerate", "mocap_frame_rate", "fps", "framerate", "frame_rate"};

/* Parts that are stored by themselves, with their joints in SMPL-X's order. */
static const struct detail {
    key_names keys;
    int first, joints;
} DETAILS[] = {
    {{"jaw_pose", "pose_jaw"}, 22, 1},
    {{"pose_eye"}, 23, 2},
    {{"leye_pose"}, 23, 1},
    {{"reye_pose"}, 24, 1},
    {{"pose_hand", "hand_pose"}, 25, 30},
    {{"left_hand_pose", "lhand_pose"}, 25, 15},
    {{"right_hand_pose", "rhand_pose"}, 40, 15},
};

typedef struct search {
    bool takes_bare_poses;
    pt_arena *arena;
    int visits;
    pt_smpl_parameters *first, *last;
} search;

/* What the dictionaries above a value say of it. */
typedef struct tree_place {
    const char *name;
    int depth;
    double fps; /* or 0 */
    pt_world_hint world;
} tree_place;

/* NULL if the dictionary has none of the keys. */
static const char *find_key(const pt_data *dictionary, const char *const *keys)
{
    for (int i = 0; i < MAX_KEYS && keys[i]; i++) {
        const pt_data *value = pt_data_find(dictionary, keys[i]);
        if (value && value->kind != PT_DATA_NONE) {
            return keys[i];
        }
    }
    return NULL;
}

static bool recognise_whole_pose(pt_smpl_parameters *set, const pt_data *data, const char *key)
{
    static const int COUNTS[] = {PT_SMPL_JOINTS, PT_SMPLH_JOINTS, PT_SMPLX_JOINTS, PT_SMPL_BODY_JOINTS};
    /* A clip may have 72 frames, so time is taken to be last only if no layout fits otherwise. */
    bool found = false;
    for (int i = 0; i < PT_COUNT_OF(COUNTS) && !(found && set->axes.order != PT_FRAMES_LAST); i++) {
        pt_smpl_part part = {{.key = key}, pt_rotation_layout(COUNTS[i]), 0};
        if (pt_pose_array_recognise(&part.pose, &set->axes, data, COUNTS[i])) {
            set->parts[0] = part;
            found = true;
        }
    }
    return found;
}

static bool recognise_body_pose(pt_smpl_parameters *set, const pt_data *data, const char *key)
{
    static const int COUNTS[] = {PT_SMPL_BODY_JOINTS, PT_SMPL_JOINTS};
    bool found = false;
    for (int i = 0; i < PT_COUNT_OF(COUNTS) && !(found && set->axes.order != PT_FRAMES_LAST); i++) {
        pt_smpl_part part = {{.key = key}, pt_rotation_layout(COUNTS[i]), 1};
        if (pt_pose_array_recognise(&part.pose, &set->axes, data, COUNTS[i] - 1)) {
            set->parts[0] = part;
            found = true;
        }
    }
    return found;
}

/* Fills the first part and the axes. */
static bool recognise_dictionary(pt_smpl_parameters *set, const pt_data *dictionary, bool takes_bare_poses)
{
    const bool has_neighbours = find_key(dictionary, TRANSLATION_KEYS) || find_key(dictionary, SHAPE_KEYS) ||
                                find_key(dictionary, WORLD_TRANSLATION_KEYS);
    for (int i = 0; (has_neighbours || takes_bare_poses) && i < MAX_KEYS && POSE_KEYS[i]; i++) {
        if (recognise_whole_pose(set, pt_data_find(dictionary, POSE_KEYS[i]), POSE_KEYS[i])) {
            return true;
        }
    }
    const char *key = find_key(dictionary, BODY_KEYS);
    return key && recognise_body_pose(set, pt_data_find(dictionary, key), key);
}

static pt_status fail_mismatch(const pt_smpl_parameters *set, const char *key, pt_error *error)
{
    const pt_pose_array *body = &set->parts[0].pose;
    return pt_fail(error, PT_BAD_INPUT, "\"%s\" is %s, which does not match \"%s\" %s", key,
                   pt_data_describe(pt_data_find(set->dictionary, key)).text, body->key,
                   pt_array_shape_text(body->array).text);
}

/* False if the array does not have the set's frames and so many joints. */
static bool add_part(pt_smpl_parameters *set, const char *key, int first, int joints)
{
    pt_smpl_part part = {{.key = key}, pt_rotation_layout(PT_SMPLX_JOINTS), first};
    if (!pt_pose_array_match(&part.pose, &set->axes, pt_data_find(set->dictionary, key), joints)) {
        return false;
    }
    set->parts[set->part_count++] = part;
    return true;
}

/* The smplx package gives a hand as fewer than 45 coefficients unless it is told not to. */
static bool holds_coefficients(const pt_smpl_parameters *set, const char *key, int joints)
{
    const pt_data *data = pt_data_find(set->dictionary, key);
    const int rows = set->axes.samples * set->axes.frames;
    return joints > 2 && data->kind == PT_DATA_ARRAY && data->array.count % rows == 0 &&
           data->array.count / rows < PT_AXIS_ANGLE * joints;
}

static pt_status add_other_parts(pt_smpl_parameters *set, pt_error *error)
{
    const char *root = set->parts[0].first > 0 ? find_key(set->dictionary, ROOT_KEYS) : NULL;
    if (root && !add_part(set, root, 0, 1)) {
        return fail_mismatch(set, root, error);
    }
    for (int i = 0; set->parts[0].pose.joints < PT_SMPLH_JOINTS && i < PT_COUNT_OF(DETAILS); i++) {
        const char *key = find_key(set->dictionary, DETAILS[i].keys);
        if (!key || add_part(set, key, DETAILS[i].first, DETAILS[i].joints)) {
            continue;
        }
        if (!holds_coefficients(set, key, DETAILS[i].joints)) {
            return fail_mismatch(set, key, error);
        }
        set->skipped_key = key;
    }
    return PT_OK;
}

static bool is_translation_shaped(const pt_smpl_parameters *set, const pt_data *data,
                                  pt_pose_array *translation)
{
    return pt_pose_array_match(translation, &set->axes, data, 1) && translation->form == PT_AXIS_ANGLE;
}

static bool names_rotation(const char *key)
{
    return strstr(key, "pose") || strstr(key, "orient");
}

static const char *find_unread_translation(const pt_smpl_parameters *set)
{
    for (int i = 0; set->dictionary && i < set->dictionary->count; i++) {
        const char *key = pt_data_key(set->dictionary, i);
        pt_pose_array array = {.key = key};
        if (!names_rotation(key) && is_translation_shaped(set, pt_data_item(set->dictionary, i), &array) &&
            !array.is_constant) {
            return key;
        }
    }
    return NULL;
}

static pt_status add_translation(pt_smpl_parameters *set, pt_error *error)
{
    const bool is_wham = strcmp(set->parts[0].pose.key, "pose_world") == 0;
    const char *key = find_key(set->dictionary, is_wham ? WORLD_TRANSLATION_KEYS : TRANSLATION_KEYS);
    set->translation.key = key;
    set->unread_key = key ? NULL : find_unread_translation(set);
    if (key && !is_translation_shaped(set, pt_data_find(set->dictionary, key), &set->translation)) {
        return fail_mismatch(set, key, error);
    }
    const bool is_aist =
        pt_data_to_number(pt_data_find(set->dictionary, "smpl_scaling"), &set->units_per_metre);
    if (!(set->units_per_metre > 1e-6 && set->units_per_metre < 1e6)) {
        return pt_fail(error, PT_BAD_INPUT, "\"smpl_scaling\" is %g, and the translation is divided by it",
                       set->units_per_metre);
    }
    if (is_wham || is_aist) {
        set->world = PT_WORLD_Y_UP;
    }
    if (set->fps == 0) {
        set->fps = is_aist ? AIST_FPS : USUAL_FPS;
    }
    return PT_OK;
}

static pt_status add_set(search *job, const pt_smpl_parameters *found, pt_error *error)
{
    pt_smpl_parameters *set = pt_arena_allocate(job->arena, 1, sizeof *set);
    if (!set) {
        return pt_fail_memory(error);
    }
    *set = *found;
    *(job->last ? &job->last->next : &job->first) = set;
    job->last = set;
    if (add_other_parts(set, error) != PT_OK || add_translation(set, error) != PT_OK) {
        return set->name ? pt_fail_in(error, set->name) : error->status;
    }
    return PT_OK;
}

/* NULL if memory runs out. */
static const char *name_item(const tree_place *at, const pt_data *data, int index, pt_arena *arena)
{
    char *name = pt_arena_allocate(arena, NAME_BYTES, 1);
    char number[16];
    snprintf(number, sizeof number, "%d", index);
    const char *key = data->kind == PT_DATA_DICT ? pt_data_key(data, index) : number;
    /* A name that is only a number would be taken for an action's index. */
    const char *prefix = !at->name && strspn(key, "0123456789") == strlen(key) ? "person" : at->name;
    if (name) {
        snprintf(name, NAME_BYTES, "%.99s%s%.99s", prefix ? prefix : "", prefix ? "_" : "", key);
    }
    return name;
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than MAX_DEPTH */
static pt_status visit(search *job, tree_place at, const pt_data *data, pt_error *error);

static pt_status visit_items(search *job, const tree_place *at, const pt_data *data, pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < data->count && job->visits++ < MAX_VISITS; i++) {
        const pt_data *item = pt_data_item(data, i);
        const bool is_listed_pose = job->takes_bare_poses && at->depth == 0 && data->kind == PT_DATA_LIST;
        if (item->count == 0 && !is_listed_pose) {
            continue;
        }
        const tree_place inner = {name_item(at, data, i, job->arena), at->depth + 1, at->fps, at->world};
        status = inner.name ? visit(job, inner, item, error) : pt_fail_memory(error);
    }
    return status;
}

static pt_status visit(search *job, tree_place at, const pt_data *data, pt_error *error)
{
    const char *rate = find_key(data, RATE_KEYS);
    if (rate && pt_data_to_number(pt_data_find(data, rate), &at.fps) && strncmp(rate, "mocap", 5) == 0) {
        at.world = PT_WORLD_LIKE_AMASS;
    }
    pt_smpl_parameters set = {at.name,         data->kind == PT_DATA_DICT ? data : NULL,
                              .part_count = 1, .units_per_metre = 1,
                              .fps = at.fps,   .world = at.world};
    if (set.dictionary ? recognise_dictionary(&set, data, job->takes_bare_poses)
                       : job->takes_bare_poses && recognise_whole_pose(&set, data, "the array")) {
        return add_set(job, &set, error);
    }
    if (at.depth == MAX_DEPTH) {
        return PT_OK;
    }
    /* GVHMR stores the same motion several times more, in the camera's frame and as the network's output. */
    const pt_data *global = pt_data_find(data, "smpl_params_global");
    return global ? visit(job, (tree_place){at.name, at.depth + 1, at.fps, PT_WORLD_Y_UP}, global, error)
                  : visit_items(job, &at, data, error);
}
/* NOLINTEND(misc-no-recursion) */

pt_status pt_smpl_parameters_find(const pt_data *root, bool takes_bare_poses, pt_arena *arena,
                                  const pt_smpl_parameters **first, pt_error *error)
{
    search job = {takes_bare_poses, arena, 0, NULL, NULL};
    if (visit(&job, (tree_place){0}, root, error) != PT_OK) {
        return error->status;
    }
    if (job.visits > MAX_VISITS && job.first) {
        return pt_fail(error, PT_BAD_INPUT, "it has more than %d items to search; save a part of it",
                       MAX_VISITS);
    }
    *first = job.first;
    return PT_OK;
}
