# Installs the build, moves the installed tree, and builds a user's programs against it: once with
# CMake and once with pkg-config.
set -eux
build=$1 libdir=$2 has_map_server=$3
user=$(dirname "$0")/user
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cmake --install "$build" --prefix first >/dev/null
mv first moved
for program in moved/bin/*; do
    [[ ! -e $program ]] || "$program" --version
done

cmake -S "$user" -B by-cmake -DCMAKE_PREFIX_PATH="$scratch/moved" >/dev/null
cmake --build by-cmake >/dev/null
by-cmake/plan
((!has_map_server)) || by-cmake/load

export PKG_CONFIG_PATH=$scratch/moved/$libdir/pkgconfig LD_LIBRARY_PATH=$scratch/moved/$libdir
$CC $CFLAGS "$user/plan.c" $(pkg-config --cflags --libs replan) -o plan
./plan
if ((has_map_server)); then
    $CC $CFLAGS "$user/load.c" $(pkg-config --cflags --libs replan-map-server) -o load
    ./load
fi
