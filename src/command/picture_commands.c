/* The camera, the settings of a picture, and writing files. */
#include "command/editor.h"
#include "view/framing.h"

static const float LEAST_ZOOM = 0.02F;
static const float MOST_ZOOM = 200;

static bool read_pair(const pt_call *call, double *first, double *second)
{
    return pt_call_number(call, pt_call_text(call, 0), first) &&
           pt_call_number(call, pt_call_text(call, 1), second);
}

static void aim_camera(pt_orbit *orbit, double azimuth, double elevation)
{
    orbit->azimuth = (float)fmod(azimuth, 360);
    orbit->elevation = pt_clampf((float)elevation, -90, 90);
}

static pt_status camera(const pt_call *call)
{
    double azimuth = 0;
    double elevation = 0;
    if (!read_pair(call, &azimuth, &elevation)) {
        return call->error->status;
    }
    aim_camera(&call->editor->settings.orbit, azimuth + (double)pt_front_azimuth(call->editor->document),
               elevation);
    return PT_OK;
}

static pt_status reset_camera(const pt_call *call)
{
    call->editor->settings.orbit = pt_default_orbit(call->editor->document);
    return PT_OK;
}

static pt_status projection(const pt_call *call)
{
    int choice = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), "perspective|orthographic", &choice)) {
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
    aim_camera(now, (double)now->azimuth + around, (double)now->elevation + up);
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
    now->zoom = pt_clampf(now->zoom * (float)factor, LEAST_ZOOM, MOST_ZOOM);
    return PT_OK;
}

static pt_status pan(const pt_call *call)
{
    double right = 0;
    double up = 0;
    if (!read_pair(call, &right, &up)) {
        return call->error->status;
    }
    pt_orbit_pan(&call->editor->settings.orbit, pt_clampf((float)right, -100, 100),
                 pt_clampf((float)up, -100, 100));
    return PT_OK;
}

static pt_status use_skinning(const pt_call *call, pt_skinning skinning)
{
    pt_document *document = pt_document_edit(&call->editor->document);
    if (!document) {
        return pt_fail_memory(call->error);
    }
    document->skinning = skinning;
    pt_report(&call->editor->hooks.notices,
              skinning == PT_SKINNING_DQS ? "Skinning by dual quaternions" : "Skinning by linear blending");
    return PT_OK;
}

static pt_status skinning(const pt_call *call)
{
    int choice = 0;
    return pt_call_choice(call, pt_call_text(call, 0), PT_SKINNING_NAMES, &choice)
               ? use_skinning(call, (pt_skinning)choice)
               : call->error->status;
}

static pt_status next_skinning(const pt_call *call)
{
    return use_skinning(call, call->editor->document->skinning == PT_SKINNING_DQS ? PT_SKINNING_LBS
                                                                                  : PT_SKINNING_DQS);
}

static pt_status set(const pt_call *call)
{
    const pt_setting *setting = pt_setting_find(pt_call_text(call, 0));
    if (setting) {
        return pt_setting_apply(setting, pt_call_text(call, 1), &call->editor->settings, call->error);
    }
    return pt_fail(call->error, PT_BAD_INPUT, "no setting is called \"%s\"; `help set` lists them",
                   pt_call_text(call, 0));
}

static pt_status render(const pt_call *call)
{
    const pt_editor *editor = call->editor;
    pt_render_request request = {
        .path = pt_call_text(call, 0),
        .settings = editor->settings,
        .time = editor->time,
        .progress = editor->hooks.progress,
    };
    const char *frames = pt_call_option(call, "frames", NULL);
    if (frames && pt_frame_range_parse(frames, &request.frames, call->error) != PT_OK) {
        return call->error->status;
    }
    const char *weights = pt_call_option(call, "weights", NULL);
    if (weights && !pt_call_joint(call, weights, &request.settings.weights_bone)) {
        return call->error->status;
    }
    request.settings.shows_weights = weights != NULL;
    request.settings.weights_object = editor->object;
    if (editor->has_screen && request.path[0] == '-' && !request.path[1]) {
        return pt_fail(call->error, PT_BAD_INPUT, "standard output is the screen; name a file");
    }
    int count = 0;
    const pt_status status = pt_render(editor->document, &request, editor->pool, &count, call->error);
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "Wrote %s: %d frame%s", request.path, count, count == 1 ? "" : "s");
    }
    return status;
}

const pt_command pt_picture_commands[] = {
    {"camera", "AZIMUTH ELEVATION",
     "Look from these angles, in degrees. 0 0 is the front, 90 0 the side and 0 90 the top.", camera},
    {"camera reset", "", "Go back to the default angles, zoom and pan.", reset_camera},
    {"projection", "perspective|orthographic", "Choose whether far things look smaller.", projection},
    {"next projection", "", "Go from one to the other.", next_projection},
    {"orbit", "RIGHT UP", "Swing the camera around by these degrees.", orbit},
    {"zoom", "FACTOR", "Magnify the picture; below 1 shrinks it.", zoom},
    {"pan", "RIGHT UP", "Slide the camera by these shares of the picture's height.", pan},
    {"skinning", PT_SKINNING_NAMES,
     "Blend bones linearly, or by dual quaternions, which keep a twisted limb's volume.", skinning},
    {"next skinning", "", "Go from one to the other.", next_skinning},
    {"set", "size|aa|background|ground|turntable|fps VALUE",
     "Change a setting, as the option of that name does.", set},
    {"render", "FILE [frames=A:B] [weights=JOINT]",
     "Write x.png, x.gif, or numbered frames such as dir/%04d.png; with a joint, as a heat map of its "
     "weights.",
     render},
    {0},
};
