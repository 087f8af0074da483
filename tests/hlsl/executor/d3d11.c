/* Runs the bytecode of shader model 4 or 5 on Direct3D 11. */
#include <d3d11.h>
#include <stdlib.h>
#include <string.h>

#include "direct3d.h"

enum { MAX_SUBRESOURCES = 256 };

static const DXGI_FORMAT formats[] = {
   [FORMAT_FLOAT] = DXGI_FORMAT_R32G32B32A32_FLOAT,
   [FORMAT_INT] = DXGI_FORMAT_R32G32B32A32_SINT,
   [FORMAT_UINT] = DXGI_FORMAT_R32G32B32A32_UINT,
   [FORMAT_DEPTH] = DXGI_FORMAT_R32_FLOAT,
};

static ID3D11Device *device;
static ID3D11DeviceContext *context;
static ID3D11Texture2D *surfaces[MAX_TARGETS], *staging;
static ID3D11RenderTargetView *views[MAX_TARGETS];
static ID3D11DepthStencilView *depth_view;
static ID3D11DepthStencilState *depth_states[2];
static struct targets targets;
static void *vertex_code; /* an input layout is checked against it */
static size_t vertex_code_size;

void open_device(void)
{
   require(SUCCEEDED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0,
                                       D3D11_SDK_VERSION, &device, NULL, &context)),
           "D3D11CreateDevice");
   D3D11_RASTERIZER_DESC rasterizer = {D3D11_FILL_SOLID, D3D11_CULL_NONE, .DepthClipEnable = TRUE};
   ID3D11RasterizerState *state;
   MUST(device, CreateRasterizerState, &rasterizer, &state);
   CALL(context, RSSetState, state);
   for (unsigned i = 0; i < 2; i++) {
      D3D11_DEPTH_STENCIL_DESC depth = {(BOOL)i, D3D11_DEPTH_WRITE_MASK_ALL, D3D11_COMPARISON_LESS};
      MUST(device, CreateDepthStencilState, &depth, &depth_states[i]);
   }
}

static ID3D11Texture2D *make_surface(DXGI_FORMAT format, UINT binding)
{
   D3D11_TEXTURE2D_DESC description = {
      targets.width,
      targets.height,
      1,
      1,
      format,
      {1},
      .Usage = binding ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING,
      .BindFlags = binding,
      .CPUAccessFlags = binding ? 0 : D3D11_CPU_ACCESS_READ,
   };
   ID3D11Texture2D *surface;
   MUST(device, CreateTexture2D, &description, NULL, &surface);
   return surface;
}

void set_targets(const struct targets *wanted)
{
   targets = *wanted;
   for (unsigned i = 0; i < targets.count; i++) {
      RELEASE(views[i]);
      RELEASE(surfaces[i]);
      surfaces[i] = make_surface(DXGI_FORMAT_R8G8B8A8_UNORM, D3D11_BIND_RENDER_TARGET);
      MUST(device, CreateRenderTargetView, (ID3D11Resource *)surfaces[i], NULL, &views[i]);
   }
   RELEASE(staging);
   staging = make_surface(DXGI_FORMAT_R8G8B8A8_UNORM, 0);
   RELEASE(depth_view);
   ID3D11Texture2D *depth = make_surface(DXGI_FORMAT_D32_FLOAT, D3D11_BIND_DEPTH_STENCIL);
   MUST(device, CreateDepthStencilView, (ID3D11Resource *)depth, NULL, &depth_view);
   RELEASE(depth);
   CALL(context, OMSetRenderTargets, targets.count, views, depth_view);
   D3D11_VIEWPORT viewport = {0, 0, (float)targets.width, (float)targets.height, 0, 1};
   CALL(context, RSSetViewports, 1, &viewport);
}

bool set_shaders(const char *const code[STAGES], const uint32_t sizes[STAGES])
{
   ID3D11VertexShader *vertex = NULL;
   ID3D11PixelShader *pixel = NULL;
   bool is_accepted =
      SUCCEEDED(CALL(device, CreateVertexShader, code[0], sizes[0], NULL, &vertex)) &&
      SUCCEEDED(CALL(device, CreatePixelShader, code[1], sizes[1], NULL, &pixel));
   CALL(context, VSSetShader, vertex, NULL, 0);
   CALL(context, PSSetShader, pixel, NULL, 0);
   RELEASE(vertex);
   RELEASE(pixel);
   free(vertex_code);
   vertex_code = malloc(vertex_code_size = sizes[0]);
   require(vertex_code, "malloc");
   memcpy(vertex_code, code[0], sizes[0]);
   return is_accepted;
}

static ID3D11Buffer *make_buffer(UINT binding, const void *bytes, size_t size)
{
   D3D11_BUFFER_DESC description = {size, D3D11_USAGE_IMMUTABLE, binding};
   ID3D11Buffer *buffer;
   MUST(device, CreateBuffer, &description, &(D3D11_SUBRESOURCE_DATA){bytes}, &buffer);
   return buffer;
}

void set_constants(const struct slot *slot, const void *bytes, size_t size)
{
   ID3D11Buffer *buffer = make_buffer(D3D11_BIND_CONSTANT_BUFFER, bytes, size);
   if (slot->stage)
      CALL(context, PSSetConstantBuffers, slot->number, 1, &buffer);
   else
      CALL(context, VSSetConstantBuffers, slot->number, 1, &buffer);
   RELEASE(buffer);
}

static ID3D11Resource *make_resource(const struct texture *t, const struct level *levels)
{
   D3D11_SUBRESOURCE_DATA data[MAX_SUBRESOURCES];
   unsigned layers = t->shape == SHAPE_3D ? 1 : t->depth;
   require(layers * t->levels <= MAX_SUBRESOURCES, "counting layers");
   for (unsigned i = 0; i < layers * t->levels; i++) {
      const struct level *level = &levels[i % t->levels];
      data[i] = (D3D11_SUBRESOURCE_DATA){level->texels + i / t->levels * level->layer_bytes,
                                         level->row_bytes, level->layer_bytes};
   }
   bool is_depth = t->format == FORMAT_DEPTH;
   DXGI_FORMAT format = is_depth ? DXGI_FORMAT_R32_TYPELESS : formats[t->format];
   UINT binding = D3D11_BIND_SHADER_RESOURCE | (is_depth ? D3D11_BIND_DEPTH_STENCIL : 0);
   void *resource;
   if (t->shape == SHAPE_1D || t->shape == SHAPE_1D_ARRAY) {
      D3D11_TEXTURE1D_DESC line = {t->width, t->levels, layers, format, .BindFlags = binding};
      MUST(device, CreateTexture1D, &line, data, (ID3D11Texture1D **)&resource);
   } else if (t->shape == SHAPE_3D) {
      D3D11_TEXTURE3D_DESC volume = {t->width,  t->height, t->depth,
                                     t->levels, format,    .BindFlags = binding};
      MUST(device, CreateTexture3D, &volume, data, (ID3D11Texture3D **)&resource);
   } else {
      D3D11_TEXTURE2D_DESC flat = {t->width, t->height, t->levels,           layers,
                                   format,   {1},       .BindFlags = binding};
      flat.MiscFlags = t->shape == SHAPE_CUBE ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0;
      MUST(device, CreateTexture2D, &flat, data, (ID3D11Texture2D **)&resource);
   }
   return resource;
}

static ID3D11SamplerState *make_sampler(const struct texture *t)
{
   static const D3D11_TEXTURE_ADDRESS_MODE wraps[] = {
      D3D11_TEXTURE_ADDRESS_WRAP, D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_MIRROR,
      D3D11_TEXTURE_ADDRESS_BORDER};
   D3D11_SAMPLER_DESC description = {
      D3D11_ENCODE_BASIC_FILTER(t->minify % 2, t->magnify, t->minify / 4,
                                t->format == FORMAT_DEPTH),
      wraps[t->wrap[0]],
      wraps[t->wrap[1]],
      wraps[t->wrap[2]],
      .ComparisonFunc = D3D11_COMPARISON_NEVER + t->comparison,
      .MaxLOD = D3D11_FLOAT32_MAX,
   };
   ID3D11SamplerState *sampler;
   MUST(device, CreateSamplerState, &description, &sampler);
   return sampler;
}

void set_texture(const struct texture *t, const struct level *levels)
{
   static const D3D11_SRV_DIMENSION dimensions[] = {
      D3D11_SRV_DIMENSION_TEXTURE1D,      D3D11_SRV_DIMENSION_TEXTURE2D,
      D3D11_SRV_DIMENSION_TEXTURE3D,      D3D11_SRV_DIMENSION_TEXTURECUBE,
      D3D11_SRV_DIMENSION_TEXTURE1DARRAY, D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
   };
   /* Every kind of view starts as this one does. */
   D3D11_SHADER_RESOURCE_VIEW_DESC description = {formats[t->format], dimensions[t->shape],
                                                  .Texture2DArray = {0, t->levels, 0, t->depth}};
   ID3D11Resource *resource = make_resource(t, levels);
   ID3D11ShaderResourceView *view;
   MUST(device, CreateShaderResourceView, resource, &description, &view);
   ID3D11SamplerState *sampler = make_sampler(t);
   if (t->slot.stage) {
      CALL(context, PSSetShaderResources, t->slot.number, 1, &view);
      CALL(context, PSSetSamplers, t->slot.number, 1, &sampler);
   } else {
      CALL(context, VSSetShaderResources, t->slot.number, 1, &view);
      CALL(context, VSSetSamplers, t->slot.number, 1, &sampler);
   }
   RELEASE(sampler);
   RELEASE(view);
   RELEASE(resource);
}

void clear_targets(const struct clear *clear)
{
   for (unsigned i = 0; i < targets.count; i++)
      CALL(context, ClearRenderTargetView, views[i], clear->color);
   CALL(context, ClearDepthStencilView, depth_view, D3D11_CLEAR_DEPTH, clear->depth, 0);
}

void draw_vertices(const struct draw *draw, const void *vertices, size_t size,
                   const uint32_t *indices)
{
   static const char *const semantics[] = {"POSITION", "NORMAL", "COLOR", "FOG", "TEXCOORD"};
   D3D11_INPUT_ELEMENT_DESC elements[MAX_SLOTS];
   for (unsigned i = 0; i < draw->attribute_count; i++) {
      const struct attribute *attribute = &draw->attributes[i];
      elements[i] = (D3D11_INPUT_ELEMENT_DESC){semantics[attribute->semantic],
                                               attribute->index,
                                               formats[attribute->format],
                                               0,
                                               i * VECTOR_BYTES,
                                               draw->is_points ? D3D11_INPUT_PER_INSTANCE_DATA
                                                               : D3D11_INPUT_PER_VERTEX_DATA,
                                               draw->is_points};
   }
   ID3D11InputLayout *layout;
   MUST(device, CreateInputLayout, elements, draw->attribute_count, vertex_code, vertex_code_size,
        &layout);
   CALL(context, IASetInputLayout, layout);
   ID3D11Buffer *buffer = make_buffer(D3D11_BIND_VERTEX_BUFFER, vertices, size);
   CALL(context, IASetVertexBuffers, 0, 1, &buffer, &(UINT){size / draw->vertex_count}, &(UINT){0});
   CALL(context, OMSetDepthStencilState, depth_states[draw->tests_depth], 0);
   if (draw->is_points) {
      CALL(context, IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
      CALL(context, DrawInstanced, 4, draw->vertex_count, 0, 0);
   } else {
      CALL(context, IASetPrimitiveTopology, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
      ID3D11Buffer *list =
         make_buffer(D3D11_BIND_INDEX_BUFFER, indices, draw->index_count * sizeof *indices);
      CALL(context, IASetIndexBuffer, list, DXGI_FORMAT_R32_UINT, 0);
      CALL(context, DrawIndexedInstanced, draw->index_count, draw->instance_count, 0, 0, 0);
      RELEASE(list);
   }
   RELEASE(buffer);
   RELEASE(layout);
}

void read_target(unsigned index, uint8_t *pixels)
{
   D3D11_MAPPED_SUBRESOURCE map;
   CALL(context, CopyResource, (ID3D11Resource *)staging, (ID3D11Resource *)surfaces[index]);
   MUST(context, Map, (ID3D11Resource *)staging, 0, D3D11_MAP_READ, 0, &map);
   size_t row = (size_t)4 * targets.width;
   for (unsigned y = 0; y < targets.height; y++)
      memcpy(pixels + y * row, (const char *)map.pData + y * map.RowPitch, row);
   CALL(context, Unmap, (ID3D11Resource *)staging, 0);
}
