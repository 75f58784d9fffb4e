# What CPack makes works once it is unpacked.
source "$(dirname "$0")/using.sh"

cpack --config "$BUILD/CPackConfig.cmake" -G TGZ -B made
tar --extract --file made/replan-"$VERSION"-*.tar.gz
use_tree "$scratch"/replan-"$VERSION"-*

command -v dpkg-shlibdeps || exit 0 # not a Debian system
cpack --config "$BUILD/CPackConfig.cmake" -G DEB -B made
[[ $(dpkg-deb --field made/*.deb Version) == "$VERSION" ]]
((!HAS_DEMO)) || [[ $(dpkg-deb --field made/*.deb Depends) == *libsdl2* ]]
dpkg-deb --extract made/*.deb unpacked
use_tree "$scratch/unpacked/usr"
