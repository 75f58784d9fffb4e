# Landmarks and the hierarchy, on a grid that is large enough for them to matter.
source "$(dirname "$0")/checks.sh"
needs jq

# Three long walls, whose gaps are at the bottom and the top in turn.
awk 'BEGIN {
    print "type octile\nheight 150\nwidth 300\nmap"
    for (y = 0; y < 150; y++) {
        for (x = 0; x < 300; x++) {
            wall = ((x == 70 || x == 230) && y < 135) || (x == 150 && y > 14)
            printf "%s", wall ? "@" : "."
        }
        print ""
    }
}' >halls.map
trip=(halls.map --from 40,5 --to 290,5)

it builds no index unless asked to
run 0 route "${trip[@]}" --algorithm dstar-lite --json; json 'has("index_ms") | not'
cheapest=$(jq .cost out) unguided=$(jq .work out)
run 0 route "${trip[@]}" --landmarks 0 --json; json 'has("index_ms") | not'

it finds as cheap a path with landmarks, for less work
run 0 route "${trip[@]}" --algorithm dstar-lite --landmarks 8 --json
json ".cost == $cheapest and .quality == \"optimal\" and .work < $unguided and .index_ms > 0"

it bounds the cost of a hierarchical path, more tightly with landmarks
bounded=".algorithm == \"hierarchical\" and .cost >= $cheapest and .cost <= .factor * $cheapest"
run 0 route "${trip[@]}" --algorithm hierarchical --json --picture halls.png
json "$bounded and .factor < 1.2 and .index_ms > 0 and .path[-1] == [290, 5]"; is_png halls.png
run 0 route "${trip[@]}" --algorithm hierarchical --landmarks 0 --json
json "$bounded and .factor > 2"

it answers a short trip exactly
run 0 route halls.map --from 0,0 --to 60,0 --algorithm hierarchical --json
json '.cost == 60 and .quality == "optimal"'

it compares the hierarchy, and gives the others landmarks only if asked to
run 0 compare "${trip[@]}" --time-limit 0.2; prints '^hierarchical +ok .* within 1\.[0-9]+x '
run 0 compare "${trip[@]}" --time-limit 0.2 --json
json ".algorithms | INDEX(.algorithm) | (.hierarchical | $bounded) and .[\"dstar-lite\"].work == $unguided"
run 0 compare "${trip[@]}" --time-limit 0.2 --landmarks 8 --json
json ".index_ms > 0 and (.algorithms | INDEX(.algorithm) | .[\"dstar-lite\"].work < $unguided)"

it holds a hierarchical path to its own factor
scenario() { printf 'version 1\n0 halls.map 300 150 40 5 290 5 %s\n' "$(jq -n "$1")" >one.scen; }
scenario "$cheapest / 1.5"
run 0 scen one.scen --algorithm hierarchical --landmarks 0 --json
json '.mismatches == 0 and .worst_excess_pct > 49.9 and .worst_excess_pct < 60 and .index_ms > 0'
run 1 scen one.scen --algorithm hierarchical; says 'over its factor'
scenario "$cheapest * 1.5"
run 1 scen one.scen --algorithm hierarchical; prints '^mismatches +1$'; prints '^index_ms '

it keeps the index up to date on a drive
for index in '--landmarks 4' '--algorithm hierarchical'; do
    run 0 drive "${trip[@]}" $index --range 60 --json
    json ".path[-1] == [290, 5] and .mismatches == 0 and .distance > $cheapest and .index_ms > 0"
done

it names the cause of bad input
for count in 17 -1 2.5 many; do
    refuses "--landmarks must be a whole number from 0 to 16, not \"$count\"" \
        route "${trip[@]}" --landmarks $count
done
refuses 'jps and hierarchical, not astar' route "${trip[@]}" --algorithm astar --landmarks 4
refuses '--landmarks does not apply to info' info halls.map --landmarks 4
