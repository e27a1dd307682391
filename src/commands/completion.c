#include "commands/completion.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "os/user_folders.h"

#include "anim/face/channels.h"
#include "commands/property_arguments.h"
#include "commands/usage.h"
#include "editor/keys/sheet_selection.h"

enum { MAX_COMPLETIONS = 500 };

typedef struct completer {
    const pt_command_table *table;
    const pt_editor *editor;
    pt_completions *found;
    const char *option; /* "name=" before the value that is being typed, or "" */
    const char *typed;
    pt_text_match wanted;
    const char *previous; /* the word before the word that is being typed */
} completer;

const char *pt_completion_at(const pt_completions *completions, int index)
{
    const char *word = (const char *)completions->words.bytes;
    for (; index > 0; index--) {
        word += strlen(word) + 1;
    }
    return word;
}

/* A name is quoted as needed; any other word stands as it is. */
static void offer(const completer *job, const char *word, bool is_name)
{
    pt_completions *found = job->found;
    if (found->count == MAX_COMPLETIONS || pt_text_match_of(job->typed, word) != job->wanted) {
        return;
    }
    const size_t start = found->words.size;
    pt_buffer_append_text(&found->words, job->option);
    (is_name ? pt_word_write : pt_buffer_append_text)(&found->words, word);
    pt_buffer_append(&found->words, "", 1);
    bool keeps = !found->words.failed;
    const char *known = (const char *)found->words.bytes;
    for (int i = 0; keeps && i < found->count; i++, known += strlen(known) + 1) {
        keeps = strcmp(known, (const char *)found->words.bytes + start) != 0;
    }
    found->count += keeps;
    found->words.size = keeps ? found->words.size : start;
}

/* Offers the commands' first words or, given a first word, the second words that may follow it. */
static void offer_commands(const completer *job, const char *first_word)
{
    for (const pt_command_group *group = job->table->groups; group->commands; group++) {
        for (const pt_command *command = group->commands; command->name; command++) {
            const char *space = strchr(command->name, ' ');
            char word[64];
            snprintf(word, sizeof word, "%.*s", (int)strcspn(command->name, " "), command->name);
            if (!first_word || (space && pt_command_starts_with(command, first_word))) {
                offer(job, first_word ? space + 1 : word, false);
            }
        }
    }
}

static void offer_files(const completer *job)
{
    const char *slash = strrchr(job->typed, '/');
    const int folder_length = slash ? (int)(slash - job->typed) + 1 : 0;
    char path[4096];
    snprintf(path, sizeof path, "%.*s.", folder_length, job->typed);
    pt_buffer expanded = {0};
    pt_path_expand_home(path, &expanded);
    DIR *folder = opendir(pt_buffer_text(&expanded));
    pt_buffer_release(&expanded);
    if (!folder) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        snprintf(path, sizeof path, "%.*s%s%s", folder_length, job->typed, entry->d_name,
                 entry->d_type == DT_DIR ? "/" : "");
        if (entry->d_name[0] != '.') {
            offer(job, path, true);
        }
    }
    closedir(folder);
}

static void offer_joints(const completer *job)
{
    const pt_bone *bones = pt_editor_object(job->editor)->armature->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            offer(job, bones[bone].name, true);
        }
        if (bones[bone].role != PT_ROLE_NONE && *job->typed == '@') {
            char name[sizeof(pt_choice_name) + 1];
            snprintf(name, sizeof name, "@%s", pt_role_name(bones[bone].role).text);
            offer(job, name, true);
        }
    }
}

static void offer_meshes(const completer *job)
{
    const pt_binding *bindings = pt_editor_object(job->editor)->bindings;
    for (int i = 0; i < pt_count(bindings); i++) {
        offer(job, bindings[i].node, true);
    }
    offer(job, "all", false);
}

/* A row goes by its short name if that finds it. */
static void offer_rows(const completer *job)
{
    pt_sheet sheet;
    pt_error ignored;
    pt_buffer name = {0};
    const bool has_sheet = pt_editor_sheet(job->editor, &sheet, &ignored) == PT_OK;
    for (int row = 0; has_sheet && row < sheet.row_count; row++) {
        int found = -1;
        pt_sheet_find_row(&sheet, job->editor->selection.object, sheet.rows[row].name, &found, &ignored);
        pt_buffer_clear(&name);
        pt_sheet_write_row_name(&sheet, row, &name);
        offer(job, found == row ? sheet.rows[row].name : pt_buffer_text(&name), true);
    }
    pt_buffer_release(&name);
    pt_sheet_release(&sheet);
}

static void offer_actions(const completer *job, const pt_action *actions)
{
    for (int i = 0; i < pt_count(actions); i++) {
        offer(job, actions[i].name, true);
    }
}

static void offer_roles(const completer *job)
{
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        offer(job, pt_role_name(role).text, false);
    }
}

static void offer_objects(const completer *job, bool with_joints)
{
    const pt_object *objects = job->editor->document->objects;
    pt_buffer name = {0};
    for (int object = 0; object < pt_count(objects); object++) {
        const pt_bone *bones = objects[object].armature->bones;
        offer(job, objects[object].name, true);
        for (int bone = 0; with_joints && object != job->editor->selection.object && bone < pt_count(bones);
             bone++) {
            pt_buffer_clear(&name);
            pt_buffer_printf(&name, "%s/%s", objects[object].name, bones[bone].name);
            if (bones[bone].is_joint) {
                offer(job, pt_buffer_text(&name), true);
            }
        }
    }
    pt_buffer_release(&name);
}

static void offer_constraints(const completer *job)
{
    const pt_joint_settings *joints = pt_editor_object(job->editor)->joints;
    for (int bone = 0; bone < pt_count(joints); bone++) {
        for (int i = 0; i < pt_count(joints[bone].constraints); i++) {
            offer(job, joints[bone].constraints[i].name, true);
        }
    }
}

static void offer_face_channels(const completer *job, pt_property property)
{
    const pt_face_channel *channels = pt_face_channels(job->editor->document, job->editor->selection.object);
    for (int i = 0; i < pt_count(channels); i++) {
        if (channels[i].path.property == property) {
            offer(job, channels[i].path.name, true);
        }
    }
    pt_block_release(channels);
}

/* With `beside_settings`, those that share a setting's name are left out. */
static void offer_properties(const completer *job, bool beside_settings)
{
    for (pt_property property = 0; property < PT_PROPERTY_COUNT; property++) {
        const pt_choice_name name = pt_property_typed_name(property);
        if (!beside_settings || !pt_setting_find(name.text)) {
            offer(job, name.text, false);
        }
    }
}

static void offer_settings(const completer *job)
{
    for (const pt_setting *setting = pt_setting_table; setting->name; setting++) {
        offer(job, setting->name, false);
    }
}

/* Offers the literal words in a setting's syntax. */
static void offer_values(const completer *job)
{
    const pt_setting *setting = pt_setting_find(job->previous);
    char syntax[128];
    char *rest = NULL;
    snprintf(syntax, sizeof syntax, "%s", setting ? setting->syntax : "");
    for (const char *value = strtok_r(syntax, "|", &rest); value; value = strtok_r(NULL, "|", &rest)) {
        if (*value >= 'a' && *value <= 'z') {
            offer(job, value, false);
        }
    }
}

/* Offers what fits one word of a usage: a kind of value in capitals, or a word to be taken as it is. */
static void offer_kind(const completer *job, const char *kind)
{
    if (strcmp(kind, "CHAIN") == 0) {
        offer(job, "limb", false);
        offer(job, "body", false);
    }
    if (strncmp(kind, "JOINT", 5) == 0 || strcmp(kind, "CHAIN") == 0) {
        offer_joints(job);
    } else if (strcmp(kind, "TARGET") == 0) {
        offer_joints(job);
        offer_objects(job, true);
    } else if (strcmp(kind, "MESH...") == 0) {
        offer_meshes(job);
    } else if (strcmp(kind, "ROW") == 0) {
        offer_rows(job);
    } else if (strcmp(kind, "ROLE") == 0) {
        offer_roles(job);
    } else if (strcmp(kind, "SETTING") == 0) {
        offer_settings(job);
        offer_properties(job, true);
    } else if (strcmp(kind, "PROPERTY") == 0) {
        offer_properties(job, false);
    } else if (strcmp(kind, "VALUE...") == 0) {
        offer_values(job);
    } else if (strcmp(kind, "OBJECT") == 0) {
        offer_objects(job, false);
    } else if (strcmp(kind, "CONSTRAINT") == 0) {
        offer_constraints(job);
    } else if (strcmp(kind, "MORPH") == 0 || strcmp(kind, "EXPRESSION") == 0) {
        offer_face_channels(job, *kind == 'M' ? PT_MORPH : PT_EXPRESSION);
    } else if (strcmp(kind, "ACTION") == 0) {
        offer_actions(job, job->editor->document->actions);
    } else if (strcmp(kind, "POSE") == 0) {
        offer_actions(job, job->editor->document->poses);
    } else if (strncmp(kind, "COMMAND", 7) == 0) {
        offer_commands(job, NULL);
    } else if (strncmp(kind, "FILE", 4) == 0) {
        offer_files(job);
    } else if (kind[0] >= 'a' && kind[0] <= 'z') {
        offer(job, kind, false);
    }
}

static void offer_alternatives(const completer *job, char *alternatives)
{
    char *rest = NULL;
    for (const char *kind = strtok_r(alternatives, "|", &rest); kind; kind = strtok_r(NULL, "|", &rest)) {
        offer_kind(job, kind);
    }
}

/* `position` counts the arguments before the word that is being typed. */
static void offer_parameters(const completer *job, const pt_command *command, int position)
{
    pt_usage_reader reader = {.rest = command->usage};
    int index = 0;
    bool needs_argument = false;
    for (pt_parameter parameter; pt_usage_next(&reader, &parameter);) {
        char *value = parameter.text + parameter.name_length + 1;
        if (!parameter.name_length) {
            const int parameter_index = index++;
            if ((parameter_index == position ||
                 (parameter.takes_rest && parameter_index < position &&
                  (strncmp(parameter.text, "JOINT", 5) == 0 || strcmp(parameter.text, "MESH...") == 0))) &&
                !*job->option) {
                needs_argument = !parameter.optional;
                offer_alternatives(job, parameter.text);
            }
        } else if (*job->option && strncmp(parameter.text, job->option, strlen(job->option)) == 0) {
            offer_alternatives(job, value);
        } else if (!*job->option && !needs_argument) {
            *value = 0;
            offer(job, parameter.text, false);
        }
    }
}

static void offer_all(const completer *job, const pt_words *before)
{
    if (before->count <= 1 && !*job->option) {
        offer_commands(job, before->count ? before->list[0].text : NULL);
    }
    const pt_command *command = job->found->command;
    int position = 0;
    for (int i = command ? pt_command_match(command, before) : before->count; i < before->count; i++) {
        position += !before->list[i].name_length;
    }
    if (command) {
        offer_parameters(job, command, position);
    }
}

/* Splits the line, closing a quote that is still open. */
static bool split_unfinished(const char *line, pt_words *words, bool *in_quotes)
{
    pt_error ignored;
    *in_quotes = pt_words_split(line, words, &ignored) != PT_OK;
    if (!*in_quotes) {
        return true;
    }
    pt_buffer closed = {0};
    pt_buffer_printf(&closed, "%s\"", line);
    pt_words_release(words);
    const bool good = pt_words_split(pt_buffer_text(&closed), words, &ignored) == PT_OK;
    pt_buffer_release(&closed);
    return good;
}

void pt_complete(const pt_command_table *table, const pt_editor *editor, const char *line,
                 pt_completions *completions)
{
    pt_buffer_clear(&completions->words);
    *completions = (pt_completions){.start = strlen(line), .words = completions->words};
    pt_words words;
    bool in_quotes = false;
    if (split_unfinished(line, &words, &in_quotes)) {
        char option[64] = "";
        completer job = {table, editor, completions, option, "", PT_MATCH_PREFIX, ""};
        pt_words before = words;
        if (words.count > 0 && (in_quotes || line[strlen(line) - 1] != ' ')) {
            const pt_word *last = &words.list[--before.count];
            snprintf(option, sizeof option, "%.*s", last->name_length ? last->name_length + 1 : 0,
                     last->text);
            job.typed = last->text + strlen(option);
            completions->start = last->offset;
        }
        job.previous = before.count > 0 ? before.list[before.count - 1].text : "";
        const pt_command_group *group = NULL;
        completions->command = pt_command_find(table, &before, &group);
        for (; completions->count == 0 && job.wanted > PT_MATCH_NONE; job.wanted--) {
            offer_all(&job, &before);
        }
    }
    pt_words_release(&words);
}
