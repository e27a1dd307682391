#include "io/export.h"

#include <sys/stat.h>

#include "eval/contacts/misses.h"
#include "io/formats.h"

pt_status pt_export_check_path(const char *path, pt_error *error)
{
    return pt_format_to_write(path) ? PT_OK
                                    : pt_fail(error, PT_BAD_USAGE, "%s: the name must end in %s", path,
                                              pt_writable_extensions().text);
}

static bool is_pipe_or_device(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && !S_ISREG(file.st_mode);
}

static bool animates_any(const pt_action *action, pt_property first, pt_property last)
{
    bool animates = false;
    for (pt_property property = first; property <= last; property++) {
        animates |= pt_curves_find(action->curves, (pt_property_path){.property = property}) != NULL;
    }
    return animates;
}

/* A model holds the camera's keys but not the lights', and a motion holds neither. */
static void warn_of_scene_keys(const pt_document *document, const pt_export_request *request,
                               pt_format_content content)
{
    const bool is_model = content == PT_HOLDS_MODEL;
    for (int i = 0; i < pt_count(document->actions); i++) {
        const pt_action *action = &document->actions[i];
        const bool is_written =
            is_model || (content == PT_HOLDS_MOTION && document->objects[request->object].action == i);
        if (is_written &&
            animates_any(action, is_model ? PT_AMBIENT : PT_CAMERA_AZIMUTH, PT_RIM_LIGHT_COLOUR)) {
            pt_report(&request->warnings,
                      "%s: keys of the %slights, as in \"%s\", are left out; a .posetty file keeps them",
                      request->path, is_model ? "" : "camera and the ", action->name);
            return;
        }
    }
}

/* For the actions that are current. */
static pt_status warn_of_contacts(const pt_document *document, const pt_export_request *request,
                                  pt_error *error)
{
    pt_status status = PT_OK;
    for (int object = 0; status == PT_OK && object < pt_count(document->objects); object++) {
        status = pt_warn_of_missed_contacts(document, object, NULL, (pt_time_range){0, PT_MAX_SECONDS},
                                            &request->warnings, error);
    }
    return status;
}

static bool changes_materials(const pt_expression *expression)
{
    bool changes = false;
    for (int i = 0; i < pt_count(expression->binds); i++) {
        changes |= expression->binds[i].kind != PT_BIND_MORPH;
    }
    return changes;
}

static void warn_of_material_expressions(const pt_document *document, const pt_export_request *request)
{
    for (int i = 0; i < pt_count(document->actions); i++) {
        const pt_action *action = &document->actions[i];
        const pt_face *face = document->objects[pt_document_owner_of(document, action)].face;
        for (int k = 0; k < pt_face_expression_count(face); k++) {
            const pt_expression *expression = &face->expressions[k];
            if (changes_materials(expression) &&
                pt_curves_find(action->curves, pt_face_path(PT_EXPRESSION, expression->name))) {
                pt_report(&request->warnings,
                          "%s: keys of materials, as by the expression \"%s\", are left out; a .posetty file "
                          "keeps them",
                          request->path, expression->name);
                return;
            }
        }
    }
}

pt_status pt_export(const pt_document *document, const pt_export_request *request, pt_error *error)
{
    const pt_format *format = pt_format_to_write(request->path);
    if (!format) {
        return pt_export_check_path(request->path, error);
    }
    const pt_destination destination = {request->path, format->output_kind, request->guard, request->warnings,
                                        request->last_seen};
    if (pt_destination_check(&destination, error) != PT_OK) {
        return error->status;
    }
    pt_buffer bytes = {0};
    pt_export_sidecars sidecars = {0};
    pt_export_request with_sidecars = *request;
    with_sidecars.sidecars = is_pipe_or_device(request->path) ? NULL : &sidecars;
    pt_status status = format->write(document, &with_sidecars, &bytes, error);
    pt_progress_finish(&request->progress);
    if (status != PT_OK) {
        pt_error_locate(error, "%s", request->path);
    } else if (pt_buffer_check(&bytes, error) != PT_OK ||
               ((format->content == PT_HOLDS_MODEL || format->content == PT_HOLDS_MOTION) &&
                warn_of_contacts(document, request, error) != PT_OK) ||
               pt_export_sidecars_write(&sidecars, &destination, error) != PT_OK) {
        status = error->status;
    } else {
        warn_of_scene_keys(document, request, format->content);
        if (format->content == PT_HOLDS_MODEL) {
            warn_of_material_expressions(document, request);
        }
        status = pt_destination_write(&destination, &bytes, error);
    }
    pt_export_sidecars_release(&sidecars);
    pt_buffer_release(&bytes);
    return status;
}
