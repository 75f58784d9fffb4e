#include "live/scenes/armies/picture.h"

static point along(token which, double radii) {
    return (point){which.at.x + radii * which.radius * which.facing.x,
                   which.at.y + radii * which.radius * which.facing.y};
}

static void draw_body(canvas *page, token which) {
    const double radius = which.radius;
    const colour dark = mix(which.ink, INK_GROUND, 130);
    if (which.arm == INFANTRY) {
        draw_disc(page, which.at, 0.9 * radius, which.ink);
    } else if (which.arm == TANKS) {
        draw_line(page, along(which, -0.3), along(which, 0.3), 1.45 * radius, dark);
        draw_disc(page, along(which, -0.15), 0.48 * radius, which.ink);
        draw_line(page, which.at, along(which, 0.95), 0.3 * radius, mix(which.ink, INK_PATH, 170));
    } else {
        draw_line(page, along(which, -0.5), along(which, 0.2), radius, which.ink);
        draw_line(page, which.at, along(which, 0.8), 0.5 * radius, which.ink);
        draw_disc(page, along(which, -0.4), 0.28 * radius, dark);
    }
}

void draw_army_token(canvas *page, token which) {
    if (which.state == RP_UNIT_HOLDING)
        draw_box(page, box_round(which.at, 1.2 * which.radius), INK_STANDING_BY);
    draw_body(page, which);
    const double dot = MAX(0.45 * which.radius, 0.8);
    if (which.state == RP_UNIT_ARRIVED) draw_disc(page, which.at, dot, INK_DONE);
    if (which.state == RP_UNIT_STUCK)
        draw_ring(page, which.at, which.radius, MAX(0.3 * which.radius, 1), INK_ALARM);
}
