#include "base/unused_name.h"

#include <stdlib.h>
#include <string.h>

#include "base/block.h"
#include "base/buffer.h"
#include "base/text.h"

enum { LEAST_DIGITS = 3, MOST_DIGITS = 9 };

/* N if the text is the stem and then N as ".%03d" prints it, else 0. */
static int number_of(const char *text, const char *stem, size_t stem_length)
{
    if (strncmp(text, stem, stem_length) != 0 || text[stem_length] != '.') {
        return 0;
    }
    const char *digits = text + stem_length + 1;
    int number = 0;
    int count = 0;
    for (; count < MOST_DIGITS && digits[count] >= '0' && digits[count] <= '9'; count++) {
        number = 10 * number + (digits[count] - '0');
    }
    const bool is_padded_right = count == LEAST_DIGITS || (count > LEAST_DIGITS && digits[0] != '0');
    return is_padded_right && !digits[count] ? number : 0;
}

const char *pt_unused_name(const char *name, const pt_name_list *used)
{
    const int stem_length = pt_text_stem_length(name);
    bool *is_taken = calloc((size_t)used->count + 2, sizeof *is_taken); /* one of 1..count + 1 is free */
    if (!is_taken) {
        return NULL;
    }
    bool is_used = false;
    for (int i = 0; i < used->count; i++) {
        const char *other = used->name_at(used->context, i);
        const int number = other ? number_of(other, name, (size_t)stem_length) : 0;
        is_taken[number <= used->count ? number : 0] = true;
        is_used = is_used || (other && strcmp(other, name) == 0);
    }
    int number = 1;
    while (is_taken[number]) {
        number++;
    }
    free(is_taken);
    pt_buffer numbered = {0};
    pt_buffer_printf(&numbered, "%.*s.%03d", stem_length, name, number);
    const char *text = is_used ? pt_buffer_text(&numbered) : name;
    const char *block = numbered.failed ? NULL : pt_block_from_text(text);
    pt_buffer_release(&numbered);
    return block;
}
