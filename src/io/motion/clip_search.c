#include "io/motion/clip_search.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/limits.h"

/* A pickle can hold one list many times, so the work is limited and not only the depth. */
enum { MAX_DEPTH = 4, MAX_VISITS = 100000, MAX_VALUES = PT_ARRAY_MAX_COUNT, MAX_CAPTION_BYTES = 1000 };

/* The names that generators and datasets give to these items, in the order of preference. */
static const char *const MOTION_KEYS[] = {"motion",          "motions",     "joints",   "posed_joints",
                                          "joint_positions", "keypoints3d", "joints3d", NULL};
static const char *const TEXT_KEYS[] = {"text", "texts", "caption", "captions", "prompt", "prompts", NULL};
static const char *const LENGTH_KEYS[] = {"lengths", "length", "m_length", "m_lens", NULL};
static const char *const RATE_KEYS[] = {
    "fps", "framerate", "frame_rate", "mocap_framerate", "mocap_frame_rate", NULL};

typedef struct walk {
    pt_clip_search *search;
    pt_arena *arena;
    int visits;
    int64_t values;
    pt_error doubt; /* why the first array that was passed over could not be read */

    /* The layout in which an earlier walk found bodies, or NULL. Their misshapen neighbours are opened too.
     */
    const pt_joint_layout *known_layout;
} walk;

/* Where a value lies in the tree, and what the dictionaries above it say of it. */
typedef struct context {
    const char *name; /* the keys and indices that lead to it; NULL at the top */
    int depth;
    bool
        is_named_motion; /* it is the whole file, or under one of MOTION_KEYS, and not just found somewhere */
    const pt_data *texts, *lengths;
    int first_clip; /* the clip that the first of the texts and the lengths is for */
    int prompts;    /* MDM's num_samples, or 0 */
    double fps;     /* or 0 */

    /* It is beside an item of MOTION_KEYS, where an array that is no body holds velocities or the like. */
    bool is_beside_motion;
    bool is_beside_results; /* that item is MDM's, whose samples fill a grid by themselves */
} context;

/* NULL if the dictionary has none of the keys. */
static const char *find_key(const pt_data *dictionary, const char *const *keys)
{
    while (*keys && !pt_data_find(dictionary, *keys)) {
        keys++;
    }
    return *keys;
}

static const pt_data *find_any(const pt_data *dictionary, const char *const *keys)
{
    const char *key = find_key(dictionary, keys);
    return key ? pt_data_find(dictionary, key) : NULL;
}

static PT_PRINTF(2, 3) const char *format_name(pt_arena *arena, const char *format, ...)
{
    enum { NAME_BYTES = 200 };
    char *name = pt_arena_allocate(arena, NAME_BYTES, 1);
    if (name) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(name, NAME_BYTES, format, arguments);
        va_end(arguments);
    }
    return name;
}

/* Appends text as one line. What does not fit is cut off between characters. */
static void append_text(char *caption, const char *text)
{
    size_t length = strlen(caption);
    for (; *text && length < MAX_CAPTION_BYTES - 1; text++) {
        const bool starts_character = ((unsigned char)*text & 0xC0) != 0x80;
        if (starts_character && length > MAX_CAPTION_BYTES - 5) {
            break;
        }
        caption[length++] = (char)((unsigned char)*text < ' ' ? ' ' : *text);
    }
    caption[length] = '\0';
}

/* A list holds a text for each frame or part of the motion, and the different ones are joined. */
static void write_caption(char *caption, const pt_data *text)
{
    const char *previous = "";
    for (int i = 0; i < (text->kind == PT_DATA_LIST ? text->count : 1); i++) {
        const pt_data *part = text->kind == PT_DATA_LIST ? pt_data_item(text, i) : text;
        if (part->kind == PT_DATA_TEXT && strcmp(part->text, previous) != 0) {
            append_text(caption, *caption ? "; " : "");
            append_text(caption, part->text);
            previous = part->text;
        }
    }
}

/* False if memory runs out. */
static bool add_caption(pt_position_clip *clip, const context *at, int index, pt_arena *arena)
{
    const pt_data *text = at->texts;
    if (text && text->kind == PT_DATA_LIST) {
        index = text->count == at->prompts && at->prompts > 0 ? index % at->prompts : index;
        text = index < text->count ? pt_data_item(text, index) : NULL;
    }
    char *caption = text ? pt_arena_allocate_zeroed(arena, MAX_CAPTION_BYTES, 1) : NULL;
    if (caption) {
        write_caption(caption, text);
        clip->caption = *caption ? caption : NULL;
    }
    return caption || !text;
}

/* Replaces *frames by the length that the file gives for a sample, if it gives one. */
static pt_status read_length(const context *at, int index, int *frames, pt_error *error)
{
    const pt_data *lengths = at->lengths;
    double length = 0;
    if (lengths && lengths->kind == PT_DATA_ARRAY && index < lengths->array.count &&
        lengths->array.count <= PT_MAX_POSITION_CLIPS) {
        double values[PT_MAX_POSITION_CLIPS];
        if (pt_array_read_doubles(&lengths->array, values, error) != PT_OK) {
            return error->status;
        }
        length = values[index];
    } else if (!pt_data_to_number(lengths && index < lengths->count ? pt_data_item(lengths, index) : lengths,
                                  &length)) {
        return PT_OK;
    }
    if (!(length >= 1)) {
        return pt_fail(error, PT_BAD_INPUT, "sample %d has a length of %g frames", index, length);
    }
    *frames = length < *frames ? (int)length : *frames;
    return PT_OK;
}

/* MDM's samples are named as its own videos are. */
static const char *name_clip(const walk *job, const context *at, int sample, int samples)
{
    if (at->prompts > 0) {
        return format_name(job->arena, "sample%02d_rep%02d", sample % at->prompts, sample / at->prompts);
    }
    return samples > 1 ? format_name(job->arena, "%s_%d", at->name ? at->name : job->search->stem, sample)
                       : at->name;
}

static pt_status add_clip(walk *job, const context *at, const pt_array_axes *axes, const pt_tensor *tensor,
                          int sample, pt_error *error)
{
    pt_position_clips *clips = job->search->clips;
    const int index = clips->count - at->first_clip;
    int frames = pt_array_unpadded_frames(axes, tensor, sample);
    if (read_length(at, index, &frames, error) != PT_OK) {
        return error->status;
    }
    pt_vec3 *positions = pt_array_positions(axes, tensor, sample, frames, job->arena);
    pt_position_clip clip = {name_clip(job, at, sample, axes->samples),
                             .track = pt_body_track_of(axes->layout, positions, frames), .fps = at->fps,
                             .is_placed = axes->has_features || at->prompts > 0, .batch = at->first_clip};
    if (!positions || (!clip.name && axes->samples > 1) || !add_caption(&clip, at, index, job->arena)) {
        return pt_fail_memory(error);
    }
    clips->items[clips->count++] = clip;
    return PT_OK;
}

static pt_status add_clips(walk *job, const context *at, const pt_array_reading *reading,
                           const pt_tensor *tensor, pt_error *error)
{
    const pt_array_axes *axes = &reading->axes;
    pt_position_clips *clips = job->search->clips;
    if (clips->count > 0 && clips->items[0].track.layout != axes->layout) {
        pt_clip_names_add(&job->search->other_layout, at->name ? at->name : job->search->stem);
        return PT_OK;
    }
    if (axes->samples > PT_MAX_POSITION_CLIPS - clips->count || axes->frames > PT_MAX_FRAMES) {
        return pt_fail(error, PT_BAD_INPUT, "a file has at most %d motions of %d frames; save a part of it",
                       PT_MAX_POSITION_CLIPS, PT_MAX_FRAMES);
    }
    if (clips->count == 0) {
        job->search->is_misshapen = !reading->is_body;
    }
    pt_status status = PT_OK;
    for (int sample = 0; status == PT_OK && sample < axes->samples; sample++) {
        status = add_clip(job, at, axes, tensor, sample, error);
    }
    return status;
}

/* For an array that was only found somewhere. */
static bool is_wanted(const walk *job, const context *at, const pt_array_reading *reading)
{
    const bool is_like_others = reading->axes.layout == job->known_layout && reading->axes.frames > 1;
    return !at->is_beside_results && (reading->is_body || (is_like_others && !at->is_beside_motion));
}

/* The faults of an array that was only found somewhere do not end the search. */
static pt_status read_tensor(walk *job, const context *at, const pt_readings *readings,
                             const pt_tensor *tensor, pt_error *error)
{
    pt_array_reading reading = {0};
    const pt_status status = pt_array_reading_choose(&reading, readings, tensor, error);
    if (status != PT_OK && at->name) {
        pt_fail_in(error, at->name);
    }
    if (status == PT_BAD_INPUT && !at->is_named_motion) {
        const bool is_telling = reading.is_body || reading.axes.has_features;
        job->doubt = job->doubt.status == PT_OK && is_telling ? *error : job->doubt;
    } else if (status != PT_OK) {
        return status;
    } else if (at->is_named_motion || is_wanted(job, at, &reading)) {
        return add_clips(job, at, &reading, tensor, error);
    }
    if (reading.axes.frames > 1) {
        pt_clip_names_add(&job->search->passed_over, at->name);
    }
    return PT_OK;
}

/* `data` is an array of this shape, or a list of its frames. */
static pt_status read_array(walk *job, const context *at, const pt_data *data, const pt_array *shape,
                            pt_error *error)
{
    const pt_readings readings = pt_readings_of(shape, job->search->choice);
    if (readings.count == 0) {
        return PT_OK;
    }
    job->values += shape->count;
    if (job->values > MAX_VALUES) {
        return pt_fail(error, PT_BAD_INPUT, "its motions have more than %d numbers; save a part of it",
                       MAX_VALUES);
    }
    pt_arena scratch = {0};
    float *values = pt_arena_allocate(&scratch, shape->count, sizeof *values);
    pt_status status = values ? PT_OK : pt_fail_memory(error);
    for (int i = 0; status == PT_OK && i < pt_max(data->count, 1); i++) {
        const pt_array *part = data->kind == PT_DATA_LIST ? &pt_data_item(data, i)->array : shape;
        status = pt_array_read_floats(part, values + i * part->count, error);
    }
    if (status == PT_OK) {
        status = read_tensor(job, at, &readings, &(pt_tensor){*shape, values}, error);
    }
    pt_arena_release(&scratch);
    return status;
}

/* Whether a list holds one array for each frame, as a loop over a video leaves it. Gives the shape of them
 * all. */
static bool is_list_of_frames(const pt_data *list, pt_array *shape)
{
    const pt_array *first = list->count > 1 ? &pt_data_item(list, 0)->array : NULL;
    for (int i = 0; first && i < list->count; i++) {
        const pt_data *item = pt_data_item(list, i);
        if (item->kind != PT_DATA_ARRAY || item->array.count != first->count ||
            item->array.shape[item->array.rank - 1] != 3) {
            return false;
        }
    }
    if (!first || first->rank < 2 || first->count != 3 * first->shape[first->rank - 2] ||
        first->count > MAX_VALUES / list->count) {
        return false;
    }
    *shape = (pt_array){3, {list->count, first->count / 3, 3}, list->count * first->count, NULL};
    return true;
}

/* NOLINTBEGIN(misc-no-recursion): MAX_DEPTH limits the depth. */
static pt_status visit(walk *job, const context *at, const pt_data *data, pt_error *error);

/* `visited` is an item to leave out, or NULL. */
static pt_status visit_items(walk *job, const context *at, const pt_data *data, const pt_data *visited,
                             pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < data->count && job->visits < MAX_VISITS; i++) {
        const pt_data *item = pt_data_item(data, i);
        if (item == visited || (at->is_beside_motion && item->kind != PT_DATA_ARRAY && item->count == 0)) {
            continue;
        }
        context inner = *at;
        inner.depth++;
        if (data->kind == PT_DATA_DICT) {
            inner.is_named_motion = false;
            inner.first_clip = job->search->clips->count;
            inner.name = at->name ? format_name(job->arena, "%s_%s", at->name, pt_data_key(data, i))
                                  : pt_data_key(data, i);
        } else {
            inner.name = format_name(job->arena, "%s_%d", at->name ? at->name : job->search->stem, i);
        }
        status = inner.name ? visit(job, &inner, item, error) : pt_fail_memory(error);
    }
    return status;
}

static pt_status visit_dictionary(walk *job, const context *at, const pt_data *dictionary, pt_error *error)
{
    pt_position_clips *clips = job->search->clips;
    context inner = {at->name,
                     at->depth + 1,
                     true,
                     find_any(dictionary, TEXT_KEYS),
                     find_any(dictionary, LENGTH_KEYS),
                     .first_clip = clips->count,
                     .fps = at->fps};
    double number = 0;
    if (pt_data_to_number(pt_data_find(dictionary, "num_samples"), &number) && number >= 1 &&
        number <= PT_MAX_POSITION_CLIPS && !at->name) {
        inner.prompts = (int)number;
    }
    const bool has_rate = pt_data_to_number(find_any(dictionary, RATE_KEYS), &inner.fps);
    const pt_data *motion = at->is_beside_motion ? NULL : find_any(dictionary, MOTION_KEYS);
    if (motion && visit(job, &inner, motion, error) != PT_OK) {
        return error->status;
    }
    const int named = clips->count - inner.first_clip;
    inner.is_beside_motion = at->is_beside_motion || named > 0;
    inner.is_beside_results = at->is_beside_results || (named > 0 && inner.prompts > 0);
    inner.depth = at->depth;
    inner.prompts = 0;
    if (visit_items(job, &inner, dictionary, motion, error) != PT_OK) {
        return error->status;
    }
    if (named == 1 && !clips->items[inner.first_clip].name) {
        clips->items[inner.first_clip].name = find_key(dictionary, MOTION_KEYS);
    }
    if (has_rate && clips->count == inner.first_clip) {
        clips->fps = inner.fps;
    }
    return PT_OK;
}

static pt_status visit(walk *job, const context *at, const pt_data *data, pt_error *error)
{
    job->visits++;
    pt_array shape;
    if (data->kind == PT_DATA_ARRAY) {
        return read_array(job, at, data, &data->array, error);
    }
    if (data->count == 0 || at->depth == MAX_DEPTH) {
        return PT_OK;
    }
    if (data->kind == PT_DATA_DICT) {
        return visit_dictionary(job, at, data, error);
    }
    job->visits += data->count / 100;
    return is_list_of_frames(data, &shape) ? read_array(job, at, data, &shape, error)
                                           : visit_items(job, at, data, NULL, error);
}
/* NOLINTEND(misc-no-recursion) */

/* Walks a second time if the first found some bodies and passed over other arrays. */
static pt_status walk_tree(walk *job, const pt_data *root, pt_error *error)
{
    const context top = {.is_named_motion = true};
    pt_clip_search *search = job->search;
    const pt_status status = visit(job, &top, root, error);
    if (status != PT_OK || search->clips->count == 0 || search->passed_over.count == 0) {
        return status;
    }
    const bool is_misshapen = search->is_misshapen;
    *job = (walk){search, job->arena, .known_layout = search->clips->items[0].track.layout};
    *search = (pt_clip_search){search->choice, search->stem, .clips = search->clips};
    search->clips->count = 0;
    if (visit(job, &top, root, error) != PT_OK) {
        return error->status;
    }
    search->is_misshapen = is_misshapen;
    return PT_OK;
}

pt_status pt_clip_search_run(pt_clip_search *search, const pt_data *root, pt_error *error)
{
    pt_position_clips *clips = search->clips;
    walk job = {search, .arena = &clips->arena};
    clips->items = pt_arena_allocate(&clips->arena, PT_MAX_POSITION_CLIPS, sizeof *clips->items);
    if (!clips->items) {
        return pt_fail_memory(error);
    }
    if (walk_tree(&job, root, error) != PT_OK) {
        return error->status;
    }
    if (job.visits >= MAX_VISITS && clips->count > 0) {
        return pt_fail(error, PT_BAD_INPUT, "it has more than %d items to search; save a part of it",
                       MAX_VISITS);
    }
    if (clips->count == 0 && job.doubt.status != PT_OK) {
        *error = job.doubt;
        return error->status;
    }
    return PT_OK;
}
