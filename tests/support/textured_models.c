#include "support/textured_models.h"

#include <stdio.h>

#include "support/shell.h"

static FILE *create(const char *stem, const char *ending)
{
    char path[512];
    snprintf(path, sizeof path, "%s%s", stem, ending);
    FILE *file = fopen(path, "wbe");
    assert_non_null(file);
    return file;
}

void write_texture(const char *path, const char *colour)
{
    shell_ok("posetty render @box --size 4x4 --background '%s' -o '%s'", colour, path);
}

void write_textured_gltf(const char *stem, const char *texture)
{
    static const float CORNERS_AND_UVS[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1};
    FILE *file = create(stem, ".bin");
    fwrite(CORNERS_AND_UVS, sizeof CORNERS_AND_UVS, 1, file);
    fclose(file);
    file = create(stem, ".gltf");
    fprintf(
        file,
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"material\":0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"
        "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"%s\"}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":36,\"componentType\":5126,\"count\":3,\"type\":\"VEC2\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":60}],\"buffers\":[{\"uri\":\"%s.bin\",\"byteLength\":"
        "60}]}",
        texture, pt_path_base_name(stem));
    fclose(file);
}

void write_textured_obj(const char *stem, const char *texture)
{
    FILE *file = create(stem, ".obj");
    fprintf(file, "mtllib %s.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
            pt_path_base_name(stem));
    fclose(file);
    file = create(stem, ".mtl");
    fprintf(file, "newmtl skin\nmap_Kd %s\n", texture);
    fclose(file);
}
