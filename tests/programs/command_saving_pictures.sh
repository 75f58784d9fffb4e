source "$(dirname "$0")/checks.sh"
needs mkfifo

printf 'type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n' >tiny.map
mkdir pictures
draw=(info tiny.map --picture)
holds() { [[ $(ls -A pictures | xargs) == "$*" ]] || fail "the folder holds: $(ls -A pictures)"; }
# A limit of 1 kB on the size of files stands in for a full disk.
is_cut_short() { (ulimit -f 1 && refuses "$1 cannot be written: File too large" "${draw[@]}" "$1"); }

it leaves no part of a picture that it could not finish
is_cut_short pictures/map.png
holds

it keeps the older picture then
echo older >pictures/map.png
is_cut_short pictures/map.png
holds map.png
[[ $(<pictures/map.png) == older ]] || fail 'the older picture changed'

it replaces an older picture, and keeps its mode
chmod 640 pictures/map.png
run 0 "${draw[@]}" pictures/map.png
is_png pictures/map.png; holds map.png
[[ $(ls -l pictures/map.png) == -rw-r-----* ]] || fail 'the mode changed'

it writes through a link, whether or not its file is there yet
ln -s pictures/linked.png link.png
is_cut_short link.png
holds map.png
run 0 "${draw[@]}" link.png; is_png pictures/linked.png
echo older >pictures/linked.png
run 0 "${draw[@]}" link.png; is_png pictures/linked.png
[[ -L link.png ]] || fail 'the link is gone'

it writes into a pipe, and leaves it a pipe
mkfifo pipe.png
timeout 60 cat pipe.png >piped &
run 0 "${draw[@]}" pipe.png
wait $!
cmp piped pictures/map.png
[[ -p pipe.png ]] || fail 'the pipe is gone'

# A twin of Linux's /dev/full, so that a fault here cannot cost the system its own.
if [[ $(uname) == Linux ]] && mknod full.png c 1 7 2>err && head -c 1 full.png >out 2>err; then
    it leaves a device in place when writing to it fails
    refuses 'No space left' "${draw[@]}" full.png
    [[ -c full.png ]] || fail 'the device is gone'
fi

if ((EUID != 0)); then
    it does not replace a picture that is read-only
    chmod 444 pictures/map.png
    refuses 'Permission denied' "${draw[@]}" pictures/map.png
fi
