#include "live/scenes/journey/method.h"

static const rp_algorithm in_turn[] = {RP_DSTAR_LITE,          RP_HIERARCHICAL, RP_AUTO,
                                       RP_DSTAR_LITE_PER_NODE, RP_ASTAR,        RP_DIJKSTRA};

/* Short enough for a button. */
static const char *title_of(rp_algorithm algorithm) {
    switch (algorithm) {
    case RP_AUTO: return "Automatic";
    case RP_DSTAR_LITE: return "D* Lite";
    case RP_DSTAR_LITE_PER_NODE: return "D* Lite by node";
    case RP_ASTAR: return "A*";
    case RP_DIJKSTRA: return "Dijkstra";
    case RP_JPS: return "Jump points";
    case RP_BIDIRECTIONAL_ASTAR: return "2-way A*";
    case RP_BIDIRECTIONAL_DIJKSTRA: return "2-way Dijkstra";
    case RP_HIERARCHICAL: return "Hierarchical";
    default: return rp_algorithm_name(algorithm);
    }
}

void add_method_buttons(const app *it, report *out) {
    const method how = it->def.method;
    const char *const landmarks = uses_landmarks(how) ? "Landmarks on"
                                  : how.landmarks     ? "Landmarks idle"
                                                      : "Landmarks off";
    add_button(out, 'A', title_of(how.algorithm), true);
    add_button(out, 'L', landmarks, uses_landmarks(how));
}

static rp_status plan_by(app *it, method how) {
    const rp_status status = world_set_method(it->world, how);
    if (status != RP_OK) return status;
    it->def.method = how;
    forget_work(&it->search, it->world);
    return RP_OK;
}

/* Passes over those that the scene cannot use. */
static void next_algorithm(app *it) {
    method how = it->def.method;
    size_t next = 0;
    for (size_t i = 0; i < COUNT_OF(in_turn); i++)
        if (in_turn[i] == how.algorithm) next = i + 1;
    rp_status status = RP_UNSUPPORTED;
    for (size_t i = 0; i < COUNT_OF(in_turn) && status == RP_UNSUPPORTED; i++) {
        how.algorithm = in_turn[(next + i) % COUNT_OF(in_turn)];
        status = plan_by(it, how);
    }
    if (status != RP_OK) app_notify(it, rp_status_text(status));
}

static void toggle_landmarks(app *it) {
    const method how = {it->def.method.algorithm, !it->def.method.landmarks};
    const rp_status status = plan_by(it, how);
    if (status == RP_UNSUPPORTED)
        app_notify(it, "This scene has no landmarks");
    else if (status != RP_OK)
        app_notify(it, rp_status_text(status));
    else if (how.landmarks && !uses_landmarks(how))
        app_notify(it, "This algorithm makes no use of landmarks; A picks another");
}

void change_method(app *it, char key) {
    if (key == 'A') next_algorithm(it);
    if (key == 'L') toggle_landmarks(it);
}
