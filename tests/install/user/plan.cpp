#include <memory>
#include <replan/replan.h>

int main() {
    rp_grid_def def = rp_grid_defaults();
    def.width = 3;
    def.height = 2;
    rp_grid *made = nullptr;
    if (rp_grid_create(&def, &made) != RP_OK) return 1;
    const std::unique_ptr<rp_grid, void (*)(rp_grid *)> grid(made, rp_grid_destroy);
    rp_grid_fill(grid.get(), {1, 0, 1, 1}, RP_BLOCKED);

    const rp_grid_planner_def how = rp_grid_planner_defaults();
    rp_grid_planner *planner = nullptr;
    rp_grid_path path{};
    if (rp_grid_planner_create(grid.get(), &how, &planner) == RP_OK)
        rp_grid_plan(planner, {0, 0}, {2, 0}, &path);
    rp_grid_planner_destroy(planner);
    return path.count == 5 ? 0 : 1;
}
