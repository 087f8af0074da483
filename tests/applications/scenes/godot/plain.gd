# What a new project draws: the default material, in one light.
extends Spatial

func _ready():
   var meshes = [CubeMesh.new(), SphereMesh.new(), CylinderMesh.new()]
   for i in meshes.size():
      var solid = MeshInstance.new()
      solid.mesh = meshes[i]
      solid.translation.x = 2.5 * (i - 1)
      add_child(solid)
   for placed in [[Camera.new(), Vector3(1, 2, 5)], [DirectionalLight.new(), Vector3(-3, 5, 4)]]:
      add_child(placed[0])
      placed[0].look_at_from_position(placed[1], Vector3.ZERO, Vector3.UP)
