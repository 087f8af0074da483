static func checks(width, height, flags):
   var image = Image.new()
   image.create(width, height, false, Image.FORMAT_RGBA8)
   image.lock()
   for y in height:
      for x in width:
         var is_light = (x / 4 + y / 4) % 2
         image.set_pixel(x, y, Color(float(x) / width, float(y) / height, is_light, 0.9))
   image.unlock()
   var texture = ImageTexture.new()
   texture.create_from_image(image, flags)
   return texture
