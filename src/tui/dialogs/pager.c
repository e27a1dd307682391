#include "tui/dialogs/pager.h"

#include <string.h>

#include "base/scalar.h"
#include "base/text.h"
#include "tui/screen/theme.h"

enum { MAX_ROW_BYTES = 1000, FAR = 1 << 28 };

void pt_pager_open(pt_pager *pager, const char *text)
{
    pt_buffer_clear(&pager->text);
    pt_buffer_append_text(&pager->text, text);
    pager->open = true;
    pager->top = 0;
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
    pager->open = scroll_of(pager, key) != 0;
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

/* Draws the rows that fall in the area, and returns how many there are in all. */
static int lay_out(const char *text, int top, const pt_screen *screen, pt_area area)
{
    int row = 0;
    while (*text) {
        const char *end = text + strcspn(text, "\n");
        const int indent = pt_min((int)strspn(text, " "), area.columns / 2);
        const pt_text_style style = indent == 0 && end[0] && end[1] == ' ' ? PT_THEME_STRONG : PT_THEME_PLAIN;
        text += indent;
        do {
            const size_t length = measure_row(text, (size_t)(end - text), area.columns - indent);
            if (row >= top && row < top + area.rows) {
                char piece[MAX_ROW_BYTES + 1];
                snprintf(piece, sizeof piece, "%.*s", (int)length, text);
                pt_screen_put_text(
                    screen, (pt_area){area.column + indent, area.row + row - top, area.columns - indent, 1},
                    style, piece);
            }
            text += length;
            row++;
        } while (text < end);
        text += *text == '\n';
    }
    return row;
}

void pt_pager_draw(pt_pager *pager, const pt_screen *screen, pt_area area)
{
    const char *text = pt_buffer_text(&pager->text);
    const pt_area page = {area.column + 1, area.row, pt_max(area.columns - 2, 1), area.rows - 1};
    const pt_area bar = pt_area_row(area, page.rows);
    const int total = lay_out(text, FAR, screen, page);
    pager->page = page.rows;
    pager->top = pt_clamp(pager->top, 0, pt_max(total - page.rows, 0));
    pt_screen_fill(screen, area, PT_THEME_PLAIN);
    lay_out(text, pager->top, screen, page);
    pt_screen_fill(screen, bar, PT_THEME_BAR);
    const bool more = pager->top + page.rows < total;
    pt_screen_put_text(screen, bar, PT_THEME_BAR,
                       more ? " Space for more, arrows scroll, Esc goes back" : " Esc goes back");
}
