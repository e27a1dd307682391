#include "tui/viewport/close_up.h"

#include "base/box.h"
#include "base/text.h"
#include "editor/view/free_view.h"
#include "render/camera.h"

/* A portrait lens, in millimetres. */
static const float LENS = 70;

static const float MARGIN = 1.15F;

/* What the picture holds, in the world. */
typedef struct portrait {
    pt_vec3 centre, forward;
    float width, height; /* 0 if there is nothing to look at */
} portrait;

static int find_head(const pt_armature *armature)
{
    int head = pt_armature_find_role(armature, PT_ROLE_HEAD);
    for (int bone = 0; head == PT_NO_BONE && bone < pt_count(armature->bones); bone++) {
        if (armature->bones[bone].is_joint &&
            pt_text_match_of("head", armature->bones[bone].name) >= PT_MATCH_SUBSTRING) {
            head = bone;
        }
    }
    return head;
}

/* Adds the vertices that mostly follow a group, which is -1 for a rigid mesh's node. */
static void include_group(const pt_mesh *mesh, int group, const pt_affine *matrix, pt_box *box)
{
    for (int i = 0; i < pt_count(mesh->surfaces); i++) {
        const pt_surface *surface = &mesh->surfaces[i];
        for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
            int count = 0;
            const pt_influence *influences = pt_surface_influences(surface, vertex, &count);
            for (int k = 0; k < count; k++) {
                if (influences[k].group == group && influences[k].weight > 0.5F) {
                    pt_box_include(box, pt_affine_point(matrix, pt_surface_position(surface, vertex)));
                }
            }
        }
    }
}

/* The box of what the head carries, after `from_head`. */
static pt_box measure_head(const pt_object *object, int head, const pt_affine *from_head)
{
    const pt_armature *armature = object->armature;
    pt_box box = PT_BOX_EMPTY;
    for (int i = 0; i < pt_count(object->bindings); i++) {
        const pt_binding *binding = &object->bindings[i];
        const int node = pt_armature_find(armature, binding->node);
        if (!binding->hidden && !binding->groups && pt_armature_is_above(armature, head, node)) {
            const pt_affine to_head = pt_armature_between(armature, NULL, node, head);
            const pt_affine matrix = pt_affine_mul(from_head, &to_head);
            include_group(binding->mesh, -1, &matrix, &box);
        }
        for (int group = 0; !binding->hidden && group < pt_count(binding->groups); group++) {
            if (pt_armature_find(armature, binding->groups[group].bone) == head) {
                const pt_affine matrix = pt_affine_mul(from_head, &binding->groups[group].inverse_bind);
                include_group(binding->mesh, group, &matrix, &box);
            }
        }
    }
    return box;
}

static portrait frame_head(const pt_object *object, const pt_skeleton *skeleton, int head)
{
    const pt_quat rest = pt_skeleton_rest_rotation(skeleton, head);
    const pt_affine to_body_axes =
        pt_affine_from_transform(&(pt_transform){.rotation = rest, .scale = {1, 1, 1}});
    pt_box box = measure_head(object, head, &to_body_axes);
    if (!(box.high.y > 0)) {
        return (portrait){0};
    }

    /* A humanoid's hair may hang far below the chin, and a chin may belong to the jaw. */
    const bool is_humanoid = object->armature->bones[head].role == PT_ROLE_HEAD;
    box.low.y = pt_minf(-0.3F * box.high.y, is_humanoid ? 0 : box.low.y);
    const pt_vec3 centre = {0, (box.low.y + box.high.y) / 2, box.high.z / 2};
    const pt_affine *world = &skeleton->world[head];
    const pt_quat to_head = pt_quat_inverse(rest);
    const pt_vec3 up = pt_affine_direction(world, pt_quat_rotate(to_head, pt_vec3_axis(1)));
    const float scale = MARGIN * pt_vec3_length(up);
    return (portrait){pt_affine_point(world, pt_quat_rotate(to_head, centre)),
                      pt_affine_direction(world, pt_quat_rotate(to_head, pt_vec3_axis(2))),
                      scale * (box.high.x - box.low.x), scale * (box.high.y - box.low.y)};
}

/* With no morphs anywhere, this is the whole object. */
static portrait frame_morphed_surfaces(const pt_evaluation *posed, int object)
{
    pt_box all = PT_BOX_EMPTY;
    pt_box morphed = PT_BOX_EMPTY;
    const int end = pt_first_surface_of(posed->document, object + 1);
    for (int i = pt_first_surface_of(posed->document, object); i < end; i++) {
        const pt_skinned_surface *skinned = &posed->surfaces[i];
        for (int slot = 0; !skinned->hidden && slot < skinned->packed->vertex_count; slot++) {
            pt_box_include(pt_count(skinned->surface->morphs) > 0 ? &morphed : &all,
                           pt_skinned_position(skinned, slot));
        }
    }
    const pt_box box = morphed.high.x >= morphed.low.x ? morphed : all;
    if (!(box.high.x >= box.low.x)) {
        return (portrait){0};
    }
    const pt_vec3 forward = pt_quat_rotate(pt_skeleton_body_axes(&posed->skeletons[object]), pt_vec3_axis(2));
    const float side = MARGIN * pt_box_longest_side(&box);
    return (portrait){pt_vec3_lerp(box.low, box.high, 0.5F), forward, side, side};
}

pt_orbit pt_close_up_orbit(pt_close_up *close_up, const pt_editor *editor, const pt_evaluation *posed,
                           float aspect)
{
    const int object = editor->selection.object;
    const pt_orbit outer = pt_editor_view(editor);
    if (!pt_editor_view_is_free(editor) && pt_editor_camera_has_keys(editor)) {
        close_up->start = outer; /* so that the camera's keys do not carry over */
    }
    const int head = find_head(posed->skeletons[object].armature);
    portrait view = head == PT_NO_BONE
                        ? (portrait){0}
                        : frame_head(&posed->document->objects[object], &posed->skeletons[object], head);
    view = view.height > 0 ? view : frame_morphed_surfaces(posed, object);
    if (!(view.height > 0)) {
        return outer;
    }
    const pt_vec3 forward = view.forward;
    const double level = (double)pt_vec3_length((pt_vec3){forward.x, 0, forward.z});
    const float azimuth = (float)pt_degrees(pt_atan2((double)forward.x, (double)forward.z));
    const float elevation = (float)pt_degrees(pt_atan2((double)forward.y, level));
    const float height = pt_maxf(view.height, view.width / aspect);
    return (pt_orbit){
        .azimuth = azimuth + outer.azimuth - close_up->start.azimuth,
        .elevation = pt_clampf(elevation + outer.elevation - close_up->start.elevation, -90, 90),
        .zoom = outer.zoom / close_up->start.zoom,
        .lens = LENS,
        .distance = height * LENS / (2 * PT_HALF_FILM_HEIGHT),
        .has_aim = true,
        .aim = view.centre,
    };
}
