# The library's folders depend one way: each includes only from those before it.
set -euo pipefail

allowed=replan
for folder in base search graph grid reach field table index jps planner costmap robot vehicle control \
    lanes coverage game crowd floor pilot cbs mapf fleet files; do
    allowed+="|$folder"
    if grep -rP "#include \"(?!($allowed)/)" lib/$folder; then exit 1; fi
done
