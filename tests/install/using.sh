# What the scripts here share. Each runs in a folder of its own, with the variables that
# CMakeLists.txt sets.
set -euxo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
user=$root/tests/install/user
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# by_cmake LANGUAGE [CMAKE_OPTION...]: builds and runs the user's project, in C or CXX alone.
by_cmake() {
    local folder=$scratch/by-cmake-$1
    rm -rf "$folder"
    cmake -S "$user" -B "$folder" -DLANGUAGE="$@" >/dev/null
    cmake --build "$folder" --parallel 2 >/dev/null
    "$folder/plan"
    ((!HAS_MAP_SERVER)) || "$folder/load"
}

by_pkg_config() (
    export PKG_CONFIG_PATH=$1/$LIBDIR/pkgconfig LD_LIBRARY_PATH=$1/$LIBDIR
    strict=(-Wall -Wextra -Wpedantic -Werror)
    [[ $(pkg-config --modversion replan) == "$VERSION" ]]
    # pkg-config escapes the spaces in its paths, and xargs undoes that. The headers are held to the
    # oldest standards that a user's program may be in.
    pkg-config --cflags --libs replan |
        xargs $CC $CFLAGS "${strict[@]}" -std=c11 -Wstrict-prototypes "$user/plan.c" -o plan
    ./plan
    pkg-config --cflags --libs replan |
        xargs $CXX $CXXFLAGS "${strict[@]}" -std=c++11 "$user/plan.cpp" -o plan
    ./plan
    ((HAS_MAP_SERVER)) || return 0
    pkg-config --cflags --libs replan-map-server | xargs $CC $CFLAGS "$user/load.c" -o load
    ./load
)

# Runs each subcommand, on files that are made here.
run_command() {
    local replan=$1
    answers() { "$replan" "$@" --json | jq --exit-status '.status == "ok"' >/dev/null; }
    [[ $("$replan" --version) == "replan $VERSION" ]]
    printf 'version 1\n0 tiny.map 3 2 0 0 2 0 4\n0 tiny.map 3 2 1 1 0 1 1\n' >tiny.scen
    printf 'p sp 2 1\na 1 2 7\n' >tiny.gr
    answers info tiny.map
    for command in route drive compare; do answers $command tiny.map --from 0,0 --to 2,0; done
    answers route tiny.gr --from 1 --to 2
    answers scen tiny.scen
    answers fleet tiny.scen --agents 1
    answers fleet tiny.scen --agents 2 --steps 5
    ((HAS_MAP_SERVER)) || return 0

    { echo P2 20 10 255; printf '254\n%.0s' {1..200}; } >room.pgm
    printf '%s\n' 'image: room.pgm' 'resolution: 0.1' 'origin: [0, 0, 0]' 'negate: 0' \
        'occupied_thresh: 0.65' 'free_thresh: 0.196' >room.yaml
    for command in route drive; do
        answers $command room.yaml --from 0.5,0.5,0 --to 1.5,0.5 --radius 0.2 --turning-radius 0.3
    done
    answers cover room.yaml --from 0.5,0.5 --radius 0.2 --picture cover.png
    [[ -s cover.png ]]
}

run_programs() (
    cd "$(mktemp -d "$scratch/elsewhere.XXXXXX")"
    printf 'type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n' >tiny.map
    if ((HAS_COMMAND)); then run_command "$1/bin/replan"; fi
    ((HAS_DEMO)) || return 0
    SDL_VIDEODRIVER=dummy "$1/bin/replan-demo" tiny.map --frames 2 --screenshot demo.png
    [[ -s demo.png ]]
)

# use_tree PREFIX: does with an installed tree all that a user would.
use_tree() {
    run_programs "$1"
    by_cmake C -DCMAKE_PREFIX_PATH="$1"
    by_cmake CXX -DCMAKE_PREFIX_PATH="$1"
    by_pkg_config "$1"
}
