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
