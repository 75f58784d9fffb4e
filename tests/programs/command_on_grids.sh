source "$(dirname "$0")/checks.sh"
needs jq

cat >room.map <<END
type octile
height 5
width 9
map
....@..@.
....@..@.
....@..@@
....@....
.........
END
trip=(room.map --from 0,0 --to 6,0)

it prints its help and version
run 0 route --help; prints '^  --algorithm NAME .*auto, dstar-lite'
! grep -q -- --agents out || fail 'the help on route lists an option of fleet'
run 0 help fleet; prints '^  --agents N '; prints '^It reads a .scen file'
run 0 -h; prints '^  replan cover '; prints '^  --agents N '; prints '^  --algorithm NAME '
run 0 --version; prints '^replan [0-9]+\.[0-9]+\.[0-9]+$'

it counts the cells of a map
run 0 info room.map --json
json '[.status, .width, .height, .free, .occupied, .unknown] == ["ok", 9, 5, 37, 8, 0]'

it finds a cheapest path
run 0 route "${trip[@]}" --json
json '.status == "ok" and .cost == 11.656863 and .path[0] == [0, 0] and .path[-1] == [6, 0]'
run 0 route --to='(6, 0)' room.map --from ' 0,0' --algorithm ASTAR --kernel plain
prints '^cost +11.656863$'; prints '^algorithm +astar$'

it follows the rule for moves
run 0 route "${trip[@]}" --moves 4 --json; json '.cost == 14 and (.path | length) == 15'
run 0 route "${trip[@]}" --moves 8-cut-corners --json; json '.cost == 10.485294'

it exits with 1 where there is no path
run 1 route room.map --from 0,0 --to 8,0 --json
json '.status == "no_path" and .cost == null and .path == []'
run 1 route room.map --from 4,0 --to 0,0 --json; json '.status == "start_blocked"'

it drives further than it would with the map in hand
run 0 drive "${trip[@]}" --range 2 --json
json '.status == "ok" and .replans > 0 and .mismatches == 0 and .distance > 11.7'
json '.path[-1] == [6, 0] and (.path | length) == .steps + 1 and .path - [[4, 0], [4, 3]] == .path'
run 1 drive room.map --from 0,0 --to 8,0 --json; json '.status == "no_path" and .steps > 0'
run 1 drive room.map --from 0,0 --to 4,0 --json; json '.status == "goal_blocked" and .steps == 0'

it compares every algorithm
run 0 compare "${trip[@]}" --json
json '.mismatches == 0 and ([.algorithms[] | select(.quality == "optimal") | .cost]
      | length >= 5 and unique == [11.656863])'
run 0 compare "${trip[@]}"; prints '^dijkstra +ok +11.656863 +optimal '; prints '^status +ok$'
run 1 compare room.map --from 0,0 --to 8,0 --json; json '.status == "no_path"'

it holds scenarios to their lengths
printf 'version 1\n0 maps/x/room.map 9 5 0 0 6 0 11.6569\n0 room.map 9 5 0 0 0 4 4\n' >good.scen
run 0 scen good.scen --json; json '.scenarios == 2 and .mismatches == 0'
printf 'version 1\n0 room.map 9 5 0 0 6 0 11.6571\n0 room.map 9 5 0 0 8 0 9\n' >bad.scen
run 1 scen bad.scen --json; json '.scenarios == 2 and .mismatches == 2'
says 'bad.scen:2: the published length is 11.6571'; says 'there is no path'
printf 'version 1\n0 gone.map 9 6 0 0 0 4 4\n' >other.scen
refuses 'gone.map: No such file' scen other.scen
refuses 'other.scen:2: the scenario is for a 9x6 map' scen other.scen --map room.map

it reports the excess of an inexact search, and holds it only to what it claims
printf 'version 1\n0 room.map 9 5 0 0 0 4 3.2000\n0 room.map 9 5 0 0 0 4 4\n' >low.scen
for algorithm in weighted-astar dynamic-astar greedy breadth-first; do
    run 0 scen low.scen --algorithm $algorithm --json
    json '[.mismatches, .mean_excess_pct, .worst_excess_pct] == [0, 12.5, 25]'
done
run 1 scen low.scen --algorithm astar; prints '^mismatches +1$'; prints '^worst_excess_pct +25.000$'
run 1 scen low.scen --algorithm weighted-astar --weight 1.2; says 'over its factor of 1.2'
printf 'version 1\n0 room.map 9 5 0 0 0 4 4.5000\n0 room.map 9 5 0 0 8 0 9\n' >high.scen
run 1 scen high.scen --algorithm greedy --json; json '.mismatches == 2'

it names the cause of bad input
head -n 6 room.map >short.map
refuses 'short.map:6: the file ends after 2 of 5 rows' info short.map
refuses 'name a command'
refuses '"walk" is not one of the commands' walk room.map
refuses 'no option --fast' info room.map --fast
refuses 'no option -xjson' info room.map -xjson
refuses 'needs --from and --to' route room.map --from 0,0
refuses '--from needs a value' route room.map --from --to 1,1
refuses 'whole cells' route room.map --from 0.5,0 --to 1,1
refuses 'whole cells' route room.map --from 0 --to 1,1
refuses '--to 4294967296,0 is outside the map' route room.map --from 0,0 --to 4294967296,0
refuses 'one of auto, dstar-lite' route "${trip[@]}" --algorithm best
refuses '--radius does not apply' route "${trip[@]}" --radius 1
refuses 'not room.txt' info room.txt

it reports bad input as JSON too, whatever the name of the file
run 2 info $'a"\\\n\xff\xc3\xa9.map' --json
json '.status == "unreadable_file" and (.message | startswith("a\"\\\n\ufffd\u00e9.map: "))'

it saves pictures
run 0 route "${trip[@]}" --picture route.png; is_png route.png
run 0 drive "${trip[@]}" --picture drive.png; is_png drive.png

it fails where its output cannot be written
refuses 'cannot be written' route "${trip[@]}" --picture no/such.png
(trap '' XFSZ; ulimit -f 1; refuses 'cut.png cannot be written' info room.map --picture cut.png >/dev/null)
if [[ -w /dev/full ]]; then
    refuses 'cannot be written' route "${trip[@]}" --picture /dev/full
    ! "$program" info room.map >/dev/full 2>err || fail 'a full disk went unnoticed'
    says 'cannot be written'
fi
