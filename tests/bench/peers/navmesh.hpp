// A scene's ground as a tiled navmesh, built by Recast. Lengths are in metres.
#ifndef TESTS_BENCH_PEERS_NAVMESH_HPP
#define TESTS_BENCH_PEERS_NAVMESH_HPP

#include "bench/crowd/scene.h"

#include <DetourNavMesh.h>

#include <vector>

// Gives the smallest unit the radius of an agent in Recast's demo, 0.6 m.
constexpr float METRES_PER_CELL = 1.5F;
constexpr float AGENT_HEIGHT = 2;

// The flag of the polygons that a unit of this size may stand on.
constexpr uint16_t room_for(int32_t size) { return static_cast<uint16_t>(1U << (size - 1)); }

class Navmesh {
  public:
    Navmesh(const scene &job, int32_t largest_size);
    // Rebuilds only the tiles that it touches.
    void add_wall(rp_rect wall);
    dtNavMesh *get() { return &mesh; }

  private:
    void build_tile(int32_t x, int32_t y);

    dtNavMesh mesh;
    std::vector<rp_rect> walls; // the map's edges too
    int32_t sizes, columns, rows;
};

#endif
