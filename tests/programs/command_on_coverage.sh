source "$(dirname "$0")/checks.sh"
needs jq

# A hall of 5 by 3 m from (-1,-1). A wall at x = 2 has a door from y = 0.8 to 1.7.
walled_room hall 50 30 30 3 11
job=(cover hall.yaml --from 0,0 --radius 0.22)
length_of_path='[.[:-1], .[1:]] | transpose | map(hypot(.[1][0] - .[0][0]; .[1][1] - .[0][1])) | add'
share='.covered_area / (.covered_area + .left_area)'

it covers the floor from the dock to the dock, and draws that
run 0 "${job[@]}" --json --picture cover.png; is_png cover.png
[[ ! -s err ]] || fail 'it had something to say of a plain job'
json 'keys == ["covered_area", "left_area", "length", "path", "status", "time_ms",
    "unreachable_area", "work"]'
json '.status == "ok" and .path[0][:2] == [0, 0] and .path[-1] == [0, 0, 0] and .work > 0'
json "$share >= 0.99 and (.covered_area + .left_area + .unreachable_area - 14.79 | fabs) < 0.01"
json ".length > 28 and .length < 55 and ((.path | $length_of_path) - .length | fabs) < 0.1"
json '.path | all(.[0] > -0.781 and .[0] < 3.781 and .[1] > -0.781 and .[1] < 1.781)'
length=$(jq .length out)
run 0 "${job[@]}"; prints '^status +ok$'; prints '^covered.area +1[0-9]\.'
run 0 cover hall.yaml --from 0,0,1.5 --json; json '.path[-1] == [0, 0, 1.5]'

it heeds the tool, the overlap and the thoroughness
run 0 "${job[@]}" --json --tool-width 0.2; json ".length > $length"
run 0 "${job[@]}" --json --overlap 0.2; json ".length > $length"
run 0 "${job[@]}" --json --thoroughness 1; json '.left_area == 0'
run 0 "${job[@]}" --json --thoroughness 0.6; json "$share >= 0.6 and .length <= $length"

it reads zones however they are typed
for zone in \
    '[[0,0],[1,0],[1,1],[0,1]]' \
    '[[[0,0],[1,0],[1,1],[0,1]]]' \
    '[ [0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0] ]' \
    '"[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]"' \
    '((0,0),(1,0),(1,1),(0,1))' \
    '0,0 1,0 1,1 0,1' \
    '0,0;1,0;1,1;0,1' \
    $'[[0,0],\r\n\t[+1,0],\r\n\t[1e0,1.],\r\n\t[-0,1],]\r\n' \
    '[[0,0],[1,0],[1,0.5],[0,0.5]], [[0,0.5],[1,0.5],[1,1],[0,1]]' \
    '[[[0,0],[1,0],[1,0.7],[0,0.7]],[[0,0.3],[1,0.3],[1,1],[0,1]]]'; do
    run 0 "${job[@]}" --json --zones "$zone"
    json '(.covered_area + .left_area - 1 | fabs) < 0.002 and .length < 9'
done

it keeps out of a zone, also one in a zone to clean
door='[[1.95,0.5],[2.15,0.5],[2.15,1.9],[1.95,1.9]]'
run 0 "${job[@]}" --json --keep-out "$door" --picture cover.png; is_png cover.png
json "(.path | all(.[0] < 1.781)) and .unreachable_area > 5.4 and $share >= 0.99"
run 0 "${job[@]}" --json --keep-out="$door" --zones '[[1,-1],[4,-1],[4,2],[1,2]]'
json '.covered_area > 2.3 and .covered_area < 3 and .unreachable_area > 5.4'
run 0 "${job[@]}" --json --zones '[[8,8],[9,8],[9,9]]'; json '.length == 0 and .covered_area == 0'

it has no answer for a dock that is blocked
run 1 cover hall.yaml --from 2.05,0 --json --picture blocked.png
json '.status == "start_blocked" and .path == []'
run 1 "${job[@]}" --json --keep-out '[[-0.5,-0.5],[0.5,-0.5],[0,0.5]]'
json '.status == "start_blocked"'

it names the cause of bad input
for option in --zones --keep-out; do
    for zone in '' '[]' kitchen '[[0,0],[1,0],[1,1]' '[[0,0],[1,0],[1]]' '0,0,1,0,1,1' \
        '[[0,0],[1,0],[nan,1]]'; do
        refuses "$option must be polygons" "${job[@]}" $option "$zone"
    done
    refuses 'fewer than 3 corners' "${job[@]}" $option '[[0,0],[1,0]], [[0,0],[1,0],[1,1]]'
done
refuses 'cover needs --from' cover hall.yaml
refuses '--from must be X,Y' cover hall.yaml --from dock
refuses '--from -2,0 is outside' cover hall.yaml --from -2,0
refuses 'wider than the body' "${job[@]}" --tool-width 0.5
refuses 'wider than the tool' "${job[@]}" --tool-width 0.05
refuses "half the tool's width" "${job[@]}" --overlap 0.3
refuses 'thoroughness' "${job[@]}" --thoroughness 99
refuses '--to does not apply to cover' "${job[@]}" --to 1,1
refuses '--zones does not apply to route' route hall.yaml --from 0,0 --to 1,1 --zones "$door"
refuses "the map's own image" "${job[@]}" --picture hall.pgm
map two ..
refuses '.yaml' cover two.map --from 0,0
run 2 "${job[@]}" --zones 1 --json; json '.message | contains("--zones")'
