#include "model/strip.h"

#define STRIP_FIELDS(ROW, T)                                                    \
    ROW(T, TEXT, action, "action", .required = true)                            \
    ROW(T, LINK, mask, "mask", .linked = &pt_bone_mask_schema)                  \
    ROW(T, INT, track, "track", PT_RANGE(0, PT_MAX_STRIPS - 1))                 \
    ROW(T, FLOATS, start, "start", PT_AT_LEAST(0))                              \
    ROW(T, FLOATS, speed, "speed", .initial = {1}, PT_RANGE(1e-3F, 1e3F))       \
    ROW(T, FLOATS, repeat, "repeat", .initial = {1}, PT_AT_LEAST(FLT_TRUE_MIN)) \
    ROW(T, FLOATS, blend_in, "blend_in", PT_AT_LEAST(0))                        \
    ROW(T, FLOATS, blend_out, "blend_out", PT_AT_LEAST(0))                      \
    ROW(T, FLOATS, influence, "influence", .initial = {1}, PT_RANGE(0, 1))      \
    ROW(T, FLAG, reverse, "reverse")                                            \
    ROW(T, FLAG, additive, "combines")                                          \
    ROW(T, FLAG, holds, "holds")

PT_DEFINE_SCHEMA(pt_strips_type, pt_strips_schema, pt_strip, STRIP_FIELDS, PT_OWNER_NONE);
