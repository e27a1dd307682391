#include "io/gltf/vrm_roles.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "rig/side_names.h"

/* Version 0 calls the thumb's joints as it does the fingers'. */
static pt_role role_in_version_0(const char *name)
{
    const pt_side side = pt_name_side(name) < 0 ? PT_RIGHT : PT_LEFT;
    if (strstr(name, "ThumbProximal") || strstr(name, "ThumbIntermediate")) {
        return pt_finger_role(side, PT_THUMB, strstr(name, "Intermediate") != NULL);
    }
    return pt_role_named(name);
}

pt_role pt_vrm_role_of(const cJSON *entry)
{
    const char *old_name = cJSON_GetStringValue(pt_json_member(entry, "bone"));
    return entry->string ? pt_role_named(entry->string) : role_in_version_0(old_name ? old_name : "");
}

pt_choice_name pt_vrm_role_name(pt_role role, int version)
{
    const pt_side side = pt_role_side(role);
    pt_choice_name name = pt_role_name(role);
    for (int knuckle = 0; version == 0 && knuckle < 2; knuckle++) {
        if (role == pt_finger_role(side, PT_THUMB, knuckle)) {
            snprintf(name.text, sizeof name.text, "%sThumb%s", side == PT_LEFT ? "left" : "right",
                     knuckle == 0 ? "Proximal" : "Intermediate");
        }
    }
    name.text[0] = (char)tolower((unsigned char)name.text[0]);
    return name;
}

cJSON *pt_vrm_extension(const cJSON *root)
{
    const cJSON *extensions = pt_json_get(root, "extensions");
    cJSON *newer = pt_json_get(extensions, "VRMC_vrm");
    return newer ? newer : pt_json_get(extensions, "VRM");
}
