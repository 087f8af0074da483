# Solids on a textured floor, in the shadows of the sun and of a spotlight.
extends Spatial

const Textures = preload("textures.gd")

func add_solid(mesh, place, color, texture = null):
   var solid = MeshInstance.new()
   solid.mesh = mesh
   solid.translation = place
   solid.material_override = SpatialMaterial.new()
   solid.material_override.albedo_color = color
   solid.material_override.albedo_texture = texture
   solid.material_override.roughness = 0.6
   add_child(solid)

func aim(node, place):
   add_child(node)
   node.look_at_from_position(place, Vector3.ZERO, Vector3.UP)
   return node

func _ready():
   var ground = PlaneMesh.new()
   ground.size = Vector2(12, 12)
   add_solid(ground, Vector3(0, -1, 0), Color.white, Textures.checks(32, 32, Texture.FLAG_FILTER))
   add_solid(CubeMesh.new(), Vector3(-1.8, 0, 0), Color.tomato)
   add_solid(SphereMesh.new(), Vector3(1.6, 0.3, 0.8), Color.gold)
   aim(Camera.new(), Vector3(1, 3.5, 6)).far = 20

   var sun = aim(DirectionalLight.new(), Vector3(-3, 5, -2))
   sun.shadow_enabled = true
   sun.light_energy = 0.7
   var spot = aim(SpotLight.new(), Vector3(4, 4, 2))
   spot.shadow_enabled = true
   spot.spot_range = 14
