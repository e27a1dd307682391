/* The public C API's opening and importing, from files and from memory. */
#include <stdlib.h>

#include "api/scene.h"
#include "commands/run.h"
#include "editor/files.h"

typedef struct file_in_memory {
    const uint8_t *bytes;
    size_t size;
} file_in_memory;

typedef struct import_request {
    const char *path;
    const file_in_memory *memory; /* NULL if the path is to be read */
    const char *option_text;
    pt_load_options options;
} import_request;

static void append_lines(void *buffer, const char *lines)
{
    pt_buffer_append_text(buffer, lines);
}

/* The result borrows from both arguments. */
static pt_load_options load_options(posetty_scene *scene, const pt_open_options *chosen)
{
    pt_load_options options = pt_open_options_load(chosen);
    options.warnings = pt_api_line_reporter(&scene->warnings);
    options.guard = &scene->guard;
    return options;
}

static pt_status check_memory(const char *name, const file_in_memory *memory, pt_error *error)
{
    if (!*name || *name == '@') {
        return pt_fail(error, PT_BAD_INPUT, "bytes need a name that does not start with @, such as walk.npy");
    }
    return memory->bytes && memory->size > 0 ? PT_OK
                                             : pt_fail(error, PT_BAD_INPUT, "%s: there are no bytes", name);
}

/* The name must not pass for a document's file, which `save` would write to. */
static pt_status mark_as_memory(const pt_document **document, pt_error *error)
{
    pt_buffer text = {0};
    pt_buffer_printf(&text, "%s (memory)", (*document)->path);
    const char *marked = pt_buffer_text(&text);
    const char *path = text.failed ? NULL : pt_block_from_text(marked);
    const pt_status status = path ? pt_document_set_path(document, path, error) : pt_fail_memory(error);
    pt_block_release(path);
    pt_buffer_release(&text);
    return status;
}

/* The caller releases the document, also on failure. */
static pt_status load_memory(const char *name, const file_in_memory *memory, pt_load_options options,
                             const pt_document **document, pt_error *error)
{
    options.has_no_folder = true;
    const pt_source source = {name, memory->bytes, memory->size, &options};
    if (check_memory(name, memory, error) != PT_OK || pt_load_source(&source, document, error) != PT_OK) {
        return error->status;
    }
    return mark_as_memory(document, error);
}

static pt_status load(posetty_scene *scene, const char *path, const void *memory, pt_error *error)
{
    const pt_load_options options = load_options(scene, &scene->options);
    const pt_document *document = NULL;
    pt_status status = memory ? load_memory(path, memory, options, &document, error)
                              : pt_load(path, &options, &document, error);
    if (status == PT_OK) {
        status = pt_editor_init(&scene->editor, document, NULL, scene->pool, error);
    }
    pt_block_release(document);
    scene->editor.load = options;
    scene->editor.hooks.results = (pt_reporter){append_lines, &scene->output};
    return status;
}

static posetty_status open_scene(const char *path, const file_in_memory *memory, const char *options,
                                 posetty_scene **scene, posetty_error *error)
{
    if (!scene) {
        return pt_api_refuse("there is no place for the scene", error);
    }
    *scene = NULL;
    pt_error cause;
    pt_open_options chosen;
    if (pt_open_options_parse(options ? options : "", &chosen, &cause) != PT_OK) {
        return pt_api_report(cause.status, &cause, error);
    }
    posetty_scene *made = calloc(1, sizeof *made);
    if (!made) {
        return pt_api_report(pt_fail_memory(&cause), &cause, error);
    }
    made->options = chosen;
    made->pool = pt_thread_pool_create(chosen.threads);
    made->renderer.pool = made->pool;
    const posetty_status status = pt_api_call(made, load, path, memory, error);
    if (status == POSETTY_OK) {
        *scene = made;
    } else {
        posetty_close(made);
    }
    return status;
}

posetty_status posetty_open(const char *path, const char *options, posetty_scene **scene,
                            posetty_error *error)
{
    return open_scene(path, NULL, options, scene, error);
}

posetty_status posetty_open_memory(const char *name, const void *bytes, size_t size, const char *options,
                                   posetty_scene **scene, posetty_error *error)
{
    return open_scene(name, &(file_in_memory){bytes, size}, options, scene, error);
}

void posetty_close(posetty_scene *scene)
{
    if (!scene) {
        return;
    }
    pt_renderer_release(&scene->renderer);
    pt_editor_release(&scene->editor);
    pt_thread_pool_destroy(scene->pool);
    pt_overwrite_guard_release(&scene->guard);
    pt_buffer_release(&scene->output);
    pt_buffer_release(&scene->warnings);
    pt_buffer_release(&scene->picture_warnings);
    free(scene);
}

static pt_status merge(const pt_call *call)
{
    const import_request *request = call->context;
    const pt_document **document = &call->editor->document;
    const int object = call->editor->selection.object;
    if (!request->memory) {
        return pt_import_file(request->path, &request->options, document, object, call->error);
    }
    const pt_source source = {request->path, request->memory->bytes, request->memory->size,
                              &request->options};
    return check_memory(request->path, request->memory, call->error) == PT_OK
               ? pt_import_source(&source, document, object, call->error)
               : call->error->status;
}

/* The merge runs as a command, which makes it an undo step and takes it back if it fails. */
static pt_status import(posetty_scene *scene, const char *path, const void *context, pt_error *error)
{
    static const pt_command COMMANDS[] = {{"import", "", "", merge}, {0}};
    import_request request = *(const import_request *)context;
    pt_open_options chosen;
    if (pt_open_options_parse(request.option_text ? request.option_text : "", &chosen, error) != PT_OK) {
        return error->status;
    }
    request.path = path;
    request.options = load_options(scene, &chosen);
    request.options.has_no_folder = request.memory != NULL;
    const pt_command_table table = {{{.commands = COMMANDS, .context = &request}}};
    return pt_command_run(&table, &scene->editor, "import", error);
}

posetty_status posetty_import(posetty_scene *scene, const char *path, const char *options,
                              posetty_error *error)
{
    return pt_api_call(scene, import, path, &(import_request){.option_text = options}, error);
}

posetty_status posetty_import_memory(posetty_scene *scene, const char *name, const void *bytes, size_t size,
                                     const char *options, posetty_error *error)
{
    const file_in_memory memory = {bytes, size};
    return pt_api_call(scene, import, name, &(import_request){.memory = &memory, .option_text = options},
                       error);
}
