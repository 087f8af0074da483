#!/bin/sh
# A small world at noon, in which nothing moves. Its server listens on the loopback address alone.
mkdir -p world/worldmods/still
printf '%s\n' 'gameid = minetest' 'backend = dummy' >world/world.mt
cp "$(dirname "$0")/minetest.lua" world/worldmods/still/init.lua
cat >settings <<END
bind_address = 127.0.0.1
ipv6_server = false
update_information_url =
serverlist_url =
contentdb_url =
mg_name = singlenode
static_spawnpoint = 0,4,-7
time_speed = 0
world_start_time = 12000
enable_damage = false
enable_clouds = false
enable_sound = false
screen_w = 640
screen_h = 480
viewing_range = 20
fps_max = 60
fps_max_unfocused = 60
tone_mapping = true
mip_map = true
chat_font_size = 1
END
exec /usr/games/minetest --config settings --world world --name tester --go
