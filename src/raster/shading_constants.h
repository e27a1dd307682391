/* Constants of shading that the reference and the kernels share. */
#ifndef PT_RASTER_SHADING_CONSTANTS_H
#define PT_RASTER_SHADING_CONSTANTS_H

#define PT_DIELECTRIC_REFLECTANCE 0.04F
#define PT_GRAZING_REFLECTANCE 0.5F /* what a glossy surface gains when it is seen edge on */
#define PT_TONE_KNEE 0.8F           /* lit colours above this bend toward 1 */
#define PT_MAX_UV 1000000.0F        /* texture coordinates are held within this */
#define PT_TINY 1e-36F              /* a sum or a squared length below this counts as zero */

#define PT_MIN_ROUGHNESS 0.28F /* a sharper highlight falls between pixels and sparkles */
#define PT_MIN_SHADOW_COVERAGE 1e-6F
#define PT_TOON_THRESHOLD 0.14F /* the first light's factor at which cel shading turns bright */
#define PT_TOON_SLOPE 16.0F

/* 255 times the sRGB curve, plus a half for rounding, is a line up to PT_SRGB_TOE. From there it is within
 * 0.02 of this polynomial in the fourth root, lowest power first. */
#define PT_SRGB_TOE 0.0031308F
#define PT_SRGB_SLOPE (12.92F * 255)
static const float pt_srgb_curve[5] = {-16.09573F, 50.98817F, 283.58285F, -82.47508F, 19.50559F};

#endif
