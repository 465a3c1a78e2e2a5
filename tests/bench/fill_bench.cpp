#include <CGAL/Constrained_Delaunay_triangulation_2.h>
#include <CGAL/Exact_predicates_inexact_constructions_kernel.h>
#include <CGAL/Triangulation_face_base_with_info_2.h>
#include <benchmark/benchmark.h>

#include "tests/bench/subject.h"

// Both start from the same outlines, one face at a time, and count the triangles that lie in the face.
namespace merlon {
namespace {

using Kernel = CGAL::Exact_predicates_inexact_constructions_kernel;
struct Mark {
    bool inside = false;
};
using FaceBase =
    CGAL::Constrained_triangulation_face_base_2<Kernel, CGAL::Triangulation_face_base_with_info_2<Mark, Kernel>>;
using Structure = CGAL::Triangulation_data_structure_2<CGAL::Triangulation_vertex_base_2<Kernel>, FaceBase>;
using Cdt = CGAL::Constrained_Delaunay_triangulation_2<Kernel, Structure, CGAL::Exact_predicates_tag>;

std::size_t merlonTriangles(const std::vector<Outline>& outlines) { return fill(outlines).corners.size() / 3; }

std::size_t cgalTriangles(const std::vector<Outline>& outlines) {
    Cdt cdt;
    std::vector<std::pair<Cdt::Vertex_handle, Cdt::Vertex_handle>> edges;
    Cdt::Face_handle hint;
    for (const Outline outline : outlines) {
        const std::size_t first = edges.size();
        for (const Point point : outline) {
            const Cdt::Vertex_handle vertex = cdt.insert({toUnits(point.x), toUnits(point.y)}, hint);
            hint = vertex->face();
            if (edges.size() > first) edges.back().second = vertex;
            edges.emplace_back(vertex, edges.size() > first ? edges[first].first : vertex);
        }
    }
    for (const auto& [from, to] : edges) cdt.insert_constraint(from, to);

    // The face is on the right of its outline, so one flood from there finds all of it.
    Cdt::Face_handle seed;
    int index = 0;
    if (cdt.dimension() < 2 || !cdt.is_edge(edges[0].first, edges[0].second, seed, index)) return 0;
    std::vector<Cdt::Face_handle> open{seed};
    std::size_t count = 0;
    while (!open.empty()) {
        const Cdt::Face_handle face = open.back();
        open.pop_back();
        if (std::exchange(face->info().inside, true)) continue;
        ++count;
        for (int side = 0; side < 3; ++side) {
            if (!face->is_constrained(side)) open.push_back(face->neighbor(side));
        }
    }
    return count;
}

void fillAll(benchmark::State& state, std::size_t (*triangulate)(const std::vector<Outline>&)) {
    std::vector<std::vector<Outline>> faces;
    for (const auto& [id, face] : map12().topology().faces()) {
        for (const Area& area : face->areas) faces.push_back(outlinesOf(area.rings));
    }
    std::size_t triangles = 0;
    while (state.KeepRunning()) {
        triangles = 0;
        for (const std::vector<Outline>& outlines : faces) triangles += triangulate(outlines);
        benchmark::DoNotOptimize(triangles);
    }
    state.counters["triangles"] = static_cast<double>(triangles);
}

void fillWithMerlon(benchmark::State& state) { fillAll(state, merlonTriangles); }
void fillWithCgal(benchmark::State& state) { fillAll(state, cgalTriangles); }

BENCHMARK(fillWithMerlon)->Unit(benchmark::kMicrosecond);
BENCHMARK(fillWithCgal)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace merlon
