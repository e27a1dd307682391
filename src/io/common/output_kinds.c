#include "io/common/output_kinds.h"

#include "model/humanoid_role.h"
#include "os/file.h"

/* A sheet's `meta` follows all of its frames. A map is known by its first member. */
enum { SHEET_JSON_HEAD_SIZE = 256 << 20, HUMANOID_MAP_HEAD_SIZE = 64 };

static bool starts_with(const pt_buffer *head, const char *text)
{
    return head->size >= strlen(text) && memcmp(head->bytes, text, strlen(text)) == 0;
}

static bool is_sheet_json(const pt_buffer *head)
{
    static const char META[] = "\"meta\":{\"app\":\"posetty\"";
    return starts_with(head, "{\"frames\":") && memmem(head->bytes, head->size, META, strlen(META));
}

/* The first member is a role, unless the map is empty. */
static bool is_humanoid_map(pt_buffer *head)
{
    static const char START[] = "{\n  \"";
    if (!starts_with(head, START)) {
        return starts_with(head, "{\n}");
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

const char *pt_output_required_content(pt_output_kind kind)
{
    if (kind == PT_OUTPUT_SHEET_JSON) {
        return "a sprite sheet's JSON";
    }
    return kind == PT_OUTPUT_HUMANOID_MAP ? "a humanoid map" : NULL;
}

bool pt_output_has_required_content(const char *path, pt_output_kind kind)
{
    if (!pt_output_required_content(kind)) {
        return true;
    }
    const bool is_sheet = kind == PT_OUTPUT_SHEET_JSON;
    pt_buffer head = {0};
    pt_file_read_head(path, is_sheet ? SHEET_JSON_HEAD_SIZE : HUMANOID_MAP_HEAD_SIZE, &head);
    const bool has_content = is_sheet ? is_sheet_json(&head) : is_humanoid_map(&head);
    pt_buffer_release(&head);
    return has_content;
}
