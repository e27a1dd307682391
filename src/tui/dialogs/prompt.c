#include "tui/dialogs/prompt.h"

#include <string.h>

#include "base/text.h"
#include "base/utf8.h"
#include "tui/screen/theme.h"

void pt_prompt_release(pt_prompt *prompt)
{
    pt_block_release(prompt->history);
    pt_buffer_release(&prompt->completions.words);
    *prompt = (pt_prompt){0};
}

static void find_completions(pt_prompt *prompt, const pt_editor *editor)
{
    char before[PT_PROMPT_CAPACITY];
    snprintf(before, sizeof before, "%.*s", (int)prompt->cursor, prompt->line);
    pt_complete(prompt->commands, editor, before, &prompt->completions);
    prompt->chosen = -1;
}

/* Leaves the cursor after the new text. What would not fit is refused. */
static void replace(pt_prompt *prompt, size_t start, size_t end, const char *text)
{
    const size_t length = strlen(text);
    const size_t tail = strlen(prompt->line + end) + 1;
    if (start + length + tail <= sizeof prompt->line) {
        memmove(prompt->line + start + length, prompt->line + end, tail);
        memmove(prompt->line + start, text, length);
        prompt->cursor = start + length;
    }
}

void pt_prompt_open(pt_prompt *prompt, const pt_editor *editor, const char *text)
{
    prompt->open = true;
    prompt->recalled = 0;
    prompt->line[0] = 0;
    prompt->cursor = 0;
    replace(prompt, 0, 0, text);
    find_completions(prompt, editor);
}

static size_t before_character(const pt_prompt *prompt)
{
    size_t at = prompt->cursor;
    while (at > 0 && pt_utf8_is_continuation(prompt->line[--at])) {
    }
    return at;
}

static size_t after_character(const pt_prompt *prompt)
{
    size_t at = prompt->cursor;
    while (prompt->line[at] && pt_utf8_is_continuation(prompt->line[++at])) {
    }
    return at;
}

static size_t before_word(const pt_prompt *prompt)
{
    size_t at = prompt->cursor;
    while (at > 0 && prompt->line[at - 1] == ' ') {
        at--;
    }
    while (at > 0 && prompt->line[at - 1] != ' ') {
        at--;
    }
    return at;
}

/* Running out of memory only shortens the history. */
static void remember(pt_prompt *prompt)
{
    const int count = pt_count(prompt->history);
    if (!prompt->line[0] || (count > 0 && strcmp(prompt->history[count - 1], prompt->line) == 0)) {
        return;
    }
    const char *copy = pt_block_from_text(prompt->line);
    const char **grown = copy ? pt_block_resize(prompt->history, &pt_links_type, count + 1) : NULL;
    if (!grown) {
        pt_block_release(copy);
        return;
    }
    grown[count] = copy;
    prompt->history = grown;
}

static void recall(pt_prompt *prompt, int change)
{
    if (prompt->recalled == 0) {
        memcpy(prompt->new_line, prompt->line, sizeof prompt->new_line);
    }
    const int count = pt_count(prompt->history);
    prompt->recalled = pt_clamp(prompt->recalled + change, 0, count);
    replace(prompt, 0, strlen(prompt->line),
            prompt->recalled ? prompt->history[count - prompt->recalled] : prompt->new_line);
}

/* Cycles through the completions. A single completion is accepted, so that the next Tab is for the next word.
 */
static void complete(pt_prompt *prompt, const pt_editor *editor, int direction)
{
    const pt_completions *found = &prompt->completions;
    if (found->count == 0) {
        return;
    }
    prompt->chosen = prompt->chosen < 0 && direction < 0
                         ? found->count - 1
                         : (prompt->chosen + direction + found->count) % found->count;
    const char *word = pt_completion_at(found, prompt->chosen);
    replace(prompt, found->start, prompt->cursor, word);
    if (found->count == 1) {
        const bool goes_on = strchr("=/", word[strlen(word) - 1]) || strstr(word, "/\"");
        replace(prompt, prompt->cursor, prompt->cursor, goes_on ? "" : " ");
        find_completions(prompt, editor);
    }
}

static void move_cursor(pt_prompt *prompt, pt_key key)
{
    if (key == PT_KEY_LEFT || key == (PT_KEY_CTRL | 'b')) {
        prompt->cursor = before_character(prompt);
    } else if (key == PT_KEY_RIGHT || key == (PT_KEY_CTRL | 'f')) {
        prompt->cursor = after_character(prompt);
    } else if (key == PT_KEY_HOME || key == (PT_KEY_CTRL | 'a')) {
        prompt->cursor = 0;
    } else if (key == PT_KEY_END || key == (PT_KEY_CTRL | 'e')) {
        prompt->cursor = strlen(prompt->line);
    } else if (key == PT_KEY_UP || key == (PT_KEY_CTRL | 'p')) {
        recall(prompt, 1);
    } else if (key == PT_KEY_DOWN || key == (PT_KEY_CTRL | 'n')) {
        recall(prompt, -1);
    }
}

static void edit(pt_prompt *prompt, pt_key key)
{
    if (pt_key_is_text(key)) {
        char text[PT_UTF8_MAX + 1] = {0};
        pt_utf8_encode((uint32_t)key, text);
        replace(prompt, prompt->cursor, prompt->cursor, text);
    } else if (key == PT_KEY_BACKSPACE) {
        prompt->open = prompt->line[0] != 0;
        replace(prompt, before_character(prompt), prompt->cursor, "");
    } else if (key == PT_KEY_DELETE || key == (PT_KEY_CTRL | 'd')) {
        replace(prompt, prompt->cursor, after_character(prompt), "");
    } else if (key == (PT_KEY_CTRL | 'w')) {
        replace(prompt, before_word(prompt), prompt->cursor, "");
    } else if (key == (PT_KEY_CTRL | 'u')) {
        replace(prompt, 0, prompt->cursor, "");
    } else if (key == (PT_KEY_CTRL | 'k')) {
        prompt->line[prompt->cursor] = 0;
    } else {
        move_cursor(prompt, key);
    }
}

bool pt_prompt_press(pt_prompt *prompt, const pt_editor *editor, pt_key key)
{
    if (key == PT_KEY_ENTER || key == PT_KEY_ESCAPE) {
        prompt->open = false;
        remember(prompt);
    } else if ((key & ~PT_KEY_SHIFT) == PT_KEY_TAB) {
        complete(prompt, editor, key == PT_KEY_TAB ? 1 : -1);
    } else {
        edit(prompt, key);
        find_completions(prompt, editor);
    }
    return key == PT_KEY_ENTER;
}

/* Starts late enough in the list for the chosen completion to show. */
static void draw_completions(const pt_prompt *prompt, const pt_screen *screen, pt_area row)
{
    const pt_completions *found = &prompt->completions;
    int first = pt_max(prompt->chosen, 0);
    for (int room = row.columns * 2 / 3; first > 0 && room > 0; first--) {
        room -= pt_screen_text_width(pt_completion_at(found, first), SIZE_MAX) + 2;
    }
    for (int i = first; i < found->count && row.columns > 0; i++) {
        row = pt_screen_put_text(screen, row, PT_THEME_BAR, i > first ? "  " : " ");
        row = pt_screen_put_text(screen, row, i == prompt->chosen ? PT_THEME_SELECTED : PT_THEME_BAR,
                                 pt_completion_at(found, i));
    }
}

static void draw_hint(const pt_prompt *prompt, const pt_screen *screen, pt_area row)
{
    const pt_completions *found = &prompt->completions;
    pt_screen_fill(screen, row, PT_THEME_BAR);
    const bool word_begun = found->start < prompt->cursor;
    if (found->count > 0 && (word_begun || !found->command)) {
        draw_completions(prompt, screen, row);
    } else if (found->command) {
        char usage[512];
        snprintf(usage, sizeof usage, " %s %s   %s", found->command->name, found->command->usage,
                 found->command->summary);
        char *last_space =
            (int)strlen(usage) > row.columns ? memrchr(usage, ' ', (size_t)pt_max(row.columns - 4, 0)) : NULL;
        if (last_space) {
            memcpy(last_space, " ...", 5);
        }
        pt_screen_put_text(screen, row, PT_THEME_BAR, usage);
    }
}

void pt_prompt_draw(const pt_prompt *prompt, const pt_screen *screen, pt_area area)
{
    if (area.rows > 1) {
        draw_hint(prompt, screen, pt_area_row(area, 0));
    }
    pt_area row = pt_area_row(area, area.rows - 1);
    pt_screen_fill(screen, row, PT_THEME_PLAIN);
    row = pt_screen_put_text(screen, row, PT_THEME_STRONG, ":");
    size_t first = 0;
    while (first < prompt->cursor &&
           (pt_utf8_is_continuation(prompt->line[first]) ||
            pt_screen_text_width(prompt->line + first, prompt->cursor - first) >= row.columns - 1)) {
        first++;
    }
    pt_screen_put_text(screen, row, PT_THEME_PLAIN, prompt->line + first);
    pt_screen_move_cursor(row.column + pt_screen_text_width(prompt->line + first, prompt->cursor - first),
                          row.row);
}
