/* A user's font, read with FreeType, which checks its input. The font's hinting programs are never run. */
#include "render/text/font.h"

#include "os/dynamic_library.h"

#ifdef PT_FREETYPE_LIBRARY

#include <ft2build.h>
#include <stdlib.h>
#include FT_FREETYPE_H

#include "base/block.h"

/* No real glyph reaches this many ems from its origin. */
enum { MAX_GLYPH_EMS = 16 };

enum { UNITS_PER_PIXEL = 64, POINTS_PER_INCH = 72 };

#define FUNCTIONS(ROW)      \
    ROW(FT_Init_FreeType)   \
    ROW(FT_Done_FreeType)   \
    ROW(FT_New_Memory_Face) \
    ROW(FT_Get_Char_Index)  \
    ROW(FT_Get_Kerning)     \
    ROW(FT_Set_Char_Size)   \
    ROW(FT_Set_Transform)   \
    ROW(FT_Load_Glyph)

#define DECLARE(name) __typeof__(name) *(name);

typedef struct freetype_font {
    pt_font font;
    FUNCTIONS(DECLARE)
    FT_Library library;
    FT_Face face;
} freetype_font;

static pt_status load_functions(freetype_font *self, pt_error *error)
{
#ifdef PT_STATIC
#define ASSIGN(name) self->name = name;
    (void)error;
    FUNCTIONS(ASSIGN)
#else
#define LOAD(name)                                                                                      \
    if (pt_dynamic_library_function(PT_FREETYPE_LIBRARY, #name, (void *)&self->name, error) != PT_OK) { \
        return error->status;                                                                           \
    }
    FUNCTIONS(LOAD)
#endif
    return PT_OK;
}

static pt_status fail_on_glyph(FT_Error cause, int glyph, pt_error *error)
{
    return cause == FT_Err_Out_Of_Memory
               ? pt_fail_memory(error)
               : pt_fail(error, PT_BAD_INPUT, "the font is damaged: its glyph %d cannot be drawn", glyph);
}

static float to_ems(const freetype_font *self, FT_Pos units)
{
    return (float)units / (float)self->face->units_per_EM;
}

static int find_glyph(pt_font *font, int character)
{
    const freetype_font *self = (freetype_font *)font;
    return (int)self->FT_Get_Char_Index(self->face, (FT_ULong)character);
}

static float kerning(pt_font *font, int first_glyph, int second_glyph)
{
    const freetype_font *self = (freetype_font *)font;
    FT_Vector offset = {0};
    const FT_Error cause = self->FT_Get_Kerning(self->face, (FT_UInt)first_glyph, (FT_UInt)second_glyph,
                                                FT_KERNING_UNSCALED, &offset);
    return cause ? 0 : to_ems(self, offset.x);
}

static bool is_plausible(const pt_glyph_metrics *metrics)
{
    const float limit = MAX_GLYPH_EMS;
    return metrics->advance >= 0 && metrics->advance < limit && metrics->left > -limit &&
           metrics->right < limit && metrics->bottom > -limit && metrics->top < limit;
}

static pt_status measure(pt_font *font, int glyph, pt_glyph_metrics *metrics, pt_error *error)
{
    const freetype_font *self = (freetype_font *)font;
    const FT_Error cause =
        self->FT_Load_Glyph(self->face, (FT_UInt)glyph, FT_LOAD_NO_SCALE | FT_LOAD_IGNORE_TRANSFORM);
    if (cause) {
        return fail_on_glyph(cause, glyph, error);
    }
    const FT_Glyph_Metrics *units = &self->face->glyph->metrics;
    const float left = to_ems(self, units->horiBearingX);
    const float top = to_ems(self, units->horiBearingY);
    *metrics = (pt_glyph_metrics){to_ems(self, units->horiAdvance), left, left + to_ems(self, units->width),
                                  top - to_ems(self, units->height), top};
    return is_plausible(metrics) ? PT_OK : fail_on_glyph(FT_Err_Invalid_Outline, glyph, error);
}

static pt_status render(pt_font *font, pt_glyph_request request, pt_glyph_box *box, pt_buffer *coverage,
                        pt_error *error)
{
    const freetype_font *self = (freetype_font *)font;
    self->FT_Set_Transform(self->face, NULL, &(FT_Vector){(FT_Pos)(request.shift * UNITS_PER_PIXEL), 0});
    FT_Error cause = self->FT_Set_Char_Size(
        self->face, 0, (FT_F26Dot6)(request.size * UNITS_PER_PIXEL + 0.5F), POINTS_PER_INCH, POINTS_PER_INCH);
    if (!cause) {
        cause = self->FT_Load_Glyph(self->face, (FT_UInt)request.glyph,
                                    FT_LOAD_RENDER | FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    }
    const FT_GlyphSlotRec *slot = self->face->glyph;
    const FT_Bitmap *bitmap = &slot->bitmap;
    if (cause || (bitmap->rows > 0 && bitmap->pixel_mode != FT_PIXEL_MODE_GRAY)) {
        return fail_on_glyph(cause, request.glyph, error);
    }
    *box = (pt_glyph_box){slot->bitmap_left, -slot->bitmap_top, (int)bitmap->width, (int)bitmap->rows};
    for (int row = 0; box->width > 0 && row < box->height; row++) {
        pt_buffer_append(coverage, bitmap->buffer + (ptrdiff_t)row * bitmap->pitch, bitmap->width);
    }
    return pt_buffer_check(coverage, error);
}

static void close_font(pt_font *font)
{
    const freetype_font *self = (freetype_font *)font;
    if (self->library) {
        self->FT_Done_FreeType(self->library);
    }
    free(font);
}

static pt_status open_face(freetype_font *self, const uint8_t *bytes, pt_error *error)
{
    FT_Error cause = self->FT_Init_FreeType(&self->library);
    if (!cause) {
        cause = self->FT_New_Memory_Face(self->library, bytes, pt_count(bytes), 0, &self->face);
    }
    if (cause == FT_Err_Out_Of_Memory) {
        return pt_fail_memory(error);
    }
    if (cause) {
        return pt_fail(error, PT_BAD_INPUT, "it is not a TrueType or OpenType font, or it is damaged");
    }
    if (!FT_IS_SCALABLE(self->face) || self->face->units_per_EM == 0) {
        return pt_fail(error, PT_BAD_INPUT, "the font has no outlines: it holds only bitmaps, or is damaged");
    }
    return self->face->charmap ? PT_OK
                               : pt_fail(error, PT_BAD_INPUT, "the font has no Unicode character map");
}

pt_status pt_font_open(const uint8_t *bytes, pt_font **font, pt_error *error)
{
    freetype_font *self = calloc(1, sizeof *self);
    if (!self) {
        return pt_fail_memory(error);
    }
    self->font = (pt_font){find_glyph, kerning, measure, render, close_font};
    if (load_functions(self, error) != PT_OK || open_face(self, bytes, error) != PT_OK) {
        close_font(&self->font);
        return error->status;
    }
    *font = &self->font;
    return PT_OK;
}

#else

pt_status pt_font_open(const uint8_t *bytes, pt_font **font, pt_error *error)
{
    (void)bytes;
    (void)font;
    return pt_fail(error, PT_UNSUPPORTED,
                   "this build of posetty reads no font files: install libfreetype-dev and build again");
}

#endif
