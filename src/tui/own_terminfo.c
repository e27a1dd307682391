/* The compiled form is that of term(5), with 16-bit numbers. */
#include "tui/own_terminfo.h"

#include <curses.h>
#include <string.h>
#include <term.h>

#include "base/scalar.h"

enum { MAGIC = 0432, ABSENT = 0xffff };

typedef struct capability {
    const char *name;
    int number;
    const char *text;
} capability;

static const capability CAPABILITIES[] = {
    {"am", 1, NULL},
    {"xenl", 1, NULL},
    {"msgr", 1, NULL},
    {"cols", 80, NULL},
    {"lines", 24, NULL},
    {"colors", 256, NULL},
    {"pairs", 32767, NULL},
    {"clear", 0, "\033[H\033[2J"},
    {"el", 0, "\033[K"},
    {"ed", 0, "\033[J"},
    {"cr", 0, "\r"},
    {"cup", 0, "\033[%i%p1%d;%p2%dH"},
    {"cuf", 0, "\033[%p1%dC"},
    {"civis", 0, "\033[?25l"},
    {"cnorm", 0, "\033[?25h"},
    {"smcup", 0, "\033[?1049h"},
    {"rmcup", 0, "\033[?1049l"},
    {"bold", 0, "\033[1m"},
    {"rev", 0, "\033[7m"},
    {"sgr0", 0, "\033[m"},
    {"op", 0, "\033[39;49m"},
    {"setaf", 0, "\033[38;5;%p1%dm"},
    {"setab", 0, "\033[48;5;%p1%dm"},
};

static const capability *find(const char *name)
{
    for (int i = 0; i < PT_COUNT_OF(CAPABILITIES); i++) {
        if (strcmp(CAPABILITIES[i].name, name) == 0) {
            return &CAPABILITIES[i];
        }
    }
    return NULL;
}

static void append_short(pt_buffer *out, size_t value)
{
    pt_buffer_append(out, (const uint8_t[]){(uint8_t)value, (uint8_t)(value >> 8)}, 2);
}

typedef enum section { NAME, FLAGS, NUMBERS, OFFSETS, STRINGS, SECTION_COUNT } section;

/* ncurses' lists of names give the order. */
static void fill_sections(pt_buffer parts[SECTION_COUNT])
{
    pt_buffer_append(&parts[NAME], PT_OWN_TERMINAL, sizeof PT_OWN_TERMINAL);
    for (int i = 0; boolnames[i]; i++) {
        pt_buffer_append(&parts[FLAGS], &(uint8_t){find(boolnames[i]) != NULL}, 1);
    }
    for (int i = 0; numnames[i]; i++) {
        const capability *own = find(numnames[i]);
        append_short(&parts[NUMBERS], own ? (size_t)own->number : ABSENT);
    }
    for (int i = 0; strnames[i]; i++) {
        const capability *own = find(strnames[i]);
        const bool is_there = own && own->text;
        append_short(&parts[OFFSETS], is_there ? parts[STRINGS].size : ABSENT);
        if (is_there) {
            pt_buffer_append(&parts[STRINGS], own->text, strlen(own->text) + 1);
        }
    }
}

void pt_own_terminfo(pt_buffer *text)
{
    pt_buffer parts[SECTION_COUNT] = {{0}};
    fill_sections(parts);
    pt_buffer entry = {0};
    append_short(&entry, MAGIC);
    for (int i = 0; i < SECTION_COUNT; i++) {
        append_short(&entry, i == NUMBERS || i == OFFSETS ? parts[i].size / 2 : parts[i].size);
    }
    for (int i = 0; i < SECTION_COUNT; i++) {
        pt_buffer_append(&entry, "", i == NUMBERS ? entry.size % 2 : 0); /* they start on an even byte */
        pt_buffer_append(&entry, parts[i].bytes, parts[i].size);
        pt_buffer_release(&parts[i]);
    }
    pt_buffer_append_text(text, "hex:");
    for (size_t i = 0; i < entry.size; i++) {
        pt_buffer_printf(text, "%02X", entry.bytes[i]);
    }
    pt_buffer_release(&entry);
}
