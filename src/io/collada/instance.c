/* Follows an instance through its controllers to its geometry. */
#include "io/collada/reader.h"

enum { MAX_CONTROLLERS = 16 }; /* stacked on one geometry */

pt_collada_instance pt_collada_resolve_instance(const pt_collada_reader *reader,
                                                const pt_xml_element *instance)
{
    pt_collada_instance found = {0};
    const pt_xml_element *link = instance;
    for (int depth = 0; link && !found.geometry && depth < MAX_CONTROLLERS; depth++) {
        const char *attribute = link == instance ? "url" : "source";
        const pt_xml_element *controller = pt_xml_resolve(reader->xml, link, attribute, "controller");
        if (!controller || !pt_xml_is(link, "instance_controller")) {
            found.geometry = pt_xml_resolve(reader->xml, link, attribute, "geometry");
        }
        const pt_xml_element *skin = found.geometry ? NULL : pt_xml_child(controller, "skin");
        const pt_xml_element *morph = found.geometry ? NULL : pt_xml_child(controller, "morph");
        found.skin = found.skin ? found.skin : skin;
        found.morph = found.morph ? found.morph : morph;
        link = skin ? skin : morph;
    }
    return found;
}
