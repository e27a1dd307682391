#include "tui/controls/key_guide.h"

#include <string.h>

#include "base/text.h"
#include "tui/controls/formatting.h"
#include "tui/screen/screen.h"

enum {
    POSE = 1 << PT_MODE_POSE,
    EDIT = 1 << PT_MODE_EDIT,
    OBJECT = 1 << PT_MODE_OBJECT,
    WEIGHTS = 1 << PT_MODE_WEIGHTS,
    ALL = POSE | EDIT | OBJECT | WEIGHTS,
};

enum { INDENT = 2, TOPIC_COLUMNS = 9, KEY_COLUMNS = 14, MAX_LINES = 3 };

typedef struct guide_row {
    int modes;
    const char *topic;
    const char *lines[MAX_LINES]; /* whose keys are shown; none for the digits of a count */
    const char *text;
} guide_row;

static const guide_row ROWS[] = {
    {POSE, "Select", {"next handle"}, "The next hand, foot, head, hips or tail"},
    {ALL & ~OBJECT, "Select", {"next joint"}, "The next joint; with Shift, the previous one"},
    {ALL & ~OBJECT, "Select", {"prompt \"find \""}, "A joint by some letters of its name, such as lfoot"},
    {EDIT, "Select", {"next grip"}, "The bone's head, its tail, or the whole bone"},
    {EDIT, "Select", {"toggle mark"}, "Keep this bone selected while you go to others"},
    {OBJECT, "Select", {"next object"}, "The next object"},

    {ALL & ~WEIGHTS,
     "Move",
     {"nudge x step", "nudge y step", "nudge z step"},
     "Drag it along X, Y or Z; capitals drag it back"},
    {WEIGHTS,
     "Move",
     {"nudge x step", "nudge y step", "nudge z step"},
     "Move the brush along X, Y or Z; capitals go back"},
    {ALL, "Move", {NULL}, "Type a count first, to repeat a key that many times"},
    {ALL, "Move", {"step smaller", "step larger"}, "A smaller or a larger step; a held key speeds up"},
    {POSE | OBJECT, "Move", {"choose snap"}, "Snap to the floor, a surface or a joint; sit down"},
    {OBJECT, "Move", {"turn x step", "turn y step", "turn z step"}, "Rotate it about X, Y or Z"},
    {OBJECT, "Move", {"object scale larger", "object scale smaller"}, "Make it larger or smaller"},

    {POSE | WEIGHTS,
     "Pose",
     {"rotate selected x step", "rotate selected y step", "rotate selected z step"},
     "Rotate the joint about X, Y or Z"},
    {POSE, "Pose", {"swivel step"}, "Swing the elbow or knee; the hand or foot stays"},
    {POSE, "Pose", {"curl selected step"}, "Curl the fingers, the spine or a tail"},
    {POSE, "Pose", {"toggle pin"}, "Pin the joint in place, or unpin it"},
    {POSE, "Pose", {"toggle natural"}, "Move the whole body naturally, or only the limb"},

    {EDIT, "Bones", {"bone extrude"}, "Add a child bone at the tail"},
    {EDIT, "Bones", {"bone subdivide"}, "Cut the bone in two"},
    {EDIT, "Bones", {"bone delete"}, "Delete the bone"},
    {EDIT, "Bones", {"choose bone parent"}, "Make it the parent of the marked bones"},
    {EDIT, "Bones", {"swivel step"}, "Roll the bone"},
    {EDIT, "Bones", {"toggle symmetry"}, "Edit both sides at once"},
    {EDIT, "Bones", {"type name"}, "Rename the bone"},

    {OBJECT, "Objects", {"prompt \"object add \""}, "Add a prop or a model"},
    {OBJECT, "Objects", {"object copy"}, "Copy the object"},
    {OBJECT, "Objects", {"object delete"}, "Delete the object"},
    {OBJECT, "Objects", {"prompt \"object hang \""}, "Hang it from a joint, such as a hand"},

    {WEIGHTS,
     "Paint",
     {"weights assign . 0.1 mode=add at=brush"},
     "Add weight for the joint, within the brush"},
    {WEIGHTS, "Paint", {"weights assign . 0.1 mode=subtract at=brush"}, "Take weight away"},
    {WEIGHTS, "Paint", {"weights smooth at=brush"}, "Smooth the weights"},
    {WEIGHTS, "Paint", {"brush radius=larger", "brush radius=smaller"}, "Make the brush larger or smaller"},

    {POSE, "Animate", {"key advance=0.5"}, "Store the pose as a keyframe, and go on half a second"},
    {OBJECT, "Animate", {"key object advance=0.5"}, "Store its place as a keyframe, and go on"},
    {POSE | OBJECT, "Animate", {"play"}, "Play or stop"},
    {POSE, "Animate", {"type render"}, "Render a GIF"},

    {ALL, "View", {"orbit 15 0", "orbit -15 0"}, "Orbit, as all arrow keys do; with Shift, pan"},
    {ALL,
     "View",
     {"camera 0 0", "camera 90 0", "camera 0 90"},
     "Front, side or top view; with Alt, without a wait"},

    {EDIT, "General", {"toggle mode edit"}, "Go back to posing"},
    {OBJECT, "General", {"toggle mode object"}, "Go back to posing"},
    {WEIGHTS, "General", {"toggle mode weights"}, "Go back to posing"},
    {ALL, "General", {"undo", "redo"}, "Undo and redo"},
    {ALL, "General", {"type save"}, "Save"},
    {ALL, "General", {"prompt"}, "Type any command, which Tab completes; :q quits"},
};

/* Appends nothing if none of the row's keys is bound. */
static void write_keys(const pt_key_guide *guide, const guide_row *row, pt_buffer *keys)
{
    if (!row->lines[0] && guide->has_counts) {
        pt_buffer_append_text(keys, "2 to 999");
    }
    for (int i = 0; i < MAX_LINES && row->lines[i]; i++) {
        const pt_key key = pt_bindings_key(guide->bindings, guide->mode, row->lines[i]);
        if (key != PT_KEY_NONE) {
            pt_buffer_printf(keys, "%s%s", keys->size > 0 ? " " : "", pt_key_to_name(key).text);
        }
    }
}

static void write_row(const pt_key_guide *guide, const char *topic, const char *keys, const char *sentence,
                      pt_buffer *text)
{
    const int topic_columns = guide->names_topics ? TOPIC_COLUMNS : 0;
    const int width = pt_screen_text_width(keys, SIZE_MAX);
    const int gap = pt_max(KEY_COLUMNS - width, 2);
    pt_buffer_printf(text, "%*s%-*.*s%s%*s", INDENT, "", topic_columns, topic_columns, topic, keys, gap, "");
    pt_write_wrapped(sentence, INDENT + topic_columns + width + gap, guide->columns, text);
    pt_buffer_append_text(text, "\n");
}

void pt_key_guide_write(const pt_key_guide *guide, pt_buffer *text)
{
    pt_buffer_printf(text, "The keys that matter most in %s mode\n",
                     pt_text_choice_name(PT_MODE_NAMES, (int)guide->mode).text);
    const char *topic = "";
    for (const guide_row *row = ROWS; row < ROWS + PT_COUNT_OF(ROWS); row++) {
        pt_buffer keys = {0};
        if (row->modes & (1 << guide->mode)) {
            write_keys(guide, row, &keys);
        }
        if (keys.size > 0) {
            write_row(guide, strcmp(topic, row->topic) == 0 ? "" : row->topic, pt_buffer_text(&keys),
                      row->text, text);
            topic = row->topic;
        }
        pt_buffer_release(&keys);
    }
}
