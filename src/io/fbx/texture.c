/* Textures. A texture names a file, and may have a Video that holds that file's bytes. */
#include "io/fbx/geometry.h"
#include "os/file.h"

enum { MAX_NESTING = 16 };

/* A Video writes "Filename", and a Texture "FileName". Empty if the object names no file. */
static pt_token file_name(pt_fbx_file *file, const pt_fbx_object *object)
{
    static const char *const FIELDS[] = {"RelativeFilename", "FileName", "Filename"};
    pt_token name = {0};
    for (int i = 0; object && name.length == 0 && i < PT_COUNT_OF(FIELDS); i++) {
        name = pt_fbx_field(file, object->record, FIELDS[i]).text;
    }
    return name;
}

static bool has_content(pt_fbx_file *file, const pt_fbx_object *video)
{
    return video && pt_fbx_field(file, video->record, "Content").text.length > 0;
}

static pt_token texture_file_name(pt_fbx_file *file, const pt_fbx_object *texture)
{
    const pt_token own = file_name(file, texture);
    return own.length > 0 ? own : file_name(file, pt_fbx_first_linked(texture->sources, PT_FBX_VIDEO));
}

const pt_fbx_object *pt_fbx_file_texture(pt_fbx_file *file, const pt_fbx_object *texture)
{
    for (int depth = 0; texture && depth < MAX_NESTING; depth++) {
        if (texture_file_name(file, texture).length > 0 ||
            has_content(file, pt_fbx_first_linked(texture->sources, PT_FBX_VIDEO))) {
            return texture;
        }
        texture = pt_fbx_first_linked(texture->sources, PT_FBX_TEXTURE);
    }
    return NULL;
}

/* Returns the video that holds a texture's bytes, or NULL. Of the videos that name one file, only one
 * holds its bytes. */
static const pt_fbx_object *find_content(pt_fbx_reader *reader, const pt_fbx_object *texture)
{
    pt_fbx_file *file = reader->file;
    const pt_fbx_object *own = pt_fbx_first_linked(texture->sources, PT_FBX_VIDEO);
    if (has_content(file, own)) {
        return own;
    }
    const pt_token name = file_name(file, own ? own : texture);
    const pt_fbx_scene *scene = &reader->scene;
    for (int i = 0; i < scene->object_count && pt_fbx_charge_budget(file, 1) == PT_OK; i++) {
        const pt_fbx_object *video = &scene->objects[i];
        if (video->type == PT_FBX_VIDEO && pt_fbx_compare(file_name(file, video), name) == 0 &&
            has_content(file, video)) {
            return video;
        }
    }
    return NULL;
}

/* The image is borrowed from the reader. NULL, with a warning, if it cannot be read. */
static const pt_image *embedded_image(pt_fbx_reader *reader, const pt_fbx_object *video, const char *name,
                                      pt_texture_content content)
{
    const void **converted = &reader->converted[2 * video->index + (content == PT_TEXTURE_DATA)];
    if (*converted || reader->is_unreadable[video->index]) {
        return *converted;
    }
    pt_buffer bytes = {0};
    pt_error why = {0};
    const pt_image *image = NULL;
    if (!pt_fbx_read_bytes(reader->file, pt_fbx_child(video->record, "Content"), &bytes)) {
        pt_error_set(&why, PT_BAD_INPUT, "its embedded bytes are not base64");
    } else if (pt_buffer_check(&bytes, &why) == PT_OK &&
               pt_fbx_charge_budget(reader->file, (int64_t)bytes.size) == PT_OK) {
        pt_image_create(bytes.bytes, bytes.size, content, &image, &why);
    }
    pt_buffer_release(&bytes);
    if (!image && pt_fbx_check_memory(reader->file, why.status != PT_NO_MEMORY) == PT_OK) {
        pt_report(&reader->source->options->warnings, "%s: going on without the texture \"%.80s\": %s",
                  reader->source->path, pt_path_base_name(name), why.message);
    }
    reader->is_unreadable[video->index] = !image;
    *converted = image;
    return image;
}

static const pt_image *read_image(pt_fbx_reader *reader, const pt_fbx_object *texture,
                                  pt_texture_content content)
{
    pt_buffer text = {0};
    pt_fbx_append_text(reader->file, texture_file_name(reader->file, texture), &text);
    const char *name = pt_buffer_text(&text);
    const pt_fbx_object *video = find_content(reader, texture);
    const pt_image *image = NULL;
    if (pt_fbx_check_memory(reader->file, !text.failed) == PT_OK) {
        image = video ? embedded_image(reader, video, name, content)
                      : pt_image_cache_load(&reader->images, reader->source, name, content);
    }
    pt_buffer_release(&text);
    return image;
}

static pt_wrap read_wrap(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name)
{
    return pt_fbx_number(file, properties, name, 0) == 1 ? PT_WRAP_CLAMP : PT_WRAP_REPEAT;
}

void pt_fbx_read_map(pt_fbx_reader *reader, const pt_fbx_object *texture, pt_texture_content content,
                     pt_classic_map *map)
{
    pt_fbx_file *file = reader->file;
    const pt_fbx_properties *properties = &texture->properties;
    const pt_vec3 offset = pt_fbx_vector(file, properties, "Translation", (pt_vec3){0, 0, 0});
    const pt_vec3 scale = pt_fbx_vector(file, properties, "Scaling", (pt_vec3){1, 1, 1});
    const pt_vec3 rotation = pt_fbx_vector(file, properties, "Rotation", (pt_vec3){0, 0, 0});
    *map = (pt_classic_map){
        .image = read_image(reader, texture, content),
        .scale = {scale.x != 0 ? scale.x : 1, scale.y != 0 ? scale.y : 1},
        .offset = {offset.x, offset.y},
        .rotation = (float)pt_radians(fmod((double)rotation.z, 360)),
        .wrap_u = read_wrap(file, properties, "WrapModeU"),
        .wrap_v = read_wrap(file, properties, "WrapModeV"),
    };
}
