/* Peak memory and processor time of long scripts and large textures, and what a key on a long capture adds.
 */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench.h"
#include "commands/run.h"
#include "editor/editor.h"
#include "image/png.h"
#include "os/file.h"

enum { TEXTURE_SIDE = 8192, CAPTURE_JOINTS = 31, CAPTURE_FRAMES = 10 * 60 * 120, CAPTURE_KEYS = 100 };

static const char *const FILES[] = {"script", "a.posetty", "a.png", "a.mtl", "a.obj",
                                    "a.glb",  "b.glb",     "b.png", "a.bvh"};

typedef void line_writer(FILE *out, int index);

static void write_key(FILE *out, int index)
{
    fprintf(out, "rotate LeftUpperArm z %d\nkey %.3f\n", index % 2 ? 20 : -20, index / 30.0);
}

static void write_stroke(FILE *out, int index)
{
    fprintf(out, "weights assign %s 0.1 mode=add at=%.3f,%.3f,0.08 radius=0.08\n",
            index % 2 ? "Spine" : "Chest", 0.1 * sin(0.7 * index), 1.15 + 0.2 * sin(0.13 * index));
}

static void write_copy(FILE *out, int index)
{
    (void)index;
    fprintf(out, "object copy\n");
}

static void write_bone(FILE *out, int index)
{
    fprintf(out, "bone add Hair%d %.4f 1.7 0 parent=Head\n", index, 0.1 * sin(index));
}

static const struct {
    const char *label;
    line_writer *write;
    int count;
} SCRIPTS[] = {
    {"keys", write_key, 3000},
    {"strokes", write_stroke, 500},
    {"object copy", write_copy, 200},
    {"bone add", write_bone, 20000},
};

static bool run_script(line_writer *write, int count, bench_cost *cost)
{
    FILE *out = fopen("script", "w");
    for (int i = 0; out && i < count; i++) {
        write(out, i);
    }
    unlink("a.posetty");
    return out && fclose(out) == 0 &&
           bench_measure((const char *[]){getenv("POSETTY"), "export", "@mannequin", "-s", "script", "-o",
                                          "a.posetty", NULL},
                         cost);
}

static bool measure_scripts(const bench_request *request)
{
    printf("| Script | Count | MB | Seconds | MB at 10x | Seconds at 10x | Ratio "
           "|\n|---|---|---|---|---|---|---|\n");
    for (int row = 0; row < PT_COUNT_OF(SCRIPTS); row++) {
        bench_cost once;
        bench_cost tenfold;
        if (!strstr(SCRIPTS[row].label, request->rows)) {
            continue;
        }
        if (!run_script(SCRIPTS[row].write, SCRIPTS[row].count, &once) ||
            !run_script(SCRIPTS[row].write, 10 * SCRIPTS[row].count, &tenfold)) {
            return false;
        }
        printf("| %s | %d | %.0f | %.2f | %.0f | %.2f | %.1fx |\n", SCRIPTS[row].label, SCRIPTS[row].count,
               once.megabytes, once.processor_seconds, tenfold.megabytes, tenfold.processor_seconds,
               tenfold.processor_seconds / once.processor_seconds);
    }
    return true;
}

typedef struct pattern {
    pt_rgba row[TEXTURE_SIDE];
    int y;
} pattern;

static const pt_rgba *next_pattern_row(void *context)
{
    pattern *own = context;
    for (int x = 0; x < TEXTURE_SIDE; x++) {
        own->row[x] = (pt_rgba){(uint8_t)(x / 32), (uint8_t)(own->y / 32), (x ^ own->y) & 512 ? 255 : 0, 255};
    }
    own->y++;
    return own->row;
}

static bool write_text(const char *path, const char *text)
{
    FILE *out = fopen(path, "w");
    const bool written = out && fputs(text, out) >= 0;
    return out && fclose(out) == 0 && written;
}

static bool measure_texture(pt_error *error)
{
    static const char *const COMMANDS[][4] = {{"export", "a.obj", "-o", "a.glb"},
                                              {"info", "a.glb"},
                                              {"export", "a.glb", "-o", "b.glb"},
                                              {"render", "a.glb", "-o", "b.png"}};
    pt_buffer png = {0};
    const pt_row_stream rows = {TEXTURE_SIDE, TEXTURE_SIDE, next_pattern_row, &(pattern){.y = 0}};
    bool good = pt_png_encode_rows(&rows, false, &png, error) == PT_OK &&
                pt_file_write("a.png", &png, error) == PT_OK &&
                write_text("a.mtl", "newmtl a\nmap_Kd a.png\n") &&
                write_text("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
                                    "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl a\nf 1/1 2/2 3/3 4/4\n");
    pt_buffer_release(&png);
    printf("\n| With an 8k texture | MB | Seconds |\n|---|---|---|\n");
    for (int i = 0; good && i < PT_COUNT_OF(COMMANDS); i++) {
        const char *const *words = COMMANDS[i];
        bench_cost cost;
        good = bench_measure(
            (const char *[]){getenv("POSETTY"), words[0], words[1], words[2], words[3], NULL}, &cost);
        printf("| `%s %s` | %.0f | %.2f |\n", words[0], words[1], cost.megabytes, cost.processor_seconds);
    }
    return good;
}

static bool write_capture(void)
{
    FILE *out = fopen("a.bvh", "w");
    if (!out) {
        return false;
    }
    fprintf(out, "HIERARCHY\n");
    for (int joint = 0; joint < CAPTURE_JOINTS; joint++) {
        fprintf(out, "%s j%d {\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n",
                joint ? "JOINT" : "ROOT", joint);
    }
    for (int joint = 0; joint < CAPTURE_JOINTS; joint++) {
        fprintf(out, "}\n");
    }
    fprintf(out, "MOTION\nFrames: %d\nFrame Time: 0.00833333\n", CAPTURE_FRAMES);
    for (int frame = 0; frame < CAPTURE_FRAMES; frame++) {
        for (int channel = 0; channel < 3 * CAPTURE_JOINTS; channel++) {
            fprintf(out, "%.2f ", 20 * sin(0.0173 * frame + channel));
        }
        fprintf(out, "\n");
    }
    return fclose(out) == 0;
}

static double allocated_bytes(void)
{
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

/* Between frames, so that every array grows. The journal is written as the poser writes it. */
static bool key_capture(pt_editor *editor, pt_archive_writer *writer, int first, int end, pt_error *error)
{
    const double before = allocated_bytes();
    size_t journal_bytes = 0;
    bool good = true;
    for (int key = first; good && key < end; key++) {
        char line[32];
        snprintf(line, sizeof line, "key %d.004", 1 + key * 257 % 599);
        pt_buffer edit = {0};
        good = pt_command_run(&pt_builtin_commands, editor, line, error) == PT_OK &&
               pt_archive_write(writer, PT_JOURNAL_MAGIC, editor->document, &edit, error) == PT_OK;
        journal_bytes += edit.size;
        pt_buffer_release(&edit);
    }
    printf("| %d to %d | %.3f | %.3f |\n", first + 1, end, (allocated_bytes() - before) / 1e6 / (end - first),
           (double)journal_bytes / 1e6 / (end - first));
    return good;
}

static bool measure_capture(pt_error *error)
{
    const pt_document *document = NULL;
    pt_editor editor = {0};
    pt_archive_writer writer = {0};
    pt_buffer whole = {0};
    bool good = write_capture() && bench_open("a.bvh", &document, error) == PT_OK &&
                pt_editor_init(&editor, document, NULL, NULL, error) == PT_OK &&
                pt_archive_write(&writer, PT_JOURNAL_MAGIC, document, &whole, error) == PT_OK;
    printf("\n| Keys on a capture of %.0f MB | Memory, MB a key | Journal, MB a key |\n|---|---|---|\n",
           (double)whole.size / 1e6);
    pt_buffer_release(&whole);
    pt_block_release(document);
    good = good && key_capture(&editor, &writer, 0, 3, error) &&
           key_capture(&editor, &writer, 3, CAPTURE_KEYS, error);
    pt_archive_writer_release(&writer);
    pt_editor_release(&editor);
    return good;
}

pt_status bench_memory(const bench_request *request, pt_error *error)
{
    char folder[] = "/tmp/posetty-bench-XXXXXX";
    char *home = getcwd(NULL, 0);
    pt_error_set(error, PT_IO, "a file could not be written, or posetty failed");
    const bool is_inside = home && mkdtemp(folder) && chdir(folder) == 0;
    bool good = is_inside && measure_scripts(request) &&
                (!strstr("texture", request->rows) || measure_texture(error)) &&
                (!strstr("capture", request->rows) || measure_capture(error));
    for (int i = 0; is_inside && i < PT_COUNT_OF(FILES); i++) {
        unlink(FILES[i]);
    }
    good = is_inside && chdir(home) == 0 && rmdir(folder) == 0 && good;
    free(home);
    return good ? PT_OK : error->status;
}
