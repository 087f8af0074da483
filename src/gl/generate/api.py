"""What the layer offers, and what gl.xml does not say about it."""

VERSION = 21

# What an extension needs is a list, of FEATURE_s of host/features.c and of extensions of the host.

# Implemented by the layer, by what they need.
OWN_EXTENSIONS = {
    "FEATURE_DEBUG_OUTPUT": "ARB_debug_output KHR_debug",
    "FEATURE_GLSL": """ARB_ES2_compatibility ARB_draw_instanced ARB_fragment_shader
                       ARB_shader_objects ARB_shader_texture_lod ARB_shading_language_100
                       ARB_vertex_shader""",
    "FEATURE_SHORT_FLOAT_ARRAYS": "ARB_half_float_vertex",
    "FEATURE_VERTEX_ARRAY_OBJECTS": "ARB_vertex_array_object",
    "FEATURE_ANY_TEXTURE_SIZE": "ARB_texture_non_power_of_two",
    "FEATURE_BLEND_EQUATION_SEPARATE": "EXT_blend_equation_separate",
    "FEATURE_BUFFERS": "ARB_vertex_buffer_object",
    "FEATURE_DEPTH_STENCIL": "EXT_packed_depth_stencil",
    "FEATURE_DRAW_BUFFERS": "ARB_draw_buffers",
    "FEATURE_FRAMEBUFFERS": "EXT_framebuffer_object",
    "FEATURE_MIXED_FRAMEBUFFERS": "ARB_framebuffer_object",
    "FEATURE_OCCLUSION_QUERIES": "ARB_occlusion_query",
    "FEATURE_PIXEL_BUFFERS": "ARB_pixel_buffer_object EXT_pixel_buffer_object",
    "FEATURE_POINT_SPRITES": "ARB_point_sprite",
    "FEATURE_READ_FRAMEBUFFERS": "EXT_framebuffer_blit",
    "FEATURE_RECTANGLE_TEXTURES": """ARB_texture_rectangle EXT_texture_rectangle
                                     NV_texture_rectangle""",
    "FEATURE_SEPARATE_STENCIL": "ATI_separate_stencil",
    "FEATURE_SHADOW_PROGRAMS": "ARB_fragment_program_shadow",
    "FEATURE_SRGB_TEXTURES": "EXT_texture_sRGB",
    "FEATURE_SYNC": "ARB_sync",
    "ARB_map_buffer_range": "ARB_copy_buffer",
    "ARB_occlusion_query": "ARB_occlusion_query2",
    "": """ARB_draw_elements_base_vertex ARB_instanced_arrays EXT_compiled_vertex_array
           EXT_copy_texture EXT_multi_draw_arrays EXT_subtexture EXT_texture EXT_texture_object
           EXT_vertex_array KHR_robustness OES_read_format SUN_multi_draw_arrays""",
}

# Offered if the host has them. None adds a way to draw, a kind of vertex array or GLSL that the
# compiler lacks.
HOST_EXTENSIONS = """
ARB_color_buffer_float ARB_depth_texture ARB_fragment_program ARB_half_float_pixel
ARB_map_buffer_range ARB_multisample ARB_multitexture ARB_point_parameters
ARB_shadow ARB_texture_border_clamp ARB_texture_compression ARB_texture_cube_map ARB_texture_env_add
ARB_texture_env_combine ARB_texture_env_crossbar ARB_texture_env_dot3 ARB_texture_float
ARB_texture_mirrored_repeat ARB_transpose_matrix ARB_vertex_program ARB_window_pos ATI_draw_buffers
EXT_abgr EXT_bgra EXT_blend_color EXT_blend_func_separate EXT_blend_minmax EXT_blend_subtract
EXT_draw_range_elements EXT_fog_coord EXT_framebuffer_multisample EXT_gpu_program_parameters
EXT_packed_pixels EXT_point_parameters EXT_rescale_normal EXT_secondary_color
EXT_separate_specular_color EXT_shadow_funcs EXT_stencil_two_side EXT_stencil_wrap EXT_texture3D
EXT_texture_compression_s3tc EXT_texture_cube_map EXT_texture_edge_clamp EXT_texture_env_add
EXT_texture_env_combine EXT_texture_env_dot3 EXT_texture_filter_anisotropic EXT_texture_lod_bias
NV_blend_square NV_texgen_reflection SGIS_generate_mipmap SGIS_texture_border_clamp
SGIS_texture_edge_clamp SGIS_texture_lod
APPLE_packed_pixels ARB_texture_filter_anisotropic ATI_meminfo IBM_texture_mirrored_repeat
INGR_blend_func_separate NVX_gpu_memory_info NV_packed_depth_stencil
""".split()

# Likewise, but the layer cannot combine these with what it emulates, so the host needs that too.
NATIVE_EXTENSIONS = {
    "ARB_texture_non_power_of_two EXT_framebuffer_object": """
        ANGLE_texture_compression_dxt3 ANGLE_texture_compression_dxt5 ARB_texture_compression_bptc
        ARB_texture_compression_rgtc ARB_texture_mirror_clamp_to_edge ARB_texture_rg
        ATI_texture_compression_3dc ATI_texture_float ATI_texture_mirror_once EXT_packed_float
        EXT_texture_compression_dxt1 EXT_texture_compression_latc EXT_texture_compression_rgtc
        EXT_texture_mirror_clamp EXT_texture_shared_exponent EXT_texture_snorm""",
    "EXT_framebuffer_object": """ARB_framebuffer_sRGB ARB_internalformat_query EXT_framebuffer_sRGB
                                 OES_EGL_image""",
    "EXT_framebuffer_object ARB_draw_buffers EXT_blend_equation_separate":
        "ARB_draw_buffers_blend EXT_draw_buffers2",
    "EXT_texture_sRGB": "EXT_texture_sRGB_decode",
}

# Offered in OpenGL ES, by what they need.
ES_EXTENSIONS = {
    "": """ANGLE_instanced_arrays APPLE_texture_max_level EXT_blend_minmax EXT_discard_framebuffer
           EXT_instanced_arrays EXT_map_buffer_range EXT_multi_draw_arrays EXT_read_format_bgra
           EXT_robustness EXT_texture_border_clamp EXT_texture_format_BGRA8888 EXT_unpack_subimage
           KHR_robustness NV_pack_subimage OES_compressed_ETC1_RGB8_texture OES_element_index_uint
           OES_mapbuffer OES_texture_3D OES_texture_border_clamp""",
    "FEATURE_ANY_TEXTURE_SIZE": "OES_texture_npot",
    "FEATURE_DEBUG_OUTPUT": "KHR_debug",
    "FEATURE_DEPTH_STENCIL": "OES_packed_depth_stencil",
    "FEATURE_DRAW_BUFFERS": "EXT_draw_buffers NV_draw_buffers NV_fbo_color_attachments",
    "FEATURE_FLOAT_COLORS": "EXT_color_buffer_half_float",
    "FEATURE_FLOAT_TEXTURES": "OES_texture_float OES_texture_float_linear",
    "FEATURE_FRAMEBUFFERS": """OES_depth24 OES_fbo_render_mipmap OES_required_internalformat
                               OES_rgb8_rgba8""",
    "FEATURE_GLSL": """EXT_draw_instanced EXT_frag_depth EXT_shader_texture_lod
                       OES_fragment_precision_high OES_standard_derivatives""",
    "FEATURE_PIXEL_BUFFERS": "NV_pixel_buffer_object",
    "FEATURE_READ_FRAMEBUFFERS": "NV_framebuffer_blit",
    "FEATURE_SYNC": "APPLE_sync",
    "FEATURE_SHORT_FLOAT_ARRAYS": "OES_vertex_half_float",
    "FEATURE_VERTEX_ARRAY_OBJECTS": "OES_vertex_array_object",
    "ARB_depth_texture": "OES_depth_texture",
    "ARB_half_float_pixel ARB_texture_float":
        "OES_texture_half_float OES_texture_half_float_linear",
    "ARB_occlusion_query": "EXT_occlusion_query_boolean",
    "ARB_texture_rg ARB_texture_non_power_of_two EXT_framebuffer_object": "EXT_texture_rg",
    "OES_EGL_image EXT_framebuffer_object": "OES_EGL_image",
    "EXT_texture_compression_s3tc": "EXT_texture_compression_dxt1 EXT_texture_compression_s3tc",
    "EXT_texture_filter_anisotropic": "EXT_texture_filter_anisotropic",
}

# These work, but the string omits them. Told of this one in OpenGL ES 2.0, ANGLE calls the blit of
# OpenGL ES 3, which it has not loaded.
UNADVERTISED_EXTENSIONS = {"NV_framebuffer_blit"}

# An enum of the host's that OpenGL ES 2.0 and those extensions lack is GL_INVALID_ENUM there. But
# gl.xml omits the first three from NV_pack_subimage, and Mesa's OpenGL ES 2.0 takes the others.
ES_TOLERATED_ENUMS = [f"GL_{name}" for name in """
    PACK_ROW_LENGTH PACK_SKIP_PIXELS PACK_SKIP_ROWS
    HALF_FLOAT MAX_CLIP_PLANES MAX_ELEMENTS_INDICES MAX_ELEMENTS_VERTICES MAX_SAMPLES READ_BUFFER
""".split()]

# Parameters that may have any value when the object is 0, so their commands check them.
IGNORED_WITHOUT_OBJECT = {"renderbuffertarget", "textarget"}

# In place of those that gl.xml lists, which has some that only later versions have, and lacks
# others. Their other names lead to the same commands.
EXTENSION_COMMANDS = {f"GL_{name}": [f"gl{command}" for command in commands.split()]
                      for name, commands in {
    # What a shader in GLSL 1.30 needs, and glGetStringi, which programs call since Mesa answers it.
    "ARB_shading_language_100": """BindFragDataLocation GetFragDataLocation GetStringi GetUniformuiv
                                   Uniform1ui Uniform2ui Uniform3ui Uniform4ui
                                   Uniform1uiv Uniform2uiv Uniform3uiv Uniform4uiv""",
    "EXT_occlusion_query_boolean": """BeginQuery DeleteQueries EndQuery GenQueries
                                      GetQueryObjectuiv GetQueryiv IsQuery""",
    "EXT_texture_border_clamp": "",
    "EXT_texture_object": "",
    "KHR_robustness": "GetGraphicsResetStatus GetnUniformfv GetnUniformiv ReadnPixels",
    "OES_texture_border_clamp": "",
}.items()}

# gl.xml does not call these aliases, but a host's function serves for each.
MORE_ALIASES = {f"gl{name}3DOES": f"gl{name}3D" for name in """
    CompressedTexImage CompressedTexSubImage CopyTexSubImage FramebufferTexture TexImage TexSubImage
""".split()} | {"glDrawBuffersNV": "glDrawBuffers"}

# These differ from another command by a vendor's suffix alone, but mean something else.
FALSE_ALIASES = {f"gl{name}" for name in """
    DebugMessageCallbackAMD GetObjectLabelEXT GetProgramivNV HintPGI PolygonOffsetEXT
""".split()}

# The patterns below match whole command names, without their "gl".

# Never compiled into a display list (OpenGL 2.1, section 5.4). Nor is what returns a value.
UNLISTED = r"""
    (Get|Gen|Delete|Create|Attach|Detach|Framebuffer|Renderbuffer|PixelStore).* | .*Pointer(EXT)?
  | (New|End)List | (Feedback|Select)Buffer | Flush.* | Finish | ReadPixels | .*Client.*
  | (Interleaved|Lock|Unlock)Arrays.* | (En|Dis)ableVertexAttribArray | Buffer(Sub)?Data
  | Bind(Buffer|Framebuffer|Renderbuffer|AttribLocation|FragData).* | CompileShader | ShaderSource
  | (Link|Validate)Program | BindVertexArray | DebugMessage.* | (Push|Pop)DebugGroup | Object.*Label
  | ReleaseShaderCompiler | ShaderBinary | CopyBufferSubData | DiscardFramebufferEXT | EGLImage.*
  | ReadnPixels | VertexAttribDivisor | WaitSync | Draw.*Instanced.*
"""

# These see to display lists and to the rules of glBegin themselves.
SELF_RECORDING = r"""
    Begin | End | ArrayElement | (Multi)?Draw(Arrays|Elements) | DrawRangeElements | CallLists?
  | (Multi)?Draw(Range)?ElementsBaseVertex
  | Material.* | Rectf | (Copy|Compressed)?Tex(Sub)?Image[123]D | DrawPixels
"""

# The host runs these, when and if the hook says so: see host_call_hook in command.h.
HOOKS = {
    "draw_pixels": r"Bitmap",
    "with_own_programs": r"""(Bind|Delete)Programs?ARB | GetProgram(iv|String)ARB
                           | (Get)?ProgramLocalParameter.*""",
    "with_conventional_values": r"WindowPos.* | ColorMaterial | GetMaterial.*",
}

# The arguments that a hook gets to see: struct call_facts.
CALL_FACTS = {"draw_pixels": ["width", "height", "xorig", "yorig"]}

# The commands that change what settings.h has, by attribute group. glEnable sees to its own.
SETTINGS = {
    "GL_COLOR_BUFFER_BIT": r"AlphaFunc | Blend(Func|Equation).* | ColorMask.* | (En|Dis)ablei",
    "GL_COLOR_BUFFER_BIT | GL_LIGHTING_BIT": r"ClampColor",
    "GL_DEPTH_BUFFER_BIT": r"Depth(Func|Mask)",
    "GL_LIGHTING_BIT": r"ShadeModel",
    "GL_LINE_BIT": r"Line(Width|Stipple)",
    "GL_PIXEL_MODE_BIT": r"PixelZoom",
    "GL_POINT_BIT": r"Point(Size|Parameter.*)",
    "GL_POLYGON_BIT": r"Polygon(Mode|Offset) | CullFace | FrontFace",
    "GL_SCISSOR_BIT": r"Scissor",
    "GL_VIEWPORT_BIT": r"Viewport | DepthRangef?",
}

# After one of these, the draw buffers may differ in their masks and their blending.
SETTINGS_BY_BUFFER = r"(Blend(Func|Equation)(Separate)? | ColorMask | (En|Dis)able)i"

# Any other command makes the next draw set the host up anew: see repeat_draw().
KEEP_HOST_READY = r"Uniform.* | (Multi)?Draw(Range)?(Arrays|Elements)"

# These delete an array of objects, whose debug labels go too.
LABELS_DELETED = {
    "glDeleteBuffers": "GL_BUFFER",
    "glDeleteFramebuffers": "GL_FRAMEBUFFER",
    "glDeleteQueries": "GL_QUERY",
    "glDeleteRenderbuffers": "GL_RENDERBUFFER",
    "glDeleteTextures": "GL_TEXTURE",
    "glDeleteVertexArrays": "GL_VERTEX_ARRAY",
}

# Commands that give one value of a vertex: the attribute, as C, and whether integers are scaled.
VERTEX_FAMILIES = {
    "Vertex": ("ATTRIBUTE_VERTEX", False),
    "Normal": ("ATTRIBUTE_NORMAL", True),
    "Color": ("ATTRIBUTE_COLOR", True),
    "SecondaryColor": ("ATTRIBUTE_SECONDARY_COLOR", True),
    "FogCoord": ("ATTRIBUTE_FOG_COORD", False),
    "Index": ("ATTRIBUTE_COLOR_INDEX", False),
    "EdgeFlag": ("ATTRIBUTE_EDGE_FLAG", False),
    "TexCoord": ("ATTRIBUTE_TEX_COORD", False),
    "MultiTexCoord": ("texture_coord_attribute(target)", False),
    "VertexAttrib": ("generic_attribute(index)", False),
    "EvalCoord": ("EVENT_EVAL_COORD_{count}", False),
    "EvalPoint": ("EVENT_EVAL_POINT_{count}", False),
}

# Every form of these is converted to the one that the layer defines, which takes four floats.
FLOAT_FORMS = {"RasterPos": "glRasterPos4f", "Rect": "glRectf"}
