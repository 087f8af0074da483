function love.conf(t)
   t.window.width, t.window.height, t.window.x, t.window.y = 480, 360, 0, 0
   t.modules.audio, t.modules.joystick = false, false
end
