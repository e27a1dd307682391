#include "output/sprite_sheet.h"

#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "eval/assign_actions.h"
#include "image/png.h"
#include "io/common/json_write.h"
#include "os/file.h"
#include "render/camera.h"

typedef struct sprite_sheet {
    pt_frame_pipeline *pipeline;
    const pt_render_request *request;
    pt_framing framing;
    int shot_count;
    pt_shot *shots;
    int *actions; /* of the shots, if there are several */
    int columns, frame_count;
    pt_picture picture;
    pt_destination png, json;
} sprite_sheet;

/* Which shot and frame a cell shows, and where the cell is in the picture. */
typedef struct sheet_cell {
    const pt_shot *shot;
    int direction, frame;
    int left, top;
} sheet_cell;

static sheet_cell cell_of(const sprite_sheet *job, int item)
{
    const int directions = job->request->sheet_directions;
    const pt_render_settings *settings = &job->request->settings;
    const pt_shot *shot = job->shots;
    for (; item >= shot->length * directions; shot++) {
        item -= shot->length * directions;
    }
    const int direction = item / shot->length;
    const int frame = item % shot->length;
    return (sheet_cell){shot, direction, frame, frame * settings->width,
                        ((int)(shot - job->shots) * directions + direction) * settings->height};
}

/* The degrees by which the character is rotated to its left in a direction. */
static double direction_degrees(const sprite_sheet *job, int direction)
{
    return 360.0 * direction / job->request->sheet_directions;
}

static pt_status draw_cell(void *context, int item, int worker, pt_error *error)
{
    const sprite_sheet *job = context;
    const sheet_cell own = cell_of(job, item);
    pt_renderer *renderer = &job->pipeline->renderers[worker];
    pt_shot rotated = *own.shot;
    rotated.spin = -direction_degrees(job, own.direction);
    if (pt_shot_draw(&rotated, own.frame, renderer, error) != PT_OK) {
        return error->status;
    }
    const pt_picture *drawn = &renderer->frame.picture;
    for (int y = 0; y < drawn->height; y++) {
        memcpy(job->picture.pixels + (own.top + y) * job->picture.width + own.left,
               drawn->pixels + y * drawn->width, (size_t)drawn->width * sizeof *drawn->pixels);
    }
    return PT_OK;
}

static pt_status plan_shots(sprite_sheet *job, const pt_document *document, pt_error *error)
{
    const pt_render_request *request = job->request;
    const bool takes_all = request->sheet_has_all_actions && pt_count(document->actions) > 0;
    const int count = takes_all ? pt_count(document->actions) : 1;
    job->actions = calloc((size_t)count, sizeof *job->actions);
    job->shots = calloc((size_t)count, sizeof *job->shots);
    pt_status status = job->shots && job->actions
                           ? pt_shot_frame_all_actions(document, &request->settings, &job->framing, error)
                           : pt_fail_memory(error);
    for (int action = 0; status == PT_OK && action < count; action++) {
        if (takes_all && document->actions[action].shot) {
            continue;
        }
        job->actions[job->shot_count] = action;
        const pt_document *playing = pt_block_retain(document);
        status = takes_all ? pt_document_choose_action(&playing, 0, action, error) : PT_OK;
        if (status == PT_OK) {
            status = pt_shot_plan_in_place(&job->shots[job->shot_count], playing, &request->settings,
                                           &job->framing, error);
            job->shots[job->shot_count].weights = request->weights;
        }
        pt_block_release(playing);
        job->columns = pt_max(job->columns, job->shots[job->shot_count].length);
        job->shot_count++;
    }
    return status;
}

static pt_status lay_out(sprite_sheet *job, pt_error *error)
{
    const pt_render_request *request = job->request;
    const double width = (double)job->columns * request->settings.width;
    const double height = (double)job->shot_count * request->sheet_directions * request->settings.height;
    if (fmax(width, height) > PT_MAX_PICTURE_SIDE) {
        return pt_fail(error, PT_BAD_INPUT,
                       "%s: the sheet would be %.0fx%.0f, past the limit of %d a side; %s", request->path,
                       width, height, PT_MAX_PICTURE_SIDE,
                       width > height || job->shot_count == 1 ? "lower --size or --fps"
                                                              : "put {action} in its name for one an action");
    }
    for (int i = 0; i < job->shot_count; i++) {
        job->frame_count += job->shots[i].length * request->sheet_directions;
    }
    if (pt_picture_resize(&job->picture, (int)width, (int)height, error) != PT_OK) {
        return error->status;
    }
    pt_picture_clear(&job->picture, request->settings.background);
    pt_picture_mark_used(&job->picture, 0, 0, (int)width - 1, (int)height - 1);
    return PT_OK;
}

/* Writes a name such as "Walk/90", or with the frame "Walk/90/3". */
static void write_name(const sprite_sheet *job, const sheet_cell *own, bool with_frame, pt_buffer *json)
{
    /* Among all the actions, some may belong to other objects. */
    const pt_document *document = own->shot->document;
    const pt_action *action = job->shot_count > 1 ? &document->actions[job->actions[own->shot - job->shots]]
                                                  : pt_document_action_of(document, 0);
    pt_buffer name = {0};
    pt_buffer_printf(&name, "%s/%g", action ? action->name : "pose", direction_degrees(job, own->direction));
    if (with_frame) {
        pt_buffer_printf(&name, "/%d", own->frame);
    }
    pt_json_write_text(json, pt_buffer_text(&name));
    json->failed |= name.failed;
    pt_buffer_release(&name);
}

/* Where the ground point is in every cell, in pixels. */
static pt_vec3 ground_point(const sprite_sheet *job)
{
    const pt_render_settings *settings = &job->request->settings;
    const pt_camera camera = pt_framing_camera(&job->framing, &settings->orbit, 0);
    pt_vec3 point = {0, 0, 0};
    pt_camera_project(&camera, settings->width, settings->height, job->framing.ground_centre, &point);
    return point;
}

static void write_frames(const sprite_sheet *job, pt_buffer *json)
{
    const pt_render_settings *settings = &job->request->settings;
    const pt_vec3 ground = ground_point(job);
    for (int item = 0; item < job->frame_count; item++) {
        const sheet_cell own = cell_of(job, item);
        pt_buffer_append_text(json, item > 0 ? ",\n" : "\"frames\":{\n");
        write_name(job, &own, true, json);
        pt_buffer_printf(
            json, ":{\"frame\":{\"x\":%d,\"y\":%d,\"w\":%d,\"h\":%d},\"anchor\":{\"x\":%.5f,\"y\":%.5f}",
            own.left, own.top, settings->width, settings->height, (double)ground.x / settings->width,
            (double)ground.y / settings->height);
        pt_json_write_field(json, "duration", 1000 / settings->fps);
        pt_buffer_append_text(json, "}");
    }
    pt_buffer_append_text(json, "},\n");
}

static void write_animations(const sprite_sheet *job, pt_buffer *json)
{
    for (int item = 0; item < job->frame_count; item++) {
        const sheet_cell own = cell_of(job, item);
        if (own.frame == 0) {
            pt_buffer_append_text(json, item > 0 ? "],\n" : "\"animations\":{\n");
            write_name(job, &own, false, json);
        }
        pt_buffer_append_text(json, own.frame == 0 ? ":[" : ",");
        write_name(job, &own, true, json);
    }
    pt_buffer_append_text(json, "]},\n");
}

static void write_meta(const sprite_sheet *job, pt_buffer *json)
{
    const pt_render_settings *settings = &job->request->settings;
    const pt_camera camera = pt_framing_camera(&job->framing, &settings->orbit, 0);
    const float depth = camera.orthographic ? 1 : ground_point(job).z;
    pt_buffer_append_text(json, "\"meta\":{\"app\":\"posetty\",\"image\":");
    pt_json_write_text(json, pt_path_base_name(job->request->path));
    pt_buffer_printf(json, ",\"size\":{\"w\":%d,\"h\":%d},\"scale\":\"1\"", job->picture.width,
                     job->picture.height);
    pt_json_write_field(json, "fps", settings->fps);
    pt_json_write_field(json, "directions", job->request->sheet_directions);
    pt_json_write_field(json, "pixels_per_unit", settings->height / (double)(2 * camera.half_height * depth));
    pt_buffer_append_text(json, "}");
}

static pt_status write_json(const sprite_sheet *job, pt_error *error)
{
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{");
    write_frames(job, &json);
    write_animations(job, &json);
    write_meta(job, &json);
    pt_buffer_append_text(&json, "}\n");
    const pt_status status = pt_destination_write(&job->json, &json, error);
    pt_buffer_release(&json);
    return status;
}

/* The picture takes its name last, so that it never stands without its JSON or beside the JSON of another
 * sheet. */
static pt_status write_files(const sprite_sheet *job, pt_error *error)
{
    pt_buffer png = {0};
    pt_output_file output;
    pt_status status = pt_png_encode(&job->picture, PT_PNG_STILL, NULL, &png, error);
    if (status == PT_OK) {
        status = pt_destination_open(&job->png, &output, error);
    }
    if (status == PT_OK) {
        status = pt_output_file_write(&output, png.bytes, png.size, error);
        if (status == PT_OK) {
            status = write_json(job, error);
        }
        status = pt_destination_close(&job->png, &output, status, error);
    }
    pt_buffer_release(&png);
    return status;
}

static pt_status fill(sprite_sheet *job, pt_error *error)
{
    const pt_frame_job work = {.count = job->frame_count, .draw = draw_cell, .context = job};
    const bool good = pt_progress_step(&job->pipeline->progress, 0, job->frame_count, error) == PT_OK &&
                      pt_frame_pipeline_run(job->pipeline, work, error) == PT_OK;
    return good ? write_files(job, error) : error->status;
}

void pt_sheet_json_path(const char *picture_path, pt_buffer *path)
{
    pt_buffer_printf(path, "%.*s.json", (int)(strlen(picture_path) - strlen(".png")), picture_path);
}

void pt_sheet_set_defaults(pt_render_settings *settings, float front)
{
    settings->width = settings->height = 128;
    settings->background = (pt_rgba){0};
    settings->ground = false;
    settings->fps = 12;
    settings->orbit = (pt_orbit){.azimuth = front, .elevation = 20, .zoom = 1};
}

pt_status pt_sheet_write(pt_frame_pipeline *pipeline, const pt_document *document,
                         const pt_render_request *request, pt_render_result *result, pt_error *error)
{
    if (request->settings.orbit.has_aim) {
        return pt_fail(error, PT_BAD_INPUT,
                       "a sheet turns about the character, so it takes no aim; `pan` moves it");
    }
    pt_buffer json_path = {0};
    pt_sheet_json_path(request->path, &json_path);
    sprite_sheet job = {
        .pipeline = pipeline,
        .request = request,
        .png = pt_render_destination(request, request->path, PT_OUTPUT_PNG),
        .json = pt_render_destination(request, pt_buffer_text(&json_path), PT_OUTPUT_SHEET_JSON),
    };
    const bool is_ready = pt_buffer_check(&json_path, error) == PT_OK &&
                          pt_destination_check(&job.png, error) == PT_OK &&
                          pt_destination_check(&job.json, error) == PT_OK &&
                          plan_shots(&job, document, error) == PT_OK && lay_out(&job, error) == PT_OK;
    const pt_status status = is_ready ? fill(&job, error) : error->status;
    pt_buffer_release(&json_path);
    result->frame_count = job.frame_count;
    for (int i = 0; i < job.shot_count; i++) {
        pt_shot_release(&job.shots[i]);
    }
    free(job.shots);
    free(job.actions);
    pt_picture_release(&job.picture);
    return status;
}
