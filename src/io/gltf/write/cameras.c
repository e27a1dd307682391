/* A shot that keys the camera gets a glTF camera of its own, on a root node, with a key on each frame. */
#include <stdio.h>
#include <string.h>

#include "eval/assign_actions.h"
#include "eval/bake_times.h"
#include "io/gltf/write/writer.h"
#include "model/shot_parts.h"

/* One shot's camera, in metres. */
typedef struct camera_track {
    const char *shot;
    const float *times; /* a block */
    pt_camera *cameras; /* at those times */
    float *values;      /* room for four floats at each time */
    float aspect;
} camera_track;

static bool curves_move_camera(const pt_curve *curves)
{
    bool moves = false;
    for (pt_property property = PT_CAMERA_AZIMUTH; property <= PT_CAMERA_AIM; property++) {
        moves |= pt_curves_find(curves, (pt_property_path){.property = property}) != NULL;
    }
    return moves;
}

static bool shot_moves_camera(const pt_document *document, int lead)
{
    bool moves = false;
    for (int i = 0; i < pt_count(document->actions); i++) {
        const pt_action *action = &document->actions[i];
        if (i != lead && !pt_shot_has_part(document, lead, i)) {
            continue;
        }
        moves |= curves_move_camera(action->curves);
        for (int strip = 0; strip < pt_count(action->strips); strip++) {
            moves |= curves_move_camera(pt_strip_curves(document->actions, &action->strips[strip]));
        }
    }
    return moves;
}

/* A glTF camera looks along its -Z. */
static pt_transform transform_of(const pt_camera *camera)
{
    const pt_quat rotation = pt_quat_from_axes(camera->right, camera->up, pt_vec3_scale(camera->forward, -1));
    return (pt_transform){camera->eye, pt_quat_normalize(rotation), {1, 1, 1}};
}

/* The vertical field of view in radians, or half the height of an orthographic picture. */
static float lens_of(const pt_camera *camera)
{
    return camera->orthographic ? camera->half_height : (float)(2 * pt_atan2((double)camera->half_height, 1));
}

static int write_camera(pt_glb_writer *glb, const camera_track *track, const char *name)
{
    float near = INFINITY;
    float far = 0;
    for (int i = 0; i < pt_count(track->times); i++) {
        near = pt_minf(near, track->cameras[i].near);
        far = pt_maxf(far, 1e5F * track->cameras[i].near);
    }
    pt_buffer *json = &glb->cameras.json;
    const int index = pt_glb_next(&glb->cameras);
    const double lens = (double)lens_of(track->cameras);
    pt_buffer_append_text(json, "{\"name\":");
    pt_json_write_text(json, name);
    const bool orthographic = track->cameras->orthographic;
    const char *type = orthographic ? "orthographic" : "perspective";
    pt_buffer_printf(json, ",\"type\":\"%s\",\"%s\":{\"znear\":", type, type);
    pt_json_write_number(json, (double)near);
    pt_json_write_field(json, "zfar", (double)far);
    pt_json_write_field(json, orthographic ? "ymag" : "yfov", lens);
    pt_json_write_field(json, orthographic ? "xmag" : "aspectRatio",
                        (orthographic ? lens : 1) * (double)track->aspect);
    pt_buffer_append_text(json, "}}");
    return index;
}

static pt_glb_sampler write_values(pt_glb_writer *glb, const camera_track *track, int input, int width)
{
    const pt_glb_layout layout = {PT_GLTF_OTHER_DATA, width, false};
    return (pt_glb_sampler){
        input, pt_glb_add_floats(glb, layout, track->values, width * pt_count(track->times)), PT_LINEAR};
}

static pt_glb_channel write_transform_channel(pt_glb_writer *glb, const camera_track *track, int node,
                                              int input, pt_property property)
{
    const int width = pt_property_width(property);
    for (int i = 0; i < pt_count(track->times); i++) {
        const pt_transform transform = transform_of(&track->cameras[i]);
        float *value = track->values + i * width;
        pt_property_read(&transform, property, value);
        const float sign = property == PT_ROTATION && i > 0 ? pt_rotation_sign(value, value - width) : 1;
        for (int k = 0; k < width; k++) {
            value[k] *= sign;
        }
    }
    return (pt_glb_channel){
        .node = node, .path = (pt_gltf_path)property, .sampler = write_values(glb, track, input, width)};
}

static pt_glb_channel write_lens_channel(pt_glb_writer *glb, const camera_track *track, int camera, int input,
                                         const char *path, float factor)
{
    for (int i = 0; i < pt_count(track->times); i++) {
        track->values[i] = factor * lens_of(&track->cameras[i]);
    }
    return (pt_glb_channel){.node = camera, .lens = path, .sampler = write_values(glb, track, input, 1)};
}

static void add_lens_channels(pt_glb_writer *glb, const camera_track *track, int camera,
                              pt_glb_camera_channels *own)
{
    bool changes = false;
    for (int i = 0; i < pt_count(track->times); i++) {
        changes |= fabsf(track->cameras[i].half_height / track->cameras[0].half_height - 1) > 1e-4F;
    }
    if (!changes) {
        return;
    }
    const int input = own->channels[0].sampler.input;
    const bool orthographic = track->cameras->orthographic;
    own->channels[own->count++] = write_lens_channel(
        glb, track, camera, input, orthographic ? "orthographic/ymag" : "perspective/yfov", 1);
    if (orthographic) {
        own->channels[own->count++] =
            write_lens_channel(glb, track, camera, input, "orthographic/xmag", track->aspect);
    }
    glb->uses[PT_GLB_ANIMATION_POINTER] = true;
    pt_report(&glb->request->warnings,
              "%s: the lens changes in \"%s\", which only programs with KHR_animation_pointer play",
              glb->request->path, track->shot);
}

static void write_track(pt_glb_writer *glb, const camera_track *track, pt_glb_camera_channels *own)
{
    const size_t size = strlen(track->shot) + sizeof "_camera";
    char *name = pt_glb_allocated(glb, pt_arena_allocate(&glb->arena, 1, size));
    if (!name) {
        return;
    }
    snprintf(name, size, "%s_camera", track->shot);
    const float unit = glb->document->unit > 0 ? glb->document->unit : 1;
    for (pt_camera *camera = track->cameras; camera < track->cameras + pt_count(track->times); camera++) {
        camera->eye = pt_vec3_scale(camera->eye, unit);
        camera->near *= unit;
        camera->half_height *= camera->orthographic ? unit : 1;
    }
    const pt_transform start = transform_of(track->cameras);
    const int node = pt_glb_add_node(glb, name, &start);
    const int input = pt_glb_add_times(glb, track->times, pt_count(track->times));
    pt_glb_attach(glb, node, PT_GLB_NONE);
    glb->tree[node].camera = write_camera(glb, track, name);
    own->channels[own->count++] = write_transform_channel(glb, track, node, input, PT_TRANSLATION);
    own->channels[own->count++] = write_transform_channel(glb, track, node, input, PT_ROTATION);
    add_lens_channels(glb, track, glb->tree[node].camera, own);
}

static void add_camera(pt_glb_writer *glb, int lead)
{
    const pt_render_settings *settings = &glb->document->settings;
    const pt_document *playing = pt_assign_action(glb->document, lead);
    pt_arena scratch = {0};
    camera_track track = {.shot = glb->document->actions[lead].name,
                          .times = playing ? pt_bake_times(playing, PT_EXPORT_FPS) : NULL,
                          .aspect = (float)settings->width / (float)settings->height};
    if (track.times) {
        track.cameras = pt_arena_allocate(&scratch, pt_count(track.times), sizeof *track.cameras);
        track.values = pt_arena_allocate(&scratch, pt_count(track.times), 4 * sizeof *track.values);
    }
    if (!track.cameras || !track.values) {
        pt_glb_allocated(glb, NULL);
    } else if (glb->request->track_camera(playing, track.times, track.cameras, glb->error) != PT_OK) {
        glb->failed = true;
    } else {
        write_track(glb, &track, &glb->camera_channels[lead]);
    }
    pt_arena_release(&scratch);
    pt_block_release(track.times);
    pt_block_release(playing);
}

void pt_glb_add_cameras(pt_glb_writer *glb)
{
    const pt_document *document = glb->document;
    glb->camera_channels =
        pt_glb_allocated(glb, pt_arena_allocate_zeroed(&glb->arena, pt_count(document->actions) + 1,
                                                       sizeof *glb->camera_channels));
    for (int action = 0; glb->request->track_camera && !glb->failed && action < pt_count(document->actions);
         action++) {
        if (!document->actions[action].shot && shot_moves_camera(document, action)) {
            add_camera(glb, action);
        }
    }
}
