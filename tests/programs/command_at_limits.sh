# Input past a limit of docs/limits.md is refused by name, in little memory and time. The second
# argument is 1 if the program reads .yaml maps.
source "$(dirname "$0")/checks.sh"

map pair ..; trips pair pair '0 0 1 0'
map long "$(printf '%16385s' | tr ' ' .)"; trips long long '0 0 1 0'
printf 'type octile\nheight 20000\nwidth 20000\nmap\n' >vast.map; trips vast vast '0 0 1 0'
printf 'p sp 2 1\na 1 2 1\n' >pair.gr
walled_room hall 200 10 0 0 10

# AddressSanitizer cannot start under a cap on address space, so it caps each block instead.
export ASAN_OPTIONS=${ASAN_OPTIONS-}:max_allocation_size_mb=16
if (ulimit -v 65536 && "$program" --version) &>/dev/null; then ulimit -v 65536; fi
ulimit -t 5

it refuses too many landmarks
refuses 'from 0 to 16' route pair.map --from 0,0 --to 1,0 --landmarks 17
refuses 'from 0 to 256' route pair.gr --from 1 --to 2 --landmarks 257

it refuses too large a fleet, floor or list of steps
refuses 'from 1 to 65535' fleet pair.scen --agents 65536
refuses '16384 along a side' fleet long.scen --agents 1
refuses '20000x20000' fleet vast.scen --agents 1
refuses 'from 1 to 100000000' fleet pair.scen --agents 1 --steps 100000001
refuses 'at most 100000000' fleet pair.scen --agents 2 --steps 50000001 --json

(($2)) || exit 0

it refuses too large a body
for command in route drive; do
    trip=($command hall.yaml --from 0,-0.5,0 --to 5,-0.5)
    refuses 'over 32 corners' "${trip[@]}" --footprint "$(printf '[%d,0],' {1..33})"
    refuses 'over 100 m' "${trip[@]}" --footprint '[[101,0],[0,0.2],[0,-0.2]]'
    refuses 'over 127 cells' "${trip[@]}" --radius 13 --reverse
    refuses 'from 0 to 1000' "${trip[@]}" --turning-radius 1001
done
refuses 'over 127 cells' cover hall.yaml --from 0,-0.5 --radius 13

it refuses too many corners of zones
for option in --zones --keep-out; do
    refuses 'over 4096 corners' cover hall.yaml --from 0,-0.5 $option "$(printf '[%d,0],' {1..4097})"
done
