/* The properties that the curve editor offers, and how it names and steps them. */
#ifndef PT_TUI_PANELS_CURVES_CURVE_LIST_H
#define PT_TUI_PANELS_CURVES_CURVE_LIST_H

#include "editor/editor.h"
#include "model/property_access.h"

/* One property of one object. */
typedef struct pt_curve_entry {
    int object;
    pt_property_path path; /* its names are links */
} pt_curve_entry;

/* Replaces an entry, and retains the new names. */
void pt_curve_entry_assign(pt_curve_entry *entry, const pt_curve_entry *wanted);
void pt_curve_entry_release(pt_curve_entry *entry);

bool pt_curve_entries_equal(const pt_curve_entry *a, const pt_curve_entry *b);

/* False if the document has no such property. */
bool pt_curve_entry_resolve(const pt_document *document, const pt_curve_entry *entry,
                            pt_property_handle *handle);

/* The rotation of the active joint, or of the active object where that is what gets animated. */
pt_curve_entry pt_curve_entry_of_selection(const pt_editor *editor);

/* A new block of entries: the joint's transform, all else that is keyed on that joint, on its object or in
 * the scene, and `chosen`. `joint` may be NULL, and `morphs` are the object's from pt_curves_extract_morphs.
 * NULL if memory runs out. */
const pt_curve_entry *pt_curve_list(const pt_document *document, const pt_curve_entry *chosen,
                                    const char *joint, const pt_curve *morphs);

typedef struct pt_curve_label {
    char text[96];
} pt_curve_label;

/* Short enough for the list, and with its owner. */
pt_curve_label pt_curve_entry_label(const pt_curve_entry *entry);
pt_curve_label pt_curve_entry_title(const pt_document *document, const pt_curve_entry *entry);

/* Empty if the property has only one channel. */
pt_curve_label pt_channel_label(const pt_document *document, pt_property_handle handle, int channel);

/* What one key press adds to a value. It grows and shrinks with the editor's step. */
float pt_curve_value_step(const pt_editor *editor, pt_property_handle handle);

#endif
