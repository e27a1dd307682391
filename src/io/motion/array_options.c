#include "io/motion/array_options.h"

bool pt_array_options_set(pt_array_options *options, const char *name, const char *value)
{
    if (strcmp(name, "rate") == 0) {
        return pt_text_to_number(value, &options->rate) && options->rate >= PT_MIN_ARRAY_RATE &&
               options->rate <= PT_MAX_ARRAY_RATE;
    }
    if (strcmp(name, "layout") == 0) {
        options->layout = value;
        return pt_text_choice(value, PT_LAYOUT_NAMES) >= 0;
    }
    if (strcmp(name, "skeleton") == 0) {
        options->skeleton = value;
        return *value != '\0';
    }
    return false;
}
