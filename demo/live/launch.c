#include "live/launch.h"

#include "common/map_files.h"
#include "common/options.h"
#include "live/scenes/journey/journey.h"
#include "live/ui/app.h"
#include "live/window.h"

static const char *scene_choices(int index) {
    return (size_t)index + 1 < stage_count ? stages[index]->scene->name : nullptr;
}

enum {
    SCENE,
    SEED,
    ALGORITHM,
    LANDMARKS,
    RADIUS,
    WIDTH,
    HEIGHT,
    PAUSED,
    FRAMES,
    SCREENSHOT,
    TRACE,
    HELP,
    VERSION,
    OPTION_COUNT
};

static const option options[OPTION_COUNT + 1] = {
    [SCENE] = {"scene", "NAME", "The first scene (traffic):", scene_choices, 0},
    [SEED] = {"seed", "N", "Picks the scene's map and obstacles (1)", nullptr, 0},
    [ALGORITHM] = {"algorithm", "NAME", "The search (dstar-lite):", algorithm_choices, 0},
    [LANDMARKS] = {"landmarks", nullptr, "Guide the search by landmarks", nullptr, 0},
    [RADIUS] = {"radius", "METRES", "The robot's radius (0.22)", nullptr, 0},
    [WIDTH] = {"width", "N", "Of the window (1280)", nullptr, 0},
    [HEIGHT] = {"height", "N", "Of the window (800)", nullptr, 0},
    [PAUSED] = {"paused", nullptr, "Begin paused", nullptr, 0},
    [FRAMES] = {"frames", "N", "Play N frames at full speed, print figures and quit", nullptr, 0},
    [SCREENSHOT] = {"screenshot", "FILE.png", "Save the last frame", nullptr, 0},
    [TRACE] = {"trace", nullptr, "Print a line each time that the state changes", nullptr, 0},
    [HELP] = {"help", nullptr, "Print this", nullptr, 0},
    [VERSION] = {"version", nullptr, "Print the version", nullptr, 0},
};

static void print_help() {
    printf("Change a map, and watch the paths on it follow.\n\n"
           "  replan-demo [OPTION...] [FILE.map | FILE.yaml]\n\n"
           "The controls are listed in the window. Without a display, it plays unseen,\n"
           "prints its figures and saves a picture.\n\n"
           "Options (the default is in brackets):\n");
    print_options(options);
}

static bool read_world(const arguments *given, world_def *def, problem *why) {
    if (given->word_count + (given->values[SCENE] != nullptr) > 1)
        return FAIL_USAGE(why, "name one map or one --scene, and no more");
    int place = 0, algorithm = RP_DSTAR_LITE;
    int64_t seed = 1;
    double radius = NAN;
    if (!option_choice(given, SCENE, &place, why) ||
        !option_choice(given, ALGORITHM, &algorithm, why) ||
        !option_whole_number(given, SEED, 0, UINT32_MAX, &seed, why) ||
        !option_number(given, RADIUS, 0, 1000, &radius, why))
        return false;
    const char *const file = given->words[0];
    const method how = {(rp_algorithm)algorithm, given->values[LANDMARKS] != nullptr};
    *def =
        (world_def){file ? &file_scene : stages[place]->scene, file, (uint64_t)seed, how, radius};
    return true;
}

bool read_launch(int argc, char **argv, launch *asked, problem *why) {
    arguments given;
    const bool sound = read_arguments(argc, argv, options, &given, why);
    *asked = (launch){.only_asking = given.values[HELP] || given.values[VERSION],
                      .size_given = given.values[WIDTH] || given.values[HEIGHT],
                      .paused = given.values[PAUSED],
                      .trace = given.values[TRACE],
                      .screenshot = given.values[SCREENSHOT]};
    if (given.values[HELP])
        print_help();
    else if (given.values[VERSION])
        printf("replan-demo %s\n", RP_VERSION);
    if (asked->only_asking) return true;

    int64_t width = LAYOUT_WIDTH, height = LAYOUT_HEIGHT;
    if (!sound || !option_whole_number(&given, WIDTH, LEAST_WIDTH, 8192, &width, why) ||
        !option_whole_number(&given, HEIGHT, LEAST_HEIGHT, 8192, &height, why))
        return false;
    asked->size = (point){(double)width, (double)height};
    return option_whole_number(&given, FRAMES, 1, INT32_MAX, &asked->frames, why) &&
           read_world(&given, &asked->world, why) &&
           check_picture_name(asked->screenshot, given.words[0], why);
}
