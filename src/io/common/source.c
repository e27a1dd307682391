#include "io/common/source.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "ops/create_document.h"
#include "os/file.h"
#include "os/user_folders.h"

char *pt_source_stem(const char *path)
{
    const char *name = pt_path_base_name(path + (*path == '@'));
    const char *dot = strrchr(name, '.');
    return pt_text_printable_block(name, (int)(dot && dot != name ? (size_t)(dot - name) : strlen(name)));
}

/* Every fbx-extract set is an input.txt, so it is named after its folder. */
static char *name_model(const char *path)
{
    if (strcasecmp(pt_path_base_name(path), "input.txt") != 0) {
        return pt_source_stem(path);
    }
    const char *whole = pt_path_canonical(path);
    char *folder =
        whole ? pt_text_printable_block(whole, pt_max((int)(pt_path_base_name(whole) - whole) - 1, 0)) : NULL;
    char *name = folder ? pt_source_stem(*folder ? folder : path) : NULL;
    pt_block_release(folder);
    pt_block_release(whole);
    return name;
}

pt_status pt_source_document(const pt_source *source, pt_model *model, const pt_document **document,
                             pt_error *error)
{
    char *name = name_model(source->path);
    model->z_up = source->options->up == PT_UP_AUTO ? model->z_up : source->options->up == PT_UP_Z;
    const pt_status status = name ? pt_document_create(model, name, document, error) : pt_fail_memory(error);
    pt_block_release(name);
    return status;
}
