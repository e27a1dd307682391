#include "render/overlay/wireframe.h"

#include "render/camera.h"

typedef struct wireframe {
    const pt_framebuffer *frame;
    const pt_pen *pen;
    float depth_bias; /* a line shows if it is at most this far behind the surface */
} wireframe;

static void plot(const wireframe *job, float x, float y, float depth)
{
    const pt_picture *picture = &job->frame->picture;
    if (x >= 0 && y >= 0 && x < (float)picture->width && y < (float)picture->height &&
        depth <= job->frame->depths[(int)y * picture->width + (int)x] + job->depth_bias) {
        pt_pen_pixel(job->pen, (int)x, (int)y);
    }
}

/* A line far longer than the picture is drawn with gaps, which bounds its cost. */
static void draw_edge(const wireframe *job, pt_vec3 from, pt_vec3 to)
{
    const pt_picture *picture = &job->frame->picture;
    const float length = pt_maxf(fabsf(to.x - from.x), fabsf(to.y - from.y));
    const int steps = (int)pt_clampf(length + 1, 1, 4 * (float)(picture->width + picture->height));
    for (int step = 0; step < steps; step++) {
        const float factor = (float)step / (float)steps;
        const float depth = 1 / ((1 - factor) / from.z + factor / to.z);
        plot(job, from.x + (to.x - from.x) * factor, from.y + (to.y - from.y) * factor, depth);
    }
}

static void draw_surface(const wireframe *job, const pt_skinned_surface *skinned, const pt_camera *camera)
{
    const pt_picture *picture = &job->frame->picture;
    const int *indices = skinned->packed->indices;
    for (int first = 0; first < pt_count(indices); first += 3) {
        pt_vec3 corners[3];
        bool seen = true;
        for (int k = 0; k < 3; k++) {
            seen &= pt_camera_project(camera, picture->width, picture->height,
                                      pt_skinned_position(skinned, indices[first + k]), &corners[k]);
        }
        for (int k = 0; seen && k < 3; k++) {
            draw_edge(job, corners[k], corners[(k + 1) % 3]);
        }
    }
}

/* The depth bias is three pixel widths, since a slanted surface's depth changes that much within one pixel.
 */
void pt_wireframe_draw(const pt_evaluation *posed, const pt_camera *camera, const pt_framebuffer *frame,
                       const pt_pen *pen)
{
    float nearest = INFINITY;
    for (int i = 0; i < frame->picture.width * frame->picture.height; i++) {
        nearest = pt_minf(frame->depths[i], nearest);
    }
    const float pixel =
        2 * camera->half_height * (camera->orthographic ? 1 : nearest) / (float)frame->picture.height;
    const wireframe job = {frame, pen, 3 * pixel};
    for (int i = 0; i < posed->surface_count; i++) {
        if (pt_skinned_is_subject(&posed->surfaces[i])) {
            draw_surface(&job, &posed->surfaces[i], camera);
        }
    }
}

bool pt_silhouette_contains(const pt_framebuffer *frame, int x, int y)
{
    const int width = frame->picture.width;
    const float *depth = &frame->depths[y * width + x];
    const bool inside = x > 0 && y > 0 && x < width - 1 && y < frame->picture.height - 1;
    return inside && isfinite(*depth) && isinf(depth[-1] + depth[1] + depth[-width] + depth[width]);
}

void pt_silhouette_draw(const pt_framebuffer *frame, const pt_pen *pen)
{
    for (int y = 0; y < frame->picture.height; y++) {
        for (int x = 0; x < frame->picture.width; x++) {
            if (pt_silhouette_contains(frame, x, y)) {
                pt_pen_pixel(pen, x, y);
            }
        }
    }
}
