/* A stroke font. A glyph is runs of points, each two digits: x from 0 to 4, and y from 0 at the top of a
 * digit, through 2 at the top of a lower-case letter and 6 on the baseline, to 8. A space lifts the pen. */
#include <string.h>

#include "render/pen.h"

enum { BASELINE = 6, ADVANCE = 6 };

static const char *const GLYPHS[128] = {
    ['a'] = "12324346 441405163645",
    ['b'] = "0006 0312324345361605",
    ['c'] = "4332120305163645",
    ['d'] = "4046 4332120305163645",
    ['e'] = "044443321203051636",
    ['f'] = "40302126 1242",
    ['g'] = "42473818 4332120305163645",
    ['h'] = "0006 0312324346",
    ['i'] = "2226 2020",
    ['j'] = "32372818 3030",
    ['k'] = "0006 3205 1446",
    ['l'] = "202536",
    ['m'] = "0206 03122326 23324346",
    ['n'] = "0206 0312324346",
    ['o'] = "123243453616050312",
    ['p'] = "0208 0312324345361605",
    ['q'] = "4248 4332120305163645",
    ['r'] = "1216 143242",
    ['s'] = "4212031434453606",
    ['t'] = "20253646 1242",
    ['u'] = "0205163645 4246",
    ['v'] = "022642",
    ['w'] = "0216233642",
    ['x'] = "0246 4206",
    ['y'] = "0226 421808",
    ['z'] = "02420646",
    ['0'] = "103041453616050110",
    ['1'] = "112026",
    ['2'] = "01103041420646",
    ['3'] = "01103041423323 334445361605",
    ['4'] = "36300444",
    ['5'] = "400002324345361605",
    ['6'] = "3020020516364544331304",
    ['7'] = "004016",
    ['8'] = "13020110304142331304051636454433",
    ['9'] = "1626444130100102133342",
    ['.'] = "2626",
    [','] = "2617",
    ['-'] = "1434",
    ['/'] = "4006",
    [':'] = "2323 2626",
};

static pt_point point_of(const char *digits, pt_point at, float unit)
{
    return (pt_point){at.x + (float)(digits[0] - '0') * unit * 0.8F,
                      at.y + (float)(digits[1] - '0' - BASELINE) * unit};
}

void pt_pen_text(const pt_pen *pen, pt_point at, float size, const char *text)
{
    for (; *text; text++) {
        const char *glyph = GLYPHS[*text & 0x7f];
        for (; glyph && glyph[2]; glyph += glyph[2] == ' ' ? 3 : 2) {
            if (glyph[2] != ' ') {
                pt_pen_line(pen, point_of(glyph, at, size / BASELINE),
                            point_of(glyph + 2, at, size / BASELINE));
            }
        }
        at.x += pt_pen_text_width(size, " ");
    }
}

float pt_pen_text_width(float size, const char *text)
{
    return (float)strlen(text) * size * 0.8F * ADVANCE / BASELINE;
}
