# A sample of the public benchmarks, whose folder is the second argument.
source "$(dirname "$0")/checks.sh"
needs jq
data=$2
[[ -d $data/grids ]] || skip "there is no $data/grids"

for scenarios in "$data"/grids/*.scen; do
    it matches a sample of the lengths in "${scenarios##*/}"
    awk -v every=$(($(wc -l <"$scenarios") / 12)) 'NR == 1 || NR % every == 0' "$scenarios" >some.scen
    run 0 scen some.scen --map "${scenarios%.scen}" --json
    json '.scenarios >= 12 and .mismatches == 0'
    for index in '--landmarks 4' '--algorithm hierarchical'; do
        run 0 scen some.scen --map "${scenarios%.scen}" $index --json
        json '.mismatches == 0 and .mean_excess_pct < 5'
    done
done
