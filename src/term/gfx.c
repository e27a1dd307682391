#include "term/gfx.h"

#include "term/environment.h"

const char *pt_gfx_name(pt_gfx gfx)
{
    static const char *const NAMES[PT_GFX_COUNT] = {"auto", "sixel", "braille", "ascii"};
    return NAMES[gfx];
}

pt_gfx pt_gfx_choose(const pt_gfx_options *wanted, const pt_probe *probe)
{
    if (wanted->gfx != PT_GFX_AUTO) {
        return wanted->gfx;
    }
    if (pt_probe_has_sixel(probe)) {
        return PT_GFX_SIXEL;
    }
    return pt_environment_is_unicode() ? PT_GFX_BRAILLE : PT_GFX_ASCII;
}
