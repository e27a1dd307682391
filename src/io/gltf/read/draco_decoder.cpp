#include "io/gltf/read/draco_decoder.h"

#include <new>

#include <draco/compression/decode.h>

#include "base/limits.h"
#include "io/gltf/constants.h"

namespace
{

int component_of(draco::DataType type)
{
    switch (type) {
    case draco::DT_INT8:
        return PT_GLTF_BYTE;
    case draco::DT_UINT8:
        return PT_GLTF_UNSIGNED_BYTE;
    case draco::DT_INT16:
        return PT_GLTF_SHORT;
    case draco::DT_UINT16:
        return PT_GLTF_UNSIGNED_SHORT;
    case draco::DT_INT32:
    case draco::DT_UINT32:
        return PT_GLTF_UNSIGNED_INT;
    case draco::DT_FLOAT32:
        return PT_GLTF_FLOAT;
    default:
        return 0;
    }
}

void append_attribute(const draco::PointAttribute &attribute, uint32_t vertex_count, pt_buffer *decoded)
{
    const size_t element_size =
        attribute.num_components() * static_cast<size_t>(draco::DataTypeLength(attribute.data_type()));
    const pt_draco_attribute header = {attribute.unique_id(), attribute.num_components(),
                                       component_of(attribute.data_type()), attribute.normalized() ? 1 : 0,
                                       element_size * vertex_count};
    pt_buffer_append(decoded, &header, sizeof header);
    for (draco::PointIndex vertex(0); vertex < vertex_count; ++vertex) {
        pt_buffer_append(decoded, attribute.GetAddressOfMappedIndex(vertex), element_size);
    }
}

void append_mesh(const draco::Mesh &mesh, pt_buffer *decoded)
{
    const pt_draco_mesh header = {
        {}, static_cast<int>(mesh.num_points()), static_cast<int>(mesh.num_faces()), mesh.num_attributes()};
    pt_buffer_append(decoded, &header, sizeof header);
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        const draco::Mesh::Face &corners = mesh.face(face);
        const uint32_t indices[3] = {corners[0].value(), corners[1].value(), corners[2].value()};
        pt_buffer_append(decoded, indices, sizeof indices);
    }
    for (int i = 0; i < mesh.num_attributes(); i++) {
        append_attribute(*mesh.attribute(i), mesh.num_points(), decoded);
    }
}

pt_status decode(const uint8_t *bytes, size_t size, draco::Mesh *mesh, pt_error *error)
{
    draco::DecoderBuffer input;
    input.Init(reinterpret_cast<const char *>(bytes), size);
    const draco::Status status = draco::Decoder().DecodeBufferToGeometry(&input, mesh);
    if (status.code() == draco::Status::UNKNOWN_VERSION ||
        status.code() == draco::Status::UNSUPPORTED_VERSION) {
        return pt_fail(error, PT_UNSUPPORTED,
                       "its Draco data is of a version that this build's library does not read");
    }
    if (!status.ok()) {
        return pt_fail(error, PT_BAD_INPUT, "its Draco data is damaged (%s)", status.error_msg());
    }
    if (mesh->num_points() > PT_MAX_VERTICES || mesh->num_faces() > PT_MAX_TRIANGLES) {
        return pt_fail(error, PT_BAD_INPUT, "it is past the limit of %d vertices or %d triangles",
                       PT_MAX_VERTICES, PT_MAX_TRIANGLES);
    }
    return PT_OK;
}

} // namespace

void pt_draco_decode(const uint8_t *bytes, size_t size, pt_buffer *decoded)
{
    pt_draco_mesh failure = {};
    try {
        draco::Mesh mesh;
        if (decode(bytes, size, &mesh, &failure.error) == PT_OK) {
            append_mesh(mesh, decoded);
            return;
        }
    } catch (const std::bad_alloc &) {
        pt_error_set(&failure.error, PT_NO_MEMORY, "its Draco data asks for more memory than there is");
    }
    pt_buffer_append(decoded, &failure, sizeof failure);
}
