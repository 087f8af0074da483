/* wglUseFontBitmaps and wglUseFontOutlines, against what GDI draws. */
#include <math.h>

#include "../gl/routes.h"
#include "window.h"

enum { EM = 120, MARGIN = 20, LIST = 1000, GLYPHS = 128, TEXT_SIDE = PICTURE_SIZE };

static HDC dc; /* which has the font, and a bitmap whose first row is the lowest */
static DWORD *gdi_pixels;

static void select_font(void)
{
   const BITMAPINFO kind = {.bmiHeader = {.biSize = sizeof kind.bmiHeader,
                                          .biWidth = TEXT_SIDE,
                                          .biHeight = TEXT_SIDE,
                                          .biPlanes = 1,
                                          .biBitCount = 32}};
   use_large_surface();
   glOrtho(0, TEXT_SIDE, 0, TEXT_SIDE, -TEXT_SIDE, TEXT_SIDE);
   if (dc)
      return;
   dc = CreateCompatibleDC(NULL);
   SelectObject(dc, CreateDIBSection(dc, &kind, DIB_RGB_COLORS, (void **)&gdi_pixels, NULL, 0));
   SelectObject(dc, CreateFontA(-EM, 0, 0, 0, FW_NORMAL, 0, 0, 0, ANSI_CHARSET, OUT_TT_PRECIS, 0,
                                NONANTIALIASED_QUALITY, 0, "Tahoma"));
   SetTextAlign(dc, TA_BASELINE);
   SetTextColor(dc, RGB(255, 255, 255));
   SetBkMode(dc, TRANSPARENT);
}

static bool gdi_has_nearby(bool is_lit, int x, int y, int reach)
{
   for (int row = MAX2(y - reach, 0); row <= MIN2(y + reach, TEXT_SIDE - 1); row++)
      for (int column = MAX2(x - reach, 0); column <= MIN2(x + reach, TEXT_SIDE - 1); column++)
         if (!(gdi_pixels[row * TEXT_SIDE + column] & 0x80) == !is_lit)
            return true;
   return false;
}

/* No edge may be more than `reach` pixels from GDI's. */
static void check_like_gdi(int line, const char *text, void (*scene)(void), int reach)
{
   static picture got;
   take_picture(scene, got);
   PatBlt(dc, 0, 0, TEXT_SIDE, TEXT_SIDE, BLACKNESS);
   TextOutA(dc, MARGIN, TEXT_SIDE - MARGIN, text, lstrlenA(text));
   GdiFlush();
   unsigned lit = 0, different = 0;
   for (int i = 0; i < (int)COUNT_OF(got); i++) {
      lit += (gdi_pixels[i] & 0x80) != 0;
      different += !gdi_has_nearby(got[i][1], i % TEXT_SIDE, i / TEXT_SIDE, reach);
   }
   check(line, lit > 1000, "that GDI draws something");
   check_equal(line, different, 0, "the number of wrong pixels");
}

static void call_text(void)
{
   glListBase(LIST);
   glCallLists(2, GL_UNSIGNED_BYTE, "B8");
}

static void draw_bitmaps(void)
{
   glWindowPos2i(MARGIN, MARGIN);
   call_text();
}

static void bitmaps(void)
{
   select_font();
   /* From the first glyph that shows, since Mesa 22.3 cannot put an empty bitmap into a list. */
   CHECK(wglUseFontBitmapsW(dc, '!', '~' - '!', LIST + '!'));
   CHECK(glIsList(LIST + 'B') && !glIsList(LIST + GLYPHS) && !glIsList(1));
   check_like_gdi(__LINE__, "B8", draw_bitmaps, 0);
   use_program(NULL, "void main() { gl_FragColor = vec4(0, 1, 0, 1); }");
   check_like_gdi(__LINE__, "B8", draw_bitmaps, 0);
}

static void draw_outlines(void)
{
   glPushMatrix();
   glTranslatef(MARGIN, MARGIN, 0);
   glScalef(EM, EM, EM);
   call_text();
   glPopMatrix();
}

/* GDI fits its glyphs to the pixels, and their advances too, and each may move an edge by one. */
static void outlines(void)
{
   select_font();
   GLYPHMETRICSFLOAT metrics[GLYPHS];
   CHECK(wglUseFontOutlinesA(dc, 0, GLYPHS, LIST, 0, 0, WGL_FONT_POLYGONS, metrics));
   SIZE size;
   GetTextExtentPoint32A(dc, "B", 1, &size);
   CHECK(fabsf(metrics['B'].gmfCellIncX * EM - (float)size.cx) < 1);
   glEnable(GL_CULL_FACE);
   check_like_gdi(__LINE__, "B8", draw_outlines, 2);
   use_route(COLOR_VERTEX, COLOR_FRAGMENT, ROUTE_POSITION | ROUTE_FRAGMENT);
   check_like_gdi(__LINE__, "B8", draw_outlines, 2);
}

static void draw_turned(void)
{
   glPushMatrix();
   glRotatef(20, 1, -1, 0);
   draw_outlines();
   glPopMatrix();
}

static void extruded_outlines_on_every_route(void)
{
   select_font();
   CHECK(wglUseFontOutlinesW(dc, 0, GLYPHS, LIST, 0.01f, 0.2f, WGL_FONT_POLYGONS, NULL));
   glEnable(GL_DEPTH_TEST);
   COMPARE_ROUTES("void main() { gl_Position = ftransform() + POSITION_TERM;"
                  "gl_FrontColor = vec4(gl_Normal * 0.5 + 0.5, 1) + VARYING_TERM; }",
                  COLOR_FRAGMENT, draw_turned, .stray_pixels = 20);
}

const struct test tests[] = {
   TEST(bitmaps),
   TEST(outlines),
   TEST(extruded_outlines_on_every_route),
   {0},
};
