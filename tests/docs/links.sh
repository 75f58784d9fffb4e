# Every link in the manual leads to a file, and to a heading if it names one.
set -euo pipefail

anchors() { sed -En 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

count=0 broken=0
while IFS=: read -r page link; do
    file=${link%%#*}
    [[ -z $file ]] && file=$page || file=$(dirname "$page")/$file
    ((++count))
    [[ -e $file ]] && [[ $link != *#* || $(anchors "$file" | grep -Fx -- "${link#*#}") ]] && continue
    echo "$page links to $link, which is not there"
    broken=1
done < <(grep -oP '\]\(\K(?!https?:)[^)]+' README.md docs/*.md)
((count > 0 && !broken))
