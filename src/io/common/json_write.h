/* Writing JSON. cJSON's printer is only for what cJSON has parsed: it gives 15 or 17 digits where 9 are
 * wanted, and passes malformed UTF-8 through. */
#ifndef PT_IO_COMMON_JSON_WRITE_H
#define PT_IO_COMMON_JSON_WRITE_H

#include "base/buffer.h"
#include "base/quat.h"

/* NULL is written as null. */
void pt_json_write_text(pt_buffer *json, const char *text);

/* Appends JSON that cJSON has printed, and replaces any malformed UTF-8. */
void pt_json_write_printed(pt_buffer *json, const char *printed);

/* Writes 9 significant digits, which restore a float exactly. A number that is not finite is written as null.
 */
void pt_json_write_number(pt_buffer *json, double number);
void pt_json_write_floats(pt_buffer *json, const float *numbers, int count); /* `count` is at least 1 */
void pt_json_write_vec3(pt_buffer *json, pt_vec3 v);
void pt_json_write_quat(pt_buffer *json, pt_quat q);

/* Each function writes a comma and a member. */
void pt_json_write_field(pt_buffer *json, const char *name, double number);
void pt_json_write_text_field(pt_buffer *json, const char *name, const char *text);
void pt_json_write_flag_field(pt_buffer *json, const char *name, bool flag);
void pt_json_write_vec3_field(pt_buffer *json, const char *name, pt_vec3 v);
void pt_json_write_quat_field(pt_buffer *json, const char *name, pt_quat q);

/* Opens an object in an array, after a comma unless it is the first, and writes its "name". */
void pt_json_open_named(pt_buffer *json, const char *name);

#endif
