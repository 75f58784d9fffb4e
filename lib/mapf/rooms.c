#include "mapf/rooms.h"

typedef struct marks {
    uint16_t starts, ends; /* one more than the agent that does so here; or 0 */
    bool seen;
} marks;

typedef struct survey {
    const rp_floor *floor;
    marks *marks;   /* by site */
    rp_site *sites; /* of one room, as they were reached */
    uint32_t count;
    bool has_junction;
} survey;

/* Depth first, so a corridor is listed in order from its end, and a ring from anywhere. */
static void list_room(survey *room, rp_site from, bool seen) {
    const rp_floor *const floor = room->floor;
    rp_site *const end = room->sites + floor->open_count, *stack = end;
    room->count = 0;
    room->has_junction = false;
    room->marks[from].seen = seen;
    for (*--stack = from; stack < end;) {
        const rp_site site = *stack++;
        room->sites[room->count++] = site;
        uint32_t sides = rp_open_sides(floor, site);
        room->has_junction |= rp_count_directions(sides) > 2;
        while (sides) {
            const rp_site next = rp_beside(floor, site, rp_take_direction(&sides));
            if (room->marks[next].seen == seen) continue;
            room->marks[next].seen = seen;
            *--stack = next;
        }
    }
}

/* The next agent along the list that ends in the room, going round from `*at`. */
static uint16_t next_ending(const survey *room, uint32_t *at) {
    uint16_t found = 0;
    for (; !found; ++*at) found = room->marks[room->sites[*at % room->count]].ends;
    return found;
}

/* For a room with no junction. The last site of a corridor's list is one of its ends. */
static bool keeps_order(survey *room) {
    list_room(room, room->sites[room->count - 1], false);
    const rp_site first = room->sites[0], last = room->sites[room->count - 1];
    bool may_turn = room->count > 2 && rp_direction_to(room->floor, last, first) != RP_STAY;
    bool keeps = true;
    for (uint32_t i = 0, at = 0; i < room->count; i++) {
        marks *const here = &room->marks[room->sites[i]];
        here->seen = true;
        if (!here->starts) continue;
        uint16_t ending = next_ending(room, &at);
        while (may_turn && ending != here->starts) ending = next_ending(room, &at);
        may_turn = false;
        keeps &= ending == here->starts;
    }
    return keeps;
}

static bool sort_agents(rp_rooms *rooms, const rp_fleet_job *job, survey *room) {
    for (uint32_t agent = 0; agent < job->count; agent++) {
        room->marks[job->starts[agent]].starts = (uint16_t)(agent + 1);
        room->marks[job->tables[agent].goal].ends = (uint16_t)(agent + 1);
    }
    for (uint32_t agent = 0; agent < job->count; agent++) {
        if (room->marks[job->starts[agent]].seen) continue;
        list_room(room, job->starts[agent], true);
        const uint32_t first = (uint32_t)rooms->members.count;
        for (uint32_t i = 0; i < room->count; i++)
            if (room->marks[room->sites[i]].starts)
                rooms->members.items[rooms->members.count++] =
                    room->marks[room->sites[i]].starts - 1U;
        const rp_room found = {first, (uint32_t)rooms->members.count - first,
                               !room->has_junction && !keeps_order(room)};
        if (!RP_ARRAY_PUSH(job->memory, rooms->list, found)) return false;
    }
    return true;
}

bool rp_rooms_find(rp_rooms *rooms, const rp_fleet_job *job) {
    const rp_floor *const floor = job->floor;
    survey room = {.floor = floor,
                   .marks = rp_allocate_zeroed(job->memory, floor->size, sizeof(marks)),
                   .sites = rp_allocate(job->memory, floor->open_count, sizeof(rp_site))};
    const bool found = room.marks && room.sites &&
                       RP_ARRAY_RESERVE(job->memory, rooms->members, job->count) &&
                       sort_agents(rooms, job, &room);
    rp_release(job->memory, room.marks, floor->size, sizeof(marks));
    rp_release(job->memory, room.sites, floor->open_count, sizeof(rp_site));
    return found;
}

void rp_rooms_destroy(rp_rooms *rooms, rp_memory *memory) {
    RP_ARRAY_RELEASE(memory, rooms->list);
    RP_ARRAY_RELEASE(memory, rooms->members);
    *rooms = (rp_rooms){};
}
