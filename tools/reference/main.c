/* usage: reference markdown|man|bash|zsh|fish */
#include "base/text.h"
#include "pages.h"
#include "tui/poser.h"

#define KINDS "markdown|man|bash|zsh|fish"

static void (*const PRINTERS[])(const pt_poser *poser) = {
    print_markdown, print_man_page, print_bash_completion, print_zsh_completion, print_fish_completion};

int main(int argc, char **argv)
{
    const int kind = argc == 2 ? pt_text_choice(argv[1], KINDS) : -1;
    if (kind < 0) {
        fputs("usage: reference " KINDS "\n", stderr);
        return 2;
    }
    pt_error error;
    const pt_document *document = NULL;
    pt_editor editor = {0};
    pt_poser *poser = NULL;
    const bool good =
        pt_load(PT_MANNEQUIN, &(pt_load_options){0}, &document, &error) == PT_OK &&
        pt_editor_init(&editor, document, NULL, NULL, &error) == PT_OK &&
        pt_poser_create(&editor, &(pt_poser_options){.ignores_config = true}, &poser, &error) == PT_OK;
    if (good) {
        PRINTERS[kind](poser);
    } else {
        fprintf(stderr, "reference: %s\n", error.message);
    }
    pt_poser_destroy(poser);
    pt_editor_release(&editor);
    pt_block_release(document);
    return !good || fflush(stdout) != 0;
}
