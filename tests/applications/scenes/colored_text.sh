#!/bin/sh
# Fills a terminal with text in its colours and styles.
for style in 0 1 3 4 7 9; do
   for color in 1 2 3 4 5 6; do
      printf '\033[%s;3%s;48;5;%sm Sphinx of black quartz ─┼─ \033[m' \
         $style $color $((232 + 2 * color))
      [ $((color % 2)) = 1 ] || echo
   done
done
exec sleep 1000
