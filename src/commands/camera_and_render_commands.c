/* The camera, the settings of a picture, and rendering. */
#include <string.h>

#include "base/text.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "commands/view/figure_arguments.h"
#include "editor/properties.h"
#include "editor/view/free_view.h"
#include "output/png_sequence.h"
#include "render/camera.h"

static pt_status read_pair(const pt_call *call, double *first, double *second)
{
    if (pt_call_number(call, pt_call_text(call, 0), first) != PT_OK) {
        return call->error->status;
    }
    return pt_call_number(call, pt_call_text(call, 1), second);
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

/* An animated azimuth counts whole circles, or the camera would swing back between two keys. */
static pt_status set_angles(const pt_call *call, double azimuth, double elevation)
{
    const pt_property_handle handle = {PT_CAMERA_AZIMUTH, .bone = PT_NO_BONE, .width = 1};
    pt_orbit now = pt_editor_view(call->editor);
    pt_orbit_set_angles(&now, azimuth, limit(call, "the elevation", elevation, -90, 90));
    now.has_angles = true;
    if (pt_property_is_animated(call->editor->document, handle)) {
        now.azimuth = (float)limit(call, "the azimuth", azimuth, -1e6, 1e6);
    }
    return pt_editor_set_view(call->editor, &now, call->error);
}

static pt_status camera(const pt_call *call)
{
    double azimuth = 0;
    double elevation = 0;
    if (read_pair(call, &azimuth, &elevation) != PT_OK) {
        return call->error->status;
    }
    return set_angles(call, azimuth + (double)pt_front_azimuth(call->editor->document), elevation);
}

static pt_status reset_camera(const pt_call *call)
{
    const pt_orbit usual = pt_default_orbit(call->editor->document);
    return pt_editor_set_view(call->editor, &usual, call->error);
}

static pt_status aim(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        pt_editor_evaluate(call->editor, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_orbit now = pt_editor_view(call->editor);
    now.has_aim = true;
    now.aim = pt_editor_skeleton(call->editor)->world[joint].origin;
    now.pan = (pt_vec3){0, 0, 0};
    return pt_editor_set_view(call->editor, &now, call->error);
}

static pt_status projection(const pt_call *call)
{
    int choice = 0;
    if (pt_call_choice_argument(call, 0, PT_PROJECTION_NAMES, &choice) != PT_OK) {
        return call->error->status;
    }
    pt_orbit now = pt_editor_view(call->editor);
    now.orthographic = choice == 1;
    return pt_editor_set_view(call->editor, &now, call->error);
}

static pt_status next_projection(const pt_call *call)
{
    pt_orbit now = pt_editor_view(call->editor);
    now.orthographic = !now.orthographic;
    pt_report(&call->editor->hooks.notices, now.orthographic ? "Orthographic" : "Perspective");
    return pt_editor_set_view(call->editor, &now, call->error);
}

static pt_status orbit(const pt_call *call)
{
    const pt_orbit now = pt_editor_view(call->editor);
    double around = 0;
    double up = 0;
    if (read_pair(call, &around, &up) != PT_OK) {
        return call->error->status;
    }
    return set_angles(call, (double)now.azimuth + around, (double)now.elevation + up);
}

static pt_status zoom(const pt_call *call)
{
    double factor = 1;
    if (pt_call_number(call, pt_call_text(call, 0), &factor) != PT_OK) {
        return call->error->status;
    }
    if (factor <= 0) {
        return pt_call_fail(call, "the factor must be above 0, not %s", pt_call_text(call, 0));
    }
    pt_orbit now = pt_editor_view(call->editor);
    now.zoom = (float)limit(call, "the zoom", (double)now.zoom * factor, PT_MIN_ZOOM, PT_MAX_ZOOM);
    return pt_editor_set_view(call->editor, &now, call->error);
}

static pt_status pan(const pt_call *call)
{
    double right = 0;
    double up = 0;
    if (read_pair(call, &right, &up) != PT_OK) {
        return call->error->status;
    }
    pt_orbit now = pt_editor_view(call->editor);
    pt_orbit_pan(&now, (float)limit(call, "a pan", right, -100, 100),
                 (float)limit(call, "a pan", up, -100, 100));
    return pt_editor_set_view(call->editor, &now, call->error);
}

const pt_command pt_camera_commands[] = {
    {"camera", "AZIMUTH ELEVATION",
     "Set the camera's angles, in degrees. 0 0 is the front, 90 0 the side and 0 90 the top.", camera},
    {"camera reset", "", "Reset the camera's angles, lens and aim.", reset_camera},
    {"camera aim", "JOINT", "Point the camera at a joint's current position.", aim},
    {"projection", PT_PROJECTION_NAMES, "Choose perspective or orthographic projection.", projection},
    {"next projection", "", "Switch between perspective and orthographic.", next_projection},
    {"orbit", "RIGHT UP", "Orbit the camera by these degrees.", orbit},
    {"zoom", "FACTOR", "Zoom in by a factor, or out if it is below 1.", zoom},
    {"pan", "RIGHT UP", "Pan the camera by fractions of the picture's height.", pan},
    {0},
};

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
    if (pt_call_choice_argument(call, 0, PT_SKINNING_NAMES, &choice) != PT_OK) {
        return call->error->status;
    }
    return use_skinning(call, (pt_skinning)choice);
}

static pt_status next_skinning(const pt_call *call)
{
    return use_skinning(call, call->editor->document->skinning == PT_SKINNING_DQS ? PT_SKINNING_LBS
                                                                                  : PT_SKINNING_DQS);
}

static pt_status next_style(const pt_call *call)
{
    pt_render_settings settings = pt_editor_settings(call->editor);
    pt_drawing_style *style = &settings.look.style;
    *style = *style == PT_STYLE_SKELETON ? PT_STYLE_STUDIO : *style + 1;
    pt_report(&call->editor->hooks.notices, "Style: %s",
              pt_text_choice_name(PT_DRAWING_STYLE_NAMES, (int)*style).text);
    return pt_editor_set_settings(call->editor, &settings, call->error);
}

static pt_status read_output_options(const pt_call *call, pt_render_request *request)
{
    const char *frames = pt_call_option(call, "frames", NULL);
    const char *most = pt_call_option(call, "max-size", NULL);
    const char *sheet = pt_call_option(call, "sheet", NULL);
    if (most && !pt_text_to_bytes(most, &request->max_bytes)) {
        return pt_call_fail(call, "max-size must be bytes, as in 500k or 10M, not \"%s\"", most);
    }
    if (sheet &&
        pt_call_count(call, sheet, "sheet", PT_MAX_SHEET_DIRECTIONS, &request->sheet_directions) != PT_OK) {
        return call->error->status;
    }
    return frames ? pt_frame_range_parse(frames, &request->frames, call->error) : PT_OK;
}

static pt_status print_frames(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_shot shot;
    pt_buffer json = {0};
    pt_status status = pt_shot_plan_animation(&shot, editor->document, &editor->document->settings,
                                              editor->pool, call->error);
    if (status == PT_OK) {
        pt_buffer_printf(&json, "{\"frames\":%d,\"fps\":%.9g", shot.length, shot.settings.fps);
        status =
            call->count ? pt_sequence_write_missing(&shot, pt_call_text(call, 0), &json, call->error) : PT_OK;
    }
    if (status == PT_OK) {
        pt_buffer_append_text(&json, "}\n");
        status = pt_editor_print(editor, &json, call->error);
    }
    pt_buffer_release(&json);
    pt_shot_release(&shot);
    return status;
}

static void keep_warning(void *context, const char *line)
{
    pt_buffer_append(context, line, strlen(line) + 1);
}

/* The warnings come after the notice, since the screen shows only the last line. */
static pt_status render_and_report(const pt_editor *editor, pt_render_request request, pt_error *error)
{
    pt_buffer warnings = {0};
    request.warnings = (pt_reporter){keep_warning, &warnings};
    pt_render_result result;
    const pt_status status = pt_render(editor->document, &request, editor->pool, &result, error);
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "Wrote %s: %d frame%s%s%s", request.path, result.frame_count,
                  result.frame_count == 1 ? "" : "s", *result.quality_reductions ? ", " : "",
                  result.quality_reductions);
    }
    const char *lines = (const char *)warnings.bytes;
    for (size_t at = 0; at < warnings.size; at += strlen(lines + at) + 1) {
        pt_report(&editor->load.warnings, "%s", lines + at);
    }
    pt_buffer_release(&warnings);
    return status;
}

static pt_status render(const pt_call *call)
{
    const pt_editor *editor = call->editor;
    pt_render_request request = {
        .path = pt_call_text(call, 0),
        .settings = editor->document->settings,
        .time = editor->time,
        .progress = editor->hooks.progress,
        .framing = editor->hooks.framing,
        .guard = editor->load.guard,
    };
    if (read_output_options(call, &request) != PT_OK) {
        return call->error->status;
    }
    const char *weights = pt_call_option(call, "weights", NULL);
    if (weights && pt_call_joint(call, weights, &request.weights.bone.bone) != PT_OK) {
        return call->error->status;
    }
    request.weights.is_shown = weights != NULL;
    request.weights.bone.object = editor->selection.object;
    if (pt_call_check_output_path(call, request.path) != PT_OK) {
        return call->error->status;
    }
    pt_status status = pt_call_figure(call, &request);
    if (status == PT_OK) {
        status = render_and_report(editor, request, call->error);
    }
    pt_block_release(request.figure.clips);
    return status;
}

const pt_command pt_picture_commands[] = {
    {"skinning", PT_SKINNING_NAMES,
     "Choose linear or dual-quaternion skinning. Dual quaternions keep the volume of a twisted limb.",
     skinning},
    {"next skinning", "", "Switch the skinning method: linear or dual-quaternion.", next_skinning},
    {"next style", "", "Switch to the next style: studio, toon, clay, flat or skeleton.", next_style},
    {"render",
     "FILE [ACTION...] [frames=A:B] [max-size=BYTES] [sheet=DIRECTIONS] [weights=JOINT] [grid=COLUMNSxROWS] "
     "[page=N] [overlay=on|off] [colours=LIST]",
     "Write x.png, x.gif, x.mp4, or numbered frames such as dir/%04d.png. weights= draws a joint's weights "
     "as a heat map. The named actions, or with grid= or overlay=on all of them, get a panel or a colour "
     "each. "
     "`set size WxH` sets the size.",
     render},
    {"print frames", "[FILE]",
     "Print the animation's frame count and rate as JSON. With a name such as dir/%04d.png, also print the "
     "missing ranges.",
     print_frames},
    {0},
};
