source "$(dirname "$0")/checks.sh"
needs jq

printf 'p sp 5 4\na 1 2 1\na 1 3 5\na 3 2 2\na 2 4 1\n' >roads.gr
printf 'p aux sp co 5\nv 1 0 0\nv 2 1 0\nv 3 1 1\nv 4 2 0\nv 5 9 9\n' >roads.co
printf 'p sp 4 4\na 1 2 1\na 1 3 5\na 3 2 -10\na 2 4 1\n' >rebate.gr
printf 'p sp 3 3\na 1 2 3\na 2 1 -4\na 2 3 1\n' >loop.gr

it uses the ids of the file, and the coordinates beside it
run 0 info roads.gr --json; json '[.nodes, .arcs, .coordinates, .cycle] == [5, 4, 5, []]'
run 0 route roads.gr --from 1 --to 4 --json --picture roads.png
json '.cost == 2 and .path == [1, 2, 4]'; is_png roads.png
run 1 route roads.gr --from 1 --to 5 --json; json '.status == "no_path"'

it builds landmarks if asked to, and times that apart
run 0 route roads.gr --from 1 --to 4 --landmarks 256 --json; json '.cost == 2 and .index_ms > 0'
run 0 route roads.gr --from 1 --to 4 --landmarks 0 --json; json 'has("index_ms") | not'
run 0 route rebate.gr --from 1 --to 4 --landmarks 2 --json; json '.cost == -4'
run 0 compare roads.gr --from 1 --to 4 --landmarks 2 --json; json '.mismatches == 0 and .index_ms > 0'
refuses 'from 0 to 256, not "257"' route roads.gr --from 1 --to 4 --landmarks 257

it has no hierarchy
refuses 'hierarchical cannot search roads.gr; it needs a .map' \
    route roads.gr --from 1 --to 4 --algorithm hierarchical
run 0 compare roads.gr --from 1 --to 4 --json
json '.algorithms | INDEX(.algorithm) | [.hierarchical.status, .jps.status] | unique == ["unsupported"]'

it prints costs exactly
printf 'p sp 2 1\na 1 2 900000000000000001\n' >costly.gr
run 0 route costly.gr --from 1 --to 2; prints '^cost +900000000000000001$'

it is right about negative costs unless told to use a search that cannot be
run 0 route rebate.gr --from 1 --to 4 --json; json '.cost == -4 and .path == [1, 3, 2, 4]'
refuses 'has negative costs' route rebate.gr --from 1 --to 4 --algorithm dijkstra
run 0 compare rebate.gr --from 1 --to 4 --json
json '.algorithms | INDEX(.algorithm)
      | .["bellman-ford"].cost == -4 and .astar.status == "negative_cost"'

it lists a negative cycle
run 1 route loop.gr --from 1 --to 3 --json
json '.status == "negative_cycle" and .cost == null and .path == [] and .cycle_cost == -1'
json '.cycle == [1, 2, 1] or .cycle == [2, 1, 2]'
run 0 info loop.gr --json; json '.negative_arcs == 1 and (.cycle | length) == 3'

it names the cause of bad input
refuses '--from 0 is not a node; ids run from 1 to 5' route roads.gr --from 0 --to 4
refuses '--to 6 is not a node' compare roads.gr --from 1 --to 6
refuses 'a node id' route roads.gr --from 1,1 --to 4
refuses 'drive reads a .map or .yaml file' drive roads.gr --from 1 --to 4
refuses 'needs --coordinates' route rebate.gr --from 1 --to 4 --picture none.png
refuses 'roads.co:1: ' info loop.gr --coordinates roads.co
