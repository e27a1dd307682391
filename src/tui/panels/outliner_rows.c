#include "tui/panels/outliner_rows.h"

#include <string.h>

#include "commands/joint_arguments.h"
#include "editor/selection.h"
#include "eval/action_scope.h"
#include "eval/animate.h"
#include "rig/limb.h"

typedef struct row_builder {
    const pt_editor *editor;
    pt_buffer rows; /* of the current section */
    pt_outliner_section section;
} row_builder;

static void add(row_builder *job, int index, int part)
{
    const pt_outliner_row row = {job->section, index, part};
    pt_buffer_append(&job->rows, &row, sizeof row);
}

static void list_objects(row_builder *job)
{
    for (int object = 0; object < pt_count(job->editor->document->objects); object++) {
        add(job, object, 0);
    }
}

static void list_meshes(row_builder *job)
{
    const pt_editor *editor = job->editor;
    const pt_document *animated = pt_document_at_time(editor->document, editor->time);
    const pt_binding *bindings = animated ? animated->objects[editor->selection.object].bindings : NULL;
    for (int i = 0; i < pt_count(bindings); i++) {
        add(job, i, bindings[i].hidden);
    }
    pt_block_release(animated);
}

static void list_constraints(row_builder *job)
{
    const pt_joint_settings *joints = pt_editor_object(job->editor)->joints;
    for (int joint = 0; joint < pt_count(joints); joint++) {
        for (int i = 0; i < pt_count(joints[joint].constraints); i++) {
            if (pt_constraint_is_active(job->editor->document,
                                        (pt_bone_handle){job->editor->selection.object, joint}, i)) {
                add(job, joint, i);
            }
        }
    }
}

static void list_groups(row_builder *job)
{
    const pt_object *object = pt_editor_object(job->editor);
    pt_arena scratch = {0};
    bool *has_group = pt_arena_allocate_zeroed(&scratch, pt_count(object->joints), sizeof *has_group);
    for (int i = 0; has_group && i < pt_count(object->bindings); i++) {
        for (int k = 0; k < pt_count(object->bindings[i].groups); k++) {
            has_group[pt_armature_find(object->armature, object->bindings[i].groups[k].bone)] = true;
        }
    }
    for (int bone = 0; has_group && bone < pt_count(object->joints); bone++) {
        if (has_group[bone] && object->armature->bones[bone].is_joint) {
            add(job, bone, 0);
        }
    }
    pt_arena_release(&scratch);
}

static void list_actions(row_builder *job)
{
    for (int action = 0; action < pt_count(job->editor->document->actions); action++) {
        add(job, action, 0);
    }
}

/* Detail joints show only near the active joint, so that fingers do not fill the list. */
static void list_joints(row_builder *job)
{
    const pt_editor *editor = job->editor;
    const pt_armature *armature = pt_editor_object(editor)->armature;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const int parent = armature->bones[bone].parent_joint;
        if (armature->bones[bone].is_joint &&
            (parent == PT_NO_BONE || !pt_joint_is_detail(armature, bone) ||
             pt_armature_is_above(armature, parent, editor->selection.joint) ||
             pt_selection_contains(&editor->selection, bone))) {
            add(job, bone, 0);
        }
    }
}

pt_outliner_rows pt_outliner_rows_list(const pt_editor *editor, const bool *folded)
{
    static void (*const LISTERS[PT_SECTION_COUNT])(row_builder *) = {
        list_objects, list_meshes, list_constraints, list_groups, list_actions, list_joints};
    pt_outliner_rows list = {0};
    row_builder job = {.editor = editor};
    for (job.section = 0; job.section < PT_SECTION_COUNT; job.section++) {
        pt_buffer_clear(&job.rows);
        LISTERS[job.section](&job);
        const int count = job.section == PT_SECTION_ARMATURE
                              ? pt_armature_joint_count(pt_editor_object(editor)->armature)
                              : (int)(job.rows.size / sizeof(pt_outliner_row));
        const pt_outliner_row heading = {job.section, PT_HEADING, count};
        pt_buffer_append(&list.rows, &heading, sizeof heading);
        if (!folded[job.section] && job.rows.size > 0) {
            pt_buffer_append(&list.rows, job.rows.bytes, job.rows.size);
        }
    }
    pt_buffer_release(&job.rows);
    list.count = (int)(list.rows.size / sizeof(pt_outliner_row));
    return list;
}

pt_outliner_row pt_outliner_row_at(const pt_outliner_rows *list, int index)
{
    pt_outliner_row row;
    memcpy(&row, list->rows.bytes + (size_t)index * sizeof row, sizeof row);
    return row;
}

/* The name without a prefix such as "mixamorig:". */
static const char *short_name(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon && colon[1] ? colon + 1 : name;
}

static void describe_joint(const pt_editor *editor, int joint, const pt_joint_target *target, int columns,
                           pt_buffer *text)
{
    const pt_object *object = pt_editor_object(editor);
    const int indent = pt_min(pt_chain_longest(object->armature, joint), columns / 3);
    const bool marked = joint != editor->selection.joint && pt_selection_contains(&editor->selection, joint);
    pt_buffer_printf(text, "%*s%s%s%s%s", indent, "", marked ? "*" : "",
                     short_name(object->armature->bones[joint].name), target->pin.has_position ? " pin" : "",
                     target->frozen ? " frozen" : "");
    pt_buffer_append_text(text, object->joints[joint].spring ? " spring" : "");
    const pt_bone *bone = &object->armature->bones[joint];
    const pt_choice_name role = pt_role_name(bone->role);
    const bool fits = (int)(text->size + strlen(" @") + strlen(role.text)) <= columns;
    if (bone->role != PT_ROLE_NONE && fits && strcmp(role.text, short_name(bone->name)) != 0) {
        pt_buffer_printf(text, " @%s", role.text);
    }
}

static void describe_object(const pt_object *object, pt_buffer *text)
{
    pt_buffer_append_text(text, object->name);
    if (object->parent.object) {
        pt_buffer_printf(text, " on %s",
                         object->parent.bone ? short_name(object->parent.bone) : object->parent.object);
    }
}

static void describe_constraint(const pt_object *object, pt_outliner_row row, pt_buffer *text)
{
    const pt_constraint *constraint = &object->joints[row.index].constraints[row.part];
    pt_buffer_printf(text, "%s: %s ", short_name(object->armature->bones[row.index].name), constraint->name);
    pt_bone_reference_write(text, &constraint->target);
}

void pt_outliner_row_label(const pt_editor *editor, const pt_joint_target *targets, pt_outliner_row row,
                           int columns, pt_buffer *text)
{
    static const char *const TITLES[PT_SECTION_COUNT] = {"Objects",       "Meshes",  "Pose constraints",
                                                         "Vertex groups", "Actions", "Armature"};
    const pt_object *object = pt_editor_object(editor);
    if (row.index == PT_HEADING) {
        pt_buffer_printf(text, "%s %d", TITLES[row.section], row.part);
    } else if (row.section == PT_SECTION_OBJECTS) {
        describe_object(&editor->document->objects[row.index], text);
    } else if (row.section == PT_SECTION_MESHES) {
        pt_buffer_printf(text, "[%c] %s", row.part ? ' ' : 'x', short_name(object->bindings[row.index].node));
    } else if (row.section == PT_SECTION_POSE) {
        describe_constraint(object, row, text);
    } else if (row.section == PT_SECTION_GROUPS) {
        pt_buffer_append_text(text, short_name(object->armature->bones[row.index].name));
    } else if (row.section == PT_SECTION_ACTIONS) {
        pt_buffer_append_text(text, editor->document->actions[row.index].name);
    } else {
        describe_joint(editor, row.index, pt_joint_target_at(targets, row.index), columns, text);
    }
}

bool pt_outliner_row_is_active(const pt_editor *editor, pt_outliner_row row)
{
    if (row.index == PT_HEADING || row.section == PT_SECTION_MESHES) {
        return false;
    }
    if (row.section == PT_SECTION_OBJECTS) {
        return row.index == editor->selection.object;
    }
    return row.index ==
           (row.section == PT_SECTION_ACTIONS ? pt_editor_object(editor)->action : editor->selection.joint);
}

static void add_command(pt_buffer *lines, const char *command, const char *name)
{
    pt_buffer_append_text(lines, command);
    if (name) {
        pt_word_quote(lines, name);
    }
    pt_buffer_append(lines, "", 1);
}

void pt_outliner_row_commands(const pt_editor *editor, pt_outliner_row row, pt_buffer *lines)
{
    const pt_object *object = pt_editor_object(editor);
    if (row.section == PT_SECTION_OBJECTS) {
        add_command(lines, "object ", editor->document->objects[row.index].name);
    } else if (row.section == PT_SECTION_MESHES) {
        add_command(lines, row.part ? "mesh show " : "mesh hide ", object->bindings[row.index].node);
    } else if (row.section == PT_SECTION_ACTIONS) {
        add_command(lines, "action ", editor->document->actions[row.index].name);
    } else {
        add_command(lines, "select ", object->armature->bones[row.index].name);
    }
    if (row.section == PT_SECTION_GROUPS) {
        add_command(lines, "mode weights", NULL);
    } else if (row.section == PT_SECTION_POSE) {
        add_command(lines, "type constraint ", object->joints[row.index].constraints[row.part].name);
    }
}
