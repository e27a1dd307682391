#include "anim/face/mirror.h"

#include "anim/curve_edit.h"
#include "model/property_access.h"
#include "rig/side_names.h"

static bool negate_yaws(const float **gazes)
{
    float *own = *gazes ? pt_block_edit(*gazes) : NULL;
    if (!own) {
        return !*gazes;
    }
    for (int i = 0; i < pt_count(own); i += pt_property_width(PT_GAZE)) {
        own[i] = 0 - own[i];
    }
    *gazes = own;
    return true;
}

static bool rename_to_twin(const pt_document *document, int object, pt_property_path *path)
{
    pt_buffer twin = {0};
    pt_property_handle handle;
    bool good = true;
    if (pt_name_mirror(path->name, &twin) &&
        pt_property_resolve(document, object, pt_face_path(path->property, pt_buffer_text(&twin)), &handle)) {
        const char *name = pt_block_from_text(pt_buffer_text(&twin));
        good = name != NULL;
        pt_text_link_assign(&path->name, good ? name : path->name);
        pt_block_release(name);
    }
    good &= !twin.failed;
    pt_buffer_release(&twin);
    return good;
}

bool pt_mirror_face_curves(const pt_document *document, int object, const pt_curve **curves)
{
    pt_curve *own = pt_curves_edit(curves);
    bool good = own != NULL;
    for (int i = 0; good && i < pt_count(own); i++) {
        if (own[i].path.property == PT_GAZE) {
            good = negate_yaws(&own[i].values) && negate_yaws(&own[i].tangents);
        } else if (own[i].path.name) {
            good = rename_to_twin(document, object, &own[i].path);
        }
    }
    return good;
}
