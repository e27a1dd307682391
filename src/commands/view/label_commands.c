#include "commands/view/label_commands.h"

#include "commands/call.h"
#include "render/text/label_edits.h"

static pt_status set_caption(const pt_call *call)
{
    const char *text = call->count > 0 ? pt_call_text(call, 0) : NULL;
    return pt_document_set_caption(&call->editor->document, text, call->error);
}

static pt_status set_font(const pt_call *call)
{
    const char *path = call->count > 0 ? pt_call_text(call, 0) : NULL;
    if (path &&
        pt_overwrite_guard_add_input(call->editor->load.guard, path, PT_INPUT_NEEDED, call->error) != PT_OK) {
        return call->error->status;
    }
    return pt_document_load_font(&call->editor->document, path, call->error);
}

const pt_command pt_label_commands[] = {
    {"set caption", "[TEXT]",
     "Put a text, in double quotes, above rendered pictures. With no text, show the motion's own.",
     set_caption},
    {"set font", "[FILE]",
     "Draw text in a TrueType or OpenType font, which the document keeps. With no file, use the built-in "
     "font.",
     set_font},
    {0},
};
