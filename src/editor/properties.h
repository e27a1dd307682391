/* Changing any property, and the render settings. Where the current action animates a value, a change is an
 * unkeyed edit; otherwise it changes the stored value. */
#ifndef PT_EDITOR_PROPERTIES_H
#define PT_EDITOR_PROPERTIES_H

#include "editor/editor.h"
#include "model/property_access.h"
#include "render/settings.h"

/* Copies a property's value at the current time: for a bone, before its constraints. */
pt_status pt_editor_get_property(pt_editor *editor, pt_property_handle handle, float *value, pt_error *error);

/* Whether a current action, one of its strips or an unkeyed edit overrides the stored value. Any object may
 * override a property of the scene, and the last one wins; the handle then moves to that object. */
bool pt_property_find_animating_object(const pt_document *document, pt_property_handle *handle);

/* Whether a current action, or one of its strips, has a curve for the property. */
bool pt_property_is_animated(const pt_document *document, pt_property_handle handle);

/* A bone's transform and bend, morph weights and an influence are the pose, and always change by an unkeyed
 * edit. */
pt_status pt_editor_set_property(pt_editor *editor, pt_property_handle handle, const float *value,
                                 pt_error *error);

/* Sets the active object's placement in its parent's space. */
pt_status pt_editor_set_placement(pt_editor *editor, const pt_transform *placement, pt_error *error);

/* The settings with the camera and the lights of the current time, or as stored if memory runs out. */
pt_render_settings pt_editor_settings(const pt_editor *editor);

/* Replaces the render settings. A drag in progress continues, as it does with pt_editor_set_camera and
 * pt_editor_set. */
pt_status pt_editor_set_settings(pt_editor *editor, const pt_render_settings *settings, pt_error *error);
pt_status pt_editor_set_camera(pt_editor *editor, const pt_orbit *orbit, pt_error *error);
pt_status pt_editor_set(pt_editor *editor, const pt_setting *setting, const char *text, pt_error *error);

/* Whether the current actions animate the camera's aim and distance, as `key camera` makes them do. */
bool pt_editor_camera_is_keyed(const pt_editor *editor);

/* Makes an orbit absolute, and turns its change of zoom from the current camera into a change of distance.
 * pt_editor_set_camera does this to a keyed camera, since few programs play a glTF camera's changing lens. */
pt_status pt_editor_dolly_for_zoom(const pt_editor *editor, pt_orbit *orbit, pt_error *error);

#endif
