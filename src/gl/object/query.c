#include "gl/object/query.h"

#include "gl/context.h"

struct query {
   struct named named;
   GLenum target;
   GLuint samples; /* but for those that the host's query has counted since it last began */
};

static const struct named_kind query_kind = {
   .is_on_host = offsetof(struct host_functions, glIsQuery),
   .delete_on_host = offsetof(struct host_functions, glDeleteQueries),
};

static GLuint ask_host(const struct query *query, GLenum name)
{
   GLuint value = 0;
   host.glGetQueryObjectuiv(query->named.host_name, name, &value);
   return value;
}

void suspend_query(struct context *gl)
{
   struct query *query = gl->queries.active;
   if (!gl->queries.suspensions++ && host_name_of(query)) {
      host.glEndQuery(GL_SAMPLES_PASSED);
      query->samples += ask_host(query, GL_QUERY_RESULT);
   }
}

void resume_query(struct context *gl)
{
   if (!--gl->queries.suspensions && host_name_of(gl->queries.active))
      host.glBeginQuery(GL_SAMPLES_PASSED, gl->queries.active->named.host_name);
}

void layer_glGenQueries(struct context *gl, GLsizei n, GLuint *ids)
{
   generate_names(gl, &gl->queries.names, n, ids);
}

GLboolean layer_glIsQuery(struct context *gl, GLuint id)
{
   return names_object(gl, &gl->queries.names, id);
}

static void detach_query(struct context *gl, void *query)
{
   if (gl->queries.active == query)
      layer_glEndQuery(gl, gl->queries.active->target);
}

void layer_glDeleteQueries(struct context *gl, GLsizei n, const GLuint *ids)
{
   delete_names(gl, &gl->queries.names, n, ids, detach_query);
}

static bool check_target(struct context *gl, GLenum target)
{
   bool is_offered = target == GL_SAMPLES_PASSED;
   if (offers_extension(gl, EXTENSION_ARB_occlusion_query2) || gl->embedded)
      is_offered |= target == GL_ANY_SAMPLES_PASSED;
   if (gl->embedded)
      is_offered |= target == GL_ANY_SAMPLES_PASSED_CONSERVATIVE;
   return require(gl, is_offered, GL_INVALID_ENUM);
}

static struct query *active_query(const struct context *gl, GLenum target)
{
   return gl->queries.active && gl->queries.active->target == target ? gl->queries.active : NULL;
}

void layer_glBeginQuery(struct context *gl, GLenum target, GLuint id)
{
   struct query_state *state = &gl->queries;
   bool is_name = gl->embedded ? is_generated(gl, &state->names, id) : id != 0;
   if (!check_target(gl, target) || !require(gl, is_name && !state->active, GL_INVALID_OPERATION))
      return;
   struct query *query = find_object(gl, &state->names, id);
   if (!query)
      query = name_object(gl, &state->names, create_object(gl, &query_kind, sizeof *query, id));
   if (!query || !require(gl, !query->target || query->target == target, GL_INVALID_OPERATION)) {
      release_object(query);
      return;
   }
   state->active = query;
   query->target = target;
   query->samples = 0;
   if (!host_has(gl, FEATURE_OCCLUSION_QUERIES)) { /* all is seen, so that nothing is culled */
      const GLint *viewport = settings(gl)->viewport;
      query->samples = MAX2(viewport[2] * viewport[3], 1);
   } else if (!query->named.host_name) {
      choose_host_name(&query->named);
   }
   if (query->named.host_name)
      host.glBeginQuery(GL_SAMPLES_PASSED, query->named.host_name);
}

void layer_glEndQuery(struct context *gl, GLenum target)
{
   if (!check_target(gl, target) || !require(gl, active_query(gl, target), GL_INVALID_OPERATION))
      return;
   if (gl->queries.active->named.host_name)
      host.glEndQuery(GL_SAMPLES_PASSED);
   replace_object(&gl->queries.active, NULL);
}

void layer_glGetQueryiv(struct context *gl, GLenum target, GLenum pname, GLint *params)
{
   if (!check_target(gl, target))
      return;
   if (pname == GL_CURRENT_QUERY)
      *params = (GLint)name_of(active_query(gl, target));
   else if (target == GL_SAMPLES_PASSED && host_has(gl, FEATURE_OCCLUSION_QUERIES))
      host.glGetQueryiv(target, pname, params);
   else if (require(gl, pname == GL_QUERY_COUNTER_BITS, GL_INVALID_ENUM))
      *params = target != GL_SAMPLES_PASSED;
}

static bool read_query(struct context *gl, GLuint id, GLenum name, GLuint *value)
{
   struct query *query = find_object(gl, &gl->queries.names, id);
   bool wants_result = name == GL_QUERY_RESULT;
   bool is_valid = require(gl, query && query != gl->queries.active, GL_INVALID_OPERATION) &&
                   require(gl, wants_result || name == GL_QUERY_RESULT_AVAILABLE, GL_INVALID_ENUM);
   if (is_valid)
      *value = (query->named.host_name ? ask_host(query, name) : !wants_result) +
               (wants_result ? query->samples : 0);
   if (is_valid && query->target != GL_SAMPLES_PASSED)
      *value = *value != 0;
   release_object(query);
   return is_valid;
}

void layer_glGetQueryObjectuiv(struct context *gl, GLuint id, GLenum pname, GLuint *params)
{
   read_query(gl, id, pname, params);
}

void layer_glGetQueryObjectiv(struct context *gl, GLuint id, GLenum pname, GLint *params)
{
   GLuint value;
   if (read_query(gl, id, pname, &value))
      *params = (GLint)MIN2(value, INT32_MAX);
}

/* The host's went with its context, and another context may use their names. */
static void forget_host_query(struct named *query)
{
   query->host_name = 0;
}

void query_state_finish(struct query_state *state)
{
   release_object(state->active);
   names_finish(&state->names, forget_host_query);
}
