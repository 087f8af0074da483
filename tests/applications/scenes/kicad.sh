#!/bin/sh
# A board of KiCad's own, on the accelerated canvas, without the questions of a first start.
settings=.config/kicad/6.0
mkdir -p $settings
echo '{"graphics": {"opengl_antialiasing_mode": 0}}' >$settings/kicad_common.json
echo '{"graphics": {"canvas_type": 1}, "system": {"first_run_shown": true},
       "window": {"size_x": 800, "size_y": 600, "pos_x": 0, "pos_y": 0},
       "aui": {"show_layer_manager": false}}' >$settings/pcbnew.json
echo '(fp_lib_table)' >$settings/fp-lib-table
cp /usr/share/kicad/demos/pic_programmer/pic_programmer.kicad_pcb .
exec pcbnew pic_programmer.kicad_pcb
