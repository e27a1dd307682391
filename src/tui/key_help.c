#include "tui/key_help.h"

#include <string.h>

#include "commands/help.h"
#include "commands/usage.h"
#include "tui/controls/formatting.h"
#include "tui/controls/key_guide.h"
#include "tui/dialogs/text_search.h"
#include "tui/poser_parts.h"

enum { KEY_COLUMNS = 11, SUMMARY_COLUMN = 29, ENTRY_COLUMNS = 29 };

static const char INTRODUCTION[] =
    "Every key of this mode follows. A count goes before the keys that move, rotate, select, orbit, go "
    "through "
    "time or undo. In the status line, chain is the number of joints that a drag rotates, and miss is the "
    "distance to an unreachable target. The mouse drags a joint or orbits the camera, and its wheel zooms.\n";

typedef struct key_page {
    const pt_command_table *commands;
    const pt_editor *editor;
    const pt_key_binding *bindings;
    int columns;
} key_page;

/* Whether the binding runs this line in the current mode. */
static bool runs(const key_page *page, const pt_key_binding *binding, const char *line)
{
    return strcmp(binding->line, line) == 0 &&
           pt_bindings_line(page->bindings, page->editor->tools.mode, binding->trigger.key) == binding->line;
}

static bool is_first_to_run_its_line(const key_page *page, int index)
{
    int first = 0;
    while (first <= index && !runs(page, &page->bindings[first], page->bindings[index].line)) {
        first++;
    }
    return first == index;
}

/* Writes all the keys that run a line, then the line. Returns the columns written. */
static int write_entry(const key_page *page, const char *line, pt_buffer *text)
{
    int width = 0;
    for (int i = 0; i < pt_count(page->bindings); i++) {
        if (runs(page, &page->bindings[i], line)) {
            const pt_key_name name = pt_key_to_name(page->bindings[i].trigger.key);
            pt_buffer_printf(text, "%s ", name.text);
            width += pt_screen_text_width(name.text, SIZE_MAX) + 1;
        }
    }
    pt_buffer_printf(text, "%*s%s", pt_max(KEY_COLUMNS - width, 0), "", line);
    return pt_max(width, KEY_COLUMNS) + pt_screen_text_width(line, SIZE_MAX);
}

/* Writes as much of the summary's first clause as the row has room for. */
static void write_summary(const char *summary, int column, int start, int columns, pt_buffer *text)
{
    const int gap = pt_max(start - column, 2);
    const int room = columns - column - gap;
    int length = (int)strcspn(summary, ".;:");
    const bool is_cut = length > room;
    while (is_cut && length > 0 && (length > room - 4 || summary[length] != ' ')) {
        length--;
    }
    if (length > 0) {
        pt_buffer_printf(text, "%*s%.*s%s", gap, "", length, summary, is_cut ? " ..." : "");
    }
}

/* A key that runs the bare command has the summary beside it. Keys that give arguments stand side by side,
 * above the summary. */
static void write_keys(const key_page *page, const pt_command *command, pt_buffer *text)
{
    const int columns = page->columns;
    int column = columns;
    bool lacks_summary = false;
    for (int i = 0; i < pt_count(page->bindings); i++) {
        const char *line = page->bindings[i].line;
        if (!is_first_to_run_its_line(page, i) || pt_command_find_for_line(page->commands, line) != command) {
            continue;
        }
        const int start = pt_divide_up(column + 1, ENTRY_COLUMNS) * ENTRY_COLUMNS;
        const bool is_bare = strcmp(line, command->name) == 0;
        const bool fits = !is_bare && start + KEY_COLUMNS + (int)strlen(line) <= columns;
        pt_buffer_printf(text, "%s%*s", fits ? "" : "\n  ", fits ? start - column : 0, "");
        column = (fits ? start : 0) + write_entry(page, line, text);
        lacks_summary = !is_bare && strcmp(command->name, "prompt") != 0;
        if (is_bare) {
            write_summary(command->summary, column, SUMMARY_COLUMN, columns, text);
            column = columns;
        }
    }
    if (lacks_summary) {
        pt_buffer_append_text(text, "\n  ");
        write_summary(command->summary, 0, KEY_COLUMNS, columns, text);
    }
}

/* A title is written only before the first key under it. */
static void write_groups(const key_page *page, pt_buffer *text)
{
    const char *pending_title = NULL;
    for (const pt_command_group *group = page->commands->groups; group->commands; group++) {
        pending_title = group->title ? group->title : pending_title;
        pt_buffer keys = {0};
        for (const pt_command *command = group->commands; command->name; command++) {
            write_keys(page, command, &keys);
        }
        if (keys.size > 0 && pending_title) {
            pt_buffer_printf(text, "\n%s", pending_title);
            pending_title = NULL;
        }
        pt_buffer_append_text(text, pt_buffer_text(&keys));
        pt_buffer_release(&keys);
    }
}

static void write_panel_keys(const pt_panel *panel, int columns, pt_buffer *text)
{
    enum { PANEL_KEY_COLUMNS = 16 };
    pt_buffer_printf(text, "\nIn the %s, while it has the focus", pt_panel_title(panel));
    for (const pt_panel_key *key = panel->type->keys; key->keys; key++) {
        const int width = pt_screen_text_width(key->keys, SIZE_MAX);
        const int start = pt_max(PANEL_KEY_COLUMNS, width + 2);
        pt_buffer_printf(text, "\n  %s%*s", key->keys, start - width, "");
        pt_write_wrapped(key->summary ? key->summary : key->hint, start + 2, columns, text);
    }
}

static void write_other_panels_keys(const pt_panel_context *context, int columns, pt_buffer *text)
{
    for (int i = 0; i < context->panel_count; i++) {
        if (context->panels[i].type->keys && !pt_panel_has_focus(&context->panels[i])) {
            write_panel_keys(&context->panels[i], columns, text);
        }
    }
}

static key_page page_of(const pt_poser *poser)
{
    return (key_page){&poser->commands, poser->editor, poser->bindings, poser->terminal.screen.columns - 4};
}

static void write_guide(const pt_poser *poser, bool names_topics, pt_buffer *text)
{
    const pt_key_guide guide = {.bindings = poser->bindings,
                                .mode = poser->editor->tools.mode,
                                .has_counts = !poser->key_repeat.ignores_counts,
                                .names_topics = names_topics,
                                .columns = poser->terminal.screen.columns - 2};
    pt_key_guide_write(&guide, text);
}

static void write_modes(const key_page *page, pt_buffer *text)
{
    static const char *const MODES[][2] = {{"toggle mode edit", "edits bones"},
                                           {"toggle mode object", "moves objects"},
                                           {"toggle mode weights", "paints weights"},
                                           {"tutorial", "starts the tutorial"}};
    const char *separator = "\n";
    for (int i = 0; i < PT_COUNT_OF(MODES); i++) {
        const pt_key key = pt_bindings_key(page->bindings, page->editor->tools.mode, MODES[i][0]);
        if (key != PT_KEY_NONE) {
            pt_buffer_printf(text, "%s%s %s", separator, pt_key_to_name(key).text, MODES[i][1]);
            separator = ", ";
        }
    }
    pt_buffer_append_text(text, "\n");
}

/* The keys that run a line, over the whole summary of its command. */
static void write_binding(const key_page *page, const char *line, pt_buffer *text)
{
    const pt_command *command = pt_command_find_for_line(page->commands, line);
    pt_buffer_append_text(text, "  ");
    write_entry(page, line, text);
    if (command) {
        pt_buffer_printf(text, "\n  %*s%s", KEY_COLUMNS, "", command->summary);
    }
    pt_buffer_append_text(text, "\n");
}

/* As the page, but with each key's meaning in one entry, so that a search shows it whole. */
static void write_searched_text(const pt_poser *poser, pt_buffer *text)
{
    const key_page page = page_of(poser);
    const pt_panel_context *context = &poser->layout.context;
    if (context->focused && context->focused->type->keys) {
        write_panel_keys(context->focused, page.columns, text);
        pt_buffer_append_text(text, "\n");
    }
    write_guide(poser, false, text);
    pt_buffer_append_text(text, "Keys\n");
    for (int i = 0; i < pt_count(page.bindings); i++) {
        if (is_first_to_run_its_line(&page, i)) {
            write_binding(&page, page.bindings[i].line, text);
        }
    }
    write_other_panels_keys(context, page.columns, text);
    pt_buffer_append_text(text, "\n");
    pt_error ignored;
    pt_command_help(page.commands, NULL, text, &ignored);
}

/* A query that names a key first finds what that key does. One character finds nothing else. */
static void search(const void *context, const char *query, pt_buffer *found)
{
    const pt_poser *poser = context;
    const key_page page = page_of(poser);
    const pt_key key = pt_key_from_name(query);
    const char *line = pt_bindings_line(page.bindings, page.editor->tools.mode, key);
    if (line) {
        pt_buffer_printf(found, "The key %s\n", pt_key_to_name(key).text);
        write_binding(&page, line, found);
    }
    if (!line || strlen(query) > 1) {
        pt_buffer text = {0};
        write_searched_text(poser, &text);
        pt_text_search_filter(pt_buffer_text(&text), query, found);
        pt_buffer_release(&text);
    }
}

/* The focused panel's keys come first, and the other panels' keys after the key bindings. */
static void write_page(const pt_poser *poser, pt_buffer *text)
{
    const key_page page = page_of(poser);
    const pt_panel_context *context = &poser->layout.context;
    if (context->focused && context->focused->type->keys) {
        write_panel_keys(context->focused, page.columns, text);
        pt_buffer_append_text(text, "\n  Esc leaves the panel. Every other key works as usual.\n\n");
    }
    write_guide(poser, true, text);
    if (poser->editor->tools.mode == PT_MODE_POSE) {
        write_modes(&page, text);
    }
    pt_buffer_printf(text, "\n%s", INTRODUCTION);
    write_groups(&page, text);
    write_other_panels_keys(context, page.columns, text);
    pt_buffer_append_text(
        text, "\n\nEach key runs one of the commands below. Type : to enter one; Tab completes it.\n\n");
    pt_error ignored;
    pt_command_help(page.commands, NULL, text, &ignored);
}

static pt_status help_keys(const pt_call *call)
{
    pt_poser *poser = call->context;
    pt_buffer text = {0};
    write_page(poser, &text);
    if (pt_editor_print(call->editor, &text, call->error) != PT_OK) {
        return call->error->status;
    }
    poser->dialogs.pager.search = (pt_pager_search){search, poser};
    return PT_OK;
}

const pt_command pt_key_help_commands[] = {
    {"help keys", "", "List the keys and the commands, the most useful first. There, / searches them.",
     help_keys},
    {0},
};
