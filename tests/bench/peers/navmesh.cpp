// Recast's usual steps, with the settings of its demo. One mesh serves every size of unit: in place
// of one erosion, each wall is ringed by areas that only smaller units may enter.
#include "navmesh.hpp"

#include "bench/crowd/need.h"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <span>

namespace {

constexpr int32_t VOXELS_PER_CELL = 5;
constexpr int32_t VOXELS_PER_SIZE = 2; // of a unit's radius
constexpr int32_t TILE_CELLS = 16;
constexpr int32_t TILE = TILE_CELLS * VOXELS_PER_CELL;
constexpr int32_t BORDER = 5;
constexpr float VOXEL = METRES_PER_CELL / VOXELS_PER_CELL;
constexpr float VOXEL_HEIGHT = 0.2F;
constexpr int32_t HEADROOM = 10;
constexpr int32_t CLIMB = 4;
static_assert(VOXELS_PER_SIZE == RADIUS_PER_SIZE * VOXELS_PER_CELL);

template <class T> auto owned(T *made, void (*release)(T *)) {
    need(made != nullptr, "out of memory");
    return std::unique_ptr<T, void (*)(T *)>(made, release);
}

void must(bool succeeded) { need(succeeded, "the navmesh could not be built"); }

std::array<float, 3> corner(int32_t x, int32_t y, float height) {
    return {VOXEL * static_cast<float>(x), height, VOXEL * static_cast<float>(y)};
}

// The id of an area is the size of the largest unit that fits there.
void lay_ground(rcContext &context, rcHeightfield &field, rp_cell origin,
                std::span<const rp_rect> walls, int32_t sizes) {
    const int32_t side = field.width;
    std::vector<uint8_t> fits(static_cast<size_t>(side) * static_cast<size_t>(side),
                              static_cast<uint8_t>(sizes));
    const auto fit_at = [&](int32_t x, int32_t y) -> uint8_t & {
        return fits[static_cast<size_t>(y) * static_cast<size_t>(side) + static_cast<size_t>(x)];
    };
    for (const rp_rect wall : walls)
        for (int32_t size = 1; size <= sizes; size++) {
            const int32_t margin = size * VOXELS_PER_SIZE;
            const int32_t left = wall.x * VOXELS_PER_CELL - origin.x;
            const int32_t top = wall.y * VOXELS_PER_CELL - origin.y;
            const int32_t right = std::min(side, left + wall.width * VOXELS_PER_CELL + margin);
            const int32_t bottom = std::min(side, top + wall.height * VOXELS_PER_CELL + margin);
            for (int32_t y = std::max(0, top - margin); y < bottom; y++)
                for (int32_t x = std::max(0, left - margin); x < right; x++)
                    fit_at(x, y) = std::min(fit_at(x, y), static_cast<uint8_t>(size - 1));
        }
    for (int32_t y = 0; y < side; y++)
        for (int32_t x = 0; x < side; x++)
            must(rcAddSpan(&context, field, x, y, 0, 1, fit_at(x, y), 1));
}

void trace_polygons(rcContext &context, rcHeightfield &field, rcPolyMesh &polygons) {
    constexpr int32_t LEAST_REGION = 0; // the rings round a wall are thin, and must stay
    constexpr int32_t MERGED_REGION = 20 * 20;
    constexpr float EDGE_ERROR =
        0.5F; // walls lie along the voxels, so there are no steps to smooth
    constexpr int32_t LONGEST_EDGE = 40;
    const auto compact = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
    must(rcBuildCompactHeightfield(&context, HEADROOM, CLIMB, field, *compact));
    must(rcBuildDistanceField(&context, *compact));
    must(rcBuildRegions(&context, *compact, BORDER, LEAST_REGION, MERGED_REGION));
    must(rcBuildContours(&context, *compact, EDGE_ERROR, LONGEST_EDGE, *contours));
    must(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons));
}

void add_tile(dtNavMesh &mesh, const rcPolyMesh &polygons, int32_t x, int32_t y) {
    for (int32_t i = 0; i < polygons.npolys; i++)
        polygons.flags[i] = static_cast<uint16_t>(room_for(polygons.areas[i] + 1) - 1);
    dtNavMeshCreateParams tile{};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyFlags = polygons.flags;
    tile.polyAreas = polygons.areas;
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.tileX = x;
    tile.tileY = y;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    tile.walkableHeight = AGENT_HEIGHT;
    tile.walkableRadius = VOXELS_PER_SIZE * VOXEL;
    tile.walkableClimb = CLIMB * VOXEL_HEIGHT;
    tile.cs = VOXEL;
    tile.ch = VOXEL_HEIGHT;
    tile.buildBvTree = true;
    unsigned char *data = nullptr;
    int bytes = 0;
    must(dtCreateNavMeshData(&tile, &data, &bytes));
    must(dtStatusSucceed(mesh.addTile(data, bytes, DT_TILE_FREE_DATA, 0, nullptr)));
}

} // namespace

Navmesh::Navmesh(const scene &job, int32_t largest_size)
    : walls(job.walls, job.walls + job.wall_count), sizes(largest_size),
      columns((job.width + TILE_CELLS - 1) / TILE_CELLS),
      rows((job.height + TILE_CELLS - 1) / TILE_CELLS) {
    constexpr int32_t THICK = 2 * TILE_CELLS;
    const int32_t across = job.width + 2 * THICK;
    walls.insert(walls.end(), {{-THICK, -THICK, across, THICK},
                               {-THICK, job.height, across, THICK},
                               {-THICK, 0, THICK, job.height},
                               {job.width, 0, THICK, job.height}});
    dtNavMeshParams layout{};
    layout.tileWidth = layout.tileHeight = TILE * VOXEL;
    layout.maxTiles = static_cast<int>(std::bit_ceil(static_cast<uint32_t>(columns * rows)));
    layout.maxPolys = (1 << 22) / layout.maxTiles; // the bits of a reference that they share
    must(dtStatusSucceed(mesh.init(&layout)));
    for (int32_t y = 0; y < rows; y++)
        for (int32_t x = 0; x < columns; x++) build_tile(x, y);
}

void Navmesh::add_wall(rp_rect wall) {
    walls.push_back(wall);
    const int32_t margin = (sizes * VOXELS_PER_SIZE + BORDER) / VOXELS_PER_CELL + 1;
    const int32_t right = std::min(columns - 1, (wall.x + wall.width + margin) / TILE_CELLS);
    const int32_t bottom = std::min(rows - 1, (wall.y + wall.height + margin) / TILE_CELLS);
    for (int32_t y = std::max(0, wall.y - margin) / TILE_CELLS; y <= bottom; y++)
        for (int32_t x = std::max(0, wall.x - margin) / TILE_CELLS; x <= right; x++)
            build_tile(x, y);
}

void Navmesh::build_tile(int32_t x, int32_t y) {
    constexpr int32_t SIDE = TILE + 2 * BORDER;
    const rp_cell origin = {x * TILE - BORDER, y * TILE - BORDER};
    rcContext context(false);
    const auto field = owned(rcAllocHeightfield(), rcFreeHeightField);
    const auto polygons = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    must(rcCreateHeightfield(&context, *field, SIDE, SIDE, corner(origin.x, origin.y, 0).data(),
                             corner(origin.x + SIDE, origin.y + SIDE, AGENT_HEIGHT).data(), VOXEL,
                             VOXEL_HEIGHT));
    lay_ground(context, *field, origin, walls, sizes);
    trace_polygons(context, *field, *polygons);
    if (const dtTileRef old = mesh.getTileRefAt(x, y, 0))
        must(dtStatusSucceed(mesh.removeTile(old, nullptr, nullptr)));
    if (polygons->npolys > 0) add_tile(mesh, *polygons, x, y);
}
