#include "vehicle/shortcuts.h"

/* Each round goes from the longest stretch to the shortest, in the body's sizes. A third round
 * takes a quarter more time, and saves 0.2% of the cost. */
constexpr uint32_t ROUNDS = 2;
constexpr double SHORTEST_STRETCH = 1.5;

/* In the body's sizes. Less replaces a stretch for what is only noise in its price. */
constexpr double LEAST_SAVING = 0.002;

static double extent_of(const rp_pricer *pricer, const rp_segment *segment) {
    return rp_travel(segment->motion, pricer->size / 4);
}

void rp_begin_shortcuts(rp_shortcuts *shortcuts, const rp_pricer *pricer) {
    shortcuts->length = 0;
    for (size_t i = 0; i < shortcuts->path.count; i++)
        shortcuts->length += extent_of(pricer, &shortcuts->path.items[i]);
    shortcuts->stretch = shortcuts->length;
    shortcuts->next.count = shortcuts->done = shortcuts->passes = shortcuts->rounds = 0;
}

/* Tries wide arcs, which are faster to drive, and then tight ones. Returns the cheapest curve that
 * saves anything worth having; or one of infinite cost. */
static rp_curve find_shortcut(rp_pricer *pricer, const rp_join *join, double cost) {
    const rp_kinematics *const vehicle = pricer->kinematics;
    const double wide = rp_apart(join->from.at, join->to.at) / 2;
    const double radii[] = {wide, vehicle->radius};
    rp_curve best = {.cost = INFINITY};
    cost -= LEAST_SAVING * pricer->size;
    for (size_t i = wide > 1.5 * vehicle->radius ? 0 : 1; i < RP_COUNT_OF(radii); i++) {
        rp_meter_charge(pricer->sweeper.meter, RP_WORK_PER_UNIT / 2);
        const rp_curve curve = rp_find_curves(vehicle, join, radii[i]).items[0];
        const double price = rp_price_curve(pricer, join->from, &curve, cost);
        if (price == INFINITY) continue;
        best = curve;
        cost = price;
    }
    return best;
}

/* Every other pass begins with half a stretch, so that it spans the last one's joints. */
static rp_outcome take_stretch(rp_shortcuts *it, rp_pricer *pricer, const rp_join *ends) {
    const rp_segment *const first = it->path.items + it->done;
    const size_t left = it->path.count - it->done;
    double wanted = it->stretch * (it->done == 0 && it->passes % 2 ? 0.5 : 1);
    size_t count = 0;
    while (count < left && wanted > 0) wanted -= extent_of(pricer, &first[count++]);

    rp_join join = *ends;
    join.from = first->from;
    if (it->next.count > 0) join.before = rp_gear_of(it->next.items[it->next.count - 1].motion);
    if (count < left) {
        join.to = first[count].from;
        join.after = rp_gear_of(first[count].motion);
        join.any_yaw = false;
    }
    it->done += count;
    const rp_curve curve = find_shortcut(
        pricer, &join, rp_cost_of_run(pricer->kinematics, first, count, join.before, join.after));
    if (curve.cost < INFINITY)
        return rp_append_motions(pricer, &it->next, join.from, curve.motions, RP_CURVE_MOTIONS);
    if (!RP_ARRAY_RESERVE(pricer->sweeper.map->memory, it->next, it->next.count + count))
        return RP_NO_MEMORY;
    memcpy(it->next.items + it->next.count, first, count * sizeof *first);
    it->next.count += count;
    return RP_DONE;
}

static void end_pass(rp_shortcuts *it, const rp_pricer *pricer) {
    const rp_segments spare = it->path;
    it->path = it->next;
    it->next = spare;
    it->next.count = it->done = 0;
    if (++it->passes % 2) return;
    it->stretch /= 2;
    if (it->stretch > SHORTEST_STRETCH * pricer->size) return;
    it->rounds++;
    it->stretch = it->length * sqrt(0.5); /* so that its joints fall elsewhere */
}

rp_outcome rp_run_shortcuts(rp_shortcuts *shortcuts, rp_pricer *pricer, const rp_join *ends) {
    for (; shortcuts->rounds < ROUNDS; end_pass(shortcuts, pricer))
        while (shortcuts->done < shortcuts->path.count) {
            if (!rp_meter_pay(pricer->sweeper.meter, RP_WORK_PER_NODE)) return RP_PAUSED;
            RP_DO(take_stretch(shortcuts, pricer, ends));
        }
    return RP_DONE;
}
