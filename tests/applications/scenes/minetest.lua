-- Builds steps of several materials before the player, who floats.
local materials = {"dirt_with_grass", "brick", "glass", "leaves", "wood", "meselamp", "cobble"}

minetest.register_on_joinplayer(function(player)
   player:set_physics_override({gravity = 0})
   player:set_look_vertical(0.5)
   minetest.emerge_area({x = -8, y = -8, z = -8}, {x = 8, y = 8, z = 8}, function(_, _, remaining)
      if remaining > 0 then return end
      for x = -7, 7 do
         for z = -4, 6 do
            local name = "default:" .. materials[(x + 2 * z) % #materials + 1]
            minetest.set_node({x = x, y = math.floor((z + x % 3) / 3), z = z}, {name = name})
         end
      end
   end)
end)
