#include "core/export/model/stl.h"

#include "core/formats/bytes.h"

namespace merlon {

std::string writeStl(const Scene& scene, double unitsPerMetre, double terrainError) {
    std::string triangles;
    std::uint32_t count = 0;
    const auto add = [&](const std::vector<Batch>& batches) {
        for (const Batch& batch : batches) {
            const auto corner = [&](std::size_t i) {
                const auto [x, y, z] = batch.positions[batch.indices[i]];
                return Vector3(x, 0 - z, y);
            };
            for (std::size_t i = 0; i < batch.indices.size(); i += 3, ++count) {
                const Vector3 normal = crossed(corner(i + 1) - corner(i), corner(i + 2) - corner(i)).normalized();
                for (const Vector3& each : {normal, corner(i), corner(i + 1), corner(i + 2)})
                    appendBytes(triangles, floatsOf(each));
                appendBytes<std::uint16_t>(triangles, 0);
            }
        }
    };
    add(batchesOf(scene, unitsPerMetre, terrainError));
    for (const auto& [id, prop] : scene.props().all()) {
        if (prop.hasModel()) add(batchesOf(*prop.mesh, prop.pose, prop.tint, unitsPerMetre));
    }
    std::string header = "Merlon";
    header.resize(80);
    appendBytes(header, count);
    return header + triangles;
}

}  // namespace merlon
