/* The `replan` command. */
#include "cli/commands.h"
#include "cli/usage.h"

#include <errno.h>
#include <string.h>

static outcome run_on_input(const settings *asked, report *out, problem *why) {
    outcome (*const runners[])(input *, report *, problem *) = {
        [ROUTE] = asked->is_vehicle ? run_vehicle_route : run_route,
        [DRIVE] = asked->is_vehicle ? run_vehicle_drive : run_drive,
        [COMPARE] = run_compare,
        [COVER] = run_cover,
        [INFO] = run_info};
    input file;
    const outcome result =
        open_input(asked, &file, why) ? runners[asked->command](&file, out, why) : REFUSED;
    close_input(&file);
    return result;
}

static outcome run_on_scenarios(const settings *asked, report *out, problem *why) {
    outcome (*const runners[])(const settings *, const rp_scenarios *, report *, problem *) = {
        [SCEN] = run_scen, [FLEET] = run_fleet, [INFO] = run_scenario_info};
    rp_scenarios *list = nullptr;
    rp_file_error error;
    const rp_status status = rp_scenarios_load(asked->file, nullptr, &list, &error);
    if (status != RP_OK) {
        fail_in_file(why, status, asked->file, &error);
        return REFUSED;
    }
    const outcome result = runners[asked->command](asked, list, out, why);
    rp_scenarios_destroy(list);
    return result;
}

static outcome run(const settings *asked, report *out, problem *why) {
    if (asked->command == HELP) {
        out->json = false;
        print_help(asked->topic);
    } else if (asked->command == VERSION && out->json) {
        report_text(out, "version", RP_VERSION);
    } else if (asked->command == VERSION) {
        printf("replan %s\n", RP_VERSION);
    } else {
        return (asked->kind == SCENARIO_FILE ? run_on_scenarios : run_on_input)(asked, out, why);
    }
    return ANSWERED;
}

int main(int argc, char **argv) {
    settings asked;
    problem why;
    const bool understood = read_settings(argc, argv, &asked, &why);
    report out = report_begin(asked.json);
    const outcome result = understood ? run(&asked, &out, &why) : REFUSED;
    if (result == REFUSED) (void)fprintf(stderr, "replan: %s\n", why.message);
    if (result == REFUSED && out.json) {
        report_status(&out, why.status);
        report_text(&out, "message", why.message);
    }
    report_end(&out);
    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)result;
    (void)fprintf(stderr, "replan: the output cannot be written: %s\n", strerror(errno));
    return REFUSED;
}
