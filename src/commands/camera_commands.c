/* Where the camera looks from, and at what. */
#include "editor/editor.h"
#include "render/camera.h"

static bool read_pair(const pt_call *call, double *first, double *second)
{
    return pt_call_number(call, pt_call_text(call, 0), first) &&
           pt_call_number(call, pt_call_text(call, 1), second);
}

/* A held key runs into these limits, so passing one is no error. */
static double limit(const pt_call *call, const char *what, double value, double least, double most)
{
    const double limited = fmin(fmax(value, least), most);
    if (limited != value) {
        pt_report(&call->editor->load.warnings, "%s stops at %g", what, limited);
    }
    return limited;
}

static pt_status camera(const pt_call *call)
{
    double azimuth = 0;
    double elevation = 0;
    if (!read_pair(call, &azimuth, &elevation)) {
        return call->error->status;
    }
    pt_orbit_set_angles(&call->editor->settings.orbit,
                        azimuth + (double)pt_front_azimuth(call->editor->document),
                        limit(call, "the elevation", elevation, -90, 90));
    return PT_OK;
}

static pt_status reset_camera(const pt_call *call)
{
    call->editor->settings.orbit = pt_default_orbit(call->editor->document);
    return PT_OK;
}

static pt_status aim(const pt_call *call)
{
    int joint = PT_NO_BONE;
    const pt_skeleton *skeleton = pt_call_joint(call, pt_call_text(call, 0), &joint)
                                      ? pt_editor_skeleton(call->editor, call->error)
                                      : NULL;
    if (!skeleton) {
        return call->error->status;
    }
    pt_orbit *orbit = &call->editor->settings.orbit;
    orbit->has_aim = true;
    orbit->aim = skeleton->world[joint].origin;
    orbit->pan = (pt_vec3){0, 0, 0};
    return PT_OK;
}

static pt_status projection(const pt_call *call)
{
    int choice = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), PT_PROJECTION_NAMES, &choice)) {
        return call->error->status;
    }
    call->editor->settings.orbit.orthographic = choice == 1;
    return PT_OK;
}

static pt_status next_projection(const pt_call *call)
{
    bool *orthographic = &call->editor->settings.orbit.orthographic;
    *orthographic = !*orthographic;
    pt_report(&call->editor->hooks.notices, *orthographic ? "Orthographic" : "Perspective");
    return PT_OK;
}

static pt_status orbit(const pt_call *call)
{
    pt_orbit *now = &call->editor->settings.orbit;
    double around = 0;
    double up = 0;
    if (!read_pair(call, &around, &up)) {
        return call->error->status;
    }
    pt_orbit_set_angles(now, (double)now->azimuth + around,
                        limit(call, "the elevation", (double)now->elevation + up, -90, 90));
    return PT_OK;
}

static pt_status zoom(const pt_call *call)
{
    double factor = 1;
    if (!pt_call_number(call, pt_call_text(call, 0), &factor)) {
        return call->error->status;
    }
    if (factor <= 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "the factor must be above 0, not %s",
                       pt_call_text(call, 0));
    }
    pt_orbit *now = &call->editor->settings.orbit;
    now->zoom = (float)limit(call, "the zoom", (double)now->zoom * factor, PT_MIN_ZOOM, PT_MAX_ZOOM);
    return PT_OK;
}

static pt_status pan(const pt_call *call)
{
    double right = 0;
    double up = 0;
    if (!read_pair(call, &right, &up)) {
        return call->error->status;
    }
    pt_orbit_pan(&call->editor->settings.orbit, (float)limit(call, "a pan", right, -100, 100),
                 (float)limit(call, "a pan", up, -100, 100));
    return PT_OK;
}

const pt_command pt_camera_commands[] = {
    {"camera", "AZIMUTH ELEVATION",
     "Look from these angles, in degrees. 0 0 is the front, 90 0 the side and 0 90 the top.", camera},
    {"camera reset", "", "Go back to the default angles, lens and aim.", reset_camera},
    {"camera aim", "JOINT", "Look at where the joint is now.", aim},
    {"projection", PT_PROJECTION_NAMES, "Choose whether far things look smaller.", projection},
    {"next projection", "", "Switch between perspective and orthographic.", next_projection},
    {"orbit", "RIGHT UP", "Swing the camera around by these degrees.", orbit},
    {"zoom", "FACTOR", "Magnify the picture; below 1 shrinks it.", zoom},
    {"pan", "RIGHT UP", "Slide the camera by these shares of the picture's height.", pan},
    {0},
};
