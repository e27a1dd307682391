#include "support/test.h"

#include "base/box.h"
#include "io/import.h"

static pt_vec3 position(const pt_surface *surface, int corner)
{
    const float *p = surface->positions + 3 * surface->indices[corner];
    return (pt_vec3){p[0], p[1], p[2]};
}

TEST(each_is_a_closed_solid_of_its_shape_on_one_joint)
{
    static const struct {
        const char *path;
        pt_vec3 corner;
        double volume;
    } props[] = {
        {"@box", {0.5F, 0.5F, 0.5F}, 1},
        {"@rod", {0.025F, 0.5F, 0.025F}, PT_PI * 0.025 * 0.025},
        {"@ball", {0.5F, 0.5F, 0.5F}, PT_PI / 6},
    };
    for (int i = 0; i < PT_COUNT_OF(props); i++) {
        const pt_document *document = NULL;
        pt_error error;
        assert_ok(pt_load(props[i].path, &(pt_load_options){.up = PT_UP_Z}, &document, &error));
        const pt_object *object = document->objects;
        assert_string_equal(document->path, props[i].path);
        assert_string_equal(object->name, props[i].path + 1);
        assert_string_equal(object->armature->bones[0].name, props[i].path + 1);
        assert_true(object->armature->bones[0].is_joint && object->armature->bones[0].deforms);
        assert_near(object->placement.rotation.w, 1, 0);

        const pt_surface *surface = object->bindings[0].mesh->surfaces;
        pt_box box = PT_BOX_EMPTY;
        double volume = 0;
        for (int corner = 0; corner < pt_count(surface->indices); corner += 3) {
            pt_box_include(&box, position(surface, corner));
            pt_box_include(&box, position(surface, corner + 1));
            volume += pt_vec3_dot(position(surface, corner), pt_vec3_cross(position(surface, corner + 1),
                                                                           position(surface, corner + 2))) /
                      6;
        }
        assert_vec3_near(box.high, 1e-6, props[i].corner);
        assert_vec3_near(box.low, 1e-6, pt_vec3_scale(props[i].corner, -1));
        assert_near(volume / props[i].volume, 1, 0.02);

        /* Euler's formula for a closed surface. */
        assert_int_equal(pt_surface_triangle_count(surface), 2 * pt_surface_vertex_count(surface) - 4);
        pt_block_release(document);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_a_closed_solid_of_its_shape_on_one_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
