/* Options that make no difference to the output. They get a warning and not an error, since a script may pass
 * one list of options to several subcommands. */
#ifndef PT_CLI_UNUSED_OPTIONS_H
#define PT_CLI_UNUSED_OPTIONS_H

#include "cli/options.h"

/* Warns of each option that the command line alone shows to have no effect. */
void pt_options_warn_of_unused(const pt_options *options);

/* What is known only once the output has been made. */
typedef struct pt_output_info {
    pt_render_settings settings; /* the document's, with the options and the commands applied */
    int object_count;
    bool may_have_caption;  /* the document or one of its actions has a text */
    pt_gfx gfx;             /* that `show` has chosen */
    bool is_piped;          /* `show` has found no terminal */
    bool frames_are_opaque; /* the first frame that `gif` has joined has no transparent pixel */
} pt_output_info;

/* Warns of the further options that have had no effect, as --lens has none on an orthographic camera. */
void pt_options_warn_of_overruled(const pt_options *options, const pt_output_info *info);

/* Whether --time can change the output. */
bool pt_options_use_time(const pt_options *options);

/* Whether the output is the pose at --time, with no command that could change it. */
bool pt_options_output_is_one_pose(const pt_options *options);

#endif
