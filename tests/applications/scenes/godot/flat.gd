# Sprites of odd sizes, text, and a viewport of an odd size that is shown with and without a shader.
extends Node2D

const Textures = preload("textures.gd")
const RIPPLE = """
   shader_type canvas_item;
   void fragment() { COLOR = texture(TEXTURE, UV + 0.03 * sin(12.0 * UV.yx)); }
"""

func add_sprite(parent, texture, place, zoom = 1.0, angle = 0.0):
   var sprite = Sprite.new()
   sprite.texture = texture
   sprite.position = place
   sprite.scale = Vector2(zoom, zoom)
   sprite.rotation = angle
   parent.add_child(sprite)
   return sprite

func add_text(parent, text, place):
   var label = Label.new()
   label.text = text
   label.rect_position = place
   parent.add_child(label)

func add_viewport():
   var viewport = Viewport.new()
   viewport.size = Vector2(202, 130)
   viewport.usage = Viewport.USAGE_2D
   viewport.render_target_v_flip = true
   viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
   add_child(viewport)
   add_sprite(viewport, Textures.checks(45, 27, Texture.FLAG_FILTER), Vector2(100, 70), 4.0, 0.2)
   add_text(viewport, "Inside a viewport", Vector2(8, 4))
   return viewport

func _ready():
   add_sprite(self, Textures.checks(74, 50, 0), Vector2(50, 70))
   add_sprite(self, Textures.checks(37, 23, Texture.FLAG_FILTER), Vector2(170, 80), 3.0, 0.3)
   add_sprite(self, Textures.checks(32, 32, Texture.FLAGS_DEFAULT), Vector2(300, 80), 2.5, -0.4)
   add_sprite(self, Textures.checks(19, 31, 0), Vector2(420, 80), 4.0)
   add_text(self, "Pack my box with five dozen liquor jugs", Vector2(12, 164))
   var inner = add_viewport().get_texture()
   add_sprite(self, inner, Vector2(120, 270))
   var rippled = ShaderMaterial.new()
   rippled.shader = Shader.new()
   rippled.shader.code = RIPPLE
   add_sprite(self, inner, Vector2(360, 270)).material = rippled
