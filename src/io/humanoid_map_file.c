#include "io/humanoid_map_file.h"

#include "io/common/json_read.h"
#include "io/common/json_write.h"
#include "os/file.h"

static void write_map(const pt_bone_map *map, const pt_armature *armature, const char *before_each,
                      pt_buffer *json)
{
    const char *separator = "";
    for (pt_role role = PT_ROLE_ROOT; role < PT_ROLE_COUNT; role++) {
        if (map->joints[role] != PT_NO_BONE) {
            pt_buffer_printf(json, "%s%s\"%s\":", separator, before_each, pt_role_name(role).text);
            pt_json_write_text(json, armature->bones[map->joints[role]].name);
            separator = ",";
        }
    }
}

void pt_bone_map_write_if_humanoid(const pt_armature *armature, pt_buffer *json)
{
    const pt_bone_map map = pt_bone_map_of(armature);
    pt_buffer_append_text(json, "{");
    if (pt_bone_map_is_humanoid(&map, armature)) {
        write_map(&map, armature, "", json);
    }
    pt_buffer_append_text(json, "}");
}

pt_status pt_bone_map_save(const pt_armature *armature, const pt_destination *destination, pt_error *error)
{
    const pt_bone_map map = pt_bone_map_of(armature);
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{");
    write_map(&map, armature, "\n  ", &json);
    pt_buffer_append_text(&json, "\n}\n");
    const pt_status status = pt_destination_write(destination, &json, error);
    pt_buffer_release(&json);
    return status;
}

static pt_status read_entry(pt_bone_map *map, const pt_armature *armature, const cJSON *entry,
                            const pt_reporter *warnings, pt_error *error)
{
    pt_role role = PT_ROLE_NONE;
    if (pt_role_find(entry->string, &role, error) != PT_OK) {
        return error->status;
    }
    if (!cJSON_IsString(entry)) {
        return pt_fail(error, PT_BAD_INPUT, "%s must be a joint's name in quotes", entry->string);
    }
    const int bone = pt_armature_find(armature, entry->valuestring);
    if (bone != PT_NO_BONE && armature->bones[bone].is_joint) {
        map->joints[role] = bone;
    } else if (pt_role_is_required(role)) {
        return pt_fail(error, PT_BAD_INPUT, "%s is \"%s\", which is no joint of this rig", entry->string,
                       entry->valuestring);
    } else {
        pt_report(warnings, "leaving out %s: this rig has no joint \"%s\"", entry->string,
                  entry->valuestring);
    }
    return PT_OK;
}

pt_status pt_bone_map_load(pt_bone_map *map, const pt_armature *armature, const char *path,
                           const pt_reporter *warnings, pt_error *error)
{
    pt_buffer text = {0};
    pt_json json = {0};
    if (pt_file_read(path, &text, error) != PT_OK) {
        pt_buffer_release(&text);
        return error->status;
    }
    *map = pt_bone_map_empty();
    pt_status status = pt_json_parse(&json, pt_buffer_text(&text), text.size, error);
    for (const cJSON *entry = status == PT_OK ? json.root->child : NULL; entry && status == PT_OK;
         entry = entry->next) {
        status = read_entry(map, armature, entry, warnings, error);
    }
    if (status == PT_OK) {
        status = pt_bone_map_check(map, armature, error);
    }
    if (status != PT_OK) {
        pt_error_locate(error, "%s", path);
    }
    pt_json_release(&json);
    pt_buffer_release(&text);
    return status;
}
