#include "support/joint_search.h"

#include <stdlib.h>

/* A state has a digit for each agent: its open cell, or one more value if it has retired on its
 * goal. An entry of the queue is a cost in the upper half, and a state in the lower. */
typedef struct search {
    const joint_problem *problem;
    uint32_t retired;
    uint32_t digits[JOINT_MOST_CELLS]; /* by cell */
    int cells[JOINT_MOST_CELLS];       /* by digit */
    uint32_t *costs;                   /* by state: 1 more than its cost, or 0 */
    uint64_t *queue;                   /* a binary heap, from 1 */
    size_t queued, capacity;
} search;

typedef struct action {
    int to;
    uint32_t digit, cost;
} action;

typedef struct step {
    int from[JOINT_MOST_AGENTS];
    action actions[JOINT_MOST_AGENTS][6];
    int counts[JOINT_MOST_AGENTS], picks[JOINT_MOST_AGENTS];
} step;

static void reach(search *s, uint32_t state, uint32_t cost) {
    if (s->costs[state] != 0 && s->costs[state] <= cost + 1) return;
    s->costs[state] = cost + 1;
    if (++s->queued >= s->capacity) {
        s->capacity = 2 * s->queued;
        uint64_t *const grown = realloc(s->queue, s->capacity * sizeof *grown);
        if (!grown) abort();
        s->queue = grown;
    }
    const uint64_t entry = (uint64_t)cost << 32 | state;
    size_t hole = s->queued;
    for (; hole > 1 && s->queue[hole / 2] > entry; hole /= 2) s->queue[hole] = s->queue[hole / 2];
    s->queue[hole] = entry;
}

static uint64_t take_least(search *s) {
    const uint64_t least = s->queue[1], last = s->queue[s->queued--];
    size_t hole = 1;
    for (size_t child = 2; child <= s->queued; hole = child, child *= 2) {
        if (child < s->queued && s->queue[child + 1] < s->queue[child]) child++;
        if (last <= s->queue[child]) break;
        s->queue[hole] = s->queue[child];
    }
    s->queue[hole] = last;
    return least;
}

static void list_actions(const search *s, int agent, uint32_t digit, step *t) {
    static const int dx[] = {1, 0, -1, 0}, dy[] = {0, 1, 0, -1};
    const joint_problem *const p = s->problem;
    const int from = t->from[agent] = digit == s->retired ? p->goals[agent] : s->cells[digit];
    action *const actions = t->actions[agent];
    int *const count = &t->counts[agent];
    if (from == p->goals[agent]) actions[(*count)++] = (action){from, s->retired, 0};
    if (digit == s->retired) return;
    actions[(*count)++] = (action){from, digit, 1};
    for (int side = 0; side < 4; side++) {
        const int x = from % p->width + dx[side], y = from / p->width + dy[side];
        if (x < 0 || y < 0 || x >= p->width || y >= p->height) continue;
        const int to = y * p->width + x;
        if (p->weights[to] > 0 && !((p->forbidden[from] | p->forbidden[to]) >> side & 1))
            actions[(*count)++] = (action){to, s->digits[to], p->weights[to]};
    }
}

static const action *picked(const step *t, int agent) {
    /* NOLINTNEXTLINE(*ArrayBound): a problem has at most JOINT_MOST_AGENTS */
    return &t->actions[agent][t->picks[agent]];
}

/* With an agent before it. */
static bool collides(const step *t, int agent) {
    const int to = picked(t, agent)->to;
    for (int i = 0; i < agent; i++)
        if (picked(t, i)->to == to || (picked(t, i)->to == t->from[agent] && t->from[i] == to))
            return true;
    return false;
}

/* There is none if the agents can move one at a time, each into a cell that is empty by then. */
static bool has_cycle(const step *t, int agents) {
    uint64_t to_leave = 0;
    for (int i = 0; i < agents; i++)
        if (picked(t, i)->to != t->from[i]) to_leave |= UINT64_C(1) << t->from[i];
    for (int round = 0; round < agents && to_leave != 0; round++)
        for (int i = 0; i < agents; i++)
            if (!(to_leave >> picked(t, i)->to & 1)) to_leave &= ~(UINT64_C(1) << t->from[i]);
    return to_leave != 0;
}

static void take_step(search *s, const step *t, int agents, uint32_t cost) {
    if (!s->problem->allow_cycles && has_cycle(t, agents)) return;
    uint32_t state = 0;
    for (int i = agents - 1; i >= 0; i--) {
        state = state * (s->retired + 1) + picked(t, i)->digit;
        cost += picked(t, i)->cost;
    }
    reach(s, state, cost);
}

static void expand(search *s, uint32_t state, uint32_t cost) {
    const int agents = s->problem->agents;
    if (agents < 1 || agents > JOINT_MOST_AGENTS) abort();
    step t = {.picks = {-1}};
    for (int i = 0; i < agents; i++, state /= s->retired + 1)
        list_actions(s, i, state % (s->retired + 1), &t);
    for (int agent = 0; agent >= 0;) {
        if (++t.picks[agent] >= t.counts[agent])
            agent--;
        else if (collides(&t, agent))
            continue;
        else if (agent + 1 < agents)
            t.picks[++agent] = -1;
        else
            take_step(s, &t, agents, cost);
    }
}

int64_t joint_least_cost(const joint_problem *problem) {
    search s = {.problem = problem};
    for (int cell = 0; cell < problem->width * problem->height; cell++) {
        if (problem->weights[cell] == 0) continue;
        s.cells[s.retired] = cell;
        s.digits[cell] = s.retired++;
    }
    uint64_t states = 1, start = 0;
    for (int i = 0; i < problem->agents; i++, states *= s.retired + 1)
        start += states * s.digits[problem->starts[i]];
    s.costs = states <= UINT32_MAX ? calloc((size_t)states, sizeof *s.costs) : nullptr;
    if (!s.costs) abort();
    int64_t least = JOINT_NO_PLAN;
    reach(&s, (uint32_t)start, 0);
    while (s.queued > 0 && least == JOINT_NO_PLAN) {
        const uint64_t entry = take_least(&s);
        const uint32_t state = (uint32_t)entry, cost = (uint32_t)(entry >> 32);
        if (state == states - 1)
            least = cost;
        else if (s.costs[state] == cost + 1)
            expand(&s, state, cost);
    }
    free(s.costs);
    free(s.queue);
    return least;
}
