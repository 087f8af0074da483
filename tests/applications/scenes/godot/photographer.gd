# Saves the window's picture where the variable PICTURE says, once every viewport has been drawn.
extends Node

func _ready():
   for _frame in 4:
      yield(VisualServer, "frame_post_draw")
   var picture = get_viewport().get_texture().get_data()
   picture.flip_y()
   picture.convert(Image.FORMAT_RGB8)
   picture.save_png(OS.get_environment("PICTURE"))
   get_tree().quit()
