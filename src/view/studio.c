#include "view/studio.h"

/* From shares of the camera's right, the world's up, and the level direction toward the camera. */
static pt_vec3 beside_camera(const pt_camera *camera, float right, float up, float front)
{
    const pt_vec3 toward_camera = pt_vec3_cross(camera->right, pt_vec3_axis(1));
    const pt_vec3 level = pt_vec3_along(pt_vec3_scale(camera->right, right), toward_camera, front);
    return pt_vec3_normalize((pt_vec3){level.x, up, level.z});
}

static pt_lighting light_up(const pt_camera *camera)
{
    const pt_light key = {beside_camera(camera, -0.62F, 0.62F, 0.62F), {0.92F, 0.86F, 0.78F}};
    const pt_light fill = {beside_camera(camera, 0.8F, 0.05F, 0.6F), {0.15F, 0.18F, 0.24F}};
    const pt_light rim = {beside_camera(camera, 0.62F, 0.38F, -0.8F), {0.62F, 0.7F, 0.85F}};
    return (pt_lighting){
        .light_count = 3,
        .lights = {key, fill, rim},
        .sky = {0.15F, 0.16F, 0.19F},
        .bounce = {0.06F, 0.055F, 0.05F},
    };
}

/* A pool of light on a dark background, and a faint shade on a light one. */
static float ground_channel(uint8_t background)
{
    const float linear = pt_srgb_to_linear((float)background / 255);
    return pt_minf(2.6F * linear + 0.012F, 0.085F + 0.8F * linear);
}

static pt_ground lay_ground(const pt_settings *settings, const pt_framing *framing, const pt_camera *camera)
{
    const pt_rgba background = settings->background;
    return (pt_ground){
        .visible = settings->ground,
        .centre = framing->ground_centre,
        .radius = framing->ground_radius,
        .fade = 0.6F,
        .colour = {ground_channel(background.r), ground_channel(background.g), ground_channel(background.b)},
        .opacity = background.a ? 1 : 0,
        /* Steeper than the key light, to keep the shadow on the ground's disc. */
        .toward_light = beside_camera(camera, -0.3F, 1, 0.2F),
        .shadow_strength = 0.8F,
    };
}

pt_draw_list pt_studio_set_up(const pt_settings *settings, const pt_framing *framing, double spin)
{
    const pt_camera camera = pt_framing_camera(framing, &settings->orbit, spin);
    return (pt_draw_list){
        .camera = camera,
        .lighting = light_up(&camera),
        .ground = lay_ground(settings, framing, &camera),
        .background = settings->background,
    };
}
