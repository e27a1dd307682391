#include "tui/dialogs/pager.h"

#include <string.h>

#include "base/scalar.h"
#include "base/text.h"
#include "base/utf8.h"
#include "tui/dialogs/text_search.h"
#include "tui/screen/theme.h"

enum { MAX_ROW_BYTES = 1000, FAR = 1 << 28 };

void pt_pager_open(pt_pager *pager, const char *text)
{
    pt_buffer_clear(&pager->text);
    pt_buffer_append_text(&pager->text, text);
    pager->open = true;
    pager->top = 0;
    pager->search = (pt_pager_search){0};
    pager->is_typing = false;
    pager->query[0] = 0;
}

void pt_pager_release(pt_pager *pager)
{
    pt_buffer_release(&pager->text);
    pt_buffer_release(&pager->found);
}

static void run_search(pt_pager *pager)
{
    pt_buffer_clear(&pager->found);
    pager->top = 0;
    if (pager->search.run) {
        pager->search.run(pager->search.context, pager->query, &pager->found);
    } else {
        pt_text_search_filter(pt_buffer_text(&pager->text), pager->query, &pager->found);
    }
}

void pt_pager_paste(pt_pager *pager, pt_key character)
{
    const size_t length = strlen(pager->query);
    if (pager->is_typing && pt_key_is_text(character) && length + PT_UTF8_MAX < sizeof pager->query) {
        char *end = pager->query + length;
        end[pt_utf8_encode((uint32_t)character, end)] = 0;
        run_search(pager);
    }
}

static void erase_character(pt_pager *pager)
{
    size_t length = strlen(pager->query);
    pager->is_typing = length > 0;
    while (length > 0 && pt_utf8_is_continuation(pager->query[length - 1])) {
        length--;
    }
    pager->query[length > 0 ? length - 1 : 0] = 0;
    run_search(pager);
}

/* Returns true if the key started, edited or ended a search. */
static bool press_for_search(pt_pager *pager, pt_key key)
{
    if (pager->is_typing && pt_key_is_text(key)) {
        pt_pager_paste(pager, key);
    } else if (pager->is_typing && key == PT_KEY_BACKSPACE) {
        erase_character(pager);
    } else if (pager->is_typing && key == PT_KEY_ENTER) {
        pager->is_typing = false;
    } else if (key == '/' || (key == PT_KEY_ESCAPE && (pager->is_typing || pager->query[0]))) {
        pager->is_typing = key == '/';
        pager->query[0] = 0;
        pager->top = 0;
    } else {
        return false;
    }
    return true;
}

static int scroll_of(const pt_pager *pager, pt_key key)
{
    switch (key) {
    case PT_KEY_DOWN:
    case 'j':
        return 1;
    case PT_KEY_UP:
    case 'k':
        return -1;
    case PT_KEY_PAGE_DOWN:
    case ' ':
        return pt_max(pager->page - 1, 1);
    case PT_KEY_PAGE_UP:
    case 'b':
        return -pt_max(pager->page - 1, 1);
    case PT_KEY_END:
        return FAR;
    case PT_KEY_HOME:
        return -FAR;
    default:
        return 0;
    }
}

void pt_pager_press(pt_pager *pager, pt_key key)
{
    if (press_for_search(pager, key)) {
        return;
    }
    pager->open = pager->is_typing || scroll_of(pager, key) != 0;
    pager->top = pt_clamp(pager->top + scroll_of(pager, key), 0, FAR);
}

/* The bytes of a line that go in one row: up to a space or a comma if there is one. */
static size_t measure_row(const char *line, size_t length, int columns)
{
    if (length <= MAX_ROW_BYTES && pt_screen_text_width(line, length) <= columns) {
        return length;
    }
    const size_t limit = (size_t)pt_clamp(columns, 1, MAX_ROW_BYTES);
    for (size_t end = limit; end > limit / 3; end--) {
        if (line[end - 1] == ' ' || line[end - 1] == ',') {
            return end;
        }
    }
    size_t end = limit;
    while (end > 1 && pt_utf8_is_continuation(line[end])) {
        end--;
    }
    return end;
}

/* Marks the query's words. */
static void draw_row(const pt_screen *screen, pt_area area, pt_cell_style style, const char *row,
                     const char *query)
{
    for (size_t at = 0; row[at];) {
        const size_t marked = pt_text_search_match_at(row, at, query);
        size_t end = at + (marked > 0 ? marked : 1);
        while (marked == 0 && row[end] && pt_text_search_match_at(row, end, query) == 0) {
            end++;
        }
        char piece[MAX_ROW_BYTES + 1];
        snprintf(piece, sizeof piece, "%.*s", (int)(end - at), row + at);
        area = pt_screen_put_text(screen, area, marked > 0 ? PT_THEME_SELECTED : style, piece);
        at = end;
    }
}

/* Draws the rows that fall in the area, and returns how many there are in all. */
static int lay_out(const char *text, const char *query, int top, const pt_screen *screen, pt_area area)
{
    int row = 0;
    while (*text) {
        const char *end = text + strcspn(text, "\n");
        const int indent = pt_min((int)strspn(text, " "), area.columns / 2);
        const pt_cell_style style = indent == 0 && end[0] && end[1] == ' ' ? PT_THEME_STRONG : PT_THEME_PLAIN;
        text += indent;
        do {
            const size_t length = measure_row(text, (size_t)(end - text), area.columns - indent);
            if (row >= top && row < top + area.rows) {
                char piece[MAX_ROW_BYTES + 1];
                snprintf(piece, sizeof piece, "%.*s", (int)length, text);
                const pt_area place = {area.column + indent, area.row + row - top, area.columns - indent, 1};
                draw_row(screen, place, style, piece, query);
            }
            text += length;
            row++;
        } while (text < end);
        text += *text == '\n';
    }
    return row;
}

static void draw_bar(const pt_pager *pager, const pt_screen *screen, pt_area bar, bool has_more)
{
    pt_screen_fill(screen, bar, PT_THEME_BAR);
    if (pager->is_typing || pager->query[0]) {
        bar = pt_screen_put_text(screen, bar, PT_THEME_BAR_WARNING, " /");
        bar = pt_screen_put_text(screen, bar, PT_THEME_BAR_WARNING, pager->query);
        bar = pt_screen_put_text(screen, bar, PT_THEME_BAR_WARNING, pager->is_typing ? "_  " : "  ");
    }
    if (pager->query[0] && pager->found.size == 0) {
        bar = pt_screen_put_text(screen, bar, PT_THEME_BAR, " Nothing matches;");
    } else if (has_more) {
        bar = pt_screen_put_text(screen, bar, PT_THEME_BAR,
                                 pager->is_typing ? " Arrows scroll," : " Space for more, arrows scroll,");
    }
    bar = pt_screen_put_text(screen, bar, PT_THEME_BAR, pager->is_typing ? "" : " / searches,");
    pt_screen_put_text(screen, bar, PT_THEME_BAR, " Esc goes back");
}

void pt_pager_draw(pt_pager *pager, const pt_screen *screen, pt_area area)
{
    const char *text = pt_buffer_text(pager->query[0] ? &pager->found : &pager->text);
    const pt_area page = {area.column + 1, area.row, pt_max(area.columns - 2, 1), area.rows - 1};
    const int total = lay_out(text, pager->query, FAR, screen, page);
    pager->page = page.rows;
    pager->top = pt_clamp(pager->top, 0, pt_max(total - page.rows, 0));
    pt_screen_fill(screen, area, PT_THEME_PLAIN);
    lay_out(text, pager->query, pager->top, screen, page);
    draw_bar(pager, screen, pt_area_row(area, page.rows), pager->top + page.rows < total);
}
