/* glTexEnv. The layer keeps which coordinates a sprite replaces, since a draw may need others. */
#include "gl/context.h"

static void send_coord_replace(struct context *gl, unsigned changed, unsigned units)
{
   FOREACH_BIT (unit, changed) {
      host.glActiveTexture(GL_TEXTURE0 + unit);
      host.glTexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, units >> unit & 1);
   }
   if (changed)
      restore_active_unit(gl);
   gl->host_state.host.coord_replace = units;
   gl->host_state.coord_replace_used |= units;
}

void set_host_coord_replace(struct context *gl, unsigned units)
{
   if (host_has(gl, FEATURE_POINT_SPRITES))
      send_coord_replace(gl, gl->host_state.host.coord_replace ^ units, units);
}

void restore_environments(struct context *gl, GLbitfield groups, unsigned saved)
{
   if (groups & GL_TEXTURE_BIT)
      gl->environments.known = 0;
   if (groups & GL_POINT_BIT)
      gl->host_state.own.coord_replace = saved;
   if (groups & (GL_POINT_BIT | GL_TEXTURE_BIT)) /* drivers differ on which has it */
      send_coord_replace(gl, gl->host_state.coord_replace_used, 0);
}

static bool check_coord_replace(struct context *gl, GLenum name)
{
   return require(gl, name == GL_COORD_REPLACE, GL_INVALID_ENUM) &&
          require(gl, gl->textures.active < gl->host.profile.texture_coords, GL_INVALID_OPERATION);
}

/* Returns whether the command is for the host. */
static bool set_environment(struct context *gl, GLenum target, GLenum name, double value)
{
   gl->environments.known &= ~(1u << gl->textures.active);
   if (target == GL_TEXTURE_FILTER_CONTROL && name == GL_TEXTURE_LOD_BIAS)
      gl->textures.units[gl->textures.active].lod_bias = (GLfloat)value;
   if (target == GL_POINT_SPRITE && check_coord_replace(gl, name) &&
       require(gl, value == GL_FALSE || value == GL_TRUE, GL_INVALID_VALUE))
      assign_bits(&gl->host_state.own.coord_replace, 1u << gl->textures.active, value ? ~0u : 0);
   return target != GL_POINT_SPRITE;
}

void layer_glTexEnvf(struct context *gl, GLenum target, GLenum pname, GLfloat param)
{
   if (set_environment(gl, target, pname, param))
      host.glTexEnvf(target, pname, param);
}

void layer_glTexEnvi(struct context *gl, GLenum target, GLenum pname, GLint param)
{
   if (set_environment(gl, target, pname, param))
      host.glTexEnvi(target, pname, param);
}

void layer_glTexEnvfv(struct context *gl, GLenum target, GLenum pname, const GLfloat *params)
{
   if (set_environment(gl, target, pname, *params))
      host.glTexEnvfv(target, pname, params);
}

void layer_glTexEnviv(struct context *gl, GLenum target, GLenum pname, const GLint *params)
{
   if (set_environment(gl, target, pname, *params))
      host.glTexEnviv(target, pname, params);
}

void layer_glGetTexEnviv(struct context *gl, GLenum target, GLenum pname, GLint *params)
{
   if (target != GL_POINT_SPRITE)
      host.glGetTexEnviv(target, pname, params);
   else if (check_coord_replace(gl, pname))
      *params = (GLint)(gl->host_state.own.coord_replace >> gl->textures.active & 1);
}

void layer_glGetTexEnvfv(struct context *gl, GLenum target, GLenum pname, GLfloat *params)
{
   if (target != GL_POINT_SPRITE)
      host.glGetTexEnvfv(target, pname, params);
   else if (check_coord_replace(gl, pname))
      *params = (GLfloat)(gl->host_state.own.coord_replace >> gl->textures.active & 1);
}
