#!/bin/sh
# five_seconds_in.sh COMMAND...: glmark2, with a clock that stands still but for one step, which it
# takes once the scene has begun.
echo '1970-01-01 00:00:10' >clock
faketime -m -f '' env -u FAKETIME FAKETIME_TIMESTAMP_FILE="$PWD/clock" FAKETIME_NO_CACHE=1 "$@" >scenes &
until grep -qs '^\[' scenes; do sleep 0.1; done
sleep 1
echo '1970-01-01 00:00:15' >later && mv later clock
wait
