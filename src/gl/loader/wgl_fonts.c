/*
 * Fonts as display lists. The system would make outlines inside the host's lists, where a shader
 * that runs on the CPU could not see their vertices. So the layer draws them with its own commands.
 */
#include <stdlib.h>

#include "gl/loader/wgl.h"
#include "gl/loader/wgl_outlines.h"

static BOOL use_bitmaps(__typeof__(system_wglUseFontBitmapsA) *make, HDC dc, DWORD first,
                        DWORD count, DWORD base)
{
   struct context *gl = current_context;
   if (!gl || !count)
      return make(dc, first, count, base);
   GLuint host_base = loader_begin_font(gl, (GLsizei)count);
   if (!host_base)
      return FALSE;
   BOOL made = make(dc, first, count, host_base);
   if (made)
      loader_end_font(gl, host_base, base, (GLsizei)count);
   else
      host.glDeleteLists(host_base, (GLsizei)count);
   return made;
}

BOOL WINAPI exported_wglUseFontBitmapsA(HDC dc, DWORD first, DWORD count, DWORD base)
{
   return use_bitmaps(system_wglUseFontBitmapsA, dc, first, count, base);
}

BOOL WINAPI exported_wglUseFontBitmapsW(HDC dc, DWORD first, DWORD count, DWORD base)
{
   return use_bitmaps(system_wglUseFontBitmapsW, dc, first, count, base);
}

/* ---- Outlines ---- */

struct font {
   HDC dc;
   __typeof__(GetGlyphOutlineW) *get_outline;
   struct outline_style style;
};

static GLYPHMETRICSFLOAT in_ems(const GLYPHMETRICS *metrics, float em)
{
   return (GLYPHMETRICSFLOAT){
      .gmfBlackBoxX = (float)metrics->gmBlackBoxX / em,
      .gmfBlackBoxY = (float)metrics->gmBlackBoxY / em,
      .gmfptGlyphOrigin = {(float)metrics->gmptGlyphOrigin.x / em,
                           (float)metrics->gmptGlyphOrigin.y / em},
      .gmfCellIncX = (float)metrics->gmCellIncX / em,
      .gmfCellIncY = (float)metrics->gmCellIncY / em,
   };
}

static bool make_glyph_list(const struct font *font, UINT glyph, GLuint list,
                            GLYPHMETRICSFLOAT *told)
{
   static const MAT2 identity = {.eM11.value = 1, .eM22.value = 1};
   GLYPHMETRICS metrics;
   DWORD size = font->get_outline(font->dc, glyph, GGO_NATIVE, &metrics, 0, NULL, &identity);
   char *bytes = size == GDI_ERROR ? NULL : malloc(size + 1);
   bool done = bytes && (!size || font->get_outline(font->dc, glyph, GGO_NATIVE, &metrics, size,
                                                    bytes, &identity) != GDI_ERROR);
   if (done) {
      GLYPHMETRICSFLOAT scaled = in_ems(&metrics, font->style.em);
      if (told)
         *told = scaled;
      exported_glNewList(list, GL_COMPILE);
      done = draw_outline(bytes, size, &font->style);
      exported_glTranslatef(scaled.gmfCellIncX, scaled.gmfCellIncY, 0);
      exported_glEndList();
   }
   free(bytes);
   return done;
}

/* The selected font at the size that it was designed in, where nothing is rounded. Or NULL. */
static HFONT create_design_font(HDC dc, float *em)
{
   OUTLINETEXTMETRICW metrics = {.otmSize = sizeof metrics};
   LOGFONTW description;
   if (!GetOutlineTextMetricsW(dc, sizeof metrics, &metrics) ||
       !GetObjectW(GetCurrentObject(dc, OBJ_FONT), sizeof description, &description))
      return NULL;
   *em = (float)metrics.otmEMSquare;
   description.lfHeight = -(LONG)metrics.otmEMSquare;
   description.lfWidth = description.lfEscapement = description.lfOrientation = 0;
   return CreateFontIndirectW(&description);
}

static BOOL use_outlines(struct font font, DWORD first, DWORD count, DWORD base,
                         GLYPHMETRICSFLOAT *metrics)
{
   if (!require(current_context, !current_context->intercepts, GL_INVALID_OPERATION))
      return FALSE;
   HFONT design = create_design_font(font.dc, &font.style.em);
   if (!design)
      return FALSE;
   HGDIOBJ selected = SelectObject(font.dc, design);
   bool done = true;
   for (DWORD i = 0; done && i < count; i++)
      done = make_glyph_list(&font, first + i, base + i, metrics ? &metrics[i] : NULL);
   SelectObject(font.dc, selected);
   DeleteObject(design);
   return done;
}

#define DEFINE_USE_OUTLINES(letter)                                                              \
   BOOL WINAPI exported_wglUseFontOutlines##letter(HDC dc, DWORD first, DWORD count, DWORD base, \
                                                   FLOAT deviation, FLOAT extrusion, int format, \
                                                   GLYPHMETRICSFLOAT *metrics)                   \
   {                                                                                             \
      if (!current_context)                                                                      \
         return system_wglUseFontOutlines##letter(dc, first, count, base, deviation, extrusion,  \
                                                  format, metrics);                              \
      struct outline_style style = {                                                             \
         .deviation = deviation, .extrusion = extrusion, .filled = format == WGL_FONT_POLYGONS}; \
      return use_outlines((struct font){dc, GetGlyphOutline##letter, style}, first, count, base, \
                          metrics);                                                              \
   }
DEFINE_USE_OUTLINES(A)
DEFINE_USE_OUTLINES(W)
