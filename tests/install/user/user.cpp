#include <arbsl/stream.h>
#include <cstdio>

int main()
{
   const char *source = "void main() { gl_FragColor = gl_Color * vec4(1.0, 0.0, 0.25, 1.0); }";
   arbsl_compile_options compiling = {sizeof compiling, ARBSL_STAGE_FRAGMENT, &source, nullptr, 1};
   arbsl_shader *shader = arbsl_compile(&compiling);
   arbsl_link_options linking = {sizeof linking, &shader, 1};
   arbsl_program *program = arbsl_link(&linking);
   arbsl_kernel_options running = {sizeof running, ARBSL_STAGE_FRAGMENT};
   arbsl_kernel *kernel = arbsl_kernel_create(program, &running);

   unsigned char pixel[4];
   arbsl_picture picture = {sizeof picture, pixel, 1, 1};
   if (!arbsl_kernel_render(kernel, &picture))
      return 1;
   std::printf("%d %d %d %d\n", pixel[0], pixel[1], pixel[2], pixel[3]);
}
