#include "tui/controls/formatting.h"

#include <string.h>

int pt_step_decimals(const pt_editor *editor)
{
    return pt_clamp((int)ceil(-pt_log2((double)editor->tools.step) / pt_log2(10) - 1e-3), 0, 12);
}

double pt_without_minus_zero(float number, int decimals)
{
    return fabs((double)number) < 0.5 * pt_pow(10, -decimals) ? 0 : (double)number;
}

const char *pt_active_name(const pt_editor *editor)
{
    const pt_object *object = pt_editor_object(editor);
    return editor->tools.mode == PT_MODE_OBJECT ? object->name
                                                : object->armature->bones[editor->selection.joint].name;
}

void pt_write_wrapped(const char *sentence, int indent, int columns, pt_buffer *text)
{
    const size_t room = (size_t)pt_max(columns - indent, 1);
    while (strlen(sentence) > room) {
        const char *space = memrchr(sentence, ' ', room + 1);
        if (!space) {
            break;
        }
        pt_buffer_printf(text, "%.*s\n%*s", (int)(space - sentence), sentence, indent, "");
        sentence = space + 1;
    }
    pt_buffer_append_text(text, sentence);
}
