/* The camera's orientation from an orbit, and projection. render/framing.h gives the camera its position. */
#ifndef PT_RENDER_CAMERA_H
#define PT_RENDER_CAMERA_H

#include "model/document.h"
#include "raster/draw_list.h"

#define PT_HALF_FILM_HEIGHT 12.0F /* millimetres */

/* In a fitted orthographic picture a short lens would only bring the near plane into the scene. */
static inline bool pt_orbit_uses_lens(const pt_orbit *orbit)
{
    return orbit->lens > 0 && (!orbit->orthographic || orbit->distance > 0);
}

/* The azimuth that shows the first object from the front, as the object stands in its file. */
static inline float pt_front_azimuth(const pt_document *document)
{
    return document->objects[0].armature->facing;
}

/* The default camera, with its azimuth measured from the front. */
pt_orbit pt_default_orbit(const pt_document *document);

/* In degrees. The elevation is clamped to -90..90. */
void pt_orbit_set_angles(pt_orbit *orbit, double azimuth, double elevation);

/* A camera with only its axes and its lens set. `spin` is the turntable's angle in degrees. */
pt_camera pt_orbit_camera_axes(const pt_orbit *orbit, double spin);

/* The rotation that takes X, Y and Z to the picture's right, its up, and the direction of the viewer. */
pt_quat pt_orbit_rotation(const pt_orbit *orbit);

/* Pans the camera by fractions of the picture's height. */
void pt_orbit_pan(pt_orbit *orbit, float right, float up);

/* Gives pixels from the picture's top left, and the depth in z. False if the point is behind the camera.
 */
bool pt_camera_project(const pt_camera *camera, int width, int height, pt_vec3 point, pt_vec3 *projected);

#endif
