#include "gl/loader/wgl_outlines.h"

#include <math.h>
#include <stdlib.h>

#include "gl/loader/wgl.h"
#include "util/os.h"

#include <GL/glu.h> /* after <windows.h> */

struct point {
   double x, y, z;
};

/* Closed polygons, clockwise around what they fill, as TrueType's are. */
struct contours {
   struct point *points; /* NULL while they are only counted */
   size_t *ends;
   size_t point_count, count;
   struct point last;
   double scale, deviation;
};

/* ---- From curves to polygons ---- */

static struct point to_point(const struct contours *contours, POINTFX given)
{
   return (struct point){(given.x.value + given.x.fract / 65536.0) * contours->scale,
                         (given.y.value + given.y.fract / 65536.0) * contours->scale, 0};
}

static struct point between(struct point a, struct point b, double t)
{
   return (struct point){a.x * (1 - t) + b.x * t, a.y * (1 - t) + b.y * t, 0};
}

/* Adds the start of the line, so a contour that returns to its first point has it once. */
static void line_to(struct contours *contours, struct point to)
{
   if (to.x == contours->last.x && to.y == contours->last.y)
      return;
   if (contours->points)
      contours->points[contours->point_count] = contours->last;
   contours->point_count++;
   contours->last = to;
}

/* In n equal steps, a parabola is within |from - 2 control + to| / 4n^2 of its chords. */
static void curve_to(struct contours *contours, struct point control, struct point to)
{
   struct point from = contours->last;
   double bend = hypot(from.x - 2 * control.x + to.x, from.y - 2 * control.y + to.y);
   int steps = (int)ceil(sqrt(bend / (4 * contours->deviation)));
   for (int i = 1; i < steps; i++) {
      double t = (double)i / steps;
      line_to(contours, between(between(from, control, t), between(control, to, t), t));
   }
   line_to(contours, to);
}

/* Between two control points of a spline, the curve passes through their middle. */
static void follow_curve(struct contours *contours, const TTPOLYCURVE *curve)
{
   const POINTFX *given = curve->apfx;
   for (unsigned i = 0; i < curve->cpfx; i++) {
      struct point point = to_point(contours, given[i]);
      if (curve->wType != TT_PRIM_QSPLINE) {
         line_to(contours, point);
      } else if (i + 1 < curve->cpfx) {
         struct point next = to_point(contours, given[i + 1]);
         curve_to(contours, point, i + 2 == curve->cpfx ? next : between(point, next, 0.5));
      }
   }
}

static void flatten(struct contours *contours, const char *bytes, size_t size)
{
   contours->point_count = contours->count = 0;
   for (const char *at = bytes; at < bytes + size;) {
      const TTPOLYGONHEADER *header = (const TTPOLYGONHEADER *)at;
      const char *end = at + header->cb;
      struct point start = contours->last = to_point(contours, header->pfxStart);
      for (at += sizeof *header; at < end;) {
         const TTPOLYCURVE *curve = (const TTPOLYCURVE *)at;
         follow_curve(contours, curve);
         at += offsetof(TTPOLYCURVE, apfx) + curve->cpfx * sizeof(POINTFX);
      }
      line_to(contours, start);
      if (contours->ends)
         contours->ends[contours->count] = contours->point_count;
      contours->count++;
   }
}

static size_t start_of(const struct contours *contours, size_t index)
{
   return index ? contours->ends[index - 1] : 0;
}

/* ---- The front and the back, by the system's tessellator ---- */

/* clang-format off */
#define GLU_FUNCTIONS(X) \
   X(NewTess) X(DeleteTess) X(TessCallback) X(TessProperty) X(TessNormal) X(TessBeginPolygon) \
   X(TessEndPolygon) X(TessBeginContour) X(TessEndContour) X(TessVertex)
/* clang-format on */

static struct {
#define X(name) __typeof__(glu##name) *name;
   GLU_FUNCTIONS(X)
#undef X
} glu;

static void load_glu(void)
{
   HMODULE library = wgl_open_system_library(L"glu32.dll");
#define X(name) glu.name = library ? library_find(library, "glu" #name) : NULL;
   GLU_FUNCTIONS(X)
#undef X
}

/* Where contours cross. */
struct crossing {
   struct point point;
   struct crossing *next;
};

static void CALLBACK add_crossing(const GLdouble at[3], void *const near_by[4],
                                  const GLfloat weights[4], void **added, struct crossing **list)
{
   (void)weights;
   struct crossing *crossing = malloc(sizeof *crossing);
   *added = crossing ? crossing : near_by[0];
   if (crossing) {
      *crossing = (struct crossing){{at[0], at[1], at[2]}, *list};
      *list = crossing;
   }
}

static void tessellate(GLUtesselator *tessellator, struct contours *contours, double z)
{
   struct crossing *crossings = NULL;
   glu.TessBeginPolygon(tessellator, &crossings);
   for (size_t contour = 0; contour < contours->count; contour++) {
      glu.TessBeginContour(tessellator);
      for (size_t i = start_of(contours, contour); i < contours->ends[contour]; i++) {
         struct point *point = &contours->points[i];
         point->z = z;
         glu.TessVertex(tessellator, (GLdouble[]){point->x, point->y, z}, point);
      }
      glu.TessEndContour(tessellator);
   }
   glu.TessEndPolygon(tessellator);
   for (struct crossing *crossing; (crossing = crossings); free(crossing))
      crossings = crossing->next;
}

/* Counter-clockwise when seen from the side that `facing`, 1 or -1, gives along z. */
static bool draw_face(struct contours *contours, double z, double facing)
{
   typedef void(CALLBACK * callback)();
   static struct once loaded;
   run_once(&loaded, load_glu);
   GLUtesselator *tessellator = glu.NewTess ? glu.NewTess() : NULL;
   if (!tessellator)
      return false;
   glu.TessCallback(tessellator, GLU_TESS_BEGIN, (callback)exported_glBegin);
   glu.TessCallback(tessellator, GLU_TESS_VERTEX, (callback)exported_glVertex3dv);
   glu.TessCallback(tessellator, GLU_TESS_END, (callback)exported_glEnd);
   glu.TessCallback(tessellator, GLU_TESS_COMBINE_DATA, (callback)add_crossing);
   glu.TessProperty(tessellator, GLU_TESS_WINDING_RULE, GLU_TESS_WINDING_NONZERO);
   glu.TessNormal(tessellator, 0, 0, facing);
   exported_glNormal3d(0, 0, facing);
   tessellate(tessellator, contours, z);
   glu.DeleteTess(tessellator);
   return true;
}

/* ---- Edges and sides ---- */

static struct point normal_of(struct point from, struct point to)
{
   double length = hypot(to.x - from.x, to.y - from.y);
   return (struct point){(from.y - to.y) / length, (to.x - from.x) / length, 0};
}

/* A gentle bend is part of a curve, and is shaded smoothly. */
static void send_normal(struct point own, struct point neighbours)
{
   const double cosine_of_30_degrees = 0.866;
   bool smooth = own.x * neighbours.x + own.y * neighbours.y > cosine_of_30_degrees;
   struct point sum = between(own, neighbours, smooth ? 0.5 : 0);
   double length = hypot(sum.x, sum.y);
   exported_glNormal3d(sum.x / length, sum.y / length, 0);
}

static void draw_sides(const struct point *points, size_t count, double depth)
{
   exported_glBegin(GL_QUADS);
   for (size_t i = 0; i < count; i++) {
      struct point from = points[i], to = points[(i + 1) % count], normal = normal_of(from, to);
      send_normal(normal, normal_of(points[(i + count - 1) % count], from));
      exported_glVertex3d(from.x, from.y, -depth);
      exported_glVertex3d(from.x, from.y, 0);
      send_normal(normal, normal_of(to, points[(i + 2) % count]));
      exported_glVertex3d(to.x, to.y, 0);
      exported_glVertex3d(to.x, to.y, -depth);
   }
   exported_glEnd();
}

static void draw_loop(const struct point *points, size_t count, double z)
{
   exported_glBegin(GL_LINE_LOOP);
   for (size_t i = 0; i < count; i++)
      exported_glVertex3d(points[i].x, points[i].y, z);
   exported_glEnd();
}

static void draw_wires(const struct point *points, size_t count, double depth)
{
   draw_loop(points, count, 0);
   if (!depth)
      return;
   draw_loop(points, count, -depth);
   exported_glBegin(GL_LINES);
   for (size_t i = 0; i < count; i++) {
      exported_glVertex3d(points[i].x, points[i].y, 0);
      exported_glVertex3d(points[i].x, points[i].y, -depth);
   }
   exported_glEnd();
}

static bool draw_contours(struct contours *contours, const struct outline_style *style)
{
   for (size_t i = 0; i < contours->count; i++) {
      const struct point *points = contours->points + start_of(contours, i);
      size_t count = contours->ends[i] - start_of(contours, i);
      if (!style->filled)
         draw_wires(points, count, style->extrusion);
      else if (style->extrusion)
         draw_sides(points, count, style->extrusion);
   }
   return !style->filled || ((!style->extrusion || draw_face(contours, -style->extrusion, -1)) &&
                             draw_face(contours, 0, 1));
}

bool draw_outline(const char *bytes, size_t size, const struct outline_style *style)
{
   struct contours contours = {.scale = 1.0 / style->em};
   contours.deviation = fmax(style->deviation, contours.scale);
   flatten(&contours, bytes, size);
   if (!contours.point_count)
      return true;
   contours.points = calloc(contours.point_count, sizeof *contours.points);
   contours.ends = calloc(contours.count, sizeof *contours.ends);
   bool done = contours.points && contours.ends;
   if (done) {
      flatten(&contours, bytes, size);
      done = draw_contours(&contours, style);
   }
   free(contours.points);
   free(contours.ends);
   return done;
}
