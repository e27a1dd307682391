#include "io/motion/custom_layout.h"

#include <stdio.h>

#include "io/common/json_read.h"
#include "io/common/tokenizer.h"
#include "os/file.h"

enum { MAX_NAME_BYTES = 100 };

/* A joint as the user wrote it. The parent is a name, an index, or a word for none. */
typedef struct joint_entry {
    char name[MAX_NAME_BYTES], parent[MAX_NAME_BYTES], role[MAX_NAME_BYTES];
} joint_entry;

typedef struct joint_entries {
    joint_entry *items; /* with room for PT_MAX_CUSTOM_JOINTS */
    int count;
} joint_entries;

static pt_status fail_count(pt_error *error)
{
    return pt_fail(error, PT_BAD_INPUT, "a skeleton has from 2 to %d joints, each with a name and a parent",
                   PT_MAX_CUSTOM_JOINTS);
}

static int find_name(const joint_entries *entries, const char *name)
{
    for (int joint = 0; joint < entries->count; joint++) {
        if (strcmp(entries->items[joint].name, name) == 0) {
            return joint;
        }
    }
    return PT_NO_BONE;
}

static pt_status find_parent(const joint_entries *entries, int joint, int *parent, pt_error *error)
{
    const joint_entry *entry = &entries->items[joint];
    if (pt_text_to_int(entry->parent, parent) && *parent >= PT_NO_BONE && *parent < entries->count) {
        *parent = *parent == joint ? PT_NO_BONE : *parent;
        return PT_OK;
    }
    *parent = find_name(entries, entry->parent);
    if (*parent == PT_NO_BONE && pt_text_choice(entry->parent, "-|none") < 0) {
        return pt_fail(error, PT_BAD_INPUT,
                       "the parent \"%s\" is not a joint's name, an index below %d, or -1", entry->parent,
                       entries->count);
    }
    return PT_OK;
}

static pt_status convert_entry(pt_custom_layout *custom, const joint_entries *entries, int joint,
                               pt_error *error)
{
    const joint_entry *entry = &entries->items[joint];
    pt_role role = PT_ROLE_NONE;
    custom->joints[joint].name = entry->name;
    custom->has_given_roles |= entry->role[0] != '\0';
    if (pt_text_check_name(entry->name, error) != PT_OK ||
        find_parent(entries, joint, &custom->joints[joint].parent, error) != PT_OK ||
        (entry->role[0] && pt_text_choice(entry->role, "-|none") < 0 &&
         pt_role_find(entry->role, &role, error) != PT_OK)) {
        return error->status;
    }
    if (find_name(entries, entry->name) != joint) {
        return pt_fail(error, PT_BAD_INPUT, "an earlier joint has the same name");
    }
    if (role != PT_ROLE_NONE && pt_joint_layout_find(&custom->layout, role) != PT_NO_BONE) {
        return pt_fail(error, PT_BAD_INPUT, "an earlier joint has the role %s", entry->role);
    }
    custom->joints[joint].landmark = role;
    return PT_OK;
}

static pt_status check_tree(const pt_joint_layout *layout, pt_error *error)
{
    int root = PT_NO_BONE;
    for (int joint = 0; joint < layout->count; joint++) {
        int top = joint;
        for (int step = 0; step < layout->count && layout->joints[top].parent != PT_NO_BONE; step++) {
            top = layout->joints[top].parent;
        }
        if (layout->joints[top].parent != PT_NO_BONE) {
            return pt_fail(error, PT_BAD_INPUT, "\"%s\" is its own ancestor", layout->joints[top].name);
        }
        if (root != PT_NO_BONE && top != root) {
            return pt_fail(error, PT_BAD_INPUT,
                           "a skeleton has one root, but \"%s\" and \"%s\" both have no parent",
                           layout->joints[root].name, layout->joints[top].name);
        }
        root = top;
    }
    return PT_OK;
}

static pt_status convert_entries(pt_custom_layout *custom, const joint_entries *entries, pt_arena *arena,
                                 pt_error *error)
{
    if (entries->count < 2) {
        return fail_count(error);
    }
    custom->joints = pt_arena_allocate_zeroed(arena, entries->count, sizeof *custom->joints);
    if (!custom->joints) {
        return pt_fail_memory(error);
    }
    custom->layout = (pt_joint_layout){PT_LAYOUT_CUSTOM, entries->count,   entries->count,  custom->joints,
                                       .fps = 30,        .neck_pitch = 10, .foot_pitch = 24};
    for (int joint = 0; joint < entries->count; joint++) {
        if (convert_entry(custom, entries, joint, error) != PT_OK) {
            pt_error_locate(error, "joint %d (\"%s\")", joint, entries->items[joint].name);
            return error->status;
        }
    }
    return check_tree(&custom->layout, error);
}

static pt_status read_lines(joint_entries *entries, const pt_buffer *text, pt_error *error)
{
    pt_tokenizer tokens = pt_tokenizer_open(text->bytes, text->size, "#", error);
    while (pt_tokenizer_next_line(&tokens)) {
        if (entries->count == PT_MAX_CUSTOM_JOINTS) {
            return fail_count(error);
        }
        joint_entry *entry = &entries->items[entries->count++];
        char *const fields[] = {entry->name, entry->parent, entry->role};
        int count = 0;
        for (pt_token word; pt_tokenizer_quoted(&tokens, &word) || pt_tokenizer_word(&tokens, &word);
             count++) {
            if (count < PT_COUNT_OF(fields)) {
                snprintf(fields[count], MAX_NAME_BYTES, "%.*s", word.length, word.text);
            }
        }
        if (count < 2 || count > PT_COUNT_OF(fields)) {
            pt_tokenizer_fail(&tokens, "a line is NAME PARENT [ROLE], with - for the root's parent");
        }
    }
    return tokens.failed ? error->status : PT_OK;
}

/* Copies a list's item as text, and returns the next item. */
static const cJSON *copy_item(char *field, const cJSON *item)
{
    if (!item) {
        return NULL;
    }
    if (cJSON_IsNumber(item)) {
        snprintf(field, MAX_NAME_BYTES, "%g", item->valuedouble);
    } else {
        snprintf(field, MAX_NAME_BYTES, "%s", cJSON_IsString(item) ? item->valuestring : "-");
    }
    return item->next;
}

static pt_status read_lists(joint_entries *entries, pt_json *json, pt_error *error)
{
    const cJSON *names = pt_json_array(json, json->root, "names");
    const cJSON *parents = pt_json_array(json, json->root, "parents");
    const cJSON *roles = pt_json_array(json, json->root, "roles");
    const int count = cJSON_GetArraySize(names);
    if (json->failed) {
        return error->status;
    }
    if (!names || cJSON_GetArraySize(parents) != count || (roles && cJSON_GetArraySize(roles) != count)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "it needs lists of one length for \"names\", \"parents\" and any \"roles\"");
    }
    if (count == 0 || count > PT_MAX_CUSTOM_JOINTS) {
        return fail_count(error);
    }
    const cJSON *name = names->child;
    const cJSON *parent = parents->child;
    const cJSON *role = roles ? roles->child : NULL;
    while (name) {
        joint_entry *entry = &entries->items[entries->count++];
        name = copy_item(entry->name, name);
        parent = copy_item(entry->parent, parent);
        role = copy_item(entry->role, role);
    }
    return PT_OK;
}

static pt_status read_entries(joint_entries *entries, const pt_buffer *text, pt_error *error)
{
    const pt_token first = pt_tokenizer_first_word(text->bytes, text->size, NULL);
    if (first.length == 0 || first.text[0] != '{') {
        return read_lines(entries, text, error);
    }
    pt_json json;
    if (pt_json_parse(&json, (const char *)text->bytes, text->size, error) != PT_OK) {
        return error->status;
    }
    const pt_status status = read_lists(entries, &json, error);
    pt_json_release(&json);
    return status;
}

static joint_entries create_entries(pt_arena *arena)
{
    return (joint_entries){pt_arena_allocate_zeroed(arena, PT_MAX_CUSTOM_JOINTS, sizeof(joint_entry)), 0};
}

pt_status pt_custom_layout_read_file(pt_custom_layout *custom, const pt_load_options *options,
                                     pt_arena *arena, pt_error *error)
{
    const char *path = options->arrays.skeleton;
    joint_entries entries = create_entries(arena);
    pt_buffer text = {0};
    pt_status status = entries.items
                           ? pt_overwrite_guard_add_input(options->guard, path, PT_INPUT_NEEDED, error)
                           : pt_fail_memory(error);
    if (status == PT_OK) {
        status = pt_file_read_any(path, &text, error);
    }
    if (status == PT_OK && text.size == 0) {
        status = pt_fail(error, PT_BAD_INPUT, "%s: the file is empty", path);
    }
    if (status == PT_OK && (read_entries(&entries, &text, error) != PT_OK ||
                            convert_entries(custom, &entries, arena, error) != PT_OK)) {
        status = pt_fail_in(error, path);
    }
    pt_buffer_release(&text);
    return status;
}

pt_status pt_custom_layout_read_keys(pt_custom_layout *custom, const pt_data *data, pt_arena *arena,
                                     pt_error *error)
{
    const pt_data *names = pt_data_find(data, "joint_names");
    const pt_data *parents = names ? pt_data_find(data, "parents") : NULL;
    if (!parents || names->kind != PT_DATA_LIST || parents->kind != PT_DATA_ARRAY) {
        return PT_OK;
    }
    if (names->count != parents->array.count || names->count > PT_MAX_CUSTOM_JOINTS) {
        return fail_count(error);
    }
    joint_entries entries = create_entries(arena);
    float indices[PT_MAX_CUSTOM_JOINTS];
    if (!entries.items) {
        return pt_fail_memory(error);
    }
    if (pt_array_read_floats(&parents->array, indices, error) != PT_OK) {
        return error->status;
    }
    for (; entries.count < names->count; entries.count++) {
        const pt_data *name = pt_data_item(names, entries.count);
        joint_entry *entry = &entries.items[entries.count];
        snprintf(entry->name, MAX_NAME_BYTES, "%s", name->kind == PT_DATA_TEXT ? name->text : "");
        snprintf(entry->parent, MAX_NAME_BYTES, "%g", (double)indices[entries.count]);
    }
    return convert_entries(custom, &entries, arena, error);
}
