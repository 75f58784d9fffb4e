source "$(dirname "$0")/checks.sh"
needs jq

# A room of 4 by 3 m from (-1,-1). A wall at x = 1 has a door 0.7 m wide near the top.
walled_room room 40 30 20 2 8
trip=(room.yaml --from -0.5,-0.5 --to 2.5,-0.5)

it counts the cells of a map
run 0 info room.yaml --json
json '[.width, .height, .free, .occupied, .unknown, .resolution] == [40, 30, 1177, 23, 0, 0.1]'

it plans in metres, and says what radius it assumes
run 0 route "${trip[@]}" --json --picture route.png
says 'radius 0.22 m'; is_png route.png
json '.path[0] == [-0.5, -0.5] and .path[-1] == [2.5, -0.5] and .length > 4.7 and .length < 7'
json '[.path[] | select(.[0] > 0.95 and .[0] < 1.15) | .[1] > 1.25 and .[1] < 1.65] | unique == [true]'

it has no index
for command in route drive; do
    refuses 'hierarchical cannot search room.yaml; it needs a .map' \
        $command "${trip[@]}" --algorithm hierarchical
done
refuses '--landmarks does not apply' route "${trip[@]}" --landmarks 4

it keeps a wide robot out of a narrow door
run 1 route "${trip[@]}" --radius 0.45 --json; json '.status == "no_path"'
[[ ! -s err ]] || fail 'it spoke of a radius that was given'

it stops near a blocked goal only when allowed to
run 1 route room.yaml --from -0.5,-0.5 --to 1.05,0 --json; json '.status == "goal_blocked"'
run 0 route room.yaml --from -0.5,-0.5 --to 1.05,0 --tolerance 0.5 --json
json '.status == "near_goal"'

it names the cell that blocks an end, and reports the clearance of a route
for command in route drive; do
    run 1 $command room.yaml --from -0.5,-0.5 --to 0.85,0.05 --json
    json '(.blocked_by[0] - 1.05 | fabs) < 1e-9 and (.blocked_by[1] - 0.05 | fabs) < 1e-9'
done
run 0 route "${trip[@]}" --json
json '.clearance >= 0.22 and .clearance <= 0.35 and .unknown_length == 0'
run 0 route room.yaml --from 0.85,0.05 --to -0.5,-0.5 --json; says 'does not fit at the start'

it keeps off a grey wall where it can, and says when it cannot
grey_copy room
grey=(grey.yaml --from 0.5,-0.5 --to 1.6,-0.5 --json)
run 0 route "${grey[@]}" --radius 0.1; json '.unknown_length == 0 and .length > 3.5'
[[ ! -s err ]] || fail 'it warned of a route on known ground'
run 0 route "${grey[@]}" --radius 0.1 --unknown dear; json '.unknown_length > 0.25 and .length < 1.5'
run 0 route "${grey[@]}" --radius 0.45; json '.unknown_length > 0'
says 'no route keeps to known ground'
run 1 route "${grey[@]}" --radius 0.45 --unknown blocked; json '.status == "no_path"'

it drives through the door that it discovers
run 0 drive "${trip[@]}" --range 1 --json --picture drive.png; is_png drive.png
json '.status == "ok" and .replans > 0 and .mismatches == 0 and .path[-1] == [2.5, -0.5]'
json '[.path[] | select(.[0] > 0.95 and .[0] < 1.15) | .[1] > 1.25] | unique == [true]'

it shows one cost for all the optimal searches
run 0 compare "${trip[@]}" --time-limit 0.2 --json
json '[.algorithms[] | select(.quality == "optimal") | .cost] | unique | length == 1 and .[0] > 4.7'

it names the cause of bad input
refuses 'outside the map, which is 4 by 3 m from -1,-1' route room.yaml --from 0,0 --to 9,9
refuses 'X,Y in metres' route room.yaml --from nan,0 --to 1,1
refuses '--radius must be a number' route "${trip[@]}" --radius 0,3
refuses 'radius' route "${trip[@]}" --radius 500
grep -v resolution room.yaml >partial.yaml
refuses 'resolution' info partial.yaml

it does not save a picture over the map
cp room.pgm before
refuses "the map's own image" info room.yaml --picture "$PWD/room.pgm"
refuses 'a name for a map' info room.yaml --picture room.yaml
cmp room.pgm before
mkdir elsewhere && touch elsewhere/room.pgm
run 0 info room.yaml --picture elsewhere/room.pgm; is_png elsewhere/room.pgm
