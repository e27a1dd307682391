#include "io/common/unsupported_files.h"

#include <string.h>

#include "base/scalar.h"

const char *pt_describe_unsupported_file(const uint8_t *bytes, size_t size)
{
    static const struct {
        const char *start, *what;
    } KINDS[] = {
        {"PK\3\4", "a ZIP archive; unpack it"},
        {"\x1f\x8b", "compressed by gzip; unpack it with gunzip"},
        {"Rar!", "a RAR archive; unpack it"},
        {"7z\xbc\xaf", "a 7-Zip archive; unpack it"},
        {"\x89PNG", "a PNG picture"},
        {"\xff\xd8\xff", "a JPEG picture"},
        {"BLENDER", "a Blender file; export it from there as glTF 2.0"},
        {"DRACO", "a bare Draco mesh; draco_decoder turns it into an OBJ"},
        {"b3dm", "a 3D Tiles tile; 3d-tiles-tools takes the GLB out of it"},
    };
    for (int i = 0; i < PT_COUNT_OF(KINDS); i++) {
        const size_t length = strlen(KINDS[i].start);
        if (size >= length && memcmp(bytes, KINDS[i].start, length) == 0) {
            return KINDS[i].what;
        }
    }
    return NULL;
}
