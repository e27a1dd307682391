/* The keys that were last copied. */
#ifndef PT_EDITOR_KEY_CLIPBOARD_H
#define PT_EDITOR_KEY_CLIPBOARD_H

#include "anim/key_edit.h"

/* A zeroed clipboard is empty. */
typedef struct pt_key_clipboard {
    const pt_curve *curves;      /* owned; their times start at 0 */
    const pt_armature *armature; /* owned: whose rest pose the keys are for */
    const pt_contact *contacts;  /* owned; on the curves' clock */
    const pt_action *others;     /* owned: the rest of the shot, each with only its `object` and `curves` */
} pt_key_clipboard;

void pt_key_clipboard_release(pt_key_clipboard *clipboard);

pt_status pt_key_clipboard_copy(pt_key_clipboard *clipboard, const pt_curve *curves,
                                const pt_key_selection *keys, pt_error *error);

/* Fails if the clipboard is empty, or if a bone with copied keys has another name or rest transform in this
 * armature: keys are absolute, so they would give another pose there. */
pt_status pt_key_clipboard_check(const pt_key_clipboard *clipboard, const pt_armature *armature,
                                 pt_error *error);

#endif
