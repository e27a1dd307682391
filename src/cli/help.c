#include "cli/help.h"

#include "cli/option_table.h"
#include "os/cpu.h"
#include "os/dynamic_library.h"
#include "posetty.h"

static void print_option(FILE *stream, const pt_option *option)
{
    enum { COLUMN = 30 };
    const int length =
        fprintf(stream, "  %s%s--%s %s", option->short_name ? option->short_name : "",
                option->short_name ? ", " : "", option->name, option->syntax ? option->syntax : "");
    const bool fits = length < COLUMN;
    fprintf(stream, "%s%*s%s\n", fits ? "" : "\n", fits ? COLUMN - length : COLUMN, "", option->summary);
}

void pt_help_print(FILE *stream)
{
    fputs(PT_PURPOSE ".\n\n", stream);
    for (int i = 0; i < PT_SUBCOMMAND_COUNT; i++) {
        const pt_subcommand_entry *entry = &pt_subcommand_table[i];
        fprintf(stream, "  posetty %-6s %-18s  %s\n", entry->name, entry->usage, entry->summary);
    }
    fputs("\n" PT_ABOUT_FILES "\nOptions\n", stream);
    pt_option option;
    for (int i = 0; (option = pt_option_at(i)).name; i++) {
        if (!option.read && pt_option_at(i - 1).read) {
            fputs("\nPicture options\n", stream);
        }
        print_option(stream, &option);
    }
    fputs("\n`posetty run -e help` lists the commands. In the poser, ? lists the keys.\n", stream);
}

/* `library` is NULL if this build was made without it. */
static void print_format(FILE *stream, const char *formats, const char *library, const char *package)
{
    if (!library) {
        fprintf(stream, "%s: no, built without %s\n", formats, package);
    } else if (pt_dynamic_library_is_installed(library)) {
        fprintf(stream, "%s: yes, through %s\n", formats, library);
    } else {
        fprintf(stream, "%s: no, %s is not installed\n", formats, library);
    }
}

static void print_font_support(FILE *stream)
{
#ifndef PT_FREETYPE_LIBRARY
    print_format(stream, "Font files", NULL, "libfreetype-dev");
#elif defined(PT_STATIC)
    fprintf(stream, "Font files: yes, built in\n");
#else
    print_format(stream, "Font files", PT_FREETYPE_LIBRARY, "libfreetype-dev");
#endif
}

void pt_version_print(FILE *stream)
{
    const char *assimp = NULL;
    const char *meshopt = NULL;
    const char *tiff = NULL;
#ifdef PT_TIFF_LIBRARY
    tiff = PT_TIFF_LIBRARY;
#endif
#ifdef PT_ASSIMP_LIBRARY
    assimp = PT_ASSIMP_LIBRARY;
#endif
#ifdef PT_MESHOPT_LIBRARY
    meshopt = PT_MESHOPT_LIBRARY;
#endif
    fprintf(stream, "posetty %s (%s)\n", POSETTY_VERSION, pt_isa_name(pt_isa_best()));
    print_format(stream, "Collada", assimp, "Assimp");
#ifdef PT_DRACO_LIBRARY
    fputs("Draco compression: yes, built in\n", stream);
#else
    print_format(stream, "Draco compression", NULL, "libdraco-dev");
#endif
    print_format(stream, "meshopt compression", meshopt, "meshoptimizer");
    print_format(stream, "TIFF textures", tiff, "libtiff");
    print_font_support(stream);
}
