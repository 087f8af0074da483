/* Runs the bytecode of shader model 3 on Direct3D 9. */
#include <d3d9.h>
#include <string.h>

#include "direct3d.h"

static IDirect3DDevice9 *device;
static IDirect3DSurface9 *surfaces[MAX_TARGETS], *staging;
static struct targets targets;

void open_device(void)
{
   IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
   require(direct3d, "Direct3DCreate9");
   HWND window = CreateWindowA("static", "", WS_POPUP, 0, 0, 16, 16, NULL, NULL, NULL, NULL);
   D3DPRESENT_PARAMETERS present = {.SwapEffect = D3DSWAPEFFECT_DISCARD, .Windowed = TRUE};
   MUST(direct3d, CreateDevice, D3DADAPTER_DEFAULT, D3DDEVTYPE_HAL, window,
        D3DCREATE_HARDWARE_VERTEXPROCESSING | D3DCREATE_FPU_PRESERVE, &present, &device);
   MUST(device, SetRenderState, D3DRS_CULLMODE, D3DCULL_NONE);
   MUST(device, SetRenderState, D3DRS_ZFUNC, D3DCMP_LESS);
   MUST(device, SetRenderState, D3DRS_POINTSPRITEENABLE, TRUE);
}

void set_targets(const struct targets *wanted)
{
   targets = *wanted;
   for (unsigned i = 0; i < MAX_TARGETS; i++) {
      RELEASE(surfaces[i]);
      if (i < targets.count)
         MUST(device, CreateRenderTarget, targets.width, targets.height, D3DFMT_A8R8G8B8,
              D3DMULTISAMPLE_NONE, 0, FALSE, &surfaces[i], NULL);
      MUST(device, SetRenderTarget, i, surfaces[i]);
   }
   IDirect3DSurface9 *depth;
   MUST(device, CreateDepthStencilSurface, targets.width, targets.height, D3DFMT_D24X8,
        D3DMULTISAMPLE_NONE, 0, FALSE, &depth, NULL);
   MUST(device, SetDepthStencilSurface, depth);
   RELEASE(depth);
   RELEASE(staging);
   MUST(device, CreateOffscreenPlainSurface, targets.width, targets.height, D3DFMT_A8R8G8B8,
        D3DPOOL_SYSTEMMEM, &staging, NULL);
}

bool set_shaders(const char *const code[STAGES], const uint32_t sizes[STAGES])
{
   (void)sizes;
   IDirect3DVertexShader9 *vertex = NULL;
   IDirect3DPixelShader9 *pixel = NULL;
   bool is_accepted =
      SUCCEEDED(CALL(device, CreateVertexShader, (const DWORD *)code[0], &vertex)) &&
      SUCCEEDED(CALL(device, CreatePixelShader, (const DWORD *)code[1], &pixel));
   MUST(device, SetVertexShader, vertex);
   MUST(device, SetPixelShader, pixel);
   RELEASE(vertex);
   RELEASE(pixel);
   return is_accepted;
}

void set_constants(const struct slot *slot, const void *bytes, size_t size)
{
   if (slot->stage)
      MUST(device, SetPixelShaderConstantF, 0, bytes, size / VECTOR_BYTES);
   else
      MUST(device, SetVertexShaderConstantF, 0, bytes, size / VECTOR_BYTES);
}

static void copy_layer(void *to, size_t pitch, const struct level *level, unsigned layer)
{
   for (unsigned row = 0; row < level->height; row++)
      memcpy((char *)to + row * pitch,
             level->texels + layer * level->layer_bytes + row * level->row_bytes, level->row_bytes);
}

/* A depth texture cannot be locked, so each texel is cleared to its value. */
static void fill_depths(IDirect3DTexture9 *texture, unsigned index, const struct level *level)
{
   IDirect3DSurface9 *surface, *usual;
   MUST(device, GetDepthStencilSurface, &usual);
   MUST(texture, GetSurfaceLevel, index, &surface);
   MUST(device, SetDepthStencilSurface, surface);
   for (LONG i = 0, width = level->width; i < width * (LONG)level->height; i++)
      MUST(device, Clear, 1, (&(D3DRECT){i % width, i / width, i % width + 1, i / width + 1}),
           D3DCLEAR_ZBUFFER, 0, ((const float *)level->texels)[i], 0);
   MUST(device, SetDepthStencilSurface, usual);
   RELEASE(surface);
   RELEASE(usual);
}

static IDirect3DBaseTexture9 *make_flat(const struct texture *t, const struct level *levels)
{
   bool is_depth = t->format == FORMAT_DEPTH;
   IDirect3DTexture9 *texture;
   MUST(device, CreateTexture, t->width, t->height, t->levels, is_depth ? D3DUSAGE_DEPTHSTENCIL : 0,
        is_depth ? D3DFMT_D24X8 : D3DFMT_A32B32G32R32F,
        is_depth ? D3DPOOL_DEFAULT : D3DPOOL_MANAGED, &texture, NULL);
   for (unsigned i = 0; i < t->levels; i++) {
      if (is_depth) {
         fill_depths(texture, i, &levels[i]);
         continue;
      }
      D3DLOCKED_RECT lock;
      MUST(texture, LockRect, i, &lock, NULL, 0);
      copy_layer(lock.pBits, lock.Pitch, &levels[i], 0);
      MUST(texture, UnlockRect, i);
   }
   return (IDirect3DBaseTexture9 *)texture;
}

static IDirect3DBaseTexture9 *make_cube(const struct texture *t, const struct level *levels)
{
   IDirect3DCubeTexture9 *texture;
   MUST(device, CreateCubeTexture, t->width, t->levels, 0, D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED,
        &texture, NULL);
   for (unsigned i = 0; i < t->levels; i++) {
      for (unsigned face = 0; face < t->depth; face++) {
         D3DLOCKED_RECT lock;
         MUST(texture, LockRect, face, i, &lock, NULL, 0);
         copy_layer(lock.pBits, lock.Pitch, &levels[i], face);
         MUST(texture, UnlockRect, face, i);
      }
   }
   return (IDirect3DBaseTexture9 *)texture;
}

static IDirect3DBaseTexture9 *make_volume(const struct texture *t, const struct level *levels)
{
   IDirect3DVolumeTexture9 *texture;
   MUST(device, CreateVolumeTexture, t->width, t->height, t->depth, t->levels, 0,
        D3DFMT_A32B32G32R32F, D3DPOOL_MANAGED, &texture, NULL);
   for (unsigned i = 0; i < t->levels; i++) {
      D3DLOCKED_BOX lock;
      MUST(texture, LockBox, i, &lock, NULL, 0);
      for (unsigned layer = 0; layer < levels[i].depth; layer++)
         copy_layer((char *)lock.pBits + layer * lock.SlicePitch, lock.RowPitch, &levels[i], layer);
      MUST(texture, UnlockBox, i);
   }
   return (IDirect3DBaseTexture9 *)texture;
}

void set_texture(const struct texture *t, const struct level *levels)
{
   static const D3DTEXTUREADDRESS wraps[] = {D3DTADDRESS_WRAP, D3DTADDRESS_CLAMP,
                                             D3DTADDRESS_MIRROR, D3DTADDRESS_BORDER};
   IDirect3DBaseTexture9 *texture = t->shape == SHAPE_CUBE ? make_cube(t, levels)
                                    : t->shape == SHAPE_3D ? make_volume(t, levels)
                                                           : make_flat(t, levels);
   DWORD unit = t->slot.number + (t->slot.stage ? 0 : D3DVERTEXTEXTURESAMPLER0);
   MUST(device, SetTexture, unit, texture);
   RELEASE(texture);
   MUST(device, SetSamplerState, unit, D3DSAMP_MAGFILTER, D3DTEXF_POINT + t->magnify);
   MUST(device, SetSamplerState, unit, D3DSAMP_MINFILTER, D3DTEXF_POINT + t->minify % 2);
   MUST(device, SetSamplerState, unit, D3DSAMP_MIPFILTER, D3DTEXF_NONE + t->minify / 2);
   for (unsigned i = 0; i < 3; i++)
      MUST(device, SetSamplerState, unit, D3DSAMP_ADDRESSU + i, wraps[t->wrap[i]]);
}

void clear_targets(const struct clear *clear)
{
   DWORD bytes[4];
   for (unsigned i = 0; i < 4; i++)
      bytes[i] = (DWORD)(clear->color[i] * 510 + 1) / 2;
   MUST(device, Clear, 0, NULL, D3DCLEAR_TARGET | D3DCLEAR_ZBUFFER,
        D3DCOLOR_RGBA(bytes[0], bytes[1], bytes[2], bytes[3]), clear->depth, 0);
}

void draw_vertices(const struct draw *draw, const void *vertices, size_t size,
                   const uint32_t *indices)
{
   static const BYTE usages[] = {D3DDECLUSAGE_POSITION, D3DDECLUSAGE_NORMAL, D3DDECLUSAGE_COLOR,
                                 D3DDECLUSAGE_FOG, D3DDECLUSAGE_TEXCOORD};
   D3DVERTEXELEMENT9 elements[MAX_SLOTS + 1];
   for (unsigned i = 0; i < draw->attribute_count; i++)
      elements[i] = (D3DVERTEXELEMENT9){.Offset = i * VECTOR_BYTES,
                                        .Type = D3DDECLTYPE_FLOAT4,
                                        .Usage = usages[draw->attributes[i].semantic],
                                        .UsageIndex = draw->attributes[i].index};
   elements[draw->attribute_count] = (D3DVERTEXELEMENT9)D3DDECL_END();
   IDirect3DVertexDeclaration9 *declaration;
   MUST(device, CreateVertexDeclaration, elements, &declaration);
   MUST(device, SetVertexDeclaration, declaration);
   RELEASE(declaration);

   MUST(device, SetRenderState, D3DRS_ZENABLE, draw->tests_depth);
   IDirect3DDevice9_BeginScene(device);
   UINT count = draw->vertex_count, stride = size / count;
   if (draw->is_points)
      MUST(device, DrawPrimitiveUP, D3DPT_POINTLIST, count, vertices, stride);
   else
      MUST(device, DrawIndexedPrimitiveUP, D3DPT_TRIANGLELIST, 0, count, draw->index_count / 3,
           indices, D3DFMT_INDEX32, vertices, stride);
   IDirect3DDevice9_EndScene(device);
}

void read_target(unsigned index, uint8_t *pixels)
{
   static const unsigned channels[] = {2, 1, 0, 3};
   D3DLOCKED_RECT lock;
   MUST(device, GetRenderTargetData, surfaces[index], staging);
   MUST(staging, LockRect, &lock, NULL, D3DLOCK_READONLY);
   for (unsigned y = 0; y < targets.height; y++)
      for (unsigned i = 0; i < 4 * targets.width; i++)
         *pixels++ = ((const uint8_t *)lock.pBits)[y * lock.Pitch + i / 4 * 4 + channels[i % 4]];
   IDirect3DSurface9_UnlockRect(staging);
}
