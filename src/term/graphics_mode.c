#include "term/graphics_mode.h"

#include "base/scalar.h"
#include "term/environment.h"
#include "term/sixel_band.h"

/* The terminal scales a kitty image to its cells, so more pixels than this would only cost time. */
enum { LONGEST_KITTY_SIDE = 1400 };

static const pt_extent SMALLEST_CELL = {5, 10};

const char *pt_gfx_name(pt_gfx gfx)
{
    static const char *const NAMES[PT_GFX_COUNT] = {"auto", "sixel", "braille", "kitty", "blocks", "ascii"};
    return NAMES[gfx];
}

static pt_gfx_choice text_because(const char *reason, const char *advice)
{
    return (pt_gfx_choice){.gfx = pt_environment_is_unicode() ? PT_GFX_BRAILLE : PT_GFX_ASCII,
                           .reason = reason,
                           .advice = advice};
}

/* Sixel comes first where there are both, since it can send a part of a picture. */
static pt_gfx_choice choose_by_probe(const pt_probe *probe, bool cell_is_known)
{
    if (!probe->answered) {
        return text_because("no terminal has answered",
                            "Run posetty in a terminal; over SSH, use ssh -t.\n"
                            "--gfx sixel or --gfx kitty sends images without asking.");
    }
    if (pt_probe_multiplexer(probe)) {
        return text_because("a multiplexer hides the real terminal",
                            "Run posetty outside the multiplexer. If that is tmux 3.4 or later, built with\n"
                            "sixel and in a sixel terminal, --gfx sixel works inside it.");
    }
    if (pt_probe_has_sixel(probe) && cell_is_known) {
        return (pt_gfx_choice){.gfx = PT_GFX_SIXEL, .reason = "the terminal says that it has sixel"};
    }
    if (probe->has_kitty) {
        return (pt_gfx_choice){.gfx = PT_GFX_KITTY, .reason = "the terminal took a kitty test image"};
    }
    if (pt_probe_has_sixel(probe)) {
        return text_because("sixel needs the cell size, which is not known",
                            "Give the size of a character in pixels, as in --cell-size 9x18.");
    }
    if (probe->answers_like_mosh) {
        return text_because("this looks like mosh, which carries no images",
                            "Connect with ssh to get images.");
    }
    return text_because("the terminal has no sixel or kitty graphics",
                        "Start xterm as `xterm -ti vt340`, or use a terminal with images, such as foot,\n"
                        "WezTerm, kitty, Ghostty, Konsole, iTerm2 or Windows Terminal.");
}

pt_gfx_choice pt_gfx_choose(const pt_gfx_options *wanted, const pt_tty *tty)
{
    const pt_cell_size cell = wanted->cell.width > 0
                                  ? (pt_cell_size){wanted->cell, "--cell-size"}
                                  : pt_probe_cell_size(&tty->probe, tty->grid, tty->window);
    pt_gfx_choice choice = wanted->gfx == PT_GFX_AUTO
                               ? choose_by_probe(&tty->probe, cell.source != NULL)
                               : (pt_gfx_choice){.gfx = wanted->gfx, .reason = "--gfx asks for it"};
    choice.cell = cell;
    if (choice.gfx == PT_GFX_SIXEL && !cell.source) {
        choice.cell.pixels = SMALLEST_CELL;
        choice.advice = "The picture is kept small to be sure that it fits. Give the size of a character\n"
                        "in pixels, as in --cell-size 9x18.";
    }
    return choice;
}

pt_extent pt_gfx_image_size(const pt_gfx_choice *choice, const pt_probe *probe, pt_extent cells)
{
    const int width = cells.width * choice->cell.pixels.width;
    const int height = cells.height * choice->cell.pixels.height;
    if (choice->gfx == PT_GFX_KITTY) {
        const int longest = pt_max(pt_max(width, height), LONGEST_KITTY_SIDE);
        return (pt_extent){pt_max(width * LONGEST_KITTY_SIDE / longest, 1),
                           pt_max(height * LONGEST_KITTY_SIDE / longest, 1)};
    }
    const pt_extent limit = pt_probe_max_image(probe);
    const int bands = pt_max(pt_min(height, limit.height) / PT_SIXEL_BAND_HEIGHT, 1);
    return (pt_extent){pt_min(width, limit.width), bands * PT_SIXEL_BAND_HEIGHT};
}
