/* The names by which commands know the dope sheet's rows. */
#include <strings.h>

#include "base/text.h"
#include "editor/keys/sheet.h"

void pt_sheet_write_row_name(const pt_sheet *sheet, int row, pt_buffer *text)
{
    const pt_sheet_row *own = &sheet->rows[row];
    if (own->object != PT_NO_OBJECT && own->depth > 1) {
        pt_buffer_printf(text, "%s/", sheet->document->objects[own->object].name);
    }
    pt_buffer_printf(text, "%s%s%s", own->kind ? own->kind : "", own->kind ? ":" : "", own->name);
}

/* The text after a prefix and a separator, or the whole text if it does not start with those. */
static const char *after_prefix(const char *text, const char *prefix, char separator)
{
    const size_t length = prefix ? strlen(prefix) : 0;
    return prefix && strncmp(text, prefix, length) == 0 && text[length] == separator ? text + length + 1
                                                                                     : text;
}

static bool names_role(const pt_sheet *sheet, const pt_sheet_row *row, const char *name)
{
    if (!pt_sheet_row_is(row, "joint") && !pt_sheet_row_is(row, "contact")) {
        return false;
    }
    const pt_armature *armature = sheet->document->objects[row->object].armature;
    const int bone = pt_armature_find(armature, row->name);
    return bone != PT_NO_BONE && armature->bones[bone].role != PT_ROLE_NONE &&
           strcasecmp(pt_role_name(armature->bones[bone].role).text, name + (*name == '@')) == 0;
}

/* 0 if the text does not name the row. Of the rows that it may name, the one with the highest rank is meant.
 */
static int rank_of(const pt_sheet *sheet, const pt_sheet_row *row, int active_object, const char *text)
{
    const bool is_in_object = row->object != PT_NO_OBJECT && row->depth > 1;
    const char *local =
        after_prefix(text, is_in_object ? sheet->document->objects[row->object].name : NULL, '/');
    const char *name = after_prefix(local, row->kind, ':');
    const bool is_exact = strcmp(name, row->name) == 0;
    if (!is_exact && !names_role(sheet, row, name)) {
        return 0;
    }
    const bool is_in_scope = !is_in_object || local != text || row->object == active_object;
    const bool needs_kind =
        name == local && (pt_sheet_row_is(row, "contact") || pt_sheet_row_is(row, "limb"));
    return 1 + 4 * is_in_scope + 2 * !needs_kind + is_exact;
}

pt_status pt_sheet_find_row(const pt_sheet *sheet, int active_object, const char *name, int *row,
                            pt_error *error)
{
    int best = 0;
    for (int i = 0; i < sheet->row_count; i++) {
        const int rank = rank_of(sheet, &sheet->rows[i], active_object, name);
        *row = rank > best ? i : *row;
        best = pt_max(rank, best);
    }
    if (best > 0) {
        return PT_OK;
    }
    pt_suggestion suggestion = {.typed = name};
    for (int i = 0; i < sheet->row_count; i++) {
        pt_suggestion_offer(&suggestion, sheet->rows[i].name);
    }
    return pt_fail(error, PT_BAD_INPUT, "no row with keys is called \"%s\"%s", name,
                   pt_suggestion_phrase(&suggestion, "; `print sheet` lists the rows"));
}
