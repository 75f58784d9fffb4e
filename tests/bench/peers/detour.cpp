// DetourCrowd against replan's crowd, on the scenes of bench_crowd and with its options.
// Building the navmesh, and rebuilding it round new buildings, is not timed.
#include "bench/crowd/contest.h"
#include "bench/crowd/need.h"
#include "navmesh.hpp"

#include <DetourCommon.h>
#include <DetourCrowd.h>

#include <algorithm>
#include <array>
#include <span>

namespace {

// These are an agent's in Recast's demo. A tick is as long as makes that speed the scenes'.
constexpr float TOP_SPEED = 3.5F;
constexpr float ACCELERATION = 8;
constexpr float TICK_SECONDS = static_cast<float>(SPEED) * METRES_PER_CELL / TOP_SPEED;

// Its grid of neighbours numbers four entries for each agent in 16 bits.
constexpr uint32_t MOST_AGENTS = UINT16_MAX / 4;
constexpr int LONGEST_CORRIDOR = 255;
constexpr int SEARCH_NODES = UINT16_MAX;

struct Settings {
    float sight;                     // how far an agent looks for others, in radii
    uint8_t divisions, rings, depth; // of the velocities that it samples
};

using Point = std::array<float, 3>;

Point in_metres(spot at) {
    return {METRES_PER_CELL * static_cast<float>(at.x), 0,
            METRES_PER_CELL * static_cast<float>(at.y)};
}

float radius_of(int32_t size) {
    return METRES_PER_CELL * static_cast<float>(RADIUS_PER_SIZE * size);
}

int32_t largest_size(const scene &job) {
    return std::ranges::max(std::span(job.units, job.unit_count), {}, &recruit::size).size;
}

class Detour {
  public:
    Detour(const scene &job, const Settings &settings) : ground(job, largest_size(job)) {
        const float widest = radius_of(largest_size(job));
        need(crowd.init(static_cast<int>(job.unit_count), widest, ground.get()) &&
                 dtStatusSucceed(query.init(ground.get(), SEARCH_NODES)),
             "DetourCrowd could not start");
        for (int32_t size = 1; size <= SIZES; size++)
            crowd.getEditableFilter(size - 1)->setIncludeFlags(room_for(size));
        dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
        avoidance.velBias = 0.5F;
        avoidance.adaptiveDivs = settings.divisions;
        avoidance.adaptiveRings = settings.rings;
        avoidance.adaptiveDepth = settings.depth;
        crowd.setObstacleAvoidanceParams(0, &avoidance);
        for (const recruit &unit : std::span(job.units, job.unit_count))
            enlist(unit, settings, widest);
    }

    void build(rp_rect site) { sites.push_back(site); }

    void prepare() {
        for (const rp_rect site : sites) ground.add_wall(site);
        sites.clear();
    }

    void tick() {
        for (int i = 0; i < crowd.getAgentCount(); i++) {
            dtCrowdAgent &agent = *crowd.getEditableAgent(i);
            if (agent.targetState == DT_CROWDAGENT_TARGET_REQUESTING ||
                agent.targetState == DT_CROWDAGENT_TARGET_WAITING_FOR_QUEUE)
                find_path(agent);
        }
        crowd.update(TICK_SECONDS, nullptr);
    }

    spot position(uint32_t unit) {
        const float *const at = crowd.getAgent(static_cast<int>(unit))->npos;
        return {at[0] / METRES_PER_CELL, at[2] / METRES_PER_CELL};
    }

  private:
    void enlist(const recruit &unit, const Settings &settings, float widest) {
        dtCrowdAgentParams body{};
        body.radius = radius_of(unit.size);
        body.height = AGENT_HEIGHT;
        body.maxAcceleration = ACCELERATION;
        body.maxSpeed = TOP_SPEED;
        // A small agent must see a large one before they touch.
        body.collisionQueryRange =
            std::max(settings.sight * body.radius, 1.5F * (body.radius + widest));
        body.pathOptimizationRange = 30 * body.radius;
        body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                           DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
        body.queryFilterType = static_cast<uint8_t>(unit.size - 1);
        const int agent = crowd.addAgent(in_metres(unit.start).data(), &body);
        need(agent >= 0 && crowd.getAgent(agent)->state == DT_CROWDAGENT_STATE_WALKING,
             "a unit is off the navmesh");
        if (unit.order == NO_ORDER) return;
        dtPolyRef polygon = 0;
        Point aim{};
        query.findNearestPoly(in_metres(unit.aim).data(), crowd.getQueryHalfExtents(),
                              crowd.getFilter(body.queryFilterType), &polygon, aim.data());
        need(crowd.requestMoveTarget(agent, polygon, aim.data()), "a goal is off the navmesh");
    }

    // Its own queue takes 100 steps of search a tick in all, so most of an army would wait out the
    // scene. This does the queue's work at once, as replan does without a budget.
    void find_path(dtCrowdAgent &agent) {
        std::array<dtPolyRef, LONGEST_CORRIDOR> path{};
        int count = 0;
        query.findPath(agent.corridor.getFirstPoly(), agent.targetRef, agent.npos, agent.targetPos,
                       crowd.getFilter(agent.params.queryFilterType), path.data(), &count,
                       LONGEST_CORRIDOR);
        if (count == 0) return;
        const dtPolyRef last = path[static_cast<size_t>(count) - 1];
        Point end{};
        dtVcopy(end.data(), agent.targetPos);
        agent.partial = last != agent.targetRef;
        if (agent.partial) query.closestPointOnPoly(last, agent.targetPos, end.data(), nullptr);
        agent.corridor.setCorridor(end.data(), path.data(), count);
        agent.boundary.reset();
        agent.targetState = DT_CROWDAGENT_TARGET_VALID;
        agent.targetReplanTime = 0;
    }

    Navmesh ground;
    dtNavMeshQuery query;
    dtCrowd crowd;
    std::vector<rp_rect> sites; // that the navmesh has yet to learn of
};

mover detour_mover(const char *name, const Settings &with) {
    return {
        .name = name,
        .settings = &with,
        .begin = [](const scene *job, const void *settings) -> void * {
            if (job->unit_count > MOST_AGENTS) return nullptr;
            return new Detour(*job, *static_cast<const Settings *>(settings));
        },
        .build = [](void *state, rp_rect site) { static_cast<Detour *>(state)->build(site); },
        .prepare = [](void *state) { static_cast<Detour *>(state)->prepare(); },
        .tick = [](void *state) { static_cast<Detour *>(state)->tick(); },
        .position = [](void *state,
                       uint32_t unit) { return static_cast<Detour *>(state)->position(unit); },
        .end = [](void *state) { delete static_cast<Detour *>(state); },
    };
}

// As its demo starts: the best of four grades of avoidance.
constexpr Settings USUAL = {.sight = 12, .divisions = 7, .rings = 3, .depth = 3};
// The cheapest grade. An agent picks its neighbours from the first 32 that it finds in sight, so in
// a throng a shorter sight also keeps it from missing the nearest.
constexpr Settings TUNED = {.sight = 3, .divisions = 5, .rings = 2, .depth = 1};

} // namespace

int main(int, char **argv) {
    const std::array peers = {detour_mover("DetourCrowd", USUAL),
                              detour_mover("DetourCrowd, tuned", TUNED)};
    return hold_contest(argv, peers.data(), peers.size());
}
