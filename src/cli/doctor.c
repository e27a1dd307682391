#include "cli/doctor.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/scalar.h"
#include "base/text.h"
#include "term/environment.h"

static const char *yes_or_no(bool fact)
{
    return fact ? "yes" : "no";
}

static void print_variable(const char *name, FILE *stream)
{
    const char *value = getenv(name);
    if (value && *value) {
        char text[64];
        snprintf(text, sizeof text, "%s", value);
        pt_text_make_printable(text);
        fprintf(stream, " %s=%s", name, text);
    }
}

static void print_environment(FILE *stream)
{
    static const char *const NAMES[] = {"TERM", "LC_ALL", "LC_CTYPE", "LANG", "NO_COLOR", "COLORFGBG"};
    fputs("Environment ", stream);
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        print_variable(NAMES[i], stream);
    }
    fprintf(stream, "\nText         %s, %s colour\n", pt_environment_is_unicode() ? "UTF-8" : "ASCII only",
            pt_environment_allows_colour() ? "with" : "without");
}

static void print_answers(const pt_tty *tty, FILE *stream)
{
    const pt_probe *probe = &tty->probe;
    fprintf(stream, "Terminal     %s, %dx%d cells, answers in %.0f ms\n",
            *probe->name ? probe->name : "unnamed", tty->grid.width, tty->grid.height,
            tty->pacer.round_trip * 1e3);
    if (pt_probe_multiplexer(probe)) {
        fprintf(stream, "Multiplexer  %s, so output is held to %.0f kB a second\n",
                pt_probe_multiplexer(probe), tty->pacer.rate_cap / 1e3);
    }
    if (pt_probe_has_sixel(probe)) {
        const pt_extent limit = pt_probe_max_image(probe);
        fprintf(stream, "Sixel        yes, %d colours, up to %dx%d pixels\n", pt_probe_registers(probe),
                limit.width, limit.height);
    } else {
        fprintf(stream, "Sixel        %s\n", probe->claims_sixel ? "claimed by the multiplexer" : "no");
    }
    fprintf(stream, "Kitty        %s\n", probe->kitty_was_asked ? yes_or_no(probe->has_kitty) : "not asked");
    fprintf(stream, "Frame sync   %s\n", yes_or_no(probe->synchronised_output));
}

static void print_cell_and_background(const pt_probe *probe, pt_cell_size cell, FILE *stream)
{
    fprintf(stream, "Cell         %dx%d pixels, %s%s\n", cell.pixels.width, cell.pixels.height,
            cell.source ? "from " : "guessed", cell.source ? cell.source : "");
    if (pt_probe_knows_background(probe)) {
        fprintf(stream, "Background   %s, as %s says\n", pt_probe_is_light(probe) ? "light" : "dark",
                probe->has_background ? "the terminal" : "COLORFGBG");
    } else {
        fputs("Background   unknown; COLORFGBG='15;0' says dark, and '0;15' light\n", stream);
    }
}

static void print_choice(const pt_gfx_choice *choice, FILE *stream)
{
    fprintf(stream, "\nThe mode is %s, because %s.\n", pt_gfx_name(choice->gfx), choice->reason);
    if (choice->advice) {
        fprintf(stream, "%s\n", choice->advice);
    }
    if (choice->gfx == PT_GFX_ASCII && !pt_environment_is_unicode()) {
        fputs("The locale is not UTF-8. If the terminal is, LC_ALL=C.UTF-8 gives braille.\n", stream);
    }
    if (choice->gfx == PT_GFX_BRAILLE) {
        fputs("If the font lacks braille, try --gfx blocks or --gfx ascii.\n", stream);
    }
}

void pt_doctor(const pt_gfx_options *wanted, FILE *stream)
{
    /* Any standard stream that is a terminal will do, so that the report can go to a file. */
    pt_tty tty = {0};
    bool found = false;
    for (int descriptor = STDIN_FILENO; !found && descriptor <= STDERR_FILENO; descriptor++) {
        found = pt_tty_open_and_probe(&tty, descriptor);
    }
    if (found) {
        pt_tty_close(&tty);
    }
    if (tty.probe.answered) {
        print_answers(&tty, stream);
    } else {
        fprintf(stream, "Terminal     %s\n", found ? "does not answer" : "none to ask");
    }
    const pt_gfx_choice choice = pt_gfx_choose(wanted, &tty);
    print_cell_and_background(&tty.probe, choice.cell, stream);
    print_environment(stream);
    print_choice(&choice, stream);
}
