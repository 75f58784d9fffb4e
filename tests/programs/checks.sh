# What the scripts in this folder share. Their first argument is the program to test.
set -eu
program=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

skip() { echo "Skipped: $*"; exit 77; }
fail() { echo "FAILED: $case_name: $*"; tail -n 20 out err; exit 1; }
needs() { for tool; do command -v "$tool" >/dev/null || skip "$tool is not installed"; done; }

# it DESCRIPTION: begins a case.
it() { case_name=$*; echo "$*"; }

# run STATUS ARGUMENT...: runs the program, which must exit with that status.
run() {
    local expected=$1 status=0
    shift
    "$program" "$@" >out 2>err || status=$?
    ((status == expected)) || fail "exit status $status, not $expected, from: $*"
    ! grep -qE 'Sanitizer|runtime error' err || fail "a sanitizer objects to: $*"
}

# The last run's output must be one JSON object, for which this jq filter is true.
json() { jq -e -s "length == 1 and (.[0] | $1)" out >/dev/null || fail "not true: $1"; }
prints() { grep -qE -- "$1" out || fail "standard output lacks: $1"; }
says() { grep -qF -- "$1" err || fail "standard error lacks: $1"; }

# refuses MESSAGE ARGUMENT...
refuses() { run 2 "${@:2}"; says "$1"; }

is_png() { [[ $(head -c 4 "$1" | tail -c 3) == PNG ]] || fail "$1 is not a PNG file"; }

# map NAME ROW...: writes NAME.map.
map() { printf '%s\n' 'type octile' "height $(($# - 1))" "width ${#2}" map "${@:2}" >"$1.map"; }

# trips NAME MAP 'X Y X Y'...: writes NAME.scen, for MAP.map.
trips() {
    local size=$(awk '/^height/ { height = $2 } /^width/ { print $2, height }' "$2.map") trip
    { echo version 1; for trip in "${@:3}"; do echo 0 "$2.map" $size $trip 1; done | tr ' ' '\t'; } >"$1.scen"
}

# walled_room NAME WIDTH HEIGHT COLUMN FIRST LAST: writes NAME.yaml, a map of 0.1 m cells from
# (-1,-1). A wall down that column has a door from row FIRST to row LAST, counted from the top.
walled_room() {
    awk -v width="$2" -v height="$3" -v wall="$4" -v first="$5" -v last="$6" 'BEGIN {
        print "P2", width, height, 255
        for (row = 0; row < height; row++)
            for (x = 0; x < width; x++) print (x == wall && (row < first || row > last) ? 0 : 254)
    }' >"$1.pgm"
    printf '%s\n' "image: $1.pgm" 'resolution: 0.1' 'origin: [-1, -1, 0]' 'negate: 0' \
        'occupied_thresh: 0.65' 'free_thresh: 0.196' >"$1.yaml"
}

# grey_copy NAME: writes grey.yaml, on which that room's wall is unknown space.
grey_copy() { sed 's/^0$/205/' "$1.pgm" >grey.pgm; sed "s/$1.pgm/grey.pgm/" "$1.yaml" >grey.yaml; }
