#include "render/camera.h"

/* A portrait lens, 24 degrees from top to bottom, distorts a figure little. */
static const float DEFAULT_HALF_HEIGHT = 0.2126F;

pt_camera pt_orbit_camera_axes(const pt_orbit *orbit, double spin)
{
    const double azimuth = pt_radians((double)orbit->azimuth + spin);
    const double elevation = pt_radians((double)orbit->elevation);
    const double roll = pt_radians((double)orbit->roll);
    const float sine = (float)pt_sin(azimuth);
    const float cosine = (float)pt_cos(azimuth);
    const float horizontal = (float)pt_cos(elevation);
    const pt_vec3 right = {cosine, 0, -sine};
    pt_camera camera = {
        .forward = {-sine * horizontal, (float)-pt_sin(elevation), -cosine * horizontal},
        .half_height = pt_orbit_uses_lens(orbit) ? PT_HALF_FILM_HEIGHT / orbit->lens : DEFAULT_HALF_HEIGHT,
    };
    camera.right = pt_vec3_mul_add(pt_vec3_scale(right, (float)pt_cos(roll)),
                                   pt_vec3_cross(right, camera.forward), (float)-pt_sin(roll));
    camera.up = pt_vec3_cross(camera.right, camera.forward);
    return camera;
}

pt_orbit pt_default_orbit(const pt_document *document)
{
    pt_orbit orbit = pt_render_settings_default().orbit;
    orbit.azimuth += pt_front_azimuth(document);
    return orbit;
}

pt_quat pt_orbit_rotation(const pt_orbit *orbit)
{
    const pt_camera camera = pt_orbit_camera_axes(orbit, 0);
    return pt_quat_from_axes(camera.right, camera.up, pt_vec3_scale(camera.forward, -1));
}

void pt_orbit_set_angles(pt_orbit *orbit, double azimuth, double elevation)
{
    orbit->azimuth = (float)fmod(azimuth, 360);
    orbit->elevation = pt_clampf((float)elevation, -90, 90);
}

void pt_orbit_pan(pt_orbit *orbit, float right, float up)
{
    const pt_camera camera = pt_orbit_camera_axes(orbit, 0);
    orbit->pan = pt_vec3_mul_add(orbit->pan, camera.right, right / orbit->zoom);
    orbit->pan = pt_vec3_mul_add(orbit->pan, camera.up, up / orbit->zoom);
}

bool pt_camera_project(const pt_camera *camera, int width, int height, pt_vec3 point, pt_vec3 *projected)
{
    const pt_vec3 offset = pt_vec3_sub(point, camera->eye);
    const float depth = pt_vec3_dot(offset, camera->forward);
    const float pixels_per_unit =
        (float)height / (2 * camera->half_height * (camera->orthographic ? 1 : depth));
    *projected = (pt_vec3){(float)width / 2 + pt_vec3_dot(offset, camera->right) * pixels_per_unit,
                           (float)height / 2 - pt_vec3_dot(offset, camera->up) * pixels_per_unit, depth};
    return depth >= camera->near && pt_vec3_is_finite(*projected);
}
