/* The font that is built in, read with stb_truetype. That library trusts its input, so it sees no other font.
 */
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "base/embed.h"
#include "render/text/font.h"

/* stb_truetype does not check every allocation, so a failed one jumps out of it. */
typedef struct scratch_memory {
    pt_arena arena;
    jmp_buf on_failure;
} scratch_memory;

static void *allocate(scratch_memory *scratch, size_t size)
{
    void *memory = pt_arena_allocate(&scratch->arena, 1, size);
    if (!memory) {
        longjmp(scratch->on_failure, 1);
    }
    return memory;
}

#define STBTT_malloc(size, scratch) allocate(scratch, size)
#define STBTT_free(memory, scratch) ((void)(memory), (void)(scratch))
#define STBTT_assert(condition) ((void)0)
#ifndef __clang_analyzer__
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb/stb_truetype.h>

/* tools/build.mk copies the system's font to where the assembler finds it by this name. */
PT_EMBED(pt_built_in_font, "font.ttf");
extern const uint8_t pt_built_in_font_bytes[];

typedef struct built_in_font {
    pt_font font;
    stbtt_fontinfo info;
    float em_per_unit;
    scratch_memory scratch;
} built_in_font;

static int find_glyph(pt_font *font, int character)
{
    return stbtt_FindGlyphIndex(&((built_in_font *)font)->info, character);
}

static float kerning(pt_font *font, int first_glyph, int second_glyph)
{
    const built_in_font *self = (built_in_font *)font;
    return (float)stbtt_GetGlyphKernAdvance(&self->info, first_glyph, second_glyph) * self->em_per_unit;
}

static pt_status measure(pt_font *font, int glyph, pt_glyph_metrics *metrics, pt_error *error)
{
    (void)error;
    const built_in_font *self = (built_in_font *)font;
    int advance = 0;
    int left = 0;
    int right = 0;
    int bottom = 0;
    int top = 0;
    stbtt_GetGlyphHMetrics(&self->info, glyph, &advance, NULL);
    stbtt_GetGlyphBox(&self->info, glyph, &left, &bottom, &right, &top);
    const float scale = self->em_per_unit;
    *metrics = (pt_glyph_metrics){(float)advance * scale, (float)left * scale, (float)right * scale,
                                  (float)bottom * scale, (float)top * scale};
    return PT_OK;
}

/* False if memory runs out. */
static bool rasterize(built_in_font *self, pt_glyph_request request, const pt_glyph_box *box, uint8_t *pixels)
{
    const float scale = request.size * self->em_per_unit;
    pt_arena_reset(&self->scratch.arena);
    if (setjmp(self->scratch.on_failure) != 0) {
        return false;
    }
    stbtt_MakeGlyphBitmapSubpixel(&self->info, pixels, box->width, box->height, box->width, scale, scale,
                                  request.shift, 0, request.glyph);
    return true;
}

static pt_status render(pt_font *font, pt_glyph_request request, pt_glyph_box *box, pt_buffer *coverage,
                        pt_error *error)
{
    built_in_font *self = (built_in_font *)font;
    const float scale = request.size * self->em_per_unit;
    int right = 0;
    int bottom = 0;
    stbtt_GetGlyphBitmapBoxSubpixel(&self->info, request.glyph, scale, scale, request.shift, 0, &box->left,
                                    &box->top, &right, &bottom);
    box->width = right - box->left;
    box->height = bottom - box->top;
    const size_t size = (size_t)box->width * (size_t)box->height;
    if (size == 0) {
        return PT_OK;
    }
    uint8_t *pixels = pt_buffer_reserve(coverage, size);
    if (!pixels || !rasterize(self, request, box, memset(pixels, 0, size))) {
        return pt_fail_memory(error);
    }
    coverage->size += size;
    return PT_OK;
}

static void close_font(pt_font *font)
{
    pt_arena_release(&((built_in_font *)font)->scratch.arena);
    free(font);
}

pt_status pt_font_open_built_in(pt_font **font, pt_error *error)
{
    built_in_font *self = calloc(1, sizeof *self);
    if (!self) {
        return pt_fail_memory(error);
    }
    if (!stbtt_InitFont(&self->info, pt_built_in_font_bytes, 0)) {
        free(self);
        return pt_fail(error, PT_UNSUPPORTED, "posetty was built with a FONT that is not a TrueType font");
    }
    self->font = (pt_font){find_glyph, kerning, measure, render, close_font};
    self->info.userdata = &self->scratch;
    self->em_per_unit = stbtt_ScaleForMappingEmToPixels(&self->info, 1);
    *font = &self->font;
    return PT_OK;
}
