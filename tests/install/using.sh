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

run_programs() (
    cd "$(mktemp -d "$scratch/elsewhere.XXXXXX")"
    printf 'type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n' >tiny.map
    ((!HAS_COMMAND)) || "$1/bin/replan" route tiny.map --from 0,0 --to 2,0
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
