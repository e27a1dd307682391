#include "llvmpipe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include "base/arena.h"
#include "raster/texture_layout.h"

typedef struct uploaded_draw {
    GLuint vertex_array, texture, program;
    int index_count;
    bool clockwise, double_sided;
} uploaded_draw;

struct llvmpipe {
    OSMesaContext context;
    pt_rgba window; /* OSMesa wants one, though nothing is drawn there */
    pt_framebuffer_format format;
    GLuint target, resolved; /* framebuffers; they are one without anti-aliasing */
    int draw_count;
    uploaded_draw draws[];
};

/* The picture is drawn upside down, so that its rows are read from the top. */
static const char vertex_source[] =
    "layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal_in;\n"
    "layout(location = 2) in vec2 uv_in; uniform mat4 to_clip; out vec3 normal; out vec2 uv;\n"
    "layout(location = 3) in vec4 tint_in; out vec3 tint;\n"
    "void main() {\n"
    "    gl_Position = to_clip * vec4(position, 1); normal = normal_in; uv = uv_in;\n"
    "    if (TINTED) tint = pow(tint_in.rgb, vec3(1.0 / 2.3));\n"
    "}\n";

static const char fragment_source[] =
    "in vec3 normal; in vec2 uv; in vec3 tint; out vec4 pixel;\n"
    "uniform sampler2D map; uniform vec3 colour, light; uniform float ambient;\n"
    "void main() {\n"
    "    vec3 lit = colour * pow(ambient + max(dot(normalize(normal), light), 0.0), 1.0 / 2.3);\n"
    "    if (TINTED) lit *= tint;\n"
    "    pixel = vec4(TEXTURED ? lit * texture(map, uv).rgb : lit, 1);\n"
    "}\n";

static void attach_shader(GLuint program, GLenum kind, const char *source, const pt_draw *draw)
{
    const char *parts[] = {"#version 330\n",
                           draw->material->colour_map.texture ? "#define TEXTURED true\n"
                                                              : "#define TEXTURED false\n",
                           draw->colours ? "#define TINTED true\n" : "#define TINTED false\n", source};
    const GLuint shader = glCreateShader(kind);
    glShaderSource(shader, PT_COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void set_camera(GLuint program, const pt_camera *camera, float far, pt_framebuffer_format format)
{
    const float zoom = 1 / camera->half_height;
    const float depth_scale = (far + camera->near) / (far - camera->near);
    const pt_vec3 axes[4] = {pt_vec3_scale(camera->right, zoom * (float)format.height / (float)format.width),
                             pt_vec3_scale(camera->up, -zoom), pt_vec3_scale(camera->forward, depth_scale),
                             camera->forward};
    float rows[4][4];
    for (int i = 0; i < 4; i++) {
        memcpy(rows[i], &axes[i], sizeof axes[i]);
        rows[i][3] = -pt_vec3_dot(axes[i], camera->eye);
    }
    rows[2][3] -= 2 * far * camera->near / (far - camera->near);
    glUniformMatrix4fv(glGetUniformLocation(program, "to_clip"), 1, GL_TRUE, rows[0]);
}

static GLuint make_program(const pt_draw *draw, const pt_lighting *lighting)
{
    const pt_draw_material *material = draw->material;
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, vertex_source, draw);
    attach_shader(program, GL_FRAGMENT_SHADER, fragment_source, draw);
    glLinkProgram(program);
    glUseProgram(program);
    const pt_vec3 light = pt_vec3_scale(lighting->lights[0].direction, lighting->lights[0].colour.x);
    glUniform3f(glGetUniformLocation(program, "light"), light.x, light.y, light.z);
    glUniform1f(glGetUniformLocation(program, "ambient"), lighting->sky.x);
    glUniform3f(glGetUniformLocation(program, "colour"), pt_linear_to_srgb(material->colour.x),
                pt_linear_to_srgb(material->colour.y), pt_linear_to_srgb(material->colour.z));
    return program;
}

static bool upload_texture(const pt_sampler *sampler, GLuint *name, pt_arena *arena)
{
    static const GLint wraps[] = {[PT_WRAP_REPEAT] = GL_REPEAT,
                                  [PT_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [PT_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    const pt_texture *texture = sampler->texture;
    pt_rgba *pixels = pt_arena_allocate(arena, texture->texel_count, sizeof *pixels);
    if (!pixels) {
        return false;
    }
    uint8_t bytes[PT_TEXEL_MAX + 1];
    for (int root = 0; root <= PT_TEXEL_MAX; root++) {
        bytes[root] = (uint8_t)lrintf(255 * pt_linear_to_srgb((float)(root * root) * PT_TEXEL_SCALE));
    }

    glGenTextures(1, name);
    glBindTexture(GL_TEXTURE_2D, *name);
    for (int level = texture->finest_level; level <= texture->last_level; level++) {
        const int width = pt_level_side(texture->width, level);
        const int height = pt_level_side(texture->height, level);
        for (int i = 0; i < width * height; i++) {
            const int32_t texel =
                texture->texels[texture->level_starts[level] + pt_texel_index(i % width, i / width, height)];
            pixels[i] = (pt_rgba){bytes[texel & PT_TEXEL_MAX], bytes[texel >> PT_TEXEL_BITS & PT_TEXEL_MAX],
                                  bytes[texel >> 2 * PT_TEXEL_BITS], 255};
        }
        glTexImage2D(GL_TEXTURE_2D, level - texture->finest_level, GL_RGBA8, width, height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, pixels);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[sampler->wrap_u]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sampler->wrap_v]);
    return true;
}

static void upload_buffer(GLenum kind, const void *values, int count)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(kind, buffer);
    glBufferData(kind, 4 * (GLsizeiptr)count, values, GL_STATIC_DRAW);
}

static void upload_attribute(GLuint location, const float *values, int width, int vertex_count)
{
    upload_buffer(GL_ARRAY_BUFFER, values, width * vertex_count);
    glVertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

static bool upload_rows(GLuint location, const float *const rows[3], int vertex_count, pt_arena *arena)
{
    float *values = pt_arena_allocate(arena, 3 * vertex_count, sizeof *values);
    if (!values) {
        return false;
    }
    for (int i = 0; i < 3 * vertex_count; i++) {
        values[i] = rows[i % 3][i / 3];
    }
    upload_attribute(location, values, 3, vertex_count);
    return true;
}

static bool upload_draw(const pt_draw *draw, const pt_lighting *lighting, uploaded_draw *uploaded)
{
    const pt_sampler *map = &draw->material->colour_map;
    *uploaded = (uploaded_draw){
        .program = make_program(draw, lighting),
        .index_count = 3 * draw->triangle_count,
        .clockwise = draw->clockwise,
        .double_sided = draw->material->double_sided,
    };
    glGenVertexArrays(1, &uploaded->vertex_array);
    glBindVertexArray(uploaded->vertex_array);
    upload_buffer(GL_ELEMENT_ARRAY_BUFFER, draw->indices, uploaded->index_count);
    if (map->texture && draw->uvs[map->uv_set]) {
        upload_attribute(2, draw->uvs[map->uv_set], 2, draw->vertex_count);
    }
    if (draw->colours) {
        upload_attribute(3, draw->colours, 4, draw->vertex_count);
    }
    pt_arena arena = {0};
    const bool complete = upload_rows(0, draw->positions, draw->vertex_count, &arena) &&
                          (!draw->normals[0] || upload_rows(1, draw->normals, draw->vertex_count, &arena)) &&
                          (!map->texture || upload_texture(map, &uploaded->texture, &arena));
    pt_arena_release(&arena);
    return complete;
}

static void attach_storage(GLenum attachment, GLenum layout, pt_framebuffer_format format, int samples)
{
    GLuint storage = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, layout, format.width,
                                     format.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

static GLuint make_framebuffer(pt_framebuffer_format format, int samples)
{
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_storage(GL_COLOR_ATTACHMENT0, GL_RGBA8, format, samples);
    return framebuffer;
}

static bool make_context(llvmpipe *peer, int threads)
{
    /* With 0 the calling thread does all the work. Otherwise it feeds that many others. */
    char count[16];
    snprintf(count, sizeof count, "%d", threads == 1 ? 0 : threads);
    setenv("LP_NUM_THREADS", count, 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    const int attributes[] = {OSMESA_PROFILE,
                              OSMESA_CORE_PROFILE,
                              OSMESA_CONTEXT_MAJOR_VERSION,
                              3,
                              OSMESA_CONTEXT_MINOR_VERSION,
                              3,
                              0};
    peer->context = OSMesaCreateContextAttribs(attributes, NULL);
    return peer->context && OSMesaMakeCurrent(peer->context, &peer->window, GL_UNSIGNED_BYTE, 1, 1) &&
           strstr((const char *)glGetString(GL_RENDERER), "llvmpipe");
}

static pt_status set_up(llvmpipe *peer, const pt_draw_list *list, float far, pt_error *error)
{
    const pt_framebuffer_format format = peer->format;
    peer->target = make_framebuffer(format, format.samples);
    attach_storage(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, format, format.samples);
    peer->resolved = format.samples > 1 ? make_framebuffer(format, 1) : peer->target;
    glViewport(0, 0, format.width, format.height);
    glEnable(GL_DEPTH_TEST);
    const pt_rgba background = list->background;
    glClearColor((float)background.r / 255, (float)background.g / 255, (float)background.b / 255, 1);
    for (int i = 0; i < list->draw_count; i++) {
        if (!upload_draw(&list->draws[i], &list->lighting, &peer->draws[i])) {
            return pt_fail_memory(error);
        }
        set_camera(peer->draws[i].program, &list->camera, far, format);
    }
    const GLenum code = glGetError();
    return code == GL_NO_ERROR ? PT_OK : pt_fail(error, PT_IO, "OpenGL reports error %#x", code);
}

pt_status llvmpipe_create(const pt_draw_list *list, float far, pt_framebuffer_format format, int threads,
                          llvmpipe **peer, pt_error *error)
{
    llvmpipe *created = calloc(1, sizeof *created + (size_t)list->draw_count * sizeof(uploaded_draw));
    if (!created) {
        return pt_fail_memory(error);
    }
    created->format = format;
    created->draw_count = list->draw_count;
    const pt_status status = make_context(created, threads)
                                 ? set_up(created, list, far, error)
                                 : pt_fail(error, PT_IO, "OSMesa gives no OpenGL 3.3 context on llvmpipe");
    if (status != PT_OK) {
        llvmpipe_destroy(created);
        return status;
    }
    *peer = created;
    return PT_OK;
}

void llvmpipe_destroy(llvmpipe *peer)
{
    if (peer && peer->context) {
        OSMesaDestroyContext(peer->context);
    }
    free(peer);
}

void llvmpipe_draw(void *peer)
{
    const llvmpipe *self = peer;
    glBindFramebuffer(GL_FRAMEBUFFER, self->target);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const uploaded_draw *draw = self->draws; draw < self->draws + self->draw_count; draw++) {
        (draw->double_sided ? glDisable : glEnable)(GL_CULL_FACE);
        glFrontFace(draw->clockwise ? GL_CCW : GL_CW);
        glUseProgram(draw->program);
        glBindTexture(GL_TEXTURE_2D, draw->texture);
        glBindVertexArray(draw->vertex_array);
        glDrawElements(GL_TRIANGLES, draw->index_count, GL_UNSIGNED_INT, NULL);
    }
    if (self->resolved != self->target) {
        const int width = self->format.width;
        const int height = self->format.height;
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, self->resolved);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glFinish();
}

void llvmpipe_read(const llvmpipe *peer, pt_picture *picture)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, peer->resolved);
    glReadPixels(0, 0, picture->width, picture->height, GL_RGBA, GL_UNSIGNED_BYTE, picture->pixels);
}
