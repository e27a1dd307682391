#include "load_files.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "base/scalar.h"

typedef struct size {
    int vertices, frames;
} size;

/* Vertices go up a ribbon in pairs, and joint N is at height N. */
static double height_of(size model, int vertex)
{
    return (LOAD_JOINTS - 2) * floor(vertex / 2.0) * 2 / model.vertices;
}

static double sway(int frame, int joint)
{
    return 0.05 * sin(0.1 * frame + joint);
}

static void write_obj(FILE *out, size model)
{
    for (int i = 0; i < model.vertices; i++) {
        fprintf(out, "v %d %f 0\nvt %d %f\nvn 0 0 1\n", i % 2, height_of(model, i), i % 2,
                height_of(model, i));
    }
    for (int i = 1; i + 2 <= model.vertices; i++) {
        const int corners[3] = {i + !(i % 2), i + i % 2, i + 2};
        for (int k = 0; k < 3; k++) {
            fprintf(out, "%s %d/%d/%d%s", k ? "" : "f", corners[k], corners[k], corners[k],
                    k == 2 ? "\n" : "");
        }
    }
}

static void write_pinocchio_joints(FILE *out, size model)
{
    (void)model;
    for (int joint = 0; joint < LOAD_JOINTS; joint++) {
        fprintf(out, "%d 0 %d 0 %d\n", joint, joint, joint - 1);
    }
}

static void write_pinocchio_weights(FILE *out, size model)
{
    for (int i = 0; i < model.vertices; i++) {
        for (int bone = 0; bone < LOAD_JOINTS - 1; bone++) {
            fprintf(out, "%.4g ", fmax(0, 1 - fabs(height_of(model, i) - bone)));
        }
        fputc('\n', out);
    }
}

static void write_input(FILE *out, size model)
{
    (void)model;
    fputs("SKELETON a_skel.txt\nMESH a.obj a_skin.txt\n", out);
}

static void write_skin(FILE *out, size model)
{
    fprintf(out, "%d %d 2\n", model.vertices, LOAD_JOINTS);
    for (int i = 0; i < model.vertices; i++) {
        fprintf(out, "2 %d 0.500000 %d 0.500000\n", (int)height_of(model, i), (int)height_of(model, i) + 1);
    }
}

static void write_skel(FILE *out, size model)
{
    fprintf(out, "%d %d\n", model.frames, LOAD_JOINTS);
    for (int frame = 0; frame <= model.frames; frame++) {
        for (int joint = 0; joint < LOAD_JOINTS; joint++) {
            fprintf(out, "0 %f 0 1 0 %d 0 ", sway(frame, joint), joint);
        }
        fputc('\n', out);
    }
}

static void write_md5_mesh(FILE *out, size model)
{
    fprintf(out, "MD5Version 10\nnumJoints %d\nnumMeshes 1\njoints {\n", LOAD_JOINTS);
    for (int joint = 0; joint < LOAD_JOINTS; joint++) {
        fprintf(out, "\"j%d\" %d ( 0 0 %d ) ( 0 0 0 )\n", joint, joint - 1, joint);
    }
    fprintf(out, "}\nmesh {\nshader \"\"\nnumverts %d\n", model.vertices);
    for (int i = 0; i < model.vertices; i++) {
        fprintf(out, "vert %d ( %d %f ) %d 2\n", i, i % 2, height_of(model, i), 2 * i);
    }
    fprintf(out, "numtris %d\n", model.vertices - 2);
    for (int i = 0; i + 2 < model.vertices; i++) {
        fprintf(out, "tri %d %d %d %d\n", i, i + i % 2, i + !(i % 2), i + 2);
    }
    fprintf(out, "numweights %d\n", 2 * model.vertices);
    for (int i = 0; i < 2 * model.vertices; i++) {
        const int joint = (int)height_of(model, i / 2) + i % 2;
        fprintf(out, "weight %d %d 0.5 ( %d 0 %f )\n", i, joint, i / 2 % 2, height_of(model, i / 2) - joint);
    }
    fputs("}\n", out);
}

static void write_md5_anim(FILE *out, size model)
{
    fprintf(
        out,
        "MD5Version 10\nnumFrames %d\nnumJoints %d\nframeRate 30\nnumAnimatedComponents %d\nhierarchy {\n",
        model.frames, LOAD_JOINTS, 3 * LOAD_JOINTS);
    for (int joint = 0; joint < LOAD_JOINTS; joint++) {
        fprintf(out, "\"j%d\" %d 56 %d\n", joint, joint - 1, 3 * joint);
    }
    fputs("}\nbaseframe {\n", out);
    for (int joint = 0; joint < LOAD_JOINTS; joint++) {
        fputs("( 0 0 1 ) ( 0 0 0 )\n", out);
    }
    for (int frame = 0; frame < model.frames; frame++) {
        fprintf(out, "}\nframe %d {\n", frame);
        for (int joint = 0; joint < LOAD_JOINTS; joint++) {
            fprintf(out, "%f %f %f\n", sway(frame, joint), sway(frame, -joint), sway(-frame, joint));
        }
    }
    fputs("}\n", out);
}

static const struct {
    const char *name;
    void (*write)(FILE *out, size model);
} FILES[] = {
    {"a.obj", write_obj},
    {"skeleton.out", write_pinocchio_joints},
    {"attachment.out", write_pinocchio_weights},
    {"input.txt", write_input},
    {"a_skin.txt", write_skin},
    {"a_skel.txt", write_skel},
    {"a.md5mesh", write_md5_mesh},
    {"a.md5anim", write_md5_anim},
};

bool load_files_write(int scale)
{
    bool good = true;
    for (int i = 0; good && i < PT_COUNT_OF(FILES); i++) {
        FILE *out = fopen(FILES[i].name, "w");
        if (out) {
            FILES[i].write(out, (size){scale * LOAD_VERTICES, scale * LOAD_FRAMES});
        }
        good = out && fclose(out) == 0;
    }
    return good;
}

void load_files_remove(void)
{
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        unlink(FILES[i].name);
    }
}
