#include "io/output_kinds.h"

#include "image/gif.h"
#include "image/png.h"
#include "io/obj/obj_write.h"
#include "model/humanoid_role.h"
#include "os/file.h"

static const char *find(const pt_buffer *head, const char *text)
{
    return memmem(head->bytes, head->size, text, strlen(text));
}

static bool starts_with(const pt_buffer *head, const char *text)
{
    return head->size >= strlen(text) && memcmp(head->bytes, text, strlen(text)) == 0;
}

static bool is_own_glb(pt_buffer *head)
{
    return starts_with(head, "glTF") && find(head, "\"generator\":\"posetty\"");
}

/* BVH has no comments, so the mark is the layout: a tab before the root's offset, and a frame time with nine
 * decimals. */
static bool is_own_bvh(pt_buffer *head)
{
    const char *text = pt_buffer_text(head);
    const char *line = strstr(text, "\nFrame Time: ");
    const char *point = line ? strchr(line, '.') : NULL;
    return starts_with(head, "HIERARCHY\nROOT ") && strstr(text, "\n{\n\tOFFSET ") && point &&
           strspn(point + 1, "0123456789") == 9 && point[10] == '\n';
}

static bool is_own_obj(pt_buffer *head)
{
    return starts_with(head, PT_OBJ_FIRST_LINE);
}

static bool is_own_png(pt_buffer *head)
{
    return pt_png_read_origin(head->bytes, head->size).is_own;
}

static bool is_own_gif(pt_buffer *head)
{
    return starts_with(head, "GIF89a") && find(head, PT_GIF_COMMENT);
}

/* The comment is a box of the index, which ffmpeg is told to put first. */
static bool is_own_mp4(pt_buffer *head)
{
    static const char COMMENT[] = "\251cmt\0\0\0\027data\0\0\0\1\0\0\0\0posetty";
    return memmem(head->bytes, head->size, COMMENT, sizeof COMMENT - 1) != NULL;
}

static bool is_own_sheet_json(pt_buffer *head)
{
    return starts_with(head, "{\"frames\":") && find(head, "\"meta\":{\"app\":\"posetty\"");
}

/* Its first member is a role, unless it has none. */
static bool is_own_map(pt_buffer *head)
{
    static const char START[] = "{\n  \"";
    if (!starts_with(head, START)) {
        return strcmp(pt_buffer_text(head), "{\n}\n") == 0;
    }
    const char *name = pt_buffer_text(head) + (head->failed ? 0 : strlen(START));
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        const size_t length = strlen(pt_role_name(role).text);
        if (strncmp(name, pt_role_name(role).text, length) == 0 && strncmp(name + length, "\":\"", 3) == 0) {
            return true;
        }
    }
    return false;
}

static const struct {
    bool (*is_own)(pt_buffer *head);
    size_t head_size; /* within which the mark lies */
} MARKS[] = {
    [PT_OUTPUT_DOCUMENT] = {NULL, 0},
    [PT_OUTPUT_GLB] = {is_own_glb, 1 << 20},
    [PT_OUTPUT_BVH] = {is_own_bvh, 4 << 20},
    [PT_OUTPUT_OBJ] = {is_own_obj, 64},
    [PT_OUTPUT_PNG] = {is_own_png, PT_PNG_ORIGIN_BYTES},
    [PT_OUTPUT_GIF] = {is_own_gif, 1024},
    [PT_OUTPUT_MP4] = {is_own_mp4, 16 << 20},
    [PT_OUTPUT_SHEET_JSON] = {is_own_sheet_json, 256 << 20},
    [PT_OUTPUT_HUMANOID_MAP] = {is_own_map, 64},
};

bool pt_is_earlier_output(const char *path, pt_output_kind kind)
{
    pt_buffer head = {0};
    pt_file_read_head(path, MARKS[kind].head_size, &head);
    const bool is_own = head.size > 0 && MARKS[kind].is_own(&head);
    pt_buffer_release(&head);
    return is_own;
}
