/* The entries of a VRM's table of humanoid bones. Version 0 has an array of them and version 1 an object. */
#ifndef PT_IO_GLTF_VRM_ROLES_H
#define PT_IO_GLTF_VRM_ROLES_H

#include "io/common/json_edit.h"
#include "model/humanoid_role.h"

/* The role of an entry; PT_ROLE_NONE if the humanoid profile has no such role. */
pt_role pt_vrm_role_of(const cJSON *entry);

pt_choice_name pt_vrm_role_name(pt_role role, int version);

/* A root's VRM extension, of either version, or NULL. */
cJSON *pt_vrm_extension(const cJSON *root);

#endif
