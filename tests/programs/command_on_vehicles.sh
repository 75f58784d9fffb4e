source "$(dirname "$0")/checks.sh"
needs jq

# A hall of 8 by 5 m from (-1,-1). A wall at x = 3 has a door from y = 2.3 to 3.5.
walled_room hall 80 50 40 5 16
grey_copy hall
cart=(--footprint '[[0.7,0.25],[-0.1,0.25],[-0.1,-0.25],[0.7,-0.25]]')
trip=(hall.yaml --from 0,0,0 --to 5.5,0,-1)

# Filters on a list of poses. Each step has its length, its turn, and how far it leads forwards.
steps='[.[:-1], .[1:]] | transpose | map(. as [$a, $b] | ($b[0] - $a[0]) as $x | ($b[1] - $a[1]) as $y
    | {length: hypot($x; $y), turn: ($b[2] - $a[2] | atan2(sin; cos) | fabs),
       ahead: ($x * ($a[2] | cos) + $y * ($a[2] | sin))})'
by_the_door='map(select(.[0] > 2.9 and .[0] < 3.2) | .[1] > 2.55 and .[1] < 3.25) | unique == [true]'
ends_near() { echo ".[-1] | hypot(.[0] - $1; .[1] - $2) <= 0.1 and (.[2] - $3 | fabs) <= 0.1"; }

it plans from pose to pose, and draws the body
run 0 route "${trip[@]}" "${cart[@]}" --json --picture route.png; is_png route.png
[[ ! -s err ]] || fail 'it had something to say of a plain route'
json '.status == "ok" and .path[0] == [0, 0, 0] and .path[-1] == [5.5, 0, -1] and .work > 0'
json '.length > 7.5 and .length < 10 and .cost >= .length and .known_length == .length'
json '.reversals == 0 and (.reversing | unique == [false]) and (.reversing | length) == (.path | length)'
json ".path | $by_the_door"
json ".path | $steps | all(.length < 0.0501 and .turn < 0.1001 and .ahead > -1e-9)"
json "(.path | $steps | map(.length) | add) - .length | fabs < 0.01"
run 0 route "${trip[@]}" "${cart[@]}"
prints '^path +0.000,0.000,0.000 .* 5.500,0.000,-1.000'; prints '^reversals +0$'

it reads a footprint however it is typed
run 0 route "${trip[@]}" "${cart[@]}" --json
cost=$(jq .cost out)
for corners in \
    '[ [0.7, 0.25], [-0.1, 0.25], [-0.1, -0.25], [0.7, -0.25] ]' \
    '"[[0.7, 0.25], [-0.1, 0.25], [-0.1, -0.25], [0.7, -0.25]]"' \
    $'[[.7,+.25],\r\n\t[-1e-1,.25],\r\n\t[-.1,-.25],\r\n\t[.7,-.25],]\r\n' \
    '[[0.7,-0.25],[-0.1,-0.25],[-0.1,0.25],[0.7,0.25]]' \
    '[[0.7,0.25],[-0.1,0.25],[-0.1,-0.25],[0.7,-0.25],[0.7,0.25]]' \
    '(0.7, 0.25), (-0.1, 0.25), (-0.1, -0.25), (0.7, -0.25)' \
    '-0.1,0.25 -0.1,-0.25 0.7,-0.25 0.7,0.25' \
    '0.7, 0.25; -0.1, 0.25; -0.1, -0.25; 0.7, -0.25'; do
    run 0 route "${trip[@]}" --footprint "$corners" --json; json ".cost - $cost | fabs < 0.01"
done

it takes any heading for a goal with none, and warns of degrees
run 0 route hall.yaml --from '(0, 0, 1.5)' --to 0,2 "${cart[@]}" --json
json '.path[-1][:2] == [0, 2] and (.path[-1][2] - 1.57 | fabs) < 0.3 and .length < 2.1'
run 0 route hall.yaml --from 0,0,0 --to 1,2,90 "${cart[@]}"; says '--to, 90, is taken as radians'
run 0 route hall.yaml --from 0,0,0 --to 0,0,0 "${cart[@]}" --json; json '.length == 0'

it turns on the spot unless it has a turning radius
about=(hall.yaml --from 1,1.5,0 --to 1,1.5,3 "${cart[@]}" --json)
run 0 route "${about[@]}"; json '.length == 0 and .path[-1] == [1, 1.5, 3]'
run 0 route "${about[@]}" --turning-radius 0.5
json ".length > 3 and (.path | $steps | all(.turn * 0.5 <= .length * 1.001 and .ahead > 0))"
run 1 route "${about[@]}" --turning-radius 50; json '.status == "no_path" and .cost == null'

it reverses only when allowed to
back=(hall.yaml --from 1.5,1.5,0 --to 0.5,1.5,0 "${cart[@]}" --turning-radius 0.5 --json)
run 0 route "${back[@]}"; json '.length > 3 and (.reversing | any | not)'
run 0 route "${back[@]}" --reverse; json '(.length - 1 | fabs) < 0.01 and (.reversing | all)'
run 0 route "${about[@]}" --turning-radius 1 --reverse
json ".reversals > 0 and (.path | $steps | map(.ahead < 0)) == .reversing[:-1]"
run 0 drive "${back[@]}" --reverse
json "(.distance - 1 | fabs) < 0.1 and (.trace | $steps | all(.ahead <= 0 and .length < 0.0251))"

it takes a disc for a vehicle with no footprint
run 0 route "${trip[@]}" --turning-radius 0.5; says 'radius 0.22 m'
for command in route drive; do
    run 1 $command "${trip[@]}" --radius 0.7 --reverse --json
    json '.status == "no_path"'
done

it draws the map where there is no path
run 1 route "${trip[@]}" --radius 0.7 --reverse --picture none.png; is_png none.png

it names the cell that blocks an end, and stops near a goal only when allowed to
for command in route drive; do
    run 1 $command hall.yaml --from 0,0,0 --to 2.5,0,0 "${cart[@]}" --json
    json '.status == "goal_blocked" and (.blocked_by[0] - 3.05 | fabs) < 1e-9'
    run 1 $command hall.yaml --from 2.8,0,0 --to 0,0,0 "${cart[@]}" --json
    json '.status == "start_blocked" and (.blocked_by[0] - 3.05 | fabs) < 1e-9'
    run 0 $command hall.yaml --from 0,0,0 --to 2.5,0,0 "${cart[@]}" --tolerance 0.6 --json
    json '.status == "near_goal" and ((.path // .trace)[-1] | hypot(.[0] - 2.5; .[1]) < 0.7)'
done
run 0 route hall.yaml --from 2.32,0,0 --to 0,0 "${cart[@]}" --reverse; says 'does not fit at the start'

it keeps off a grey wall where it can, and says when it cannot
grey=(grey.yaml --from 0,0,0 --to 5.5,0,0 --json)
run 0 route "${grey[@]}" "${cart[@]}"; json '.length > 7.5 and .known_length == .length'
[[ ! -s err ]] || fail 'it warned of a route on known ground'
run 0 route "${grey[@]}" "${cart[@]}" --unknown dear; json '.length < 5.6 and .known_length < 3'
run 0 route "${grey[@]}" "${cart[@]}" --unknown free; json '.length < 5.6 and .known_length == .length'
run 0 route "${grey[@]}" --radius 0.7 --reverse; says 'no route keeps to known ground'
run 1 route "${grey[@]}" --radius 0.7 --reverse --unknown blocked; json '.status == "no_path"'
run 1 drive "${grey[@]}" --radius 0.7 --reverse; json '.status == "no_path"'
run 0 drive "${grey[@]}" "${cart[@]}" --unknown free; json '.distance < 5.6'

it gives up when its time is spent
for command in route drive; do
    run 1 $command "${trip[@]}" "${cart[@]}" --time-limit 0 --json; json '.status == "pending"'
done
run 0 route "${trip[@]}" "${cart[@]}" --time-limit 100

it drives through the door that it discovers, within its limits
run 0 drive "${trip[@]}" "${cart[@]}" --turning-radius 0.6 --reverse --range 2 \
    --limits 0.8,1,0.5,2 --json --picture drive.png
is_png drive.png
json '.status == "ok" and .replans > 0 and .trace[0] == [0, 0, 0]'
json "(.trace | $by_the_door) and (.trace | $(ends_near 5.5 0 -1))"
json '((.trace | length) - 1) * 0.05 - .seconds | fabs < 0.01'
json "(.trace | $steps | map(.length) | add) - .distance | fabs < 0.01"
json ".trace | $steps | all(.length < 0.0401 and .turn < 0.0501 and .turn * 0.6 <= .length * 1.001 + 1e-9)"
json ".trace | $steps | [.[:-1], .[1:]] | transpose | all(.[0].length - .[1].length | fabs < 0.00126)"

it does not give up on a slow turn
run 0 drive hall.yaml --from 1,1,0 --to 1,1,1.5 --radius 0.2 --limits 1,0.01,1,1 --json
json ".seconds > 140 and (.trace | $(ends_near 1 1 1.5))"

it names the cause of a bad footprint
for corners in 0.8x0.5 '[[1 0] [0 1] [0 0]]' '[[1,0,0],[0,1,0],[0,0,0]]' '0,7,0,25,0,1' \
    '[[0,7, 0,25],[0,1],[1,1]]' '[[1,0],[0,1],[0,0]' '[[1,0],[0,1],[0]]' '[[nan,0],[0,1],[0,0]]'; do
    refuses '--footprint must be corners in metres' route "${trip[@]}" --footprint "$corners"
done
refuses 'give --radius' route "${trip[@]}" --footprint '[]'
refuses 'give --radius' route "${trip[@]}" --footprint ''
refuses 'under 3 corners' route "${trip[@]}" --footprint '[[1,0],[0,1]]'
refuses 'in order' route "${trip[@]}" --footprint '[[1,1],[0,0],[0,1],[1,0]]'
refuses 'is it in metres?' route "${trip[@]}" --footprint '[[70,25],[-10,25],[-10,-25],[70,-25]]'
refuses 'not both' route "${trip[@]}" "${cart[@]}" --radius 0.3
run 2 drive "${trip[@]}" --footprint 1 --json; json '.message | contains("--footprint")'

it names the cause of other bad input
for command in route drive; do
    refuses '--from -2,0,0 is outside' $command hall.yaml --from -2,0,0 --to 1,1 "${cart[@]}"
    refuses '--to 9,0 is outside' $command hall.yaml --from 0,0,0 --to 9,0 "${cart[@]}"
done
refuses '--from must be X,Y,YAW' route hall.yaml --from 0,0 --to 1,1 "${cart[@]}"
refuses '--to must be X,Y,YAW' drive hall.yaml --from 0,0,0 --to 1,1,90deg "${cart[@]}"
refuses 'a yaw is for a vehicle' route "${trip[@]}"
refuses '--turning-radius must be' route "${trip[@]}" --turning-radius -1
refuses '--algorithm does not apply to a vehicle' drive "${trip[@]}" --reverse --algorithm astar
refuses "the map's own image" route "${trip[@]}" --reverse --picture hall.pgm
for limits in 1,1,1 1,1,1,1,1 1,1,1,inf; do
    refuses '--limits must be SPEED' drive "${trip[@]}" --limits $limits
done
refuses 'from 0.01 to 1000' drive "${trip[@]}" --limits 1,0,1,1
refuses 'see --range' drive "${trip[@]}" "${cart[@]}" --range 0.8
refuses '--limits does not apply to route' route "${trip[@]}" --limits 1,1,1,1
refuses '--footprint does not apply to compare' compare "${trip[@]}" "${cart[@]}"
map two ..
refuses '--reverse does not apply to a file' route two.map --from 0,0 --to 1,0 --reverse

it gets past a door post that it sees late
run 0 drive hall.yaml --from 0,0,0 --to 5.5,0,0 "${cart[@]}" --json; json ".trace | $by_the_door"
