/* From a framing and an orbit to a camera, and from the world to its picture. */
#ifndef PT_RENDER_CAMERA_H
#define PT_RENDER_CAMERA_H

#include "render/framing.h"

/* From which the first object is seen from the front, as its file has it stand. */
static inline float pt_front_azimuth(const pt_document *document)
{
    return document->objects[0].armature->facing;
}

pt_orbit pt_default_orbit(const pt_document *document);

/* Holds the elevation within its range. */
void pt_orbit_set_angles(pt_orbit *orbit, double azimuth, double elevation);

/* `spin` is the turntable's angle in degrees. The first has no eye yet. */
pt_camera pt_orbit_camera_axes(const pt_orbit *orbit, double spin);
pt_camera pt_framing_camera(const pt_framing *framing, const pt_orbit *orbit, double spin);

/* Takes X, Y and Z to the picture's right, its up, and the way toward the viewer. */
pt_quat pt_orbit_rotation(const pt_orbit *orbit);

/* Pans and zooms so that the picture has this point in its middle, and this height in world units. */
void pt_framing_focus(const pt_framing *framing, pt_vec3 point, float height, pt_orbit *orbit);

/* Slides the camera by shares of the picture's height. */
void pt_orbit_pan(pt_orbit *orbit, float right, float up);

/* A point's place in a picture: pixels from its top left, and depth in z. False if it is behind the camera.
 */
bool pt_camera_project(const pt_camera *camera, int width, int height, pt_vec3 point, pt_vec3 *projected);

#endif
