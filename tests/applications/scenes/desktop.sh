#!/bin/sh
# desktop.sh PHOTO: windows with a photograph, anti-aliased text and shapes, which overlap.
xsetroot -mod 16 16 -fg '#406080' -bg '#c0b090'
pngtopnm "$1" | pnmtoxwd >photo.xwd 2>/dev/null
show() {
   name=$1
   shift
   "$@" &
   xdotool search --sync --onlyvisible --class "$name" >/dev/null
}
show xwud xwud -in photo.xwd -geometry 400x300+20+20
show xclock xclock -digital -strftime 'Sphinx of black quartz' -face 'DejaVu Serif-28' \
   -padding 40 -geometry +120+200 -bg '#203020' -fg '#f0e0a0'
show xlogo xlogo -render -fg '#d04020' -bg '#f0f0ff' -geometry 180x180+80+260
wait
