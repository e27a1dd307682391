#include "base/unused_name.h"

#include <stdlib.h>
#include <string.h>

#include "base/block.h"
#include "base/buffer.h"
#include "base/text.h"

enum { MIN_DIGITS = 3, MAX_DIGITS = 9 };

/* N if the text is the stem and then N as ".%03d" prints it, else 0. */
static int number_of(const char *text, const char *stem, size_t stem_length)
{
    if (strncmp(text, stem, stem_length) != 0 || text[stem_length] != '.') {
        return 0;
    }
    const char *digits = text + stem_length + 1;
    int number = 0;
    int count = 0;
    for (; count < MAX_DIGITS && digits[count] >= '0' && digits[count] <= '9'; count++) {
        number = 10 * number + (digits[count] - '0');
    }
    const bool is_padded_right = count == MIN_DIGITS || (count > MIN_DIGITS && digits[0] != '0');
    return is_padded_right && !digits[count] ? number : 0;
}

/* A new block, or NULL if memory runs out. */
static const char *numbered_name(const char *stem, int stem_length, int number)
{
    pt_buffer text = {0};
    pt_buffer_printf(&text, "%.*s.%0*d", stem_length, stem, MIN_DIGITS, number);
    const char *numbered = pt_buffer_text(&text);
    const char *block = text.failed ? NULL : pt_block_from_text(numbered);
    pt_buffer_release(&text);
    return block;
}

const char *pt_unused_name_after(const char *name, int *number, pt_name_test test)
{
    const char *candidate = pt_block_from_text(name);
    while (candidate && test.is_used(test.context, candidate)) {
        pt_block_release(candidate);
        candidate = numbered_name(name, (int)strlen(name), ++*number);
    }
    return candidate;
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
    return is_used ? numbered_name(name, stem_length, number) : pt_block_from_text(name);
}
