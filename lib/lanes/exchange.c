/* Shortens the tour by exchanging a few links at a time, as Lin and Kernighan do. Each end has just
 * one link, so a new link to an end leaves no choice of which old one to drop. */
#include "lanes/draft.h"

/* The most links in one exchange, and how many it tries for each tool width of the first. More of
 * either take longer, and shorten the tour by a few parts in a thousand. */
enum { MOST_LINKS = 3, TRIES_PER_WIDTH = 8 };

/* An exchange may move this many ends in the tour, so that time grows only as the floor does. */
constexpr int MOST_MOVED = 16384;

constexpr float LEAST_GAIN = 0.5; /* in cells */

/* The links from each even end to the next are dropped. Those from each odd one are new. */
typedef struct exchange {
    uint32_t ends[2 * MOST_LINKS];
    float costs[MOST_LINKS];     /* of the new links */
    size_t count;                /* of ends */
    rp_chord pieces[MOST_LINKS]; /* the places between the dropped links, in their new order */
} exchange;

/* Lists the pieces. False if the new links would split the tour, or move too much of it. */
static bool arrange(const rp_draft *draft, exchange *it) {
    const rp_end *const ends = draft->ends.items;
    uint32_t places[2 * MOST_LINKS];
    size_t by_place[2 * MOST_LINKS] = {}, ranks[2 * MOST_LINKS] = {};
    for (size_t i = 0; i < it->count; i++) places[i] = ends[it->ends[i]].place;
    for (size_t i = 0; i < it->count; i++) {
        for (size_t other = 0; other < it->count; other++) ranks[i] += places[other] < places[i];
        by_place[ranks[i]] = i;
    }
    const size_t last = it->count - 1;
    size_t pieces = 0;
    for (size_t from = by_place[0];; pieces++) {
        const size_t to = (from % 2 ? from + 1 : from + last) % it->count, rank = ranks[to];
        if (rank == last) break;
        from = by_place[rank % 2 ? rank + 1 : rank - 1];
        it->pieces[pieces] = (rp_chord){places[to], places[from]};
    }
    return pieces == it->count / 2 - 1 &&
           places[by_place[last]] - places[by_place[0]] <= (uint32_t)MOST_MOVED;
}

static bool wake(rp_draft *draft, uint32_t end) {
    if (draft->ends.items[end].queued || draft->ends.items[end].gap == 0) return true;
    draft->ends.items[end].queued = true;
    return RP_ARRAY_PUSH(draft->memory, draft->waiting, end);
}

static bool carry_out(rp_draft *draft, const exchange *it) {
    uint32_t *const tour = draft->tour.items, *const moved = draft->scratch.items;
    uint32_t first = UINT32_MAX, count = 0;
    for (size_t i = 0; i + 1 < it->count / 2; i++) {
        const rp_chord piece = it->pieces[i];
        first = RP_MIN(first, RP_MIN(piece.first, piece.last));
        for (uint32_t place = piece.first; place < piece.last; place++)
            moved[count++] = tour[place];
        for (uint32_t place = piece.first; place > piece.last; place--)
            moved[count++] = tour[place];
        moved[count++] = tour[piece.last];
    }
    for (uint32_t i = 0; i < count; i++) {
        tour[first + i] = moved[i];
        draft->ends.items[moved[i]].place = first + i;
    }
    rp_meter_charge(draft->meter, count / 4);
    for (size_t i = 1; i < it->count; i += 2) {
        const uint32_t a = it->ends[i], b = it->ends[(i + 1) % it->count];
        rp_join_ends(draft, a, b, it->costs[i / 2]);
        if (!wake(draft, a) || !wake(draft, b)) return false;
    }
    return true;
}

static bool has_end(const exchange *it, uint32_t end) {
    for (size_t i = 0; i < it->count; i++)
        if (it->ends[i] == end) return true;
    return false;
}

/* Whether a link back to the first end completes an exchange that saves something. */
static bool closes(rp_draft *draft, exchange *it, float gain) {
    const uint32_t first = it->ends[0], last = it->ends[it->count - 1];
    if (rp_link_cost(draft, last, first, 0) >= gain - LEAST_GAIN || !arrange(draft, it))
        return false;
    it->costs[it->count / 2 - 1] = rp_estimate_link(draft, last, first, false);
    return it->costs[it->count / 2 - 1] < gain - LEAST_GAIN;
}

/* Searches depth first, for as long as the dropped links cost more than the new. */
static bool find_exchange(rp_draft *draft, uint32_t first, exchange *it) {
    const rp_end *const ends = draft->ends.items;
    rp_neighbours choices[MOST_LINKS] = {rp_neighbours_of(draft, ends[first].mate)};
    float gains[MOST_LINKS] = {ends[first].gap};
    *it = (exchange){.ends = {first, ends[first].mate}};
    size_t level = 0;
    const double most = (double)TRIES_PER_WIDTH * ends[first].gap / rp_tool_width(draft);
    for (int tries = 0; tries < most;) {
        const rp_neighbours choice = choices[level];
        if (choice.end == RP_NO_END) {
            if (level-- == 0) return false;
            continue;
        }
        rp_next_neighbour(draft, &choices[level]);
        rp_meter_charge(draft->meter, 2);
        it->count = 2 * level + 2;
        const float cost = rp_link_cost(draft, it->ends[it->count - 1], choice.end, choice.detour);
        if (cost >= gains[level] || has_end(it, choice.end)) continue;

        tries++;
        it->costs[level] = cost;
        it->ends[it->count++] = choice.end;
        it->ends[it->count++] = ends[choice.end].mate;
        const float gain = gains[level] - cost + ends[choice.end].gap;
        if (closes(draft, it, gain)) return true;
        if (it->count == (size_t)2 * MOST_LINKS) continue;
        gains[++level] = gain;
        choices[level] = rp_neighbours_of(draft, ends[choice.end].mate);
    }
    return false;
}

rp_status rp_exchange_links(rp_draft *draft) {
    if (draft->cursor == 0) {
        if (!RP_ARRAY_RESERVE(draft->memory, draft->scratch, draft->ends.count))
            return RP_OUT_OF_MEMORY;
        for (uint32_t end = 0; end < draft->ends.count; end++)
            if (!wake(draft, end)) return RP_OUT_OF_MEMORY;
    }

    if (draft->cursor == draft->waiting.count) return RP_OK;
    const uint32_t end = draft->waiting.items[draft->cursor++];
    draft->ends.items[end].queued = false;
    exchange it;
    return !find_exchange(draft, end, &it) || carry_out(draft, &it) ? RP_PENDING : RP_OUT_OF_MEMORY;
}
