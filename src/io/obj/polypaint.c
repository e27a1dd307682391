#include "io/obj/polypaint.h"

#include <stdlib.h>
#include <string.h>

#include "io/common/tokenizer.h"

enum { DIGITS = 8, COLOURS_PER_LINE = 64 };

static const char KEYWORD[] = "#MRGB ";

void pt_polypaint_write(const pt_skinned_surface *skinned, pt_buffer *text)
{
    const pt_surface *surface = skinned->surface;
    int written = 0;
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        if (skinned->packed->slots[vertex] < 0) {
            continue;
        }
        pt_buffer_printf(text, "%sff", written % COLOURS_PER_LINE == 0 ? KEYWORD : "");
        for (int i = 0; i < 3; i++) {
            const float linear = surface->colours ? pt_clampf(surface->colours[4 * vertex + i], 0, 1) : 1;
            pt_buffer_printf(text, "%02x", (unsigned)(255 * pt_linear_to_srgb(linear) + 0.5F));
        }
        written++;
        if (written % COLOURS_PER_LINE == 0 || written == skinned->packed->vertex_count) {
            pt_buffer_append_text(text, "\n");
        }
    }
}

bool pt_polypaint_is_present(const pt_source *obj)
{
    return memmem(obj->bytes, obj->size, KEYWORD, strlen(KEYWORD)) != NULL;
}

/* Reads the digits of a line that starts with the keyword. False for any other line. */
static bool read_digits(pt_tokenizer *line, pt_token keyword, pt_token *digits)
{
    return pt_token_is(keyword, "#mrgb") && pt_tokenizer_word(line, digits);
}

static pt_vec3 parse_colour(const char *digits)
{
    char text[DIGITS + 1] = "";
    memcpy(text, digits, DIGITS);
    const unsigned long bits = strtoul(text, NULL, 16);
    return pt_vec3_scale((pt_vec3){(float)(bits >> 16 & 255), (float)(bits >> 8 & 255), (float)(bits & 255)},
                         1.0F / 255);
}

/* Counts the colours from the tokenizer's line up to the next vertex. */
static int count_run(pt_tokenizer ahead)
{
    int count = 0;
    pt_token keyword;
    pt_token digits;
    while (pt_tokenizer_next_line(&ahead) && pt_tokenizer_word(&ahead, &keyword) &&
           !pt_token_is(keyword, "v")) {
        count += read_digits(&ahead, keyword, &digits) ? digits.length / DIGITS : 0;
    }
    return count;
}

void pt_polypaint_read(const pt_source *obj, pt_vec3 *colours, int count)
{
    pt_error ignored;
    pt_tokenizer tokens = pt_tokenizer_open(obj->bytes, obj->size, NULL, &ignored);
    int vertex_count = 0;
    int next = 0; /* the vertex that the next colour is for */
    bool is_in_run = false;
    for (pt_token keyword, digits; pt_tokenizer_next_line(&tokens) && pt_tokenizer_word(&tokens, &keyword);) {
        if (pt_token_is(keyword, "v")) {
            vertex_count++;
            is_in_run = false;
        } else if (read_digits(&tokens, keyword, &digits)) {
            next = is_in_run ? next : vertex_count - digits.length / DIGITS - count_run(tokens);
            is_in_run = true;
            for (int at = 0; at + DIGITS <= digits.length; at += DIGITS, next++) {
                if (next >= 0 && next < count) {
                    colours[next] = parse_colour(digits.text + at);
                }
            }
        }
    }
}
