#include "anim/face/names.h"

#include <stdio.h>
#include <strings.h>

#include "base/text.h"

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool is_capital(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

static bool is_small(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

/* Whether what follows a dot is a side or a number, as in "blink.L" and "smile.001", and so no name. */
static bool is_suffix(const char *text)
{
    char word[8];
    snprintf(word, sizeof word, "%.*s", (int)strcspn(text, "."), text);
    return !*text || is_digit(*text) || pt_text_choice(word, "l|r|left|right") >= 0;
}

/* Skips a deformer's or a mesh's name ("blendShape1.", "head:", Daz's "Genesis8__"), VRoid's model number
 * before "Fcl_", and Character Creator's serial number ("A14_"). */
static const char *without_prefix(const char *name)
{
    const char *start = name;
    for (const char *at = name; *at; at++) {
        if (strchr(".:|", *at) && !is_suffix(at + 1)) {
            start = at + 1;
        } else if (strncmp(at, "__", 2) == 0 && !is_suffix(at + 2)) {
            start = at + 2;
        } else if (strncmp(at, "Fcl_", 4) == 0) {
            start = at;
        }
    }
    const bool has_serial =
        is_capital(start[0]) && is_digit(start[1]) && is_digit(start[2]) && start[3] == '_' && start[4];
    return has_serial ? start + 4 : start;
}

/* "left" or "right" if the name's last letter stands for that, as in "blink_l" and "blinkR"; otherwise NULL.
 */
static const char *side_of_last_letter(const char *name, size_t length)
{
    if (length < 3 ||
        !(strchr("._- ", name[length - 2]) || (is_small(name[length - 2]) && is_capital(name[length - 1])))) {
        return NULL;
    }
    if (strchr("lL", name[length - 1])) {
        return "left";
    }
    return strchr("rR", name[length - 1]) ? "right" : NULL;
}

pt_shape_key pt_shape_key_of(const char *name)
{
    const char *start = without_prefix(name);
    const char *side = side_of_last_letter(start, strlen(start));
    const size_t length = strlen(start) - (side != NULL);
    pt_shape_key key;
    size_t used = 0;
    for (size_t i = 0; i < length && used + sizeof "right" < sizeof key.text; i++) {
        if (!strchr("._- ", start[i])) {
            key.text[used++] = (char)(is_capital(start[i]) ? start[i] - 'A' + 'a' : start[i]);
        }
    }
    snprintf(key.text + used, sizeof key.text - used, "%s", side ? side : "");
    return key;
}

const char *pt_expression_preset(const char *name)
{
    /* In VRM 1.0, and in VRM 0. */
    static const char *const PRESETS[][2] = {
        {"happy", "joy"},
        {"angry", "angry"},
        {"sad", "sorrow"},
        {"relaxed", "fun"},
        {"surprised", "surprised"},
        {"aa", "a"},
        {"ih", "i"},
        {"ou", "u"},
        {"ee", "e"},
        {"oh", "o"},
        {"blink", "blink"},
        {"blinkLeft", "blink_l"},
        {"blinkRight", "blink_r"},
        {"lookUp", "lookup"},
        {"lookDown", "lookdown"},
        {"lookLeft", "lookleft"},
        {"lookRight", "lookright"},
        {"neutral", "neutral"},
    };
    for (int i = 0; i < PT_COUNT_OF(PRESETS); i++) {
        if (strcasecmp(name, PRESETS[i][0]) == 0 || strcasecmp(name, PRESETS[i][1]) == 0) {
            return PRESETS[i][0];
        }
    }
    return NULL;
}

static bool has_key(const char *name, const pt_shape_key *key)
{
    return name && strcmp(pt_shape_key_of(name).text, key->text) == 0;
}

int pt_face_match_expression(const pt_face *face, const char *name)
{
    const char *preset = pt_expression_preset(name);
    int found = pt_face_find_expression(face, name);
    if (found < 0 && preset) {
        found = pt_face_find_expression(face, preset);
    }
    const pt_shape_key key = pt_shape_key_of(name);
    for (int i = 0; found < 0 && i < pt_face_expression_count(face); i++) {
        const pt_expression *own = &face->expressions[i];
        const bool is_same_preset = preset && pt_expression_preset(own->name) == preset;
        found = is_same_preset || has_key(own->name, &key) || has_key(own->label, &key) ? i : -1;
    }
    return found;
}

const char *pt_bindings_match_morph(const pt_binding *bindings, const char *name)
{
    const pt_shape_key key = pt_shape_key_of(name);
    const char *similar = NULL;
    for (int i = 0; i < pt_count(bindings); i++) {
        for (int morph = 0; morph < pt_count(bindings[i].morph_weights); morph++) {
            const char *own = pt_mesh_morph_name(bindings[i].mesh, morph);
            if (own && strcmp(own, name) == 0) {
                return own;
            }
            similar = !similar && has_key(own, &key) ? own : similar;
        }
    }
    return similar;
}
