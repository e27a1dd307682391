#include "render/studio_lighting.h"

#include "render/camera.h"

static const pt_vec3 SKY = {0.19F, 0.2F, 0.235F};
static const pt_vec3 BOUNCE = {0.07F, 0.062F, 0.058F};
static const pt_vec3 PAPER_SKY = {0.24F, 0.25F, 0.275F};
static const pt_vec3 PAPER_BOUNCE = {0.11F, 0.105F, 0.1F};
static const pt_vec3 TOON_SHADE = {0.36F, 0.36F, 0.46F};

static pt_vec3 direction_of(double azimuth, double elevation)
{
    const double horizontal = pt_cos(pt_radians(elevation));
    return (pt_vec3){(float)(horizontal * pt_sin(pt_radians(azimuth))), (float)pt_sin(pt_radians(elevation)),
                     (float)(horizontal * pt_cos(pt_radians(azimuth)))};
}

/* `azimuth` is the camera's. */
static pt_lighting lighting_of(const pt_look *look, const pt_framing *framing, double azimuth)
{
    const bool is_toon = look->style == PT_STYLE_TOON;
    const bool is_paper = look->theme == PT_THEME_PAPER;
    const pt_vec3 sky = is_paper ? PAPER_SKY : SKY;

    /* A bright rim would merge with a white page. */
    const float factors[PT_STUDIO_LIGHT_COUNT] = {is_paper ? 0.92F : 1, 1, is_paper ? 0.25F : 1};
    pt_lighting lighting = {
        .light_count = PT_STUDIO_LIGHT_COUNT,
        .sky = pt_vec3_scale(is_toon ? TOON_SHADE : sky, look->ambient),
        .ground_ambient = pt_vec3_scale(is_paper ? PAPER_BOUNCE : BOUNCE, look->ambient),
        .toon = is_toon,
    };
    for (int i = 0; i < PT_STUDIO_LIGHT_COUNT; i++) {
        const pt_studio_light *light = &look->lights[i];
        lighting.lights[i] =
            (pt_light){direction_of(azimuth + (double)light->azimuth, (double)light->elevation),
                       pt_vec3_scale(light->colour, light->strength * (is_toon ? 0.65F : factors[i]))};
    }
    if (look->shadows && look->style != PT_STYLE_FLAT) {
        lighting.self_shadows = (pt_self_shadows){framing->centre,
                                                  framing->radius,
                                                  direction_of(azimuth + 5, 22),
                                                  {is_toon ? 1 : 0.85F, is_toon ? 0 : 0.85F}};
    }
    return lighting;
}

/* A pool of light on a dark background, and a faint shade on a light one. */
static float ground_channel(uint8_t background)
{
    const float linear = pt_srgb_to_linear((float)background / 255);
    return pt_minf(2.6F * linear + 0.012F, 0.085F + 0.8F * linear);
}

/* The shadow falls away from the key light, but more steeply, to stay on the ground's disc. */
static pt_ground ground_of(const pt_render_settings *settings, const pt_framing *framing, double azimuth)
{
    const pt_rgba background = settings->background;
    const pt_studio_light *key = &settings->look.lights[PT_KEY_LIGHT];
    const double elevation = 90 - 0.38 * (90 - fmax((double)key->elevation, 0));
    return (pt_ground){
        .visible = settings->ground,
        .centre = framing->ground_centre,
        .radius = framing->ground_radius,
        .fade = 0.6F,
        .colour = {ground_channel(background.r), ground_channel(background.g), ground_channel(background.b)},
        .opacity = background.a ? 1 : 0,
        .toward_light = direction_of(azimuth + (double)key->azimuth, elevation),
        .shadow_strength = settings->look.theme == PT_THEME_PAPER ? 0.55F : 0.8F,
        .checker_contrast = framing->dolly.steps > 0 ? 0.14F : 0,
        .checker_side = framing->checker_side,
    };
}

pt_draw_list pt_studio_draw_list(const pt_render_settings *settings, const pt_framing *framing, double spin)
{
    const double azimuth = (double)settings->orbit.azimuth + spin;
    return (pt_draw_list){
        .camera = pt_framing_camera(framing, &settings->orbit, spin),
        .lighting = lighting_of(&settings->look, framing, azimuth),
        .ground = ground_of(settings, framing, azimuth),
        .background = settings->background,
    };
}
