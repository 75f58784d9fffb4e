source "$(dirname "$0")/checks.sh"
unset DISPLAY WAYLAND_DISPLAY
export SDL_VIDEODRIVER=dummy

it plays unseen without a display, prints its figures and saves a picture
printf 'type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n' >tiny.map
run 0 tiny.map --width 800 --height 500
prints 'no display'; prints '^scene +file: 3x2 cells'; prints '^mismatches +0$'
is_png replan-demo.png

it plays the scene and the number of frames that it is told to
run 0 --scene maze --seed 7 --frames 3 --screenshot maze.png
prints '^scene +maze'; prints '^frames +3:'; is_png maze.png

it plans with an index, and times its refreshes
run 0 --scene terrain --algorithm hierarchical --landmarks --frames 20
prints '^replans .* by hierarchical with landmarks'; prints '^index +mean'
run 0 tiny.map --algorithm hierarchical --landmarks --frames 3; prints '^mismatches +0$'

it names what plans in a scene that has no choice of algorithm
run 0 --scene fleet --landmarks --frames 1 --trace --width 800 --height 500
prints '^replans .* by rp_fleet:'; prints 'algorithm=rp_fleet landmarks=0'

it names the cause of bad input
refuses 'one of traffic, fog' --scene beach
refuses 'neither landmarks nor a hierarchy' --scene robot --landmarks
refuses 'neither landmarks nor a hierarchy' --scene robot --algorithm hierarchical
refuses 'gone.map: No such file' gone.map
refuses 'whole number' --frames 0
refuses 'cannot be written' --frames 1 --screenshot no/such.png
