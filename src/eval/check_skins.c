#include "eval/check_skins.h"

#include "base/limits.h"
#include "eval/surface_cache.h"

/* Adds the binding's vertices, in whole batches, to *vertices. */
static pt_status check_skin(const pt_binding *binding, int64_t *vertices, pt_error *error)
{
    const pt_surface_usage *const *usage = pt_mesh_surface_usage(binding->mesh);
    if (!usage) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(binding->mesh->surfaces); i++) {
        *vertices += pt_divide_up(usage[i]->vertex_count, PT_BATCH) * PT_BATCH;
        if (*vertices > PT_MAX_VERTICES) {
            return pt_fail(error, PT_BAD_INPUT, "the scene is past the limit of %d vertices",
                           PT_MAX_VERTICES);
        }
        const int groups = usage[i]->palette_size - 1;
        if (binding->groups && groups > pt_count(binding->groups)) {
            return pt_fail(error, PT_BAD_INPUT,
                           "mesh \"%s\" has weights for joint %d, but its skin has only %d",
                           binding->mesh->name, groups - 1, pt_count(binding->groups));
        }
    }
    return PT_OK;
}

pt_status pt_check_skins(const pt_binding *bindings, pt_error *error)
{
    int64_t vertices = 0;
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(bindings); i++) {
        status = check_skin(&bindings[i], &vertices, error);
    }
    return status;
}
