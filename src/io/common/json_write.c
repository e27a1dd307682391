#include "io/common/json_write.h"

#include "base/text.h"

/* Writes the character at `text`, and returns its length in bytes. */
static int write_character(pt_buffer *json, const char *text)
{
    const unsigned char first = (unsigned char)text[0];
    const int length = pt_text_printable_length(text);
    if (length > 0) {
        pt_buffer_append_text(json, first == '"' || first == '\\' ? "\\" : "");
        pt_buffer_append(json, text, (size_t)length);
        return length;
    }
    const unsigned char second = (unsigned char)text[1];
    if (first == 0xc2 && second >= 0x80 && second < 0xa0) {
        pt_buffer_printf(json, "\\u%04x", second);
        return 2;
    }
    pt_buffer_printf(json, "\\u%04x", first < 0x80 ? first : 0xfffdU);
    return 1;
}

void pt_json_write_text(pt_buffer *json, const char *text)
{
    if (!text) {
        pt_buffer_append_text(json, "null");
        return;
    }
    pt_buffer_append_text(json, "\"");
    while (*text) {
        text += write_character(json, text);
    }
    pt_buffer_append_text(json, "\"");
}

void pt_json_write_printed(pt_buffer *json, const char *printed)
{
    while (*printed) {
        size_t plain = 0;
        while (printed[plain] >= ' ' && printed[plain] <= '~') {
            plain++;
        }
        pt_buffer_append(json, printed, plain);
        printed += plain;
        printed += *printed ? write_character(json, printed) : 0;
    }
}

void pt_json_write_number(pt_buffer *json, double number)
{
    if (isfinite(number)) {
        pt_buffer_printf(json, "%.9g", number == 0 ? 0 : number); /* never -0 */
    } else {
        pt_buffer_append_text(json, "null");
    }
}

void pt_json_write_floats(pt_buffer *json, const float *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        pt_buffer_append_text(json, i ? "," : "[");
        pt_json_write_number(json, (double)numbers[i]);
    }
    pt_buffer_append_text(json, "]");
}

void pt_json_write_vec3(pt_buffer *json, pt_vec3 v)
{
    pt_json_write_floats(json, (const float[]){v.x, v.y, v.z}, 3);
}

void pt_json_write_quat(pt_buffer *json, pt_quat q)
{
    pt_json_write_floats(json, (const float[]){q.x, q.y, q.z, q.w}, 4);
}

void pt_json_write_field(pt_buffer *json, const char *name, double number)
{
    pt_buffer_printf(json, ",\"%s\":", name);
    pt_json_write_number(json, number);
}

void pt_json_write_text_field(pt_buffer *json, const char *name, const char *text)
{
    pt_buffer_printf(json, ",\"%s\":", name);
    pt_json_write_text(json, text);
}

void pt_json_write_flag_field(pt_buffer *json, const char *name, bool flag)
{
    pt_buffer_printf(json, ",\"%s\":%s", name, flag ? "true" : "false");
}

void pt_json_write_vec3_field(pt_buffer *json, const char *name, pt_vec3 v)
{
    pt_buffer_printf(json, ",\"%s\":", name);
    pt_json_write_vec3(json, v);
}

void pt_json_write_quat_field(pt_buffer *json, const char *name, pt_quat q)
{
    pt_buffer_printf(json, ",\"%s\":", name);
    pt_json_write_quat(json, q);
}

void pt_json_open_named(pt_buffer *json, const char *name)
{
    const bool is_first = json->size > 0 && json->bytes[json->size - 1] == '[';
    pt_buffer_append_text(json, is_first ? "{\"name\":" : ",{\"name\":");
    pt_json_write_text(json, name);
}
