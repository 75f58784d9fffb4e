# The libraries bring no names into a program but their own.
source "$(dirname "$0")/using.sh"

cmake --install "$BUILD" --prefix tree >/dev/null
cd "tree/$LIBDIR"

if ((!SHARED)); then
    nm --extern-only --defined-only libreplan*.a | awk 'NF == 3 { print $3 }' >names
    [[ -s names && -z $(sed '/^rp_/d' names) ]]
    # Nor does stb_image bring its variables.
    [[ -z $(nm libreplan*.a | awk '/:$/ { stb = /^stb_/ } stb && $2 ~ /^[bBdD]$/') ]]
    exit
fi

declared() { cat "$@" | tr '\n' ' ' | grep -oP 'RP_API [^(;#]*?\Krp_\w+(?=\()' | sort; }
exported() { nm --dynamic --defined-only "$1" | awk '{ print $NF }' | sort; }
dynamic() { objdump --private-headers libreplan.so | awk -v key="$1" '$1 == key { print $2 }'; }

shopt -s extglob
headers=$scratch/tree/include/replan
declared "$headers"/!(map_server).h | diff - <(exported libreplan.so)
((!HAS_MAP_SERVER)) || declared "$headers/map_server.h" | diff - <(exported libreplan_map_server.so)

[[ -f libreplan.so.$VERSION && $(dynamic SONAME) == libreplan.so.${VERSION%.*} ]]
[[ -z $(dynamic NEEDED | sed '/^lib[cm]\.so/d') ]]
