# An installed tree works after it has been moved.
source "$(dirname "$0")/using.sh"

cmake --install "$BUILD" --prefix first >/dev/null
mv first "moved here"
use_tree "$scratch/moved here"

# What was built for 0.1 has structs of other sizes, so it must not be given this library.
mkdir older
printf 'cmake_minimum_required(VERSION 4.4)\nproject(older NONE)\nfind_package(replan 0.1)\n' \
    >older/CMakeLists.txt
cmake -S older -B older/build -Dreplan_DIR="$scratch/moved here/$LIBDIR/cmake/replan" &>older/log
grep -F "replan-config.cmake, version: $VERSION" older/log # among those considered, and refused
