# What demo/run, tests/run and .ci/run share. Source it from bash.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

# Besides these you need GCC 16 and CMake 4.4, which are newer than Debian 12's.
demo_packages=(libc6-dev ninja-build pkg-config libpng-dev libyaml-dev libstb-dev
               libsdl2-dev libsdl2-ttf-dev libfontconfig-dev fonts-dejavu-core)
test_packages=("${demo_packages[@]}" libcmocka-dev libsimde-dev jq xvfb xauth xdotool
               doxygen dpkg-dev file git locales)
peer_packages=(libboost-graph-dev liblemon-dev libigraph-dev librecast-dev)

is_installed() {
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$1" 2>/dev/null) == installed* ]]
}

# need PACKAGE...: on Debian and its kin, installs those that are lacking. Elsewhere, names them.
need() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package lacking=() as_root=()
    for package; do is_installed "$package" || lacking+=("$package"); done
    ((${#lacking[@]})) || return 0

    echo "Installing the packages that are lacking: ${lacking[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2 || true # one broken source need not stop the rest
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --no-install-recommends "${lacking[@]}" >&2 ||
        echo "They could not be installed. Trying without them." >&2
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    if command -v ninja >/dev/null; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
    cmake -S "$root" -B "$@" >/dev/null
}

# build FOLDER [CMAKE_OPTION...]: configures and builds, leaving standard output to the caller.
build() {
    configure "$@"
    cmake --build "$1" --parallel "$jobs" >&2
}
