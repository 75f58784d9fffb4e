source "$(dirname "$0")/checks.sh"
needs jq

map siding ..... @@.@@
map corridor ..... @@@@@
map block .. ..
map hall ...... .@..@. ......
trips pass siding '0 0 4 0' '4 0 0 0'
trips swap corridor '0 0 4 0' '4 0 0 0'
trips turn block '0 0 1 0' '1 0 1 1' '1 1 0 1' '0 1 0 0'
trips work hall '0 0 5 2' '5 0 0 2' '2 1 3 0' '0 0 0 0' '0 0 5 0' '0 0 2 2' '0 0 3 1'

# Each agent takes single steps, and no two are in one cell or swap.
safe='.paths | (map(length) | max) as $steps | map([.[], (.[-1] as $last | range($steps - length) | $last)])
    | transpose | all(length == (unique | length)) and ([.[:-1], .[1:]] | transpose | all(transpose
    | map(select(.[0] != .[1]) | sort) | length == (unique | length)
      and all(.[1][0] - .[0][0] + .[1][1] - .[0][1] == 1)))'

it plans with each solver, and draws the paths
for solver in anytime first-plan prioritised optimal; do
    run 0 fleet pass.scen --agents 2 --solver $solver --json
    json "$safe"
    json '.status == "ok" and .agents == 2 and (.paths | map([first, last])) == [[[0,0],[4,0]], [[4,0],[0,0]]]'
    json '.sum_of_costs == (.paths | map(length - 1) | add) and .makespan == (.paths | map(length - 1) | max)'
    json '.lower_bound >= 8 and .lower_bound <= 11 and .sum_of_costs >= 11 and .first_ms <= .time_ms'
done
json '.solver == "optimal" and .sum_of_costs == 11 and .lower_bound == 11'
run 0 fleet pass.scen --agents 1 --picture one.png; is_png one.png
prints '^sum.of.costs +4$'; prints '^makespan +4$'
run 0 fleet pass.scen --agents 2 --picture two.png
! cmp -s one.png two.png || fail 'the second agent is not drawn'

it says why there is no plan
# has_no_answer STATUS MESSAGE ARGUMENT...
has_no_answer() {
    run 1 fleet "${@:3}" --json
    json ".status == \"$1\" and (.message | contains(\"$2\"))"
}
has_no_answer no_path 'corridor with no siding' swap.scen --agents 2 --picture none.png; is_png none.png
json 'has("paths") | not'
trips goal hall '0 0 3 0' '5 0 3 0'
has_no_answer occupied 'agents 0 and 1 share a goal' goal.scen --agents 2
has_no_answer occupied 'agent 3, of line 5, cannot start: agent 0' work.scen --agents 4
trips wall hall '0 0 1 1' '1 1 0 0'
has_no_answer goal_blocked 'agent 0' wall.scen --agents 1
has_no_answer goal_blocked 'agent 0 cannot reach the goal of line 2' wall.scen --agents 1 --steps 3
has_no_answer start_blocked 'agent 1, of line 3' wall.scen --agents 2

it moves round a loop only when that is allowed
has_no_answer no_path 'agent 0 and 3 more' turn.scen --agents 4
run 0 fleet turn.scen --agents 4 --allow-cycles --json; json '.sum_of_costs == 4'
run 0 fleet turn.scen --agents 4 --allow-cycles --steps 1 --json; json '.goals == 4'
run 0 fleet turn.scen --agents 4 --steps 5 --json; json '.goals == 0 and .longest_wait == 5'

it drives to later lines as new goals, alike for one seed
shift=(fleet work.scen --agents 3 --steps 70 --json)
run 0 "${shift[@]}" --picture shift.png; is_png shift.png
json "$safe"; json '.goals == 7 and .goals_a_step == 0.1 and (.paths | map(length)) == [71, 71, 71]'
run 0 fleet work.scen --agents 3 --steps 70 --picture plain.png
cmp -s shift.png plain.png || fail 'the picture depends on --json'
paths_for() { run 0 "${shift[@]}" --delay 0.5 --seed "$1"; json "($safe) and .goals == 7"; jq -c .paths out >"$2"; }
paths_for 1 first; paths_for 1 again; paths_for 2 other
cmp -s first again && ! cmp -s first other || fail 'the seed does not decide the delays'

it refuses bad options and files
refuses 'fleet needs --agents' fleet pass.scen
refuses '--agents' fleet pass.scen --agents 0
refuses 'has only 2 scenarios' fleet pass.scen --agents 3
refuses 'a .scen file' fleet hall.map --agents 1
refuses '--agents' scen pass.scen --agents 1
two=(fleet pass.scen --agents 2)
refuses 'prioritised' "${two[@]}" --solver best
refuses '--seed' "${two[@]}" --seed -1
refuses '--delay needs --steps' "${two[@]}" --delay 0.1
refuses '--delay' "${two[@]}" --steps 5 --delay 1.5
refuses '--solver does not apply with --steps' "${two[@]}" --steps 5 --solver optimal
refuses 'a cycle needs lockstep' "${two[@]}" --steps 5 --delay 0.1 --allow-cycles
refuses 'missing/fleet.png' "${two[@]}" --picture missing/fleet.png
{ cat pass.scen; tail -n 1 swap.scen; } >mixed.scen
refuses 'mixed.scen:4: a fleet has one map' fleet mixed.scen --agents 3
