-- LÖVE: a canvas, a stencil, a shader, shapes and text. Usage: love FOLDER PICTURE.png
local g = love.graphics
local path, canvas, ripple

function love.load(arguments)
  path = arguments[1]
  canvas = g.newCanvas(256, 256)
  canvas:renderTo(function()
    for i = 0, 63 do
      g.setColor(i % 8 / 8, i / 64, i % 3 / 2)
      g.rectangle("fill", i % 8 * 32, math.floor(i / 8) * 32, 30, 30, 6)
    end
  end)
  ripple = g.newShader [[
    vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
      return color * Texel(image, uv + 0.02 * sin(pixel.yx / 12.0));
    }]]
end

function love.draw()
  g.clear(0.1, 0.12, 0.16)
  g.setColor(1, 1, 1)
  g.draw(canvas, 120, 40, 0.3)
  g.print("render-cube", 420, 480, -0.2, 3)
  g.stencil(function() g.circle("fill", 560, 240, 170) end)
  g.setStencilTest("equal", 1)
  g.setShader(ripple)
  g.draw(canvas, 370, 50, 0, 1.5)
  g.setShader()
  g.setStencilTest()
  g.setColor(1, 0.3, 0.2, 0.5)
  g.polygon("fill", 100, 550, 330, 150, 520, 420)
  g.setColor(1, 1, 1)
  g.setLineWidth(3)
  g.circle("line", 300, 380, 120)
  g.captureScreenshot(function(image)
    assert(io.open(path, "wb")):write(image:encode("png"):getString())
    love.event.quit()
  end)
end

-- The default shows the error in the window, and waits.
function love.errorhandler(message)
  io.stderr:write(message, "\n")
  os.exit(1)
end
