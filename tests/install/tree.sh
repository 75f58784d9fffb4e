# An installed tree works after it has been moved.
source "$(dirname "$0")/using.sh"

cmake --install "$BUILD" --prefix first >/dev/null
mv first "moved here"
use_tree "$scratch/moved here"
