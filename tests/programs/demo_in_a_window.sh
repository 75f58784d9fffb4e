# Works the demo with real mouse and key events, on an X server of its own.
if [[ ! ${INSIDE_XVFB:-} ]] && command -v xvfb-run >/dev/null; then
    INSIDE_XVFB=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1280x800x24' bash "$0" "$@"
fi
source "$(dirname "$0")/checks.sh"
needs xvfb-run xdotool

{
    printf 'type octile\nheight 60\nwidth 80\nmap\n'
    for _ in {1..60}; do printf '%080d\n' 0 | tr 0 .; done
} >field.map
: >out
SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 \
    "$program" field.map --paused --trace --width 1280 --height 800 >out 2>err &
demo=$!
trap 'kill $demo 2>/dev/null || true; rm -rf "$scratch"' EXIT

# await CONDITION: waits until the demo's last line, as awk variables, makes this true.
await() {
    local fields
    for _ in {1..600}; do
        read -ra fields < <(tail -n 1 out) || true
        ((${#fields[@]})) && awk "${fields[@]/#/-v}" "BEGIN { exit !($1) }" && return
        kill -0 $demo || break
        sleep 0.05
    done
    fail "never true: $1"
}
current() { tail -n 1 out | sed -E "s/.*\\b$1=([^ ]*).*/\\1/"; }

# stroke BUTTON X Y [X Y]...
stroke() {
    local button=$1 moves=(mousemove "$2" "$3" mousedown "$1")
    for ((i = 4; i < $#; i += 2)); do moves+=(mousemove "${@:i:2}"); done
    xdotool "${moves[@]}" mouseup "$button"
}

it opens paused, with a path
await 'status == "ok" && tick == 0'
window=$(xdotool search --sync --name '^replan$')
xdotool windowfocus --sync "$window"

it lets the start and the goal be dragged
stroke 1 "$(current goal_x)" "$(current goal_y)" 700 420
await 'goal_x > 690 && goal_x < 710 && goal_y > 410 && goal_y < 430'
stroke 1 "$(current start_x)" "$(current start_y)" 200 420
await 'start_x > 190 && start_x < 210 && status == "ok"'
direct=$(current cost)

it bends the path round a wall that is drawn across it
stroke 1 450 200 450 650
await "status == \"ok\" && cost > $direct + 8"

it shows no path once the goal is sealed in
ring=(660 380 740 380 740 460 660 460 660 380)
stroke 1 "${ring[@]}"
await 'status == "no_path"'

it brings the path back when the walls are erased
stroke 3 "${ring[@]}"
await 'status == "ok"'
stroke 3 450 200 450 650
await "cost == $direct"

it zooms, pans and follows the size of the window
scale=$(current scale)
xdotool mousemove 700 420 click 4
await "scale > $scale && goal_x > 690 && goal_x < 710"
stroke 2 500 300 400 300
await 'goal_x < 610'
xdotool key f windowsize "$window" 900 600
await "scale < $scale"

it obeys its keys
xdotool mousemove 300 300 key s; await 'tick == 1'
xdotool key l; await 'landmarks == 1 && status == "ok"'
xdotool key a; await 'algorithm == "hierarchical" && status == "ok"'
xdotool key r; await 'tick == 0'
xdotool key 9; await 'scene == "terrain" && landmarks == 1 && status == "ok"'
xdotool key Tab; await 'scene == "match" && status == "ok"'
xdotool key 0; await 'scene == "file"'
xdotool key 3; await 'scene == "maze"'
xdotool key space; await 'tick > 3'
xdotool key q
wait $demo || fail "exit status $?"
