/* One order: its goals, its units, and the field that they share.
 *
 * During a tick an order reads the land and writes only to itself, so orders can be served on any
 * threads and in any sequence with the same result. */
#ifndef RP_GAME_ORDER_H
#define RP_GAME_ORDER_H

#include "field/field.h"
#include "game/exit.h"
#include "reach/nearest.h"

typedef struct rp_answer {
    rp_status status;
    rp_cell next;
    uint32_t cost; /* with RP_OK and RP_NEAR_GOAL */
} rp_answer;

typedef struct rp_member {
    uint32_t unit;
    rp_cell cell;
    bool answered; /* for this cell, and the order's `goals` and `edits` */
    rp_answer answer;
} rp_member;

/* The members that stand in one component. */
typedef struct rp_component_group {
    uint32_t component;
    rp_nearest destination;
    bool present; /* the survey under way has met one */
} rp_component_group;

/* How far an order has got. */
typedef enum rp_order_stage { RP_TO_SURVEY, RP_TO_AIM, RP_TO_ANSWER, RP_ANSWERED } rp_order_stage;

/* It must not move. */
typedef struct rp_order {
    rp_memory memory;
    const rp_layer *layer;
    RP_ARRAY(rp_member) members;

    /* Both are widened for the class. The search goes on toward `goals` until it takes up those
     * that were last given. */
    rp_goal_list given, goals;
    bool has_new_goals;
    size_t answers_due; /* before new goals are taken up under a budget */
    bool has_moved;     /* some member has come, gone or moved since the last survey */

    uint64_t edits; /* the land's, when the last tick began */
    bool outdated;  /* the survey has yet to drop the answers for earlier goals and edits */
    rp_order_stage stage;
    rp_cell middle, rear; /* of the members; the rear has the furthest to go, as far as is known */
    RP_ARRAY(rp_component_group)
    groups;               /* as they were met, so that components' numbers decide nothing */
    rp_pages group_index; /* by component; only the pages' indices are used */
    uint64_t numberings;  /* of the components, when the groups were met */
    rp_goal_list aims;    /* where all the groups are going */
    rp_field field;
    bool repairing; /* the field has been asked since every member last had an answer */
    rp_way_out way_out;

    size_t turn;   /* the member to be answered next */
    uint64_t debt; /* of the meter */
    uint64_t work; /* so far, for the hash */
} rp_order;

/* Null where memory runs out. */
rp_order *rp_order_create(const rp_layer *layer, rp_memory *memory);
void rp_order_destroy(rp_order *order, rp_memory *memory);

/* Keeps only the layer, the members and the goals last given. */
void rp_order_forget(rp_order *order);

/* A target that moves every tick could keep a search under a budget from ever finishing, so new
 * goals wait for one round of answers unless the tick is `unlimited`. */
void rp_order_begin_tick(rp_order *order, bool unlimited);

/* Works until every member has an answer or `*share` is used up, and sets that to what it used. */
rp_outcome rp_order_serve(rp_order *order, uint64_t *share);

/* The answer for a member, from whatever is known. */
rp_answer rp_order_answer(const rp_order *order, const rp_member *member);

#endif
