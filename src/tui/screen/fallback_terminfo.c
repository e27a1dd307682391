#include "tui/screen/fallback_terminfo.h"

#include "base/embed.h"

PT_EMBED(pt_terminfo, "terminfo.hex");
extern const char pt_terminfo_bytes[];

const char *pt_fallback_terminfo(void)
{
    return pt_terminfo_bytes;
}
