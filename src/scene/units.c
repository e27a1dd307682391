#include "scene/units.h"

#include "anim/curve_edit.h"

float pt_unit_ratio(const pt_document *document, const pt_document *added)
{
    return document->unit > 0 && added->unit > 0 ? added->unit / document->unit : 1;
}

/* Of the space that a bone moves in. An exporter may have changed the unit by scaling a node above it. */
static float scale_above(const pt_armature *armature, const char *name)
{
    const int bone = pt_armature_find(armature, name);
    const int parent = bone == PT_NO_BONE ? PT_NO_BONE : armature->bones[bone].parent;
    const float scale = parent == PT_NO_BONE ? 1 : pt_vec3_length(pt_armature_rest_of(armature, parent).y);
    return scale > 0 ? scale : 1;
}

static bool scale_curve(pt_curve *curve, float factor)
{
    float *values = pt_block_edit(curve->values);
    for (int i = 0; i < pt_count(values); i++) {
        values[i] *= factor;
    }
    curve->values = values ? values : curve->values;
    return values != NULL;
}

static bool convert_action(pt_action *action, const pt_armature *ours, const pt_armature *theirs, float ratio)
{
    pt_curve *curves = pt_curves_edit(&action->curves);
    bool good = curves != NULL;
    for (int i = 0; good && i < pt_count(curves); i++) {
        const char *bone = curves[i].target;
        good = curves[i].property != PT_TRANSLATION ||
               scale_curve(&curves[i], ratio * scale_above(theirs, bone) / scale_above(ours, bone));
    }
    return good;
}

bool pt_convert_travel(const pt_document **document, int object, const pt_document *added)
{
    const float ratio = pt_unit_ratio(*document, added);
    const int first = pt_count((*document)->actions) - pt_count(added->actions);
    bool good = true;
    for (int i = 0; good && ratio != 1 && i < pt_count(added->actions); i++) {
        if (added->actions[i].curves) {
            pt_action *action = pt_document_edit_action(document, first + i);
            good = action && convert_action(action, (*document)->objects[object].armature,
                                            added->objects[0].armature, ratio);
        }
    }
    return good;
}
