#include "formats/export.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/obj.h"

pt_status pt_export_check_path(const char *path, pt_error *error)
{
    if (!pt_text_ends_with(path, ".obj")) {
        return pt_fail(error, PT_BAD_USAGE, "%s: the name must end in .obj", path);
    }
    return PT_OK;
}

pt_status pt_export(const pt_document *document, float time, const char *path, pt_error *error)
{
    pt_evaluation posed = {0};
    pt_buffer text = {0};
    pt_status status = pt_export_check_path(path, error);
    if (status == PT_OK) {
        status = pt_evaluate(&posed, document, time, NULL, pt_isa_best(), error);
    }
    if (status == PT_OK) {
        pt_obj_write(document, &posed, &text);
        status = pt_file_write(path, &text, error);
    }
    pt_buffer_release(&text);
    pt_evaluation_release(&posed);
    return status;
}
