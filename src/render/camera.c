#include "render/camera.h"

/* A portrait lens, 24 degrees from top to bottom, distorts a figure little. */
static const float DEFAULT_HALF_HEIGHT = 0.2126F;
static const float HALF_FILM_HEIGHT = 12; /* millimetres */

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
        .half_height = orbit->lens > 0 ? HALF_FILM_HEIGHT / orbit->lens : DEFAULT_HALF_HEIGHT,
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

static float distance_of(const pt_framing *framing, const pt_orbit *orbit)
{
    return orbit->distance > 0 ? orbit->distance : framing->distance;
}

/* The height in world units of the unzoomed picture, at the point that is looked at. */
static float unzoomed_height(const pt_framing *framing, const pt_orbit *orbit)
{
    return 2 * framing->half_height * distance_of(framing, orbit);
}

pt_camera pt_framing_camera(const pt_framing *framing, const pt_orbit *orbit, double spin)
{
    pt_camera camera = pt_orbit_camera_axes(orbit, spin);
    const float distance = distance_of(framing, orbit);
    const pt_quat turntable = pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(spin));
    const pt_vec3 axis = orbit->has_aim ? orbit->aim : framing->ground_centre;
    const pt_vec3 panned = pt_vec3_mul_add(orbit->has_aim ? orbit->aim : framing->pivot, orbit->pan,
                                           unzoomed_height(framing, orbit));
    const pt_vec3 pivot = pt_vec3_add(axis, pt_quat_rotate(turntable, pt_vec3_sub(panned, axis)));

    /* Zooming changes the lens and not the distance, so the eye never ends up inside the model. */
    camera.eye = pt_vec3_mul_add(pivot, camera.forward, -distance);
    camera.half_height = framing->half_height / orbit->zoom;
    camera.orthographic = orbit->orthographic;
    camera.half_height *= orbit->orthographic ? distance : 1;
    camera.near = 0.01F * distance;
    return camera;
}

pt_quat pt_orbit_rotation(const pt_orbit *orbit)
{
    const pt_camera camera = pt_orbit_camera_axes(orbit, 0);
    return pt_quat_from_axes(camera.right, camera.up, pt_vec3_scale(camera.forward, -1));
}

void pt_framing_focus(const pt_framing *framing, pt_vec3 point, float height, pt_orbit *orbit)
{
    orbit->has_aim = false;
    orbit->pan = pt_vec3_scale(pt_vec3_sub(point, framing->pivot), 1 / unzoomed_height(framing, orbit));
    orbit->zoom = unzoomed_height(framing, orbit) / height;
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
