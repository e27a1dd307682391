#include "tui/poser.h"

pt_status pt_poser_run(pt_editor *editor, const pt_poser_options *options, pt_error *error)
{
    (void)editor;
    (void)options;
    return pt_fail(error, PT_BAD_USAGE, "this build has no poser; `posetty render -o out.gif` needs none");
}
