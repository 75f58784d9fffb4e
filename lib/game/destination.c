#include "game/destination.h"

#include "game/hash.h"

enum {
    FIRST_BUCKET_COUNT = 64,
    /* A move is a leap past both so many cells and this share of the distance. With more of either,
     * units head for where a target was for longer; with less, its search is dropped more often. */
    LONGEST_DRIFT = 4,
    DRIFT_SHARE = 4
};

void rp_destinations_destroy(rp_destinations *table) {
    RP_ASSERT(table->count == 0);
    rp_release(table->memory, (void *)table->buckets, table->bucket_count, sizeof *table->buckets);
}

static rp_destination **bucket_of(const rp_destinations *table, uint64_t digest) {
    return &table->buckets[digest & (table->bucket_count - 1)];
}

static void insert(rp_destinations *table, rp_destination *destination) {
    rp_destination **const bucket = bucket_of(table, destination->digest);
    destination->next = *bucket;
    *bucket = destination;
}

static bool grow(rp_destinations *table) {
    const rp_destinations old = *table;
    const size_t count = RP_MAX(2 * old.bucket_count, FIRST_BUCKET_COUNT);
    void *const buckets = rp_allocate_zeroed(table->memory, count, sizeof *table->buckets);
    if (!buckets) return false;
    table->buckets = (rp_destination **)buckets;
    table->bucket_count = count;
    for (size_t i = 0; i < old.bucket_count; i++)
        for (rp_destination *at = old.buckets[i], *next; at; at = next) {
            next = at->next;
            insert(table, at);
        }
    rp_release(old.memory, (void *)old.buckets, old.bucket_count, sizeof *old.buckets);
    return true;
}

bool rp_same_terms(const rp_terms *a, const rp_terms *b) {
    return a->layer == b->layer && a->owner == b->owner &&
           a->options.needs_sight == b->options.needs_sight &&
           a->options.least_range == b->options.least_range &&
           a->options.most_detour == b->options.most_detour &&
           a->options.steering_range == b->options.steering_range;
}

static size_t size_for(size_t goal_count) {
    return sizeof(rp_destination) + goal_count * sizeof(rp_goal);
}

static rp_rect box_of(const rp_layer *layer, rp_goals goals) {
    rp_rect box = {};
    for (size_t i = 0; i < goals.count; i++) {
        const rp_goal goal = rp_layer_widen(layer, goals.items[i]);
        box = rp_rect_union(box, rp_rect_clip(goal.area, goal.range, layer->planes.bounds));
    }
    return box;
}

rp_destination *rp_destination_take(rp_destinations *table, const rp_terms *terms, rp_goals goals) {
    if (table->count == table->bucket_count && !grow(table)) return nullptr;
    /* The address decides only which bucket it is in. */
    const uint64_t digest =
        rp_hash_pair(rp_hash_goals(goals) + (uintptr_t)terms->layer + terms->owner,
                     terms->options.least_range, terms->options.steering_range);
    const size_t bytes = goals.count * sizeof(rp_goal);
    rp_destination *found = *bucket_of(table, digest);
    while (found &&
           !(found->digest == digest && found->goal_count == goals.count &&
             rp_same_terms(&found->terms, terms) && memcmp(found->goals, goals.items, bytes) == 0))
        found = found->next;
    if (!found) {
        found = rp_allocate(table->memory, 1, size_for(goals.count));
        if (!found) return nullptr;
        *found = (rp_destination){.terms = *terms,
                                  .box = box_of(terms->layer, goals),
                                  .digest = digest,
                                  .goal_count = goals.count};
        memcpy(found->goals, goals.items, bytes);
        insert(table, found);
        table->count++;
    }
    found->orders++;
    return found;
}

void rp_destination_release(rp_destinations *table, rp_destination *destination) {
    if (--destination->orders > 0) return;
    RP_ASSERT(!destination->router);
    rp_destination **link = bucket_of(table, destination->digest);
    while (*link != destination) link = &(*link)->next;
    *link = destination->next;
    table->count--;
    rp_release(table->memory, destination, 1, size_for(destination->goal_count));
}

static rp_cell last_cell(rp_rect rect) {
    return (rp_cell){rect.x + rect.width - 1, rect.y + rect.height - 1};
}

bool rp_goals_have_leapt(rp_rect old_box, rp_rect box, rp_cell unit) {
    const int32_t near_drift = rp_span((rp_cell){old_box.x, old_box.y}, (rp_cell){box.x, box.y});
    const int32_t far_drift = rp_span(last_cell(old_box), last_cell(box));
    const int32_t distance = rp_span(unit, rp_rect_nearest(box, unit));
    return RP_MAX(near_drift, far_drift) > RP_MAX(LONGEST_DRIFT, distance / DRIFT_SHARE);
}
