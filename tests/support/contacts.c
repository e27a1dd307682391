#include "support/contacts.h"

pt_vec3 head_at(fixture *at, const char *joint, float time)
{
    at->editor.time = time;
    return fixture_head(at, joint);
}

pt_quat rotation_at(fixture *at, const char *joint, float time)
{
    at->editor.time = time;
    return fixture_rotation(at, joint);
}

float wander(fixture *at, const char *joint, float first, float last)
{
    const pt_vec3 start = head_at(at, joint, first);
    float farthest = 0;
    for (int step = 1; step <= 97; step++) {
        const pt_vec3 head = head_at(at, joint, first + (last - first) * (float)step / 97);
        farthest = pt_maxf(farthest, pt_vec3_distance(head, start));
    }
    return farthest;
}

float longest_step(fixture *at, const char *joint, float first, float last)
{
    pt_vec3 previous = head_at(at, joint, first);
    float longest = 0;
    for (int step = 1; first + 0.01F * (float)step <= last; step++) {
        const pt_vec3 head = head_at(at, joint, first + 0.01F * (float)step);
        longest = pt_maxf(longest, pt_vec3_distance(head, previous));
        previous = head;
    }
    return longest;
}

int contact_count(const fixture *at)
{
    const pt_contact *contacts = pt_editor_action(&at->editor)->contacts;
    int count = 0;
    for (int i = 0; i < pt_count(contacts); i++) {
        count += pt_contact_length(&contacts[i]) > 0;
    }
    return count;
}
