-- Text, shapes, a mesh, a stencil, and a canvas that goes through two shaders.
local g = love.graphics

local canvas = g.newCanvas(220, 150)
local mesh = g.newMesh({
   {0, 0, 0, 0, 1, 0, 0}, {200, 20, 1, 0, 0, 1, 0}, {180, 140, 1, 1, 0, 0, 1}, {10, 120, 0, 1},
})
local ripple = g.newShader([[
   uniform float phase;
   vec4 effect(vec4 color, Image image, vec2 place, vec2 pixel) {
      return color * Texel(image, place + 0.03 * sin(12.0 * place.yx + phase));
   }
]], [[
   vec4 position(mat4 transform, vec4 vertex) {
      return transform * (vertex + vec4(0.1 * vertex.y, 0, 0, 0));
   }
]])
local blur = g.newShader([[
   uniform int radius;
   vec4 effect(vec4 color, Image image, vec2 place, vec2 pixel) {
      vec4 sum = vec4(0);
      for (int i = -radius; i <= radius; i++)
         sum += Texel(image, place + vec2(i, 0) / 220.0);
      return sum / float(2 * radius + 1);
   }
]])
ripple:send("phase", 1.5)
blur:send("radius", 4)

local function paint()
   g.clear(0.9, 0.85, 0.7)
   for i = 1, 6 do
      g.setColor(i / 6, 0.3, 1 - i / 6, 0.7)
      g.circle(i % 2 == 0 and "fill" or "line", 30 * i, 75 + 30 * math.sin(i), 28)
   end
   g.setColor(0, 0, 0)
   g.print("Pack my box with five dozen jugs", 6, 6)
   g.setColor(1, 1, 1)
end

function love.draw()
   canvas:renderTo(paint)
   g.clear(0.1, 0.15, 0.2)
   g.draw(canvas, 10, 10)
   g.setShader(ripple)
   g.draw(canvas, 240, 10)
   g.setShader(blur)
   g.draw(canvas, 10, 190)
   g.setShader()
   g.stencil(function() g.circle("fill", 350, 260, 80) end)
   g.setStencilTest("equal", 1)
   g.draw(mesh, 250, 190)
   g.setStencilTest()
   g.setPointSize(7)
   g.points(250, 345, 270, 345, 290, 345)
end
