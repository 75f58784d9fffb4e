# Doxygen warns of nothing, and its pages hold every public function.
set -euo pipefail
command -v doxygen || exit 77

rm -rf "$1/html"
{ cat docs/Doxyfile && echo "OUTPUT_DIRECTORY = \"$1\""; } | doxygen -

for name in $(cat include/replan/*.h | tr '\n' ' ' | grep -oP 'RP_API [^(;#]*?\Krp_\w+(?=\()'); do
    grep --quiet --fixed-strings "$name()</h2>" "$1"/html/*_8h.html ||
        { echo "$name is not in the reference" && exit 1; }
done
