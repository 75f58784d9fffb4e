/* The constants of steering. They act together, so after any change run tests/bench/crowd at 1,000
 * and 10,000 units on several seeds, as well as the tests.
 *
 * A gain is in sixteenths, and a fraction in parts of RP_ONE. */
#ifndef RP_CROWD_TUNING_H
#define RP_CROWD_TUNING_H

/* Passing (sense.inc, drive.c). Gaps and offsets are fractions of the distance at which two touch.
 */
enum {
    /* The gain on its veer from those that it gains on. More passes wider, and wobbles. */
    RP_VEER_GAIN = 10,
    /* How far to its right an oncoming unit must be, to be passed on the left. Less lets symmetry
       lock two. */
    RP_KEEP_RIGHT_GAIN = 14,
    /* It veers fully from one that is off its line by one part in so many. Fewer is smoother, and
       slower to choose a side. */
    RP_SIDE_SHARPNESS = 8,
    /* It keeps away from those within a gap of one part in so many, with this gain. More room keeps
       a dense crowd fluid, and lets fewer through a door. */
    RP_SPACE_STEEPNESS = 3,
    RP_SPACE_GAIN = 16,
    /* The fraction of its last drive that it keeps, and the gain on its delay that adds to that.
       More is steadier, and slower to react. */
    RP_INERTIA = 316,
    RP_INERTIA_GAIN = 4
};

/* Coasting (near.inc, drive.c). Gains on its speed. More saves time, and reacts later. */
enum {
    /* The most that a steady unit's step differs from its last. */
    RP_STEADY_CHANGE = 2,
    /* The most that a neighbour's may differ from it, over both axes. */
    RP_STEADY_DRIFT = 8
};

/* Making way (sense.inc, drive.c) */
enum {
    /* How much wider than the two bodies a pusher's path is. More moves units that would be missed.
     */
    RP_PATH_MARGIN = 161,
    /* Gains by which a push fades with the gap: for one that is marching, for one at rest, and
       further if the pusher is not marching either. Less steps aside sooner, and disturbs more
       units. */
    RP_MARCHER_FADE = 63,
    RP_BYSTANDER_FADE = 16,
    RP_RELAY_FADE = 64,
    /* Gains on going out of a pusher's path and away from it. Aside is quicker in the open, and
       away is all that works in a corridor. */
    RP_MARCHER_ASIDE = 6,
    RP_MARCHER_AWAY = 12,
    RP_BYSTANDER_ASIDE = 12,
    RP_BYSTANDER_AWAY = 8,
    /* A weaker push than this fraction is ignored. Less is slower to die down. */
    RP_LEAST_PUSH = 48,
    /* The gain by which a push displaces its own drive. More gives way faster, and jitters. */
    RP_DEFERENCE = 11,
    /* Gains on the push that it passes on. Above 16 that runs through a queue; below, a group at
       rest soaks it up. */
    RP_STRONG_RELAY = 21,
    RP_WEAK_RELAY = 10,
    /* Ticks without headway before it insists, and before it pushes into its own group. Fewer gets
       through sooner, and keeps others restless. */
    RP_TICKS_TO_INSIST = 16,
    RP_GENTLE_TICKS = 50,
    /* Ticks of being cornered before it pushes back, and for how long it does. Fewer of the first
       lets the light push the heavy; fewer of the second may not clear a dead end. */
    RP_CORNERED_TICKS = 23,
    RP_PUSH_BACK_TICKS = 256
};

/* Queueing (sense.inc, drive.c) */
enum {
    /* It queues behind those that are this far ahead, by a gain that fades with the gap. */
    RP_QUEUE_AHEAD = 403,
    RP_QUEUE_FADE = 26,
    /* Past this delay it hangs back, with this gain, and gives ground at up to this fraction of its
       speed. More restraint clears narrow doors, and slows wide ones. */
    RP_QUEUE_DELAY = 720,
    RP_RESTRAINT_GAIN = 69,
    RP_MOST_RETREAT = 163,
    /* Ticks for which its queue must have stopped before it may back away, and for which it does.
       Fewer of the first frees a knot sooner, and unsettles a slow queue; more of the second frees
       a tighter one. */
    RP_TICKS_TO_UNKNOT = 64,
    RP_UNKNOT_TICKS = 24
};

/* Looking ahead (currents.c). Lengths are in radii. */
enum {
    /* So many samples: the first, the step to each next, and the offset of those at the sides.
       Seeing further parts armies sooner, and leaves more unused ground between lanes. */
    RP_SAMPLES = 4,
    RP_FIRST_SAMPLE = 6,
    RP_SAMPLE_STEP = 20,
    RP_SAMPLE_ASIDE = 14,
    /* Gains on its lean from oncoming units, from standing ones, and from those on its group's
       ground; and the most that it leans, as a fraction. More takes longer ways. */
    RP_ONCOMING_LEAN = 4,
    RP_STANDING_LEAN = 6,
    RP_GROUND_LEAN = 2,
    RP_MOST_LEAN = 800,
    /* It swings wide of a corner by this much, or by this gain on its group's radius, times the
       share of others in its patch times this. More uses all of a wide gap, and wastes steps. */
    RP_LEAST_SWING = 12,
    RP_SWING_GAIN = 10,
    RP_SWING_CROWDING = 8
};

/* The alarm (currents.c, sense.inc, progress.c, drive.c) */
enum {
    /* The gain on the share of oncoming units, and the fraction taken off that. More sensitive
       turns whole queues aside for a few strays. */
    RP_ALARM_GAIN = 45,
    RP_ALARM_THRESHOLD = 300,
    /* It hears the alarm from those that are this far ahead, and go its way by this fraction. Less
       lets it echo in circles. */
    RP_ALARM_AHEAD = 399,
    RP_ALARM_AGREEMENT = 110,
    /* What it loses from unit to unit, and in each tick; and from unit to unit while they wait
       their turn. Less reaches the back of a larger army, and sends that further astray. */
    RP_ALARM_RELAY_LOSS = 5,
    RP_ALARM_DECAY = 166,
    RP_WAIT_RELAY_LOSS = 42,
    /* In full alarm it heads this far right for each step onward, and its lean counts for less by
       this gain. Less can lock two armies. */
    RP_ALARM_TURN = 2000,
    RP_ALARM_OVER_LEAN = 11,
    /* It also goes less far onward: by this fraction, by a gain on its delay, and by one on waiting
       its turn. Past 1 in all, it backs off. */
    RP_ALARM_CHECK = 60,
    RP_DELAY_CHECK = 13,
    RP_WAIT_CHECK = 60,
    /* Ticks of waiting after which streams take turns: with at least this alarm, and with any unit
       against it; and for how long. Fewer clears a narrow door sooner, and shuts a lane of a wide
       one. */
    RP_TICKS_TO_STANDOFF = 20,
    RP_STANDOFF_ALARM = 160,
    RP_TICKS_TO_LONE_STANDOFF = 48,
    RP_STANDOFF_TICKS = 87
};

/* Turns (turns.c) */
enum {
    /* Ticks for which a stream may hold a unit back before it takes a turn. Fewer is fairer, and
       loses more time in changing over. */
    RP_TICKS_TO_TURN = 200,
    /* Ticks with no sight of that stream after which the turn ends. Fewer may end it in the middle
       of a passage; more holds others up for nothing. */
    RP_TICKS_TO_END_TURN = 64,
    /* The ground that it claims, in radii. More clears a passage sooner, and stops more units. */
    RP_CLAIM_LENGTH = 24
};

/* Settling (arrival.c, course.c). Lengths are in radii. */
enum {
    /* The ground that a body at rest takes up, in tenths of its radius squared; 31 would leave no
       gaps. More lets groups settle sooner, and further out. */
    RP_GROUP_AREA_TENTHS = 48,
    /* The most that it may be pushed off its group's ground, and stay. Less keeps groups tighter,
       and restless for longer. */
    RP_FRINGE = 14,
    /* It meets one at rest within this fraction, and stops after so many ticks without headway; or
       off the ground, so many. Fewer settles sooner, and leaves holes and a tail. */
    RP_MEETING_GAP = 150,
    RP_TICKS_TO_SETTLE = 8,
    RP_TICKS_TO_SETTLE_OUTSIDE = 64,
    /* However it fares, it stops once it could have walked this far, beyond what its group's size
       calls for: off the ground, and on it. The trade is the same. */
    RP_LINGER_OUTSIDE = 40,
    RP_LINGER_INSIDE = 12
};

#endif
